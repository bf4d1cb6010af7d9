// What a scene's groups and metadata say: the markup of its bodies, and its hooks and lines.
#include "world/scene.hpp"

#include <godot_api.hpp>

namespace gambol::gd {

Scene::Marked& Scene::marked(Object node) {
    const auto [entry, is_new] = markup_.try_emplace(ObjectId(node).value);
    if (is_new && is_a(node, "Node"_name)) {
        entry->second.own = read_markup_(node);
    } else if (is_new) {
        entry->second.whole.emplace();
    }
    return entry->second;
}

const Markup& Scene::markup_of(Object node) {
    Marked& entry = marked(node);
    if (!entry.whole) {
        entry.whole = markup_of(api::Node::get_parent(node)).with(entry.own);
    }
    return *entry.whole;
}

Surface Scene::surface_of(ObjectId node) {
    const auto known = markup_.find(node.value);
    return (known != markup_.end() ? known->second : marked(node.get())).own.surface;
}

std::vector<Object> Scene::nodes_in(const StringName& group, const StringName& class_name) {
    std::vector<Object> nodes;
    if (api::SceneTree::get_node_count_in_group(tree_.get(), group) == 0) {
        return nodes;
    }
    for (const Variant& item : api::SceneTree::get_nodes_in_group(tree_.get(), group).items()) {
        const Object node = item.object();
        if (!is_a(node, class_name)) {
            report_warning(node,
                           "only a " + Variant(class_name).text() + " can be in the group " + Variant(group).text());
        } else if (ObjectId(api::Node3D::get_world_3d(node).object()) == world_) {
            if (!ids_of_nodes_.contains(node)) {
                std::erase_if(ids_of_nodes_, [](const auto& entry) { return !entry.first.get(); });
                ids_of_nodes_[node] = markup_of(node).id.value_or(id_of_node(node));
            }
            nodes.push_back(node);
        }
    }
    return nodes;
}

const std::vector<Hook>& Scene::hooks() {
    if (std::exchange(hooks_reading_, reading_) != reading_) {
        hooks_.clear();
        for (const Object node : nodes_in("gambol_hook"_name, "Node3D"_name)) {
            hooks_.push_back({ids_of_nodes_[node], DVec3(api::Node3D::get_global_position(node))});
        }
    }
    return hooks_;
}

const World& Scene::lines() {
    const bool follows_last = lines_reading_ + 1 == reading_ && phase_ != Phase::rewind;
    if (std::exchange(lines_reading_, reading_) == reading_) {
        return lines_;
    }
    std::vector<Line> now;
    for (const Object node : nodes_in("gambol_zip_line"_name, "Path3D"_name)) {
        const Variant curve = api::Path3D::get_curve(node);
        now.push_back({node, api::Node3D::get_global_transform(node), curve.call("get_baked_points"_name)});
    }
    if (now == line_nodes_ && !lines_move_) {
        return lines_;
    }
    lines_move_ = false;
    std::vector<Polyline> polylines;
    for (const Line& line : now) {
        Polyline& polyline = polylines.emplace_back(ids_of_nodes_[line.node]);
        const Variant points = api::Path3D::get_curve(line.node.get()).call("tessellate"_name);
        for (const Vec3& point : points.packed<Vec3>()) {
            polyline.points.push_back(affine_of(line.transform)(DVec3(point)));
        }
        if (const auto before = std::ranges::find(line_nodes_, line.node, &Line::node);
            follows_last && before != line_nodes_.end()) {
            polyline.velocity = (line.transform.origin - before->transform.origin) / dt_;
            lines_move_ = lines_move_ || polyline.velocity != Vec3(0);
        }
    }
    lines_.set_lines(polylines);
    line_nodes_ = std::move(now);
    return lines_;
}

} // namespace gambol::gd
