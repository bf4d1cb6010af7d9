#include "sandbox/sandbox.hpp"

#include "online/server_source.hpp"
#include "sandbox/features/features.hpp"
#include "sandbox/session/recordings.hpp"
#include "sandbox/ui/panel.hpp"
#include "stage/replay_source.hpp"

#include <gambol/io/bindings_file.hpp>

#include <SDL.h>
#include <imgui_internal.h>

#include <utility>

namespace gambol::app {
namespace {

/// Seconds for which the end of a script stays on screen.
constexpr double script_linger = 1;

Session open_session(std::optional<Scenario> given, const PlayOptions& options, Purpose purpose) {
    if (options.replay) {
        ReplayReader replay = load_replay(options.scene, {.base = options.base});
        const auto make_source = [&](Playback& playback) {
            return std::make_unique<ReplaySource>(std::move(replay), playback);
        };
        return {replay.scenario(), Mode::replay, load_bindings(options.bindings), make_source};
    }
    Scenario scenario =
        given ? std::move(*given)
              : load_scenario(options.scene,
                              {.profile = options.profile,
                               .model_scale = options.scale,
                               .keep_files = (purpose == Purpose::play || options.workbench) && !options.join,
                               .base = options.base,
                               .with_art = true});
    print_notes(scenario);
    if (options.join) {
        const auto make_source = [&](Playback& playback) {
            return std::make_unique<ServerSource>(playback, options.scene, *options.join);
        };
        return {std::move(scenario), Mode::online, load_bindings(options.bindings), make_source};
    }
    if (options.watch && scenario.duration <= 0) {
        throw FileError(options.scene + ": there is nothing to watch, because it has no duration");
    }
    const Mode mode = options.watch || purpose == Purpose::screenshot ? Mode::script : Mode::play;
    return {std::move(scenario), mode, load_bindings(options.bindings)};
}

Wardrobe open_wardrobe(const PlayOptions& options, const Session& session) {
    // A replay does not hold its characters.
    Wardrobe wardrobe(options.character,
                      options.replay ? Wardrobe::IfUnreadable::use_built_in : Wardrobe::IfUnreadable::fail);
    wardrobe.costume_for(session.profile());
    return wardrobe;
}

/// Whether it is a press that the panels have taken. A release always reaches the game, or its button would stick.
bool is_for_panels(const SDL_Event& event) {
    const ImGuiIO& io = ImGui::GetIO();
    return event.type == SDL_KEYDOWN
               ? io.WantTextInput
               : (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL) && io.WantCaptureMouse;
}

/// `index` moved by one either way, round a list of `count`.
std::size_t cycle(std::size_t index, bool forward, std::size_t count) {
    return (index + (forward ? 1 : count - 1)) % count;
}

} // namespace

Sandbox::Sandbox(const PlayOptions& options, Purpose purpose) : Sandbox(std::nullopt, options, purpose) {}

Sandbox::Sandbox(std::optional<Scenario> scenario, const PlayOptions& options, Purpose purpose)
    : session_(open_session(std::move(scenario), options, purpose)), wardrobe_(open_wardrobe(options, session_)),
      window_({.title = "Gambol: " + options.scene,
               .size = {options.width, options.height},
               .hidden = purpose == Purpose::screenshot}),
      gui_(window_), scenery_(session_, renderer_), figure_(session_, renderer_, wardrobe_),
      clip_editor_(session_, figure_, wardrobe_, options.write_file), write_file_(options.write_file),
      workbench_(session_, renderer_, wardrobe_, notice_, options.bindings,
                 [this](Scenario level) { change_level(std::move(level)); }),
      shows_overlay_(options.overlay) {
    session_.set_aspect(window_.size().aspect());
    session_.follow_with(figure_);
    make_level_features();
    if (!wardrobe_.stand_ins().empty()) {
        notice_.complain(wardrobe_.stand_ins());
    } else if (const std::vector<std::string>& notes = session_.notes(); !notes.empty()) {
        notice_.complain(notes.front());
    }
    set_paused(false);
    set_authoring(options.author && purpose == Purpose::play);
    // The game runs, since there is nothing on the timeline yet.
    workbench_.set_open(options.workbench && purpose == Purpose::play);
}

void Sandbox::make_level_features() {
    features_ = make_features(session_, figure_, renderer_, devices_, wardrobe_);
    for (const std::unique_ptr<Feature>& feature : features_) {
        session_.follow_with(*feature);
    }
}

void Sandbox::change_level(Scenario scenario) {
    for (const std::unique_ptr<Feature>& feature : std::exchange(features_, {})) {
        session_.stop_following(*feature);
    }
    try {
        session_.set_level(std::move(scenario), paused_ && workbench_.is_open());
    } catch (...) {
        make_level_features();
        throw;
    }
    scenery_ = Scenery(session_, renderer_);
    make_level_features();
}

void Sandbox::finish_typing() {
    if (workbench_.is_open() && !authoring_ && ImGui::GetIO().WantTextInput) {
        ImGui::ClearActiveID();
        // A field hands over its value only as it is drawn.
        draw();
        warned_of_unsaved_ = false;
    }
}

void Sandbox::set_workbench(bool open) {
    if (!session_.online() && !authoring_ && open != workbench_.is_open()) {
        finish_typing();
        workbench_.set_open(open);
        frees_mouse_ = false;
        set_paused(open);
    }
}

void Sandbox::quit() {
    finish_typing();
    if (!has_unsaved() || warned_of_unsaved_) {
        end_ = PlayEnd::closed_by_player;
        return;
    }
    // The pause menu stays, so that its Quit can be clicked again.
    if (!paused_ || authoring_) {
        set_authoring(false);
        set_workbench(workbench_.has_unsaved());
        set_paused(true);
    }
    warned_of_unsaved_ = true;
    std::string unsaved = workbench_.has_unsaved() ? workbench_.unsaved_names() + " in the workbench" : "";
    if (clip_editor_.has_unsaved()) {
        unsaved += unsaved.empty() ? "the clip that you are authoring" : ", and to the clip that you are authoring";
    }
    notice_.complain("There are unsaved changes to " + unsaved + ". Save them, or quit again to leave without");
}

void Sandbox::set_authoring(bool authoring) {
    finish_typing();
    if (!session_.online() && authoring != std::exchange(authoring_, authoring)) {
        authoring ? clip_editor_.enter() : clip_editor_.leave();
        set_paused(authoring);
    }
}

void Sandbox::set_paused(bool paused) {
    // What was pressed in the menu is not meant for the character.
    if (paused != paused_) {
        session_.input().release_all();
    }
    paused_ = paused;
    devices_.capture_mouse(!paused && !frees_mouse_ && !session_.is_watched());
}

void Sandbox::take_events() {
    InputMapper& input = workbench_.listener() != nullptr ? *workbench_.listener() : session_.input();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        // In play, Ctrl with Z, F or S is crouching with another action, not a shortcut of the panels.
        const bool is_playing = !paused_ && !session_.is_watched() && !ImGui::GetIO().WantTextInput;
        if (event.type != SDL_KEYDOWN || !is_playing) {
            gui_.handle(event);
        }
        const bool in_panels = gui_input() == GuiInput::pointer && workbench_.listener() == nullptr;
        if (!in_panels || !is_for_panels(event)) {
            devices_.handle(event, input);
        }
        if (event.type == SDL_QUIT) {
            quit();
        }
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST &&
            !session_.is_watched()) {
            set_paused(true);
        }
    }
    devices_.read_axes(input);
    // While it is on, an input method takes the keys that move the character.
    if (const bool is_typing = ImGui::GetIO().WantTextInput; is_typing != (SDL_IsTextInputActive() == SDL_TRUE)) {
        is_typing ? SDL_StartTextInput() : SDL_StopTextInput();
    }
}

