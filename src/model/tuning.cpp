#include <gambol/model/tuning.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
#include <utility>

namespace gambol {
namespace {

template <class Real> std::string text_of(Real number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string range_text(const Parameter& parameter) {
    const bool show_unit = !parameter.unit.empty() && parameter.kind != Parameter::Kind::curve;
    return "from " + text_of(parameter.range.min) + " to " + text_of(parameter.range.max) +
           (show_unit ? " " + std::string(parameter.unit) : "");
}

bool in_range(const Parameter& parameter, double number) {
    // Compared as it will be stored, so that a limit such as 0.1 can itself be written.
    constexpr double float_range = 1e38;
    return std::abs(number) < float_range && static_cast<float>(number) >= parameter.range.min &&
           static_cast<float>(number) <= parameter.range.max;
}

std::string number_fault(const Parameter& parameter, const double* number) {
    const bool whole = parameter.kind == Parameter::Kind::count;
    if (number != nullptr && in_range(parameter, *number) && (!whole || *number == std::floor(*number))) {
        return {};
    }
    return (whole ? "must be a whole number " : "must be a number ") + range_text(parameter) +
           (number != nullptr ? ", not " + text_of(*number) : "");
}

std::string choice_fault(const Parameter& parameter, const std::string* word) {
    if (word != nullptr && std::ranges::find(parameter.choices, *word) != parameter.choices.end()) {
        return {};
    }
    std::string fault = "must be one of";
    for (const std::string_view choice : parameter.choices) {
        fault.append(choice == parameter.choices.front() ? " " : ", ").append(choice);
    }
    return word != nullptr ? fault + "; not '" + *word + "'" : fault;
}

std::string curve_fault(const Parameter& parameter, const Curve* curve) {
    if (curve == nullptr || !curve->valid()) {
        return "must be a curve of 1 to " + text_of(Curve::max_points) + " finite [x, y] points with rising x";
    }
    for (const Curve::Point& point : curve->points()) {
        if (!in_range(parameter, point.y)) {
            return "must have every y " + range_text(parameter) + ", not " + text_of(point.y);
        }
    }
    return {};
}

/// Empty if `value` suits `parameter`.
std::string fault_of(const Parameter& parameter, const Value& value) {
    switch (parameter.kind) {
    case Parameter::Kind::toggle:
        return std::holds_alternative<bool>(value) ? "" : "must be true or false";
    case Parameter::Kind::choice:
        return choice_fault(parameter, std::get_if<std::string>(&value));
    case Parameter::Kind::text:
        return std::holds_alternative<std::string>(value) ? "" : "must be text";
    case Parameter::Kind::curve:
        return curve_fault(parameter, std::get_if<Curve>(&value));
    default:
        return number_fault(parameter, std::get_if<double>(&value));
    }
}

std::uint64_t unused_revision() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

} // namespace

Status Tuning::declare(ParameterList parameters) {
    Tuning grown = *this;
    for (const Parameter* parameter : parameters) {
        if (parameter == nullptr) {
            return {"a parameter is null"};
        }
        const std::string key(parameter->key.text);
        const auto known = std::ranges::find(grown.declared_, parameter->key, &Parameter::key);
        const Parameter* const taken = known != grown.declared_.end() ? *known : nullptr;
        const auto is_built_in = [&](const Parameter* one) {
            return std::ranges::find(built_in_, one) != built_in_.end();
        };
        if (taken == parameter || is_built_in(parameter)) {
            continue;
        }
        if (taken != nullptr
                ? !is_built_in(taken) || taken->key.text != key
                : slot_key(*parameter) == 0 || grown.slots_[grown.slot_of(slot_key(*parameter))].key != 0) {
            return {"the key " + key + " is already taken"};
        }
        if (const std::string fault = fault_of(*parameter, Tuning().get(*parameter)); !fault.empty()) {
            return {std::string("the default of ").append(key).append(" ").append(fault)};
        }
        if (taken == nullptr) {
            grown.add(*parameter);
            continue;
        }
        *known = parameter;
        grown.reset(*parameter);
    }
    *this = std::move(grown);
    revision_ = unused_revision();
    return {};
}

void Tuning::declare_built_in(ParameterList parameters, std::shared_ptr<const void> owner) {
    for (const Parameter* parameter : parameters) {
        const auto known = std::ranges::find(declared_, parameter->key, &Parameter::key);
        if (known == declared_.end()) {
            add(*parameter);
        }
        if (std::ranges::find(built_in_, parameter) == built_in_.end()) {
            built_in_.push_back(parameter);
        }
    }
    if (owner) {
        owners_.push_back(std::move(owner));
    }
    revision_ = unused_revision();
}

void Tuning::add(const Parameter& parameter) {
    declared_.push_back(&parameter);
    reset(parameter);
}

void Tuning::reset(const Parameter& parameter) {
    if ((slots_used_ + 1) * 8 > slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
            if (slot.key != 0) {
                slots_[slot_of(slot.key)] = slot;
            }
        }
    }
    Slot& slot = slots_[slot_of(slot_key(parameter))];
    slots_used_ += slot.key == 0 ? 1 : 0;
    slot = {slot_key(parameter), parameter.initial};
    if (parameter.kind == Parameter::Kind::curve) {
        slot.value = static_cast<float>(curves_.size());
        curves_.push_back(parameter.initial_curve);
        scaled_curves_.emplace_back();
        rescale(parameter);
    } else if (parameter.kind == Parameter::Kind::text) {
        slot.value = static_cast<float>(texts_.size());
        texts_.emplace_back();
    }
}

void Tuning::rescale(const Parameter& parameter) {
    const std::size_t by = parameter.unit.find(" by ");
    const float along =
        powers_[by != std::string_view::npos ? Parameter::dimension_of(parameter.unit.substr(by + 4)) : 0];
    const auto index = static_cast<std::size_t>(number(parameter));
    std::vector<Curve::Point> points;
    for (const Curve::Point& point : curves_[index].points()) {
        points.push_back({point.x * along, point.y * powers_[parameter.dimension]});
    }
    scaled_curves_[index] = Curve(std::span<const Curve::Point>(points));
}

const Parameter* Tuning::replaced(std::string_view key) const {
    const auto ours = std::ranges::find(built_in_, key, [](const Parameter* known) { return known->key.text; });
    return ours != built_in_.end() && *ours != find(key) ? *ours : nullptr;
}

const Parameter* Tuning::find(std::string_view key) const {
    const auto found = std::ranges::find(declared_, key, [](const Parameter* known) { return known->key.text; });
    return found != declared_.end() ? *found : nullptr;
}

Status Tuning::set(std::string_view key, const Value& value) {
    const Parameter* parameter = find(key);
    return parameter != nullptr ? set(*parameter, value) : Status{"there is no parameter '" + std::string(key) + "'"};
}

Status Tuning::set(const Parameter& parameter, const Value& value) {
    Slot& slot = slots_[slot_of(slot_key(parameter))];
    if (const std::string fault = slot.key == 0 ? "is not declared" : fault_of(parameter, value); !fault.empty()) {
        return {std::string(parameter.key.text) + " " + fault};
    }
    revision_ = unused_revision();
    float& stored = slot.value;
    if (parameter.kind == Parameter::Kind::text) {
        texts_[static_cast<std::size_t>(stored)] = std::get<std::string>(value);
    } else if (const auto* number = std::get_if<double>(&value)) {
        stored = static_cast<float>(*number);
    } else if (const auto* on = std::get_if<bool>(&value)) {
        stored = *on ? 1 : 0;
    } else if (const auto* word = std::get_if<std::string>(&value)) {
        stored = static_cast<float>(std::ranges::find(parameter.choices, *word) - parameter.choices.begin());
    } else if (const auto* shape = std::get_if<Curve>(&value)) {
        curves_[static_cast<std::size_t>(stored)] = *shape;
        rescale(parameter);
    }
    // A table's row may have a key of this name too.
    if (parameter.key == parameters::scale.key && std::ranges::count(built_in_, parameter.key, &Parameter::key) > 0 &&
        replaced(parameter.key.text) == nullptr) {
        powers_ = {1, stored, stored * stored, stored * stored * stored, stored * stored * stored * stored};
        for (const ParameterList list : {ParameterList(built_in_), ParameterList(declared_)}) {
            for (const Parameter* known : list) {
                if (known->kind == Parameter::Kind::curve && slots_[slot_of(slot_key(*known))].key != 0) {
                    rescale(*known);
                }
            }
        }
    }
    return {};
}

Value Tuning::get(const Parameter& parameter) const {
    const float stored = number(parameter);
    switch (parameter.kind) {
    case Parameter::Kind::toggle:
        return stored != 0;
    case Parameter::Kind::choice: {
        const bool listed = stored >= 0 && stored < static_cast<float>(parameter.choices.size());
        return std::string(listed ? parameter.choices[static_cast<std::size_t>(stored)] : "");
    }
    case Parameter::Kind::curve:
        return curve(parameter, curves_);
    case Parameter::Kind::text:
        return std::string(text(parameter));
    default:
        return static_cast<double>(stored);
    }
}

std::string_view Tuning::text(const Parameter& parameter) const {
    const Slot& slot = slots_[slot_of(slot_key(parameter))];
    const bool stored = slot.key != 0 && slot.value >= 0 && slot.value < static_cast<float>(texts_.size());
    return stored ? std::string_view(texts_[static_cast<std::size_t>(slot.value)]) : std::string_view();
}

const Curve& Tuning::curve(const Parameter& parameter, const std::vector<Curve>& curves) const {
    const Slot& slot = slots_[slot_of(slot_key(parameter))];
    const bool stored = slot.key != 0 && slot.value >= 0 && slot.value < static_cast<float>(curves_.size());
    return stored ? curves[static_cast<std::size_t>(slot.value)] : parameter.initial_curve;
}

} // namespace gambol
