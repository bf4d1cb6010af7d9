#pragma once

#include "io/scene/model_level.hpp"
#include "io/scene/node_names.hpp"

#include <deque>

namespace gambol::io {

/// Makes the spawn, hooks, checkpoints and courses of a model's empty nodes.
class Markers {
public:
    /// A course is called `course` unless its gates name another.
    Markers(ModelLevel& made, std::string course) : made_(made), course_(std::move(course)) {}

    /// It throws a `FileError` for a bad property, and has then added the marker without it.
    void add(const ModelNode& node, const glm::dmat4& transform);
    void finish();

private:
    struct Gate {
        std::uint64_t number = 0;
        DVec3 position{0};
    };
    struct Race {
        std::vector<Gate> gates;
        float radius = Course{}.radius;
    };

    ModelLevel& made_;
    std::string course_;
    std::optional<std::uint64_t> spawn_number_;
    std::deque<std::pair<std::uint64_t, Checkpoint>> checkpoints_;
    std::map<std::string, Race> races_;
};

} // namespace gambol::io
