#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

// Only operations that IEEE 754 defines exactly appear here: + - * /, sqrt, floor, fmod and ldexp.
namespace gambol::portable {
namespace {

/// Coefficients of the Taylor series of exp, from which those of sin and cos are every other one.
constexpr auto inverse_factorials = [] {
    std::array<double, 16> values{1};
    for (std::size_t i = 1; i < values.size(); ++i) {
        values[i] = values[i - 1] / static_cast<double>(i);
    }
    return values;
}();

/// The sum of x^i / (first + stride * i)!.
double series(double x, int first, int stride) {
    const int count = static_cast<int>(inverse_factorials.size());
    double sum = 0;
    for (int i = count - stride + first; i >= first; i -= stride) {
        sum = sum * x + inverse_factorials[i];
    }
    return sum;
}

double sin_after_quarter_turns(double degrees, int quarter_turns) {
    if (!std::isfinite(degrees)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    const double within_turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360.0);
    const int nearest_quarter = static_cast<int>(within_turn / 90 + 4.5) - 4;
    const double x = (within_turn - 90.0 * nearest_quarter) * radians_per_degree;
    const int quadrant = (nearest_quarter + quarter_turns + 4) % 4;
    const double value = quadrant % 2 == 0 ? x * series(-x * x, 1, 2) : series(-x * x, 0, 2);
    return quadrant < 2 ? value : 0 - value;
}

/// In degrees, for a slope of 0 to 1.
double atan_to_one(double slope) {
    // Halving the angle twice leaves a series that converges in ten terms.
    double x = slope / (1 + std::sqrt(1 + slope * slope));
    x = x / (1 + std::sqrt(1 + x * x));
    constexpr auto inverse_odds = [] {
        std::array<double, 10> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = 1 / static_cast<double>(2 * (values.size() - i) - 1);
        }
        return values;
    }();
    double sum = 0;
    for (const double coefficient : inverse_odds) {
        sum = coefficient - sum * (x * x);
    }
    return 4 * x * sum / radians_per_degree;
}

} // namespace

double sin(double degrees) {
    return sin_after_quarter_turns(degrees, 0);
}

double cos(double degrees) {
    return sin_after_quarter_turns(degrees, 1);
}

double tan(double degrees) {
    return sin(degrees) / cos(degrees);
}

double atan2(double y, double x) {
    const double run = std::abs(x);
    const double rise = std::abs(y);
    if (rise == 0) {
        return x < 0 ? 180 : 0;
    }
    const double acute = rise <= run ? atan_to_one(rise / run) : 90 - atan_to_one(run / rise);
    const double upper = x < 0 ? 180 - acute : acute;
    return y < 0 ? -upper : upper;
}

double asin(double sine) {
    const double y = std::clamp(sine, -1.0, 1.0);
    return atan2(y, std::sqrt((1 - y) * (1 + y)));
}

double acos(double cosine) {
    const double x = std::clamp(cosine, -1.0, 1.0);
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double exp(double x) {
    if (std::isnan(x)) {
        return x;
    }
    constexpr double beyond_double_range = 750;
    const double power = std::clamp(x, -beyond_double_range, beyond_double_range);
    const double doublings = std::floor(power / std::numbers::ln2 + 0.5);
    return std::ldexp(series(power - doublings * std::numbers::ln2, 0, 1), static_cast<int>(doublings));
}

} // namespace gambol::portable
