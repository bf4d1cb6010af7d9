#pragma once

#include "c/callbacks.hpp"

#include <gambol/adapter/adapted_world.hpp>
#include <gambol/world/triangle_world.hpp>
#include <gambol/world/waves.hpp>

#include <memory>
#include <optional>

namespace gambol::c {

/// A caller's meshes and callbacks together, in Gambol's convention.
class CallerWorld final : public TriangleWorld {
public:
    CallerWorld(const gambol_world_options& options, const Convention& convention);

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;
    void gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const override;
    void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const override;

    [[nodiscard]] const Crowd* crowd_or_null() const { return crowd ? &*crowd : nullptr; }
    void set_waves(std::vector<WaveSurface> surfaces, double tick_rate);

    const Adapter adapter;
    Vec3 down{0, -1, 0};
    std::optional<Crowd> crowd;

private:
    /// All that is not a mesh.
    [[nodiscard]] const World& rest() const { return waves_ ? static_cast<const World&>(*waves_) : adapted_; }

    CallbackWorld callbacks_;
    AdaptedWorld adapted_;
    std::unique_ptr<WaveWorld> waves_; ///< Over `adapted_`, or null.
};

} // namespace gambol::c

// Handles share what they use, so that a garbage collector may free them in any order.

struct gambol_profile {
    std::shared_ptr<gambol::Profile> profile;
};

struct gambol_world {
    std::shared_ptr<gambol::c::CallerWorld> world;
};

struct gambol_character {
    std::shared_ptr<const gambol::Profile> profile;
    std::shared_ptr<const gambol::c::CallerWorld> world;
    std::uint64_t serial = 0; ///< An address would not do: a new character may be made where an old one was.
    std::uint64_t groups = 0;
    gambol::State state{};
    gambol::State previous{};
    gambol::Output output{}; ///< Of the last step, in the caller's convention.
    gambol::Cache cache{};
    void* user = nullptr; ///< For `StepOptions::user`.
    bool explains = false;
    std::vector<std::pair<gambol::Name, std::string>> refusals{}; ///< Of the last step, if it `explains`.
};

namespace gambol::c {

/// Puts a state in a character as if it had always been there, with nothing left of its last step.
void overwrite(gambol_character& character, const State& state);
/// Returns the output in Gambol's convention. If a callback fails, it throws, and only the cache is lost.
Output try_step(gambol_character& character, const Input& input, float dt, const Crowd* crowd);

} // namespace gambol::c
