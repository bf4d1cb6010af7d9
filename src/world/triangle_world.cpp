#include "world/forest.hpp"
#include "world/mesh_body.hpp"

#include <gambol/world/triangle_world.hpp>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

namespace gambol {
namespace {

using namespace detail;

Status no_such_mesh(BodyId id) {
    return {"there is no mesh with the id " + std::to_string(id)};
}

} // namespace

struct TriangleWorld::Meshes {
    std::unordered_map<BodyId, std::unique_ptr<MeshBody>> by_id;
    Forest<const MeshBody> fixed;
    std::vector<const MeshBody*> moving;
    std::uint64_t last_shape_version = 0;
};

TriangleWorld::TriangleWorld() : meshes_(std::make_unique<Meshes>()) {}

TriangleWorld::~TriangleWorld() = default;

Status TriangleWorld::add(const TriangleMesh& mesh) {
    if (meshes_->by_id.contains(mesh.id)) {
        return {"there is already a mesh with the id " + std::to_string(mesh.id)};
    }
    if (Status status = check(mesh); !status.ok()) {
        return status;
    }
    const auto added = meshes_->by_id.emplace(mesh.id, std::make_unique<MeshBody>(mesh, ++meshes_->last_shape_version));
    const MeshBody& body = *added.first->second;
    if (body.moves()) {
        meshes_->moving.push_back(&body);
    } else {
        meshes_->fixed.add(body);
        shapes_changed();
    }
    return {};
}

Status TriangleWorld::remove(BodyId id) {
    const auto found = meshes_->by_id.find(id);
    if (found == meshes_->by_id.end()) {
        return no_such_mesh(id);
    }
    if (const MeshBody& body = *found->second; body.moves()) {
        std::erase(meshes_->moving, &body);
    } else {
        meshes_->fixed.remove(body);
        shapes_changed();
    }
    meshes_->by_id.erase(found);
    return {};
}

Status TriangleWorld::place(BodyId id, const MeshPlacement& placement) {
    const auto found = meshes_->by_id.find(id);
    if (found == meshes_->by_id.end()) {
        return no_such_mesh(id);
    }
    if (!found->second->moves()) {
        return {"the mesh with the id " + std::to_string(id) + " was not added as one that moves"};
    }
    Status status = check(placement, true);
    if (status.ok()) {
        found->second->place(placement);
    }
    return status;
}

void TriangleWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    for (const MeshBody* mesh : meshes_->moving) {
        mesh->gather(region, gatherer, query.dt);
    }
}

void TriangleWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    meshes_->fixed.search(region, [&](const MeshBody& mesh) { mesh.gather(region, gatherer); });
}

std::optional<Hit> TriangleWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    if (!is_finite(origin) || !is_finite(path) || path == Vec3(0)) {
        return std::nullopt;
    }
    RaySearch search{{origin, DVec3(path)}};
    meshes_->fixed.search(search.segment, [&](const MeshBody& mesh) { mesh.cast_ray(query.filter, search); });
    for (const MeshBody* mesh : meshes_->moving) {
        mesh->cast_ray(query.filter, search);
    }
    return search.hit;
}

} // namespace gambol
