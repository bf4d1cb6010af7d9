#include "world/markup.hpp"

#include "io/files/text.hpp"
#include "math/hashing.hpp"

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

constexpr std::string_view prefix = "gambol_";

constexpr std::array<std::string_view, 9> group_names{"gambol_trigger",   "gambol_water",  "gambol_wind",
                                                      "gambol_kill",      "gambol_ladder", "gambol_burrow",
                                                      "gambol_no_burrow", "gambol_hook",   "gambol_zip_line"};
constexpr std::size_t first_flag = 4; ///< The groups before it are in the order of `VolumeKind`.
constexpr std::array flags{Surface::ladder, Surface::burrow, Surface::no_burrow};

constexpr std::array<std::string_view, 5> meta_names{"gambol_surface_velocity", "gambol_one_way", "gambol_launch",
                                                     "gambol_flow", "gambol_surface"};

/// Calls `visit(index)` for each of `names` that is in `known`.
void each_known(Object node, const Variant& names, const char* what, std::span<const std::string_view> known,
                const auto& visit) {
    for (const Variant& item : names.items()) {
        const std::string name = item.text();
        if (const auto found = std::ranges::find(known, name); found != known.end()) {
            visit(static_cast<std::size_t>(found - known.begin()));
        } else if (name.starts_with(prefix)) {
            report_warning(node, io::unknown_word(what, name, known));
        }
    }
}

} // namespace

Markup Markup::with(const Markup& own) const {
    const auto either = [](const Vec3& above, const Vec3& below) { return below != Vec3(0) ? below : above; };
    return {surface.with(own.surface),
            {either(effects.surface_velocity, own.effects.surface_velocity),
             either(effects.one_way, own.effects.one_way), either(effects.launch, own.effects.launch)},
            own.volume,
            either(flow, own.flow),
            own.id,
            own.groups};
}

Markup read_markup(Object node) {
    Markup markup;
    each_known(node, api::Node::get_groups(node), "group", group_names, [&](std::size_t group) {
        if (group < first_flag) {
            markup.volume = static_cast<VolumeKind>(group);
        } else if (group - first_flag < flags.size()) {
            markup.surface.flags |= flags[group - first_flag];
        }
    });
    const std::array vectors{&markup.effects.surface_velocity, &markup.effects.one_way, &markup.effects.launch,
                             &markup.flow};
    each_known(node, api::Object::get_meta_list(node), "metadata", meta_names, [&](std::size_t meta) {
        const Variant value = api::Object::get_meta(node, meta_names[meta], {});
        const bool is_vector = meta < vectors.size();
        if (is_vector && value.fits(plain_type<Vec3>) && is_finite(value.as<Vec3>())) {
            *vectors[meta] = value.as<Vec3>();
        } else if (!is_vector && value.fits(GDEXTENSION_VARIANT_TYPE_STRING)) {
            markup.surface.material = value.text().empty() ? 0 : name_id(io::fold_case(value.text()));
        } else {
            report_warning(node, "the metadata " + std::string(meta_names[meta]) + " must be " +
                                     (is_vector ? "a finite Vector3" : "a String") + ", not " +
                                     io::in_quotes(value.text()));
        }
    });
    return markup;
}

BodyId id_of_node(Object node) {
    BodyId id = 0;
    for (const char letter : api::Node::get_path(node).text()) {
        id = detail::mix_hash(id, static_cast<unsigned char>(letter));
    }
    // So that a script's int holds it, and it is never `no_body`.
    return id >> 1U;
}

} // namespace gambol::gd
