#include "online/fingerprint.hpp"

#include "math/hashing.hpp"

namespace gambol::app {
namespace {

struct Hasher {
    std::uint64_t hash = 0;

    /// None may have padding.
    template <class... Plain> void add(const Plain&... values) { ((hash = detail::mix_bytes(hash, values)), ...); }
    template <class List> void add_all(const List& items) {
        add(items.size());
        for (const auto& item : items) {
            add(item);
        }
    }

    void operator()(const BoxShape& box) { add(box.size); }
    void operator()(const SphereShape& sphere) { add(sphere.radius); }
    void operator()(const MeshShape& shape) {
        // Which corners share a vertex depends on whether the art was read.
        add(shape.mesh->triangles.size());
        for (const auto& [a, b, c] : shape.mesh->triangles) {
            add(shape.mesh->vertices[a], shape.mesh->vertices[b], shape.mesh->vertices[c]);
        }
        add_all(shape.mesh->surfaces);
    }
    void operator()(const Heightfield& field) {
        add(field.columns, field.cell);
        add_all(field.heights);
    }
    void operator()(double number) { add(number); }
    void operator()(bool on) { add(on); }
    void operator()(const std::string& text) { add_all(text); }
    void operator()(const Curve& curve) { add_all(curve.points()); }

    void add_path(const Path& path) {
        add(path.links.size(), path.pivot);
        for (const Path::Link& link : path.links) {
            add(link.parent, link.position, link.rotation, link.scale, link.first, link.last, link.reverses);
            for (const Keyframes* keys : {link.positions.get(), link.rotations.get()}) {
                if (keys != nullptr) {
                    add(keys->interpolation);
                    add_all(keys->times);
                    add_all(keys->values);
                }
            }
        }
    }

    void add_names(const std::vector<std::string>& names) {
        add(names.size());
        for (const std::string& name : names) {
            add_all(name);
        }
    }

    void add_body(const BodyPlan& plan) {
        add(plan.legs, plan.arms);
        for (const Stance& stance : plan.stances) {
            add(name_id(stance.name), stance.hull.rounding, stance.pitch, stance.roll, stance.moves.has_value());
            add_all(stance.hull.points);
            add_names(stance.moves.value_or(std::vector<std::string>()));
        }
        for (const StanceTransition& row : plan.transitions) {
            const StanceCondition& when = row.when;
            add(name_id(row.to), row.duration, when.held, when.not_held, when.pressed, when.grounded == true,
                when.grounded == false, when.ducking == true, when.ducking == false);
            for (const auto* names : {&row.from, &when.move, &when.not_move}) {
                add_names(*names);
            }
        }
    }

    void add_values(const Tuning& tuning, ParameterList parameters) {
        for (const Parameter* parameter : parameters) {
            if (!parameter->key.text.starts_with("camera_distance.")) {
                std::visit(*this, tuning.get(*parameter));
            }
        }
    }
};

} // namespace

std::uint64_t fingerprint(const Level& level, double tick_rate) {
    Hasher hasher;
    hasher.add(tick_rate, level.gravity_direction, level.gravity_center.has_value(),
               level.gravity_center.value_or(DVec3(0)));
    for (const LevelBody& body : level.bodies) {
        hasher.add(body.shape.index(), body.position, body.rotation, body.surface, body.velocity, body.spin, body.swing,
                   body.effects, body.mass);
        hasher.add_path(body.path);
        std::visit(hasher, body.shape);
        if (body.has_carrying_waves()) {
            hasher.add(body.sand->shore);
            hasher.add_all(body.sand->waves);
        }
    }
    hasher.add_all(level.hooks);
    for (const LevelVolume& volume : level.volumes) {
        hasher.add(volume.traits.kind, volume.traits.name, volume.traits.flow, volume.position, volume.size,
                   volume.rotation, volume.velocity, volume.spin, volume.swing);
        hasher.add_path(volume.path);
    }
    for (const LevelLine& line : level.lines) {
        hasher.add(line.velocity, line.swing);
        hasher.add_path(line.path);
        hasher.add_all(line.points);
    }
    for (const Checkpoint& checkpoint : level.checkpoints) {
        hasher.add(checkpoint.position);
    }
    return hasher.hash;
}

std::uint64_t fingerprint(const Profile& profile) {
    // A profile that was never loaded declares only what `step` reads, and each move's camera distance.
    const Profile plain;
    Hasher hasher;
    hasher.add_values(profile.tuning, plain.tuning.parameters());
    if (const BodyPlan* plan = profile.body_plan()) {
        hasher.add_body(*plan);
    }
    for (const Table& table : plain.tables()) {
        // A sum, since the order of rows does not matter.
        std::uint64_t rows = 0;
        for (const Table::Row& row : profile.table(table.name)->rows) {
            Hasher of_row{row.id};
            of_row.add_values(row.tuning, table.parameters);
            rows += of_row.hash;
        }
        hasher.add(rows);
    }
    return hasher.hash;
}

} // namespace gambol::app
