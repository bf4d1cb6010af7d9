#include "character/stances.hpp"
#include "imgui/edit_history.hpp"
#include "imgui/value_editor.hpp"
#include "io/files/text.hpp"
#include "io/toml/value_text.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

namespace gambol {
namespace {

using namespace widgets;

/// A parameter of the profile, or of one row of a table.
struct Line {
    const Parameter* parameter;
    std::string_view label;
    io::Setting setting;
    Value parent;

    [[nodiscard]] bool is_changed() const { return setting.value != parent; }
};

std::string_view group_of(const Parameter& parameter) {
    return parameter.key.text.substr(0, parameter.key.text.find('.'));
}

/// A bar that opens. Returns whether it is open.
bool header(std::string_view title, std::ptrdiff_t changes, bool is_dim, bool starts_open) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x - ems(0.3F);
    const bool open = ImGui::CollapsingHeader("##header", starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    const float top = corner.y + ImGui::GetStyle().FramePadding.y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({corner.x + ems(1.7F), top}, ImGui::GetColorU32(is_dim ? ImGuiCol_TextDisabled : ImGuiCol_Text),
                 std::string(title).c_str());
    if (changes > 0) {
        const std::string count = std::to_string(changes) + " changed";
        list.AddText({right - ImGui::CalcTextSize(count.c_str()).x, top}, ImGui::GetColorU32(changed_color),
                     count.c_str());
    }
    return open;
}

std::string facts_of(const Line& line) {
    const Parameter& parameter = *line.parameter;
    std::string facts = io::joined(line.setting.path());
    if (parameter.kind == Parameter::Kind::number || parameter.kind == Parameter::Kind::count) {
        facts += ", " + io::toml_number(parameter.range.min) + " to " + io::toml_number(parameter.range.max);
    }
    return line.is_changed() ? facts + ", was " + io::toml_value(line.parent) : facts;
}

/// Those that the table has, and for stances those that the body has. A capsule has none.
std::vector<std::string> rows_of(const Profile& profile, const Table& table) {
    std::vector<std::string> names;
    if (table.name != parameters::stance_table) {
        std::ranges::transform(table.rows, std::back_inserter(names), &Table::Row::name);
    } else if (detail::anatomy_in_use(profile) != nullptr) {
        std::ranges::transform(profile.body_plan()->stances, std::back_inserter(names), &Stance::name);
    }
    return names;
}

} // namespace

struct TuningPanel::Parts {
    Profile parent;
    EditHistory history;
    ValueEditor editor{};
    std::string search{};
    bool only_changed = false;
    std::map<std::string_view, std::string> new_rows{}; ///< What is being typed, by table.
    std::string error{};
    std::string help{};
    std::string facts{};

    // These last for one frame.
    std::vector<io::Setting> edits{};
    int shown = 0;

    [[nodiscard]] bool is_filtered() const {
        return only_changed || search.find_first_not_of(' ') != std::string::npos;
    }

    /// Every word that is searched for must be in its key, unit or help.
    [[nodiscard]] bool is_wanted(const Line& line) const {
        if (!is_filtered() || (only_changed && !line.is_changed())) {
            return !is_filtered();
        }
        const std::string all =
            io::fold_case(io::joined(line.setting.path()) + " " + std::string(line.parameter->unit) + " " +
                          std::string(line.parameter->help));
        const std::string words = io::fold_case(search);
        return std::ranges::all_of(std::views::split(words, ' '), [&](const auto& word) {
            return all.find(std::string(word.begin(), word.end())) != std::string::npos;
        });
    }

    [[nodiscard]] Line line_of(const Profile& profile, const Parameter& parameter, std::string_view label) const {
        return {&parameter,
                label,
                {"", "", std::string(parameter.key.text), profile.tuning.get(parameter)},
                parent.tuning.get(parameter)};
    }

    void edit(const Line& line, Value value) {
        edits.push_back(line.setting);
        edits.back().value = std::move(value);
    }

    void explain_last_item(const Line& line) {
        if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
            help = line.parameter->help;
            facts = facts_of(line);
        }
    }

