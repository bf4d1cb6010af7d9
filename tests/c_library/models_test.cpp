#include "io/files.hpp"

#include <gambol.h>

namespace gambol::test::models_test {
namespace {

/// Why the C library does not load a profile whose body is this model.
std::string refusal_of(const std::string& name, const std::string& model) {
    Folder folder;
    folder.write(name, model);
    folder.write("body.toml", "extends = 'human'\nmodel = '" + name + "'\n");
    gambol_profile* profile = nullptr;
    EXPECT_EQ(
        gambol_profile_load(folder.write("p.toml", "extends = 'climber'\nbody.file = 'body.toml'\n").c_str(), &profile),
        GAMBOL_ERROR_DATA);
    EXPECT_EQ(profile, nullptr);
    return gambol_last_error();
}

/// One triangle, with these members added to its primitive and to its buffer view. A primitive that has any keeps no
/// plain copy.
std::string gltf_with(const std::string& primitive, const std::string& view) {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0})" +
           primitive + R"(}]}],
        "accessors": [{)" +
           (primitive.empty() ? R"("bufferView": 0, )" : "") + R"("componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36)" +
           view + R"(}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,)" +
           std::string(48, 'A') + "\"}]}";
}

TEST(Models, OneThatNeedsADecoderIsRefusedWithWhatToExport) {
    if (GAMBOL_C_DECODERS) {
        GTEST_SKIP() << "This library has them";
    }
    EXPECT_TRUE(contains(refusal_of("b.fbx", "; FBX 7.4.0"),
                         "b.fbx: FBX cannot be read, because Gambol was built without Assimp; export it as glTF"));
    const std::string draco = R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {}}})";
    EXPECT_TRUE(contains(refusal_of("b.gltf", gltf_with(draco, "")), "without Draco; export it uncompressed"));
    const std::string meshopt = R"(, "extensions": {"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}})";
    EXPECT_TRUE(
        contains(refusal_of("b.gltf", gltf_with("", meshopt)), "without meshoptimizer; export it uncompressed"));
}

TEST(Models, PlainGltfAndObjAreReadAsFarAsTheirMissingHips) {
    EXPECT_TRUE(contains(refusal_of("b.gltf", gltf_with("", "")), "no node named 'hip_left'"));
    EXPECT_TRUE(contains(refusal_of("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), "no node named 'hip_left'"));
}

} // namespace
} // namespace gambol::test::models_test
