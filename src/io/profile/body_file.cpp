#include "io/profile/body_file.hpp"

#include "character/body_plan.hpp"
#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/profile/body_model.hpp"
#include "io/scene/script_reader.hpp"
#include "io/toml/fields.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

constexpr Range body_space{-100, 100};
constexpr Range lengths{0, 100};

std::vector<std::string> names_of(const Node& table, std::string_view key) {
    std::vector<std::string> names;
    for (const Node& item : table.list(key)) {
        names.push_back(fold_case(item.text()));
    }
    return names;
}

Buttons buttons_of(const Node& table, std::string_view key) {
    const Node* list = table.find(key);
    return list != nullptr ? read_buttons(*list) : Buttons{};
}

StanceTransition transition_of(const Node& table) {
    table.allow_keys({"from", "to", "when", "duration"});
    StanceTransition row{.from = names_of(table, table.require("from").key),
                         .to = fold_case(table.require("to").text())};
    read_field(table, "duration", {0, 10}, row.duration);
    if (const Node* when = table.find("when")) {
        when->allow_keys({"held", "not_held", "pressed", "move", "not_move", "grounded", "ducking"});
        for (const Node& condition : when->entries()) {
            if (condition.items().empty()) {
                condition.fail(in_quotes("when." + condition.key) + " is empty; name at least one, or leave it out");
            }
        }
        const auto flag = [&](std::string_view key) {
            const Node* node = when->find(key);
            return node != nullptr ? std::optional(node->boolean()) : std::nullopt;
        };
        row.when = {buttons_of(*when, "held"),
                    buttons_of(*when, "not_held"),
                    buttons_of(*when, "pressed"),
                    names_of(*when, "move"),
                    names_of(*when, "not_move"),
                    flag("grounded"),
                    flag("ducking")};
    }
    return row;
}

std::vector<Vec3> corners_of(const Vec3& size, float clearance) {
    std::vector<Vec3> corners;
    for (const float y : {clearance, clearance + size.y}) {
        for (const Vec2& side : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
            corners.emplace_back(side.x * size.x / 2, y, side.y * size.z / 2);
        }
    }
    return corners;
}

/// The right one as given, and the left as its mirror image. Or both, left first.
std::array<Vec3, 2> pair_of(const Node& node) {
    if (node.type == Node::Type::array && node.children.size() == 2 && node.children[0].type == Node::Type::array) {
        return {value_as<Vec3>(node.children[0], body_space), value_as<Vec3>(node.children[1], body_space)};
    }
    const Vec3 joint = value_as<Vec3>(node, body_space);
    return {Vec3(-std::abs(joint.x), joint.y, joint.z), Vec3(std::abs(joint.x), joint.y, joint.z)};
}

/// The end of a message about `name`: "; did you mean ...?", or the choices.
std::string hint(std::string_view name, std::span<const std::string_view> known) {
    return unknown_word("", name, known).substr(unknown_word("", name, {}).size());
}

/// Builds a plan from files, and remembers which line gave each part.
class BodyReader {
public:
    explicit BodyReader(SourceChain& chain) : chain_(chain) {}

    void read(const Source& source) {
        chain_.enter(source, "extends");
        const Node root = read_document(source);
        root.allow_keys({"extends", "model", "hulls", "legs", "arms", "stances", "transition"});
        if (const Node* parent = root.find("extends")) {
            read(parent->file("body", {"bodies"}));
        }
        ++file_;
        if (const Node* model = root.find("model")) {
            take_model(*model);
        }
        read_limbs(root);
        for (const std::string_view key : {"hulls", "stances"}) {
            const Node* table = root.find(key);
            for (const Node& entry : table != nullptr ? table->entries() : std::span<const Node>()) {
                key == "hulls" ? read_hull(entry) : read_stance(entry);
            }
        }
        // A file's own transitions go above those that it extends.
        std::ptrdiff_t place = 0;
        for (const Node& table : root.list("transition")) {
            plan_.transitions.insert(plan_.transitions.begin() + place, transition_of(table));
            transition_lines_.insert(transition_lines_.begin() + place++, table.where());
        }
        chain_.leave();
    }