    void show_line(const Line& line) {
        const float left = ImGui::GetCursorPosX();
        const float width = ImGui::GetContentRegionAvail().x;
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float gap = ems(0.2F);
        push_id(line.setting.key);
        ImGui::BeginGroup();
        ImGui::SetCursorPosX(left + ems(0.6F));
        ImGui::AlignTextToFramePadding();
        text(spoken(line.label), line.is_changed() ? changed_color : ImGui::GetStyleColorVec4(ImGuiCol_Text));
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + 0.47F * width));
        ImGui::PushItemWidth(-ems(1.2F) - gap);
        std::optional<Value> value = editor.show(*line.parameter, line.setting.value, line.parent);
        ImGui::PopItemWidth();
        if (line.is_changed()) {
            ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + gap, corner.y + ImGui::GetFrameHeight()},
                                                      ImGui::GetColorU32(changed_color));
            ImGui::SameLine();
            ImGui::SetCursorPosX(left + width - ems(1.2F));
            value = cross_button("##reset") ? line.parent : value;
            ImGui::SetItemTooltip("Reset");
        }
        if (std::optional<Value> below = editor.show_below(*line.parameter, line.setting.value, line.parent)) {
            value = std::move(below);
        }
        ImGui::EndGroup();
        explain_last_item(line);
        ImGui::PopID();
        if (value) {
            edit(line, std::move(*value));
        }
    }

    void show_group(std::string_view title, std::vector<Line> lines, bool is_dim = false, bool starts_open = false) {
        const std::ptrdiff_t changes = std::ranges::count_if(lines, &Line::is_changed);
        std::erase_if(lines, [&](const Line& line) { return !is_wanted(line); });
        if (lines.empty()) {
            return;
        }
        ++shown;
        push_id(title);
        if (header(title, changes, is_dim, starts_open || is_filtered())) {
            std::ranges::for_each(lines, [&](const Line& line) { show_line(line); });
            ImGui::Spacing();
        }
        ImGui::PopID();
    }

    void show_switches(const std::vector<Line>& switches) {
        if (!header("moves", std::ranges::count_if(switches, &Line::is_changed), false, true) ||
            !ImGui::BeginTable("switches", std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / ems(7))))) {
            return;
        }
        ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, 0);
        for (const Line& line : switches) {
            bool on = std::get<bool>(line.setting.value);
            ImGui::TableNextColumn();
            push_id(line.label);
            ImGui::PushStyleColor(ImGuiCol_Text, line.is_changed() ? changed_color
                                                                   : ImGui::GetStyleColorVec4(
                                                                         on ? ImGuiCol_Text : ImGuiCol_TextDisabled));
            if (ImGui::Checkbox(spoken(line.label).c_str(), &on)) {
                edit(line, on);
            }
            ImGui::PopStyleColor();
            explain_last_item(line);
            ImGui::PopID();
        }
        ImGui::PopStyleVar();
        ImGui::EndTable();
        ImGui::Spacing();
    }

    /// Returns the groups of moves that are switched off, for the end of the list.
    std::map<std::string_view, std::vector<Line>> show_tuning(const Profile& profile) {
        std::vector<Line> switches;
        for (const Name& ability : profile.abilities()) {
            if (const Toggle* enabled = profile.info(ability.id)->enabled) {
                switches.push_back(line_of(profile, *enabled, ability.text));
            }
        }
        std::ranges::sort(switches, {}, &Line::label);
        if (!is_filtered()) {
            show_switches(switches);
        }
        std::map<std::string_view, std::vector<Line>> groups;
        for (const Parameter* parameter : profile.tuning.parameters()) {
            const std::string_view key = parameter->key.text;
            if (is_filtered() || std::ranges::find(switches, parameter, &Line::parameter) == switches.end()) {
                groups[group_of(*parameter)].push_back(line_of(profile, *parameter, key.substr(key.find('.') + 1)));
            }
        }
        std::map<std::string_view, std::vector<Line>> switched_off;
        for (auto& [group, lines] : groups) {
            const auto own = std::ranges::find(switches, group, &Line::label);
            if (own != switches.end() && own->setting.value == Value(false)) {
                switched_off[group] = std::move(lines);
            } else {
                show_group(spoken(group), std::move(lines));
            }
        }
        return switched_off;
    }

    void show_table(const Profile& profile, const Table& table) {
        const std::string name(table.name.text);
        const Table* before = parent.table(table.name);
        const std::vector<std::string> rows = rows_of(profile, table);
        const bool takes_rows = table.name != parameters::stance_table;
        if (!is_filtered() && (takes_rows || !rows.empty())) {
            ImGui::SeparatorText(spoken(name).c_str());
        }
        push_id(name);
        for (const std::string& row : rows) {
            const Tuning& old = before != nullptr ? (*before)[name_id(row)] : table.defaults;
            std::vector<Line> lines;
            for (const Parameter* parameter : table.parameters) {
                const io::Setting setting{name, row, std::string(parameter->key.text),
                                          table[name_id(row)].get(*parameter)};
                lines.push_back({parameter, parameter->key.text, setting, old.get(*parameter)});
            }
            const bool is_new = takes_rows && before != nullptr && &old == &before->defaults;
            show_group(is_filtered() ? std::string(name).append(": ").append(row) : row, std::move(lines), false,
                       is_new);
        }
        if (!is_filtered() && takes_rows) {
            std::string& typed = new_rows[table.name.text];
            ImGui::SetNextItemWidth(-FLT_MIN);
            if (input_text("##new", ("Add to " + name + ": a name, then Enter").c_str(), typed,
                           ImGuiInputTextFlags_EnterReturnsTrue)) {
                edits.push_back({name, io::fold_case(std::exchange(typed, {})), "", true});
            }
        }
        ImGui::PopID();
    }

    void show_list(const Profile& profile) {
        shown = 0;
        // What a search opens is kept apart from what was open before it.
        ImGui::PushID(is_filtered() ? 1 : 0);
        const std::map<std::string_view, std::vector<Line>> switched_off = show_tuning(profile);
        for (const Table& table : profile.tables()) {
            show_table(profile, table);
        }
        if (!switched_off.empty() && !is_filtered()) {
            ImGui::SeparatorText("switched off");
        }
        for (const auto& [group, lines] : switched_off) {
            show_group(spoken(group), lines, true);
        }
        if (shown == 0) {
            dim_text("Nothing matches.");
        }
        ImGui::PopID();
    }

    /// Returns the outcome of an undo or redo, if there was one.
    std::optional<Status> show_tools(Profile& profile) {
        const auto shortcut = [](ImGuiKeyChord keys) {
            return ImGui::Shortcut(ImGuiMod_Ctrl | keys, ImGuiInputFlags_RouteGlobal) && !ImGui::IsAnyItemActive();
        };
        if (ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_F, ImGuiInputFlags_RouteGlobal)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        input_text("##search", "Search (Ctrl+F)", search,
                   ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EscapeClearsAll);
        const bool undo = button("Undo", history.can_undo()) || shortcut(ImGuiKey_Z);
        ImGui::SameLine();
        const bool redo =
            button("Redo", history.can_redo()) || shortcut(ImGuiKey_Y) || shortcut(ImGuiMod_Shift | ImGuiKey_Z);
        ImGui::SameLine();
        std::vector<io::Setting> reset = io::differences(profile, parent);
        if (button("Reset all", !reset.empty())) {
            edits = std::move(reset);
        }
        ImGui::SameLine();
        ImGui::Checkbox("Changed only", &only_changed);
        if (undo && history.can_undo()) {
            return history.undo(profile);
        }
        return redo && history.can_redo() ? std::optional(history.redo(profile)) : std::nullopt;
    }

    void show_footer() const {
        ImGui::BeginChild("footer");
        ImGui::PushTextWrapPos();
        if (!error.empty()) {
            text(error, error_color);
        } else if (facts.empty()) {
            dim_text("Drag a value, or click it to type. Point at one to read what it does.");
        } else {
            text(help);
            dim_text(facts);
        }
        ImGui::PopTextWrapPos();
        ImGui::EndChild();
    }
};

