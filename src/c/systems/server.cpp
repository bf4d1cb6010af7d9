#include "c/systems/peer.hpp"

#include <gambol/net/seat.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

/// What a roster shares with its seats.
class Host final : public Peer {
public:
    using Peer::Peer;

    void record() {
        if (options.get_body != nullptr) {
            // First, so that a failure changes nothing.
            fetched_ = fetch_bodies();
            sender.record();
        }
        roster.record();
    }

    void list(std::vector<net::BodyState>& bodies) const override {
        bodies.insert(bodies.end(), fetched_.begin(), fetched_.end());
    }

    net::Roster roster{*world, chosen.timing};
    net::BodySender sender{*this, chosen.timing};

private:
    std::vector<net::BodyState> fetched_;
};

} // namespace

struct gambol_roster {
    std::shared_ptr<Host> host;
};

struct gambol_seat {
    std::shared_ptr<Host> host;
    net::Seat seat;
    State own;                       ///< As it was last reported.
    bool attached = false;           ///< The world's state, to that report.
    std::vector<BodyId> hidden{};    ///< Sorted.
    std::optional<net::Seen> seen{}; ///< Once it has been asked for.
};

namespace {

/// Calls `change(seat)`.
template <class Change> gambol_result at_seat(const char* function, gambol_seat* seat, Change change) {
    return guarded(function, [&] { given(seat, "seat").host->serve("seat", [&] { change(*seat); }); });
}

net::Bytes world_bytes(const gambol_seat& self, const std::function<bool(BodyId)>& shows) {
    Host& host = *self.host;
    const std::size_t room = self.seat.room();
    const bool has_bodies = host.options.get_body != nullptr;
    const std::size_t start = has_bodies ? Peer::length_bytes : 0;
    net::Bytes bytes;
    if (host.options.save_world != nullptr) {
        if (room <= start) {
            return bytes;
        }
        const auto capacity = static_cast<std::uint32_t>(has_bodies ? (room - start) / 2 : room);
        std::uint32_t length = 0;
        bytes.resize(start + capacity);
        call_back("save_world", host.options.save_world, host.options.user, self.own.id,
                  reinterpret_cast<std::uint8_t*>(bytes.data()) + start, capacity, &length);
        if (length > capacity) {
            callback_failed("save_world", "it has " + std::to_string(length) + " bytes, but there is room for " +
                                              std::to_string(capacity) + ": send less, or raise options->budget");
        }
        bytes.resize(start + length);
        for (std::size_t place = 0; place < start; ++place) {
            bytes[place] = static_cast<std::byte>(length >> (8 * place));
        }
    }
    if (has_bodies) {
        std::ranges::copy(host.sender.write(self.own, room - bytes.size(), shows), std::back_inserter(bytes));
    }
    return bytes;
}

const net::Seen& seen_from(gambol_seat& self) {
    if (!self.seen) {
        const CallbackWatch watch;
        net::Seen seen = self.seat.seen(*self.host->world);
        watch.check();
        self.seen = std::move(seen);
    }
    return *self.seen;
}

} // namespace

gambol_result gambol_roster_create(const gambol_world* world, const gambol_net_options* options,
                                   gambol_roster** roster) {
    return making(__func__, roster, "roster",
                  [&] { return new gambol_roster{std::make_shared<Host>(world, options)}; });
}

void gambol_roster_destroy(gambol_roster* roster) {
    delete roster;
}

gambol_result gambol_roster_add(gambol_roster* roster, const gambol_character* character, const gambol_input* input) {
    return guarded(__func__, [&] {
        Host& host = *given(roster, "roster").host;
        host.serve("roster", [&] {
            const gambol_character& member = member_of(*host.world, character);
            const Input used = input_from_c(host.world->adapter.to_gambol, input, "input");
            const Output output = host.world->adapter.to_gambol(member.output);
            const CallbackWatch watch;
            require(host.roster.add(member.state, output, member.groups));
            if (host.options.get_body != nullptr) {
                host.sender.add(member.state, used, output.impulses);
            }
            watch.check();
        });
    });
}

gambol_result gambol_roster_record(gambol_roster* roster) {
    return guarded(__func__, [&] {
        Host& host = *given(roster, "roster").host;
        host.serve("roster", [&] { host.record(); });
    });
}

