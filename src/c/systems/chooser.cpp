#include "c/systems/subject.hpp"
#include "io/character/formats.hpp"
#include "io/files/text.hpp"

#include <gambol/animation/chooser.hpp>
#include <gambol/io/character_file.hpp>
#include <gambol_animation.h>

using namespace gambol;
using namespace gambol::c;

struct gambol_chooser {
    std::shared_ptr<const animation::ClipTable> table;
    animation::ClipChooser chooser;
    std::optional<Subject::Key> last{};
};

namespace {

animation::ClipTable clip_table_of(const gambol_clip_table& table) {
    if (table.text == nullptr) {
        return load_clip_table(&given(table.path, "table->path"));
    }
    const io::Node root = io::read_document(
        {.path = io::path_of(table.path != nullptr ? table.path : "clip table"), .draft = std::string(table.text)});
    io::check_version(root);
    root.allow_keys({"version", "row", "fallback"});
    return io::read_table(root, nullptr);
}

} // namespace

gambol_result gambol_chooser_create(const gambol_clip_table* table, gambol_chooser** chooser) {
    return making(__func__, chooser, "chooser", [&] {
        const gambol_clip_table theirs = read(table, "table");
        const float longest_stride = amount_or(theirs.longest_stride, 1, "table->longest_stride");
        if (longest_stride < 1) {
            refuse("table->longest_stride", "must be at least 1");
        }
        const auto ours = std::make_shared<const animation::ClipTable>(clip_table_of(theirs));
        require(ours->check(), GAMBOL_ERROR_DATA);
        return new gambol_chooser{ours, animation::ClipChooser(*ours, longest_stride)};
    });
}

gambol_result gambol_chooser_copy(const gambol_chooser* chooser, gambol_chooser** copy) {
    return making(__func__, copy, "copy", [&] { return new gambol_chooser(given(chooser, "chooser")); });
}

void gambol_chooser_destroy(gambol_chooser* chooser) {
    delete chooser;
}

gambol_result gambol_chooser_notice(gambol_chooser* chooser, const gambol_character* character) {
    return guarded(__func__,
                   [&] { to_change(chooser, "chooser").chooser.notice(given(character, "character").output); });
}

gambol_result gambol_chooser_update(gambol_chooser* chooser, const gambol_character* character,
                                    const gambol_frame* frame, gambol_mix* mix) {
    return guarded(__func__, [&] {
        gambol_chooser& self = to_change(chooser, "chooser");
        const Subject subject(character, frame);
        const Answer answer(mix, "mix");
        if (subject.cuts_from(self.last)) {
            self.chooser.cut();
        }
        const animation::ClipMix& ours = self.chooser.update(*subject.character.profile, subject.drawn, subject.dt);
        answer.fill({.clip_count = static_cast<uint32_t>(ours.clips.size()),
                     .procedural = ours.procedural,
                     .stride = ours.stride,
                     .newest_count = static_cast<uint32_t>(ours.newest.size()),
                     .changes = ours.changes,
                     .fade = ours.fade});
    });
}

gambol_result gambol_chooser_clip(const gambol_chooser* chooser, uint32_t index, gambol_clip* clip) {
    return guarded(__func__, [&] {
        const animation::ClipMix& mix = given(chooser, "chooser").chooser.mix();
        const Answer answer(clip, "clip");
        const std::size_t count = mix.clips.size();
        require_index(index, count + mix.newest.size(), "clips");
        const animation::PlayingClip& ours = index < count ? mix.clips[index] : mix.newest[index - count];
        answer.fill({.weight = ours.weight,
                     .time = ours.time,
                     .row = static_cast<uint32_t>(ours.row),
                     .name = to_c(ours.name)});
    });
}
