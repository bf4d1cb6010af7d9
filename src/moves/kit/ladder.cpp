#include <gambol/moves/context.hpp>

#include <array>

namespace gambol::kit::ladder {
namespace {

float knee(const MoveContext& context) {
    return context.tuning[parameters::step_height] + probe_radius(context);
}

float shoulder(const MoveContext& context) {
    return std::min(context.motor.measures().arms[0].shoulder.y, context.state.height - 2 * probe_radius(context));
}

/// A ladder that leans is under the body, so a bar starts further out: as far as there is room, as in a shaft or a
/// cage.
float room_behind(const MoveContext& context, const Vec3& outward) {
    const float most = 2 * reach_out(context);
    const std::optional<Hit> wall =
        sweep_bar(context, Vec3(0), knee(context), shoulder(context), probe_radius(context), outward * most);
    return wall ? most * wall->fraction / 2 : most;
}

} // namespace

float probe_radius(const MoveContext& context) {
    return context.motor.measures().girth / 2;
}

float standoff(const MoveContext& context) {
    return context.motor.measures().girth * 1.3F;
}

std::optional<Hit> find(const MoveContext& context, const Vec3& offset, float low, float high, const Vec3& path) {
    // The end of the bar may only graze the top of a rung.
    constexpr float least_lean = 0.05F;
    const Vec3& up = context.state.up;
    const DVec3 base = context.state.position + DVec3(offset);
    const Capsule bar{base + DVec3(up * low), base + DVec3(up * high), probe_radius(context)};
    std::optional<Hit> hit =
        context.motor.may_meet(Surface::ladder, bar, path) ? context.motor.sweep(bar, path) : std::nullopt;
    if (!hit || (hit->surface.flags & Surface::ladder) == 0 || glm::length(flatten(hit->normal, up)) < least_lean) {
        return std::nullopt;
    }
    hit->normal = glm::normalize(flatten(hit->normal, up));
    return hit;
}

std::optional<Hit> at_hands(const MoveContext& context, const Vec3& offset, const Vec3& path) {
    return find(context, offset, knee(context), shoulder(context), path);
}

std::optional<Hit> in_hands(const MoveContext& context, const Vec3& offset, const Vec3& path) {
    const std::optional<Hit> whole = at_hands(context, offset, path);
    return whole ? whole : find(context, offset, knee(context), knee(context) + reach_out(context) / 2, path);
}

std::optional<Hit> at_feet(const MoveContext& context, const Vec3& outward, float reach) {
    const float start = room_behind(context, outward);
    return find(context, outward * start, -knee(context), context.tuning[parameters::step_height],
                outward * -(start + reach));
}

Vec3 face_normal(const MoveContext& context, const Hit& hit, const Vec3& otherwise) {
    constexpr float same_cosine = 0.985F; // 10°, which allows for a round tower.
    const Vec3& up = context.state.up;
    const float radius = probe_radius(context);
    const Vec3 out = Vec3(hit.point - context.state.position) + hit.normal * radius;
    // A face goes on to one side at least, where a needle finds it facing the same way.
    for (const float side : {-0.5F, 0.5F}) {
        const Vec3 start = out + glm::cross(up, hit.normal) * (side * radius);
        const std::optional<Hit> beside = sweep_ball(context, start, radius / 20, hit.normal * (-2 * radius));
        const Vec3 normal = beside ? direction_or(flatten(beside->normal, up), Vec3(0)) : Vec3(0);
        if (glm::dot(normal, hit.normal) > same_cosine) {
            // Off the face's edge, the bar's own normal is turned a little.
            return glm::dot(otherwise, normal) > glm::dot(hit.normal, normal) ? otherwise : hit.normal;
        }
    }
    return otherwise;
}

Rake rake_of(const MoveContext& context, const Hit& held, const Vec3& outward) {
    const State& state = context.state;
    const float arm = reach_out(context);
    const auto place_of = [&](const Hit& hit) {
        const Vec3 offset(hit.point - state.position);
        return Vec2(-glm::dot(offset, outward), glm::dot(offset, state.up) + context.motor.measures().sink);
    };
    std::array<Vec2, 4> places;
    places.fill(place_of(held));
    FixedList<Vec3, 3> normals;
    const float start = room_behind(context, outward);
    for (std::size_t bar = 0; bar < 3; ++bar) {
        const float height = 1.25F * arm * (static_cast<float>(bar) - 1);
        const std::optional<Hit> hit = sweep_bar(context, outward * start, height, height + arm / 2,
                                                 probe_radius(context), outward * -(start + 2.5F * arm));
        if (hit && hit->fraction > 0 && (hit->surface.flags & Surface::ladder) != 0) {
            places[bar] = place_of(*hit);
            normals.push_back(hit->normal);
        }
    }
    // The least, so that the next ladder, set back from this one's top, is not taken for a lean.
    std::optional<float> least;
    for (const Vec2& low : places) {
        for (const Vec2& high : places) {
            if (high.y - low.y > arm / 3) {
                const float lean = (high.x - low.x) / (high.y - low.y);
                least = !least || std::abs(lean) < std::abs(*least) ? lean : *least;
            }
        }
    }
    constexpr float most_overhang = -0.5F;
    constexpr float most_lean = 2;
    const float lean = std::clamp(least.value_or(0), most_overhang, most_lean);
    // Rungs have no face that lies along the line.
    constexpr float same_cosine = 0.999F;
    const Vec3 slope = glm::normalize(outward + state.up * lean);
    const auto faces =
        std::ranges::count_if(normals, [&](const Vec3& one) { return glm::dot(one, slope) > same_cosine; });
    const bool is_ramp = lean == most_lean || (is_walkable(context, slope) && 2 * faces >= std::ssize(normals));
    return {lean, places.back().x - lean * places.back().y, !is_ramp && lean > most_overhang};
}

} // namespace gambol::kit::ladder
