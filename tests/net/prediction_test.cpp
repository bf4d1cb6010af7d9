#include "net/match.hpp"
#include "net/tours.hpp"

#include <gambol/input/orders.hpp>
#include <gambol/moves/context.hpp>
#include <gambol/net/client.hpp>
#include <gambol/net/seat.hpp>

#include <gtest/gtest.h>

namespace gambol::test::prediction_test {
namespace {

Scenario on_a_floor(const Profile& profile = {}) {
    return {.profile = profile, .level = Scene().floor(2000).level({}), .spawn = Spawn{}};
}

/// A server and one client on a simulated line, each with a stage and a clock of its own.
class Match {
public:
    explicit Match(Scenario played, app::LineOptions line = bad_line)
        : scenario(std::move(played)), dt(1 / scenario.tick_rate), server_stage_(scenario.level, 0, scenario.tick_rate),
          client_stage_(scenario.level, 0, scenario.tick_rate), up_(line), down_((line.seed = ~line.seed, line)),
          truth(spawn(scenario.profile, server_stage_.world(), *scenario.spawn)), seat(truth, app::timing_of(scenario)),
          client(
              [this](State& state, const Input& input) { return simulate(client_stage_, client_cache_, state, input); },
              {app::timing_of(scenario)}) {}

    /// One tick of the server, and those of the client that fall in it.
    void tick(const std::function<Input(Tick)>& input_for) {
        now += dt;
        for (const net::Bytes& packet : up_.take_arrived(now)) {
            ASSERT_EQ(seat.receive(packet).error, "");
        }
        const Input input = overrule(orders.steer(scenario.profile, server_stage_.world(), truth, seat.take_input(),
                                                  static_cast<float>(dt), server_cache_));
        Output output = simulate(server_stage_, server_cache_, truth, input);
        for (const Event& event : std::exchange(server_events, {})) {
            output.events.push_back(event);
        }
        ASSERT_EQ(seat.report(truth, input, output.events).error, "");
        for (const Event& event : output.events) {
            true_events.push_back(event.kind.id);
        }
        if (line_is_up) {
            down_.send(seat.packet(others), now);
        }
        for (owed_ += client.pace() * client_speed; owed_ >= 1; owed_ -= 1) {
            for (const net::Bytes& packet : down_.take_arrived(now)) {
                ASSERT_EQ(client.receive(packet).error, "");
            }
            client.advance(input_for(client.state().tick + 1));
            if (line_is_up) {
                up_.send(client.packet(), now);
            }
        }
        client.update_view(static_cast<float>(dt));
        std::ranges::copy(client.take_corrections(), std::back_inserter(corrections));
        for (const net::TimedEvent& timed : client.take_events()) {
            delivered.push_back(timed.event.kind.id);
            delivered_bodies.push_back(timed.event.body);
        }
    }

    void run(double seconds, const Input& input = {}) {
        for (Tick left = scenario.tick_at(seconds); left > 0; --left) {
            tick([&](Tick) { return input; });
        }
    }

    Scenario scenario;
    double dt;
    double now = 0;
    Tick start = 0; ///< The tick at which platforms are at time 0.
    double client_speed = 1;
    bool line_is_up = true;
    std::function<Input(const Input&)> overrule = net::quantize;
    std::vector<Event> server_events; ///< For the next tick, besides the step's own.

private:
    Output simulate(app::Stage& stage, Cache& cache, State& state, const Input& input) const {
        stage.seek(std::max(state.tick + 1, start) - start, dt);
        return step(scenario.profile, stage.world(), state, input, static_cast<float>(dt), cache);
    }