    void finish(const Source& source, Profile& profile) {
        for (std::size_t index = 0; index < plan_.stances.size(); ++index) {
            plan_.stances[index].hull = hull_of(index).hull;
        }
        if (!plan_.stances.empty()) {
            refuse_unused_hulls();
            if (hip_line_.where.empty() || arms_line_.empty()) {
                source.fail(hip_line_.where.empty() ? "the body needs 'legs.hip', or a model"
                                                    : "the body needs 'arms.shoulder', or a model");
            }
        }
        if (const std::optional<detail::PlanFault> fault =
                detail::check_plan(plan_, detail::ProfileParts::move_set(profile))) {
            throw FileError(line_of(*fault, source) + ": " + fault->message);
        }
        if (const Status status = profile.set_body_plan(plan_); !status.ok()) {
            source.fail(status.error);
        }
    }

private:
    struct Line {
        std::string where;
        int file = 0; ///< Higher than that of any file which it extends.
    };
    struct NamedHull {
        Hull hull;
        Line line;
        bool in_table = false; ///< Not from a model alone.
    };
    struct StanceNote {
        std::string hull;
        Line hull_line; ///< Of the key `hull`, or else of the stance's first table.
        std::string line;
    };

    [[nodiscard]] Line line_at(const Node& node) const { return {node.where(), file_}; }

    /// A model answers for every hull, so that one that was forgotten is not quietly that of another body.
    void take_model(const Node& node) {
        const Source source = node.file("model", {});
        const BodyModel model = read_body_model(source);
        chain_.enter(source, "model");
        chain_.leave();
        model_ = {node.where() + ": " + source.name(), file_};
        hulls_.clear();
        for (const auto& [name, points] : model.hulls) {
            NamedHull& named = hulls_[name];
            named.hull.points = points;
            named.line = model_;
        }
        plan_.legs[0].hip = model.hips[0];
        plan_.legs[1].hip = model.hips[1];
        plan_.arms = model.arms;
        hip_line_ = model_;
        arms_line_ = model_.where;
    }

