#include "cli/json.hpp"
#include "cli/program.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/toml/document.hpp"

#include <gambol/io/profile_file.hpp>

#include <rapidjson/schema.h>

namespace gambol::test::profile_test {
namespace {

/// As an editor hands a TOML file to a schema.
Json json_of(const io::Node& node, rapidjson::Document::AllocatorType& memory) {
    using Type = io::Node::Type;
    if (node.type == Type::number) {
        return node.scalar == std::floor(node.scalar) ? Json(static_cast<std::int64_t>(node.scalar))
                                                      : Json(node.scalar);
    }
    if (node.type == Type::boolean || node.type == Type::text) {
        return node.type == Type::text ? Json(node.string, memory) : Json(node.scalar != 0);
    }
    Json json(node.type == Type::table ? rapidjson::kObjectType : rapidjson::kArrayType);
    for (const io::Node& child : node.children) {
        json.IsObject() ? json.AddMember(Json(child.key, memory), json_of(child, memory), memory)
                        : json.PushBack(json_of(child, memory), memory);
    }
    return json;
}

class Schema {
public:
    [[nodiscard]] bool accepts(const std::string& name_or_path) const {
        rapidjson::Document memory;
        rapidjson::SchemaValidator validator(compiled_);
        return json_of(io::read_document(io::find_profile(name_or_path)), memory.GetAllocator()).Accept(validator);
    }

private:
    static rapidjson::Document printed() {
        rapidjson::Document schema = parse_json(gambol(Folder(), "profile schema").out);
        // RapidJSON knows draft 4, in which every keyword that is used means the same.
        schema.RemoveMember("$schema");
        return schema;
    }

