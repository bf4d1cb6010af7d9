#pragma once

#include "c/systems/arguments.hpp"

#include <gambol/animation/character.hpp>
#include <gambol_animation.h>

namespace gambol::c {

/// An `animation::Character` as the caller sees it: in its convention and its order of joints, without the joints
/// that were added to complete a humanoid, and without `Skeleton::base`, which goes into the placement.
struct Rig {
    /// `order` has the caller's index of each joint that was not added, or nothing if that is their own order.
    Rig(const Adapter& convention, animation::Character ours, std::span<const int> order = {});

    /// The transform that the caller's joint has in one of our local poses.
    [[nodiscard]] gambol_transform local_to_c(std::span<const animation::Transform> pose, std::size_t index) const;
    [[nodiscard]] gambol_transform model_to_c(std::span<const animation::Transform> pose, std::size_t index) const;
    void local_from_c(const gambol_transform* theirs, std::span<animation::Transform> pose) const;

    struct Part {
        const animation::SkinPart* source = nullptr;
        std::vector<gambol_skin_vertex> vertices{};
    };

    Adapter adapter;
    animation::Character character;
    std::vector<int> joints{};  ///< Ours, for each of the caller's.
    std::vector<int> indices{}; ///< The caller's, for each of ours. One that was added has its parent's.
    std::vector<Part> parts{};  ///< Those that are shown.
    std::vector<std::string> notes{};
};

animation::Transform transform_from_c(const Conversion& to_gambol, const gambol_transform& value, const char* array,
                                      std::size_t index);

} // namespace gambol::c

struct gambol_rig {
    std::shared_ptr<const gambol::c::Rig> rig;
};
