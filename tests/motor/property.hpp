#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <functional>
#include <sstream>

namespace gambol::test {

/// Checks `property` on the same `cases` every time. To search further, set RC_PARAMS="seed=7 max_success=100000".
inline void for_all(int cases, const std::function<void()>& property) {
    rc::detail::TestParams params = rc::detail::configuration().testParams;
    if (std::getenv("RC_PARAMS") == nullptr) {
        params.seed = 1;
        params.maxSuccess = cases;
    }
    const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), params);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

/// From 0 to `count - 1`.
inline int pick(int count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

} // namespace gambol::test
