#include "animation/models/manta.hpp"
#include "animation/algebra.hpp"
#include "animation/models/sculptor.hpp"

namespace gambol::animation {
namespace {

constexpr Vec3 back{0.13F, 0.27F, 0.50F};
constexpr Vec3 edge{0.10F, 0.66F, 0.76F};
constexpr Vec3 belly{0.98F, 0.97F, 0.94F};
constexpr Vec3 tips{1.00F, 0.42F, 0.20F};

/// Metres in model space.
constexpr float hover_height = 0.75F;
constexpr float half_span = 2.3F;
constexpr float wing_root = 0.45F;
constexpr int wing_bones = 4;
constexpr float wing_bone = (half_span - wing_root) / wing_bones;

/// Its outline along Z, and half its thickness, by the share of the way to a wing's tip.
constexpr Curve leading_edge{{0, -1.3F}, {0.14F, -1.24F}, {0.26F, -0.86F}, {0.6F, -0.38F}, {0.86F, 0.12F}, {1, 0.62F}};
constexpr Curve trailing_edge{{0, 1.3F}, {0.1F, 1.14F}, {0.24F, 0.72F}, {0.55F, 0.46F}, {0.85F, 0.52F}, {1, 0.64F}};
constexpr Curve thickness{{0, 0.3F}, {0.13F, 0.26F}, {0.3F, 0.13F}, {0.65F, 0.055F}, {1, 0.006F}};

class Manta {
public:
    Manta() {
        root_ = sculptor_.joint("body", no_joint, {0, hover_height, -0.2F});
        head_ = sculptor_.joint("head", root_, {0, hover_height, -0.6F});
        waist_ = sculptor_.joint("waist", root_, {0, hover_height, 0.25F});
        rump_ = sculptor_.joint("rump", waist_, {0, hover_height, 0.75F});
        character_.chains = {
            {"body",
             {root_, waist_, rump_},
             {0.6F, 0.3F},
             Spring{.strength = 7, .damping = 0.8F, .limit = 14, .stretch = 0.1F, .part = Spring::Part::body}},
            {"head", {head_}, Vec2{0.4F}}};
        for (const int index : {0, 1}) {
            add_wing(index);
            add_face(index);
        }
        add_strand("tail", rump_, 8, {0.12F, 0.014F}, Spring{.strength = 8, .damping = 0.75F, .limit = 24},
                   [](float share) { return Vec3{0, hover_height, 1.15F + 2.5F * share}; });
        sculptor_.surface(64, 40, [this](float u, float v) { return skin_at(2 * u - 1, v); });
        sculptor_.ball(rump_, {0, hover_height + 0.2F, 0.85F}, {0.025F, 0.13F, 0.26F}, tips, false, about(x_axis, -28));

        // The faster it goes, the further a turn throws each bone, so the springs stiffen to keep its shape.
        character_.springs = {.body_by_speed = {{0, 0.8F}, {25, 1.6F}},
                              .tail_by_speed = {{0, 0.5F}, {10, 0.9F}, {30, 1.5F}},
                              .diving = 3,
                              .left_alone = {root_}};
        add_manta_clips(character_);
    }

    Character take() { return std::move(character_); }

private:
    static std::string named(int index, std::string_view part) {
        return (index == 0 ? "left_" : "right_") + std::string(part);
    }

    void add_wing(int index) {
        Chain chain{named(index, "wing"),
                    {},
                    {0.36F, 0.14F},
                    Spring{.strength = 9, .damping = 0.8F, .limit = 12, .part = Spring::Part::body}};
        int parent = root_;
        for (int bone = 0; bone < wing_bones; ++bone) {
            const float x = wing_root + wing_bone * static_cast<float>(bone);
            const float z = (leading_edge(x / half_span) + trailing_edge(x / half_span)) / 2;
            parent = wings_[index][bone] = sculptor_.joint(chain.name + "_" + std::to_string(bone + 1), parent,
                                                           {side_of(index) * x, hover_height, z});
            chain.joints.push_back(parent);
        }
        character_.chains.push_back(std::move(chain));
    }

