#include "io/state/resume_table.hpp"

#include "io/state/state_table.hpp"
#include "io/toml/fields.hpp"
#include "io/toml/value_text.hpp"

#include <set>

namespace gambol::io {
namespace {

constexpr Range any_float{-1e30, 1e30};

template <class Vector> std::string list_text(const Vector& vector) {
    std::string text;
    for (int axis = 0; axis < Vector::length(); ++axis) {
        text += (axis == 0 ? "[" : ", ") + exact_toml_number(vector[axis]);
    }
    return text + "]";
}

Resume::Body read_body(const Node& table, const Level& level) {
    table.allow_keys({"index", "position", "rotation", "velocity", "spin", "asleep"});
    const Node& index = table.require("index");
    Resume::Body body{value_as<std::size_t>(index, {0, limits::bodies})};
    if (body.index >= level.bodies.size() || level.bodies[body.index].mass <= 0) {
        index.fail("the level has no dynamic body " + std::to_string(body.index) + "; has it changed since?");
    }
    body.position = value_as<DVec3>(table.require("position"), any_float);
    const auto turn = value_as<glm::vec4>(table.require("rotation"), {-2, 2});
    if (std::abs(glm::length(turn) - 1) > 1e-5F) {
        table.require("rotation").fail("rotation must be a quaternion of length 1");
    }
    body.rotation = Quat::wxyz(turn.w, turn.x, turn.y, turn.z);
    read_field(table, "velocity", {-4 * max_speed, 4 * max_speed}, body.velocity);
    read_field(table, "spin", {-max_speed, max_speed}, body.spin);
    const Node* asleep = table.find("asleep");
    body.asleep = asleep != nullptr && asleep->boolean();
    return body;
}

} // namespace

void read_resume(const Node& table, Scenario& scenario) {
    table.allow_keys({"state", "body"});
    Resume resume{read_state(table.require("state"), scenario.profile)};
    std::set<std::size_t> placed;
    for (const Node& body : table.list("body")) {
        const std::size_t index = resume.bodies.emplace_back(read_body(body, scenario.level)).index;
        if (!placed.insert(index).second) {
            body.require("index").fail("body " + std::to_string(index) + " is given twice");
        }
    }
    scenario.spawn = {.position = resume.state.position, .velocity = resume.state.velocity, .look = resume.state.look};
    scenario.resume = std::move(resume);
}

std::string resume_text(const Resume& resume, const Profile& profile) {
    std::string text = "[resume.state]\n" + state_text(resume.state, profile);
    for (const Resume::Body& body : resume.bodies) {
        const Quat& turn = body.rotation;
        text += "\n[[resume.body]]\nindex = " + std::to_string(body.index) +
                "\nposition = " + list_text(body.position) +
                "\nrotation = " + list_text(glm::vec4(turn.x, turn.y, turn.z, turn.w)) + "\n";
        text += body.asleep ? "asleep = true\n"
                            : "velocity = " + list_text(body.velocity) + "\nspin = " + list_text(body.spin) + "\n";
    }
    return text;
}

} // namespace gambol::io
