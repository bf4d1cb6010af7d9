#include "net/others/briefing.hpp"
#include "net/packets.hpp"

#include <gambol/net/seat.hpp>

#include <map>
#include <utility>

namespace gambol::net {

using namespace detail;

namespace {

/// Seconds. A player's own character is drawn a tick or two behind its input, or a frame if that is longer.
constexpr float longest_frame = 0.05F;

/// Whether it has any of a game's own.
bool is_games(Buttons buttons) {
    return buttons.bits >> static_cast<unsigned>(Button::game_1) != 0;
}

} // namespace

struct Seat::Parts {
    Timing timing;
    std::size_t budget;
    Snapshot latest;
    Bytes world{};
    Snapshots sent{};
    Bytes last_packet{};
    std::optional<Tick> confirmed{}; ///< The newest snapshot that the client has.
    Briefing briefing{timing};
    std::optional<Register> own_register{}; ///< For a game that has no roster.
    std::deque<State> recent{latest.own};   ///< One for each tick.

    Tick taken = 0; ///< The tick that the last input taken led to.
    std::map<Tick, Command> waiting{};
    Command last{}; ///< The newest whose time has come.
    Tick last_tick = 0;
    Input given{};
    Command picture{}; ///< What the player saw as it gave that.
    Buttons late_presses{};
    /// Late inputs with a press of a game's button, which may be a shot: it needs its own look, bytes and picture.
    std::deque<std::pair<Tick, Command>> late_shots{};
    Counts counts{};

    void add(Tick tick, const Command& command) {
        if (tick > taken + timing.ticks(timing.history)) {
            return;
        }
        latest.newest_input = std::max(latest.newest_input.value_or(0), tick);
        if (tick > taken) {
            counts.on_time += waiting.try_emplace(tick, command).second ? 1 : 0;
        } else if (tick > last_tick) {
            // Its tick has gone, but a jump that comes late is better than none.
            if (taken - tick < timing.ticks(timing.guess)) {
                const Buttons presses = command.input.pressed | (command.input.held - last.input.held);
                if (is_games(presses)) {
                    late_shots.emplace_back(tick, command).second.input.pressed = presses;
                } else {
                    late_presses = late_presses | presses;
                }
            }
            last = command;
            last_tick = tick;
            ++counts.late;
        }
    }

    /// One in each tick that has no such press of its own, for as long as it counts.
    void give_late_shot(Buttons held_before) {
        std::erase_if(late_shots,
                      [&](const auto& shot) { return taken - shot.first > 2 * timing.ticks(timing.guess); });
        if (late_shots.empty() ||
            is_games(given.pressed | (given.held - held_before - late_shots.front().second.input.pressed))) {
            return;
        }
        const auto& [tick, shot] = late_shots.front();
        given = {given.move, shot.input.look, given.held, given.pressed | shot.input.pressed, shot.input.game};
        const double since = static_cast<double>(taken - tick) * Command::steps_per_tick;
        picture = shot;
        picture.others_ago = static_cast<std::uint16_t>(std::min<double>(shot.others_ago + since, UINT16_MAX));
        late_shots.pop_front();
    }

    [[nodiscard]] Bytes head() const { return write_head(latest, find_snapshot(sent, confirmed), budget); }
    /// The client keeps the first packet of a tick, so a second one must say the same.
    [[nodiscard]] bool has_sent() const { return !sent.empty() && sent.back().own.tick == latest.own.tick; }

    void send(const Register& all, const Audience& audience) {
        last_packet = head();
        constexpr std::size_t count_size = 3;
        put_world(last_packet, last_packet.size() + count_size + world.size() <= budget ? world : ByteView());
        const Bytes entries = briefing.write(all, latest.own, audience, budget - std::min(budget, last_packet.size()));
        last_packet.insert(last_packet.end(), entries.begin(), entries.end());
        counts.views += briefing.last_count();
        counts.view_bytes += entries.size();
        remember(sent, {latest.own}, timing.ticks(timing.history));
    }

