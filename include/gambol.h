/* Gambol for C99, and for any language that can call it. docs/c-api.md has the whole of these rules.
 *
 * - A function that can fail returns a gambol_result. Then it has changed nothing, and gambol_last_error says why.
 * - Start each struct that has a `size` as zeros, with `size` set to its sizeof, whether it is read or filled. A zero
 *   asks for a field's default. Later versions only add fields at the end. In an array, all have the same `size`.
 * - Places, turns and angles are in the world's convention. Profiles and the values of events are in metres.
 * - Text is UTF-8. A flag is an int32_t, and any value but 0 means yes.
 * - A pointer may be null only where it says so, or to an array of no items.
 * - Handles may be destroyed in any order, and destroying null does nothing.
 */
#ifndef GAMBOL_H
#define GAMBOL_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include <stdint.h>

#if defined(_WIN32) && defined(gambol_c_EXPORTS)
#define GAMBOL_API __declspec(dllexport)
#elif defined(_WIN32)
#define GAMBOL_API __declspec(dllimport)
#elif defined(__GNUC__)
#define GAMBOL_API __attribute__((visibility("default")))
#else
#define GAMBOL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---- */

/** Rises whenever a function, a field or a constant is added. */
#define GAMBOL_API_VERSION 3
#define GAMBOL_NO_BODY UINT64_MAX
/** Room for any state that gambol_character_save writes, in this version or a later one. */
#define GAMBOL_MAX_STATE_BYTES 4096

typedef int32_t gambol_result;
enum {
    GAMBOL_OK = 0,
    GAMBOL_ERROR_ARGUMENT = 1, /**< Null, not finite, out of range, or no such name. */
    GAMBOL_ERROR_SIZE = 2,     /**< A struct's `size` is wrong, or a buffer is too small. */
    GAMBOL_ERROR_VERSION = 3,  /**< A struct sets a field that this library is too old to know. */
    GAMBOL_ERROR_DATA = 4,     /**< A file or saved state cannot be read, or a profile's values conflict. */
    GAMBOL_ERROR_CALLBACK = 5, /**< A callback failed, or gave something that was refused. */
    GAMBOL_ERROR_MEMORY = 6,
    GAMBOL_ERROR_INTERNAL = 7
};

typedef struct gambol_profile gambol_profile;
typedef struct gambol_world gambol_world;
typedef struct gambol_gatherer gambol_gatherer;
typedef struct gambol_character gambol_character;
typedef struct gambol_camera gambol_camera;

typedef struct gambol_vec2 {
    float x, y;
} gambol_vec2;

typedef struct gambol_vec3 {
    float x, y, z;
} gambol_vec3;

typedef struct gambol_dvec3 {
    double x, y, z;
} gambol_dvec3;

/** A unit quaternion, or all zeros for no rotation. */
typedef struct gambol_quat {
    float x, y, z, w;
} gambol_quat;

/** Degrees, relative to gambol_state's `frame` and `turn`. */
typedef struct gambol_look {
    float yaw, pitch;
} gambol_look;

typedef struct gambol_bounds {
    gambol_dvec3 min, max;
} gambol_bounds;

/** The bits from FIRST_GAME_FLAG up are the game's. */
enum {
    GAMBOL_SURFACE_LADDER = 1,
    GAMBOL_SURFACE_BURROW = 2,
    GAMBOL_SURFACE_NO_BURROW = 4,
    GAMBOL_SURFACE_ONE_WAY = 8, /**< The library sets it, for gambol_effects' `one_way`. */
    GAMBOL_SURFACE_FIRST_GAME_FLAG = 65536
};

typedef struct gambol_surface {
    uint32_t material; /**< The gambol_name_id of one of a profile's materials, or 0. */
    uint32_t flags;    /**< GAMBOL_SURFACE_ bits. */
} gambol_surface;

/** Accepts a body that shares a bit with `groups` and is not in `ignored`. A spare place holds GAMBOL_NO_BODY. */
typedef struct gambol_filter {
    uint64_t groups;
    uint64_t ignored[2];
} gambol_filter;

/** The GAMBOL_API_VERSION of the library in use. */
GAMBOL_API uint32_t gambol_api_version(void);
/** Why this thread's last failed call failed. It is never null, and lasts until the next one fails. */
GAMBOL_API const char* gambol_last_error(void);
/** The hash that stands for a name. It is 0 for null. */
GAMBOL_API uint32_t gambol_name_id(const char* name);

/* ---- Conventions ---- */

enum {
    GAMBOL_AXIS_X = 1,
    GAMBOL_AXIS_Y = 2,
    GAMBOL_AXIS_Z = 3,
    GAMBOL_AXIS_MINUS_X = -1,
    GAMBOL_AXIS_MINUS_Y = -2,
    GAMBOL_AXIS_MINUS_Z = -3
};

