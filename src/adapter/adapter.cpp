#include "adapter/signed_axis.hpp"

#include <gambol/adapter/adapter.hpp>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace gambol {
namespace {

float sign_between(bool from, bool to) {
    return from == to ? 1.0F : -1.0F;
}

} // namespace

Conversion::Conversion(const Convention& from, const Convention& to)
    : from_units_(from.units_per_metre), to_units_(to.units_per_metre),
      yaw_sign_(sign_between(from.yaw_right, to.yaw_right)), pitch_sign_(sign_between(from.pitch_down, to.pitch_down)),
      roll_sign_(sign_between(from.roll_right, to.roll_right)) {
    for (const Status& status : {validate(from), validate(to)}) {
        if (!status.ok()) {
            std::fprintf(stderr, "Gambol: %s.\n", status.error.c_str());
            std::abort();
        }
    }
    using namespace detail;
    for (const Axis Convention::* way : {&Convention::right, &Convention::up, &Convention::forward}) {
        sources_[index_of(to.*way)] = index_of(from.*way);
        signs_[index_of(to.*way)] = sign_between(is_negative(from.*way), is_negative(to.*way));
    }
    const bool keeps_cyclic_order = sources_[1] == (sources_[0] + 1) % 3;
    handedness_ = signs_.x * signs_.y * signs_.z * (keeps_cyclic_order ? 1.0F : -1.0F);
}

float Conversion::length(float value) const {
    return static_cast<float>(scaled(value));
}

DVec3 Conversion::position(const DVec3& value) const {
    return DVec3(scaled(value[sources_[0]]), scaled(value[sources_[1]]), scaled(value[sources_[2]])) * DVec3(signs_);
}

Vec3 Conversion::vector(const Vec3& value) const {
    return from_units_ == to_units_ ? direction(value) : Vec3(position(DVec3(value)));
}

Vec3 Conversion::direction(const Vec3& value) const {
    return Vec3(value[sources_[0]], value[sources_[1]], value[sources_[2]]) * signs_;
}

Quat Conversion::rotation(const Quat& value) const {
    return {value.w, spin({value.x, value.y, value.z})};
}

Vec3 Conversion::spin(const Vec3& value) const {
    return direction(value) * handedness_;
}

float Conversion::yaw(float degrees) const {
    return degrees * yaw_sign_;
}

Look Conversion::operator()(const Look& look) const {
    return {yaw(look.yaw), look.pitch * pitch_sign_};
}

Input Conversion::operator()(Input input) const {
    input.look = (*this)(input.look);
    return input;
}

Spawn Conversion::operator()(Spawn spawn) const {
    spawn.position = position(spawn.position);
    spawn.velocity = vector(spawn.velocity);
    spawn.look = (*this)(spawn.look);
    spawn.controls = (*this)(spawn.controls);
    return spawn;
}

Teleport Conversion::operator()(const Teleport& teleport) const {
    return {position(teleport.position), vector(teleport.velocity), rotation(teleport.rotation)};
}

Controls Conversion::operator()(Controls controls) const {
    controls.root_motion = (*this)(controls.root_motion);
    // Adding zero turns -0 into 0, which a state's hash tells apart.
    controls.force = vector(controls.force) + 0.0F;
    controls.plane = {DVec3(direction(Vec3(controls.plane.normal))) + 0.0, scaled(controls.plane.offset)};
    return controls;
}

RootMotion Conversion::operator()(const RootMotion& motion) const {
    return {vector(motion.travel), yaw(motion.turn), motion.mode};
}

View Conversion::operator()(View view) const {
    view.position = position(view.position);
    view.rotation = rotation(view.rotation);
    view.yaw = yaw(view.yaw);
    view.pitch *= pitch_sign_;
    view.roll *= roll_sign_;
    view.near_plane = length(view.near_plane);
    return view;
}

Contact Conversion::operator()(Contact contact) const {
    contact.point = position(contact.point);
    contact.normal = direction(contact.normal);
    return contact;
}

Impulse Conversion::operator()(Impulse impulse) const {
    impulse.point = position(impulse.point);
    impulse.impulse = vector(impulse.impulse);
    return impulse;
}

Output Conversion::operator()(Output output) const {
    for (Contact& contact : output.contacts) {
        contact = (*this)(contact);
    }
    for (Impulse& impulse : output.impulses) {
        impulse = (*this)(impulse);
    }
    for (LimbContact& limb : output.limbs) {
        limb.contact = (*this)(limb.contact);
    }
    return output;
}

Bounds Conversion::operator()(const Bounds& bounds) const {
    Bounds converted{position(bounds.min), position(bounds.max)};
    for (int axis = 0; axis < 3; ++axis) {
        if (signs_[axis] < 0) {
            std::swap(converted.min[axis], converted.max[axis]);
        }
    }
    return converted;
}

Body Conversion::operator()(Body body) const {
    body.position = position(body.position);
    body.rotation = rotation(body.rotation);
    body.velocity = vector(body.velocity);
    body.spin = spin(body.spin);
    body.effects = {vector(body.effects.surface_velocity), direction(body.effects.one_way),
                    vector(body.effects.launch)};
    body.volume.flow = vector(body.volume.flow);
    body.center_of_mass = vector(body.center_of_mass);
    body.locks = glm::abs(direction(body.locks));
    // An inertia is a mass times a length squared.
    const double inverse_scale = from_units_ / to_units_;
    const std::array<Vec3, 3> columns = body.inverse_inertia;
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 column(direction(columns[sources_[axis]]) * signs_[axis]);
        body.inverse_inertia[axis] = Vec3(column * (inverse_scale * inverse_scale));
    }
    return body;
}

Hit Conversion::operator()(Hit hit) const {
    hit.point = position(hit.point);
    hit.normal = direction(hit.normal);
    return hit;
}

Hook Conversion::operator()(const Hook& hook) const {
    return {hook.id, position(hook.position)};
}

LineSegment Conversion::operator()(const LineSegment& segment) const {
    return {segment.line,           position(segment.start), position(segment.end), vector(segment.velocity),
            length(segment.before), length(segment.after)};
}

} // namespace gambol
