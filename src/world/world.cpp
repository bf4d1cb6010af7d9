#include <gambol/world/world.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

namespace gambol {
namespace {

/// An address would not do: a new world may be built where an old one was.
std::uint64_t unused_revision() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

} // namespace

Bounds swept_bounds(const Body& body, const Bounds& bounds, float dt) {
    const double arm = glm::length(glm::max(bounds.max - body.position, body.position - bounds.min));
    const double swing = arm * std::min(glm::length(body.spin) * dt, 2.0F);
    const DVec3 back(body.velocity * -dt);
    return {bounds.min + glm::min(back, 0.0) - swing, bounds.max + glm::max(back, 0.0) + swing};
}

World::World() : revision_(unused_revision()) {}

World::World(const World* inner) : inner_(inner), revision_(unused_revision()) {}

World::~World() = default;

void World::gather_hooks(const Query& /*query*/, const Bounds& region, HookGatherer& gatherer) const {
    for (const Hook& hook : hooks_) {
        if (glm::clamp(hook.position, region.min, region.max) == hook.position) {
            gatherer.add_hook(hook);
        }
    }
}

void World::set_hooks(std::vector<Hook> hooks) {
    hooks_ = std::move(hooks);
}

Vec3 World::gravity(const DVec3& position, Tick tick) const {
    if (gravity_) {
        return gravity_(position, tick);
    }
    return inner_ != nullptr ? inner_->gravity(position, tick) : Vec3(0, -1, 0);
}

void World::set_gravity(GravityField field) {
    gravity_ = std::move(field);
}

void World::shapes_changed() {
    revision_ = unused_revision();
}

} // namespace gambol
