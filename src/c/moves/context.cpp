#include "c/moves/context.hpp"

#include <gambol/io/declarations.hpp>
#include <gambol/moves/context.hpp>

using namespace gambol;
using namespace gambol::c;

Vec3 c::bounded_from_c(const gambol_context& context, const gambol_vec3* value, const char* argument) {
    const Vec3 vector = vector_from_c(context.in, given(value, argument), argument);
    // The core limits a speed to `max_speed`, to within rounding, and a move may hand that back.
    if (glm::length(DVec3(vector)) > 2 * max_speed) {
        refuse(argument, "is more than 20 km, or that much a second");
    }
    return vector;
}

std::uint32_t c::button_called(std::string_view name) {
    const auto found = std::ranges::find(button_names, name, &ButtonName::name);
    return found != button_names.end() ? Buttons{found->button}.bits : 0;
}

namespace {

gambol_moment moment_of(const gambol_context& context) {
    const MoveContext& move = context.move;
    const State& state = move.state;
    const Conversion& out = context.out;
    gambol_moment moment{.velocity = to_c(out.vector(state.velocity)),
                         .travel = to_c(out.vector(move.motion.travel)),
                         .wish = to_c(out.direction(move.wish)),
                         .force = to_c(out.vector(move.force)),
                         .attitude = to_c(out.rotation(state.attitude)),
                         .facing = out.yaw(state.facing),
                         .gravity = out.length(move.gravity),
                         .max_fall_speed = out.length(move.max_fall_speed),
                         .sprinting = move.sprinting,
                         .rides_slopes = move.motion.ride_slopes,
                         .coasts = move.motion.coasting,
                         .dt = move.dt,
                         .move_time = state.move_time,
                         .air_time = state.air_time,
                         .pressed = move.presses.bits,
                         .held = (state.held - state.spent).bits,
                         .released = move.releases.bits,
                         .move = state.move,
                         .traits = static_cast<std::uint32_t>(move.traits),
                         .is_active = move.is_active(),
                         .user = move.user,
                         .tick = state.tick,
                         .id = state.id,
                         .position = to_c(out.position(state.position)),
                         .units_per_metre = units_in(out),
                         .metre = out.length(move.tuning.scale()),
                         .radius = out.length(state.radius),
                         .height = out.length(state.height),
                         .up = to_c(out.direction(state.up)),
                         .frame_velocity = to_c(out.vector(move.frame_velocity)),
                         .speed_scale = state.controls.speed_scale,
                         .jump_scale = state.controls.jump_scale,
                         .grounded = state.grounded(),
                         .ground_body = state.ground.body,
                         .ground_surface = to_c(state.ground.surface),
                         .ground_normal = to_c(out.direction(state.ground.normal)),
                         .gripping = state.gripping(),
                         .grip_body = state.grip.body,
                         .grip_offset = to_c(out.vector(state.grip.point)),
                         .grip_normal = to_c(out.direction(state.grip.normal)),
                         .wants_jump = kit::wants_jump(move),
                         .has_jump_left = kit::has_jump_left(move),
                         .is_refilled = kit::is_refilled(move),
                         .asked_why = kit::is_asked_why(move)};
    std::memcpy(moment.game, move.game_input.bytes.data(), sizeof moment.game);
    return moment;
}

void set_moment(const gambol_context& context, const gambol_moment& theirs, const gambol_moment& got) {
    MoveContext& move = context.move;
    State& state = move.state;
    const Conversion& in = context.in;
    const auto vector = [&](gambol_vec3 gambol_moment::* field, const Vec3& present, const char* argument) {
        return is_as_got(theirs.*field, got.*field) ? present : bounded_from_c(context, &(theirs.*field), argument);
    };
    const Vec3 velocity = vector(&gambol_moment::velocity, state.velocity, "moment->velocity");
    const Vec3 travel = vector(&gambol_moment::travel, move.motion.travel, "moment->travel");
    const Vec3 force = vector(&gambol_moment::force, move.force, "moment->force");
    const Vec3 wish =
        is_as_got(theirs.wish, got.wish)
            ? move.wish
            : Vec3(limit_length(flatten(DVec3(in.direction(from_c(theirs.wish, "moment->wish"))), DVec3(state.up)),
                                1.0));
    const Quat attitude = is_as_got(theirs.attitude, got.attitude)
                              ? state.attitude
                              : in.rotation(from_c(theirs.attitude, "moment->attitude"));
    const float facing = wrap_degrees(in.yaw(from_c(theirs.facing, "moment->facing")));
    const float gravity =
        is_as_got(theirs.gravity, got.gravity)
            ? move.gravity
            : std::copysign(length_from_c(in, std::abs(theirs.gravity), "moment->gravity"), theirs.gravity);
    float max_fall_speed = move.max_fall_speed;
    if (!is_as_got(theirs.max_fall_speed, got.max_fall_speed)) {
        const bool is_free = theirs.max_fall_speed == std::numeric_limits<float>::infinity();
        max_fall_speed =
            is_free ? theirs.max_fall_speed : length_from_c(in, theirs.max_fall_speed, "moment->max_fall_speed");
    }
    move.drive(velocity, travel);
    move.force = force;
    move.wish = wish;
    state.attitude = attitude;
    state.facing = is_as_got(theirs.facing, got.facing) ? state.facing : facing;
    move.gravity = gravity;
    move.max_fall_speed = max_fall_speed;
    move.sprinting = theirs.sprinting != 0;
    move.motion.ride_slopes = theirs.rides_slopes != 0;
    move.motion.coasting = theirs.coasts != 0;
}

constexpr std::array numeric_kinds{Parameter::Kind::number, Parameter::Kind::count, Parameter::Kind::toggle,
                                   Parameter::Kind::choice};

/// `likely` is looked through first, because a profile has hundreds.
const Parameter& parameter_called(const Tuning& tuning, ParameterList likely, const char* key,
                                  std::span<const Parameter::Kind> kinds) {
    const Name name(&given(key, "key"));
    const Parameter* found = nullptr;
    for (const ParameterList list : {likely, tuning.parameters()}) {
        if (const auto at = std::ranges::find(list, name, &Parameter::key); at != list.end()) {
            found = *at;
            break;
        }
    }
    if (found == nullptr) {
        throw Failure(GAMBOL_ERROR_ARGUMENT, std::string("there is no parameter '") + key + "'");
    }
    if (std::ranges::count(kinds, found->kind) == 0) {
        refuse(key, "is a parameter of another kind");
    }
    return *found;
}

template <class Sort> const Sort& parameter_of(const gambol_context& context, const char* key, Parameter::Kind kind) {
    return static_cast<const Sort&>(parameter_called(context.move.tuning, context.info.parameters, key, {&kind, 1}));
}

/// A force has one length in it, though it goes with four of the scale.
float converted(const Conversion& conversion, std::uint8_t dimension, float value) {
    return dimension == Parameter::dimension_of("m") || dimension == Parameter::dimension_of("N")
               ? conversion.length(value)
               : value;
}

float number_of(const Tuning& tuning, const Parameter& parameter) {
    return parameter.kind == Parameter::Kind::choice ? static_cast<float>(tuning[static_cast<const Choice&>(parameter)])
                                                     : tuning.scaled(parameter);
}

} // namespace

