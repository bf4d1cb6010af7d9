#include "memory/memory_world.hpp"
#include "support/tuned.hpp"

#include <gambol/character/step_all.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace gambol::test::crowd_test {
namespace {

constexpr double width = 0.6; // Of the basic body.

struct Gathering {
    explicit Gathering(const Vec3& up = {0, 1, 0}) {
        world.set_gravity(gravity_along(-up));
        frame = spawn(profile, world).frame;
        world.box(DVec3(-up), {500, 1, 500}, frame);
    }

    /// `spot` has Y up.
    void add(const Vec3& spot, const Input& input = {}) {
        const State state = spawn(profile, world, {.position = DVec3(frame * spot), .id = 100 + actors.size()});
        actors.push_back({.profile = &profile, .state = state, .input = input});
    }
    /// Many, close together and walking through each other's paths.
    void add_throng() {
        Dice dice(5);
        for (int i = 0; i < 150; ++i) {
            const Vec3 spot = dice.within(4) * Vec3(1, 0, 1);
            add(spot, {.move = {0, 1}, .look = {dice.between(-180, 180), 0}});
        }
    }
    void run(int ticks, float rate = 60, StepAllOptions options = {}) {
        options.crowd = &crowd;
        for (int i = 0; i < ticks; ++i) {
            step_all(actors, world, 1 / rate, options);
        }
    }
    [[nodiscard]] double apart() const { return glm::distance(actors[0].state.position, actors[1].state.position); }
    [[nodiscard]] std::vector<std::uint64_t> hashes() const {
        std::vector<std::uint64_t> found(actors.size());
        for (const Actor& actor : actors) {
            found[actor.state.id - 100] = hash(actor.state);
        }
        return found;
    }

    Profile profile;
    MemoryWorld world;
    Quat frame;
    Crowd crowd;
    std::vector<Actor> actors;
};

constexpr Input backward{.move = {0, -1}};

TEST(Crowd, AThrongGetsThroughADoorAndOverlapsByAQuarterAtMost) {
    for (const float rate : {20.0F, 60.0F, 144.0F}) {
        for (const double door : {0.7, 0.8, 1.0, 1.2}) {
            Gathering throng;
            for (const double side : {-1, 1}) {
                throng.world.box({side * (10 + door / 2), 2, -0.1}, {10, 2, 0.1});
            }
            for (int place = 0; place < 40; ++place) {
                throng.add({place % 8 - 3.5, 0, 1 + std::floor(place / 8.0)});
            }
            double nearest = width;
            for (int tick = 0; tick < static_cast<int>(4 * rate); ++tick) {
                for (Actor& actor : throng.actors) {
                    const Vec3 place(actor.state.position);
                    actor.input = {
                        .move = {0, 1}, .look = {place.z > 0 ? yaw_of(-place) : 0, 0}, .held = {Button::sprint}};
                }
                throng.run(1, rate);
                for (const Actor& one : throng.actors) {
                    for (const Actor& other : throng.actors) {
                        nearest = &one == &other
                                      ? nearest
                                      : std::min(nearest, glm::distance(one.state.position, other.state.position));
                    }
                }
            }
            EXPECT_GT(nearest, 0.75 * width - 0.005) << rate << " Hz, door " << door;
            EXPECT_GT(std::ranges::count_if(throng.actors, [](const Actor& one) { return one.state.position.z < -1; }),
                      5)
                << rate << " Hz, door " << door;
        }
    }
}

TEST(Crowd, RunnersWhoMeetHeadOnDoNotPassThrough) {
    for (const float rate : {20.0F, 60.0F, 240.0F}) {
        for (const double speed : {1.0, 5.0, 20.0, 60.0}) {
            for (const float start : {3.0F, 3.3F, 3.7F, 4.4F, 5.2F}) {
                SCOPED_TRACE(testing::Message() << rate << " Hz, " << speed << " m/s, from " << start);
                Gathering pair;
                pair.profile = tuned({{"ground.walk_speed", speed}});
                pair.add({0, 0, start}, forward);
                pair.add({0, 0, -start}, backward);
                double least = 100;
                for (int i = 0; i < static_cast<int>(rate * (1 + 6 / speed)); ++i) {
                    pair.run(1, rate);
                    least = std::min(least, pair.actors[0].state.position.z - pair.actors[1].state.position.z);
                }
                EXPECT_GT(least, 0.7 * width);
                EXPECT_LT(least, width);
            }
        }
    }
}

TEST(Crowd, AWalkerNudgesABystanderAsideAndReportsIt) {
    Gathering pair;
    pair.add({0.1F, 0, 2}, forward);
    pair.add({0, 0, 0});
    bool reported = false;
    for (int i = 0; i < 120; ++i) {
        pair.run(1);
        ASSERT_GT(pair.apart(), 0.7 * width);
        reported |= std::ranges::count(pair.actors[0].output.contacts, BodyId{101}, &Contact::body) > 0;
    }
    EXPECT_TRUE(reported);
    EXPECT_LT(pair.actors[0].state.position.z, -2);
    EXPECT_LT(pair.actors[1].state.position.x, -0.02);
}

TEST(Crowd, TwoOnOneSpotPartQuicklyAndKeepNoSpeed) {
    for (const Vec3& up : {Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0.6F, 0, 0.8F)}) {
        for (const float rate : {20.0F, 60.0F, 240.0F}) {
            Gathering pair(up);
            pair.add(Vec3(0));
            pair.add(Vec3(0));
            pair.run(static_cast<int>(rate / 4), rate);
            EXPECT_NEAR(pair.apart(), width, 0.005) << rate;
            for (const Actor& actor : pair.actors) {
                EXPECT_LT(glm::length(actor.state.velocity), 1e-4F);
                EXPECT_TRUE(actor.state.grounded());
            }
            pair.run(static_cast<int>(rate), rate);
            EXPECT_NEAR(pair.apart(), width, 0.005) << rate;
        }
    }
}

