#include "cli/program.hpp"
#include "stage/backend.hpp"

namespace gambol::test::backend_test {
namespace {

class OnBullet : public testing::Test {
protected:
    void SetUp() override {
        if (app::built_backends().size() == 1) {
            EXPECT_TRUE(contains(gambol(folder, "tour --backend bullet").err, "built without Bullet"));
            GTEST_SKIP() << "GAMBOL_BUILD_BULLET is off";
        }
    }

    Folder folder;
};

TEST_F(OnBullet, TheToursAndASoakPass) {
    for (const char* arguments : {"tour --backend Bullet", "soak playground --ticks 20000 --backend bullet"}) {
        const Outcome outcome = gambol(folder, arguments);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
        EXPECT_TRUE(contains(outcome.out, " on bullet"));
    }
}

TEST_F(OnBullet, AReplayFindsTheBackendThatItWasRecordedOn) {
    folder.write("push.toml", "duration = 2\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [50, 1, 50]\n"
                              "[[box]]\ncenter = [0.2, 0.5, -2]\nmass = 20\n[[input]]\nat = 0\nmove = [0, 1]\n");
    for (const std::string backend : {"jolt", "bullet"}) {
        ASSERT_EQ(gambol(folder, "run push.toml --record push.replay --backend " + backend).exit_code, 0);
        const Outcome found = gambol(folder, "replay push.replay");
        EXPECT_EQ(found.exit_code, 0) << found.err;
        EXPECT_EQ(found.out.find(" on bullet") != std::string::npos, backend == "bullet");
        EXPECT_EQ(gambol(folder, "replay push.replay --backend bullet").exit_code, backend == "bullet" ? 0 : 1);
        EXPECT_EQ(gambol(folder, "replay --backend jolt push.replay").exit_code, backend == "jolt" ? 0 : 1);
    }
}

TEST(Backend, EveryCommandWithALevelNamesAnUnknownOne) {
    const Folder folder;
    for (const std::string command : {"play", "run basic", "tour", "soak playground", "serve", "replay x.replay"}) {
        const Outcome outcome = gambol(folder, command + " --backend havok");
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_TRUE(contains(outcome.err, "unknown backend 'havok'; use jolt or bullet")) << command;
    }
}

} // namespace
} // namespace gambol::test::backend_test
