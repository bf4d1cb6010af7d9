/* Moves and layers of a game's own, from C. docs/c-moves.md shows how to write one. The rules at the top of gambol.h
 * hold here too, and these:
 *
 * - A move works in the convention of the world that its character is in. Its parameters are declared in metres, and it
 *   reads them in the world's units.
 * - In a move, every velocity is relative to what the character last stood on or held, and an offset is from the feet.
 * - A call on a context that fails makes the step fail, and every later call on that context. So a callback need not
 *   check them.
 */
#ifndef GAMBOL_MOVES_H
#define GAMBOL_MOVES_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include "gambol.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Declaring a move ---- */

/** What a move is like. Moves know each other by these. <gambol/moves/traits.hpp> explains each. */
enum {
    GAMBOL_TRAIT_ANY = 1 << 0,
    GAMBOL_TRAIT_STANDING = 1 << 1,
    GAMBOL_TRAIT_WALKING = 1 << 2,
    GAMBOL_TRAIT_CARVING = 1 << 3,
    GAMBOL_TRAIT_CROUCHING = 1 << 4,
    GAMBOL_TRAIT_FALLING = 1 << 5,
    GAMBOL_TRAIT_BALANCING = 1 << 6,
    GAMBOL_TRAIT_SLIDING = 1 << 7,
    GAMBOL_TRAIT_ROLLING = 1 << 8,
    GAMBOL_TRAIT_LAUNCHED = 1 << 9,
    GAMBOL_TRAIT_ON_WALL = 1 << 10,
    GAMBOL_TRAIT_UP_WALL = 1 << 11,
    GAMBOL_TRAIT_ON_LADDER = 1 << 12,
    GAMBOL_TRAIT_ON_LEDGE = 1 << 13,
    GAMBOL_TRAIT_ON_ROPE = 1 << 14,
    GAMBOL_TRAIT_DIVING = 1 << 15,
    GAMBOL_TRAIT_FLYING = 1 << 16,
    GAMBOL_TRAIT_UNDERGROUND = 1 << 17,
    GAMBOL_TRAIT_SWIMMING = 1 << 18,
    GAMBOL_TRAIT_ON_LINE = 1 << 19,
    GAMBOL_TRAIT_DOWN_WALL = 1 << 20,
    GAMBOL_TRAIT_KEEPS_MOMENTUM = 1 << 24,
    GAMBOL_TRAIT_OWNS_GRAVITY = 1 << 25,
    GAMBOL_TRAIT_REFILLS_AIR_MOVES = 1 << 26,
    GAMBOL_TRAIT_NO_JUMP = 1 << 27,
    GAMBOL_TRAIT_SOFT_LANDING = 1 << 28,
    GAMBOL_TRAIT_NEEDS_LIMBS = 1 << 29,
    GAMBOL_TRAIT_REFILLS_ALL = 1 << 30,
    GAMBOL_TRAIT_ON_FOOT = GAMBOL_TRAIT_STANDING | GAMBOL_TRAIT_WALKING | GAMBOL_TRAIT_CARVING | GAMBOL_TRAIT_CROUCHING,
    GAMBOL_TRAIT_FREE = GAMBOL_TRAIT_ON_FOOT | GAMBOL_TRAIT_FALLING
};

enum {
    GAMBOL_VARIABLE_NUMBER = 0, /**< A float. */
    GAMBOL_VARIABLE_VECTOR = 1, /**< Its axes follow the convention. Its length is kept as it was written. */
    GAMBOL_VARIABLE_COUNT = 2,
    GAMBOL_VARIABLE_FLAG = 3
};

/** Something that a move remembers in the state. It starts as zero, and rewinds with the rest. */
typedef struct gambol_variable {
    uint32_t size;
    int32_t kind;     /**< A GAMBOL_VARIABLE_. */
    const char* name; /**< Of a to z, 0 to 9 and '_'. */
    int32_t lasts;    /**< It is not cleared when its move ends. A layer's all last. */
    uint32_t reserved;
} gambol_variable;

