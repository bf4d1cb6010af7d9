#include "camera/parameters.hpp"
#include "camera/first_person.hpp"
#include "camera/follow.hpp"

namespace gambol {
namespace {

using namespace parameters::camera;

constexpr auto general = std::to_array<const Parameter*>(
    {&kind,          &fov,           &near_plane,      &pivot_depth, &step_time,    &stance_time,  &gravity_time,
     &distance,      &distance_time, &return_time,     &look_ahead,  &pull_speed,   &thin_width,   &fade_distance,
     &blend_time,    &shake,         &shoulder_offset, &swap_time,   &crouch_share, &crouch_time,  &aim_fov,
     &air_aim_share, &aim_time,      &trail_speed,     &trail_lag,   &trail_limit,  &catch_up_time});

std::vector<const Parameter*> every_parameter() {
    std::vector<const Parameter*> all(general.begin(), general.end());

    for (const ParameterList more : {detail::first_person_parameters(), detail::follow_parameters()}) {
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

} // namespace

float parameters::camera::distance_for(const Profile& profile, NameId move) {
    constexpr std::string_view group = "camera_distance.";
    const std::string_view name = profile.move_name(move);
    for (const Parameter* parameter : profile.tuning.parameters()) {
        const std::string_view key = parameter->key.text;
        if (key.size() == group.size() + name.size() && key.ends_with(name) && key.starts_with(group) &&
            parameter->kind == Parameter::Kind::number) {
            if (const float own = profile.tuning.scaled(*parameter); own > 0) {
                return own;
            }
        }
    }
    return profile.tuning[distance];
}

ParameterList camera_parameters() {
    static const std::vector<const Parameter*> declared = every_parameter();
    return declared;
}

CameraKind camera_kind(const Profile& profile) {
    return static_cast<CameraKind>(profile.tuning[kind]);
}

} // namespace gambol
