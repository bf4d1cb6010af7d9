#include "animation/poses/gait.hpp"
#include "animation/poses/poses.hpp"

namespace gambol::animation {

/// It treads water at rest, and lies along its way in a breaststroke at speed. Either way the head is where that of the
/// upright body would be, and so is out at the surface.
Posture swimming(const Proportions& proportions, const Cue& cue) {
    const float pace = ease(0.4F, 2.2F, cue.pace);
    const float scull = wave(cue.stride);
    const Posture treading{.body = Bend{8}.rotation(),
                           .trunk = {4},
                           .head = {-10},
                           .legs = {{{38 + 18 * scull, 18, 70 + 26 * wave(cue.stride + 0.25F), 15, 25},
                                     {38 - 18 * scull, 18, 70 - 26 * wave(cue.stride + 0.25F), 15, 25}}},
                           .arms = {{{34 + 16 * scull, 52 - 16 * scull, 48}, {34 + 16 * scull, 52 - 16 * scull, 48}}}};

    // The arms sweep out and back, and the legs kick as the arms go forward again.
    const float pulled = ease(0.15F, 0.55F, cue.stride) * ease(0.95F, 0.65F, cue.stride);
    const float spread = ease(0.1F, 0.35F, cue.stride) * ease(0.7F, 0.4F, cue.stride);
    const float drawn = ease(0.4F, 0.7F, cue.stride) * ease(1, 0.8F, cue.stride);
    const LimbPosture leg{48 * drawn - 2, 3 + 24 * drawn, 8 + 100 * drawn, 28 * drawn, 55 - 60 * drawn};
    const LimbPosture arm{168 - 120 * pulled, 6 + 44 * spread, 8 + 92 * pulled};
    const float pitch = std::clamp(pitch_toward(cue.velocity) - 16, 0.0F, 165.0F);
    const Posture stroking{.body = Bend{pitch}.rotation(),
                           .trunk = {-6 - 10 * pulled},
                           .head = {-44 * ease(20, 70, pitch)},
                           .legs = {leg, leg},
                           .arms = {arm, arm}};

    Posture posture = mix(treading, stroking, pace);
    const Vec3 spine = posture.body * y_axis * (proportions.shoulder_height - proportions.pelvis.y);
    const float shoulders = cue.height - (standard_height - proportions.shoulder_height) - 0.08F * pace;
    posture.place = Vec3{0, shoulders + 0.015F * scull, -0.15F * pace} - spine;
    // Head down, it stays within the body.
    posture.place.y = std::min(posture.place.y, 0.7F * cue.height);
    return posture;
}

} // namespace gambol::animation