/** A way into a move, from each other move that has any of the traits `from`. */
typedef struct gambol_entry {
    uint32_t size;
    uint32_t from;
    int32_t priority; /**< The highest is tried first. By default 1000; ours are below 200. */
    int32_t waits;    /**< It does not interrupt, but follows a move that has finished. */
} gambol_entry;

/** A row of the transition table. The first that leads from the active move to one that can start wins. */
typedef struct gambol_transition {
    uint32_t size;
    int32_t waits;
    const char* from; /**< A move, or "any". */
    const char* to;
} gambol_transition;

/** How a search for a route should try a move's buttons. */
enum {
    GAMBOL_HINT_PLAIN = 0,     /**< A press or a hold, with any look. */
    GAMBOL_HINT_GAIT = 1,      /**< Held all the way, as sprint is. */
    GAMBOL_HINT_AT_HOOK = 2,   /**< While looking at a hook point. */
    GAMBOL_HINT_AT_SURFACE = 3 /**< While looking at something to take hold of. */
};

/** All that a move can see and change. It lasts until the callback returns. */
typedef struct gambol_context gambol_context;

/* Callbacks run on the thread that steps, so on several at once if characters do. One set of them serves every
 * character: whatever changes goes in a variable. */
typedef gambol_result (*gambol_act_callback)(void* user, gambol_context* context);
/** `yes` arrives as 0. */
typedef gambol_result (*gambol_ask_callback)(void* user, gambol_context* context, int32_t* yes);
/** Sets `reason`, which arrives as null, if this tuning keeps it from ever acting among moves with the traits `others`.
 */
typedef gambol_result (*gambol_hindrance_callback)(void* user, const gambol_profile* profile, uint32_t others,
                                                   const char** reason);
typedef void (*gambol_release_callback)(void* user);

/** A move has `can_start` and `update`, and a layer has `apply`. Other pointers, but for `name`, may be null. */
typedef struct gambol_move {
    uint32_t size;
    uint32_t traits;     /**< GAMBOL_TRAIT_ bits. */
    const char* name;    /**< With that of a built-in one, it takes that one's place. */
    const char* enabled; /**< The key of the toggle among `parameters` that switches it on and off. */
    const gambol_parameter* parameters;
    const gambol_variable* variables;
    const gambol_entry* entries;
    const gambol_transition* transitions; /**< For the top of the table, where entries cannot say it. */
    uint32_t parameter_count;
    uint32_t variable_count;
    uint32_t entry_count;
    uint32_t transition_count;

    void* user; /**< Handed to each callback. */
    /** It changes nothing. It is asked again after the motor has run, with a `dt` of 0 and no presses. */
    gambol_ask_callback can_start;
    gambol_act_callback start;
    gambol_act_callback update;   /**< Decides this tick's velocity and travel. */
    gambol_ask_callback finished; /**< As for `can_start`. Until it says yes, only entries that interrupt lead out. */
    gambol_act_callback stop;     /**< Follows each `start`. */
    gambol_ask_callback apply;    /**< Runs before the active move's `update`, and says whether it acted. */
    gambol_act_callback upkeep;   /**< Runs as each tick begins, active or not: for cooldowns and refills. */
    gambol_hindrance_callback hindrance;
    gambol_release_callback release; /**< Runs once no profile has it any more. It must not call the library. */

    const char* poses;             /**< Such as "hang mantle", with spaces between them; by default "gait". */
    const char* pose_variable;     /**< A count that holds the index of its pose. Without one, it has the first. */
    const char* duration_variable; /**< A number: its length in seconds. Without one, "NAME.duration" gives that. */

    /* A line of a controls card. A search for a route finds a move that needs input only if it has one. */
    const char* hint;
    const char* hint_choice; /**< In place of the buttons: the key of a choice whose words are buttons' names. */
    uint32_t hint_buttons;   /**< GAMBOL_BUTTON_ bits, to hold together. */
    int32_t hint_use;        /**< A GAMBOL_HINT_. */
    uint8_t hint_game[GAMBOL_GAME_INPUT_BYTES]; /**< Bytes of the game's input that set it off. */
} gambol_move;

