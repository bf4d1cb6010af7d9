#include "animation/algebra.hpp"
#include "animation/models/sculptor.hpp"
#include "animation/rig/bones.hpp"

namespace gambol::animation {
namespace {

constexpr Vec3 shell{0.98F, 0.97F, 0.94F};
constexpr Vec3 suit{1.00F, 0.42F, 0.20F};
constexpr Vec3 trim{0.17F, 0.24F, 0.42F};
constexpr Vec3 cloth{0.10F, 0.72F, 0.78F};

class Mannequin {
public:
    Mannequin() {
        add_trunk();
        add_head();
        for (const int index : {0, 1}) {
            add_arm(index);
            add_leg(index);
        }
        add_glider();
        const Chain scarf = add_scarf();
        character_.chains = guess_chains(character_);
        character_.chains.back() = scarf;
        // It hangs limp at a walk, and is pulled taut at speed.
        character_.springs.tail_by_speed = {{0, 1}, {8, 1.15F}, {25, 1.8F}};
    }

    Character take() { return std::move(character_); }

private:
    int add(Bone bone, Bone parent, const Vec3& position) {
        return character_.humanoid[bone] =
                   sculptor_.joint(std::string(bone_names[index_of(bone)]), character_.humanoid[parent], position);
    }

    void add_trunk() {
        const int hips = add(Bone::hips, Bone::hips, {0, 0.95F, 0});
        const int spine = add(Bone::spine, Bone::hips, {0, 1.05F, 0});
        const int chest = add(Bone::chest, Bone::spine, {0, 1.21F, 0});
        sculptor_.tube({{{0, 0.93F, 0}, {0.150F, 0.112F}, trim, hips},
                        {{0, 1.00F, 0}, {0.142F, 0.106F}, trim, hips},
                        {{0, 1.045F, 0}, {0.126F, 0.098F}, trim, hips, spine},
                        {{0, 1.05F, 0}, {0.126F, 0.098F}, suit, hips, spine},
                        {{0, 1.13F, 0}, {0.134F, 0.102F}, suit, spine},
                        {{0, 1.21F, -0.004F}, {0.158F, 0.116F}, suit, spine, chest},
                        {{0, 1.29F, -0.006F}, {0.178F, 0.126F}, suit, chest},
                        {{0, 1.345F, -0.004F}, {0.180F, 0.120F}, suit, chest}});
        sculptor_.ball(hips, {0, 1.02F, -0.098F}, {0.04F, 0.028F, 0.016F}, shell);
        sculptor_.ball(chest, {0, 1.30F, -0.07F}, {0.135F, 0.1F, 0.075F}, shell);
        sculptor_.ball(chest, {0, 1.31F, -0.14F}, {0.026F, 0.026F, 0.01F}, lamp, true);
        sculptor_.ball(chest, {0, 1.27F, 0.11F}, {0.115F, 0.14F, 0.07F}, shell);
        sculptor_.ball(chest, {0, 1.25F, 0.174F}, {0.034F, 0.034F, 0.012F}, lamp, true);
    }

    void add_head() {
        const int neck = add(Bone::neck, Bone::chest, {0, 1.44F, 0});
        const int head = add(Bone::head, Bone::neck, {0, 1.50F, 0});
        sculptor_.ball(neck, {0, 1.47F, 0.004F}, {0.102F, 0.046F, 0.1F}, cloth);
        sculptor_.ball(head, {0, 1.648F, -0.005F}, {0.15F, 0.152F, 0.158F}, shell);
        sculptor_.ball(head, {0, 1.64F, -0.066F}, {0.122F, 0.088F, 0.112F}, trim);
        for (const float side : {-1.0F, 1.0F}) {
            sculptor_.ball(head, {side * 0.046F, 1.645F, -0.164F}, {0.018F, 0.032F, 0.012F}, lamp, true);
            sculptor_.ball(head, {side * 0.143F, 1.64F, 0.005F}, {0.024F, 0.056F, 0.056F}, suit);
        }
    }

    void add_arm(int index) {
        const LimbBones& limb = arm_bones[index];
        const float side = side_of(index);
        const float x = side * 0.205F;
        const int upper = add(limb.upper, Bone::chest, {x, 1.385F, 0});
        const int lower = add(limb.lower, limb.upper, {x, 1.105F, 0});
        const int hand = add(limb.end, limb.lower, {x, 0.845F, 0});
        sculptor_.ball(upper, {x, 1.378F, 0}, {0.072F, 0.076F, 0.074F}, shell);
        sculptor_.tube({{{x, 1.35F, 0}, Vec2{0.056F}, suit, upper}, {{x, 1.12F, 0}, Vec2{0.045F}, suit, upper}});
        sculptor_.ball(lower, {x, 1.105F, 0.004F}, Vec3{0.048F}, trim);
        sculptor_.tube({{{x, 1.07F, 0}, Vec2{0.046F}, suit, lower},
                        {{x, 1.0F, 0}, Vec2{0.051F}, suit, lower},
                        {{x, 0.88F, 0}, Vec2{0.039F}, suit, lower}});
        sculptor_.ball(hand, {x, 0.795F, 0}, {0.04F, 0.066F, 0.052F}, shell);
        sculptor_.ball(hand, {x - side * 0.014F, 0.81F, -0.046F}, {0.02F, 0.034F, 0.02F}, shell);
    }

