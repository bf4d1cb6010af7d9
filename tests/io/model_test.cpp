#include "io/files.hpp"

#include <gambol/animation/skin.hpp>
#include <gambol/io/scenario.hpp>

namespace gambol::test::model_test {
namespace {

struct Outline {
    std::size_t triangles;
    Vec3 min;
    Vec3 max;
};

Mesh mesh_in(const std::string& file, float scale = 1) {
    return *std::get<MeshShape>(load_scenario(file, {.model_scale = scale}).level.bodies.at(0).shape).mesh;
}

void expect_outline(const Mesh& mesh, const Outline& wanted, float tolerance = 1e-5F) {
    Vec3 min(1e30F);
    Vec3 max(-1e30F);
    for (const Vec3& vertex : mesh.vertices) {
        min = glm::min(min, vertex);
        max = glm::max(max, vertex);
    }
    EXPECT_EQ(mesh.triangles.size(), wanted.triangles);
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(min[axis], wanted.min[axis], tolerance) << "axis " << axis;
        EXPECT_NEAR(max[axis], wanted.max[axis], tolerance) << "axis " << axis;
    }
}

const std::string quad_obj = "v 0 0 0\nv 0 0 1\nv 2 0 1\nv 2 0 0\nf 1 2 3 4\n";

/// One triangle, (0 0 0) (1 0 0) (0 1 0), as mesh 0.
std::string gltf_with(const std::string& rest) {
    return R"({"asset": {"version": "2.0"},
        "buffers": [{"byteLength": 36,
            "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], )" +
           rest + "}";
}

/// A quad of 200 by 100 units across the ground, 300 units up.
std::string fbx_with(int centimetres_per_unit, bool z_up) {
    const auto integer = [](const std::string& name, int value) {
        return "P: \"" + name + R"(", "int", "Integer", "",)" + std::to_string(value) + "\n";
    };
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}\n"
           "GlobalSettings: {\nVersion: 1000\nProperties70: {\n" +
           integer("UpAxis", z_up ? 2 : 1) + integer("UpAxisSign", 1) + integer("FrontAxis", z_up ? 1 : 2) +
           integer("FrontAxisSign", z_up ? -1 : 1) + integer("CoordAxis", 0) + integer("CoordAxisSign", 1) +
           R"(P: "UnitScaleFactor", "double", "Number", "",)" + std::to_string(centimetres_per_unit) +
           "\n}\n}\nObjects: {\nGeometry: 1, \"Geometry::Quad\", \"Mesh\" {\nVertices: *12 {\na: " +
           (z_up ? "0,0,0,0,-100,0,200,-100,0,200,0,0" : "0,0,0,0,0,100,200,0,100,200,0,0") +
           "\n}\nPolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n}\nModel: 2, \"Model::Quad\", \"Mesh\" {\nVersion: 232\n"
           "Properties70: {\nP: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\"," +
           (z_up ? "0,0,300" : "0,300,0") + "\n}\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n";
}

TEST(ModelFile, AMirroredMeshStillFacesOutward) {
    Folder folder;
    folder.write("my models/quäd.OBJ", quad_obj);
    const Mesh mesh = mesh_in(folder.write("s.toml", "[[mesh]]\nfile = 'my models/quäd.OBJ'\nscale = [-2, 1, 3]\n"));
    expect_outline(mesh, {2, {-4, 0, 0}, {0, 0, 3}});
    for (const auto& [a, b, c] : mesh.triangles) {
        EXPECT_GT(glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]).y, 0);
    }
}

TEST(ModelFile, AnObjMayHaveAByteOrderMarkAndWindowsLineEnds) {
    Folder folder;
    const std::string text = "\xEF\xBB\xBFv 0 0 0\r\nv 0 0 1\r\nv 2 0 1\r\nv 9 9 9\r\nf 1 2 3\r\n";
    expect_outline(mesh_in(folder.write("m.obj", text), 0.5F), {1, {0, 0, 0}, {1, 0, 0.5}});
}

TEST(ModelFile, GltfNodesNestAndOnlyTheDefaultSceneCounts) {
    Folder folder;
    const std::string text = gltf_with(R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 3]}], "nodes": [
        {"mesh": 0, "translation": [99, 0, 0]}, {"children": [2], "scale": [2, 2, 2], "translation": [0, 0, 5]},
        {"mesh": 0, "translation": [1, 0, 0]}, {"mesh": 0, "rotation": [0, 0, 1, 0]}])");
    expect_outline(mesh_in(folder.write("m.gltf", text)), {2, {-1, -1, 0}, {4, 2, 5}});
}

