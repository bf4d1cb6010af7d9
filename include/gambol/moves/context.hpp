#pragma once

// All that a move or a layer needs. The built-in ones include nothing else.

#include <gambol/math/easing.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/math/spring.hpp>
#include <gambol/moves/kit/air.hpp>
#include <gambol/moves/kit/arms.hpp>
#include <gambol/moves/kit/buttons.hpp>
#include <gambol/moves/kit/carving.hpp>
#include <gambol/moves/kit/grip.hpp>
#include <gambol/moves/kit/hooks.hpp>
#include <gambol/moves/kit/jump.hpp>
#include <gambol/moves/kit/ladder.hpp>
#include <gambol/moves/kit/landing.hpp>
#include <gambol/moves/kit/ledge.hpp>
#include <gambol/moves/kit/line.hpp>
#include <gambol/moves/kit/on_foot.hpp>
#include <gambol/moves/kit/pull_up.hpp>
#include <gambol/moves/kit/refusals.hpp>
#include <gambol/moves/kit/timing.hpp>
#include <gambol/moves/kit/vault_path.hpp>
#include <gambol/moves/kit/wall.hpp>
#include <gambol/moves/move_context.hpp>

#include <memory>