/** Adds a move or a layer. All that `move` points to is copied. A new layer runs after the others. For a file to
 * tune it, give this profile to gambol_profile_load_with as the `base`. */
GAMBOL_API gambol_result gambol_profile_add_move(gambol_profile* profile, const gambol_move* move);

/* ---- A profile's moves and layers, ours too ---- */

/** Its text lasts for good. */
typedef struct gambol_ability {
    uint32_t size;
    uint32_t traits;
    uint64_t mask; /**< With `high_mask`: its bit, for gambol_controls and gambol_state. */
    uint64_t high_mask;
    const char* name;
    const char* enabled;   /**< Empty if it is always on. */
    const char* hindrance; /**< Why it cannot act, though it is on; or empty. */
    const char* hint;
    uint32_t hint_buttons; /**< As it is tuned. */
    uint32_t variable_count;
    int32_t is_layer;
    int32_t is_on;
} gambol_ability;

/* gambol_profile_info has the counts. */
GAMBOL_API gambol_result gambol_profile_ability(const gambol_profile* profile, uint32_t index, gambol_ability* ability);
GAMBOL_API gambol_result gambol_profile_transition(const gambol_profile* profile, uint32_t index,
                                                   gambol_transition* transition);
GAMBOL_API gambol_result gambol_profile_variable(const gambol_profile* profile, const char* ability, uint32_t index,
                                                 gambol_variable* variable);

/* ---- Memory, between steps ---- */

/* A variable of any move or layer, as for a fuel gauge. One that does not last reads as zero, and cannot be written,
 * unless its move is active. A value is within 1e9 of zero. */
GAMBOL_API gambol_result gambol_character_recall(const gambol_character* character, const char* owner,
                                                 const char* variable, double* value);
GAMBOL_API gambol_result gambol_character_remember(gambol_character* character, const char* owner, const char* variable,
                                                   double value);
GAMBOL_API gambol_result gambol_character_recall_vector(const gambol_character* character, const char* owner,
                                                        const char* variable, gambol_vec3* value);
GAMBOL_API gambol_result gambol_character_remember_vector(gambol_character* character, const char* owner,
                                                          const char* variable, const gambol_vec3* value);
/* What a game's moves share with its other code, such as stamina: 256 bytes, less those of its lasting variables. */
GAMBOL_API gambol_result gambol_character_recall_shared(const gambol_character* character, uint32_t offset, void* bytes,
                                                        uint32_t length);
GAMBOL_API gambol_result gambol_character_remember_shared(gambol_character* character, uint32_t offset,
                                                          const void* bytes, uint32_t length);
/** How the active move is shown, such as "wall_run", and its length in seconds, or 0 if that is not fixed. */
GAMBOL_API gambol_result gambol_character_appearance(const gambol_character* character, const char** pose,
                                                     float* duration);

/* ---- Inside a move's callback ---- */

