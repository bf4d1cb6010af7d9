#include "io/gltf/materials.hpp"

#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

namespace gambol::io::gltf {

const Materials::Use& Materials::use(const Json& index) {
    const Json& described = index.is_null() ? index : file_.item("materials", index);
    Model& model = file_.job.model;
    const auto [entry, is_new] = uses_.try_emplace(index.is_null() ? nullptr : &described, Use{model.materials.size()});
    if (is_new) {
        ModelMaterial material{text_in(member(described, "name"))};
        const std::string failure = "The material " + in_quotes(material.name) + " is broken, and is drawn plain.";
        try {
            if (file_.job.wants_looks()) {
                paint(described, material, entry->second);
            }
        } catch (const Json::exception&) {
            model.notes.push_back(failure);
        } catch (const FileError&) {
            model.notes.push_back(failure);
        }
        model.materials.push_back(std::move(material));
    }
    return entry->second;
}

void Materials::paint(const Json& described, ModelMaterial& material, Use& use) {
    const Json& glossy = extension(described, "KHR_materials_pbrSpecularGlossiness");
    const Json& metallic = member(described, "pbrMetallicRoughness");
    const Json* factor = glossy.is_null() ? &member(metallic, "baseColorFactor") : &member(glossy, "diffuseFactor");
    const Json* map = glossy.is_null() ? &member(metallic, "baseColorTexture") : &member(glossy, "diffuseTexture");

    // Baked light is often stored as a glow on black.
    if (const Json& glow = member(described, "emissiveFactor");
        vector_in(*factor, Vec3(1)) == Vec3(0) && vector_in(glow, Vec3(0)) != Vec3(0)) {
        factor = &glow;
        map = &member(described, "emissiveTexture");
    }
    material.color = vector_in(*factor, Vec3(1));
    material.cut_out = member(described, "alphaMode") == "MASK" || member(described, "alphaMode") == "BLEND";
    if (!map->is_null()) {
        const Json& shift = extension(*map, "KHR_texture_transform");
        use.uv_set = file_.count_or(shift, "texCoord", file_.count_or(*map, "texCoord", 0));
        const double angle = member(shift, "rotation").is_null() ? 0 : shift.at("rotation").get<double>();
        const glm::dvec2 scale = vector_in(member(shift, "scale"), glm::dvec2(1));
        use.uv_transform = {glm::dvec2(std::cos(angle), -std::sin(angle)) * scale.x,
                            glm::dvec2(std::sin(angle), std::cos(angle)) * scale.y,
                            vector_in(member(shift, "offset"), glm::dvec2(0))};
        material.texture = texture(file_.item("textures", member(*map, "index")));
    }
    material.is_plain = factor->is_null() && !material.texture;
}

std::optional<std::size_t> Materials::texture(const Json& described) {
    const Json* index = &member(described, "source");
    for (const auto& [name, other] : member(described, "extensions").items()) {
        // Any renderer reads what is in `source`. Failing that, WebP is the likeliest to be read.
        if (member(described, "source").is_null() && (index->is_null() || name == "EXT_texture_webp")) {
            index = &member(other, "source");
        }
    }
    const auto [entry, is_new] = images_.try_emplace(file_.place("images", *index));
    if (!is_new) {
        return entry->second;
    }
    const Json& image = file_.item("images", *index);
    const std::string uri = text_in(member(image, "uri"));
    std::optional<std::string> bytes =
        uri.empty() ? std::string(file_.view(member(image, "bufferView"))) : data_of(uri);
    if (!bytes) {
        const std::string path = path_of_uri(uri);
        const bool is_literal = file_.job.companion(std::array{path, uri}).path != file_.job.companion({&path, 1}).path;
        return entry->second = file_.job.add_texture_file(is_literal ? uri : path);
    }
    std::vector<animation::SkinTexture>& textures = file_.job.model.textures;
    const std::string name = text_in(member(image, "name"));
    textures.push_back({name.empty() ? "*" + index->dump() : name, std::move(*bytes)});
    return entry->second = textures.size() - 1;
}

} // namespace gambol::io::gltf
