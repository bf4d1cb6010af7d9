#include "io/model/convex_hull.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace gambol::io {
namespace {

/// Quickhull: each face keeps the points that are outside it, and the farthest is added next.
class HullBuilder {
public:
    explicit HullBuilder(std::span<const Vec3> points) : points_(points) {}

    Mesh build() {
        if (points_.size() < 4 || !start()) {
            return {};
        }
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].outside.empty()) {
                add(std::ranges::max(faces_[face].outside, {}, [&](Index one) { return height(faces_[face], one); }),
                    face);
            }
        }
        Mesh mesh;
        std::unordered_map<Index, Index> places;
        for (const Face& face : faces_) {
            if (!face.is_gone) {
                std::ranges::transform(face.corners, mesh.triangles.emplace_back().begin(), [&](Index corner) {
                    const auto [entry, is_new] = places.try_emplace(corner, mesh.vertices.size());
                    mesh.vertices.insert(mesh.vertices.end(), is_new ? 1 : 0, points_[corner]);
                    return entry->second;
                });
            }
        }
        return mesh;
    }

private:
    using Index = std::uint32_t;

    struct Face {
        std::array<Index, 3> corners;
        DVec3 normal;
        std::vector<Index> outside{};
        bool is_gone = false;
    };

    [[nodiscard]] DVec3 at(Index point) const { return {points_[point]}; }
    [[nodiscard]] double height(const Face& face, Index point) const {
        return glm::dot(at(point) - at(face.corners[0]), face.normal);
    }
    static std::uint64_t edge(Index from, Index to) { return std::uint64_t{from} << 32U | to; }

    void add_face(Index a, Index b, Index c) {
        for (const std::uint64_t side : {edge(a, b), edge(b, c), edge(c, a)}) {
            owners_[side] = faces_.size();
        }
        faces_.push_back({{a, b, c}, direction_or(glm::cross(at(b) - at(a), at(c) - at(a)), DVec3(0))});
    }

    void share_out(std::span<const Index> loose, std::size_t first_face) {
        const std::span faces = std::span(faces_).subspan(first_face);
        for (const Index point : loose) {
            const auto face = std::ranges::find_if(faces, [&](const Face& one) { return height(one, point) > flat_; });
            if (face != faces.end()) {
                face->outside.push_back(point);
            }
        }
    }

    bool start() {
        std::vector<Index> all(points_.size());
        std::iota(all.begin(), all.end(), 0);
        const auto farthest = [&](auto measure) {
            return std::ranges::max(all, {}, [&](Index one) { return measure(at(one)); });
        };
        const Index a = farthest([&](const DVec3& point) { return glm::distance(point, at(0)); });
        Index b = farthest([&](const DVec3& point) { return glm::distance(point, at(a)); });
        const DVec3 along = at(b) - at(a);
        Index c = farthest([&](const DVec3& point) { return glm::length(glm::cross(along, point - at(a))); });
        const DVec3 normal = direction_or(glm::cross(along, at(c) - at(a)), DVec3(0));
        const Index d = farthest([&](const DVec3& point) { return std::abs(glm::dot(point - at(a), normal)); });
        // As much as rounding to single precision can bend a flat face.
        flat_ = 1e-6 * (glm::length(along) + glm::length(at(a)));
        if (std::abs(glm::dot(at(d) - at(a), normal)) <= flat_) {
            return false;
        }
        if (glm::dot(at(d) - at(a), normal) > 0) {
            std::swap(b, c);
        }
        add_face(a, b, c);
        add_face(b, a, d);
        add_face(c, b, d);
        add_face(a, c, d);
        share_out(all, 0);
        return true;
    }

    /// Replaces the faces that `point` sees, of which `seen` is one, by a cone from their rim.
    void add(Index point, std::size_t seen) {
        std::vector<std::pair<Index, Index>> rim;
        std::vector<Index> loose;
        faces_[seen].is_gone = true;
        for (std::vector waiting{seen}; !waiting.empty();) {
            Face& face = faces_[waiting.back()];
            waiting.pop_back();
            std::ranges::remove_copy(std::exchange(face.outside, {}), std::back_inserter(loose), point);
            for (std::size_t side = 0; side < 3; ++side) {
                const Index from = face.corners[side];
                const Index to = face.corners[(side + 1) % 3];
                const std::size_t beyond = owners_[edge(to, from)];
                if (Face& other = faces_[beyond]; !other.is_gone && height(other, point) > -flat_ / 1e3) {
                    other.is_gone = true;
                    waiting.push_back(beyond);
                } else if (!other.is_gone) {
                    rim.emplace_back(from, to);
                }
            }
        }
        const std::size_t first = faces_.size();
        for (const auto& [from, to] : rim) {
            add_face(from, to, point);
        }
        share_out(loose, first);
    }

    std::span<const Vec3> points_;
    double flat_ = 0;
    std::vector<Face> faces_;
    std::unordered_map<std::uint64_t, std::size_t> owners_; ///< The face to the left of each edge.
};

} // namespace

Mesh convex_hull(std::span<const Vec3> points) {
    return HullBuilder(points).build();
}

} // namespace gambol::io