TuningPanel::TuningPanel(Profile parent, TuningPanelOptions options)
    : parts_(std::make_unique<Parts>(Parts{std::move(parent), EditHistory(std::move(options))})) {}
TuningPanel::TuningPanel(TuningPanel&& other) noexcept = default;
TuningPanel& TuningPanel::operator=(TuningPanel&& other) noexcept = default;
TuningPanel::~TuningPanel() = default;

void TuningPanel::set_parent(Profile parent) {
    parts_->parent = std::move(parent);
}

bool TuningPanel::show(Profile& profile) {
    Parts& parts = *parts_;
    const std::size_t revision = parts.history.revision();
    // A window that fits itself to its contents offers no room to fill.
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::PushID(parts_.get());
    ImGui::BeginChild("tuning", {std::max(room.x, ems(18)), std::max(room.y, ems(14))}, ImGuiChildFlags_NavFlattened);
    std::optional<Status> outcome = parts.show_tools(profile);
    ImGui::BeginChild("list", {0, -ems(4.2F)});
    parts.show_list(profile);
    ImGui::EndChild();
    if (!parts.edits.empty()) {
        outcome = parts.history.change(std::exchange(parts.edits, {}), profile);
    }
    if (!ImGui::IsAnyItemActive()) {
        parts.history.end_step();
    }
    if (outcome || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        parts.error = outcome ? outcome->error : "";
    }
    ImGui::Separator();
    parts.show_footer();
    ImGui::EndChild();
    ImGui::PopID();
    return parts.history.revision() != revision;
}

} // namespace gambol