gambol_result gambol_context_get(gambol_context* context, gambol_moment* moment) {
    return asking(__func__, context,
                  [&](const gambol_context& self) { Answer(moment, "moment").fill(moment_of(self)); });
}

gambol_result gambol_context_set(gambol_context* context, const gambol_moment* moment) {
    return acting(__func__, context, [&](const gambol_context& self) {
        const gambol_moment got = moment_of(self);
        set_moment(self, read(moment, "moment", got), got);
    });
}

gambol_result gambol_context_drive(gambol_context* context, const gambol_vec3* velocity, const gambol_vec3* travel) {
    return acting(__func__, context, [&](const gambol_context& self) {
        const Vec3 ours = bounded_from_c(self, velocity, "velocity");
        self.move.drive(ours, bounded_from_c(self, travel, "travel"));
    });
}

gambol_result gambol_context_use(gambol_context* context, uint32_t buttons) {
    return acting(__func__, context, [&](const gambol_context& self) {
        self.move.presses = self.move.presses - buttons_from_c(buttons, "buttons");
    });
}

gambol_result gambol_context_spend(gambol_context* context, uint32_t buttons) {
    return acting(__func__, context, [&](const gambol_context& self) {
        const Buttons spent = buttons_from_c(buttons, "buttons");
        self.move.presses = self.move.presses - spent;
        self.move.state.spent = self.move.state.spent | spent;
    });
}

