#pragma once

#include "net/fields.hpp"

#include <gambol/character/profile.hpp>

#include <string>
#include <vector>

namespace gambol::io {

/// A part of `State` that files know by name: a member, or a variable such as "variables.slide.cooldown".
struct StoredField {
    std::string name;
    std::size_t offset = 0;
    std::size_t size = 0;
    NameId during =
        0; ///< If it is set, the bytes are this field's only while that move is active, or has yet to be stopped.
    std::size_t width = 1; ///< With `rule` and `limit`: as in `net::detail::Field`.
    net::detail::Field::Rule rule = net::detail::Field::Rule::any_bits;
    double limit = 0;

    [[nodiscard]] bool is_in(const State& state) const {
        return during == 0 || during == (state.cancelled != 0 ? state.cancelled : state.move);
    }
    [[nodiscard]] bool is_mask() const { return name == "layers" || name == "controls.forbidden"; }
};

std::vector<StoredField> stored_fields(const Profile& profile);

/// The names of the moves and layers, by their bits in a `MoveMask`.
std::vector<std::string> mask_names(const Profile& profile);

} // namespace gambol::io
