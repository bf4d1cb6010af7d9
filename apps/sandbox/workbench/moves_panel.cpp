#include "sandbox/workbench/moves_panel.hpp"

#include "sandbox/workbench/move_colors.hpp"
#include "stage/expectations.hpp"

#include <algorithm>
#include <numbers>

namespace gambol::app {
namespace {

constexpr ImVec4 dark_text{0.07F, 0.11F, 0.20F, 1};

/// A move in the graph.
struct Node {
    Name name;
    Vec2 middle{0};
    Vec2 half_size{0};

    /// Where the line from its middle to `point` leaves it.
    [[nodiscard]] Vec2 edge_toward(const Vec2& point) const {
        const Vec2 reach = glm::abs(point - middle) / (half_size + ems(0.1F));
        return middle + (point - middle) / std::max({reach.x, reach.y, 1.0F});
    }
};

bool is_shown(const Name& ability, const Session& session) {
    return session.profile().is_on(ability) || ability == session.state().move;
}

/// Round an oval, in rows so that no two overlap, filling the last item.
void lay_out(std::vector<Node>& nodes) {
    const Vec2 low{ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y};
    const Vec2 size{ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y};
    const std::size_t rows = nodes.size() / 2 + 1;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        Node& node = nodes[index];
        const bool goes_down = index < rows;
        const std::size_t row = goes_down ? index : nodes.size() - index;
        const bool is_alone = row == 0 || 2 * row == nodes.size();
        const float down = (static_cast<float>(row) + 0.5F) / static_cast<float>(rows);
        const float out = is_alone ? 0 : 0.45F + 0.55F * std::sin(std::numbers::pi_v<float> * down);
        node.half_size = {ImGui::CalcTextSize(spoken(node.name.text).c_str()).x / 2 + ems(0.45F), ems(0.6F)};
        node.middle =
            low + Vec2(size.x / 2 + (goes_down ? out : -out) * (size.x / 2 - node.half_size.x), down * size.y);
    }
}

/// It bows toward the middle of the last item, clear of the nodes between, and to its right, clear of the way back.
void draw_arrow(const Node& from, const Node& to, ImU32 color, float width) {
    const Vec2 center = Vec2(ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x,
                             ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) /
                        2.0F;
    const auto right_of = [](const Vec2& line) { return direction_or(Vec2(-line.y, line.x), Vec2(1, 0)); };
    const Vec2 bend =
        glm::mix((from.middle + to.middle) / 2.0F, center, 0.6F) + right_of(to.middle - from.middle) * ems(0.9F);
    const Vec2 tip = to.edge_toward(bend);
    const Vec2 neck = tip - direction_or(tip - bend, Vec2(0, 1)) * (ems(0.3F) + 2 * width);
    const Vec2 aside = right_of(tip - bend) * (ems(0.12F) + width);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddBezierQuadratic(to_imgui(from.edge_toward(bend)), to_imgui(bend), to_imgui(neck), color, width);
    list.AddTriangleFilled(to_imgui(tip), to_imgui(neck + aside), to_imgui(neck - aside), color);
}

void draw_node(const Node& node, const ImVec4& color, bool is_lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 low = to_imgui(node.middle - node.half_size);
    const ImVec2 high = to_imgui(node.middle + node.half_size);
    list.AddRectFilled(low, high, ImGui::GetColorU32(is_lit ? color : dark_text), node.half_size.y);
    list.AddRect(low, high, ImGui::GetColorU32(color), node.half_size.y);
    list.AddText({low.x + ems(0.45F), node.middle.y - ems(0.52F)}, ImGui::GetColorU32(is_lit ? dark_text : color),
                 spoken(node.name.text).c_str());
}

/// The move that the present one followed, or 0.
NameId move_before(const History& history) {
    std::size_t index = history.cursor();
    while (history.moments()[index].stepped && history.moments()[index].state.move == history.now().state.move) {
        --index;
    }
    return history.moments()[index].state.move != history.now().state.move ? history.moments()[index].state.move : 0;
}

void show_graph(const Session& session) {
    const Profile& profile = session.profile();
    std::vector<Node> nodes;
    for (const Name& move : profile.abilities()) {
        if (!profile.move_name(move.id).empty() && is_shown(move, session)) {
            nodes.push_back({move});
        }
    }
    const std::size_t rows = nodes.size() / 2 + 1;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::Dummy({room.x, std::max(0.4F * room.y, ems(1.45F) * static_cast<float>(rows))});
    lay_out(nodes);
    const auto pointed = std::ranges::find_if(nodes, [](const Node& node) {
        return ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(to_imgui(node.middle - node.half_size),
                                                                    to_imgui(node.middle + node.half_size));
    });
    const NameId subject = pointed != nodes.end() ? pointed->name.id : session.state().move;
    const NameId before = pointed != nodes.end() ? 0 : move_before(session.history());
    for (const bool bright : {false, true}) {
        for (const Node& from : nodes) {
            for (const Transition& row : profile.transitions()) {
                const auto to = std::ranges::find(nodes, row.to, &Node::name);
                if (to == nodes.end() || to->name == from.name || (row.from != from.name && row.from != moves::any)) {
                    continue;
                }
                if (!bright) {
                    draw_arrow(from, *to, ImGui::GetColorU32(ImGuiCol_Text, 0.08F), ems(0.06F));
                } else if (from.name == subject) {
                    draw_arrow(from, *to, ImGui::GetColorU32(move_color(profile, subject)),
                               ems(row.when == Transition::When::interrupt ? 0.15F : 0.06F));
                } else if (from.name == before && to->name == subject) {
                    draw_arrow(from, *to, ImGui::GetColorU32(ImGuiCol_Text), ems(0.15F));
                }
            }
        }
    }
    for (const Node& node : nodes) {
        draw_node(node, move_color(profile, node.name.id), node.name == session.state().move);
    }
    ImGui::SetItemTooltip("A thick arrow may interrupt the move, and a thin one waits for its end.\n"
                          "The white one is the way that it came.");
}

void show_reason(const Name& ability, const Session& session, const Inspection& inspection) {
    const State& state = session.state();
    const auto refusal = std::ranges::find(inspection.refusals(), ability, &Refusal::ability);
    const bool acts = ability == state.move || (state.layers & session.profile().mask(ability)) != 0;
    const ImVec4 color =
        acts ? move_color(session.profile(), state.move) : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    ImGui::TableNextColumn();
    widgets::text(spoken(ability.text), color);
    ImGui::TableNextColumn();
    ImGui::PushTextWrapPos();
    if (acts) {
        widgets::text(
            ability == state.move ? "for " + rounded(std::round(state.move_time * 100) / 100) + " s" : "acting", color);
    } else if (refusal != inspection.refusals().end()) {
        // The active move's own doing says less than a move's reason.
        const bool is_own = refusal->pattern.find("{name}") == std::string_view::npos;
        widgets::text(spoken(refusal->text()),
                      ImGui::GetStyleColorVec4(is_own ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    }
    ImGui::PopTextWrapPos();
}

} // namespace

void show_moves(const Session& session, const Inspection& inspection) {
    show_graph(session);
    ImGui::SeparatorText("Why not");
    if (ImGui::BeginTable("reasons", 2, ImGuiTableFlags_ScrollY)) {
        ImGui::TableSetupColumn("ability", ImGuiTableColumnFlags_WidthFixed);
        for (const Name& ability : session.profile().abilities()) {
            if (is_shown(ability, session)) {
                show_reason(ability, session, inspection);
            }
        }
        ImGui::EndTable();
    }
}

} // namespace gambol::app
