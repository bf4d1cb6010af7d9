#pragma once

#include "io/model/readers.hpp"

#include <nlohmann/json.hpp>

#include <deque>

namespace gambol::io::gltf {

using Json = nlohmann::json;

/// An object's member; null if it has none.
const Json& member(const Json& object, std::string_view key);
/// A member of its `extensions`, likewise.
const Json& extension(const Json& object, std::string_view name);
/// Empty unless it is text.
std::string text_in(const Json& value);

/// A typed view of a buffer. It decodes nothing until it is asked, so that one that many share costs nothing.
struct Accessor {
    /// By glTF's numbers.
    enum class Type : std::uint16_t { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

    Type type = Type::f32;
    std::size_t count = 0;
    std::size_t components = 0;
    bool normalized = false;
    std::string_view bytes{}; ///< Empty if it is all zeros.
    std::size_t stride = 0;
    // The elements that are replaced.
    Type sparse_type = Type::u32;
    std::string_view sparse_indices{};
    std::string_view sparse_values{};

    /// Four of an element's components, from `first`. Those that it lacks are 0.
    [[nodiscard]] glm::dvec4 at(std::size_t element, std::size_t first = 0) const;
};

std::size_t size_of(Accessor::Type type);

/// The JSON of a glTF or GLB file, and its buffers, each of which is read when it is first needed.
class File {
public:
    /// `bytes` must outlive it.
    File(ModelJob& reading, std::string_view bytes);

    ModelJob& job;
    Json root;

    /// A whole number that is not negative.
    [[nodiscard]] std::size_t count(const Json& object, const char* key) const;
    [[nodiscard]] std::size_t count_or(const Json& object, const char* key, std::size_t otherwise) const;
    /// `index` as a place in one of the root's lists.
    [[nodiscard]] std::size_t place(const char* list, const Json& index) const;
    [[nodiscard]] const Json& item(const char* list, const Json& index) const;

    /// It refuses one with fewer than `components`.
    Accessor accessor(const Json& index, std::size_t components);
    /// The bytes of a buffer view, decompressed.
    std::string_view view(const Json& index);
    /// Keeps bytes for as long as the file.
    std::string_view keep(std::string bytes) { return kept_.emplace_back(std::move(bytes)); }

private:
    std::string_view open_binary(std::string_view bytes);
    std::string_view buffer(const Json& index);
    [[nodiscard]] std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) const;
    std::string_view range(const Json& of);
    [[nodiscard]] Accessor::Type type_of(const Json& object) const;

    std::string_view binary_chunk_;
    std::deque<std::string> kept_;
    std::map<std::string, std::string_view> files_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<std::size_t, std::string_view> decoded_views_;
    std::size_t decoded_bytes_ = 0;
};

/// The bytes of a `data:` URI; nothing for any other.
std::optional<std::string> data_of(std::string_view uri);
/// With each `%20` and the like as the byte that it stands for.
std::string path_of_uri(std::string_view uri);

} // namespace gambol::io::gltf
