#pragma once

#include "animation/clips/footfalls.hpp"
#include "animation/poses/cue.hpp"
#include "animation/weight/inertia.hpp"

#include <gambol/animation/character.hpp>
#include <gambol/animation/chooser.hpp>

namespace gambol::animation {

/// Gives the pose of the newest row of a mix, or the procedural one, and carries each change of pose over.
class Mixer {
public:
    struct Result {
        Vec2 contact{0}; ///< See `Footfalls`.
        Vec3 travel{0};  ///< The way that the clips' feet carry the body; 0 if they do not.
        bool is_procedural = true;
    };

    /// `proportions` is null for a creature.
    Mixer(const Character& character, const Proportions* proportions);

    Result update(const ClipMix& mix, const Cue& cue, float dt, std::span<Transform> pose);
    void cut() { inertia_.cut(); }

private:
    struct Source {
        const Clip* clip = nullptr;
        Footfalls footfalls;
    };
    /// All that makes a procedural pose another.
    struct Kind {
        PoseKind pose = PoseKind::gait;
        bool is_backward = false;
        bool skids = false;

        friend bool operator==(const Kind&, const Kind&) = default;
    };

    Result blend_clips(const ClipMix& mix, std::span<Transform> pose);

    const Proportions* proportions_;
    const ClipTable* table_;
    std::vector<std::vector<Source>> sources_; ///< By row, then as in `Row::clips`.
    Pose rest_;
    Pose scratch_;
    Inertia inertia_;
    std::optional<Kind> kind_; ///< Empty while clips play.
    std::uint32_t changes_ = 0;
};

} // namespace gambol::animation
