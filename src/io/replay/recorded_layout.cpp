#include "io/replay/recorded_layout.hpp"

#include "character/move_set.hpp"
#include "io/state/first_release.hpp"

#include <algorithm>

namespace gambol::io::replay {

RecordedLayout::RecordedLayout(const Header& header, std::uint64_t version, const Profile& profile)
    : profile_(profile), is_first_release_(version == 1) {
    for (const StoredField& own : stored_fields(profile)) {
        const auto recorded = std::ranges::find(header.fields, own.name, &StoredField::name);
        const bool may_grow = own.is_mask() || own.name == "held" || own.name == "spent" || own.name == "game";
        if (recorded != header.fields.end() && (recorded->size == own.size || may_grow)) {
            matches_.push_back({*recorded, own});
        }
    }
    for (const std::string_view name : first_release::lost_fields) {
        if (const auto recorded = std::ranges::find(header.fields, name, &StoredField::name);
            recorded != header.fields.end()) {
            lost_.push_back(*recorded);
        }
    }
    const std::vector<std::string> names = is_first_release_ ? first_release::mask_names(profile) : header.mask_names;
    const std::size_t own_count = profile.abilities().size();
    for (unsigned bit = 0; bit < own_bits_.size(); ++bit) {
        // A bit that names nothing here or there stays as it is.
        own_bits_[bit] = bit < names.size() && !names[bit].empty() ? profile.mask(std::string_view(names[bit]))
                         : bit >= own_count                        ? MoveMask{1} << bit
                                                                   : 0;
    }
}

MoveMask RecordedLayout::own_mask(net::ByteView recorded) const {
    net::detail::Reader reader{recorded};
    MoveMask mask = 0;
    for (MoveMask left{reader.get(8), reader.get(8)}; left != 0; left = left.without_first()) {
        mask |= own_bits_[left.first()];
    }
    return mask;
}

State RecordedLayout::read(net::ByteView recorded) const {
    net::detail::Packed packed = net::detail::pack({});
    const auto bytes_of = [&](const StoredField& field) { return recorded.subspan(field.offset, field.size); };

    for (const auto& [field, own] : matches_) {
        net::Bytes mask;
        if (own.is_mask()) {
            const MoveMask bits = own_mask(bytes_of(field));
            net::detail::put(mask, bits.low, 8);
            net::detail::put(mask, bits.high, 8);
        }
        const net::ByteView bytes = own.is_mask() ? mask : bytes_of(field);
        // The move comes before the variables.
        if (own.during == 0 || own.is_in(net::detail::unpack(packed))) {
            std::ranges::copy(bytes.first(std::min(bytes.size(), own.size)),
                              std::span(packed).subspan(own.offset).begin());
        }
    }
    State state = net::detail::unpack(packed);
    state.layout_of_variables = detail::ProfileParts::move_set(profile_).layout_stamp;
    if (is_first_release_) {
        first_release::LostValues lost;
        for (const StoredField& field : lost_) {
            net::detail::Reader reader{bytes_of(field)};
            const float value = field.size == sizeof(float) ? reader.get_float() : static_cast<float>(reader.get(1));
            lost[field.name] = detail::fits_variable(value) ? value : 0;
        }
        first_release::migrate(lost, profile_, state);
    }
    return state;
}

std::string_view RecordedLayout::first_difference(net::ByteView recorded, const State& state) const {
    const net::detail::Packed then = net::detail::pack(read(recorded));
    const net::detail::Packed now = net::detail::pack(state);
    for (const auto& [field, own] : matches_) {
        // The first release let go of grips and cleared its notes at other times, which moves no body.
        const bool is_note = own.name.starts_with("memory.") || (own.name.starts_with("grip.") && !state.gripping());
        const auto part = [&own](net::ByteView bytes) { return bytes.subspan(own.offset, own.size); };
        if (own.is_in(state) && !(is_first_release_ && is_note) && !std::ranges::equal(part(then), part(now))) {
            const auto holds_it = [at = own.offset](const net::detail::Field& member) {
                return member.offset + member.size > at;
            };
            return std::ranges::find_if(net::detail::state_fields(), holds_it)->name;
        }
    }
    return {};
}

} // namespace gambol::io::replay
