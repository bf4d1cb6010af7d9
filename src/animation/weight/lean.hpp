#pragma once

#include <gambol/math/vector.hpp>

#include <optional>

namespace gambol::animation {

/// Leans into each change of velocity, on a spring that swings a little past upright as it settles.
class Lean {
public:
    /// `velocity` is in the world's axes, for a body of standard height. Unless it `leans`, it comes upright.
    void update(const Vec3& velocity, bool leans, float dt);
    void cut() { *this = {}; }

    /// The way that it leans, in the world's axes, by its length in degrees. Only the level part counts.
    [[nodiscard]] const Vec3& degrees() const { return degrees_; }

private:
    std::optional<Vec3> velocity_;
    Vec3 urge_{0};
    Vec3 degrees_{0};
    Vec3 speed_{0};
};

} // namespace gambol::animation
