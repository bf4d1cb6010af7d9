#include "sandbox/designer.hpp"
#include "sandbox/render/signs.hpp"

#include <imgui_internal.h>

namespace gambol::app::overlay_test {
namespace {

using OverlayTest = WorkbenchTest;

TEST_F(OverlayTest, NoPanelCoversAnotherInAnyProfile) {
    Designer designer(on_floor(""));
    const VirtualGamepad pad;
    for (std::size_t profile = 0; profile < designer.session().profiles().size(); ++profile) {
        designer.session().choose_profile(profile);
        designer.look(4);
        std::vector<const ImGuiWindow*> panels;
        for (const ImGuiWindow* panel : ImGui::GetCurrentContext()->Windows) {
            if (panel->Active) {
                for (const ImGuiWindow* other : panels) {
                    EXPECT_FALSE(panel->Rect().Overlaps(other->Rect()))
                        << panel->Name << " and " << other->Name << " of " << designer.session().profile().name;
                }
                panels.push_back(panel);
            }
        }
        EXPECT_GE(panels.size(), 2U);
    }
}

TEST_F(OverlayTest, EveryPostOfASignStandsOnTheGround) {
    const auto sign_at = [](const std::string& x) {
        return "[[sign]]\nposition = [" + x + ", 4, -4]\nsize = 1\ntext = 'A wide enough sign'\n";
    };
    const std::string step = "[[box]]\ncenter = [5.5, 0.5, -4]\nsize = [10, 1, 2]\n";
    Designer designer(on_floor("", sign_at("0") + sign_at("29.5") + sign_at("31") + step));
    designer.look();
    Renderer renderer;
    std::vector<Solid> posts;
    std::vector<Solid> slabs;
    ImGui::NewFrame();
    Signs().add_solids(Scenery(designer.session(), renderer).scene(true).boards, {15, 0, 0}, posts, slabs);
    ImGui::EndFrame();
    ASSERT_EQ(posts.size(), 3U);
    const auto foot_of = [](const Solid& post) { return post.position - DVec3(0, post.scale.y / 2, 0); };
    EXPECT_NEAR(foot_of(posts[0]).y, 0, 1e-3);
    EXPECT_NEAR(foot_of(posts[1]).y, 1, 1e-3) << "on the step";
    EXPECT_TRUE(is_near(foot_of(posts[2]), {29.5, 0, -4}, 1e-3)) << "alone, at the floor's edge";
}

} // namespace
} // namespace gambol::app::overlay_test
