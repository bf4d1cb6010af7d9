#include "c/systems/peer.hpp"

using namespace gambol;
using namespace gambol::c;

namespace {

/// Of an event that was not predicted, a seat sends only the kind's id.
Event with_text(Event event) {
    const auto* built_in = std::ranges::find(events::all, event.kind);
    event.kind = built_in != events::all.end() ? *built_in : event.kind;
    return event;
}

} // namespace

struct gambol_client final : Peer, net::SharedWorld {
    gambol_client(const gambol_profile* profile, const gambol_world* handle, const gambol_net_options* given_options)
        : Peer(handle, given_options), character{given(profile, "profile").profile, world},
          client([this](State& state, const Input& input) { return simulate(state, input); }, sharing()) {
        character.groups = groups_or_all(options.groups);
        character.user = options.step_user;
        if (options.get_body != nullptr) {
            given(options.set_body, "options->set_body");
            given(options.push_body, "options->push_body");
            const auto step_other = [this](State& state, const Input& input, const Crowd& crowd) {
                Output output;
                attempt([&] {
                    overwrite(character, state);
                    output = try_step(character, input, chosen.timing.dt, options.crowd != 0 ? &crowd : nullptr);
                    state = character.state;
                });
                return output;
            };
            receiver.emplace(*this, step_other, chosen);
        }
        if (options.check_world != nullptr) {
            given(options.restore_world, "options->restore_world");
        }
    }

    [[nodiscard]] net::ClientOptions sharing() {
        net::ClientOptions ours = chosen;
        ours.shared = options.get_body != nullptr || options.restore_world != nullptr ? this : nullptr;
        return ours;
    }

    const Crowd& expected_crowd() {
        const CallbackWatch watch;
        const Crowd& crowd = client.crowd(character.groups);
        watch.check();
        return crowd;
    }

    void call_for_tick(const char* name, gambol_tick_callback callback, Tick tick) {
        const Tick before = character.state.tick;
        call_back(name, callback, options.user, &character, tick, client.replaying() ? 1 : 0);
        if (character.state.tick != before) {
            callback_failed(name, "it stepped the character, or gave it the state of another tick");
        }
    }

    Output simulate(State& state, const Input& input) {
        Output output;
        const bool ran = attempt([&] {
            overwrite(character, state);
            call_for_tick("before_step", options.before_step, state.tick + 1);
            output = try_step(character, input, chosen.timing.dt, options.crowd != 0 ? &expected_crowd() : nullptr);
            call_for_tick("after_step", options.after_step, state.tick + 1);
            output.events = character.output.events;
            state = character.state;
        });
        state.tick += ran ? 0 : 1;
        return ran ? output : Output{};
    }

    /// The game's own bytes, and those of bodies. Nothing if they are cut short.
    [[nodiscard]] std::optional<std::pair<net::ByteView, net::ByteView>> split(net::ByteView bytes) const {
        if (!receiver || options.restore_world == nullptr || bytes.empty()) {
            return std::pair(bytes, bytes);
        }
        const net::ByteView rest = bytes.subspan(std::min(length_bytes, bytes.size()));
        std::size_t length = 0;
        for (std::size_t place = 0; place < bytes.size() - rest.size(); ++place) {
            length |= std::to_integer<std::size_t>(bytes[place]) << (8 * place);
        }
        return length_bytes + length <= bytes.size()
                   ? std::optional(std::pair(rest.first(length), rest.subspan(length)))
                   : std::nullopt;
    }

    template <class Callback, class... More>
    void call_with_world(const char* name, Callback callback, Tick tick, net::ByteView bytes, More... more) {
        attempt([&] {
            call_back(name, callback, options.user, tick, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                      static_cast<std::uint32_t>(bytes.size()), more...);
        });
    }

    Status restore(const State& own, net::ByteView bytes) override {
        const auto parts = split(bytes);
        // A replay follows in any case, so the world goes back even with no news.
        const auto [games, bodies] = parts.value_or(std::pair<net::ByteView, net::ByteView>());
        call_with_world("restore_world", options.restore_world, own.tick, games);
        const Status status = receiver ? receiver->restore(own, bodies) : Status{};
        return parts ? status : Status{"the world's state is cut short"};
    }

    void keep(const State& own) override {
        if (receiver) {
            receiver->keep(own);
        }
    }

    bool agrees(const State& own, net::ByteView bytes) override {
        const auto parts = split(bytes);
        if (!parts || (receiver && !receiver->agrees(own, parts->second))) {
            return false;
        }
        std::int32_t agreed = options.restore_world == nullptr ? 1 : 0;
        call_with_world("check_world", options.check_world, own.tick, parts->first, &agreed);
        return agreed != 0;
    }

    void smooth(BodyId id, float share, DVec3& position, Quat& rotation) const override {
        if (receiver) {
            receiver->smooth(id, share, position, rotation);
        }
    }

    void update_view(float dt, float share) {
        client.update_view(dt, share);
        if (receiver) {
            receiver->update_view(dt);
        }
        if (!client.started()) {
            return;
        }
        const CallbackWatch watch;
        std::vector<State> others = client.drawn_others();
        watch.check();
        view = {share, client.drawn(share), client.output(), std::move(others), client.take_corrections()};
        for (const auto& [tick, event] : client.take_events()) {
            view.events.push_back({view.own->id, tick, with_text(event)});
        }
        view.own_events = view.events.size();
        std::ranges::copy(client.take_other_events(), std::back_inserter(view.events));
    }

    /// Overwrites `copy` with a drawn state, and the view's events of that character.
    void show(const State& state, gambol_character& copy) const {
        overwrite(copy, state);
        for (const net::OtherEvent& other : view.events) {
            if (other.character == state.id) {
                copy.output.events.push_back(other.event);
            }
        }
    }

