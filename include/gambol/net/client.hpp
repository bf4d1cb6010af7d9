#pragma once

#include <gambol/motor/crowd.hpp>
#include <gambol/motor/output.hpp>
#include <gambol/net/timing.hpp>
#include <gambol/net/wire.hpp>
#include <gambol/world/world.hpp>

#include <functional>
#include <memory>

namespace gambol::net {

/// Calls `step` once. The state may be from the past: bodies must then be where they are at `state.tick + 1`.
using Simulate = std::function<Output(State& state, const Input& input)>;

/// The part of a game's world that a client predicts with its character. The bytes are those that the server gave
/// `Seat::attach` for that tick, or none. They may be hostile.
class SharedWorld {
public:
    virtual ~SharedWorld() = default;

    /// Puts the world as it was at the end of `own.tick`, which is the server's word on this character. A replay
    /// follows, whatever it returns.
    virtual Status restore(const State& own, ByteView bytes) = 0;
    /// Optional: follows each `Simulate`, with the state that it left.
    virtual void keep(const State& /*own*/) {}
    /// Optional, to save replays: whether the world was predicted well enough for `own.tick`.
    virtual bool agrees(const State& /*own*/, ByteView /*bytes*/) { return false; }
    /// Optional: turns a body's present pose into the one that is drawn, so that those who ride it are drawn on it.
    virtual void smooth(BodyId /*id*/, float /*alpha*/, DVec3& /*position*/, Quat& /*rotation*/) const {}
};

struct ClientOptions {
    Timing timing{};
    float smoothing_rate = 12; ///< 1/s at which the view catches up with a correction.
    float snap_distance = 4;   ///< Metres. A larger correction is shown at once.
    float remote_delay = 0.1F; ///< Seconds behind the newest packet at which other characters are drawn.
    // These two must outlive the client.
    /// The one that it steps in. Without it, others are drawn with no moving body but the one that this player rides.
    const World* world = nullptr;
    SharedWorld* shared = nullptr;
    std::size_t budget = default_budget; ///< Bytes in a packet. One input always goes, in at most 100.
};

/// An event of another character's.
struct OtherEvent {
    BodyId character = no_body;
    Tick tick = 0;
    Event event; ///< One of a game's own has its kind's id, but no text.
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

    /// For `Simulate`: whether it has run this tick before. Sounds and the like belong to the first run.
    [[nodiscard]] bool replaying() const;
    /// For `Simulate`, once the bodies have moved: the others as it expects them to be, for `StepOptions::crowd`.
    /// `groups` are this character's.
    [[nodiscard]] const Crowd& crowd(std::uint64_t groups = ~std::uint64_t{0});

    /// Whether there is a state yet.
    [[nodiscard]] bool started() const;
    /// Whether its inputs have begun to reach the server in time.
    [[nodiscard]] bool connected() const;
    /// Scale the time that feeds the tick clock by this, which is near 1, to keep the buffer at its length.
    [[nodiscard]] double pace() const;

    /// The present prediction, and the output of its step. For events use `take_events`.
    [[nodiscard]] const State& state() const;
    [[nodiscard]] const Output& output() const;
    /// The newest that the server has sent, of this character and of the others. Theirs have only what is drawn.
    [[nodiscard]] const State& server_state() const;
    [[nodiscard]] std::span<const State> server_others() const;

    /// Each event once, however often it is replayed. One that only the server saw has its kind's id, but no text.
    std::vector<TimedEvent> take_events();
    /// Each of the others' once, when `drawn_others` has come to it.
    std::vector<OtherEvent> take_other_events();
    /// Those since the last call, and since it connected.
    std::vector<Correction> take_corrections();

    /// `alpha` is the one that this frame is drawn with. The server learns from this what the player saw.
    void update_view(float frame_dt, float alpha = 1);
    /// `blend` of the last two ticks, with corrections smoothed out. Do not step it.
    [[nodiscard]] State drawn(float alpha) const;
    /// The other characters, between two packets, and where the bodies that they ride are now. Do not step them.
    [[nodiscard]] std::vector<State> drawn_others() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::net
