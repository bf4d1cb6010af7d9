// A server and three clients. Two players push a crate, and the third shoots at one of them from a lift.
#include "level.hpp"

#include <gambol/gambol.hpp>
#include <gambol/jolt/bodies.hpp>
#include <gambol/math/rotation.hpp>

#include <cstdio>
#include <cstdlib>
#include <deque>

namespace {

namespace net = gambol::net;
using gambol::Button;

/// The game's own input.
struct Weapon {
    std::uint32_t slot = 0;
};

/// In place of a socket: each packet arrives five ticks later.
struct Line {
    void send(net::Bytes packet) { sent.back().push_back(std::move(packet)); }
    std::vector<net::Bytes> arrived() {
        std::vector<net::Bytes> packets = std::move(sent.front());
        sent.pop_front();
        sent.emplace_back();
        return packets;
    }

    std::deque<std::vector<net::Bytes>> sent = std::deque<std::vector<net::Bytes>>(5);
};

void check(const gambol::Status& status) {
    if (!status.ok()) {
        std::printf("%s\n", status.error.c_str());
        std::exit(1); // A game would drop the packet, and go on.
    }
}

gambol::DVec3 eye_of(const gambol::State& state) {
    return state.position + gambol::DVec3(state.up * state.height);
}

struct Server {
    struct Player {
        gambol::State state;
        net::Seat seat{state};
        gambol::Cache cache{};
        gambol::Output output{};
        Line up{};
        Line down{};
    };

    void update() {
        for (Player& player : players) {
            for (const net::Bytes& packet : player.up.arrived()) {
                check(player.seat.receive(packet));
            }
        }
        level.update(++tick);
        crowd.clear();
        for (const Player& player : players) {
            crowd.add(player.state);
        }
        crowd.build();
        for (Player& player : players) {
            const gambol::Input input = player.seat.take_input();
            player.output = gambol::step(profile, world, player.state, input, dt, player.cache, {&crowd});
            check(player.seat.report(player.state, input, player.output.events));
            shoot(player, input);
            check(roster.add(player.state, player.output));
            sender.add(player.state, input, player.output.impulses);
        }
        for (const Player& player : players) {
            world.apply(player.output.impulses);
        }
        roster.record();
        sender.record();
        for (Player& player : players) {
            check(player.seat.attach(sender.write(player.state, player.seat.room())));
            player.down.send(player.seat.packet(roster));
        }
    }

    void shoot(Player& player, const gambol::Input& input) const {
        if (input.pressed.has(Button::game_1) && input.game.as<Weapon>().slot == 2) {
            const net::Seen seen = player.seat.seen(world);
            const gambol::Vec3 path = gambol::view_rotation(seen.own, input.look) * gambol::Vec3(0, 0, -100);
            const auto hit = net::cast_ray(seen.others, eye_of(seen.own), path);
            const auto wall = world.cast_ray({tick}, eye_of(seen.own), path);
            if (hit && (!wall || hit->fraction < wall->fraction)) {
                player.output.events.push_back({"hit", 25, hit->body}); // The others learn of it from the roster.
            }
        }
    }

    gambol::Profile profile;
    Level level;
    gambol::JoltWorld world{level.physics};
    gambol::JoltBodies bodies{world};
    net::Roster roster{world};
    net::BodySender sender{bodies};
    gambol::Crowd crowd;
    gambol::Tick tick = 0;
    std::deque<Player> players;
};

struct Game {
    gambol::Output step_in(const gambol::Crowd& crowd, gambol::State& state, const gambol::Input& input) {
        return gambol::step(profile, world, state, input, dt, cache, {&crowd});
    }

    gambol::Output simulate(gambol::State& state, const gambol::Input& input) {
        level.update(state.tick + 1);
        const gambol::Output output = step_in(client.crowd(), state, input);
        world.apply(output.impulses);
        return output;
    }

    void frame(float frame_dt, Line& up, Line& down) {
        for (const net::Bytes& packet : down.arrived()) {
            check(client.receive(packet));
        }
        for (int due = clock.advance(frame_dt * client.pace()); due > 0; --due) {
            client.advance(take_input());
            up.send(client.packet());
        }
        client.update_view(frame_dt, clock.alpha());
        receiver.update_view(frame_dt);
        play_effects(client.take_events(), client.take_other_events());
        draw(client.drawn(clock.alpha()), client.drawn_others());
    }

    // In place of a player, a speaker and a screen.
    gambol::Input take_input() {
        const gambol::Tick tick = client.state().tick;
        if (own.position.x < 5) {
            return {.move = {0, tick > 150 ? 1 : 0}};
        }
        if (tick < 240 || tick > 360 || tick % 30 != 0) {
            return {};
        }
        ++shots;
        const gambol::Vec3 aim(others.back().position + gambol::DVec3(0, 1.5, 0) - eye_of(own));
        const gambol::Look look{gambol::yaw_of(aim), glm::degrees(std::asin(aim.y / glm::length(aim)))};
        return {.look = look, .pressed = {Button::game_1}, .game = gambol::GameInput::of(Weapon{.slot = 2})};
    }
    void play_effects(const std::vector<net::TimedEvent>& /*own*/, const std::vector<net::OtherEvent>& theirs) {
        for (const net::OtherEvent& other : theirs) {
            hits_heard += other.event.kind == gambol::Name("hit") ? 1 : 0;
        }
    }
    void draw(const gambol::State& drawn, std::vector<gambol::State> drawn_others) {
        own = drawn;
        others = std::move(drawn_others);
    }

    gambol::Profile profile;
    Level level;
    gambol::JoltWorld world{level.physics};
    gambol::JoltBodies bodies{world};
    net::BodyReceiver receiver{bodies, [this](gambol::State& state, const gambol::Input& input,
                                              const gambol::Crowd& crowd) { return step_in(crowd, state, input); }};
    net::Client client{[this](gambol::State& state, const gambol::Input& input) { return simulate(state, input); },
                       {.world = &world, .shared = &receiver}};
    gambol::Cache cache;
    gambol::TickClock clock;
    gambol::State own;
    std::vector<gambol::State> others;
    int shots = 0;
    int hits_heard = 0;
};

} // namespace

int main() {
    start_jolt();
    Server server;
    std::deque<Game> games(3);
    for (gambol::BodyId id = 100; const gambol::DVec3& place : {gambol::DVec3(-0.5, 0, 0), {0.5, 0, 0}, {10, 1.3, 0}}) {
        const gambol::Spawn spawn{.position = place, .id = id++, .tick = server.tick};
        server.players.push_back({gambol::spawn(server.profile, server.world, spawn)});
    }
    for (int frame = 0; frame < 410; ++frame) {
        server.update();
        for (std::size_t index = 0; index < games.size(); ++index) {
            games[index].frame(dt, server.players[index].up, server.players[index].down);
        }
    }

    const double pushed = -3 - server.level.physics.GetBodyInterface().GetPosition(server.level.crate).GetZ();
    const std::size_t corrections = games[2].client.take_corrections().size();
    std::printf("the crate went %.1f m; %d of %d shots hit; %zu corrections on the lift\n", pushed, games[0].hits_heard,
                games[2].shots, corrections);
    return pushed > 10 && games[0].hits_heard == games[2].shots && games[2].shots > 0 && corrections == 0 ? 0 : 1;
}
