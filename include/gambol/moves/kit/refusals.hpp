#pragma once

#include <gambol/moves/move_context.hpp>

#include <optional>

// Telling a designer why a move does not start.
namespace gambol::kit {

/// The reasons that several moves give.
namespace reasons {
inline constexpr std::string_view in_the_air = "in the air";
inline constexpr std::string_view on_the_ground = "on the ground";
inline constexpr std::string_view crushed = "it is being crushed";

inline constexpr std::string_view no_input = "no direction is held";
inline constexpr std::string_view not_forward = "forward is not held";
inline constexpr std::string_view no_jump = "jump is not pressed";
inline constexpr std::string_view no_wall = "no wall within {} m";
inline constexpr std::string_view just_failed = "it is dropping clear of a failed try";
inline constexpr std::string_view absorbing = "the legs are taking a landing";

} // namespace reasons

/// `MoveContext::refuse`, for a search that finds nothing.
inline std::nullopt_t nothing(const MoveContext& context, std::string_view pattern, float first = 0, float second = 0) {
    context.refuse(pattern, first, second);
    return std::nullopt;
}

/// Whether anyone asks why, and so whether a reason is worth another probe.
inline bool is_asked_why(const MoveContext& context) {
    return context.refusal != nullptr;
}

} // namespace gambol::kit
