#include "cli/program.hpp"

namespace gambol::test::route_test {
namespace {

const std::string islands =
    "box = [{ center = [0, -1, 0], size = [8, 2, 12] }, { center = [0, -1, -16], size = [8, 2, 12] }]\n"
    "checkpoint = [{ name = 'Far <&>', position = [0, 0, -16] }, { name = 'Sky', position = [0, 30, 0] }]\n"
    "spawn.position = [0, 0, 0]\n";

TEST(RouteCommand, WritesAScenarioThatProvesTheRouteFromAnyFolder) {
    Folder folder;
    folder.write("levels/islands.toml", islands);
    folder.write("out/keep", "");
    const Outcome found = gambol(folder, "route levels/islands.toml --to '-2, 0, -18' --from 1,0,2 --out out/way.toml");
    ASSERT_EQ(found.exit_code, 0) << found.err;
    EXPECT_TRUE(contains(found.out, "jump"));
    EXPECT_TRUE(contains(found.out, "The same inputs work from a start that is 0.2 m off"));
    const Outcome played = gambol(folder, "run out/way.toml --trace -");
    ASSERT_EQ(played.exit_code, 0) << played.err;
    const std::vector<std::string> end = split(split(played.out, '\n').back(), ',');
    EXPECT_LT(std::hypot(std::stod(end[2]) + 2, std::stod(end[3]), std::stod(end[4]) + 18), 1);

    const std::string first = read_file(folder.path("out/way.toml"));
    EXPECT_EQ(gambol(folder, "route levels/islands.toml --to -2,0,-18 --from 1,0,2 --out out/way.toml").exit_code, 0);
    EXPECT_EQ(read_file(folder.path("out/way.toml")), first);
    std::string wider = islands;
    folder.write("levels/islands.toml", wider.replace(wider.find("-16], size"), 3, "-26"));
    EXPECT_EQ(gambol(folder, "run out/way.toml").exit_code, 1) << "so it guards the level in a designer's CI";
}

TEST(RouteCommand, GivesATimeToBeatThatRunAgreesWith) {
    const Folder folder;
    const Outcome found = gambol(folder, "route playground --profile runner --course 'runner course' --out best.toml");
    ASSERT_EQ(found.exit_code, 0) << found.err;
    const std::string lead = "Time to beat on Runner course: ";
    const double seconds = std::stod(found.out.substr(found.out.find(lead) + lead.size()));
    EXPECT_LT(seconds, 20);
    const Outcome played = gambol(folder, "run best.toml");
    EXPECT_EQ(played.exit_code, 0);
    EXPECT_NEAR(std::stod(played.out.substr(played.out.find("Runner course in ") + 17)), seconds, 0.01);
}

TEST(RouteCommand, SaysHowNearItCameAndThatThisIsNoProof) {
    Folder folder;
    folder.write("islands.toml", islands);
    const Outcome none = gambol(folder, "route islands.toml --to 0,0,-16 --without jump --budget 50000 --out way.toml");
    EXPECT_EQ(none.exit_code, 1);
    EXPECT_NEAR(std::stod(none.out.substr(none.out.find("It came within ") + 15)), 10, 0.3);
    EXPECT_TRUE(contains(none.out, "no proof"));
    EXPECT_TRUE(contains(none.err, "%, searching"));
    EXPECT_EQ(files_in(folder.path()), std::vector<std::string>{"islands.toml"});
    ASSERT_EQ(gambol(folder, "route islands.toml --profile runner --to 0,0,-16 --without vault,slide --out way.toml")
                  .exit_code,
              0);
    EXPECT_TRUE(contains(read_file(folder.path("way.toml")), "tuning.vault.enabled = false"));
    EXPECT_EQ(gambol(folder, "run way.toml").exit_code, 0);
}

TEST(RouteCommand, RefusesBadInputAndReplacesNoOtherFile) {
    Folder folder;
    folder.write("islands.toml", islands);
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"route islands.toml", "no course"},
             {"route playground", "'Surf ramp'"},
             {"route playground --course 'Surf rump'", "Surf ramp"},
             {"route islands.toml --to 1,2", "three numbers"},
             {"route islands.toml --to 1,nan,2", "three numbers"},
             {"route islands.toml --to 1,2,3,", "three numbers"},
             {"route islands.toml --to 0,0,1 --without jmup", "jump"},
             {"route islands.toml --to 0,0,1 --out islands.toml", "not replaced"},
             {"reach islands.toml --svg islands.toml", "replace"},
             {"reach islands.toml --out islands.toml", "must be a folder"},
             {"reach nowhere.glb", "nowhere.glb"}}) {
        const Outcome outcome = gambol(folder, arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_TRUE(contains(outcome.err, cause)) << arguments;
    }
    EXPECT_EQ(read_file(folder.path("islands.toml")), islands);
    EXPECT_EQ(files_in(folder.path()).size(), 1U);
}

TEST(ReachCommand, DrawsAMapAndSavesAScenarioForEachFinding) {
    Folder folder;
    folder.write("islands.toml", islands);
    const Outcome outcome = gambol(folder, "reach islands.toml --json --budget 400000");
    EXPECT_EQ(outcome.exit_code, 1) << "a checkpoint is out of reach";
    EXPECT_TRUE(contains(outcome.err, "'Sky' was not reached"));
    EXPECT_TRUE(contains(outcome.err, "%, exploring"));
    EXPECT_TRUE(outcome.out.starts_with("{") && contains(outcome.out, R"("moves": ["jump"])"));
    ASSERT_EQ(files_in(folder.path("reach")),
              (std::vector<std::string>{"1-unreached.toml", "2-way-out.toml", "map.svg"}));
    EXPECT_TRUE(contains(read_file(folder.path("reach/map.svg")), "Far &#60;&#38;&#62;"));
    const Outcome fall = gambol(folder, "run reach/2-way-out.toml --trace -");
    EXPECT_LT(std::stod(split(split(fall.out, '\n').back(), ',')[3]), -5);
    EXPECT_EQ(gambol(folder, "run reach/1-unreached.toml").exit_code, 0);
}

} // namespace
} // namespace gambol::test::route_test
