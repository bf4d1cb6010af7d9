#pragma once

#include <gambol/world/world.hpp>

namespace gambol {

/// Picks one body out of a gather, and asks for no shapes.
class BodyFinder final : public Gatherer {
public:
    explicit BodyFinder(BodyId id) : id_(id) {}
    ~BodyFinder() = default;

    std::optional<Bounds> add_body(const Body& body) override {
        if (body.id == id_) {
            found = body;
        }
        return std::nullopt;
    }
    void add_triangles(std::span<const Triangle> /*triangles*/) override {}
    void add_hull(std::span<const Triangle> /*surface*/) override {}
    void add_box(const Vec3& /*center*/, const Quat& /*rotation*/, const Vec3& /*half_size*/) override {}
    void add_capsule(const Vec3& /*start*/, const Vec3& /*end*/, float /*radius*/) override {}

    std::optional<Body> found;

private:
    BodyId id_;
};

} // namespace gambol
