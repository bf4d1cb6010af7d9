#pragma once

#include "binding/classes.hpp"

#include <gambol/moves/kit/wall.hpp>

namespace gambol::gd {

/// GambolMoveContext: what a script's move sees and changes during one call.
class ScriptContext final : public Instance {
public:
    static void declare();
    using Instance::Instance;

    struct Call {
        MoveContext* context = nullptr;
        const MoveInfo* info = nullptr;
        bool may_change = false;
        std::optional<kit::Wall> wall{}; ///< The last that was found.
    };

    Call call;

private:
    // These throw outside a call, and the second in one that only asks.
    [[nodiscard]] const MoveContext& seen() const;
    [[nodiscard]] MoveContext& changed() const;
    [[nodiscard]] const kit::Wall& wall() const;

    static void declare_state(Class& type);
    static void declare_motion(Class& type);
    static void declare_probes(Class& type);
};

} // namespace gambol::gd
