#pragma once

#include <gambol/math/status.hpp>
#include <gambol/model/state.hpp>
#include <gambol/motor/output.hpp>
#include <gambol/net/timing.hpp>
#include <gambol/world/world.hpp>

#include <memory>

namespace gambol::net {

namespace detail {
class Register;
}

/// The server's characters, players or not, as clients are to see them. Every `Seat` makes its packets from it.
///
/// Each tick: `add` each character after its step, then `record`.
class Roster {
public:
    /// `world` must outlive it.
    explicit Roster(const World& world, const Timing& timing = {});
    Roster(Roster&& other) noexcept;
    Roster& operator=(Roster&& other) noexcept;
    ~Roster();

    /// `output` may have events of the game's own too. For `groups`, see `Crowd::add`. It refuses a state without an id
    /// of its own, and more than 65,536 characters within `Timing::history`.
    Status add(const State& state, const Output& output = {}, std::uint64_t groups = ~std::uint64_t{0});
    /// Ends the tick. A character that was not added in it has left.
    void record();

private:
    friend class Seat;

    std::unique_ptr<detail::Register> register_;
};

} // namespace gambol::net
