#include "io/model/model_file.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"

#include <array>

namespace gambol::io {
namespace {

std::string extension_of(const Source& source) {
    return fold_case(utf8_of(source.path.extension()));
}

/// The text between the brackets of a JSON document's list of strings.
std::string_view json_list(std::string_view json, std::string_view quoted_key) {
    const std::size_t start = json.find(quoted_key);
    return start == std::string_view::npos ? "" : json.substr(start, json.find(']', start) - start);
}

/// Assimp reads some of these as if they were not there, which gives wrong triangles and no error.
void check_gltf_extensions(std::string_view bytes, const Source& source) {
    struct Extension {
        std::string_view name;
        std::string_view meaning;
        bool has_fallback;
    };
    static constexpr std::array<Extension, 5> unreadable{{
        {"KHR_draco_mesh_compression", "Draco compression", true},
        {"EXT_meshopt_compression", "meshopt compression", true},
        {"KHR_meshopt_compression", "meshopt compression", true},
        {"KHR_mesh_quantization", "quantized positions", false},
        {"EXT_mesh_gpu_instancing", "GPU instancing", false},
    }};
    const std::string_view required = json_list(bytes, "\"extensionsRequired\"");
    const std::string_view used = json_list(bytes, "\"extensionsUsed\"");
    for (const Extension& extension : unreadable) {
        if (required.find(extension.name) != std::string_view::npos ||
            (!extension.has_fallback && used.find(extension.name) != std::string_view::npos)) {
            source.fail("cannot read " + std::string(extension.meaning) + " (" + std::string(extension.name) +
                        "); export the model without it");
        }
    }
}

void check_contents(const Source& source) {
    const std::string bytes = source.read(limits::model_bytes);
    if (bytes.empty()) {
        source.fail("the file is empty");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        source.fail("this is a Git LFS pointer, not the model; run git lfs pull");
    }
    if (extension_of(source).starts_with(".gl")) {
        check_gltf_extensions(bytes, source);
    }
}

} // namespace

bool is_model(const Source& source) {
    const std::string extension = extension_of(source);
    return extension == ".gltf" || extension == ".glb" || extension == ".obj" || extension == ".fbx";
}

void check_model(const Source& source) {
    source.check(limits::model_bytes);
    if (source.built_in || !is_model(source)) {
        source.fail("a model must be a .gltf, .glb, .obj or .fbx file");
    }
    check_contents(source);
}

} // namespace gambol::io
