/* Prediction: a client, and the server's seat for it. They own no socket and no clock, and take packets that are lost,
 * repeated, out of order or hostile. The rules at the top of gambol.h hold here too.
 * docs/c-systems.md shows how to use it.
 */
#ifndef GAMBOL_NET_H
#define GAMBOL_NET_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include "gambol.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gambol_roster gambol_roster;
typedef struct gambol_seat gambol_seat;
typedef struct gambol_client gambol_client;

/** Room for any packet, unless the budget is more. */
#define GAMBOL_MAX_PACKET_BYTES 4096

/* ---- What both sides are told ---- */

/** A dynamic or kinematic body of the game's physics. Both sides need the same ones, with the same ids. */
typedef struct gambol_moving_body {
    uint32_t size;
    int32_t kinematic;
    uint64_t id;
    uint64_t handle;            /**< The engine's own name for it, which is not sent. */
    gambol_bounds bounds;       /**< Nor are these. */
    gambol_placement placement; /**< Of its centre of mass. */
    int32_t asleep;
    uint32_t reserved;
} gambol_moving_body;

/* Each callback returns GAMBOL_OK, or anything else to fail the call that it serves. Unlike a world's, it may change
 * the world. It may not change the client, roster or seat that called it. */

/** `character` is lent until it returns. `replaying` says that this tick has run before. */
typedef gambol_result (*gambol_tick_callback)(void* user, gambol_character* character, uint64_t tick,
                                              int32_t replaying);
/** Describes one of the moving bodies, in any order. Past the last, it leaves `body` as it is. */
typedef gambol_result (*gambol_get_body_callback)(void* user, uint32_t index, gambol_moving_body* body);
/** Sets its placement and whether it is asleep. The body may have gone since it was described. */
typedef gambol_result (*gambol_set_body_callback)(void* user, const gambol_moving_body* body);
/** An impulse at the centre of mass, and an angular one about it. */
typedef gambol_result (*gambol_push_body_callback)(void* user, uint64_t handle, const gambol_vec3* linear,
                                                   const gambol_vec3* angular);
/** Writes what the client of the character `viewer` is to know of the game's own world, such as its doors. */
typedef gambol_result (*gambol_save_world_callback)(void* user, uint64_t viewer, uint8_t* bytes, uint32_t capacity,
                                                    uint32_t* length);
/** Puts that world as it was at the end of `tick`, before a replay. The bytes may be none, or hostile. */
typedef gambol_result (*gambol_restore_world_callback)(void* user, uint64_t tick, const uint8_t* bytes,
                                                       uint32_t length);
/** Sets `agrees` if that world was predicted well enough for `tick`. */
typedef gambol_result (*gambol_check_world_callback)(void* user, uint64_t tick, const uint8_t* bytes, uint32_t length,
                                                     int32_t* agrees);

/** Give a roster and its clients the same. Each ignores what is only for the other. Times are in seconds. */
typedef struct gambol_net_options {
    uint32_t size;
    float dt;        /**< Of a tick, from 0.0001 to 0.25; by default 1/60. */
    float buffer;    /**< How early inputs should reach the server; by default 0.1. */
    float history;   /**< How much each side remembers, which is more than the round trip and the buffer; 2. */
    float guess;     /**< How long the server repeats the last input when none comes; 0.25. */
    float rewind;    /**< The furthest that a seat goes back to what its client saw; 0.5. */
    uint32_t budget; /**< Bytes in a packet, from 100 to 65,536; by default 1,200. */
    /* These five are only for a client. */
    float smoothing_rate; /**< 1/s at which the view catches up with a correction; 12. */
    float snap_distance;  /**< A larger correction is shown at once; 4 m. */
    float remote_delay;   /**< By which others are drawn behind the newest packet; 0.1. */
    int32_t crowd;        /**< It collides with the others. Set it if the server calls gambol_world_set_crowd. */
    uint32_t reserved;
    uint64_t groups; /**< Of its own character, as in gambol_spawn. */

    void* user; /**< Handed to each callback. All of those may be null. */
    /* A client's. The first moves bodies through `tick`, which may be in the past. The second applies impulses, and
     * does to the character what the server does after a step. */
    gambol_tick_callback before_step;
    gambol_tick_callback after_step;
    /* To share moving bodies. A roster needs the first, and a client all three. */
    gambol_get_body_callback get_body;
    gambol_set_body_callback set_body;
    gambol_push_body_callback push_body;
    /* To share other state. A roster needs the first, and a client the second. Without the third, every packet causes
     * a replay. */
    gambol_save_world_callback save_world;
    gambol_restore_world_callback restore_world;
    gambol_check_world_callback check_world;
    void* step_user; /**< The `user` of gambol_step_options, for a client's steps. */
} gambol_net_options;

