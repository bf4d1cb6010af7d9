#include <gambol/moves/context.hpp>

namespace gambol::kit {
namespace {

// Shares of the body's radius.
constexpr float hand_size = 1.0F / 3;
/// The round foot lands by itself on an edge that is lower than this.
constexpr float least_height = 0.3F;
/// A body may rest against things, so paths are tried with a slightly thinner one.
constexpr float thinning = 0.98F;

/// Lowers a hand by `depth`, from where its underside is `offset` from the feet.
std::optional<Hit> lower_hand(const MoveContext& context, const Vec3& offset, float depth) {
    const State& state = context.state;
    const float radius = state.radius * hand_size;
    return sweep_ball(context, offset + state.up * radius, radius, state.up * -depth);
}

std::optional<Hit> sweep_body(const MoveContext& context, const Vec3& offset, const Vec3& path) {
    const State& state = context.state;
    const DVec3 feet = state.position + DVec3(offset);
    return context.motor.sweep({feet + DVec3(state.up * state.radius),
                                feet + DVec3(state.up * (state.height - state.radius)), state.radius * thinning},
                               path);
}

struct Top {
    Hit hit;
    float setback; ///< Metres by which its edge is behind the foot of the face.
};

/// The top behind a face that is at `face`, level with the feet. It feels its way up a rounded or leaning one.
std::optional<Top> find_top(const MoveContext& context, const Vec3& face, const Vec3& inward, float reach) {
    const float rounding = context.scaled(0.001F); // Metres.
    constexpr int tries = 8;
    const State& state = context.state;
    const float hand = state.radius * hand_size;
    for (int i = 0; i < tries; ++i) {
        const float setback = hand * static_cast<float>(i);
        const std::optional<Hit> top =
            lower_hand(context, face + inward * (setback + hand / 2) + state.up * (reach + rounding),
                       reach - state.radius * least_height);
        if (!top || top->fraction == 0) {
            break;
        }
        if (is_walkable(context, top->normal)) {
            return Top{*top, setback};
        }
    }
    return std::nullopt;
}

std::optional<Ledge> highest_ledge(const MoveContext& context, const LedgeSearch& search) {
    const State& state = context.state;
    const float hand = state.radius * hand_size;
    const float low = state.radius * least_height + hand;
    const std::optional<Hit> front = sweep_bar(context, Vec3(0), low, std::max(search.reach, low), hand,
                                               search.heading * (state.radius + search.distance - hand));
    const Vec3 normal = front ? direction_or(flatten(front->normal, state.up), Vec3(0)) : Vec3(0);
    const float facing = -glm::dot(normal, search.heading);
    if (facing < ledge_cosine) {
        return nothing(context, front ? "not facing the ledge" : "no ledge within {} m", search.distance);
    }
    const float to_foot = glm::dot(Vec3(state.position - front->point), normal) / facing;
    const std::optional<Top> top = find_top(context, search.heading * to_foot, -normal, search.reach);
    if (!top) {
        return nothing(context, "no top to stand on within {} m", search.reach);
    }
    const float distance = to_foot + top->setback / facing;
    const Vec3 face = search.heading * distance;
    float height = glm::dot(Vec3(top->hit.point - state.position), state.up);
    const float step_tolerance = context.scaled(0.005F); // Metres.
    const std::optional<Hit> tread = lower_hand(context, face + normal * (hand * 1.2F) + state.up * height,
                                                context.tuning[parameters::step_height] + step_tolerance);
    if (tread && is_walkable(context, tread->normal)) {
        return nothing(context, "only a step");
    }
    // The top may slope up behind the edge.
    const Vec3 landing = face + search.heading * state.radius + state.up * height;
    if (!context.motor.fits(landing + state.up * step_tolerance, state.height)) {
        const float most = 2 * state.radius;
        const std::optional<Hit> floor = sweep_body(context, landing + state.up * most, state.up * -most);
        if (!floor || !is_walkable(context, floor->normal)) {
            return nothing(context, "no room on top");
        }
        height += most * (1 - floor->fraction) + state.radius * (1 - thinning) * 2;
    }
    return Ledge{{0, state.position + DVec3(face + state.up * height), normal, top->hit.body, top->hit.surface},
                 face + state.up * height,
                 height};
}

/// The top under a hand that reaches from `hand`, level, to just behind the face at `face`.
std::optional<Hit> press_down(const MoveContext& context, const Vec3& hand, const Vec3& face, const Vec3& outward,
                              float depth) {
    const Vec3& up = context.state.up;
    const float radius = hand_radius(context);
    // The nearer finds a rail, and the farther what has a round or bevelled edge.
    for (const float inset : {radius / 2, radius * 4}) {
        const Vec3 out = flatten(face - hand, up) - outward * inset;
        if (sweep_ball(context, hand, radius, out)) {
            break;
        }
        if (const auto top = sweep_ball(context, hand + out, radius, up * -depth);
            top && is_walkable(context, top->normal)) {
            return top;
        }
    }
    return std::nullopt;
}

/// Whether there is ground less than a step below `place`.
bool has_ground_near(const MoveContext& context, const Vec3& place, float above) {
    const float radius = hand_radius(context);
    return sweep_ball(context, place + context.state.up * (above + radius), radius,
                      context.state.up * -(above + context.tuning[parameters::step_height] + radius / 10))
        .has_value();
}

/// Whether a body `room` tall can get over `edge` and onto the top. A fence has no room over its lower bars.
bool has_room_over(const MoveContext& context, const Vec3& edge, const Vec3& outward, float room) {
    const Vec3& up = context.state.up;
    const float radius = hand_radius(context);
    return context.motor.fits(edge - outward * context.motor.measures().girth, room) &&
           !sweep_ball(context, edge + up * (3 * radius), radius, up * std::max(room - 5 * radius, 0.0F));
}

/// Whether `top` is one of a ladder's rungs, with another above it. If the ladder leans, there is room on each.
bool is_rung(const MoveContext& context, const Hit& top, const Vec3& outward) {
    if ((top.surface.flags & Surface::ladder) == 0) {
        return false;
    }
    const float radius = hand_radius(context);
    const DVec3 start = top.point + DVec3(outward * radius);
    const DVec3 up(context.state.up);
    const std::optional<Hit> next =
        context.motor.sweep({start + up * (2.0 * radius), start + up * static_cast<double>(reach_out(context)), radius},
                            outward * -reach_out(context));
    return next && (next->surface.flags & Surface::ladder) != 0;
}

/// Where the hands go up: along the body's axis, or `behind` it to get round a lip. They feel for a wall up to `head`.
struct Reach {
    Vec3 behind;
    float head;
    bool may_be_under_a_lip = false;
};

std::optional<Ledge> lowest_ledge(const MoveContext& context, const LedgeSearch& search, Reach& reach) {
    constexpr float facing_cosine = 0.5F;
    constexpr int max_heights = 8;
    const State& state = context.state;
    const Vec3& up = state.up;
    const float radius = hand_radius(context);
    const float lowest = context.tuning[parameters::step_height];
    if (reach.head <= lowest + radius) {
        return nothing(context, "too low to reach over a step");
    }
    const std::optional<Hit> wall =
        sweep_bar(context, reach.behind, lowest + radius, reach.head, radius, search.heading * search.distance);
    if (!wall) {
        return nothing(context, "no ledge within {} m", search.distance);
    }
    // The edge of a ladder's side rail would send the body off at an angle.
    const bool tops_a_ladder =
        context.grip_has(Trait::on_ladder) && (wall->surface.flags & Surface::ladder) != 0 &&
        glm::distance(state.grip.point, Vec3(wall->point - state.position)) < reach_up(context) &&
        glm::dot(state.grip.normal, search.heading) < -facing_cosine;
    const Vec3 outward = direction_or(flatten(tops_a_ladder ? state.grip.normal : wall->normal, up), Vec3(0));
    if (glm::dot(outward, search.heading) > -facing_cosine) {
        return nothing(context, "not facing the ledge");
    }
    const Vec3 face = flatten(Vec3(wall->point - state.position), up);
    const float spacing = (search.reach + 2 * radius - lowest) / max_heights;
    for (int i = 1; i <= max_heights; ++i) {
        const float height = lowest + spacing * static_cast<float>(i);
        if (height > reach.head &&
            sweep_ball(context, reach.behind + up * reach.head, radius, up * (height - reach.head))) {
            reach.may_be_under_a_lip = true;
            break;
        }
        const std::optional<Hit> top = press_down(context, reach.behind + up * height, face, outward, spacing + radius);
        const float top_height = top ? glm::dot(Vec3(top->point - state.position), up) : 0;
        const Vec3 edge = face + up * top_height;
        if (top_height <= lowest || top_height > search.reach) {
            continue;
        }
        // Ground just below the edge makes it one of a flight of stairs, unless that is the top's own lip.
        if (has_ground_near(context, edge + outward * (3 * radius), 0)) {
            reach.may_be_under_a_lip = reach.may_be_under_a_lip || top_height > reach.head;
            continue;
        }
        if (!has_room_over(context, edge, outward, search.room) || is_rung(context, *top, outward)) {
            continue;
        }
        const Vec3 beyond = outward * -reach_out(context);
        const bool is_thin = !sweep_ball(context, edge + up * (lowest + radius), radius, beyond) &&
                             !has_ground_near(context, edge + beyond, lowest);
        return Ledge{{top->fraction, top->point, outward, top->body, top->surface}, edge, top_height, is_thin};
    }
    return nothing(context, "no top with room on it within {} m", search.reach);
}

std::optional<Ledge> lowest_ledge(const MoveContext& context, const LedgeSearch& search) {
    Reach straight{Vec3(0), std::min(context.state.height - 2 * hand_radius(context), search.reach)};
    const std::optional<Ledge> hold = lowest_ledge(context, search, straight);
    if (hold || !straight.may_be_under_a_lip) {
        return hold;
    }
    Reach round{search.heading * (-reach_out(context) / 2), search.reach};
    const std::optional<Ledge> lip = lowest_ledge(context, search, round);
    return lip ? lip : nothing(context, "no top with room on it within {} m", search.reach);
}

} // namespace

bool is_free(const MoveContext& context, const Vec3& offset, const Vec3& path) {
    return !sweep_body(context, offset, path);
}

std::optional<Ledge> find_handhold(const MoveContext& context, const HandholdSearch& search) {
    constexpr float facing_cosine = 0.5F;
    const State& state = context.state;
    const Vec3& up = state.up;
    const float hand = hand_radius(context);
    const float girth = context.motor.measures().girth;
    // The bar is almost as wide as the body, so that it meets a corner where the body is nearest to it.
    const float radius = 0.8F * girth;
    const std::optional<Hit> face =
        sweep_bar(context, search.from, search.low, std::max(search.high - radius / 2, search.low), radius,
                  search.heading * (search.distance + girth - radius));
    if (!face) {
        return nothing(context, "no ledge within {} m", search.distance);
    }
    const Vec3 outward = direction_or(flatten(face->normal, up), Vec3(0));
    if (glm::dot(outward, search.heading) > -facing_cosine) {
        return nothing(context, "not facing the ledge");
    }
    const Vec3 foot = flatten(Vec3(face->point - state.position), up);
    const std::optional<Hit> top =
        press_down(context, search.from + up * (search.high + hand), foot, outward, search.high - search.low);
    if (!top || top->fraction == 0 || (top->surface.flags & Surface::ladder) != 0) {
        return nothing(context, "no top from {} to {} m above the feet", search.low, search.high);
    }
    const float height = glm::dot(Vec3(top->point - state.position), up);
    const Vec3 edge = foot + up * height;
    if (has_ground_near(context, edge + outward * (3 * hand), 0)) {
        return nothing(context, "only a step");
    }
    return Ledge{{0, state.position + DVec3(edge), outward, top->body, top->surface}, edge, height};
}

std::optional<Ledge> find_ledge(const MoveContext& context, const LedgeSearch& search) {
    const auto find = [&](float reach) {
        LedgeSearch within = search;
        within.reach = reach;
        return search.take == LedgeSearch::Take::highest ? highest_ledge(context, within)
                                                         : lowest_ledge(context, within);
    };
    const std::optional<Ledge> ledge = find(search.reach);
    if (!ledge && is_asked_why(context)) {
        // One up to this many times the reach is measured, to say by how much it is too high.
        constexpr float explained_reach = 2;
        const Refusal reason = *context.refusal;
        const std::optional<Ledge> higher = find(search.reach * explained_reach);
        *context.refusal = reason;
        if (higher && higher->height > search.reach) {
            context.refuse("ledge {} m, reach {} m", higher->height, search.reach);
        }
    }
    return ledge;
}

} // namespace gambol::kit
