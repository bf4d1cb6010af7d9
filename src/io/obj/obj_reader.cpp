#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/model/polygon.hpp"
#include "io/obj/mtl_reader.hpp"
#include "io/obj/obj_text.hpp"

#include <gambol/io/error.hpp>

#include <glm/exponential.hpp>

#include <algorithm>
#include <charconv>
#include <deque>
#include <set>

namespace gambol::io {
namespace {

class ObjReader {
public:
    ObjReader(ModelJob& job, std::string text) : job_(job), text_(std::move(text)) {}

    void read() {
        job_.add_node({});
        for (std::string keyword = text_.next(); !keyword.empty(); keyword = text_.next()) {
            read_statement(keyword);
        }
        places_.resize(positions_.size());
        for (const auto& [key, batch] : batches_) {
            std::optional<std::size_t>& mesh = job_.model.nodes[key.first].mesh;
            if (!mesh) {
                mesh = job_.model.meshes.size();
                job_.model.meshes.emplace_back();
            }
            job_.model.meshes[*mesh].push_back(primitive_of(batch, key.second));
        }
        for (const std::string& names : job_.wants_looks() ? libraries_ : std::set<std::string>()) {
            read_mtl(job_, names);
        }
    }

private:
    /// The numbers of a position, a texture's point and a normal, from 1; 0 for none.
    using Corner = std::array<std::uint32_t, 3>;

    /// The faces of one node and material.
    struct Batch {
        /// For each, its line and the count of its corners, and then as much of each `Corner` as is wanted.
        std::deque<std::uint32_t> numbers;
    };

    [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
        Source{path_of(job_.source.name() + ":" + std::to_string(line)), false, job_.source.asked_at}.fail(cause);
    }

    void read_statement(const std::string& keyword) {
        if (keyword == "v") {
            read_position();
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "vt" && job_.wants_looks()) {
            const Vec3 point = loose_vector();
            uvs_.emplace_back(point.x, 1 - point.y);
        } else if (keyword == "vn" && job_.wants_looks()) {
            normals_.push_back(loose_vector());
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            (keyword == "o" ? object_ : keyword == "g" ? group_ : material_) = as_utf8(std::string(text_.rest()));
            group_ = keyword == "o" || group_ == object_ ? "" : group_;
            batch_ = nullptr;
        } else if (keyword == "mtllib") {
            libraries_.emplace(text_.rest());
        }
    }

    /// Of what is only drawn, nothing is refused.
    Vec3 loose_vector() {
        Vec3 vector(0);
        for (int axis = 0; axis < 3; ++axis) {
            const double value = number_in(text_.word()).value_or(0);
            vector[axis] = std::abs(value) < limits::distance ? static_cast<float>(value) : 0;
        }
        return vector;
    }

    void read_position() {
        if (positions_.size() == 3 * limits::triangles) {
            job_.source.fail(over_limit("the model", 3 * limits::triangles, "vertices"));
        }
        // A fourth number is a weight for curves. Three or four more are a colour.
        std::array<float, 6> numbers{};
        std::size_t count = 0;
        for (std::string_view word = text_.word(); count < numbers.size() && !word.empty(); word = text_.word()) {
            const std::optional<double> number = number_in(word);
            if (!number && count < 3) {
                fail(text_.line(), in_quotes(as_utf8(std::string(word))) + " is not a number");
            }
            numbers[count++] = static_cast<float>(std::clamp(number.value_or(0), -1e30, 1e30));
        }
        if (count < 3) {
            fail(text_.line(), "a vertex needs three numbers, with spaces between them");
        }
        positions_.emplace_back(numbers[0], numbers[1], numbers[2]);
        if (count == numbers.size() && job_.wants_looks()) {
            const Vec3 color(numbers[3], numbers[4], numbers[5]);
            const float full = std::max({color.x, color.y, color.z}) > 1.5F ? 255 : 1;
            colors_.resize(positions_.size(), Vec3(1));
            colors_.back() = glm::pow(glm::clamp(color / full, 0.0F, 1.0F), Vec3(2.2F));
        }
    }

    std::size_t node_named(const std::string& name, std::size_t parent) {
        const auto [entry, is_new] = nodes_.try_emplace({parent, name}, parent);
        if (is_new && !name.empty()) {
            entry->second = job_.add_node({name, parent});
        }
        return entry->second;
    }

    Batch& batch() {
        if (batch_ == nullptr) {
            const auto [material, is_new] = materials_.try_emplace(material_, materials_.size());
            job_.model.materials.resize(materials_.size(), {material_});
            batch_ = &batches_[{node_named(group_, node_named(object_, 0)), material->second}];
        }
        return *batch_;
    }

