#include "sandbox/authoring/clip_editor.hpp"

#include "sandbox/authoring/saving.hpp"
#include "sandbox/ui/hud.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <imgui.h>

#include <algorithm>
#include <filesystem>

namespace gambol::app {
namespace {

constexpr ImU32 handle_color = IM_COL32(255, 255, 255, 170);
constexpr ImU32 hovered_color = IM_COL32(120, 240, 255, 255);
constexpr ImU32 selected_color = IM_COL32(255, 210, 64, 255);
constexpr float degrees_per_pixel = 0.4F;
/// The share of a control's size that its ring is drawn at.
constexpr float ring_scale = 0.6F;

Vec2 vector_of(const ImVec2& point) {
    return {point.x, point.y};
}

Vec2 screen_size() {
    return vector_of(ImGui::GetIO().DisplaySize);
}

/// A point's place on the screen, and the pixels that a metre there takes; those are 0 behind the eye.
Vec3 project(const Lens& lens, const DVec3& point) {
    const glm::vec4 clip = lens.to_clip * glm::vec4(Vec3(point - lens.eye), 1);
    if (clip.w <= 0) {
        return Vec3{0};
    }
    return {(Vec2{clip.x, -clip.y} / clip.w + 1.0F) / 2.0F * screen_size(),
            screen_size().y / 2 / lens.spread.y / clip.w};
}

bool is_there(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::u8string(path.begin(), path.end()), ignored);
}

constexpr std::string_view event_mark = "on ";

/// When a clip can play: in a move, under a layer, or on an event.
std::vector<std::string> uses_for(const Profile& profile) {
    std::vector<std::string> uses;
    for (const Name& ability : profile.abilities()) {
        uses.emplace_back(ability.text);
    }
    for (const Name& event : {events::jump, events::double_jump, events::land}) {
        uses.push_back(std::string(event_mark).append(event.text));
    }
    return uses;
}

animation::Row row_for(const Profile& profile, const std::string& use) {
    if (use.starts_with(event_mark)) {
        return {.event = use.substr(event_mark.size())};
    }
    return profile.move_name(name_id(use)).empty() ? animation::Row{.layer = use} : animation::Row{.moves = {use}};
}

} // namespace

ClipEditor::ClipEditor(const Session& session, PlayerFigure& figure, Wardrobe& wardrobe, WriteFile write)
    : session_(session), figure_(figure), wardrobe_(wardrobe), write_(std::move(write)) {}

void ClipEditor::enter() {
    const Puppet& puppet = figure_.puppet();
    current_ = puppet.costume()->model;
    if (!takes_[current_]) {
        takes_[current_].emplace(puppet.costume());
    }
    take().remember();
    take().take_pose(puppet.animator().local_pose());
    camera_ = clear_portrait(puppet, session_.profile(), session_.world(), session_.drawn_state());
    selected_ = 0;
    playing_.reset();
    update(0);
}

void ClipEditor::leave() {
    if (saved_) {
        wardrobe_.replace(session_.profile(), std::exchange(saved_, nullptr));
    }
    figure_.cut();
    figure_.after_frame(0);
}

void ClipEditor::update(float frame_dt) {
    if (playing_ && !take().keys().empty()) {
        const float length = take().keys().back().time;
        playing_ = length > 0 ? std::fmod(*playing_ + frame_dt, length) : 0;
        take().seek(*playing_);
    }
    figure_.puppet().show(take().model_pose());
}

bool ClipEditor::has_unsaved() const {
    return std::ranges::any_of(takes_, [](const auto& entry) { return entry.second && entry.second->has_unsaved(); });
}

View ClipEditor::view() const {
    return camera_.view_of(figure_.puppet(), session_.drawn_state());
}

void ClipEditor::drag_handle(const Lens& lens, const Vec2& pivot) {
    const ImGuiIO& io = ImGui::GetIO();
    const animation::Placement& placement = figure_.puppet().animator().placement();
    const Quat to_model = glm::conjugate(placement.rotation) * view().rotation;
    const Vec2 moved = vector_of(io.MouseDelta);
    if (io.KeyCtrl) {
        const DVec3 joint = placement * take().model_pose()[take().rig().controls()[selected_].joint].position;
        const float pixels = std::max(project(lens, joint).z, 1.0F) * placement.scale;
        take().drag(selected_, no_rotation, to_model * Vec3{moved.x, -moved.y, 0} / pixels);
    } else if (io.KeyShift) {
        const Vec3 axis = direction_or(Vec3{moved.y, moved.x, 0}, Vec3{1, 0, 0});
        take().drag(selected_, turn_about(to_model * axis, glm::length(moved) * degrees_per_pixel), Vec3{0});
    } else {
        // The joint turns in the plane of the picture, as the mouse goes round it.
        const Vec2 to = vector_of(io.MousePos) - pivot;
        const Vec2 from = to - moved;
        constexpr float too_near = 6;
        if (std::min(glm::length(from), glm::length(to)) > too_near) {
            const double turn = std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to)) / radians_per_degree;
            take().drag(selected_, turn_about(to_model * Vec3{0, 0, -1}, static_cast<float>(turn)), Vec3{0});
        }
    }
}

