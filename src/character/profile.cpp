#include "character/body_plan.hpp"
#include "character/stances.hpp"
#include <gambol/motor/parameters.hpp>
#include <gambol/moves/kit/on_foot.hpp>

#include <gambol/character/profile.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace gambol {
namespace {

/// The key "camera_distance.MOVE", which the cameras read.
struct CameraDistance {
    explicit CameraDistance(const Name& move) : key("camera_distance." + std::string(move.text)) {}

    std::string key;
    Number parameter{
        std::string_view(key), 0, "m", {0, 100}, "The camera's distance during this move; 0 leaves it as it is."};
};

void declare_camera_distance(Tuning& tuning, const detail::MoveSet::Member& member) {
    const auto distance = std::make_shared<const CameraDistance>(member.info.name);
    if (!member.is_layer && tuning.find(distance->key) == nullptr) {
        tuning.declare_built_in(std::array<const Parameter*, 1>{&distance->parameter}, distance);
    }
}

/// Gives `table` a game's parameters, with the built-in ones that those do not replace.
Status join(Table& table, ParameterList games) {
    Table both = table;
    both.defaults.declare_built_in(table.built_in);
    Status status = both.defaults.declare(games);
    for (Table::Row& row : both.rows) {
        row.tuning.declare_built_in(table.built_in);
        status = status.ok() ? row.tuning.declare(games) : status;
    }
    if (status.ok()) {
        const ParameterList all = both.defaults.parameters();
        both.joined = std::make_shared<const std::vector<const Parameter*>>(all.begin(), all.end());
        both.parameters = *both.joined;
        table = std::move(both);
    }
    return status;
}

} // namespace

void detail::ProfileParts::add_built_in_table(Profile& profile, const Name& name, ParameterList parameters) {
    Table* known = profile.table(name);
    if (known == nullptr) {
        profile.tables_.push_back({.name = name, .parameters = parameters, .built_in = parameters});
    } else if (known->built_in.empty()) {
        known->built_in = parameters;
        static_cast<void>(join(*known, {}));
    }
}

Profile::Profile() : move_set_(detail::built_in_move_set()) {
    detail::ProfileParts::add_built_in_table(*this, "materials", parameters::of_material);
    detail::ProfileParts::add_built_in_table(*this, parameters::stance_table, parameters::of_stance);
    static const Tuning defaults = [&] {
        Tuning all;
        for (const ParameterList list :
             std::array<ParameterList, 3>{parameters::of_motor, parameters::on_foot, parameters::of_limbs}) {
            all.declare_built_in(list);
        }
        for (const detail::MoveSet::Member& member : move_set_->members) {
            all.declare_built_in(member.info.parameters);
            declare_camera_distance(all, member);
        }
        return all;
    }();
    tuning = defaults;
}

Profile Profile::scaled(float factor) const {
    Profile result = *this;
    const auto [least, most] = parameters::scale.range;
    // Only a factor that is no number fails, and changes nothing.
    static_cast<void>(result.tuning.set(parameters::scale, double{std::clamp(tuning.scale() * factor, least, most)}));
    return result;
}

std::vector<Conflict> Profile::conflicts() const {
    using namespace parameters;
    std::vector<Conflict> found;
    const auto require = [&](bool holds, const Number& subject, std::string_view relation, const Number& other) {
        if (!holds) {
            found.push_back({{subject.key.text, other.key.text},
                             std::string(subject.key.text).append(relation).append(other.key.text)});
        }
    };
    require(tuning[height] >= 2 * tuning[radius], height, " must be at least twice ", radius);
    if (tuning[crouch_enabled]) {
        require(tuning[crouch_height] >= 2 * tuning[radius], crouch_height, " must be at least twice ", radius);
        require(tuning[crouch_height] <= tuning[height], crouch_height, " must not be more than ", height);
    }
    if (tuning[motor] == limb_motor && !anatomy_) {
        found.push_back({{motor.key.text}, "body.motor is \"limbs\", which needs a body plan"});
    }
    return found;
}

Status Profile::set_body_plan(const BodyPlan& plan) {
    if (std::optional<detail::PlanFault> fault = detail::check_plan(plan, *move_set_)) {
        return {std::move(fault->message)};
    }
    anatomy_ = std::make_shared<const detail::Anatomy>(detail::anatomy_of(plan, *move_set_));
    return {};
}

