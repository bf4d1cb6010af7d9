#include "io/assimp/import_scene.hpp"

#include "io/assimp/archived_model.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/importerdesc.h>
#include <assimp/scene.h>

namespace gambol::io {
namespace {

/// Assimp offers a damaged file to the readers of all its other formats, and some of those hang on it.
void drop_other_formats(Assimp::Importer& importer) {
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        const aiImporterDesc* format = importer.GetImporterInfo(index);
        const std::string_view extensions = format != nullptr ? format->mFileExtensions : "";
        const bool is_ours = is_model({"model." + std::string(extensions.substr(0, extensions.find(' ')))});
        if (Assimp::BaseImporter* reader = importer.GetImporter(index);
            !is_ours && importer.UnregisterLoader(reader) == aiReturn_SUCCESS) {
            delete reader;
        }
    }
}

} // namespace

const aiScene& import_scene(Assimp::Importer& importer, const Source& model, unsigned steps) {
    check_model(model);
    drop_other_formats(importer);
    read_through_archive(importer, model);
    const aiScene* scene = importer.ReadFile(utf8_of(model.path), steps);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        model.fail("the model is broken: " + in_quotes(importer.GetErrorString()));
    }
    return *scene;
}

} // namespace gambol::io