gambol_result gambol_seat_create(gambol_roster* roster, const gambol_character* character, gambol_seat** seat) {
    return making(__func__, seat, "seat", [&] {
        const std::shared_ptr<Host>& host = given(roster, "roster").host;
        const State& first = member_of(*host->world, character).state;
        return new gambol_seat{host, net::Seat(first, host->chosen.timing, host->chosen.budget), first};
    });
}

void gambol_seat_destroy(gambol_seat* seat) {
    delete seat;
}

gambol_result gambol_seat_receive(gambol_seat* seat, const uint8_t* bytes, uint32_t length) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        require(self.seat.receive(read_bytes(bytes, length)), GAMBOL_ERROR_DATA);
    });
}

gambol_result gambol_seat_take_input(gambol_seat* seat, gambol_input* input) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        const Answer answer(input, "input");
        Input taken = self.seat.take_input();
        // A client may send any bits, and a step would refuse those that are no buttons.
        taken.held = taken.held & named_buttons();
        taken.pressed = taken.pressed & named_buttons();
        self.seen.reset();
        answer.fill(input_to_c(self.host->world->adapter.to_engine, taken));
    });
}

gambol_result gambol_seat_report(gambol_seat* seat, const gambol_character* character, const gambol_input* used) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        const CallerWorld& world = *self.host->world;
        const gambol_character& own = member_of(world, character);
        require(self.seat.report(own.state, input_from_c(world.adapter.to_gambol, used, "used"), own.output.events));
        self.own = own.state;
        self.attached = false;
        self.seen.reset();
    });
}

gambol_result gambol_seat_hide(gambol_seat* seat, const uint64_t* ids, uint32_t count) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        const std::span theirs(given(ids, count, "ids"), count);
        self.hidden.assign(theirs.begin(), theirs.end());
        std::ranges::sort(self.hidden);
    });
}

gambol_result gambol_seat_packet(gambol_seat* seat, uint8_t* bytes, uint32_t capacity, uint32_t* length) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        given(bytes, capacity, "bytes");
        given(length, "length");
        const auto shows = [&](BodyId id) { return !std::ranges::binary_search(self.hidden, id); };
        // Asked again in one tick, as with more room, a seat gives the same packet.
        if (!self.attached) {
            require(self.seat.attach(world_bytes(self, shows)), GAMBOL_ERROR_INTERNAL);
            self.attached = true;
        }
        give_bytes(self.seat.packet(self.host->roster, shows), bytes, capacity, length);
    });
}

gambol_result gambol_seat_get_status(const gambol_seat* seat, gambol_seat_status* status) {
    return guarded(__func__, [&] {
        const net::Seat::Counts& counts = given(seat, "seat").seat.counts();
        Answer(status, "status").fill({.on_time = counts.on_time, .late = counts.late, .guessed = counts.guessed});
    });
}

gambol_result gambol_seat_cast_ray(gambol_seat* seat, const gambol_ray* ray, gambol_hit* hit) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        const Adapter& adapter = self.host->world->adapter;
        const gambol_ray theirs = read(ray, "ray");
        const Answer answer(hit, "hit");
        const DVec3 origin = position_from_c(adapter.to_gambol, theirs.origin, "ray->origin");
        const Vec3 path = vector_from_c(adapter.to_gambol, theirs.path, "ray->path");
        const std::optional<Hit> first = net::cast_ray(seen_from(self).others, origin, path);
        answer.fill(hit_to_c(adapter.to_engine, first.value_or(miss_at(origin + DVec3(path)))));
    });
}

gambol_result gambol_seat_copy_seen(gambol_seat* seat, uint64_t id, gambol_character* character, int32_t* seen) {
    return at_seat(__func__, seat, [&](gambol_seat& self) {
        gambol_character& copy = given(character, "character");
        int32_t& was_seen = given(seen, "seen");
        const net::Seen& picture = seen_from(self);
        const auto other = std::ranges::find(picture.others, id, &State::id);
        was_seen = id == picture.own.id || other != picture.others.end() ? 1 : 0;
        if (was_seen != 0) {
            overwrite(copy, id == picture.own.id ? picture.own : *other);
        }
    });
}
