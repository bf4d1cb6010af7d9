/* Routes, and orders that steer a character. The rules at the top of gambol.h hold here too.
 * docs/c-systems.md shows how to use it.
 */
#ifndef GAMBOL_ORDERS_H
#define GAMBOL_ORDERS_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include "gambol.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gambol_route gambol_route;
typedef struct gambol_orders gambol_orders;

/* ---- Routes ---- */

/** How to look for a route. A search plays the real step, so it needs no navmesh and uses a game's own moves. */
typedef struct gambol_search {
    uint32_t size;
    float radius;    /**< How near the feet must come to each point, with no wall between; by default 0.7 m. */
    float leash;     /**< Keeps the route this near the straight line to the next point; by default it is free. */
    float dt;        /**< By default 1/60 s. An order uses that of gambol_orders_steer. */
    uint64_t budget; /**< The most steps; by default 2,000,000, and 600,000 for an order. */
    /** The most of those for bettering a route that was found; by default 700,000, and 30,000 for an order. */
    uint64_t polish;
    uint64_t memory; /**< Bytes at which it gives up; by default 128 MiB. */
    uint64_t seed;
} gambol_search;

/** Of the best route so far. */
typedef struct gambol_route_info {
    uint32_t size;
    int32_t done;        /**< The search is over. */
    int32_t found;       /**< If not, it leads to where the search came nearest. */
    int32_t forgiving;   /**< Its inputs also work from 0.2 m to each side of the start. */
    uint32_t tick_count; /**< It has an input for each, and one more waypoint. */
    uint32_t move_count;
    double miss;    /**< From its end to the next point, if it was not found. */
    uint64_t steps; /**< That the search has run. */
} gambol_route_info;

/** The character at the start of a route, or after one of its ticks. */
typedef struct gambol_waypoint {
    uint32_t size;
    int32_t grounded;
    uint64_t tick;
    gambol_dvec3 position;
    float turn;       /**< As in gambol_state. */
    uint32_t passed;  /**< How many of the points are behind it. */
    const char* move; /**< It lasts as long as the route. */
    const void* reserved;
} gambol_waypoint;

/** Sets up a search from where `character` is, through `points` in order, with a copy of its profile. `search` may be
 * null. */
GAMBOL_API gambol_result gambol_route_create(const gambol_character* character, const gambol_dvec3* points,
                                             uint32_t point_count, const gambol_search* search, gambol_route** route);
/** For an off-mesh link of a navmesh: searches at once from rest at one point to another, and stays near them.
 * `character` gives only the profile, the world and the `user`: the hop has no filter, and may use any move. The radius
 * follows the profile's scale. `search` may be null. */
GAMBOL_API gambol_result gambol_route_find_hop(const gambol_character* character, const gambol_dvec3* from,
                                               const gambol_dvec3* to, const gambol_search* search,
                                               gambol_route** route);
GAMBOL_API void gambol_route_destroy(gambol_route* route);

/** Searches on for about this many steps, or some thousands if that is more: UINT64_MAX for all, and 0 only to fill
 * `info`. How the steps are spread changes no result. If a callback fails, the search goes back to its start. */
GAMBOL_API gambol_result gambol_route_search(gambol_route* route, uint64_t steps, gambol_route_info* info);
GAMBOL_API gambol_result gambol_route_input(const gambol_route* route, uint32_t index, gambol_input* input);
GAMBOL_API gambol_result gambol_route_waypoint(const gambol_route* route, uint32_t index, gambol_waypoint* waypoint);
/** The moves and layers that act on it, in the order of their first use. The name lasts as long as the route. */
GAMBOL_API gambol_result gambol_route_move(const gambol_route* route, uint32_t index, const char** name);

/* ---- Orders ---- */

/** All but FOLLOW_ROUTE steer in straight lines. */
enum {
    GAMBOL_ORDER_NONE = 0,         /**< Hands back to the player. */
    GAMBOL_ORDER_STOP = 1,         /**< Comes to rest. */
    GAMBOL_ORDER_FOLLOW_PATH = 2,  /**< Passes each point, and stops at the last. With one point it just goes there. */
    GAMBOL_ORDER_FOLLOW_ACTOR = 3, /**< Keeps near the leader of gambol_orders_steer, and has arrived while it is. */
    GAMBOL_ORDER_FACE = 4,         /**< Turns the view and the body to its one point. */
    GAMBOL_ORDER_FOLLOW_ROUTE = 5  /**< Passes its points with any moves. It stands while it searches. */
};

typedef struct gambol_order {
    uint32_t size;
    int32_t kind; /**< A GAMBOL_ORDER_. */
    const gambol_dvec3* points;
    /** For FOLLOW_ROUTE, in place of points: one that was found, which saves the first search. */
    const gambol_route* route;
    const gambol_search* search; /**< For FOLLOW_ROUTE. It may be null. */
    const void* reserved;
    uint32_t point_count;
    int32_t loop;            /**< A path goes on from its last point to its first, and so never arrives. */
    float distance;          /**< From the leader; by default 2 m. */
    float within;            /**< How near a point counts as there; by default 0.3 m. */
    float turn_rate;         /**< Of the view; by default 360 degrees a second. */
    float patience;          /**< Seconds of getting nowhere after which it is blocked; by default 2. */
    uint32_t held;           /**< GAMBOL_BUTTON_ bits to hold on the way, such as SPRINT. */
    int32_t never_jumps;     /**< Neither over a gap, nor before it gives up. */
    uint32_t steps_per_tick; /**< Of a search; by default 1,000. */
    /* What the player keeps of its input. FOLLOW_ROUTE needs it all. */
    int32_t keeps_move;
    int32_t keeps_look;
    uint32_t keeps_buttons; /**< GAMBOL_BUTTON_ bits. */
} gambol_order;

enum {
    GAMBOL_PROGRESS_NONE = 0,
    GAMBOL_PROGRESS_RUNNING = 1,
    GAMBOL_PROGRESS_ARRIVED = 2,
    GAMBOL_PROGRESS_BLOCKED = 3
};

typedef struct gambol_order_status {
    uint32_t size;
    int32_t progress;  /**< A GAMBOL_PROGRESS_, of the last order given. */
    int32_t in_charge; /**< An order hands back by itself once it has arrived or is blocked. */
} gambol_order_status;

/** Orders for one character of `world`. */
GAMBOL_API gambol_result gambol_orders_create(const gambol_world* world, gambol_orders** orders);
/** For rewinding. Copies share a search and a leader, so use them on one thread. */
GAMBOL_API gambol_result gambol_orders_copy(const gambol_orders* orders, gambol_orders** copy);
GAMBOL_API void gambol_orders_destroy(gambol_orders* orders);

/** Replaces the present order. It copies all that `order` points to. */
GAMBOL_API gambol_result gambol_orders_give(gambol_orders* orders, const gambol_order* order);
/** Call it before each step. `input` arrives as the player's, and leaves with the order's parts in it. It goes round
 * the world's crowd. `leader` is only for FOLLOW_ACTOR. If a callback fails, a FOLLOW_ROUTE starts afresh. */
GAMBOL_API gambol_result gambol_orders_steer(gambol_orders* orders, gambol_character* character,
                                             const gambol_character* leader, float dt, gambol_input* input);
GAMBOL_API gambol_result gambol_orders_get_status(const gambol_orders* orders, gambol_order_status* status);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
