#include "../apps/online/line.hpp"
#include "c/systems/twins.hpp"
#include "memory/memory_world.hpp"

#include <gambol/net/client.hpp>
#include <gambol/net/seat.hpp>

namespace gambol::test::net_test {
namespace {

using Packet = std::vector<std::uint8_t>;
using OwnedClient = Owned<gambol_client, gambol_client_destroy>;
using OwnedRoster = Owned<gambol_roster, gambol_roster_destroy>;
using OwnedSeat = Owned<gambol_seat, gambol_seat_destroy>;

constexpr BodyId bot_id = 7;
constexpr app::LineOptions bad_line{.lag = 0.15, .jitter = 0.03, .loss = 0.1};

template <class Handle, class Write> Packet packet_of(Handle& handle, Write write) {
    Packet bytes(GAMBOL_MAX_PACKET_BYTES);
    std::uint32_t length = 0;
    EXPECT_OK(write(handle, bytes.data(), GAMBOL_MAX_PACKET_BYTES, &length));
    bytes.resize(length);
    return bytes;
}

/// A server with a player and a bot, and that player's client, over a bad line. Each side has a world of its own.
struct Match {
    explicit Match(const Engine& engine = godot, const gambol_world_options& server_world = {},
                   const gambol_world_options& client_world = {})
        : server(engine, "basic", server_world), remote(engine, "basic", client_world) {
        server.spawn(bot, bot_id, {0, 0, -6});
    }

    void start(const gambol_net_options& server_options = {}, const gambol_net_options& client_options = {}) {
        EXPECT_OK(gambol_roster_create(server.game.world, at(sized(server_options)), roster.out()));
        EXPECT_OK(gambol_seat_create(roster, server.game.character, seat.out()));
        EXPECT_OK(
            gambol_client_create(remote.game.profile, remote.game.world, at(sized(client_options)), client.out()));
    }

    void serve() {
        now += tick_length;
        for (const Packet& packet : arrived_up = up.take_arrived(now)) {
            ASSERT_OK(gambol_seat_receive(seat, packet.data(), static_cast<std::uint32_t>(packet.size())));
        }
        before_steps();
        const gambol_input bots = server.to_c(bot_input);
        ASSERT_OK(gambol_seat_take_input(seat, &taken));
        server.game.run(1, taken);
        ASSERT_OK(gambol_character_step(bot, &bots, tick_length, &bot_output));
        after_steps();
        ASSERT_OK(gambol_seat_report(seat, server.game.character, &taken));
        ASSERT_OK(gambol_roster_add(roster, server.game.character, &taken));
        ASSERT_OK(gambol_roster_add(roster, bot, &bots));
        before_record();
        ASSERT_OK(gambol_roster_record(roster));
        down.send(sent_down = packet_of(seat, gambol_seat_packet), now);
    }

    void predict(const Input& input) {
        for (const Packet& packet : arrived_down = down.take_arrived(now)) {
            ASSERT_OK(gambol_client_receive(client, packet.data(), static_cast<std::uint32_t>(packet.size())));
        }
        ASSERT_OK(gambol_client_advance(client, at(remote.to_c(input))));
        up.send(sent_up = packet_of(client, gambol_client_packet), now);
        ASSERT_OK(gambol_client_update_view(client, tick_length, 0.5F));
        ASSERT_OK(gambol_client_get_status(client, &status));
        corrections += status.correction_count;
        for (std::uint32_t index = 0; index < status.event_count; ++index) {
            ASSERT_OK(gambol_client_event(client, index, &events.emplace_back(sized<gambol_net_event>())));
        }
    }

    void play(int ticks, const Input& input = {}) {
        for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
            serve();
            predict(input);
        }
    }

    /// From where the server has the player, once both are at rest.
    [[nodiscard]] double error() const {
        EXPECT_OK(gambol_client_copy_own(client, GAMBOL_OWN_PREDICTED, remote.game.character));
        return glm::distance(remote.position_of(remote.game.character), server.position_of(server.game.character));
    }

