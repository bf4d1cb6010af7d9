#pragma once

#include "math/hashing.hpp"

namespace gambol::detail {

/// Random numbers that are the same on every platform. Call it once in an expression: compilers order calls
/// differently.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(mix_hash(mix_hash(1, seed), 0)) {}

    /// From 0 to just under 1.
    float share() { return static_cast<float>(mix_hash(mix_hash(seed_, ++count_), seed_) >> 40U) * 0x1p-24F; }
    float between(float least, float most) { return least + (most - least) * share(); }
    bool chance(float odds) { return share() < odds; }
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(static_cast<double>(share()) * static_cast<double>(count));
    }

private:
    std::uint64_t seed_;
    std::uint64_t count_ = 0;
};

} // namespace gambol::detail
