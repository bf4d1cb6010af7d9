#include "io/gltf/meshes.hpp"

#include "io/gltf/compression.hpp"

#include <algorithm>

namespace gambol::io::gltf {
namespace {

constexpr std::size_t list_mode = 4;
constexpr std::size_t strip_mode = 5;
constexpr std::size_t fan_mode = 6;

std::size_t triangles_in_primitive(const File& file, const Json& primitive) {
    const std::size_t mode = file.count_or(primitive, "mode", list_mode);
    const Json& positions = member(member(primitive, "attributes"), "POSITION");
    if (mode < list_mode || mode > fan_mode || positions.is_null()) {
        return 0;
    }
    const Json& indices = member(primitive, "indices");
    const std::size_t corners = file.count(file.item("accessors", indices.is_null() ? positions : indices), "count");
    return mode == list_mode ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

class PrimitiveReader {
public:
    PrimitiveReader(File& file, const Json& described) : file_(file), described_(described) {}

    Primitive read(const Materials::Use& use, const Json& weights) {
        Primitive made{use.material};
        const std::size_t declared = triangles_in_primitive(file_, described_);
        const Json& packing = extension(described_, "KHR_draco_mesh_compression");
        // A file may hold its triangles both ways.
        if (const Json& positions = member(member(described_, "attributes"), "POSITION");
            !packing.is_null() && member(file_.item("accessors", positions), "bufferView").is_null()) {
            DracoMesh mesh = decode_draco(file_, described_, packing);
            file_.job.count_triangles(std::max(mesh.indices.size() / 3, declared) - declared);
            made.indices = std::move(mesh.indices);
            decoded_ = std::move(mesh.attributes);
        } else {
            made.indices = corners(declared);
        }
        keep_used(made.indices);
        const auto as_vec3 = [](const glm::dvec4& value) { return Vec3(value); };
        made.positions = read_all("POSITION", 3, as_vec3);
        morph(made.positions, weights);
        made.influences = influences();
        if (file_.job.wants_looks()) {
            made.normals = read_all("NORMAL", 3, as_vec3);
            made.colors = read_all("COLOR_0", 3, as_vec3);
            made.uvs = read_all("TEXCOORD_" + std::to_string(use.uv_set), 2,
                                [&](const glm::dvec4& uv) { return Vec2(use.uv_transform * DVec3(uv.x, uv.y, 1)); });
        }
        return made;
    }

private:
    std::vector<std::uint32_t> corners(std::size_t triangles) {
        const std::size_t mode = file_.count_or(described_, "mode", list_mode);
        const Json& index = member(described_, "indices");
        const std::optional<Accessor> list = index.is_null() ? std::nullopt : std::optional(file_.accessor(index, 1));
        std::vector<std::uint32_t> indices;
        indices.reserve(3 * triangles);
        for (std::size_t at = 0; at < triangles; ++at) {
            for (const std::size_t corner : mode == list_mode    ? std::array{3 * at, 3 * at + 1, 3 * at + 2}
                                            : mode == strip_mode ? std::array{at, at + 1 + at % 2, at + 2 - at % 2}
                                                                 : std::array{at + 1, at + 2, std::size_t{0}}) {
                const double vertex = list ? list->at(corner).x : static_cast<double>(corner);
                indices.push_back(vertex >= 0 && vertex < 0xFFFF'FFFF ? static_cast<std::uint32_t>(vertex) : ~0U);
            }
        }
        return indices;
    }

    /// Many primitives may share one long list of vertices, so each keeps only its own.
    void keep_used(std::vector<std::uint32_t>& indices) {
        used_ = indices;
        std::ranges::sort(used_);
        used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
        if (!used_.empty() && used_.back() >= used_.size()) {
            for (std::uint32_t& index : indices) {
                index = static_cast<std::uint32_t>(std::ranges::lower_bound(used_, index) - used_.begin());
            }
        }
    }

    [[nodiscard]] Accessor covering(const Accessor& accessor) const {
        if (!used_.empty() && used_.back() >= accessor.count) {
            file_.job.fail("a triangle uses vertex " + std::to_string(used_.back()) + ", but there are only " +
                           std::to_string(accessor.count));
        }
        return accessor;
    }

    std::optional<Accessor> attribute(const std::string& name, std::size_t components) {
        const Json& index = member(member(described_, "attributes"), name);
        if (index.is_null()) {
            return std::nullopt;
        }
        return covering(decoded_.contains(name) ? decoded_.at(name) : file_.accessor(index, components));
    }

    template <class Convert>
    std::vector<std::invoke_result_t<Convert, glm::dvec4>> read_all(const std::string& name, std::size_t components,
                                                                    Convert convert) {
        const std::optional<Accessor> accessor = attribute(name, components);
        std::vector<std::invoke_result_t<Convert, glm::dvec4>> values(accessor ? used_.size() : 0);
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = convert(accessor->at(used_[index]));
        }
        return values;
    }

    void morph(std::vector<Vec3>& positions, const Json& weights) {
        const Json& targets = member(described_, "targets");
        for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
            const auto weight = weights.at(target).get<double>();
            if (const Json& index = member(targets.at(target), "POSITION"); weight != 0 && !index.is_null()) {
                const Accessor shifts = covering(file_.accessor(index, 3));
                for (std::size_t vertex = 0; vertex < used_.size(); ++vertex) {
                    positions[vertex] += Vec3(shifts.at(used_[vertex]) * weight);
                }
            }
        }
    }

    std::vector<Influence> influences() {
        std::vector<Influence> found;
        for (std::size_t set = 0;; ++set) {
            const std::optional<Accessor> joints = attribute("JOINTS_" + std::to_string(set), 1);
            const std::optional<Accessor> weights = attribute("WEIGHTS_" + std::to_string(set), 1);
            if (!joints || !weights) {
                return found;
            }
            found.resize(used_.size());
            for (std::size_t vertex = 0; vertex < used_.size(); ++vertex) {
                const glm::dvec4 which = joints->at(used_[vertex]);
                const glm::dvec4 share = weights->at(used_[vertex]);
                for (int slot = 0; slot < 4; ++slot) {
                    if (which[slot] >= 0 && which[slot] < 0xFFFF'FFFF && std::isfinite(share[slot])) {
                        found[vertex].add(static_cast<std::uint32_t>(which[slot]), static_cast<float>(share[slot]));
                    }
                }
            }
        }
    }

    File& file_;
    const Json& described_;
    std::map<std::string, Accessor> decoded_;
    std::vector<std::uint32_t> used_;
};

} // namespace

std::size_t triangles_in(const File& file, const Json& mesh) {
    std::size_t triangles = 0;
    for (const Json& primitive : member(mesh, "primitives")) {
        triangles += triangles_in_primitive(file, primitive);
    }
    return triangles;
}

ModelMesh read_mesh(File& file, Materials& materials, const Json& mesh, const Json& weights) {
    ModelMesh made;
    for (const Json& primitive : member(mesh, "primitives")) {
        if (triangles_in_primitive(file, primitive) > 0) {
            made.push_back(
                PrimitiveReader(file, primitive).read(materials.use(member(primitive, "material")), weights));
        }
    }
    std::erase_if(made, [](const Primitive& primitive) { return primitive.indices.empty(); });
    return made;
}

} // namespace gambol::io::gltf
