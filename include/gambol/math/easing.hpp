#pragma once

namespace gambol {

/// The share of a gap that closes in `dt` seconds at `rate` a second. Any split of a time gives the same total.
float smoothing(float rate, float dt);

/// `value` moved toward `target` by at most `max_change`.
float approach(float value, float target, float max_change);

} // namespace gambol
