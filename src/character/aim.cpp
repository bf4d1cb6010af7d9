

#include <gambol/character/aim.hpp>
#include <gambol/moves/kit/hooks.hpp>

namespace gambol {
namespace {

bool can_use(const Profile& profile, const State& state, const Name& move) {
    return profile.is_on(move) && (state.controls.forbidden & profile.mask(move)) == 0;
}

class PathInWorld final : public kit::HookPath {
public:
    PathInWorld(const Profile& profile, const World& world, const State& state)
        : HookPath(state, profile.tuning.scale()), world_(world), query_{state.tick, state.controls.filter} {}

private:
    [[nodiscard]] std::optional<Hit> sweep(const Capsule& shape, const Vec3& path) const override {
        return gambol::sweep(world_, query_, shape, path, cache_);
    }

    const World& world_;
    Query query_;
    mutable Cache cache_;
};

} // namespace

std::optional<Hook> aimed_hook(const Profile& profile, const World& world, const State& state) {
    return can_use(profile, state, moves::hook_pull)
               ? kit::choose_hook(profile.tuning, world, state, PathInWorld(profile, world, state))
               : std::nullopt;
}

std::optional<Hit> aimed_anchor(const Profile& profile, const World& world, const State& state) {
    return can_use(profile, state, moves::swing) ? kit::choose_anchor(profile.tuning, world, state) : std::nullopt;
}

} // namespace gambol
