#pragma once

namespace gambol::detail {

/// The length of the arm that holds a camera. It gives way to a wall at once, and eases back out.
class Boom {
public:
    /// `room` of the `wanted` length is free of geometry. The result is never more.
    float update(float wanted, float room, float return_time, float dt);

private:
    float length_ = 0;
    float speed_ = 0;
    bool held_in_ = false;
};

} // namespace gambol::detail
