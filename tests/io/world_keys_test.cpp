#include "io/files.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::test::world_keys_test {
namespace {

Level level_of(const std::string& text) {
    Folder folder;
    folder.write("m.mtl", "newmtl Ice.001\nnewmtl Rungs\nnewmtl stone\n");
    folder.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\n"
                          "usemtl Ice.001\nf 1 2 3\nusemtl Rungs\nf 1 2 4\nusemtl stone\nf 1 3 4\n");
    return load_scenario(folder.write("s.toml", text)).level;
}

TEST(WorldKeys, EffectsAreGivenInTheWorldsAxes) {
    const LevelBody body =
        level_of(
            "[[box]]\nrotation = [0, 90, 0]\nsurface_velocity = [3, 0, 0]\none_way = [0, 1, 0]\nlaunch = [0, 20, -1]")
            .bodies[0];
    EXPECT_LT(glm::distance(body.rotation * body.effects.surface_velocity, Vec3(3, 0, 0)), 1e-5);
    EXPECT_LT(glm::distance(body.rotation * body.effects.one_way, Vec3(0, 1, 0)), 1e-5);
    EXPECT_LT(glm::distance(body.rotation * body.effects.launch, Vec3(0, 20, -1)), 1e-5);
}

TEST(WorldKeys, VolumesAndLinesAreRead) {
    const Level level =
        level_of("[[volume]]\nkind = 'Water'\nname = 'moat'\nflow = [1, 0, 0]\ncenter = [0, 2, 0]\nsize = [3, 4, 5]\n"
                 "[[volume]]\nvelocity = [0, 1, 0]\n[[line]]\npoints = [[0, 12, 0], [30, 5, 0]]");
    ASSERT_EQ(level.volumes.size(), 2U);
    EXPECT_EQ(level.volumes[0].traits.kind, VolumeKind::water);
    EXPECT_EQ(level.volumes[0].traits.name, name_id("moat"));
    EXPECT_EQ(level.volumes[0].traits.flow, Vec3(1, 0, 0));
    EXPECT_EQ(level.volumes[0].size, Vec3(3, 4, 5));
    EXPECT_EQ(level.volumes[1].traits.kind, VolumeKind::trigger);
    EXPECT_EQ(level.volumes[1].velocity, Vec3(0, 1, 0));
    EXPECT_EQ(level.lines.at(0).points, (std::vector<DVec3>{{0, 12, 0}, {30, 5, 0}}));
}

TEST(WorldKeys, AModelsMaterialsGiveSurfacesByTheirNamesOrByATable) {
    const Level level =
        level_of("mesh = [{file = 'm.obj'}, {file = 'm.obj', surfaces = {rungs = ['ladder', 'mud'], ice = []}}]");
    const auto surfaces = [&](std::size_t body) {
        return std::get<MeshShape>(level.bodies[body].shape).mesh->surfaces;
    };
    EXPECT_EQ(surfaces(0), (std::vector<Surface>{{name_id("ice")}, {}, {}}));
    EXPECT_EQ(surfaces(1), (std::vector<Surface>{{}, {name_id("mud"), Surface::ladder}, {}}));
}

TEST(WorldKeys, NamesWhatIsWrong) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"[[volume]]\nkind = 'watre'", "s.toml:2: unknown kind of volume 'watre'; did you mean 'water'?"},
             {"[[volume]]\nflow = [1, 0, 0]", "s.toml:2: only a volume whose kind is water or wind can have a flow"},
             {"[[volume]]\nsize = [1, 0, 1]", "s.toml:2: "},
             {"[[line]]\npoints = [[1, 2, 3], [1, 2, 3]]", "s.toml:2: a line needs at least two different points"},
             {"[[line]]", "points"},
             {"[[box]]\none_way = [0, 0, 0]", "s.toml:2: one_way must not be zero"},
             {"[[box]]\nmass = 3\nsurface_velocity = [1, 0, 0]",
              "s.toml:3: a body with mass cannot have surface_velocity"},
             {"[[mesh]]\nfile = 'm.obj'\nsurfaces.rung = 'ladder'",
              "s.toml:3: unknown material of the model 'rung'; did you mean 'rungs'?"},
             {"[[mesh]]\nfile = 'm.obj'\nsurfaces.rungs = 'lader'", "s.toml:3: unknown tag 'lader'"}}) {
        EXPECT_TRUE(contains(refusal([&] { level_of(text); }), cause));
    }
}

} // namespace
} // namespace gambol::test::world_keys_test