void ClipEditor::show_handles() {
    const ImGuiIO& io = ImGui::GetIO();
    const Lens lens(view(), {static_cast<int>(screen_size().x), std::max(static_cast<int>(screen_size().y), 1)});
    const animation::Placement& placement = figure_.puppet().animator().placement();
    const animation::Pose pose = take().model_pose();
    const std::span<const animation::RigControl> controls = take().rig().controls();
    std::vector<Vec3> rings;
    std::optional<std::size_t> hovered;
    const auto gap = [&](std::size_t index) { return glm::distance(Vec2(rings[index]), vector_of(io.MousePos)); };
    for (std::size_t index = 0; index < controls.size(); ++index) {
        Vec3& ring = rings.emplace_back(project(lens, placement * pose[controls[index].joint].position));
        ring.z *= controls[index].size * placement.scale * ring_scale;
        if (!io.WantCaptureMouse && !dragging_ && gap(index) < ring.z + 3 && (!hovered || gap(index) < gap(*hovered))) {
            hovered = index;
        }
    }
    for (std::size_t index = 0; index < controls.size(); ++index) {
        const ImU32 color = index == selected_ ? selected_color : index == hovered ? hovered_color : handle_color;
        ImGui::GetBackgroundDrawList()->AddCircle({rings[index].x, rings[index].y}, rings[index].z, color, 0,
                                                  index == selected_ ? 3 : 1.5F);
    }

    if (dragging_ && vector_of(io.MouseDelta) != Vec2{0}) {
        drag_handle(lens, rings[selected_]);
    }
    dragging_ = dragging_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        selected_ = *hovered;
        dragging_ = true;
        playing_.reset();
        take().remember();
    }
    if (!io.WantCaptureMouse) {
        if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
            camera_.look = {camera_.look.yaw - io.MouseDelta.x * degrees_per_pixel,
                            std::clamp(camera_.look.pitch - io.MouseDelta.y * degrees_per_pixel, -89.0F, 89.0F)};
        }
        camera_.zoom = std::clamp(camera_.zoom * std::pow(1.1F, io.MouseWheel), 0.3F, 5.0F);
    }
}

void ClipEditor::show_control() {
    std::vector<std::string> names;
    for (const animation::RigControl& control : take().rig().controls()) {
        names.push_back(control.name + ": " + take().costume()->character.skeleton.joints[control.joint].name);
    }
    if (names.empty()) {
        ImGui::TextUnformatted("This character has no chains.");
        return;
    }
    selected_ = pick("Control", names, selected_).value_or(selected_);
    animation::Transform& control = take().controls()[selected_];
    // A turn as its axis times its angle has no pole to get stuck at.
    const Quat turn = control.rotation.w < 0 ? -control.rotation : control.rotation;
    Vec3 degrees = direction_or(Vec3{turn.x, turn.y, turn.z}, Vec3{0}) * glm::degrees(glm::angle(turn));
    Vec3 position = control.position;
    const auto edited = [&](bool changed) {
        if (ImGui::IsItemActivated()) {
            take().remember();
            playing_.reset();
        }
        return changed;
    };
    constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    if (edited(ImGui::DragFloat3("Turn", &degrees.x, 0.5F, -360, 360, "%.0f", clamped)) && is_finite(degrees)) {
        control.rotation = turn_about(direction_or(degrees, Vec3{1, 0, 0}), glm::length(degrees));
    }
    if (edited(ImGui::DragFloat3("Move", &position.x, 0.005F, -10, 10, "%.2f", clamped)) && is_finite(position)) {
        control.position = position;
    }
    if (edited(ImGui::Button("Reset"))) {
        control = {};
    }
    ImGui::SameLine();
    if (edited(ImGui::Button("Reset all"))) {
        std::ranges::fill(take().controls(), animation::Transform{});
    }
    ImGui::SameLine();
    if (ImGui::Button("Undo") || ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_Z, ImGuiInputFlags_RouteGlobal)) {
        playing_.reset();
        take().undo();
    }
}

