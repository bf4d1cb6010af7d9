// Questions to a world, from outside a step.
#include "c/handles.hpp"
#include "c/values.hpp"

#include <gambol/character/aim.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

thread_local Cache spare_cache;

/// Calls `ask(query, shape, cache)`, and returns its answer unless a callback failed.
template <class Ask> auto probing(const CallerWorld& world, const gambol_probe* probe, Ask ask) {
    const Conversion& in = world.adapter.to_gambol;
    const gambol_probe theirs = read(probe, "probe");
    const Capsule shape{position_from_c(in, theirs.start, "probe->start"),
                        position_from_c(in, theirs.end, "probe->end"),
                        length_from_c(in, theirs.radius, "probe->radius")};
    if (constexpr double longest = 10'000; glm::distance(shape.start, shape.end) > longest) {
        refuse("probe->end", "is more than 10 km from probe->start");
    }
    const Query query{.tick = theirs.tick, .filter = filter_or_all(theirs.filter), .one_way = theirs.skip_one_way == 0};
    // Taken out, because a callback may probe too, and one that fails may leave half a gather in it.
    Cache cache = std::move(spare_cache);
    const CallbackWatch watch;
    auto answer = ask(query, shape, cache);
    watch.check();
    spare_cache = std::move(cache);
    return answer;
}

/// `aim` is `aimed_hook` or `aimed_anchor`.
template <class Aim> auto aiming(const gambol_character& character, Aim aim) {
    const CallbackWatch watch;
    const auto answer = aim(*character.profile, *character.world, character.state);
    watch.check();
    return answer;
}

} // namespace

gambol_result gambol_world_cast_ray(const gambol_world* world, const gambol_ray* ray, gambol_hit* hit) {
    return guarded(__func__, [&] {
        const CallerWorld& self = *given(world, "world").world;
        const gambol_ray theirs = read(ray, "ray");
        const Answer answer(hit, "hit");
        const DVec3 origin = position_from_c(self.adapter.to_gambol, theirs.origin, "ray->origin");
        const Vec3 path = vector_from_c(self.adapter.to_gambol, theirs.path, "ray->path");
        const CallbackWatch watch;
        const std::optional<Hit> found = self.cast_ray({theirs.tick, filter_or_all(theirs.filter)}, origin, path);
        watch.check();
        answer.fill(hit_to_c(self.adapter.to_engine, found.value_or(miss_at(origin + DVec3(path)))));
    });
}

gambol_result gambol_world_sweep(const gambol_world* world, const gambol_probe* probe, const gambol_vec3* path,
                                 gambol_hit* hit) {
    return guarded(__func__, [&] {
        const CallerWorld& self = *given(world, "world").world;
        const Answer answer(hit, "hit");
        const Vec3 way = vector_from_c(self.adapter.to_gambol, given(path, "path"), "path");
        const Hit found = probing(self, probe, [&](const Query& query, const Capsule& shape, Cache& cache) {
            return sweep(self, query, shape, way, cache).value_or(miss_at(shape.start + DVec3(way)));
        });
        answer.fill(hit_to_c(self.adapter.to_engine, found));
    });
}

gambol_result gambol_world_overlaps(const gambol_world* world, const gambol_probe* probe, int32_t* overlaps) {
    return guarded(__func__, [&] {
        const CallerWorld& self = *given(world, "world").world;
        int32_t& answer = given(overlaps, "overlaps");
        answer = probing(self, probe, [&](const Query& query, const Capsule& shape, Cache& cache) {
            return gambol::overlaps(self, query, shape, cache) ? 1 : 0;
        });
    });
}

gambol_result gambol_world_medium(const gambol_world* world, const gambol_probe* probe, gambol_medium* medium) {
    return guarded(__func__, [&] {
        const CallerWorld& self = *given(world, "world").world;
        const Answer answer(medium, "medium");
        const Medium found = probing(self, probe, [&](const Query& query, const Capsule& shape, Cache& cache) {
            const Vec3 up = direction_or(-self.gravity(shape.start, query.tick), Vec3(0, 1, 0));
            return medium_at(self, query, shape, up, cache);
        });
        answer.fill(medium_to_c(self.adapter.to_engine, found));
    });
}

gambol_result gambol_character_aimed_hook(const gambol_character* character, gambol_hook* hook) {
    return guarded(__func__, [&] {
        const gambol_character& self = given(character, "character");
        gambol_hook& answer = given(hook, "hook");
        const Hook found = self.world->adapter.to_engine(aiming(self, aimed_hook).value_or(Hook{}));
        answer = {found.id, to_c(found.position)};
    });
}

gambol_result gambol_character_aimed_anchor(const gambol_character* character, gambol_hit* hit) {
    return guarded(__func__, [&] {
        const gambol_character& self = given(character, "character");
        const Answer answer(hit, "hit");
        answer.fill(hit_to_c(self.world->adapter.to_engine, aiming(self, aimed_anchor).value_or(miss_at(DVec3(0)))));
    });
}
