#include "net/bodies/reports.hpp"
#include "net/packets.hpp"
#include "net/urgency.hpp"

#include <map>
#include <utility>

namespace gambol::net {

using namespace detail;

namespace {

/// In heights of the viewer. Beyond it no character is stepped, and bodies are sent less often.
constexpr double near_range = 12;

double distance_to(const BodyState& body, const State& character) {
    return glm::distance(character.position, glm::clamp(character.position, body.bounds.min, body.bounds.max));
}

} // namespace

struct BodySender::Parts {
    /// Of one character on one body, in the last few ticks.
    struct Pushing {
        std::array<Shove, 5> shoves{};
        Shove steady{};
    };

    /// What one client was told of a body.
    struct Told {
        Tick at = 0;
        Tick repeats = 0; ///< Since the body last changed.
    };

    struct Viewer {
        Tick written = 0;
        std::vector<Told> told{}; ///< As `bodies`.
    };

    const MovingBodies* engine;
    Timing timing;
    Tick now = 0;
    std::vector<BodyState> bodies{};
    std::vector<Tick> changed{}; ///< As `bodies`.
    std::vector<std::pair<BodyId, Impulse>> impulses{};
    std::vector<Pusher> added{};
    std::vector<Pusher> pushers{};                           ///< Of those, the ones that move near a dynamic body.
    std::map<std::pair<BodyId, BodyId>, Pushing> pushings{}; ///< By body, then character.
    std::map<BodyId, Viewer> viewers{};

    void take_bodies(std::vector<BodyState> fresh) {
        const auto carried_over = [&](const auto& list) {
            std::remove_cvref_t<decltype(list)> result(fresh.size());
            for (std::size_t index = 0; index < fresh.size(); ++index) {
                if (const BodyState* old = find_body(bodies, fresh[index].id)) {
                    result[index] = list[old - bodies.data()];
                }
            }
            return result;
        };
        const bool same_bodies = std::ranges::equal(bodies, fresh, {}, &BodyState::id, &BodyState::id);
        if (!same_bodies) {
            changed = carried_over(changed);
            for (auto& [id, viewer] : viewers) {
                viewer.told = carried_over(viewer.told);
            }
        }
        for (std::size_t index = 0; index < fresh.size(); ++index) {
            const BodyState* old = same_bodies ? &bodies[index] : find_body(bodies, fresh[index].id);
            changed[index] = old != nullptr && is_same(*old, fresh[index]) ? changed[index] : now;
        }
        bodies = std::move(fresh);
    }

    void take_impulses() {
        const std::size_t place = now % Pushing{}.shoves.size();
        for (auto& [key, pushing] : pushings) {
            pushing.shoves[place] = {};
        }
        for (const auto& [character, impulse] : std::exchange(impulses, {})) {
            if (const BodyState* body = find_body(bodies, impulse.body);
                body != nullptr && is_finite(impulse.impulse)) {
                pushings[{impulse.body, character}].shoves[place].add(shove_of(impulse, *body));
            }
        }
        std::erase_if(pushings, [](const auto& entry) { return entry.second.shoves == Pushing{}.shoves; });
        for (auto& [key, pushing] : pushings) {
            // The median, since a kick or a landing will not come again.
            auto shoves = pushing.shoves;
            std::ranges::sort(shoves, {}, [](const Shove& shove) { return glm::length(shove.linear); });
            pushing.steady = shoves[shoves.size() / 2];
        }
    }

    void take_pushers() {
        pushers = std::exchange(added, {});
        std::erase_if(pushers, [&](const Pusher& pusher) {
            const State& state = pusher.state;
            constexpr double foresight = 0.5; // Seconds.
            const double reach = state.height + glm::length(state.velocity - state.ground.velocity) * foresight;
            return std::ranges::none_of(
                bodies, [&](const BodyState& body) { return !body.kinematic && distance_to(body, state) < reach; });
        });
    }