TEST(ModelFile, AnObjIsReadAsPeopleWriteIt) {
    Folder folder;
    for (const std::string text : {
             "  v 0 0 0\n\tv 0 0 .25\n v 2. 0 +2.5e-1\n    f 1 2 3\n",
             "v 0 0 0 1 0 0\nv 0 0 0.25 0 255 0\nv 2 0 0.25 1\nf 1/1 2//1 3/1/1",
             "v 0 0 0 # one\rv 0 0 0,25\rv 2 0 0,250\rvn nan 0 0\rf -3 -2 \\\r -1 # the face\r",
             "mtllib none.mtl\nf 1 2 3\nl 1 2\ns off\nv 0 0 0\nv 0 0 25E-2\nv 2 0 0.25\nv nan 0 0\n",
         }) {
        SCOPED_TRACE(text);
        expect_outline(mesh_in(folder.write("m.obj", text)), {1, Vec3(0), {2, 0, 0.25}});
    }
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"v 0 0 0\nv 1 O 0\n", "m.obj:2: 'O' is not a number"},
             {"v 0 0\n", "m.obj:1: a vertex needs three numbers"},
             {"v 0 0 0\n\nf 1 1 0\n", "m.obj:3: '0' is not the number of a vertex"},
             {"v 0 0 0\r\nf 1 1 9\r\n", "m.obj:2: the face uses vertex 9, but there are only 1"}}) {
        EXPECT_TRUE(contains(refusal([&] { mesh_in(folder.write("m.obj", text)); }), cause));
    }
}

TEST(ModelFile, AConcaveFaceIsCoveredExactlyFromWhicheverCornerItStarts) {
    using Outline2 = std::vector<std::pair<int, int>>;
    Folder folder;
    for (const auto& [corners, area] : std::vector<std::pair<Outline2, double>>{
             {{{-1, 0}, {0, 9}, {1, 0}, {0, 5}}, 4},
             {{{0, 0}, {0, 3}, {1, 3}, {1, 1}, {2, 1}, {2, 3}, {3, 3}, {3, 0}, {2, 0}}, 7},
             {{{0, 0}, {0, 3}, {3, 3}, {3, 0}, {0, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}}, 8}}) {
        for (std::size_t first = 0; first < corners.size(); ++first) {
            std::string text;
            std::string face = "f";
            for (std::size_t index = 0; index < corners.size(); ++index) {
                text +=
                    "v " + std::to_string(corners[index].first) + " 0 " + std::to_string(corners[index].second) + "\n";
                face += " " + std::to_string((first + index) % corners.size() + 1);
            }
            const Mesh mesh = mesh_in(folder.write("m.obj", text + face));
            double covered = 0;
            for (const auto& [a, b, c] : mesh.triangles) {
                covered +=
                    glm::length(glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a])) /
                    2;
            }
            EXPECT_EQ(covered, area) << face;
        }
    }
}

TEST(ModelFile, AnObjsMaterialsGiveColoursAndTextures) {
    Folder folder;
    folder.write("art/my wall.png", "a picture");
    folder.write("my level.mtl", "newmtl red\nKd 1 0 0\nnewmtl wall\nKd .5 .5 .5\n map_Kd -s 1 1 1 art\\my wall.png\n");
    const std::string path = folder.write("m.obj", "mtllib my level.mtl\nvt .25 1\n" + quad_obj +
                                                       "usemtl red\nf 1 2 3\nusemtl wall\nf 1/1 2/1 3/1\n");
    const animation::Skin skin = *load_scenario(path, {.with_art = true}).level.art.at(0).skin;
    ASSERT_EQ(skin.parts.size(), 3U);
    EXPECT_EQ(skin.parts[1].vertices[0].color, Vec3(1, 0, 0));
    EXPECT_EQ(skin.textures.at(skin.parts[2].texture.value()).bytes, "a picture");
    EXPECT_EQ(skin.parts[2].vertices[0].uv, Vec2(0.25, 0));
    EXPECT_TRUE(load_scenario(path).level.art.empty());
}

TEST(ModelFile, AnotherToolsFileIsNamedWithWhatToExport) {
    Folder folder;
    EXPECT_TRUE(contains(refusal([&] { load_scenario(folder.write("a.blend", "BLENDER")); }), "Export > glTF"));
    EXPECT_TRUE(contains(refusal([&] { load_scenario(folder.write("a.MAP", "{\n}")); }), "a Quake map"));
    EXPECT_TRUE(contains(refusal([&] { load_scenario(folder.write("s.toml", "mesh.file = 'a.blend'")); }), "Blender"));
}

