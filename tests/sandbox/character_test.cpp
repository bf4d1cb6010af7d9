#include "sandbox/authoring/saving.hpp"
#include "sandbox/driven_sandbox.hpp"
#include "sandbox/platform/png.hpp"
#include "sandbox/render/texture_file.hpp"

#include <turbojpeg.h>

#include <fstream>

namespace gambol::app::character_test {
namespace {

using animation::Bone;

class CharacterTest : public SandboxTest {
protected:
    [[nodiscard]] PlayOptions options(const std::string& character = "") const {
        return {.scene = write("scene.toml", flat_floor + "[spawn]\nposition = [0, 0, 0]\n"),
                .character = character,
                .width = 640,
                .height = 360,
                .write_file = [](const std::string& to, const std::string& text) { std::ofstream(to) << text; }};
    }
};

TEST_F(CharacterTest, EachProfileIsDrawnAsItsOwnUnlessOneIsChosen) {
    for (const std::string chosen : {"", "mannequin"}) {
        DrivenSandbox sandbox(options(chosen));
        for (std::size_t count = sandbox.session().profiles().size(); count > 0; --count) {
            sandbox.tap(SDL_SCANCODE_TAB);
            const bool is_manta = chosen.empty() && sandbox.session().profile().name == "manta";
            EXPECT_EQ(sandbox.player().costume()->model, is_manta ? "manta" : "mannequin");
        }
    }
}

TEST_F(CharacterTest, AClipThatIsAuthoredPlaysFromTheSavedTable) {
    double authored = 0;
    {
        DrivenSandbox sandbox(options());
        sandbox.run(0.2);
        const double hanging = sandbox.player().right_hand().y;
        sandbox.tap(SDL_SCANCODE_F2);
        ASSERT_TRUE(sandbox.authoring());
        Take& take = sandbox.clip_editor().take();
        const int hand = take.costume()->character.humanoid[Bone::right_hand];
        EXPECT_NEAR(take.model_pose()[hand].position.y, hanging, 0.01) << "it starts from the pose that it was in";

        const State before = sandbox.state();
        sandbox.key(SDL_SCANCODE_K, true);
        sandbox.key(SDL_SCANCODE_K, false);
        sandbox.key(SDL_SCANCODE_W, true);
        for (int frame = 0; frame < 3; ++frame) {
            sandbox.run(0.05);
            sandbox.draw();
        }
        ASSERT_EQ(take.keys().size(), 1U);
        EXPECT_EQ(sandbox.state().tick, before.tick) << "the game waits";

        take.seek(0.5F);
        const auto arm = std::ranges::find(take.rig().controls(), "right arm 1", &animation::RigControl::name);
        take.drag(arm - take.rig().controls().begin(), Quat::wxyz(0, 0, 0, 1), Vec3{0});
        take.set_key();
        authored = take.model_pose()[hand].position.y;
        EXPECT_GT(authored, 1.8);
        take.remember();
        take.delete_key();
        take.undo();
        save_take(take, path("wave"), {.moves = {"idle"}, .timing = animation::Timing::once}, options().write_file);
        sandbox.tap(SDL_SCANCODE_F2);
        EXPECT_FALSE(sandbox.paused());
    }
    DrivenSandbox again(options(path("wave.character.toml")));
    again.run(0.25);
    EXPECT_NEAR(again.player().right_hand().y, 1.4, 0.3) << "half-way up";
    again.run(0.5);
    EXPECT_NEAR(again.player().right_hand().y, authored, 0.02);
}

TEST(Texture, IsReadFromAPngOrAJpegAndRefusedIfBrokenOrTooLarge) {
    Image image{{16, 16}};
    for (int pixel = 0; pixel < 256; ++pixel) {
        image.bytes.insert(image.bytes.end(), {static_cast<std::uint8_t>(pixel < 128 ? 220 : 20), 90, 40});
    }
    const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
    std::string jpeg(tjBufSize(16, 16, TJSAMP_444), '\0');
    auto* buffer = reinterpret_cast<unsigned char*>(jpeg.data());
    unsigned long size = jpeg.size();
    ASSERT_EQ(tjCompress2(encoder.get(), image.bytes.data(), 16, 0, 16, TJPF_RGB, &buffer, &size, TJSAMP_444, 95,
                          TJFLAG_NOREALLOC),
              0);
    jpeg.resize(size);
    for (const std::string& file : {encode_png(image), jpeg}) {
        const std::optional<Image> read = decode_texture(file, 16);
        ASSERT_TRUE(read);
        EXPECT_NEAR(read->bytes.front(), 220, 3);
        EXPECT_NEAR(read->bytes[read->bytes.size() - 4], 20, 3);
        EXPECT_FALSE(decode_texture(file, 15));
        EXPECT_FALSE(decode_texture(file.substr(0, 50), 16));
    }
}

} // namespace
} // namespace gambol::app::character_test
