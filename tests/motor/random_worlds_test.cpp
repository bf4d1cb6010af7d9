#include "memory/arena.hpp"
#include "motor/property.hpp"
#include "support/tuned.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace gambol::test::random_worlds_test {
namespace {

constexpr double deepest = 0.005; // Metres.
constexpr int ticks = 400;
constexpr std::uint64_t all = ~std::uint64_t{0};

std::uint64_t any_seed() {
    return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 1'000'000)));
}

Arena any_arena() {
    const std::uint64_t seed = any_seed();
    return Arena(seed, {.moving = seed % 2 == 0});
}

/// Of the state, and of all that the step reported.
std::uint64_t fingerprint(const State& state, const Output& output) {
    std::uint64_t sum = hash(state);
    const auto add = [&](std::uint64_t word) { sum = sum * 1'000'003 + word; };
    for (const Event& event : output.events) {
        add(event.kind.id);
        add(event.body);
        add(std::bit_cast<std::uint32_t>(event.value));
    }
    for (const Contact& contact : output.contacts) {
        add(contact.body);
        add(contact.surface.flags);
        for (int i = 0; i < 3; ++i) {
            add(std::bit_cast<std::uint64_t>(contact.point[i]));
            add(std::bit_cast<std::uint32_t>(contact.normal[i]));
        }
    }
    for (const Impulse& impulse : output.impulses) {
        add(impulse.body);
        add(std::bit_cast<std::uint32_t>(impulse.impulse.x + impulse.impulse.y + impulse.impulse.z));
    }
    return sum;
}

/// A fingerprint for each tick. `before` may do anything that should make no difference.
std::vector<std::uint64_t> record(const Arena& arena, const std::function<void(const State&, Cache&)>& before = {},
                                  int count = ticks) {
    std::vector<std::uint64_t> prints;
    State state = arena.start;
    Cache cache;
    for (int i = 0; i < count; ++i) {
        if (before) {
            before(state, cache);
        }
        const Output output = arena.play(state, cache);
        prints.push_back(fingerprint(state, output));
    }
    return prints;
}

void check_same(const std::vector<std::uint64_t>& expected, const std::vector<std::uint64_t>& found) {
    const auto equal_ticks = static_cast<int>(std::ranges::mismatch(expected, found).in1 - expected.begin());
    RC_ASSERT(equal_ticks == ticks);
}

TEST(RandomWorlds, NeverSinksInOrPassesThrough) {
    for_all(150, [] {
        const Arena arena(any_seed());
        State state = arena.start;
        Cache cache;
        for (int tick = 0; tick < ticks; ++tick) {
            const Output output = arena.play(state, cache);
            const Capsule body = capsule_of(state);
            const double gap = arena.world.gap(body, 0);
            if (!is_finite(state.velocity) || !arena.holds(body.start) || !(gap > -deepest) ||
                output.has(events::stuck) || output.has(events::bad_input) || output.has(events::bad_transition)) {
                RC_FAIL("at tick " + std::to_string(tick) + " the gap is " + std::to_string(gap));
            }
        }
    });
}

TEST(RandomWorlds, SweepsAndOverlapsMatchSearch) {
    for_all(40, [] {
        constexpr double error = 1e-4; // Metres: a hit's fraction is a float.
        const std::uint64_t seed = any_seed();
        const Arena arena(seed);
        Dice dice(seed + 1);
        Cache cache;
        for (int i = 0; i < 40; ++i) {
            const DVec3 start(dice.within(4) - arena.start.up);
            const Capsule shape{start, start + DVec3(dice.one_in(3) ? Vec3(0) : dice.within(0.6F)),
                                dice.between(0.01F, 0.5F)};
            const double gap = arena.world.gap(shape);
            RC_ASSERT(std::abs(gap) < error || overlaps(arena.world, {}, shape, cache) == (gap < 0));
            if (gap < error) {
                continue;
            }
            const Vec3 path = dice.within(4) - arena.start.up * 3.0F;
            const std::optional<Hit> hit = sweep(arena.world, {}, shape, path, cache);
            const auto gap_at = [&](double share) {
                const DVec3 shift = DVec3(path) * (share * (hit ? hit->fraction : 1));
                return arena.world.gap({shape.start + shift, shape.end + shift, shape.radius});
            };
            for (int sample = 1; sample <= 30; ++sample) {
                RC_ASSERT(gap_at(sample / 30.0) > -error);
            }
            if (hit) {
                RC_ASSERT(gap_at(1) < error);
                RC_ASSERT(std::abs(arena.world.gap({hit->point, hit->point, 0})) < error);
                RC_ASSERT(glm::dot(hit->normal, path) < 0.0F && hit->body != no_body);
            }
        }
    });
}

TEST(SameBits, WithAFreshCacheEachTick) {
    for_all(40, [] {
        Arena arena = any_arena();
        arena.world.scenery = pick(2) == 0 ? 0 : all;
        check_same(record(arena), record(arena, [](const State&, Cache& cache) { cache = Cache(); }));
    });
}

TEST(SameBits, WhateverTheLastTickLookedAt) {
    for_all(40, [] {
        Arena arena = any_arena();
        arena.world.scenery = 0;
        arena.profile =
            tuned({{"vault.enabled", true}, {"wall_run.enabled", true}, {"hang.enabled", true}}, arena.profile);
        check_same(record(arena), record(arena, [](const State&, Cache& cache) { cache = Cache(); }));
    });
}