TEST(Crowd, NobodyIsSqueezedIntoAWall) {
    Gathering queue;
    queue.world.box({0, 1, -1}, {20, 2, 0.01F});
    for (int i = 0; i < 8; ++i) {
        queue.add({0, 0, i}, forward);
    }
    for (int i = 0; i < 200; ++i) {
        queue.run(1);
        for (const Actor& actor : queue.actors) {
            ASSERT_GT(actor.state.position.z, -0.99 + width / 2 - 0.005);
        }
    }
}

TEST(Crowd, EitherFilterLetsBothPass) {
    for (const CollisionFilter filter : {CollisionFilter{.groups = 1}, CollisionFilter{.ignored = {no_body, 101}}}) {
        Gathering pair;
        pair.add({0, 0, 2}, forward);
        pair.add({0, 0, -2}, backward);
        pair.actors[0].state.controls.filter = filter;
        pair.actors[1].groups = 2;
        pair.run(60);
        EXPECT_NEAR(pair.actors[0].state.position.z, -2.8, 1e-3);
        EXPECT_NEAR(pair.actors[1].state.position.z, 2.8, 1e-3);
    }
}

TEST(Crowd, TheOrderOfActorsChangesNoBit) {
    Gathering ordered;
    Gathering mixed;
    ordered.add_throng();
    mixed.add_throng();
    Dice dice(1);
    for (int tick = 0; tick < 60; ++tick) {
        for (Actor& actor : mixed.actors) {
            std::swap(actor, mixed.actors[dice.below(mixed.actors.size())]);
        }
        ordered.run(1);
        mixed.run(1);
    }
    EXPECT_EQ(mixed.hashes(), ordered.hashes());
}

TEST(StepAll, GivesTheBitsOfPlainStepsOnAnyThreads) {
    Gathering plain;
    plain.add_throng();
    for (int tick = 0; tick < 30; ++tick) {
        plain.crowd.clear();
        for (const Actor& actor : plain.actors) {
            plain.crowd.add(actor.state);
        }
        plain.crowd.build();
        for (Actor& actor : plain.actors) {
            step(plain.profile, plain.world, actor.state, actor.input, 1.0F / 60, actor.cache, {&plain.crowd});
        }
    }
    const RunJobs on_three_threads = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::array<std::jthread, 3> threads;
        for (std::size_t first = 0; first < threads.size(); ++first) {
            threads[first] = std::jthread([&, first] {
                for (std::size_t index = first; index < count; index += 3) {
                    job(count - 1 - index);
                }
            });
        }
    };
    for (const std::size_t per_job : {std::size_t{0}, std::size_t{7}, std::size_t{64}, ~std::size_t{0}}) {
        Gathering threaded;
        threaded.add_throng();
        threaded.run(30, 60, {.run_jobs = on_three_threads, .actors_per_job = per_job});
        EXPECT_EQ(threaded.hashes(), plain.hashes()) << per_job;
    }
}

TEST(StepAll, SkipsAnActorWithNoProfile) {
    Gathering pair;
    pair.run(1);
    pair.add({0, 0, 2}, forward);
    pair.add(Vec3(0), forward);
    pair.actors[1].profile = nullptr;
    pair.run(60);
    EXPECT_NEAR(pair.actors[0].state.position.z, -2.8, 1e-3);
    EXPECT_EQ(pair.actors[1].state.tick, 0U);
}

} // namespace
} // namespace gambol::test::crowd_test