/** Rounds an input as a packet does. Pass an order's through it on the server, so that clients predict it well. */
GAMBOL_API gambol_result gambol_input_quantize(const gambol_world* world, gambol_input* input);
/** Adds an event of the game's own, such as a hit, to those of the last step. */
GAMBOL_API gambol_result gambol_character_add_event(gambol_character* character, const gambol_event* event);

/* ---- The server ----
 *
 * Each tick, for each player: gambol_seat_receive, _take_input, step, gambol_seat_report and gambol_roster_add. Then
 * apply the impulses, call gambol_roster_record, and send each gambol_seat_packet. Use a roster and its seats on one
 * thread at a time. */

typedef struct gambol_seat_status {
    uint32_t size;
    uint32_t reserved;
    /* Counts of the client's inputs. */
    uint64_t on_time;
    uint64_t late;
    uint64_t guessed; /**< Ticks that had to go without one. */
} gambol_seat_status;

/** All characters, players or not, as clients are to see them. `options` may be null. */
GAMBOL_API gambol_result gambol_roster_create(const gambol_world* world, const gambol_net_options* options,
                                              gambol_roster** roster);
GAMBOL_API void gambol_roster_destroy(gambol_roster* roster);
/** After its step, with that step's input. Each needs an id of its own. If a callback fails, it is still added. */
GAMBOL_API gambol_result gambol_roster_add(gambol_roster* roster, const gambol_character* character,
                                           const gambol_input* input);
/** Ends the tick. A character that was not added in it has left. */
GAMBOL_API gambol_result gambol_roster_record(gambol_roster* roster);

/** For one client, whose `character` has been spawned with the server's present tick. */
GAMBOL_API gambol_result gambol_seat_create(gambol_roster* roster, const gambol_character* character,
                                            gambol_seat** seat);
GAMBOL_API void gambol_seat_destroy(gambol_seat* seat);
/** A bad packet is GAMBOL_ERROR_DATA. Drop it and go on. */
GAMBOL_API gambol_result gambol_seat_receive(gambol_seat* seat, const uint8_t* bytes, uint32_t length);
/** The input for the next step. */
GAMBOL_API gambol_result gambol_seat_take_input(gambol_seat* seat, gambol_input* input);
/** What came of that step. If `used` is not what was taken, as under an order, the client predicts with `used`. */
GAMBOL_API gambol_result gambol_seat_report(gambol_seat* seat, const gambol_character* character,
                                            const gambol_input* used);
/** Replaces the list of characters that are kept from this client. */
GAMBOL_API gambol_result gambol_seat_hide(gambol_seat* seat, const uint64_t* ids, uint32_t count);
/** The last report, and as many of the others as fit. `length` is set even if `capacity` is too small. */
GAMBOL_API gambol_result gambol_seat_packet(gambol_seat* seat, uint8_t* bytes, uint32_t capacity, uint32_t* length);
GAMBOL_API gambol_result gambol_seat_get_status(const gambol_seat* seat, gambol_seat_status* status);

/* For shots: these go back to what the client saw as it gave the last input taken. Bodies must have moved through that
 * tick. */

/** Meets only the others' capsules, and `hit->body` is a character's id. It reads `origin` and `path`. */
GAMBOL_API gambol_result gambol_seat_cast_ray(gambol_seat* seat, const gambol_ray* ray, gambol_hit* hit);
/** Copies the shooter or another into a character that is only for posing. `seen` is 0 if the client saw none with that
 * id. */
GAMBOL_API gambol_result gambol_seat_copy_seen(gambol_seat* seat, uint64_t id, gambol_character* character,
                                               int32_t* seen);

