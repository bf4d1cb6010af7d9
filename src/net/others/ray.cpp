#include "motor/crowd/crowd_reader.hpp"
#include "motor/geometry/geometry.hpp"

#include <gambol/net/seat.hpp>

namespace gambol::net {

std::optional<Hit> cast_ray(std::span<const State> characters, const DVec3& origin, const Vec3& path) {
    using namespace gambol::detail;
    std::optional<Hit> first;
    const Rod ray{DVec3(0), DVec3(0), 0};
    for (const State& character : is_finite(origin) && is_finite(path) ? characters : std::span<const State>()) {
        const Spine spine = spine_of(character);
        const DVec3 center = spine.center - origin;
        const Piece body =
            rounded_piece(center - DVec3(spine.half_axis), center + DVec3(spine.half_axis), character.radius);
        const double fraction = nearest(ray, body).gap < 0 ? 0 : time_of_impact(ray, DVec3(path), body);
        // A tie goes to the lower id, in whatever order they come.
        if (fraction < 1 && (!first || std::pair(static_cast<float>(fraction), character.id) <
                                           std::pair(first->fraction, first->body))) {
            const DVec3 travel = DVec3(path) * fraction;
            first = {static_cast<float>(fraction), origin + travel, Vec3(nearest(ray.moved(travel), body).normal),
                     character.id};
        }
    }
    return first;
}

} // namespace gambol::net
