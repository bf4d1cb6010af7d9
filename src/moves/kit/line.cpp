#include <gambol/moves/context.hpp>

#include <tuple>

namespace gambol::kit {

namespace {

constexpr float unwanted_point = std::numeric_limits<float>::infinity();

/// Keeps the point with the lowest rank, of those that `choose` finds on each segment.
template <class Choose> class BestPoint final : public LineGatherer {
public:
    BestPoint(const MoveContext& context, Choose choose) : context_(context), choose_(choose) {}
    ~BestPoint() = default;

    void add_segment(const LineSegment& segment) override {
        const auto length = static_cast<float>(glm::distance(segment.start, segment.end));
        const LinePoint start{.line = segment.line,
                              .along = segment.before,
                              .offset = Vec3(segment.start - context_.state.position),
                              .direction = Vec3(direction_or(segment.end - segment.start, DVec3(0))),
                              .velocity = segment.velocity - context_.frame_velocity,
                              .on = length,
                              .is_first = segment.before == 0,
                              .is_last = segment.after == 0};
        const auto [rank, metres] = choose_(start);
        if (const auto key = std::tuple(rank, segment.line, segment.before);
            length > 0 && rank < unwanted_point && (!best || key < key_)) {
            key_ = key;
            best = start;
            best->back = std::clamp(metres, 0.0F, length);
            best->on -= best->back;
            best->along += best->back;
            best->offset = Vec3(glm::mix(segment.start, segment.end, static_cast<double>(best->back / length)) -
                                context_.state.position);
        }
    }

    std::optional<LinePoint> best;

private:
    const MoveContext& context_;
    Choose choose_;
    std::tuple<float, BodyId, float> key_;
};

template <class Choose>
std::optional<LinePoint> best_point(const MoveContext& context, const Vec3& near, float reach, Choose choose) {
    const State& state = context.state;
    const DVec3 middle = state.position + DVec3(near);
    BestPoint finder(context, choose);
    context.world.gather_lines({state.tick, state.controls.filter}, {middle - double{reach}, middle + double{reach}},
                               finder);
    return finder.best;
}

} // namespace

std::optional<LinePoint> find_line(const MoveContext& context, const Vec3& offset, float reach) {
    const State& state = context.state;
    const float around = reach + glm::length(state.velocity) * context.dt + static_cast<float>(search_reach(context));
    return best_point(context, offset, around, [&](const LinePoint& start) {
        // As the line sees it, which has made this tick's move already.
        const Vec3 from = offset + start.velocity * context.dt - start.offset;
        const Vec3 path = (state.velocity - start.velocity) * context.dt;
        const auto share_toward = [](const Vec3& gap, const Vec3& way) {
            return way == Vec3(0) ? 0 : std::clamp(glm::dot(gap, way) / glm::dot(way, way), 0.0F, 1.0F);
        };
        const float abreast = share_toward(flatten(-from, start.direction), flatten(path, start.direction));
        const float metres = std::clamp(glm::dot(from + path * abreast, start.direction), 0.0F, start.on);
        const Vec3 gap = start.direction * metres - from;
        const float distance = glm::distance(gap, path * share_toward(gap, path));
        return std::pair(distance <= reach ? distance : unwanted_point, glm::dot(from, start.direction));
    });
}

std::optional<LinePoint> point_of_line(const MoveContext& context, BodyId line, float along, float way,
                                       const Vec3& near, float reach) {
    const float nudge = way * std::max(context.scaled(1e-3F), along * 1e-6F);
    return best_point(context, near, reach, [&](const LinePoint& start) {
        const float metres = along - start.along;
        const float outside = std::max({-(metres + nudge), metres + nudge - start.on, 0.0F});
        const bool is_near =
            glm::distance(start.offset + start.direction * std::clamp(metres, 0.0F, start.on), near) <= reach;
        return std::pair(start.line == line && is_near ? outside : unwanted_point, metres);
    });
}

} // namespace gambol::kit