/** The plain fields of a context. To change some, get it, change it and set it, with no other change in between. */
typedef struct gambol_moment {
    uint32_t size;

    /* Setting reads only these. */
    gambol_vec3 velocity; /**< After `update`, that at the end of the tick. */
    gambol_vec3 travel;   /**< During the tick. The motor does the colliding. */
    gambol_vec3 wish;     /**< The input's `move` in the world's axes: level, and at most 1 long. */
    gambol_vec3 force;    /**< The acceleration from the game and the wind, which is added after `update`. */
    gambol_quat attitude; /**< How the body lies, leans or banks. */
    float facing;
    float gravity;        /**< Against `up`, with every scale applied. */
    float max_fall_speed; /**< It may be infinite. */
    int32_t sprinting;
    int32_t rides_slopes; /**< In the air, slopes too steep to stand on turn level speed into height. */
    int32_t coasts;       /**< On the ground, momentum carries it, and off the top of a ramp. */

    float dt;
    float move_time; /**< Seconds for which the active move had run as this tick began. */
    float air_time;
    uint32_t pressed; /**< GAMBOL_BUTTON_ bits that are new in this tick, and not yet used. */
    uint32_t held;    /**< Down, and not spent. */
    uint32_t released;
    uint32_t move;   /**< The gambol_name_id of the active move. */
    uint32_t traits; /**< Those of the active move, and of the layers that acted when they last ran. */
    int32_t is_active;
    uint8_t game[GAMBOL_GAME_INPUT_BYTES]; /**< From the input. */
    void* user;                            /**< From gambol_step_options. */
    const void* reserved;
    uint64_t tick;
    uint64_t id;
    gambol_dvec3 position;
    double units_per_metre; /**< Divide by it for the value of an event. */
    float metre; /**< A metre at the profile's scale, in the world's units. Multiply a length in the code by it. */
    float radius;
    float height;
    gambol_vec3 up;
    gambol_vec3 frame_velocity; /**< Of what it last stood on or held, in the world. */
    float speed_scale;          /**< With `jump_scale`: from gambol_controls. */
    float jump_scale;
    int32_t grounded;
    uint64_t ground_body;
    gambol_surface ground_surface;
    gambol_vec3 ground_normal;
    int32_t gripping;   /**< The active move holds the grip. */
    uint64_t grip_body; /**< The last that was taken. It outlasts its move until the character lands. */
    gambol_vec3 grip_offset;
    gambol_vec3 grip_normal;
    int32_t wants_jump; /**< Jump was pressed in this tick, or just before it. */
    int32_t has_jump_left;
    int32_t is_refilled; /**< Moves that have so many uses in the air get them back now. */
    int32_t asked_why;   /**< A reason for a refusal is wanted. */
} gambol_moment;

GAMBOL_API gambol_result gambol_context_get(gambol_context* context, gambol_moment* moment);
GAMBOL_API gambol_result gambol_context_set(gambol_context* context, const gambol_moment* moment);
/** Sets only `velocity` and `travel`. */
GAMBOL_API gambol_result gambol_context_drive(gambol_context* context, const gambol_vec3* velocity,
                                              const gambol_vec3* travel);
/** Keeps other moves from acting on this tick's press of these GAMBOL_BUTTON_ bits. */
GAMBOL_API gambol_result gambol_context_use(gambol_context* context, uint32_t buttons);
/** Makes them count as up until they are let go and pressed again. */
GAMBOL_API gambol_result gambol_context_spend(gambol_context* context, uint32_t buttons);
/** Each different `kind` is kept for good. `body` may be GAMBOL_NO_BODY. */
GAMBOL_API gambol_result gambol_context_emit(gambol_context* context, const char* kind, float value, uint64_t body);
/** Says why `can_start` or `apply` says no, as in "fuel {} l, needs {} l". It returns GAMBOL_OK. */
GAMBOL_API gambol_result gambol_context_refuse(gambol_context* context, const char* reason, float first, float second);
/** Whether a move or layer is switched on and not forbidden. */
GAMBOL_API gambol_result gambol_context_allows(gambol_context* context, const char* ability, int32_t* yes);
GAMBOL_API gambol_result gambol_context_medium(gambol_context* context, gambol_medium* medium);

/* Any parameter of the profile, ours too. Those in m, m/s, m/s² and N come at its scale, and in the world's units. */
/** A number, a count, a toggle, or the index of a choice. */
GAMBOL_API gambol_result gambol_context_number(gambol_context* context, const char* key, float* value);
GAMBOL_API gambol_result gambol_context_curve(gambol_context* context, const char* key, float x, float* y);
GAMBOL_API gambol_result gambol_context_text(gambol_context* context, const char* key, const char** value);
/** The GAMBOL_BUTTON_ of a choice whose words are buttons' names, such as "dodge game_1". */
GAMBOL_API gambol_result gambol_context_button(gambol_context* context, const char* key, uint32_t* button);
/** A number of the material underfoot, such as "friction". */
GAMBOL_API gambol_result gambol_context_material(gambol_context* context, const char* key, float* value);

