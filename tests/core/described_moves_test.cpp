// Moves that describe themselves: their variables, their places in the table, and their names over ours.
#include "io/files.hpp"
#include "memory/memory_world.hpp"

#include <gambol/character/step_all.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/moves/context.hpp>
#include <gambol/net/wire.hpp>

#include <gtest/gtest.h>

#include <deque>

namespace gambol::test::described_moves_test {
namespace {

using Hook = std::function<void(MoveContext&)>;

struct Script {
    Button button = Button::game_1; ///< It lasts while this is held.
    Hook update = [](MoveContext& context) { kit::carry_on(context, context.dt); };
    Hook upkeep = [](MoveContext&) {};
};

class Scripted final : public Move {
public:
    Scripted(MoveInfo info, Script script) : Move(std::move(info)), script_(std::move(script)) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override { return context.held(script_.button); }
    [[nodiscard]] bool finished(const MoveContext& context) const override { return !can_start(context); }
    void update(MoveContext& context) const override { script_.update(context); }
    void upkeep(MoveContext& context) const override { script_.upkeep(context); }

private:
    Script script_;
};

class Idler final : public Layer {
public:
    using Layer::Layer;
    bool apply(MoveContext& /*context*/) const override { return true; }
};

std::string add(Profile& profile, MoveInfo info, Script script = {}) {
    return profile.add_move(std::make_shared<Scripted>(std::move(info), std::move(script))).error;
}

Profile with(MoveInfo info, Script script = {}, Profile profile = {}) {
    EXPECT_EQ(add(profile, std::move(info), std::move(script)), "");
    return profile;
}

const std::vector<Entry> from_any{{Trait::any}};
constexpr Input first{.held = {Button::game_1}};
constexpr Input second{.held = {Button::game_16}};
constexpr Variable<int> ticks{"ticks"};
constexpr Variable<int> total{"total", Keep::always};

void count(MoveContext& context) {
    context.remember(ticks, context.recall(ticks) + 1);
    context.remember(total, context.recall(total) + 1);
}

TEST(Variables, BelongToOneMoveAndLastAsLongAsTheySay) {
    Walker walker(
        with({.name = "a", .variables = {ticks, total}, .entries = from_any}, {.update = count},
             with({.name = "b", .variables = {total, ticks}, .entries = from_any}, {Button::game_16, count})));
    const auto values = [&](const Name& move) {
        return std::pair(walker.profile.recall(walker.state, move, ticks),
                         walker.profile.recall(walker.state, move, total));
    };
    EXPECT_TRUE(walker.run(3, first).empty());
    EXPECT_EQ(values("a"), std::pair(3, 3));
    EXPECT_EQ(values("b"), std::pair(0, 0));
    walker.run(5, second);
    EXPECT_EQ(values("a"), std::pair(0, 3));
    EXPECT_EQ(values("b"), std::pair(5, 5));
    walker.run(2, first);
    EXPECT_EQ(values("a"), std::pair(2, 5));
    launch(walker.state, {0, 5, 0});
    walker.run(1, first);
    EXPECT_EQ(values("a"), std::pair(1, 6));
}

TEST(Variables, CannotBeWrittenByAnotherMoveNorWhileTheirsIsInactive) {
    const Profile owner = with({.name = "owner", .variables = {ticks, total}, .entries = from_any}, {.update = count});
    const std::array<Hook, 3> meddlings{[](MoveContext& context) { context.remember(ticks, 99); },
                                        [](MoveContext& context) { context.remember(total, 99); },
                                        [](MoveContext& context) { context.remember<int, 252>(99); }};
    for (const Hook& meddle : meddlings) {
        Walker walker(with({.name = "meddler", .variables = {ticks}}, {.upkeep = meddle}, owner));
        walker.run(2, first);
        EXPECT_TRUE(walker.tick(first).has(events::bad_memory));
        EXPECT_EQ(walker.profile.recall(walker.state, "owner", ticks), 3);
        EXPECT_EQ(walker.profile.recall(walker.state, "owner", total), 3);
    }
}

TEST(Variables, FillAGamesBytesAndNoMoreAndCostNothingOnTheWireWhileUnused) {
    std::deque<std::string> names;
    MoveInfo info{.name = "big"};
    for (int i = 0; i < 64; ++i) {
        info.variables.push_back(
            Variable<float>(std::string_view(names.emplace_back(std::to_string(i))), Keep::always));
    }
    Walker walker(with(info));
    EXPECT_TRUE(add(walker.profile, {.name = "more", .variables = {total}})
                    .starts_with("there is no room for the variable 'total'"));
    const auto bytes_of_a_tick = [](Walker& one) {
        const State before = one.state;
        one.tick(forward);
        net::Bytes bytes;
        net::encode_delta(one.state, before, bytes);
        return bytes.size();
    };
    Walker plain;
    EXPECT_EQ(bytes_of_a_tick(walker), bytes_of_a_tick(plain));
    for (const std::string& name : names) {
        ASSERT_TRUE(
            walker.profile.remember(walker.state, "big", Variable<float>(std::string_view(name)), std::stof(name)));
    }
    for (const std::string& name : names) {
        EXPECT_EQ(walker.profile.recall(walker.state, "big", Variable<float>(std::string_view(name))), std::stof(name));
    }
    walker.state.game.fill(std::byte{255});
    EXPECT_EQ(walker.profile.recall(walker.state, "big", Variable<float>("0")), 0) << "no NaN from the wire";
}

TEST(Variables, NeverShowThroughInAnotherProfilesButSurviveOtherTuning) {
    const Profile a = with({.name = "a", .variables = {total, ticks}, .entries = from_any}, {.update = count});
    const Profile b = with({.name = "b", .variables = {total}});
    Walker walker(a);
    walker.state.game[0] = std::byte{7};
    walker.run(3, first);
    walker.profile = load_profile("ninja", a);
    walker.tick();
    EXPECT_EQ(a.recall(walker.state, "a", total), 3);
    EXPECT_EQ(b.recall(walker.state, "b", total), 0);
    walker.profile = b;
    walker.tick();
    EXPECT_EQ(b.recall(walker.state, "b", total), 0);
    EXPECT_EQ(walker.state.game[0], std::byte{7});
}

TEST(Traits, OfAGamesLayerReachOurLayers) {
    Walker walker(load_profile("ninja"));
    ASSERT_TRUE(
        walker.profile
            .add_layer(std::make_shared<Idler>(MoveInfo{.name = "jet", .traits = Trait::no_jump | Trait::owns_gravity}))
            .ok());
    teleport(walker.state, {{0, 50, 0}});
    walker.tick();
    EXPECT_TRUE(walker.run(5, {.held = {Button::jump, Button::aim}}).empty());
    walker.state.controls.forbidden = walker.profile.mask("jet");
    EXPECT_TRUE(walker.tick({.held = {Button::aim}}).has(events::glide));
}

TEST(GamesName, ItsJumpHasTheKitsTimers) {
    struct Hop final : Layer {
        Hop() : Layer({.name = moves::jump}) {}
        bool apply(MoveContext& context) const override {
            const bool hops = kit::wants_jump(context) && kit::has_jump_left(context);
            if (hops) {
                kit::use_jump_press(context);
                context.drive(context.state.up * 4.0F, Vec3(0));
                context.leave_ground();
            }
            return hops;
        }
    };
    Walker walker;
    ASSERT_TRUE(walker.profile.add_layer(std::make_shared<Hop>()).ok());
    for (int hop = 0; hop < 2; ++hop) {
        walker.run(12, {.pressed = {Button::jump}});
        EXPECT_NEAR(walker.state.position.y, 0.4, 1e-3);
        walker.run(30);
    }
}

TEST(GamesName, ATableAndAGroupOfParametersMayShareOne) {
    static constexpr Number lift{"lift", 2, "", {0, 10}, "Ours."};
    static constexpr std::array<const Parameter*, 1> own{&lift};
    static constexpr Number volume{"feedback.volume", 1, "", {0, 1}, "Ours."};
    Profile base = with({.name = "own", .parameters = {&volume}});
    ASSERT_TRUE(base.add_table("glide", own).ok());
    Folder folder;
    Profile profile =
        load_profile(folder.write("p.toml", "extends = 'ninja'\nfeedback.volume = 0.5\nglide.kite.lift = 3"), base);
    ASSERT_TRUE(profile.tuning.set("glide.duration", 9.0).ok());
    const std::string saved = folder.write("q.toml", "extends = 'ninja'");
    save_profile(saved, profile, {.base = base});
    profile = load_profile(saved, base);
    EXPECT_TRUE(profile.is_on(moves::glide));
    EXPECT_EQ(profile.tuning.get(*profile.tuning.find("glide.duration")), Value(9.0));
    EXPECT_EQ(profile.tuning[volume], 0.5F);
    EXPECT_EQ(profile.table("glide")->row("kite")[lift], 3);
}

TEST(MoveMasks, ShiftAcrossBothHalves) {
    for (unsigned bit = 0; bit < MoveMask::capacity; ++bit) {
        EXPECT_EQ((MoveMask{1} << bit).first(), bit);
        EXPECT_EQ(MoveMask{1} << 127U >> bit, MoveMask{1} << (127 - bit));
    }
}

TEST(Variables, NeedNamesThatAFileCanHold) {
    Profile profile;
    EXPECT_NE(add(profile, {.name = "a", .variables = {ticks, ticks}}), "");
    EXPECT_NE(add(profile, {.name = "a", .variables = {Variable<int>("a.b")}}), "");
    EXPECT_NE(add(profile, {.name = "A move", .variables = {ticks}}), "");
}

TEST(SharedMemory, AWaitingJumpSurvivesWhateverElseIsSwitchedOn) {
    const Hook waits = [](MoveContext& context) {
        context.jump_waits = context.jump_waits || (context.is_active() && context.held(Button::game_1));
    };
    const Hook wipes = [](MoveContext& context) {
        context.state.memory = {};
        context.spend(Button::jump);
        kit::use_jump_press(context);
    };
    const Profile base =
        with({.name = "wiper"}, {.upkeep = wipes}, with({.name = "brace", .entries = from_any}, {.upkeep = waits}));
    for (const Name& other : base.abilities()) {
        // A charged jump takes the place of the one from the ground.
        if (const Toggle* enabled = base.info(other.id)->enabled; enabled != nullptr && other != moves::charged_jump) {
            Walker walker(base);
            ASSERT_TRUE(walker.profile.tuning.set(enabled->key.text, true).ok());
            walker.run(2, first);
            walker.tick({.held = first.held, .pressed = {Button::jump}});
            walker.run(30, first);
            EXPECT_TRUE(walker.state.grounded()) << other.text;
            EXPECT_TRUE(walker.tick().has(events::jump)) << other.text;
        }
    }
}

TEST(Entries, LeadFromTraitsInOrderOfPriority) {
    for (const int priority : {39, 41}) {
        Walker walker(
            with({.name = "feint", .entries = {{Trait::walking, priority}}}, {Button::dodge}, load_profile("ninja")));
        walker.run(5, forward);
        walker.tick({.move = {0, 1}, .held = {Button::dodge}});
        EXPECT_EQ(walker.profile.move_name(walker.state.move), priority > 40 ? "feint" : "dodge");
    }
    // Ours follow a game's move by its traits alone.
    for (const Trait traits : {Trait::none, Trait::walking}) {
        Walker walker(
            with({.name = "skate", .traits = traits, .entries = {{Trait::standing}}}, {}, load_profile("ninja")));
        walker.tick(first);
        EXPECT_EQ(walker.tick({.held = {Button::game_1, Button::dodge}}).has(events::dodge), traits == Trait::walking);
    }
}

TEST(Traits, KeepTheJumpAndTheGlideOut) {
    for (const bool owns : {false, true}) {
        Walker walker(with(
            {.name = "float", .traits = owns ? Trait::no_jump | Trait::owns_gravity : Trait::none, .entries = from_any},
            {}, load_profile("ninja")));
        teleport(walker.state, {{0, 50, 0}});
        EXPECT_NE(walker.tick({.held = {Button::game_1, Button::aim}}).has(events::glide), owns);
        EXPECT_NE(walker.tick({.held = {Button::game_1, Button::jump}}).has(events::double_jump), owns);
    }
}

TEST(Kit, AMoveStaysAirborneAlongTheGroundOnEitherMotor) {
    const Hook skims = [](MoveContext& context) {
        kit::stay_airborne(context);
        context.drive({10, 0, 0}, Vec3(10, 0, 0) * context.dt);
    };
    for (const char* name : {"basic", "climber"}) {
        Walker walker(load_profile(name, with({.name = "skim", .entries = from_any}, {.update = skims})));

        walker.run(10);
        EXPECT_TRUE(walker.run(60, first).empty()) << name;
        EXPECT_FALSE(walker.state.grounded()) << name;
        EXPECT_LT(glm::distance(walker.state.position, {10, 0, 0}), 0.01) << name;
        walker.run(30);
        EXPECT_TRUE(walker.state.grounded()) << name;
    }
}

TEST(Kit, AMoveFindsALedgeHoldsItAndReadsItsBodyOnEitherMotor) {
    for (const char* name : {"basic", "climber"}) {
        for (const auto take : {kit::LedgeSearch::Take::highest, kit::LedgeSearch::Take::lowest}) {
            std::optional<kit::Ledge> ledge;
            std::optional<Body> body;
            const Hook looks = [&](MoveContext& context) {
                ledge = kit::find_ledge(context, {kit::ahead_of(context.state), 1, 2, take, 1});
                body = ledge ? kit::find_body(context, ledge->edge.body, ledge->edge.point, 1) : std::nullopt;
            };
            Walker walker(load_profile(name, with({.name = "look"}, {.upkeep = looks})));
            walker.world.box({0, 0.6, -1.5}, {1, 0.6, 1});
            walker.run(2);
            ASSERT_TRUE(ledge && body) << name;
            EXPECT_LT(glm::distance(ledge->offset, {0, 1.2, -0.5}), 0.01) << name;
            EXPECT_EQ(body->position, DVec3(0, 0.6, -1.5));
        }
    }
}

TEST(Kit, AMoveEndsInsideATickAndIsGivenItsCharactersPointer) {
    const Hook dashes = [](MoveContext& context) {
        const float time = std::min(context.dt, kit::time_left(context, 0.105F));
        context.drive(Vec3(0), Vec3(*static_cast<float*>(context.user) * time, 0, 0));
        if (time < context.dt) {
            context.spend(Button::game_1);
            kit::end_move(context, context.dt - time);
        }
    };
    const Walker walker(with({.name = "dash", .entries = from_any}, {.update = dashes}));
    for (const int rate : {30, 60, 144}) {
        std::array<float, 2> speeds{10, 20};
        std::vector<Actor> actors;
        actors.reserve(speeds.size());
        for (float& speed : speeds) {
            actors.push_back({.profile = &walker.profile, .state = walker.state, .input = first, .user = &speed});
        }
        for (int tick = 0; tick < rate; ++tick) {
            step_all(actors, walker.world, 1.0F / static_cast<float>(rate));
        }
        EXPECT_NEAR(actors[0].state.position.x, 1.05, 1e-4);
        EXPECT_NEAR(actors[1].state.position.x, 2.1, 1e-4);
        EXPECT_EQ(actors[1].state.move, moves::idle.id);
    }
}

TEST(GamesName, ItsSlideTakesThePlaceOfOursBeforeOrAfterLoading) {
    static constexpr Toggle on{"slide.enabled", true, "Ours."};
    static constexpr Number boost{"slide.boost", 3, "m/s", {0, 50}, "Ours, with another range."};
    const MoveInfo info{.name = moves::slide, .enabled = &on, .parameters = {&boost}};
    const Script script{Button::crouch, [](MoveContext& context) {
                            context.drive(Vec3(0), Vec3(context.tuning[boost] * context.dt, 0, 0));
                        }};
    for (const Profile& profile :
         {load_profile("ninja", with(info, script)), with(info, script, load_profile("ninja"))}) {
        Walker walker(profile);
        EXPECT_EQ(profile.mask(moves::slide), Profile().mask(moves::slide));
        EXPECT_EQ(profile.tuning.find("slide.boost"), &boost);
        walker.run(5, forward);
        EXPECT_TRUE(walker.run(60, {.held = {Button::crouch}}).empty());
        EXPECT_NEAR(walker.state.position.x, 3, 1e-3);
        EXPECT_TRUE(walker.tick({.held = {Button::crouch, Button::jump}}).has(events::bullet_jump));
        EXPECT_EQ(add(walker.profile, info), "the name 'slide' is already taken");
    }
}

TEST(GamesName, AMoveWithItsOwnRowsOwesNothingToOursOfThatName) {
    for (const Name& name : {moves::dive, moves::glide}) {
        Profile base;
        const std::array rows{Transition{moves::walk, name, Transition::When::interrupt}};
        ASSERT_EQ(base.add_move(std::make_shared<Scripted>(MoveInfo{.name = name}, Script{}), rows).error, "");
        Walker walker(load_profile("ninja", base));
        EXPECT_EQ(std::ranges::count(base.transitions(), name, &Transition::to), 1);
        EXPECT_FALSE(base.has(name.id, Trait::owns_gravity | Trait::soft_landing));
        walker.run(5, {.move = {0, 1}, .held = first.held});
        EXPECT_EQ(walker.state.move, name.id);
    }
}

TEST(GamesName, ALayerMayHaveTheNameOfOurMove) {
    Profile base;
    ASSERT_EQ(base.add_layer(std::make_shared<Idler>(MoveInfo{.name = moves::climb})).error, "");
    Walker walker(load_profile("climber", base));
    walker.tick();
    EXPECT_EQ(base.move_name(moves::climb.id), "");
    EXPECT_EQ(base.add_layer(std::make_shared<Idler>(MoveInfo{.name = moves::air})).error, "'air' must be a move");
}

TEST(GamesName, OurMovesReadItsParameterWithinTheirOwnRangeAndKind) {
    static constexpr Number any_speed{"ground.walk_speed", 2, "m/s", {-50, 50}, "Ours."};
    static constexpr Text word{"ground.walk_speed", "Ours."};
    static constexpr Number distance{"camera.distance", 7, "m", {5, 9}, "Ours."};
    const auto walked = [](const Parameter& parameter, const Value& value) {
        Walker walker(load_profile("ninja", with({.name = "own", .parameters = {&parameter, &distance}})));
        EXPECT_EQ(walker.profile.tuning[distance], 7);
        EXPECT_EQ(walker.profile.tuning.set(parameter.key.text, value).error, "");
        walker.run(30, forward);
        return -walker.state.velocity.z;
    };
    EXPECT_NEAR(walked(any_speed, 3.0), 3, 1e-4);
    EXPECT_NEAR(walked(any_speed, -3.0), 0, 1e-4);
    EXPECT_NEAR(walked(word, "brisk"), 6, 1e-4);
}

TEST(GamesName, ItsTableJoinsOurs) {
    static constexpr Number noise{"noise", 2, "", {0, 10}, "Ours."};
    static constexpr Toggle friction{"friction", true, "Ours, of another kind."};
    static constexpr std::array<const Parameter*, 2> own{&noise, &friction};
    for (const char* name : {"materials", "feedback"}) {
        Profile before;
        ASSERT_EQ(before.add_table(name, own).error, "");
        Profile after = load_profile("manta");
        ASSERT_EQ(after.add_table(name, own).error, "");
        for (Profile profile : {load_profile("manta", before), after}) {
            EXPECT_EQ(profile.add_table(name, own).error, "");
            Table& table = *profile.table(name);
            ASSERT_FALSE(table.rows.empty());
            EXPECT_EQ(table.rows.front().tuning.find("friction"), &friction);
            EXPECT_EQ(table.row("new").set("noise", 3.0).error, "");
            EXPECT_GT(table.parameters.size(), own.size());
        }
    }
}

TEST(Buttons, AllThirtyTwoCrossTheWire) {
    const Input input{.held = Buttons::all(), .pressed = Buttons::of(1U << 31U)};
    EXPECT_EQ(net::quantize(input).held.bits, 0xFFFF'FFFFU);
    EXPECT_EQ(net::quantize(input).pressed, input.pressed);
}

} // namespace
} // namespace gambol::test::described_moves_test
