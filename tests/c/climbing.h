#ifndef GAMBOL_TESTS_CLIMBING_H
#define GAMBOL_TESTS_CLIMBING_H

#include <gambol_moves.h>

/* While game_2 is held, climbs the wall ahead at "scale_wall.speed", and pulls up on to its top. */
gambol_result add_scale_wall(gambol_profile* profile);
/* While game_3 is held, hangs from an edge that is in reach, wherever that goes. */
gambol_result add_dangle(gambol_profile* profile);

#endif