typedef struct gambol_convention {
    uint32_t size;
    int32_t right;          /**< A GAMBOL_AXIS_; by default X. */
    int32_t up;             /**< By default Y. */
    int32_t forward;        /**< Where a yaw of 0 faces; by default -Z. */
    double units_per_metre; /**< By default 1. */
    int32_t yaw_right;      /**< A positive yaw turns right, not left. */
    int32_t pitch_down;     /**< A positive pitch looks down, not up. */
    int32_t roll_right;     /**< A positive roll lowers the right side, not the left. */
    uint32_t reserved;
} gambol_convention;

/** `engine` is "godot", "unity", "unreal", "o3de" or "source". */
GAMBOL_API gambol_result gambol_convention_preset(const char* engine, gambol_convention* convention);

/* ---- Profiles ---- */

enum {
    GAMBOL_PARAMETER_NUMBER = 0,
    GAMBOL_PARAMETER_COUNT = 1,  /**< A whole number. */
    GAMBOL_PARAMETER_TOGGLE = 2, /**< The number 0 or 1. */
    GAMBOL_PARAMETER_CHOICE = 3, /**< Text: one of a few words. */
    GAMBOL_PARAMETER_CURVE = 4,
    GAMBOL_PARAMETER_TEXT = 5
};

#define GAMBOL_MAX_CURVE_POINTS 16

/** Its text lasts as long as the profile. */
typedef struct gambol_parameter {
    uint32_t size;
    int32_t kind;   /**< A GAMBOL_PARAMETER_. */
    float min, max; /**< For a curve, of its y. */
    const char* key;
    const char* unit;
    const char* help;
    const char* choices; /**< With a space between each two. */
    double initial;      /**< The default, before any file; for a choice, its index. Text starts empty. */
    uint32_t initial_point_count;
    gambol_vec2 initial_points[GAMBOL_MAX_CURVE_POINTS]; /**< The default of a curve. */
    uint32_t reserved;
} gambol_parameter;

typedef struct gambol_profile_info {
    uint32_t size;
    uint32_t table_count;
    uint32_t ability_count; /**< Moves and layers, switched on or not. See gambol_moves.h. */
    uint32_t transition_count;
    const char* name; /**< It lasts as long as the profile. */
    const void* reserved;
} gambol_profile_info;

/** Things that a designer names, each with the same parameters: "materials" has rows such as "ice". */
typedef struct gambol_table {
    uint32_t size;
    uint32_t parameter_count;
    const char* name; /**< It lasts as long as the profile. */
    const void* reserved;
    uint32_t row_count;
    uint32_t reserved_2;
} gambol_table;

/** The name of a built-in profile, or null if `index` is past the last. */
GAMBOL_API const char* gambol_built_in_profile(uint32_t index);
/** Loads a built-in profile by name, or a TOML file by path. */
GAMBOL_API gambol_result gambol_profile_load(const char* name_or_path, gambol_profile** profile);
GAMBOL_API gambol_result gambol_profile_copy(const gambol_profile* profile, gambol_profile** copy);
GAMBOL_API void gambol_profile_destroy(gambol_profile* profile);

GAMBOL_API gambol_result gambol_profile_get_info(const gambol_profile* profile, gambol_profile_info* info);
GAMBOL_API gambol_result gambol_profile_parameter_count(const gambol_profile* profile, uint32_t* count);
GAMBOL_API gambol_result gambol_profile_parameter(const gambol_profile* profile, uint32_t index,
                                                  gambol_parameter* parameter);

GAMBOL_API gambol_result gambol_profile_table(const gambol_profile* profile, uint32_t index, gambol_table* table);
GAMBOL_API gambol_result gambol_profile_table_parameter(const gambol_profile* profile, const char* table,
                                                        uint32_t index, gambol_parameter* parameter);
/** The name lasts until the profile is next changed. Setting a value in a new row adds that row. */
GAMBOL_API gambol_result gambol_profile_table_row(const gambol_profile* profile, const char* table, uint32_t index,
                                                  const char** row);
/** Adds a table that files may fill, or more parameters to a built-in one. Their keys have no dot. */
GAMBOL_API gambol_result gambol_profile_add_table(gambol_profile* profile, const char* table,
                                                  const gambol_parameter* parameters, uint32_t count);

/* A key is a parameter's, such as "jump.height", or names a row of a table too, such as "materials.ice.friction".
 * Characters and cameras follow a change at once. */
GAMBOL_API gambol_result gambol_profile_get_number(const gambol_profile* profile, const char* key, double* value);
GAMBOL_API gambol_result gambol_profile_set_number(gambol_profile* profile, const char* key, double value);
/** The text lasts until the profile is next changed. */
GAMBOL_API gambol_result gambol_profile_get_text(const gambol_profile* profile, const char* key, const char** value);
GAMBOL_API gambol_result gambol_profile_set_text(gambol_profile* profile, const char* key, const char* value);
/** `count` is set even if `capacity` is too small. */
GAMBOL_API gambol_result gambol_profile_get_curve(const gambol_profile* profile, const char* key, gambol_vec2* points,
                                                  uint32_t capacity, uint32_t* count);
GAMBOL_API gambol_result gambol_profile_set_curve(gambol_profile* profile, const char* key, const gambol_vec2* points,
                                                  uint32_t count);
