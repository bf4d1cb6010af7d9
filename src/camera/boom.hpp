#pragma once

#include "camera/filters.hpp"

namespace gambol::detail {

/// The length of an arm that holds a camera. It eases in ahead of a wall, gives way to one at once, and eases back out.
class Boom {
public:
    struct Lengths {
        float wanted = 0;
        float room = 0;          ///< How much of that is free of geometry. The result is never more.
        float advised = forever; ///< What it should ease in to, for what is coming.
    };
    struct Pace {
        float out_time = 0; ///< Seconds to settle.
        float in_time = 0;
        float in_speed = forever; ///< m/s at most.
    };

    float update(const Lengths& lengths, const Pace& pace, float dt);
    /// What the last `update` gave.
    [[nodiscard]] float length() const { return length_; }

private:
    float length_ = 0;
    float speed_ = 0;
    bool held_in_ = false;
};

} // namespace gambol::detail
