#pragma once

#include <gambol/world/world.hpp>

namespace gambol {

/// A gatherer that wants bodies, and none of their shapes.
class BodyGatherer : public Gatherer {
public:
    virtual void meet(const Body& body) = 0;

    std::optional<Bounds> add_body(const Body& body) final {
        meet(body);
        return std::nullopt;
    }
    void add_triangles(std::span<const Triangle> /*triangles*/) final {}
    void add_hull(std::span<const Triangle> /*surface*/) final {}
    void add_box(const Vec3& /*center*/, const Quat& /*rotation*/, const Vec3& /*half_size*/) final {}
    void add_capsule(const Vec3& /*start*/, const Vec3& /*end*/, float /*radius*/) final {}

protected:
    ~BodyGatherer() = default;
};

/// Picks one body out of a gather.
class BodyFinder final : public BodyGatherer {
public:
    explicit BodyFinder(BodyId id) : id_(id) {}

    void meet(const Body& body) override {
        if (body.id == id_) {
            found = body;
        }
    }

    std::optional<Body> found;

private:
    BodyId id_;
};

} // namespace gambol