void Sandbox::take_workbench_actions() {
    InputMapper& input = session_.input();
    if (input.take_press("workbench")) {
        set_workbench(!workbench_.is_open());
    }
    if (input.take_press("free_mouse")) {
        const bool frees = !frees_mouse_ || paused_;
        set_workbench(true);
        frees_mouse_ = frees;
        set_paused(false);
    }
    if (workbench_.take_actions()) {
        set_workbench(true);
        set_paused(true);
    }
}

void Sandbox::take_actions() {
    InputMapper& input = session_.input();
    if (input.take_press("authoring")) {
        set_authoring(!authoring_);
    }
    // The keys that pause are also typed into the authoring panel.
    if (input.take_press("pause") && !authoring_) {
        finish_typing();
        set_paused(!paused_);
    }
    if (input.take_press("save_replay")) {
        notice_.report([&] { return save_replay(session_, write_file_); });
    }
    if (!session_.online() && !authoring_) {
        take_workbench_actions();
    }
    while (input.take_press("collision_view")) {
        shows_art_ = !shows_art_;
    }
    while (input.take_press("limb_view")) {
        shows_marks_ = !shows_marks_;
    }
    while (input.take_press("controls_card")) {
        shows_card_ = !shows_card_;
    }
    if (paused_) {
        return;
    }
    for (const std::unique_ptr<Feature>& feature : features_) {
        feature->take_actions(input);
    }
    while (input.take_press("respawn")) {
        session_.respawn();
    }
    while (input.take_press("next_profile")) {
        finish_typing();
        session_.choose_profile(cycle(session_.profile_index(), true, session_.profiles().size()));
    }
    while (input.take_press("next_camera")) {
        const auto kind = static_cast<std::size_t>(session_.camera_kind());
        session_.choose_camera(static_cast<CameraKind>(cycle(kind, true, camera_kind_names.size())));
    }
    const std::size_t checkpoints = session_.level().checkpoints.size();
    for (const bool forward : {true, false}) {
        while (input.take_press(forward ? "next_checkpoint" : "previous_checkpoint") && checkpoints > 0) {
            const std::size_t from = session_.checkpoint().value_or(forward ? checkpoints - 1 : 0);
            session_.choose_checkpoint(cycle(from, forward, checkpoints));
        }
    }
}

