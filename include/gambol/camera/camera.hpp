#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/model/debug_draw.hpp>
#include <gambol/world/world.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

namespace gambol {

/// Where to draw from.
struct View {
    DVec3 position{0};
    Quat rotation = no_rotation; ///< Looks along its -Z, with its +Y up.
    float yaw = 0;               ///< With `pitch` and `roll`: `rotation` in degrees, relative to `State::frame`.
    float pitch = 0;
    float roll = 0;
    float fov = 90;           ///< Degrees, horizontal at 16:9. A wider screen shows more at the sides.
    float near_plane = 0.1F;  ///< Metres. Draw with this, or less, and walls stay out of the picture.
    float body_opacity = 1;   ///< 0 when the character should not be drawn.
    bool under_water = false; ///< For fog and muffled sound.
};

/// Degrees, on any screen.
float vertical_fov(const View& view);

enum class CameraKind : std::uint8_t { first_person, orbit, shoulder, follow };

/// Each kind as files spell it, in the order of `CameraKind`.
inline constexpr std::array<std::string_view, 4> camera_kind_names{"first_person", "orbit", "shoulder", "follow"};

/// The cameras' parameters. `load_profile` declares them; a profile without them gives their defaults.
ParameterList camera_parameters();

/// The camera that a profile asks for.
CameraKind camera_kind(const Profile& profile);

/// Follows one character. It only reads the state, so it is no part of rewinding.
class Camera {
public:
    /// `profile` must outlive the camera, which follows changes to its tuning.
    explicit Camera(const Profile& profile);
    /// A copy goes on exactly as `other` would.
    Camera(const Camera& other);
    Camera(Camera&& other) noexcept;
    Camera& operator=(Camera&& other) noexcept;
    ~Camera();

    /// Blends to another profile's camera, for the same character. `profile` must outlive the camera.
    void set_profile(const Profile& profile);
    /// The profile's, until it is set. Every change blends.
    [[nodiscard]] CameraKind kind() const;
    void set_kind(CameraKind kind);
    /// The screen's width over its height; 16:9 until it is set.
    void set_aspect(float aspect);

    /// Makes the next `update` start afresh, as a teleport does. Call it on switching to another character.
    void cut();

    /// Goes with `shift_origin` of the state, so that nothing cuts.
    void shift_origin(const DVec3& offset);

    /// Call once a frame, with the blended state and the newest look.
    View update(const World& world, const State& state, const Look& look, float frame_dt);
    /// The look after the last `update`, which a follow camera has turned. Carry on from it, as with
    /// `InputMapper::set_look`: a follow camera takes any other look as the player's.
    [[nodiscard]] Look look() const;
    /// Makes the next `update` count as the player looking, even if the look has not changed.
    void hold_look();

    /// Draws the boom of the last `update`, and the sphere that was swept along it.
    void draw(DebugDraw& draw) const;

private:
    struct Rig;
    std::unique_ptr<Rig> rig_;
};

} // namespace gambol
