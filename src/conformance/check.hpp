#pragma once

#include <gambol/conformance/conformance.hpp>

namespace gambol::conformance {

/// Metres by which a backend's surfaces may be off.
inline constexpr double tolerance = 0.002;

/// One check as it runs. Its first verdict stands.
class Check {
public:
    Check(std::string name, const MakeFixture& make_fixture, const Options& chosen)
        : options(chosen), make_fixture_(make_fixture), result_{std::move(name)} {}

    /// Fails, with its other arguments as the reason, unless `holds`. Returns whether the check goes on.
    template <class... Words> bool expect(bool holds, const Words&... words) {
        if (!holds && going()) {
            result_.verdict = Verdict::failed;
            (append(words), ...);
        }
        return going();
    }
    void skip(std::string reason);

    [[nodiscard]] bool going() const { return result_.verdict == Verdict::passed; }
    [[nodiscard]] const Result& result() const { return result_; }
    [[nodiscard]] std::unique_ptr<Fixture> new_fixture() const { return make_fixture_(); }

    const Options& options;

private:
    void append(std::string_view words);
    void append(double number);
    void append(std::uint64_t number);
    void append(const DVec3& vector);

    const MakeFixture& make_fixture_;
    Result result_;
};

struct NamedCheck {
    std::string name;
    std::function<void(Check&)> run;
};

using Checks = std::vector<NamedCheck>;

void add_gather_checks(Checks& checks);
void add_shape_checks(Checks& checks);
void add_ray_checks(Checks& checks);
void add_motion_checks(Checks& checks);
void add_character_checks(Checks& checks);
void add_feature_checks(Checks& checks);

} // namespace gambol::conformance
