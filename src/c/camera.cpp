#include "c/handles.hpp"
#include "c/values.hpp"

#include <utility>

using namespace gambol;
using namespace gambol::c;

struct gambol_camera {
    /// Empty until the first frame, and after one that failed, which may have cached half a gather.
    std::optional<Camera> camera;
    // As of the last frame.
    std::shared_ptr<const Profile> profile;
    Conversion to_gambol{{}, {}};
    std::uint64_t character_serial = 0;
    std::int32_t kind = GAMBOL_CAMERA_OF_PROFILE;
    float aspect = 16.0F / 9;
};

namespace {

constexpr std::int32_t kind_to_c(CameraKind kind) {
    return static_cast<std::int32_t>(kind) + 1;
}

static_assert(GAMBOL_CAMERA_FIRST_PERSON == kind_to_c(CameraKind::first_person) &&
              GAMBOL_CAMERA_ORBIT == kind_to_c(CameraKind::orbit) &&
              GAMBOL_CAMERA_SHOULDER == kind_to_c(CameraKind::shoulder) &&
              GAMBOL_CAMERA_FOLLOW == kind_to_c(CameraKind::follow) &&
              GAMBOL_CAMERA_FOLLOW == camera_kind_names.size());

gambol_frame checked(const gambol_frame& frame) {
    constexpr float widest = 100;
    if (from_c(frame.dt, "frame->dt") < 0) {
        refuse("frame->dt", "is negative");
    }
    if (from_c(frame.aspect, "frame->aspect") < 0 || frame.aspect > widest) {
        refuse("frame->aspect", "must be from 0 to 100");
    }
    constant_from_c(frame.kind, GAMBOL_CAMERA_FOLLOW, "frame->kind", "GAMBOL_CAMERA_");
    return frame;
}

/// Takes the camera out of its handle, set up for this frame.
Camera take_camera(gambol_camera& self, const gambol_character& character, const gambol_frame& frame) {
    Camera camera = self.camera ? std::move(*self.camera) : Camera(*character.profile);
    self.camera.reset();
    if (self.profile != character.profile || (frame.kind == GAMBOL_CAMERA_OF_PROFILE && self.kind != frame.kind)) {
        camera.set_profile(*character.profile);
    }
    if (frame.kind != GAMBOL_CAMERA_OF_PROFILE) {
        camera.set_kind(static_cast<CameraKind>(frame.kind - 1));
    }
    if (frame.cut != 0 || self.character_serial != character.serial) {
        camera.cut();
    }
    if (frame.hold_look != 0) {
        camera.hold_look();
    }
    self.profile = character.profile;
    self.to_gambol = character.world->adapter.to_gambol;
    self.character_serial = character.serial;
    self.kind = frame.kind;
    self.aspect = frame.aspect > 0 ? frame.aspect : self.aspect;
    camera.set_aspect(self.aspect);
    return camera;
}

} // namespace

gambol_result gambol_camera_create(gambol_camera** camera) {
    return making(__func__, camera, "camera", [] { return new gambol_camera; });
}

void gambol_camera_destroy(gambol_camera* camera) {
    delete camera;
}

gambol_result gambol_camera_update(gambol_camera* camera, const gambol_character* character, const gambol_frame* frame,
                                   gambol_view* view) {
    return guarded(__func__, [&] {
        gambol_camera& self = to_change(camera, "camera");
        const gambol_character& subject = given(character, "character");
        const Adapter& adapter = subject.world->adapter;
        const gambol_frame theirs = checked(read(frame, "frame"));
        const State drawn = blend(subject.previous, subject.state, from_c(theirs.alpha, "frame->alpha"));
        const Look look = adapter.to_gambol(from_c(theirs.look, "frame->look"));
        const Answer answer(view, "view");

        Camera ours = take_camera(self, subject, theirs);
        const CallbackWatch watch;
        const View seen = adapter.to_engine(ours.update(*subject.world, drawn, look, theirs.dt));
        watch.check();
        answer.fill({.kind = kind_to_c(ours.kind()),
                     .position = to_c(seen.position),
                     .rotation = to_c(seen.rotation),
                     .yaw = seen.yaw,
                     .pitch = seen.pitch,
                     .roll = seen.roll,
                     .fov = seen.fov,
                     .vertical_fov = vertical_fov(seen),
                     .near_plane = seen.near_plane,
                     .look = to_c(adapter.to_engine(ours.look())),
                     .body_opacity = seen.body_opacity,
                     .under_water = seen.under_water ? 1 : 0});
        self.camera = std::move(ours);
    });
}

gambol_result gambol_camera_shift_origin(gambol_camera* camera, const gambol_dvec3* offset) {
    return guarded(__func__, [&] {
        gambol_camera& self = to_change(camera, "camera");
        const DVec3 shift = position_from_c(self.to_gambol, given(offset, "offset"), "offset");
        if (self.camera) {
            self.camera->shift_origin(shift);
        }
    });
}
