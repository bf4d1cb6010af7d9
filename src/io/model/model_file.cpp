#include "io/model/model_file.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/model/packed_model.hpp"
#include "io/model/readers.hpp"

#include <algorithm>
#include <array>

namespace gambol::io {
namespace {

std::string extension_of(const Source& source) {
    return fold_case(utf8_of(source.path.extension()));
}

/// So that a large file of another kind is not read to its end.
void check_start(const Source& source, std::string_view start) {
    if (start.empty()) {
        source.fail("the file is empty");
    }
    if (start.starts_with("version https://git-lfs")) {
        source.fail("this is a Git LFS pointer, not the model; run git lfs pull");
    }
    const std::string extension = extension_of(source);
    const auto has = [&](std::string_view text) { return start.find(text) != std::string_view::npos; };
    const bool is_text = !has({"\0\0\0\0", 4});
    if (extension == ".fbx"   ? !has("FBX")
        : extension == ".obj" ? !is_text
                              : !start.starts_with("glTF") && !(is_text && has("{"))) {
        source.fail("the model is broken: it does not begin as a " + extension + " file does");
    }
}

void read_format(ModelJob& job, std::string bytes) {
    const std::string extension = extension_of(job.source);
    if (extension == ".obj") {
        read_obj(job, std::move(bytes));
    } else if (extension == ".fbx") {
        read_fbx(job, bytes);
    } else {
#if GAMBOL_READS_GLTF
        read_gltf(job, bytes);
#else
        job.source.fail("glTF cannot be read, because Gambol was built without nlohmann_json");
#endif
    }
}

} // namespace

bool is_model(const Source& source) {
    constexpr std::array<std::string_view, 5> extensions{".gltf", ".glb", ".vrm", ".obj", ".fbx"};
    return std::ranges::count(extensions, extension_of(source)) > 0;
}

void refuse_other_formats(const Source& source) {
    struct Format {
        std::string_view extensions;
        std::string_view name;
        std::string_view advice = "export it as glTF, FBX or OBJ, or convert it in Blender";
    };
    static constexpr std::array formats{
        Format{".blend .blend1 ", "a Blender file", "use File > Export > glTF 2.0, with Custom Properties"},
        Format{".map ", "a Quake map", "export it as OBJ, in TrenchBroom by File > Export"},
        Format{".bsp ", "a compiled map", "export its source as OBJ or glTF"},
        Format{".vmf .vmap ", "a Hammer map"},
        Format{".tscn .scn .escn ", "a Godot scene", "use Scene > Export As > glTF 2.0 Scene"},
        Format{".umap .uasset ", "an Unreal asset", "export it as FBX or glTF"},
        Format{".unity .prefab ", "a Unity scene", "export it with Unity's FBX Exporter"},
        Format{".max .3ds ", "a 3ds Max file"},
        Format{".ma .mb ", "a Maya file"},
        Format{".c4d ", "a Cinema 4D file"},
        Format{".skp ", "a SketchUp file"},
        Format{".usd .usda .usdc .usdz ", "a USD file"},
        Format{".dae ", "a COLLADA file"},
        Format{".stl ", "an STL file"},
        Format{".ply ", "a PLY file"},
        Format{".abc ", "an Alembic file"},
        Format{".vox ", "a MagicaVoxel file"},
        Format{".mtl .bin ", "only a part of a model", "name the .obj or .gltf file that goes with it"},
    };
    const std::string extension = extension_of(source);
    for (const Format& format : formats) {
        if (extension.size() > 1 && format.extensions.find(extension + " ") != std::string_view::npos) {
            source.fail("this is " + std::string(format.name) + " (" + extension + "), which Gambol does not read; " +
                        std::string(format.advice));
        }
    }
}

Model load_model(const Source& source, Detail detail) {
    refuse_other_formats(source);
    source.check(limits::model_bytes);
    if (source.built_in || !is_model(source)) {
        source.fail("a model must be a .gltf, .glb, .vrm, .obj or .fbx file");
    }
    ModelJob job{source, detail, {.has_looks = detail != Detail::shapes}};
    if (is_sealed(source.archive)) {
        const std::string& bytes = source.archive->files.at(source.name());
        if (bytes.starts_with(packed_signature)) {
            return unpack_model(bytes, source);
        }
        job.model.is_marked_up = false;
        read_format(job, bytes);
        return std::move(job.model);
    }
    const Source unkept = is_packed(source.archive) ? source : Source{source.path, false, source.asked_at};
    read_format(job, unkept.read(limits::model_bytes, [&](std::string_view start) { check_start(source, start); }));
    if (source.archive && !is_packed(source.archive)) {
        source.archive->files[source.name()] = pack_model(job.model);
    }
    return std::move(job.model);
}

Vec3 checked_point(const DVec3& point, const Source& source) {
    if (!is_finite(point)) {
        source.fail("a vertex is NaN or infinite");
    }
    if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > limits::distance) {
        source.fail("a vertex is beyond the limit of " + text_of(limits::distance) + " m; check the scale");
    }
    return {point};
}

std::vector<glm::dmat4> model_transforms(const Model& model) {
    std::vector<glm::dmat4> transforms;
    transforms.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        transforms.push_back(node.parent ? transforms[*node.parent] * node.transform : node.transform);
    }
    return transforms;
}

} // namespace gambol::io