    [[nodiscard]] std::ptrdiff_t count(const char* kind, BodyId character) const {
        return std::ranges::count_if(events, [&](const gambol_net_event& event) {
            return event.kind_id == gambol_name_id(kind) && event.character == character &&
                   (event.own != 0) == (character == 0);
        });
    }

    Twins server;
    Twins remote;
    OwnedCharacter bot;
    OwnedRoster roster;
    OwnedSeat seat;
    OwnedClient client;
    Input bot_input;
    std::function<void()> before_steps = [] {};
    std::function<void()> after_steps = [] {};
    std::function<void()> before_record = [] {};

    app::SimulatedLine<Packet> up{bad_line};
    app::SimulatedLine<Packet> down{{bad_line.lag, bad_line.jitter, bad_line.loss, 2}};
    double now = 0;
    std::vector<Packet> arrived_up;
    std::vector<Packet> arrived_down;
    Packet sent_up;
    Packet sent_down;
    gambol_input taken = sized<gambol_input>();
    gambol_output bot_output = sized<gambol_output>();
    gambol_client_status status = sized<gambol_client_status>();
    std::vector<gambol_net_event> events;
    std::uint32_t corrections = 0;
};

/// The same match in C++, which is given the packets that arrive in the C one.
struct Shadow {
    explicit Shadow(Twins& of) : twins(of) {}

    void follow(const Match& match, const Input& input) {
        for (const Packet& packet : match.arrived_up) {
            EXPECT_EQ(seat.receive(std::as_bytes(std::span(packet))).error, "");
        }
        Crowd crowd;
        crowd.add(twins.state);
        crowd.add(bot);
        crowd.build();
        const Input taken = seat.take_input();
        const Output output = run(twins.state, taken, crowd);
        EXPECT_EQ(seat.report(twins.state, taken, output.events).error, "");
        EXPECT_EQ(roster.add(twins.state, output).error, "");
        EXPECT_EQ(roster.add(bot, run(bot, match.bot_input, crowd)).error, "");
        roster.record();
        EXPECT_TRUE(std::ranges::equal(seat.packet(roster), std::as_bytes(std::span(match.sent_down))));
        for (const Packet& packet : match.arrived_down) {
            EXPECT_EQ(client.receive(std::as_bytes(std::span(packet))).error, "");
        }
        client.advance(input);
        EXPECT_TRUE(std::ranges::equal(client.packet(), std::as_bytes(std::span(match.sent_up))));
        client.update_view(tick_length, 0.5F);
    }

    Output run(State& state, const Input& input, const Crowd& crowd) {
        return step(twins.profile, twins.world, state, input, tick_length, twins.cache, {&crowd});
    }

