/* Feedback, the choice of clips, and poses. All of it only reads a character, and is no part of rewinding.
 * The rules at the top of gambol.h hold here too. docs/c-systems.md shows how to use it.
 */
#ifndef GAMBOL_ANIMATION_H
#define GAMBOL_ANIMATION_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include "gambol.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gambol_feedback gambol_feedback;
typedef struct gambol_chooser gambol_chooser;
typedef struct gambol_rig gambol_rig;
typedef struct gambol_animator gambol_animator;

/* ---- Feedback ---- */

/** What a profile's `feedback` table has for an event. A name is empty for none, and lasts until the profile changes.
 */
typedef struct gambol_cue {
    uint32_t size;
    float volume;   /**< From 0 to 1. */
    float strength; /**< Of the effect. */
    uint32_t reserved;
    const char* sound;
    const char* effect; /**< To draw once, such as dust. */
} gambol_cue;

/** What goes on through a frame. */
typedef struct gambol_ambience {
    uint32_t size;
    float rumble; /**< From 0 to 1. */
    /** Effects to keep drawing, such as a wake. A spare place is empty. They last until the profile changes. */
    const char* trails[2];
    float trail_strengths[2];
} gambol_ambience;

GAMBOL_API gambol_result gambol_feedback_create(gambol_feedback** feedback);
GAMBOL_API void gambol_feedback_destroy(gambol_feedback* feedback);
/** Starts an event's shake and rumble. Call it for each of a step's, and for each footstep with the kind "footstep". */
GAMBOL_API gambol_result gambol_feedback_play(gambol_feedback* feedback, const gambol_character* character,
                                              const gambol_event* event, gambol_cue* cue);
/** Call it once a frame, after the camera. It shakes `view`, which may be null. */
GAMBOL_API gambol_result gambol_feedback_update(gambol_feedback* feedback, const gambol_character* character, float dt,
                                                gambol_view* view, gambol_ambience* ambience);

/* ---- The choice of an engine's own clips ---- */

/** The rows of a character file, by `path` or as `text`. Each clip must give its `end`. */
typedef struct gambol_clip_table {
    uint32_t size;
    /** Away from the speed of its clips, a gait takes strides up to this many times as long or short, and only the rest
     * changes how fast they play; by default 1. */
    float longest_stride;
    const char* path;
    const char* text; /**< It has only `version`, `[[row]]` and `[fallback]`. `path` then names it in messages. */
} gambol_clip_table;

/** What to play. The weights of its clips and `procedural` add up to 1. */
typedef struct gambol_mix {
    uint32_t size;
    uint32_t clip_count;
    float procedural; /**< The share for which the table has no clip. */
    float stride;     /**< How many times as far as in its clips a gait's feet must go. */
    /* For inertialisation in place of cross-fades. */
    uint32_t newest_count; /**< The clips after `clip_count`: the row that is taking over, as if it had. */
    uint32_t changes;      /**< Counts each time that one begins. */
    float fade;            /**< Its seconds. */
} gambol_mix;

typedef struct gambol_clip {
    uint32_t size;
    float weight;
    float time;       /**< Seconds into it. */
    uint32_t row;     /**< Of the table. */
    const char* name; /**< It lasts as long as the chooser. */
    const void* reserved;
} gambol_clip;

GAMBOL_API gambol_result gambol_chooser_create(const gambol_clip_table* table, gambol_chooser** chooser);
/** Another with the same table, which it shares. */
GAMBOL_API gambol_result gambol_chooser_copy(const gambol_chooser* chooser, gambol_chooser** copy);
GAMBOL_API void gambol_chooser_destroy(gambol_chooser* chooser);
/** Call it after each step, for that step's events. */
GAMBOL_API gambol_result gambol_chooser_notice(gambol_chooser* chooser, const gambol_character* character);
/** Call it once a frame. It reads `dt`, `alpha` and `cut` of `frame`, and cuts if `character` is another. */
GAMBOL_API gambol_result gambol_chooser_update(gambol_chooser* chooser, const gambol_character* character,
                                               const gambol_frame* frame, gambol_mix* mix);
/** One of the last update's. */
GAMBOL_API gambol_result gambol_chooser_clip(const gambol_chooser* chooser, uint32_t index, gambol_clip* clip);

/* ---- Rigs: a skeleton with its clips and skin, which animators share ---- */

