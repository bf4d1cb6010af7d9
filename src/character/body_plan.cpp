#include "character/body_plan.hpp"

#include <algorithm>
#include <utility>

namespace gambol::detail {
namespace {

using Part = PlanFault::Part;

/// `LimbMemory::change` must be able to name each.
constexpr std::size_t max_changes = 256;
constexpr float largest_body = 100; // m

std::string in_quotes(std::string_view name) {
    return "'" + std::string(name) + "'";
}

std::size_t index_of(const BodyPlan& plan, std::string_view stance) {
    return std::ranges::find(plan.stances, stance, &Stance::name) - plan.stances.begin();
}

MoveMask mask_of(const std::vector<std::string>& names, const MoveSet& set) {
    MoveMask mask = 0;
    for (const std::string& name : names) {
        mask |= set.mask(name_id(name));
    }
    return mask;
}

/// False for NaN.
bool is_within(float value, float least, float most) {
    return value >= least && value <= most;
}

bool is_sane(const Vec3& point) {
    return is_finite(point) && glm::length(point) <= largest_body;
}

/// Empty if nothing is.
std::string fault_of(const Hull& hull) {
    constexpr float least_rounding = 0.06F;
    constexpr float tolerance = 1e-5F;
    if (hull.points.size() < 2 || hull.points.size() > Hull::max_points || !std::ranges::all_of(hull.points, is_sane)) {
        return "needs 2 to 32 points within 100 m of the feet";
    }
    Vec3 low = hull.points.front();
    Vec3 high = low;
    for (const Vec3& point : hull.points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const Vec3 half = (high - low) / 2.0F;
    const float least_half = std::min({half.x, half.y, half.z});
    if (least_half < least_rounding - tolerance) {
        return "must be at least 0.12 m wide, tall and deep";
    }
    if (!is_within(hull.rounding, least_rounding, least_half + tolerance)) {
        return "needs a rounding from 0.06 m to half of its least extent";
    }
    if (low.y < 0) {
        return "reaches below the feet, which are at y = 0";
    }
    const Vec3 middle = (low + high) / 2.0F;
    return std::abs(middle.x) > half.x / 2 || std::abs(middle.z) > half.z / 2
               ? "must stand over the feet, which are at x = z = 0"
               : "";
}

std::optional<PlanFault> check_stances(const BodyPlan& plan, const MoveSet& set) {
    for (std::size_t index = 0; index < plan.stances.size(); ++index) {
        const Stance& stance = plan.stances[index];
        const std::string subject = "the stance " + in_quotes(stance.name);
        const auto has_its_id = [&](const Stance& other) { return name_id(other.name) == name_id(stance.name); };
        if (stance.name.empty() || std::ranges::count_if(plan.stances, has_its_id) > 1) {
            return PlanFault{Part::stance, index, subject + " needs a name of its own"};
        }
        if (const std::string fault = fault_of(stance.hull); !fault.empty()) {
            return PlanFault{Part::hull, index, "the hull of " + subject + " " += fault};
        }
        if (!is_within(stance.pitch, -180, 180) || !is_within(stance.roll, -180, 180)) {
            return PlanFault{Part::stance, index, subject + " needs a pitch and a roll from -180 to 180"};
        }
        for (const std::string& move : stance.moves.value_or(std::vector<std::string>())) {
            if (set.mask(name_id(move)) == 0) {
                return PlanFault{Part::stance, index,
                                 subject + " permits " + in_quotes(move) + ", which is not a move"};
            }
        }
    }
    return std::nullopt;
}

/// Empty if nothing is.
std::string fault_of(const StanceCondition& when, const MoveSet& set) {
    for (const bool wanted : {true, false}) {
        for (const std::string& move : wanted ? when.move : when.not_move) {
            if (set.mask(name_id(move)) == 0) {
                return "names " + in_quotes(move) + ", which is not a move";
            }
            if (const MoveSet::Member& named = set.members[set.find(name_id(move))];
                named.is_layer && !named.replaces) {
                const bool is_button = std::ranges::find(button_names, move, &ButtonName::name) != button_names.end();
                return "names " + in_quotes(move) + ", which is a layer and so never the active move; use " +
                       (wanted ? "when.held" : "when.not_held") +
                       (is_button ? " = \"" + move + "\"" : " with its button");
            }
        }
    }
    for (const auto& [button, name] : button_names) {
        if ((when.held | when.pressed).has(button) && when.not_held.has(button)) {
            return "can never be taken: it needs " + in_quotes(name) + " both down and up";
        }
    }
    return !when.move.empty() && (mask_of(when.move, set) & ~mask_of(when.not_move, set)) == 0
               ? "can never be taken: 'not_move' has every move of 'move'"
               : "";
}

std::optional<PlanFault> check_transitions(const BodyPlan& plan, const MoveSet& set) {
    std::size_t changes = 0;
    for (std::size_t index = 0; index < plan.transitions.size(); ++index) {
        const StanceTransition& row = plan.transitions[index];
        const auto fault = [&](const std::string& cause) {
            return PlanFault{Part::transition, index, "the transition to " + in_quotes(row.to) + " " + cause};
        };
        std::vector<std::string> named = row.from;
        named.push_back(row.to);
        for (const std::string& stance : named) {
            if (index_of(plan, stance) == plan.stances.size()) {
                return fault("names " + in_quotes(stance) + ", which is not a stance");
            }
        }
        if (row.from.empty() || std::ranges::find(row.from, row.to) != row.from.end()) {
            return fault("must lead from other stances");
        }
        if (const std::string cause = fault_of(row.when, set); !cause.empty()) {
            return fault(cause);
        }
        if (!is_within(row.duration, 0, 10)) {
            return fault("needs a duration from 0 to 10 s");
        }
        if (changes += row.from.size(); changes > max_changes) {
            return PlanFault{Part::transitions, 0,
                             "the transitions are over the limit of 256 ways from one stance to another"};
        }
    }
    return std::nullopt;
}

/// Which stances can be reached from the first, or with `backward`, can reach it.
std::vector<bool> linked_stances(const BodyPlan& plan, bool backward) {
    std::vector<bool> linked(plan.stances.size());
    linked[0] = true;
    for (bool grew = true; std::exchange(grew, false);) {
        for (const StanceTransition& row : plan.transitions) {
            for (const std::string& from : row.from) {
                const std::size_t known = index_of(plan, backward ? row.to : from);
                const std::size_t next = index_of(plan, backward ? from : row.to);
                if (linked[known] && !linked[next]) {
                    linked[next] = grew = true;
                }
            }
        }
    }
    return linked;
}

std::optional<PlanFault> check_graph(const BodyPlan& plan, const MoveSet& /*set*/) {
    for (const bool backward : {false, true}) {
        const std::vector<bool> linked = linked_stances(plan, backward);
        if (const std::size_t index = std::find(linked.begin(), linked.end(), false) - linked.begin();
            index < linked.size()) {
            return PlanFault{Part::stance, index,
                             "the stance " + in_quotes(plan.stances[index].name) +
                                 (backward ? " is a dead end: no transitions lead from it back to "
                                           : " is unreachable: no transitions lead to it from ") +
                                 in_quotes(plan.stances[0].name)};
        }
    }
    return std::nullopt;
}

std::optional<PlanFault> check_limbs(const BodyPlan& plan, const MoveSet& /*set*/) {
    for (const Leg& leg : plan.legs) {
        if (!is_sane(leg.hip) || leg.hip.y <= 0 || !is_within(leg.foot_radius, 0.01F, 1)) {
            return PlanFault{Part::legs, 0, "a leg needs a hip above the feet, and a foot_radius from 0.01 to 1 m"};
        }
        for (std::size_t index = 0; index < plan.stances.size(); ++index) {
            const Anatomy::Form form = form_of(plan.stances[index]);
            if (std::abs(leg.hip.x) > form.half.x + form.rounding - leg.foot_radius ||
                std::abs(leg.hip.z) > form.half.z + form.rounding - leg.foot_radius) {
                return PlanFault{Part::footing, index,
                                 "the hull of the stance " + in_quotes(plan.stances[index].name) +
                                     " must be wide enough to cover both feet, which reach foot_radius past the hips"};
            }
        }
    }
    for (const Arm& arm : plan.arms) {
        if (!is_sane(arm.shoulder) || arm.shoulder.y <= 0 || !is_within(arm.length, 0.05F, largest_body)) {
            return PlanFault{Part::arms, 0, "an arm needs a shoulder above the feet, and a length from 0.05 to 100 m"};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<PlanFault> check_plan(const BodyPlan& plan, const MoveSet& set) {
    if (plan.stances.empty()) {
        return PlanFault{Part::whole, 0, "a body needs at least one stance"};
    }
    std::optional<PlanFault> fault;
    for (const auto check : {check_stances, check_transitions, check_graph, check_limbs}) {
        fault = fault ? fault : check(plan, set);
    }
    return fault;
}

Anatomy anatomy_of(const BodyPlan& plan, const MoveSet& set) {
    constexpr float instant = 1e-4F; // s
    Anatomy anatomy{.plan = plan};
    for (const Stance& stance : plan.stances) {
        anatomy.forms.push_back(form_of(stance));
        anatomy.forms.back().moves = stance.moves ? mask_of(*stance.moves, set) : ~MoveMask{0};
    }

    std::vector<std::size_t> presses(plan.stances.size());
    for (const StanceTransition& row : plan.transitions) {
        const MoveMask during =
            (row.when.move.empty() ? ~MoveMask{0} : mask_of(row.when.move, set)) & ~mask_of(row.when.not_move, set);
        for (const std::string& from : row.from) {
            const std::size_t first = index_of(plan, from);
            anatomy.forms[first].changes.push_back(anatomy.changes.size());
            anatomy.changes.push_back({first, index_of(plan, row.to), std::max(row.duration, instant), row.when, during,
                                       row.when.pressed != Buttons{} ? ++presses[first] : 0,
                                       paths_between(anatomy.forms[first], anatomy.forms[index_of(plan, row.to)])});
        }
    }
    return anatomy;
}

} // namespace gambol::detail