TEST(SameBits, WithACacheThatOthersUseToo) {
    for_all(30, [] {
        Arena arena = any_arena();
        Arena elsewhere(any_seed());
        arena.world.scenery = elsewhere.world.scenery = pick(2) == 0 ? 0 : all;
        State neighbour = arena.start;
        neighbour.controls.filter.ignored = {2, 3};
        State stranger = elsewhere.start;
        check_same(record(arena), record(arena, [&](const State& state, Cache& cache) {
                       arena.play(neighbour, cache, 1);
                       if (state.tick % 7 == 0) {
                           elsewhere.play(stranger, cache);
                       }
                   }));
    });
}

TEST(SameBits, InAnyOrderOfBodiesAndTriangles) {
    for_all(40, [] {
        Arena arena = any_arena();
        const std::vector<std::uint64_t> expected = record(arena);
        arena.world.shuffle = any_seed();
        check_same(expected, record(arena));
    });
}

TEST(SameBits, WhicheverBodiesAreScenery) {
    for_all(40, [] {
        Arena arena = any_arena();
        const std::vector<std::uint64_t> expected = record(arena);
        arena.world.scenery = pick(2) == 0 ? all : any_seed();
        arena.world.shapes_changed();
        check_same(expected, record(arena));
    });
}

TEST(SameBits, AfterARewindAtEveryTransition) {
    for_all(30, [] {
        Arena arena = any_arena();
        arena.world.scenery = pick(2) == 0 ? 0 : all;
        State last = arena.start;
        int rewinds = 0;
        check_same(record(arena), record(arena, [&](const State& saved, Cache& cache) {
                       const bool changed = saved.move != last.move || saved.layers != last.layers;
                       if (changed || saved.velocity == Vec3(0)) {
                           State ahead = changed ? saved : last;
                           for (int i = ++rewinds % 12; i >= 0; --i) {
                               arena.play(ahead, cache, rewinds);
                           }
                       }
                       last = saved;
                   }));
        RC_ASSERT(rewinds > 0);
    });
}

TEST(SameBits, WhenTheWorldChangesUnderARestingCharacter) {
    const std::vector<std::function<void(Walker&, Thing&)>> changes{
        [](Walker&, Thing& floor) { floor.body.position.y -= 0.2; },
        [](Walker&, Thing& floor) { floor.body.position.y += 0.01; },
        [](Walker&, Thing& floor) { floor.body.rotation = glm::normalize(Quat(1, Vec3(0.05F, 0, 0))); },
        [](Walker&, Thing& floor) { floor.body.surface.flags = 4; },
        [](Walker&, Thing& floor) { floor.body.groups = 0; },
        [](Walker&, Thing& floor) { floor.body.id = 9; },
        [](Walker&, Thing& floor) {
            floor.half.y = 0.5F;
            ++floor.body.shape_version;
        },
        [](Walker&, Thing& floor) {
            floor.body.kind = BodyKind::kinematic;
            floor.body.velocity = {1, 0, 0};
        },
        [](Walker& walker, Thing&) { walker.world.things.clear(); },
        [](Walker& walker, Thing&) { walker.world.capsule({0.4, 1, 0}, Vec3(0), 0.2F); },
        [](Walker& walker, Thing&) { walker.world.set_gravity(gravity_along({1, -1, 0})); },
        [](Walker& walker, Thing&) { walker.state.controls.filter.ignored[0] = 1; },
    };
    for (std::size_t i = 0; i < 2 * changes.size(); ++i) {
        SCOPED_TRACE(i);
        Walker walker;
        walker.world.scenery = i % 2 == 0 ? 0 : all;
        walker.run(30);
        const State resting = walker.state;
        changes[i / 2](walker, walker.world.things[0]);
        if (walker.world.scenery != 0) {
            walker.world.shapes_changed();
        }
        State expected = walker.state;
        for (int tick = 0; tick < 20; ++tick) {
            Cache fresh;
            const Output wanted = step(walker.profile, walker.world, expected, {}, Walker::dt, fresh);
            const Output found = walker.tick();
            ASSERT_EQ(fingerprint(walker.state, found), fingerprint(expected, wanted)) << "tick " << tick;
        }
        EXPECT_TRUE(walker.state.position != resting.position ||
                    std::memcmp(&walker.state.ground, &resting.ground, sizeof(Ground)) != 0); // NOLINT(bugprone-*)
    }
}

// Tick by tick, since a run through rubble makes the last bit of a position grow into another route.
TEST(FarFromTheOrigin, EachTickGoesTheSameWay) {
    for_all(30, [] {
        const DVec3 offset(100'000, -100'000, 100'000);
        const std::uint64_t seed = any_seed();
        const Arena near(seed);
        const Arena far(seed, {.offset = offset});
        State there = far.start;
        Cache near_cache;
        Cache far_cache;
        for (int tick = 0; tick < ticks; ++tick) {
            State here = there;
            here.position -= offset;
            here.ground.body_position -= here.grounded() ? offset : DVec3(0);
            near.play(here, near_cache);
            far.play(there, far_cache);
            RC_ASSERT(glm::distance(here.position, there.position - offset) < 1e-5);
        }
    });
}

// Every build must give this value: any compiler, any optimisation level, with GAMBOL_SIMD or without. After a change
// that is meant to alter movement or `State`, copy the new value from the failure of `./dev test -R GoldenHash`, and
// see that `./dev sanitize -R GoldenHash` agrees.
TEST(SameBits, GoldenHash) {
    std::uint64_t sum = 0;
    for (const std::uint64_t seed : {1, 2, 3, 4, 5}) {
        for (const std::uint64_t print :
             record(Arena(seed, {.only_meshes = seed < 4, .moving = seed == 5}), {}, 5000)) {
            sum = sum * 1'000'003 + print;
        }
    }
    EXPECT_EQ(sum, 10511320027032977800U);
}

} // namespace
} // namespace gambol::test::random_worlds_test
