#include "c/systems/route.hpp"

#include <gambol/input/orders.hpp>

using namespace gambol;
using namespace gambol::c;

struct gambol_orders {
    std::shared_ptr<const CallerWorld> world;
    Orders orders{};
    /// What a `FollowActor` points to. It is a copy, since the leader's handle may be destroyed at any time.
    std::shared_ptr<State> leader{};
    std::optional<Orders> at_start{}; ///< A `FollowRoute` as it was given.
};

namespace {

static_assert(GAMBOL_PROGRESS_NONE == static_cast<int>(OrderStatus::none) &&
              GAMBOL_PROGRESS_RUNNING == static_cast<int>(OrderStatus::running) &&
              GAMBOL_PROGRESS_ARRIVED == static_cast<int>(OrderStatus::arrived) &&
              GAMBOL_PROGRESS_BLOCKED == static_cast<int>(OrderStatus::blocked));

OrderOptions order_options(const Conversion& in, const gambol_order& order) {
    const OrderOptions usual;
    return {.held = buttons_from_c(order.held, "order->held"),
            .takes = {order.keeps_move == 0, order.keeps_look == 0,
                      Buttons::all() - buttons_from_c(order.keeps_buttons, "order->keeps_buttons")},
            .within = length_or(in, order.within, usual.within, "order->within"),
            .turn_rate = amount_or(order.turn_rate, usual.turn_rate, "order->turn_rate"),
            .patience = amount_or(order.patience, usual.patience, "order->patience"),
            .jumps = order.never_jumps == 0};
}

orders::FollowRoute route_order(const Conversion& in, const gambol_order& order) {
    if (order.keeps_move != 0 || order.keeps_look != 0 || order.keeps_buttons != 0) {
        refuse("order", "leaves the player a part of the input, but following a route needs it all");
    }
    orders::FollowRoute ours;
    if (order.route == nullptr) {
        ours.goal.points = read_points(in, order.points, order.point_count, "order->");
    } else if (order.point_count != 0) {
        refuse("order", "has both points and a route");
    } else if (!order.route->best->found) {
        refuse("order->route", "has not been found");
    } else {
        ours.goal = order.route->goal;
        ours.route = order.route->best;
    }
    read_search(in, order.search, ours.goal, ours.search);
    ours.steps_per_tick = order.steps_per_tick != 0 ? order.steps_per_tick : ours.steps_per_tick;
    return ours;
}

gambol_orders ordered(const std::shared_ptr<const CallerWorld>& world, const gambol_order& order) {
    const Conversion& in = world->adapter.to_gambol;
    const OrderOptions options = order_options(in, order);
    const auto points = [&] { return read_points(in, order.points, order.point_count, "order->"); };
    gambol_orders self{world};
    switch (constant_from_c(order.kind, GAMBOL_ORDER_FOLLOW_ROUTE, "order->kind", "GAMBOL_ORDER_")) {
    case GAMBOL_ORDER_STOP:
        self.orders.give(orders::Stop{}, options);
        break;
    case GAMBOL_ORDER_FOLLOW_PATH:
        self.orders.give(orders::FollowPath{points(), order.loop != 0}, options);
        break;
    case GAMBOL_ORDER_FOLLOW_ACTOR:
        self.leader = std::make_shared<State>();
        self.orders.give(
            orders::FollowActor{self.leader.get(),
                                length_or(in, order.distance, orders::FollowActor{}.distance, "order->distance")},
            options);
        break;
    case GAMBOL_ORDER_FACE:
        if (order.point_count != 1) {
            refuse("order->point_count", "must be 1 for GAMBOL_ORDER_FACE");
        }
        self.orders.give(orders::Face{points().front()}, options);
        break;
    case GAMBOL_ORDER_FOLLOW_ROUTE:
        self.orders.give(route_order(in, order), options);
        self.at_start = self.orders;
        break;
    default:
        break;
    }
    return self;
}

} // namespace

gambol_result gambol_orders_create(const gambol_world* world, gambol_orders** orders) {
    return making(__func__, orders, "orders", [&] { return new gambol_orders{given(world, "world").world}; });
}

gambol_result gambol_orders_copy(const gambol_orders* orders, gambol_orders** copy) {
    return making(__func__, copy, "copy", [&] { return new gambol_orders(given(orders, "orders")); });
}

void gambol_orders_destroy(gambol_orders* orders) {
    delete orders;
}

gambol_result gambol_orders_give(gambol_orders* orders, const gambol_order* order) {
    return guarded(__func__, [&] {
        gambol_orders& self = to_change(orders, "orders");
        self = ordered(self.world, read(order, "order"));
    });
}

gambol_result gambol_orders_steer(gambol_orders* orders, gambol_character* character, const gambol_character* leader,
                                  float dt, gambol_input* input) {
    return guarded(__func__, [&] {
        gambol_orders& self = to_change(orders, "orders");
        gambol_character& subject = member_of(*self.world, character);
        const CallerWorld& world = *self.world;
        const Input player = input_from_c(world.adapter.to_gambol, input, "input");
        if (from_c(dt, "dt") <= 0) {
            refuse("dt", "must be more than 0");
        }
        if (!self.orders.in_charge()) {
            return;
        }
        if (self.leader) {
            *self.leader = given(leader, "leader").state;
        }
        // As in a step, these are put back only if all goes well. A search that is under way cannot be copied.
        Orders ours = self.at_start ? std::exchange(self.orders, *self.at_start) : self.orders;
        Cache cache = std::move(subject.cache);
        const CallbackWatch watch;
        const Input steered =
            ours.steer(*subject.profile, world, subject.state, player, dt, cache, world.crowd_or_null(), subject.user);
        watch.check();
        subject.cache = std::move(cache);
        self.orders = std::move(ours);
        Answer(input, "input").fill(input_to_c(world.adapter.to_engine, steered));
    });
}

gambol_result gambol_orders_get_status(const gambol_orders* orders, gambol_order_status* status) {
    return guarded(__func__, [&] {
        const Orders& ours = given(orders, "orders").orders;
        Answer(status, "status")
            .fill({.progress = static_cast<int32_t>(ours.status()), .in_charge = ours.in_charge() ? 1 : 0});
    });
}
