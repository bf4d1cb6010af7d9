#include "net/event_ledger.hpp"
#include "net/others/company.hpp"
#include "net/packets.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/net/client.hpp>

#include <algorithm>
#include <utility>

namespace gambol::net {

using namespace detail;

struct Client::Parts {
    struct Prediction {
        Command command;
        State state;
    };

    Parts(Simulate step, const ClientOptions& chosen)
        : simulate(std::move(step)), options(chosen),
          events(chosen.timing.ticks(chosen.timing.guess + chosen.timing.buffer)), company(chosen) {}

    Simulate simulate;
    ClientOptions options;
    EventLedger events;
    Company company;
    Snapshots snapshots;
    /// One for each tick after the newest snapshot.
    std::deque<Prediction> predictions;
    /// Inputs for ticks that the server had run before it had them, in order up to the newest snapshot's.
    std::deque<Command> overdue;
    State present;
    State previous;
    Output output;
    Input last_input;
    std::vector<Correction> corrections;

    bool connected = false;
    Tick leapt_to = 0;   ///< Reports on inputs before this one are out of date.
    Tick reports = 0;    ///< Since then.
    double buffered = 0; ///< The mean number of ticks by which inputs are early.
    DVec3 view_offset{0};
    float alpha = 1;
    double drawn_tick = 0; ///< Of its own character, in the last frame.

    bool replaying = false;
    Crowd crowd;
    CarrierTracker tracker; ///< Of its own character, in place of a world.
    Carriers last_carriers;

    [[nodiscard]] const Snapshot& newest() const { return snapshots.back(); }
    [[nodiscard]] Tick history() const { return options.timing.ticks(options.timing.history); }
    [[nodiscard]] double wanted_buffer() const {
        return static_cast<double>(options.timing.ticks(options.timing.buffer));
    }

    void start_again() { *this = Parts(std::move(simulate), options); }

    void run(Prediction& prediction) {
        previous = present;
        output = simulate(present, newest().override.applied_to(prediction.command.input));
        prediction.state = present;
        events.predict(present.tick, output.events);
        if (options.shared != nullptr) {
            options.shared->keep(present);
        }
    }

    void predict(const Input& input) {
        if (predictions.size() >= history()) {
            previous = present;
            return;
        }
        // Rounded up, so that the server comes to the same whole tick.
        const auto steps_since = [&](double tick) {
            const double steps = std::ceil((static_cast<double>(present.tick + 1) - tick) * Command::steps_per_tick);
            return static_cast<std::uint16_t>(std::clamp<double>(steps, 0, UINT16_MAX));
        };
        const Sight& sight = company.sight();
        last_input = input;
        run(predictions.emplace_back(
            Prediction{{input, steps_since(sight.tick), steps_since(drawn_tick), sight.packets}, {}}));
        if (options.world == nullptr) {
            last_carriers = tracker.carriers();
            tracker.follow(present, {}, nullptr, options.timing);
        }
    }

    /// Drops the predictions up to the newest snapshot, and returns the one for its tick.
    std::optional<State> take_prediction(Tick ticks_on) {
        std::optional<State> predicted;
        for (Tick tick = 1; tick <= ticks_on && !predictions.empty(); ++tick) {
            overdue.push_back(predictions.front().command);
            predicted = tick == ticks_on ? std::optional(predictions.front().state) : std::nullopt;
            predictions.pop_front();
        }
        const Tick missing = newest().own.tick - std::min(newest().newest_input.value_or(0), newest().own.tick);
        while (overdue.size() > (predicted ? std::min(missing, history()) : 0)) {
            overdue.pop_front();
        }
        return predicted;
    }

    /// `field` is empty if only the world differed.
    void replay(std::string_view field) {
        const State before = present;
        events.rewind();
        previous = present = newest().own;
        replaying = true;
        for (Prediction& prediction : predictions) {
            run(prediction);
        }
        replaying = false;
        view_offset += before.position - present.position;
        if (!connected || before.teleports != present.teleports || glm::length(view_offset) > options.snap_distance) {
            view_offset = DVec3(0);
        }
        constexpr std::size_t most_kept = 1024;
        if (connected && !field.empty() && corrections.size() < most_kept) {
            corrections.push_back({newest().own.tick, field, before.position, present.position});
        }
    }

    /// Runs ahead at once if inputs are late, which is how it first finds its lead. `pace` does the rest.
    void keep_time() {
        const Snapshot& snapshot = newest();
        if (!snapshot.newest_input || *snapshot.newest_input < leapt_to) {
            return;
        }
        const auto early = static_cast<double>(static_cast<std::int64_t>(*snapshot.newest_input - snapshot.own.tick));
        constexpr double least_share = 0.05;
        buffered += (early - buffered) * std::max(1.0 / static_cast<double>(++reports), least_share);
        // One report says little on a line that jitters.
        const bool settled = reports >= options.timing.ticks(2 * options.timing.buffer);
        if (buffered >= (connected || !settled ? 0 : wanted_buffer() - 1)) {
            connected = connected || settled;
            return;
        }
        const double leap = std::min(wanted_buffer() - buffered, static_cast<double>(history()));
        for (int tick = 0; tick < leap; ++tick) {
            predict(continued(last_input));
        }
        leapt_to = present.tick;
        reports = 0;
        buffered = wanted_buffer();
    }

