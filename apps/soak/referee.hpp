#pragma once

#include "stage/playback.hpp"

#include <optional>
#include <string>

namespace gambol::app {

namespace faults {
inline constexpr std::string_view passed_through = "passed-through";
inline constexpr std::string_view sank = "sank";
inline constexpr std::string_view hovered = "hovered";
inline constexpr std::string_view stuck = "stuck";
inline constexpr std::string_view gained_energy = "gained-energy";
} // namespace faults

struct Fault {
    std::string_view kind;
    std::string description; ///< What the player did, as in "passed through body 3".
};

/// Watches one player from its spawn on. It asks Jolt about the level, never the motor.
class Referee {
public:
    explicit Referee(Playback& playback);

    /// Call after every tick.
    std::optional<Fault> judge();

private:
    struct MovingBody {
        BodyId id;
        BodyPose pose; ///< Before the tick.
    };

    std::optional<Fault> check_passage();
    std::optional<Fault> check_depth();
    std::optional<Fault> check_wave_surfaces();
    std::optional<Fault> check_freedom();
    std::optional<Fault> check_energy();
    [[nodiscard]] bool can_get_away(const State& from) const;
    [[nodiscard]] bool moves(BodyId body) const;
    [[nodiscard]] bool has_waves(BodyId body) const;
    [[nodiscard]] bool passes(BodyId body, const State& state) const;
    [[nodiscard]] bool may_crush(BodyId body, const State& state) const;

    Playback& playback_;
    const Frame& now_;
    Frame before_;
    double gravity_;
    std::vector<MovingBody> moving_;
    std::vector<WaveSurface> waves_;
    bool has_been_clear_ = false;
    DVec3 resting_place_{0};
    double resting_since_ = 0;
    bool rest_was_checked_ = false;
    double last_input_time_ = 0;
    double energy_gain_ = 0; ///< J/kg above its lowest since it was last driven.
};

} // namespace gambol::app
