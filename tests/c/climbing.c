/* Two moves on the kit, in C99. */
#include "c/climbing.h"

#include <stddef.h>

static gambol_moment now_in(gambol_context* context) {
    gambol_moment now = {.size = sizeof now};
    gambol_context_get(context, &now);
    return now;
}

static gambol_measures body_in(gambol_context* context) {
    gambol_measures body = {.size = sizeof body};
    gambol_kit_measure(context, &body);
    return body;
}

static gambol_vec3 scaled(gambol_vec3 vector, float factor) {
    return (gambol_vec3){factor * vector.x, factor * vector.y, factor * vector.z};
}

static gambol_hold wall_ahead(gambol_context* context) {
    const gambol_measures body = body_in(context);
    gambol_hold wall = {.size = sizeof wall};
    gambol_kit_find_wall(context, &body.ahead, 0, &wall);
    return wall;
}

static gambol_result can_scale(void* user, gambol_context* context, int32_t* yes) {
    (void)user;
    *yes = (now_in(context).held & GAMBOL_BUTTON_GAME_2) && wall_ahead(context).body != GAMBOL_NO_BODY;
    return GAMBOL_OK;
}

static gambol_result take_wall(void* user, gambol_context* context) {
    (void)user;
    const gambol_hold wall = wall_ahead(context);
    return gambol_kit_take_grip(context, &wall);
}

static gambol_result scale_wall(void* user, gambol_context* context) {
    (void)user;
    const gambol_moment now = now_in(context);
    const gambol_vec3 inward = scaled(now.grip_normal, -1);
    gambol_hold hold = {.size = sizeof hold};
    int32_t pulling = 0;
    gambol_kit_pull_up(context, &pulling);
    if (pulling) {
        return GAMBOL_OK;
    }
    gambol_kit_find_way_up(context, &inward, &hold);
    if (hold.body != GAMBOL_NO_BODY) {
        gambol_kit_start_pull_up(context, &hold);
        return gambol_kit_pull_up(context, &pulling);
    }
    gambol_kit_follow_wall(context, 0, &hold);
    if (hold.body == GAMBOL_NO_BODY) {
        return GAMBOL_OK;
    }
    float speed = 0;
    gambol_context_number(context, "scale_wall.speed", &speed);
    const gambol_vec3 velocity = scaled(now.up, speed);
    const gambol_vec3 travel = scaled(velocity, now.dt);
    gambol_kit_leave_ground(context);
    gambol_kit_take_grip(context, &hold);
    return gambol_kit_drive_on_wall(context, &hold, &velocity, &travel);
}

static gambol_result has_let_go(void* user, gambol_context* context, int32_t* yes) {
    *yes = !(now_in(context).held & *(const uint32_t*)user);
    return GAMBOL_OK;
}

gambol_result add_scale_wall(gambol_profile* profile) {
    static uint32_t button = GAMBOL_BUTTON_GAME_2;
    const gambol_parameter speed = {
        .size = sizeof speed, .key = "scale_wall.speed", .unit = "m/s", .max = 9, .initial = 2};
    const gambol_variable pulling = {.size = sizeof pulling, .name = "pulling_up"};
    const gambol_entry entry = {.size = sizeof entry, .from = GAMBOL_TRAIT_FREE};
    const gambol_move move = {.size = sizeof move,
                              .traits = GAMBOL_TRAIT_ON_WALL | GAMBOL_TRAIT_OWNS_GRAVITY,
                              .name = "scale_wall",
                              .parameters = &speed,
                              .variables = &pulling,
                              .entries = &entry,
                              .parameter_count = 1,
                              .variable_count = 1,
                              .entry_count = 1,
                              .user = &button,
                              .can_start = can_scale,
                              .start = take_wall,
                              .update = scale_wall,
                              .finished = has_let_go,
                              .poses = "wall_climb"};
    return gambol_profile_add_move(profile, &move);
}

static gambol_hold edge_in_reach(gambol_context* context) {
    const gambol_measures body = body_in(context);
    const gambol_ledge_search search = {.size = sizeof search,
                                        .heading = body.ahead,
                                        .distance = body.reach_out,
                                        .low = body.reach_up / 2,
                                        .high = body.reach_up};
    gambol_hold edge = {.size = sizeof edge};
    gambol_kit_find_handhold(context, &search, &edge);
    return edge;
}

static gambol_result can_dangle(void* user, gambol_context* context, int32_t* yes) {
    (void)user;
    *yes = (now_in(context).held & GAMBOL_BUTTON_GAME_3) && edge_in_reach(context).body != GAMBOL_NO_BODY;
    return GAMBOL_OK;
}

static gambol_result take_edge(void* user, gambol_context* context) {
    (void)user;
    const gambol_hold edge = edge_in_reach(context);
    gambol_kit_take_grip(context, &edge);
    return gambol_context_remember_vector(context, "reach", &edge.offset);
}

static gambol_result dangle(void* user, gambol_context* context) {
    (void)user;
    gambol_vec3 velocity = {0, 0, 0};
    gambol_vec3 reach = {0, 0, 0};
    int32_t found = 0;
    gambol_kit_follow_grip(context, &velocity, &found);
    const gambol_moment now = now_in(context);
    if (!found) {
        return gambol_kit_end_move(context, now.dt);
    }
    gambol_context_recall_vector(context, NULL, "reach", &reach);
    const gambol_vec3 travel = {now.grip_offset.x - reach.x, now.grip_offset.y - reach.y, now.grip_offset.z - reach.z};
    gambol_kit_stay_airborne(context);
    return gambol_context_drive(context, &velocity, &travel);
}

gambol_result add_dangle(gambol_profile* profile) {
    static uint32_t button = GAMBOL_BUTTON_GAME_3;
    const gambol_variable reach = {.size = sizeof reach, .kind = GAMBOL_VARIABLE_VECTOR, .name = "reach"};
    const gambol_entry way_in = {.size = sizeof way_in, .from = GAMBOL_TRAIT_FREE};
    const gambol_move move = {.size = sizeof move,
                              .traits = GAMBOL_TRAIT_ON_LEDGE,
                              .name = "dangle",
                              .variables = &reach,
                              .entries = &way_in,
                              .variable_count = 1,
                              .entry_count = 1,
                              .user = &button,
                              .can_start = can_dangle,
                              .start = take_edge,
                              .update = dangle,
                              .finished = has_let_go};
    return gambol_profile_add_move(profile, &move);
}
