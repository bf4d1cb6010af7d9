#include "net/bodies/reports.hpp"
#include "net/packets.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>

#include <map>

namespace gambol::net {

using namespace detail;

namespace {

constexpr double nearness = 0.005; // Metres.
constexpr double horizon = 0.25;   // Seconds in which a wrong velocity adds to that.

/// No engine repeats a contact to the bit, so a body that is knocked about only has to be near.
bool is_close(const BodyState& ours, const BodyState& theirs) {
    if (theirs.kinematic || theirs.asleep) {
        return is_same(ours, theirs);
    }
    const double radius = glm::distance(ours.bounds.min, ours.bounds.max) / 2;
    const Quat turn = ours.rotation * glm::conjugate(theirs.rotation);
    const double angle =
        2 * glm::length(Vec3(turn.x, turn.y, turn.z)) + glm::distance(ours.spin, theirs.spin) * horizon;
    return glm::distance(ours.position, theirs.position) + glm::distance(ours.velocity, theirs.velocity) * horizon +
               angle * radius <
           nearness;
}

bool is_alike(const Pusher& ours, const Pusher& theirs) {
    const State& a = ours.state;
    const State& b = theirs.state;
    return a.id == b.id && !Override::between(ours.input, theirs.input).any() &&
           glm::distance(a.position, b.position) + glm::distance(a.velocity, b.velocity) * horizon < nearness;
}

} // namespace

struct BodyReceiver::Parts {
    struct Expected {
        Shove shove;
        Tick until;
    };

    /// From where a body is to where it is drawn.
    struct Offset {
        DVec3 shift{0};
        Quat turn = no_rotation;
    };

    struct Kept {
        std::vector<BodyState> bodies{};
        std::vector<Pusher> pushers{};
    };

    MovingBodies* engine;
    StepOther step_other;
    ClientOptions options;
    std::map<Tick, Kept> kept{};
    std::vector<Pusher> pushers{};
    State own{}; ///< Before the step that is next.
    Crowd crowd{};
    std::map<BodyId, Expected> shoves{};
    std::map<BodyId, Offset> offsets{};
    /// The present as it was before a replay, until the replay has come back to its tick.
    std::vector<BodyState> before_replay{};
    Tick replay_end = 0;

    void expect(Tick tick, std::span<const BodyReport> reports) {
        kept.erase(kept.begin(), kept.lower_bound(tick));
        std::erase_if(shoves, [&](const auto& entry) { return entry.second.until < tick; });
        constexpr float longest_shove = 0.5F; // Seconds.
        for (const BodyReport& report : reports) {
            if (report.shove == Shove{}) {
                shoves.erase(report.body.id);
            } else {
                shoves[report.body.id] = {report.shove, tick + options.timing.ticks(longest_shove)};
            }
        }
    }

    /// What others do to the bodies in `tick`. Returns whether that is anything.
    bool push(Tick tick, const std::vector<BodyState>& bodies) {
        std::vector<std::pair<std::uint64_t, Shove>> pushes;
        for (const auto& [id, expected] : shoves) {
            if (const BodyState* body = find_body(bodies, id); body != nullptr && tick <= expected.until) {
                pushes.emplace_back(body->handle, expected.shove);
            }
        }
        crowd.clear();
        crowd.add(own);
        for (const Pusher& pusher : pushers) {
            crowd.add(pusher.state);
        }
        crowd.build();
        for (Pusher& pusher : pushers) {
            for (const Output output = step_other(pusher.state, pusher.input, crowd);
                 const Impulse& impulse : output.impulses) {
                if (const BodyState* body = find_body(bodies, impulse.body)) {
                    pushes.emplace_back(body->handle, shove_of(impulse, *body));
                }
            }
        }
        for (const auto& [handle, shove] : pushes) {
            engine->push(handle, shove.linear, shove.angular);
        }
        return !pushes.empty();
    }