    /// The character as it was drawn at `tick`.
    [[nodiscard]] State own_at(double tick) const {
        const double place =
            std::clamp(tick - static_cast<double>(recent.front().tick), 0.0, static_cast<double>(recent.size() - 1));
        const auto index = static_cast<std::size_t>(place);
        return blend(recent[index], recent[std::min(index + 1, recent.size() - 1)],
                     static_cast<float>(place - std::floor(place)));
    }
};

Seat::Seat(const State& first, const Timing& timing, std::size_t budget)
    : parts_(std::make_unique<Parts>(Parts{.timing = timing,
                                           .budget = budget,
                                           .latest = {.own = first},
                                           .taken = first.tick,
                                           .last = {quantize({.look = first.look})},
                                           .last_tick = first.tick})) {}
Seat::Seat(Seat&& other) noexcept = default;
Seat& Seat::operator=(Seat&& other) noexcept = default;
Seat::~Seat() = default;

Status Seat::receive(ByteView packet) {
    InputPacket read;
    if (Status status = read_packet(packet, read); !status.ok()) {
        return status;
    }
    if (read.snapshot > parts_->confirmed && find_snapshot(parts_->sent, read.snapshot) != nullptr) {
        parts_->confirmed = read.snapshot;
    }
    if (read.snapshot) {
        // The lowest bit is for the snapshot itself.
        for (std::uint64_t bits = std::uint64_t{read.earlier} << 1U | 1U; bits != 0; bits &= bits - 1) {
            parts_->briefing.confirm(*read.snapshot - std::countr_zero(bits));
        }
    }
    for (Tick tick = read.end - read.commands.size(); const Command& command : read.commands) {
        parts_->add(tick++, command);
    }
    return {};
}

Input Seat::take_input() {
    Parts& parts = *parts_;
    const Buttons held_before = parts.given.held;
    if (const auto found = parts.waiting.extract(++parts.taken)) {
        // A button that was wrongly guessed to be still down would hide this press.
        const Buttons hidden = (found.mapped().input.held - parts.last.input.held) & parts.given.held;
        parts.last = found.mapped();
        parts.given = parts.last.input;
        parts.given.pressed = parts.given.pressed | hidden;
        parts.last_tick = parts.taken;
    } else {
        const bool recent = parts.taken - parts.last_tick <= parts.timing.ticks(parts.timing.guess);
        parts.given = recent ? continued(parts.last.input) : Input{.look = parts.last.input.look};
        ++parts.counts.guessed;
    }
    parts.given.pressed = parts.given.pressed | std::exchange(parts.late_presses, {});
    parts.picture = parts.last;
    parts.give_late_shot(held_before);
    return parts.given;
}

Status Seat::report(const State& state, const Input& used, std::span<const Event> events) {
    Parts& parts = *parts_;
    if (state.tick != parts.taken) {
        return {"the state is of tick " + std::to_string(state.tick) + ", but the last input was for tick " +
                std::to_string(parts.taken) + ": step once for each input, and keep the tick when you spawn again"};
    }
    Snapshot& latest = parts.latest;
    latest.own = state;
    parts.world.clear();
    if (parts.recent.back().tick + 1 != state.tick) {
        parts.recent.clear();
    }
    parts.recent.push_back(state);
    if (parts.recent.size() > parts.timing.ticks(longest_frame) + 3) {
        parts.recent.pop_front();
    }
    latest.override = Override::between(parts.given, used);
    for (const Event& event : events) {
        latest.events.push_back({state.tick, event});
    }
    std::erase_if(latest.events, [&](const TimedEvent& timed) {
        return timed.tick <= parts.confirmed || state.tick - timed.tick > parts.timing.ticks(parts.timing.history);
    });
    return {};
}

Seen Seat::seen(const World& world) const {
    const Parts& parts = *parts_;
    const Timing& timing = parts.timing;
    const auto now = static_cast<double>(parts.taken);
    const Tick limit = std::min(timing.ticks(std::min(timing.rewind, timing.history)), parts.taken);
    const double others_ago = std::min(parts.picture.others_ago / Command::steps_per_tick, static_cast<double>(limit));
    const double own_ago =
        std::min(parts.picture.own_ago / Command::steps_per_tick, static_cast<double>(timing.ticks(longest_frame) + 2));
    Moment moment(&world, timing, parts.taken, static_cast<float>(own_ago) * timing.dt);
    Seen seen{parts.own_at(now - own_ago),
              parts.briefing.drawn({now - others_ago, parts.picture.packets}, parts.taken - limit, moment),
              static_cast<float>(others_ago) * timing.dt};
    seen.own.look = parts.given.look;
    return seen;
}

std::size_t Seat::room() const {
    return (parts_->budget - std::min(parts_->budget, parts_->head().size())) / 2;
}

Status Seat::attach(ByteView world) {
    if (const std::size_t most = room(); world.size() > most) {
        return {"the world's state has " + std::to_string(world.size()) + " bytes, but there is room for " +
                std::to_string(most) + ": send less, or raise the seat's budget"};
    }
    parts_->world.assign(world.begin(), world.end());
    return {};
}

Bytes Seat::packet(const Roster& roster, const std::function<bool(BodyId)>& shows) {
    if (!parts_->has_sent()) {
        parts_->send(*roster.register_, {parts_->latest.own.id, shows});
    }
    return parts_->last_packet;
}

Bytes Seat::packet(std::span<const State> others) {
    Parts& parts = *parts_;
    if (!parts.has_sent()) {
        Register& all = parts.own_register ? *parts.own_register : parts.own_register.emplace(nullptr, parts.timing);
        const Tick elapsed = parts.sent.empty() ? 1 : parts.latest.own.tick - parts.sent.back().own.tick;
        const Output nothing;
        for (const State& other : others) {
            // Of two with one id, the first is sent.
            static_cast<void>(all.add(other, nothing, ~std::uint64_t{0}, elapsed));
        }
        all.record(elapsed);
        parts.send(all, {std::nullopt, {}});
    }
    return parts.last_packet;
}

const Seat::Counts& Seat::counts() const {
    return parts_->counts;
}

} // namespace gambol::net
