#include "net/fields.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace gambol::net {
namespace detail {
namespace {

// Generous bounds, in metres, m/s and seconds.
constexpr double farthest = 1e12;
constexpr double fastest = 1e6;
constexpr double longest = 1e9;

#define GAMBOL_FIELD(member, Number, rule, limit)                                                                      \
    Field {                                                                                                            \
        #member, offsetof(State, member), sizeof(std::declval<State>().member), sizeof(Number), Field::Rule::rule,     \
            limit                                                                                                      \
    }

constexpr std::array fields{
    GAMBOL_FIELD(tick, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(id, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(position, double, number, farthest),
    GAMBOL_FIELD(stepped, double, number, farthest),
    GAMBOL_FIELD(velocity, float, number, fastest),
    GAMBOL_FIELD(up, float, unit, 2),
    GAMBOL_FIELD(frame, float, unit, 2),
    GAMBOL_FIELD(turn, float, number, 360),
    GAMBOL_FIELD(facing, float, number, 360),
    GAMBOL_FIELD(attitude, float, unit, 2),
    GAMBOL_FIELD(look.yaw, float, number, 180),
    GAMBOL_FIELD(look.pitch, float, number, 90),
    GAMBOL_FIELD(radius, float, not_negative, 100),
    GAMBOL_FIELD(height, float, not_negative, 400),
    GAMBOL_FIELD(stance, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(passes, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(move, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(move_time, float, not_negative, longest),
    GAMBOL_FIELD(layers, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(held, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(spent, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(air_time, float, not_negative, longest),
    GAMBOL_FIELD(stuck_time, float, not_negative, longest),
    GAMBOL_FIELD(teleports, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(cancelled, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(crushed_by, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(volumes, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(ground.body, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(ground.body_position, double, number, farthest),
    GAMBOL_FIELD(ground.body_rotation, float, unit, 2),
    GAMBOL_FIELD(ground.surface, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(ground.normal, float, unit_or_zero, 2),
    GAMBOL_FIELD(ground.point, float, number, 100),
    GAMBOL_FIELD(ground.velocity, float, number, fastest),
    GAMBOL_FIELD(ground.notes, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(grip.body, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(grip.move, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(grip.point, float, number, farthest),
    GAMBOL_FIELD(grip.normal, float, unit_or_zero, 2),
    GAMBOL_FIELD(grip.on_body, float, number, farthest),
    GAMBOL_FIELD(controls.forbidden, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(controls.filter, std::uint64_t, any_bits, 0),
    GAMBOL_FIELD(controls.speed_scale, float, not_negative, 1000),
    GAMBOL_FIELD(controls.jump_scale, float, not_negative, 1000),
    GAMBOL_FIELD(controls.gravity_scale, float, not_negative, 1000),
    GAMBOL_FIELD(controls.root_motion.travel, float, number, fastest),
    GAMBOL_FIELD(controls.root_motion.turn, float, number, longest),
    GAMBOL_FIELD(controls.root_motion.mode, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(controls.force, float, number, fastest),
    GAMBOL_FIELD(controls.traction, float, not_negative, 1000),
    GAMBOL_FIELD(controls.plane.normal, double, unit_or_zero, 2),
    GAMBOL_FIELD(controls.plane.offset, double, number, farthest),
    GAMBOL_FIELD(memory.gait_speed, float, not_negative, longest),
    GAMBOL_FIELD(memory.jump_buffer, float, not_negative, longest),
    GAMBOL_FIELD(memory.coyote_time, float, not_negative, longest),
    GAMBOL_FIELD(memory.jet_time, float, not_negative, longest),
    GAMBOL_FIELD(memory.reeling, float, not_negative, longest),
    GAMBOL_FIELD(memory.jump_surplus, float, not_negative, farthest),
    GAMBOL_FIELD(memory.drop_depth, float, not_negative, longest),
    GAMBOL_FIELD(memory.pushed, float, number, fastest),
    GAMBOL_FIELD(memory.limbs.rise_speed, float, number, fastest),
    GAMBOL_FIELD(memory.limbs.stature, float, not_negative, 200),
    GAMBOL_FIELD(memory.limbs.change_left, std::uint16_t, any_bits, 0),
    GAMBOL_FIELD(memory.limbs.change, std::uint8_t, any_bits, 0),
    GAMBOL_FIELD(memory.limbs.flags, std::uint8_t, any_bits, 0),
    GAMBOL_FIELD(memory.charge, float, not_negative, 1),
    GAMBOL_FIELD(memory.fallen, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(memory.air_jumps_used, std::uint8_t, any_bits, 0),
    GAMBOL_FIELD(memory.jump_queued, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.crouch_taken, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.move_over, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.on_wall, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.wall_jumped, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.other_shoulder, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.orbiting, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.thrown, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.bounced, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.arriving, std::uint8_t, flag, 0),
    GAMBOL_FIELD(memory.skidding, std::uint8_t, flag, 0),
    GAMBOL_FIELD(active_variables, std::uint8_t, any_bits, 0),
    GAMBOL_FIELD(lasting_variables, std::uint8_t, any_bits, 0),
    GAMBOL_FIELD(layout_of_variables, std::uint32_t, any_bits, 0),
    GAMBOL_FIELD(game, std::uint8_t, any_bits, 0),
};

#undef GAMBOL_FIELD

constexpr bool covers_the_state() {
    std::size_t end = 0;
    for (const Field& field : fields) {
        end = field.offset == end && field.size % field.width == 0 ? end + field.size : 0;
    }
    return end == sizeof(State);
}

static_assert(covers_the_state(), "List every member of State, in order, and raise wire_version");

/// It is its own inverse.
Packed with_little_endian_numbers(Packed bytes) {
    if constexpr (std::endian::native != std::endian::little) {
        for (const Field& field : fields) {
            for (std::size_t at = field.offset; at < field.offset + field.size; at += field.width) {
                std::ranges::reverse(std::span(bytes).subspan(at, field.width));
            }
        }
    }
    return bytes;
}

template <class Number> double number_at(const std::byte* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof(Number));
    return number;
}

bool holds(const Field& field, const std::byte* bytes) {
    using Rule = Field::Rule;
    if (field.rule == Rule::any_bits || field.rule == Rule::flag) {
        return field.rule == Rule::any_bits || std::to_integer<int>(*bytes) <= 1;
    }
    double length_squared = 0;
    for (std::size_t at = 0; at < field.size; at += field.width) {
        const double number =
            field.width == sizeof(float) ? number_at<float>(bytes + at) : number_at<double>(bytes + at);
        const bool in_range = number <= field.limit && number >= (field.rule == Rule::not_negative ? 0 : -field.limit);
        if (!in_range) {
            return false;
        }
        length_squared += number * number;
    }
    constexpr double unit_tolerance = 1e-3;
    const bool is_unit = std::abs(length_squared - 1) < unit_tolerance;
    return field.rule == Rule::unit ? is_unit : field.rule != Rule::unit_or_zero || is_unit || length_squared == 0;
}

} // namespace

std::span<const Field> state_fields() {
    return fields;
}

Packed pack(const State& state) {
    return with_little_endian_numbers(std::bit_cast<Packed>(state));
}

State unpack(const Packed& packed) {
    return std::bit_cast<State>(with_little_endian_numbers(packed));
}

} // namespace detail

Status validate(const State& state) {
    const auto refuse = [](std::string_view name) { return Status{"the state has a bad " + std::string(name)}; };
    const auto bytes = std::bit_cast<detail::Packed>(state);
    for (const detail::Field& field : detail::fields) {
        if (!detail::holds(field, bytes.data() + field.offset)) {
            return refuse(field.name);
        }
    }
    constexpr float same_direction = 0.999F;
    if (glm::dot(state.frame * Vec3(0, 1, 0), state.up) < same_direction) {
        return refuse("frame");
    }
    if (state.grounded() && glm::dot(state.ground.normal, state.up) <= 0) {
        return refuse("ground.normal");
    }
    return state.controls.root_motion.mode > RootMotionMode::fly ? refuse("controls.root_motion.mode") : Status{};
}

std::string_view first_difference(const State& a, const State& b) {
    const auto first = std::bit_cast<detail::Packed>(a);
    const auto second = std::bit_cast<detail::Packed>(b);
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
    const auto ends_later = [&](const detail::Field& field) { return field.offset + field.size > at; };
    return at < sizeof(State) ? std::ranges::find_if(detail::fields, ends_later)->name : std::string_view();
}

} // namespace gambol::net
