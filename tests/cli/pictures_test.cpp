#include "cli/json.hpp"
#include "cli/program.hpp"

#include <gambol/io/profile_file.hpp>

#include <set>

namespace gambol::test::pictures_test {
namespace {

/// Each piece of `text` that starts with `open`, up to the next `close`.
std::vector<std::string> pieces(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> found;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at + 1)) {
        const std::size_t start = at + open.size();
        found.push_back(text.substr(start, text.find(close, start) - start));
    }
    return found;
}

/// The width and height of each line that has the colour which the legend gives `move`.
std::vector<Vec2> strokes_of(const std::string& svg, const std::string& move) {
    const std::string before_name = svg.substr(0, svg.rfind(">" + move + "</text>"));
    const std::string color = pieces(before_name, "stroke=\"", "\"").back();
    std::vector<Vec2> sizes;
    for (const std::string& line : pieces(before_name, "<polyline points=\"", ">")) {
        Vec2 min(1e9F);
        Vec2 max(-1e9F);
        for (const std::string& pair : split(line.substr(0, line.find('"')), ' ')) {
            const Vec2 point(std::stof(pair), std::stof(split(pair, ',').at(1)));
            min = glm::min(min, point);
            max = glm::max(max, point);
        }
        if (contains(line, color)) {
            sizes.push_back(max - min);
        }
    }
    sizes.pop_back(); // The legend's own.
    return sizes;
}

TEST(Plot, DrawsAJumpToScaleFromAboveAndTheSideUnderAnyGravity) {
    Folder folder;
    const std::string script = "duration = 2\n[[input]]\nmove = [0, 1]\n[[input]]\nat = 1\nhold = 'jump'\n";
    for (const std::string& level : {floor_toml, std::string("[gravity]\ndirection = [1, 0, 0]\n"
                                                             "[[box]]\ncenter = [0.5, 0, 0]\nsize = [1, 40, 40]\n")}) {
        folder.write("s.toml", script + level);
        const Outcome run = gambol(folder, "run s.toml --plot -");
        ASSERT_EQ(run.exit_code, 0) << run.err;
        const std::vector<Vec2> flights = strokes_of(run.out, "air");
        ASSERT_EQ(flights.size(), 3U);
        EXPECT_NEAR(flights[0].y, 0, 0.11) << "from above it is straight";
        EXPECT_NEAR(flights[1].x / flights[1].y, 3.1, 0.1) << "it is 1 m high and 3.16 m long, less a tick";
        EXPECT_EQ(strokes_of(run.out, "walk").size(), 6U) << "before and after, in each chart";
    }
}

TEST(Plot, CopesWithNoTicksAndWithVeryMany) {
    Folder folder;
    for (const std::string duration : {"duration = 0\n", "duration = 2000\n"}) {
        folder.write("s.toml", duration + floor_toml);
        const Outcome run = gambol(folder, "run s.toml --plot -");
        EXPECT_TRUE(run.out.ends_with("</svg>\n")) << run.err;
        EXPECT_FALSE(contains(run.out, "nan") || contains(run.out, "inf"));
        EXPECT_LT(run.out.size(), 1'000'000U);
    }
}

TEST(Arcs, ShareOneScaleWithTheBodyAndWithEachOther) {
    Folder folder;
    folder.write("high.toml", "jump.height = 3");
    ASSERT_EQ(gambol(folder, "measure basic high.toml --svg arcs.svg").exit_code, 0);
    const std::string svg = read_file(folder.path("arcs.svg"));
    const std::string before_body = svg.substr(0, svg.find(" rx="));
    const double metre = std::stod(pieces(before_body, "height=\"", "\"").back()) / 1.8;
    const std::vector<Vec2> flights = strokes_of(svg, "air");
    // The last row is the jump from a sprint: a ledge and a gap for each profile.
    const Vec2 low = flights.at(flights.size() - 3);
    const Vec2 high = flights.back();
    EXPECT_NEAR(low.y / metre, 1, 0.05);
    EXPECT_NEAR(high.y / metre, 3, 0.05);
    const std::vector<std::string> gaps = pieces(svg, ">gap ", " m<");
    EXPECT_NEAR(low.x / metre, std::stod(gaps.at(gaps.size() - 2)), 0.6);
    EXPECT_NEAR(high.x / metre, std::stod(gaps.back()), 0.6);
}

TEST(Arcs, OfASmallCharacterFillTheSheetAsALargeOnesDo) {
    Folder folder;
    folder.write("mouse.toml", "body = { radius = 0.05, height = 0.2, crouch_height = 0.1, eye_depth = 0.02 }\n"
                               "ground = { step_height = 0.04, walk_speed = 0.7, sprint_speed = 1 }\n"
                               "jump.height = 0.15\ncamera.pivot_depth = 0.03\nair.control_speed = 0.7");
    const std::string svg = gambol(folder, "measure mouse.toml --svg -").out;
    EXPECT_GT(strokes_of(svg, "air").back().y, 60) << "pixels";
    EXPECT_TRUE(contains(svg, "A square is 0.1 m"));
    EXPECT_TRUE(contains(gambol(folder, "measure basic --svg -").out, "A square is 1 m"));
}

