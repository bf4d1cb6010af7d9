#pragma once

#include <gambol/net/roster.hpp>
#include <gambol/net/wire.hpp>

#include <functional>
#include <memory>

namespace gambol::net {

/// The picture that a player had when it gave an input, carried along with the bodies that have moved since.
struct Seen {
    State own; ///< With the input's look.
    std::vector<State> others;
    float ago = 0; ///< Seconds by which the others are behind the input's tick.
};

/// The first of the characters' capsules on the line from `origin` to `origin + path`. `Hit::body` is its `State::id`.
std::optional<Hit> cast_ray(std::span<const State> characters, const DVec3& origin, const Vec3& path);

/// The server's side of one `Client`. It owns no socket: give it the packets that arrive, and send those it makes.
///
/// Each tick: `take_input`, step the character, `report`, and then (on any tick) send `packet`.
class Seat {
public:
    /// Counts of the client's inputs, and of what it was sent of others.
    struct Counts {
        std::uint64_t on_time = 0;
        std::uint64_t late = 0;
        std::uint64_t guessed = 0;    ///< Ticks that had to go without one.
        std::uint64_t views = 0;      ///< One for each other character in each packet.
        std::uint64_t view_bytes = 0; ///< With their events.
    };

    /// `first` is the character as it was spawned, with the server's present tick. No packet has more bytes than
    /// `budget`, unless the character's own state needs them.
    explicit Seat(const State& first, const Timing& timing = {}, std::size_t budget = default_budget);
    Seat(Seat&& other) noexcept;
    Seat& operator=(Seat&& other) noexcept;
    ~Seat();

    /// Packets may be lost, repeated, out of order or hostile.
    Status receive(ByteView packet);

    /// The input for the next step. The server's clock sets the pace, so sending more inputs gains a client nothing.
    Input take_input();
    /// What came of that step. If `used` is not what was taken, as under an order, the client predicts with `used`.
    /// It refuses a state of any other tick than that step's, such as one spawned anew without `Spawn::tick`.
    Status report(const State& state, const Input& used, std::span<const Event> events);

    /// What the client saw as it gave the last input taken, for lag compensation. The world's bodies must have moved
    /// through that tick. Whatever the client claims, it is at most `Timing::rewind` old.
    [[nodiscard]] Seen seen(const World& world) const;

    /// The most that `attach` takes after this report: half of what the character leaves of the budget.
    [[nodiscard]] std::size_t room() const;
    /// The state of the game's world at the tick of the last report, for the client's `SharedWorld`.
    Status attach(ByteView world);

    /// The last report, and as many of the others as fit. `shows` may keep some from this client, by their ids.
    [[nodiscard]] Bytes packet(const Roster& roster, const std::function<bool(BodyId)>& shows = {});
    /// The same from states alone, each with an id of its own. So they have no events, and ride only their ground.
    [[nodiscard]] Bytes packet(std::span<const State> others = {});

    [[nodiscard]] const Counts& counts() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::net
