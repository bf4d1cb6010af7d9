#include "c/systems/twins.hpp"
#include "io/files.hpp"

#include <gambol/io/state_file.hpp>

namespace gambol::test::files_test {
namespace {

double number(const gambol_profile* profile, const char* key) {
    double value = 0;
    EXPECT_OK(gambol_profile_get_number(profile, key, &value));
    return value;
}

TEST(CFiles, ASavedGameIsCppsTextAndOpensInAnotherConvention) {
    Twins twins(unreal, "runner");
    for (int tick = 0; tick < 30; ++tick) {
        twins.step({.move = {0, 1}, .look = {30, 5}, .held = tick > 20 ? Buttons{Button::jump} : Buttons{}});
    }
    std::uint32_t length = 0;
    EXPECT_TRUE(fails(gambol_character_save_text(twins.game.character, nullptr, 0, &length), "capacity is 0",
                      GAMBOL_ERROR_SIZE));
    std::vector<char> text(length, 'x');
    ASSERT_OK(gambol_character_save_text(twins.game.character, text.data(), length, &length));
    ASSERT_EQ(text.back(), 0);
    EXPECT_EQ(text.data(), save_state(twins.state, twins.profile));

    const Game later("runner");
    ASSERT_OK(gambol_character_load_text(later.character, text.data()));
    EXPECT_EQ(later.hash(), hash(twins.state));
    EXPECT_TRUE(fails(gambol_character_load_text(later.character, "tick = 3"), "cut off", GAMBOL_ERROR_DATA));
    EXPECT_TRUE(fails(gambol_character_load_text(later.character, nullptr), "text is null"));
    EXPECT_EQ(later.hash(), hash(twins.state));
}

TEST(CFiles, AProfileIsSavedAsWhatDiffersFromItsParent) {
    const Folder folder;
    const Game game("runner");
    const std::string path = folder.path("mine.toml");
    ASSERT_OK(gambol_profile_set_number(game.profile, "jump.height", 2.5));
    ASSERT_OK(gambol_profile_save(game.profile, path.c_str(), "runner", nullptr));
    EXPECT_TRUE(contains(read_file(path), "extends = \"runner\""));
    EXPECT_LT(read_file(path).size(), 100);
    OwnedProfile loaded;
    ASSERT_OK(gambol_profile_load(path.c_str(), loaded.out()));
    EXPECT_EQ(number(loaded, "jump.height"), 2.5);
    EXPECT_TRUE(fails(gambol_profile_save(game.profile, path.c_str(), "runer", nullptr), "runer", GAMBOL_ERROR_DATA));
    EXPECT_TRUE(fails(gambol_profile_save(game.profile, nullptr, nullptr, nullptr), "path is null"));
}

TEST(CFiles, AProfileIsReadFromAGamesOwnPack) {
    using Pack = std::map<std::string, std::string>;
    Pack pack{{"res://heroes/tall.toml", "extends = '../common.toml'\n[body]\nheight = 2.25\n"},
              {"res://common.toml", "extends = 'runner'\n[jump]\nheight = 1.5\n"}};
    const auto read_file = [](void* user, const char* path, const std::uint8_t** bytes,
                              std::uint32_t* length) -> gambol_result {
        const Pack& files = *static_cast<const Pack*>(user);
        if (const auto found = files.find(path); found != files.end()) {
            *bytes = reinterpret_cast<const std::uint8_t*>(found->second.data());
            *length = static_cast<std::uint32_t>(found->second.size());
        }
        return std::string_view(path) == "res://locked.toml" ? 13 : GAMBOL_OK;
    };
    const auto options = sized(gambol_load_options{.read_file = read_file, .user = &pack});
    OwnedProfile profile;
    ASSERT_OK(gambol_profile_load_with("res://heroes/tall.toml", &options, profile.out()));
    EXPECT_EQ(number(profile, "body.height"), 2.25);
    EXPECT_EQ(number(profile, "jump.height"), 1.5);
    EXPECT_OK(gambol_profile_parameter(profile, 0, at(sized<gambol_parameter>())));

    EXPECT_TRUE(
        fails(gambol_profile_load_with("res://gone.toml", &options, profile.out()), "no such file", GAMBOL_ERROR_DATA));
    EXPECT_TRUE(fails(gambol_profile_load_with("res://locked.toml", &options, profile.out()),
                      "the read_file callback failed: it returned 13", GAMBOL_ERROR_CALLBACK));
    EXPECT_TRUE(fails(gambol_profile_load_with("basic", at(gambol_load_options{}), profile.out()), "options->size",
                      GAMBOL_ERROR_SIZE));
}

} // namespace
} // namespace gambol::test::files_test
