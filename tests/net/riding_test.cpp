// Others on moving bodies, and in the way.
#include "net/match.hpp"

#include <gambol/io/profile_file.hpp>

namespace gambol::test::riding_test {
namespace {

constexpr std::size_t deck = 1;

/// The deck's top is at y = 3.
Scene with_a_deck(const std::function<void(LevelBody&)>& set_moving) {
    Scene scene;
    scene.floor(2000);
    set_moving(scene.box({0, 2.5, 0}, {12, 1, 12}));
    return scene;
}

const std::vector<std::function<void(LevelBody&)>> motions{
    [](LevelBody& body) { body.swing = {{4, 0.5F, 0}, 4}; },
    [](LevelBody& body) { body.spin = {0, 60, 0}; },
    [](LevelBody& body) { body.velocity = {0, 0, -30}; },
};

/// From where the server has it on the deck to where `viewer` draws it on the deck that it draws.
double slip(app::SimulatedMatch& match, Guest& viewer, const Guest& rider) {
    return glm::distance(place_on(drawn_platform(viewer, deck, match.dt), as_drawn_by(viewer, rider)->position),
                         place_on(match.stage.pose(deck), rider.player.state.position));
}

TEST(Riders, AreDrawnWhereTheyStandOnTheirGround) {
    for (const auto& motion : motions) {
        for (const Setting& setting :
             {Setting{}, Setting{.rate = 30, .up = {0, 0, 1}}, Setting{.rate = 120, .offset = {900, 0, 0}}}) {
            SCOPED_TRACE(setting.describe());
            const Scene scene = with_a_deck(motion);
            Scenario scenario{.level = scene.level(setting)};
            scenario.tick_rate = setting.rate;
            app::SimulatedMatch match(scenario, bad_line);
            const auto join = [&](const DVec3& place, const Vec3& velocity) -> Guest& {
                return match.join({DQuat(setting.tilt()) * place + setting.offset, setting.tilt() * velocity});
            };
            Guest& rider = join({4, 3, 2}, scene.bodies[deck].velocity);
            Guest& fellow = join({-2, 3, 0}, scene.bodies[deck].velocity);
            Guest& watcher = join({20, 0, 0}, Vec3(0));
            connect(match);
            run(match, 2, [&] {
                ASSERT_EQ(rider.player.state.ground.body, deck);
                ASSERT_LT(slip(match, fellow, rider), 0.02);
                ASSERT_LT(slip(match, watcher, rider), 0.02);
                const State drawn = *as_drawn_by(fellow, rider);
                ASSERT_LT(glm::distance(drawn.velocity, drawn.ground.velocity), 0.1) << "or its legs would walk";
                const auto facing_on = [](const app::BodyPose& body, const State& state) {
                    return glm::conjugate(body.rotation) * orientation(state) * Vec3(0, 0, 1);
                };
                ASSERT_LT(glm::distance(facing_on(drawn_platform(fellow, deck, match.dt), drawn),
                                        facing_on(match.stage.pose(deck), rider.player.state)),
                          0.02);
            });
        }
    }
}

TEST(Riders, AreDrawnWhereTheyHang) {
    for (const auto& motion : std::span(motions).first(2)) {
        Scene scene = with_a_deck(motion);
        scene.bodies[deck].spin /= 4;
        scene.bodies[deck].swing.offset /= 2;
        app::SimulatedMatch match({.profile = load_profile("platformer"), .level = scene.level({})}, bad_line);
        Guest& climber = match.join({});
        Guest& watcher = match.join({.position = {20, 0, 0}});
        connect(match);
        const app::BodyPose pose = match.stage.pose(deck);
        State& state = climber.player.state;
        teleport(state, {pose.position + DQuat(pose.rotation) * DVec3(0, 0.6 - 1.2 * state.height, 6.05 + state.radius),
                         Vec3(0), pose.rotation});
        run(match, 2);
        run(match, 2, [&] {
            ASSERT_TRUE(climber.player.state.gripping());
            ASSERT_LT(slip(match, watcher, climber), 0.02);
            const State drawn = *as_drawn_by(watcher, climber);
            ASSERT_LT(glm::distance(
                          place_on(drawn_platform(watcher, deck, match.dt), drawn.position + DVec3(drawn.grip.point)),
                          DVec3(climber.player.state.grip.on_body)),
                      0.02);
        });
    }
}

TEST(Riders, JumpOnTheSpotCrossToTheNextCarAndStepOffWithoutAJerk) {
    Scene scene = with_a_deck([](LevelBody& body) { body.velocity = {5, 0, 0}; });
    scene.box({0, 2.5, -12}, {12, 1, 12}).velocity = {5, 0, 0};
    app::SimulatedMatch match({.level = scene.level({})}, bad_line);
    Guest& rider = match.join({{0, 3, 0}, {5, 0, 0}});
    Guest& fellow = match.join({{3, 3, 0}, {5, 0, 0}});
    connect(match);
    rider.input_for = [](Tick tick) { return tick < 220 ? Input{.held = {Button::jump}} : toward(0); };
    double highest = 0;
    DVec3 last = as_drawn_by(fellow, rider)->position;
    run(match, 8, [&] {
        const DVec3 drawn = as_drawn_by(fellow, rider)->position;
        const DVec3 on_train = place_on(drawn_platform(fellow, deck, match.dt), drawn);
        highest = std::max(highest, drawn.y);
        ASSERT_TRUE(drawn.y < 2.9 || std::abs(on_train.x) < 0.02) << on_train.x << " at " << on_train.z;
        ASSERT_LT(glm::distance(std::exchange(last, drawn), drawn), 0.25);
    });
    EXPECT_GT(highest, 3.8);
    EXPECT_LT(last.z, -20);
    EXPECT_NEAR(last.x, rider.player.state.position.x, 0.01) << "it has left the train behind";
}

TEST(Riders, OfOnesOwnPlatformNeedNoRosterAndNoWorld) {
    const Scenario scenario{.level = with_a_deck(motions[0]).level({})};
    app::Stage stage(scenario);
    Cache cache;
    const auto simulate = [&](State& state, const Input& input) {
        stage.seek(state.tick + 1, 1.0 / 60);
        return step(scenario.profile, stage.world(), state, input, 1.0F / 60, cache);
    };
    State own = spawn(scenario.profile, stage.world(), {.position = {0, 3, 0}, .id = 1});
    State other = spawn(scenario.profile, stage.world(), {.position = {2, 3, 0}, .id = 2});
    net::Seat seat(own);
    net::Client client(simulate);
    app::SimulatedLine<net::Bytes> down(bad_line);
    for (int tick = 0; tick < 400; ++tick) {
        ASSERT_EQ(seat.receive(client.packet()).error, "");
        const Input input = seat.take_input();
        ASSERT_EQ(seat.report(own, input, simulate(own, input).events).error, "");
        simulate(other, {});
        down.send(seat.packet({&other, 1}), tick / 60.0);
        for (const net::Bytes& packet : down.take_arrived(tick / 60.0)) {
            ASSERT_EQ(client.receive(packet).error, "");
        }
        client.advance({});
        client.update_view(1.0F / 60, 0.4F);
        if (tick > 120) {
            ASSERT_LT(glm::distance(client.drawn_others().at(0).position - client.drawn(0.4F).position,
                                    other.position - own.position),
                      0.02);
        }
    }
}

TEST(ExpectedCrowd, LetsAPlayerRunAMetreBehindAFriend) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        for (const char* profile : {"basic", "runner"}) {
            app::LineOptions line = bad_line;
            line.seed = seed;
            app::SimulatedMatch match({.profile = load_profile(profile), .level = Scene().floor(400).level({})}, line);
            Guest& leader = match.join({.position = {0, 0, -1}});
            Guest& follower = match.join({});
            connect(match);
            leader.input_for = follower.input_for = [](Tick tick) { return tick > 150 ? toward(0) : Input{}; };
            run(match, 5.5);
            EXPECT_LT(follower.player.state.position.z, -10);
            EXPECT_NEAR(follower.player.state.position.z - leader.player.state.position.z, 1, 0.05);
            EXPECT_LE(follower.client().take_corrections().size(), 2U) << profile << seed;
            EXPECT_LE(leader.client().take_corrections().size(), 2U) << profile << seed;
        }
    }
}

TEST(ExpectedCrowd, StopsAPlayerAtAFriendOnAMovingDeck) {
    app::SimulatedMatch match({.level = with_a_deck(motions[0]).level({})}, bad_line);
    Guest& walker = match.join({.position = {0, 3, 2}});
    match.join({.position = {0, 3, 0}});
    connect(match);
    walker.input_for = [](Tick tick) { return tick < 200 ? toward(0, {}, 0.4F) : Input{}; };
    double moved = 0;
    run(match, 2, [&] {
        for (const net::Correction& correction : walker.client().take_corrections()) {
            moved = std::max(moved, glm::distance(correction.from, correction.to));
        }
    });
    EXPECT_LT(moved, 0.02);
    EXPECT_GT(walker.player.state.position.z, 0.4);
}

} // namespace
} // namespace gambol::test::riding_test
