#pragma once

#include <gambol/route/route.hpp>

#include <string>

namespace gambol::app {

/// All that a character was seen to reach.
struct ReachMap {
    /// One cell of still ground or water.
    struct Spot {
        DVec3 position{0};
        Vec3 up{0, 1, 0};
        std::size_t area = 0;
    };

    /// Spots that are joined by walking. The first has the start.
    struct Area {
        std::string_view takes = "walk";    ///< The move that the simplest way there needs last.
        std::optional<std::size_t> entry{}; ///< That way's last hop.
        bool leads_back = true;
    };

    /// A way from one area to another.
    struct Hop {
        DVec3 from{0};
        DVec3 to{0};
        std::size_t from_spot = 0;
        std::size_t from_area = 0;
        std::size_t to_area = 0;
        /// Besides walking. A second jump counts as "air_jump", and a moving body as "ride". None is a drop.
        std::vector<std::string_view> moves{};
    };

    struct Finding {
        enum class Kind : std::uint8_t { unreached, no_way_back, way_out };
        static constexpr std::array<std::string_view, 3> kind_names{"unreached", "no-way-back", "way-out"};

        Kind kind = Kind::unreached;
        std::string name{}; ///< A checkpoint's.
        DVec3 position{0};
        std::size_t spots = 0; ///< How many lie in it, or lead out.
        Route route{};         ///< As near as it came, there, or over the edge.
    };

    double cell = 0; ///< Metres between spots.
    std::vector<Spot> spots{};
    std::vector<Area> areas{};
    std::vector<Hop> hops{};
    std::vector<DVec3> exits{}; ///< The spots from which it fell out of the level.
    std::vector<Finding> findings{};
    bool is_thorough = false; ///< It stopped because it found nothing new, and not for lack of steps or memory.
    std::uint64_t steps = 0;
};

inline constexpr std::string_view air_jump = "air_jump";
inline constexpr std::string_view ride = "ride";

/// Sets each area's `takes` and `entry` from the hops.
void name_areas(ReachMap& map);

} // namespace gambol::app
