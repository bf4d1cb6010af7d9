#include <gambol/moves/context.hpp>

namespace gambol::kit {
namespace {

/// A hook may be sunk this far (m) into what it is mounted on.
constexpr float mount_depth = 0.25F;
/// A hook that is nearer than this (m) has been reached already.
constexpr float least_range = 1.5F;
/// A share of the range, so that a hook at exactly that distance counts.
constexpr float range_tolerance = 1e-4F;

template <class Visit>
void each_hook(const World& world, const State& state, const DVec3& center, double reach, Visit visit) {
    class Visitor final : public HookGatherer {
    public:
        explicit Visitor(Visit& function) : visit_(function) {}
        ~Visitor() = default;
        void add_hook(const Hook& hook) override { visit_(hook); }

    private:
        Visit& visit_;
    };
    Visitor visitor(visit);
    world.gather_hooks({state.tick, state.controls.filter}, {center - reach, center + reach}, visitor);
}

/// From the nearest point of the body's axis.
float distance_to(const State& state, const DVec3& point) {
    const Vec3 offset(point - state.position);
    return glm::length(offset - state.up * std::clamp(glm::dot(offset, state.up), 0.0F, state.height));
}

} // namespace

std::optional<Hook> choose_hook(const Tuning& tuning, const World& world, const State& state, const HookPath& path) {
    const DVec3 eye = state.position + DVec3(eye_of(tuning, state));
    const Vec3 view = view_rotation(state, state.look) * Vec3(0, 0, -1);
    const float range = tuning[parameters::hook_range] * (1 + range_tolerance);
    std::optional<Hook> best;
    auto best_cosine = static_cast<float>(portable::cos(tuning[parameters::hook_angle]));
    each_hook(world, state, eye, range + state.height, [&](const Hook& hook) {
        const Vec3 line(hook.position - eye);
        const Vec3 direction = direction_or(line, Vec3(0));
        const float cosine = glm::dot(direction, view);
        const float distance = distance_to(state, hook.position);
        // A tie goes to the lower id, not to whichever the world named first.
        const bool better = cosine > best_cosine || (cosine == best_cosine && (!best || hook.id < best->id));
        if (better && distance <= range && distance >= least_range * tuning.scale() &&
            !world.cast_ray({state.tick, state.controls.filter}, eye,
                            line - direction * (mount_depth * tuning.scale())) &&
            path.plan(Vec3(hook.position - state.position))) {
            best = hook;
            best_cosine = cosine;
        }
    });
    return best;
}

std::optional<DVec3> locate_hook(const World& world, const State& state, BodyId id, const DVec3& near, double reach) {
    std::optional<DVec3> found;
    each_hook(world, state, near, reach, [&](const Hook& hook) {
        if (hook.id == id && glm::distance(hook.position, near) <= reach) {
            found = hook.position;
        }
    });
    return found;
}

std::optional<Hit> choose_anchor(const Tuning& tuning, const World& world, const State& state) {
    const Vec3 view = view_rotation(state, state.look) * Vec3(0, 0, -1);
    const std::optional<Hit> hit =
        world.cast_ray({state.tick, state.controls.filter}, state.position + DVec3(eye_of(tuning, state)),
                       view * tuning[parameters::swing_range]);
    const bool usable =
        hit && glm::length(Vec3(hit->point - state.position) - middle_of(state)) > tuning[parameters::snap_distance];
    return usable ? hit : std::nullopt;
}

} // namespace gambol::kit
