#include "moves/ninja.hpp"
#include "moves/random_player.hpp"

#include <bit>
#include <map>
#include <random>
#include <set>

namespace gambol::test::rules_test {
namespace {

constexpr std::array extra_moves{moves::dodge, moves::slide, moves::bullet_jump, moves::heavy_landing, moves::glide};
constexpr std::array ordinary_moves{moves::idle, moves::walk, moves::crouch, moves::air};

using Link = std::pair<std::string_view, std::string_view>;

std::set<Link> declared_links(const Profile& profile) {
    std::set<Link> links;
    for (const Transition& row : profile.transitions()) {
        const auto is_ninjas = [](const Name& move) {
            return std::ranges::count(extra_moves, move) + std::ranges::count(ordinary_moves, move) > 0;
        };
        if (is_ninjas(row.from) && is_ninjas(row.to)) {
            links.insert({row.from.text, row.to.text});
        }
    }
    return links;
}

/// Terraces, a ramp and a low roof.
Scene yard() {
    Scene scene = Scene().floor(2000);
    scene.box_between({-8, 0, -8}, {0, 1, 8});
    scene.box_between({3, 1.3, -8}, {9, 2, 0});
    scene.ramp({0, 0, -9}, 25, 8);
    return scene;
}

TEST(Transitions, AreThoseOfTheManual) {
    std::set<Link> expected{{"walk", "slide"}, {"air", "slide"}, {"air", "heavy_landing"}};
    for (const Name& ordinary : ordinary_moves) {
        expected.insert({ordinary.text, "dodge"});
        for (const Name& from : {moves::idle, moves::walk, moves::crouch, moves::air, moves::dodge, moves::slide,
                                 moves::bullet_jump, moves::heavy_landing}) {
            if (from != ordinary) {
                expected.insert({from.text, ordinary.text});
            }
        }
    }
    for (const std::string_view from : {"idle", "crouch", "air", "dodge", "slide"}) {
        expected.insert({from, "bullet_jump"});
    }
    EXPECT_EQ(declared_links(ninja()), expected);
}

TEST(Transitions, EachRewindsToTheSameBitsAndEvents) {
    constexpr float dt = 1.0F / 30;
    constexpr int replayed_ticks = 25;
    constexpr int rewinds_for_each = 3;
    const app::Stage stage(yard().level({}));
    Cache cache;
    const auto play = [&](State state, RandomPlayer player, Cache& scratch) {
        std::vector<std::uint64_t> record;
        for (int i = 0; i < replayed_ticks; ++i) {
            for (const Event& event : step(ninja(), stage.world(), state, player.next(), dt, scratch).events) {
                record.insert(record.end(), {event.kind.id, std::bit_cast<std::uint32_t>(event.value), event.body});
            }
            record.push_back(hash(state));
        }
        return record;
    };
    std::map<Link, int> seen;
    State state = spawn(ninja(), stage.world());
    RandomPlayer player(1);
    for (unsigned tick = 0; tick < 150'000; ++tick) {
        player.interfere(state);
        const State saved = state;
        const RandomPlayer saved_player = player;
        ASSERT_FALSE(step(ninja(), stage.world(), state, player.next(), dt, cache).has(events::bad_transition));
        if (state.move != saved.move &&
            seen[{ninja().move_name(saved.move), ninja().move_name(state.move)}]++ < rewinds_for_each) {
            Cache fresh;
            const std::vector<std::uint64_t> first = play(saved, saved_player, fresh);
            play(saved, RandomPlayer(tick), cache);
            ASSERT_EQ(play(saved, saved_player, cache), first) << "tick " << tick;
        }
    }
    for (const Link& link : declared_links(ninja())) {
        EXPECT_TRUE(seen.contains(link)) << link.first << " to " << link.second << " never came up";
    }
}

TEST(Switches, AnyMixWorksWhetherSwitchedOffOrForbidden) {
    const app::Stage stage(yard().level({}));
    Cache cache;
    for (unsigned mix = 0; mix < 1U << extra_moves.size(); ++mix) {
        for (const bool forbid : {false, true}) {
            Profile profile = ninja();
            State state = spawn(profile, stage.world());
            MoveMask wanted = 0;
            for (std::size_t i = 0; i < extra_moves.size(); ++i) {
                const bool on = (mix >> i & 1U) != 0;
                ASSERT_TRUE(profile.tuning.set(std::string(extra_moves[i].text) + ".enabled", on || forbid).ok());
                wanted |= on ? profile.mask(extra_moves[i]) : 0;
                state.controls.forbidden |= forbid && !on ? profile.mask(extra_moves[i]) : 0;
            }
            RandomPlayer player(mix);
            MoveMask used = 0;
            for (int tick = 0; tick < 3000; ++tick) {
                player.interfere(state);
                const Output output = step(profile, stage.world(), state, player.next(), 1.0F / 30, cache);
                ASSERT_FALSE(output.has(events::bad_transition) || output.has(events::bad_input));
                for (const Name& move : extra_moves) {
                    used |= state.move == move ? profile.mask(move) : state.layers & profile.mask(move);
                }
            }
            EXPECT_EQ(used, wanted) << "mix " << mix;
        }
    }
}

TEST(Tuning, TheEndsOfEveryRangeCanBePlayed) {
    const app::Stage stage(yard().level({}));
    Cache cache;
    std::mt19937 random(5);
    for (unsigned round = 0; round < 150; ++round) {
        Profile profile = ninja();
        for (const Parameter* parameter : ninja().tuning.parameters()) {
            const std::string_view key = parameter->key.text;
            const auto owns_key = [&](const Name& move) { return key.starts_with(move.text); };
            if (random() % 3 != 0 || !(std::ranges::any_of(extra_moves, owns_key) || owns_key(moves::jump))) {
                continue;
            }
            const bool high = random() % 2 == 0;
            const double end = high ? parameter->range.max : parameter->range.min;
            ASSERT_TRUE(
                profile.tuning.set(key, parameter->kind == Parameter::Kind::toggle ? Value(high) : Value(end)).ok());
        }
        State state = spawn(profile, stage.world());
        RandomPlayer player(round);
        const float dt = round % 2 == 0 ? 0.1F : 0.004F;
        for (int tick = 0; tick < 400; ++tick) {
            player.interfere(state);
            const Output output = step(profile, stage.world(), state, player.next(), dt, cache);
            ASSERT_FALSE(output.has(events::bad_transition) || output.has(events::bad_input)) << round << ' ' << tick;
            ASSERT_TRUE(is_finite(state.position) && std::isfinite(state.facing));
        }
    }
}

TEST(Switches, AreAllOffInBasic) {
    Trial trial(yard(), {}, {.position = {1, 0, 3}}, load_profile("basic"));
    RandomPlayer player(7);
    for (int tick = 0; tick < 3000; ++tick) {
        const Sample& sample = trial.tick(player.next());
        ASSERT_NE(std::ranges::find(ordinary_moves, sample.state.move, &Name::id), ordinary_moves.end());
        ASSERT_FALSE(sample.output.has(events::double_jump) || sample.output.has(events::glide));
    }
}

TEST(Controls, ScaleTheNinjasMoves) {
    for_each_setting([](const Setting& setting) {
        const Controls slowed{.speed_scale = 0.5F, .jump_scale = 0.25F, .gravity_scale = 1};
        Trial rolling = on_floor(setting, {.controls = slowed});
        EXPECT_NEAR(rolling.run(1, holding({Button::dodge})).back().position.z, -5, 0.005);
        EXPECT_NEAR(rolling.tick(holding({Button::crouch, Button::jump}, {0, 90})).step.y * setting.rate, 10, 0.005);

        Trial kicking = aloft(setting, {0, 0, -3});
        kicking.state.controls = slowed;
        EXPECT_NEAR(kicking.speed(kicking.tick(toward(0, {Button::crouch}))), 3 + 11.67 / 2, 0.005);
        const double start = kicking.tick().position.y;
        EXPECT_NEAR(heights(kicking.run(0.5, holding({Button::jump}))).max - start, 0.5, 0.005);

        Trial gliding = aloft(setting);
        gliding.state.controls.gravity_scale = 0.5F;
        const Samples glide = gliding.run(1, holding({Button::aim}));
        EXPECT_NEAR(acceleration(glide[glide.size() - 2], glide.back(), setting).y, -2.3, 0.04);
    });
}

TEST(Controls, EndAMoveThatIsForbiddenMidway) {
    for (const auto& [move, held] : {std::pair{moves::dodge, Buttons{Button::dodge}},
                                     {moves::slide, {Button::crouch}},
                                     {moves::bullet_jump, {Button::crouch, Button::jump}}}) {
        Trial trial = on_floor({});
        trial.run(0.1, toward(0));
        ASSERT_EQ(trial.run(0.1, toward(0, held)).back().state.move, move.id);
        trial.state.controls.forbidden = ninja().mask(move);
        EXPECT_EQ(time_in(trial.run(0.5, toward(0, held)), move, {}), 0);
        EXPECT_LT(trial.speed(trial.now()), 6.01) << move.text;
    }
}

TEST(Controls, ATeleportDropsAJumpThatARollWasKeeping) {
    Trial trial = on_floor({});
    trial.tick(holding({Button::dodge, Button::jump}));
    teleport(trial.state, {.position = {0, 5, 0}});
    EXPECT_LT(heights(trial.run(1)).max, 5);
}

TEST(Platforms, CarryARollAndHandTheirVelocityToABulletJump) {
    for_each_setting([](const Setting& setting) {
        Scene scene;
        scene.box({0, -0.5, 0}, {60, 1, 60}).velocity = {4, 0, 0};
        Trial trial(scene, setting, {}, ninja());
        const DVec3 start = trial.run(0.5).back().position;
        EXPECT_LT(glm::distance(trial.run(1, holding({Button::dodge})).back().position - start, DVec3(4, 0, -10)),
                  0.01);
        trial.tick(holding({Button::crouch, Button::jump}, {0, 90}));
        EXPECT_LT(glm::distance(trial.tick().step * setting.rate, DVec3(4, 20, 0)), 0.05);
    });
}

} // namespace
} // namespace gambol::test::rules_test
