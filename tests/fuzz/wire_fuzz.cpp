#include "memory/gymnasium.hpp"
#include "net/others/entries.hpp"
#include "net/packets.hpp"

#include <gambol/net/bodies.hpp>
#include <gambol/net/seat.hpp>

#include <cstdlib>

namespace {

using namespace gambol;
using namespace gambol::net;

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

/// A character in the middle of its moves.
struct Subject {
    explicit Subject(test::Repertoire repertoire) : gymnasium(repertoire, 2), state(gymnasium.arena.start) {
        Cache cache;
        for (int tick = 0; tick < 200; ++tick) {
            gymnasium.play(state, cache);
        }
    }

    test::Gymnasium gymnasium;
    State state;
};

/// Whatever is accepted must come back the same, and be safe to step.
void try_state(ByteView bytes, const Subject& subject) {
    // The first three bytes name the base, which the fuzzer need not guess.
    Bytes delta;
    encode_delta(subject.state, subject.state, delta);
    delta.resize(3);
    delta.insert(delta.end(), bytes.begin(), bytes.end());
    ByteView view = delta;
    State state;
    if (!decode_delta(view, subject.state, state).ok()) {
        return;
    }
    Bytes whole;
    encode(state, whole);
    view = whole;
    State again;
    require(decode(view, again).ok() && first_difference(state, again).empty());
    Cache cache;
    for (int tick = 0; tick < 2; ++tick) {
        subject.gymnasium.play(state, cache);
        require(is_finite(state.position) && is_finite(state.velocity));
    }
}

void try_input(ByteView bytes) {
    Input input;
    if (decode(bytes, input).ok()) {
        require(!net::detail::Override::between(input, quantize(input)).any());
    }
}

/// News of others, twice over, so that the second may build on the first.
void try_entries(ByteView bytes, const Subject& subject) {
    using namespace net::detail;
    const Timing timing;
    Sightings known;
    for (Tick tick = 100; const ByteView half : {bytes.first(bytes.size() / 2), bytes.subspan(bytes.size() / 2)}) {
        std::vector<ViewEntry> entries;
        for (const ViewEntry& entry :
             read_entries(half, ++tick, timing.dt, known, entries).ok() ? entries : std::vector<ViewEntry>()) {
            known.add(entry.slot, {tick, entry.view});
        }
    }
    Moment moment(&subject.gymnasium.arena.world, timing, 120, 0.01F);
    for (const Sightings::Track& track : known.tracks()) {
        if (const std::optional<State> drawn = Interval::of(track, {101.5}).state_at(101.5, timing.dt, moment)) {
            require(is_finite(drawn->position) && is_finite(drawn->velocity) &&
                    is_finite(orientation(*drawn) * drawn->up));
        }
    }
}

/// Two bodies, in place of an engine.
struct Pair final : MovingBodies {
    void list(std::vector<BodyState>& all) const override { all.assign(bodies.begin(), bodies.end()); }
    void set(const BodyState& body) override {
        require(is_finite(body.position) && is_finite(body.velocity) && is_finite(body.rotation * body.spin));
        bodies.at(body.handle) = body;
    }
    void push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) override {
        require(handle < bodies.size() && is_finite(linear) && is_finite(angular));
    }

    std::array<BodyState, 2> bodies{BodyState{.id = 1, .velocity = Vec3(1)}, BodyState{.id = 2, .handle = 1}};
};

StepOther stepper_of(const Subject& subject) {
    return [&](State& state, const Input&, const Crowd&) {
        Cache cache;
        return subject.gymnasium.play(state, cache);
    };
}

void try_bodies(ByteView bytes, const Subject& subject) {
    Pair bodies;
    BodyReceiver receiver(bodies, stepper_of(subject));
    receiver.keep(subject.state);
    static_cast<void>(receiver.agrees(subject.state, bytes));
    static_cast<void>(receiver.restore(subject.state, bytes));
    receiver.keep(subject.state);
    DVec3 position{0};
    Quat rotation = no_rotation;
    receiver.smooth(1, 0.5F, position, rotation);
    require(is_finite(position) && is_finite(rotation * Vec3(1)));
}

/// A client and its seat talk, and each also gets packets that the bytes have spoiled.
void try_packets(ByteView bytes, const Subject& subject) {
    const auto simulate = [](State& state, const Input& input) {
        ++state.tick;
        state.look = input.look;
        return Output{};
    };
    State truth = subject.state;
    const Timing timing{.history = 0.5F};
    const World& world = subject.gymnasium.arena.world;
    State other = subject.state;
    other.id = 9;
    Pair true_bodies;
    true_bodies.bodies[0].bounds = {other.position, other.position};
    Pair bodies;
    BodySender sender(true_bodies, timing);
    BodyReceiver receiver(bodies, [](State&, const Input&, const Crowd&) { return Output{}; });
    Roster roster(world, timing);
    Client client(simulate, {.timing = timing, .world = &world, .shared = &receiver});
    Seat seat(truth, timing);
    const auto spoiled = [&](Bytes packet) {
        // A count of pairs, and then pairs of a place and a byte. A place past the end makes it longer.
        for (auto pairs = bytes.empty() ? 0 : std::to_integer<int>(bytes[0]) % 8; pairs > 0 && bytes.size() > 2;
             --pairs) {
            const std::size_t place = std::to_integer<std::size_t>(bytes[1]) % (packet.size() + 1);
            packet.resize(std::max(packet.size(), place + 1));
            packet[place] = bytes[2];
            bytes = bytes.subspan(2);
        }
        bytes = bytes.subspan(bytes.empty() ? 0 : 1);
        return packet;
    };
    static_cast<void>(client.receive(bytes));
    static_cast<void>(seat.receive(bytes));
    for (int tick = 0; tick < 20; ++tick) {
        static_cast<void>(seat.receive(spoiled(client.packet())));
        const Input input = seat.take_input();
        simulate(truth, input);
        require(
            seat.report(truth, tick % 5 == 0 ? Input{.move = {1, 0}} : input, std::array{Event{events::land}}).ok());
        Output output;
        output.events.push_back({tick % 2 == 0 ? events::jump : "own", 1, 2});
        other.position.x += 0.1;
        require(roster.add(other, output).ok());
        sender.add(other, input, {});
        roster.record();
        sender.record();
        require(seat.attach(sender.write(truth, seat.room())).ok());
        static_cast<void>(client.receive(spoiled(seat.packet(roster))));
        static_cast<void>(cast_ray(seat.seen(world).others, other.position, Vec3(1)));
        static_cast<void>(client.crowd());
        client.take_other_events();
        client.advance({.move = {0, tick % 2}, .game = GameInput::of(tick / 4)});
        client.update_view(timing.dt);
        require(validate(client.server_state()).ok() && std::isfinite(client.pace()));
        for (const State& drawn : client.drawn_others()) {
            require(is_finite(drawn.position));
        }
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using test::Repertoire;
    static const std::array<Subject, 4> subjects{Subject(Repertoire::acrobat), Subject(Repertoire::parkour),
                                                 Subject(Repertoire::limbs), Subject(Repertoire::sand)};
    if (size > 0) {
        const ByteView bytes = std::as_bytes(std::span(data, size)).subspan(1);
        const Subject& subject = subjects[data[0] % subjects.size()];
        try_input(bytes);
        constexpr std::array trials{try_state, try_entries, try_bodies, try_packets};
        trials[data[0] / 64](bytes, subject);
    }
    return 0;
}
