#include "c/callbacks.hpp"
#include "c/values.hpp"

using namespace gambol;
using namespace gambol::c;

namespace {

static_assert(GAMBOL_BODY_FIXED == static_cast<int>(BodyKind::fixed) &&
              GAMBOL_BODY_KINEMATIC == static_cast<int>(BodyKind::kinematic) &&
              GAMBOL_BODY_DYNAMIC == static_cast<int>(BodyKind::dynamic));

template <class Kind> Kind& taking(Kind* gatherer, const char* things) {
    if (gatherer == nullptr) {
        refuse("gatherer", std::string("takes no ") + things + " in this callback");
    }
    return *gatherer;
}

template <class Add> gambol_result adding_shape(const char* function, gambol_gatherer* gatherer, Add add) {
    return while_lent(function, gatherer, "gatherer", [&](const gambol_gatherer& open) {
        if (!open.has_body) {
            refuse("gatherer", "has no body yet: call gambol_gather_body first");
        }
        if (open.wanted) {
            add(*open.shapes);
        }
    });
}

Vec3 locks_from_c(const gambol_vec3& theirs) {
    const Vec3 locks = from_c(theirs, "body->locks");
    if (locks != glm::clamp(locks, 0.0F, 1.0F)) {
        refuse("body->locks", "is not from 0 to 1");
    }
    return locks;
}

Body body_from_c(const gambol_body& body, float fastest) {
    const MeshPlacement placement = from_c(body.placement, "body->placement");
    const auto column = [&](int index) { return from_c(body.inverse_inertia[index], "body->inverse_inertia"); };
    return {.id = id_from_c(body.id, "body->id"),
            .handle = body.handle,
            .shape_version = body.shape_version,
            .groups = groups_or_all(body.groups),
            .surface = from_c(body.surface),
            .kind =
                static_cast<BodyKind>(constant_from_c(body.kind, GAMBOL_BODY_DYNAMIC, "body->kind", "GAMBOL_BODY_")),
            .position = placement.position,
            .rotation = placement.rotation,
            .velocity = placement.velocity,
            .spin = placement.spin,
            .effects = effects_from_c(body.effects, fastest, "body->effects"),
            .volume = from_c(body.filling, "body->filling"),
            .inverse_mass = not_negative(body.inverse_mass, "body->inverse_mass"),
            .inverse_inertia = {column(0), column(1), column(2)},
            .center_of_mass = from_c(body.center_of_mass, "body->center_of_mass"),
            .locks = locks_from_c(body.locks)};
}

std::span<const Triangle> triangles_from_c(const gambol_vec3* corners, std::size_t count) {
    for (const gambol_vec3& corner : std::span(given(corners, count, "corners"), 3 * count)) {
        if (!is_finite(Vec3(corner.x, corner.y, corner.z))) {
            refuse(("corners[" + std::to_string(&corner - corners) + "]").c_str(), "is not finite");
        }
    }
    static_assert(sizeof(Triangle) == 3 * sizeof(gambol_vec3) && alignof(Triangle) == alignof(gambol_vec3));
    return {reinterpret_cast<const Triangle*>(corners), count};
}

} // namespace

gambol_result gambol_gather_body(gambol_gatherer* gatherer, const gambol_body* body, int32_t* wanted,
                                 gambol_bounds* region) {
    return while_lent(__func__, gatherer, "gatherer", [&](gambol_gatherer& open) {
        const Body ours = body_from_c(read(body, "body"), open.fastest);
        int32_t& is_wanted = given(wanted, "wanted");
        const std::optional<Bounds> bounds = taking(open.shapes, "bodies").add_body(ours);
        open.has_body = true;
        open.wanted = bounds.has_value();
        is_wanted = open.wanted ? 1 : 0;
        if (region != nullptr) {
            *region = to_c(bounds.value_or(Bounds{}));
        }
    });
}

gambol_result gambol_gather_surface(gambol_gatherer* gatherer, const gambol_surface* surface) {
    return adding_shape(__func__, gatherer,
                        [&](Gatherer& shapes) { shapes.set_surface(from_c(given(surface, "surface"))); });
}

gambol_result gambol_gather_triangles(gambol_gatherer* gatherer, const gambol_vec3* corners, uint32_t triangle_count) {
    return adding_shape(__func__, gatherer,
                        [&](Gatherer& shapes) { shapes.add_triangles(triangles_from_c(corners, triangle_count)); });
}

gambol_result gambol_gather_hull(gambol_gatherer* gatherer, const gambol_vec3* corners, uint32_t triangle_count) {
    return adding_shape(__func__, gatherer,
                        [&](Gatherer& shapes) { shapes.add_hull(triangles_from_c(corners, triangle_count)); });
}

gambol_result gambol_gather_box(gambol_gatherer* gatherer, const gambol_vec3* center, const gambol_quat* rotation,
                                const gambol_vec3* half_size) {
    return adding_shape(__func__, gatherer, [&](Gatherer& shapes) {
        const Vec3 middle = from_c(given(center, "center"), "center");
        const Quat turn = rotation != nullptr ? from_c(*rotation, "rotation") : no_rotation;
        shapes.add_box(middle, turn, from_c(given(half_size, "half_size"), "half_size"));
    });
}

gambol_result gambol_gather_capsule(gambol_gatherer* gatherer, const gambol_vec3* start, const gambol_vec3* end,
                                    float radius) {
    return adding_shape(__func__, gatherer, [&](Gatherer& shapes) {
        const Vec3 from = from_c(given(start, "start"), "start");
        const Vec3 to = from_c(given(end, "end"), "end");
        shapes.add_capsule(from, to, not_negative(radius, "radius"));
    });
}

gambol_result gambol_gather_hook(gambol_gatherer* gatherer, const gambol_hook* hook) {
    return while_lent(__func__, gatherer, "gatherer", [&](const gambol_gatherer& open) {
        const gambol_hook& theirs = given(hook, "hook");
        taking(open.hooks, "hooks")
            .add_hook({id_from_c(theirs.id, "hook->id"), from_c(theirs.position, "hook->position")});
    });
}

gambol_result gambol_gather_segment(gambol_gatherer* gatherer, const gambol_segment* segment) {
    return while_lent(__func__, gatherer, "gatherer", [&](const gambol_gatherer& open) {
        const gambol_segment theirs = read(segment, "segment");
        taking(open.lines, "segments").add_segment(within("segment", "->", [&] {
            return LineSegment{id_from_c(theirs.line, "line"),
                               from_c(theirs.start, "start"),
                               from_c(theirs.end, "end"),
                               from_c(theirs.velocity, "velocity"),
                               not_negative(theirs.before, "before"),
                               not_negative(theirs.after, "after")};
        }));
    });
}
