// The kit's calls that look about.
#include "c/moves/context.hpp"

#include <gambol/moves/context.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

gambol_hold hold_to_c(const gambol_context& context, const Hit& hit, const Vec3& offset) {
    const gambol_hit theirs = hit_to_c(context.out, hit);
    return {.normal = theirs.normal,
            .body = hit.body,
            .surface = theirs.surface,
            .point = theirs.point,
            .offset = to_c(context.out.vector(offset)),
            .height = context.out.length(glm::dot(offset, context.move.state.up)),
            .fraction = hit.fraction};
}

gambol_hold hold_to_c(const gambol_context& context, const Hit& hit) {
    return hold_to_c(context, hit, Vec3(hit.point - context.move.state.position));
}

gambol_hold hold_to_c(const gambol_context& context, const kit::Wall& wall) {
    gambol_hold hold = hold_to_c(context, wall.hit);
    hold.gap = context.out.length(wall.gap);
    hold.lean = wall.lean;
    return hold;
}

gambol_hold hold_to_c(const gambol_context& context, const kit::Ledge& ledge) {
    gambol_hold hold = hold_to_c(context, ledge.edge, ledge.offset);
    hold.height = context.out.length(ledge.height);
    hold.is_thin = ledge.is_thin;
    return hold;
}

/// Fills `hold` with what `find()` gives, if anything.
template <class Find>
void give_hold(const gambol_context& context, gambol_hold* hold, const char* argument, Find find) {
    const Answer answer(hold, argument);
    const auto found = find();
    answer.fill(found ? hold_to_c(context, *found) : gambol_hold{.body = no_body, .fraction = 1});
}

/// The same for `find(heading)`, which is given one that is level and unit.
template <class Find>
void give_hold_ahead(const gambol_context& context, const gambol_vec3* heading, gambol_hold* hold, const char* argument,
                     Find find) {
    const Vec3& up = context.move.state.up;
    const Vec3 theirs = context.in.direction(from_c(given(heading, "heading"), "heading"));
    // One that needs nothing keeps its bits.
    constexpr double rounding = 1e-6;
    const bool is_ready =
        std::abs(glm::dot(theirs, theirs) - 1) < rounding && std::abs(glm::dot(theirs, up)) < rounding;
    const DVec3 level = flatten(direction_or(DVec3(theirs), DVec3(0)), DVec3(up));
    give_hold(context, hold, argument, [&]() -> decltype(find(theirs)) {
        if (constexpr double upright = 1e-4; glm::length(level) < upright) {
            return kit::nothing(context.move, kit::reasons::no_input);
        }
        return find(is_ready ? theirs : Vec3(glm::normalize(level)));
    });
}

void give_line_point(const gambol_context& context, gambol_line_point* point,
                     const std::optional<kit::LinePoint>& found) {
    const Conversion& out = context.out;
    const kit::LinePoint ours = found.value_or(kit::LinePoint{});
    Answer(point, "point")
        .fill({.along = out.length(ours.along),
               .line = ours.line,
               .offset = to_c(out.vector(ours.offset)),
               .direction = to_c(out.direction(ours.direction)),
               .velocity = to_c(out.vector(ours.velocity)),
               .back = out.length(ours.back),
               .on = out.length(ours.on),
               .is_first = ours.is_first,
               .is_last = ours.is_last});
}

DVec3 place_at(const gambol_context& context, const gambol_vec3* offset, const char* argument) {
    return context.move.state.position + DVec3(bounded_from_c(context, offset, argument));
}

} // namespace

gambol_result gambol_kit_measure(gambol_context* context, gambol_measures* measures) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const MoveContext& move = self.move;
        const State& state = move.state;
        const Conversion& out = self.out;
        const Vec3 ahead = kit::ahead_of(state);
        const Vec3 own_forward(0, 0, -1);
        Answer(measures, "measures")
            .fill({.ahead = to_c(out.direction(ahead)),
                   .right = to_c(out.direction(glm::cross(ahead, state.up))),
                   .aim = to_c(out.direction(view_rotation(state, state.look) * own_forward)),
                   .forward = to_c(out.direction(orientation(state) * own_forward)),
                   .middle = to_c(out.vector(kit::middle_of(state))),
                   .eye = to_c(out.vector(kit::eye_of(move.tuning, state))),
                   .reach_up = out.length(kit::reach_up(move)),
                   .reach_out = out.length(kit::reach_out(move)),
                   .hanging_height = out.length(kit::hanging_height(move)),
                   .ordinary_speed = out.length(kit::ordinary_speed(move)),
                   .has_limbs = move.motor.measures().has_limbs,
                   .must_crouch = kit::must_crouch(move)});
    });
}

gambol_result gambol_kit_fits(gambol_context* context, const gambol_vec3* offset, float height, int32_t* yes) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const Vec3 feet = bounded_from_c(self, offset, "offset");
        given(yes, "yes") = self.move.motor.fits(feet, length_from_c(self.in, height, "height"));
    });
}

gambol_result gambol_kit_sweep(gambol_context* context, const gambol_vec3* start, const gambol_vec3* end, float radius,
                               const gambol_vec3* path, gambol_hold* hold) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const Capsule shape{place_at(self, start, "start"), place_at(self, end, "end"),
                            length_from_c(self.in, radius, "radius")};
        give_hold(self, hold, "hold", [&] { return self.move.motor.sweep(shape, bounded_from_c(self, path, "path")); });
    });
}

gambol_result gambol_kit_cast_ray(gambol_context* context, const gambol_vec3* offset, const gambol_vec3* path,
                                  gambol_hold* hold) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const DVec3 origin = place_at(self, offset, "offset");
        give_hold(self, hold, "hold",
                  [&] { return self.move.motor.cast_ray(origin, bounded_from_c(self, path, "path")); });
    });
}

