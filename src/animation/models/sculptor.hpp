#pragma once

#include <gambol/animation/character.hpp>

#include <functional>

namespace gambol::animation {

/// The colour of whatever glows.
inline constexpr Vec3 lamp{0.45F, 0.95F, 1.00F};

/// Builds a character's skeleton and skin in model space. Its joints rest unturned.
class Sculptor {
public:
    /// A point of a surface, and the joints that carry it.
    struct Point {
        Vec3 position{0};
        Vec3 color{1}; ///< sRGB.
        std::array<int, 4> joints{};
        glm::vec4 weights{1, 0, 0, 0};
    };
    /// A cross-section of a `tube`.
    struct Ring {
        Vec3 center{0};
        Vec2 radii{0}; ///< Along X, or as near to it as the tube allows, and square to that.
        Vec3 color{1};
        int joint = 0;
        int other_joint = no_joint; ///< Shares it evenly.
    };

    explicit Sculptor(Character& character);

    int joint(std::string name, int parent, const Vec3& position);
    [[nodiscard]] const Vec3& position_of(int joint) const { return positions_[joint]; }

    /// A grid over `at(u, v)`, for both from 0 to 1.
    void surface(int columns, int rows, const std::function<Point(float u, float v)>& at, bool glows = false);
    void ball(int joint, const Vec3& center, const Vec3& radii, const Vec3& color, bool glows = false,
              const Quat& rotation = no_rotation);
    /// Through `rings`, with round ends.
    void tube(std::span<const Ring> rings);
    void tube(std::initializer_list<Ring> rings) { tube(std::span(rings.begin(), rings.size())); }

private:
    void add_grid(int columns, std::span<const Point> points, bool glows);

    Character& character_;
    std::vector<Vec3> positions_;
};

} // namespace gambol::animation
