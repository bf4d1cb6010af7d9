// The panel in a game's own ImGui, with no window.
#include "io/files.hpp"
#include "io/profile/settings.hpp"
#include "jetpack/jetpack.hpp"

#include <gambol/imgui/tuning_panel.hpp>
#include <gambol/io/profile_file.hpp>

#include <imgui.h>

namespace {

class TuningPanelTest : public testing::Test {
protected:
    TuningPanelTest() {
        io.IniFilename = nullptr;
        io.DisplaySize = {400, 600};
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
        io.ConfigInputTrickleEventQueue = false;
        std::filesystem::current_path(folder.path());
    }
    ~TuningPanelTest() override {
        std::filesystem::current_path(was_in);
        ImGui::DestroyContext(context);
    }

    /// A frame with one window, which fills the screen.
    template <class Show> void frame(Show show) {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(io.DisplaySize);
        show();
        ImGui::EndFrame();
    }

    /// Clicks, drags, scrolls or types somewhere below the panel's tools.
    template <class Show> void act_at_random(std::mt19937& random, Show show) {
        const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
        const ImVec2 place{10 + below(360), 80 + below(440)};
        io.AddMousePosEvent(place.x, place.y);
        io.AddMouseWheelEvent(0, random() % 4 == 0 ? below(11) - 4 : 0);
        frame(show);
        for (auto clicks = 1 + random() % 2, button = random() % 8 / 7; clicks > 0; --clicks) {
            io.AddMouseButtonEvent(static_cast<int>(button), true);
            frame(show);
            io.AddMousePosEvent(place.x + (random() % 2 == 0 ? below(200) - 100 : 0), place.y);
            frame(show);
            io.AddMouseButtonEvent(static_cast<int>(button), false);
            frame(show);
        }
        constexpr std::array typed{"0.5", "-3", "1e39", "nan", "7", "Tar"};
        io.AddInputCharactersUTF8(typed[random() % typed.size()]);
        frame(show);
        press(ImGuiKey_Enter, show);
    }

    template <class Show> void press(ImGuiKey key, Show show) {
        for (const bool down : {true, false}) {
            io.AddKeyEvent(key, down);
            frame(show);
        }
    }

    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    std::filesystem::path was_in = std::filesystem::current_path();
    gambol::test::Folder folder;
};

TEST_F(TuningPanelTest, WhateverIsDoneSavesAndLoadsAndCanBeUndone) {
    gambol::Profile base;
    ASSERT_TRUE(jetpack::add_to(base).ok());

    gambol::Profile profile = gambol::load_profile("manta", base);
    gambol::TuningPanel panel(profile); // Changes are marked against this.
    const auto each_frame = [&] {
        ImGui::Begin("Tuning");
        panel.show(profile);
        ImGui::End();
    };
    const auto save = [&] { gambol::save_profile("mine.toml", profile, {.extends = "manta", .base = base}); };

    const gambol::Profile first = profile;
    std::mt19937 random(5);
    for (int act = 0; act < 400; ++act) {
        act_at_random(random, each_frame);
        ASSERT_TRUE(profile.conflicts().empty());
    }
    const gambol::Profile last = profile;
    EXPECT_GT(gambol::io::differences(first, last).size(), 20U);
    save();
    EXPECT_TRUE(gambol::io::differences(gambol::load_profile("mine.toml", base), last).empty());

    io.AddKeyEvent(ImGuiMod_Ctrl, true);
    for (const ImGuiKey key : {ImGuiKey_Z, ImGuiKey_Y}) {
        for (int step = 0; step < 400; ++step) {
            press(key, each_frame);
        }
        EXPECT_TRUE(gambol::io::differences(profile, key == ImGuiKey_Z ? first : last).empty());
    }
}

TEST_F(TuningPanelTest, TheGameCanRefuseChanges) {
    gambol::Profile profile;
    int asked = 0;
    gambol::TuningPanel panel(profile, {.check = [&](const gambol::Profile&, gambol::Profile&) {
                                  ++asked;
                                  return gambol::Status{"not during a match"};
                              }});
    std::mt19937 random(1);
    for (int act = 0; act < 40; ++act) {
        act_at_random(random, [&] {
            ImGui::Begin("Tuning");
            EXPECT_FALSE(panel.show(profile));
            ImGui::End();
        });
    }
    EXPECT_GT(asked, 0);
    EXPECT_TRUE(gambol::io::differences(profile, {}).empty());
}

} // namespace
