#pragma once

#include "c/boundary.hpp"

#include <gambol/world/world.hpp>

#include <forward_list>

namespace gambol::c {

/// Stands round anything that asks a world or runs a move. No exception may cross the core, so a callback that fails
/// finds nothing, and its failure waits here.
class CallbackWatch {
public:
    CallbackWatch();
    CallbackWatch(const CallbackWatch&) = delete;
    CallbackWatch& operator=(const CallbackWatch&) = delete;
    ~CallbackWatch();

    /// Throws if a callback has failed.
    void check() const;

    /// Whether this thread is in a callback.
    static bool calling();
    /// Runs `work`, which calls the callback `name`, unless one has failed already.
    /// `owner` is the move that it belongs to, if any.
    template <class Work> static void call(const char* name, Work work, std::string_view owner = {}) {
        CallbackWatch& watch = innermost();
        try {
            if (watch.fault_.empty()) {
                work();
            }
        } catch (...) {
            watch.note_exception(name, owner);
        }
    }
    /// A copy that lasts as long as the present watch.
    static std::string_view hold(const char* text);

private:
    static CallbackWatch& innermost();
    void note_exception(const char* name, std::string_view owner);

    CallbackWatch* outer_;
    std::string fault_;
    std::forward_list<std::string> held_;
};

/// What a callback is handed, for calls whose results it need not check.
struct Lent {
    bool refused = false; ///< Something was, which is this thread's last error.

    /// For what the callback returned. A refusal counts even if it took no notice: a floor that went missing would be
    /// worse.
    void require_ok(gambol_result result) const;
};

/// After one refusal the rest are refused too, so that the first is still the last error when the callback returns.
template <class Handle, class Work>
gambol_result while_lent(const char* function, Handle* handle, const char* argument, Work work) {
    if (handle != nullptr && handle->refused) {
        return GAMBOL_ERROR_CALLBACK;
    }
    const gambol_result result = guarded(function, [&] { work(given(handle, argument)); });
    if (handle != nullptr) {
        handle->refused = result != GAMBOL_OK;
    }
    return result;
}

/// A handle that the call will change, which the step that is calling back may be reading.
template <class Handle> Handle& to_change(Handle* handle, const char* argument) {
    if (CallbackWatch::calling()) {
        refuse(argument, "cannot be changed from inside a callback");
    }
    return given(handle, argument);
}

/// The caller's callbacks, in the caller's convention. Ask it only under a `CallbackWatch`.
class CallbackWorld final : public World {
public:
    /// `fastest` is `max_speed` in the caller's units.
    CallbackWorld(const gambol_world_options& options, float fastest);

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;
    void gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const override;
    void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const override;
    /// `pull`, as the gravity callback leaves it.
    [[nodiscard]] Vec3 adjust_gravity(const DVec3& position, Tick tick, const Vec3& pull) const;

private:
    void ask(const char* name, gambol_gather_callback callback, Tick tick, const Bounds& region,
             gambol_gatherer gatherer) const;

    gambol_world_options options_;
    float fastest_;
};

} // namespace gambol::c

/// It has one of the three gatherers.
struct gambol_gatherer : gambol::c::Lent {
    gambol::Gatherer* shapes = nullptr;
    gambol::HookGatherer* hooks = nullptr;
    gambol::LineGatherer* lines = nullptr;
    float fastest = 0; ///< `max_speed`, in the caller's units.
    bool has_body = false;
    bool wanted = false; ///< The last body's shapes are.
};
