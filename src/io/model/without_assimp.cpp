// Takes the place of the files in assimp/, in a build without that library.
#include "io/character/skinned_model.hpp"
#include "io/model/model_file.hpp"

namespace gambol::io {
namespace {

[[noreturn]] void refuse(const Source& source) {
    source.fail("models cannot be read, because Gambol was built without Assimp");
}

} // namespace

Mesh read_model(const Source& source, const DVec3& /*scale*/, const MaterialSurface& /*surface_of*/) {
    refuse(source);
}

std::vector<ModelNode> read_nodes(const Source& source) {
    refuse(source);
}

animation::Character read_skinned_model(const Source& source, std::vector<std::string>& /*notes*/) {
    refuse(source);
}

std::vector<animation::Clip> read_model_clips(const Source& source, const animation::Skeleton& /*skeleton*/) {
    refuse(source);
}

} // namespace gambol::io
