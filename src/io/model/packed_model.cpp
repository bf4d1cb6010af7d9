#include "io/model/packed_model.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

using SharedKeys = std::shared_ptr<const Keyframes>;

// One description of the layout serves a `ModelPacker` and a `ModelUnpacker`.

template <class Coder, class Vector> void code_vector(Coder& coder, Vector& vector) {
    for (int index = 0; index < vector.length(); ++index) {
        if constexpr (requires { vector[index].length(); }) {
            code_vector(coder, vector[index]);
        } else {
            coder.number(vector[index]);
        }
    }
}

template <class Coder, class Keys> void code_keys(Coder& coder, Keys& keys) {
    coder.count(keys.interpolation);
    coder.list(keys.times, [&](auto& time) { coder.number(time); });
    coder.list(keys.values, [&](auto& value) { code_vector(coder, value); });
}

template <class Coder, class Whole> void code_model(Coder& coder, Whole& model) {
    coder.count(model.is_marked_up);
    coder.number(model.unit);
    coder.list(model.nodes, [&](auto& node) {
        coder.text(node.name);
        coder.index(node.parent);
        coder.index(node.mesh);
        coder.index(node.skin);
        code_vector(coder, node.transform);
        code_vector(coder, node.parts.position);
        code_vector(coder, node.parts.rotation);
        code_vector(coder, node.parts.scale);
        coder.list(node.properties, [&](auto& property) { coder.node(property); });
    });
    coder.list(model.materials, [&](auto& material) { coder.text(material.name); });
    coder.list(model.meshes, [&](auto& mesh) {
        coder.list(mesh, [&](auto& primitive) {
            coder.count(primitive.material);
            coder.list(primitive.indices, [&](auto& index) { coder.count(index); });
            coder.list(primitive.positions, [&](auto& position) { code_vector(coder, position); });
            coder.list(primitive.influences, [&](auto& influence) {
                std::ranges::for_each(influence.joints, [&](auto& joint) { coder.count(joint); });
                code_vector(coder, influence.weights);
            });
        });
    });
    coder.list(model.skins, [&](auto& skin) {
        coder.list(skin, [&](auto& joint) {
            coder.count(joint.node);
            code_vector(coder, joint.to_joint);
        });
    });
    coder.list(model.clips, [&](auto& clip) {
        coder.list(clip.tracks, [&](auto& track) {
            coder.count(track.node);
            for (auto* keys : {&track.positions, &track.rotations, &track.scales}) {
                coder.keys(*keys);
            }
        });
    });
}

struct ModelPacker {
    net::Bytes out{};
    std::map<const Keyframes*, std::size_t> known{{nullptr, 0}};

    void count(auto value) { net::detail::put_count(out, static_cast<std::uint64_t>(value)); }
    void index(const std::optional<std::size_t>& value) { count(value ? *value + 1 : 0); }
    void number(float value) { net::detail::put_float(out, value); }
    void number(double value) { net::detail::put(out, std::bit_cast<std::uint64_t>(value), 8); }
    void text(const std::string& value) { net::detail::put_text(out, value); }
    void node(const Node& value) { put_node(out, value); }
    void list(const auto& items, auto code) {
        count(items.size());
        std::ranges::for_each(items, code);
    }
    /// Its number, and after the first use of that, itself.
    void keys(const SharedKeys& value) {
        const auto [entry, is_new] = known.try_emplace(value.get(), known.size());
        count(entry->second);
        if (is_new) {
            code_keys(*this, *value);
        }
    }
};

struct ModelUnpacker {
    net::detail::Reader reader;
    std::vector<SharedKeys> known{nullptr};

    template <class Value> void count(Value& value) { value = static_cast<Value>(reader.get_count()); }
    void index(std::optional<std::size_t>& value) {
        const std::uint64_t stored = reader.get_count();
        value = stored > 0 ? std::optional<std::size_t>(stored - 1) : std::nullopt;
    }
    void number(float& value) { value = reader.get_float(); }
    void number(double& value) { value = std::bit_cast<double>(reader.get(8)); }
    void text(std::string& value) { value = reader.get_text(); }
    void node(Node& value) { value = get_node(reader, nullptr); }
    void list(auto& items, auto code) {
        for (std::uint64_t left = reader.get_count(); left > 0 && !reader.cut_short; --left) {
            code(items.emplace_back());
        }
    }
    void keys(SharedKeys& value) {
        const std::size_t number = std::min<std::size_t>(reader.get_count(), known.size());
        if (number == known.size()) {
            Keyframes made;
            code_keys(*this, made);
            const std::size_t each = made.interpolation == Keyframes::Interpolation::cubic ? 3 : 1;
            reader.cut_short = reader.cut_short || made.times.empty() || made.values.size() != each * made.times.size();
            known.push_back(std::make_shared<const Keyframes>(std::move(made)));
        }
        value = known[number];
    }
};

/// Whether every index leads somewhere.
bool is_whole(const Model& model) {
    const auto leads = [](const std::optional<std::size_t>& index, std::size_t size) {
        return !index || *index < size;
    };
    const auto has_node = [&](const auto& item) { return item.node < model.nodes.size(); };
    const auto is_sound = [&](const Primitive& one) {
        return one.material < model.materials.size() && !one.indices.empty() && one.indices.size() % 3 == 0 &&
               std::ranges::max(one.indices) < one.positions.size() && one.positions.size() <= one.indices.size() &&
               (one.influences.empty() || one.influences.size() == one.positions.size());
    };
    return std::ranges::all_of(model.nodes,
                               [&](const ModelNode& node) {
                                   return leads(node.parent, &node - model.nodes.data()) &&
                                          leads(node.mesh, model.meshes.size()) && leads(node.skin, model.skins.size());
                               }) &&
           std::ranges::all_of(model.meshes, [&](const auto& mesh) { return std::ranges::all_of(mesh, is_sound); }) &&
           std::ranges::all_of(model.skins, [&](const auto& skin) { return std::ranges::all_of(skin, has_node); }) &&
           std::ranges::all_of(model.clips, [&](const auto& one) { return std::ranges::all_of(one.tracks, has_node); });
}

} // namespace

std::string pack_model(const Model& model) {
    ModelPacker packer;
    code_model(packer, model);
    return signed_bytes(packer.out);
}

Model unpack_model(std::string_view bytes, const Source& source) {
    ModelUnpacker unpacker{reader_past_signature(bytes)};
    Model model;
    code_model(unpacker, model);
    if (unpacker.reader.cut_short || !is_whole(model)) {
        source.fail("the replay's copy of this model is damaged");
    }
    return model;
}

} // namespace gambol::io