    app::Stage server_stage_;
    app::Stage client_stage_;
    app::SimulatedLine<net::Bytes> up_;
    app::SimulatedLine<net::Bytes> down_;
    Cache server_cache_;
    Cache client_cache_;
    double owed_ = 0;

public:
    State truth;
    net::Seat seat;
    net::Client client;
    Orders orders;
    std::vector<State> others;
    std::vector<net::Correction> corrections;
    std::vector<NameId> true_events;
    std::vector<NameId> delivered;
    std::vector<BodyId> delivered_bodies;
};

TEST(Prediction, NeedsNoCorrectionOnAnyTourOverABadLine) {
    std::uint64_t seed = 0;
    for (const Tour& tour : played_tours()) {
        SCOPED_TRACE(tour.name);
        app::LineOptions line = bad_line;
        line.seed = ++seed;
        Match match(tour.scenario, line);
        match.start = tour.scenario.tick_at(2);
        const auto input_for = [&](Tick tick) {
            const bool playing = tick > match.start && tick - match.start < tour.frames.size();
            return playing ? tour.frames[tick - match.start].input : Input{.look = tour.scenario.spawn->look};
        };
        double travel = 0;
        while (match.truth.tick < match.start + tour.frames.size()) {
            const DVec3 before = match.truth.position;
            match.tick(input_for);
            travel += glm::distance(before, match.truth.position);
            ASSERT_TRUE(match.client.connected() || match.client.state().tick < match.start);
        }
        EXPECT_GT(travel, 50);
        EXPECT_EQ(match.corrections.size(), 0U)
            << match.corrections.front().field << " at " << match.corrections.front().tick;
        // The client is ahead, so it may have had more.
        ASSERT_FALSE(match.true_events.empty());
        ASSERT_GE(match.delivered.size(), match.true_events.size());
        EXPECT_TRUE(std::ranges::equal(match.true_events, std::span(match.delivered).first(match.true_events.size())));
    }
}

TEST(Prediction, AgreesAgainWithinARoundTripAndTheBufferAfterAShove) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        app::LineOptions line = bad_line;
        line.seed = seed;
        Match match(on_a_floor(), line);
        match.run(2, toward(0));
        push(match.truth, {4, 6, 0});
        DVec3 last_drawn = match.client.drawn(1).position;
        for (const double shoved_at = match.now; match.now < shoved_at + 0.25;) {
            match.run(match.dt, toward(0));
            ASSERT_LT(glm::distance(std::exchange(last_drawn, match.client.drawn(1).position), last_drawn), 0.6)
                << "the view is smoothed";
        }
        ASSERT_EQ(match.corrections.size(), 1U);
        EXPECT_EQ(match.corrections[0].field, "position");
        EXPECT_GT(glm::distance(match.corrections[0].from, match.corrections[0].to), 1);
        match.run(2, toward(0));
        EXPECT_EQ(match.corrections.size(), 1U);
        EXPECT_LT(glm::distance(match.client.drawn(1).position, match.client.state().position), 1e-3);
        EXPECT_EQ(match.delivered, std::vector{events::land.id});
    }
}

TEST(Prediction, DeliversEachEventOnceThroughManyCorrections) {
    Match match(on_a_floor());
    match.run(2);
    const auto hopping = [](Tick tick) {
        return toward(0, tick % 60 == 0 && tick < 1500 ? Buttons{Button::jump} : Buttons{});
    };
    while (match.truth.tick < 1700) {
        if (match.truth.tick % 7 == 0 && !match.truth.grounded()) {
            push(match.truth, {0.2F, match.truth.tick % 3 == 0 ? 0.5F : -0.5F, 0});
        }
        match.tick(hopping);
    }
    EXPECT_GT(match.corrections.size(), 50U);
    EXPECT_GT(match.delivered.size(), 40U);
    EXPECT_EQ(match.delivered, match.true_events);
}

TEST(Prediction, RefusesARespawnThatLosesTheTickAndFollowsOneThatKeepsIt) {
    Match match(on_a_floor());
    match.run(2);
    const app::Stage stage(match.scenario.level);
    Spawn place{.position = {20, 0, 0}};
    EXPECT_NE(match.seat.report(spawn(match.scenario.profile, stage.world(), place), {}, {}).error.find("of tick 0,"),
              std::string::npos);
    place.tick = match.truth.tick;
    match.truth = spawn(match.scenario.profile, stage.world(), place);
    match.run(0.5);
    EXPECT_NEAR(match.client.state().position.x, 20, 1e-3);
}

