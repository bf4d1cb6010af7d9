#include "moves/random_player.hpp"
#include "parkour/parkour.hpp"

#include <set>

namespace gambol::test::rules_test {
namespace {

constexpr std::array parkour_moves{moves::wall_run, moves::wall_climb, moves::vault, moves::hook_pull, moves::swing};

/// A walled court with ledges and hooks.
Level court() {
    Scene scene = Scene().floor(2000);
    for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
        scene.box(DVec3(look_rotation(yaw) * Vec3(0, 2, -7)), {14, yaw < 100 ? 20 : 4, 1}, look_rotation(yaw));
    }
    scene.box_between({2.5, 0, -3}, {4, 1.7, 3});
    Level level = scene.level({});
    level.hooks = {{5, 6, 5}, {-5, 3, -5}, {-6, 1, 4}};
    return level;
}

/// With the ninja's moves too.
Profile acrobat() {
    return tuned({{"hook_pull.enabled", true},
                  {"dodge.enabled", true},
                  {"bullet_jump.enabled", true},
                  {"glide.enabled", true},
                  {"heavy_landing.enabled", true}},
                 pilot());
}

/// Also grapples now and then.
struct Acrobat {
    explicit Acrobat(unsigned seed) : player(seed) {}

    Input next(const State& state) {
        Input input = player.next();
        input.held.set(Button::grapple, state.tick % 97 < 12);
        return input;
    }

    RandomPlayer player;
};

TEST(Parkour, EachTransitionRewindsToTheSameBits) {
    const app::Stage stage(court());
    const Profile profile = acrobat();
    const auto play = [&](State state, Acrobat player, Cache& cache) {
        std::vector<std::uint64_t> hashes;
        for (int i = 0; i < 25; ++i) {
            step(profile, stage.world(), state, player.next(state), 1.0F / 30, cache);
            hashes.push_back(hash(state));
        }
        return hashes;
    };
    Cache cache;
    std::set<std::pair<NameId, NameId>> seen;
    State state = spawn(profile, stage.world());
    Acrobat player(1);
    for (unsigned tick = 0; tick < 40'000; ++tick) {
        player.player.interfere(state);
        const State saved = state;
        const Acrobat saved_player = player;
        const Output output = step(profile, stage.world(), state, player.next(state), 1.0F / 30, cache);
        ASSERT_FALSE(output.has(events::bad_transition) || output.has(events::bad_input)) << tick;
        if (seen.insert({saved.move, state.move}).second) {
            Cache fresh;
            const std::vector<std::uint64_t> first = play(saved, saved_player, fresh);
            play(saved, Acrobat(tick), cache);
            ASSERT_EQ(play(saved, saved_player, cache), first) << tick;
        }
    }
    for (const Name& move : parkour_moves) {
        EXPECT_TRUE(seen.contains({moves::air.id, move.id}) && seen.contains({move.id, moves::air.id})) << move.text;
    }
}

TEST(Parkour, AnyMixOfMovesWorksWhetherSwitchedOffOrForbidden) {
    const app::Stage stage(court());
    Cache cache;
    for (unsigned mix = 0; mix < 1U << parkour_moves.size(); ++mix) {
        const bool forbid = mix % 3 == 0;
        Profile profile = acrobat();
        State state = spawn(profile, stage.world());
        MoveMask unwanted = 0;
        for (std::size_t i = 0; i < parkour_moves.size(); ++i) {
            if ((mix >> i & 1U) == 0) {
                unwanted |= profile.mask(parkour_moves[i]);
                ASSERT_TRUE(profile.tuning.set(std::string(parkour_moves[i].text) + ".enabled", forbid).ok());
            }
        }
        state.controls.forbidden = forbid ? unwanted : 0;
        Acrobat player(mix);
        for (int tick = 0; tick < 1500; ++tick) {
            player.player.interfere(state);
            const Output output = step(profile, stage.world(), state, player.next(state), 1.0F / 30, cache);
            ASSERT_FALSE(output.has(events::bad_transition) || output.has(events::bad_input)) << mix;
            ASSERT_EQ(profile.mask(profile.move_name(state.move)) & unwanted, 0U) << mix;
        }
    }
}

TEST(Parkour, TheEndsOfEveryRangeCanBePlayed) {
    const app::Stage stage(court());
    Cache cache;
    std::mt19937 random(5);
    for (unsigned round = 0; round < 100; ++round) {
        Profile profile = acrobat();
        for (const Parameter* parameter : pilot().tuning.parameters()) {
            const std::string_view key = parameter->key.text;
            const auto owns_key = [&](std::string_view group) { return key.starts_with(group); };
            const auto groups = {"wall", "vault", "hook_pull", "swing", "air", "jump", "ground.classic"};
            if (parameter->kind == Parameter::Kind::number && random() % 4 == 0 &&
                std::ranges::any_of(groups, owns_key)) {
                ASSERT_TRUE(
                    profile.tuning.set(key, random() % 2 == 0 ? parameter->range.max : parameter->range.min).ok());
            }
        }
        ASSERT_TRUE(profile.tuning.set("ground.rule", round % 3 == 0 ? "classic" : "direct").ok());
        State state = spawn(profile, stage.world());
        Acrobat player(round);
        for (int tick = 0; tick < 400; ++tick) {
            player.player.interfere(state);
            const Output output =
                step(profile, stage.world(), state, player.next(state), round % 2 == 0 ? 0.1F : 0.01F, cache);
            ASSERT_FALSE(output.has(events::bad_transition) || output.has(events::bad_input)) << round << ' ' << tick;
        }
    }
}

TEST(Parkour, LetsGoOfWhatTheGameTakesAway) {
    Scene scene = Scene().floor();
    scene.box({0, 8, -20}, Vec3(4));
    const Input aiming = holding({Button::grapple}, look_at(DVec3(0), {0, 8, -18}));
    Trial filtered(scene, {}, {}, pilot());
    filtered.run(0.2, aiming);
    filtered.state.controls.filter.ignored[0] = 1;
    EXPECT_TRUE(filtered.tick(aiming).output.has(events::grapple_snap));

    Trial unhooked(scene, {}, {}, runner());
    unhooked.stage.world().set_hooks({{7, {0, 8, -17}}});
    EXPECT_EQ(unhooked.run(0.3, aiming).back().state.move, moves::hook_pull.id);
    unhooked.stage.world().set_hooks({});
    EXPECT_LT(glm::length(unhooked.tick(aiming).velocity), 11.01);

    Trial teleported(scene, {}, {}, pilot());
    teleported.run(0.2, aiming);
    teleport(teleported.state, {.position = {50, 0, 50}});
    const Samples after = teleported.run(0.2, aiming);
    EXPECT_EQ(level_speed(after.back()), 0);
    EXPECT_EQ(count_events(after, events::grapple_release), 1);
}

} // namespace
} // namespace gambol::test::rules_test
