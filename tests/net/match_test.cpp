// A whole match: 64 players on a bad line.
#include "net/match.hpp"

#include <gambol/math/rotation.hpp>

#include <random>

namespace gambol::test::match_test {
namespace {

constexpr std::size_t platform = 1;
constexpr std::size_t first_crate = 2;
constexpr Tick start = 150;
constexpr Tick stop = 450;

Scenario arena() {
    Scene scene;
    scene.floor(400);
    scene.box({-40, 0.75, 0}, {8, 0.5F, 8}).swing = {{0, 0, 4}, 4};
    for (const float mass : {80.0F, 30.0F, 30.0F, 30.0F}) {
        scene.box({-60.0 - 10 * static_cast<double>(scene.bodies.size() - first_crate), 0.6, -3}, {2.4F, 1.2F, 1.2F})
            .mass = mass;
    }
    return {.profile = with_hover(), .level = scene.level({})};
}

DVec3 eye_of(const State& state) {
    return state.position + DVec3(state.up * (0.9F * state.height));
}

std::optional<Hit> shoot(const State& own, const Look& look, std::span<const State> others) {
    return net::cast_ray(others, eye_of(own), view_rotation(own, look) * Vec3(0, 0, -200));
}

/// Runs about with a restless mouse, jumps, hovers, and shoots at whoever it draws.
class Player {
public:
    Player(Guest& played, std::uint32_t seed, std::function<Input(Tick)> script)
        : guest(played), random_(seed), script_(std::move(script)) {}

    Input input_for(Tick tick) {
        if (tick <= start || tick > stop) {
            return {};
        }
        Input input = script_ ? script_(tick) : roam(tick);
        if (random_() % 30 == 0) {
            const std::vector<State> others = seen.others;
            const State& target = others.at(random_() % others.size());
            const Vec3 aim(target.position + DVec3(0, 1, 0) - eye_of(seen.own));
            const Look look{yaw_of(aim) - seen.own.turn, glm::degrees(std::asin(aim.y / glm::length(aim)))};
            // It goes on the way that it was going.
            const Vec3 stick = look_rotation(input.look.yaw - look.yaw) * Vec3(input.move.x, 0, -input.move.y);
            input.move = script_ ? input.move : Vec2(stick.x, -stick.z);
            input.look = script_ && input.move != Vec2(0) ? input.look : look;
            input.pressed = {Button::game_1};
            input.game = GameInput::of(Trigger{throttle_, static_cast<std::uint32_t>(random_()), target.id});
            shots[tick] = {seen.own.position, seen.others, shoot(seen.own, net::quantize(input).look, seen.others)};
        }
        games[tick] = input.game;
        return input;
    }

    struct Shot {
        DVec3 own;
        std::vector<State> drawn;
        std::optional<Hit> hit;
    };

    Guest& guest;
    net::Seen seen; ///< In the last frame.
    std::map<Tick, Shot> shots;
    std::map<Tick, GameInput> games;
    std::map<BodyId, std::vector<std::pair<Tick, NameId>>> events;

private:
    Input roam(Tick tick) {
        if (tick % 20 == 0) {
            turning_ = static_cast<float>(random_() % 61) / 10 - 3;
            move_ = {static_cast<float>(random_() % 3) - 1, random_() % 4 == 0 ? 0 : 1};
            held_.set(Button::sprint, random_() % 3 == 0);
            held_.set(Button::crouch, random_() % 10 == 0);
            held_.set(Button::jump, random_() % 4 == 0);
            throttle_ = random_() % 10 == 0 ? static_cast<float>(random_() % 100) / 25 : 0;
        }
        yaw_ += turning_;
        return {move_, {yaw_, 10 * std::sin(yaw_ / 20)}, held_, {}, GameInput::of(Trigger{throttle_})};
    }

    std::mt19937 random_;
    std::function<Input(Tick)> script_;
    float yaw_ = 0;
    float turning_ = 0;
    float throttle_ = 0;
    Vec2 move_{0};
    Buttons held_;
};

class WholeMatch : public testing::Test {
protected:
    Player& join(const DVec3& position, std::function<Input(Tick)> script = {}) {
        Player& player = players.emplace_back(match.join({position}), players.size(), std::move(script));
        player.guest.input_for = [&player](Tick tick) { return player.input_for(tick); };
        return player;
    }

    void check_server(Player& player) {
        const app::Host::Player& seated = player.guest.player;
        const Tick tick = seated.state.tick;
        largest_packet = std::max({largest_packet, player.guest.last_received, player.guest.last_sent});
        for (const Event& event : seated.output.events) {
            true_events[seated.state.id].emplace_back(tick, event.kind.id);
        }
        if (const auto given = player.games.extract(tick)) {
            wrong_inputs += given.mapped() != seated.input.game ? 1 : 0;
        }
        if (const auto shot = player.shots.extract(tick)) {
            const net::Seen seen = seated.seat.seen(match.stage.world());
            for (const State& drawn : shot.mapped().drawn) {
                rewind_errors.push_back(
                    glm::distance(find_state(seen.others, drawn.id).value().position, drawn.position));
            }
            const std::optional<Hit> hit = shoot(seen.own, seated.input.look, seen.others);
            const std::optional<Hit>& drawn = shot.mapped().hit;
            // A shot starts where the server has the shooter, who may have been bumped unforeseen.
            if (glm::distance(shot.mapped().own, seen.own.position) > 0.01) {
                ++bumped_shots;
                return;
            }
            hits += drawn ? 1 : 0;
            wrong_hits += hit.has_value() != drawn.has_value() || (hit && hit->body != drawn->body) ? 1 : 0;
        }
    }

