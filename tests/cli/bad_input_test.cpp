#include "cli/program.hpp"

namespace gambol::test::bad_input_test {
namespace {

struct Case {
    std::string text;
    std::string place;
    std::string cause;
};

/// Each text, as s.toml, must be refused and leave an existing trace alone.
void expect_refused(Folder& folder, const std::vector<Case>& cases) {
    folder.write("t.csv", "old");
    for (const Case& one : cases) {
        SCOPED_TRACE(one.text.substr(0, 200));
        folder.write("s.toml", one.text);
        const Outcome run = gambol(folder, "run s.toml --trace t.csv");
        EXPECT_EQ(run.exit_code, 2);
        EXPECT_TRUE(run.err.starts_with(one.place + ": ")) << run.err;
        EXPECT_TRUE(contains(run.err, one.cause));
        EXPECT_EQ(run.out, "");
        EXPECT_EQ(read_file(folder.path("t.csv")), "old");
    }
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(BadInput, UnknownNamesComeWithTheNearest) {
    Folder folder;
    expect_refused(folder, {
                               {"\nduraton = 1", "s.toml:2", "did you mean 'duration'"},
                               {"[[box]]\ncentre = [0, 0, 0]", "s.toml:2", "did you mean 'center'"},
                               {"[[box]]\nposition = [0, 0, 0]", "s.toml:2", "the choices are center, size"},
                               {"[[box]]\ntags = ['lader']", "s.toml:2", "did you mean 'ladder'"},
                               {"[[input]]\nhold = [\n'jump',\n'sprnt']", "s.toml:4", "did you mean 'sprint'"},
                               {"[tuning]\nground.walkspeed = 4", "s.toml:2", "did you mean 'ground.walk_speed'"},
                               {"[tuning.grund]", "s.toml:1", "unknown key 'grund'"},
                               {"profile = 'basci'", "s.toml:1", "did you mean 'basic'"},
                               {"[[expect]]\nat = 0\nmove = 'wlak'", "s.toml:3", "did you mean 'walk'"},
                               {"[[box]]\nduration = 3", "s.toml:2", "unknown box key 'duration'"},
                           });
}

TEST(BadInput, ActionsAndLastingExpectations) {
    Folder folder;
    expect_refused(folder,
                   {
                       {"[[action]]\nat = 1", "s.toml:1", "needs one of 'push', 'launch' and 'teleport'"},
                       {"[[action]]\npush = [1, 0, 0]\nlaunch = [1, 0, 0]", "s.toml:3", "'push' or 'launch', not both"},
                       {"[[action]]\nlunch = [1, 0, 0]", "s.toml:2", "did you mean 'launch'"},
                       {"[[action]]\npush = 3", "s.toml:2", "push must be"},
                       {"[[action]]\npush = [1e5, 0, 0]", "s.toml:2", "10000"},
                       {"[[action]]\nteleport = [0, nan, 0]", "s.toml:2", "not nan"},
                       {"[[action]]\nat = -1\npush = [1, 0, 0]", "s.toml:2", "at must be"},
                       {"[[expect]]\nby = 0\ncamera_jump = 1", "s.toml:2", "cannot have 'by'"},
                       {"[[expect]]\nat = 0\nfrom = 1\ncamera_jump = 1", "s.toml:3", "from must be"},
                       {"[[expect]]\nat = 0\nfrom = 0\ngrounded = true", "s.toml:3", "from needs"},
                       {"[[expect]]\nat = 0\nfree_of = 'snak'", "s.toml:3", "'sank'"},
                       {"[[expect]]\nat = 0\nfree_of = []", "s.toml:3", "at least one"},
                       {"[[expect]]\nat = 0\ncamera_distance = [2, 1]", "s.toml:3", "the lower first"},
                   });
}

TEST(BadInput, WrongTypesAndValues) {
    Folder folder;
    expect_refused(folder,
                   {
                       {"duration = '3'", "s.toml:1", "not the text '3'"},
                       {"duration = 00:00:03", "s.toml:1", "not a date or time"},
                       {"duration = -1", "s.toml:1", "duration must be a number from 0"},
                       {"duration = nan", "s.toml:1", "not nan"},
                       {"duration = 1\nDuration = 2", "s.toml:2", "already set on line 1"},
                       {"tick_rate = 5", "s.toml:1", "from 10 to 1000, not 5"},
                       {"spawn = 3", "s.toml:1", "spawn must be a table"},
                       {"[spawn]\nposition = [0, 1]", "s.toml:2", "a list of 3 numbers, not a list of 2"},
                       {"[spawn]\nposition = [0, inf, 0]", "s.toml:2", "not inf"},
                       {"[[input]]\npitch = 91", "s.toml:2", "from -90 to 90"},
                       {"[tuning]\nbody.radius = -1", "s.toml:2", "body.radius must be a number from"},
                       {"[tuning]\n\nbody.radius = 2", "s.toml:3", "body.radius"},
                       {"[gravity]\ndirection = [0, 0, 0]", "s.toml:2", "must not be zero"},
                       {"[gravity]\ndirection = [0, 1, 0]\ncenter = [0, 0, 0]", "s.toml:3", "not both"},
                       {"[[box]]\nsize = [1, 0, 1]", "s.toml:2", "size must be a number from 0.0001"},
                       {"[[box]]\nswing = { offset = [0, 1, 0] }", "s.toml:2", "needs the key 'period'"},
                       {"[[mesh]]\nfile = 'm.obj'\nscale = 0", "s.toml:3", "must not be zero"},
                       {"[[heightfield]]\nheights = [[0, 0],\n[0]]", "s.toml:3", "a list of 2 numbers"},
                       {"[[heightfield]]\nheights = [[0, 0], [0, 0]]\nmass = 1", "s.toml:3", "box or a sphere"},
                       {"[[expect]]\nat = 0", "s.toml:1", "needs a position, speed"},
                       {"[[expect]]\nmove = 'air'", "s.toml:1", "one of 'at' and 'by'"},
                       {"duration = 0.5\n[[expect]]\nat = 1\nmove = 'air'", "s.toml:3", "after the end of the run"},
                       {"\n[[box\n", "s.toml:2", "not valid TOML"},
                       {"\n[$box]\n", "s.toml:2", "not valid TOML"},
                       {"# caf\xE9\nduration = 1", "s.toml:1", "UTF-8"},
                       {"\xFF\xFE#", "s.toml:1", "UTF-16"},
                   });
}

TEST(BadInput, MissingBrokenAndCircularFiles) {
    Folder folder;
    folder.write("a.toml", "extends = 'b.toml'");
    folder.write("b.toml", "\nextends = './a.toml'");
    folder.write("l.toml", "level = 's.toml'");
    folder.write("typo.toml", "\n\n[[bx]]");
    folder.write("cut.glb", "glTF\x02");
    folder.write("empty.fbx", "");
    folder.write("page.gltf", "<html>Not found</html>");
    folder.write("lfs.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    folder.write("lines.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nl 1 2 3\n");
    folder.write("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    folder.write("nan.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n");
    folder.write("m.blend", "BLENDER");
    const auto mesh = [](const std::string& file) { return "[[mesh]]\nfile = '" + file + "'"; };
    expect_refused(folder, {
                               {"profile = 'a.toml'", "b.toml:2", "'extends' makes a cycle: a.toml -> b.toml -> "},
                               {"level = 'l.toml'", "l.toml:1", "'level' makes a cycle"},
                               {"include = ['s.toml']", "s.toml:1", "'include' makes a cycle"},
                               {"level = 'typo.toml'", "typo.toml:3", "did you mean 'box'"},
                               {"level = 'gone.toml'", "s.toml:1", "gone.toml: there is no such file"},
                               {"level = '.'", "s.toml:1", "a folder"},
                               {"level = ''", "s.toml:1", "cannot name a level"},
                               {mesh("gone.glb"), "s.toml:2", "gone.glb: there is no such file"},
                               {mesh("cut.glb"), "s.toml:2", "cut.glb: the model is broken"},
                               {mesh("empty.fbx"), "s.toml:2", "empty.fbx: the file is empty"},
                               {mesh("page.gltf"), "s.toml:2", "page.gltf: the model is broken"},
                               {mesh("lfs.glb"), "s.toml:2", "Git LFS"},
                               {mesh("lines.obj"), "s.toml:2", "no triangles"},
                               {mesh("index.obj"), "s.toml:2", "index.obj:4: the face uses vertex 9"},
                               {mesh("nan.obj"), "s.toml:2", "NaN"},
                               {mesh("m.blend"), "s.toml:2", "this is a Blender file"},
                           });
}

TEST(BadInput, Limits) {
    Folder folder;
    std::filesystem::resize_file(folder.write("big.toml", ""), (32 << 20) + 1);
    std::filesystem::resize_file(folder.write("big.glb", ""), (1 << 30) + 1);
    folder.write("m.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\n" + repeated("f 1 2 3\n", 10'000));
    folder.write("none.toml", "");
    for (int depth = 0; depth < 64; ++depth) {
        folder.write(std::to_string(depth) + ".toml", "level = '" + std::to_string(depth + 1) + ".toml'");
    }
    expect_refused(folder, {
                               {"duration = 1e6", "s.toml:1", "limit of 10000000 ticks"},
                               {"level = 'big.toml'", "s.toml:1", "limit of 32 MiB"},
                               {"level = 'big.glb'", "s.toml:1", "limit of 1024 MiB"},
                               {repeated("[[box]]\n", 100'001), "s.toml:100001", "limit of 100000 bodies"},
                               {repeated("[[mesh]]\nfile = 'm.obj'\n", 1001), "s.toml:2002", "10000000 triangles"},
                               {"[[mesh]]\nfile = 'm.obj'\nscale = 1e6", "s.toml:2", "limit of 1000000 m"},
                               {"level = '0.toml'", "62.toml:1", "limit of 64"},
                               {"include = [" + repeated("'none.toml',", 10'000) + "]", "s.toml:1", "10000 files"},
                               {repeated("a.", 200'000) + "a = 1", "s.toml:1", "limit of 64 parts"},
                               {"a = " + repeated("[", 200'000), "s.toml:1", "depth"},
                           });
}

TEST(BadInput, AnOutputReplacesNoFileOfAnotherKind) {
    Folder folder;
    folder.write("s.toml", "duration = 0.1\n" + floor_toml);
    for (const auto& [command, own] :
         std::vector<std::pair<std::string, std::string>>{{"run s.toml --trace ", "old.csv"},
                                                          {"run s.toml --record ", "old.Replay"},
                                                          {"run s.toml --plot ", "old.svg"},
                                                          {"measure basic --svg ", "old.svg"},
                                                          {"play s.toml --screenshot ", "old.png"},
                                                          {"play s.toml --contact-sheet ", "old.png"}}) {
        for (const std::string name : {"old.csv", "old.Replay", "old.svg", "old.png", "old.glb"}) {
            // The sandbox's tests, which have OpenGL, replace a PNG.
            if (name == own && name == "old.png") {
                continue;
            }
            SCOPED_TRACE(command + name);
            const std::string path = folder.write(name, "old");
            const Outcome run = gambol(folder, command + name);
            EXPECT_EQ(run.exit_code, name == own ? 0 : 2);
            EXPECT_EQ(run.err.find("looks like") == std::string::npos, name == own) << run.err;
            EXPECT_EQ(read_file(path) != "old", name == own);
        }
    }
    ASSERT_EQ(gambol(folder, "run s.toml --record best").exit_code, 0);
    EXPECT_TRUE(contains(gambol(folder, "replay best --screenshot ./best").err, "would replace"));
}

TEST(BadInput, AnOutputKnowsAnotherKindWithoutAnEndingOrBehindALink) {
    Folder folder;
    folder.write("s.toml", "duration = 0.1\n" + floor_toml);
    folder.write("picture", "\x89PNG\r\n");
    folder.write("other.toml", "# mine");
    std::filesystem::create_symlink("other.toml", folder.path("link"));
    ASSERT_EQ(gambol(folder, "run s.toml --record record --plot plot --trace trace").exit_code, 0);
    for (const std::string option : {"record", "plot", "trace"}) {
        const std::string command = "run s.toml --" + option + " ";
        for (const std::string name : {"record", "plot", "trace", "picture", "link"}) {
            const std::string before = read_file(folder.path(name));
            EXPECT_EQ(gambol(folder, command + name).exit_code, name == option ? 0 : 2) << command << name;
            EXPECT_EQ(read_file(folder.path(name)), before);
        }
    }
}

TEST(BadInput, CommandLines) {
    Folder folder;
    folder.write("s.toml", floor_toml);
    folder.write("empty.toml", "");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "run"},
        {"rnu", "did you mean 'run'"},
        {"run", "FILE is required"},
        {"run gone.toml", "gone.toml: there is no such file"},
        {"run s.toml --backend havok", "unknown backend 'havok'"},
        {"run s.toml --record ''", "--record: must not be empty"},
        {"run s.toml --trace gone/t.csv", "gone/t.csv: cannot write it"},
        {"run s.toml --trace .", "folder"},
        {"run s.toml --trace ./s.toml", "would replace"},
        {"tour nobody", "unknown tour 'nobody'"},
        {"soak s.toml --ticks -5", "--ticks: must be a whole number"},
        {"soak s.toml --seed 99999999999999999999", "--seed: must be a whole number"},
        {"soak s.toml --tick-rate nan", "from 10 to 1000"},
        {"soak s.toml --scale 2", "--scale is for a model"},
        {"soak s.toml --profile basci", "did you mean 'basic'"},
        {"soak s.toml --out s.toml", "must be a folder"},
        {"soak empty.toml", "no bodies"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome run = gambol(folder, arguments);
        EXPECT_EQ(run.exit_code, 2) << arguments;
        EXPECT_TRUE(contains(run.err, cause)) << arguments;
    }
    EXPECT_EQ(read_file(folder.path("s.toml")), floor_toml);
}

} // namespace
} // namespace gambol::test::bad_input_test
