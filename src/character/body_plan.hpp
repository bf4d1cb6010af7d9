#pragma once

#include "character/move_set.hpp"
#include "motor/limbs/anatomy.hpp"

namespace gambol::detail {

/// What is wrong with a body plan, and where.
struct PlanFault {
    enum class Part : std::uint8_t { whole, hull, stance, transition, legs, arms };

    Part part = Part::whole;
    std::size_t index = 0; ///< Of the stance or the transition.
    std::string message;
};

std::optional<PlanFault> check_plan(const BodyPlan& plan, const MoveSet& set);

/// For a plan that has no fault.
Anatomy anatomy_of(const BodyPlan& plan, const MoveSet& set);

} // namespace gambol::detail
