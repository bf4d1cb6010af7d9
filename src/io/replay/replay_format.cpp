#include "io/replay/replay_format.hpp"

#include "math/hashing.hpp"
#include "net/fields.hpp"

#include <algorithm>

namespace gambol::io::replay {

using namespace net::detail;

net::Bytes write_header(const Origin& origin, const Profile& profile, std::size_t record_bytes) {
    net::Bytes out;
    put_count(out, record_bytes);
    const std::vector<StoredField> fields = stored_fields(profile);
    put_count(out, sizeof(State));
    put_count(out, fields.size());
    for (const StoredField& field : fields) {
        put_text(out, field.name);
        for (const std::size_t number : {field.size, field.offset, std::size_t{field.during}}) {
            put_count(out, number);
        }
    }
    const std::vector<std::string> names = mask_names(profile);
    put_count(out, names.size());
    for (const std::string& name : names) {
        put_text(out, name);
    }
    for (const std::string& text : {origin.name_or_path, origin.profile, origin.swapped_profile}) {
        put_text(out, text);
    }
    put_float(out, origin.model_scale);
    put_count(out, origin.archive->answers.size());
    for (const auto& [question, answer] : origin.archive->answers) {
        for (const std::string& text : question) {
            put_text(out, text);
        }
        put_text(out, answer.path);
        put(out, answer.built_in ? 1 : 0, 1);
    }
    put_count(out, origin.archive->files.size());
    for (const auto& [name, contents] : origin.archive->files) {
        put_text(out, name);
        put_text(out, contents);
    }
    return out;
}

std::optional<Header> read_header(net::ByteView bytes, std::uint64_t version) {
    constexpr std::size_t largest_state = 4096;
    Reader reader{bytes};
    const auto repeat = [&](const auto& read_one) {
        for (std::uint64_t left = reader.get_count(); left > 0 && !reader.cut_short; --left) {
            read_one();
        }
    };
    Header header;
    const auto get_size = [&] { return std::min<std::size_t>(reader.get_count(), largest_state + 1); };
    header.record_bytes = version > 1 ? std::optional(reader.get_count()) : std::nullopt;
    header.state_size = version > 1 ? get_size() : 0;
    repeat([&] {
        StoredField& field = header.fields.emplace_back(StoredField{.name = reader.get_text(), .size = get_size()});
        // In format 1 they lie end to end.
        field.offset = version > 1 ? get_size() : std::exchange(header.state_size, header.state_size + field.size);
        field.during = version > 1 ? static_cast<NameId>(reader.get_count()) : 0;
    });
    if (version > 1) {
        repeat([&] { header.mask_names.push_back(reader.get_text()); });
    }
    Origin& origin = header.origin;
    for (std::string* text : {&origin.name_or_path, &origin.profile, &origin.swapped_profile}) {
        *text = reader.get_text();
    }
    origin.model_scale = reader.get_float();
    origin.archive = std::make_shared<Archive>(Archive{.sealed = true});
    repeat([&] {
        const Archive::Question question{reader.get_text(), reader.get_text(), reader.get_text()};
        origin.archive->answers[question] = {reader.get_text(), reader.get(1) != 0};
    });
    repeat([&] {
        const std::string name = reader.get_text();
        origin.archive->files[name] = reader.get_text();
    });
    const auto is_inside = [&](const StoredField& field) { return field.offset + field.size <= header.state_size; };
    const bool fits = header.state_size <= largest_state && header.fields.size() <= largest_state &&
                      header.mask_names.size() <= MoveMask::capacity && std::ranges::all_of(header.fields, is_inside);
    return !reader.cut_short && fits ? std::optional(std::move(header)) : std::nullopt;
}

net::Bytes pack_input(const Input& input) {
    net::Bytes out;
    for (const float number : {input.move.x, input.move.y, input.look.yaw, input.look.pitch}) {
        put_float(out, number);
    }
    put(out, input.held.bits, 4);
    put(out, input.pressed.bits, 4);
    out.insert(out.end(), input.game.bytes.begin(), input.game.bytes.end());
    return out;
}

Input unpack_input(net::ByteView bytes) {
    Reader reader{bytes};
    Input input;
    for (float* number : {&input.move.x, &input.move.y, &input.look.yaw, &input.look.pitch}) {
        *number = reader.get_float();
    }
    const std::size_t width = bytes.size() == first_input_size ? 2 : 4;
    input.held.bits = static_cast<std::uint32_t>(reader.get(width));
    input.pressed.bits = static_cast<std::uint32_t>(reader.get(width));
    std::ranges::copy(reader.left, input.game.bytes.begin());
    return input;
}

std::uint64_t hash_of(net::ByteView bytes) {
    std::uint64_t hash = 0;
    for (Reader reader{bytes}; !reader.left.empty();) {
        hash = detail::mix_hash(hash, reader.get(std::min<std::size_t>(reader.left.size(), 8)));
    }
    return hash;
}

} // namespace gambol::io::replay
