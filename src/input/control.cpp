#include <gambol/input/control.hpp>

#include <algorithm>
#include <array>

namespace gambol {
namespace {

// Keys are named as on a US keyboard.
// clang-format off
constexpr auto names = std::to_array<ControlName>({
    {"a", Key{4}}, {"b", Key{5}}, {"c", Key{6}}, {"d", Key{7}}, {"e", Key{8}}, {"f", Key{9}}, {"g", Key{10}},
    {"h", Key{11}}, {"i", Key{12}}, {"j", Key{13}}, {"k", Key{14}}, {"l", Key{15}}, {"m", Key{16}}, {"n", Key{17}},
    {"o", Key{18}}, {"p", Key{19}}, {"q", Key{20}}, {"r", Key{21}}, {"s", Key{22}}, {"t", Key{23}}, {"u", Key{24}},
    {"v", Key{25}}, {"w", Key{26}}, {"x", Key{27}}, {"y", Key{28}}, {"z", Key{29}}, {"1", Key{30}}, {"2", Key{31}},
    {"3", Key{32}}, {"4", Key{33}}, {"5", Key{34}}, {"6", Key{35}}, {"7", Key{36}}, {"8", Key{37}}, {"9", Key{38}},
    {"0", Key{39}}, {"enter", Key{40}}, {"escape", Key{41}}, {"backspace", Key{42}}, {"tab", Key{43}},
    {"space", Key{44}}, {"minus", Key{45}}, {"equals", Key{46}}, {"left_bracket", Key{47}}, {"right_bracket", Key{48}},
    {"backslash", Key{49}}, {"semicolon", Key{51}}, {"apostrophe", Key{52}}, {"grave", Key{53}}, {"comma", Key{54}},
    {"period", Key{55}}, {"slash", Key{56}}, {"caps_lock", Key{57}}, {"f1", Key{58}}, {"f2", Key{59}}, {"f3", Key{60}},
    {"f4", Key{61}}, {"f5", Key{62}}, {"f6", Key{63}}, {"f7", Key{64}}, {"f8", Key{65}}, {"f9", Key{66}},
    {"f10", Key{67}}, {"f11", Key{68}}, {"f12", Key{69}}, {"print_screen", Key{70}}, {"scroll_lock", Key{71}},
    {"pause", Key{72}}, {"insert", Key{73}}, {"home", Key{74}}, {"page_up", Key{75}}, {"delete", Key{76}},
    {"end", Key{77}}, {"page_down", Key{78}}, {"right", Key{79}}, {"left", Key{80}}, {"down", Key{81}}, {"up", Key{82}},
    {"num_lock", Key{83}}, {"keypad_divide", Key{84}}, {"keypad_multiply", Key{85}}, {"keypad_minus", Key{86}},
    {"keypad_plus", Key{87}}, {"keypad_enter", Key{88}}, {"keypad_1", Key{89}}, {"keypad_2", Key{90}},
    {"keypad_3", Key{91}}, {"keypad_4", Key{92}}, {"keypad_5", Key{93}}, {"keypad_6", Key{94}}, {"keypad_7", Key{95}},
    {"keypad_8", Key{96}}, {"keypad_9", Key{97}}, {"keypad_0", Key{98}}, {"keypad_period", Key{99}},
    {"iso_backslash", Key{100}}, {"menu", Key{101}}, {"left_ctrl", Key{224}}, {"left_shift", Key{225}},
    {"left_alt", Key{226}}, {"left_super", Key{227}}, {"right_ctrl", Key{228}}, {"right_shift", Key{229}},
    {"right_alt", Key{230}}, {"right_super", Key{231}},

    {"mouse_left", MouseButton::left}, {"mouse_middle", MouseButton::middle}, {"mouse_right", MouseButton::right},
    {"mouse_back", MouseButton::back}, {"mouse_forward", MouseButton::forward}, {"wheel_up", MouseButton::wheel_up},
    {"wheel_down", MouseButton::wheel_down},

    {"pad_south", PadButton::south}, {"pad_east", PadButton::east}, {"pad_west", PadButton::west},
    {"pad_north", PadButton::north}, {"pad_back", PadButton::back}, {"pad_guide", PadButton::guide},
    {"pad_start", PadButton::start}, {"pad_left_stick", PadButton::left_stick},
    {"pad_right_stick", PadButton::right_stick}, {"pad_left_shoulder", PadButton::left_shoulder},
    {"pad_right_shoulder", PadButton::right_shoulder}, {"pad_up", PadButton::up}, {"pad_down", PadButton::down},
    {"pad_left", PadButton::left}, {"pad_right", PadButton::right}, {"pad_left_trigger", PadButton::left_trigger},
    {"pad_right_trigger", PadButton::right_trigger},
});
// clang-format on

} // namespace

std::span<const ControlName> control_names() {
    return names;
}

std::optional<Control> find_control(std::string_view name) {
    const auto found = std::ranges::find(names, name, &ControlName::name);
    return found != names.end() ? std::optional(found->control) : std::nullopt;
}

std::string_view control_name(Control control) {
    const auto found = std::ranges::find(names, control, &ControlName::control);
    return found != names.end() ? found->name : std::string_view();
}

} // namespace gambol
