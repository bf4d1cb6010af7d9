#include "io/files.hpp"
#include "limbs/climber.hpp"

namespace gambol::test::body_file_test {
namespace {

const std::string example = std::string(GAMBOL_SOURCE_DIR) + "/examples/body/";

Profile with_body(Folder& folder, const std::string& body, const std::string& profile = "") {
    folder.write("bodies/own.toml", body);
    return load_profile(folder.write("hero.toml", "extends = 'climber'\nbody.file = 'bodies/own.toml'\n" + profile));
}

const std::string sneak = R"(extends = "human"
[hulls.sneak]
size = [0.6, 0.9, 0.5]
clearance = 0.4
[stances.sneak]
roll = 20
moves = ["walk"]
[[transition]]
from = "stand"
to = "sneak"
when.pressed = "game_1"
duration = 0.5
)";
const std::string way_back = "[[transition]]\nfrom = 'sneak'\nto = 'stand'\nwhen.pressed = 'game_1'\n";

TEST(BodyFile, AddsAStanceWithoutCompiling) {
    Folder folder;
    Trial trial(Scene().floor(), {}, {}, with_body(folder, sneak + way_back, "stances.sneak.speed = 1.5"));
    trial.run(0.25, toward(0, {Button::game_1}));
    EXPECT_EQ(trial.profile.stance_name(trial.state.stance), "sneak");
    EXPECT_NEAR((trial.state.attitude * Vec3(0, 1, 0)).x, -0.1736, 0.01) << "halfway there";
    EXPECT_EQ(count_airborne(trial.run(1.5, toward(0, {Button::jump}))), 0);
    EXPECT_NEAR((trial.state.attitude * Vec3(0, 1, 0)).x, -0.342, 0.001);
    EXPECT_NEAR(trial.speed(trial.now()), 1.5, 1e-3);
    EXPECT_NEAR(head(trial.now()), 1.395, 0.005);
    trial.run(1.5, {.held = {Button::game_1}});
    EXPECT_NEAR(head(trial.now()), 1.8, 0.002);
}

TEST(BodyFile, APressDuringAnotherChangeOfStanceIsKeptUntilItEnds) {
    Folder folder;
    const Profile profile = with_body(folder, sneak + way_back + R"(
[stances.peek]
hull = "stand"
roll = -20
[[transition]]
from = ["sneak", "stand"]
to = "peek"
when.pressed = "game_2"
[[transition]]
from = "peek"
to = "stand"
when.pressed = "game_2"
)");
    for (const Setting& setting : settings({30, 240})) {
        for (const double delay : {0.04, 0.2, 0.45, 0.6}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(delay));
            Trial trial(Scene().floor(), setting, {}, profile);
            trial.tick({.held = {Button::game_1}});
            trial.run(delay);
            trial.tick({.held = {Button::game_2}});
            trial.run(2);
            EXPECT_NEAR((trial.state.attitude * Vec3(0, 1, 0)).x, 0.342, 0.001) << "the press counts, and only once";
        }
        // Turning back drops it.
        Trial trial(Scene().floor(), setting, {}, profile);
        for (const Button button : {Button::game_1, Button::game_2, Button::game_1}) {
            trial.tick({.held = {button}});
            trial.run(0.1);
        }
        trial.run(2);
        EXPECT_EQ(trial.state.stance, stances::stand);
    }
}

TEST(BodyFile, IsSharedByProfilesOfAnySize) {
    Folder folder;
    const Profile giant = load_profile(folder.write("giant.toml", "extends = 'climber'\nbody.height = 3.6"));
    Trial trial(ledge(4), {}, {}, giant);
    trial.run(1, toward(0));
    EXPECT_NEAR(head(trial.now()), 3.6, 0.002);
    trial.run(3, toward(0, {Button::jump}));
    EXPECT_NEAR(trial.now().position.y, 4, 0.002);
    EXPECT_NE(load_profile(folder.write("plain.toml", "body.motor = 'limbs'")).body_plan(), nullptr);
}

