#include "sandbox/features/volumes_and_lines.hpp"

#include "sandbox/render/palette.hpp"

#include <imgui.h>

namespace gambol::app {

namespace {

class VolumesAndLines final : public Feature {
public:
    explicit VolumesAndLines(const Session& session) : session_(session) {}

    void add_to(Scene& scene) const override {
        constexpr std::array colors{palette::trigger, palette::water, palette::wind, palette::kill};
        constexpr float line_width = 0.05F;
        // The stage is at the end of the tick that is being drawn.
        const auto early = static_cast<float>((1 - session_.alpha()) / session_.tick_rate());
        for (const Volume& volume : session_.stage().volumes()) {
            const Quat back =
                turn_about(direction_or(volume.spin, Vec3{0, 1, 0}), -glm::degrees(glm::length(volume.spin) * early));
            scene.veils.push_back({shapes::box, volume.center - DVec3(volume.velocity * early), back * volume.rotation,
                                   volume.size, colors.at(static_cast<std::size_t>(volume.traits.kind))});
        }
        for (const Polyline& line : session_.stage().lines()) {
            const DVec3 back(line.velocity * -early);
            for (std::size_t index = 1; index < line.points.size(); ++index) {
                scene.solids.push_back(
                    rod_between(line.points[index - 1] + back, line.points[index] + back, line_width, palette::rope));
            }
        }
    }

    void show() const override {
        if (session_.view().under_water) {
            ImGui::GetBackgroundDrawList()->AddRectFilled(
                {0, 0}, ImGui::GetIO().DisplaySize,
                ImColor(palette::water.x, palette::water.y, palette::water.z, 0.4F));
        }
    }

private:
    const Session& session_;
};

} // namespace

std::unique_ptr<Feature> make_volumes_and_lines(const Session& session) {
    return std::make_unique<VolumesAndLines>(session);
}

} // namespace gambol::app
