#include "net/match.hpp"

namespace gambol::test::bodies_test {
namespace {

constexpr std::size_t crate = 1;

Scenario with_a_crate(float mass, double tick_rate = 60) {
    Scene scene;
    scene.floor(400);
    scene.box({0, 0.6, -3}, {2.4F, 1.2F, 1.2F}).mass = mass;
    Scenario scenario{.level = scene.level({})};
    scenario.tick_rate = tick_rate;
    return scenario;
}

TEST(SharedBodies, TwoPlayersDrawOneCrateWhereTheServerHasIt) {
    for (const auto& [mass, rate] : {std::pair{20.0F, 60}, {80.0F, 60}, {150.0F, 60}, {80.0F, 30}, {50.0F, 120}}) {
        for (const double late : {0.0, 0.6}) {
            SCOPED_TRACE(testing::Message() << mass << " kg at " << rate << " Hz, " << late << " s late");
            app::SimulatedMatch match(with_a_crate(mass, rate), bad_line);
            Guest& left = match.join({.position = {-0.5, 0, 0}});
            Guest& right = match.join({.position = {0.5, 0, 0}});
            connect(match);
            const auto running_from = [&](double time) {
                return [start = match.scenario.tick_at(time)](Tick tick) { return tick > start ? toward(0) : Input{}; };
            };
            left.input_for = running_from(2.3);
            right.input_for = running_from(2.3 + late);
            std::array errors{DrawnError(match, left, crate), DrawnError(match, right, crate)};
            run(match, 3, [&] { std::ranges::for_each(errors, &DrawnError::measure); });
            EXPECT_LT(match.stage.pose(crate).position.z, -3.5);
            for (const DrawnError& error : errors) {
                EXPECT_LT(error.own, 0.1);
                EXPECT_LT(error.body, 0.1);
            }
        }
    }
}

TEST(SharedBodies, AFriendWhoPushesIsDrawnAgainstTheCrate) {
    app::SimulatedMatch match(with_a_crate(10), bad_line);
    Guest& pusher = match.join({});
    Guest& watcher = match.join({.position = {5, 0, -5}});
    connect(match);
    pusher.input_for = [](Tick) { return toward(0); };
    // Until the crate has its speed. While it gains that, its pusher is drawn behind.
    run(match, 2);
    run(match, 1, [&] {
        const double gap = as_drawn_by(watcher, pusher)->position.z -
                           watcher.predictor.drawn_pose(crate, static_cast<float>(watcher.owed)).position.z;
        ASSERT_NEAR(gap, pusher.player.state.position.z - match.stage.pose(crate).position.z, 0.05);
    });
    EXPECT_LT(pusher.player.state.velocity.z, -1);
}

TEST(SharedBodies, APushThatNobodyCouldForeseeIsSmoothedAway) {
    app::SimulatedMatch match(with_a_crate(50), bad_line);
    Guest& pusher = match.join({.position = {0, 0, -2}});
    Guest& watcher = match.join({.position = {5, 0, -5}});
    connect(match);
    pusher.input_for = [](Tick tick) { return tick % 120 < 60 && tick < 330 ? toward(0) : Input{}; };
    DrawnError error(match, watcher, crate);
    DVec3 last = watcher.predictor.drawn_pose(crate, 1).position;
    DVec3 last_predicted = last;
    double step = 0;
    double predicted_step = 0;
    run(match, 5, [&] {
        error.measure();
        const DVec3 drawn = watcher.predictor.drawn_pose(crate, static_cast<float>(watcher.owed)).position;
        const DVec3 predicted = watcher.stage.pose(crate).position;
        step = std::max(step, glm::distance(std::exchange(last, drawn), drawn));
        predicted_step = std::max(predicted_step, glm::distance(std::exchange(last_predicted, predicted), predicted));
    });
    EXPECT_LT(step, predicted_step / 3);
    EXPECT_LT(error.body, 0.4) << "as far as the push takes it before news of that can come";
    EXPECT_LT(match.stage.pose(crate).position.z, -4);
    EXPECT_LT(glm::distance(last, match.stage.pose(crate).position), 0.006);
}

TEST(SharedBodies, APlatformOfMoveKinematicNeedsNoCorrection) {
    if (app::chosen_backend() != app::Backend::jolt) {
        GTEST_SKIP();
    }
    app::SimulatedMatch match(with_a_crate(50), bad_line);
    Guest& rider = match.join({.position = {21, 1.3, 0}});
    const std::list<Ferry> ferries = add_ferries(match, {20, 1, 0});
    connect(match);
    rider.input_for = [](Tick tick) {
        return toward(static_cast<float>(tick * 5 % 360), tick % 90 == 0 ? Buttons{Button::jump} : Buttons{}, 0.3F);
    };
    run(match, 10);
    EXPECT_GT(rider.player.state.position.y, 1.2);
    EXPECT_EQ(rider.client().take_corrections().size(), 0U);
}

TEST(SharedBodies, EveryBodyEndsWhereTheServerHasItHoweverManyAndFar) {
    Scene scene;
    scene.floor(2000);
    for (int index = 0; index < 60; ++index) {
        LevelBody& box = scene.box({3.0 + 0.2 * index * index, 1.0 + index % 3, 0}, Vec3(0.15F));
        box.mass = 5;
    }
    app::SimulatedMatch match({.level = scene.level({})}, bad_line);
    // They are thrown before the player comes, so only packets can tell it.
    for (Resume::Body body : match.stage.dynamic_bodies()) {
        body.velocity = {0, 0, 2 + body.index % 4};
        match.stage.set_dynamic_bodies({&body, 1});
    }
    run(match, 1);
    Guest& late = match.join({});
    std::size_t received = 0;
    run(match, 4, [&] { ASSERT_LE(late.last_received, app::packet_budget); });
    run(match, 4, [&] { received += late.last_received; });
    for (std::size_t index = 1; index <= 60; ++index) {
        EXPECT_GT(match.stage.pose(index).position.z, 0.3);
        EXPECT_EQ(late.stage.pose(index).position, match.stage.pose(index).position) << index;
    }
    EXPECT_LT(received / 240, 70U) << "bodies at rest are seldom sent";
}

/// One body that glides, in place of an engine.
struct Glider final : net::MovingBodies {
    void list(std::vector<net::BodyState>& bodies) const override { bodies.push_back(body); }
    void set(const net::BodyState& given) override { body = given; }
    void push(std::uint64_t /*handle*/, const Vec3& linear, const Vec3& /*angular*/) override {
        body.velocity += linear;
    }

