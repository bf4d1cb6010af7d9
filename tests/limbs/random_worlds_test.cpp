#include "limbs/climber.hpp"
#include "memory/arena.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/character/step_all.hpp>

namespace gambol::test::random_worlds_test {
namespace {

constexpr int ticks = 400;

/// An arena whose character is on limbs, with every move that needs them, and with some ladders.
struct LimbArena : Arena {
    LimbArena(std::uint64_t seed, bool moving) : Arena(seed, {.moving = moving}) {
        EXPECT_TRUE(profile.set_body_plan(*climber().body_plan()).ok());
        profile = tuned({{"body.motor", "limbs"},
                         {"mantle.enabled", true},
                         {"vault.enabled", true},
                         {"arms.vault", true},
                         {"climb.enabled", true},
                         {"narrow.enabled", true},
                         {"leap.enabled", true},
                         {"fly.enabled", true},
                         {"body.face_view", seed % 3 == 0}},
                        profile);
        for (std::size_t i = 2; i < world.things.size(); i += 4) {
            world.things[i].body.surface.flags = Surface::ladder;
        }
        start = spawn(profile, world, {.position = start.position});
    }

    /// As `play`, with more buttons.
    Output romp(State& state, Cache& cache, std::uint64_t whim = 0) const {
        Dice dice(whim * 7919 + state.tick / 25 + hash(start));
        if (dice.one_in(2)) {
            return play(state, cache, whim);
        }
        Input input{{0, 1}, {dice.between(-180, 180), dice.between(-90, 90)}};
        for (const Button button : {Button::jump, Button::dive, Button::prone, Button::sprint}) {
            input.held.set(button, dice.one_in(3));
        }
        input.held.set(Button::grapple, dice.one_in(8));
        return step(profile, world, state, input, dt, cache);
    }

    [[nodiscard]] std::vector<std::uint64_t>
    record(const std::function<void(const State&, Cache&)>& before = {}) const {
        std::vector<std::uint64_t> hashes;
        State state = start;
        Cache cache;
        for (int tick = 0; tick < ticks; ++tick) {
            if (before) {
                before(state, cache);
            }
            const Output output = romp(state, cache);
            hashes.push_back(hash(state) + output.events.size() + 16 * output.limbs.size());
        }
        return hashes;
    }
};

/// GAMBOL_SEEDS searches further.
std::uint64_t seeds(std::uint64_t usual) {
    const char* asked = std::getenv("GAMBOL_SEEDS");
    return asked != nullptr ? std::strtoull(asked, nullptr, 10) : usual;
}

TEST(LimbsInRandomWorlds, NeverSinkBeyondTheirGiveOrPassThrough) {
    for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
        const LimbArena arena(seed, false);
        State state = arena.start;
        Cache cache;
        for (int tick = 0; tick < ticks; ++tick) {
            const Output output = arena.romp(state, cache);
            const BodyShape shape = *body_shape(arena.profile, state);
            // A different line between two of the hull's points in each tick.
            const std::size_t count = shape.points.size();
            const Capsule edge{shape.center + DVec3(shape.points[tick % count]),
                               shape.center + DVec3(shape.points[tick / count % count]), shape.rounding - shape.give};
            const double gap = arena.world.gap(edge, 0);
            if (!(gap > -0.005) || !arena.holds(shape.center) || output.has(events::stuck) ||
                output.has(events::bad_input) || output.has(events::bad_transition)) {
                ADD_FAILURE() << "seed " << seed << ", tick " << tick << ": the gap is " << gap << " in "
                              << arena.profile.move_name(state.move) << ", "
                              << (output.events.empty() ? "" : output.events[0].kind.text);
                break;
            }
        }
    }
}

TEST(LimbsInRandomWorlds, GiveTheSameBitsWhateverTheCacheTheOrderOrTheRewinds) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        SCOPED_TRACE(seed);
        LimbArena arena(seed, seed % 2 == 0);
        const std::vector<std::uint64_t> expected = arena.record();
        EXPECT_TRUE(expected == arena.record([](const State&, Cache& cache) { cache = Cache(); }));
        const auto run_ahead = [&](const State& saved, Cache& cache) {
            State ahead = saved;
            for (Tick i = 0; saved.tick % 9 == 0 && i < 6; ++i) {
                arena.romp(ahead, cache, saved.tick);
            }
        };
        EXPECT_TRUE(expected == arena.record(run_ahead));
        arena.world.shuffle = seed + 1;
        arena.world.scenery = 0x5555'5555;
        arena.world.shapes_changed();
        EXPECT_TRUE(expected == arena.record());
    }
}

