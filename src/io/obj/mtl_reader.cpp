#include "io/obj/mtl_reader.hpp"

#include "io/files/text.hpp"
#include "io/obj/obj_text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

/// What follows the options, which are a word with a dash and then numbers or a switch.
std::string texture_path(std::string_view rest) {
    for (bool in_options = false;;) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        in_options = word.starts_with('-') || (in_options && (number_in(word) || word == "on" || word == "off"));
        if (!in_options || word.size() == rest.size()) {
            return std::string(rest);
        }
        rest.remove_prefix(rest.find_first_not_of(" \t", word.size()));
    }
}

void read_mtl_file(ModelJob& job, const std::string& path) {
    const Source file = job.companion({&path, 1});
    ObjText text(decoded(job.read(file), file));
    std::map<std::string, ModelMaterial*> used;
    for (ModelMaterial& material : job.model.materials) {
        used[material.name] = &material;
    }
    ModelMaterial* material = nullptr;
    for (std::string keyword = text.next(); !keyword.empty(); keyword = text.next()) {
        if (keyword == "newmtl") {
            material = used[as_utf8(std::string(text.rest()))];
        } else if (material != nullptr && keyword == "kd" && !material->texture) {
            for (int channel = 0; channel < 3; ++channel) {
                const double value = number_in(text.word()).value_or(material->color.x);
                material->color[channel] = value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0;
            }
            material->is_plain = false;
        } else if (material != nullptr && keyword == "map_kd") {
            material->texture =
                job.add_texture_file(utf8_of(path_of(path).parent_path() / "") + texture_path(text.rest()));
            // The colour gives way to the texture, as in the tools that write both.
            material->color = material->texture ? Vec3(1) : material->color;
            material->is_plain = material->is_plain && !material->texture;
        } else if (material != nullptr && keyword == "map_d") {
            material->cut_out = true;
        }
    }
}

} // namespace

void read_mtl(ModelJob& job, const std::string& names) {
    // Spaces part several names, but are also written within one.
    const std::string folded = fold_case(names);
    for (std::size_t at = 0; at < names.size();) {
        const std::size_t end = std::min(folded.find(".mtl ", at), names.size()) + 4;
        const std::string path = names.substr(at, end - at);
        try {
            read_mtl_file(job, path);
        } catch (const FileError&) {
            job.model.notes.push_back("The materials " + in_quotes(as_utf8(path)) + " are missing.");
        }
        at = names.find_first_not_of(' ', end);
    }
}

} // namespace gambol::io
