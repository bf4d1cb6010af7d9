#include "sandbox/features/scenery.hpp"

#include "sandbox/render/palette.hpp"
#include "sandbox/session/tuning_value.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

#include <map>

namespace gambol::app {
namespace {

/// Metres after which the grid repeats.
constexpr double grid_period = 10;
/// Metres. A sign that is higher above the ground floats.
constexpr float tallest_post = 8;

/// A pale colour of its own for each name.
Vec3 material_color(NameId material) {
    if (material == name_id("ice")) {
        return palette::ice;
    }
    const auto hue = static_cast<float>(material % 360 * radians_per_degree);
    constexpr auto third = static_cast<float>(120 * radians_per_degree);
    return 0.72F + 0.22F * Vec3{std::cos(hue), std::cos(hue - third), std::cos(hue + third)};
}

Solid paint(const LevelBody& body, const Surface& surface) {
    Solid solid{.color = palette::walkable, .finish = Finish::painted};
    if ((surface.flags & Surface::ladder) != 0) {
        solid = {.color = palette::ladder, .finish = Finish::ladder};
    } else if (body.effects.launch != Vec3{0}) {
        solid.color = palette::jump_pad;
    } else if (body.effects.surface_velocity != Vec3{0}) {
        solid.color = palette::conveyor;
    } else if (body.effects.one_way != Vec3{0}) {
        solid.color = palette::one_way;
    } else if (body.mass > 0) {
        solid = {.color = palette::dynamic, .finish = Finish::crate};
    } else if (moves_by_itself(body)) {
        solid.color = palette::moving;
    } else if ((surface.flags & Surface::burrow) != 0) {
        solid.color = palette::burrow;
    } else if (surface.material != 0) {
        solid.color = material_color(surface.material);
    } else if (!body.color) {
        solid.finish = Finish::ground;
    }
    solid.color = body.color.value_or(solid.color);
    return solid;
}

using MeshParts = std::vector<std::pair<Surface, ShapeId>>;

MeshParts add_by_surface(const Mesh& mesh, Renderer& renderer) {
    if (mesh.surfaces.empty()) {
        return {{{}, renderer.add_mesh(mesh)}};
    }
    MeshParts parts;
    for (const Surface& surface : mesh.surfaces) {
        if (std::ranges::find(parts, surface, &MeshParts::value_type::first) == parts.end()) {
            Mesh part{mesh.vertices};
            for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
                if (mesh.surfaces[index] == surface) {
                    part.triangles.push_back(mesh.triangles[index]);
                }
            }
            parts.emplace_back(surface, renderer.add_mesh(part));
        }
    }
    return parts;
}

/// The turn that stands something upright at a place, facing along `yaw`.
Quat upright(const World& world, const DVec3& place, float yaw) {
    const Vec3 up = direction_or(-world.gravity(place, 0), Vec3{0, 1, 0});
    return turn_between({0, 1, 0}, up, {0, 0, 1}) * look_rotation(yaw);
}

Board board_of(const Sign& sign, const World& world, Tick tick) {
    const Quat rotation = upright(world, sign.position, sign.yaw);
    return {&sign, rotation, [&sign, &world, tick, rotation](float across) {
                const std::optional<Hit> ground = world.cast_ray(
                    {tick}, sign.position + DVec3(rotation * Vec3{across, 0, 0}), rotation * Vec3{0, -tallest_post, 0});
                return ground ? ground->fraction * tallest_post : 0;
            }};
}

void add_checkpoint(std::vector<Solid>& solids, const Checkpoint& checkpoint, const Quat& rotation, bool claimed) {
    const Vec3 color = claimed ? palette::claimed_checkpoint : palette::checkpoint;
    const float width = 2 * checkpoint.radius;
    solids.push_back({shapes::ring, checkpoint.position, rotation, {width, 0.06F, width}, color, Finish::glowing});
    // An arrowhead shows which way the zone runs.
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 offset = Vec3{side * 0.1F, 0, -0.55F} * checkpoint.radius;
        solids.push_back({shapes::box, checkpoint.position + DVec3(rotation * offset),
                          rotation * look_rotation(side * 45), Vec3{0.04F * width, 0.05F, 0.18F * width}, color,
                          Finish::glowing});
    }
}

} // namespace

Scenery::Scenery(const Session& session, Renderer& renderer)
    : session_(&session), models_(std::make_unique<LevelModels>(session, renderer.skin_programs())) {
    renderer.remove_meshes();
    std::map<const Mesh*, MeshParts> meshes;
    for (std::size_t index = 0; index < session.level().bodies.size(); ++index) {
        const LevelBody& body = session.level().bodies[index];
        const auto add = [&](ShapeId shape, const Vec3& scale, const Surface& part = {}) {
            Solid& solid = bodies_.emplace_back(index, paint(body, body.surface.with(part))).second;
            solid.shape = shape;
            solid.scale = scale;
            solid.finish = solid.finish == Finish::crate && shape != shapes::box ? Finish::ladder : solid.finish;
            // The grid runs on unbroken across bodies that are turned alike.
            solid.grid_offset = glm::mod(glm::conjugate(DQuat(body.rotation)) * body.position, grid_period);
        };
        if (body.sand) {
            continue; // It draws itself.
        }
        if (const auto* box = std::get_if<BoxShape>(&body.shape)) {
            add(shapes::box, box->size);
        } else if (const auto* sphere = std::get_if<SphereShape>(&body.shape)) {
            add(shapes::globe, Vec3{2 * sphere->radius});
        } else if (const auto* field = std::get_if<Heightfield>(&body.shape)) {
            add(renderer.add_mesh(mesh_of(*field)), Vec3{1});
        } else {
            const Mesh& mesh = *std::get<MeshShape>(body.shape).mesh;
            if (!meshes.contains(&mesh)) {
                meshes[&mesh] = add_by_surface(mesh, renderer);
            }
            for (const auto& [surface, shape] : meshes[&mesh]) {
                add(shape, Vec3{1}, surface);
            }
        }
    }
}

Scene Scenery::scene(bool art) const {
    const Session& session = *session_;
    const Level& level = session.level();
    Scene scene{.view = session.view(),
                .frame = session.drawn_state().frame,
                .planet = level.gravity_center,
                .max_slope = number_of(session.profile(), "ground.max_slope"),
                .figure_opacity = session.view().body_opacity};
    const double time = (static_cast<double>(session.state().tick) + session.alpha()) / session.tick_rate();
    if (art) {
        scene.models.push_back(models_.get());
    }
    for (const auto& [index, painted] : bodies_) {
        if (art && models_->draws(index)) {
            continue;
        }
        const BodyPose pose = session.drawn_pose(index);
        Solid& solid = scene.solids.emplace_back(painted);
        solid.position = pose.position;
        solid.rotation = pose.rotation;
        // A conveyor's grid runs with its belt.
        solid.grid_offset += glm::mod(DVec3(level.bodies[index].effects.surface_velocity) * -time, grid_period);
    }
    for (const DVec3& hook : level.hooks) {
        scene.solids.push_back({shapes::ball, hook, no_rotation, Vec3{0.6F}, palette::hook, Finish::glowing});
    }
    for (std::size_t index = 0; index < level.checkpoints.size(); ++index) {
        const Checkpoint& checkpoint = level.checkpoints[index];
        add_checkpoint(scene.solids, checkpoint, upright(session.world(), checkpoint.position, checkpoint.yaw),
                       index == session.checkpoint());
    }
    for (const Sign& sign : level.signs) {
        scene.boards.push_back(board_of(sign, session.world(), session.state().tick));
    }
    return scene;
}

} // namespace gambol::app
