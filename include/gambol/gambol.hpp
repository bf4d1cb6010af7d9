#pragma once

// All that a game needs to run a character. Files are in <gambol/io/...>, and backends in folders of their own.

#include <gambol/adapter/adapted_world.hpp>
#include <gambol/animation/animator.hpp>
#include <gambol/animation/first_person.hpp>
#include <gambol/animation/retarget.hpp>
#include <gambol/camera/camera.hpp>
#include <gambol/camera/feedback.hpp>
#include <gambol/character/aim.hpp>
#include <gambol/character/body_shape.hpp>
#include <gambol/character/draw.hpp>
#include <gambol/character/step.hpp>
#include <gambol/character/step_all.hpp>
#include <gambol/input/mapper.hpp>
#include <gambol/input/orders.hpp>
#include <gambol/input/tick_clock.hpp>
#include <gambol/net/bodies.hpp>
#include <gambol/net/client.hpp>
#include <gambol/net/seat.hpp>
#include <gambol/route/route.hpp>
#include <gambol/world/triangle_world.hpp>
#include <gambol/world/waves.hpp>
