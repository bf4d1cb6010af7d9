#include "conformance/check.hpp"

#include <algorithm>
#include <cstdio>

namespace gambol::conformance {

void Check::skip(std::string reason) {
    if (going()) {
        result_.verdict = Verdict::skipped;
        result_.reason = std::move(reason);
    }
}

void Check::append(std::string_view words) {
    result_.reason += words;
}

void Check::append(double number) {
    // To a tenth of a millimetre, and never a negative zero.
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.10g", std::round(number * 1e4) / 1e4 + 0.0);
    append(text.data());
}

void Check::append(std::uint64_t number) {
    append(number == no_body ? "none" : std::to_string(number));
}

void Check::append(const DVec3& vector) {
    for (int axis = 0; axis < 3; ++axis) {
        append(axis == 0 ? "(" : ", ");
        append(vector[axis]);
    }
    append(")");
}

bool Report::ok() const {
    return std::ranges::count(results, Verdict::failed, &Result::verdict) == 0;
}

std::string Report::text() const {
    std::string lines;
    for (const Result& result : results) {
        if (result.verdict != Verdict::passed) {
            lines += result.verdict == Verdict::failed ? "FAILED " : "skipped ";
            lines += result.check + ": " + result.reason + "\n";
        }
    }
    const auto count = [&](Verdict verdict) {
        return std::to_string(std::ranges::count(results, verdict, &Result::verdict));
    };
    return lines + count(Verdict::passed) + " passed, " + count(Verdict::failed) + " failed, " +
           count(Verdict::skipped) + " skipped\n";
}

Report run(const MakeFixture& make_fixture, const Options& options) {
    if (!make_fixture || !make_fixture()) {
        return {{{"fixture", Verdict::failed, "make_fixture must return a new fixture on each call"}}};
    }
    if (!std::isfinite(options.reach) || options.reach < 0) {
        return {{{"options", Verdict::failed, "reach must be a finite number of metres, and not negative"}}};
    }
    Checks checks;
    for (const auto add : {add_gather_checks, add_shape_checks, add_ray_checks, add_motion_checks, add_character_checks,
                           add_feature_checks}) {
        add(checks);
    }
    std::erase_if(checks, [&](const NamedCheck& named) { return !named.name.starts_with(options.only); });
    if (checks.empty()) {
        return {{{"options", Verdict::failed, "no check's name starts with '" + options.only + "'"}}};
    }
    Report report;
    for (const NamedCheck& named : checks) {
        Check check(named.name, make_fixture, options);
        named.run(check);
        report.results.push_back(check.result());
    }
    return report;
}

} // namespace gambol::conformance
