#pragma once

#include "c/boundary.hpp"

#include <gambol/adapter/adapter.hpp>
#include <gambol/motor/medium.hpp>
#include <gambol/world/triangle_world.hpp>

#include <span>
#include <string_view>

// The small values of gambol.h as C++'s, and back. Those that take an argument's name refuse what is not finite.
namespace gambol::c {

float from_c(float value, const char* argument);
Vec2 from_c(const gambol_vec2& value, const char* argument);
Vec3 from_c(const gambol_vec3& value, const char* argument);
DVec3 from_c(const gambol_dvec3& value, const char* argument);
Quat from_c(const gambol_quat& value, const char* argument);
Look from_c(const gambol_look& value, const char* argument);
/// Its fields are named after it.
MeshPlacement from_c(const gambol_placement& value, const char* argument);
VolumeTraits from_c(const gambol_filling& value, const char* argument);
/// Null is Gambol's own.
Convention from_c(const gambol_convention* value, const char* argument);

/// These two stay in the caller's convention, in which `fastest` is `max_speed`. A body that was carried faster would
/// have a state that cannot be restored.
Vec3 velocity_from_c(const gambol_vec3& value, float fastest, const char* argument);
BodyEffects effects_from_c(const gambol_effects& value, float fastest, const char* argument);

float not_negative(float value, const char* argument);
BodyId id_from_c(BodyId id, const char* argument);

inline Surface from_c(const gambol_surface& value) {
    return {value.material, value.flags};
}

inline CollisionFilter from_c(const gambol_filter& value) {
    return {value.groups, {value.ignored[0], value.ignored[1]}};
}

inline CollisionFilter filter_or_all(const gambol_filter* value) {
    return value != nullptr ? from_c(*value) : CollisionFilter{};
}

inline std::uint64_t groups_or_all(std::uint64_t groups) {
    return groups != 0 ? groups : ~std::uint64_t{0};
}

/// What lengths are multiplied by, without rounding to a float.
inline double units_in(const Conversion& conversion) {
    return std::abs(conversion.position(DVec3(1)).x);
}

// In Gambol's convention, where a finite value may have become too large.
DVec3 position_from_c(const Conversion& to_gambol, const gambol_dvec3& value, const char* argument);
Vec3 vector_from_c(const Conversion& to_gambol, const gambol_vec3& value, const char* argument);
/// Not negative, and at most 10 km.
float length_from_c(const Conversion& to_gambol, float value, const char* argument);
MeshPlacement placement_from_c(const Conversion& to_gambol, const gambol_placement& value, const char* argument);
gambol_placement placement_to_c(const Conversion& to_engine, const MeshPlacement& ours);

/// Whether a caller has left a field as it was got. Such a field is not converted back, which could round it.
template <class Field> bool is_as_got(const Field& set, const Field& got) {
    return std::memcmp(&set, &got, sizeof set) == 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

Buttons named_buttons();
Buttons buttons_from_c(std::uint32_t bits, const char* argument);
/// Reads the caller's struct, of any version.
Input input_from_c(const Conversion& to_gambol, const gambol_input* input, const char* argument);
gambol_input input_to_c(const Conversion& to_engine, const Input& input);
/// Its text is the profile's.
gambol_state state_to_c(const Conversion& to_engine, const Profile& profile, const State& state);
gambol_hit hit_to_c(const Conversion& to_engine, const Hit& hit);
gambol_medium medium_to_c(const Conversion& to_engine, const Medium& medium);

inline Hit miss_at(const DVec3& end) {
    return {.fraction = 1, .point = end};
}

/// Refuses a value that is not from 0 to `last`.
std::int32_t constant_from_c(std::int32_t value, std::int32_t last, const char* argument, const char* prefix);

inline gambol_vec3 to_c(const Vec3& value) {
    return {value.x, value.y, value.z};
}

inline gambol_dvec3 to_c(const DVec3& value) {
    return {value.x, value.y, value.z};
}

inline gambol_quat to_c(const Quat& value) {
    return {value.x, value.y, value.z, value.w};
}

inline gambol_look to_c(const Look& value) {
    return {value.yaw, value.pitch};
}

inline gambol_bounds to_c(const Bounds& value) {
    return {to_c(value.min), to_c(value.max)};
}

inline gambol_surface to_c(const Surface& value) {
    return {value.material, value.flags};
}

inline gambol_filter to_c(const CollisionFilter& value) {
    return {value.groups, {value.ignored[0], value.ignored[1]}};
}

/// Only for a view of a whole literal or string, which ends in a zero.
inline const char* to_c(std::string_view text) {
    return text.empty() ? "" : text.data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

static_assert(GAMBOL_NO_BODY == no_body);
static_assert(GAMBOL_SURFACE_LADDER == Surface::ladder && GAMBOL_SURFACE_BURROW == Surface::burrow &&
              GAMBOL_SURFACE_NO_BURROW == Surface::no_burrow && GAMBOL_SURFACE_ONE_WAY == Surface::one_way &&
              GAMBOL_SURFACE_FIRST_GAME_FLAG == Surface::first_game_flag);

} // namespace gambol::c
