#pragma once

#include <gambol/model/state.hpp>
#include <gambol/motor/body_plan.hpp>

namespace gambol::detail {

/// A `BodyPlan` that has been checked, in the form that each tick reads. It is not scaled yet.
struct Anatomy {
    /// A stance.
    struct Form {
        NameId id = 0;
        std::vector<DVec3> points; ///< From the hull's middle. The rounding is added to them.
        DVec3 half{0};             ///< Half of their extent.
        double rounding = 0;
        double clearance = 0; ///< From the ground to the hull.
        double rest = 0;      ///< From the ground to the hull's middle.
        double height = 0;
        Quat attitude = no_rotation;
        bool lies = false; ///< Then it follows the slope of the ground.
        MoveMask moves = ~MoveMask{0};
        std::vector<std::size_t> changes{}; ///< Those that lead from it.
    };

    /// The way of one point of the hull through a change.
    struct Path {
        DVec3 first;
        DVec3 last;
    };

    /// A transition, as it leads from one stance.
    struct Change {
        std::size_t from = 0;
        std::size_t to = 0;
        double duration = 0;
        StanceCondition when{};
        MoveMask during = ~MoveMask{0}; ///< The moves that `when` accepts.
        /// Counts, from 1, the changes that lead from this stance on a press. 0 for the others.
        std::size_t press_number = 0;
        std::vector<Path> paths{};
    };

    BodyPlan plan;
    std::vector<Form> forms;
    std::vector<Change> changes;

    /// `forms.size()` if there is none.
    [[nodiscard]] std::size_t find(NameId stance) const;
    /// The change that `state` is in the middle of, or null.
    [[nodiscard]] const Change* change_of(const State& state) const;
};

Anatomy::Form form_of(const Stance& stance);
/// One for each point of either hull.
std::vector<Anatomy::Path> paths_between(const Anatomy::Form& from, const Anatomy::Form& to);

} // namespace gambol::detail
