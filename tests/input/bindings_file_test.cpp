#include <gambol/io/bindings_file.hpp>

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>

namespace gambol::test::bindings_file_test {
namespace {

class BindingsFile : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove(path_); }

    Bindings load(std::string_view text, std::span<const Binding> own_actions = {}) {
        std::ofstream(path_, std::ios::binary) << text;
        return load_bindings(path_.string(), own_actions);
    }

    std::string complaint(std::string_view text) {
        try {
            load(text);
        } catch (const FileError& error) {
            return error.what();
        }
        return "it loaded";
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / (std::to_string(std::random_device()()) + " my keys.toml");
};

std::string bound(const Bindings& bindings, std::string_view action) {
    std::string names;
    for (const Control control : bindings.controls(action)) {
        names.append(names.empty() ? "" : " ").append(control_name(control));
    }
    return names;
}

TEST(DefaultBindings, GiveNoControlTwoActionsAndCoverBothKeyboardAndPad) {
    const Bindings bindings = load_bindings();
    std::set<std::string_view> used;
    for (const Binding& binding : bindings.actions) {
        for (const Control control : binding.controls) {
            EXPECT_TRUE(used.insert(control_name(control)).second) << control_name(control);
        }
    }
    for (const std::string_view action :
         {"jump", "sprint", "crouch", "aim", "dodge", "swap_shoulder", "respawn", "pause"}) {
        EXPECT_NE(bindings.controls(action).front().device, Device::gamepad) << action;
        EXPECT_EQ(bindings.controls(action).back().device, Device::gamepad) << action;
    }
}

TEST(ControlNames, AreOneToOne) {
    for (const auto& [name, control] : control_names()) {
        EXPECT_EQ(find_control(name), control);
        EXPECT_EQ(control_name(control), name);
    }
    EXPECT_FALSE(find_control("hyperspace"));
}

TEST_F(BindingsFile, NamesOnlyWhatDiffersInAnyLetterCaseAndLineEnding) {
    const Bindings bindings =
        load("\xEF\xBB\xBF[Actions]\r\nJump = ['C', 'Wheel_Down']\r\ndodge = 'Left_Alt'\r\naim = []\r\n"
             "[look]\r\nmouse_sensitivity = 1\r\nspeed = [100, -50]\r\n"
             "[move_stick]\r\nstick = 'Right'\r\nresponse = 3\r\n[look_stick]\r\nstick = 'left'\r\n"
             "dead_zone = 0.25\r\nfull_zone = 0.5\r\n[triggers]\r\nthreshold = 1\r\n");
    EXPECT_EQ(bound(bindings, "jump"), "c wheel_down");
    EXPECT_EQ(bound(bindings, "crouch"), "left_ctrl pad_left_shoulder");
    EXPECT_EQ(bound(bindings, "dodge"), "left_alt");
    EXPECT_EQ(bound(bindings, "aim"), "");
    EXPECT_EQ(bound(bindings, "forward"), "w");
    EXPECT_EQ(bindings.mouse_sensitivity, Vec2(1));
    EXPECT_EQ(bindings.look_speed, Vec2(100, -50));
    EXPECT_EQ(bindings.move_stick.stick, Stick::right);
    EXPECT_EQ(bindings.move_stick.response, 3);
    EXPECT_EQ(Vec2(bindings.look_stick.dead_zone, bindings.look_stick.full_zone), Vec2(0.25, 0.5));
    EXPECT_EQ(bindings.trigger_threshold, 1);
}

TEST_F(BindingsFile, CanRebindAGamesOwnActionAndShareAControlOnPurpose) {
    const std::array own{Binding{"Fire", {MouseButton::left}}, Binding{"reload", {find_control("r").value()}}};
    const Bindings bindings = load("[actions]\nfire = 'space'\njump = 'space'", own);
    EXPECT_EQ(bound(bindings, "Fire"), "space");
    EXPECT_EQ(bound(bindings, "jump"), "space");
    EXPECT_EQ(bound(bindings, "reload"), "r");
    EXPECT_EQ(bound(bindings, "respawn"), "pad_north");
}

TEST_F(BindingsFile, IsRefusedWithFileLineAndCause) {
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"[actions]\njmup = 'space'", "did you mean 'jump'"},
             {"[actions]\njump = 'spcae'", "did you mean 'space'"},
             {"[actions]\njump = 1", "must be text in quotes"},
             {"[actions]\njump = [['space']]", "must be text in quotes"},
             {"\n[action]", "did you mean 'actions'"},
             {"\nactions = 3", "must be a table"},
             {"[look]\nsped = 3", "did you mean 'speed'"},
             {"[look]\nspeed = nan", "must be a number"},
             {"[look]\nspeed = [1, 2, 3]", "a list of 2"},
             {"[triggers]\nthreshold = 30", "from 0 to 1"},
             {"[move_stick]\ndead_zone = 0.96", "less than full_zone"},
             {"[look_stick]\nfull_zone = 0.1", "less than full_zone"},
             {"[move_stick]\nstick = 'right'", "the same stick"},
             {"[look_stick]\nstick = 'left'", "the same stick"},
             {"[actions]\njump = ", ""}}) {
        const std::string message = complaint(text);
        EXPECT_NE(message.find("my keys.toml:2: "), std::string::npos) << message;
        EXPECT_NE(message.find(cause), std::string::npos) << message;
    }
    EXPECT_THROW(load_bindings("no such file.toml"), FileError);
}

} // namespace
} // namespace gambol::test::bindings_file_test
