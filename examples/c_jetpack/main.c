/* Flies the jetpack of jetpack.c until its tank is dry. */
#include "jetpack.h"

#include <stdio.h>
#include <string.h>

/* Each call is made only if all before it have succeeded. */
static int fly(gambol_profile* profile, const gambol_world* world, gambol_character** player) {
    const gambol_input input = {.size = sizeof input, .held = GAMBOL_BUTTON_GAME_1};
    gambol_state state = {.size = sizeof state};
    double burnt = 0;
    int ok = add_jetpack(profile) == GAMBOL_OK && gambol_profile_set_number(profile, "air.gravity", 12) == GAMBOL_OK &&
             gambol_profile_set_number(profile, "jetpack.thrust", 18) == GAMBOL_OK &&
             gambol_profile_set_number(profile, "jetpack.fuel", 1.5) == GAMBOL_OK &&
             gambol_character_spawn(profile, world, NULL, player) == GAMBOL_OK;
    do {
        ok = ok && gambol_character_step(*player, &input, 1.0F / 60, NULL) == GAMBOL_OK &&
             gambol_character_get_state(*player, &state) == GAMBOL_OK;
    } while (ok && strcmp(state.move, "jetpack") == 0);
    ok = ok && gambol_character_recall(*player, "jetpack", "burnt", &burnt) == GAMBOL_OK;
    if (ok) {
        printf("burnt %.2f s of fuel and rose %.2f m\n", burnt, state.position.y);
    }
    return ok;
}

int main(void) {
    gambol_world* world = NULL;
    gambol_profile* profile = NULL;
    gambol_character* player = NULL;
    const int ok = gambol_world_create(NULL, &world) == GAMBOL_OK &&
                   gambol_profile_load("basic", &profile) == GAMBOL_OK && fly(profile, world, &player);
    if (!ok) {
        fprintf(stderr, "%s\n", gambol_last_error());
    }
    gambol_character_destroy(player);
    gambol_profile_destroy(profile);
    gambol_world_destroy(world);
    return !ok;
}
