#pragma once

#include "binding/method.hpp"
#include "world/geometry.hpp"

#include <map>

namespace gambol::gd {

Affine affine_of(const Transform& transform);

/// One of the physics server's shapes, which any number of bodies share.
struct Shape {
    Geometry geometry;
    bool is_stale = false; ///< Its data has changed, and the next `Shapes::find` reads it again.
    Connection watch{};
};

/// Reads each shape once, for as long as a body has it.
class Shapes {
public:
    /// `resource` is its Shape3D, if it has one, which tells of changes.
    std::shared_ptr<Shape> find(Rid shape, Object resource);
    void make_all_stale();

private:
    std::map<Rid, std::weak_ptr<Shape>> known_;
    std::size_t tidy_at_ = 0;
};

} // namespace gambol::gd