    rapidjson::Document text_ = printed();
    rapidjson::SchemaDocument compiled_{text_};
};

void expect_same(const Tuning& shown, const Tuning& original) {
    for (const Parameter* parameter : original.parameters()) {
        EXPECT_TRUE(shown.get(*parameter) == original.get(*parameter)) << parameter->key.text;
    }
}

TEST(ProfileCommand, ListsEachBuiltInWithASentence) {
    const std::vector<std::string> lines = split(gambol(Folder(), "profile list").out, '\n');
    ASSERT_EQ(lines.size(), built_in_profiles().size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        EXPECT_TRUE(lines[i].starts_with(built_in_profiles()[i] + " ") && lines[i].ends_with('.')) << lines[i];
    }
}

TEST(ProfileCommand, WhatItShowsLoadsBackTheSameAndFitsTheSchema) {
    Folder folder;
    const Schema schema;
    std::vector<std::string> names = built_in_profiles();
    names.push_back(folder.write(
        "own.toml", "extends = 'climber'\nbody.motor = 'capsule'\nair.gravity = 9.80665123\n"
                    "ground.slope_speed = [[-1e-9, 0.1], [1e20, 3]]\n"
                    "[materials.\"wet \\\"tar\\\".\\n\"]\nspeed = 0.3\n[feedback.jump]\nsound = 'a\\b#é'"));
    for (const std::string& name : names) {
        SCOPED_TRACE(name);
        ASSERT_EQ(gambol(folder, "profile show '" + name + "' >shown.toml").exit_code, 0);
        const Profile original = load_profile(name);
        const Profile shown = load_profile(folder.path("shown.toml"));
        expect_same(shown.tuning, original.tuning);
        for (const Table& table : original.tables()) {
            EXPECT_EQ(shown.table(table.name)->rows.size(), table.rows.size());
            for (const Table::Row& row : table.rows) {
                expect_same((*shown.table(table.name))[row.id], row.tuning);
            }
        }
        EXPECT_TRUE(schema.accepts(name));
        EXPECT_TRUE(schema.accepts(folder.path("shown.toml")));
    }
}

TEST(ProfileCommand, WhatItShowsFindsItsBodyFromAnotherFolder) {
    Folder folder;
    folder.write("art/bodies/stump.toml",
                 "legs.hip = [0.12, 0.9, 0]\narms.shoulder = [0.2, 1.45, 0]\n"
                 "hulls.stiff = { size = [0.6, 1.35, 0.46], clearance = 0.45 }\n[stances.stiff]");
    folder.write("art/base.toml", "extends = 'climber'\nbody.file = 'bodies/stump.toml'");
    folder.write("game/p.toml", "extends = '../art/base.toml'");
    const Outcome shown = gambol(folder, "profile show game/p.toml");
    ASSERT_EQ(shown.exit_code, 0) << shown.err;
    const Profile again = load_profile(folder.write("else/where/p.toml", shown.out));
    EXPECT_EQ(again.body_plan()->stances.at(0).name, "stiff");
}

TEST(ProfileCommand, TheSchemaAndCheckRefuseTheSameMistakes) {
    Folder folder;
    const Schema schema;
    for (const std::string wrong : {"walk_speed = 3",
                                    "ground.walkspeed = 3",
                                    "grund.walk_speed = 3",
                                    "ground = 3",
                                    "ground.walk_speed = '3'",
                                    "ground.walk_speed = -1",
                                    "jump.air_jumps = 1.5",
                                    "jump.enabled = 1",
                                    "camera.kind = 'drone'",
                                    "extends = 3",
                                    "extends = ''",
                                    "feedback.jump.sound = 3",
                                    "ground.slope_speed = 1",
                                    "ground.slope_speed = []",
                                    "ground.slope_speed = [1, 2]",
                                    "ground.slope_speed = [[0]]",
                                    "ground.slope_speed = [[0, 1, 2]]",
                                    "ground.slope_speed = [[0, 11]]",
                                    "materials.tar = 1",
                                    "materials.tar.sped = 1",
                                    "materials.tar.speed = 11",
                                    "materials.ladder.speed = 1",
                                    "feedback.''.volume = 1"}) {
        EXPECT_FALSE(schema.accepts(folder.write("p.toml", wrong))) << wrong;
        const Outcome check = gambol(folder, "profile check p.toml basic");
        EXPECT_EQ(check.exit_code, 2) << wrong;
        EXPECT_TRUE(contains(check.err, "p.toml:1: "));
        EXPECT_EQ(check.out, "basic: ok\n") << "it goes on to the next";
    }
}

TEST(ProfileCommand, TheSchemaBansNoNameByRequiringIt) {
    // ajv takes an empty name for present in every table, and would refuse them all.
    EXPECT_FALSE(contains(gambol(Folder(), "profile schema").out, "\"required\""));
}

TEST(ProfileCommand, CheckReadsTheCharacter) {
    Folder folder;
    folder.write("art/hero.toml", "version = 1\nmodel = 'mannequin'");
    folder.write("art/lost.toml", "version = 1\nmodel = 'lost.glb'");
    const auto check = [&](const std::string& character) {
        folder.write("art/p.toml", "\nanimation.character = '" + character + "'");
        return gambol(folder, "profile check art/p.toml");
    };
    EXPECT_EQ(check("hero.toml").out + check("manta").out, "art/p.toml: ok\nart/p.toml: ok\n");
    for (const auto& [character, cause] :
         {std::pair{"gone.glb", "gone.glb"}, {"manequin", "manequin"}, {"lost.toml", "lost.glb"}}) {
        const Outcome run = check(character);
        EXPECT_EQ(run.exit_code, 2) << character;
        EXPECT_TRUE(run.err.starts_with("art/p.toml:2: ")) << run.err;
        EXPECT_TRUE(contains(run.err, cause));
    }
}

TEST(ProfileCommand, TheSchemaHasTheRangeOfEveryNumber) {
    Folder folder;
    const Schema schema;
    const Profile profile = load_profile("basic");
    for (const Parameter* parameter : profile.tuning.parameters()) {
        if (parameter->kind == Parameter::Kind::number || parameter->kind == Parameter::Kind::count) {
            const auto accepts = [&](float value) {
                std::ostringstream line;
                line.precision(value > 1e5F ? 8 : 6);
                line << parameter->key.text << " = " << value;
                return schema.accepts(folder.write("p.toml", line.str()));
            };
            const auto [min, max] = parameter->range;
            EXPECT_TRUE(accepts(min) && accepts(max)) << parameter->key.text;
            EXPECT_FALSE(accepts(min - 1) || accepts(max + 1)) << parameter->key.text;
        }
    }
}

TEST(DesignCommands, RefuseBadInputAndLeaveFilesAlone) {
    Folder folder;
    folder.write("p.toml", "extends = 'base.toml'");
    folder.write("base.toml", "jump.height = 2");
    folder.write("s.toml", "duration = 0.1");
    folder.write("old.svg", "old");
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"measure", "PROFILE is required"},
             {"measure ninjo --svg old.svg", "did you mean 'ninja'?"},
             {"measure basic basic basic", "At most 2"},
             {"measure basic --tick-rate nan", "from 10 to 1000"},
             {"measure basic p.toml --svg ./base.toml", "would replace"},
             {"measure basic --svg no/such.svg", "no/such.svg: cannot write it"},
             {"measure basic --json --svg -", "both write to standard output"},
             {"measure basic --svg old.svg >/dev/full", "cannot write it"},
             {"measure --svg p.toml basic", "p.toml: it looks like a file to read"},
             {"run s.toml --plot s.toml", "would replace"},
             {"run s.toml --plot new.svg --trace ./new.svg", "--trace and --plot cannot write the same file"},
             {"run s.toml --plot - --trace /dev/stdout", "--trace and --plot cannot write the same file"},
             {"graph basic --format dott", "did you mean 'dot'?"},
             {"graph basic --stances", "only a body on limbs"},
             {"profile", "subcommand is required"},
             {"profile shwo basic", "did you mean 'show'?"},
             {"profile show missing.toml", "missing.toml: there is no such file"},
             {"profile schema >/dev/full", "cannot write it"}}) {
        const Outcome run = gambol(folder, arguments);
        EXPECT_EQ(run.exit_code, 2) << arguments;
        EXPECT_TRUE(contains(run.err, cause));
    }
    EXPECT_EQ(read_file(folder.path("old.svg")) + read_file(folder.path("base.toml")), "oldjump.height = 2");
    EXPECT_EQ(files_in(folder.path()), (std::vector<std::string>{"base.toml", "old.svg", "p.toml", "s.toml"}));
}

} // namespace
} // namespace gambol::test::profile_test
