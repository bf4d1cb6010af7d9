#pragma once

#include <gambol/net/bodies.hpp>

#include <algorithm>

// What the server says of a body. It is exact, so that standing on one needs no correction.
namespace gambol::net::detail {

/// What characters give a body in a tick.
struct Shove {
    Vec3 linear{0};
    Vec3 angular{0};

    void add(const Shove& other) {
        linear += other.linear;
        angular += other.angular;
    }
    friend bool operator==(const Shove&, const Shove&) = default;
};

inline Shove shove_of(const Impulse& impulse, const BodyState& body) {
    return {impulse.impulse, glm::cross(Vec3(impulse.point - body.position), impulse.impulse)};
}

struct BodyReport {
    BodyState body{};
    Shove shove{}; ///< From the characters that the client does not step.
};

/// A character that may soon push a body. A client steps it, with this input again and again.
struct Pusher {
    static constexpr std::size_t most = 3;

    State state{};
    Input input{};
};

/// The bytes are the number of pushers, each of those as a change from the client's own character, and then bodies.
struct Reports {
    std::vector<Pusher> pushers{};
    std::vector<BodyReport> bodies{};
};

// These two append nothing that `read_reports` would refuse, as when the engine has blown up.
void put_pusher(Bytes& out, const Pusher& pusher, const State& own);
void put_report(Bytes& out, const BodyReport& report);
Status read_reports(ByteView bytes, const State& own, Reports& reports);

/// Whether both are in the same place, and move alike, to the bit.
bool is_same(const BodyState& a, const BodyState& b);

/// By id.
std::vector<BodyState> sorted_bodies(const MovingBodies& bodies);
/// In such a list; null if there is none.
template <class List> auto* find_body(List& sorted, BodyId id) {
    const auto found = std::ranges::lower_bound(sorted, id, {}, &BodyState::id);
    return found != sorted.end() && found->id == id ? &*found : nullptr;
}

} // namespace gambol::net::detail
