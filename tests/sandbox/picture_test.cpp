#include "sandbox/driven_sandbox.hpp"

#include <png.h>
#include <webp/encode.h>

namespace gambol::app::picture_test {
namespace {

/// Of 255.
constexpr float visible_difference = 12;

Image decode(const std::string& file) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&header, file.data(), file.size()) == 0) {
        throw std::runtime_error(header.message);
    }
    header.format = PNG_FORMAT_RGB;
    Image image{.size = {static_cast<int>(header.width), static_cast<int>(header.height)}};
    image.bytes.resize(std::size_t{3} * header.width * header.height);
    png_image_finish_read(&header, nullptr, image.bytes.data(), 0, nullptr);
    return image;
}

Vec3 pixel(const Image& image, int x, int y) {
    const std::uint8_t* at = &image.bytes[std::size_t{3} * (y * image.size.width + x)];
    return Vec3(at[0], at[1], at[2]);
}

/// The mean around a place, given from 0 to 1 across and down.
Vec3 color_at(const Image& image, float across, float down) {
    Vec3 sum{0};
    for (int tap = 0; tap < 25; ++tap) {
        sum += pixel(image, static_cast<int>(across * static_cast<float>(image.size.width)) + tap % 5 - 2,
                     static_cast<int>(down * static_cast<float>(image.size.height)) + tap / 5 - 2);
    }
    return sum / 25.0F;
}

float brightness(const Vec3& color) {
    return (color.x + color.y + color.z) / 3;
}

/// The share of pixels that differ visibly.
double change(const Image& a, const Image& b) {
    int changed = 0;
    for (int y = 0; y < a.size.height; ++y) {
        for (int x = 0; x < a.size.width; ++x) {
            changed += glm::distance(pixel(a, x, y), pixel(b, x, y)) > visible_difference ? 1 : 0;
        }
    }
    return changed / static_cast<double>(a.size.width * a.size.height);
}

/// Only the figure's suit has this colour.
int orange_pixels(const Image& image) {
    int count = 0;
    for (std::size_t at = 0; at < image.bytes.size(); at += 3) {
        count += image.bytes[at] > image.bytes[at + 1] + 60 ? 1 : 0;
    }
    return count;
}

class PictureTest : public SandboxTest {
protected:
    [[nodiscard]] Image shoot(const std::string& scene, double at = 0) const {
        return decode(
            screenshot({.scene = write("scene.toml", scene), .width = 320, .height = 180, .overlay = false}, at));
    }

    const std::string first_person = "[tuning]\ncamera.kind = 'first_person'\n[spawn]\nposition = [0, 0, 0]\n";
};

TEST_F(PictureTest, AModelHasItsOwnTextureUntilItIsGivenAColour) {
    // Red above blue.
    const std::array<std::uint8_t, 12> texels{255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255};
    std::uint8_t* webp = nullptr;
    const std::size_t size = WebPEncodeLosslessRGB(texels.data(), 1, 4, 3, &webp);
    write("wall.webp", {reinterpret_cast<const char*>(webp), size});
    WebPFree(webp);
    write("wall.mtl", "newmtl wall\nmap_Kd wall.webp\n");
    write("wall.obj", "mtllib wall.mtl\nusemtl wall\nv -9 0 -3\nv 9 0 -3\nv 9 3.2 -3\nv -9 3.2 -3\n"
                      "vt 0 0\nvt 0 1\nf 1/1 2/1 3/2 4/2\n");
    const std::string scene = first_person + flat_floor + "[[mesh]]\nfile = 'wall.obj'\n";
    const Image image = shoot(scene);
    EXPECT_GT(color_at(image, 0.5F, 0.3F).x, color_at(image, 0.5F, 0.3F).z + 100);
    EXPECT_GT(color_at(image, 0.5F, 0.7F).z, color_at(image, 0.5F, 0.7F).x + 100);
    const Vec3 green = color_at(shoot(scene + "color = [0, 1, 0]"), 0.5F, 0.3F);
    EXPECT_GT(green.y, green.x + 100);
}