    Status take(Snapshot snapshot, ByteView world) {
        const bool first = snapshots.empty();
        const Tick last = first ? snapshot.own.tick : newest().own.tick;
        remember(snapshots, std::move(snapshot), 2 * history());
        const State& truth = newest().own;
        std::vector<TimedEvent> reported = newest().events;
        std::erase_if(reported, [&](const TimedEvent& timed) { return timed.tick <= last; });
        events.confirm(std::move(reported), truth.tick);
        const std::optional<State> predicted = take_prediction(truth.tick - last);
        const std::string_view field = predicted ? first_difference(*predicted, truth) : "tick";
        Status status;
        if (SharedWorld* shared = options.shared;
            !field.empty() || (shared != nullptr && !shared->agrees(truth, world))) {
            status = shared != nullptr ? shared->restore(truth, world) : Status{};
            replay(field);
        }
        events.settle(truth.tick);
        if (first) {
            last_input = quantize({.look = truth.look});
        }
        // With no lead at all it would be overtaken before it could send anything.
        while (predictions.empty() || (!predicted && static_cast<double>(predictions.size()) < wanted_buffer() &&
                                       predictions.size() < history())) {
            predict(continued(last_input));
        }
        keep_time();
        return status;
    }
};

Client::Client(Simulate simulate, const ClientOptions& options)
    : parts_(std::make_unique<Parts>(std::move(simulate), options)) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Status Client::receive(ByteView packet) {
    Snapshot snapshot;
    Tail tail;
    Status status = read_packet(packet, parts_->snapshots, snapshot, tail);
    const Tick tick = snapshot.own.tick;
    // No packet is that late. The one that seemed newest was damaged, or the server has started again.
    if (status.ok() && parts_->predictions.size() >= parts_->history() &&
        tick + parts_->history() < server_state().tick) {
        parts_->start_again();
    }
    Parts& parts = *parts_;
    if (!status.ok() || !parts.company.wants(tick)) {
        return status;
    }
    std::vector<ViewEntry> entries;
    if (status = parts.company.read(tail.entries, tick, entries); !status.ok()) {
        return status;
    }
    // One that has been overtaken still has news of the others.
    parts.company.take(tick, std::move(entries));
    return !started() || tick > server_state().tick ? parts.take(std::move(snapshot), tail.world) : Status{};
}

void Client::advance(const Input& input) {
    if (started()) {
        parts_->predict(connected() ? quantize(input) : parts_->last_input);
    }
}

Bytes Client::packet() const {
    const Parts& parts = *parts_;
    InputPacket packet;
    if (started()) {
        const Tick now = parts.newest().own.tick;
        packet.snapshot = now;
        packet.earlier = parts.company.earlier_packets();
        packet.commands.assign(parts.overdue.begin(), parts.overdue.end());
        for (const Parts::Prediction& prediction : parts.predictions) {
            packet.commands.push_back(prediction.command);
        }
        packet.end = now + parts.predictions.size() + 1;
        const Tick unconfirmed = packet.end - std::min(parts.newest().newest_input.value_or(0) + 1, packet.end);
        const auto count = std::min<Tick>(unconfirmed, packet.commands.size());
        packet.commands.erase(packet.commands.begin(), packet.commands.end() - static_cast<std::ptrdiff_t>(count));
    }
    return write_packet(packet, parts.options.budget);
}

bool Client::replaying() const {
    return parts_->replaying;
}

const Crowd& Client::crowd(std::uint64_t groups) {
    Parts& parts = *parts_;
    // A step meets others where they were as it began.
    Moment moment(parts.options.world, parts.options.timing, parts.previous.tick + 1, parts.options.timing.dt);
    parts.crowd.clear();
    parts.crowd.add(parts.previous, groups);
    parts.company.add_expected(parts.previous, moment, parts.crowd);
    parts.crowd.build();
    return parts.crowd;
}

bool Client::started() const {
    return !parts_->snapshots.empty();
}

bool Client::connected() const {
    return parts_->connected;
}

double Client::pace() const {
    // Slow beside the round trip, or it would hunt.
    constexpr double settling_time = 2; // Seconds.
    constexpr double most_change = 0.1;
    const double lack = (parts_->wanted_buffer() - parts_->buffered) * parts_->options.timing.dt;
    return connected() ? 1 + std::clamp(lack / settling_time, -most_change, most_change) : 1;
}

const State& Client::state() const {
    return parts_->present;
}

const Output& Client::output() const {
    return parts_->output;
}

const State& Client::server_state() const {
    return started() ? parts_->newest().own : state();
}

std::span<const State> Client::server_others() const {
    return parts_->company.newest();
}

std::vector<TimedEvent> Client::take_events() {
    return parts_->events.take();
}

std::vector<OtherEvent> Client::take_other_events() {
    return parts_->company.take_events();
}

std::vector<Correction> Client::take_corrections() {
    return std::exchange(parts_->corrections, {});
}

void Client::update_view(float frame_dt, float alpha) {
    Parts& parts = *parts_;
    parts.alpha = alpha < 1 ? std::max(alpha, 0.0F) : 1;
    parts.drawn_tick = static_cast<double>(parts.present.tick) - 1 + parts.alpha;
    if (started() && frame_dt > 0) {
        parts.view_offset *= 1.0 - smoothing(parts.options.smoothing_rate, frame_dt);
        parts.company.run_clock(frame_dt);
    }
}

State Client::drawn(float alpha) const {
    State state = blend(parts_->previous, parts_->present, alpha);
    state.position += parts_->view_offset;
    state.grip.point -= Vec3(parts_->view_offset);
    return state;
}

std::vector<State> Client::drawn_others() const {
    const Parts& parts = *parts_;
    const ClientOptions& options = parts.options;
    Moment moment(options.world, options.timing, parts.present.tick, (1 - parts.alpha) * options.timing.dt,
                  options.shared);
    if (options.world == nullptr) {
        moment.add(parts.tracker.carriers(), parts.last_carriers);
    }
    return parts.company.drawn(moment);
}

} // namespace gambol::net
