#pragma once

#include "animation/clips/footfalls.hpp"
#include "animation/poses/cue.hpp"

#include <gambol/animation/character.hpp>
#include <gambol/animation/chooser.hpp>

namespace gambol::animation {

/// Blends the clips of a mix, and the procedural pose for the rest of it.
class Mixer {
public:
    struct Result {
        Vec2 contact{0}; ///< See `Footfalls`.
        Vec3 travel{0};  ///< The way that the clips' feet carry the body; 0 if they do not.
    };

    /// `proportions` is null for a creature.
    Mixer(const Character& character, const Proportions* proportions);

    Result update(const ClipMix& mix, const Cue& cue, float dt, std::span<Transform> pose);
    void cut() {
        pose_kind_.reset();
        fresh_ = true;
    }

private:
    struct Source {
        const Clip* clip = nullptr;
        Footfalls footfalls;
    };

    /// Returns its contact.
    Vec2 pose_procedurally(const Cue& cue, float dt);

    const Proportions* proportions_;
    const ClipTable* table_;
    std::vector<std::vector<Source>> sources_; ///< By row, then as in `Row::clips`.
    Pose rest_;
    Pose last_; ///< The result of the frame before.
    Pose scratch_;
    Pose procedural_;
    Pose previous_; ///< The procedural pose of the frame before.
    std::optional<PoseKind> pose_kind_;
    float faded_ = 1;
    bool fresh_ = true;
};

} // namespace gambol::animation
