#include "cli/output_file.hpp"

#include "io/files/replace_file.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/replay/replay_format.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>
#include <array>
#include <csignal>

namespace gambol::app {
namespace {

namespace fs = std::filesystem;

struct KnownOutput {
    OutputKind kind;
    std::string_view ending;
    std::string_view what;
    std::string_view start; ///< Of such a file, as this program writes it.
};

constexpr std::array<KnownOutput, 4> known_outputs{
    {{OutputKind::csv, ".csv", "a trace", "tick,time,"},
     {OutputKind::png, ".png", "a PNG picture", "\x89PNG"},
     {OutputKind::replay, ".replay", "a replay", io::replay::signature},
     {OutputKind::svg, ".svg", "an SVG drawing", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg "}}};

/// Such a name stands for a file that is open already. Replacing that file would cut off whoever holds it.
bool names_a_descriptor(const fs::path& path) {
    const std::string name = io::utf8_of(path.lexically_normal());
    return name == "/dev/stderr" || name.starts_with("/dev/fd/") || name.starts_with("/proc/self/fd/");
}

void end_by_signal(int number) {
    io::Draft::remove_all();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// A signal that is ignored or handled already does not end the program on the spot, and is left so.
void remove_drafts_on_signals() {
    for (const int number : {SIGINT, SIGTERM,
#ifndef _WIN32
                             SIGHUP, SIGPIPE, SIGQUIT, SIGXFSZ
#endif
         }) {
        if (const auto before = std::signal(number, end_by_signal); before != SIG_DFL) {
            std::signal(number, before);
        }
    }
}

bool starts_with(const fs::path& file, std::string_view start) {
    std::string bytes(start.size(), '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return bytes == start;
}

} // namespace

OutputFile::OutputFile(std::string utf8_path) : name_(std::move(utf8_path)) {
    const fs::path target = io::path_of(name_);
    std::error_code error;
    const fs::file_status status = fs::status(target, error);
    if (name_ == "-" || name_ == "/dev/stdout" || name_ == "/dev/fd/1" ||
        (fs::is_regular_file(status) && fs::equivalent(target, "/dev/stdout", error))) {
        stream_ = &std::cout;
        return;
    }
    if (fs::is_directory(status)) {
        fail("it is a folder");
    }
    if (status.type() != fs::file_type::not_found) {
        // Opening to append changes nothing, and shows whether the file may be written.
        file_.open(target, std::ios::binary | std::ios::app);
        check();
        if (!fs::is_regular_file(status) || names_a_descriptor(target)) {
            return;
        }
        file_.close();
    }
    remove_drafts_on_signals();
    stream_ = &draft_.emplace(target).stream();
}

void OutputFile::write(std::string_view text) {
    *stream_ << text;
    check();
}

void OutputFile::commit() {
    stream_->flush();
    check();
    if (draft_) {
        draft_->commit();
    }
}

void OutputFile::fail(const std::string& cause) const {
    throw FileError(name_ + ": cannot write it: " + cause);
}

void OutputFile::check() const {
    if (stream_->fail()) {
        fail(std::generic_category().message(errno));
    }
}

bool looks_like_an_input(const std::string& name) {
    const std::string folded = io::fold_case(name);
    // A glTF model keeps its buffers in .bin files.
    return folded.ends_with(".toml") || folded.ends_with(".bin") || io::is_model({io::path_of(name)});
}

void refuse_to_replace(std::span<const std::string> inputs, const std::string& output, OutputKind kind,
                       const std::string& cause) {
    std::error_code error;
    const auto is_output = [&](const std::string& input) {
        return fs::equivalent(io::path_of(output), io::path_of(input), error);
    };
    if (std::ranges::any_of(inputs, is_output)) {
        throw FileError(output + ": " + cause);
    }
    if (!fs::is_regular_file(io::path_of(output), error)) {
        return;
    }
    const fs::path path = io::path_of(output);
    const bool is_open = output == "/dev/stdout" || names_a_descriptor(path);
    const std::string target = is_open ? output : io::utf8_of(io::follow_links(path));
    if (looks_like_an_input(output) || looks_like_an_input(target)) {
        throw FileError(output + ": it looks like a file to read, so it is not replaced");
    }
    for (const KnownOutput& other : known_outputs) {
        if (other.kind != kind && (io::fold_case(output).ends_with(other.ending) ||
                                   io::fold_case(target).ends_with(other.ending) || starts_with(path, other.start))) {
            throw FileError(output + ": it looks like " + std::string(other.what) + ", so it is not replaced");
        }
    }
}

} // namespace gambol::app
