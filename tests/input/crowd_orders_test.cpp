// Orders among other characters, and near edges and roofs.
#include "support/trial.hpp"

#include <gambol/character/step_all.hpp>
#include <gambol/input/orders.hpp>
#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

namespace gambol::test::crowd_orders_test {
namespace {

struct Throng {
    explicit Throng(const Scene& scene, const Setting& in = {}) : setting(in), stage(scene.level(in)) {}

    [[nodiscard]] DVec3 place(const DVec3& point) const { return DQuat(setting.tilt()) * point; }

    void add(const DVec3& from, Order order) {
        states.push_back(spawn(profile, stage.world(), {.position = place(from), .id = 1000 + states.size()}));
        orders.emplace_back().give(std::move(order));
        caches.emplace_back();
    }

    void tick(bool backward = false) {
        const auto dt = static_cast<float>(1 / setting.rate);
        const auto nth = [&](std::size_t count) { return backward ? states.size() - 1 - count : count; };
        crowd.clear();
        for (std::size_t count = 0; count < states.size(); ++count) {
            crowd.add(states[nth(count)]);
        }
        crowd.build();
        for (std::size_t count = 0; count < states.size(); ++count) {
            State& state = states[nth(count)];
            Cache& cache = caches[nth(count)];
            const Input input =
                orders[nth(count)].steer(profile, stage.world(), state, {.look = state.look}, dt, cache, &crowd);
            contacts += std::ranges::count_if(step(profile, stage.world(), state, input, dt, cache, {&crowd}).contacts,
                                              [](const Contact& contact) { return contact.body >= 1000; });
        }
    }

    /// Returns the seconds until no order was left in charge.
    double finish(double most) {
        double time = 0;
        while (time < most && std::ranges::any_of(orders, &Orders::in_charge)) {
            tick();
            time += 1 / setting.rate;
        }
        return time;
    }

    [[nodiscard]] std::ptrdiff_t arrived() const {
        return std::ranges::count(orders, OrderStatus::arrived, &Orders::status);
    }

