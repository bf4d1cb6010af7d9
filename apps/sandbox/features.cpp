#include "sandbox/features.hpp"

namespace gambol::app {

std::vector<std::unique_ptr<Feature>> make_features(const Session& /*session*/, Renderer& /*renderer*/,
                                                    Devices& /*devices*/) {
    return {};
}

} // namespace gambol::app