    Twins& twins;
    State bot = twins.twin_of(bot_id, twins.to_c(DVec3(0, 0, -6)));
    net::Roster roster{twins.world};
    net::Seat seat{twins.state};
    net::Client client{[this](State& state, const Input& input) { return run(state, input, client.crowd()); },
                       {.world = &twins.world}};
};

void expect_same_view(const Match& match, net::Client& ours) {
    gambol_character* copy = match.remote.game.character;
    const auto own_hash = [&](std::int32_t which) {
        EXPECT_OK(gambol_client_copy_own(match.client, which, copy));
        return hash_of(copy);
    };
    EXPECT_EQ(own_hash(GAMBOL_OWN_DRAWN), hash(ours.drawn(0.5F)));
    EXPECT_EQ(own_hash(GAMBOL_OWN_PREDICTED), hash(ours.state()));
    EXPECT_EQ(own_hash(GAMBOL_OWN_CONFIRMED), hash(ours.server_state()));
    EXPECT_TRUE(match.status.pace == ours.pace() && (match.status.connected != 0) == ours.connected());
    ASSERT_EQ(match.status.other_count, ours.drawn_others().size());
    for (std::uint32_t index = 0; const State& other : ours.drawn_others()) {
        std::uint64_t id = 0;
        ASSERT_OK(gambol_client_other(match.client, index, &id));
        ASSERT_OK(gambol_client_copy_other(match.client, index++, copy));
        EXPECT_TRUE(id == bot_id && hash_of(copy) == hash(other));
    }
    const std::vector<net::Correction> corrections = ours.take_corrections();
    ASSERT_EQ(match.status.correction_count, corrections.size());
    for (std::uint32_t index = 0; const net::Correction& correction : corrections) {
        auto theirs = sized<gambol_correction>();
        ASSERT_OK(gambol_client_correction(match.client, index++, &theirs));
        EXPECT_TRUE(theirs.tick == correction.tick && theirs.field == correction.field &&
                    as<Vec3>(theirs.shift) ==
                        match.remote.adapter.to_engine.vector(Vec3(correction.to - correction.from)));
    }
}

TEST(CNet, SendsCppsPacketsAndConvergesOverABadLineInEveryConvention) {
    for (const Engine& engine : engines) {
        SCOPED_TRACE(engine.name);
        Match match(engine);
        match.start({}, {.crowd = 1});
        const std::array<gambol_character*, 2> both{match.server.game.character, match.bot};
        match.before_steps = [&] { EXPECT_OK(gambol_world_set_crowd(match.server.game.world, both.data(), 2)); };
        Shadow shadow(match.server);
        for (int tick = 0; tick < 360 && !HasFailure(); ++tick) {
            SCOPED_TRACE(tick);
            const float effort = tick >= 100 && tick < 240 ? 1 : 0;
            const Input input{.move = {0, effort},
                              .look = {1, -7},
                              .pressed = tick == 200 ? Buttons{Button::jump} : Buttons{},
                              .game = GameInput::of(tick)};
            match.bot_input = {.move = {0, effort}, .look = {180, 0}, .pressed = input.pressed};
            match.play(1, input);
            shadow.follow(match, input);
            if (match.status.started != 0) {
                expect_same_view(match, shadow.client);
            }
        }
        EXPECT_GT(match.corrections, 0) << "they never bumped";
        EXPECT_EQ(match.error(), 0);
        EXPECT_LT(match.server.position_of(match.server.game.character).z, -3);
        EXPECT_EQ(match.count("jump", 0), 1);
        EXPECT_EQ(match.count("jump", bot_id), 1);
        auto counts = sized<gambol_seat_status>();
        ASSERT_OK(gambol_seat_get_status(match.seat, &counts));
        EXPECT_TRUE(counts.on_time == shadow.seat.counts().on_time && counts.late == shadow.seat.counts().late &&
                    counts.guessed == shadow.seat.counts().guessed);
    }
}

TEST(CNet, AShotHitsWhatTheClientDrewAndOthersHearOfIt) {
    Match match(unreal);
    match.start();
    match.play(100);
    match.bot_input = {.move = {1, 0}};
    match.play(60);
    ASSERT_OK(gambol_client_copy_other(match.client, 0, match.remote.game.character));
    const DVec3 aimed_at = match.remote.position_of(match.remote.game.character);
    const DVec3 eye(0, 1, 0);
    const auto ray = sized(gambol_ray{.path = as<gambol_vec3>(Vec3(as<DVec3>(match.server.to_c(aimed_at * 2.0)))),
                                      .origin = match.server.to_c(eye)});
    auto hit = sized(gambol_hit{.body = GAMBOL_NO_BODY});
    OwnedCharacter ghost;
    match.server.spawn(ghost, 0, {});
    match.after_steps = [&] {
        if ((match.taken.pressed & GAMBOL_BUTTON_GAME_1) != 0) {
            std::int32_t seen = 1;
            ASSERT_OK(gambol_seat_cast_ray(match.seat, &ray, &hit));
            ASSERT_OK(gambol_seat_copy_seen(match.seat, 99, ghost, &seen));
            EXPECT_EQ(seen, 0);
            ASSERT_OK(gambol_seat_copy_seen(match.seat, bot_id, ghost, &seen));
            EXPECT_GT(glm::distance(match.server.position_of(match.bot), aimed_at), 1);
            ASSERT_OK(gambol_character_add_event(
                match.bot, at(sized(gambol_event{.value = 25, .kind = std::string("hit").c_str()}))));
            ASSERT_OK(
                gambol_character_add_event(match.server.game.character, at(sized(gambol_event{.kind = "crushed"}))));
        }
    };
    match.play(1, {.pressed = {Button::game_1}});
    int copied_hits = 0;
    for (int tick = 0; tick < 60; ++tick) {
        match.play(1);
        auto event = sized<gambol_event>();
        ASSERT_OK(gambol_client_copy_other(match.client, 0, match.remote.game.character));
        copied_hits +=
            gambol_character_event(match.remote.game.character, 0, &event) == GAMBOL_OK && event.value == 25 ? 1 : 0;
    }
    EXPECT_EQ(hit.body, bot_id);
    EXPECT_NEAR(glm::distance(match.server.from_c(hit.point), aimed_at + eye), match.server.state.radius, 0.01);
    EXPECT_LT(glm::distance(match.server.position_of(ghost), aimed_at), 0.005);
    EXPECT_TRUE(match.count("hit", bot_id) == 1 && copied_hits == 1);
    EXPECT_EQ(std::ranges::count(match.events, std::string_view("crushed"), &gambol_net_event::kind), 1);

    ASSERT_OK(gambol_seat_hide(match.seat, &bot_id, 1));
    match.play(60);
    EXPECT_EQ(match.status.other_count, 0);
}

/// A game in Unreal's convention with a crate that slides, and a number that only its server changes.
struct Yard {
    Yard() {
        crate.body.kind = BodyKind::dynamic;
        crate.body.handle = 55;
        crate.body.inverse_mass = 0.05F;
    }

