#pragma once

#include "sandbox/play.hpp"
#include "sandbox/session.hpp"

namespace gambol::app {

/// Saves the session's recording in the working folder, under a new name each time, and says how that went.
class ReplaySaver {
public:
    ReplaySaver(const Session& session, WriteFile write_file) : session_(session), write_file_(std::move(write_file)) {}

    void save();
    void update(double frame_dt) { time_left_ -= frame_dt; }
    /// During an ImGui frame.
    void show() const;

private:
    const Session& session_;
    WriteFile write_file_;
    std::string notice_;
    double time_left_ = 0;
};

} // namespace gambol::app
