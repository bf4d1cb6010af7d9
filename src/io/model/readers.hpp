#pragma once

#include "io/model/model.hpp"

#include <map>

// The readers of each format, and what they share.
namespace gambol::io {

/// A model that is being read.
struct ModelJob {
    const Source& source;
    Detail detail;
    Model model{};
    std::size_t triangles = 0;

    [[nodiscard]] bool wants_looks() const { return model.has_looks; }
    [[noreturn]] void fail(const std::string& cause) const { source.fail("the model is broken: " + cause); }
    /// Throws once they are over the limit.
    void count_triangles(std::size_t added);
    /// Likewise. Returns its index.
    std::size_t add_node(ModelNode node);

    /// A file that the model names, by the first of these paths at which there is one, or else by the first.
    [[nodiscard]] Source companion(std::span<const std::string> paths) const;
    /// The bytes of such a file. It throws unless that is a regular one.
    std::string read(const Source& file);
    /// The texture in the file at `path`, or near the model by its name. Nothing, with a note, if there is none.
    std::optional<std::size_t> add_texture_file(const std::string& path);

    std::map<std::string, std::optional<std::size_t>> texture_files{};
};

void read_obj(ModelJob& job, std::string bytes);
void read_gltf(ModelJob& job, const std::string& bytes);
void read_fbx(ModelJob& job, const std::string& bytes);

} // namespace gambol::io
