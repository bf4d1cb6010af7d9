#include "io/gltf/clips.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"

namespace gambol::io::gltf {
namespace {

class ClipReader {
public:
    ClipReader(File& file, const NodePlaces& places) : file_(file), places_(places) {}

    ModelClip read(const Json& animation) {
        std::map<std::size_t, ModelTrack> tracks;
        for (const Json& channel : member(animation, "channels")) {
            const Json& target = member(channel, "target");
            const std::string path = text_in(member(target, "path"));
            if (member(target, "node").is_null() || (path != "translation" && path != "rotation" && path != "scale")) {
                continue;
            }
            if (const std::optional<std::size_t>& node = places_[file_.place("nodes", member(target, "node"))]) {
                ModelTrack& track = tracks.try_emplace(*node, ModelTrack{*node}).first->second;
                (path == "translation" ? track.positions
                 : path == "rotation"  ? track.rotations
                                       : track.scales) =
                    keys_of(member(animation, "samplers").at(file_.count(channel, "sampler")),
                            path == "rotation" ? 4 : 3);
            }
        }
        ModelClip clip{text_in(member(animation, "name"))};
        for (const auto& [node, track] : tracks) {
            clip.tracks.push_back(track);
        }
        return clip;
    }

private:
    std::shared_ptr<const Keyframes> keys_of(const Json& sampler, std::size_t components) {
        const Json& way = member(sampler, "interpolation");
        Keyframes keys{way == "STEP"          ? Keyframes::Interpolation::step
                       : way == "CUBICSPLINE" ? Keyframes::Interpolation::cubic
                                              : Keyframes::Interpolation::linear};
        std::shared_ptr<const Keyframes>& known =
            known_[{file_.count(sampler, "input"), file_.count(sampler, "output"), keys.interpolation}];
        if (known) {
            return known;
        }
        const Accessor times = file_.accessor(member(sampler, "input"), 1);
        const Accessor values = file_.accessor(member(sampler, "output"), components);
        const std::size_t each = keys.interpolation == Keyframes::Interpolation::cubic ? 3 : 1;
        if (values.count < each * times.count) {
            file_.job.fail("an animation has fewer values than times");
        }
        if (count_ += each* times.count; count_ > limits::keyframes) {
            file_.job.source.fail(over_limit("the model", limits::keyframes, "keyframes"));
        }
        for (std::size_t key = 0; key < times.count; ++key) {
            if (const double time = times.at(key).x;
                std::isfinite(time) && (keys.times.empty() || time > keys.times.back())) {
                keys.times.push_back(time);
                for (std::size_t part = 0; part < each; ++part) {
                    keys.values.push_back(values.at(each * key + part));
                }
            }
        }
        return known = keys.times.empty() ? nullptr : std::make_shared<const Keyframes>(std::move(keys));
    }

    File& file_;
    const NodePlaces& places_;
    std::map<std::tuple<std::size_t, std::size_t, Keyframes::Interpolation>, std::shared_ptr<const Keyframes>> known_;
    std::size_t count_ = 0;
};

} // namespace

void read_clips(File& file, const NodePlaces& places) {
    ClipReader reader(file, places);
    for (const Json& animation : member(file.root, "animations")) {
        file.job.model.clips.push_back(reader.read(animation));
    }
}

} // namespace gambol::io::gltf
