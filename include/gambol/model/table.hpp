#pragma once

#include <gambol/model/tuning.hpp>

#include <string>
#include <vector>

namespace gambol {

/// A set of things that a designer names, each with the same parameters: `[materials.ice]` in a file.
struct Table {
    struct Row {
        std::string name;
        NameId id = 0;
        Tuning tuning;
    };

    Name name;
    ParameterList parameters;
    std::vector<Row> rows{};
    Tuning defaults{};
    /// For the library's own use: the parameters that a game's table of this name took over, and both lists joined.
    ParameterList built_in{};
    std::shared_ptr<const std::vector<const Parameter*>> joined{};

    /// The tuning of the row with this name, which is added if it is new.
    Tuning& row(std::string_view row_name);
    /// `defaults` if there is no such row.
    [[nodiscard]] const Tuning& operator[](NameId row_id) const;
};

} // namespace gambol
