#pragma once

#include "c/systems/arguments.hpp"

#include <gambol/net/bodies.hpp>
#include <gambol_net.h>

#include <exception>

namespace gambol::c {

/// What a client and a server have alike: the caller's options, its moving bodies, and its other callbacks. Those may
/// change the world, so they run under no `CallbackWatch`.
class Peer : public net::MovingBodies {
public:
    Peer(const gambol_world* handle, const gambol_net_options* given_options);

    /// Runs one of the caller's calls. Afterward it throws the first failure that `attempt` caught.
    template <class Work> void serve(const char* handle, Work work) {
        if (CallbackWatch::calling() || std::exchange(serving_, true)) {
            refuse(handle, "cannot be changed from inside a callback");
        }
        attempt(work);
        serving_ = false;
        if (fault_) {
            std::rethrow_exception(std::exchange(fault_, {}));
        }
    }

    /// For work that the core calls, which no exception may leave. After a failure it does none. Returns whether all
    /// is well.
    template <class Work> bool attempt(Work work) const noexcept {
        try {
            if (!fault_) {
                work();
            }
        } catch (...) {
            fault_ = fault_ ? fault_ : std::current_exception();
        }
        return !fault_;
    }

    /// Asks the caller for them. It throws if that fails.
    [[nodiscard]] std::vector<net::BodyState> fetch_bodies() const;
    void list(std::vector<net::BodyState>& bodies) const override;
    void set(const net::BodyState& body) override;
    void push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) override;

    /// If bodies and a game's own bytes are both shared, this many bytes give the length of the game's, which come
    /// first.
    static constexpr std::size_t length_bytes = 2;

    const std::shared_ptr<const CallerWorld> world;
    const gambol_net_options options;
    const net::ClientOptions chosen; ///< Those options, with their defaults.

private:
    bool serving_ = false;
    mutable std::exception_ptr fault_;
};

} // namespace gambol::c