gambol_result gambol_context_emit(gambol_context* context, const char* kind, float value, uint64_t body) {
    return acting(__func__, context, [&](const gambol_context& self) {
        if (given(kind, "kind") == '\0') {
            refuse("kind", "is empty");
        }
        self.move.emit(Declarations::keep(kind), from_c(value, "value"), body);
    });
}

gambol_result gambol_context_refuse(gambol_context* context, const char* reason, float first, float second) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(reason, "reason");
        if (kit::is_asked_why(self.move)) {
            self.move.refuse(CallbackWatch::hold(reason), first, second);
        }
    });
}

gambol_result gambol_context_allows(gambol_context* context, const char* ability, int32_t* yes) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(yes, "yes") = self.move.allows(&given(ability, "ability"));
    });
}

gambol_result gambol_context_medium(gambol_context* context, gambol_medium* medium) {
    return asking(__func__, context, [&](const gambol_context& self) {
        Answer(medium, "medium").fill(medium_to_c(self.out, self.move.medium));
    });
}

gambol_result gambol_context_number(gambol_context* context, const char* key, float* value) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const Parameter& parameter = parameter_called(self.move.tuning, self.info.parameters, key, numeric_kinds);
        given(value, "value") = converted(self.out, parameter.dimension, number_of(self.move.tuning, parameter));
    });
}

gambol_result gambol_context_curve(gambol_context* context, const char* key, float x, float* y) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const auto& curve = parameter_of<CurveParameter>(self, key, Parameter::Kind::curve);
        constexpr std::string_view by = " by ";
        const std::size_t at = curve.unit.find(by);
        const std::uint8_t of_x =
            at != std::string_view::npos ? Parameter::dimension_of(curve.unit.substr(at + by.size())) : 0;
        const float ours = self.move.tuning[curve](converted(self.in, of_x, from_c(x, "x")));
        given(y, "y") = converted(self.out, curve.dimension, ours);
    });
}

gambol_result gambol_context_text(gambol_context* context, const char* key, const char** value) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(value, "value") = to_c(self.move.tuning[parameter_of<Text>(self, key, Parameter::Kind::text)]);
    });
}

gambol_result gambol_context_button(gambol_context* context, const char* key, uint32_t* button) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const auto& choice = parameter_of<Choice>(self, key, Parameter::Kind::choice);
        const std::string_view word = choice.choices[self.move.tuning[choice]];
        if (button_called(word) == 0) {
            refuse(key, "is '" + std::string(word) + "', which is no button");
        }
        given(button, "button") = button_called(word);
    });
}

gambol_result gambol_context_material(gambol_context* context, const char* key, float* value) {
    return asking(__func__, context, [&](const gambol_context& self) {
        // A surface that has no row declares none of ours, and reads as their defaults.
        const Tuning& row = *self.move.surface;
        const Parameter& parameter =
            parameter_called(row, row.parameters().empty() ? ParameterList(parameters::of_material) : ParameterList(),
                             key, numeric_kinds);
        float ours = number_of(row, parameter);
        for (int power = 0; power < parameter.dimension; ++power) {
            ours = self.move.scaled(ours);
        }
        given(value, "value") = converted(self.out, parameter.dimension, ours);
    });
}
