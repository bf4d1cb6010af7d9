#pragma once

#include "io/gltf/gltf_file.hpp"

// Each of these refuses the file in a build without its library.
namespace gambol::io::gltf {

/// `packing` is a buffer view's meshopt extension.
std::string decode_meshopt(const File& file, const Json& packing, std::string_view bytes);

struct DracoMesh {
    std::vector<std::uint32_t> indices;
    std::map<std::string, Accessor> attributes;
};

/// `packing` is the Draco extension of `primitive`.
DracoMesh decode_draco(File& file, const Json& primitive, const Json& packing);

} // namespace gambol::io::gltf
