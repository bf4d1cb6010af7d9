#include "io/scene/node_names.hpp"

#include "io/files/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace gambol::io {

std::string plain_name(std::string_view name) {
    const std::size_t dot = name.find_last_not_of("0123456789");
    return fold_case(dot != std::string_view::npos && dot + 4 == name.size() && name[dot] == '.' ? name.substr(0, dot)
                                                                                                 : name);
}

CollisionName collision_name(std::string_view name) {
    const std::string whole = fold_case(name);
    for (const std::string_view prefix : {"ucx_", "ubx_", "usp_", "ucp_"}) {
        if (whole.starts_with(prefix)) {
            return {.is_marked = true, .is_hidden = true, .is_convex = true, .base = whole.substr(prefix.size())};
        }
    }
    const std::string plain = plain_name(name);
    const std::size_t at = plain.find_last_of("-$_");
    const std::string suffix = at != std::string::npos ? plain.substr(at + 1) : "";
    // `_col` is as likely to be short for a column or a colour.
    const bool is_marked =
        (suffix == "col" && plain[at] != '_') || suffix == "convcol" || suffix == "colonly" || suffix == "convcolonly";
    if (!is_marked) {
        return {.is_omitted = suffix == "noimp"};
    }
    return {.is_marked = true,
            .is_hidden = suffix.ends_with("only"),
            .is_convex = suffix.starts_with("conv"),
            .base = plain.substr(0, at) + whole.substr(plain.size())};
}

MarkerName marker_name(std::string_view name) {
    constexpr std::array<std::string_view, 4> words{"spawn", "hook", "checkpoint", "gate"};
    const std::size_t end = name.find_last_not_of("0123456789._- ()") + 1;
    const auto* const word = std::ranges::find(words, fold_case(name.substr(0, end)));
    if (word == words.end()) {
        return {};
    }
    MarkerName marker{static_cast<MarkerName::Kind>(word - words.begin() + 1)};
    const std::string_view digits = name.substr(std::min(name.find_first_of("0123456789"), name.size()));
    std::from_chars(digits.data(), digits.data() + digits.size(), marker.number);
    return marker;
}

} // namespace gambol::io
