#include "c/systems/rig.hpp"

#include <gambol/io/character_file.hpp>

using namespace gambol;
using namespace gambol::c;

namespace {

/// A scale follows its axis, but not that axis's sign.
Vec3 scale_in(const Conversion& to, const Vec3& scale) {
    return to.direction(scale) * to.direction(Vec3(1));
}

gambol_transform transform_to_c(const Conversion& out, const animation::Transform& value) {
    return {to_c(out.vector(value.position)), to_c(out.rotation(value.rotation)), to_c(scale_in(out, value.scale))};
}

gambol_skin_vertex vertex_to_c(const Conversion& out, const animation::SkinVertex& vertex) {
    const auto [first, second, third, fourth] = vertex.bindings;
    return {.position = to_c(out.vector(vertex.position)),
            .normal = to_c(out.direction(vertex.normal)),
            .uv = {vertex.uv.x, vertex.uv.y},
            .color = to_c(vertex.color),
            .bindings = {first, second, third, fourth},
            .weights = {vertex.weights.x, vertex.weights.y, vertex.weights.z, vertex.weights.w}};
}

/// The joint between this one and the parent that the caller knows, or null.
const animation::Joint* added_parent(const animation::Skeleton& skeleton, int joint) {
    const int parent = skeleton.joints[joint].parent;
    return parent != animation::no_joint && skeleton.joints[parent].added ? &skeleton.joints[parent] : nullptr;
}

} // namespace

animation::Transform c::transform_from_c(const Conversion& to_gambol, const gambol_transform& value, const char* array,
                                         std::size_t index) {
    try {
        const Vec3 scale = from_c(value.scale, "scale");
        return {vector_from_c(to_gambol, value.position, "position"),
                to_gambol.rotation(from_c(value.rotation, "rotation")),
                scale != Vec3(0) ? scale_in(to_gambol, scale) : Vec3(1)};
    } catch (const Failure& failure) {
        throw Failure(failure.result, array + ("[" + std::to_string(index) + "].") + failure.what());
    }
}

Rig::Rig(const Adapter& convention, animation::Character ours, std::span<const int> order)
    : adapter(convention), character(std::move(ours)) {
    const std::vector<animation::Joint>& all = character.skeleton.joints;
    joints.resize(std::ranges::count(all, false, &animation::Joint::added));
    for (int kept = 0; const animation::Joint& joint : all) {
        if (joint.added) {
            indices.push_back(indices[joint.parent]);
            continue;
        }
        const int index = order.empty() ? kept : order[kept];
        ++kept;
        joints[index] = static_cast<int>(indices.size());
        indices.push_back(index);
    }
    for (const animation::SkinPart& part : character.skin.parts) {
        if (!part.hidden) {
            std::vector<gambol_skin_vertex>& vertices = parts.emplace_back(Part{&part}).vertices;
            vertices.reserve(part.vertices.size());
            for (const animation::SkinVertex& vertex : part.vertices) {
                vertices.push_back(vertex_to_c(adapter.to_engine, vertex));
            }
        }
    }
}

gambol_transform Rig::local_to_c(std::span<const animation::Transform> pose, std::size_t index) const {
    const int joint = joints[index];
    const bool skips_one = added_parent(character.skeleton, joint) != nullptr;
    return transform_to_c(adapter.to_engine,
                          skips_one ? pose[character.skeleton.joints[joint].parent] * pose[joint] : pose[joint]);
}

gambol_transform Rig::model_to_c(std::span<const animation::Transform> pose, std::size_t index) const {
    return transform_to_c(adapter.to_engine, relative(character.skeleton.base, pose[joints[index]]));
}

void Rig::local_from_c(const gambol_transform* theirs, std::span<animation::Transform> pose) const {
    std::ranges::transform(character.skeleton.joints, pose.begin(), &animation::Joint::rest);
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const animation::Transform whole = transform_from_c(adapter.to_gambol, theirs[index], "pose", index);
        const animation::Joint* between = added_parent(character.skeleton, joints[index]);
        pose[joints[index]] = between != nullptr ? relative(between->rest, whole) : whole;
    }
}

