#include "io/gltf/gltf_file.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"
#include "io/gltf/compression.hpp"
#include "net/bytes.hpp"

#include <charconv>

namespace gambol::io::gltf {

const Json& member(const Json& object, std::string_view key) {
    static const Json none;
    const auto found = object.find(key);
    return found != object.end() ? *found : none;
}

const Json& extension(const Json& object, std::string_view name) {
    return member(member(object, "extensions"), name);
}

std::string text_in(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

std::optional<std::string> data_of(std::string_view uri) {
    if (!uri.starts_with("data:")) {
        return std::nullopt;
    }
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text = path_of_uri(uri.substr(uri.find(',') + 1));
    if (!uri.substr(0, uri.find(',')).ends_with(";base64")) {
        return text;
    }
    std::string bytes;
    std::size_t bits = 0;
    unsigned held = 0;
    for (const char letter : text) {
        if (const std::size_t digit = digits.find(letter); digit != std::string_view::npos) {
            bits = bits << 6U | digit;
            held += 6;
            bytes.append(held / 8, static_cast<char>(bits >> (held % 8)));
            held %= 8;
        }
    }
    return bytes;
}

std::string path_of_uri(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const char* const digits = uri.data() + at + 1;
        unsigned byte = 0;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += is_escape ? static_cast<char>(byte) : uri[at];
        at += is_escape ? 2 : 0;
    }
    return path;
}

File::File(ModelJob& reading, std::string_view bytes) : job(reading) {
    const std::string text(bytes.starts_with("glTF") ? open_binary(bytes) : bytes);
    root = Json::parse(as_utf8(decoded(text, job.source)));
    if (const Json& version = member(member(root, "asset"), "version"); !text_in(version).starts_with("2")) {
        job.source.fail(version.is_null() ? "the model is broken: it is JSON, but not glTF"
                                          : "this is not glTF 2; export it again as that");
    }
}

std::string_view File::open_binary(std::string_view bytes) {
    constexpr std::uint64_t json_chunk = 0x4E4F534A;
    constexpr std::uint64_t binary_chunk = 0x004E4942;
    net::detail::Reader reader{std::as_bytes(std::span(bytes)).subspan(4)};
    if (reader.get(4) == 1) {
        job.source.fail("this is not glTF 2; export it again as that");
    }
    reader.get(4);
    std::string_view json;
    // Other chunks may follow these two.
    for (int chunk = 0; chunk < 2 && (chunk == 0 || reader.left.size() >= 8); ++chunk) {
        const std::uint64_t size = reader.get(4);
        const std::uint64_t kind = reader.get(4);
        const net::ByteView data = reader.take(size);
        if (reader.cut_short) {
            job.fail("it is cut off");
        }
        if (kind == json_chunk || kind == binary_chunk) {
            (kind == json_chunk ? json : binary_chunk_) =
                std::string_view(reinterpret_cast<const char*>(data.data()), data.size());
        }
    }
    return json;
}

std::size_t File::count(const Json& object, const char* key) const {
    const Json& value = key != nullptr ? member(object, key) : object;
    // Two of these can be multiplied.
    constexpr double most = 0xFFFF'FFFF;
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > most || number != std::floor(number)) {
        job.fail((key != nullptr ? in_quotes(key) : "an index") +
                 (value.is_null() ? " is missing" : " is out of range"));
    }
    return static_cast<std::size_t>(number);
}

std::size_t File::count_or(const Json& object, const char* key, std::size_t otherwise) const {
    return member(object, key).is_null() ? otherwise : count(object, key);
}

std::size_t File::place(const char* list, const Json& index) const {
    const std::size_t number = count(index, nullptr);
    if (const Json& items = member(root, list); !items.is_array() || number >= items.size()) {
        job.fail("there is no item " + std::to_string(number) + " in " + in_quotes(list));
    }
    return number;
}

const Json& File::item(const char* list, const Json& index) const {
    return member(root, list)[place(list, index)];
}

std::string_view File::slice(std::string_view bytes, std::size_t offset, std::size_t size) const {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        job.fail("its data runs past the end of a buffer");
    }
    return bytes.substr(offset, size);
}

std::string_view File::buffer(const Json& index) {
    const auto [entry, is_new] = buffers_.try_emplace(place("buffers", index), binary_chunk_);
    if (const Json& named = member(item("buffers", index), "uri"); is_new && named.is_string()) {
        const auto& uri = named.get_ref<const std::string&>();
        if (std::optional<std::string> data = data_of(uri)) {
            entry->second = keep(std::move(*data));
        } else {
            // Some tools write a name as it is, with any % in it.
            const Source file = job.companion(std::array{path_of_uri(uri), uri});
            const auto [known, is_unread] = files_.try_emplace(file.identity());
            entry->second = known->second = is_unread ? keep(job.read(file)) : known->second;
        }
    }
    return entry->second;
}

std::string_view File::range(const Json& of) {
    return slice(buffer(member(of, "buffer")), count_or(of, "byteOffset", 0), count(of, "byteLength"));
}

std::string_view File::view(const Json& index) {
    const Json& described = item("bufferViews", index);
    const Json& older = extension(described, "EXT_meshopt_compression");
    const Json& packing = older.is_null() ? extension(described, "KHR_meshopt_compression") : older;
    if (packing.is_null()) {
        return range(described);
    }
    const auto [entry, is_new] = decoded_views_.try_emplace(place("bufferViews", index));
    if (is_new) {
        const std::size_t size = count(packing, "count") * count(packing, "byteStride");
        if (size > limits::decompressed_bytes - decoded_bytes_) {
            job.source.fail(
                over_limit("the model", limits::decompressed_bytes / limits::mebibyte, "MiB, decompressed"));
        }
        decoded_bytes_ += size;
        entry->second = keep(decode_meshopt(*this, packing, range(packing)));
    }
    return entry->second;
}

} // namespace gambol::io::gltf