/** Fails if values that are each in range cannot hold together. */
GAMBOL_API gambol_result gambol_profile_check(const gambol_profile* profile);
/** The bit of a move or layer, such as "sprint", for gambol_controls' `forbidden` and gambol_state's `layers`. It
 * fails past the 64th: gambol_ability has the bits of all. */
GAMBOL_API gambol_result gambol_profile_mask(const gambol_profile* profile, const char* ability, uint64_t* mask);

/* ---- Worlds ---- */

/** Where a body is at the end of a tick, and how it moved over that tick. */
typedef struct gambol_placement {
    gambol_dvec3 position; /**< The origin of its shapes, which stays put in the body when they change. */
    gambol_quat rotation;
    gambol_vec3 velocity;
    gambol_vec3 spin; /**< Radians a second. */
} gambol_placement;

/** What a body does besides block. Each is in the body's own axes, and does nothing while it is zero. A velocity is at
 * most 10 km/s. */
typedef struct gambol_effects {
    gambol_vec3 surface_velocity; /**< A conveyor: how its surface moves, though the body does not. */
    gambol_vec3 one_way;          /**< It blocks only what comes from this side. */
    gambol_vec3 launch;           /**< A jump pad: the velocity that it gives, on top of its own. */
} gambol_effects;

enum {
    GAMBOL_VOLUME_TRIGGER = 0, /**< It only sends events. */
    GAMBOL_VOLUME_WATER = 1,
    GAMBOL_VOLUME_WIND = 2,
    GAMBOL_VOLUME_KILL = 3 /**< It sends "killed". What follows is up to the game. */
};

/** What fills a volume: a body that characters pass through. */
typedef struct gambol_filling {
    int32_t kind;     /**< A GAMBOL_VOLUME_. */
    uint32_t name;    /**< A gambol_name_id, for the game's own use. */
    gambol_vec3 flow; /**< Of the current or the wind, in the world's axes, on top of the volume's own velocity. */
} gambol_filling;

typedef struct gambol_mesh {
    uint32_t size;
    int32_t moves;   /**< A platform, door or lift, for gambol_world_place_mesh. */
    uint64_t id;     /**< Unique in the world. */
    uint64_t groups; /**< See gambol_filter; by default all. */
    gambol_placement placement;
    gambol_surface surface;
    const gambol_vec3* vertices; /**< In its own space. */
    const uint32_t* indices;     /**< Three for each triangle. If it is null, the vertices go in threes. */
    uint32_t vertex_count;
    uint32_t index_count;
    int32_t convex; /**< The triangles, at most 512, are the whole surface of a convex solid, not sheets. */
    uint32_t reserved;
    gambol_effects effects;
    uint32_t surface_count;         /**< 0, or the number of triangles. A convex solid has none. */
    const gambol_surface* surfaces; /**< Each on top of `surface`, as for gambol_gather_surface. */
    const void* reserved_2;
} gambol_mesh;

/** A box of water, wind or the like. */
typedef struct gambol_volume {
    uint32_t size;
    gambol_filling filling;
    uint64_t id;                /**< Unique among bodies and volumes. */
    uint64_t groups;            /**< See gambol_filter; by default all. */
    gambol_placement placement; /**< Of its middle. It moves at 10 km/s at most. */
    gambol_vec3 half_size;
    uint32_t reserved;
} gambol_volume;

/** Something to ride along, such as a zip line. Nothing collides with it. */
typedef struct gambol_line {
    uint32_t size;
    gambol_vec3 velocity;
    uint64_t id; /**< Unique among lines. */
    const gambol_dvec3* points;
    const void* reserved;
    uint32_t point_count; /**< At least 2. */
    uint32_t reserved_2;
} gambol_line;

/** Adds `amplitude * sin(2 pi (dot(direction, place) - speed * time) / length)` to a height. */
typedef struct gambol_wave {
    float amplitude, length, speed;
    gambol_vec2 direction; /**< Right and forward, in its ground's own space. Its length does not matter. */
} gambol_wave;

/** A grid of heights, centred on its position, with waves that travel over it. */
typedef struct gambol_wave_ground {
    uint32_t size;
    float shore;     /**< The waves die away over this distance toward each edge. */
    uint64_t id;     /**< Unique in the world. */
    uint64_t groups; /**< See gambol_filter; by default all. */
    gambol_dvec3 position;
    gambol_quat rotation;
    gambol_surface surface;
    const float* heights; /**< Row by row from the forward edge, each from left to right. */
    const gambol_wave* waves;
    uint32_t columns, rows; /**< Each at least 2. */
    gambol_vec2 cell;       /**< From one column to the next, and from one row to the next. */
    uint32_t wave_count;
    uint32_t reserved;
} gambol_wave_ground;

/** A point that the hook pull can fly to. */
typedef struct gambol_hook {
    uint64_t id;
    gambol_dvec3 position;
} gambol_hook;

