#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/model/event.hpp>
#include <gambol/world/body.hpp>

#include <algorithm>

namespace gambol {

enum class Limb : std::uint8_t { left_foot, right_foot, left_hand, right_hand };

/// Where a sprung limb bears on something.
struct LimbContact {
    Limb limb = Limb::left_foot;
    Contact contact{};
};

/// What a step did, apart from changing the state.
struct Output {
    FixedList<Event, 80> events;
    FixedList<Contact, 8> contacts;  ///< The first eight different ones.
    FixedList<Impulse, 8> impulses;  ///< Hand these to the backend.
    FixedList<LimbContact, 4> limbs; ///< Empty for a body without sprung limbs.

    [[nodiscard]] bool has(const Name& kind) const {
        return std::any_of(events.begin(), events.end(), [&](const Event& event) { return event.kind == kind; });
    }
};

} // namespace gambol