/* ---- A client ----
 *
 * Each tick: gambol_client_receive, _advance, and send _packet. Each frame: gambol_client_update_view, and copy what
 * it has into characters of your own, for cameras, animators and feedback. */

typedef struct gambol_client_status {
    uint32_t size;
    int32_t started;   /**< There is a state. */
    int32_t connected; /**< Its inputs reach the server in time. Until then the character stands still. */
    /* As of the last gambol_client_update_view. */
    uint32_t event_count;
    uint32_t other_count;
    uint32_t correction_count;
    double pace; /**< Scale the time that feeds your ticks by this, which is near 1. */
} gambol_client_status;

/** Each comes once, however often its tick is replayed. Another character's comes as that tick is drawn. */
typedef struct gambol_net_event {
    uint32_t size;
    float value;
    uint64_t body;
    uint64_t character; /**< Its id. */
    uint64_t tick;
    /** It lasts for good. For one of the game's own that was not predicted, it is empty. */
    const char* kind;
    const void* reserved;
    uint32_t kind_id; /**< Its gambol_name_id, which is always there. */
    int32_t own;      /**< It is of this client's character. */
} gambol_net_event;

/** The server disagreed with a prediction. */
typedef struct gambol_correction {
    uint32_t size;
    gambol_vec3 shift; /**< How it moved the present position. */
    uint64_t tick;
    const char* field; /**< The first that differed. It lasts for good. */
    const void* reserved;
} gambol_correction;

enum {
    GAMBOL_OWN_DRAWN = 0,     /**< As of the last view: between ticks, with corrections smoothed out. */
    GAMBOL_OWN_PREDICTED = 1, /**< The present prediction, as for orders. */
    GAMBOL_OWN_CONFIRMED = 2  /**< The server's newest word. */
};

/** It predicts a character of `profile` in `world`, which must be as the server has them. `options` may be null. */
GAMBOL_API gambol_result gambol_client_create(const gambol_profile* profile, const gambol_world* world,
                                              const gambol_net_options* options, gambol_client** client);
GAMBOL_API void gambol_client_destroy(gambol_client* client);

/* If a callback fails in one of these two, the call still counts: the character stands still for the ticks that were
 * left, until the server's next packet corrects it. */

/** One that disagrees rewinds and replays at once. A bad packet is GAMBOL_ERROR_DATA: drop it and go on. */
GAMBOL_API gambol_result gambol_client_receive(gambol_client* client, const uint8_t* bytes, uint32_t length);
/** Predicts one tick. */
GAMBOL_API gambol_result gambol_client_advance(gambol_client* client, const gambol_input* input);

/** The inputs that the server has not confirmed. `length` is set even if `capacity` is too small. */
GAMBOL_API gambol_result gambol_client_packet(const gambol_client* client, uint8_t* bytes, uint32_t capacity,
                                              uint32_t* length);
GAMBOL_API gambol_result gambol_client_get_status(const gambol_client* client, gambol_client_status* status);

/** Call it once a frame, with the `alpha` that you draw with. If a callback fails, only the time has passed. */
GAMBOL_API gambol_result gambol_client_update_view(gambol_client* client, float dt, float alpha);
/* Each of these reads one of the last view's. */
GAMBOL_API gambol_result gambol_client_event(const gambol_client* client, uint32_t index, gambol_net_event* event);
GAMBOL_API gambol_result gambol_client_correction(const gambol_client* client, uint32_t index,
                                                  gambol_correction* correction);
GAMBOL_API gambol_result gambol_client_other(const gambol_client* client, uint32_t index, uint64_t* id);

/* These overwrite `character`, which then is the same at any alpha. A drawn one has the view's events in place of a
 * step's. Do not step it. */

/** `which` is a GAMBOL_OWN_. The client must have started, and for DRAWN have had a view since. */
GAMBOL_API gambol_result gambol_client_copy_own(const gambol_client* client, int32_t which,
                                                gambol_character* character);
GAMBOL_API gambol_result gambol_client_copy_other(const gambol_client* client, uint32_t index,
                                                  gambol_character* character);
/** Turns a shared body's present pose into the one to draw in the last view. */
GAMBOL_API gambol_result gambol_client_smooth_body(const gambol_client* client, uint64_t id, gambol_dvec3* position,
                                                   gambol_quat* rotation);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
