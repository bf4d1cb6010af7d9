#include "motor/limbs/stances.hpp"

#include "motor/contact/recovery.hpp"
#include "motor/limbs/legs.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <utility>

namespace gambol::detail {
namespace {

// The stances' own bits of `LimbMemory::flags`.
constexpr std::uint8_t jammed = 1U << 6U;      ///< The change of stance had no room to go on.
constexpr std::uint8_t backing_out = 1U << 7U; ///< It is running backward, so that another can start.
/// Four bits hold the `press_number` of a change that waits for the running one to end.
constexpr unsigned waiting_shift = 2;
constexpr std::size_t most_waiting = 15;

std::size_t waiting_press(const LimbMemory& memory) {
    return (memory.flags >> waiting_shift) & most_waiting;
}

void set_waiting_press(LimbMemory& memory, std::size_t press_number) {
    memory.set(most_waiting << waiting_shift, false);
    memory.set(static_cast<std::uint8_t>(press_number <= most_waiting ? press_number << waiting_shift : 0), true);
}

} // namespace

std::uint16_t Stances::next_change_left() const {
    const Anatomy::Change* change = body_.anatomy.change_of(body_.state);
    const double done = change != nullptr ? std::ceil(dt_ / change->duration * LimbMemory::whole_change) : 0;
    const double left = body_.posture.change_left + (body_.state.memory.limbs.has(backing_out) ? done : -done);
    return static_cast<std::uint16_t>(std::clamp<double>(left, 0, LimbMemory::whole_change));
}

void Stances::advance() {
    State& state = body_.state;
    LimbMemory& memory = state.memory.limbs;
    const Anatomy::Change* change = body_.anatomy.change_of(state);
    const std::uint16_t before = body_.posture.change_left;
    const std::uint16_t wanted = next_change_left();
    body_.strive_for({state.frame, body_.posture.facing, state.attitude, wanted});
    if (change != nullptr && body_.anatomy.forms[change->from].attitude == body_.anatomy.forms[change->to].attitude) {
        // A lean that has no room to straighten must not hold up the change that would make the room.
        body_.strive_for({state.frame, body_.posture.facing, body_.posture.attitude, wanted});
    }
    const bool is_jammed = body_.posture.change_left != wanted;
    const bool goes_back = change != nullptr && memory.has(backing_out);
    const bool has_moved = body_.posture.change_left != before;
    if (change == nullptr || goes_back) {
        set_waiting_press(memory, 0);
    }
    if (goes_back && is_jammed && !has_moved && wrench_into(change->from)) {
        return;
    }
    memory.set(jammed, is_jammed && !goes_back);
    memory.set(backing_out, goes_back && has_moved && body_.posture.change_left != LimbMemory::whole_change);
    if (goes_back && body_.posture.change_left == LimbMemory::whole_change) {
        state.stance = body_.anatomy.forms[change->from].id;
        memory.change_left = body_.posture.change_left = 0;
    }
}

/// The way that it edged into a tight place cannot always be retraced, so it takes a stance at once, where that fits.
bool Stances::wrench_into(std::size_t form) {
    constexpr double reach = 0.5; // Metres, for a body of its file's size.
    State& state = body_.state;
    const Posture stuck = body_.posture;
    const NameId stance = std::exchange(state.stance, body_.anatomy.forms[form].id);
    body_.shape({stuck.frame, stuck.facing, body_.anatomy.forms[form].attitude, 0});
    body_.mover.feel();
    if (!make_room(body_.mover, reach * body_.scale)) {
        state.stance = stance;
        body_.shape(stuck);
        body_.mover.feel();
        return false;
    }
    state.memory.limbs.set(jammed | backing_out, false);
    set_waiting_press(state.memory.limbs, 0);
    body_.publish();
    return true;
}

bool Stances::is_wedged() {
    constexpr double least_room = 0.15; // Metres, for a body of its file's size.
    constexpr int ways = 8;
    Mover& mover = body_.mover;
    for (int way = 0; way < ways; ++way) {
        const Quat turn =
            body_.posture.frame * look_rotation(body_.posture.facing + 360.0F / ways * static_cast<float>(way));
        if (mover.sweep(mover.feet, DVec3(turn * Vec3(0, 0, -1)) * (least_room * body_.scale), {}) >= 1) {
            return false;
        }
    }
    return true;
}

Quat Stances::next_attitude() {
    constexpr float settling_rate = 10; // 1/s
    constexpr float settled_cosine = 1 - 3e-7F;
    const State& state = body_.state;
    const Anatomy::Change* change = body_.anatomy.change_of(state);
    const bool goes_back = change != nullptr && state.memory.limbs.has(backing_out);
    const Anatomy::Form& form = body_.anatomy.forms[goes_back ? change->from : body_.anatomy.find(state.stance)];
    Quat target = form.attitude;
    if (form.lies && state.grounded()) {
        const Vec3 normal(bed_normal(body_, form.half.y * body_.scale));
        target = normal == state.up
                     ? target
                     : turn_between({0, 1, 0}, glm::conjugate(orientation(state)) * normal, {1, 0, 0}) * target;
    }
    const Quat& now = body_.posture.attitude;
    if (now == target || std::abs(glm::dot(now, target)) > settled_cosine) {
        return target;
    }
    // It keeps in step with a change of stance.
    const auto unshown = [&](std::uint16_t left) {
        const double shown = shown_share(left / double{LimbMemory::whole_change});
        return goes_back ? shown : 1 - shown;
    };
    const double before = unshown(body_.posture.change_left);
    const float share =
        before > 0 ? static_cast<float>(1 - unshown(next_change_left()) / before) : smoothing(settling_rate, dt_);
    return mix_rotations(now, target, share);
}

bool Stances::begin_change(std::size_t index) {
    State& state = body_.state;
    const Anatomy::Change& change = body_.anatomy.changes[index];
    const Anatomy::Form& form = body_.anatomy.forms[change.to];
    LimbMemory& memory = state.memory.limbs;
    const Anatomy::Change* running = body_.anatomy.change_of(state);
    // A lower stance needs no room to start: it goes as far as it can. Nor does any way out of a jam, since the body
    // may have edged away from where that stance fitted.
    const bool is_jammed = running != nullptr && memory.has(jammed);
    if (form.height > body_.anatomy.forms[change.from].height && !is_jammed) {
        Torso taller;
        taller.shape(form, form, {state.frame, body_.posture.facing, form.attitude}, body_.scale);
        const bool has_room = body_.is_free(taller, body_.feet() + body_.mover.up * taller.rest) ||
                              (!state.grounded() && body_.is_free(taller, body_.center()));
        if (!has_room) {
            // It cannot crawl to where there is room, nor is it falling there.
            constexpr float least_falling_speed = 0.5F; // m/s
            const bool is_held = state.grounded() || std::abs(glm::dot(state.velocity, state.up)) <
                                                         least_falling_speed * body_.mover.settings.scale;
            return running == nullptr && is_held && is_wedged() && wrench_into(change.to);
        }
    }
    if (is_jammed || (running != nullptr && (running->from != change.to || memory.has(backing_out)))) {
        // A shape is a blend of two stances at most, so this waits for the hull to reach one of them. Every way out
        // of a jam is by backing out, which can wrench the hull free.
        memory.set(backing_out, memory.has(backing_out) || is_jammed);
        if (change.press_number != 0) {
            set_waiting_press(memory, change.press_number);
        }
        return false;
    }
    memory.set(jammed | backing_out, false);
    set_waiting_press(memory, 0);
    state.stance = form.id;
    memory.change = static_cast<std::uint8_t>(index);
    // Turned back, it starts from the same shape.
    memory.change_left = static_cast<std::uint16_t>(LimbMemory::whole_change - memory.change_left);
    body_.posture.change_left = memory.change_left;
    return true;
}

bool Stances::was_pressed_early(const Anatomy::Change& change) const {
    return change.press_number != 0 && change.press_number == waiting_press(body_.state.memory.limbs);
}

bool Stances::is_low() const {
    const Anatomy& anatomy = body_.anatomy;
    const auto is_lower = [&](std::size_t form) { return anatomy.forms[form].height < anatomy.forms.front().height; };
    const Anatomy::Change* change = anatomy.change_of(body_.state);
    return is_lower(anatomy.find(body_.state.stance)) || (change != nullptr && is_lower(change->from));
}

} // namespace gambol::detail
