#pragma once

#include <gambol/character/step.hpp>

#include <random>

namespace gambol::test {

/// Holds each choice for a few ticks, as a person does.
class RandomPlayer {
public:
    explicit RandomPlayer(unsigned seed) : random_(seed) {}

    Input next() {
        for (const auto& [button, odds] :
             {std::pair{Button::jump, 24U}, {Button::sprint, 90U}, {Button::crouch, 12U}, {Button::aim, 60U}}) {
            if (one_in(input_.held.has(button) && button != Button::crouch ? 6 : odds)) {
                input_.held.set(button, !input_.held.has(button));
            }
        }
        input_.pressed = one_in(80) ? Buttons{Button::dodge} : Buttons{};
        if (one_in(8)) {
            input_.move = one_in(2) ? Vec2(0) : Vec2(0, 1);
            input_.look = {static_cast<float>(random_() % 360), static_cast<float>(random_() % 120) - 80};
        }
        return input_;
    }

    /// Now and then it is put back, or dropped hard, or thrown.
    void interfere(State& state) {
        if (one_in(150)) {
            teleport(state, {.position = {static_cast<double>(random_() % 4) - 2, 1.1, 0},
                             .velocity = {0, one_in(2) ? -40 : 0, 0}});
        } else if (one_in(300)) {
            push(state, {0, 3, 0});
        }
    }

private:
    bool one_in(unsigned odds) { return random_() % odds == 0; }

    std::mt19937 random_;
    Input input_;
};

} // namespace gambol::test
