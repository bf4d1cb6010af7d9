#include "sandbox/features.hpp"

#include "sandbox/course_clock.hpp"
#include "sandbox/grapple_gear.hpp"

namespace gambol::app {

std::vector<std::unique_ptr<Feature>> make_features(const Session& session, Renderer& /*renderer*/,
                                                    Devices& /*devices*/) {
    std::vector<std::unique_ptr<Feature>> features;
    features.push_back(make_course_clock(session));
    features.push_back(make_grapple_gear(session));
    return features;
}

} // namespace gambol::app
