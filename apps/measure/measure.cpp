#include "measure/measure.hpp"

#include "measure/grapple_figures.hpp"
#include "measure/ground_figures.hpp"
#include "measure/jump_figures.hpp"
#include "measure/move_figures.hpp"

#include <future>

namespace gambol::app {

Figures measure(const Profile& profile, double tick_rate) {
    const Subject subject{profile, tick_rate};
    Figures figures{profile.name, tick_rate, subject.height(), subject.radius()};
    std::vector<std::future<JumpFigures>> jumps;
    for (const Chain& chain : chains_of(subject)) {
        jumps.push_back(std::async(std::launch::async, [&subject, chain] { return measure_jump(subject, chain); }));
    }
    figures.gaits = measure_gaits(subject);
    figures.hook_pulls = measure_grapples(subject, moves::hook_pull);
    figures.swings = measure_grapples(subject, moves::swing);
    figures.slides = measure_slides(subject);
    figures.tunnels = measure_tunnels(subject);
    figures.moves = measure_moves(subject);
    for (std::future<JumpFigures>& jump : jumps) {
        figures.jumps.push_back(jump.get());
    }
    for (const Name& move : {moves::hook_pull, moves::swing, moves::zip_line, moves::climb, moves::fly}) {
        if (subject.can(move) && (subject.has_limbs() || move != moves::fly)) {
            figures.left_out_of_jumps.push_back(move.text);
        }
    }
    return figures;
}

} // namespace gambol::app
