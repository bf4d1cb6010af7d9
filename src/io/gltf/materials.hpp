#pragma once

#include "io/gltf/gltf_file.hpp"

#include <glm/mat3x2.hpp>

namespace gambol::io::gltf {

/// Reads each material into the model when it is first used. A fault in one costs only its looks.
class Materials {
public:
    struct Use {
        std::size_t material = 0; ///< In the model.
        std::size_t uv_set = 0;
        glm::dmat3x2 uv_transform{1};
    };

    explicit Materials(File& file) : file_(file) {}

    /// `index` is null for the default one.
    const Use& use(const Json& index);

private:
    void paint(const Json& described, ModelMaterial& material, Use& use);
    std::optional<std::size_t> texture(const Json& described);

    File& file_;
    std::map<const Json*, Use> uses_;
    std::map<std::size_t, std::optional<std::size_t>> images_;
};

/// A list of numbers as a vector; `otherwise` if it is null.
template <class Vector> Vector vector_in(const Json& list, Vector otherwise) {
    for (int index = 0; index < Vector::length() && !list.is_null(); ++index) {
        otherwise[index] = list.at(index).get<typename Vector::value_type>();
    }
    return otherwise;
}

} // namespace gambol::io::gltf
