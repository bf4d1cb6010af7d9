#ifndef JETPACK_H
#define JETPACK_H

#include <gambol_moves.h>

/* Hold game_1 to fly until the fuel runs out. It refills on the ground. */
gambol_result add_jetpack(gambol_profile* profile);

#endif