TEST(Graph, HasTheRowsBetweenTheMovesThatAreOnInBothFormats) {
    const Folder folder;
    for (const std::string& name : built_in_profiles()) {
        const Profile profile = load_profile(name);
        const auto is_on = [&](const Name& move) {
            const Parameter* enabled = profile.tuning.find(std::string(move.text) + ".enabled");
            return enabled == nullptr || std::get<bool>(profile.tuning.get(*enabled));
        };
        std::vector<std::string> wanted;
        for (const Transition& row : profile.transitions()) {
            if (is_on(row.from) && is_on(row.to)) {
                wanted.push_back(std::string(row.from.text) +
                                 (row.when == Transition::When::interrupt ? " ! " : " . ") + std::string(row.to.text));
            }
        }
        for (const bool dot : {true, false}) {
            const std::string text = gambol(folder, "graph " + name + (dot ? "" : " --format Mermaid")).out;
            const std::vector<std::string> nodes = pieces(text, dot ? "[label=\"" : "(\"", "\"");
            std::vector<std::string> edges;
            for (const std::string& edge : pieces(text, "  n", "\n")) {
                if (contains(edge, "-> n")) {
                    edges.push_back(nodes.at(std::stoi(edge)) +
                                    (contains(edge, dot ? "dashed" : "-.->") ? " . " : " ! ") +
                                    nodes.at(std::stoi(pieces(edge, "-> n", "\n").at(0))));
                }
            }
            EXPECT_EQ(edges, wanted) << name;
        }
    }
    EXPECT_TRUE(contains(gambol(folder, "graph climber --stances").out,
                         R"(n0 -> n2 [label="prone held, in idle or walk or crouch, grounded"])"));
}

/// A character that starts in a stance of this name, which is in TOML's quotes.
void write_body(Folder& folder, const std::string& stance) {
    folder.write("body.toml", "extends = 'human'\n[stances." + stance +
                                  "]\nhull = 'stand'\n[[transition]]\nfrom = 'stand'\nto = " + stance +
                                  "\nwhen.not_held = 'aim'\n[[transition]]\nto = 'stand'\nfrom = " + stance +
                                  "\nwhen.held = 'aim'");
    folder.write("p.toml", "body = { motor = 'limbs', file = 'body.toml' }");
    folder.write("s.toml", "profile = 'p.toml'\nduration = 0.1\n" + floor_toml);
}

TEST(PlainText, AStanceIsOneFieldOfTheTraceAndNoFormula) {
    Folder folder;
    for (const auto& [stance, field] :
         std::vector<std::pair<std::string, std::string>>{{"'sneak'", "sneak"},
                                                          {"'=1+1'", "'=1+1"},
                                                          {"'+a'", "'+a"},
                                                          {"'-a'", "'-a"},
                                                          {"' @a'", "' @a"},
                                                          {"'a;=1'", "\"a;=1\""},
                                                          {R"('=a,"b"')", R"("'=a,""b""")"},
                                                          {R"("\t=a\nb")", "\uFFFD=a\uFFFDb"}}) {
        write_body(folder, stance);
        const Outcome run = gambol(folder, "run s.toml --trace -");
        EXPECT_TRUE(run.out.ends_with("," + field + "\n")) << run.out << run.err;
        EXPECT_EQ(split(run.out, '\n').size(), 8U);
    }
}

TEST(PlainText, AStanceIsOneLabelOfAGraph) {
    Folder folder;
    write_body(folder, R"('"]; <b>\n &lt; `é` end')");
    EXPECT_TRUE(contains(gambol(folder, "graph p.toml --stances").out, R"([label="\"]; <b>\\n &#38;lt; `é` end"];)"));
    EXPECT_TRUE(contains(gambol(folder, "graph p.toml --stances --format mermaid").out,
                         R"(("#34;#93;#59; #60;b#62;#92;n #38;lt#59; #96;é#96; end"))"));
}

TEST(PlainText, AFilesNameIsTextInEveryFormat) {
    Folder folder;
    const std::string name = "<i>&\"\\é\n\xFF";
    folder.write(name + ".toml", "");
    folder.write("<s>.toml", "duration = 0.1");
    const std::string file = "'" + name + ".toml'";
    const Outcome measured = gambol(folder, "measure " + file + " --json --svg a.svg");
    EXPECT_EQ(parse_json(measured.out)["profiles"][0]["name"], std::string("<i>&\"\\é\n\uFFFD"));

    for (const std::string& svg :
         {read_file(folder.path("a.svg")), gambol(folder, "run '<s>.toml' --plot - --profile " + file).out}) {
        EXPECT_TRUE(contains(svg, "&#60;i&#62;&#38;&#34;\\é\uFFFD\uFFFD"));
        const std::set<std::string> ours{"?xml", "svg", "title", "rect", "text", "polyline", "clipPath", "g"};
        for (const std::string& tag : pieces(svg, "<", ">")) {
            EXPECT_TRUE(ours.contains(split(tag, ' ').at(0).substr(tag.starts_with('/') ? 1 : 0))) << tag;
        }
    }
    EXPECT_TRUE(contains(gambol(folder, "graph " + file).out, "label=\"<i>&#38;\\\"\\\\é\uFFFD\uFFFD\";"));
    EXPECT_TRUE(
        contains(gambol(folder, "graph --format mermaid " + file).out, "[\"#60;i#62;#38;#34;#92;é\uFFFD\uFFFD\"]"));
    EXPECT_EQ(
        gambol(folder, "profile show " + file + " >shown.toml && '" GAMBOL_PROGRAM "' profile check shown.toml").out,
        "shown.toml: ok\n");
}

} // namespace
} // namespace gambol::test::pictures_test
