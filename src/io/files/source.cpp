#include "io/files/source.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>
#include <array>
#include <fstream>

namespace gambol::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_bytes = 16384;

const BuiltInFile* built_in_file(std::string_view path) {
    const auto found = std::ranges::find(built_in_files(), path, &BuiltInFile::path);
    return found != built_in_files().end() ? &*found : nullptr;
}

std::string too_large(std::size_t max_bytes) {
    return "the file is over the limit of " + std::to_string(max_bytes / limits::mebibyte) + " MiB";
}

[[noreturn]] void refuse(const std::string& asked_at, const std::string& cause) {
    throw FileError(asked_at.empty() ? cause : asked_at + ": " + cause);
}

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

std::string read_from_disk(const Source& source, std::size_t max_bytes, const StartCheck& check_start) {
    std::ifstream stream(source.path, std::ios::binary);
    if (!stream) {
        source.fail("cannot open it: " + std::generic_category().message(errno));
    }
    // A pipe has no size to check beforehand.
    std::string text;
    std::array<char, block_bytes> block{};
    const auto read_block = [&] {
        stream.read(block.data(), block.size());
        text.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        if (text.size() > max_bytes || stream.bad()) {
            source.fail(stream.bad() ? "reading it failed" : too_large(max_bytes));
        }
    };
    read_block();
    if (check_start) {
        check_start(text);
    }
    std::error_code error;
    if (const std::uintmax_t size = fs::file_size(source.path, error); !error) {
        text.reserve(std::min<std::uintmax_t>(size, max_bytes));
    }
    while (stream) {
        read_block();
    }
    return text;
}

/// Whether its bytes come from its archive, and from no disk or built-in file.
bool is_in_archive(const Source& source) {
    return is_sealed(source.archive) || (is_packed(source.archive) && !source.built_in);
}

/// The length of "res:/" and the like at the start of `path`, or 0. One letter is a drive.
std::size_t scheme_length(std::string_view path) {
    const std::size_t slash = path.find('/');
    return slash != std::string_view::npos && slash > 2 && path[slash - 1] == ':' ? slash + 1 : 0;
}

Source locate(std::string_view name_or_path, const SourceQuery& query, const std::shared_ptr<Archive>& archive) {
    if (name_or_path.empty() || name_or_path.find('\0') != std::string_view::npos) {
        refuse(query.asked_at, in_quotes(name_or_path) + " cannot name a " + std::string(query.what));
    }
    std::vector<std::string> names;
    for (const std::string_view folder : query.folders) {
        for (const std::string& name : built_in_names(folder)) {
            if (name == fold_case(name_or_path)) {
                return {path_of(folder) / path_of(name + ".toml"), true, query.asked_at};
            }
            names.push_back(name);
        }
    }
    const fs::path folder = query.from != nullptr ? query.from->folder() : query.folder;
    if (query.from != nullptr && query.from->built_in) {
        return {(folder / path_of(name_or_path)).lexically_normal(), true, query.asked_at};
    }
    Source source =
        is_packed(archive) ? packed_source(folder, name_or_path, archive) : Source{path_in(folder, name_or_path)};
    source.asked_at = query.asked_at;
    if (is_packed(archive) ? source.is_regular() : is_there(source.path)) {
        return source;
    }
    // A file written on Windows may part its folders with backslashes.
    std::string slashed(name_or_path);
    std::ranges::replace(slashed, '\\', '/');
    if (!is_packed(archive) && is_there(path_in(folder, slashed))) {
        source.path = path_in(folder, slashed);
    } else if (!names.empty() && slashed.find_first_of("./") == std::string::npos) {
        const std::vector<std::string_view> known(names.begin(), names.end());
        refuse(query.asked_at, unknown_word(query.what, name_or_path, known));
    }
    return source;
}

} // namespace

std::vector<std::string> built_in_names(std::string_view folder) {
    std::vector<std::string> names;
    for (const BuiltInFile& file : built_in_files()) {
        const fs::path path = path_of(file.path);
        if (path.parent_path() == path_of(folder) && path.extension() == ".toml") {
            names.push_back(utf8_of(path.stem()));
        }
    }
    return names;
}

fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int link = 0; link < most_links && fs::is_symlink(path, error); ++link) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

Source packed_source(const fs::path& folder, std::string_view name, std::shared_ptr<Archive> archive) {
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    const std::string whole = utf8_of(scheme_length(slashed) > 0 ? path_of(slashed) : path_in(folder, slashed));
    const std::size_t root = scheme_length(whole);
    const std::string rest = utf8_of(normal_path(path_of(whole.substr(root))));
    return {.path = path_of(whole.substr(0, root) + rest), .archive = std::move(archive)};
}