TEST_F(PictureTest, ColoursTellWhatASurfaceIsFor) {
    std::string scene = first_person + flat_floor;
    const std::array kinds{"rotation = [44, 0, 0]",
                           "rotation = [46, 0, 0]",
                           "rotation = [30, 0, 0]\nspin = [0, 1, 0]",
                           "rotation = [30, 0, 0]\nmass = 5",
                           "rotation = [30, 0, 0]\ntags = ['ladder']",
                           "rotation = [30, 0, 0]\ntags = ['ice']"};
    for (std::size_t slot = 0; slot < kinds.size(); ++slot) {
        scene += "[[box]]\nsize = [1.8, 0.02, 3]\ncenter = [" + std::to_string(2 * static_cast<int>(slot) - 5) +
                 ", 1.65, -8]\n" + kinds[slot] + "\n";
    }
    const Image image = shoot(scene);
    std::vector<Vec3> seen;
    for (std::size_t slot = 0; slot < kinds.size(); ++slot) {
        seen.push_back(color_at(image, 0.5F + (2 * static_cast<float>(slot) - 5) / 16, 0.5F));
        for (std::size_t other = 0; other < slot; ++other) {
            EXPECT_GT(glm::distance(seen[slot], seen[other]), 2 * visible_difference) << slot << " and " << other;
        }
    }
    EXPECT_GT(seen[0].y, seen[0].x + visible_difference) << "walkable is green";
    EXPECT_GT(seen[1].x, seen[1].y + visible_difference) << "too steep is red";
    EXPECT_GT(seen[2].z, seen[2].x + visible_difference) << "moving is blue";
    const Vec3 sky = color_at(image, 0.1F, 0.1F);
    EXPECT_GT(sky.z, sky.y);

    const Vec3 allowed =
        color_at(shoot("[tuning]\nground.max_slope = 50\n" + scene.substr(scene.find("camera"))), 0.31F, 0.5F);
    EXPECT_GT(allowed.y, allowed.x + visible_difference) << "the limit is the profile's";
}

TEST_F(PictureTest, ARoofCastsAShadowAndARoomStaysReadable) {
    const std::string roof = "[[box]]\ncenter = [0, 3, 0]\nsize = [40, 0.2, 40]\n";
    const std::string walls = "[[box]]\ncenter = [0, 1.5, -6]\nsize = [40, 3, 0.2]\n"
                              "[[box]]\ncenter = [-3, 1.5, 0]\nsize = [0.2, 3, 40]\n"
                              "[[box]]\ncenter = [3, 1.5, 0]\nsize = [0.2, 3, 40]\n";
    const Image open = shoot(first_person + flat_floor);
    const Image room = shoot(first_person + flat_floor + roof + walls);
    EXPECT_LT(brightness(color_at(room, 0.54F, 0.9F)),
              brightness(color_at(open, 0.54F, 0.9F)) - 2 * visible_difference);

    const Vec3 ahead = color_at(room, 0.54F, 0.5F);
    for (const Vec3& other : {color_at(room, 0.1F, 0.5F), color_at(room, 0.9F, 0.5F), color_at(room, 0.54F, 0.1F),
                              color_at(room, 0.54F, 0.9F)}) {
        EXPECT_GT(brightness(other), 80);
        EXPECT_GT(glm::distance(other, ahead), visible_difference);
    }
}

TEST_F(PictureTest, ShowsTheFigureSignsAndTheMomentAskedFor) {
    const std::string scene = "duration = 2\n[spawn]\nposition = [0, 0, 0]\n" + flat_floor;
    const std::string jump = "[[input]]\nat = 1\nhold = ['jump']\n";
    const Image standing = shoot(scene + jump, 0.9);
    EXPECT_GT(orange_pixels(standing), 50);
    EXPECT_EQ(orange_pixels(shoot(first_person + flat_floor)), 0);
    EXPECT_GT(change(standing, shoot(scene + jump, 1.3)), 0.01);

    const auto with_sign = [&](const std::string& text) {
        return shoot(scene + "[[sign]]\nposition = [0, 3.2, -3]\nsize = 1\ntext = '" + text + "'\n", 0.9);
    };
    const Image sign = with_sign("12° %s ##3");
    EXPECT_GT(change(standing, sign), 0.02);
    EXPECT_GT(change(sign, with_sign("12° %s ##8")), 0) << "the text after ImGui's and printf's marks is drawn too";
}

TEST_F(PictureTest, LooksTheSameFarFromTheOrigin) {
    const auto at = [&](int x) {
        const std::string across = "[" + std::to_string(x);
        return shoot("[spawn]\nposition = " + across + ", 0, 0]\n[[box]]\nsize = [20, 1, 20]\ncenter = " + across +
                     ", -0.5, 0]\n");
    };
    EXPECT_LT(change(at(0), at(5000)), 0.002);
}

TEST_F(PictureTest, EachEffectOfTheFeedbackTableIsDrawnAndThenGoes) {
    const auto run = [&](const std::string& trail, double at) {
        return shoot(flat_floor + "[tuning.feedback.walk]\ntrail = '" + trail +
                         "'\n[[input]]\nat = 0\nmove = [0, 1]\n[[input]]\nat = 1\nmove = [0, 0]\n",
                     at);
    };
    const Image running = run("", 1);
    const Image resting = run("", 5);
    for (const char* effect : {"dust", "splash", "spray", "wake", "speed_lines"}) {
        EXPECT_GT(change(running, run(effect, 1)), 0.001) << effect;
        EXPECT_EQ(change(resting, run(effect, 5)), 0) << effect;
    }
}

} // namespace
} // namespace gambol::app::picture_test
