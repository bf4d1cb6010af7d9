/* The code of docs/c-api.md that is not in the example. It also shows that gambol.h is C99, and has no padding. */
#include "c/page.h"

#include <stddef.h>

static gambol_result gather(void* user, uint64_t tick, const gambol_bounds* region, gambol_gatherer* gatherer) {
    (void)user, (void)tick, (void)region;
    const gambol_body ground = {.size = sizeof ground, .id = 1, .shape_version = 1};
    const gambol_vec3 center = {0, 0, -100};
    const gambol_vec3 half_size = {100000, 100000, 100};
    int32_t wanted = 0;
    const gambol_result result = gambol_gather_body(gatherer, &ground, &wanted, NULL);
    return wanted ? gambol_gather_box(gatherer, &center, NULL, &half_size) : result;
}

static gambol_result cast_ray(void* user, const gambol_ray* ray, gambol_hit* hit) {
    (void)user;
    const int accepted = ray->filter->groups != 0 && ray->filter->ignored[0] != 1 && ray->filter->ignored[1] != 1;
    if (accepted && ray->origin.z >= 0 && ray->origin.z + ray->path.z < 0) {
        hit->body = 1;
        hit->fraction = (float)(ray->origin.z / -ray->path.z);
        hit->normal = (gambol_vec3){0, 0, 1};
    }
    return GAMBOL_OK;
}

gambol_result make_world(gambol_world** world) {
    gambol_convention unreal = {.size = sizeof unreal};
    const gambol_world_options options = {
        .size = sizeof options, .convention = &unreal, .gather = gather, .cast_ray = cast_ray};
    const gambol_result result = gambol_convention_preset("unreal", &unreal);
    return result == GAMBOL_OK ? gambol_world_create(&options, world) : result;
}

gambol_result slow_down(gambol_character* player) {
    gambol_controls controls = {.size = sizeof controls};
    const gambol_result result = gambol_character_get_controls(player, &controls);
    controls.speed_scale = 0.5F;
    return result == GAMBOL_OK ? gambol_character_set_controls(player, &controls) : result;
}
