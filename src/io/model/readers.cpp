#include "io/model/readers.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>

namespace gambol::io {

void ModelJob::count_triangles(std::size_t added) {
    if (added > limits::triangles - triangles) {
        source.fail(over_limit("the model", limits::triangles, "triangles"));
    }
    triangles += added;
}

std::size_t ModelJob::add_node(ModelNode node) {
    if (model.nodes.size() == limits::nodes) {
        source.fail(over_limit("the model", limits::nodes, "nodes"));
    }
    model.nodes.push_back(std::move(node));
    return model.nodes.size() - 1;
}

Source ModelJob::companion(std::span<const std::string> paths) const {
    // Only a replay of the first release holds such files. No archive takes a copy of one.
    const auto beside = [&](std::string path) {
        if (is_packed(source.archive)) {
            return packed_source(source.path.parent_path(), path, source.archive);
        }
        std::ranges::replace(path, '\\', '/');
        return Source{path_in(source.path.parent_path(), path), false, source.name(),
                      is_sealed(source.archive) ? source.archive : nullptr};
    };
    const auto found = std::ranges::find_if(paths, &Source::is_regular, beside);
    Source file = beside(found != paths.end() ? *found : paths.front());
    if (source.archive && !source.archive->sealed) {
        source.archive->companions.insert(file.name());
    }
    return file;
}

std::string ModelJob::read(const Source& file) {
    file.check(limits::model_bytes);
    if (!file.is_regular()) {
        file.fail("it is not a regular file");
    }
    model.files.push_back(file.name());
    return file.read(limits::model_bytes);
}

std::optional<std::size_t> ModelJob::add_texture_file(const std::string& path) {
    const auto [entry, is_new] = texture_files.try_emplace(path);
    if (is_new) {
        // A file often keeps the path that the texture had on its maker's machine.
        const std::string name = path.substr(path.find_last_of("/\\") + 1);
        try {
            std::string bytes = read(companion(std::array{path, name, "textures/" + name, "Textures/" + name}));
            entry->second = model.textures.size();
            model.textures.push_back({as_utf8(path), std::move(bytes)});
        } catch (const FileError&) {
            model.notes.push_back("The texture " + in_quotes(as_utf8(path)) + " is missing.");
        }
    }
    return entry->second;
}

} // namespace gambol::io