    void read_limbs(const Node& root) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (const Node* legs = root.find("legs")) {
                legs->allow_keys({"hip", "foot_radius"});
                read_field(*legs, "foot_radius", {0.01, 1}, plan_.legs[side].foot_radius);
                if (const Node* radius = legs->find("foot_radius")) {
                    foot_line_ = line_at(*radius);
                }
                if (const Node* hip = legs->find("hip")) {
                    plan_.legs[side].hip = pair_of(*hip)[side];
                    hip_line_ = line_at(*hip);
                }
            }
            if (const Node* arms = root.find("arms")) {
                arms->allow_keys({"shoulder", "length"});
                read_field(*arms, "length", {0.05, 100}, plan_.arms[side].length);
                if (const Node* shoulder = arms->find("shoulder")) {
                    plan_.arms[side].shoulder = pair_of(*shoulder)[side];
                    arms_line_ = shoulder->where();
                }
            }
        }
    }

    void read_hull(const Node& table) {
        table.allow_keys({"size", "clearance", "points", "rounding"});
        const Node* points = table.find("points");
        const Node* box = table.find("size") != nullptr ? table.find("size") : table.find("clearance");
        if (points != nullptr && box != nullptr) {
            box->fail("a hull has either 'points', or a 'size' and a 'clearance'");
        }
        if (points == nullptr && box == nullptr && !hulls_.contains(table.key)) {
            table.fail("the hull " + in_quotes(table.key) +
                       " is new, so it needs 'points', or a 'size' and a 'clearance'" + hint(table.key, hull_names()));
        }
        NamedHull& named = hulls_[table.key];
        named.line = line_at(table);
        named.in_table = true;
        read_field(table, "rounding", lengths, named.hull.rounding);
        if (points != nullptr) {
            named.hull.points.clear();
            for (const Node& item : points->items()) {
                named.hull.points.push_back(value_as<Vec3>(item, body_space));
            }
        } else if (box != nullptr) {
            const Vec3 size = value_as<Vec3>(table.require("size"), lengths);
            named.hull.points = corners_of(size, value_as<float>(table.require("clearance"), lengths));
        }
    }

    void read_stance(const Node& table) {
        table.allow_keys({"hull", "pitch", "roll", "moves"});
        const std::size_t index = std::ranges::find(plan_.stances, table.key, &Stance::name) - plan_.stances.begin();
        if (index == limits::table_rows) {
            table.fail("this is over the limit of " + std::to_string(limits::table_rows) + " stances");
        }
        if (index == plan_.stances.size()) {
            plan_.stances.push_back({.name = table.key});
            notes_.push_back({table.key, line_at(table), ""});
        }
        Stance& stance = plan_.stances[index];
        notes_[index].line = table.where();
        if (const Node* hull = table.find("hull")) {
            notes_[index].hull = fold_case(hull->text());
            notes_[index].hull_line = line_at(*hull);
        }
        read_field(table, "pitch", {-180, 180}, stance.pitch);
        read_field(table, "roll", {-180, 180}, stance.roll);
        if (table.find("moves") != nullptr) {
            stance.moves = names_of(table, "moves");
        }
    }

    [[nodiscard]] std::vector<std::string_view> hull_names() const {
        std::vector<std::string_view> names;
        names.reserve(hulls_.size());
        for (const auto& [name, named] : hulls_) {
            names.push_back(name);
        }
        return names;
    }

    /// The one that the key `hull` names, unless a later file gives a hull the stance's own name.
    [[nodiscard]] const std::string& hull_name_of(std::size_t index) const {
        const auto own = hulls_.find(plan_.stances[index].name);
        return own != hulls_.end() && own->second.line.file > notes_[index].hull_line.file ? own->first
                                                                                           : notes_[index].hull;
    }

    [[nodiscard]] const NamedHull& hull_of(std::size_t index) const {
        const std::string& name = hull_name_of(index);
        if (const auto found = hulls_.find(name); found != hulls_.end()) {
            return found->second;
        }
        const Line& line = notes_[index].hull_line;
        const std::string stance = in_quotes(plan_.stances[index].name);
        if (model_.file > line.file) {
            throw FileError(model_.where + ": the model has no node named " + in_quotes("hull_" + name) +
                            ", which the stance " + stance + " needs");
        }
        throw FileError(line.where + ": the stance " + stance + " needs the hull " + in_quotes(name) +
                        ", which is not among the hulls" +
                        (model_.file > 0 ? " or in the model as " + in_quotes("hull_" + name) : "") +
                        hint(name, hull_names()));
    }

    /// A model, or a file that is extended, may have hulls to spare.
    void refuse_unused_hulls() const {
        std::vector<std::string_view> used;
        std::vector<std::string_view> known;
        for (std::size_t index = 0; index < plan_.stances.size(); ++index) {
            used.emplace_back(hull_name_of(index));
            for (const std::string_view name : {used.back(), std::string_view(plan_.stances[index].name)}) {
                if (std::ranges::find(known, name) == known.end()) {
                    known.push_back(name);
                }
            }
        }
        for (const auto& [name, named] : hulls_) {
            if (named.in_table && named.line.file == file_ && std::ranges::find(used, name) == used.end()) {
                const bool is_stance = std::ranges::find(known, name) != known.end();
                throw FileError(
                    named.line.where + ": no stance uses the hull " + in_quotes(name) +
                    (is_stance ? "; the stance of that name has a 'hull' key that names another" : hint(name, known)));
            }
        }
    }

    [[nodiscard]] std::string line_of(const detail::PlanFault& fault, const Source& source) const {
        using Part = detail::PlanFault::Part;
        switch (fault.part) {
        case Part::hull:
            return hull_of(fault.index).line.where;
        case Part::footing:
            // The last file to change any of them broke the fit.
            return std::ranges::max({hull_of(fault.index).line, hip_line_, foot_line_}, {}, &Line::file).where;
        case Part::transitions:
            return transition_lines_.front();
        case Part::stance:
            return notes_[fault.index].line;
        case Part::transition:
            return transition_lines_[fault.index];
        case Part::legs:
            return hip_line_.where;
        case Part::arms:
            return arms_line_;
        default:
            return source.name();
        }
    }

    SourceChain& chain_;
    BodyPlan plan_;
    std::map<std::string, NamedHull> hulls_;
    std::vector<StanceNote> notes_; ///< For each stance.
    std::vector<std::string> transition_lines_;
    Line hip_line_;
    Line foot_line_;
    std::string arms_line_;
    Line model_;   ///< Where one was named, and which.
    int file_ = 0; ///< `Line::file` of the one that is being read, and at the end, of the one that extends all.
};

} // namespace

void read_body(const Source& source, SourceChain& chain, Profile& profile) {
    if (is_model(source)) {
        source.fail("this is a model; name it as 'model' in a body file");
    }
    BodyReader reader(chain);
    reader.read(source);
    reader.finish(source, profile);
}

} // namespace gambol::io