void ClipEditor::show_timeline() {
    const float span = std::max(take().keys().empty() ? 0 : std::ceil(take().keys().back().time) + 1, 2.0F);
    float time = take().time();
    const bool scrubbed = ImGui::SliderFloat("Time", &time, 0, span, "%.2f s", ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::IsItemActivated()) {
        take().remember();
    }
    if (scrubbed) {
        playing_.reset();
        take().seek(time);
    }
    const float inset = ImGui::GetStyle().GrabMinSize / 2 + 2;
    for (const animation::ControlKey& key : take().keys()) {
        const float x = ImGui::GetItemRectMin().x + inset + (ImGui::CalcItemWidth() - 2 * inset) * key.time / span;
        ImGui::GetWindowDrawList()->AddCircleFilled({x, ImGui::GetItemRectMax().y}, 3, selected_color);
    }

    const bool typing = ImGui::GetIO().WantTextInput;
    if (ImGui::Button("Set key") || (!typing && ImGui::IsKeyPressed(ImGuiKey_K, false))) {
        take().remember();
        take().set_key();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!take().is_on_key());
    if (ImGui::Button("Delete")) {
        take().remember();
        take().delete_key();
    }
    ImGui::EndDisabled();
    ImGui::BeginDisabled(take().keys().empty());
    ImGui::SameLine();
    if (ImGui::Button("Next")) {
        const auto next = std::ranges::upper_bound(take().keys(), take().time(), {}, &animation::ControlKey::time);
        take().remember();
        take().seek(next != take().keys().end() ? next->time : take().keys().front().time);
    }
    ImGui::SameLine();
    if (ImGui::Button(playing_ ? "Stop###play" : "Play###play")) {
        take().remember();
        playing_ = playing_ ? std::nullopt : std::optional(0.0F);
    }
    ImGui::EndDisabled();

    const std::vector<animation::Clip>& clips = take().costume()->character.clips;
    std::vector<std::string> names(clips.size());
    std::ranges::transform(clips, names.begin(), &animation::Clip::name);
    if (const std::optional<std::size_t> index = pick("Open a clip", names, std::nullopt)) {
        take().remember();
        take().open(clips[*index]);
    }
}

void ClipEditor::save() {
    const TakeFiles files(path_.data());
    if ((is_there(files.clip) || is_there(files.character)) && may_replace_.insert(path_.data()).second) {
        message_ = (is_there(files.clip) ? files.clip : files.character) + " exists. Save again to replace it.";
        return;
    }
    try {
        animation::Row row = row_for(session_.profile(), use_);
        row.timing = timing_;
        saved_ = save_take(take(), path_.data(), row, write_);
        take().change_costume(saved_);
        take().mark_saved();
        may_replace_.insert(path_.data());
        message_ = "Saved " + files.clip + ". To use it again: gambol play --character " + files.character;
    } catch (const FileError& error) {
        message_ = error.what();
    }
}

void ClipEditor::show_saving() {
    ImGui::InputText("Name", path_.data(), path_.size());
    const std::vector<std::string> uses = uses_for(session_.profile());
    const auto use = static_cast<std::size_t>(std::ranges::find(uses, use_) - uses.begin());
    if (const auto picked = pick("Plays in", uses, use < uses.size() ? std::optional(use) : std::nullopt)) {
        use_ = uses[*picked];
    }
    if (const auto picked = pick("Timing", {animation::timing_names.begin(), animation::timing_names.end()},
                                 static_cast<std::size_t>(timing_))) {
        timing_ = static_cast<animation::Timing>(*picked);
    }
    if (ImGui::Button("Save") || ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_S, ImGuiInputFlags_RouteGlobal)) {
        save();
    }
}

bool ClipEditor::show() {
    show_handles();
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({em, em});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {screen_size().x, screen_size().y - 2 * em});
    ImGui::Begin("authoring", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoSavedSettings);
    ImGui::PushItemWidth(11 * em);
    ImGui::PushTextWrapPos(18 * em);
    ImGui::SeparatorText("Pose");
    show_control();
    ImGui::SeparatorText("Keys");
    show_timeline();
    ImGui::SeparatorText("Clip");
    show_saving();
    ImGui::SameLine();
    const bool stays = !ImGui::Button("Back to the game");
    if (!message_.empty()) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(selected_color), "%s", message_.c_str());
    }
    ImGui::TextDisabled(
        "Drag round a ring to turn it. With Shift it tumbles, and with Ctrl it moves. K sets a key. The "
        "right button and the wheel move the camera.");
    ImGui::PopTextWrapPos();
    ImGui::PopItemWidth();
    ImGui::End();
    return stays;
}

} // namespace gambol::app
