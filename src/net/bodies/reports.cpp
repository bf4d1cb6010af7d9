#include "net/bodies/reports.hpp"
#include "net/bytes.hpp"

namespace gambol::net::detail {
namespace {

/// The four bits above these say which of `vectors_of` are not zero.
enum ReportFlag : std::uint8_t { is_asleep = 1, is_kinematic = 2, needs_doubles = 4, first_vector = 8 };
constexpr unsigned all_report_flags = 127;

template <class Report> auto vectors_of(Report& report) {
    return std::array{&report.body.velocity, &report.body.spin, &report.shove.linear, &report.shove.angular};
}

/// Engines assert on less than infinity.
bool is_possible(const BodyReport& report) {
    constexpr double farthest_body = 1e12;
    constexpr float largest_vector = 1e9F;
    const Quat& turn = report.body.rotation;
    return glm::length(report.body.position) <= farthest_body && std::abs(glm::dot(turn, turn) - 1) < 1e-5F &&
           std::ranges::all_of(
               vectors_of(report), [](const Vec3* vector) { return glm::length(*vector) <= largest_vector; });
}

} // namespace

void put_pusher(Bytes& out, const Pusher& pusher, const State& own) {
    if (validate(pusher.state).ok()) {
        encode_delta(pusher.state, own, out);
        encode(pusher.input, out);
    }
}

void put_report(Bytes& out, const BodyReport& report) {
    if (!is_possible(report)) {
        return;
    }
    const BodyState& body = report.body;
    const bool in_doubles = DVec3(Vec3(body.position)) != body.position;
    unsigned flags =
        (body.asleep ? is_asleep : 0) | (body.kinematic ? is_kinematic : 0) | (in_doubles ? needs_doubles : 0);
    for (unsigned bit = first_vector; const Vec3* vector : vectors_of(report)) {
        flags |= *vector != Vec3(0) ? bit : 0;
        bit *= 2;
    }
    put_count(out, body.id);
    put(out, flags, 1);
    for (const double number : {body.position.x, body.position.y, body.position.z}) {
        in_doubles ? put(out, std::bit_cast<std::uint64_t>(number), 8) : put_float(out, static_cast<float>(number));
    }
    for (const float number : {body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w}) {
        put_float(out, number);
    }
    for (const Vec3* vector : vectors_of(report)) {
        for (int axis = 0; axis < 3 && *vector != Vec3(0); ++axis) {
            put_float(out, (*vector)[axis]);
        }
    }
}

Status read_reports(ByteView bytes, const State& own, Reports& reports) {
    Reader reader{bytes};
    const std::uint64_t count = bytes.empty() ? 0 : reader.get(1);
    if (count > Pusher::most) {
        return {"the world's state has too many characters"};
    }
    Reports read{std::vector<Pusher>(count)};
    for (Pusher& pusher : read.pushers) {
        Status status = decode_delta(reader.left, own, pusher.state);
        if (status = status.ok() ? decode(reader.left, pusher.input) : status; !status.ok()) {
            return status;
        }
    }
    while (!reader.left.empty()) {
        BodyReport& report = read.bodies.emplace_back();
        BodyState& body = report.body;
        body.id = reader.get_count();
        const std::uint64_t flags = reader.get(1);
        body.asleep = (flags & is_asleep) != 0;
        body.kinematic = (flags & is_kinematic) != 0;
        for (double* number : {&body.position.x, &body.position.y, &body.position.z}) {
            *number = (flags & needs_doubles) != 0 ? std::bit_cast<double>(reader.get(8)) : reader.get_float();
        }
        for (float* number : {&body.rotation.x, &body.rotation.y, &body.rotation.z, &body.rotation.w}) {
            *number = reader.get_float();
        }
        for (unsigned bit = first_vector; Vec3* vector : vectors_of(report)) {
            for (int axis = 0; axis < 3 && (flags & bit) != 0; ++axis) {
                (*vector)[axis] = reader.get_float();
            }
            bit *= 2;
        }
        if (reader.cut_short) {
            return cut_short("state of a body");
        }
        if (flags > all_report_flags || !is_possible(report)) {
            return {"the state of body " + std::to_string(body.id) + " is impossible"};
        }
    }
    reports = std::move(read);
    return {};
}

bool is_same(const BodyState& a, const BodyState& b) {
    return a.position == b.position && a.rotation == b.rotation && a.velocity == b.velocity && a.spin == b.spin &&
           a.asleep == b.asleep;
}

std::vector<BodyState> sorted_bodies(const MovingBodies& bodies) {
    std::vector<BodyState> list;
    bodies.list(list);
    if (!std::ranges::is_sorted(list, {}, &BodyState::id)) {
        std::ranges::sort(list, {}, &BodyState::id);
    }
    return list;
}

} // namespace gambol::net::detail