const BodyPlan* Profile::body_plan() const {
    return anatomy_ ? &anatomy_->plan : nullptr;
}

std::string_view Profile::stance_name(NameId stance) const {
    const bool known = anatomy_ && anatomy_->find(stance) < anatomy_->forms.size();
    return known ? anatomy_->plan.stances[anatomy_->find(stance)].name : std::string_view();
}

Status Profile::add_table(const Name& table_name, ParameterList parameters) {
    Table* known = table(table_name);
    if (known == nullptr) {
        Table added{table_name, parameters};
        Status status = added.defaults.declare(parameters);
        if (status.ok()) {
            tables_.push_back(std::move(added));
        }
        return status;
    }
    if (std::ranges::all_of(parameters,
                            [&](const Parameter* one) { return std::ranges::count(known->parameters, one) > 0; })) {
        return {};
    }
    return known->built_in.empty() ? Status{"the table '" + std::string(table_name.text) + "' is already taken"}
                                   : join(*known, parameters);
}

Table* Profile::table(const Name& table_name) {
    const auto found = std::ranges::find(tables_, table_name, &Table::name);
    return found != tables_.end() ? &*found : nullptr;
}

const Table* Profile::table(const Name& table_name) const {
    const auto found = std::ranges::find(tables_, table_name, &Table::name);
    return found != tables_.end() ? &*found : nullptr;
}

Status Profile::add(const std::shared_ptr<const Ability>& ability, std::span<const Transition> transitions) {
    // A copy, since other profiles may share the set.
    auto grown = std::make_shared<detail::MoveSet>(*move_set_);
    Status status = grown->add(ability, transitions);
    status = status.ok() ? tuning.declare(ability->parameters()) : status;
    if (status.ok()) {
        declare_camera_distance(tuning, grown->members[grown->find(ability->name().id)]);
        move_set_ = std::move(grown);
    }
    return status;
}

std::span<const Transition> Profile::transitions() const {
    return move_set_->transitions;
}

std::vector<Name> Profile::abilities() const {
    std::vector<Name> names;
    for (const bool layers : {false, true}) {
        for (const detail::MoveSet::Member& member : move_set_->members) {
            if (member.is_layer == layers) {
                names.push_back(member.info.name);
            }
        }
    }
    return names;
}

const MoveInfo* Profile::info(NameId ability) const {
    const std::size_t index = move_set_->find(ability);
    return index < move_set_->members.size() ? &move_set_->members[index].info : nullptr;
}

bool Profile::is_on(const Name& ability) const {
    const MoveInfo* known = info(ability.id);
    return known != nullptr && (known->enabled == nullptr || tuning[*known->enabled]);
}

bool Profile::has(NameId ability, Trait traits) const {
    const std::size_t index = move_set_->find(ability);
    return index < move_set_->records.size() && has_any(move_set_->records[index].traits, traits);
}

Appearance Profile::appearance(const State& state) const {
    const detail::MoveSet& set = *move_set_;
    const std::size_t index = set.find(state.move);
    if (!set.is_move(index)) {
        return {};
    }
    Appearance shown = set.members[index].move().appearance({tuning, state, set.records[index]});
    shown.pose = shown.pose == PoseKind::gait ? set.members[index].info.pose : shown.pose;
    return shown;
}

PoseKind Profile::layer_pose(const State& state) const {
    PoseKind pose = PoseKind::gait;
    for (MoveMask left = state.layers & move_set_->layers; left != 0 && pose == PoseKind::gait;
         left = left.without_first()) {
        pose = move_set_->members[left.first()].info.pose;
    }
    return pose;
}

const detail::VariableLayout& Profile::layout_of(NameId ability) const {
    static const detail::VariableLayout none;
    const std::size_t index = move_set_->find(ability);
    return index < move_set_->records.size() ? move_set_->records[index] : none;
}

State Profile::adopted(State state) const {
    move_set_->adopt(state);
    return state;
}

std::string_view Profile::move_name(NameId move) const {
    return move_set_->is_move(move_set_->find(move)) ? info(move)->name.text : std::string_view();
}

MoveMask Profile::mask(const Name& ability) const {
    return move_set_->mask(ability.id);
}

} // namespace gambol
