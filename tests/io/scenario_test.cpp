#include "io/files.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::test::scenario_test {
namespace {

TEST(ScenarioFile, EveryKeyIsOptional) {
    Folder folder;
    const Scenario scenario = load_scenario(folder.write("empty.toml", ""));
    EXPECT_EQ(scenario.profile.name, "basic");
    EXPECT_EQ(scenario.tick_rate, 60);
    EXPECT_EQ(scenario.duration, 0);
    EXPECT_FALSE(scenario.spawn);
    EXPECT_TRUE(scenario.level.bodies.empty());
}

TEST(ScenarioFile, NamingABodyExcusesOnlyTheStancesOfTheLevelUnderIt) {
    Folder folder;
    folder.write("level.toml", "profile = 'climber'\ntuning.stances.stiff.speed = 1");
    const auto load = [&](const std::string& tuning) {
        return refusal([&] { load_scenario(folder.write("s.toml", "level = 'level.toml'\n[tuning]\n" + tuning)); });
    };
    EXPECT_TRUE(contains(load("jump.height = 1"), "level.toml:2: unknown stance"));
    EXPECT_EQ(load("body.file = 'human'"), "(it was accepted)");
    EXPECT_TRUE(contains(load("stances.limp.speed = 1\nbody.file = 'human'"), "s.toml:3: unknown stance"));
}

TEST(ScenarioFile, BodiesKeepTheOrderOfTheFileAndAllTheirKeys) {
    Folder folder;
    const Level level = load_scenario(folder.write("s.toml", R"(
        [[sphere]]
        center = [5, 1, 0]
        radius = 2
        mass = 20
        [[box]]
        size = [1, 2, 3]
        tags = ["Ladder", "burrow", "ice"]
        color = [1, 0.5, 0]
        velocity = [1, 0, 0]
        spin = [0, 45, 0]
        swing = { offset = [0, 2, 0], period = 4 }
        [[heightfield]]
        cell = [2, 3]
        heights = [[0, 1, 2], [3, 4, 5]]
        [[Sphere]]
        [[hook]]
        position = [0, 8, -20]
        [[checkpoint]]
        name = "Start"
        yaw = 90
        [[sign]]
        text = "Grüß dich"
    )"))
                            .level;
    ASSERT_EQ(level.bodies.size(), 4U);
    EXPECT_EQ(std::get<SphereShape>(level.bodies[0].shape).radius, 2);
    EXPECT_EQ(level.bodies[0].position, DVec3(5, 1, 0));
    EXPECT_EQ(level.bodies[0].mass, 20);
    const LevelBody& box = level.bodies[1];
    EXPECT_EQ(std::get<BoxShape>(box.shape).size, Vec3(1, 2, 3));
    EXPECT_EQ(box.surface, (Surface{name_id("ice"), Surface::ladder | Surface::burrow}));
    EXPECT_EQ(box.color, Vec3(1, 0.5, 0));
    EXPECT_EQ(box.velocity, Vec3(1, 0, 0));
    EXPECT_EQ(box.spin, Vec3(0, 45, 0));
    EXPECT_EQ(box.swing.offset, Vec3(0, 2, 0));
    EXPECT_EQ(box.swing.period, 4);
    const auto& field = std::get<Heightfield>(level.bodies[2].shape);
    EXPECT_EQ(field.columns, 3U);
    EXPECT_EQ(field.cell, Vec2(2, 3));
    EXPECT_EQ(field.heights, (std::vector<float>{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(level.hooks, std::vector{DVec3(0, 8, -20)});
    EXPECT_EQ(level.checkpoints.at(0).name, "Start");
    EXPECT_EQ(level.checkpoints.at(0).yaw, 90);
    EXPECT_EQ(level.signs.at(0).text, "Grüß dich");
}

TEST(ScenarioFile, RotationIsAboutWorldXThenYThenZ) {
    Folder folder;
    const auto turned = [&](const std::string& rotation, const Vec3& vector) {
        return load_scenario(folder.write("s.toml", "[[box]]\nrotation = " + rotation)).level.bodies[0].rotation *
               vector;
    };
    EXPECT_LT(glm::distance(turned("[90, 90, 0]", {0, 1, 0}), Vec3(1, 0, 0)), 1e-6);
    EXPECT_LT(glm::distance(turned("[0, 90, 90]", {0, 0, 1}), Vec3(0, 1, 0)), 1e-6);
}

TEST(ScenarioFile, ALevelLendsItsSettingsAndAnIncludeOnlyItsContents) {
    Folder folder;
    folder.write("levels/zones/zone.toml", "[spawn]\nyaw = 5\n[[sphere]]\nradius = 3\n");
    folder.write("levels/slow.toml", "ground.walk_speed = 1\n");
    folder.write("levels/level.toml", "profile = 'slow.toml'\ninclude = ['zones\\zone.toml']\ntick_rate = 30\n"
                                      "duration = 9\n[spawn]\nposition = [1, 2, 3]\npitch = 10\n"
                                      "[gravity]\ncenter = [0, 0, 0]\n[[box]]\n[[input]]\n");
    const std::string file = folder.write(
        "s.toml", "level = 'levels/level.toml'\nspawn.pitch = 20\ngravity.direction = [0, 0, 2]\n[[sphere]]\n");
    const Scenario scenario = load_scenario(file);
    EXPECT_EQ(scenario.profile.name, "slow");
    EXPECT_EQ(scenario.tick_rate, 30);
    EXPECT_EQ(scenario.duration, 0);
    EXPECT_TRUE(scenario.inputs.empty());
    EXPECT_EQ(scenario.spawn->position, DVec3(1, 2, 3));
    EXPECT_EQ(scenario.spawn->look.yaw, 0);
    EXPECT_EQ(scenario.spawn->look.pitch, 20);
    EXPECT_FALSE(scenario.level.gravity_center);
    EXPECT_EQ(scenario.level.gravity_direction, Vec3(0, 0, 1));
    ASSERT_EQ(scenario.level.bodies.size(), 3U);
    EXPECT_EQ(std::get<SphereShape>(scenario.level.bodies[0].shape).radius, 3);
    EXPECT_EQ(load_scenario(file, {.profile = "basic"}).profile.name, "basic");
}

TEST(ScenarioFile, InputsAreSortedByTime) {
    Folder folder;
    const Scenario scenario =
        load_scenario(folder.write("s.toml", "[[input]]\nat = 2\nhold = []\n[[input]]\nat = 1\nhold = 'JUMP'\n"));
    ASSERT_EQ(scenario.inputs.size(), 2U);
    EXPECT_EQ(scenario.inputs[0].hold, Buttons{Button::jump});
    EXPECT_EQ(scenario.inputs[1].hold, Buttons{});
    EXPECT_FALSE(scenario.inputs[1].move);
}

TEST(ScenarioFile, ALetterFromAnyScriptOutsideQuotesIsRefused) {
    Folder folder;
    // This covers curly quotes, dashes and every kind of space, which word processors put in.
    for (char32_t letter = 0xA0; letter < 0xD800; letter += letter < 0x3100 ? 7 : 101) {
        const std::u8string bytes = std::filesystem::path(std::u32string(1, letter)).u8string();
        const std::string file = folder.write("s.toml", "duration = " + std::string(bytes.begin(), bytes.end()) + "1");
        ASSERT_TRUE(contains(refusal([&] { load_scenario(file); }), "s.toml:1: not valid TOML")) << int(letter);
    }
}

TEST(ScenarioFile, DamagedFilesAreRefusedWithALineOrRead) {
    const std::string whole =
        "duration = 1.5\n[tuning]\nground.walk_speed = 4\n" + floor_toml +
        "tags = [\"ice\"]\nswing = { offset = [0, 2, 0], period = 4 }\n[[input]]\nhold = ['jump']\n";
    const std::array<std::string, 16> debris{"[", "]",  "\"", "'",    "=", ".",      ",",     "{",
                                             "}", "\n", "\\", "\xFF", "é", "\u3000", "1e999", std::string(1, '\0')};
    Folder folder;
    std::mt19937 random(1);
    int refused = 0;
    for (int attempt = 0; attempt < 1500; ++attempt) {
        std::string text = whole;
        for (int cut = 0; cut <= attempt % 3; ++cut) {
            const std::size_t place = random() % text.size();
            const std::size_t length = random() % 3;
            text.replace(place, length, debris[random() % debris.size()]);
        }
        const std::string file = folder.write("s.toml", text);
        try {
            load_scenario(file);
        } catch (const FileError& error) {
            ++refused;
            const std::string message = error.what();
            ASSERT_TRUE(message.starts_with(file + ":") && std::isdigit(message[file.size() + 1]) != 0) << message;
        }
    }
    EXPECT_GT(refused, 1000);
}

} // namespace
} // namespace gambol::test::scenario_test
