#pragma once

#include <gambol/motor/output.hpp>
#include <gambol/net/timing.hpp>
#include <gambol/net/wire.hpp>

#include <functional>
#include <memory>

namespace gambol::net {

/// Calls `step` once. The state may be from the past: bodies must then be where they are at `state.tick + 1`.
using Simulate = std::function<Output(State& state, const Input& input)>;

struct ClientOptions {
    Timing timing{};
    float smoothing_rate = 12; ///< 1/s at which the view catches up with a correction.
    float snap_distance = 4;   ///< Metres. A larger correction is shown at once.
    float remote_delay = 0.1F; ///< Seconds behind the newest packet at which other characters are drawn.
};

/// The server disagreed with a prediction.
struct Correction {
    Tick tick = 0;
    std::string_view field; ///< The first that differed.
    DVec3 from{0};          ///< With `to`: how it moved the present position.
    DVec3 to{0};
};

/// Predicts the player's own character, and follows the others. It owns no socket.
///
/// Each tick: `receive` what has arrived, `advance`, and send `packet`. Each frame: `update_view`.
class Client {
public:
    explicit Client(Simulate simulate, const ClientOptions& options = {});
    Client(Client&& other) noexcept;
    Client& operator=(Client&& other) noexcept;
    ~Client();

    /// Packets may be lost, repeated, out of order or hostile. One that disagrees rewinds and replays at once.
    Status receive(ByteView packet);
    /// Predicts one tick with `quantize(input)`. Until it is `connected` the character stands still.
    void advance(const Input& input);
    /// The newest inputs that the server has not confirmed.
    [[nodiscard]] Bytes packet() const;

    /// Whether there is a state yet.
    [[nodiscard]] bool started() const;
    /// Whether its inputs have begun to reach the server in time.
    [[nodiscard]] bool connected() const;
    /// Scale the time that feeds the tick clock by this, which is near 1, to keep the buffer at its length.
    [[nodiscard]] double pace() const;

    /// The present prediction, and the output of its step. For events use `take_events`.
    [[nodiscard]] const State& state() const;
    [[nodiscard]] const Output& output() const;
    /// The newest that the server has sent, of this character and of the others.
    [[nodiscard]] const State& server_state() const;
    [[nodiscard]] std::span<const State> server_others() const;

    /// Each event once, however often it is replayed. One that only the server saw has its kind's id, but no text.
    std::vector<TimedEvent> take_events();
    /// Those since the last call, and since it connected.
    std::vector<Correction> take_corrections();

    void update_view(float frame_dt);
    /// `blend` of the last two ticks, with corrections smoothed out. Do not step it.
    [[nodiscard]] State drawn(float alpha) const;
    /// The other characters, between two packets.
    [[nodiscard]] std::vector<State> drawn_others() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::net
