#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/model/event.hpp>
#include <gambol/world/body.hpp>

#include <algorithm>

namespace gambol {

/// What a step did, apart from changing the state.
struct Output {
    FixedList<Event, 12> events;
    FixedList<Contact, 8> contacts; ///< The first eight different ones.
    FixedList<Impulse, 8> impulses; ///< Hand these to the backend.

    [[nodiscard]] bool has(const Name& kind) const {
        return std::any_of(events.begin(), events.end(), [&](const Event& event) { return event.kind == kind; });
    }
};

} // namespace gambol
