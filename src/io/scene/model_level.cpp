#include "io/scene/model_level.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/model/convex_hull.hpp"
#include "io/model/model_file.hpp"
#include "io/model/properties.hpp"
#include "io/scene/loose_shape.hpp"
#include "io/scene/model_markers.hpp"
#include "io/scene/node_motion.hpp"
#include "io/scene/node_roles.hpp"

#include <gambol/io/error.hpp>

#include <glm/exponential.hpp>

#include <algorithm>
#include <set>

namespace gambol::io {
namespace {

/// For each of a model's materials.
std::vector<Surface> material_surfaces(const Model& model, std::span<const Node> rows, const Tags& tags) {
    std::map<std::string, Surface> given;
    for (const Node& row : rows) {
        given[row.key] = tags.read(row.items());
    }
    std::set<std::string> names;
    std::vector<Surface> surfaces;
    for (const ModelMaterial& material : model.materials) {
        const std::string& whole = *names.insert(fold_case(material.name)).first;
        const std::string& plain = *names.insert(plain_name(material.name)).first;
        const auto row = given.find(given.contains(whole) ? whole : plain);
        surfaces.push_back(row != given.end() ? row->second : tags.named(model.is_marked_up ? plain : ""));
    }
    for (const Node& row : rows) {
        if (!names.contains(row.key)) {
            row.fail(unknown_word("material of the model", row.key,
                                  std::vector<std::string_view>(names.begin(), names.end())));
        }
    }
    return surfaces;
}

glm::dmat4 into_body(const LevelBody& body) {
    return Trs{.rotation = glm::conjugate(DQuat(body.rotation))}.matrix() * Trs{-body.position}.matrix();
}

class LevelMaker {
public:
    LevelMaker(const Model& model, const Source& source, const ModelUse& use, const Tags& tags)
        : model_(model), source_(source), tags_(tags), has_parts_(use.has_parts && model.is_marked_up),
          made_{.notes = model.notes}, surfaces_(material_surfaces(model, use.surfaces, tags)),
          roles_(roles_of(model, made_.notes)), places_(place_nodes(model, use.scale, has_parts_, made_.notes)),
          markers_(made_, utf8_of(source.path.stem())), parts_(1) {}

    ModelLevel make() {
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            mark_up(node);
        }
        markers_.finish();
        note_near_spawn();
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            if (!roles_[node].is_omitted && !owners_[node].is_volume) {
                add_mesh(node);
            }
        }
        if (std::ranges::all_of(parts_, [](const Part& part) { return part.mesh.triangles.empty(); })) {
            source_.fail("the model has no triangles");
        }
        for (Part& part : parts_) {
            finish(part);
        }
        if (is_painted_ && made_.level.bodies.size() <= most_drawn_bodies) {
            skin_.textures = model_.textures;
            made_.skin = std::make_shared<const animation::Skin>(std::move(skin_));
        }
        return std::move(made_);
    }

private:
    /// As many matrices as every OpenGL driver holds in one buffer.
    static constexpr std::size_t most_drawn_bodies = 16'384;

    /// A body, with its triangles in its own space.
    struct Part {
        LevelBody body{};
        std::size_t node = 0;
        Mesh mesh{};
        std::vector<std::pair<std::size_t, std::size_t>> drawn{}; ///< Nodes, and which primitive of each.
    };

    /// What a node has from itself and from those above it.
    struct Owner {
        std::size_t part = 0;
        Surface surface{};
        bool is_volume = false;
        bool is_group = false;
    };

    void note_near_spawn() {
        const auto near = std::ranges::find_if(model_.nodes, [](const ModelNode& node) {
            return fold_case(node.name).find("spawn") != std::string::npos ||
                   fold_case(node.name).starts_with("playerstart");
        });
        if (!made_.spawn && near != model_.nodes.end() && !roles_[near - model_.nodes.begin()].is_omitted) {
            made_.notes.push_back(in_quotes(near->name) + " is not the spawn, which is an empty named Spawn.");
        }
    }

    template <class Read> void or_note(Read read) {
        try {
            read();
        } catch (const FileError& error) {
            made_.notes.push_back(std::string("A property is left out at ") + error.what());
        }
    }