    Setting setting;
    app::Stage stage;
    Profile profile;
    std::vector<State> states;
    std::vector<Orders> orders;
    std::vector<Cache> caches;
    Crowd crowd;
    std::ptrdiff_t contacts = 0;
};

void cross_a_circle(Throng& throng, int count, double radius) {
    for (int index = 0; index < count; ++index) {
        const DVec3 from =
            DQuat(look_rotation(360.0F * static_cast<float>(index) / static_cast<float>(count))) * DVec3(radius, 0, 0);
        throng.add(from, orders::GoTo{throng.place(-from)});
    }
}

TEST(CrowdOrders, TwoWhoMeetHeadOnPassWithoutTouching) {
    for (const Setting& setting : settings({20, 60, 144})) {
        for (const double aside : {0.0, 0.1, -0.1, 0.4, -0.4}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(aside));
            Throng throng(Scene().floor(), setting);
            throng.add({0, 0, 10}, orders::GoTo{throng.place({0, 0, -10})});
            throng.add({aside, 0, -10}, orders::GoTo{throng.place({aside, 0, 10})});
            EXPECT_LT(throng.finish(20), 5);
            EXPECT_EQ(throng.arrived(), 2);
            EXPECT_EQ(throng.contacts, 0);
        }
    }
}

TEST(CrowdOrders, TwoPassInACorridorAndOneGoesRoundABystander) {
    Scene scene;
    scene.floor();
    scene.box({-1.25, 1, 0}, {1, 2, 30});
    scene.box({1.25, 1, 0}, {1, 2, 30});
    for (const bool walks : {true, false}) {
        Throng throng(scene);
        throng.add({0, 0, 10}, orders::GoTo{{0, 0, -10}});
        throng.add({0, 0, -5}, walks ? Order(orders::GoTo{{0, 0, 10}}) : orders::Stop{});
        EXPECT_LT(throng.finish(20), 6);
        EXPECT_EQ(throng.arrived(), 2);
    }
}

TEST(CrowdOrders, TwoHundredCrossACircle) {
    for (const auto& [radius, rate] : {std::pair{25, 30}, {40, 60}}) {
        Throng throng(Scene().floor(), {.rate = static_cast<double>(rate)});
        cross_a_circle(throng, 200, radius);
        const double time = throng.finish(90);
        EXPECT_LT(time, 45);
        EXPECT_EQ(throng.arrived(), 200);
    }
}

TEST(CrowdOrders, TwoHundredGoThroughADoor) {
    Scene scene;
    scene.floor();
    scene.box_between({-50, 0, -0.25}, {-1, 3, 0.25});
    scene.box_between({1, 0, -0.25}, {50, 3, 0.25});
    for (const double rate : {30, 60}) {
        Throng throng(scene, {.rate = rate});
        for (int index = 0; index < 200; ++index) {
            const int row = index / 20;
            const DVec3 from(1.2 * (index % 20 - 9.5), 0, 4 + 1.2 * row);
            throng.add(from, orders::FollowPath{{{0, 0, 0}, {from.x, 0, rate == 30 ? -from.z : from.z - 20}}});
        }
        const double time = throng.finish(120);
        EXPECT_LT(time, 60);
        EXPECT_EQ(throng.arrived(), 200);
    }
}

TEST(CrowdOrders, RewindAndDoNotDependOnTheOrderOfUpdates) {
    Throng throng(Scene().floor());
    cross_a_circle(throng, 30, 5);
    throng.finish(0.7);
    const std::pair saved(throng.states, throng.orders);
    std::array<std::vector<std::uint64_t>, 2> hashes;
    for (const bool backward : {false, true}) {
        std::tie(throng.states, throng.orders) = saved;
        for (int tick = 0; tick < 120; ++tick) {
            throng.tick(backward);
        }
        std::ranges::transform(throng.states, std::back_inserter(hashes[backward ? 1 : 0]), hash);
    }
    EXPECT_GT(throng.contacts, 0);
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(GoTo, NeverWalksOffADeadlyEdge) {
    for (const std::string& name : built_in_profiles()) {
        for (const bool lava : {false, true}) {
            for (const Setting& setting : {Setting{20}, Setting{60, true, {0, 0, 1}}}) {
                SCOPED_TRACE(name + (lava ? " at lava, " : " at a void, ") + setting.describe());
                Scene scene;
                scene.box_between({-200, -1, -30}, {200, 0, 200}).surface.material =
                    name == "basic" && lava ? name_id("ice") : 0;
                if (lava) {
                    scene.box_between({-200, -5, -200}, {200, -4, -30});
                    scene.volume(VolumeKind::kill, {-200, -4, -200}, {200, -2, -30});
                }
                Throng throng(scene, setting);
                throng.profile = load_profile(name);
                throng.add({0, 0, 0}, {});
                throng.orders[0].give(orders::GoTo{throng.place({5, 0, -90})}, {.held = {Button::sprint}});
                throng.finish(40);
                EXPECT_EQ(throng.orders[0].status(), OrderStatus::blocked);
                for (int tick = 0; tick < 3 * setting.rate; ++tick) {
                    throng.tick();
                }
                const DVec3 end = glm::conjugate(DQuat(setting.tilt())) * throng.states[0].position;
                EXPECT_GT(end.y, -0.3);
                EXPECT_LT(end.z, -20);
            }
        }
    }
}

TEST(GoTo, CrossesOrStopsAtAGapOfAnyWidthAndNeverFalls) {
    for (int decimetres = 2; decimetres <= 60; decimetres += decimetres < 20 ? 1 : 8) {
        for (const auto& [drop, held] : {std::pair{0.0, Buttons{}}, {0.0, {Button::sprint}}, {2.5, {}}}) {
            SCOPED_TRACE(testing::Message() << decimetres << " dm, " << drop << " m down, " << held.bits);
            Scene scene;
            scene.box_between({-9, -1, -6}, {9, 0, 5});
            scene.box_between({-9, -1 - drop, -40}, {9, -drop, -6 - decimetres / 10.0});
            Throng throng(scene);
            throng.add({0, 0, decimetres / 37.0}, {});
            throng.orders[0].give(orders::GoTo{{0, -drop, -20}}, {.held = held});
            throng.finish(20);
            EXPECT_GT(throng.states[0].position.y, -drop - 0.1);
            EXPECT_TRUE(throng.arrived() == 1 || decimetres > 25);
        }
    }
}

TEST(GoTo, DoesNotFallOffALedgeBelowItNorWhenItIsTossed) {
    for (const double drop : {0.0, 0.45, 0.6, 1.0, 2.0}) {
        for (const double ledge : {0.5, 1.0, 1.5}) {
            SCOPED_TRACE(testing::Message() << drop << " m down to " << ledge);
            Scene scene;
            scene.box_between({-9, -5, -3}, {9, 0, 5});
            scene.box_between({-9, -5, -3 - ledge}, {9, -drop, -3});
            Throng throng(scene);
            throng.add({0, 0, 0}, orders::GoTo{{0, -drop, -20}});
            throng.finish(1.8);
            push(throng.states[0], {0, 4, 0});
            throng.finish(20);
            EXPECT_EQ(throng.orders[0].status(), OrderStatus::blocked);
            EXPECT_GT(throng.states[0].position.y, -drop - 0.2);
        }
    }
}

TEST(GoTo, GoesAlongALipThatItStandsOn) {
    Throng throng(Scene().floor(6));
    throng.add({3.05, 0, -2}, orders::GoTo{{3.05, 0, 2}});
    throng.finish(10);
    EXPECT_EQ(throng.arrived(), 1);
}

TEST(GoTo, JumpsAGapDropsOffASafeEdgeAndDucksUnderALowRoof) {
    Scene scene;
    scene.box_between({-9, -1, -10}, {9, 0, 5});
    scene.box_between({-9, -1, -20}, {9, 0, -12});
    scene.box_between({-9, -4, -50}, {9, -3, -20});
    scene.box_between({-9, -1.8, -36}, {9, 3, -32});
    for (const char* name : {"basic", "ninja", "runner", "platformer", "climber"}) {
        for (const Setting& setting : settings({30, 120})) {
            SCOPED_TRACE(name + setting.describe());
            Throng throng(scene, setting);
            throng.profile = load_profile(name);
            throng.add({0, 0, 0}, orders::GoTo{throng.place({0, -3, -45})});
            EXPECT_LT(throng.finish(30), 16);
            EXPECT_EQ(throng.arrived(), 1);
            EXPECT_GT(throng.states[0].height, 1.5);
        }
    }
}

} // namespace
} // namespace gambol::test::crowd_orders_test
