#include "sandbox/render/texture_file.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>

namespace gambol::app {
namespace {

std::optional<Image> blank(std::int64_t width, std::int64_t height, int longest_side) {
    if (std::min(width, height) <= 0 || std::max(width, height) > longest_side) {
        return std::nullopt;
    }
    return Image{{static_cast<int>(width), static_cast<int>(height)}, 4, std::vector<std::uint8_t>(4 * width * height)};
}

std::optional<Image> decode_png(std::string_view bytes, int longest_side) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()) == 0) {
        return std::nullopt;
    }
    header.format = PNG_FORMAT_RGBA;
    std::optional<Image> image = blank(header.width, header.height, longest_side);
    const bool read = image && png_image_finish_read(&header, nullptr, image->bytes.data(), 0, nullptr) != 0;
    png_image_free(&header);
    return read ? image : std::nullopt;
}

std::optional<Image> decode_jpeg(std::string_view bytes, int longest_side) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    int width = 0;
    int height = 0;
    int sampling = 0;
    int colors = 0;
    if (!decoder || tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &sampling, &colors) != 0) {
        return std::nullopt;
    }
    std::optional<Image> image = blank(width, height, longest_side);
    const bool read = image && tjDecompress2(decoder.get(), data, bytes.size(), image->bytes.data(), width, 0, height,
                                             TJPF_RGBA, 0) == 0;
    return read ? image : std::nullopt;
}

std::optional<Image> decode_webp(std::string_view bytes, int longest_side) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    int width = 0;
    int height = 0;
    WebPGetInfo(data, bytes.size(), &width, &height);
    std::optional<Image> image = blank(width, height, longest_side);
    const bool read =
        image && WebPDecodeRGBAInto(data, bytes.size(), image->bytes.data(), image->bytes.size(), 4 * width) != nullptr;
    return read ? image : std::nullopt;
}

} // namespace

std::optional<Image> decode_texture(std::string_view bytes, int longest_side) {
    if (bytes.starts_with("RIFF")) {
        return decode_webp(bytes, longest_side);
    }
    return bytes.starts_with("\xFF\xD8") ? decode_jpeg(bytes, longest_side) : decode_png(bytes, longest_side);
}

} // namespace gambol::app