    /// Reads what it can of `table` into `thing`, so that one bad property does not take the others with it.
    template <class Thing, class Read> void read_each(const Node& table, Thing& thing, Read read) {
        Node good = table;
        std::erase_if(good.children, [](const Node& one) { return one.key != "kind"; });
        const Thing plain = thing;
        for (const Node& property : table.children) {
            Node tried = good;
            tried.children.push_back(property);
            or_note([&] {
                Thing described = plain;
                read(tried, described);
                thing = std::move(described);
                good = std::move(tried);
            });
        }
    }

    void mark_up(std::size_t index) {
        const ModelNode& node = model_.nodes[index];
        Owner& owner = owners_.emplace_back(node.parent ? Owner(owners_[*node.parent]) : Owner{});
        // The meshes in a group are its volume. What hangs from a mesh, as a buoy from a pool, is not.
        owner.is_volume = owner.is_volume && node.parent && owners_[*node.parent].is_group;
        if (roles_[index].is_omitted || owner.is_volume || !model_.is_marked_up) {
            return;
        }
        if (roles_[index].is_empty && marker_name(node.name).kind != MarkerName::Kind::none) {
            checked_point(DVec3(places_[index].transform[3]), source_);
            or_note([&] { markers_.add(node, places_[index].transform); });
            return;
        }
        if (node.properties.empty() && !places_[index].is_animated) {
            return;
        }
        const Node table = properties_of(node);
        if (table.find("kind") != nullptr) {
            or_note([&] {
                made_.level.volumes.push_back(volume_of(index, table));
                owner.is_volume = true;
                owner.is_group = !node.mesh;
            });
        }
        if (owner.is_volume) {
            return;
        }
        or_note([&] { owner.surface = owner.surface.with(tags_.read(table.list("tags"))); });
        const auto has = [&](std::string_view key) { return table.find(key) != nullptr; };
        if (has_parts_ && (places_[index].is_animated || std::ranges::any_of(own_body_keys, has))) {
            if (const Part& outer = parts_[owner.part]; outer.body.moves() && !places_[outer.node].motion) {
                made_.notes.push_back(in_quotes(node.name) + " is a body of its own, and does not move with " +
                                      in_quotes(model_.nodes[parts_[owner.part].node].name) + ".");
            }
            owner.part = parts_.size();
            parts_.push_back({body_of(index, table), index});
        }
    }

    LevelBody body_of(std::size_t index, const Node& table) {
        const Trs place = decomposed(places_[index].transform);
        checked_point(place.position, source_);
        LevelBody body{.position = place.position, .rotation = Quat(place.rotation), .path = places_[index].path()};
        read_each(table, body, [&](const Node& some, LevelBody& described) {
            read_body_keys(some, described);
            if (described.mass > 0 && places_[index].is_animated) {
                some.fail("a body cannot have both an animation and mass");
            }
        });
        // A crate on a lift is carried as any other is.
        body.path = body.mass > 0 ? Path{} : body.path;
        return body;
    }

    /// The box round its mesh or those in its group, or else the cube that Blender draws for an empty.
    [[nodiscard]] LevelVolume volume_of(std::size_t index, const Node& table) {
        DVec3 low(roles_[index].is_empty ? -model_.unit : limits::distance);
        DVec3 high = -low;
        // Only formats whose nodes come depth first have properties.
        const bool is_group = !model_.nodes[index].mesh;
        for (std::size_t node = index;
             node == index || (is_group && node < model_.nodes.size() && model_.nodes[node].parent >= index); ++node) {
            const glm::dmat4 to_own =
                node == index ? glm::dmat4(1) : glm::inverse(places_[index].transform) * places_[node].transform;
            for (const Primitive& primitive : model_.primitives_of(model_.nodes[node])) {
                for (const Vec3& position : primitive.positions) {
                    low = glm::min(low, transformed(to_own, DVec3(position)));
                    high = glm::max(high, transformed(to_own, DVec3(position)));
                }
            }
        }
        NodePlace middle = places_[index];
        middle.from_motion *= Trs{(low + high) / 2.0}.matrix();
        const Trs place = decomposed(middle.transform);
        LevelVolume volume{.position = transformed(middle.transform, (low + high) / 2.0),
                           .size = checked_point(glm::abs((high - low) * place.scale), source_),
                           .rotation = Quat(place.rotation),
                           .path = middle.path()};
        checked_point(volume.position, source_);
        read_volume_keys(Node{.source = table.source, .children = {table.require("kind")}}, volume);
        read_each(table, volume, read_volume_keys);
        if (std::min({volume.size.x, volume.size.y, volume.size.z}) < limits::smallest_size) {
            table.fail("a volume needs a box, and this is flat");
        }
        return volume;
    }

