#pragma once

#include <gambol/camera/feedback.hpp>

#include <map>
#include <span>
#include <string>

namespace gambol::app {

/// Mixes the sandbox's sounds into SDL's default audio device. Without one it is silent.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// A name that is no sound is reported on standard error, once.
    void play(const SoundCue& cue);

private:
    struct Voice {
        std::span<const float> left; ///< To be played.
        float volume = 1;
    };

    void mix(std::span<float> samples);

    std::map<std::string, std::vector<float>, std::less<>> sounds_;
    std::array<Voice, 16> voices_{}; ///< Shared with SDL's audio thread, under the device's lock.
    std::uint32_t device_ = 0;
};

} // namespace gambol::app
