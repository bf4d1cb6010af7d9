#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numeric>
#include <optional>

namespace gambol::bench {
namespace {

std::optional<Measurement> median(const Results& results, const std::string& name) {
    const auto found = results.find(name);
    if (found == results.end()) {
        return std::nullopt;
    }
    std::vector<Measurement> runs = found->second;
    std::ranges::sort(runs, {}, &Measurement::microseconds);
    return runs[runs.size() / 2];
}

bool covers_the_same_ground(const Measurement& ours, const Measurement& theirs) {
    constexpr double tolerance = 0.2;
    return std::abs(theirs.speed - ours.speed) <= tolerance * ours.speed;
}

void print_ratio(const Results& results, const char* label, const std::string& over, const std::string& under) {
    const auto top = median(results, over);
    const auto bottom = median(results, under);
    if (top && bottom) {
        std::printf("%s: %.2f (%.2f us / %.2f us)\n", label, top->microseconds / bottom->microseconds,
                    top->microseconds, bottom->microseconds);
    }
}

} // namespace

Measurement summarise(std::vector<double> times, double speed) {
    std::ranges::sort(times);
    return {std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size()), speed,
            times[(times.size() * 99 - 1) / 100], times.back()};
}

void print_play_report(const Results& results, const std::vector<std::string>& courses,
                       const std::vector<std::string>& controllers) {
    std::printf(
        "\nMicroseconds per character and tick in random play. The last four are geometric means, of which the\n"
        "99th percentile and the worst are over the ticks of all the characters together.\n%-13s",
        "");
    for (const std::string& course : courses) {
        std::printf(" %13s", course.c_str());
    }
    std::printf(" %7s %7s %7s %8s\n", "mean", "99th", "worst", "speed-up");
    std::optional<double> jolt;
    for (const std::string& controller : controllers) {
        std::printf("%-13s", controller.c_str());
        Measurement logs;
        for (const std::string& course : courses) {
            // A filter may have left it out.
            constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
            const Measurement run = median(results, std::string("play/").append(course).append("/").append(controller))
                                        .value_or(Measurement{unknown, unknown, unknown, unknown});
            std::printf(" %13.2f", run.microseconds);
            logs.microseconds += std::log(run.microseconds);
            logs.slow += std::log(run.slow);
            logs.worst += std::log(run.worst);
        }
        const auto mean = [&](double log_sum) { return std::exp(log_sum / static_cast<double>(courses.size())); };
        jolt = jolt.value_or(mean(logs.microseconds));
        std::printf(" %7.2f %7.2f %7.2f %8.2f\n", mean(logs.microseconds), mean(logs.slow), mean(logs.worst),
                    *jolt / mean(logs.microseconds));
    }
}

void print_extreme_report(const Results& results) {
    std::printf("\n%-32s %9s %9s %9s\n", "Microseconds for one character", "mean", "99th", "worst");
    for (const auto& entry : results) {
        if (const auto run = median(results, entry.first); run && entry.first.starts_with("extreme/")) {
            std::printf("%-32s %9.1f %9.1f %9.1f\n", entry.first.c_str(), run->microseconds, run->slow, run->worst);
        }
    }
}

bool print_rewind_report(const Results& results, const std::vector<std::string>& courses) {
    std::printf("\nMicroseconds per character to go back 10 ticks and run them again, with 64 characters.\n");
    std::printf("%-14s %9s %9s %9s\n", "course", "Gambol", "Jolt", "speed-up");
    bool fair = true;
    double log_sum = 0;
    int compared = 0;
    for (const std::string& course : courses) {
        const auto ours = median(results, "rewind/" + course + "/gambol");
        const auto jolt = median(results, "rewind/" + course + "/jolt");
        if (ours && jolt) {
            const double speed_up = jolt->microseconds / ours->microseconds;
            std::printf("%-14s %9.1f %9.1f %9.2f%s\n", course.c_str(), ours->microseconds, jolt->microseconds, speed_up,
                        covers_the_same_ground(*ours, *jolt) ? "" : "  Jolt covered other ground");
            fair = fair && covers_the_same_ground(*ours, *jolt);
            log_sum += std::log(speed_up);
            ++compared;
        }
    }
    if (compared > 0) {
        std::printf("rewinding, as a geometric mean: %.2f\n", std::exp(log_sum / compared));
    }
    return fair;
}

bool print_report(const Results& results, const std::vector<std::string>& compared_courses) {
    std::printf("\nMicroseconds per character and tick, and in brackets the mean speed in m/s.\n");
    std::printf("%-14s %14s %15s %15s %9s %18s\n", "course", "Gambol", "Jolt", "Bullet", "speed-up",
                "with scenery_layer");
    bool fair = true;
    double log_sum = 0;
    int compared = 0;
    for (const std::string& course : compared_courses) {
        const auto ours = median(results, course + "/gambol");
        const auto jolt = median(results, course + "/jolt");
        const auto bullet = median(results, course + "/bullet");
        if (!ours || !jolt) {
            continue;
        }
        const double speed_up = jolt->microseconds / ours->microseconds;
        std::printf("%-14s %7.2f (%4.2f) %8.2f (%4.2f) ", course.c_str(), ours->microseconds, ours->speed,
                    jolt->microseconds, jolt->speed);
        if (bullet) {
            std::printf("%8.2f (%4.2f) ", bullet->microseconds, bullet->speed);
        } else {
            std::printf("%15s ", "-");
        }
        std::printf("%9.2f", speed_up);
        if (const auto faster = median(results, course + "/scenery")) {
            std::printf(" %18.2f", jolt->microseconds / faster->microseconds);
        }
        std::printf("%s%s\n", covers_the_same_ground(*ours, *jolt) ? "" : "  Jolt covered other ground",
                    !bullet || covers_the_same_ground(*ours, *bullet) ? "" : "  Bullet covered other ground");
        fair = fair && covers_the_same_ground(*ours, *jolt);
        log_sum += std::log(speed_up);
        ++compared;
    }
    for (const std::string& course : compared_courses) {
        print_ratio(results, ("on Bullet against on Jolt, with scenery, " + course).c_str(), course + "/on_bullet",
                    course + "/scenery");
    }
    print_ratio(results, "at rest, against walking", "at_rest/gambol", "terrain_1m/gambol");
    print_ratio(results, "10,000 characters, against 100", "crowd_10000/gambol", "crowd_100/gambol");
    print_ratio(results, "speed-up on two threads", "threads/1", "threads/2");
    if (compared > 0) {
        std::printf("geomean speed-up: %.2f\n", std::exp(log_sum / compared));
    }
    return fair;
}

} // namespace gambol::bench