TEST(BodyFile, NamesTheFileTheLineAndTheCause) {
    const std::string human = "extends = 'human'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {sneak, "own.toml:5: the stance 'sneak' is a dead end"},
        {human + "[stances.hover]\nhull = 'stand'", "own.toml:2: the stance 'hover' is unreachable"},
        {human + "[[transition]]\nfrom = 'stand'\nto = 'hover'",
         "own.toml:2: the transition to 'hover' names 'hover', which is not a stance"},
        {human + "[[transition]]\nfrom = ['stand', 'sit']\nto = 'prone'", "names 'sit', which is not a stance"},
        {human + "[[transition]]\nfrom = 'stand'\nto = 'prone'\nwhen.move = 'roll'",
         "names 'roll', which is not a move"},
        {human + "[[transition]]\nfrom = 'stand'\nto = 'prone'\nwhen.held = 'prome'",
         "own.toml:5: unknown button 'prome'"},
        {human + "[[transition]]\nto = 'prone'", "needs the key 'from'"},
        {human + "[stances.prone]\nmoves = ['wlak']", "own.toml:2: the stance 'prone' permits 'wlak'"},
        {human + "[stances.hover]", "own.toml:2: the stance 'hover' needs the hull 'hover'"},
        {human + "[hulls.prone]\nrounding = 0.3", "own.toml:2: the hull of the stance 'prone' needs a rounding"},
        {human + "[hulls.stand]\npoints = [[0, 1, 0], [0, 2, 0]]", "must be at least 0.12 m wide"},
        {human + "[hulls.stand]\nsize = [0.2, 1, 0.2]\nclearance = 0.4\nrounding = 0.1",
         "wide enough to cover both feet"},
        {human + "[legs]\nhip = [0.1, -1, 0]", "own.toml:3: a leg needs a hip above the feet"},
        {human + "[arms]\nlenght = 1", "own.toml:3: unknown arms key 'lenght'; did you mean 'length'?"},
        {"[stances.stand]\n[hulls.stand]\nsize = [1, 1, 1]\nclearance = 1", "the body needs 'legs.hip'"},
        {"", "own.toml: a body needs at least one stance"},
        {"extends = 'own.toml'", "makes a cycle"},
    };
    for (const auto& [body, message] : cases) {
        Folder folder;
        EXPECT_TRUE(contains(refusal([&] { with_body(folder, body); }), message));
    }
    Folder folder;
    EXPECT_TRUE(contains(refusal([&] { with_body(folder, human, "stances.pron.speed = 1"); }),
                         "hero.toml:3: unknown stance 'pron'; did you mean 'prone'?"));
}

const std::string low_hull = "size = [0.6, 0.5, 0.5]\nclearance = 0.3\n";

void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [body, message] : cases) {
        Folder folder;
        EXPECT_TRUE(contains(refusal([&] { with_body(folder, "extends = 'human'\n" + body); }), message));
    }
}

TEST(BodyFile, RefusesAHullThatIsUnusedOrMissing) {
    const std::string model = "model = '" + example + "courier.gltf'\n";
    expect_refusals({
        {"[hulls.crouh]\n" + low_hull, "own.toml:2: no stance uses the hull 'crouh'; did you mean 'crouch'?"},
        {"[hulls.crouh]\nrounding = 0.1", "did you mean 'crouch'?"},
        {"[hulls.crouch]\n" + low_hull + "[stances.crouch]\nhull = 'stand'\n[stances.astride]\nhull = 'stand'",
         "own.toml:2: no stance uses the hull 'crouch'; the stance of that name has a 'hull' key"},
        {"[stances.crouch]\nhull = 'nosuch'", "own.toml:3: the stance 'crouch' needs the hull 'nosuch'"},
        {"[stances.fly]\nhull = 'stnad'", "did you mean 'stand'?"},
        {model + "[stances.crouch]\nhull = 'nosuch'", "own.toml:4: the stance 'crouch' needs the hull 'nosuch'"},
    });
}

TEST(BodyFile, GivesAStanceTheHullThatWasNamedLast) {
    Folder folder;
    const auto crouched = [&](const std::string& body) {
        Trial trial(Scene().floor(), {}, {}, with_body(folder, body));
        return head(trial.run(1.5, {.held = {Button::crouch}}).back());
    };
    const std::string base = "extends = 'human'\nstances.crouch.hull = 'low'\n[hulls.low]\n" + low_hull;
    EXPECT_NEAR(crouched(base), 0.8, 0.005);
    // Neither the hulls that a file replaces nor those that its base has to spare are errors.
    folder.write("bodies/base.toml", base + "[hulls.spare]\n" + low_hull);
    EXPECT_NEAR(crouched("extends = 'base.toml'"), 0.8, 0.005);
    EXPECT_NEAR(crouched("extends = 'base.toml'\n[hulls.crouch]\nsize = [0.6, 0.6, 0.5]\nclearance = 0.3"), 0.9, 0.005);
    const std::string model = "model = '" + example + "courier.gltf'\n";
    EXPECT_NEAR(crouched("extends = 'base.toml'\n" + model), 0.95 * 1.8 / 1.7, 0.005);
    EXPECT_NEAR(crouched(model + "stances.astride.hull = 'low'\n" + base), 0.8 * 1.8 / 1.7, 0.005);
}