/* A null `owner` is the move itself. It can write only its own, and those that do not last only while it is active. */
GAMBOL_API gambol_result gambol_context_recall(gambol_context* context, const char* owner, const char* variable,
                                               double* value);
GAMBOL_API gambol_result gambol_context_remember(gambol_context* context, const char* variable, double value);
GAMBOL_API gambol_result gambol_context_recall_vector(gambol_context* context, const char* owner, const char* variable,
                                                      gambol_vec3* value);
GAMBOL_API gambol_result gambol_context_remember_vector(gambol_context* context, const char* variable,
                                                        const gambol_vec3* value);
GAMBOL_API gambol_result gambol_context_recall_shared(gambol_context* context, uint32_t offset, void* bytes,
                                                      uint32_t length);
GAMBOL_API gambol_result gambol_context_remember_shared(gambol_context* context, uint32_t offset, const void* bytes,
                                                        uint32_t length);

/* ---- The kit: going ---- */

/** Takes off, keeping the ground's velocity. */
GAMBOL_API gambol_result gambol_kit_leave_ground(gambol_context* context);
/** For this tick: leaves the ground and does not land, however near to it the body goes. */
GAMBOL_API gambol_result gambol_kit_stay_airborne(gambol_context* context);
/** Drives a fall that keeps the level velocity. */
GAMBOL_API gambol_result gambol_kit_coast(gambol_context* context);
/** Drives a fall in which the wish adds speed. */
GAMBOL_API gambol_result gambol_kit_steer_and_fall(gambol_context* context);
/** Makes this flight one that the player did not jump into: no air braking takes its speed. */
GAMBOL_API gambol_result gambol_kit_throw_body(gambol_context* context);
/** Drives the body over the ground, and turns it to the wish. */
GAMBOL_API gambol_result gambol_kit_walk_toward_wish(gambol_context* context, float full_speed);
/** Turns the body toward `direction`, or to the view if the profile says so. */
GAMBOL_API gambol_result gambol_kit_face(gambol_context* context, const gambol_vec3* direction);
/** Crouches, or stands if there is room. */
GAMBOL_API gambol_result gambol_kit_set_crouched(gambol_context* context, int32_t crouched);
/** With the feet in place, if there is room. `has_it` may be null. */
GAMBOL_API gambol_result gambol_kit_set_height(gambol_context* context, float height, int32_t* has_it);
/** Until the move ends, passes through surfaces with any of these flags. */
GAMBOL_API gambol_result gambol_kit_pass_through(gambol_context* context, uint32_t surface_flags);
/** Ends the active move inside this tick, and gives the last `seconds` of the tick to the ordinary ones. */
GAMBOL_API gambol_result gambol_kit_end_move(gambol_context* context, float seconds);

/** Takes this tick's press of jump, any that was waiting, and the grace after a ledge. */
GAMBOL_API gambol_result gambol_kit_use_jump_press(gambol_context* context);
/** For `upkeep` and `start`: no jump happens in this tick, but a press just before the move ends still counts. */
GAMBOL_API gambol_result gambol_kit_hold_jump_back(gambol_context* context);
/** The take-off speed that rises this far under the profile's gravity. */
GAMBOL_API gambol_result gambol_kit_speed_to_rise(gambol_context* context, float height, float* speed);
/** For a jump from the ground: sends "jump", and tells the motor. */
GAMBOL_API gambol_result gambol_kit_report_jump(gambol_context* context, float speed, uint64_t from);

/* ---- The kit: looking about ---- */

/** The body as it is now. */
typedef struct gambol_measures {
    uint32_t size;
    gambol_vec3 ahead;   /**< Where the view looks, on the level. */
    gambol_vec3 right;   /**< Of the view. */
    gambol_vec3 aim;     /**< Where it looks, with its pitch. */
    gambol_vec3 forward; /**< Where the body faces. */
    gambol_vec3 middle;  /**< An offset. */
    gambol_vec3 eye;
    float reach_up;       /**< Of the hands, above the feet. */
    float reach_out;      /**< From the body's axis. */
    float hanging_height; /**< Of the hands above the feet, when it hangs from them. */
    float ordinary_speed; /**< The full speed of the ordinary move that would be active on the ground. */
    int32_t has_limbs;
    int32_t must_crouch; /**< By choice, or for lack of room. */
} gambol_measures;

