#pragma once

#include <functional>
#include <string>

namespace gambol::app {

/// Says for a few seconds how something went.
class Notice {
public:
    void say(std::string text);
    /// In red, and for longer.
    void complain(std::string text);
    /// Says what `action` returns, or complains of the `FileError` that it throws.
    void report(const std::function<std::string()>& action);
    void update(double frame_dt) { time_left_ -= frame_dt; }
    [[nodiscard]] bool is_complaining() const { return is_complaint_ && time_left_ > 0; }
    /// During an ImGui frame.
    void show() const;

private:
    std::string text_;
    bool is_complaint_ = false;
    double time_left_ = 0;
};

} // namespace gambol::app
