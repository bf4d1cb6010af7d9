#pragma once

#include "world/godot_world.hpp"

namespace gambol::gd {

/// A kinematic capsule that follows a character, so that Godot's areas and rays see its node.
class Proxy {
public:
    explicit Proxy(Object node);

    /// No space takes it out.
    void set_space(Rid space);
    void set_layers(std::int64_t layers, std::int64_t mask) const;
    void follow(const State& state);
    /// The character pushes these by impulses. A kinematic body would do it with no limit of force.
    void pass_through(std::vector<Rid> bodies);

    [[nodiscard]] Rid rid() const { return body_.rid; }

private:
    OwnedRid shape_;
    OwnedRid body_;
    Rid space_;
    Vec2 size_{0};
    std::optional<Transform> transform_;
    std::vector<Rid> passed_;
};

} // namespace gambol::gd