typedef struct gambol_ray {
    uint32_t size;
    gambol_vec3 path; /**< It ends at `origin` plus this. */
    gambol_dvec3 origin;
    uint64_t tick;               /**< Bodies are wanted where they are once this many ticks have run. */
    const gambol_filter* filter; /**< Null accepts every body. A callback is always given one. */
    const void* reserved;
} gambol_ray;

typedef struct gambol_hit {
    uint32_t size;
    gambol_vec3 normal; /**< Unit, away from the body. */
    uint64_t body;      /**< GAMBOL_NO_BODY for a miss. */
    gambol_surface surface;
    gambol_dvec3 point; /**< A callback need not set it. */
    float fraction;     /**< How much of the path was free, from 0 to 1. */
    uint32_t reserved;
} gambol_hit;

/** All points within `radius` of a line; a sphere if both ends are the same. */
typedef struct gambol_probe {
    uint32_t size;
    float radius; /**< Less than 1 mm counts as that. */
    gambol_dvec3 start, end;
    uint64_t tick;               /**< As for a ray. */
    const gambol_filter* filter; /**< Null accepts every body. */
    const void* reserved;
    int32_t skip_one_way; /**< It passes through one-way bodies from either side. */
    uint32_t reserved_2;
} gambol_probe;

#define GAMBOL_MAX_VOLUMES 32

/** What something is in. */
typedef struct gambol_medium {
    uint32_t size;
    float depth;         /**< Of the water over its lowest point, up to three times its height. */
    gambol_vec3 current; /**< The velocity of that water. */
    gambol_vec3 wind;    /**< How fast the wind blows past it, along the wind's own way. */
    uint64_t volumes[GAMBOL_MAX_VOLUMES];
    gambol_filling fillings[GAMBOL_MAX_VOLUMES];
    uint32_t volume_count;
    uint32_t reserved;
} gambol_medium;

/* Callbacks run on the thread that steps. Each returns GAMBOL_OK, or anything else to fail the call that it serves. */

/**
 * Adds every body that may touch `region`, and each kinematic one that may have passed through it in the last tick, in
 * any order. `gatherer` lasts until it returns.
 */
typedef gambol_result (*gambol_gather_callback)(void* user, uint64_t tick, const gambol_bounds* region,
                                                gambol_gatherer* gatherer);
/** Describes the first body on the ray that its filter accepts. For a miss, it leaves `hit` as it is. */
typedef gambol_result (*gambol_ray_callback)(void* user, const gambol_ray* ray, gambol_hit* hit);
/** `pull` arrives as the world's own. Its length scales the profile's gravity, so 1 is normal in any unit. */
typedef gambol_result (*gambol_gravity_callback)(void* user, uint64_t tick, const gambol_dvec3* position,
                                                 gambol_vec3* pull);

/** A world may have callbacks, meshes or both. */
typedef struct gambol_world_options {
    uint32_t size;
    uint32_t reserved;
    const gambol_convention* convention; /**< Null for Gambol's own. */
    void* user;                          /**< Handed to each callback. */
    gambol_gather_callback gather;
    /** For speed: bodies that stay as they are until gambol_world_shapes_changed. Its `tick` is 0. */
    gambol_gather_callback gather_scenery;
    gambol_ray_callback cast_ray; /**< Needed with either of those two. */
    gambol_gravity_callback gravity;
    /* Each of these adds to those that were set. */
    gambol_gather_callback gather_volumes; /**< As bodies, with a `filling`. Sheets have no inside. */
    gambol_gather_callback gather_hooks;   /**< With gambol_gather_hook. */
    gambol_gather_callback gather_lines;   /**< With gambol_gather_segment. */
} gambol_world_options;

/** `options` may be null. Its callbacks are in use until the world and all its characters are destroyed. */
GAMBOL_API gambol_result gambol_world_create(const gambol_world_options* options, gambol_world** world);
GAMBOL_API void gambol_world_destroy(gambol_world* world);

/** Copies the triangles, which may be wound either way. */
GAMBOL_API gambol_result gambol_world_add_mesh(gambol_world* world, const gambol_mesh* mesh);
GAMBOL_API gambol_result gambol_world_remove_mesh(gambol_world* world, uint64_t id);
/** For a mesh that `moves`. Call it before characters step, and once more when the mesh stops. */
GAMBOL_API gambol_result gambol_world_place_mesh(gambol_world* world, uint64_t id, const gambol_placement* placement);
/** Replaces all hook points. */
GAMBOL_API gambol_result gambol_world_set_hooks(gambol_world* world, const gambol_hook* hooks, uint32_t count);
/** Replaces all volumes. Call it on each tick in which one moves. */
GAMBOL_API gambol_result gambol_world_set_volumes(gambol_world* world, const gambol_volume* volumes, uint32_t count);
/** Replaces all lines, likewise. */
GAMBOL_API gambol_result gambol_world_set_lines(gambol_world* world, const gambol_line* lines, uint32_t count);
/** Replaces all ground that has waves. Their time is the tick over `tick_rate`, so they rewind exactly. */
GAMBOL_API gambol_result gambol_world_set_waves(gambol_world* world, const gambol_wave_ground* grounds, uint32_t count,
                                                double tick_rate);