    void check_client(Player& player) {
        net::Client& client = player.guest.client();
        player.seen = {client.drawn(static_cast<float>(player.guest.owed)), client.drawn_others()};
        for (const net::OtherEvent& other : client.take_other_events()) {
            player.events[other.character].emplace_back(other.tick, other.event.kind.id);
            // A drawn state has the tick of its next packet, so the least of those is the tick that is being drawn.
            const Tick drawn = std::ranges::min(player.seen.others, {}, &State::tick).tick;
            ASSERT_GE(find_state(player.seen.others, other.character).value().tick, other.tick);
            latest_event = std::max(latest_event, other.tick > start ? drawn - std::min(drawn, other.tick) : 0);
        }
        for (const State& other : client.server_others()) {
            stalest = std::max(stalest, client.server_state().tick - other.tick);
        }
    }

    app::SimulatedMatch match{arena(), bad_line};
    std::deque<Player> players;
    std::map<BodyId, std::vector<std::pair<Tick, NameId>>> true_events;
    std::vector<double> rewind_errors;
    std::size_t largest_packet = 0;
    Tick latest_event = 0;
    Tick stalest = 0;
    int wrong_inputs = 0;
    int bumped_shots = 0;
    int hits = 0;
    int wrong_hits = 0;
};

TEST_F(WholeMatch, OfSixtyFourPlayersKeepsEveryPromise) {
    if (app::chosen_backend() != app::Backend::jolt) {
        GTEST_SKIP();
    }
    const auto stand = [](Tick) { return Input{}; };
    const auto forward = [](Tick) { return toward(0); };
    Guest& rider = join({-40, 1, 0}, stand).guest;
    Guest& fellow = join({-38, 1, 0}, stand).guest;
    Guest& ferried = join({-25, 1.3, 0}, stand).guest;
    Guest& pusher = join({-60.5, 0, 0}, forward).guest;
    join({-59.5, 0, 0}, forward);
    join({-70, 0, 0}, forward);
    join({-50, 0, -1}, forward);
    Guest& follower = join({-50, 0, 0}, forward).guest;
    for (int index = 0; players.size() < 64; ++index) {
        join({10 + index % 8 * 6, 0, index / 8 * 6});
    }
    const std::list<Ferry> ferries = add_ferries(match, {-26, 1, 0});
    DrawnError crate(match, pusher, first_crate);
    double slip = 0;
    const auto check = [&] {
        for (Player& player : players) {
            check_server(player);
            check_client(player);
        }
    };
    run(match, 2, check);
    for (Guest& guest : match.guests) {
        ASSERT_TRUE(guest.client().connected());
        guest.client().take_corrections();
    }
    stalest = 0;
    run(match, static_cast<double>(stop) / 60 - 2, [&] {
        check();
        crate.measure();
        slip = std::max(slip, glm::distance(place_on(drawn_platform(fellow, platform, match.dt),
                                                     as_drawn_by(fellow, rider)->position),
                                            place_on(match.stage.pose(platform), rider.player.state.position)));
    });
    const std::size_t false_corrections = follower.client().take_corrections().size();
    double views = 0;
    double view_bytes = 0;
    for (const Guest& guest : match.guests) {
        views += static_cast<double>(guest.player.seat.counts().views);
        view_bytes += static_cast<double>(guest.player.seat.counts().view_bytes);
    }
    const auto happened = true_events;
    run(match, 0.4, check);

    std::size_t event_count = 0;
    for (Player& player : players) {
        for (const auto& [id, events] : happened) {
            std::vector<std::pair<Tick, NameId>>& arrived = player.events[id];
            std::erase_if(arrived, [](const auto& event) { return event.first > stop; });
            ASSERT_EQ(arrived, id == player.guest.player.state.id ? decltype(events){} : events);
            event_count += arrived.size();
        }
    }
    std::ranges::sort(rewind_errors);
    std::printf(
        "%.1f bytes a view, packets of up to %zu, stalest %d ticks; %zu events, at most %d ticks late; rider %.3f m; "
        "%d hits, %d wrong, %d bumped, rewound within %.4f m; crate %.3f m, its pusher %.3f m; %zu corrections behind "
        "a friend\n",
        view_bytes / views, largest_packet, static_cast<int>(stalest), event_count, static_cast<int>(latest_event),
        slip, hits, wrong_hits, bumped_shots, rewind_errors.back(), crate.body, crate.own, false_corrections);
    EXPECT_EQ(wrong_inputs, 0);
    EXPECT_GT(event_count, 63U * 300);
    EXPECT_LE(latest_event, 3U);
    EXPECT_LT(slip, 0.02);
    EXPECT_LE(view_bytes / views, 16);
    EXPECT_LE(largest_packet, app::packet_budget);
    EXPECT_LE(stalest, 10U);
    EXPECT_LE(false_corrections, 2U);
    EXPECT_GT(hits, 400);
    EXPECT_LT(bumped_shots, hits / 5);
    EXPECT_LE(wrong_hits, hits / 100) << "only a graze may go either way";
    EXPECT_LT(rewind_errors.back(), 0.02);
    EXPECT_LT(match.stage.pose(first_crate).position.z, -10);
    EXPECT_LT(std::max(crate.body, crate.own), 0.1);
    EXPECT_GT(ferried.player.state.position.y, 1.2);
    EXPECT_EQ(ferried.client().take_corrections().size(), 0U);
}

} // namespace
} // namespace gambol::test::match_test
