// The kit's calls that move the body, or take hold.
#include "c/moves/context.hpp"

#include <gambol/moves/context.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

template <void (*Act)(MoveContext&)> gambol_result plain(const char* function, gambol_context* context) {
    return acting(function, context, [](const gambol_context& self) { Act(self.move); });
}

/// For what only makes sense while time passes. `start` and `stop` may run after the motor has.
template <class Work> gambol_result driving(const char* function, gambol_context* context, Work work) {
    return acting(function, context, [&](const gambol_context& self) {
        if (self.move.dt > 0) {
            work(self);
        }
    });
}

Hit hit_of(const gambol_context& context, const gambol_hold& hold) {
    if (hold.body == no_body) {
        refuse("body", "is GAMBOL_NO_BODY: nothing was found");
    }
    const DVec3 point = position_from_c(context.in, hold.point, "point");
    const Vec3 normal = context.in.direction(from_c(hold.normal, "normal"));
    if (constexpr float rounding = 5e-4F; std::abs(glm::dot(normal, normal) - 1) > rounding) {
        refuse("normal", "is not a unit vector");
    }
    return {from_c(hold.fraction, "fraction"), point, normal, hold.body, from_c(hold.surface)};
}

/// A wall's is good for any hold.
kit::Wall wall_from_c(const gambol_context& context, const gambol_hold* hold, const char* argument) {
    const gambol_hold theirs = read(hold, argument);
    return within(argument, "->", [&] {
        return kit::Wall{hit_of(context, theirs), context.in.length(from_c(theirs.gap, "gap")),
                         from_c(theirs.lean, "lean")};
    });
}

void require_pulling_up(const gambol_context& context) {
    if (context.move.caller->find(context.move.state, kit::pulling_up) == nullptr) {
        refuse("the move", "must be active, and have a number variable called 'pulling_up'");
    }
}

} // namespace

gambol_result gambol_kit_leave_ground(gambol_context* context) {
    return acting(__func__, context, [](const gambol_context& self) { self.move.leave_ground(); });
}

gambol_result gambol_kit_stay_airborne(gambol_context* context) {
    return plain<kit::stay_airborne>(__func__, context);
}

gambol_result gambol_kit_coast(gambol_context* context) {
    return driving(__func__, context, [](const gambol_context& self) { kit::coast(self.move); });
}

gambol_result gambol_kit_steer_and_fall(gambol_context* context) {
    return driving(__func__, context, [](const gambol_context& self) { kit::steer_and_fall(self.move); });
}

gambol_result gambol_kit_throw_body(gambol_context* context) {
    return plain<kit::throw_body>(__func__, context);
}

gambol_result gambol_kit_walk_toward_wish(gambol_context* context, float full_speed) {
    return driving(__func__, context, [&](const gambol_context& self) {
        kit::walk_toward_wish(self.move, length_from_c(self.in, full_speed, "full_speed"));
    });
}

gambol_result gambol_kit_face(gambol_context* context, const gambol_vec3* direction) {
    return acting(__func__, context, [&](const gambol_context& self) {
        kit::face(self.move, self.in.direction(from_c(given(direction, "direction"), "direction")));
    });
}

gambol_result gambol_kit_set_crouched(gambol_context* context, int32_t crouched) {
    return acting(__func__, context, [&](const gambol_context& self) { kit::set_crouched(self.move, crouched != 0); });
}

gambol_result gambol_kit_set_height(gambol_context* context, float height, int32_t* has_it) {
    return acting(__func__, context, [&](const gambol_context& self) {
        // The next step would cut a taller body down.
        const float tallest = self.move.tuning[parameters::height];
        const float wanted = length_from_c(self.in, height, "height");
        if (constexpr float rounding = 1e-6F; wanted > tallest * (1 + rounding)) {
            refuse("height", "is more than body.height");
        }
        const bool changed = self.move.motor.set_height(std::min(wanted, tallest));
        if (has_it != nullptr) {
            *has_it = changed;
        }
    });
}

gambol_result gambol_kit_pass_through(gambol_context* context, uint32_t surface_flags) {
    return acting(__func__, context, [&](const gambol_context& self) { self.move.motor.pass_through(surface_flags); });
}

gambol_result gambol_kit_end_move(gambol_context* context, float seconds) {
    return acting(__func__, context, [&](const gambol_context& self) {
        if (not_negative(seconds, "seconds") > self.move.dt + kit::time_tolerance) {
            refuse("seconds", "is more than the tick has");
        }
        kit::end_move(self.move, std::min(seconds, self.move.dt));
    });
}

gambol_result gambol_kit_use_jump_press(gambol_context* context) {
    return plain<kit::use_jump_press>(__func__, context);
}