    void add_leg(int index) {
        const LimbBones& limb = leg_bones[index];
        const float x = side_of(index) * 0.095F;
        const int thigh = add(limb.upper, Bone::hips, {x, 0.92F, 0});
        const int shin = add(limb.lower, limb.upper, {x, 0.5F, 0});
        const int foot = add(limb.end, limb.lower, {x, 0.085F, 0});
        const int toes = add(toe_bones[index], limb.end, {x, 0.025F, -0.125F});
        sculptor_.tube({{{x, 0.9F, 0}, Vec2{0.082F}, trim, thigh},
                        {{x, 0.77F, 0}, {0.083F, 0.088F}, trim, thigh},
                        {{x, 0.52F, 0}, Vec2{0.06F}, trim, thigh}});
        sculptor_.ball(shin, {x, 0.5F, -0.022F}, {0.058F, 0.07F, 0.056F}, suit);
        sculptor_.tube({{{x, 0.48F, 0}, Vec2{0.056F}, trim, shin},
                        {{x, 0.37F, 0.008F}, {0.062F, 0.066F}, trim, shin},
                        {{x, 0.262F, 0.004F}, Vec2{0.053F}, trim, shin},
                        {{x, 0.258F, 0.004F}, Vec2{0.061F}, shell, shin},
                        {{x, 0.11F, 0}, Vec2{0.05F}, shell, shin}});
        sculptor_.tube({{{x, 0.056F, 0.012F}, {0.054F, 0.056F}, shell, foot},
                        {{x, 0.052F, -0.05F}, {0.058F, 0.052F}, shell, foot},
                        {{x, 0.037F, -0.12F}, {0.06F, 0.037F}, shell, foot, toes},
                        {{x, 0.036F, -0.126F}, {0.06F, 0.036F}, suit, foot, toes},
                        {{x, 0.03F, -0.165F}, {0.05F, 0.03F}, suit, toes}});
    }

    /// Blades of light, which rest folded to nothing inside the pack.
    void add_glider() {
        const Vec3 root{0, 1.3F, 0.13F};
        const int glider = add(Bone::glider, Bone::chest, root);
        for (const float side : {-1.0F, 1.0F}) {
            for (const auto& [angle, length] : {std::pair{16.0F, 0.52F}, {-6.0F, 0.44F}, {-28.0F, 0.33F}}) {
                const Quat turn = about(y_axis, -side * 14) * about(z_axis, side * angle);
                sculptor_.ball(glider, root + turn * Vec3{side * (length + 0.06F), 0, 0}, {length, 0.075F, 0.008F},
                               lamp, true, turn);
            }
        }
        character_.skeleton.joints[glider].rest.scale = Vec3{0.01F};
    }

    Chain add_scarf() {
        Chain chain{.name = "scarf",
                    .control_sizes = {0.07F, 0.04F},
                    .spring = Spring{.strength = 3.4F, .damping = 0.55F, .drag = 5.5F, .limit = 38}};
        constexpr std::array<Vec3, 6> path{{{0.03F, 1.47F, 0.09F},
                                            {0.04F, 1.43F, 0.185F},
                                            {0.05F, 1.33F, 0.225F},
                                            {0.055F, 1.21F, 0.235F},
                                            {0.06F, 1.09F, 0.23F},
                                            {0.06F, 0.97F, 0.22F}}};
        std::vector<Sculptor::Ring> rings;
        int parent = character_.humanoid[Bone::chest];
        for (std::size_t place = 0; place < path.size(); ++place) {
            const bool is_tip = place + 1 == path.size();
            const int joint =
                is_tip ? parent : sculptor_.joint("scarf_" + std::to_string(place + 1), parent, path[place]);
            rings.push_back({path[place], {0.04F + 0.005F * static_cast<float>(place), 0.01F}, cloth, joint, parent});
            if (!is_tip) {
                chain.joints.push_back(joint);
            }
            parent = joint;
        }
        sculptor_.tube(rings);
        return chain;
    }

    Character character_;
    Sculptor sculptor_{character_};
};

} // namespace

Character make_mannequin() {
    return Mannequin().take();
}

} // namespace gambol::animation
