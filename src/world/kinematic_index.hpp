#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace gambol::detail {

/// Remembers which of an engine's list of bodies are kinematic, since no engine lists those apart.
class KinematicIndex {
public:
    /// Their places in a list of `count`. `signature` changes with the list.
    template <class IsKinematic>
    std::span<const std::uint32_t> find(std::uint64_t signature, std::uint32_t count, IsKinematic is_kinematic) {
        // A body can also change its kind where it is, so each call looks at a few again.
        constexpr std::uint32_t rechecks = 4;
        bool is_current = signature == signature_ && count == count_;
        for (std::uint32_t i = 0; i < std::min(rechecks, count) && is_current; ++i) {
            next_ = (next_ + 1) % count;
            is_current = is_kinematic(next_) == std::ranges::binary_search(places_, next_);
        }
        if (!is_current) {
            signature_ = signature;
            count_ = count;
            places_.clear();
            for (std::uint32_t place = 0; place < count; ++place) {
                if (is_kinematic(place)) {
                    places_.push_back(place);
                }
            }
        }
        return places_;
    }

private:
    std::uint64_t signature_ = 0;
    std::uint32_t count_ = 0;
    std::uint32_t next_ = 0;
    std::vector<std::uint32_t> places_;
};

} // namespace gambol::detail
