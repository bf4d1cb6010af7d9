#include "io/gltf/compression.hpp"

#if GAMBOL_READS_DRACO
#include "io/files/text.hpp"

#include <draco/compression/decode.h>
#endif

namespace gambol::io::gltf {

#if GAMBOL_READS_DRACO
namespace {

Accessor accessor_of(File& file, const draco::Mesh& mesh, const draco::PointAttribute* attribute,
                     const Json& described) {
    using Type = Accessor::Type;
    static const std::map<draco::DataType, Type> types{{draco::DT_INT8, Type::i8},    {draco::DT_UINT8, Type::u8},
                                                       {draco::DT_INT16, Type::i16},  {draco::DT_UINT16, Type::u16},
                                                       {draco::DT_UINT32, Type::u32}, {draco::DT_FLOAT32, Type::f32}};
    if (attribute == nullptr || !types.contains(attribute->data_type())) {
        file.job.fail("its Draco data lacks an attribute");
    }
    Accessor made{.type = types.at(attribute->data_type()),
                  .count = mesh.num_points(),
                  .components = attribute->num_components(),
                  .normalized = member(described, "normalized") == true,
                  .stride = static_cast<std::size_t>(attribute->byte_stride())};
    std::string bytes(made.count * made.stride, '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        attribute->GetMappedValue(point, &bytes[point.value() * made.stride]);
    }
    made.bytes = file.keep(std::move(bytes));
    return made;
}

} // namespace

DracoMesh decode_draco(File& file, const Json& primitive, const Json& packing) {
    const std::string_view bytes = file.view(member(packing, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const draco::StatusOr<std::unique_ptr<draco::Mesh>> result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) {
        file.job.fail("its Draco data cannot be decoded: " + in_quotes(result.status().error_msg_string()));
    }
    const draco::Mesh& mesh = *result.value();
    DracoMesh made;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            made.indices.push_back(corner.value());
        }
    }
    for (const auto& [name, id] : member(packing, "attributes").items()) {
        // A name that begins so is a tool's own.
        if (const Json& index = member(member(primitive, "attributes"), name); !index.is_null() && name[0] != '_') {
            const auto number = static_cast<std::uint32_t>(file.count(id, nullptr));
            made.attributes[name] =
                accessor_of(file, mesh, mesh.GetAttributeByUniqueId(number), file.item("accessors", index));
        }
    }
    return made;
}
#else
DracoMesh decode_draco(File& file, const Json& /*primitive*/, const Json& /*packing*/) {
    file.job.source.fail("Draco compression cannot be read, because Gambol was built without Draco; "
                         "export it uncompressed");
}
#endif

} // namespace gambol::io::gltf
