#include "nodes/proxy.hpp"

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>

namespace gambol::gd {

Proxy::Proxy(Object node)
    : shape_(api::PhysicsServer3D::capsule_shape_create()), body_(api::PhysicsServer3D::body_create()) {
    api::PhysicsServer3D::body_set_mode(rid(), api::PhysicsServer3D::BODY_MODE_KINEMATIC);
    api::PhysicsServer3D::body_attach_object_instance_id(rid(), static_cast<std::int64_t>(ObjectId(node).value));
}

void Proxy::set_space(Rid space) {
    if (std::exchange(space_, space) == space) {
        return;
    }
    // A kinematic body would come back where it left, and go to its place only over the next tick.
    if (space != Rid() && transform_) {
        api::PhysicsServer3D::body_set_mode(rid(), api::PhysicsServer3D::BODY_MODE_STATIC);
        api::PhysicsServer3D::body_set_state(rid(), api::PhysicsServer3D::BODY_STATE_TRANSFORM, *transform_);
        api::PhysicsServer3D::body_set_mode(rid(), api::PhysicsServer3D::BODY_MODE_KINEMATIC);
    }

    api::PhysicsServer3D::body_set_space(rid(), space);
}

void Proxy::set_layers(std::int64_t layers, std::int64_t mask) const {
    api::PhysicsServer3D::body_set_collision_layer(rid(), layers);
    api::PhysicsServer3D::body_set_collision_mask(rid(), mask);
}

void Proxy::follow(const State& state) {
    if (const Vec2 size(state.radius, std::max(state.height, 2 * state.radius)); size != size_) {
        api::PhysicsServer3D::shape_set_data(shape_.rid, Variant::dictionary({{"radius", size.x}, {"height", size.y}}));
        if (std::exchange(size_, size) == Vec2(0)) {
            api::PhysicsServer3D::body_add_shape(rid(), shape_.rid, {}, false);
        }
    }
    // It does not turn with the body, since it is round.
    const Transform transform{Basis::of(glm::mat3_cast(state.frame)),
                              Vec3(state.position + DVec3(state.up * (size_.y / 2)))};
    if (std::exchange(transform_, transform) != transform) {
        api::PhysicsServer3D::body_set_state(rid(), api::PhysicsServer3D::BODY_STATE_TRANSFORM, transform);
    }
}

void Proxy::pass_through(std::vector<Rid> bodies) {
    for (const Rid body : bodies) {
        if (!std::ranges::binary_search(passed_, body)) {
            api::PhysicsServer3D::body_add_collision_exception(rid(), body);
        }
    }
    for (const Rid body : passed_) {
        if (!std::ranges::binary_search(bodies, body)) {
            api::PhysicsServer3D::body_remove_collision_exception(rid(), body);
        }
    }
    passed_ = std::move(bodies);
}

} // namespace gambol::gd
