#include "support/scene.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <sstream>

namespace gambol::test {
namespace {

void add_box_faces(const LevelBody& body, const Vec3& size, Mesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (unsigned corner = 0; corner < 8; ++corner) {
        const DVec3 side = DVec3(corner & 1U, (corner >> 1U) & 1U, corner >> 2U) - 0.5;
        mesh.vertices.emplace_back(body.position + glm::normalize(DQuat(body.rotation)) * (side * DVec3(size)));
    }
    constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (const auto& face : faces) {
        mesh.triangles.push_back({first + face[0], first + face[1], first + face[2]});
        mesh.triangles.push_back({first + face[0], first + face[2], first + face[3]});
    }
}

} // namespace

std::string Setting::describe() const {
    std::ostringstream text;
    text << rate << " Hz, " << (as_mesh ? "mesh" : "boxes") << ", up " << up.x << ' ' << up.y << ' ' << up.z;
    if (scale != 1 || drift != Vec3(0)) {
        text << ", scale " << scale << ", drift " << drift.x << ' ' << drift.y << ' ' << drift.z;
    }
    return text.str();
}

Quat Setting::tilt() const {
    return turn_between({0, 1, 0}, up, {0, 0, -1});
}

std::vector<Setting> settings(std::initializer_list<double> rates) {
    const Vec3 slanted = glm::normalize(Vec3(0.5F, 0.3F, -0.8F));
    std::vector<Setting> all;
    for (const double rate : rates) {
        all.push_back({rate, false});
        all.push_back({rate, true});
        all.push_back({rate, false, slanted});
        all.push_back({rate, true, all.size() % 8 == 3 ? slanted : Vec3(0, -1, 0)});
    }
    return all;
}

LevelBody& Scene::box(const DVec3& center, const Vec3& size, const Quat& rotation) {
    return bodies.emplace_back(LevelBody{.shape = BoxShape{size}, .position = center, .rotation = rotation});
}

LevelBody& Scene::box_between(const DVec3& min, const DVec3& max) {
    return box((min + max) / 2.0, Vec3(glm::abs(max - min)));
}

LevelVolume& Scene::volume(VolumeKind kind, const DVec3& min, const DVec3& max) {
    return volumes.emplace_back(
        LevelVolume{.traits = {kind}, .position = (min + max) / 2.0, .size = Vec3(glm::abs(max - min))});
}

Scene& Scene::floor(float width) {
    box({0, -0.5, 0}, {width, 1, width});
    return *this;
}

DVec3 Scene::ramp(const DVec3& foot, float degrees, float length, float width) {
    const Quat rotation = turn_about({1, 0, 0}, degrees);
    const DQuat exact = glm::normalize(DQuat(rotation));
    box(foot + exact * DVec3(0, -0.5, -length / 2), {width, 1, length}, rotation);
    return foot + exact * DVec3(0, 0, -length);
}

void Scene::mesh(std::vector<Vec3> vertices, std::vector<std::array<std::uint32_t, 3>> triangles) {
    bodies.push_back({.shape = MeshShape{std::make_shared<Mesh>(Mesh{std::move(vertices), std::move(triangles)})}});
}

void Scene::terrain(int cells, float cell_size, const std::function<float(float, float)>& height) {
    Mesh grid;
    const auto side = static_cast<std::uint32_t>(cells + 1);
    for (std::uint32_t index = 0; index < side * side; ++index) {
        const std::uint32_t column = index % side;
        const std::uint32_t row = index / side;
        const Vec2 place = (Vec2(column, row) - static_cast<float>(cells) / 2) * cell_size;
        grid.vertices.emplace_back(place.x, height(place.x, place.y), place.y);
        if (column + 1 < side && row + 1 < side) {
            grid.triangles.push_back({index, index + side, index + 1});
            grid.triangles.push_back({index + 1, index + side, index + side + 1});
        }
    }
    mesh(std::move(grid.vertices), std::move(grid.triangles));
}

Level Scene::level(const Setting& setting) const {
    Level level;
    Mesh merged;
    for (const LevelBody& body : bodies) {
        const auto* box = std::get_if<BoxShape>(&body.shape);
        if (setting.as_mesh && box != nullptr && is_plain(body)) {
            add_box_faces(body, box->size, merged);
        } else {
            level.bodies.push_back(body);
        }
    }
    if (!merged.triangles.empty()) {
        level.bodies.push_back({.shape = MeshShape{std::make_shared<Mesh>(std::move(merged))}});
    }
    const Quat tilt = setting.tilt();
    const auto place = [&](const DVec3& point) {
        return setting.offset + glm::normalize(DQuat(tilt)) * point * double{setting.scale};
    };
    const auto set_going = [&](auto& thing) {
        thing.velocity = tilt * (thing.velocity + setting.drift) * setting.scale;
        thing.swing.offset = tilt * thing.swing.offset * setting.scale;
    };
    const auto put = [&](auto& thing) {
        thing.position = place(thing.position);
        thing.rotation = tilt * thing.rotation;
        thing.spin = tilt * thing.spin;
        set_going(thing);
    };
    for (LevelVolume volume : volumes) {
        put(volume);
        volume.size *= setting.scale;
        volume.traits.flow = tilt * volume.traits.flow * setting.scale;
        level.volumes.push_back(volume);
    }
    for (LevelLine line : lines) {
        std::ranges::transform(line.points, line.points.begin(), place);
        set_going(line);
        level.lines.push_back(line);
    }
    for (LevelBody& body : level.bodies) {
        put(body);
        body.effects.surface_velocity *= setting.scale;
        body.effects.launch *= setting.scale;
        body.mass *= setting.scale * setting.scale * setting.scale;
        if (auto* box = std::get_if<BoxShape>(&body.shape)) {
            box->size *= setting.scale;
        } else if (auto* sphere = std::get_if<SphereShape>(&body.shape)) {
            sphere->radius *= setting.scale;
        } else if (auto* mesh = std::get_if<MeshShape>(&body.shape); mesh != nullptr && setting.scale != 1) {
            auto scaled = std::make_shared<Mesh>(*mesh->mesh);
            for (Vec3& vertex : scaled->vertices) {
                vertex *= setting.scale;
            }
            mesh->mesh = scaled;
        }
    }
    for (const DVec3& hook : hooks) {
        level.hooks.push_back(place(hook));
    }
    level.gravity_direction = -setting.up;
    if (gravity_center) {
        level.gravity_center = place(*gravity_center);
    }
    return level;
}

} // namespace gambol::test
