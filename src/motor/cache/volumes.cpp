#include "motor/cache/volumes.hpp"

#include "motor/cache/surroundings.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/world/body_finder.hpp>

#include <tuple>

namespace gambol::detail {

namespace {

/// Most ticks meet no volume, and this is the cheapest way to learn that.
class AnyVolume final : public BodyGatherer {
public:
    void meet(const Body& /*body*/) override { found = true; }

    bool found = false;
};

/// A body at the end of its way, with its lowest point at the origin.
struct Visitor {
    DVec3 origin;
    Rod rod;
    DVec3 up;
    DVec3 travel{0};
    DVec3 velocity{0}; ///< In the world.
    double scale = 1;

    [[nodiscard]] double height() const { return glm::dot(rod.top, up) + rod.radius; }
};

/// A volume that the body has had to do with.
struct Meeting {
    std::uint32_t index;
    BodyId id;
    VolumeTraits traits;
    double time;     ///< The share of the tick after which it was first in.
    bool was_within; ///< By geometry, as the tick began.
    bool is_in;
    float speed;
};

using Meetings = FixedList<Meeting, 32>;

/// In the order of time. If there are too many, those that do nothing but send events are the first to go.
void keep(const Meeting& meeting, Meetings& meetings) {
    const auto rank = [](const Meeting& one) {
        return std::tuple(one.traits.kind == VolumeKind::trigger, one.time, one.id);
    };
    if (!meetings.push_back(meeting)) {
        Meeting& last = *std::ranges::max_element(meetings, {}, rank);
        last = rank(meeting) < rank(last) ? meeting : last;
    }
    std::ranges::sort(meetings, {}, [](const Meeting& one) { return std::pair(one.time, one.id); });
}

class Survey {
public:
    Survey(const World& world, const Query& query, const Visitor& visitor, const Bounds& region, CacheData& cache)
        : visitor_(visitor), tolerance_(visitor.scale), dt_(query.dt),
          around_(world, query, visitor.origin, cache, tolerance_, Surroundings::Of::volumes) {
        around_.gather(region, query.dt);
    }

    void find(Meetings& meetings) {
        const std::size_t count = around_.bodies().size();
        for (std::uint32_t index = 0; index < count; ++index) {
            // A volume that is flush with a floor or a wall is not entered. One that was left is not met again by
            // rounding.
            const Rod rod = thinned(2 * tolerance_.slop);
            const DVec3 start = start_seen_by(around_.bodies()[index]);
            const Rod first = thinned(4 * tolerance_.slop).moved(start);
            const bool is_in = overlaps(rod, index);
            const bool was_within = start == DVec3(0) ? is_in : overlaps(first, index);
            const double time = was_within ? 0 : around_.sweep(first, -start, Scope::only(index));
            if (is_in || time < 1) {
                const PlacedBody& placed = around_.bodies()[index];
                const double speed = glm::distance(visitor_.velocity, placed.velocity_at(DVec3(0)));
                keep({index, placed.body.id, placed.body.volume, time, was_within, is_in, static_cast<float>(speed)},
                     meetings);
            }
        }
    }

    void describe(const Meetings& meetings, Medium& medium) {
        for (const Meeting& meeting : meetings) {
            if (meeting.is_in) {
                medium.volumes.push_back({meeting.id, meeting.traits});
            }
            if (meeting.is_in && meeting.traits.kind == VolumeKind::wind) {
                const DVec3 way = direction_or(DVec3(meeting.traits.flow), DVec3(0));
                medium.wind += Vec3(way * std::max(glm::dot(flow_of(meeting) - visitor_.velocity, way), 0.0));
            }
        }
        // Twice, since one body of water may lie on another.
        for (int pass = 0; pass < 2; ++pass) {
            for (const Meeting& meeting : meetings) {
                if (meeting.is_in && meeting.traits.kind == VolumeKind::water) {
                    sound(meeting, medium);
                }
            }
        }
    }

private:
    [[nodiscard]] Rod thinned(double margin) const {
        return {visitor_.rod.bottom, visitor_.rod.top, std::max(visitor_.rod.radius - margin, visitor_.rod.radius / 2)};
    }

    /// Where the body began, if it had gone along with the volume.
    [[nodiscard]] DVec3 start_seen_by(const PlacedBody& placed) const {
        const Vec3& spin = placed.body.spin;
        const DVec3 start = DVec3(placed.body.velocity) * dt_ - visitor_.travel;
        if (spin == Vec3(0)) {
            return start;
        }
        const DVec3 pivot = placed.position - visitor_.up * (visitor_.height() / 2);
        const Axes turn(turn_about(glm::normalize(spin), static_cast<float>(glm::degrees(glm::length(spin) * dt_))));
        return pivot + turn.turn(start - pivot);
    }

    [[nodiscard]] DVec3 flow_of(const Meeting& meeting) {
        return DVec3(meeting.traits.flow) + around_.bodies()[meeting.index].velocity_at(DVec3(0));
    }

    bool overlaps(const Rod& rod, std::uint32_t index) {
        Touches touches;
        around_.touching(rod, visitor_.up, touches, Scope::only(index));
        return (!touches.empty() && touches[0].gap <= 0) || around_.is_in_hull(rod.bottom, Scope::only(index));
    }

