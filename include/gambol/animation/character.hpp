#pragma once

#include <gambol/animation/chain.hpp>
#include <gambol/animation/clip.hpp>
#include <gambol/animation/humanoid.hpp>
#include <gambol/animation/skin.hpp>
#include <gambol/animation/table.hpp>

namespace gambol::animation {

/// How one type of character looks and moves. Any number of animators can share it.
struct Character {
    Skeleton skeleton;
    Humanoid humanoid{}; ///< Empty for a creature, which has clips and springs but no procedural poses or IK.
    std::vector<Clip> clips{};
    ClipTable table{};
    std::vector<Chain> chains{};
    SpringSettings springs{};
    Skin skin{};

    /// Null if there is none.
    [[nodiscard]] const Clip* find_clip(std::string_view name) const;
    /// Names the first joint, bone, chain, clip or row that cannot be used, and why.
    [[nodiscard]] Status check() const;
};

/// A person in a suit and a scarf, posed procedurally in every move.
Character make_mannequin();
/// A creature that skims sand, with a clip for each of its moves.
Character make_manta();

/// The parameters by which a profile names its character. `load_profile` declares them.
ParameterList character_parameters();
/// The profile's `animation.character`; without one, "manta" if it cruises, or else "mannequin".
std::string_view character_name(const Profile& profile);

// These fill in what a model file does not say.

/// Finds the bones that `bones` lacks from the shape of the skeleton and its skin, if it stands on two legs.
void guess_by_shape(const Character& character, Humanoid& bones);
/// Gives a humanoid joints for the knees, elbows, feet, hands and head that it lacks. They move no skin, and a limb
/// whose knee or elbow was added stays stiff.
void add_missing_joints(Character& character);
/// All of a clip, with the speed and phase that its feet show if the character is a humanoid.
ClipUse measure_clip(const Character& character, const Clip& clip);
/// Rows for the clips whose names say what they show.
ClipTable guess_table(const Character& character);
/// A humanoid's spine and limbs, or all of a creature's joints, with springs for tails, capes, hair and the like.
std::vector<Chain> guess_chains(const Character& character);

} // namespace gambol::animation
