#include "io/files/draft.hpp"

#include "io/files/source.hpp"
#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <random>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gambol::io {
namespace {

using NativePath = const std::filesystem::path::value_type*;

/// A signal handler can take no lock. No command has more than a few drafts at once.
std::array<std::atomic<NativePath>, 16> open_drafts; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void swap_slot(NativePath from, NativePath to) {
    static_cast<void>(std::ranges::any_of(open_drafts, [&](std::atomic<NativePath>& slot) {
        NativePath expected = from;
        return slot.compare_exchange_strong(expected, to);
    }));
}

#ifdef _WIN32
void remove_now(NativePath path) {
    _wunlink(path);
}

bool flush_to_disk(NativePath path) {
    const int file = _wopen(path, _O_WRONLY);
    return file >= 0 && (_commit(file) | _close(file)) == 0;
}
#else
void remove_now(NativePath path) {
    unlink(path);
}

bool flush_to_disk(NativePath path) {
    const int file = open(path, O_RDONLY);
    // Some file systems have nothing to flush.
    const bool flushed = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
    return file >= 0 && close(file) == 0 && flushed;
}
#endif

} // namespace

Draft::Draft(std::filesystem::path path)
    : path_(std::move(path)), target_(follow_links(path_)),
      own_(target_.parent_path() / (".gambol-" + std::to_string(std::random_device()()) + ".part")) {
    swap_slot(nullptr, own_.c_str());
    stream_.open(own_, std::ios::binary);
    if (!stream_) {
        swap_slot(own_.c_str(), nullptr);
        fail(errno);
    }
    std::error_code ignored;
    if (const std::filesystem::file_status status = std::filesystem::status(target_, ignored); exists(status)) {
        std::filesystem::permissions(own_, status.permissions(), ignored);
    }
}

Draft::~Draft() {
    stream_.close();
    remove_now(own_.c_str());
    swap_slot(own_.c_str(), nullptr);
}

void Draft::commit() {
    stream_.close();
    if (!stream_ || !flush_to_disk(own_.c_str())) {
        fail(errno != 0 ? errno : EIO);
    }
    std::error_code error;
    std::filesystem::rename(own_, target_, error);
    if (error) {
        fail(error.default_error_condition().value());
    }
}

void Draft::remove_all() {
    for (const std::atomic<NativePath>& slot : open_drafts) {
        if (const NativePath path = slot.load()) {
            remove_now(path);
        }
    }
}

void Draft::fail(int error) const {
    throw FileError(utf8_of(path_) + ": cannot write it: " + std::generic_category().message(error));
}

} // namespace gambol::io