/** Which way is down, at first against the convention's up. Its length does not matter, but zero is weightless. */
GAMBOL_API gambol_result gambol_world_set_gravity(gambol_world* world, const gambol_vec3* direction);
/** Makes characters gather afresh. Call it when scenery from a callback has changed. */
GAMBOL_API gambol_result gambol_world_shapes_changed(gambol_world* world);
GAMBOL_API gambol_result gambol_world_cast_ray(const gambol_world* world, const gambol_ray* ray, gambol_hit* hit);
/** The first thing that `probe` touches on its way. What it already touches stops it only if `path` leads further in.
 * A path that is too long to follow gives no body, and the `fraction` that is known to be free. */
GAMBOL_API gambol_result gambol_world_sweep(const gambol_world* world, const gambol_probe* probe,
                                            const gambol_vec3* path, gambol_hit* hit);
/** Whether it cuts a surface or lies inside a solid. */
GAMBOL_API gambol_result gambol_world_overlaps(const gambol_world* world, const gambol_probe* probe, int32_t* overlaps);
GAMBOL_API gambol_result gambol_world_medium(const gambol_world* world, const gambol_probe* probe,
                                             gambol_medium* medium);
/** Notes where these characters are, for the world's characters to keep out of their way. Call it before each tick's
 * steps, or with none to stop. Each needs an id of its own. */
GAMBOL_API gambol_result gambol_world_set_crowd(gambol_world* world, gambol_character* const* characters,
                                                uint32_t count);

/* ---- Inside a gather callback ---- */

enum {
    GAMBOL_BODY_FIXED = 0,
    GAMBOL_BODY_KINEMATIC = 1, /**< Moved by the game. Nothing stops it, so it can crush. */
    GAMBOL_BODY_DYNAMIC = 2    /**< Moved by forces, a character's impulses among them. */
};

typedef struct gambol_body {
    uint32_t size;
    int32_t kind;           /**< A GAMBOL_BODY_. */
    uint64_t id;            /**< Unique in the world, and the same on every machine. */
    uint64_t handle;        /**< The engine's own name for it, handed back in impulses. */
    uint64_t shape_version; /**< Must change whenever its shapes do. With 0 they are never cached. */
    uint64_t groups;        /**< See gambol_filter; by default all. */
    gambol_placement placement;
    gambol_surface surface;
    /* These four are only for a dynamic body, and in the world's axes. */
    float inverse_mass;             /**< 1/kg. */
    gambol_vec3 inverse_inertia[3]; /**< Columns, about the centre of mass. */
    gambol_vec3 center_of_mass;     /**< From the placement's position. */
    gambol_vec3 locks;              /**< For each axis, from 0 if it slides freely along it to 1 if not at all. */
    gambol_effects effects;
    gambol_filling filling; /**< Only for a volume. */
} gambol_body;

/** One straight part of a line. */
typedef struct gambol_segment {
    uint32_t size;
    gambol_vec3 velocity;
    uint64_t line;
    gambol_dvec3 start, end;
    float before; /**< The length of the line before `start`. */
    float after;  /**< Its length after `end`. */
} gambol_segment;

/** Sets `wanted` if the body's shapes are needed: then add, in its own space, all that touch `region`, which may be
 * null. More do no harm. */
GAMBOL_API gambol_result gambol_gather_body(gambol_gatherer* gatherer, const gambol_body* body, int32_t* wanted,
                                            gambol_bounds* region);
/** For the shapes that follow, until the next body. Its material, if any, replaces the body's, and the flags of both
 * count. It is part of the shapes for `shape_version`. */
GAMBOL_API gambol_result gambol_gather_surface(gambol_gatherer* gatherer, const gambol_surface* surface);
/** Sheets that block from both sides, with three corners for each. */
GAMBOL_API gambol_result gambol_gather_triangles(gambol_gatherer* gatherer, const gambol_vec3* corners,
                                                 uint32_t triangle_count);
/** A convex solid, as its whole surface, wound either way. */
GAMBOL_API gambol_result gambol_gather_hull(gambol_gatherer* gatherer, const gambol_vec3* corners,
                                            uint32_t triangle_count);
/** `rotation` may be null. */
GAMBOL_API gambol_result gambol_gather_box(gambol_gatherer* gatherer, const gambol_vec3* center,
                                           const gambol_quat* rotation, const gambol_vec3* half_size);
/** A sphere if both ends are the same. */
GAMBOL_API gambol_result gambol_gather_capsule(gambol_gatherer* gatherer, const gambol_vec3* start,
                                               const gambol_vec3* end, float radius);
GAMBOL_API gambol_result gambol_gather_hook(gambol_gatherer* gatherer, const gambol_hook* hook);
GAMBOL_API gambol_result gambol_gather_segment(gambol_gatherer* gatherer, const gambol_segment* segment);

/* ---- Characters ---- */

