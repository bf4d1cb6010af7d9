#pragma once

#include "net/match.hpp"

namespace gambol::test {

/// A seat and its client, whose own character does nothing. The test says who else is there.
struct Link {
    explicit Link(const World& world, app::LineOptions line = bad_line, const net::Timing& times = {},
                  std::size_t budget = net::default_budget, net::SharedWorld* shared = nullptr)
        : timing(times), roster(world, timing), seat(own, timing, budget),
          client([this](State& state, const Input&) { return simulate(state); },
                 {.timing = timing, .shared = shared, .budget = budget}),
          up(line), down((line.seed = ~line.seed, line)) {}

    /// Add the others to `roster` first.
    void tick(const Input& input = {}) {
        now += timing.dt;
        for (const net::Bytes& packet : up.take_arrived(now)) {
            ASSERT_EQ(seat.receive(packet).error, "");
        }
        taken = seat.take_input();
        ++own.tick;
        ASSERT_EQ(seat.report(own, taken, own_events).error, "");
        ASSERT_EQ(seat.attach(attached).error, "");
        roster.record();
        if (own.tick % send_every == 0) {
            last_down = seat.packet(roster, shows);
            if (down_works) {
                down.send(last_down, now);
            }
        }
        for (const net::Bytes& packet : down.take_arrived(now)) {
            ASSERT_EQ(client.receive(packet).error, "");
        }
        client.advance(input);
        last_up = client.packet();
        if (up_works) {
            up.send(meddle(last_up), now);
        }
        client.update_view(timing.dt);
    }

    Output simulate(State& state) {
        ++state.tick;
        ++(client.replaying() ? replayed : predicted);
        return {};
    }

    net::Timing timing;
    State own{.id = 1, .radius = 0.3F, .height = 1.8F};
    net::Roster roster;
    net::Seat seat;
    net::Client client;
    app::SimulatedLine<net::Bytes> up;
    app::SimulatedLine<net::Bytes> down;
    double now = 0;
    Tick send_every = 1;
    bool up_works = true;
    bool down_works = true;
    std::vector<Event> own_events;
    net::Bytes attached;
    std::function<bool(BodyId)> shows;
    std::function<net::Bytes(const net::Bytes&)> meddle = [](const net::Bytes& packet) { return packet; };
    Input taken;
    net::Bytes last_down;
    net::Bytes last_up;
    Tick predicted = 0;
    Tick replayed = 0;
};

/// Someone who stands at `position`.
inline State bystander(BodyId id, const DVec3& position, const Vec3& velocity = Vec3(0)) {
    return {.id = id, .position = position, .velocity = velocity, .radius = 0.3F, .height = 1.8F};
}

} // namespace gambol::test
