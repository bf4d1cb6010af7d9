#include "io/files.hpp"

#include <gambol/io/profile_file.hpp>

#include <array>
#include <map>

namespace gambol::test::profile_test {
namespace {

constexpr std::array<std::string_view, 2> moods{"calm", "wild"};
constexpr Number power{"game.power", 1, "W", {0, 10}, "A number."};
constexpr Count lives{"game.lives", 3, {1, 9}, "A count."};
constexpr Toggle wings{"game.wings", false, "A toggle."};
constexpr Choice mood{"game.mood", 0, moods, "A choice."};
constexpr CurveParameter lift{"game.lift", {{0, 1}}, "N by s", {0, 5}, "A curve."};

Profile game_profile() {
    Profile profile;
    EXPECT_TRUE(profile.tuning.declare(std::array<const Parameter*, 5>{&power, &lives, &wings, &mood, &lift}).ok());
    return profile;
}

double number(const Tuning& tuning, std::string_view key) {
    return std::get<double>(tuning.get(*tuning.find(key)));
}

TEST(ProfileFile, EveryBuiltInProfileLoadsUnderItsName) {
    ASSERT_FALSE(built_in_profiles().empty());
    for (const std::string& name : built_in_profiles()) {
        EXPECT_EQ(load_profile(name).name, name);
    }
    EXPECT_EQ(load_profile("BASIC").name, "basic");
}

TEST(ProfileFile, BasicIsTheDeclaredDefaultsWithTheCameras) {
    const Profile basic = load_profile("basic");
    for (const Parameter* parameter : basic.tuning.parameters()) {
        EXPECT_EQ(basic.tuning.get(*parameter), Tuning().get(*parameter)) << parameter->key.text;
    }
    EXPECT_NE(basic.tuning.find("camera.fov"), nullptr);
}

TEST(ProfileFile, ReadsEveryKindOfParameter) {
    Folder folder;
    const std::string file = folder.write(
        "p.toml", "[Game]\npower = 2\nLives = 4.0\nwings = true\nmood = 'WILD'\nlift = [[0, 1], [2.5, 3]]\n");
    const Tuning tuning = load_profile(file, game_profile()).tuning;
    EXPECT_EQ(tuning[power], 2);
    EXPECT_EQ(tuning[lives], 4);
    EXPECT_TRUE(tuning[wings]);
    EXPECT_EQ(tuning[mood], 1);
    EXPECT_EQ(tuning[lift], (Curve{{0, 1}, {2.5F, 3}}));
}

TEST(ProfileFile, RefusesEachKindWithItsLine) {
    Folder folder;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"power = 11", "from 0 to 10 W, not 11"},
        {"power = nan", "not nan"},
        {"power = '2'", "must be a number"},
        {"lives = 2.5", "whole number"},
        {"wings = 1", "true or false"},
        {"mood = 'wlid'", "did you mean 'wild'"},
        {"lift = 1", "[x, y] points"},
        {"lift = [1, 2]", "[x, y] points"},
        {"lift = []", "1 to 16"},
        {"lift = [[1, 1], [0, 1]]", "rising x"},
        {"lift = [[0, 6]]", "every y from 0 to 5"},
        {"pwoer = 1", "did you mean 'game.power'"},
        {"walk_speed = 1", "did you mean 'ground.walk_speed'"},
    };
    for (const auto& [line, cause] : cases) {
        const std::string file = folder.write("p.toml", "[game]\n" + line);
        const std::string message = refusal([&] { load_profile(file, game_profile()); });
        EXPECT_TRUE(contains(message, "p.toml:2: "));
        EXPECT_TRUE(contains(message, cause));
    }
}

