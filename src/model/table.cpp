#include <gambol/model/table.hpp>

#include <algorithm>

namespace gambol {

Tuning& Table::row(std::string_view row_name) {
    const NameId id = name_id(row_name);
    if (const auto known = std::ranges::find(rows, id, &Row::id); known != rows.end()) {
        return known->tuning;
    }
    rows.push_back({std::string(row_name), id, defaults});
    rows.back().tuning.declare_built_in(parameters);
    return rows.back().tuning;
}

const Tuning& Table::operator[](NameId row_id) const {
    const auto known = std::ranges::find(rows, row_id, &Row::id);
    return known != rows.end() ? known->tuning : defaults;
}

} // namespace gambol
