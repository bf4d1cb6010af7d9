#include "io/assimp/archived_model.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>

namespace gambol::io {
namespace {

class ArchiveFiles final : public Assimp::IOSystem {
public:
    explicit ArchiveFiles(Source model) : model_(std::move(model)) {}

    bool Exists(const char* path) const override { return find(path) != nullptr; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        const std::string* bytes = find(path);
        return bytes != nullptr
                   ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                   : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    /// Assimp tries several spellings of a path, so a missing file is no error here.
    const std::string* find(const char* path) const {
        const Source source{path_of(path), model_.built_in, model_.asked_at, model_.archive};
        std::map<std::string, std::string>& files = model_.archive->files;
        try {
            if (!files.contains(source.name())) {
                static_cast<void>(source.read(limits::model_bytes));
            }
        } catch (const FileError&) {
            return nullptr;
        }
        return &files.at(source.name());
    }

    Source model_;
};

} // namespace

void read_through_archive(Assimp::Importer& importer, const Source& model) {
    if (model.archive) {
        // The importer owns it.
        importer.SetIOHandler(new ArchiveFiles(model));
    }
}

} // namespace gambol::io
