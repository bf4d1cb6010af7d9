#pragma once

#include "sandbox/render/lens.hpp"

#include <memory>
#include <string>

struct SDL_Window; // NOLINT(readability-identifier-naming)

namespace gambol::app {

struct WindowOptions {
    std::string title = "Gambol";
    Size size{1280, 720};
    bool hidden = false; ///< It is only drawn to, so it needs no display.
};

/// SDL, with one window and a current OpenGL 3.3 context. Throws, with advice, if it cannot have them.
class Window {
public:
    explicit Window(const WindowOptions& options);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] void* context() const { return context_.get(); }
    /// In pixels, and never empty.
    [[nodiscard]] Size size() const;
    void present() const;

    /// Whether the window whose context is current is only drawn to.
    [[nodiscard]] static bool current_is_hidden();

private:
    struct Video {
        explicit Video(bool hidden);
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
};

} // namespace gambol::app
