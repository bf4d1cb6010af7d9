#pragma once

#include <gambol/character/profile.hpp>

#include <stdexcept>
#include <utility>

namespace gambol::test {

/// `base` with some values changed.
inline Profile tuned(std::initializer_list<std::pair<std::string_view, Value>> values, Profile base = {}) {
    for (const auto& [key, value] : values) {
        if (const Status status = base.tuning.set(key, value); !status.ok()) {
            throw std::invalid_argument(status.error);
        }
    }
    return base;
}

} // namespace gambol::test