TEST(ProfileFile, ExtendsIsRelativeToTheFileAndKeepsWhatItLeavesOut) {
    Folder folder;
    folder.write("kinds/quick.toml", "ground.walk_speed = 7\njump.height = 2\n[materials.mud]\nspeed = 0.5\n");
    const Profile profile = load_profile(folder.write(
        "mine/Hero.toml", "extends = '../kinds/quick.toml'\n'jump.height' = 3\n[materials.MUD]\nfriction = 2\n"));
    EXPECT_EQ(profile.name, "Hero");
    EXPECT_EQ(number(profile.tuning, "ground.walk_speed"), 7);
    EXPECT_EQ(number(profile.tuning, "jump.height"), 3);
    EXPECT_EQ(number(profile.tuning, "air.gravity"), 20);
    const Table::Row& mud = profile.materials().rows.back();
    EXPECT_EQ(mud.name, "mud");
    EXPECT_EQ(number(mud.tuning, "speed"), 0.5);
    EXPECT_EQ(number(mud.tuning, "friction"), 2);
}

TEST(ProfileFile, AConflictNamesTheLineThatMadeItUnlessAChildMendsIt) {
    Folder folder;
    const std::string wide = folder.write("wide.toml", "body.height = 1.9\n\nbody.radius = 1\n");
    EXPECT_TRUE(contains(refusal([&] { load_profile(wide); }), "wide.toml:3: "));
    const std::string tall =
        folder.write("tall.toml", "extends = 'wide.toml'\n[body]\nheight = 4\ncrouch_height = 2\n");
    EXPECT_EQ(number(load_profile(tall).tuning, "body.radius"), 1);
}

TEST(ProfileFile, ARowWhoseNameIsNotUtf8IsNotSaved) {
    Folder folder;
    const std::string path = folder.write("mine.toml", "jump.height = 2\n");
    Profile profile = load_profile(path);
    ASSERT_TRUE(profile.materials().row("caf\xE9").set("speed", 0.5).ok());
    EXPECT_TRUE(contains(refusal([&] { save_profile(path, profile); }), "must be UTF-8"));
    EXPECT_EQ(read_file(path), "jump.height = 2\n");
}

FileReader reader_of(std::map<std::string, std::string> files) {
    return [files = std::move(files)](const std::string& path) {
        return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    };
}

TEST(ProfileFile, AGamesReaderGivesParentsBodiesAndModels) {
    const auto text = [](const std::string& name) { return read_file(GAMBOL_SOURCE_DIR "/examples/body/" + name); };
    const Profile on_disk = load_profile(GAMBOL_SOURCE_DIR "/examples/body/courier.toml");
    for (const std::string root : {"res://", "", "/data/", "C:/game/"}) {
        const Profile packed =
            load_profile(root + "mine/hero.toml", {},
                         reader_of({{root + "mine/hero.toml",
                                     "extends = '..\\courier.toml'\njump.height = 3\nanimation.character = 'a.glb'"},
                                    {root + "courier.toml", text("courier.toml")},
                                    {root + "courier_body.toml", text("courier_body.toml")},
                                    {root + "courier.gltf", text("courier.gltf")}}));
        EXPECT_EQ(number(packed.tuning, "jump.height"), 3);
        EXPECT_EQ(number(packed.tuning, "body.height"), number(on_disk.tuning, "body.height"));
        EXPECT_EQ(packed.body_plan()->stances.front().hull.points, on_disk.body_plan()->stances.front().hull.points);
        EXPECT_EQ(packed.tuning.get(*packed.tuning.find("animation.character")), Value(root + "mine/a.glb"));
    }
}

TEST(ProfileFile, AGamesReaderTakesThePlaceOfTheDisk) {
    Folder folder;
    const std::string on_disk = folder.write("real.toml", "jump.height = 2");
    const FileReader read = reader_of({{"res://a.toml", "extends = 'res://b/b.toml'"},
                                       {"res://b/b.toml", "\nextends = '../a.toml'"},
                                       {"res://c.toml", "extends = 'ninjo'"}});
    EXPECT_TRUE(contains(refusal([&] { load_profile(on_disk, {}, read); }), "real.toml: there is no such file"));
    EXPECT_TRUE(contains(refusal([&] { load_profile("res://a.toml", {}, read); }),
                         "res://b/b.toml:2: 'extends' makes a cycle: res://a.toml -> res://b/b.toml -> res://a.toml"));
    EXPECT_TRUE(contains(refusal([&] { load_profile("res://c.toml", {}, read); }), "did you mean 'ninja'"));
    EXPECT_EQ(load_profile("ninja", {}, read).name, "ninja");
}

} // namespace
} // namespace gambol::test::profile_test
