#include "io/gltf/gltf_file.hpp"

#include <bit>

namespace gambol::io::gltf {
namespace {

double component_at(std::string_view bytes, std::size_t offset, Accessor::Type type, bool normalized) {
    const std::size_t size = size_of(type);
    std::uint32_t bits = 0;
    for (std::size_t index = size; index-- > 0;) {
        bits = bits << 8U | static_cast<unsigned char>(bytes[offset + index]);
    }
    const auto share = [&](double value, double full) { return normalized ? std::max(value / full, -1.0) : value; };
    switch (type) {
    case Accessor::Type::i8:
        return share(static_cast<std::int8_t>(bits), 127);
    case Accessor::Type::u8:
        return share(bits, 255);
    case Accessor::Type::i16:
        return share(static_cast<std::int16_t>(bits), 32'767);
    case Accessor::Type::u16:
        return share(bits, 65'535);
    case Accessor::Type::u32:
        return bits;
    default:
        return std::bit_cast<float>(bits);
    }
}

} // namespace

std::size_t size_of(Accessor::Type type) {
    return type <= Accessor::Type::u8 ? 1 : type <= Accessor::Type::u16 ? 2 : 4;
}

glm::dvec4 Accessor::at(std::size_t element, std::size_t first) const {
    std::string_view from = bytes;
    std::size_t offset = element * stride;
    for (std::size_t low = 0, high = sparse_indices.size() / size_of(sparse_type); low < high;) {
        const std::size_t middle = (low + high) / 2;
        const auto replaced =
            static_cast<std::size_t>(component_at(sparse_indices, middle * size_of(sparse_type), sparse_type, false));
        if (replaced == element) {
            from = sparse_values;
            offset = middle * components * size_of(type);
            break;
        }
        (replaced < element ? low : high) = replaced < element ? middle + 1 : middle;
    }
    glm::dvec4 value(0);
    for (std::size_t index = first; index < std::min(components, first + 4) && !from.empty(); ++index) {
        value[static_cast<int>(index - first)] = component_at(from, offset + index * size_of(type), type, normalized);
    }
    return value;
}

Accessor::Type File::type_of(const Json& object) const {
    const std::size_t number = count(object, "componentType");
    if (number < 5120 || number > 5126 || number == 5124) {
        job.fail("there is no componentType " + std::to_string(number));
    }
    return static_cast<Accessor::Type>(number);
}

Accessor File::accessor(const Json& index, std::size_t components) {
    static const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& described = item("accessors", index);
    const auto width = widths.find(text_in(member(described, "type")));
    if (width == widths.end() || width->second < components) {
        job.fail("accessor " + index.dump() + " is of the wrong type");
    }
    Accessor made{type_of(described), count(described, "count"), width->second,
                  member(described, "normalized") == true};
    const std::size_t element = made.components * size_of(made.type);
    const auto part_of_view = [&](const Json& of, std::size_t size) {
        return slice(view(member(of, "bufferView")), count_or(of, "byteOffset", 0), size);
    };
    if (const Json& in = member(described, "bufferView"); !in.is_null() && made.count > 0) {
        made.stride = std::max(count_or(item("bufferViews", in), "byteStride", 0), element);
        made.bytes = part_of_view(described, (made.count - 1) * made.stride + element);
    }
    if (const Json& sparse = member(described, "sparse"); !sparse.is_null()) {
        const std::size_t replaced = count(sparse, "count");
        made.sparse_type = type_of(member(sparse, "indices"));
        if (made.sparse_type != Accessor::Type::u8 && made.sparse_type != Accessor::Type::u16) {
            made.sparse_type = Accessor::Type::u32;
        }
        made.sparse_indices = part_of_view(member(sparse, "indices"), replaced * size_of(made.sparse_type));
        made.sparse_values = part_of_view(member(sparse, "values"), replaced * element);
    }
    return made;
}

} // namespace gambol::io::gltf