gambol_result gambol_kit_find_wall(gambol_context* context, const gambol_vec3* heading, float extra,
                                   gambol_hold* wall) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const float more = length_from_c(self.in, extra, "extra");
        give_hold_ahead(self, heading, wall, "wall",
                        [&](const Vec3& way) { return kit::find_wall(self.move, way, more); });
    });
}

gambol_result gambol_kit_follow_wall(gambol_context* context, float extra, gambol_hold* wall) {
    return acting(__func__, context, [&](const gambol_context& self) {
        give_hold(self, wall, "wall",
                  [&] { return kit::follow_wall(self.move, length_from_c(self.in, extra, "extra")); });
    });
}

gambol_result gambol_kit_find_ledge(gambol_context* context, const gambol_ledge_search* search, gambol_hold* ledge) {
    return asking(__func__, context, [&](const gambol_context& self) {
        using Take = kit::LedgeSearch::Take;
        const gambol_ledge_search theirs = read(search, "search");
        kit::LedgeSearch ours{Vec3(0), length_from_c(self.in, theirs.distance, "search->distance"),
                              length_from_c(self.in, theirs.high, "search->high"),
                              theirs.for_arms != 0 ? Take::lowest : Take::highest,
                              length_from_c(self.in, theirs.room, "search->room")};
        give_hold_ahead(self, &theirs.heading, ledge, "ledge", [&](const Vec3& way) {
            ours.heading = way;
            return kit::find_ledge(self.move, ours);
        });
    });
}

gambol_result gambol_kit_find_handhold(gambol_context* context, const gambol_ledge_search* search, gambol_hold* ledge) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const gambol_ledge_search theirs = read(search, "search");
        kit::HandholdSearch ours{Vec3(0), length_from_c(self.in, theirs.distance, "search->distance"),
                                 length_from_c(self.in, theirs.low, "search->low"),
                                 length_from_c(self.in, theirs.high, "search->high"),
                                 bounded_from_c(self, &theirs.from, "search->from")};
        if (ours.low > ours.high) {
            refuse("search->low", "is more than search->high");
        }
        give_hold_ahead(self, &theirs.heading, ledge, "ledge", [&](const Vec3& way) {
            ours.heading = way;
            return kit::find_handhold(self.move, ours);
        });
    });
}

gambol_result gambol_kit_find_way_up(gambol_context* context, const gambol_vec3* heading, gambol_hold* ledge) {
    return asking(__func__, context, [&](const gambol_context& self) {
        give_hold_ahead(self, heading, ledge, "ledge",
                        [&](const Vec3& way) { return kit::find_way_up(self.move, way); });
    });
}

gambol_result gambol_kit_choose_anchor(gambol_context* context, gambol_hold* anchor) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const MoveContext& move = self.move;
        give_hold(self, anchor, "anchor", [&] { return kit::choose_anchor(move.tuning, move.world, move.state); });
    });
}

gambol_result gambol_kit_choose_hook(gambol_context* context, gambol_hook* hook) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const MoveContext& move = self.move;
        const Hook found =
            kit::choose_hook(move.tuning, move.world, move.state, kit::PulledPath(move)).value_or(Hook{});
        given(hook, "hook") = {found.id, to_c(self.out.position(found.position))};
    });
}

gambol_result gambol_kit_locate_hook(gambol_context* context, float reach, gambol_hook* hook) {
    return asking(__func__, context, [&](const gambol_context& self) {
        gambol_hook& theirs = given(hook, "hook");
        const DVec3 last = position_from_c(self.in, theirs.position, "hook->position");
        const std::optional<DVec3> found =
            kit::locate_hook(self.move.world, self.move.state, theirs.id, last, length_from_c(self.in, reach, "reach"));
        theirs =
            found ? gambol_hook{theirs.id, to_c(self.out.position(*found))} : gambol_hook{no_body, theirs.position};
    });
}

gambol_result gambol_kit_find_body(gambol_context* context, uint64_t body, const gambol_vec3* offset, float reach,
                                   gambol_placement* placement, int32_t* found) {
    return asking(__func__, context, [&](const gambol_context& self) {
        gambol_placement& answer = given(placement, "placement");
        int32_t& is_found = given(found, "found");
        const DVec3 middle = place_at(self, offset, "offset");
        const std::optional<Body> ours =
            kit::find_body(self.move, body, middle, length_from_c(self.in, reach, "reach"));
        const Body pose = ours.value_or(Body{});
        answer = placement_to_c(self.out, {pose.position, pose.rotation, pose.velocity, pose.spin});
        is_found = ours.has_value();
    });
}

gambol_result gambol_kit_find_line(gambol_context* context, const gambol_vec3* offset, float reach,
                                   gambol_line_point* point) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const Vec3 from = bounded_from_c(self, offset, "offset");
        give_line_point(self, point, kit::find_line(self.move, from, length_from_c(self.in, reach, "reach")));
    });
}

gambol_result gambol_kit_point_of_line(gambol_context* context, uint64_t line, float along, int32_t backward,
                                       const gambol_vec3* offset, float reach, gambol_line_point* point) {
    return asking(__func__, context, [&](const gambol_context& self) {
        const float metres = self.in.length(from_c(along, "along"));
        const Vec3 from = bounded_from_c(self, offset, "offset");
        give_line_point(self, point,
                        kit::point_of_line(self.move, line, metres, backward != 0 ? -1 : 1, from,
                                           length_from_c(self.in, reach, "reach")));
    });
}