/** A point of a body that the kit has found. Hand it back as it is, in the same tick. */
typedef struct gambol_hold {
    uint32_t size;
    gambol_vec3 normal; /**< Unit, away from the body. For a wall or a ledge it is level. */
    uint64_t body;      /**< GAMBOL_NO_BODY if nothing was found. */
    gambol_surface surface;
    gambol_dvec3 point;
    gambol_vec3 offset; /**< The same point. For a ledge, its edge. */
    float height;       /**< Of that above the feet. */
    float fraction;     /**< For a sweep or a ray: how much of the path was free. */
    float gap;          /**< For a wall: from the nearest part of the body. */
    float lean;         /**< For a wall: how far it goes back for each unit up. */
    int32_t is_thin;    /**< For a ledge that is found `for_arms`: it ends within an arm's length, as a rail does. */
} gambol_hold;

typedef struct gambol_ledge_search {
    uint32_t size;
    gambol_vec3 heading;
    float distance; /**< How far ahead to look: from the body's side, or `for_arms` from its axis. */
    float high;     /**< How far above the feet. */
    /* For gambol_kit_find_ledge. */
    int32_t for_arms; /**< The lowest ledge, with rails and lips, and not the highest. */
    float room;       /**< With `for_arms`: the height of the body that must fit on top. */
    /* For gambol_kit_find_handhold. */
    float low;
    gambol_vec3 from; /**< The offset at which the feet would be. */
} gambol_ledge_search;

/** A point of a line, where that is at the end of the tick. */
typedef struct gambol_line_point {
    uint32_t size;
    float along;   /**< From its first point. */
    uint64_t line; /**< GAMBOL_NO_BODY if nothing was found. */
    gambol_vec3 offset;
    gambol_vec3 direction; /**< Unit, toward its last point. */
    gambol_vec3 velocity;
    float back, on;            /**< How far it stays straight, either way. */
    int32_t is_first, is_last; /**< Whether the line ends there. */
    uint32_t reserved;
} gambol_line_point;

GAMBOL_API gambol_result gambol_kit_measure(gambol_context* context, gambol_measures* measures);
/** Whether a body of `height` would fit with its feet at `offset`. */
GAMBOL_API gambol_result gambol_kit_fits(gambol_context* context, const gambol_vec3* offset, float height,
                                         int32_t* yes);
/** Sweeps a capsule whose ends are offsets. */
GAMBOL_API gambol_result gambol_kit_sweep(gambol_context* context, const gambol_vec3* start, const gambol_vec3* end,
                                          float radius, const gambol_vec3* path, gambol_hold* hold);
GAMBOL_API gambol_result gambol_kit_cast_ray(gambol_context* context, const gambol_vec3* offset,
                                             const gambol_vec3* path, gambol_hold* hold);

/* Only the level part of a heading counts, at any length. Without one, nothing is found. */
/** A wall at both hip and shoulder, up to `extra` past the usual reach. */
GAMBOL_API gambol_result gambol_kit_find_wall(gambol_context* context, const gambol_vec3* heading, float extra,
                                              gambol_hold* wall);
/** A top to stand on. If there is none, it gives the reason for a refusal. */
GAMBOL_API gambol_result gambol_kit_find_ledge(gambol_context* context, const gambol_ledge_search* search,
                                               gambol_hold* ledge);
/** An edge to hang from, which needs no room on top. */
GAMBOL_API gambol_result gambol_kit_find_handhold(gambol_context* context, const gambol_ledge_search* search,
                                                  gambol_hold* ledge);
/** The ledge in the arms' reach, if the body can get up on to it. */
GAMBOL_API gambol_result gambol_kit_find_way_up(gambol_context* context, const gambol_vec3* heading,
                                                gambol_hold* ledge);