TEST(CullingBounds, HoldTheHullTheLimbsAndTheCamera) {
    for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
        const LimbArena arena(seed, seed % 2 == 0);
        Camera eye(climber());
        Camera chase(arena.profile);
        State state = arena.start;
        Cache cache;
        for (int tick = 0; tick < ticks; ++tick) {
            const Output output = arena.romp(state, cache);
            const auto holds = [](const Bounds& bounds, const DVec3& point, double reach = 0) {
                return glm::max(bounds.min, point - reach) == point - reach &&
                       glm::min(bounds.max, point + reach) == point + reach;
            };
            const Bounds bounds = culling_bounds(arena.profile, state);
            const BodyShape shape = *body_shape(arena.profile, state);
            for (const Vec3& point : shape.points) {
                ASSERT_TRUE(holds(bounds, shape.center + DVec3(point), shape.rounding)) << seed << ' ' << tick;
            }
            for (const LimbContact& limb : output.limbs) {
                ASSERT_TRUE(holds(bounds, limb.contact.point))
                    << seed << ' ' << tick << ' ' << arena.profile.move_name(state.move);
            }
            ASSERT_TRUE(holds(bounds, eye.update(arena.world, state, state.look, arena.dt).position));
            const DVec3 behind = chase.update(arena.world, state, state.look, arena.dt).position;
            ASSERT_TRUE(holds(culling_bounds(arena.profile, state, behind), behind));
            ASSERT_LT(bounds.max.x - bounds.min.x, 3 * arena.start.height);
        }
    }
}

TEST(LimbsInACrowd, KeepOutOfCapsulesAndOfEachOther) {
    const Profile capsule;
    for (const Profile* other : {&climber(), &capsule}) {
        MemoryWorld world;
        world.floor();
        std::vector<Actor> actors(2);
        actors[0] = {&climber(), spawn(climber(), world, {.id = 10}), toward(0)};
        actors[1] = {other, spawn(*other, world, {.position = {0.05, 0, -3}, .id = 11}), toward(180)};
        Crowd crowd;
        double nearest = 3;
        for (int tick = 0; tick < 120; ++tick) {
            step_all(actors, world, 1.0F / 60, {.crowd = &crowd});
            nearest = std::min(nearest, glm::distance(actors[0].state.position, actors[1].state.position));
        }
        EXPECT_GT(nearest, 0.44);
        EXPECT_LT(nearest, 0.61);
    }
}

TEST(Motors, AStateMovesFromOneToTheOtherAndSurvivesNonsense) {
    Walker walker(climber());
    walker.run(60, {.held = {Button::prone}});
    walker.profile = Profile();
    walker.run(30, forward);
    EXPECT_EQ(walker.state.stance, 0U);
    EXPECT_EQ(walker.state.attitude, no_rotation);
    EXPECT_EQ(walker.state.height, 1.8F);
    walker.profile = climber();
    walker.run(30, forward);
    EXPECT_EQ(walker.state.stance, stances::stand);

    walker.state.attitude.x = walker.state.height = walker.state.memory.limbs.rise_speed = std::nanf("");
    walker.state.memory.limbs.change = 255;
    walker.state.memory.limbs.change_left = 9;
    EXPECT_TRUE(walker.tick().has(events::bad_input));
    EXPECT_TRUE(walker.run(30).empty());
    EXPECT_NEAR(walker.state.height, 1.8, 1e-4);
    EXPECT_NEAR(walker.state.position.y, 0, 1e-4);
}

} // namespace
} // namespace gambol::test::random_worlds_test
