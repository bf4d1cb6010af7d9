/* Saved games, and profiles' files. The rules at the top of gambol.h hold here too.
 * docs/c-systems.md shows how to use it.
 */
#ifndef GAMBOL_FILES_H
#define GAMBOL_FILES_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include "gambol.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Saved games ---- */

/** Writes all of a character as TOML, which every later release opens, in any convention. `length` counts the zero at
 * its end, and is set even if `capacity` is too small. */
GAMBOL_API gambol_result gambol_character_save_text(const gambol_character* character, char* text, uint32_t capacity,
                                                    uint32_t* length);
/** Gives the same bits back. Its profile needs the moves and variables that the text names, in any order. */
GAMBOL_API gambol_result gambol_character_load_text(gambol_character* character, const char* text);

/* ---- Profiles ---- */

/** Points `bytes` at one of a game's packed files, until it is called again or the loading ends. If there is no such
 * file, it leaves that null. A file that another names comes as a path from that one's folder, with '/' between
 * folders and each ".." resolved. A scheme, as in "res://", is a root. */
typedef gambol_result (*gambol_read_file_callback)(void* user, const char* path, const uint8_t** bytes,
                                                   uint32_t* length);

typedef struct gambol_load_options {
    uint32_t size;
    uint32_t reserved;
    const gambol_profile* base; /**< To load on top of, so that files can tune a game's own moves. It may be null. */
    gambol_read_file_callback read_file; /**< With this, no file is read from the disk. */
    void* user;                          /**< Handed to it. */
} gambol_load_options;

/** As gambol_profile_load. */
GAMBOL_API gambol_result gambol_profile_load_with(const char* name_or_path, const gambol_load_options* options,
                                                  gambol_profile** profile);
/** Writes what differs from the parent that it `extends`, by name or path. If that is null, a file keeps its parent,
 * and a new one has "basic". A file keeps its comments and order, and is replaced whole or not at all. `base` is as for
 * loading. */
GAMBOL_API gambol_result gambol_profile_save(const gambol_profile* profile, const char* path, const char* extends,
                                             const gambol_profile* base);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
