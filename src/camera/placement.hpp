#pragma once

#include "camera/boom.hpp"
#include "camera/detour.hpp"
#include "camera/foresight.hpp"
#include "camera/framing.hpp"
#include "camera/own_cache.hpp"

#include <gambol/character/profile.hpp>

namespace gambol::detail {

/// Finds the nearest that the world lets a camera come to its framing: up a neck from the body to the pivot, and along
/// a boom from there.
class Placement {
public:
    struct Wish {
        const Profile& profile;
        const World& world;
        const State& state;
        const Framing& framing;
        float eased = 0; ///< Metres that smoothing adds to the pivot's height.
        Vec3 up{0};      ///< The horizon's.
        Quat rotation = no_rotation;
        Look look{};
        float clearance = 0; ///< The radius of the ball that holds the near plane.
    };
    struct Result {
        DVec3 pivot{0};
        DVec3 eye{0};
        float clearance = 0; ///< Less than was wished beside a thin thing.
    };

    const Result& update(const Wish& wish, float dt);
    [[nodiscard]] const Result& last() const { return last_; }

    void shift_origin(const DVec3& offset) {
        last_.pivot += offset;
        last_.eye += offset;
        free_pivot_ += offset;
        detour_.shift_origin(offset);
    }

private:
    /// Heights here are above the feet.
    [[nodiscard]] float room_to_duck(const Wish& wish, const Clearway& way, const DVec3& root, float dt) const;
    /// Lowers the boom under a roof, so that it keeps its length in a tunnel.
    Vec3 stoop(const Wish& wish, const Clearway& way, const DVec3& pivot, const Vec3& arm, float dt);
    /// How far the eye may go in this frame without seeming to jump.
    [[nodiscard]] float stride(const Wish& wish, const DVec3& free_pivot, float dt) const;

    Boom neck_;
    Boom boom_;
    Foresight foresight_;
    Detour detour_;
    OwnCache cache_;

    float stoop_ = 0; ///< Degrees.
    Result last_;
    DVec3 free_pivot_{0}; ///< Where the pivot would have been with nothing in its way.
    Quat rotation_ = no_rotation;
};

} // namespace gambol::detail
