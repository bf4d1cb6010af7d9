#include <gambol/moves/context.hpp>

namespace gambol::built_in::tilt {
namespace {

using namespace kit;

constexpr Toggle switched_on{"tilt.enabled", false, "Whether the body tilts to the ground and banks in turns."};
constexpr Number reach{"tilt.reach", 0.8F, "m", {0.01F, 20}, "How far from the body's axis the four probes are."};
constexpr Number depth{"tilt.depth", 4, "m", {0, 100}, "How far below the feet the probes look for ground."};
constexpr Number pitch_rate{"tilt.pitch_rate", 5, "1/s", {0, 1000}, "How quickly the body pitches."};
constexpr Number roll_rate{"tilt.roll_rate", 5, "1/s", {0, 1000}, "How quickly the body rolls and banks."};
constexpr CurveParameter bank{
    "tilt.bank", {{0, 0}, {65, 25}, {130, 35}}, "degrees by degrees/s", {-80, 80}, "How far it leans into a turn."};
constexpr Number flight_share{
    "tilt.flight_share", 0.4F, "", {0, 1}, "How far it points along its path in the open air; a dive does fully."};

/// The height above the feet of the ground at `offset` from them.
std::optional<float> probe(const MoveContext& context, const Vec3& offset) {
    const State& state = context.state;
    const float steepest =
        context.tuning[reach] * static_cast<float>(portable::tan(context.tuning[parameters::max_slope]));
    const float top = steepest + state.radius;
    const float length = top + context.tuning[depth];
    const std::optional<Hit> hit =
        context.motor.cast_ray(state.position + DVec3(offset + state.up * top), state.up * -length);
    if (!hit || hit->fraction == 0 || (hit->surface.flags & state.passes) != 0) {
        return std::nullopt;
    }
    const float height = top - hit->fraction * length;
    // What lies below a ledge is not the ground that it stands on.
    return state.grounded() && height < -top ? std::nullopt : std::optional(height);
}

/// The ground's rise for each metre along `axis`, from a probe on either side.
std::optional<float> gradient(const MoveContext& context, const Vec3& axis) {
    const State& state = context.state;
    const float span = context.tuning[reach];
    const std::optional<float> ahead = probe(context, axis * span);
    const std::optional<float> behind = probe(context, axis * -span);
    if (ahead && behind) {
        return (*ahead - *behind) / (2 * span);
    }
    const float upward = glm::dot(state.ground.normal, state.up);
    return upward > 0 ? std::optional(-glm::dot(state.ground.normal, axis) / upward) : std::nullopt;
}

/// Degrees: the nose up, and the right side up.
glm::dvec2 wanted_tilt(const MoveContext& context) {
    const State& state = context.state;
    const Tuning& tuning = context.tuning;
    const Quat upright = orientation(state);
    const bool diving = context.has(Trait::diving);
    const std::optional<float> forward = diving ? std::nullopt : gradient(context, upright * Vec3(0, 0, -1));
    glm::dvec2 tilt{0};
    if (forward) {
        const double steepest = std::max(tuning[parameters::max_slope], 60.0F);
        tilt.x = std::clamp(portable::atan2(*forward, 1), -steepest, steepest);
        const float rightward = gradient(context, upright * Vec3(1, 0, 0)).value_or(0);
        tilt.y = std::clamp(portable::atan2(rightward * portable::cos(tilt.x), 1), -steepest, steepest);
    } else {
        const double path =
            portable::atan2(glm::dot(state.velocity, state.up), glm::length(flatten(state.velocity, state.up)));
        tilt.x = path * (diving ? 1 : tuning[flight_share]);
    }
    if (context.allows(moves::cruise)) {
        const float turn = carving_rate(context, {.control = state.grounded() ? 1 : tuning[parameters::air_control]});
        tilt.y += turn == 0 ? 0 : tuning[bank](std::abs(turn)) * std::copysign(1.0F, turn);
    }
    return tilt;
}

class Tilt final : public Layer {
public:
    Tilt()
        : Layer({.name = moves::tilt,
                 .enabled = &switched_on,
                 .parameters = {&reach, &depth, &pitch_rate, &roll_rate, &bank, &flight_share}}) {}

    void upkeep(MoveContext& context) const override {
        const Quat& attitude = context.state.attitude;
        // A stance has an attitude of its own to go back to.
        if ((!context.allows(moves::tilt) && context.stance == nullptr) || !is_finite(attitude)) {
            context.state.attitude = no_rotation;
        }
    }

    bool apply(MoveContext& context) const override {
        constexpr double settled = 1e-3; // Degrees.
        Quat& attitude = context.state.attitude;
        const glm::dvec2 wanted = context.state.gripping() ? glm::dvec2(0) : wanted_tilt(context);
        const auto eased = [&](float half_sine, double target, const Number& rate) {
            const double gap = 2 * portable::atan2(half_sine, attitude.w) - target;
            const double left = gap * (1 - smoothing(context.tuning[rate], context.dt));
            return static_cast<float>(std::abs(left) < settled ? target : target + left);
        };
        attitude = turn_about({1, 0, 0}, eased(attitude.x, wanted.x, pitch_rate)) *
                   turn_about({0, 0, 1}, eased(attitude.z, wanted.y, roll_rate));
        return attitude != no_rotation || context.refuse("level and going straight");
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Tilt>();
}

} // namespace gambol::built_in::tilt
