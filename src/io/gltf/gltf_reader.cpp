#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/gltf/clips.hpp"
#include "io/gltf/meshes.hpp"
#include "io/model/properties.hpp"

#include <algorithm>
#include <set>

namespace gambol::io {
namespace gltf {
namespace {

/// Those that we read, and those that have no bearing on shapes.
bool may_be_required(const std::string& name) {
    constexpr std::array<std::string_view, 18> starts{"KHR_draco_mesh_compression",
                                                      "EXT_meshopt_compression",
                                                      "KHR_meshopt_compression",
                                                      "KHR_mesh_quantization",
                                                      "EXT_mesh_gpu_instancing",
                                                      "KHR_animation_pointer",
                                                      "KHR_node_",
                                                      "KHR_interactivity",
                                                      "KHR_physics",
                                                      "KHR_implicit_shapes",
                                                      "KHR_techniques",
                                                      "KHR_xmp",
                                                      "KHR_audio",
                                                      "MSFT_",
                                                      "OMI_",
                                                      "VRM",
                                                      "GODOT_",
                                                      "CESIUM_primitive_outline"};
    const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    return has("_material") || has("_texture") || has("_light") ||
           std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

Node node_of(const Json& value, std::size_t depth = 0) {
    constexpr std::size_t deepest = 4; // As in a path's points.
    if (value.is_string()) {
        return {.type = Node::Type::text, .string = text_in(value)};
    }
    if (value.is_number() || value.is_boolean()) {
        return {.type = value.is_number() ? Node::Type::number : Node::Type::boolean,
                .scalar = value.is_number() ? value.get<double>() : static_cast<double>(value == true)};
    }
    Node node{.type = value.is_object() ? Node::Type::table : Node::Type::array};
    for (auto item = value.begin(); depth < deepest && item != value.end(); ++item) {
        node.children.push_back(node_of(*item, depth + 1));
        node.children.back().key = value.is_object() ? fold_case(item.key()) : "";
    }
    return node;
}

DQuat quaternion_of(const glm::dvec4& value) {
    return glm::normalize(DQuat::wxyz(value.w, value.x, value.y, value.z));
}

class SceneReader {
public:
    explicit SceneReader(File& file)
        : file_(file), model_(file.job.model), materials_(file), places_(member(file.root, "nodes").size()) {}

    void read() {
        for (const Json& name : member(file_.root, "extensionsRequired")) {
            if (!may_be_required(text_in(name))) {
                file_.job.source.fail("the model needs the extension " + in_quotes(text_in(name)) +
                                      ", which Gambol does not read");
            }
        }
        add_nodes();
        // Only now is it known to be within the limits.
        for (const auto& [mesh, weights] : meshes_to_read_) {
            model_.meshes.push_back(read_mesh(file_, materials_, *mesh, *weights));
        }
        for (const auto& [skin, node] : skins_to_read_) {
            model_.skins.push_back(read_skin(*skin, node));
        }
        read_clips(file_, places_);
        if (file_.job.detail == Detail::rig) {
            read_bones();
        }
    }

private:
    /// VRM 0 has a list of them, and VRM 1 a table.
    void read_bones() {
        for (const char* version : {"VRM", "VRMC_vrm"}) {
            for (const auto& entry : member(member(extension(file_.root, version), "humanoid"), "humanBones").items()) {
                const Json& name = member(entry.value(), "bone");
                // Some exporters list the bones that a model lacks too.
                if (const Json& node = member(entry.value(), "node"); node.is_number_unsigned()) {
                    if (const std::optional<std::size_t> place = places_[file_.place("nodes", node)]) {
                        model_.bones[name.is_null() ? entry.key() : text_in(name)] = *place;
                    }
                }
            }
        }
    }

    /// Those of the default scene, or without scenes all that have no parent.
    [[nodiscard]] std::vector<std::size_t> roots() const {
        const auto place = [&](const Json& index) { return file_.place("nodes", index); };
        std::vector<std::size_t> found;
        if (!member(file_.root, "scenes").empty()) {
            const Json& scene = file_.item("scenes", file_.count_or(file_.root, "scene", 0));
            std::ranges::transform(member(scene, "nodes"), std::back_inserter(found), place);
            return found;
        }
        std::set<std::size_t> children;
        for (const Json& node : member(file_.root, "nodes")) {
            std::ranges::transform(member(node, "children"), std::inserter(children, children.end()), place);
        }
        for (std::size_t node = 0; node < places_.size(); ++node) {
            found.insert(found.end(), children.contains(node) ? 0 : 1, node);
        }
        return found;
    }

    void add_nodes() {
        const std::vector<std::size_t> first = roots();
        // Stored characters and clips have this name, and the one for a node without any.
        const std::optional top = first.size() == 1 ? std::nullopt : std::optional(file_.job.add_node({"ROOT"}));
        std::vector<std::pair<std::size_t, std::optional<std::size_t>>> waiting;
        std::transform(first.rbegin(), first.rend(), std::back_inserter(waiting),
                       [&](std::size_t node) { return std::pair(node, top); });
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            if (places_[index]) {
                file_.job.fail("node " + std::to_string(index) + " is in the scene twice");
            }
            const Json& described = file_.item("nodes", index);
            places_[index] = add_node(described, index, parent);
            const Json& children = member(described, "children");
            for (std::size_t child = children.size(); child-- > 0;) {
                waiting.emplace_back(file_.place("nodes", children.at(child)), places_[index]);
            }
        }
    }

    std::size_t add_node(const Json& described, std::size_t index, std::optional<std::size_t> parent) {
        const std::string name = text_in(member(described, "name"));
        ModelNode node{name.empty() ? "nodes[" + std::to_string(index) + "]" : name, parent};
        if (const Json& matrix = member(described, "matrix"); !matrix.is_null()) {
            for (int cell = 0; cell < 16; ++cell) {
                node.transform[cell / 4][cell % 4] = matrix.at(cell).get<double>();
            }
            node.parts = decomposed(node.transform);
        } else {
            node.parts = {vector_in(member(described, "translation"), DVec3(0)),
                          quaternion_of(vector_in(member(described, "rotation"), glm::dvec4(0, 0, 0, 1))),
                          vector_in(member(described, "scale"), DVec3(1))};
            node.transform = node.parts.matrix();
        }
        const Json& mesh = member(described, "mesh");
        // Blender has custom properties on an object, and on its mesh.
        for (const Json* owner : {mesh.is_null() ? &mesh : &file_.item("meshes", mesh), &described}) {
            for (const auto& entry : member(*owner, "extras").items()) {
                add_property(node, entry.key(), [&] { return node_of(entry.value()); }, model_.notes);
            }
        }
        const std::size_t place = file_.job.add_node(std::move(node));
        if (!mesh.is_null()) {
            add_mesh(described, file_.item("meshes", mesh), place);
        }
        return place;
    }

    void add_mesh(const Json& described, const Json& mesh, std::size_t place) {
        const Json& own_weights = member(described, "weights");
        const Json* weights = own_weights.is_null() ? &member(mesh, "weights") : &own_weights;
        const auto [entry, is_new] = meshes_.try_emplace({&mesh, weights});
        auto& [index, triangles] = entry->second;
        if (is_new) {
            index = meshes_to_read_.size();
            triangles = triangles_in(file_, mesh);
            meshes_to_read_.push_back(entry->first);
        }
        if (const Json& copies = member(extension(described, "EXT_mesh_gpu_instancing"), "attributes");
            !copies.empty()) {
            add_instances(copies, place, index, triangles);
            return;
        }
        file_.job.count_triangles(triangles);
        model_.nodes[place].mesh = index;
        if (const Json& skin = member(described, "skin"); !skin.is_null()) {
            const auto [known, is_first] = skins_.try_emplace(file_.place("skins", skin), skins_.size());
            skins_to_read_.resize(skins_.size(), {&file_.item("skins", skin), place});
            model_.nodes[place].skin = known->second;
        }
    }

    void add_instances(const Json& attributes, std::size_t parent, std::size_t mesh, std::size_t triangles) {
        const std::size_t count = file_.count(file_.item("accessors", attributes.front()), "count");
        file_.job.count_triangles(std::min(triangles, limits::triangles + 1) * count);
        const auto reader = [&](const char* name, const glm::dvec4& otherwise) {
            const Json& index = member(attributes, name);
            const Accessor values = index.is_null() ? Accessor{} : file_.accessor(index, 3);
            return [=](std::size_t copy) { return copy < values.count ? values.at(copy) : otherwise; };
        };
        const auto position = reader("TRANSLATION", glm::dvec4(0));
        const auto rotation = reader("ROTATION", {0, 0, 0, 1});
        const auto scale = reader("SCALE", glm::dvec4(1));
        for (std::size_t copy = 0; copy < count; ++copy) {
            const Trs parts{DVec3(position(copy)), quaternion_of(rotation(copy)), DVec3(scale(copy))};
            file_.job.add_node({"", parent, parts.matrix(), parts, mesh});
        }
    }

    /// A joint that is not in the scene gives way to `node`.
    ModelSkin read_skin(const Json& described, std::size_t node) {
        const Json& index = member(described, "inverseBindMatrices");
        const Accessor matrices = index.is_null() ? Accessor{} : file_.accessor(index, 16);
        ModelSkin skin;
        for (const Json& joint : member(described, "joints")) {
            const std::size_t at = skin.size();
            skin.push_back({places_[file_.place("nodes", joint)].value_or(node)});
            if (at < matrices.count) {
                skin.back().to_joint = {matrices.at(at), matrices.at(at, 4), matrices.at(at, 8), matrices.at(at, 12)};
            }
        }
        return skin;
    }

    using MeshKey = std::pair<const Json*, const Json*>; ///< A mesh, and the weights of its morph targets.

    File& file_;
    Model& model_;
    Materials materials_;
    NodePlaces places_;
    std::map<MeshKey, std::pair<std::size_t, std::size_t>> meshes_; ///< Its index in the model, and its triangles.
    std::vector<MeshKey> meshes_to_read_;
    std::map<std::size_t, std::size_t> skins_;
    std::vector<std::pair<const Json*, std::size_t>> skins_to_read_;
};

} // namespace
} // namespace gltf

void read_gltf(ModelJob& job, const std::string& bytes) {
    try {
        gltf::File file(job, bytes);
        gltf::SceneReader(file).read();
    } catch (const gltf::Json::exception& error) {
        const std::string_view message = error.what();
        job.fail(in_quotes(as_utf8(std::string(message.substr(message.find("] ") + 2)))));
    }
}

} // namespace gambol::io
