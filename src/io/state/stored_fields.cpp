#include "io/state/stored_fields.hpp"

#include "character/move_set.hpp"

namespace gambol::io {

std::vector<StoredField> stored_fields(const Profile& profile) {
    using Field = net::detail::Field;
    const detail::MoveSet& set = detail::ProfileParts::move_set(profile);
    std::vector<StoredField> fields;
    for (const Field& field : net::detail::state_fields()) {
        if (!field.name.ends_with("_variables")) {
            fields.push_back({std::string(field.name), field.offset,
                              field.name == "game" ? set.shared_bytes : field.size, 0, field.width, field.rule,
                              field.limit});
        }
    }
    for (std::size_t bit = 0; bit < set.members.size(); ++bit) {
        const Name& owner = set.members[bit].info.name;
        for (const detail::VariableLayout::Slot& slot : set.records[bit].slots) {
            using Kind = VariableInfo::Kind;
            fields.push_back({"variables." + std::string(owner.text) + "." + std::string(slot.name.text), slot.offset,
                              slot.size(), slot.keep == Keep::always ? 0 : owner.id,
                              std::min<std::size_t>(slot.size(), 4),
                              slot.kind == Kind::flag    ? Field::Rule::flag
                              : slot.kind == Kind::count ? Field::Rule::whole
                                                         : Field::Rule::number,
                              detail::largest_variable});
        }
    }
    return fields;
}

std::vector<std::string> mask_names(const Profile& profile) {
    std::vector<std::string> names;
    for (const detail::MoveSet::Member& member : detail::ProfileParts::move_set(profile).members) {
        names.emplace_back(member.info.name.text);
    }
    return names;
}

} // namespace gambol::io
