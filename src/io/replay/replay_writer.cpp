#include "io/replay/neutral_origin.hpp"
#include "io/replay/replay_format.hpp"
#include "net/fields.hpp"

#include <gambol/io/replay.hpp>

namespace gambol {

using namespace io::replay;
using namespace net::detail;

struct ReplayWriter::Parts {
    std::shared_ptr<const io::Origin> origin;
    Profile profile;
    net::Bytes records{};
    net::Bytes input = pack_input({});
    Packed state{};

    void put_state(const State& next) {
        const Packed packed = pack(next);
        put_changes(records, packed, state);
        put(records, hash_of(packed), 8);
        state = packed;
    }
};

ReplayWriter::ReplayWriter(const Scenario& scenario)
    : parts_(std::make_unique<Parts>(Parts{scenario.origin, scenario.profile})) {
    if (!scenario.origin) {
        throw FileError("a replay needs a scenario that was loaded with keep_files");
    }
}
ReplayWriter::ReplayWriter(ReplayWriter&& other) noexcept = default;
ReplayWriter& ReplayWriter::operator=(ReplayWriter&& other) noexcept = default;
ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::place(const State& state) {
    parts_->records.push_back(static_cast<std::byte>(Record::place));
    parts_->put_state(state);
}

void ReplayWriter::add(const State& before, const Input& input, const State& after) {
    if (pack(before) != parts_->state) {
        place(before);
    }
    net::Bytes packed = pack_input(input);
    parts_->records.push_back(static_cast<std::byte>(Record::step));
    put_changes(parts_->records, packed, parts_->input);
    parts_->input = std::move(packed);
    parts_->put_state(after);
}

std::string ReplayWriter::bytes() const {
    const net::Bytes header =
        write_header(neutral_origin(*parts_->origin), parts_->profile, parts_->records.size() + 1);
    net::Bytes numbers;
    put(numbers, format_version, 2);
    put(numbers, header.size(), 8);
    put(numbers, hash_of(header), 8);
    std::string file(signature);
    for (const net::ByteView part : {net::ByteView(numbers), net::ByteView(header), net::ByteView(parts_->records)}) {
        file.append(reinterpret_cast<const char*>(part.data()), part.size());
    }
    file.push_back(static_cast<char>(Record::end));
    return file;
}

} // namespace gambol
