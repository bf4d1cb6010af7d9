#include "c/systems/peer.hpp"

#include <gambol/io/declarations.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

net::ClientOptions net_options_of(const CallerWorld& world, const gambol_net_options& theirs) {
    net::ClientOptions ours{.world = &world};
    net::Timing& timing = ours.timing;
    timing.dt = dt_or(theirs.dt, timing.dt, "options->dt");
    timing.buffer = amount_or(theirs.buffer, timing.buffer, "options->buffer");
    timing.history = amount_or(theirs.history, timing.history, "options->history");
    timing.guess = amount_or(theirs.guess, timing.guess, "options->guess");
    timing.rewind = amount_or(theirs.rewind, timing.rewind, "options->rewind");
    if (timing.ticks(timing.history) <= timing.ticks(timing.buffer)) {
        refuse("options->history", "must be longer than options->buffer");
    }
    ours.smoothing_rate = amount_or(theirs.smoothing_rate, ours.smoothing_rate, "options->smoothing_rate");
    ours.snap_distance =
        length_or(world.adapter.to_gambol, theirs.snap_distance, ours.snap_distance, "options->snap_distance");
    ours.remote_delay = amount_or(theirs.remote_delay, ours.remote_delay, "options->remote_delay");
    ours.budget = theirs.budget != 0 ? theirs.budget : ours.budget;
    if (constexpr std::size_t least = 100, most = 65'536; ours.budget < least || ours.budget > most) {
        refuse("options->budget", "must be from 100 to 65536");
    }
    return ours;
}

net::BodyState moving_body_from_c(const Conversion& in, const gambol_moving_body& body) {
    const MeshPlacement place = placement_from_c(in, body.placement, "body->placement");
    return {.id = body.id,
            .handle = body.handle,
            .bounds = in(Bounds{from_c(body.bounds.min, "body->bounds"), from_c(body.bounds.max, "body->bounds")}),
            .position = place.position,
            .rotation = place.rotation,
            .velocity = place.velocity,
            .spin = place.spin,
            .kinematic = body.kinematic != 0,
            .asleep = body.asleep != 0};
}

} // namespace

Peer::Peer(const gambol_world* handle, const gambol_net_options* given_options)
    : world(given(handle, "world").world), options(read_or_defaults(given_options, "options")),
      chosen(net_options_of(*world, options)) {}

std::vector<net::BodyState> Peer::fetch_bodies() const {
    constexpr std::uint32_t most_bodies = 100'000;
    std::vector<net::BodyState> bodies;
    for (std::uint32_t index = 0;; ++index) {
        gambol_moving_body body{.size = sizeof body, .id = GAMBOL_NO_BODY};
        call_back("get_body", options.get_body, options.user, index, &body);
        if (body.id == GAMBOL_NO_BODY) {
            break;
        }
        if (index == most_bodies) {
            callback_failed("get_body", "it gave more than 100000 bodies; past the last, leave `body` as it is");
        }
        try {
            bodies.push_back(moving_body_from_c(world->adapter.to_gambol, body));
        } catch (const Failure& failure) {
            callback_failed("get_body", failure.what());
        }
    }
    std::ranges::sort(bodies, {}, &net::BodyState::id);
    if (const auto twice = std::ranges::adjacent_find(bodies, {}, &net::BodyState::id); twice != bodies.end()) {
        callback_failed("get_body", "it gave the id " + std::to_string(twice->id) + " twice");
    }
    return bodies;
}

void Peer::list(std::vector<net::BodyState>& bodies) const {
    attempt([&] { std::ranges::copy(fetch_bodies(), std::back_inserter(bodies)); });
}

void Peer::set(const net::BodyState& body) {
    const Conversion& out = world->adapter.to_engine;
    const gambol_moving_body theirs{.size = sizeof theirs,
                                    .kinematic = body.kinematic ? 1 : 0,
                                    .id = body.id,
                                    .handle = body.handle,
                                    .bounds = to_c(out(body.bounds)),
                                    .placement =
                                        placement_to_c(out, {body.position, body.rotation, body.velocity, body.spin}),
                                    .asleep = body.asleep ? 1 : 0};
    attempt([&] { call_back("set_body", options.set_body, options.user, &theirs); });
}

void Peer::push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) {
    const Conversion& out = world->adapter.to_engine;
    // An angular impulse is a length times an impulse.
    const std::array theirs{to_c(out.vector(linear)), to_c(out.spin(angular) * out.length(out.length(1)))};
    attempt([&] { call_back("push_body", options.push_body, options.user, handle, &theirs[0], &theirs[1]); });
}

gambol_result gambol_input_quantize(const gambol_world* world, gambol_input* input) {
    return guarded(__func__, [&] {
        const Adapter& adapter = given(world, "world").world->adapter;
        const Input rounded = net::quantize(input_from_c(adapter.to_gambol, input, "input"));
        Answer(input, "input").fill(input_to_c(adapter.to_engine, rounded));
    });
}

gambol_result gambol_character_add_event(gambol_character* character, const gambol_event* event) {
    return guarded(__func__, [&] {
        auto& events = to_change(character, "character").output.events;
        Event ours = read_event(event);
        ours.kind = Declarations::keep(ours.kind.text);
        if (!events.push_back(ours)) {
            refuse("character", "has " + std::to_string(events.size()) + " events, which is all that one step can");
        }
    });
}
