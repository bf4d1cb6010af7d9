#include <gambol/moves/kit/hook_path.hpp>

#include <gambol/moves/context.hpp>

#include <algorithm>
#include <array>

namespace gambol::kit {

Vec3 HookPath::last_leg(const Vec3& from, const Vec3& hook) const {
    constexpr float release_distance = 0.45F; // Metres from the axis.
    const Vec3 point = hook - from;
    const float level =
        std::clamp(glm::dot(point, state_.up), state_.radius, std::max(state_.height - state_.radius, state_.radius));
    const float length = glm::distance(point, state_.up * level) - release_distance * scale_;
    // A hook below is met with the feet, since it may be on the floor.
    return direction_or(point - state_.up * std::min(level, state_.height / 2), Vec3(0)) * std::max(length, 0.0F);
}

std::optional<Hit> HookPath::sweep_body(const Vec3& from, const Vec3& path) const {
    // A body may rest against things.
    constexpr float girth_share = 0.98F;
    // A hull has squarer shoulders than a capsule.
    constexpr float hull_share = 1.15F;
    constexpr float shoulder_share = 0.2F;
    const bool is_hull = state_.stance != 0;
    const DVec3 feet = state_.position + DVec3(from);
    const float radius = state_.radius * (is_hull ? hull_share : girth_share);
    const float low = std::max(radius, state_.radius);
    const float high = state_.height - state_.radius * (is_hull ? 1 - shoulder_share : 1);
    return sweep({feet + DVec3(state_.up * low), feet + DVec3(state_.up * std::max(high, low)), radius}, path);
}

float HookPath::shortfall(const Vec3& leg, const std::optional<Hit>& hit) const {
    const float left = hit ? glm::length(leg) * (1 - hit->fraction) : 0;
    return left > 2 * state_.radius ? left : 0;
}

std::optional<Vec3> HookPath::next_corner(const Vec3& from, const Vec3& hook) const {
    // Shares of the body's height by which it swerves.
    constexpr std::array swerves{0.06F, 0.12F, 0.18F, 0.25F, 0.35F, 0.5F, 0.7F, 1.0F};
    constexpr float slant = 0.7071068F;
    const Vec3 leg = last_leg(from, hook);
    const std::optional<Hit> hit = sweep_body(from, leg);
    const float missing = shortfall(leg, hit);
    if (!hit || missing == 0) {
        return std::nullopt;
    }
    const Vec3 direction = glm::normalize(leg);
    const Vec3 over = direction_or(flatten(state_.up, direction), ahead_of(state_));
    const Vec3 side = glm::cross(direction, over);
    const Vec3 stop = from + leg * hit->fraction;
    const std::array ways{over,
                          side,
                          -side,
                          -over,
                          (over + side) * slant,
                          (over - side) * slant,
                          (side - over) * slant,
                          (-side - over) * slant};
    Vec3 best = from;
    float least = missing - state_.radius / 2;
    for (const float swerve : swerves) {
        for (const Vec3& way : ways) {
            // Along the face that stops it, where that does not already lean out of the way.
            const Vec3 shift = way * (swerve * state_.height);
            const Vec3 corner = stop + shift - hit->normal * std::min(glm::dot(shift, hit->normal), 0.0F);
            const Vec3 onward = last_leg(corner, hook);
            const float left = shortfall(onward, sweep_body(corner, onward));
            if (left < least && !sweep_body(from, corner - from)) {
                best = corner;
                least = left - state_.radius / 2;
            }
            if (least < 0) {
                return best;
            }
        }
    }
    return best;
}

std::optional<HookPath::Corners> HookPath::plan(const Vec3& hook) const {
    Corners corners;
    Vec3 place{0};
    while (const std::optional<Vec3> corner = next_corner(place, hook)) {
        if (*corner == place || !corners.push_back(*corner)) {
            return std::nullopt;
        }
        place = *corner;
    }
    return corners;
}

} // namespace gambol::kit