/** The surface under the crosshair, if the grapple's line can hold on to it. */
GAMBOL_API gambol_result gambol_kit_choose_anchor(gambol_context* context, gambol_hold* anchor);
/** The hook nearest to the middle of the view that the body can get to. Without one, its id is GAMBOL_NO_BODY. */
GAMBOL_API gambol_result gambol_kit_choose_hook(gambol_context* context, gambol_hook* hook);
/** Brings `hook` up to date, if it is within `reach` of where it was. If not, its id becomes GAMBOL_NO_BODY. */
GAMBOL_API gambol_result gambol_kit_locate_hook(gambol_context* context, float reach, gambol_hook* hook);
/** The pose and motion of a body, if any of it is within `reach` of `offset`. */
GAMBOL_API gambol_result gambol_kit_find_body(gambol_context* context, uint64_t body, const gambol_vec3* offset,
                                              float reach, gambol_placement* placement, int32_t* found);
/** The nearest line that comes within `reach` of `offset` during this tick. */
GAMBOL_API gambol_result gambol_kit_find_line(gambol_context* context, const gambol_vec3* offset, float reach,
                                              gambol_line_point* point);
/** The point that is `along` one line, if it is within `reach` of `offset`. At a bend it is on the segment toward the
 * last point, or if `backward` the first. */
GAMBOL_API gambol_result gambol_kit_point_of_line(gambol_context* context, uint64_t line, float along, int32_t backward,
                                                  const gambol_vec3* offset, float reach, gambol_line_point* point);

/* ---- The kit: holding on ---- */

/** The velocity that the body would carry the character at. */
GAMBOL_API gambol_result gambol_kit_velocity_at(gambol_context* context, const gambol_hold* hold,
                                                gambol_vec3* velocity);
/** Makes it the grip of the active move. The next tick is relative to it. */
GAMBOL_API gambol_result gambol_kit_take_grip(gambol_context* context, const gambol_hold* hold);
/** Brings the grip to where its body has taken it, and gives its velocity. `found` is 0 if the body is gone. */
GAMBOL_API gambol_result gambol_kit_follow_grip(gambol_context* context, gambol_vec3* velocity, int32_t* found);
/** Makes a hook point or a point of a line the grip, with the velocity that the next tick is relative to. */
GAMBOL_API gambol_result gambol_kit_grip_point(gambol_context* context, uint64_t id, const gambol_vec3* offset,
                                               const gambol_vec3* velocity);
/** Gives the grip's body an impulse if it is dynamic, up to four times its own weight. */
GAMBOL_API gambol_result gambol_kit_pull_on_grip(gambol_context* context, const gambol_vec3* impulse);
/** Takes it as the grip, so that a jump is a wall jump, and gives its velocity. */
GAMBOL_API gambol_result gambol_kit_hold_wall(gambol_context* context, const gambol_hold* wall, gambol_vec3* velocity);
/** The wall that the move holds, where it is now. Past its end there is none: then the move is over, and the tick has
 * gone to the ordinary ones. */
GAMBOL_API gambol_result gambol_kit_follow_wall(gambol_context* context, float extra, gambol_hold* wall);
/** Drives the body along a wall, relative to it, follows its lean, and draws it in. */
GAMBOL_API gambol_result gambol_kit_drive_on_wall(gambol_context* context, const gambol_hold* wall,
                                                  const gambol_vec3* velocity, const gambol_vec3* travel);
/** Takes hold of the ledge, and sends "mantle". The move must have a number variable called "pulling_up". */
GAMBOL_API gambol_result gambol_kit_start_pull_up(gambol_context* context, const gambol_hold* ledge);
/** For `update`. If a pull is under way, it drives this tick's part, and on top it ends the move. */
GAMBOL_API gambol_result gambol_kit_pull_up(gambol_context* context, int32_t* under_way);

/* These give the same bits on every machine, which those of math.h do not. Angles are in degrees. */
GAMBOL_API double gambol_sin(double degrees);
GAMBOL_API double gambol_cos(double degrees);
GAMBOL_API double gambol_atan2(double y, double x);
GAMBOL_API double gambol_exp(double x);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
