#include "io/files/limits.hpp"
#include "io/files/source.hpp"
#include "io/files/text.hpp"
#include "io/replay/recorded_layout.hpp"
#include "io/scene/scenario_file.hpp"
#include "net/fields.hpp"

#include <gambol/io/replay.hpp>

#include <algorithm>

namespace gambol {

using namespace io::replay;
using namespace net::detail;

namespace {

void check_signature(std::string_view start, const std::string& name) {
    if (!start.starts_with(signature)) {
        throw FileError(name + (start.empty()                  ? ": the file is empty"
                                : signature.starts_with(start) ? ": the replay is cut off before its first tick"
                                                               : ": this is not a Gambol replay"));
    }
}

} // namespace

struct ReplayReader::Parts {
    std::string bytes;
    std::string name;
    Scenario scenario{};
    std::uint64_t version = 0;
    std::optional<RecordedLayout> layout{};
    net::ByteView records{};
    Tick ticks = 0;
    bool cut_off = false;
    bool is_whole = false; ///< It has as many bytes as it was written with.

    Reader reader{};
    bool has_ended = false;
    Tick tick = 0;
    net::Bytes input{};
    net::Bytes state{}; ///< In the recording release's layout.

    [[noreturn]] void fail(const std::string& cause) const { throw FileError(name + ": " + cause); }

    Header open() {
        check_signature(bytes, name);
        Reader file{std::as_bytes(std::span(bytes)).subspan(signature.size())};
        version = file.get(2);
        if (version > format_version) {
            fail("this replay has format " + std::to_string(version) + ", from a later release; this one reads up to " +
                 std::to_string(format_version));
        }
        const std::uint64_t size = file.get(8);
        const std::uint64_t hash = file.get(8);
        const net::ByteView stored = file.take(size);
        if (file.cut_short) {
            fail("the replay is cut off before its first tick");
        }
        std::optional<Header> header = hash == hash_of(stored) ? read_header(stored, version) : std::nullopt;
        if (!header) {
            fail("the replay's scene is damaged");
        }
        records = file.left;
        is_whole = header->record_bytes && records.size() >= *header->record_bytes;
        return std::move(*header);
    }

    void rewind() {
        reader = {records};
        has_ended = false;
        tick = 0;
        input = pack_input({});
        input.resize(version > 1 ? input.size() : first_input_size);
        std::ranges::fill(state, std::byte{0});
    }

    std::optional<ReplayFrame> next() {
        const bool first = reader.left.size() == records.size();
        const auto record = has_ended ? Record::end : static_cast<Record>(reader.get(1));
        has_ended = record == Record::end;
        if (has_ended || (reader.cut_short && !is_whole)) {
            return std::nullopt;
        }
        const bool stepped = record == Record::step && !first;
        const bool whole = (stepped ? get_changes(reader, input) : record == Record::place) &&
                           get_changes(reader, state) && reader.get(8) == hash_of(state);
        if (reader.cut_short && !is_whole) {
            return std::nullopt;
        }
        const ReplayFrame frame{stepped, unpack_input(input), layout->read(state)};
        if (const Status status = whole ? net::validate(frame.state) : Status{"a record does not match its hash"};
            !status.ok()) {
            fail("the replay is damaged after tick " + std::to_string(tick) + ": " + status.error);
        }
        tick += stepped ? 1 : 0;
        return frame;
    }
};

ReplayReader::ReplayReader(std::string bytes, std::string name, const ReplayOptions& options)
    : parts_(std::make_unique<Parts>(Parts{std::move(bytes), std::move(name)})) {
    Parts& parts = *parts_;
    Header header = parts.open();
    header.origin.base = std::make_shared<const Profile>(options.base);
    parts.layout.emplace(header, parts.version, options.base);
    parts.state.resize(header.state_size);
    parts.rewind();
    const std::optional<ReplayFrame> first = parts.next();
    if (!first) {
        parts.fail("the replay is cut off before its first tick");
    }
    while (parts.next()) {
    }
    parts.ticks = parts.tick;
    parts.cut_off = parts.reader.cut_short;
    if (!parts.reader.left.empty()) {
        parts.fail("the replay is damaged after tick " + std::to_string(parts.tick) + ": it goes on past its end");
    }
    parts.rewind();
    try {
        parts.scenario = io::read_scenario(header.origin);
    } catch (const FileError& error) {
        parts.fail(error.what());
    }
    Scenario& scenario = parts.scenario;
    scenario.duration = static_cast<double>(parts.ticks) / scenario.tick_rate;
    scenario.spawn = Spawn{.position = first->state.position, .look = first->state.look};
    scenario.inputs.clear();
    scenario.actions.clear();
    scenario.expectations.clear();
    scenario.files.clear();
    scenario.notes.clear();
}
ReplayReader::ReplayReader(ReplayReader&& other) noexcept = default;
ReplayReader& ReplayReader::operator=(ReplayReader&& other) noexcept = default;
ReplayReader::~ReplayReader() = default;

const Scenario& ReplayReader::scenario() const {
    return parts_->scenario;
}

Tick ReplayReader::ticks() const {
    return parts_->ticks;
}

bool ReplayReader::cut_off() const {
    return parts_->cut_off;
}

std::optional<ReplayFrame> ReplayReader::next() {
    return parts_->next();
}

void ReplayReader::rewind() {
    parts_->rewind();
}

std::string_view ReplayReader::first_difference(const State& state) const {
    return parts_->layout->first_difference(parts_->state, state);
}

ReplayReader load_replay(std::string_view utf8_path, const ReplayOptions& options) {
    const std::string name(utf8_path);
    const auto check_start = [&](std::string_view start) { check_signature(start, name); };
    return {io::Source{io::path_of(name)}.read(io::limits::replay_bytes, check_start), name, options};
}

} // namespace gambol
