#pragma once

#include "conformance/check.hpp"
#include "conformance/shapes.hpp"

namespace gambol::conformance {

/// One body as a gather gave it.
struct Gathered {
    Body body;
    bool scenery = false;
    std::vector<Triangle> triangles{}; ///< Those of its sheets, in its own space.
};

/// A new fixture, for one check.
class Scene {
public:
    explicit Scene(Check& check) : check_(check), fixture_(check.new_fixture()) {}

    /// Skips the check if the backend refuses the body. Returns whether the check goes on.
    bool add_as_it_is(const TestBody& body);
    /// Likewise, but a box may go in as a hull or a mesh. A backend that takes no fixed box in any form fails.
    bool add(TestBody body);
    /// With its top at y = 0.
    bool add_floor(BodyId id) { return add(body_of(id, Box{{20, 1, 20}}, {0, -1, 0})); }
    /// Skips the check if the backend cannot. Returns whether the check goes on.
    bool reshape(BodyId id, const std::vector<Part>& parts);

    /// Gathers bodies and scenery, and fails the check for anything that no gather may do.
    std::vector<Gathered> gather(const Bounds& region);
    /// Fails the check if the body is not gathered about that place.
    std::optional<Body> find(BodyId id, const DVec3& place);

    [[nodiscard]] const World& world() const { return fixture_->world(); }
    [[nodiscard]] Fixture& fixture() { return *fixture_; }

private:
    Check& check_;
    std::unique_ptr<Fixture> fixture_;
};

inline Bounds around(const DVec3& center, double half) {
    return {center - half, center + half};
}

} // namespace gambol::conformance