    net::BodyState body{.id = 3, .position = {1e7 + 0.1, 2, 3}, .velocity = {1, 0, 0}};
};

TEST(SharedBodies, DamagedBytesAreRefusedAndTheWorldStillRewinds) {
    Glider truth;
    net::BodySender sender(truth);
    sender.record();
    const State own{.tick = 5, .id = 1, .height = 2};
    const net::Bytes whole = sender.write(own, 500);
    Glider ours;
    net::BodyReceiver receiver(ours, {});
    ours.body.position.y = 7;
    receiver.keep(own);
    EXPECT_FALSE(receiver.agrees(own, whole));
    for (std::size_t size = 2; size < whole.size(); ++size) {
        ours.body.position.y = 9;
        EXPECT_NE(receiver.restore(own, std::span(whole).first(size)).error, "");
        EXPECT_EQ(ours.body.position.y, 7);
    }
    net::Bytes not_a_number = whole;
    std::ranges::fill(std::span(not_a_number).last(4), std::byte{0xFF});
    EXPECT_EQ(receiver.restore(own, not_a_number).error, "the state of body 3 is impossible");
    EXPECT_EQ(receiver.restore(own, whole).error, "");
    EXPECT_EQ(ours.body.position, truth.body.position);
    EXPECT_TRUE(receiver.agrees(own, whole));
}

TEST(SharedBodies, AKickIsNotTakenToGoOnButAPushIs) {
    for (const bool steady : {false, true}) {
        Glider truth;
        net::BodySender sender(truth);
        for (int tick = 0; tick < 10; ++tick) {
            const Impulse impulse{3, 0, truth.body.position, {0, 0, steady || tick == 9 ? 2 : 0}};
            sender.add({.id = 2}, {}, {&impulse, 1});
            sender.record();
        }
        Glider ours;
        net::BodyReceiver receiver(ours, {});
        State own{.tick = 10, .id = 1, .height = 2};
        EXPECT_EQ(receiver.restore(own, sender.write(own, 500)).error, "");
        ++own.tick;
        receiver.keep(own);
        EXPECT_EQ(ours.body.velocity.z, steady ? 2 : 0);
    }
}

} // namespace
} // namespace gambol::test::bodies_test
