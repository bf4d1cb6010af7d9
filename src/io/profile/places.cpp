#include "io/profile/places.hpp"

#include <gambol/moves/kit/on_foot.hpp>

#include <algorithm>

namespace gambol::io {

Place find_place(const Profile& profile, std::string_view key) {
    if (const Parameter* own = profile.tuning.find(key)) {
        return {own, &profile.tuning};
    }
    const std::size_t first_dot = key.find('.');
    const std::size_t last_dot = key.rfind('.');
    const Table* table = profile.table(key.substr(0, first_dot));
    if (table == nullptr || last_dot - first_dot < 2) {
        return {};
    }
    const std::string_view row = key.substr(first_dot + 1, last_dot - first_dot - 1);
    const auto parameter = std::ranges::find(table->parameters, key.substr(last_dot + 1),
                                             [](const Parameter* known) { return known->key.text; });
    // Any name can be a material, but a body has only the stances of its plan.
    if (parameter == table->parameters.end() ||
        (table->name == parameters::stance_table && profile.stance_name(name_id(row)).empty())) {
        return {};
    }
    return {*parameter, &(*table)[name_id(row)], std::string(table->name.text), std::string(row)};
}

std::vector<std::string_view> keys_of(const Tuning& tuning) {
    std::vector<std::string_view> keys;
    for (const Parameter* parameter : tuning.parameters()) {
        keys.push_back(parameter->key.text);
    }
    return keys;
}

} // namespace gambol::io
