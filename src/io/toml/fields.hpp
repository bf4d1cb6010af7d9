#pragma once

#include "io/files/limits.hpp"
#include "io/toml/document.hpp"

#include <gambol/math/vector.hpp>

#include <cmath>
#include <optional>
#include <type_traits>

namespace gambol::io {

inline constexpr Range coordinates{-limits::distance, limits::distance};
inline constexpr Range sizes{limits::smallest_size, limits::distance};
inline constexpr Range tick_rates{10, 1000};
inline constexpr Range angles{-limits::angle, limits::angle};

/// A number, or a vector from a list of numbers.
template <class Field> Field value_as(const Node& node, Range range) {
    if constexpr (std::is_arithmetic_v<Field>) {
        const double number = node.number(range);
        if (std::is_integral_v<Field> && number != std::floor(number)) {
            node.refuse("a whole number");
        }
        return static_cast<Field>(number);
    } else {
        const std::vector<double> numbers = node.numbers(Field::length(), range);
        Field vector{};
        for (int i = 0; i < Field::length(); ++i) {
            vector[i] = static_cast<typename Field::value_type>(numbers[i]);
        }
        return vector;
    }
}

/// Sets `field` if `table` has `key`.
template <class Field> void read_field(const Node& table, std::string_view key, Range range, Field& field) {
    if (const Node* node = table.find(key)) {
        field = value_as<Field>(*node, range);
    }
}

template <class Field>
void read_field(const Node& table, std::string_view key, Range range, std::optional<Field>& field) {
    if (const Node* node = table.find(key)) {
        field = value_as<Field>(*node, range);
    }
}

/// As `read_field`, where one number also stands for the same on every axis.
template <class Vector> void read_axes(const Node& table, std::string_view key, Range range, Vector& field) {
    if (const Node* node = table.find(key)) {
        field = node->type == Node::Type::array ? value_as<Vector>(*node, range)
                                                : Vector(value_as<typename Vector::value_type>(*node, range));
    }
}

} // namespace gambol::io
