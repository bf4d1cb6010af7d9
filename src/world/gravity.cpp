#include <gambol/world/gravity.hpp>

namespace gambol {

GravityField gravity_along(const Vec3& direction) {
    return [down = Vec3(direction_or(DVec3(direction), DVec3(0)))](const DVec3&, Tick) { return down; };
}

GravityField gravity_toward(const DVec3& center) {
    return [center](const DVec3& position, Tick) { return Vec3(direction_or(center - position, DVec3(0))); };
}

} // namespace gambol
