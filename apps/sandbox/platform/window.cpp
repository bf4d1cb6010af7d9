#include "sandbox/platform/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace gambol::app {
namespace {

[[noreturn]] void fail_without_display(const std::string& cause) {
    throw std::runtime_error("there is no display to open a window on (" + cause +
                             "). Without one, use `gambol play --screenshot OUT.png` or `gambol tour`");
}

[[noreturn]] void fail_without_opengl() {
    throw std::runtime_error(std::string("the sandbox needs OpenGL 3.3, and no driver offers it (") + SDL_GetError() +
                             "). Install your GPU's driver, or Mesa to draw in software");
}

bool is_set(const char* variable) {
    const char* value = SDL_getenv(variable);
    return value != nullptr && *value != '\0';
}

/// Returns why there is no display, or nothing once SDL's video runs.
std::optional<std::string> start_on_display() {
    const bool chosen = is_set("SDL_VIDEODRIVER");
    if (!chosen && SDL_GetPlatform() == std::string_view("Linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        return "neither DISPLAY nor WAYLAND_DISPLAY is set";
    }
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return SDL_GetError();
    }
    // SDL may settle for a driver that shows nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (!chosen && (driver == "offscreen" || driver == "dummy")) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return "neither X11 nor Wayland answers";
    }
    return std::nullopt;
}

/// ImGui and epoxy look OpenGL's functions up once in a process, so its libraries must outlive the first window.
void keep_opengl_loaded() {
    for (const char* library : {"libOpenGL.so.0", "libGL.so.1", "libEGL.so.1"}) {
        SDL_LoadObject(library);
    }
}

} // namespace

Window::Video::Video(bool hidden) {
    SDL_SetMainReady();
    // SDL turns Ctrl-C into an event, and nobody reads those of a hidden window.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, hidden ? "1" : "0");
    const std::optional<std::string> no_display = start_on_display();
    if (!no_display) {
        return;
    }
    if (!hidden) {
        SDL_Quit();
        fail_without_display(*no_display);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        fail_without_opengl();
    }
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(const WindowOptions& options)
    : video_(options.hidden), window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    const Uint32 flags = options.hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window_.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   options.size.width, options.size.height, flags | SDL_WINDOW_OPENGL));
    if (!window_) {
        fail_without_opengl();
    }
    context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_) {
        fail_without_opengl();
    }
    keep_opengl_loaded();
    SDL_GL_SetSwapInterval(1);
}

Size Window::size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

bool Window::current_is_hidden() {
    return (SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_HIDDEN) != 0;
}

void Window::present() const {
    SDL_GL_SwapWindow(window_.get());
}

} // namespace gambol::app
