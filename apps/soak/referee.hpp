#pragma once

#include "soak/crush.hpp"
#include "soak/speed_check.hpp"
#include "soak/timing_check.hpp"

#include <optional>
#include <string>

namespace gambol::app {

/// Watches one player from its spawn on. It asks Jolt about the level, never the motor.
class Referee {
public:
    explicit Referee(Playback& playback);
    Referee(const Referee&) = delete;
    Referee& operator=(const Referee&) = delete;
    ~Referee() = default;

    /// Call one of these after every tick. The gravest fault comes first.
    std::vector<Fault> judge_all();
    std::optional<Fault> judge();

private:
    /// The character is where a game has put it, which may be inside something.
    void arrive(const State& state, double time);
    std::optional<Fault> check_passage();
    std::optional<Fault> check_one_way_floors();
    std::optional<Fault> check_depth();
    std::optional<Fault> check_wave_surfaces();
    std::optional<Fault> check_freedom();
    std::optional<Fault> check_energy();
    /// The profile's, which the tolerances go with.
    [[nodiscard]] double scale() const;
    [[nodiscard]] bool has_waves(BodyId body) const;
    [[nodiscard]] bool passes(BodyId body, const State& state) const;

    Playback& playback_;
    const Frame& now_;
    Frame before_;
    double gravity_;
    MovingBodies bodies_;
    Crush crush_;
    SpeedCheck speed_;
    TimingCheck timing_;
    std::vector<WaveSurface> waves_;
    std::vector<BodyId> one_way_;
    double arrived_at_ = 0;
    bool has_been_clear_ = false;
    DVec3 resting_place_{0};
    double resting_since_ = 0;
    bool rest_was_checked_ = false;
    double last_input_time_ = 0;
    double energy_gain_ = 0; ///< J/kg above its lowest since it was last driven.
};

} // namespace gambol::app
