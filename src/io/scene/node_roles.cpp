#include "io/scene/node_roles.hpp"

#include "io/files/text.hpp"

namespace gambol::io {
namespace {

/// A mark on a node without a mesh, such as a group, holds for those under it.
std::vector<CollisionName> names_of(const Model& model) {
    std::vector<CollisionName> names;
    names.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        CollisionName name = model.is_marked_up ? collision_name(node.name) : CollisionName{};
        if (node.parent && (names[*node.parent].is_omitted ||
                            (!name.is_marked && !name.is_omitted && !model.nodes[*node.parent].mesh))) {
            name = names[*node.parent];
        }
        names.push_back(std::move(name));
    }
    return names;
}

void find_stand_ins(const Model& model, std::span<const CollisionName> names, std::span<NodeRole> roles) {
    std::map<std::string, std::size_t> drawn;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (!names[index].is_marked && !names[index].is_omitted && model.nodes[index].mesh) {
            drawn.try_emplace(fold_case(model.nodes[index].name), index);
        }
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        // Several may stand for one: UCX_Wall_01, UCX_Wall_02 and UCX_Wall.001.
        const std::string& base = names[index].base;
        const std::size_t before_number = base.find_last_not_of("0123456789");
        auto found = drawn.find(base);
        if (found == drawn.end() && before_number != std::string::npos &&
            (base[before_number] == '_' || base[before_number] == '.')) {
            found = drawn.find(base.substr(0, before_number));
        }
        if (found != drawn.end() && names[index].is_hidden && model.nodes[index].mesh) {
            roles[index].stands_for = found->second;
            roles[found->second].is_solid = false;
        }
    }
}

} // namespace

std::vector<NodeRole> roles_of(const Model& model, std::vector<std::string>& notes) {
    const std::vector<CollisionName> names = names_of(model);
    std::vector<NodeRole> roles(names.size());
    // Whoever marks a drawn mesh as solid means that the others are not.
    bool only_marked = false;
    for (std::size_t index = names.size(); index-- > 0;) {
        const ModelNode& node = model.nodes[index];
        const CollisionName& name = names[index];
        roles[index] = {.is_omitted = name.is_omitted,
                        .is_drawn = !name.is_hidden,
                        .is_convex = name.is_convex,
                        .is_empty = roles[index].is_empty && !node.mesh};
        only_marked = only_marked || (name.is_marked && !name.is_hidden && node.mesh);
        if (node.parent && !roles[index].is_empty) {
            roles[*node.parent].is_empty = false;
        }
    }
    find_stand_ins(model, names, roles);
    std::vector<std::size_t> unmarked;
    for (std::size_t index = 0; only_marked && index < names.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        if (node.mesh && roles[index].is_solid && !names[index].is_marked && !names[index].is_omitted &&
            node.properties.empty()) {
            roles[index].is_solid = false;
            unmarked.push_back(index);
        }
    }
    if (!unmarked.empty()) {
        notes.push_back("Some names end in -col, so " + in_quotes(model.nodes[unmarked[0]].name) +
                        (unmarked.size() > 1 ? " and " + std::to_string(unmarked.size() - 1) + " more are" : " is") +
                        " only drawn, as in Godot.");
    }
    return roles;
}

} // namespace gambol::io