typedef struct gambol_spawn {
    uint32_t size;
    gambol_vec3 velocity;
    gambol_dvec3 position; /**< The feet. */
    gambol_look look;
    uint64_t id; /**< Tells characters apart in a crowd. Here 0 is an id; the default in C++ is GAMBOL_NO_BODY. */
    uint64_t tick;
    uint64_t groups;             /**< For the filters of others in a crowd; by default all. */
    const gambol_filter* filter; /**< Its first gambol_controls' `filter`. Null accepts every body. */
    const void* reserved;
} gambol_spawn;

enum {
    GAMBOL_BUTTON_JUMP = 1,
    GAMBOL_BUTTON_SPRINT = 2,
    GAMBOL_BUTTON_CROUCH = 4,
    GAMBOL_BUTTON_AIM = 8,
    GAMBOL_BUTTON_DODGE = 16,
    GAMBOL_BUTTON_GRAPPLE = 32,
    GAMBOL_BUTTON_DIVE = 64,
    GAMBOL_BUTTON_PRONE = 128,
    GAMBOL_BUTTON_SLOW = 256,
    GAMBOL_BUTTON_SWAP_SHOULDER = 512,
    GAMBOL_BUTTON_GAME_1 = 4096,
    GAMBOL_BUTTON_GAME_2 = 8192,
    GAMBOL_BUTTON_GAME_3 = 16384,
    GAMBOL_BUTTON_GAME_4 = 32768,
    GAMBOL_BUTTON_GAME_5 = 65536,
    GAMBOL_BUTTON_GAME_6 = 131072,
    GAMBOL_BUTTON_GAME_7 = 262144,
    GAMBOL_BUTTON_GAME_8 = 524288,
    GAMBOL_BUTTON_GAME_9 = 1048576,
    GAMBOL_BUTTON_GAME_10 = 2097152,
    GAMBOL_BUTTON_GAME_11 = 4194304,
    GAMBOL_BUTTON_GAME_12 = 8388608,
    GAMBOL_BUTTON_GAME_13 = 16777216,
    GAMBOL_BUTTON_GAME_14 = 33554432,
    GAMBOL_BUTTON_GAME_15 = 67108864,
    GAMBOL_BUTTON_GAME_16 = 134217728
};

#define GAMBOL_GAME_INPUT_BYTES 32

typedef struct gambol_input {
    uint32_t size;
    gambol_vec2 move; /**< Right and forward, relative to the look's yaw. A length over 1 counts as 1. */
    gambol_look look;
    uint32_t held;    /**< GAMBOL_BUTTON_ bits. One that was up in the last tick counts as pressed. */
    uint32_t pressed; /**< Taps since the last tick, which `held` cannot show. */
    /** The game's own, such as a throttle, for its moves. On a server these are whatever bytes a client chose. */
    uint8_t game[GAMBOL_GAME_INPUT_BYTES];
} gambol_input;

/** How many of each a step left to be read. */
typedef struct gambol_output {
    uint32_t size;
    uint32_t event_count;
    uint32_t contact_count;
    uint32_t impulse_count;
    uint32_t limb_count;
    uint32_t refusal_count;
} gambol_output;

/** How a character's steps are run. It is no part of the state. */
typedef struct gambol_step_options {
    uint32_t size;
    int32_t explain; /**< Keeps a refusal for each move but the active one, and for each layer that did not act. */
    void* user;      /**< For the game's own moves. What they read through it must rewind with the state. */
    const void* reserved;
} gambol_step_options;

/** Why a move did not start, or a layer did not act. Its text lasts until the next step. */
typedef struct gambol_refusal {
    uint32_t size;
    uint32_t reserved;
    const char* ability;
    const char* reason; /**< Such as "ledge 2.4 m, reach 2.2 m". The wording is for people, and may change. */
} gambol_refusal;

typedef struct gambol_event {
    uint32_t size;
    float value;      /**< Its meaning depends on the kind. */
    uint64_t body;    /**< The other body, or GAMBOL_NO_BODY. */
    const char* kind; /**< Such as "jump" or "land". It lasts for good. */
    const void* reserved;
} gambol_event;

typedef struct gambol_contact {
    uint32_t size;
    gambol_vec3 normal; /**< Unit, away from the body. */
    uint64_t body;
    gambol_surface surface;
    gambol_dvec3 point;
} gambol_contact;

/** A push on a dynamic body, for the game to apply. */
typedef struct gambol_impulse {
    uint32_t size;
    gambol_vec3 impulse; /**< Kilograms times a velocity. */
    uint64_t body;
    uint64_t handle;
    gambol_dvec3 point;
} gambol_impulse;