    static Yard& of(void* user) { return *static_cast<Yard*>(user); }

    void slide() {
        crate.body.velocity *= 0.9F;
        crate.body.position += DVec3(crate.body.velocity * tick_length);
    }

    void push(const gambol_vec3& impulse) { crate.body.velocity.x += impulse.x * crate.body.inverse_mass; }

    gambol_net_options options() {
        return {
            .user = this,
            .before_step = [](void* user, gambol_character*, std::uint64_t, std::int32_t replaying) -> gambol_result {
                of(user).slide();
                of(user).replayed += replaying;
                return GAMBOL_OK;
            },
            .get_body = [](void* user, std::uint32_t index, gambol_moving_body* body) -> gambol_result {
                if (const Body& ours = of(user).crate.body; index == 0) {
                    *body = {.id = ours.id,
                             .handle = ours.handle,
                             .bounds = as<gambol_bounds>(Bounds{ours.position - 60.0, ours.position + 60.0}),
                             .placement = c_placement({ours.position, ours.rotation, ours.velocity})};
                }
                return GAMBOL_OK;
            },
            .set_body = [](void* user, const gambol_moving_body* body) -> gambol_result {
                of(user).crate.body.position = as<DVec3>(body->placement.position);
                of(user).crate.body.velocity = as<Vec3>(body->placement.velocity);
                return body->handle == 55 ? GAMBOL_OK : 1;
            },
            .push_body = [](void* user, std::uint64_t, const gambol_vec3* linear,
                            const gambol_vec3* angular) -> gambol_result {
                of(user).push(*linear);
                of(user).lever = angular->z / linear->x;
                return GAMBOL_OK;
            },
            .save_world = [](void* user, std::uint64_t, std::uint8_t* bytes, std::uint32_t,
                             std::uint32_t* length) -> gambol_result {
                *bytes = of(user).door;
                *length = of(user).claimed_length;
                return GAMBOL_OK;
            },
            .restore_world = [](void* user, std::uint64_t, const std::uint8_t* bytes,
                                std::uint32_t length) -> gambol_result {
                of(user).door = length == 1 ? *bytes : of(user).door;
                return GAMBOL_OK;
            },
            .check_world = [](void* user, std::uint64_t, const std::uint8_t* bytes, std::uint32_t length,
                              std::int32_t* agrees) -> gambol_result {
                *agrees = length == 1 && *bytes == of(user).door ? 1 : 0;
                return GAMBOL_OK;
            }};
    }