    void add_face(int index) {
        const float side = side_of(index);
        sculptor_.ball(head_, {side * 0.33F, hover_height + 0.1F, -1.02F}, {0.1F, 0.09F, 0.13F}, back);
        sculptor_.ball(head_, {side * 0.375F, hover_height + 0.125F, -1.05F}, {0.07F, 0.06F, 0.09F}, lamp, true);
        sculptor_.tube({{{side * 0.26F, hover_height, -1.15F}, {0.07F, 0.1F}, back, head_},
                        {{side * 0.3F, hover_height - 0.01F, -1.42F}, {0.045F, 0.085F}, edge, head_},
                        {{side * 0.23F, hover_height - 0.04F, -1.62F}, {0.025F, 0.045F}, edge, head_}});
        add_strand(named(index, "whisker"), head_, 5, {0.026F, 0.01F},
                   Spring{.strength = 6, .damping = 0.6F, .drag = 3, .limit = 22}, [side](float share) {
                       return Vec3{side * (0.3F + 0.85F * std::sqrt(share)),
                                   hover_height + 0.62F * share * (1.7F - share), -1.4F + 1.25F * share * share};
                   });
    }

    /// A thin sprung chain along `path`, with a lamp at its end.
    template <class Path>
    void add_strand(const std::string& name, int parent, int bones, const Vec2& radii, const Spring& spring,
                    Path path) {
        Chain chain{name, {}, radii + 0.08F, spring};
        std::vector<Sculptor::Ring> rings;
        for (int bone = 0; bone <= bones; ++bone) {
            const float share = static_cast<float>(bone) / static_cast<float>(bones);
            const int joint =
                bone < bones ? sculptor_.joint(name + "_" + std::to_string(bone + 1), parent, path(share)) : parent;
            rings.push_back({path(share), Vec2{glm::mix(radii.x, radii.y, std::sqrt(share))},
                             glm::mix(back, edge, share), joint, parent});
            if (bone < bones) {
                chain.joints.push_back(joint);
            }
            parent = joint;
        }
        sculptor_.tube(rings);
        sculptor_.ball(parent, path(1), Vec3{0.05F}, lamp, true);
        character_.chains.push_back(std::move(chain));
    }

    /// `across` runs from tip to tip, and `around` from the nose over the back and home along the belly.
    [[nodiscard]] Sculptor::Point skin_at(float across, float around) const {
        const float out = std::abs(across);
        const float chord = 0.5F - 0.5F * wave(around + 0.25F);
        const float upper = wave(around);
        const float z = glm::mix(leading_edge(out), trailing_edge(out), chord);
        const float y = thickness(out) * upper * (1.25F - 0.7F * chord) * (upper > 0 ? 1 : 0.6F);

        Vec3 color = glm::mix(back, edge, ease(0.3F, 0.8F, out));
        const float chevron = std::abs(z - 0.62F * out * half_span + 0.62F);
        color = glm::mix(color, belly, ease(0.16F, 0.08F, chevron) * ease(0.05F, 0.12F, out) * ease(0.56F, 0.42F, out));
        color = glm::mix(belly, color, ease(-0.25F, 0, upper));
        color = glm::mix(color, tips, ease(0.84F, 0.88F, out));

        // Two joints of the spine and two of a wing share each point.
        const float along_wing = std::clamp((out * half_span - wing_root) / wing_bone - 0.5F, 0.0F, wing_bones - 1.0F);
        const int inner = std::min(static_cast<int>(along_wing), wing_bones - 2);
        const float outer = along_wing - static_cast<float>(inner);
        const float winged = ease(0.4F * wing_root, wing_root + 0.6F * wing_bone, out * half_span);
        const bool behind = z > 0.5F;
        const int spine = z < -0.2F ? head_ : behind ? rump_ : waist_;
        const float spinal = z < -0.2F ? ease(-0.3F, -0.9F, z) : behind ? ease(0.5F, 1, z) : ease(0, 0.5F, z);
        const std::array<int, wing_bones>& wing = wings_[across < 0 ? 0 : 1];
        return {{across * half_span, hover_height + y, z},
                color,
                {behind ? waist_ : root_, spine, wing[inner], wing[inner + 1]},
                {(1 - winged) * (1 - spinal), (1 - winged) * spinal, winged * (1 - outer), winged * outer}};
    }

    Character character_;
    Sculptor sculptor_{character_};
    int root_ = no_joint;
    int head_ = no_joint;
    int waist_ = no_joint;
    int rump_ = no_joint;
    std::array<std::array<int, wing_bones>, 2> wings_{};
};

} // namespace

Character make_manta() {
    return Manta().take();
}

} // namespace gambol::animation
