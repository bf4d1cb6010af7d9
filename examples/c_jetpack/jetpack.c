/* The move of examples/jetpack, in C. It works in any convention. */
#include "jetpack.h"

#include <stddef.h>

/* A call on a context that fails makes the step fail, so none is checked here. */

static float number(gambol_context* context, const char* key) {
    float value = 0;
    gambol_context_number(context, key, &value);
    return value;
}

static float burnt(gambol_context* context) {
    double seconds = 0;
    gambol_context_recall(context, NULL, "burnt", &seconds);
    return (float)seconds;
}

static gambol_moment moment_in(gambol_context* context) {
    gambol_moment now = {.size = sizeof now};
    gambol_context_get(context, &now);
    return now;
}

static float at_least_zero(float value) {
    return value < 0 ? 0 : value;
}

static float fuel_left(gambol_context* context) {
    return at_least_zero(number(context, "jetpack.fuel") - burnt(context));
}

static gambol_vec3 times(gambol_vec3 a, float factor) {
    return (gambol_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static gambol_vec3 plus(gambol_vec3 a, gambol_vec3 b) {
    return (gambol_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static gambol_result refill(void* user, gambol_context* context) {
    (void)user;
    const gambol_moment now = moment_in(context);
    if (!now.grounded || now.is_active) {
        return GAMBOL_OK;
    }
    const float gained = now.dt * number(context, "jetpack.fuel") / number(context, "jetpack.refill");
    return gambol_context_remember(context, "burnt", at_least_zero(burnt(context) - gained));
}

static gambol_result can_ignite(void* user, gambol_context* context, int32_t* yes) {
    (void)user;
    if (!(moment_in(context).held & GAMBOL_BUTTON_GAME_1)) {
        return gambol_context_refuse(context, "game_1 is not held", 0, 0);
    }
    const float reserve = number(context, "jetpack.reserve");
    if (fuel_left(context) < reserve) {
        return gambol_context_refuse(context, "fuel {} s, needs {} s", fuel_left(context), reserve);
    }
    *yes = 1;
    return GAMBOL_OK;
}

static gambol_result ignite(void* user, gambol_context* context) {
    (void)user;
    return gambol_context_emit(context, "ignite", fuel_left(context), GAMBOL_NO_BODY);
}

static gambol_result fly(void* user, gambol_context* context) {
    (void)user;
    gambol_kit_leave_ground(context);
    const gambol_moment now = moment_in(context);
    /* The tank may run dry within a tick. Counting that exactly gives the same flight at every tick rate. */
    const float dt = now.dt;
    const float burn = fuel_left(context) < dt ? fuel_left(context) : dt;
    gambol_context_remember(context, "burnt", burnt(context) + burn);
    const gambol_vec3 push =
        plus(times(now.up, number(context, "jetpack.thrust")), times(now.wish, number(context, "jetpack.steering")));
    const gambol_vec3 pull = times(now.up, -now.gravity);
    const gambol_vec3 velocity = plus(plus(now.velocity, times(push, burn)), times(pull, dt));
    const gambol_vec3 travel =
        plus(plus(times(now.velocity, dt), times(push, burn * (dt - burn / 2))), times(pull, dt * dt / 2));
    return gambol_context_drive(context, &velocity, &travel);
}

static gambol_result has_cut_out(void* user, gambol_context* context, int32_t* yes) {
    (void)user;
    const float dregs = 1e-4F; /* Seconds of fuel that rounding may leave. */
    *yes = !(moment_in(context).held & GAMBOL_BUTTON_GAME_1) || fuel_left(context) < dregs;
    return GAMBOL_OK;
}

static gambol_parameter tunable(const char* key, double initial, const char* unit, float min, float max,
                                const char* help) {
    return (gambol_parameter){.size = sizeof(gambol_parameter),
                              .key = key,
                              .initial = initial,
                              .unit = unit,
                              .min = min,
                              .max = max,
                              .help = help};
}

gambol_result add_jetpack(gambol_profile* profile) {
    const gambol_parameter parameters[] = {
        {.size = sizeof(gambol_parameter),
         .kind = GAMBOL_PARAMETER_TOGGLE,
         .key = "jetpack.enabled",
         .initial = 1,
         .help = "Whether it has a jetpack."},
        tunable("jetpack.thrust", 30, "m/s²", 0, 200, "How hard it pushes up."),
        tunable("jetpack.steering", 8, "m/s²", 0, 200, "How hard it pushes sideways."),
        tunable("jetpack.fuel", 2, "s", 0, 60, "How long a full tank burns."),
        tunable("jetpack.reserve", 0.25, "s", 0.01F, 60, "The least fuel that it starts on."),
        tunable("jetpack.refill", 3, "s", 0.01F, 60, "How long an empty tank takes to fill.")};
    const gambol_variable used = {.size = sizeof used, .name = "burnt", .lasts = 1};
    const gambol_entry entry = {.size = sizeof entry, .from = GAMBOL_TRAIT_ANY};
    const gambol_move move = {.size = sizeof move,
                              .traits = GAMBOL_TRAIT_OWNS_GRAVITY,
                              .name = "jetpack",
                              .enabled = "jetpack.enabled",
                              .parameters = parameters,
                              .parameter_count = sizeof parameters / sizeof *parameters,
                              .variables = &used,
                              .variable_count = 1,
                              .entries = &entry,
                              .entry_count = 1,
                              .upkeep = refill,
                              .can_start = can_ignite,
                              .start = ignite,
                              .update = fly,
                              .finished = has_cut_out,
                              .hint = "Jetpack, held",
                              .hint_buttons = GAMBOL_BUTTON_GAME_1};
    return gambol_profile_add_move(profile, &move);
}
