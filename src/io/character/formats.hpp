#pragma once

#include "io/toml/document.hpp"
#include "io/toml/value_text.hpp"

#include <gambol/animation/character.hpp>

// What character files and clip files share.
namespace gambol::io {

inline constexpr int format_version = 1;
/// Seconds.
inline constexpr Range clip_times{0, 36'000};

/// Fails unless the file gives a version that this library reads.
void check_version(const Node& root);

/// The joint that a node's text names, in any letter case if that is not ambiguous.
int read_joint(const Node& node, const animation::Skeleton& skeleton);
/// The index in `names` of a node's text, likewise. `what` is their kind, as in "clip".
std::size_t read_name(const Node& node, std::string_view what, std::span<const std::string_view> names);

animation::Clip read_clip(const Source& source, const animation::Skeleton& skeleton);

/// The rows and fallbacks of a character file. Without a `character`, clip names are taken on trust.
animation::ClipTable read_table(const Node& root, const animation::Character* character);
std::string table_text(const animation::ClipTable& table);

template <class Items, class Format> std::string toml_list(const Items& items, Format format) {
    std::string text;
    for (const auto& item : items) {
        text.append(text.empty() ? "" : ", ").append(format(item));
    }
    return "[" + text + "]";
}

template <class Vector> std::string toml_vector(const Vector& vector) {
    return toml_list(std::span(&vector[0], Vector::length()), toml_number);
}

} // namespace gambol::io
