// Writes examples/course/course.gltf.
#include "io/gltf_writer.hpp"

namespace gambol::test::example_course_test {
namespace {

std::string course() {
    GltfWriter gltf;
    const std::size_t grass = gltf.material("Grass", {0.25, 0.55, 0.2});
    const std::size_t stone = gltf.material("Stone", {0.6, 0.55, 0.48});
    const std::size_t wood = gltf.material("Wood", {0.65, 0.3, 0.1});
    gltf.node("Spawn", {0, 0, 4});
    gltf.node("Gate", {0, 1, 0});
    gltf.box("Start", {0, -2, -2}, {10, 4, 20}, {}, grass);
    gltf.box("Rink", {0, 0, -6}, {6, 0.04, 4}, {}, gltf.material("Ice", {0.6, 0.85, 1}));
    gltf.box("Crate", {3.5, 0.5, -1}, DVec3(1), {{"mass", 20}}, wood);
    gltf.box("Crate.001", {3.6, 1.4, -1.1}, DVec3(0.8), {{"mass", 10}}, wood);
    gltf.box("Rail-colonly", {-5, 1, -2}, {0.2, 2, 20});
    gltf.box("Reference-noimp", {-2, 0.9, 4}, {0.6, 1.8, 0.3});

    gltf.box("Bed", {0, -3.5, -19}, {10, 1, 14}, {}, stone);
    gltf.box("River", {0, -1.7, -19}, {10, 2.6, 14}, {{"kind", "water"}});
    const std::size_t ferry = gltf.box("Ferry", {0, -0.2, -14}, {4, 0.4, 4}, {}, wood);
    gltf.animate(ferry, "translation", {0, 4, 6, 8, 10},
                 gltf.accessor({0, -0.2F, -14, 0, -0.2F, -14, 0, -0.2F, -24, 0, -0.2F, -24, 0, -0.2F, -14}, 3));
    gltf.node("Hook", {0, 9, -32});

    gltf.box("Bank", {0, -2, -30}, {10, 4, 8}, {}, grass);
    gltf.node("Checkpoint", {0, 0, -29}, {{"extras", {{"name", "Far bank"}}}});
    gltf.node("Gate.001", {0, 1, -29});
    gltf.box("Tower", {0, 0, -38}, {10, 8, 8}, {}, stone);
    gltf.box("Ladder", {0, 2, -33.95}, {1, 4, 0.1}, {{"tags", "ladder"}}, wood);
    gltf.node("Gate.002", {0, 5, -40});
    return gltf.text();
}

TEST(ExampleCourse, IsCurrentAndHasNothingAmiss) {
    const std::string path = GAMBOL_SOURCE_DIR "/examples/course/course.gltf";
    if (std::getenv("GAMBOL_UPDATE_DOCS") != nullptr) {
        std::ofstream(path, std::ios::binary) << course();
    }
    EXPECT_TRUE(read_file(path) == course()) << "Run: GAMBOL_UPDATE_DOCS=1 ./dev test -R ExampleCourse";
    EXPECT_EQ(load_scenario(path, {.with_art = true}).notes, std::vector<std::string>());
}

} // namespace
} // namespace gambol::test::example_course_test
