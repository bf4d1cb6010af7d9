#include "cli/program.hpp"

#include <gambol/io/profile_file.hpp>

namespace gambol::test::soak_test {
namespace {

TEST(SoakCommand, SavesEachFailureAsAScenarioThatRunsToTheSameBits) {
    // A pit as wide as the body, and a profile that cannot jump.
    std::string pit = "spawn.position = [0, 3, 0]\n" + floor_toml;
    for (const std::string center : {"0.82, 1, 0", "-0.82, 1, 0", "0, 1, 0.82", "0, 1, -0.82"}) {
        pit += "[[box]]\nsize = [1, 2, 1]\ncenter = [" + center + "]\n";
    }
    Folder folder;
    folder.write("my \"pit\" ü.toml",
                 pit + "[[checkpoint]]\nposition = [0, 1.5, 0]\n[[sphere]]\ncenter = [9, 2, 0]\nmass = 1\n");
    folder.write("lame", "jump.height = 0\n");
    const std::string arguments = "soak 'my \"pit\" ü.toml' --profile lame --tick-rate 45 --ticks 15000 --out a/b";
    const Outcome soaked = gambol(folder, arguments);
    ASSERT_EQ(soaked.exit_code, 1) << soaked.out << soaked.err;
    EXPECT_TRUE(contains(soaked.err, "100%"));
    const std::vector<std::string> saved = files_in(folder.path("a/b"));
    ASSERT_FALSE(saved.empty());
    for (const std::string& name : saved) {
        ASSERT_TRUE(name.starts_with("stuck-")) << name;
        EXPECT_TRUE(contains(soaked.out, "a/b/" + name));
        const Outcome run = gambol(folder, "run a/b/" + name);
        EXPECT_TRUE(contains(run.out, "hash " + name.substr(6, 16)));
        EXPECT_EQ(run.exit_code, 1);
        EXPECT_TRUE(contains(run.err, "it is not free of stuck"));
    }
    EXPECT_EQ(gambol(folder, arguments).out, soaked.out);
    EXPECT_NE(gambol(folder, arguments + " --seed 2").out, soaked.out);
}

TEST(SoakCommand, EveryBuiltInProfileSurvivesThePlayground) {
    const Folder folder;
    for (const std::string& profile : built_in_profiles()) {
        const Outcome soaked = gambol(folder, "soak playground --ticks 50000 --profile " + profile);
        EXPECT_EQ(soaked.exit_code, 0) << soaked.out << soaked.err;
        EXPECT_TRUE(contains(soaked.out, "50000 ticks of " + profile));
    }
    EXPECT_TRUE(files_in(folder.path()).empty());
}

} // namespace
} // namespace gambol::test::soak_test
