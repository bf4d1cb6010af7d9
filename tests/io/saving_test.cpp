#include "io/files.hpp"
#include "io/files/source.hpp"
#include "io/profile/profile_writer.hpp"
#include "io/profile/settings.hpp"

#include <gambol/animation/character.hpp>
#include <gambol/input/mapper.hpp>
#include <gambol/io/bindings_file.hpp>
#include <gambol/io/profile_file.hpp>

#include <algorithm>

#ifndef _WIN32
#include "io/ordinary_user.hpp"
#endif

namespace gambol::test::saving_test {
namespace {

namespace fs = std::filesystem;

void set(Tuning& tuning, std::string_view key, const Value& value) {
    ASSERT_EQ(tuning.set(key, value).error, "");
}

/// The text of a file after these changes were made to it and saved.
std::string after(const std::string& text, const std::vector<io::Setting>& changes) {
    Folder folder;
    const std::string path = folder.write("p.toml", text);
    Profile profile = load_profile(path);
    EXPECT_EQ(io::apply(changes, profile).error, "");
    save_profile(path, profile);
    EXPECT_TRUE(io::differences(load_profile(path), profile).empty());
    return read_file(path);
}

TEST(SaveProfile, ANewFileHoldsOnlyWhatDiffersFromItsParent) {
    Folder folder;
    Profile profile = load_profile("ninja");
    set(profile.tuning, "jump.height", 2.6);
    set(profile.tuning, "glide.enabled", false);
    set(profile.tuning, "ground.slope_speed", Curve{{-45, 1.2F}, {45, 0.6F}});
    set(profile.materials().row("ice"), "speed", 1.1);
    profile.materials().row("wet \"tar\"");
    save_profile(folder.path("mine.toml"), profile, {.extends = "ninja"});
    EXPECT_EQ(read_file(folder.path("mine.toml")), R"(extends = "ninja"

[ground]
slope_speed = [[-45, 1.2], [45, 0.6]]

[jump]
height = 2.6

[glide]
enabled = false

[materials.ice]
speed = 1.1

[materials."wet \"tar\""]
)");
}

TEST(SaveProfile, KeepsCommentsOrderAndSpelling) {
    const std::string text = R"(# My hero
extends = 'ninja'

[Jump]   # floaty
  Height = 3.50 # tested on the tower
  air_jumps = 0x2

# Slow on purpose.
[ground]
walk_speed = 4  # was 6
slope_speed = [
  [0, 1],  # level ]
  [45, 0.5],
]

[air]
gravity = 10
)";
    EXPECT_EQ(after(text, {}), text);
    EXPECT_EQ(after(text, {{"", "", "jump.height", 4.0},
                           {"", "", "jump.coyote_time", 0.3},
                           {"", "", "ground.walk_speed", 6.0},
                           {"", "", "ground.stop_time", 0.5},
                           {"", "", "air.gravity", 23.0}}),
              R"(# My hero
extends = 'ninja'

[Jump]   # floaty
  Height = 4 # tested on the tower
  air_jumps = 0x2
  coyote_time = 0.3

# Slow on purpose.
[ground]
# was 6
slope_speed = [
  [0, 1],  # level ]
  [45, 0.5],
]
stop_time = 0.5
)");
}

TEST(SaveProfile, WritesInTheStyleThatTheFileHas) {
    const std::vector<io::Setting> changes{{"", "", "jump.height", 1.0}, {"", "", "jump.air_jumps", 2.0}};
    EXPECT_EQ(after("jump.height = 3\nair.gravity = 9", changes), "jump.air_jumps = 2\nair.gravity = 9");
    EXPECT_EQ(after("jump = { height = 3 } # x\n", changes), "jump = { air_jumps = 2 } # x\n");
    EXPECT_EQ(after("jump = {}", changes), "jump = { air_jumps = 2 }");
    EXPECT_EQ(after("\xEF\xBB\xBF[jump]\r\nheight = 3", changes), "\xEF\xBB\xBF[jump]\r\nair_jumps = 2\r\n");
    EXPECT_EQ(after("\"jump.height\" = 3\n", changes), "[jump]\nair_jumps = 2\n");
    EXPECT_EQ(after("[materials.tar]\nspeed = 0.5\n", {{"materials", "tar", "speed", 1.0}}), "[materials.tar]\n")
        << "levels may still name it";
    EXPECT_EQ(after("[materials.tar]\nspeed = 0.5\n", {{"materials", "tar", "", false}}), "");
}

TEST(SaveProfile, AFileInUtf16IsReadAndSavedAsUtf8) {
    for (const bool little_endian : {true, false}) {
        const auto bytes_of = [&](std::u16string_view text) {
            std::string bytes;
            for (const char16_t unit : text) {
                bytes += {static_cast<char>(little_endian ? unit : unit >> 8U),
                          static_cast<char>(little_endian ? unit >> 8U : unit)};
            }
            return bytes;
        };
        EXPECT_EQ(
            after(bytes_of(u"\uFEFF[materials.\"é€😀\"]\r\nspeed = 0.5\r\n"), {{"materials", "é€😀", "speed", 2.0}}),
            "[materials.\"é€😀\"]\r\nspeed = 2\r\n");
        Folder folder;
        const std::string whole = bytes_of(u"\uFEFF# 😀");
        for (const std::size_t cut : {1, 2, 3}) {
            const std::string path = folder.write("cut.toml", whole.substr(0, whole.size() - cut));
            EXPECT_TRUE(contains(refusal([&] { load_profile(path); }), "cut.toml:1: the file is not whole UTF-16"));
        }
    }
}

Value random_value(const Parameter& parameter, std::mt19937& random) {
    const auto number = [&] {
        return std::uniform_real_distribution<float>(parameter.range.min, parameter.range.max)(random);
    };
    switch (parameter.kind) {
    case Parameter::Kind::toggle:
        return random() % 2 == 0;
    case Parameter::Kind::choice:
        return std::string(parameter.choices[random() % parameter.choices.size()]);
    case Parameter::Kind::curve:
        return Curve{{-1e-9F, number()}, {3e20F, number()}};
    case Parameter::Kind::text:
        return std::string("a\"\\ #\n'''[é]\x7F");
    default:
        return double{parameter.kind == Parameter::Kind::count ? std::floor(number()) : number()};
    }
}

TEST(SaveProfile, AnyChangesReadBackExactlyFromAnyLayout) {
    const std::array<std::string, 4> layouts{
        "# kept\nextends = \"ninja\"",
        "extends = 'manta' # kept\r\njump = { height = 2 }\r\nfeedback = { land = { sound = '''\r\n[a]\r\n''''' }, "
        "hop.volume = 1 }\r\n",
        "Jump.Height = 2\nmaterials.tar.speed = 0.5\n[feedback]\n# kept\nland.sound = \"\\\"#\"\n'a.b' = {}\n",
        "[materials]\ntar = { speed = 0.5, friction = 2 }\n[feedback.\"l\\u0061nd\"] # kept\n[air]\n[JUMP]\nheight = "
        "2\n"};
    const std::array<std::string, 5> rows{"tar", "land", "hop", "a.b", "new one"};
    std::mt19937 random(7);
    for (const std::string& layout : layouts) {
        Folder folder;
        const std::string path = folder.write("p.toml", layout);
        const Profile first = load_profile(path);
        Profile profile = first;
        for (int change = 1; change <= 120; ++change) {
            Table& table = *profile.table(random() % 2 == 0 ? "materials" : "feedback");
            Tuning& tuning = random() % 2 == 0 ? profile.tuning : table.row(rows[random() % rows.size()]);
            const Parameter& parameter = *tuning.parameters()[random() % tuning.parameters().size()];
            const std::string_view key = parameter.key.text;
            if (!key.starts_with("body.") && !key.starts_with("animation.")) {
                set(tuning, key, random_value(parameter, random));
            }
            profile = change % 60 == 0 ? first : profile;
            if (change % 6 == 0) {
                save_profile(path, profile);
                ASSERT_TRUE(io::differences(load_profile(path), profile).empty()) << read_file(path);
            }
        }
        EXPECT_EQ(layout.find("# kept") != std::string::npos, contains(read_file(path), "# kept"));
    }
}

TEST(SaveProfile, NamesOtherFilesFromItsOwnFolder) {
    Folder folder;
    const std::string parent = folder.write("a/parent.toml", "animation.character = 'hero.glb'\njump.height = 3\n");
    folder.write("b/.keep", "");
    Profile profile = load_profile(parent);
    EXPECT_EQ(animation::character_name(profile), (fs::canonical(folder.path("a")) / "hero.glb").generic_string());

    save_profile(folder.path("b/child.toml"), profile, {.extends = parent});
    EXPECT_EQ(read_file(folder.path("b/child.toml")), "extends = \"../a/parent.toml\"\n");
    save_profile(folder.path("b/child.toml"), profile, {.extends = "basic"});
    EXPECT_TRUE(contains(read_file(folder.path("b/child.toml")), "character = \"../a/hero.glb\""));
    EXPECT_TRUE(io::differences(load_profile(folder.path("b/child.toml")), profile).empty());
}

TEST(SaveProfile, LeavesTheFileAloneIfItCannotSucceed) {
    Folder folder;
    Profile wide = load_profile("basic");
    set(wide.tuning, "body.radius", 2.0);
    for (const auto& [text, profile, cause] : {std::tuple{"[jump\n", load_profile("ninja"), "p.toml:1: not valid TOML"},
                                               {"[[box]]\n", load_profile("ninja"), "unknown key 'box'"},
                                               {"# fine\n", wide, "twice body.radius"}}) {
        const std::string path = folder.write("p.toml", text);
        EXPECT_TRUE(contains(refusal([&] { save_profile(path, profile); }), cause));
        EXPECT_EQ(read_file(path), text);
    }
    const std::string own = folder.path("p.toml");
    EXPECT_TRUE(contains(refusal([&] { save_profile(own, {}, {.extends = own}); }), "cycle"));
    EXPECT_TRUE(contains(refusal([&] { save_profile(folder.path("no/p.toml"), {}); }), "no/p.toml: cannot write"));
    EXPECT_TRUE(contains(refusal([&] { save_profile(folder.path(), {}); }), "not a file"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1) << "no draft is left behind";
}

#ifndef _WIN32 // It has no such permissions, and Wine makes no links.
TEST(SaveProfile, ReplacesTheFileBehindALinkWholeAndKeepsItsPermissions) {
    Folder folder;
    const std::string real = folder.write("real.toml", "# mine\n");
    const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(real, permissions);
    fs::create_symlink("real.toml", folder.path("link.toml"));
    std::ifstream reader(real);
    save_profile(folder.path("link.toml"), load_profile("ninja"), {.extends = "ninja"});
    EXPECT_TRUE(fs::is_symlink(folder.path("link.toml")));
    EXPECT_EQ(read_file(real), "# mine\nextends = \"ninja\"\n");
    EXPECT_EQ(fs::status(real).permissions(), permissions);
    EXPECT_EQ(std::string(std::istreambuf_iterator<char>(reader), {}), "# mine\n")
        << "a reader never sees half of each";
}

TEST(SaveProfile, SaysThatItsFolderIsReadOnly) {
    const OrdinaryUser user;
    if (!user) {
        GTEST_SKIP() << "root may write anywhere";
    }
    Folder folder;
    const std::string path = folder.write("p.toml", "# mine\n");
    fs::permissions(folder.path(), fs::perms::owner_read | fs::perms::owner_exec);
    EXPECT_TRUE(contains(refusal([&] { save_profile(path, load_profile("ninja")); }), "Permission denied"));
    fs::permissions(folder.path(), fs::perms::owner_all);
}

TEST(SaveProfile, PathsStartAtTheFileBehindALink) {
    Folder folder;
    folder.write("art/parent.toml", "extends = 'climber'\njump.height = 2\n");
    folder.write("art/body.toml", io::find_source("human", {"body", {"bodies"}}).read(1U << 20U));
    const std::string real = folder.write(
        "art/real.toml", "extends = 'parent.toml'\nbody.file = 'body.toml'\nanimation.character = 'hero.glb'\n");
    const std::string other = folder.write("game/parent.toml", "extends = 'climber'\njump.height = 3\n");
    const std::string link = folder.path("game/link.toml");
    fs::create_symlink("../art/real.toml", link);
    const Profile profile = load_profile(real);
    const auto is_the_same = [&](const std::string& path) {
        const std::vector<io::Setting> changes = io::differences(load_profile(path), profile);
        return std::ranges::all_of(changes, [](const io::Setting& change) { return change.key == "body.file"; });
    };
    EXPECT_TRUE(is_the_same(link));

    Profile moved = profile;
    set(moved.tuning, "body.file", std::string("../art/body.toml"));
    io::save_profile_copy(link, folder.path("game/copy.toml"), moved, {});
    EXPECT_TRUE(contains(read_file(folder.path("game/copy.toml")), "extends = \"../art/parent.toml\""));
    EXPECT_TRUE(is_the_same(folder.path("game/copy.toml")));

    save_profile(link, profile, {.extends = other});
    EXPECT_TRUE(contains(read_file(real), "extends = \"../game/parent.toml\""));
    EXPECT_TRUE(is_the_same(link) && is_the_same(real));
}
#endif

std::vector<Control>& controls_of(Bindings& bindings, std::string_view action) {
    return std::ranges::find(bindings.actions, action, &Binding::action)->controls;
}

TEST(SaveBindings, WritesWhatDiffersAndKeepsTheRest) {
    Folder folder;
    const std::string path = folder.write("keys.toml", "[actions]\ndodge = 'left_alt' # thumb\nslow = 'm'\n");
    const std::array own{Binding{"fire", {MouseButton::left}}};
    Bindings bindings = load_bindings(path, own);
    controls_of(bindings, "slow") = {*find_control("x")};
    controls_of(bindings, "fire") = {*find_control("w")};
    bindings.mouse_sensitivity.y = -0.1F;
    save_bindings(path, bindings, own);
    EXPECT_EQ(read_file(path), "[actions]\ndodge = 'left_alt' # thumb\nfire = [\"w\"]\nforward = [\"w\"]\n\n"
                               "[look]\nmouse_sensitivity = [0.1, -0.1]\n")
        << "a key that two actions share is named under both";

    bindings.look_stick.dead_zone = 2;
    const std::string before = read_file(path);
    EXPECT_TRUE(contains(refusal([&] { save_bindings(path, bindings, own); }), "dead_zone"));
    EXPECT_EQ(read_file(path), before);
}

TEST(SaveBindings, AGamesOwnActionKeepsItsNewKey) {
    Folder folder;
    const std::string players_file = folder.write("my-keys.toml", "");
    for (const bool was_saved : {false, true}) {
        const std::array own{gambol::Binding{"fire", {gambol::MouseButton::left}}};
        gambol::InputMapper mapper(gambol::load_bindings(players_file, own));
        mapper.set_control(PadButton::guide, true);
        EXPECT_EQ(mapper.take_press("fire"), was_saved);
        Bindings bindings = mapper.bindings();
        controls_of(bindings, "fire") = {PadButton::guide};
        save_bindings(players_file, bindings, own);
    }
}

TEST(SaveBindings, AnyBindingsReadBack) {
    Folder folder;
    std::mt19937 random(3);
    Bindings bindings = load_bindings();
    for (int round = 0; round < 60; ++round) {
        std::vector<Control>& controls = bindings.actions[random() % bindings.actions.size()].controls;
        controls.assign(random() % 4 == 0 ? 0 : 1, control_names()[random() % control_names().size()].control);
        save_bindings(folder.path("keys.toml"), bindings);
        const Bindings read = load_bindings(folder.path("keys.toml"));
        for (const Binding& binding : bindings.actions) {
            ASSERT_TRUE(std::ranges::equal(read.controls(binding.action), binding.controls)) << binding.action;
        }
    }
}

} // namespace
} // namespace gambol::test::saving_test
