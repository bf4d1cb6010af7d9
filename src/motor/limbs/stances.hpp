#pragma once

#include "motor/limbs/limb_body.hpp"

namespace gambol::detail {

/// Changes a body on limbs from one stance to another, as far as there is room.
class Stances {
public:
    Stances(LimbBody& body, float dt) : body_(body), dt_(dt) {}

    /// Starts the change with this index, unless another must end first or there is no room.
    bool begin_change(std::size_t index);
    /// Whether the buttons of this change from the present stance were pressed while the hull was still changing.
    [[nodiscard]] bool was_pressed_early(const Anatomy::Change& change) const;
    /// Takes this tick's share of the running change.
    void advance();
    /// The attitude that the stance asks for in this tick.
    [[nodiscard]] Quat next_attitude();
    /// Whether it is in a stance lower than its first, or has not finished rising from one.
    [[nodiscard]] bool is_low() const;

private:
    [[nodiscard]] std::uint16_t next_change_left() const;
    /// Returns false, and changes nothing, if there is no room nearby for the stance with this index.
    bool wrench_into(std::size_t form);
    /// Whether the hull is held on every side.
    [[nodiscard]] bool is_wedged();

    LimbBody& body_;
    float dt_;
};

} // namespace gambol::detail
