#include "sandbox/features/chaser.hpp"

namespace gambol::app {

void Chaser::take_actions(InputMapper& input) {
    while (input.take_press("chase")) {
        puppet_ ? puppet_.reset() : send_out(quarry_);
    }
}

void Chaser::send_out(const DVec3& place) {
    orders_.cancel();
    if (!stage_ || profile_index_ != session_.profile_index()) {
        stage_.emplace(session_.scenario());
    }
    profile_index_ = session_.profile_index();
    previous_ = state_ =
        spawn(session_.profile(), session_.world(), {.position = place, .tick = session_.state().tick});
    footing_ = goal_ = place;
    puppet_.emplace(renderer_, wardrobe_.costume_for(session_.profile()));
}

void Chaser::cut() {
    quarry_ = session_.state().position;
    if (puppet_) {
        // Time may have jumped too, so no plan holds.
        send_out(profile_index_ == session_.profile_index() && glm::distance(footing_, quarry_) < 50 * state_.height
                     ? footing_
                     : quarry_);
    }
}

void Chaser::after_tick() {
    const State& player = session_.state();
    quarry_ = player.grounded() ? player.position : quarry_;
    if (!puppet_) {
        return;
    }
    const float height = tuned(session_.profile(), "body.height");
    // It finishes a route unless the player is now nearer another way, since it has to stand to plan.
    const double left = glm::distance(state_.position, goal_);
    const bool has_turned =
        glm::distance(goal_, quarry_) > 3 * height && glm::distance(state_.position, quarry_) < left / 2;
    const bool is_behind = glm::distance(state_.position, quarry_) > 2 * height;
    if (state_.grounded() && (orders_.in_charge() ? has_turned : is_behind)) {
        goal_ = quarry_;
        orders::FollowRoute order{.goal = {{goal_}, height}, .steps_per_tick = 2000};
        order.search.polish = 0;
        order.search.world_at = stage_->options().world_at;
        orders_.give(std::move(order));
    }
    const auto dt = static_cast<float>(1 / session_.tick_rate());
    previous_ = state_;
    state_.tick = player.tick - 1;
    const Input input = orders_.steer(session_.profile(), session_.world(), state_, {.look = state_.look}, dt, cache_);
    const Output output = step(session_.profile(), session_.world(), state_, input, dt, cache_);
    puppet_->after_tick(output);
    footing_ = state_.grounded() && !orders_.in_charge() ? state_.position : footing_;
    if (output.has(events::killed) || glm::dot(Vec3(state_.position - footing_), state_.up) < -50 * height) {
        send_out(footing_);
    }
}

void Chaser::after_frame(float frame_dt) {
    if (puppet_) {
        puppet_->after_frame(session_.profile(), session_.world(), blend(previous_, state_, session_.alpha()),
                             frame_dt);
    }
}

void Chaser::add_to(Scene& scene) const {
    if (puppet_ && is_worth_a_ghost(state_, session_.drawn_state())) {
        scene.models.push_back(puppet_->model());
    }
}

} // namespace gambol::app
