#include "motor/limbs/anatomy.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::detail {

namespace {

/// The point of `other` that stands where `point` does in `own`, had both hulls the same proportions.
const DVec3& partner_of(const DVec3& point, const Anatomy::Form& own, const Anatomy::Form& other) {
    const DVec3 direction = point / ((own.half + own.rounding) * (other.half + other.rounding));
    return *std::ranges::max_element(other.points, {}, [&](const DVec3& one) { return glm::dot(one, direction); });
}

} // namespace

std::vector<Anatomy::Path> paths_between(const Anatomy::Form& from, const Anatomy::Form& to) {
    std::vector<Anatomy::Path> paths;
    paths.reserve(from.points.size() + to.points.size());
    for (const DVec3& point : to.points) {
        paths.push_back({partner_of(point, to, from), point});
    }
    for (const DVec3& point : from.points) {
        paths.push_back({point, partner_of(point, from, to)});
    }
    return paths;
}

std::size_t Anatomy::find(NameId stance) const {
    return std::ranges::find(forms, stance, &Form::id) - forms.begin();
}

const Anatomy::Change* Anatomy::change_of(const State& state) const {
    const LimbMemory& memory = state.memory.limbs;
    const bool changing = memory.change_left != 0 && memory.change < changes.size() &&
                          forms[changes[memory.change].to].id == state.stance;
    return changing ? &changes[memory.change] : nullptr;
}

Anatomy::Form form_of(const Stance& stance) {
    constexpr float lying_cosine = 0.5F;
    DVec3 low(stance.hull.points.front());
    DVec3 high = low;
    for (const Vec3& point : stance.hull.points) {
        low = glm::min(low, DVec3(point));
        high = glm::max(high, DVec3(point));
    }
    const DVec3 middle = (low + high) / 2.0;
    const DVec3 half = high - middle;
    Anatomy::Form form{.id = name_id(stance.name),
                       .half = glm::max(half - static_cast<double>(stance.hull.rounding), DVec3(0)),
                       .rounding = stance.hull.rounding,
                       .clearance = low.y,
                       .attitude = look_rotation(0, stance.pitch) * turn_about({0, 0, 1}, stance.roll)};
    form.lies = (form.attitude * Vec3(0, 1, 0)).y < lying_cosine;
    double below = 0;
    double above = 0;
    for (const Vec3& point : stance.hull.points) {
        form.points.push_back((DVec3(point) - middle) * form.half / half + DVec3(middle.x, 0, middle.z));
        const double height = (DQuat(form.attitude) * form.points.back()).y;
        below = std::max(below, -height);
        above = std::max(above, height);
    }
    form.rest = form.clearance + form.rounding + below;
    form.height = form.rest + above + form.rounding;
    return form;
}

} // namespace gambol::detail