fs::path Source::folder() const {
    return (built_in || is_packed(archive) ? path : follow_links(path)).parent_path();
}

std::string Source::name() const {
    std::string text = utf8_of(path);
    // A path keeps only one of a scheme's two slashes.
    if (const std::size_t root = is_packed(archive) ? scheme_length(text) : 0; root > 0) {
        text.insert(root, "/");
    }
    return (built_in ? "built-in " : "") + text;
}

std::string Source::identity() const {
    std::error_code error;
    const fs::path real = built_in || is_in_archive(*this) ? fs::path() : fs::canonical(path, error);
    return real.empty() ? name() : utf8_of(real);
}

std::string Source::reference_from(const fs::path& file) const {
    if (built_in) {
        return utf8_of(path.stem());
    }
    const std::string text = utf8_of(file.empty() ? absolute_path(path) : way_to(path, Source{file}.folder()));
    // A bare word could be a built-in name.
    return text.find_first_of("./") == std::string::npos ? "./" + text : text;
}

void Source::fail(const std::string& cause) const {
    refuse(asked_at, name() + ": " + cause);
}

bool Source::is_regular() const {
    if (is_packed(archive) && !archive->files.contains(name())) {
        if (std::optional<std::string> bytes = archive->read_file(name())) {
            archive->files[name()] = std::move(*bytes);
        }
    }
    std::error_code ignored;
    return is_in_archive(*this) ? archive->files.contains(name()) : fs::is_regular_file(path, ignored);
}

void Source::check(std::size_t max_bytes) const {
    if (is_in_archive(*this)) {
        if (!is_regular()) {
            fail(is_sealed(archive) ? "the replay does not hold this file" : "there is no such file");
        }
        if (archive->files.at(name()).size() > max_bytes) {
            fail(too_large(max_bytes));
        }
        return;
    }
    if (built_in) {
        if (built_in_file(utf8_of(path)) == nullptr) {
            fail("there is no such file");
        }
        return;
    }
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        fail("there is no such file");
    }
    if (error) {
        fail("cannot read it: " + error.message());
    }
    if (fs::is_directory(status)) {
        fail("this is a folder, not a file");
    }
    if (fs::is_regular_file(status) && fs::file_size(path, error) > max_bytes) {
        fail(too_large(max_bytes));
    }
}

std::string Source::read(std::size_t max_bytes, const StartCheck& check_start) const {
    if (draft) {
        return *draft;
    }
    check(max_bytes);
    if (is_in_archive(*this)) {
        const std::string& bytes = archive->files.at(name());
        if (check_start && is_packed(archive)) {
            check_start(std::string_view(bytes).substr(0, block_bytes));
        }
        return bytes;
    }
    std::string text =
        built_in ? std::string(built_in_file(utf8_of(path))->text) : read_from_disk(*this, max_bytes, check_start);
    if (archive) {
        archive->files[name()] = text;
    }
    return text;
}

Source find_source(std::string_view name_or_path, const SourceQuery& query) {
    const std::shared_ptr<Archive>& archive = query.from != nullptr ? query.from->archive : query.archive;
    const Archive::Question question{query.from != nullptr ? query.from->name() : "", std::string(query.what),
                                     std::string(name_or_path)};
    if (is_sealed(archive)) {
        const auto found = archive->answers.find(question);
        if (found == archive->answers.end()) {
            refuse(query.asked_at, "the replay does not hold " + in_quotes(name_or_path));
        }
        return {path_of(found->second.path), found->second.built_in, query.asked_at, archive};
    }
    Source source = locate(name_or_path, query, archive);
    source.archive = archive;
    if (archive) {
        archive->answers[question] = {utf8_of(source.path), source.built_in};
    }
    return source;
}

void SourceChain::enter(const Source& source, std::string_view key) {
    const auto first = std::ranges::find(open_, source.identity(), &Source::identity);
    if (first != open_.end()) {
        std::string cause = in_quotes(key) + " makes a cycle: ";
        for (auto link = first; link != open_.end(); ++link) {
            cause.append(link->name()).append(" -> ");
        }
        refuse(source.asked_at, cause + source.name());
    }
    if (open_.size() == limits::file_depth) {
        source.fail("files lead to files deeper than the limit of " + std::to_string(limits::file_depth));
    }
    if (++entered_ > limits::files) {
        source.fail("this is over the limit of " + std::to_string(limits::files) + " files");
    }
    open_.push_back(source);
    if (!source.built_in) {
        files_.push_back(utf8_of(source.path));
    }
}

} // namespace gambol::io
