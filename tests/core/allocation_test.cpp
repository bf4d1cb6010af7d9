#include "memory/arena.hpp"

#include <gambol/animation/first_person.hpp>
#include <gambol/character/step_all.hpp>
#include <gambol/io/profile_file.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
}

#if defined(__SANITIZE_ADDRESS__)
// ASan keeps its own allocator, and calls this for each block.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/) {
    ++allocations;
}
#else
namespace {
#ifdef _WIN32
void* take_block(std::size_t unit, std::size_t size) {
    return _aligned_malloc(size, unit);
}
void free_block(void* block) {
    _aligned_free(block);
}
#else
void* take_block(std::size_t unit, std::size_t size) {
    return std::aligned_alloc(unit, size);
}
void free_block(void* block) {
    std::free(block);
}
#endif
} // namespace

// The array and nothrow forms call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    const auto unit = static_cast<std::size_t>(alignment);
    void* const block = take_block(unit, (size / unit + 1) * unit);
    return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* block) noexcept {
    free_block(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    free_block(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    free_block(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    free_block(block);
}
#endif

namespace gambol::test::allocation_test {
namespace {

/// The first run must be seen to allocate, or the count proves nothing. The second starts with a cache that is
/// full of the first one's end, so it is part of warming up.
template <class Run> void expect_no_allocation_once_warm(const Run& run) {
    const auto count = [&] {
        const std::size_t before = allocations;
        run();
        return allocations - before;
    };
    EXPECT_GT(count(), 0U);
    run();
    EXPECT_EQ(count(), 0U);
}

TEST(Allocation, NoneInAWarmStep) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Arena arena(seed, {.moving = seed >= 4});
        arena.world.scenery = seed % 2 == 0 ? 0 : 0x5555'5555;
        Cache cache;
        expect_no_allocation_once_warm([&] {
            State state = arena.start;
            for (int i = 0; i < 600; ++i) {
                arena.play(state, cache);
            }
        });
    }
}

TEST(Allocation, NoneInAWarmStepOnLimbs) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Arena arena(seed, {.moving = seed >= 2});
        arena.profile = load_profile("climber");
        Cache cache;
        expect_no_allocation_once_warm([&] {
            State state = arena.start;
            for (int i = 0; i < 600; ++i) {
                arena.play(state, cache);
                const Button button = std::array{Button::dive, Button::prone, Button::grapple}[i / 50 % 3];
                step(arena.profile, arena.world, state, {.move = {0, 1}, .held = {button}}, arena.dt, cache);
            }
        });
    }
}

TEST(Allocation, NoneInAWarmStepAll) {
    const RunJobs in_turn = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        for (std::size_t index = 0; index < count; ++index) {
            job(index);
        }
    };
    for (const RunJobs& run_jobs : {RunJobs(), in_turn}) {
        const Arena arena(1);
        std::vector<Actor> actors(20);
        Crowd crowd;
        const StepAllOptions options{.crowd = &crowd, .run_jobs = run_jobs, .actors_per_job = 8};
        expect_no_allocation_once_warm([&] {
            BodyId id = 100;
            for (Actor& actor : actors) {
                actor.profile = &arena.profile;
                actor.state = arena.start;
                actor.state.id = ++id;
                actor.input = {.move = {0, 1}, .look = {static_cast<float>(id * 37), 0}};
            }
            for (int i = 0; i < 150; ++i) {
                step_all(actors, arena.world, arena.dt, options);
            }
        });
    }
}

TEST(Allocation, NoneInPosingFromTheFirstFrame) {
    /// A `MemoryWorld` allocates for each ray.
    struct Floor final : World {
        void gather(const Query& /*query*/, const Bounds& /*region*/, Gatherer& /*gatherer*/) const override {}
        [[nodiscard]] std::optional<Hit> cast_ray(const Query& /*query*/, const DVec3& origin,
                                                  const Vec3& path) const override {
            return Hit{.fraction = 0.5F, .point = origin + DVec3(path / 2.0F), .normal = -glm::normalize(path)};
        }
    };
    const Floor floor;
    animation::Character keyed = animation::make_mannequin();
    keyed.clips = {{"sway", 1, {{.joint = 1, .rotations = {{0, 1}, {no_rotation, Quat::wxyz(0.8F, 0.6F, 0, 0)}}}}}};
    keyed.table.rows = {{.moves = {"walk"}, .clips = {{"sway", 0, 1, 1}, {"sway", 0, 0.5F, 9}}},
                        {.event = "land", .clips = {{"sway", 0, 1}}}};
    for (const animation::Character& character : {keyed, animation::make_manta()}) {
        Arena arena(2);
        const std::size_t at_first = allocations;
        animation::Animator animator(character);
        animation::FirstPerson own_body(character);
        EXPECT_GT(allocations, at_first);
        State state = arena.start;
        Cache cache;
        const std::vector<Name> abilities = arena.profile.abilities();
        for (std::size_t i = 0; i < 600; ++i) {
            const Output output = arena.play(state, cache);
            State shown = state;
            shown.move = shown.grip.move = i < 300 ? state.move : abilities[i / 8 % abilities.size()].id;
            const std::size_t before = allocations;
            animator.notice(output);
            animator.update(arena.profile, floor, shown, arena.dt);
            own_body.update(animator, {.position = shown.position + DVec3(shown.up * (0.9F * shown.height))});
            ASSERT_EQ(allocations, before);
        }
    }
}

} // namespace
} // namespace gambol::test::allocation_test
