#pragma once

#include "stage/stage.hpp"

#include <gambol/net/bodies.hpp>
#include <gambol/net/seat.hpp>

#include <map>

namespace gambol::app {

/// What is left of a datagram of the default size, after the message around a packet.
inline constexpr std::size_t packet_budget = net::default_budget - 48;

net::Timing timing_of(const Scenario& scenario);
/// Throws for a refusal, where only a bug can cause one.
void insist(const Status& status);

/// The server's side of a match: a level and its players, without a socket.
class Host {
public:
    struct Player {
        State state;
        net::Seat seat;
        Input input{}; ///< With `output`: of the last tick.
        Output output{};
        Cache cache{};
    };

    /// Both must outlive it.
    Host(const Scenario& scenario, Stage& stage);

    /// It chooses the id and the tick. The player stays where it is until it leaves.
    Player& join(Spawn place);
    void leave(BodyId id) { players_.erase(id); }
    /// Counts from 1, in the order of joining.
    static BodyId number_of(BodyId id) { return id - first_id; }

    /// Moves the bodies, and steps every player once.
    void tick();
    net::Bytes packet_for(Player& player);

private:
    /// Above the id of any body of a level.
    static constexpr BodyId first_id = BodyId{1} << 20U;

    const Scenario& scenario_;
    Stage& stage_;
    Tick tick_ = 0;
    BodyId joined_ = 0;
    std::map<BodyId, Player> players_;
    Crowd crowd_;
    net::Roster roster_;
    net::BodySender bodies_;
};

} // namespace gambol::app