    /// To the model's space. A skin is taken as it stands.
    [[nodiscard]] glm::dmat4 transform_of(std::size_t node, const Primitive& primitive, std::size_t vertex) const {
        const std::optional<std::size_t>& skin = model_.nodes[node].skin;
        if (!skin || primitive.influences.empty() || !model_.is_marked_up) {
            return places_[node].transform;
        }
        const Influence& influence = primitive.influences[vertex];
        glm::dmat4 sum(0);
        for (int slot = 0; slot < 4; ++slot) {
            if (influence.joints[slot] < model_.skins[*skin].size()) {
                const SkinJoint& joint = model_.skins[*skin][influence.joints[slot]];
                sum += places_[joint.node].transform * joint.to_joint * double{influence.weights[slot]};
            }
        }
        return sum[3][3] > 0 ? sum / sum[3][3] : places_[node].transform;
    }

    /// A mirror turns triangles inside out, which matters to whoever draws them.
    [[nodiscard]] bool is_mirrored(std::size_t node) const {
        return glm::determinant(glm::dmat3(places_[node].transform)) < 0;
    }

    void add_triangles(std::size_t node, const Primitive& primitive, const Surface& surface, const LevelBody& body,
                       Mesh& mesh) const {
        const glm::dmat4 to_body = into_body(body);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            const DVec3 point = transformed(transform_of(node, primitive, vertex), DVec3(primitive.positions[vertex]));
            mesh.vertices.push_back(checked_point(transformed(to_body, point), source_));
        }
        const std::size_t second = is_mirrored(node) ? 2 : 1;
        for (std::span<const std::uint32_t> left = primitive.indices; !left.empty(); left = left.subspan(3)) {
            mesh.triangles.push_back({first + left[0], first + left[second], first + left[3 - second]});
        }
        mesh.surfaces.resize(mesh.triangles.size(), surface.with(surfaces_[primitive.material]));
    }

    void add_mesh(std::size_t node) {
        const NodeRole& role = roles_[node];
        // A stand-in goes with the mesh that it stands for.
        const Owner& other = owners_[role.stands_for.value_or(node)];
        Part& part = parts_[owners_[node].part != 0 ? owners_[node].part : other.part];
        const std::span drawn = model_.primitives_of(model_.nodes[role.stands_for.value_or(node)]);
        const Surface painted = role.stands_for && !drawn.empty() ? surfaces_[drawn.front().material] : Surface{};
        const Surface surface = painted.with(other.surface).with(owners_[node].surface);
        Mesh own;
        for (std::size_t index = 0; const Primitive& primitive : model_.primitives_of(model_.nodes[node])) {
            if (role.is_solid) {
                add_triangles(node, primitive, surface, part.body, role.is_convex ? own : part.mesh);
            }
            if (role.is_drawn) {
                part.drawn.emplace_back(node, index++);
            }
            is_painted_ = is_painted_ ||
                          (model_.has_looks && ((role.is_drawn && !model_.materials[primitive.material].is_plain) ||
                                                !primitive.colors.empty() || role.is_solid != role.is_drawn));
        }
        if (const Mesh hull = convex_hull(own.vertices); !own.triangles.empty()) {
            const Mesh& solid = hull.triangles.empty() ? own : hull;
            const auto first = static_cast<std::uint32_t>(part.mesh.vertices.size());
            part.mesh.vertices.insert(part.mesh.vertices.end(), solid.vertices.begin(), solid.vertices.end());
            for (const auto& [a, b, c] : solid.triangles) {
                part.mesh.triangles.push_back({first + a, first + b, first + c});
            }
            part.mesh.surfaces.resize(part.mesh.triangles.size(), own.surfaces.front());
        }
    }

    void draw(std::size_t node, const Primitive& primitive, const LevelBody& body) {
        const ModelMaterial& material = model_.materials[primitive.material];
        skin_parts_.resize(model_.materials.size());
        std::optional<std::size_t>& place = skin_parts_[primitive.material];
        if (!place) {
            place = skin_.parts.size();
            skin_.parts.push_back({material.name, {}, {}, material.texture, material.cut_out});
        }
        animation::SkinPart& part = skin_.parts[*place];
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        const glm::dmat4 to_body = into_body(body);
        for (std::size_t index = 0; index < primitive.positions.size(); ++index) {
            animation::SkinVertex& vertex = part.vertices.emplace_back(vertex_of(primitive, index, material));
            const glm::dmat4 transform = to_body * transform_of(node, primitive, index);
            vertex.position = Vec3(transformed(transform, DVec3(vertex.position)));
            vertex.normal = Vec3(direction_or(DVec3(vertex.normal) * glm::inverse(glm::dmat3(transform)), DVec3(0)));
            vertex.color = body.color ? glm::pow(*body.color, Vec3(2.2F)) : vertex.color;
            vertex.bindings[0] = static_cast<std::uint16_t>(made_.level.bodies.size());
        }
        for (const std::uint32_t index : primitive.indices) {
            part.indices.push_back(first + index);
        }
    }

    void give_shape(Part& part) {
        LevelBody& body = part.body;
        Mesh& mesh = part.mesh;
        if (body.mass > 0 && give_loose_shape(body, mesh.vertices)) {
            body.surface = mesh.surfaces.front();
            return;
        }
        if (body.mass > 0) {
            made_.notes.push_back("The mass of " + in_quotes(model_.nodes[part.node].name) +
                                  " is left out: it has no bulk.");
            body.mass = 0;
            body.velocity = body.spin = Vec3(0);
        }
        std::set<std::pair<NameId, std::uint32_t>> kinds;
        for (const Surface& surface : mesh.surfaces) {
            kinds.emplace(surface.material, surface.flags);
        }
        if (kinds.size() > Mesh::max_surfaces) {
            source_.fail(over_limit("the model", Mesh::max_surfaces, "different surfaces"));
        }
        if (kinds.size() == 1 && (&part != parts_.data() || mesh.surfaces.front() == Surface{})) {
            body.surface = std::exchange(mesh.surfaces, {}).front();
        }
        body.shape = MeshShape{std::make_shared<const Mesh>(std::move(mesh))};
    }

    void finish(Part& part) {
        // One that is only drawn is a body too, so that ids do not depend on whether the art is read.
        if (&part != parts_.data() && part.mesh.triangles.empty() && part.drawn.empty()) {
            return;
        }
        give_shape(part);
        if (is_painted_) {
            for (const auto& [node, index] : part.drawn) {
                draw(node, model_.primitives_of(model_.nodes[node])[index], part.body);
            }
        }
        skin_.bindings.push_back({static_cast<int>(made_.level.bodies.size())});
        made_.level.bodies.push_back(std::move(part.body));
    }

    const Model& model_;
    const Source& source_;
    const Tags& tags_;
    bool has_parts_;
    ModelLevel made_;
    std::vector<Surface> surfaces_;
    std::vector<NodeRole> roles_;
    std::vector<NodePlace> places_;
    Markers markers_;
    std::vector<Part> parts_;
    std::vector<Owner> owners_;
    bool is_painted_ = false;
    animation::Skin skin_;
    std::vector<std::optional<std::size_t>> skin_parts_; ///< For each material.
};

} // namespace

ModelLevel level_of_model(const Model& model, const Source& source, const ModelUse& use, const Tags& tags) {
    return LevelMaker(model, source, use, tags).make();
}

} // namespace gambol::io
