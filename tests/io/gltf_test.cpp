#include "io/gltf_writer.hpp"

#include <gambol/io/character_file.hpp>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace gambol::test::gltf_test {
namespace {

const std::vector<float> triangle{0, 0, 0, 4, 0, 0, 0, 2, 0};
const std::vector<DVec3> triangle_corners{{0, 0, 0}, {4, 0, 0}, {0, 2, 0}};

GltfWriter one_triangle(const Json& primitive = Json::object()) {
    GltfWriter gltf;
    gltf.node("it", {}, {{"mesh", gltf.mesh({{"POSITION", gltf.accessor(triangle, 3)}}, primitive)}});
    return gltf;
}

std::vector<DVec3> corners_in(const GltfWriter& gltf) {
    return corners_of(gltf.load().level.bodies.at(0));
}

TEST(Gltf, FindsABufferByItsEncodedNameOrItsPlainOne) {
    const GltfWriter gltf = one_triangle();
    for (const auto& [uri, name] : {std::pair{"My%20Level.bin", "My Level.bin"},
                                    {"t%C3%AAte.bin", "tête.bin"},
                                    {"data/100%.bin", "data/100%.bin"},
                                    {"a%20b.bin", "a%20b.bin"}}) {
        Folder folder;
        folder.write(name, gltf.buffer);
        const Scenario scenario = load_scenario(folder.write("m.gltf", "\xEF\xBB\xBF" + gltf.text(uri)));
        EXPECT_EQ(corners_of(scenario.level.bodies.at(0)), triangle_corners);
        EXPECT_EQ(scenario.files.back(), folder.path(name));
    }
    Folder folder;
    EXPECT_TRUE(contains(refusal([&] { load_scenario(folder.write("m.gltf", gltf.text("No%20such.bin"))); }),
                         "No such.bin: there is no such file"));
}

TEST(Gltf, AVrmIsABinaryFile) {
    GltfWriter gltf = one_triangle();
    gltf.root["buffers"] = {{{"byteLength", gltf.buffer.size()}}};
    gltf.root["extensionsRequired"] = {"VRMC_vrm"};
    std::string json = gltf.root.dump();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t number) {
        return std::string{static_cast<char>(number), static_cast<char>(number >> 8U), 0, 0};
    };
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(gltf.buffer.size()) + std::string("BIN\0", 4) + gltf.buffer;
    const std::string bytes = "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    Folder folder;
    EXPECT_EQ(corners_of(load_scenario(folder.write("m.vrm", bytes)).level.bodies.at(0)), triangle_corners);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_TRUE(contains(refusal([&] { load_scenario(folder.write("m.glb", bytes.substr(0, size))); }), "m.glb: "));
    }
}

TEST(Gltf, PositionsMayBeQuantisedSparseOrMorphed) {
    GltfWriter quantised;
    const std::size_t shorts = quantised.accessor<std::int16_t>({0, 0, 0, -32'768, 0, 0, 0, 32'767, 0}, 3, true);
    quantised.node("it", {}, {{"mesh", quantised.mesh({{"POSITION", shorts}})}, {"scale", {-4, 2, -1}}});
    EXPECT_EQ(corners_in(quantised), triangle_corners);

    GltfWriter sparse = one_triangle();
    sparse.root["accessors"][0].erase("bufferView");
    sparse.root["accessors"][0]["sparse"] = {
        {"count", 2},
        {"indices", {{"bufferView", sparse.view("\1\2")}, {"componentType", 5121}}},
        {"values", {{"bufferView", 0}, {"byteOffset", 12}}}};
    EXPECT_EQ(corners_in(sparse), triangle_corners);

    GltfWriter morphed = one_triangle({{"targets", {{{"POSITION", 0}}}}});
    morphed.root["meshes"][0]["weights"] = {0.5};
    EXPECT_EQ(corners_in(morphed)[1], DVec3(6, 0, 0));
}

