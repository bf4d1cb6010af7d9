#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// What the moves tried in the history's present tick. It steps a copy of the state before, so the game pays nothing.
class Inspection final : private DebugDraw {
public:
    explicit Inspection(const Session& session);
    Inspection(const Inspection&) = delete;
    Inspection& operator=(const Inspection&) = delete;
    ~Inspection() = default;

    /// Empty if no step led to this moment.
    [[nodiscard]] const std::vector<Refusal>& refusals() const { return refusals_; }
    void draw_probes(DebugDraw& draw) const;

private:
    void line(Overlay overlay, const DVec3& from, const DVec3& to) override;

    std::vector<Refusal> refusals_;
    std::vector<std::array<DVec3, 2>> probes_;
};

} // namespace gambol::app