#define GAMBOL_NO_JOINT (-1)

/** Scales, then turns, then moves. A scale of all zeros that you give is 1. */
typedef struct gambol_transform {
    gambol_vec3 position;
    gambol_quat rotation;
    gambol_vec3 scale;
} gambol_transform;

/** An engine's own, with at most 4,096 joints in any order. A humanoid may face along any axis, and has the ground at
 * its origin. A creature faces forward. */
typedef struct gambol_skeleton {
    uint32_t size;
    uint32_t joint_count;
    const char* const* names;
    const int32_t* parents;       /**< GAMBOL_NO_JOINT for a root. */
    const gambol_transform* rest; /**< Relative to the parents. */
    /** For each joint, the bone that it is, such as "left_foot", or null. With no array, bones are guessed. */
    const char* const* bones;
    /** Of the body, from the origin. By default a humanoid's is guessed from its head, and a creature's is 1.8 m. */
    float height;
    int32_t creature; /**< It is no humanoid, so it has only springs, and the poses that you add. */
} gambol_skeleton;

typedef struct gambol_rig_info {
    uint32_t size;
    int32_t humanoid;
    uint32_t joint_count;
    uint32_t part_count; /**< Of its skin. */
    uint32_t binding_count;
    uint32_t note_count;
} gambol_rig_info;

/* All that these three point to lasts as long as the rig. */

typedef struct gambol_joint {
    uint32_t size;
    int32_t parent;
    gambol_transform rest;
    const char* name;
    const char* bone; /**< Empty if it is none. */
} gambol_joint;

typedef struct gambol_skin_vertex {
    gambol_vec3 position;
    gambol_vec3 normal;
    gambol_vec2 uv;    /**< From the top left of the texture. */
    gambol_vec3 color; /**< Linear. It multiplies the texture. */
    uint16_t bindings[4];
    float weights[4]; /**< They add up to 1. */
} gambol_skin_vertex;

typedef struct gambol_skin_part {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t texture_length; /**< 0 if it has none. */
    const char* name;
    const gambol_skin_vertex* vertices;
    const uint32_t* indices; /**< Three for each triangle, counter-clockwise as seen from outside. */
    const uint8_t* texture;  /**< As its file held it, such as a PNG. */
    int32_t cut_out;         /**< It has holes where the texture is clear. */
    int32_t glows;
} gambol_skin_part;

/** A vertex goes through `to_joint`, the joint's model pose and the placement, in that order. */
typedef struct gambol_binding {
    uint32_t size;
    int32_t joint;
    float to_joint[16]; /**< The inverse bind matrix, column after column. */
} gambol_binding;

/** Loads "mannequin", "manta", a skinned model or a character file. The rig keeps only the convention of `world`. */
GAMBOL_API gambol_result gambol_rig_load(const gambol_world* world, const char* name_or_path, gambol_rig** rig);
/** What to load for a profile. The text lasts until that is next changed. */
GAMBOL_API gambol_result gambol_rig_name(const gambol_profile* profile, const char** name_or_path);
/** A humanoid is posed procedurally in every move. The rig has no clips and no skin. */
GAMBOL_API gambol_result gambol_rig_create(const gambol_world* world, const gambol_skeleton* skeleton,
                                           gambol_rig** rig);
GAMBOL_API void gambol_rig_destroy(gambol_rig* rig);

GAMBOL_API gambol_result gambol_rig_get_info(const gambol_rig* rig, gambol_rig_info* info);
GAMBOL_API gambol_result gambol_rig_joint(const gambol_rig* rig, uint32_t index, gambol_joint* joint);
GAMBOL_API gambol_result gambol_rig_part(const gambol_rig* rig, uint32_t index, gambol_skin_part* part);
GAMBOL_API gambol_result gambol_rig_binding(const gambol_rig* rig, uint32_t index, gambol_binding* binding);
/** What loading left out or changed, for the model's maker to read. */
GAMBOL_API gambol_result gambol_rig_note(const gambol_rig* rig, uint32_t index, const char** note);

/* ---- Poses ---- */