    MemoryWorld world;
    Thing& crate = world.box({800, 20, 61}, {60, 60, 60});
    std::uint8_t door = 0;
    std::uint32_t claimed_length = 1;
    int replayed = 0;
    float lever = 0; ///< Of the last push that another gave, about up.
};

TEST(CNet, SharesAPushedCrateAndAGamesOwnState) {
    Yard truth;
    Yard copy;
    Match match(unreal, callbacks_for(truth.world, nullptr), callbacks_for(copy.world, nullptr));
    match.start(truth.options(), copy.options());
    match.before_steps = [&] { truth.slide(); };
    match.before_record = [&] {
        for (std::uint32_t index = 0; index < match.bot_output.impulse_count; ++index) {
            auto impulse = sized<gambol_impulse>();
            ASSERT_OK(gambol_character_impulse(match.bot, index, &impulse));
            truth.push(impulse.impulse);
        }
    };
    match.play(100);
    match.bot_input = {.move = {0, 0.4F}};
    match.play(150);
    // It pushes along X, 20 cm to the -Y side of the centre.
    EXPECT_NEAR(copy.lever, 20, 0.5);
    auto drawn = as<gambol_dvec3>(copy.crate.body.position);
    ASSERT_OK(gambol_client_smooth_body(match.client, copy.crate.body.id, &drawn, at(gambol_quat{})));
    EXPECT_NEAR(drawn.x, copy.crate.body.position.x - copy.crate.body.velocity.x * tick_length / 2, 0.3);
    EXPECT_GT(copy.crate.body.velocity.x, 100);

    match.bot_input = {};
    truth.door = 3;
    match.play(120);
    EXPECT_GT(truth.crate.body.position.x, 900);
    EXPECT_LT(glm::distance(copy.crate.body.position, truth.crate.body.position), 0.5);
    EXPECT_EQ(copy.door, 3);
    const int replayed = copy.replayed;
    match.play(30);
    EXPECT_TRUE(replayed > 0 && copy.replayed == replayed);

    truth.claimed_length = 5000;
    match.server.game.run(1, match.taken);
    ASSERT_OK(gambol_seat_take_input(match.seat, &match.taken));
    ASSERT_OK(gambol_seat_report(match.seat, match.server.game.character, &match.taken));
    EXPECT_TRUE(fails(gambol_seat_packet(match.seat, nullptr, 0, at(std::uint32_t{})), "it has 5000 bytes",
                      GAMBOL_ERROR_CALLBACK));
}

TEST(CNet, AClientsCallbacksMoveMeshesAndChangeItsCharacterAsTheServerDoes) {
    Match match;
    const auto lift = [](void* user, gambol_character*, std::uint64_t tick, std::int32_t) {
        const gambol_placement rising{.position = {0, static_cast<double>(tick) * tick_length, 0},
                                      .velocity = {0, 1, 0}};
        return gambol_world_place_mesh(static_cast<gambol_world*>(user), 1, &rising);
    };
    const auto spring = [](void*, gambol_character* character, std::uint64_t tick, std::int32_t) -> gambol_result {
        return tick == 150 ? gambol_character_launch(character, at(gambol_vec3{0, 6, 0})) : GAMBOL_OK;
    };
    for (Twins* side : {&match.server, &match.remote}) {
        side->add_box(1, {0, -0.25F, 0}, {2, 0.25F, 2}, true);
    }
    match.start({}, {.user = match.remote.game.world, .before_step = lift, .after_step = spring});
    const Game& game = match.server.game;
    match.before_steps = [&] { ASSERT_OK(lift(game.world, nullptr, game.state().tick + 1, 0)); };
    match.after_steps = [&] { ASSERT_OK(spring(nullptr, game.character, game.state().tick, 0)); };
    match.play(240);
    EXPECT_NEAR(game.state().position.y, 4, 0.05);
    EXPECT_TRUE(match.status.connected != 0 && match.corrections == 0);
    EXPECT_GE(match.count("land", 0), 1);
}

TEST(CNet, AClientRecoversFromCallbacksThatFail) {
    bool broken = false;
    Match match(godot, {}, failing_while(broken));
    struct Meddler {
        Match& match;
        std::function<gambol_result(gambol_character*)> act = [](gambol_character*) { return GAMBOL_OK; };
    } meddler{match};
    match.start(
        {}, {.user = &meddler, .after_step = [](void* user, gambol_character* character, std::uint64_t, std::int32_t) {
                 return static_cast<Meddler*>(user)->act(character);
             }});
    match.play(120, {.move = {1, 0}});
    const gambol_input input = match.remote.to_c({.move = {1, 0}});
    const auto advance_fails = [&](const char* cause) {
        match.serve();
        return fails(gambol_client_advance(match.client, &input), cause, GAMBOL_ERROR_CALLBACK);
    };
    broken = true;
    EXPECT_TRUE(advance_fails("it returned 99"));
    broken = false;
    const auto harmless = std::exchange(meddler.act, [](gambol_character*) -> gambol_result { throw 1; });
    EXPECT_TRUE(advance_fails("the after_step callback failed: it threw"));
    meddler.act = [&](gambol_character* own) { return gambol_character_step(own, &input, tick_length, nullptr); };
    EXPECT_TRUE(advance_fails("it stepped the character"));
    meddler.act = [&](gambol_character*) {
        EXPECT_TRUE(fails(gambol_client_advance(match.client, &input), "from inside a callback"));
        return 5;
    };
    EXPECT_TRUE(advance_fails("it returned 5"));
    meddler.act = harmless;
    match.play(90);
    EXPECT_GT(match.corrections, 0);
    EXPECT_EQ(match.error(), 0);
}

TEST(CNet, ButtonsThatDoNotExistCannotFailAServersStep) {
    Match match;
    match.start();
    net::Client cheat([](State& state, const Input&) {
        ++state.tick;
        return Output{};
    });
    for (int tick = 0; tick < 60; ++tick) {
        match.serve();
        ASSERT_EQ(cheat.receive(std::as_bytes(std::span(match.sent_down))).error, "");
        cheat.advance({.held = Buttons::all()});
        const net::Bytes packet = cheat.packet();
        ASSERT_OK(gambol_seat_receive(match.seat, reinterpret_cast<const std::uint8_t*>(packet.data()),
                                      static_cast<std::uint32_t>(packet.size())));
    }
    EXPECT_NE(match.taken.held & GAMBOL_BUTTON_GAME_16, 0);
}

TEST(CNet, RefusesBadArgumentsAndPackets) {
    Match match(unreal);
    gambol_world* world = match.server.game.world;
    gambol_character* player = match.server.game.character;
    const std::pair<gambol_net_options, const char*> bad[] = {
        {{.dt = not_a_number}, "options->dt is not finite"},
        {{.dt = 1}, "options->dt must be from 0.0001 to 0.25"},
        {{.dt = 1e-7F, .buffer = 1e-6F}, "options->dt must be from"},
        {{.buffer = 3}, "options->history must be longer"},
        {{.budget = 5}, "options->budget"},
        {{.snap_distance = -1}, "options->snap_distance is negative"},
        {{.get_body = Yard().options().get_body}, "options->set_body is null"}};
    for (const auto& [options, cause] : bad) {
        EXPECT_TRUE(fails(
            gambol_client_create(match.server.game.profile, world, at(sized(options)), match.client.out()), cause));
    }
    EXPECT_TRUE(fails(gambol_roster_create(world, at(gambol_net_options{}), match.roster.out()), "options->size",
                      GAMBOL_ERROR_SIZE));
    const auto endless = [](void*, std::uint32_t, gambol_moving_body* body) -> gambol_result {
        body->id = 1;
        return GAMBOL_OK;
    };
    ASSERT_OK(gambol_roster_create(world, at(sized(gambol_net_options{.get_body = endless})), match.roster.out()));
    EXPECT_TRUE(fails(gambol_roster_record(match.roster), "past the last", GAMBOL_ERROR_CALLBACK));

    match.start();
    gambol_client* client = match.client;
    gambol_seat* seat = match.seat;
    std::uint32_t length = 0;
    EXPECT_TRUE(fails(gambol_seat_packet(seat, nullptr, 0, &length), "capacity is 0", GAMBOL_ERROR_SIZE));
    EXPECT_EQ(packet_of(seat, gambol_seat_packet).size(), length);
    EXPECT_TRUE(fails(gambol_client_copy_own(client, GAMBOL_OWN_DRAWN, player), "has not started"));
    match.play(100);
    EXPECT_TRUE(fails(gambol_client_receive(client, match.sent_down.data(), 3), "cut short", GAMBOL_ERROR_DATA));
    EXPECT_TRUE(fails(gambol_seat_receive(seat, match.sent_down.data(), 9), "wrong kind", GAMBOL_ERROR_DATA));
    EXPECT_TRUE(fails(gambol_seat_receive(seat, nullptr, 9), "bytes is null"));
    EXPECT_TRUE(fails(gambol_seat_take_input(seat, at(gambol_input{})), "input->size", GAMBOL_ERROR_SIZE));
    EXPECT_TRUE(
        fails(gambol_client_advance(client, at(sized(gambol_input{.move = {not_a_number, 0}}))), "input->move"));
    EXPECT_TRUE(fails(gambol_client_update_view(client, tick_length, not_a_number), "alpha is not finite"));
    EXPECT_TRUE(fails(gambol_client_copy_own(client, 3, player), "which is 3"));
    EXPECT_TRUE(fails(gambol_client_copy_other(client, 1, player), "the number of others is 1"));
    EXPECT_TRUE(fails(gambol_roster_add(match.roster, match.remote.game.character, &match.taken), "another world"));
    OwnedCharacter newcomer;
    match.server.spawn(newcomer, 9, {});
    EXPECT_TRUE(fails(gambol_seat_report(seat, newcomer, &match.taken), "the state is of tick 0"));
    match.play(30, {.move = {1, 0}});
    match.play(60);
    EXPECT_TRUE(match.corrections == 0 && match.error() == 0);

    ASSERT_OK(gambol_roster_add(match.roster, newcomer, &match.taken));
    EXPECT_TRUE(fails(gambol_roster_add(match.roster, newcomer, &match.taken), "two characters have the id 9"));
    const Input rough{.move = {0.123F, 0}, .look = {12.345678F, 3.21F}};
    gambol_input input = match.server.to_c(rough);
    ASSERT_OK(gambol_input_quantize(world, &input));
    EXPECT_TRUE(same_bytes(input, match.server.to_c(net::quantize(rough))));
    match.roster.reset();
    EXPECT_OK(gambol_seat_cast_ray(seat, at(sized<gambol_ray>()), at(sized<gambol_hit>())));
}

} // namespace
} // namespace gambol::test::net_test