TEST(Gltf, InstancesArePlacedWithinTheirNode) {
    GltfWriter gltf = one_triangle();
    const Json copies{{"TRANSLATION", gltf.accessor({0, 0, 1, 0, 0, 2}, 3)},
                      {"ROTATION", gltf.accessor<std::int8_t>({0, 0, 0, 127, 0, 127, 0, 0}, 4, true)}};
    gltf.root["nodes"][0].update(
        {{"scale", {1, 1, 10}}, {"extensions", {{"EXT_mesh_gpu_instancing", {{"attributes", copies}}}}}});
    EXPECT_EQ(corners_in(gltf),
              (std::vector<DVec3>{{0, 0, 10}, {4, 0, 10}, {0, 2, 10}, {0, 0, 20}, {-4, 0, 20}, {0, 2, 20}}));
}

TEST(Gltf, DecodesMeshopt) {
    GltfWriter gltf = one_triangle({{"indices", 1}});
    const std::vector<unsigned> indices{0, 1, 2};
    gltf.accessor<std::uint16_t>({0, 0, 0}, 1);
    std::array<unsigned char, 1024> packed{};
    const auto replace = [&](int view, std::size_t size, Json packing) {
        packing.update(gltf.root["bufferViews"][gltf.view({reinterpret_cast<const char*>(packed.data()), size})]);
        gltf.root["bufferViews"][view].update({{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", packing}}}});
    };
    std::array<float, 9> filtered{};
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 16, triangle.data(), meshopt_EncodeExpSeparate);
    replace(0, meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12),
            {{"count", 3}, {"byteStride", 12}, {"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}});
    replace(1, meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), 3),
            {{"count", 3}, {"byteStride", 2}, {"mode", "TRIANGLES"}});
    gltf.root["buffers"] = {{}, {{"byteLength", 42}}};
    EXPECT_EQ(corners_in(gltf), triangle_corners);
}

TEST(Gltf, DecodesDraco) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), triangle.data(), &triangle[3], &triangle[6]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    GltfWriter gltf = one_triangle();
    gltf.root["accessors"][0].erase("bufferView");
    gltf.root["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", gltf.view({packed.data(), packed.size()})}, {"attributes", {{"POSITION", 0}}}};
    EXPECT_TRUE(std::ranges::is_permutation(corners_in(gltf), triangle_corners));
}

TEST(Gltf, WhatIsNotUsedCannotFailIt) {
    GltfWriter gltf = one_triangle({{"material", 0}});
    gltf.root["extensionsRequired"] = {"KHR_lights_punctual", "KHR_materials_specular", "KHR_texture_basisu"};
    gltf.root["cameras"] = "none";
    gltf.root["extensions"]["KHR_lights_punctual"]["lights"] = {{{"name", "it"}}, {{"name", "it"}}};
    gltf.root["materials"] = {{{"extensions", {{"KHR_materials_specular", {{"specularColorTexture", {{"index", 9}}}}}}},
                               {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 9}}}}}}};
    gltf.node("it", {}, {{"camera", 7}, {"extras", {{"health", {1, 2}}}}});
    EXPECT_TRUE(gltf.load().notes.empty());
    EXPECT_TRUE(contains(gltf.load({.with_art = true}).notes.at(0), "is drawn plain"));
    gltf.root["extensionsRequired"] = {"ACME_voxels"};
    EXPECT_TRUE(contains(refusal([&] { return gltf.load(); }), "'ACME_voxels'"));
}