TEST(BodyFile, RefusesAConditionThatCannotMeanWhatItSays) {
    const std::string row = "[[transition]]\nfrom = 'stand'\nto = 'prone'\n";
    for (const std::string key : {"when.move", "when.not_move", "when.held", "when.not_held", "when.pressed"}) {
        expect_refusals({{row + key + " = []", "own.toml:5: '" + key + "' is empty"}});
    }
    expect_refusals({
        {row + "when.move = 'sprint'", "a layer and so never the active move; use when.held = \"sprint\""},
        {row + "when.not_move = 'glide'", "a layer and so never the active move; use when.not_held with its button"},
        {row + "when = { held = 'aim', not_held = 'aim' }", "can never be taken: it needs 'aim' both down and up"},
        {row + "when = { pressed = 'aim', not_held = 'aim' }", "can never be taken"},
        {row + "when = { move = 'walk', not_move = ['air', 'walk'] }", "can never be taken"},
    });
}

TEST(BodyFile, BlamesTheFileThatBrokeWhatItExtends) {
    std::string rows;
    for (int i = 0; i < 250; ++i) {
        rows += "[[transition]]\nfrom = 'stand'\nto = 'prone'\n";
    }
    expect_refusals({
        {"[legs]\nhip = [0.4, 0.9, 0]", "own.toml:3: the hull of the stance 'stand' must be wide enough"},
        {"[legs]\nfoot_radius = 0.25", "own.toml:3: the hull of the stance 'stand' must be wide enough"},
        {"[hulls.prone]\nsize = [0.3, 1, 0.3]\nclearance = 0.1\nrounding = 0.1",
         "own.toml:2: the hull of the stance 'prone' must be wide enough"},
        {rows, "own.toml:2: the transitions are over the limit of 256"},
    });
}

TEST(BodyFile, TakesHullsAndLimbsFromAModel) {
    const Profile courier = load_profile(example + "courier.toml");
    const BodyPlan& plan = *courier.body_plan();
    EXPECT_EQ(plan.stances[0].hull.points.size(), 24U);
    // The model faces +Z, and is turned round.
    EXPECT_LT(glm::distance(plan.legs[0].hip, Vec3(-0.11F, 0.85F, 0)), 1e-5F);
    EXPECT_LT(glm::distance(plan.arms[1].shoulder, Vec3(0.19F, 1.38F, 0)), 1e-5F);
    EXPECT_NEAR(plan.arms[1].length, 0.66, 1e-5);

    Scene scene = ledge(1.8);
    scene.box_between({-10, 2.4, -8}, {10, 5, -5});
    Trial trial(scene, {}, {}, courier);
    trial.run(1, toward(0));
    EXPECT_NEAR(head(trial.now()), 1.7, 0.002);
    run_until(trial, toward(0, {Button::jump}), passes(-3));
    run_until(trial, toward(0, {Button::prone}), passes(-9));
}

TEST(BodyFile, ReportsAMissingNodeByName) {
    const std::string model = read_file(example + "courier.gltf");
    for (const std::string node :
         {"hip_left", "hip_right", "shoulder_left", "hand_right", "hull_stand", "hull_prone"}) {
        Folder folder;
        std::string broken = model;
        folder.write("bodies/broken.gltf", broken.replace(broken.find('"' + node + '"') + 1, 1, "x"));
        const std::string message = refusal([&] { with_body(folder, "extends = 'human'\nmodel = 'broken.gltf'"); });
        EXPECT_TRUE(contains(message, "own.toml:2: "));
        EXPECT_TRUE(contains(message, "broken.gltf: the model has no node named '" + node + "'"));
    }
}

TEST(BodyPlan, IsCheckedWhenSetFromCode) {
    Profile profile = tuned({{"body.motor", "limbs"}});
    EXPECT_EQ(profile.conflicts().size(), 1U);
    BodyPlan plan = *climber().body_plan();
    plan.stances[1].hull.points[0].x = std::nanf("");
    EXPECT_TRUE(contains(profile.set_body_plan(plan).error, "the hull of the stance 'crouch'"));
    EXPECT_EQ(profile.body_plan(), nullptr);
    EXPECT_TRUE(profile.set_body_plan(*climber().body_plan()).ok());
    EXPECT_TRUE(profile.conflicts().empty());
}

} // namespace
} // namespace gambol::test::body_file_test