/** What a game reads of a character. Its text lasts as long as the character keeps its profile. */
typedef struct gambol_state {
    uint32_t size;
    uint32_t teleports; /**< Changes with each teleport. */
    uint64_t tick;
    uint64_t id;
    gambol_dvec3 position; /**< The feet. */
    gambol_vec3 velocity;  /**< Including that of the ground. */
    gambol_vec3 up;
    gambol_quat rotation; /**< Of the upright body. */
    gambol_quat attitude; /**< How it leans or lies. Draw it at `rotation` times this. */
    gambol_quat frame;    /**< Follows `up`. Yaw and pitch are relative to it. */
    gambol_look look;     /**< From the last input. */
    float turn;           /**< Degrees by which platforms have turned it. The view's yaw is `look.yaw + turn`. */
    float facing;         /**< The yaw of the body. */
    float radius;
    float height;       /**< At present: less while crouched. */
    const char* move;   /**< The active move, such as "walk". */
    const char* stance; /**< Empty for a body that has no stances. */
    uint64_t layers;    /**< Those that acted in the last step, as gambol_profile_mask bits. */
    float move_time;    /**< Seconds since the move started. */
    float air_time;     /**< Seconds since it left the ground. */

    uint64_t ground_body; /**< GAMBOL_NO_BODY in the air. */
    gambol_surface ground_surface;
    gambol_vec3 ground_normal;
    gambol_vec3 ground_velocity;

    uint64_t grip_body; /**< The wall, ledge, ladder or hook that the move holds, or GAMBOL_NO_BODY. */
    gambol_dvec3 grip_point;
    gambol_vec3 grip_normal;
    int32_t grounded;

    uint64_t high_layers;      /**< `layers`, past the 64th move or layer. */
    uint64_t crushed_by;       /**< The moving body that it is caught in, or GAMBOL_NO_BODY. */
    uint64_t volumes[6];       /**< Those that it is in, and then GAMBOL_NO_BODY. Any more are not listed. */
    gambol_dvec3 ground_point; /**< Where the foot touches. */
    double stepped;            /**< Total rise, less descent, over steps: what `velocity` does not explain. */
    uint32_t held;             /**< GAMBOL_BUTTON_ bits, in the last input. */
    uint32_t spent;            /**< Those that a move has used up until they are let go. */
    uint32_t passes;           /**< The move passes through surfaces with any of these flags. */
    float stuck_time;          /**< Seconds inside geometry with no way out. */
    float charge;              /**< How full a charged jump is, from 0 to 1. */
    uint32_t air_jumps_used;
    int32_t other_shoulder; /**< The shoulder was swapped an odd number of times. */
    uint32_t reserved;
} gambol_state;

enum {
    GAMBOL_ROOT_MOTION_ADD = 0,     /**< On top of the move's own motion. */
    GAMBOL_ROOT_MOTION_REPLACE = 1, /**< In place of it across the ground; gravity and jumps still act. */
    GAMBOL_ROOT_MOTION_FLY = 2      /**< In place of all motion. */
};

/** The game's say, which is saved with the state. Get it, change it and set it: here a zero is a zero. */
typedef struct gambol_controls {
    uint32_t size;
    float speed_scale; /**< Each scale is from 0 to 1000. */
    float jump_scale;
    float gravity_scale;
    uint64_t forbidden; /**< gambol_profile_mask bits. These do not start, and end if they are active. */
    gambol_filter filter;
    gambol_vec3 root_travel; /**< Motion from an animation, which the next step uses up. */
    float root_turn;         /**< Degrees of yaw. */
    int32_t root_mode;       /**< A GAMBOL_ROOT_MOTION_. */
    uint32_t reserved;
    uint64_t high_forbidden; /**< `forbidden`, past the 64th move or layer. */
    gambol_vec3 force;       /**< An acceleration from outside, as a gale gives. It acts until it is set again. */
    float slip; /**< The share of its traction that is lost: at 1 the feet do nothing, and down to -999 they do more. */
    /** With a level normal, the feet stay where `dot(position, plane_normal)` is the offset, as in a side-scroller. */
    gambol_dvec3 plane_normal;
    double plane_offset;
} gambol_controls;

/** `spawn` may be null. */
GAMBOL_API gambol_result gambol_character_spawn(const gambol_profile* profile, const gambol_world* world,
                                                const gambol_spawn* spawn, gambol_character** character);
GAMBOL_API void gambol_character_destroy(gambol_character* character);
GAMBOL_API gambol_result gambol_character_set_profile(gambol_character* character, const gambol_profile* profile);
GAMBOL_API gambol_result gambol_character_set_step_options(gambol_character* character,
                                                           const gambol_step_options* options);

/** Runs one tick of `dt` seconds. Move the world's bodies through it first. `output` may be null. */
GAMBOL_API gambol_result gambol_character_step(gambol_character* character, const gambol_input* input, float dt,
                                               gambol_output* output);
/* Each of these reads one of the last step's. */
GAMBOL_API gambol_result gambol_character_event(const gambol_character* character, uint32_t index, gambol_event* event);
GAMBOL_API gambol_result gambol_character_contact(const gambol_character* character, uint32_t index,
                                                  gambol_contact* contact);
GAMBOL_API gambol_result gambol_character_impulse(const gambol_character* character, uint32_t index,
                                                  gambol_impulse* impulse);
/** Where a sprung limb bears on something. `limb` is 0 to 3: the left and right foot, and then the hands. */
GAMBOL_API gambol_result gambol_character_limb(const gambol_character* character, uint32_t index, int32_t* limb,
                                               gambol_contact* contact);
GAMBOL_API gambol_result gambol_character_refusal(const gambol_character* character, uint32_t index,
                                                  gambol_refusal* refusal);

