#include "io/files.hpp"
#include "io/state/resume_table.hpp"
#include "io/state/state_table.hpp"
#include "io/state/stored_fields.hpp"
#include "net/fields.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::test::resume_test {
namespace {

const std::string state = "[[box]]\n[[box]]\nmass = 1\n[resume.state]\nposition = [1, 2, 3]\n";

const std::string fixtures = GAMBOL_SOURCE_DIR "/tests/fixtures/scenarios";

TEST(Resume, ReadsWhatTheFirstReleaseStored) {
    const Scenario scenario = load_scenario(fixtures + "/every-field-1.toml");
    const State& read = scenario.resume->state;
    EXPECT_EQ(scenario.spawn->position, DVec3(1.5, 2.25, -3.1));
    EXPECT_EQ(read.tick, 700U);
    EXPECT_EQ(read.attitude, Quat::wxyz(0.8F, 0, 0.6F, 0));
    EXPECT_EQ(read.crushed_by, no_body - 1);
    EXPECT_EQ(read.move, moves::climb.id);
    EXPECT_EQ(read.grip.move, moves::climb.id);
    EXPECT_EQ(read.stance, stances::climb.id);
    EXPECT_EQ(read.passes, Surface::burrow);
    EXPECT_EQ(read.layers, scenario.profile.mask(moves::sprint));
    EXPECT_EQ(read.held, (Buttons{Button::jump, Button::sprint}));
    EXPECT_EQ(read.ground.surface, (Surface{name_id("ice"), Surface::ladder | Surface::first_game_flag}));
    EXPECT_EQ(read.controls.forbidden, scenario.profile.mask(moves::dodge) | MoveMask{1} << 63U);
    EXPECT_EQ(read.controls.root_motion.mode, RootMotionMode::replace);
    EXPECT_EQ(read.game[63], std::byte{255});
    const auto recalled = [&]<class Type>(const Name& owner, const Variable<Type>& variable) {
        return scenario.profile.recall(read, owner, variable);
    };
    EXPECT_EQ(recalled(moves::dodge, Variable<float>("sprint_tap")), 0.2F);
    EXPECT_EQ(recalled(moves::dodge, Variable<int>("air_uses")), 1);
    EXPECT_EQ(recalled(moves::slide, Variable<float>("cooldown")), 1);
    EXPECT_EQ(recalled(moves::glide, Variable<float>("used")), 1.5F);
    EXPECT_EQ(recalled(moves::glide, Variable<float>("time")), 0.5F);
    EXPECT_TRUE(recalled(moves::glide, Variable<bool>("jump_rising")));
    EXPECT_EQ(recalled(moves::bullet_jump, Variable<int>("used")), 1);
    EXPECT_EQ(read.memory.wall_jumped, 1);
}

TEST(Resume, GivesTheFirstReleasesSharedValuesToTheMoveThatMeantThem) {
    const Profile profile;
    const auto read = [&](const std::string& more) {
        const io::Source source{.path = "s.toml", .draft = "position = [1, 2, 3]\nmemory.move_value = 7\n" + more};
        return io::read_state(io::read_document(source), profile);
    };
    for (const auto& [move, variable] : std::map<std::string, Name>{{"wall_run", "speed"},
                                                                    {"vault", "speed"},
                                                                    {"leap", "speed"},
                                                                    {"swing", "blocked_for"},
                                                                    {"mantle", "distance"},
                                                                    {"wall_climb", "run_up"}}) {
        EXPECT_EQ(profile.recall(read("move = '" + move + "'"), std::string_view(move), Variable<float>(variable)), 7)
            << move;
    }
    EXPECT_TRUE(
        profile.recall(read("move = 'dodge'\nmemory.side_spring = 1"), moves::dodge, Variable<bool>("springs")));
    EXPECT_TRUE(profile.recall(read("move = 'swing'\nmemory.launched = 1"), moves::swing, Variable<bool>("launched")));
    EXPECT_TRUE(
        profile.recall(read("move = 'mantle'\nmemory.limbs.flags = 2"), moves::mantle, Variable<bool>("letting_go")));
    EXPECT_EQ(read("move = 'air'\ngrip.move = 'swing'\nmemory.move_over = 1").cancelled, moves::swing.id);
}

// So a field cannot be lost without being retired.
TEST(Resume, EveryFieldIsInAFixtureThatStillOpens) {
    std::string stored;
    for (const auto& file : std::filesystem::directory_iterator(fixtures)) {
        EXPECT_TRUE(load_scenario(file.path().string()).resume);
        stored += read_file(file.path().string());
    }
    for (const io::StoredField& field : io::stored_fields(Profile())) {
        const std::string key = "\n" + field.name;
        EXPECT_TRUE(contains(stored, key + " = ") || contains(stored, key + ".")) << field.name;
    }
}

TEST(Resume, IsWrittenWithNamesAndReadsBackAsTheSameBits) {
    Scenario scenario = load_scenario(fixtures + "/every-field-1.toml");
    State& written = scenario.resume->state;
    const auto text_that_reads_back = [&] {
        Folder folder;
        std::string text = io::resume_text(*scenario.resume, scenario.profile);
        const Scenario again = load_scenario(folder.write("s.toml", "profile = 'climber'\n" + text));
        EXPECT_EQ(net::first_difference(again.resume->state, written), "");
        return text;
    };
    const std::string text = text_that_reads_back();
    for (const std::string line :
         {R"(move = "climb")", R"(grip.move = "climb")", R"(stance = "climb")", R"(layers = ["sprint"])",
          R"(held = ["jump", "sprint"])", R"(spent = ["grapple"])", R"(passes = ["burrow"])",
          R"(ground.surface.material = "ice")", R"(controls.forbidden = ["dodge", "9223372036854775808"])"}) {
        EXPECT_TRUE(contains(text, "\n" + line + "\n"));
    }
    written.stance = written.ground.surface.material = written.grip.move = name_id("of another profile");
    written.controls.forbidden = ~MoveMask{0};
    written.held = Buttons::all();
    text_that_reads_back();
}

TEST(Resume, ABuiltInStanceOpensWithAnyProfile) {
    const Scenario scenario = load_scenario(fixtures + "/every-field-1.toml", {.profile = "basic"});
    EXPECT_EQ(scenario.resume->state.stance, stances::climb.id);
}

TEST(Resume, NamesWhatIsWrong) {
    const std::string body = "[[resume.body]]\nposition = [0, 0, 0]\n";
    const std::string placed = body + "index = 1\nrotation = [0, 0, 0, 1]\n";
    for (const auto& [more, cause] :
         {std::pair<std::string, std::string>{"up = [0, 2, 0]\n",
                                              "s.toml:6: the state has a bad up; it must have a len"},
          {"up = [1, 0, 0]\n", "s.toml:4: the state has a bad frame; it must have a length of 1, and turn +Y to 'up'"},
          {"velocty = [0, 0, 1]\n", "s.toml:6: unknown state key 'velocty'; did you mean 'velocity'?"},
          {"lok.yaw = 1\n", "s.toml:6: unknown state key 'lok.yaw'; did you mean 'look.yaw'?"},
          {"[resume.state.memroy]\n", "s.toml:6: unknown state key 'memroy'"},
          {"look = [0, 1]\n", "s.toml:6: look must be a table"},
          {"look.pitch = 91\n", "s.toml:6: pitch must be a number from -90 to 90"},
          {"look.yaw = 1\n'look.yaw' = 2\n", "s.toml:7: 'look.yaw' is also set on line 6"},
          {"velocity = [0, 1]\n", "s.toml:6: velocity must be a list of 3 numbers"},
          {"velocity.x = 1\n", "s.toml:6: velocity must be a list of 3 numbers"},
          {"tick = [1, 2]\n", "s.toml:6: tick must be a whole number"},
          {"id = 9007199254740993\n", "in quotes if it has over 15 digits"},
          {"memory.on_wall = 2\n", "s.toml:6: on_wall must be a whole number from 0 to 1"},
          {"move = 'wlak'\n", "s.toml:6: unknown move 'wlak'; did you mean 'walk'?"},
          {"move = 7\n", "s.toml:6: move must be the name of a move"},
          {"layers = ['sprnt']\n", "s.toml:6: unknown move or layer 'sprnt'"},
          {"stance = 'pron'\n", "s.toml:6: unknown stance 'pron'"},
          {"held = 5000000000\n", "s.toml:6: held must be a whole number from 0 to 4294967295"},
          {"variables.slide.cooldwn = 1\n", "did you mean 'variables.slide.cooldown'?"},
          {"variables.dodge.air_uses = 0.5\n", "s.toml:6: air_uses must be a whole number"},
          {"variables.dodge.springs = 1\n", "s.toml:6: 'variables.dodge.springs' has a value only while its move"},
          {"tick = 1.5\n", "s.toml:6: tick must be a whole number"},
          {"facing = nan\n", "s.toml:6: facing must be a number"},
          {"[spawn]\n", "s.toml:6: a scenario starts from 'spawn' or from 'resume'"},
          {body + "index = 0\n", "s.toml:8: the level has no dynamic body 0"},
          {body + "index = 1.5\n", "s.toml:8: index must be a whole number"},
          {placed + placed, "s.toml:12: body 1 is given twice"},
          {body + "index = 1\nrotation = [0, 0, 0, 0]\n", "s.toml:9: rotation must be a quaternion"},
          {"[[input]]\nyaw = 1\nraw_yaw = 1\n", "s.toml:8: an input has 'yaw' or 'raw_yaw'"}}) {
        Folder folder;
        const std::string path = folder.write("s.toml", state + more);
        EXPECT_TRUE(contains(refusal([&] { load_scenario(path); }), cause));
    }
}

} // namespace
} // namespace gambol::test::resume_test