TEST(Prediction, GivesAFastClientNoSpeed) {
    Match match(on_a_floor(), {});
    match.run(1);
    match.client_speed = 3;
    const double from = match.truth.position.z;
    match.run(10, toward(0));
    EXPECT_LE(from - match.truth.position.z, 5 * 10);
    EXPECT_GT(from - match.truth.position.z, 5 * 7);
}

TEST(Prediction, KeepsTimeWithAClockThatDrifts) {
    for (const double speed : {0.98, 1.02}) {
        Match match(on_a_floor());
        match.client_speed = speed;
        match.run(2);
        const std::uint64_t guessed = match.seat.counts().guessed;
        match.run(60, toward(0));
        EXPECT_LE(match.seat.counts().guessed - guessed, 5U);
        EXPECT_NEAR(static_cast<double>(match.client.state().tick - match.truth.tick) * match.dt, 0.175, 0.07);
    }
}

TEST(Prediction, RecoversFromAnOutageOfAnyLength) {
    for (const double outage : {0.3, 1.5, 6.0}) {
        Match match(on_a_floor());
        match.run(2, toward(0));
        match.line_is_up = false;
        match.run(outage, toward(0));
        EXPECT_EQ(match.truth.move == moves::idle, outage > 1) << "it does not run on for ever";
        match.line_is_up = true;
        match.run(2, toward(90));
        match.corrections.clear();
        match.run(3, toward(45, {Button::jump}));
        EXPECT_EQ(match.corrections.size(), 0U) << outage;
        EXPECT_NEAR(glm::length(match.truth.velocity), 5, 1e-3);
    }
}

TEST(Prediction, TakesALatePressOnceAndARepeatedOneNever) {
    Match match(on_a_floor(), {.lag = 0.05});
    match.run(2);
    match.line_is_up = false;
    match.run(match.dt, {.pressed = {Button::jump}});
    match.run(0.17);
    match.line_is_up = true;
    match.run(2);
    EXPECT_GT(match.seat.counts().late, 0U);
    EXPECT_EQ(match.true_events, (std::vector{events::jump.id, events::land.id}));
    EXPECT_EQ(match.delivered, match.true_events);
}

TEST(Prediction, FollowsAnOrderThatOverridesTheClient) {
    Match match(on_a_floor());
    match.run(2, toward(90));
    match.orders.give(orders::GoTo{match.truth.position + DVec3(20, 0, 0)}, {.takes = {.look = false}});
    match.run(0.5, toward(90));
    match.corrections.clear();
    match.run(3, toward(90));
    EXPECT_NEAR(match.client.state().velocity.x, 5, 0.01) << "it predicts the order, not the player's wish";
    EXPECT_EQ(match.corrections.size(), 0U);
    match.run(2, toward(90));
    EXPECT_NEAR(match.client.state().velocity.x, -5, 0.01);
}

TEST(Prediction, FollowsAnOverrideThatIsFinerThanTheWire) {
    Match match(on_a_floor());
    match.overrule = [](const Input& asked) { return Input{{0.3333F, 0.7777F}, {12.345678F, 0.12345F}, asked.held}; };
    match.run(2);
    match.corrections.clear();
    match.run(2, {.held = {Button::sprint}});
    EXPECT_GT(glm::length(match.client.state().velocity), 6);
    EXPECT_EQ(match.corrections.size(), 0U);
}

TEST(Prediction, TellsAnEventThatOnlyTheServerSawFromAPredictedOneOfItsKind) {
    constexpr BodyId servers_own = 42;
    // From well before the predicted jump to well after it.
    for (int delay = 0; delay < 30; ++delay) {
        SCOPED_TRACE(delay);
        Match match(on_a_floor());
        match.run(2);
        match.run(match.dt, {.pressed = {Button::jump}});
        match.run(delay * match.dt);
        match.server_events = {{events::jump, 99, servers_own}};
        match.run(2);
        EXPECT_EQ(std::ranges::count(match.delivered, events::jump.id), 2);
        EXPECT_EQ(std::ranges::count(match.delivered_bodies, servers_own), 1);
    }
}