GAMBOL_API gambol_result gambol_character_get_state(const gambol_character* character, gambol_state* state);
/** The state to draw, `alpha` (0 to 1) of the way through the last step. */
GAMBOL_API gambol_result gambol_character_blend(const gambol_character* character, float alpha, gambol_state* state);
GAMBOL_API gambol_result gambol_character_get_controls(const gambol_character* character, gambol_controls* controls);
GAMBOL_API gambol_result gambol_character_set_controls(gambol_character* character, const gambol_controls* controls);
/** The hook point that a press of grapple would pull to. Without one, its id is GAMBOL_NO_BODY. */
GAMBOL_API gambol_result gambol_character_aimed_hook(const gambol_character* character, gambol_hook* hook);
/** Where the swinging grapple would attach. */
GAMBOL_API gambol_result gambol_character_aimed_anchor(const gambol_character* character, gambol_hit* hit);

/** Puts it somewhere else, without colliding on the way. Its move ends, and cameras cut. `velocity` may be null. */
GAMBOL_API gambol_result gambol_character_teleport(gambol_character* character, const gambol_dvec3* position,
                                                   const gambol_vec3* velocity);
/** The same, and turns the body and the view as a portal does, but not `velocity`. A tilt rights itself afterwards. */
GAMBOL_API gambol_result gambol_character_teleport_turned(gambol_character* character, const gambol_dvec3* position,
                                                          const gambol_vec3* velocity, const gambol_quat* rotation);
/** For a game that moves its whole world by `offset`. Nothing cuts. Call gambol_camera_shift_origin too. */
GAMBOL_API gambol_result gambol_character_shift_origin(gambol_character* character, const gambol_dvec3* offset);
/** Throws it into the air, as a jump pad does. Its move ends. */
GAMBOL_API gambol_result gambol_character_launch(gambol_character* character, const gambol_vec3* velocity);
/** Adds to its velocity, as a blast does. */
GAMBOL_API gambol_result gambol_character_push(gambol_character* character, const gambol_vec3* velocity_change);

/** Writes the whole state in the wire format, which is the same on every platform and in every convention. `length`
 * is set even if `capacity` is too small. It is for rewinding and for peers of one version, not for saved games. */
GAMBOL_API gambol_result gambol_character_save(const gambol_character* character, uint8_t* bytes, uint32_t capacity,
                                               uint32_t* length);
/** Rewinds to a saved state. Any bytes are safe: bad ones are refused. */
GAMBOL_API gambol_result gambol_character_restore(gambol_character* character, const uint8_t* bytes, uint32_t length);
/** Equal states give equal hashes. */
GAMBOL_API gambol_result gambol_character_hash(const gambol_character* character, uint64_t* hash);

/* ---- Cameras ---- */

enum {
    GAMBOL_CAMERA_OF_PROFILE = 0,
    GAMBOL_CAMERA_FIRST_PERSON = 1,
    GAMBOL_CAMERA_ORBIT = 2,
    GAMBOL_CAMERA_SHOULDER = 3,
    GAMBOL_CAMERA_FOLLOW = 4
};

typedef struct gambol_frame {
    uint32_t size;
    float dt;          /**< Seconds since the last frame. */
    float alpha;       /**< As for gambol_character_blend. */
    gambol_look look;  /**< The newest. */
    float aspect;      /**< The screen's width over its height; by default as it was, and at first 16:9. */
    int32_t kind;      /**< A GAMBOL_CAMERA_. Every change blends. */
    int32_t cut;       /**< Starts afresh, as after a teleport. */
    int32_t hold_look; /**< Tells a follow camera that the player is looking, even if `look` has not changed. */
} gambol_frame;

typedef struct gambol_view {
    uint32_t size;
    int32_t kind; /**< The GAMBOL_CAMERA_ in use, which is never OF_PROFILE. */
    gambol_dvec3 position;
    gambol_quat rotation;   /**< Turns the convention's forward and up into the view's. */
    float yaw, pitch, roll; /**< `rotation` in degrees, relative to gambol_state's `frame`. */
    float fov;              /**< Degrees, horizontal at 16:9. */
    float vertical_fov;     /**< Degrees, on any screen. */
    float near_plane;       /**< Draw with this, or less, and walls stay out of the picture. */
    gambol_look look;       /**< Carry on from this: a follow camera turns it. */
    float body_opacity;     /**< 0 when the character should not be drawn. */
    uint32_t reserved;
    int32_t under_water; /**< For fog and muffled sound. */
    uint32_t reserved_2;
} gambol_view;

GAMBOL_API gambol_result gambol_camera_create(gambol_camera** camera);
GAMBOL_API void gambol_camera_destroy(gambol_camera* camera);
/** Call it once a frame. It cuts if `character` is not the last frame's. */
GAMBOL_API gambol_result gambol_camera_update(gambol_camera* camera, const gambol_character* character,
                                              const gambol_frame* frame, gambol_view* view);
GAMBOL_API gambol_result gambol_camera_shift_origin(gambol_camera* camera, const gambol_dvec3* offset);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
