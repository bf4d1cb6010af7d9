#include "io/files.hpp"

#include <gambol.h>
#include <gambol/animation/character.hpp>
#include <gambol/io/profile_file.hpp>

#include <algorithm>

namespace gambol::test::files_test {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

// No code page has all of these letters, and the last needs two UTF-16 units.
const std::string parent = "données 資料/родитель.toml";
const std::string child = "ήρωες/曲芸 🤸.toml";

double height_of(const Profile& profile) {
    return std::get<double>(profile.tuning.get(*profile.tuning.find("jump.height")));
}

/// Through the C API.
double height_in(const std::string& path) {
    gambol_profile* profile = nullptr;
    double height = 0;
    EXPECT_EQ(gambol_profile_load(path.c_str(), &profile), GAMBOL_OK) << gambol_last_error();
    gambol_profile_get_number(profile, "jump.height", &height);
    gambol_profile_destroy(profile);
    return height;
}

std::string backslashed(std::string path) {
    std::ranges::replace(path, '/', '\\');
    return path;
}

/// Loads, extends and saves profiles in `folder`, which `root` spells with a separator at its end.
void expect_round_trip(Folder& folder, const std::string& root) {
    SCOPED_TRACE(root);
    const auto spelt = [&](const std::string& name) {
        return root + (root.ends_with('\\') ? backslashed(name) : name);
    };
    folder.write(parent, "extends = 'ninja'\r\njump.height = 3\r\nanimation.character = 'héros.glb'\r\n");
    folder.write("données 資料/héros.glb", "the model");
    folder.write(child, "# für mich\r\nextends = '..\\données 資料\\родитель.toml'\r\n");
    Profile profile = load_profile(spelt(child));
    EXPECT_EQ(height_of(profile), 3);
    EXPECT_EQ(height_in(spelt(child)), 3);
    EXPECT_EQ(read_file(std::string(animation::character_name(profile))), "the model");

    ASSERT_EQ(profile.tuning.set("jump.height", 2.5).error, "");
    save_profile(spelt(child), profile);
    EXPECT_EQ(read_file(folder.path(child)),
              "# für mich\r\nextends = '..\\données 資料\\родитель.toml'\r\n\r\n[jump]\r\nheight = 2.5\r\n");
    EXPECT_EQ(height_in(spelt(child)), 2.5);

    const std::string added = "ήρωες/新しい.toml";
    save_profile(spelt(added), profile, {.extends = spelt(parent)});
    EXPECT_EQ(read_file(folder.path(added)), "extends = \"../données 資料/родитель.toml\"\n\n[jump]\nheight = 2.5\n");
    save_profile(spelt(added), profile, {.extends = "ninja"});
    EXPECT_TRUE(contains(read_file(folder.path(added)), "character = \"../données 資料/héros.glb\"\n"));
    EXPECT_TRUE(fs::remove(folder.path(added)));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("ήρωες")), {}), 1) << "no draft is left behind";
}

TEST(Paths, TheSystemSeesTheLettersThatWereMeant) {
    const Folder folder;
    save_profile(folder.path("é游🤸.toml"), load_profile("basic"));
    EXPECT_EQ(fs::directory_iterator(folder.path())->path().filename().u16string(), u"é游🤸.toml");
}

TEST(Paths, UnderWineNoFolderIsAscii) {
    if (std::getenv("WINEPREFIX") == nullptr || !is_windows) {
        GTEST_SKIP() << "Only wine.sh promises that";
    }
    for (const fs::path& folder : {fs::current_path(), fs::temp_directory_path()}) {
        EXPECT_GT(std::ranges::max(folder.u32string()), U'\xFF') << folder;
    }
}

TEST(Paths, ProfilesAreLoadedExtendedAndSavedByAnySpelling) {
    Folder folder;
    expect_round_trip(folder, folder.path(""));
    const fs::path before = fs::current_path();
    fs::current_path(folder.path());
    expect_round_trip(folder, "");
    if (is_windows) {
        expect_round_trip(folder, backslashed(folder.path("")));
        expect_round_trip(folder, R"(\\?\)" + backslashed(folder.path("")));
        expect_round_trip(folder, backslashed(folder.path("")).substr(2));
    }
    fs::current_path(before);
}

TEST(Paths, ANetworkShareIsARootOfItsOwn) {
    const char* share = std::getenv("GAMBOL_TEST_SHARE");
    if (share == nullptr) {
        GTEST_SKIP() << R"(GAMBOL_TEST_SHARE names no \\server\share)";
    }
    Folder shared(share);
    expect_round_trip(shared, shared.path(""));
    expect_round_trip(shared, backslashed(shared.path("")));
    expect_round_trip(shared, R"(\\?\UNC)" + backslashed(shared.path("")).substr(1));

    Folder local;
    for (const auto& [from, to] : {std::pair{&local, &shared}, {&shared, &local}}) {
        const std::string other = to->write("other.toml", "jump.height = 7\n");
        save_profile(from->path("across.toml"), load_profile(other), {.extends = other});
        EXPECT_EQ(read_file(from->path("across.toml")), "extends = \"" + other + "\"\n");
        EXPECT_EQ(height_in(from->path("across.toml")), 7);
    }
}

TEST(Paths, MessagesNameTheFileInUtf8) {
    Folder folder;
    gambol_profile* profile = nullptr;
    EXPECT_EQ(gambol_profile_load(folder.write(child, "\r\n\r\njump.hight = 1\r\n").c_str(), &profile),
              GAMBOL_ERROR_DATA);
    EXPECT_TRUE(contains(gambol_last_error(), folder.path(child) + ":3: unknown key"));
    EXPECT_TRUE(contains(refusal([&] { load_profile(folder.path(parent)); }), parent + ": there is no such file"));
}

TEST(Paths, OneInACodePageIsRefusedAsAFile) {
    gambol_profile* profile = nullptr;
    EXPECT_EQ(gambol_profile_load("caf\xE9 noir.toml", &profile), GAMBOL_ERROR_DATA);
    EXPECT_TRUE(contains(gambol_last_error(), is_windows ? "caf? noir.toml: the path is not UTF-8" : "no such file"));
}

TEST(Paths, ACycleIsSeenThroughAnotherSpelling) {
    Folder folder;
    const std::string path =
        folder.write("é/a.toml", is_windows ? "extends = '..\\é\\A.TOML'" : "extends = '../é/a.toml'");
    EXPECT_TRUE(contains(refusal([&] { load_profile(path); }), "makes a cycle"));
}

TEST(Replacing, AFileThatWindowsHoldsStaysWhole) {
    if (!is_windows) {
        GTEST_SKIP() << "Elsewhere an open file can be replaced";
    }
    Folder folder;
    const std::string path = folder.write("ü.toml", "# mine\n");
    const std::ifstream reader{fs::path(path)};
    EXPECT_TRUE(contains(refusal([&] { save_profile(path, load_profile("ninja")); }),
                         "ü.toml: cannot write it: Permission denied"));
    EXPECT_EQ(read_file(path), "# mine\n");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1) << "no draft is left behind";
}

} // namespace
} // namespace gambol::test::files_test
