#include "sandbox/feedback/speaker.hpp"

#include "sandbox/feedback/sounds.hpp"

#include <SDL.h>

#include <iostream>

namespace gambol::app {

Speaker::Speaker() {
    for (const std::string_view name : sound_names()) {
        sounds_.emplace(name, synthesise(name));
    }
    SDL_AudioSpec wanted{};
    wanted.freq = sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 512;
    wanted.userdata = this;
    wanted.callback = [](void* speaker, Uint8* bytes, int count) {
        static_cast<Speaker*>(speaker)->mix({reinterpret_cast<float*>(bytes), count / sizeof(float)});
    };
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    }
    if (device_ != 0) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

Speaker::~Speaker() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
    }
}

void Speaker::play(const SoundCue& cue) {
    const auto sound = sounds_.find(cue.sound);
    if (sound == sounds_.end()) {
        std::cerr << "gambol: the profile's feedback names the sound '" << cue.sound << "', but the sandbox has only";
        for (const std::string_view name : sound_names()) {
            std::cerr << ' ' << name;
        }
        std::cerr << '\n';
        sounds_.try_emplace(std::string(cue.sound));
    } else if (device_ != 0) {
        SDL_LockAudioDevice(device_);
        // If all are busy, the one that is nearest to its end gives way.
        *std::ranges::min_element(voices_, {}, [](const Voice& voice) { return voice.left.size(); }) = {sound->second,
                                                                                                        cue.volume};
        SDL_UnlockAudioDevice(device_);
    }
}

void Speaker::mix(std::span<float> samples) {
    std::ranges::fill(samples, 0.0F);
    for (Voice& voice : voices_) {
        const std::size_t count = std::min(samples.size(), voice.left.size());
        for (std::size_t i = 0; i < count; ++i) {
            samples[i] += voice.left[i] * voice.volume;
        }
        voice.left = voice.left.subspan(count);
    }
    // Loud sums are rounded off instead of clipped.
    for (float& sample : samples) {
        sample = std::tanh(sample);
    }
}

} // namespace gambol::app