    /// Raises the depth to this water's surface, if the body's axis is in it.
    void sound(const Meeting& meeting, Medium& medium) {
        const double radius = tolerance_.seam;
        const double deepest = 3 * visitor_.height();
        const auto ball_at = [&](double height) { return Rod{visitor_.up * height, visitor_.up * height, radius}; };
        const auto is_wet = [&](double height) { return overlaps(ball_at(height), meeting.index); };
        if (medium.depth >= deepest || (!is_wet(medium.depth + 4 * radius) && !is_wet(visitor_.height() / 2))) {
            return;
        }
        const double dry =
            is_wet(deepest) ? 0 : around_.sweep(ball_at(deepest), visitor_.up * -deepest, Scope::only(meeting.index));
        if (const auto depth = static_cast<float>(dry == 0 ? deepest : deepest * (1 - dry) - radius);
            depth > medium.depth) {
            // The water round the middle of the body is what carries it.
            if (medium.depth < visitor_.height() / 2) {
                medium.current = Vec3(flow_of(meeting));
                medium.basin = medium.current - meeting.traits.flow;
            }
            medium.depth = depth;
        }
    }

    const Visitor& visitor_;
    Tolerances tolerance_;
    double dt_;
    Surroundings around_;
};

void survey(const World& world, const Query& query, const Visitor& visitor, CacheData& cache, Meetings& meetings,
            Medium& medium) {
    medium.volumes.clear();
    medium.depth = 0;
    medium.current = medium.basin = medium.wind = Vec3(0);
    const Bounds region = swept(bounds_of(visitor.rod), -visitor.travel);
    AnyVolume any;
    world.gather_volumes(query, shifted(region, visitor.origin), any);
    if (!any.found) {
        return;
    }
    if (!cache.volumes) {
        cache.volumes = std::make_unique<CacheData>();
    }
    const Bounds wanted = padded(swept(region, visitor.up * (2 * visitor.height())), visitor.rod.radius);
    Survey volumes(world, query, visitor, wanted, *cache.volumes);
    volumes.find(meetings);
    volumes.describe(meetings, medium);
}

Visitor visitor_of(const State& state, const DVec3& travel, const Vec3& frame_velocity, float scale) {
    const DVec3 up(state.up);
    return {state.position,
            {up * double{state.radius}, up * double{state.height - state.radius}, state.radius},
            up,
            travel,
            DVec3(state.velocity + frame_velocity),
            scale};
}

/// Those that are listed stay so, while they can. For any others, geometry has to say where the body was.
void report(const Meetings& meetings, State& state, Output& output) {
    const auto before = state.volumes;
    const auto is_listed = [&](BodyId id) { return std::ranges::find(before, id) != before.end(); };
    auto free = std::span(state.volumes).begin();
    const auto end = free + std::ssize(state.volumes);
    for (const BodyId id : before) {
        const Meeting* meeting = std::ranges::find(meetings, id, &Meeting::id);
        if (meeting != meetings.end() && meeting->is_in) {
            *free++ = id;
        } else if (id != no_body) {
            output.events.push_back({events::exit, 0, id});
        }
    }
    for (const Meeting& meeting : meetings) {
        if (is_listed(meeting.id)) {
            continue;
        }
        if (before.back() == no_body || !meeting.was_within || state.memory.arriving != 0) {
            output.events.push_back({events::enter, meeting.speed, meeting.id});
            if (meeting.traits.kind == VolumeKind::water || meeting.traits.kind == VolumeKind::kill) {
                output.events.push_back({meeting.traits.kind == VolumeKind::kill ? events::killed : events::splash,
                                         meeting.speed, meeting.id});
            }
        }
        if (!meeting.is_in) {
            output.events.push_back({events::exit, 0, meeting.id});
        } else if (free != end) {
            *free++ = meeting.id;
        }
    }
    std::fill(free, end, no_body);
}

} // namespace

void VolumeSense::feel(const State& state, const Vec3& frame_velocity, Medium& medium) const {
    Meetings meetings;
    survey(world, {state.tick, state.controls.filter}, visitor_of(state, DVec3(0), frame_velocity, scale), cache,
           meetings, medium);
    medium.current -= frame_velocity;
    medium.basin -= frame_velocity;
}

void VolumeSense::cross(const DVec3& from, State& state, const Vec3& frame_velocity, Medium& medium,
                        Output& output) const {
    Meetings meetings;
    survey(world, {state.tick, state.controls.filter, dt},
           visitor_of(state, state.position - from, frame_velocity, scale), cache, meetings, medium);
    medium.current -= frame_velocity;
    medium.basin -= frame_velocity;
    if (!meetings.empty() || state.volumes[0] != no_body) {
        report(meetings, state, output);
    }
}

} // namespace gambol::detail

gambol::Medium gambol::medium_at(const World& world, const Query& query, const Capsule& shape, const Vec3& up,
                                 Cache& cache) {
    using namespace detail;
    Medium medium;
    const double radius = std::max(shape.radius, 0.001F);
    const bool is_upright = glm::dot(shape.end - shape.start, DVec3(up)) >= 0;
    const DVec3& low = is_upright ? shape.start : shape.end;
    const DVec3 origin = low - DVec3(up) * radius;
    const Rod rod{low - origin, (is_upright ? shape.end : shape.start) - origin, radius};
    if (is_finite(rod.bottom + rod.top)) {
        Meetings meetings;
        survey(world, {query.tick, query.filter},
               {.origin = origin, .rod = rod, .up = DVec3(up), .scale = std::min(radius / 0.3, 1.0)},
               CacheData::of(cache), meetings, medium);
    }
    return medium;
}