    void hide_correction(const std::vector<BodyState>& before, const std::vector<BodyState>& after) {
        for (const BodyState& body : after) {
            if (const BodyState* old = find_body(before, body.id);
                old != nullptr && !body.kinematic && !is_same(*old, body)) {
                Offset& offset = offsets[body.id];
                offset = {offset.shift + old->position - body.position,
                          glm::normalize(offset.turn * old->rotation * glm::conjugate(body.rotation))};
                offset = glm::length(offset.shift) <= options.snap_distance ? offset : Offset{};
            }
        }
    }
};

BodyReceiver::BodyReceiver(MovingBodies& bodies, StepOther step_other, const ClientOptions& options)
    : parts_(std::make_unique<Parts>(Parts{&bodies, std::move(step_other), options})) {}
BodyReceiver::~BodyReceiver() = default;

bool BodyReceiver::agrees(const State& own, ByteView bytes) {
    Parts& parts = *parts_;
    Reports reports;
    const auto then = parts.kept.find(own.tick);
    if (then == parts.kept.end() || !read_reports(bytes, own, reports).ok()) {
        return false;
    }
    parts.expect(own.tick, reports.bodies);
    return std::ranges::equal(then->second.pushers, reports.pushers, is_alike) &&
           std::ranges::all_of(reports.bodies, [&](const BodyReport& report) {
               const BodyState* ours = find_body(then->second.bodies, report.body.id);
               return ours == nullptr || is_close(*ours, report.body);
           });
}

Status BodyReceiver::restore(const State& own, ByteView bytes) {
    Parts& parts = *parts_;
    const Tick tick = own.tick;
    Reports reports;
    Status status = read_reports(bytes, own, reports);
    std::vector<BodyState> present = sorted_bodies(*parts.engine);
    std::vector<BodyState> wanted = present;
    const auto want = [&](BodyState body) {
        if (BodyState* ours = find_body(wanted, body.id)) {
            body.handle = ours->handle;
            *ours = body;
        }
    };
    // Those that the packet leaves out go back too, or each replay would hurry them on.
    if (const auto then = parts.kept.find(tick); then != parts.kept.end()) {
        std::ranges::for_each(then->second.bodies, want);
    }
    std::ranges::for_each(reports.bodies, want, &BodyReport::body);
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (!is_same(wanted[index], present[index])) {
            parts.engine->set(wanted[index]);
        }
    }
    parts.before_replay = std::move(present);
    parts.replay_end = parts.kept.empty() ? 0 : parts.kept.rbegin()->first;
    parts.kept.erase(parts.kept.upper_bound(tick), parts.kept.end());
    parts.own = own;
    parts.pushers = std::move(reports.pushers);
    parts.kept[tick] = {std::move(wanted), parts.pushers};
    parts.expect(tick, reports.bodies);
    return status;
}

void BodyReceiver::keep(const State& own) {
    Parts& parts = *parts_;
    const Tick tick = own.tick;
    std::vector<BodyState> bodies = sorted_bodies(*parts.engine);
    if (parts.push(tick, bodies)) {
        bodies = sorted_bodies(*parts.engine);
    }
    parts.own = own;
    if (tick == parts.replay_end) {
        parts.hide_correction(parts.before_replay, bodies);
        parts.before_replay.clear();
    }
    parts.kept[tick] = {std::move(bodies), parts.pushers};
}

void BodyReceiver::update_view(float frame_dt) {
    const float closed = frame_dt > 0 ? smoothing(parts_->options.smoothing_rate, frame_dt) : 0;
    for (auto& [id, offset] : parts_->offsets) {
        offset = {offset.shift * (1.0 - closed), mix_rotations(offset.turn, no_rotation, closed)};
    }
    std::erase_if(parts_->offsets, [](const auto& entry) {
        constexpr double unseen = 1e-4;
        const auto& [shift, turn] = entry.second;
        return glm::length(shift) + glm::length(Vec3(turn.x, turn.y, turn.z)) < unseen;
    });
}

void BodyReceiver::smooth(BodyId id, float alpha, DVec3& position, Quat& rotation) const {
    const Parts& parts = *parts_;
    const auto newest = parts.kept.rbegin();
    const BodyState* now = newest != parts.kept.rend() ? find_body(newest->second.bodies, id) : nullptr;
    if (now == nullptr) {
        return;
    }
    const BodyState* earlier = parts.kept.size() > 1 ? find_body(std::next(newest)->second.bodies, id) : nullptr;
    const BodyState& before = earlier != nullptr ? *earlier : *now;
    const auto found = parts.offsets.find(id);
    const Parts::Offset offset = found != parts.offsets.end() ? found->second : Parts::Offset{};
    const float back = alpha < 1 ? 1 - std::max(alpha, 0.0F) : 0;
    const Quat turn = offset.turn * mix_rotations(no_rotation, before.rotation * glm::conjugate(now->rotation), back);
    position = now->position + (before.position - now->position) * static_cast<double>(back) + offset.shift +
               DQuat(turn) * (position - now->position);
    rotation = turn * rotation;
}

} // namespace gambol::net