TEST(ModelFile, ASizeThatSuggestsOtherUnitsGetsAHint) {
    Folder folder;
    const std::string path = folder.write("m.obj", "v 0 0 0\nv 0 0 4000\nv 4000 0 0\nf 1 2 3\n");
    EXPECT_TRUE(contains(load_scenario(path).notes.at(0), "--scale 0.01"));
    EXPECT_TRUE(load_scenario(path, {.model_scale = 0.01F}).notes.empty());
    EXPECT_TRUE(load_scenario(folder.write("n.obj", "v 0 0 0\nv 0 0 40\nv 40 0 0\nf 1 2 3\n")).notes.empty());
}

TEST(ModelFile, IsNeverReadAsAFormatThatItsNameDoesNotClaim) {
    Folder folder;
    const std::string stl = "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
                            "endloop\nendfacet\nendsolid t\n";
    for (const std::string name : {"m.gltf", "m.glb", "m.fbx", "m.obj"}) {
        EXPECT_TRUE(contains(refusal([&] { mesh_in(folder.write(name, stl)); }), name));
    }
}

TEST(ModelFile, FbxComesInMetresWithYUp) {
    Folder folder;
    for (const bool z_up : {false, true}) {
        SCOPED_TRACE(z_up ? "Z up" : "Y up");
        expect_outline(mesh_in(folder.write("cm.fbx", fbx_with(1, z_up))), {2, {0, 3, 0}, {2, 3, 1}});
        expect_outline(mesh_in(folder.write("m.fbx", fbx_with(100, z_up))), {2, {0, 300, 0}, {200, 300, 100}}, 1e-3F);
    }
}

TEST(ModelFile, AnFbxNodesUserPropertiesAreABodysKeys) {
    Folder folder;
    for (const std::string properties :
         {R"(P: "tags", "KString", "", "U", "ice")"
          "\n"
          R"(P: "velocity", "Vector", "", "U",1,0,0)",
          R"(P: "UDP3DSMAX", "KString", "", "U", "tags = ice&cr;&lf;velocity = [1, 0, 0]&cr;&lf;")"}) {
        std::string text = fbx_with(1, false);
        text.insert(text.find("P: \"Lcl Translation"), properties + "\n");
        const LevelBody body = load_scenario(folder.write("m.fbx", text)).level.bodies.at(1);
        EXPECT_EQ(body.surface.material, name_id("ice"));
        EXPECT_EQ(body.velocity, Vec3(1, 0, 0));
    }
}

TEST(ModelFile, TheKhronosSamplesHaveTheirTrianglesAndBounds) {
    if (asset("").empty()) {
        GTEST_SKIP() << "GAMBOL_TEST_ASSETS is not set";
    }
    const std::vector<std::pair<std::string, Outline>> samples{
        {"Box/glTF-Embedded/Box.gltf", {12, Vec3(-0.5), Vec3(0.5)}},
        {"Box/glTF-Draco/Box.gltf", {12, Vec3(-0.5), Vec3(0.5)}},
        {"AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf", {12, Vec3(-1), Vec3(1)}},
        {"Box With Spaces/glTF/Box With Spaces.gltf", {12, Vec3(-1), Vec3(1)}},
        {"BoxInterleaved/glTF-Binary/BoxInterleaved.glb", {12, Vec3(-0.5), Vec3(0.5)}},
        {"TriangleWithoutIndices/glTF/TriangleWithoutIndices.gltf", {1, Vec3(0), {1, 1, 0}}},
        {"SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf", {12, Vec3(0), {6, 4, 0}}},
        {"NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb", {7724, {-5.16, -4.45, -0.5}, {5.16, 4.45, 0.5}}},
        {"MeshPrimitiveModes/glTF/MeshPrimitiveModes.gltf", {16, {-2.87, -4, 0}, {2.87, -2, 0}}},
        {"Unicode❤♻Test/glTF/Unicode❤♻Test.gltf", {2, Vec3(0), {1, 1, 0}}},
        {"MultipleScenes/glTF/MultipleScenes.gltf", {2, Vec3(0), {1, 1, 0}}},
        {"SimpleSkin/glTF-Embedded/SimpleSkin.gltf", {8, {-0.5, 0, 0}, {0.5, 2, 0}}},
    };
    constexpr float two_decimals = 0.005F;
    for (const auto& [name, outline] : samples) {
        SCOPED_TRACE(name);
        expect_outline(mesh_in(asset("gltf/" + name)), outline, two_decimals);
    }
}

} // namespace
} // namespace gambol::test::model_test
