#include "report/graph.hpp"

#include "report/plain_text.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

std::size_t index_of(const Graph& graph, std::string_view node) {
    return std::ranges::find(graph.nodes, node) - graph.nodes.begin();
}

std::string condition_text(const StanceCondition& when) {
    std::string text;
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
    const auto add_buttons = [&](Buttons buttons, const std::string& how) {
        for (const ButtonName& one : button_names) {
            if (buttons.has(one.button)) {
                add(std::string(one.name) + how);
            }
        }
    };
    const auto add_moves = [&](const std::vector<std::string>& moves, const std::string& how) {
        for (const std::string& move : moves) {
            &move == moves.data() ? add(how + move) : void(text += " or " + move);
        }
    };
    add_buttons(when.held, " held");
    add_buttons(when.not_held, " not held");
    add_buttons(when.pressed, " pressed");
    add_moves(when.move, "in ");
    add_moves(when.not_move, "not in ");
    if (when.grounded) {
        add(*when.grounded ? "grounded" : "not grounded");
    }
    if (when.ducking) {
        add(*when.ducking ? "ducking" : "not ducking");
    }
    return text;
}

/// A name that a user chose could be a keyword, so nodes are known by number.
std::string id_of(std::size_t node) {
    return "n" + std::to_string(node);
}

} // namespace

Graph move_graph(const Profile& profile) {
    Graph graph{profile.name};
    for (const Name& move : profile.abilities()) {
        if (!profile.move_name(move.id).empty() && profile.is_on(move)) {
            graph.nodes.emplace_back(move.text);
        }
    }
    const auto has = [&](const Name& move) { return index_of(graph, move.text) < graph.nodes.size(); };
    for (const Transition& row : profile.transitions()) {
        if (row.from == moves::any && has(row.to) && !has(moves::any)) {
            graph.nodes.emplace_back(moves::any.text);
        }
        if (has(row.from) && has(row.to)) {
            graph.edges.push_back(
                {index_of(graph, row.from.text), index_of(graph, row.to.text), row.when == Transition::When::finished});
        }
    }
    return graph;
}

Graph stance_graph(const std::string& title, const BodyPlan& body) {
    Graph graph{title};
    for (const Stance& stance : body.stances) {
        graph.nodes.push_back(stance.name);
    }
    for (const StanceTransition& row : body.transitions) {
        for (const std::string& from : row.from) {
            graph.edges.push_back({index_of(graph, from), index_of(graph, row.to), false, condition_text(row.when)});
        }
    }
    return graph;
}

std::string dot_text(const Graph& graph) {
    std::string text = "digraph gambol {\n    label=" + dot_label(graph.title) +
                       ";\n    labelloc=t;\n    fontname=\"sans-serif\";\n"
                       "    node [shape=box, style=rounded, fontname=\"sans-serif\"];\n"
                       "    edge [fontname=\"sans-serif\", fontsize=10];\n";
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        text += "    " + id_of(node) + " [label=" + dot_label(graph.nodes[node]) + "];\n";
    }
    for (const Graph::Edge& edge : graph.edges) {
        text += "    " + id_of(edge.from) + " -> " + id_of(edge.to) +
                (edge.dashed ? " [style=dashed, color=gray55]" : "") +
                (edge.label.empty() ? "" : " [label=" + dot_label(edge.label) + "]") + ";\n";
    }
    return text + "}\n";
}

std::string mermaid_text(const Graph& graph) {
    std::string text = "flowchart TD\n    subgraph profile [" + mermaid_label(graph.title) + "]\n";
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        text += "        " + id_of(node) + "(" + mermaid_label(graph.nodes[node]) + ")\n";
    }
    for (const Graph::Edge& edge : graph.edges) {
        text += "        " + id_of(edge.from) + (edge.dashed ? " -.->" : " -->") +
                (edge.label.empty() ? "" : "|" + mermaid_label(edge.label) + "|") + " " + id_of(edge.to) + "\n";
    }
    return text + "    end\n";
}

} // namespace gambol::app