    struct Frame {
        float alpha = 1;
        std::optional<State> own{};
        Output output{};
        std::vector<State> others{};
        std::vector<net::Correction> corrections{};
        std::vector<net::OtherEvent> events{}; ///< Its own first.
        std::size_t own_events = 0;
    };

    gambol_character character; ///< What each tick is run on, and is lent to callbacks.
    std::optional<net::BodyReceiver> receiver;
    net::Client client;
    Frame view;
};

gambol_result gambol_client_create(const gambol_profile* profile, const gambol_world* world,
                                   const gambol_net_options* options, gambol_client** client) {
    return making(__func__, client, "client", [&] { return new gambol_client(profile, world, options); });
}

void gambol_client_destroy(gambol_client* client) {
    delete client;
}

gambol_result gambol_client_receive(gambol_client* client, const uint8_t* bytes, uint32_t length) {
    return guarded(__func__, [&] {
        gambol_client& self = given(client, "client");
        self.serve("client", [&] { require(self.client.receive(read_bytes(bytes, length)), GAMBOL_ERROR_DATA); });
    });
}

gambol_result gambol_client_advance(gambol_client* client, const gambol_input* input) {
    return guarded(__func__, [&] {
        gambol_client& self = given(client, "client");
        self.serve("client", [&] { self.client.advance(input_from_c(self.world->adapter.to_gambol, input, "input")); });
    });
}

gambol_result gambol_client_packet(const gambol_client* client, uint8_t* bytes, uint32_t capacity, uint32_t* length) {
    return guarded(__func__, [&] { give_bytes(given(client, "client").client.packet(), bytes, capacity, length); });
}

gambol_result gambol_client_get_status(const gambol_client* client, gambol_client_status* status) {
    return guarded(__func__, [&] {
        const gambol_client& self = given(client, "client");
        Answer(status, "status")
            .fill({.started = self.client.started() ? 1 : 0,
                   .connected = self.client.connected() ? 1 : 0,
                   .event_count = static_cast<uint32_t>(self.view.events.size()),
                   .other_count = static_cast<uint32_t>(self.view.others.size()),
                   .correction_count = static_cast<uint32_t>(self.view.corrections.size()),
                   .pace = self.client.pace()});
    });
}

gambol_result gambol_client_update_view(gambol_client* client, float dt, float alpha) {
    return guarded(__func__, [&] {
        gambol_client& self = given(client, "client");
        self.serve("client", [&] { self.update_view(not_negative(dt, "dt"), from_c(alpha, "alpha")); });
    });
}

gambol_result gambol_client_event(const gambol_client* client, uint32_t index, gambol_net_event* event) {
    return guarded(__func__, [&] {
        const gambol_client::Frame& view = given(client, "client").view;
        const Answer answer(event, "event");
        const net::OtherEvent& ours = item_of(view.events, index, "events");
        answer.fill({.value = ours.event.value,
                     .body = ours.event.body,
                     .character = ours.character,
                     .tick = ours.tick,
                     .kind = to_c(ours.event.kind.text),
                     .kind_id = ours.event.kind.id,
                     .own = index < view.own_events ? 1 : 0});
    });
}

gambol_result gambol_client_correction(const gambol_client* client, uint32_t index, gambol_correction* correction) {
    return guarded(__func__, [&] {
        const gambol_client& self = given(client, "client");
        const Answer answer(correction, "correction");
        const net::Correction& ours = item_of(self.view.corrections, index, "corrections");
        answer.fill({.shift = to_c(self.world->adapter.to_engine.vector(Vec3(ours.to - ours.from))),
                     .tick = ours.tick,
                     .field = to_c(ours.field)});
    });
}

gambol_result gambol_client_other(const gambol_client* client, uint32_t index, uint64_t* id) {
    return guarded(__func__,
                   [&] { given(id, "id") = item_of(given(client, "client").view.others, index, "others").id; });
}

gambol_result gambol_client_copy_own(const gambol_client* client, int32_t which, gambol_character* character) {
    return guarded(__func__, [&] {
        const gambol_client& self = given(client, "client");
        gambol_character& copy = to_change(character, "character");
        constant_from_c(which, GAMBOL_OWN_CONFIRMED, "which", "GAMBOL_OWN_");
        if (!self.client.started()) {
            refuse("client", "has not started: no packet has come from the server");
        }
        if (which != GAMBOL_OWN_DRAWN) {
            overwrite(copy, which == GAMBOL_OWN_PREDICTED ? self.client.state() : self.client.server_state());
            return;
        }
        if (!self.view.own) {
            refuse("client", "has had no gambol_client_update_view since it started");
        }
        self.show(*self.view.own, copy);
        const Output touched = copy.world->adapter.to_engine(self.view.output);
        copy.output.contacts = touched.contacts;
        copy.output.limbs = touched.limbs;
    });
}

gambol_result gambol_client_copy_other(const gambol_client* client, uint32_t index, gambol_character* character) {
    return guarded(__func__, [&] {
        const gambol_client& self = given(client, "client");
        self.show(item_of(self.view.others, index, "others"), to_change(character, "character"));
    });
}

gambol_result gambol_client_smooth_body(const gambol_client* client, uint64_t id, gambol_dvec3* position,
                                        gambol_quat* rotation) {
    return guarded(__func__, [&] {
        const gambol_client& self = given(client, "client");
        const auto& [in, out] = self.world->adapter;
        DVec3 place = position_from_c(in, given(position, "position"), "position");
        Quat turn = in.rotation(from_c(given(rotation, "rotation"), "rotation"));
        self.smooth(id, self.view.alpha, place, turn);
        *position = to_c(out.position(place));
        *rotation = to_c(out.rotation(turn));
    });
}
