#pragma once

#include "io/files.hpp"

#include <gambol/io/scenario.hpp>

#include <nlohmann/json.hpp>

namespace gambol::test {

using Json = nlohmann::json;

/// Builds a glTF file with one buffer and one scene. Each function returns the index of what it adds.
class GltfWriter {
public:
    Json root{{"asset", {{"version", "2.0"}}}, {"scene", 0}, {"scenes", {{{"nodes", Json::array()}}}}};
    std::string buffer;

    std::size_t add(const char* list, Json item) {
        root[list].push_back(std::move(item));
        return root[list].size() - 1;
    }

    std::size_t view(std::string_view bytes) {
        buffer.resize((buffer.size() + 3) / 4 * 4);
        buffer += bytes;
        return add("bufferViews",
                   {{"buffer", 0}, {"byteOffset", buffer.size() - bytes.size()}, {"byteLength", bytes.size()}});
    }

    template <class Number = float>
    std::size_t accessor(const std::vector<Number>& numbers, int width, bool normalized = false) {
        const int type =
            std::is_floating_point_v<Number> ? 5126 : 5118 + 2 * int{sizeof(Number)} + std::is_unsigned_v<Number>;
        Json made{
            {"bufferView", view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)})},
            {"componentType", type},
            {"count", numbers.size() / width},
            {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}};
        if (normalized) {
            made["normalized"] = true;
        }
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            Json& least = made["min"][index % width];
            Json& most = made["max"][index % width];
            least = least.is_null() ? numbers[index] : std::min(least.get<Number>(), numbers[index]);
            most = most.is_null() ? numbers[index] : std::max(most.get<Number>(), numbers[index]);
        }
        return add("accessors", std::move(made));
    }

    std::size_t material(const std::string& name, const Vec3& color) {
        const auto shown = [](float share) { return std::round(share * 100.0) / 100; };
        return add("materials", {{"name", name},
                                 {"pbrMetallicRoughness",
                                  {{"baseColorFactor", {shown(color.x), shown(color.y), shown(color.z), 1}},
                                   {"metallicFactor", 0}}}});
    }

    std::size_t mesh(const Json& attributes, Json more = Json::object()) {
        more["attributes"] = attributes;
        return add("meshes", {{"primitives", {more}}});
    }

    /// A metre on each side, about its origin.
    std::size_t cube(const Json& material = {}) {
        if (cube_.is_null()) {
            std::vector<float> corners(24);
            for (int corner = 0; corner < 24; ++corner) {
                corners[corner] = (corner / 3 >> corner % 3 & 1) != 0 ? 0.5F : -0.5F;
            }
            cube_ = {{"attributes", {{"POSITION", accessor(corners, 3)}}}};
            cube_["indices"] = accessor<std::uint8_t>({0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6},
                                                      1);
        }
        Json primitive = cube_;
        if (!material.is_null()) {
            primitive["material"] = material;
        }
        return add("meshes", {{"primitives", {primitive}}});
    }

    std::size_t node(const std::string& name, const DVec3& place, Json more = Json::object(), const Json& parent = {}) {
        more.update({{"name", name}, {"translation", {place.x, place.y, place.z}}});
        const std::size_t index = add("nodes", std::move(more));
        (parent.is_null() ? root["scenes"][0]["nodes"] : root["nodes"][parent.get<std::size_t>()]["children"])
            .push_back(index);
        return index;
    }

    std::size_t box(const std::string& name, const DVec3& center, const DVec3& size, const Json& extras = {},
                    const Json& material = {}, const Json& parent = {}) {
        Json more{{"mesh", cube(material)}, {"scale", {size.x, size.y, size.z}}};
        if (!extras.is_null()) {
            more["extras"] = extras;
        }
        return node(name, center, more, parent);
    }

    void animate(std::size_t target, const std::string& path, const std::vector<float>& times, std::size_t values,
                 const char* interpolation = "LINEAR") {
        const std::size_t input = accessor(times, 1);
        add("animations", {{"name", root["nodes"][target]["name"].get<std::string>() + "Action"},
                           {"samplers", {{{"input", input}, {"output", values}, {"interpolation", interpolation}}}},
                           {"channels", {{{"sampler", 0}, {"target", {{"node", target}, {"path", path}}}}}}});
    }

    /// With its buffer in it, unless that is at `uri`.
    [[nodiscard]] std::string text(const std::string& uri = "") const {
        Json whole = root;
        whole["buffers"][0] = {{"byteLength", buffer.size()},
                               {"uri", uri.empty() ? "data:application/octet-stream;base64," + base64() : uri}};
        return whole.dump(1) + "\n";
    }

    [[nodiscard]] Scenario load(const ScenarioOptions& options = {}) const {
        Folder folder;
        return load_scenario(folder.write("m.gltf", text()), options);
    }

private:
    [[nodiscard]] std::string base64() const {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::string coded;
        for (std::size_t bit = 0; bit < 8 * buffer.size(); bit += 6) {
            const unsigned pair =
                static_cast<unsigned char>(buffer[bit / 8]) * 256U + static_cast<unsigned char>(buffer[bit / 8 + 1]);
            coded += digits[pair >> (10 - bit % 8) & 63U];
        }
        return coded + std::string((4 - coded.size() % 4) % 4, '=');
    }

    Json cube_;
};

/// Of a body's triangles, in the level.
inline std::vector<DVec3> corners_of(const LevelBody& body) {
    const Mesh& mesh = *std::get<MeshShape>(body.shape).mesh;
    std::vector<DVec3> corners;
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t index : triangle) {
            corners.push_back(body.position + DVec3(body.rotation * mesh.vertices[index]));
        }
    }
    return corners;
}

inline testing::AssertionResult is_near(const DVec3& found, const DVec3& wanted, double within = 1e-4) {
    return glm::distance(found, wanted) < within
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << "it is " << found.x << " " << found.y << " " << found.z;
}

} // namespace gambol::test