TEST(Prediction, TakesAPressWhoseReleaseBeforeItCameLate) {
    // The line comes back early enough for both, in time for just the press, and too late for both.
    for (int outage = 0; outage < 14; ++outage) {
        SCOPED_TRACE(outage);
        Match match(on_a_floor(), {.lag = 0.05});
        const Input held{.held = {Button::jump}};
        match.run(4, held);
        match.true_events.clear();
        match.line_is_up = false;
        match.run(match.dt);
        match.run(outage * match.dt, held);
        match.line_is_up = true;
        match.run(2, held);
        EXPECT_EQ(match.true_events, (std::vector{events::jump.id, events::land.id}));
    }
}

TEST(Prediction, IsDrawnStillOnceItHasStoppedPredicting) {
    Match match(on_a_floor());
    match.run(2, toward(0));
    match.line_is_up = false;
    match.run(3, toward(0));
    EXPECT_EQ(match.client.drawn(0).position, match.client.drawn(0.9F).position);
}

TEST(Prediction, DrawsOthersSmoothlyBetweenPackets) {
    Match match(on_a_floor());
    double last = 0;
    for (int tick = 0; tick < 900; ++tick) {
        match.others = {{.tick = match.truth.tick + 1, .id = 7, .position = {0.1 * tick, 0, 0}}};
        match.run(match.dt);
        if (const std::vector<State> drawn = match.client.drawn_others(); tick > 180) {
            ASSERT_EQ(drawn.size(), 1U);
            ASSERT_NEAR(drawn[0].position.x - last, 0.1, 0.01) << tick;
            ASSERT_NEAR(0.1 * tick - drawn[0].position.x, 6 * 0.175, 0.25);
        }
        last = match.client.drawn_others().empty() ? 0 : match.client.drawn_others()[0].position.x;
    }
    match.others.clear();
    match.run(0.5);
    EXPECT_TRUE(match.client.drawn_others().empty());
}

/// A game's own layer, with its fuel in the state.
class Thruster final : public Layer {
public:
    [[nodiscard]] Name name() const override { return "thruster"; }
    bool apply(MoveContext& context) const override {
        const auto used = context.recall<float>();
        if (!context.held(Button::game_1) || used > 1) {
            return false;
        }
        context.remember(used + context.dt);
        context.leave_ground();
        context.gravity = -5;
        return true;
    }
};

TEST(Prediction, WorksForAGamesOwnMove) {
    Profile profile;
    ASSERT_TRUE(profile.add_layer(std::make_shared<Thruster>()).ok());
    Match match(on_a_floor(profile));
    match.run(2);
    match.run(1.3, toward(0, {Button::game_1}));
    EXPECT_GT(match.truth.position.y, 2);
    EXPECT_EQ(match.corrections.size(), 0U);
    match.run(0.5);
    match.truth.game = {};
    match.run(0.3);
    ASSERT_EQ(match.corrections.size(), 1U);
    EXPECT_EQ(match.corrections[0].field, "game");
}

TEST(Prediction, GivesAMoveTheGamesOwnInput) {
    Match match(on_a_floor(with_hover()));
    match.run(2);
    const auto throttle_at = [](Tick tick) { return tick < 300 ? 0.01F * static_cast<float>(tick % 97 + 1) : 0; };
    double height = 0;
    while (match.truth.tick < 299) {
        match.tick(
            [&](Tick tick) { return Input{.game = GameInput::of(Trigger{tick > 200 ? throttle_at(tick) : 0})}; });
        height += match.truth.tick > 200 ? throttle_at(match.truth.tick) * match.dt : 0;
    }
    EXPECT_NEAR(match.truth.position.y, height, 1e-4);
    EXPECT_EQ(match.corrections.size(), 0U);

    match.overrule = [](Input asked) { return asked.game = GameInput::of(Trigger{2}), asked; };
    match.run(1);
    match.corrections.clear();
    match.run(1);
    EXPECT_EQ(match.client.state().velocity.y, 2) << "it predicts with what the server put in its place";
    EXPECT_EQ(match.corrections.size(), 0U);
}

} // namespace
} // namespace gambol::test::prediction_test