TEST(Gltf, AWrongValueAnywhereIsReadOrRefusedByName) {
    GltfWriter whole = one_triangle({{"material", 0}, {"targets", {{{"POSITION", 0}}}}});
    whole.material("ice", Vec3(1));
    whole.animate(whole.box("Lift", {}, DVec3(1), {{"tags", "ice"}}, 0, 0), "translation", {0, 1, 2}, 0);
    const Json paths = whole.root.flatten();
    int refused = 0;
    for (const auto& [path, value] : paths.items()) {
        for (const Json& wrong : {Json(), Json(-1), Json(4e9), Json(1), Json("x"), Json::array({1})}) {
            GltfWriter gltf = whole;
            gltf.root[Json::json_pointer(path)] = wrong;
            const std::string message = refusal([&] { return gltf.load({.with_art = true}); });
            refused += contains(message, "m.gltf") ? 1 : 0;
            EXPECT_TRUE(contains(message, "m.gltf") || contains(message, "accepted")) << path << message;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Gltf, ATextureIsPlacedByItsTransformAndMayBeWebp) {
    GltfWriter gltf = one_triangle({{"material", 0}});
    gltf.root["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] =
        gltf.accessor<std::uint8_t>({0, 0, 255, 0, 0, 255}, 2, true);
    const Json transform{
        {"offset", {0, 1}}, {"rotation", std::numbers::pi / 2}, {"scale", {0.5, 0.25}}, {"texCoord", 1}};
    gltf.root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {
        {"index", 0}, {"extensions", {{"KHR_texture_transform", transform}}}};
    gltf.root["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 0;
    gltf.root["images"][0]["bufferView"] = gltf.view("RIFF");
    const animation::Skin skin = *gltf.load({.with_art = true}).level.art.at(0).skin;
    EXPECT_EQ(skin.textures.at(0).bytes, "RIFF");
    // As in the extension's own example, which shows the lower left of a picture turned a quarter clockwise.
    EXPECT_LT(glm::distance(skin.parts[0].vertices[1].uv, Vec2(0, 0.5)), 1e-6);
    EXPECT_LT(glm::distance(skin.parts[0].vertices[2].uv, Vec2(0.25, 1)), 1e-6);
}

/// A triangle on a root and two joints of one name.
GltfWriter skinned() {
    GltfWriter gltf = one_triangle();
    const std::size_t root = gltf.node("root", {});
    gltf.add(
        "skins",
        {{"joints", {root, gltf.node("bone", {}, Json::object(), root), gltf.node("bone", {}, Json::object(), root)}}});
    gltf.root["nodes"][0]["skin"] = 0;
    gltf.root["meshes"][0]["primitives"][0]["attributes"].update(
        {{"JOINTS_0", gltf.accessor<std::uint8_t>({0, 0, 0, 0, 1, 2, 0, 0, 2, 0, 0, 0}, 4)},
         {"WEIGHTS_0", gltf.accessor<std::uint8_t>({255, 0, 0, 0, 51, 204, 0, 0, 255, 0, 0, 0}, 4, true)}});
    return gltf;
}

animation::Character character_of(const GltfWriter& gltf) {
    Folder folder;
    folder.write("m.gltf", gltf.text());
    return load_character(folder.write("c.toml", "version = 1\nmodel = 'm.gltf'\nhumanoid = false")).character;
}

TEST(Gltf, WeightsMayBeBytesAndJointsMayShareAName) {
    const animation::Character character = character_of(skinned());
    const animation::SkinVertex& vertex = character.skin.parts.at(0).vertices.at(1);
    const auto joint = [&](int slot) {
        return character.skeleton.joints[character.skin.bindings[vertex.bindings[slot]].joint].name;
    };
    EXPECT_EQ(vertex.weights, glm::vec4(0.8F, 0.2F, 0, 0));
    EXPECT_EQ(joint(0), "bone 2");
    EXPECT_EQ(joint(1), "bone");
}

TEST(Gltf, AClipKeepsItsStepsAndCurves) {
    GltfWriter gltf = skinned();
    gltf.animate(3, "translation", {0, 1, 2}, gltf.accessor({0, 0, 0, 0, 1, 0, 0, 0, 0}, 3), "STEP");
    gltf.animate(3, "translation", {0, 0.5}, gltf.accessor({0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}, 3),
                 "CUBICSPLINE");
    const animation::Character character = character_of(gltf);
    const auto height = [&](int clip, float time) {
        animation::Pose pose(character.skeleton.joints.size());
        character.clips.at(clip).sample(time, pose);
        return pose.at(character.skeleton.find("bone 2")).position.y;
    };
    EXPECT_EQ(height(0, 0.99F), 0);
    EXPECT_EQ(height(0, 1.5F), 1);
    EXPECT_NEAR(height(1, 0.25F), 0.5 + 0.5 * 4 / 8, 0.003);
}

} // namespace
} // namespace gambol::test::gltf_test
