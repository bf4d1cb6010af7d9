#include "sandbox/render/lettering.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace gambol::app {
namespace {

/// Pixels.
constexpr float finest_line = 64;
constexpr float coarsest_line = 8;
constexpr float largest_side = 2048;
/// Lines of text.
constexpr Vec2 margin{0.55F, 0.3F};

Vec2 measure(std::string_view text, float line) {
    const ImVec2 size = ImGui::GetFont()->CalcTextSizeA(line, FLT_MAX, 0, text.data(), text.data() + text.size());
    return {size.x, size.y};
}

/// Copies a glyph out of ImGui's atlas, whose own texture has no mipmaps and would shimmer at a distance.
void stamp(Image& image, const ImFontGlyph& glyph, const Vec2& pen) {
    ImTextureData& atlas = *ImGui::GetIO().Fonts->TexData;
    const Vec2 atlas_size(atlas.Width, atlas.Height);
    const glm::ivec2 from(glm::round(Vec2{glyph.U0, glyph.V0} * atlas_size));
    const glm::ivec2 size = glm::ivec2(glm::round(Vec2{glyph.U1, glyph.V1} * atlas_size)) - from;
    const glm::ivec2 to(glm::round(pen + Vec2{glyph.X0, glyph.Y0}));
    for (int y = std::max(0, -to.y); y < std::min(size.y, image.size.height - to.y); ++y) {
        for (int x = std::max(0, -to.x); x < std::min(size.x, image.size.width - to.x); ++x) {
            const auto* texel = static_cast<const std::uint8_t*>(atlas.GetPixelsAt(from.x + x, from.y + y));
            std::uint8_t& ink = image.bytes[(to.y + y) * image.size.width + to.x + x];
            ink = std::max(ink, texel[atlas.BytesPerPixel - 1]);
        }
    }
}

void stamp_line(Image& image, std::string_view text, float line, float top) {
    ImFontBaked& font = *ImGui::GetFont()->GetFontBaked(line, 1);
    Vec2 pen{(static_cast<float>(image.size.width) - measure(text, line).x) / 2, top};
    while (!text.empty()) {
        unsigned letter = 0;
        text.remove_prefix(std::max(1, ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size())));
        const ImFontGlyph glyph = *font.FindGlyph(static_cast<ImWchar>(letter));
        if (glyph.Visible != 0) {
            stamp(image, glyph, pen);
        }
        pen.x += glyph.AdvanceX;
    }
}

} // namespace

Lettering set_in_type(std::string_view text) {
    const Vec2 rough = measure(text, finest_line) / finest_line + 2.0F * margin;
    const float line = std::clamp(std::floor(largest_side / std::max(rough.x, rough.y)), coarsest_line, finest_line);
    const Vec2 pixels = glm::min(glm::ceil(measure(text, line) + 2.0F * margin * line), largest_side);

    Lettering lettering{.extent = pixels / line};
    Image& ink = lettering.ink;
    ink = {.size = {static_cast<int>(pixels.x), static_cast<int>(pixels.y)}, .channels = 1};
    ink.bytes.resize(static_cast<std::size_t>(ink.size.width) * ink.size.height);
    for (int row = 0; !text.empty(); ++row) {
        const std::string_view words = text.substr(0, text.find('\n'));
        stamp_line(ink, words, line, (margin.y + static_cast<float>(row)) * line);
        text.remove_prefix(std::min(words.size() + 1, text.size()));
    }
    return lettering;
}

} // namespace gambol::app