/** The stages after clips and procedural poses. */
enum {
    GAMBOL_STAGE_FOOT_IK = 1,
    GAMBOL_STAGE_HAND_IK = 2,
    GAMBOL_STAGE_SPRINGS = 4,
    GAMBOL_STAGE_WEIGHT = 8, /**< It leans, skids, steps round and lengthens its stride. */
    GAMBOL_STAGE_LOOK = 16   /**< The head turns to where the player looks. */
};

enum {
    GAMBOL_SPACE_LOCAL = 0, /**< Each joint relative to its parent. */
    GAMBOL_SPACE_MODEL = 1, /**< Each relative to the placement. */
    /** As MODEL, from gambol_animator_first_person. The head, and any part that is in the way, has a scale of 0. */
    GAMBOL_SPACE_FIRST_PERSON = 2
};

enum { GAMBOL_LIMB_LEFT_FOOT = 0, GAMBOL_LIMB_RIGHT_FOOT = 1, GAMBOL_LIMB_LEFT_HAND = 2, GAMBOL_LIMB_RIGHT_HAND = 3 };

/** The placement: where the skeleton's origin is in the world. */
typedef struct gambol_posed {
    uint32_t size;
    float scale; /**< It fits the skeleton to the body's height. */
    gambol_dvec3 position;
    gambol_quat rotation;
    uint32_t footstep_count;
    uint32_t reserved;
} gambol_posed;

typedef struct gambol_footstep {
    uint32_t size;
    int32_t foot; /**< A GAMBOL_LIMB_. */
    uint64_t body;
    gambol_surface surface;
    gambol_dvec3 point;
    gambol_vec3 normal;
    float value; /**< For its event: m/s of the body over that surface. */
} gambol_footstep;

/** Where a wrist or an ankle is wanted, in the world. */
typedef struct gambol_target {
    uint32_t size;
    float weight; /**< By default 1. */
    gambol_dvec3 position;
    /** Zeros leave it as it is posed. Unturned, a foot is flat and points forward, and a hand hangs with its thumb
     * that way. */
    gambol_quat rotation;
} gambol_target;

/** `skipped` has the GAMBOL_STAGE_ bits of those to leave out. */
GAMBOL_API gambol_result gambol_animator_create(const gambol_rig* rig, uint32_t skipped, gambol_animator** animator);
GAMBOL_API void gambol_animator_destroy(gambol_animator* animator);
/** Call it after each step, for that step's events. */
GAMBOL_API gambol_result gambol_animator_notice(gambol_animator* animator, const gambol_character* character);

/** A humanoid's GAMBOL_LIMB_ goes to it in a moment, and stays until `target` is null. */
GAMBOL_API gambol_result gambol_animator_set_target(gambol_animator* animator, int32_t limb,
                                                    const gambol_target* target);
/** The head turns to this in place of where the player looks, until `point` is null. */
GAMBOL_API gambol_result gambol_animator_look_at(gambol_animator* animator, const gambol_dvec3* point);
/** Blends a local pose of all joints into the next update, before weight and IK: the joint `from` and those that hang
 * from it, or with GAMBOL_NO_JOINT all. Each call goes on top of the last. */
GAMBOL_API gambol_result gambol_animator_add_pose(gambol_animator* animator, const gambol_transform* pose,
                                                  uint32_t joint_count, float weight, int32_t from);

/** Goes with moving the character's whole world by `offset`. */
GAMBOL_API gambol_result gambol_animator_shift_origin(gambol_animator* animator, const gambol_dvec3* offset);

/** As gambol_chooser_update. If a callback fails, the next update starts afresh. */
GAMBOL_API gambol_result gambol_animator_update(gambol_animator* animator, const gambol_character* character,
                                                const gambol_frame* frame, gambol_posed* posed);
/** After the update and the camera: puts the body under the eye, clear of the near plane. `aspect` is as in
 * gambol_frame, but 0 is always 16:9. */
GAMBOL_API gambol_result gambol_animator_first_person(gambol_animator* animator, const gambol_view* view, float aspect,
                                                      gambol_posed* posed);
/** Writes a transform for each of the rig's joints. `space` is a GAMBOL_SPACE_. */
GAMBOL_API gambol_result gambol_animator_get_pose(const gambol_animator* animator, int32_t space,
                                                  gambol_transform* pose, uint32_t capacity);
/** One of the last update's. */
GAMBOL_API gambol_result gambol_animator_footstep(const gambol_animator* animator, uint32_t index,
                                                  gambol_footstep* footstep);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
