#include "io/replay/replay_format.hpp"

#include "math/hashing.hpp"
#include "net/fields.hpp"

#include <algorithm>

namespace gambol::io::replay {

using namespace net::detail;

net::Bytes write_header(const Origin& origin) {
    net::Bytes out;
    put_count(out, state_fields().size());
    for (const Field& field : state_fields()) {
        put_text(out, field.name);
        put_count(out, field.size);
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

std::optional<Header> read_header(net::ByteView bytes) {
    constexpr std::size_t largest_state = 4096;
    Reader reader{bytes};
    const auto repeat = [&](const auto& read_one) {
        for (std::uint64_t left = reader.get_count(); left > 0 && !reader.cut_short; --left) {
            read_one();
        }
    };
    Header header;
    std::size_t state_size = 0;
    repeat([&] {
        header.fields.push_back({reader.get_text(), std::min<std::uint64_t>(reader.get_count(), largest_state + 1)});
        state_size += header.fields.back().size;
    });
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
    return reader.cut_short || state_size > largest_state ? std::nullopt : std::optional(std::move(header));
}

net::Bytes pack_input(const Input& input) {
    net::Bytes out;
    for (const float number : {input.move.x, input.move.y, input.look.yaw, input.look.pitch}) {
        put_float(out, number);
    }
    put(out, input.held.bits, 2);
    put(out, input.pressed.bits, 2);
    return out;
}

Input unpack_input(net::ByteView bytes) {
    Reader reader{bytes};
    Input input;
    for (float* number : {&input.move.x, &input.move.y, &input.look.yaw, &input.look.pitch}) {
        *number = reader.get_float();
    }
    input.held.bits = static_cast<std::uint16_t>(reader.get(2));
    input.pressed.bits = static_cast<std::uint16_t>(reader.get(2));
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