void Sandbox::update(double frame_dt) {
    take_events();
    take_actions();
    session_.set_aspect(window_.size().aspect());
    if (authoring_) {
        clip_editor_.update(static_cast<float>(frame_dt));
    }
    if (paused_ && session_.online()) {
        session_.input().release_all();
    }
    if (!paused_ || session_.online()) {
        const double before = session_.time();
        session_.advance(frame_dt, workbench_.speed());
        const double last = session_.duration();
        if (workbench_.is_open() && session_.is_watched() && before < last && session_.time() >= last) {
            set_paused(true);
        }
    }
    workbench_.update(frame_dt, paused_ && !authoring_);
    notice_.update(frame_dt);
    // A warning that has gone from the screen does not cover what is changed after it.
    warned_of_unsaved_ = warned_of_unsaved_ && paused_ && notice_.is_complaining() && has_unsaved();
    if (session_.is_watched() && session_.time() >= session_.duration() + script_linger && !workbench_.is_open() &&
        !has_unsaved()) {
        end_ = end_.value_or(PlayEnd::script_ended);
    }
}

void Sandbox::draw_scene(const std::optional<View>& view, bool close_up) {
    Scene scene = scenery_.scene(shows_art_);
    if (view) {
        scene.view = *view;
        scene.figure_opacity = 1;
    }
    if (close_up) {
        scene.boards.clear();
    }
    figure_.add_to(scene);
    for (const std::unique_ptr<Feature>& feature : features_) {
        feature->add_to(scene);
    }
    if (!close_up) {
        workbench_.add_to(scene);
    }
    renderer_.draw(scene, window_.size());
}

GuiInput Sandbox::gui_input() const {
    if (workbench_.is_open() && !authoring_) {
        return paused_ || frees_mouse_ || session_.is_watched() ? GuiInput::pointer : GuiInput::none;
    }
    return paused_ ? GuiInput::all : GuiInput::none;
}

void Sandbox::show_overlay() const {
    for (const std::unique_ptr<Feature>& feature : features_) {
        feature->show();
        if (shows_marks_ && !workbench_.is_open()) {
            feature->show_marks();
        }
    }
    if (!workbench_.is_open()) {
        show_status(session_);
    }
    if (shows_card_ && !workbench_.is_open()) {
        show_controls(session_, devices_.gamepad_name());
    }
}

void Sandbox::draw() {
    gui_.begin_frame(gui_input());
    if (authoring_) {
        draw_scene(clip_editor_.view(), true);
        const bool stays = clip_editor_.show();
        gui_.end_frame();
        set_authoring(stays);
        return;
    }
    // The panels come first, so that the picture shows what they change.
    const bool stays_paused = workbench_.show(paused_);
    const std::optional<View> view = workbench_.view();
    draw_scene(view, false);
    if (shows_overlay_ && !view) {
        show_overlay();
    }
    notice_.show();
    const MenuChoice choice = paused_ && !workbench_.is_open() ? show_pause_menu(session_) : MenuChoice::none;
    gui_.end_frame();
    if (stays_paused != paused_) {
        set_paused(stays_paused);
    }
    if (choice == MenuChoice::resume) {
        set_paused(false);
    } else if (choice == MenuChoice::workbench) {
        set_workbench(true);
    } else if (choice == MenuChoice::author) {
        set_authoring(true);
    } else if (choice == MenuChoice::quit) {
        quit();
    }
}

void Sandbox::present() {
    renderer_.copy_to_window();
    window_.present();
}

Image Sandbox::photograph() {
    // ImGui takes a frame to measure a new panel, and a second for a table in it.
    constexpr int frames_to_settle = 3;
    for (int frame = 0; frame < frames_to_settle; ++frame) {
        draw();
    }
    return renderer_.read_picture();
}

Image Sandbox::photograph_player(const std::optional<Portrait>& portrait, const std::string& caption) {
    const State& state = session_.drawn_state();
    gui_.begin_frame(GuiInput::none);
    draw_scene(portrait.value_or(clear_portrait(player(), session_.profile(), session_.world(), state))
                   .view_of(player(), state),
               true);
    show_caption(caption);
    gui_.end_frame();
    return renderer_.read_picture();
}

} // namespace gambol::app
