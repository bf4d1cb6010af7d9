#pragma once

#include <gambol/adapter/convention.hpp>
#include <gambol/camera/camera.hpp>
#include <gambol/character/step.hpp>

#include <array>

namespace gambol {

/// Rewrites values from one convention in another. Axes and angles convert exactly; a change of unit rounds.
/// Seconds, kilograms, degrees and radians stay as they are.
class Conversion {
public:
    /// Stops the program with a message if `validate` refuses either one.
    Conversion(const Convention& from, const Convention& to);

    [[nodiscard]] float length(float value) const;
    [[nodiscard]] DVec3 position(const DVec3& value) const;
    /// Anything that scales with length: an offset, a velocity or an impulse.
    [[nodiscard]] Vec3 vector(const Vec3& value) const;
    /// It keeps its length.
    [[nodiscard]] Vec3 direction(const Vec3& value) const;
    [[nodiscard]] Quat rotation(const Quat& value) const;
    /// An angular velocity. It points the other way in axes of the other hand.
    [[nodiscard]] Vec3 spin(const Vec3& value) const;
    /// Degrees about up, such as `State::facing`.
    [[nodiscard]] float yaw(float degrees) const;

    // Each of these converts every field that a convention affects.
    [[nodiscard]] Look operator()(const Look& look) const;
    [[nodiscard]] Input operator()(Input input) const;
    [[nodiscard]] Spawn operator()(Spawn spawn) const;
    [[nodiscard]] Teleport operator()(const Teleport& teleport) const;
    [[nodiscard]] RootMotion operator()(const RootMotion& motion) const;
    [[nodiscard]] Controls operator()(Controls controls) const;
    [[nodiscard]] View operator()(View view) const;
    [[nodiscard]] Contact operator()(Contact contact) const;
    [[nodiscard]] Impulse operator()(Impulse impulse) const;
    /// The values of events stay in metres, as a profile's do.
    [[nodiscard]] Output operator()(Output output) const;
    [[nodiscard]] Bounds operator()(const Bounds& bounds) const;
    [[nodiscard]] Body operator()(Body body) const;
    [[nodiscard]] Hit operator()(Hit hit) const;
    [[nodiscard]] Hook operator()(const Hook& hook) const;
    [[nodiscard]] LineSegment operator()(const LineSegment& segment) const;

private:
    [[nodiscard]] double scaled(double value) const { return value * to_units_ / from_units_; }

    /// Each axis of the result is this one of the value, times this sign.
    std::array<int, 3> sources_{};
    Vec3 signs_{1};
    float handedness_ = 1; ///< -1 between axes of different hands.
    double from_units_;
    double to_units_;
    float yaw_sign_;
    float pitch_sign_;
    float roll_sign_;
};

/// Both ways between an engine and Gambol.
struct Adapter {
    explicit Adapter(const Convention& engine) : to_gambol(engine, {}), to_engine({}, engine) {}

    Conversion to_gambol;
    Conversion to_engine;
};

} // namespace gambol