    /// Returns the ids of those that the client then steps, with its own.
    std::vector<BodyId> put_pushers(Bytes& out, const State& viewer, std::size_t room,
                                    const std::function<bool(BodyId)>& shows) const {
        std::vector<std::pair<double, const Pusher*>> near;
        for (const Pusher& pusher : pushers) {
            const double distance = glm::distance(pusher.state.position, viewer.position);
            if (pusher.state.id != viewer.id && distance < near_range * viewer.height &&
                (!shows || shows(pusher.state.id))) {
                near.emplace_back(distance, &pusher);
            }
        }
        std::ranges::sort(near);
        std::vector<BodyId> ids;
        out.resize(1);
        for (const auto& [distance, pusher] : std::span(near).first(std::min(near.size(), Pusher::most))) {
            const std::size_t before = out.size();
            put_pusher(out, *pusher, viewer);
            out.resize(out.size() <= room ? out.size() : before);
            if (out.size() > before) {
                ids.push_back(pusher->state.id);
            }
        }
        out.front() = static_cast<std::byte>(ids.size());
        ids.push_back(viewer.id);
        return ids;
    }

    [[nodiscard]] Shove shove_on(BodyId body, std::span<const BodyId> except) const {
        Shove sum;
        for (auto entry = pushings.lower_bound({body, 0}); entry != pushings.end() && entry->first.first == body;
             ++entry) {
            if (std::ranges::count(except, entry->first.second) == 0) {
                sum.add(entry->second.steady);
            }
        }
        return sum;
    }

    /// 0 if it is not due.
    [[nodiscard]] double urgency_of(std::size_t index, const Told& told, const State& viewer) const {
        const double distance = distance_to(bodies[index], viewer);
        // Within reach, the client may have moved it by mistake.
        const bool in_reach = distance < viewer.height;
        const auto far_pause = static_cast<Tick>(std::min(8.0, distance / (near_range * viewer.height + 1e-3))) + 1;
        // One at rest is repeated ever more seldom, in case a packet was lost.
        const Tick repeats = changed[index] > told.at || in_reach ? 0 : std::min<Tick>(told.repeats, 16);
        const Tick pause = std::min(far_pause << repeats, timing.ticks(timing.history));
        constexpr double touching = 8; // As often as a near body.
        return now - told.at < pause ? 0
                                     : urgency((now - told.at) / pause, distance, viewer) * (in_reach ? touching : 1);
    }
};

BodySender::BodySender(const MovingBodies& bodies, const Timing& timing)
    : parts_(std::make_unique<Parts>(Parts{&bodies, timing})) {}
BodySender::BodySender(BodySender&& other) noexcept = default;
BodySender& BodySender::operator=(BodySender&& other) noexcept = default;
BodySender::~BodySender() = default;

void BodySender::add(const State& state, const Input& input, std::span<const Impulse> impulses) {
    parts_->added.push_back({state, continued(input)});
    for (const Impulse& impulse : impulses) {
        parts_->impulses.emplace_back(state.id, impulse);
    }
}

void BodySender::record() {
    Parts& parts = *parts_;
    ++parts.now;
    std::erase_if(parts.viewers, [&](const auto& entry) {
        return parts.now - entry.second.written > parts.timing.ticks(parts.timing.history);
    });
    parts.take_bodies(sorted_bodies(*parts.engine));
    parts.take_impulses();
    parts.take_pushers();
}

Bytes BodySender::write(const State& viewer, std::size_t room, const std::function<bool(BodyId)>& shows) {
    Parts& parts = *parts_;
    Parts::Viewer& client = parts.viewers[viewer.id];
    client.written = parts.now;
    client.told.resize(parts.bodies.size());
    std::vector<std::pair<double, std::size_t>> due;
    for (std::size_t index = 0; index < parts.bodies.size(); ++index) {
        if (const double urgency = parts.urgency_of(index, client.told[index], viewer); urgency > 0) {
            due.emplace_back(urgency, index);
        }
    }
    std::ranges::make_heap(due);
    Bytes out;
    constexpr std::size_t longest_report = 100;
    const std::vector<BodyId> stepped =
        parts.put_pushers(out, viewer, room - std::min(room, std::max(room / 3, longest_report)), shows);
    // A shorter one may still fit.
    for (int tries = 3; !due.empty() && tries > 0; due.pop_back()) {
        std::ranges::pop_heap(due);
        const std::size_t index = due.back().second;
        const std::size_t before = out.size();
        put_report(out, {parts.bodies[index], parts.shove_on(parts.bodies[index].id, stepped)});
        if (out.size() > room) {
            out.resize(before);
            --tries;
            continue;
        }
        Parts::Told& told = client.told[index];
        told = {parts.now, parts.changed[index] > told.at ? 0 : told.repeats + 1};
    }
    // With no news it takes no room.
    return out.size() > 1 ? out : Bytes();
}

} // namespace gambol::net