gambol_result gambol_kit_hold_jump_back(gambol_context* context) {
    return plain<kit::hold_jump_back>(__func__, context);
}

gambol_result gambol_kit_speed_to_rise(gambol_context* context, float height, float* speed) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(speed, "speed") =
            self.out.length(kit::speed_to_rise(self.move, length_from_c(self.in, height, "height")));
    });
}

gambol_result gambol_kit_report_jump(gambol_context* context, float speed, uint64_t from) {
    return acting(__func__, context, [&](const gambol_context& self) {
        kit::report_jump(self.move, length_from_c(self.in, speed, "speed"), from);
    });
}

gambol_result gambol_kit_velocity_at(gambol_context* context, const gambol_hold* hold, gambol_vec3* velocity) {
    return asking(__func__, context, [&](const gambol_context& self) {
        given(velocity, "velocity") =
            to_c(self.out.vector(kit::velocity_at(self.move, wall_from_c(self, hold, "hold").hit)));
    });
}

gambol_result gambol_kit_take_grip(gambol_context* context, const gambol_hold* hold) {
    return acting(__func__, context,
                  [&](const gambol_context& self) { kit::take_grip(self.move, wall_from_c(self, hold, "hold").hit); });
}

gambol_result gambol_kit_follow_grip(gambol_context* context, gambol_vec3* velocity, int32_t* found) {
    return acting(__func__, context, [&](const gambol_context& self) {
        gambol_vec3& answer = given(velocity, "velocity");
        int32_t& is_found = given(found, "found");
        const std::optional<Vec3> ours = kit::follow_grip(self.move);
        answer = to_c(self.out.vector(ours.value_or(Vec3(0))));
        is_found = ours.has_value();
    });
}

gambol_result gambol_kit_grip_point(gambol_context* context, uint64_t id, const gambol_vec3* offset,
                                    const gambol_vec3* velocity) {
    return acting(__func__, context, [&](const gambol_context& self) {
        const Grip grip{id_from_c(id, "id"), self.move.state.move, bounded_from_c(self, offset, "offset")};
        self.move.hold_velocity = bounded_from_c(self, velocity, "velocity");
        self.move.state.grip = grip;
    });
}

gambol_result gambol_kit_pull_on_grip(gambol_context* context, const gambol_vec3* impulse) {
    return driving(__func__, context, [&](const gambol_context& self) {
        kit::pull_on_grip(self.move, vector_from_c(self.in, given(impulse, "impulse"), "impulse"));
    });
}

gambol_result gambol_kit_hold_wall(gambol_context* context, const gambol_hold* wall, gambol_vec3* velocity) {
    return acting(__func__, context, [&](const gambol_context& self) {
        gambol_vec3& answer = given(velocity, "velocity");
        answer = to_c(self.out.vector(kit::hold_wall(self.move, wall_from_c(self, wall, "wall"))));
    });
}

gambol_result gambol_kit_drive_on_wall(gambol_context* context, const gambol_hold* wall, const gambol_vec3* velocity,
                                       const gambol_vec3* travel) {
    return driving(__func__, context, [&](const gambol_context& self) {
        const kit::Wall ours = wall_from_c(self, wall, "wall");
        const Vec3 along = bounded_from_c(self, velocity, "velocity");
        kit::drive_on_wall(self.move, ours, kit::velocity_at(self.move, ours.hit), along,
                           bounded_from_c(self, travel, "travel"));
    });
}

gambol_result gambol_kit_start_pull_up(gambol_context* context, const gambol_hold* ledge) {
    return acting(__func__, context, [&](const gambol_context& self) {
        require_pulling_up(self);
        const gambol_hold theirs = read(ledge, "ledge");
        kit::start_pull_up(self.move, within("ledge", "->", [&] {
                               return kit::Ledge{hit_of(self, theirs), bounded_from_c(self, &theirs.offset, "offset"),
                                                 self.in.length(from_c(theirs.height, "height")), theirs.is_thin != 0};
                           }));
    });
}

gambol_result gambol_kit_pull_up(gambol_context* context, int32_t* under_way) {
    return acting(__func__, context, [&](const gambol_context& self) {
        require_pulling_up(self);
        int32_t& answer = given(under_way, "under_way");
        answer = self.move.dt > 0 ? kit::pull_up(self.move) : self.move.recall(kit::pulling_up) > 0;
    });
}

double gambol_sin(double degrees) {
    return portable::sin(degrees);
}

double gambol_cos(double degrees) {
    return portable::cos(degrees);
}

double gambol_atan2(double y, double x) {
    return portable::atan2(y, x);
}

double gambol_exp(double x) {
    return portable::exp(x);
}
