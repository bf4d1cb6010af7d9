#include "c/callbacks.hpp"

#include "c/values.hpp"

#include <utility>

namespace gambol::c {
namespace {

thread_local CallbackWatch* innermost_watch = nullptr;

gambol_gatherer gatherer_of(Gatherer* shapes, HookGatherer* hooks = nullptr, LineGatherer* lines = nullptr) {
    return {{}, shapes, hooks, lines};
}

Hit hit_from_c(const gambol_hit& hit, const DVec3& origin, const Vec3& path) {
    if (from_c(hit.fraction, "hit->fraction") < 0 || hit.fraction > 1) {
        refuse("hit->fraction", "must be from 0 to 1");
    }
    DVec3 normal(from_c(hit.normal, "hit->normal"));
    if (normal == DVec3(0) && hit.fraction > 0) {
        refuse("hit->normal", "is zero");
    }
    // Engines give no normal for a ray that starts inside a body.
    if (constexpr double rounding = 1e-6; std::abs(glm::dot(normal, normal) - 1) > rounding) {
        normal = direction_or(normal, direction_or(-DVec3(path), DVec3(0)));
    }
    return {hit.fraction, origin + DVec3(path * hit.fraction),
            Vec3(glm::dot(normal, DVec3(path)) > 0 ? -normal : normal), hit.body, from_c(hit.surface)};
}

} // namespace

CallbackWatch::CallbackWatch() : outer_(std::exchange(innermost_watch, this)) {}

CallbackWatch::~CallbackWatch() {
    innermost_watch = outer_;
}

void CallbackWatch::check() const {
    if (!fault_.empty()) {
        throw Failure(GAMBOL_ERROR_CALLBACK, fault_);
    }
}

bool CallbackWatch::calling() {
    // The caller's code runs under a watch only as a callback.
    return innermost_watch != nullptr;
}

std::string_view CallbackWatch::hold(const char* text) {
    return innermost().held_.emplace_front(text);
}

CallbackWatch& CallbackWatch::innermost() {
    return *innermost_watch;
}

void CallbackWatch::note_exception(const char* name, std::string_view owner) {
    // A move that fails because the world did has nothing to add.
    if (!fault_.empty()) {
        return;
    }
    fault_ = std::string("the ") + name + " callback" + (owner.empty() ? "" : " of '" + std::string(owner) + "'") +
             " failed: ";
    try {
        throw;
    } catch (const std::exception& error) {
        fault_ += error.what();
    } catch (...) {
        fault_ += "it threw an exception";
    }
}

void Lent::require_ok(gambol_result result) const {
    if (refused || result != GAMBOL_OK) {
        throw Failure(GAMBOL_ERROR_CALLBACK, refused ? gambol_last_error() : "it returned " + std::to_string(result));
    }
}

CallbackWorld::CallbackWorld(const gambol_world_options& options, float fastest)
    : options_(options), fastest_(fastest) {
    if ((options.gather != nullptr || options.gather_scenery != nullptr) && options.cast_ray == nullptr) {
        refuse("options->cast_ray", "is null, but a world that gathers by callback needs it");
    }
}

void CallbackWorld::ask(const char* name, gambol_gather_callback callback, Tick tick, const Bounds& region,
                        gambol_gatherer gatherer) const {
    if (callback != nullptr) {
        const gambol_bounds bounds = to_c(region);
        gatherer.fastest = fastest_;
        CallbackWatch::call(name, [&] { gatherer.require_ok(callback(options_.user, tick, &bounds, &gatherer)); });
    }
}

void CallbackWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    ask("gather", options_.gather, query.tick, region, gatherer_of(&gatherer));
}

void CallbackWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    ask("gather_scenery", options_.gather_scenery, 0, region, gatherer_of(&gatherer));
}

void CallbackWorld::gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const {
    ask("gather_hooks", options_.gather_hooks, query.tick, region, gatherer_of(nullptr, &gatherer));
}

void CallbackWorld::gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    ask("gather_volumes", options_.gather_volumes, query.tick, region, gatherer_of(&gatherer));
}

void CallbackWorld::gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const {
    ask("gather_lines", options_.gather_lines, query.tick, region, gatherer_of(nullptr, nullptr, &gatherer));
}

std::optional<Hit> CallbackWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    std::optional<Hit> found;
    if (options_.cast_ray != nullptr && path != Vec3(0)) {
        CallbackWatch::call("cast_ray", [&] {
            const gambol_filter filter = to_c(query.filter);
            const gambol_ray ray{sizeof ray, to_c(path), to_c(origin), query.tick, &filter};
            gambol_hit hit{.size = sizeof hit, .body = GAMBOL_NO_BODY};
            Lent().require_ok(options_.cast_ray(options_.user, &ray, &hit));
            if (hit.body != GAMBOL_NO_BODY) {
                found = hit_from_c(hit, origin, path);
            }
        });
    }
    return found;
}

Vec3 CallbackWorld::adjust_gravity(const DVec3& position, Tick tick, const Vec3& pull) const {
    Vec3 adjusted = pull;
    CallbackWatch::call("gravity", [&] {
        const gambol_dvec3 place = to_c(position);
        gambol_vec3 theirs = to_c(pull);
        Lent().require_ok(options_.gravity(options_.user, tick, &place, &theirs));
        adjusted = from_c(theirs, "pull");
    });
    return adjusted;
}

} // namespace gambol::c
