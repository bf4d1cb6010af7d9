#include "sandbox/workbench/timeline.hpp"

#include "sandbox/ui/controls_card.hpp"

namespace gambol::app {
namespace {

constexpr std::array speeds{1.0, 0.5, 0.25, 0.1};
constexpr std::array speed_names{"Full speed", "1/2 speed", "1/4 speed", "1/10 speed"};

/// A button with a row of signs, in which '<' and '>' are triangles and '|' is a bar.
bool sign_button(const char* id, std::string_view signs, const std::string& help) {
    const bool pressed = ImGui::Button(id, {ems(2), 0});
    const auto width_of = [](char sign) { return ems(sign == '|' ? 0.28F : 0.55F); };
    float x = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
    for (const char sign : signs) {
        x -= width_of(sign) / 2;
    }
    const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    const float rise = ems(0.35F);
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const char sign : signs) {
        const float next = x + width_of(sign);
        if (sign == '|') {
            list.AddRectFilled({x + ems(0.06F), y - rise}, {next - ems(0.06F), y + rise}, color);
        } else if (sign == '>') {
            list.AddTriangleFilled({x, y - rise}, {next, y}, {x, y + rise}, color);
        } else {
            list.AddTriangleFilled({next, y + rise}, {x, y}, {next, y - rise}, color);
        }
        x = next;
    }
    ImGui::SetItemTooltip("%s", help.c_str());
    ImGui::SameLine(0, ems(0.15F));
    return pressed;
}

} // namespace

std::string with_key(const std::string& words, const Session& session, std::string_view action) {
    const std::span<const Control> controls = session.bindings().controls(action);
    return controls.empty() ? words : words + " (" + printed_name(controls.front()) + ")";
}

double Timeline::speed() const {
    return speeds[speed_];
}

void Timeline::slow_down() {
    speed_ = (speed_ + 1) % speeds.size();
}

void Timeline::step(bool forward) {
    reviewing_ = false;
    if (forward) {
        session_.step_forward();
    } else if (session_.history().cursor() > 0) {
        session_.seek(session_.history().cursor() - 1);
    }
}

void Timeline::skip(bool forward) {
    const std::deque<Moment>& moments = session_.history().moments();
    std::size_t index = session_.history().cursor();
    while (forward ? index + 1 < moments.size() : index > 0) {
        const Moment& moment = moments[forward ? ++index : --index];
        if (!moment.stepped || moment.state.move != moments[index - 1].state.move ||
            (moment.input.pressed | (moment.input.held - moments[index - 1].state.held)) != Buttons{}) {
            break;
        }
    }
    reviewing_ = false;
    session_.seek(index);
}

bool Timeline::take_steps() {
    bool stepped = false;
    for (const bool forward : {true, false}) {
        while (session_.input().take_press(forward ? "step_forward" : "step_back")) {
            step(forward);
            stepped = true;
            held_for_ = 0;
        }
    }
    return stepped;
}

void Timeline::update(double frame_dt, bool paused) {
    constexpr double repeat_delay = 0.35; // Seconds.
    constexpr double repeat_time = 0.04;
    const bool forward = session_.input().held("step_forward");
    held_for_ = paused && (forward || session_.input().held("step_back")) ? held_for_ + frame_dt : 0;
    if (held_for_ > repeat_delay) {
        held_for_ = repeat_delay - repeat_time;
        step(forward);
    }
    reviewing_ = reviewing_ && paused && !session_.history().at_end();
    if (reviewing_) {
        session_.review(frame_dt, speed());
    }
}

bool Timeline::show_transport() {
    bool pressed = false;
    const auto button = [&](const char* id, std::string_view signs, const std::string& help) {
        const bool is_pressed = sign_button(id, signs, help);
        pressed = pressed || is_pressed;
        return is_pressed;
    };
    if (button("##skip back", "<<", "Back to the last press, or change of move")) {
        skip(false);
    }
    if (button("##back", "<|", with_key("One tick back", session_, "step_back"))) {
        step(false);
    }
    if (button("##review", reviewing_ ? "||" : ">", "Watch what was recorded")) {
        if (!reviewing_ && session_.history().at_end()) {
            session_.seek(session_.history().stretch().first);
        }
        reviewing_ = !reviewing_;
    }
    if (button("##forward", "|>", with_key("One tick on", session_, "step_forward"))) {
        step(true);
    }
    if (button("##skip on", ">>", "On to the next press, or change of move")) {
        skip(true);
    }
    return pressed;
}

Timeline::Wishes Timeline::show(bool paused, bool can_save) {
    Wishes wishes{.paused = paused};
    if (ImGui::Button((with_key(paused ? "Play on" : "Pause", session_, "pause") + "###pause").c_str(), {ems(8), 0})) {
        wishes.paused = !paused;
    }
    ImGui::SameLine();
    wishes.paused = show_transport() || wishes.paused;
    ImGui::SameLine();
    if (ImGui::Button((with_key(speed_names[speed_], session_, "slow_motion") + "###speed").c_str(), {ems(7.2F), 0})) {
        slow_down();
    }
    ImGui::SameLine();
    wishes.saves_scenario = widgets::button(with_key("Save scenario", session_, "save_scenario").c_str(), can_save);
    ImGui::SetItemTooltip("Saves the shaded stretch, for a bug report or a test");

    const State& state = session_.state();
    const float left = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + ems(1);
    ImGui::SameLine(left);
    ImGui::TextDisabled("%.2f s", session_.time());
    ImGui::SameLine(left + ems(4.2F));
    ImGui::TextColored(speed_color, "speed %.2f m/s", static_cast<double>(glm::length(state.velocity)));
    ImGui::SameLine(left + ems(12));
    ImGui::TextColored(height_color, "height %.2f m", std::round(height_of(session_.level(), state) * 100) / 100 + 0.0);
    if (plot_.show(session_)) {
        wishes.paused = true;
        reviewing_ = false;
    }
    return wishes;
}

} // namespace gambol::app