    [[nodiscard]] Corner corner_of(std::string_view word) const {
        const std::array counts{positions_.size(), uvs_.size(), normals_.size()};
        Corner corner{};
        const char* at = word.data();
        const char* const end = at + word.size();
        for (std::size_t part = 0; part < corner.size() && at < end; ++part) {
            std::int32_t number = 0;
            at = std::from_chars(*at == '+' ? at + 1 : at, end, number).ptr;
            const std::int64_t from_start = number < 0 ? static_cast<std::int64_t>(counts[part]) + 1 + number : number;
            const bool is_whole = at == end || *at == '/';
            at += at == end ? 0 : 1;
            if (part == 0 && (from_start <= 0 || !is_whole)) {
                fail(text_.line(), in_quotes(as_utf8(std::string(word))) + " is not the number of a vertex");
            }
            corner[part] = static_cast<std::uint32_t>(std::max<std::int64_t>(from_start, 0));
        }
        return corner;
    }

    [[nodiscard]] std::ptrdiff_t corner_size() const { return job_.wants_looks() ? 3 : 1; }

    void read_face() {
        face_.clear();
        for (std::string_view word = text_.word(); !word.empty(); word = text_.word()) {
            face_.push_back(corner_of(word));
            job_.count_triangles(face_.size() > 2 ? 1 : 0);
        }
        if (face_.size() > 2) {
            std::deque<std::uint32_t>& numbers = batch().numbers;
            numbers.push_back(static_cast<std::uint32_t>(text_.line()));
            numbers.push_back(static_cast<std::uint32_t>(face_.size()));
            for (const Corner& corner : face_) {
                std::copy_n(corner.begin(), corner_size(), std::back_inserter(numbers));
            }
        }
    }

    std::uint32_t vertex_of(const Corner& corner, Primitive& primitive) {
        // It is shared with the last corner that had this position, if that was alike.
        std::uint32_t& place = places_[corner[0] - 1];
        if (place >= sources_.size() || sources_[place] != corner) {
            place = static_cast<std::uint32_t>(sources_.size());
            sources_.push_back(corner);
            primitive.positions.push_back(positions_[corner[0] - 1]);
            const auto copy = [](const auto& from, std::uint32_t number, auto& to, float otherwise) {
                using Value = std::decay_t<decltype(from[0])>;
                if (!from.empty()) {
                    to.push_back(number > 0 && number <= from.size() ? from[number - 1] : Value(otherwise));
                }
            };
            copy(colors_, corner[0], primitive.colors, 1);
            copy(uvs_, corner[1], primitive.uvs, 0);
            copy(normals_, corner[2], primitive.normals, 0);
        }
        return place;
    }

    Primitive primitive_of(const Batch& batch, std::size_t material) {
        Primitive primitive{material};
        sources_.clear();

        std::vector<DVec3> outline;
        std::vector<std::uint32_t> order;
        for (auto next = batch.numbers.begin(); next != batch.numbers.end();) {
            const std::uint32_t line = *next++;
            const std::uint32_t count = *next++;
            outline.clear();
            face_.assign(count, {});
            for (Corner& corner : face_) {
                next = std::ranges::copy_n(next, corner_size(), corner.begin()).in;
                if (corner[0] > positions_.size()) {
                    fail(line, "the face uses vertex " + std::to_string(corner[0]) + ", but there are only " +
                                   std::to_string(positions_.size()));
                }
                outline.emplace_back(positions_[corner[0] - 1]);
            }
            order = {0, 1, 2};
            order.resize(count == 3 ? 3 : 0);
            if (count > 3 && !triangulate(outline, order)) {
                fail(line, over_limit("the face", limits::concave_corners, "concave corners"));
            }
            for (const std::uint32_t corner : order) {
                primitive.indices.push_back(vertex_of(face_[corner], primitive));
            }
        }
        return primitive;
    }

    ModelJob& job_;
    ObjText text_;
    std::deque<Vec3> positions_;
    std::vector<Vec3> colors_;
    std::vector<Vec2> uvs_;
    std::vector<Vec3> normals_;
    std::string object_;
    std::string group_;
    std::string material_;
    std::set<std::string> libraries_;
    std::map<std::string, std::size_t> materials_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> nodes_;
    std::map<std::pair<std::size_t, std::size_t>, Batch> batches_; ///< By node and material.
    Batch* batch_ = nullptr;
    std::vector<Corner> face_;
    std::vector<std::uint32_t> places_; ///< Of each position, in the primitive that used it last.
    std::vector<Corner> sources_;       ///< Of the present primitive's vertices.
};

} // namespace

void read_obj(ModelJob& job, std::string bytes) {
    ObjReader(job, decoded(std::move(bytes), job.source)).read();
}

} // namespace gambol::io
