#pragma once

#include "sandbox/features/wardrobe.hpp"

#include <gambol/animation/control_rig.hpp>

namespace gambol::app {

/// A clip in the making: a character's controls as they stand, and the keys that were set from them.
class Take {
public:
    explicit Take(Costume costume);

    [[nodiscard]] const Costume& costume() const { return costume_; }
    [[nodiscard]] const animation::ControlRig& rig() const { return rig_; }
    [[nodiscard]] animation::ControlPose& controls() { return now_.controls; }
    [[nodiscard]] std::span<const animation::ControlKey> keys() const { return now_.keys; }
    [[nodiscard]] float time() const { return now_.time; }
    /// As the controls stand.
    [[nodiscard]] animation::Pose model_pose() const;
    [[nodiscard]] animation::Clip clip(std::string name) const;

    /// For one with the same skeleton and chains.
    void change_costume(Costume costume) { costume_ = std::move(costume); }
    /// Sets the controls from a local pose.
    void take_pose(std::span<const animation::Transform> pose);
    /// Takes the keys of a clip, in place of its own.
    void open(const animation::Clip& clip);
    /// Turns and moves one control's joint, in model space.
    void drag(std::size_t control, const Quat& turn, const Vec3& shift);
    /// Moves the controls to where the keys have them at this time.
    void seek(float time);
    void set_key();
    void delete_key();
    [[nodiscard]] bool is_on_key() const;
    void mark_saved() { saved_edit_ = now_.edit; }
    [[nodiscard]] bool has_unsaved() const { return now_.edit != 0 && now_.edit != saved_edit_ && !now_.keys.empty(); }

    /// Marks the point that `undo` goes back to.
    void remember();
    void undo();

private:
    struct Work {
        animation::ControlPose controls;
        std::vector<animation::ControlKey> keys{};
        float time = 0;
        int edit = 0; ///< Which edit left the keys so; 0 if they are a clip's own.
    };

    [[nodiscard]] animation::Pose local_pose() const;

    Costume costume_;
    animation::ControlRig rig_;
    Work now_;
    std::vector<Work> history_;
    int edits_ = 0;
    int saved_edit_ = 0;
};

} // namespace gambol::app