gambol_result gambol_rig_load(const gambol_world* world, const char* name_or_path, gambol_rig** rig) {
    return making(__func__, rig, "rig", [&] {
        const Adapter& adapter = given(world, "world").world->adapter;
        CharacterFile file = load_character(&given(name_or_path, "name_or_path"));
        const auto ours = std::make_shared<Rig>(adapter, std::move(file.character));
        ours->notes = std::move(file.notes);
        return new gambol_rig{ours};
    });
}

gambol_result gambol_rig_name(const gambol_profile* profile, const char** name_or_path) {
    return guarded(__func__, [&] {
        given(name_or_path, "name_or_path") = to_c(animation::character_name(*given(profile, "profile").profile));
    });
}

void gambol_rig_destroy(gambol_rig* rig) {
    delete rig;
}

gambol_result gambol_rig_get_info(const gambol_rig* rig, gambol_rig_info* info) {
    return guarded(__func__, [&] {
        const Rig& self = *given(rig, "rig").rig;
        Answer(info, "info")
            .fill({.humanoid = self.character.humanoid.empty() ? 0 : 1,
                   .joint_count = static_cast<uint32_t>(self.joints.size()),
                   .part_count = static_cast<uint32_t>(self.parts.size()),
                   .binding_count = static_cast<uint32_t>(self.character.skin.bindings.size()),
                   .note_count = static_cast<uint32_t>(self.notes.size())});
    });
}

gambol_result gambol_rig_joint(const gambol_rig* rig, uint32_t index, gambol_joint* joint) {
    return guarded(__func__, [&] {
        const Rig& self = *given(rig, "rig").rig;
        const Answer answer(joint, "joint");
        const int own = item_of(self.joints, index, "joints");
        const animation::Skeleton& skeleton = self.character.skeleton;
        const animation::Joint& ours = skeleton.joints[own];
        std::string_view bone;
        for (std::size_t known = 0; known < animation::bone_names.size(); ++known) {
            bone = self.character.humanoid[static_cast<animation::Bone>(known)] == own ? animation::bone_names[known]
                                                                                       : bone;
        }
        answer.fill({.parent = ours.parent != animation::no_joint ? self.indices[ours.parent] : GAMBOL_NO_JOINT,
                     .rest = self.local_to_c(skeleton.rest_pose(), index),
                     .name = ours.name.c_str(),
                     .bone = to_c(bone)});
    });
}

gambol_result gambol_rig_part(const gambol_rig* rig, uint32_t index, gambol_skin_part* part) {
    return guarded(__func__, [&] {
        const Rig& self = *given(rig, "rig").rig;
        const Answer answer(part, "part");
        const auto& [source, vertices] = item_of(self.parts, index, "parts");
        const std::string_view texture =
            source->texture ? self.character.skin.textures[*source->texture].bytes : std::string_view();
        answer.fill({.vertex_count = static_cast<uint32_t>(vertices.size()),
                     .index_count = static_cast<uint32_t>(source->indices.size()),
                     .texture_length = static_cast<uint32_t>(texture.size()),
                     .name = source->name.c_str(),
                     .vertices = vertices.data(),
                     .indices = source->indices.data(),
                     .texture = reinterpret_cast<const uint8_t*>(texture.data()),
                     .cut_out = source->cut_out ? 1 : 0,
                     .glows = source->glows ? 1 : 0});
    });
}

gambol_result gambol_rig_binding(const gambol_rig* rig, uint32_t index, gambol_binding* binding) {
    return guarded(__func__, [&] {
        const Rig& self = *given(rig, "rig").rig;
        const Answer answer(binding, "binding");
        const animation::SkinBinding& ours = item_of(self.character.skin.bindings, index, "bindings");
        const auto& [in, out] = self.adapter;
        glm::mat4 matrix(1);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 column = glm::mat3(ours.to_joint) * in.direction(Vec3(matrix[axis]));
            matrix[axis] = {out.direction(column), 0};
        }
        matrix[3] = {out.vector(Vec3(ours.to_joint[3])), 1};
        gambol_binding theirs{.joint = self.indices[ours.joint]};
        std::memcpy(theirs.to_joint, &matrix, sizeof theirs.to_joint);
        answer.fill(theirs);
    });
}

gambol_result gambol_rig_note(const gambol_rig* rig, uint32_t index, const char** note) {
    return guarded(__func__,
                   [&] { given(note, "note") = item_of(given(rig, "rig").rig->notes, index, "notes").c_str(); });
}
