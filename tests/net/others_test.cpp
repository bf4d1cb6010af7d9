#include "net/link.hpp"
#include "net/packets.hpp"
#include "net/tours.hpp"

#include <gambol/animation/animator.hpp>
#include <gambol/camera/camera.hpp>
#include <gambol/io/character_file.hpp>
#include <gambol/world/triangle_world.hpp>

#include <random>
#include <set>

namespace gambol::test::others_test {
namespace {

const TriangleWorld nothing;

State with_id(State state, BodyId id) {
    state.id = id;
    return state;
}

TEST(Others, OfEveryTourAreSmallAndBringEachEventOnceAsItIsDrawn) {
    for (const Tour& tour : played_tours()) {
        SCOPED_TRACE(tour.name);
        app::Stage stage(tour.scenario);
        Link link(stage.world(), bad_line, app::timing_of(tour.scenario));
        std::vector<TimedEvent> sent;
        std::size_t arrived = 0;
        for (std::size_t tick = 1; tick < tour.frames.size() + 30; ++tick) {
            const app::Frame& frame = tour.frames[std::min(tick, tour.frames.size() - 1)];
            const Output output = tick < tour.frames.size() ? frame.output : Output{};
            stage.seek(frame.state.tick, 1 / tour.scenario.tick_rate);
            ASSERT_EQ(link.roster.add(with_id(frame.state, 7), output).error, "");
            std::ranges::transform(output.events, std::back_inserter(sent),
                                   [&](const Event& event) { return TimedEvent{tick, event}; });
            link.tick();
            for (const net::OtherEvent& other : link.client.take_other_events()) {
                const auto& [when, event] = sent.at(arrived++);
                ASSERT_EQ(
                    std::tuple(other.character, other.tick, other.event.kind.text, other.event.value, other.event.body),
                    std::tuple(7U, when, event.kind.text, event.value, event.body));
                // Its first frames come in a rush, and a drawn state has the tick of the next packet.
                const double late =
                    static_cast<double>(link.client.drawn_others().at(0).tick) - static_cast<double>(when);
                ASSERT_TRUE(tick < 30 || (late >= 0 && late <= 3)) << late;
            }
        }
        EXPECT_EQ(arrived, sent.size());
        EXPECT_LE(link.seat.counts().view_bytes, 16 * link.seat.counts().views);
    }
}

TEST(Others, ArePosedAndFilmedAsTheirWholeStatesAre) {
    for (const Tour& tour : played_tours()) {
        SCOPED_TRACE(tour.name);
        const Profile& profile = tour.scenario.profile;
        app::Stage stage(tour.scenario);
        Link link(stage.world(), {}, app::timing_of(tour.scenario));
        const animation::Character character =
            tour.name == "manta" ? animation::make_manta() : animation::make_mannequin();
        std::array animators{animation::Animator(character), animation::Animator(character)};
        std::array cameras{Camera(profile), Camera(profile)};
        std::vector<double> joint_errors;
        std::vector<double> eye_errors;
        for (const app::Frame& frame : std::span(tour.frames).subspan(1)) {
            stage.seek(frame.state.tick, 1 / tour.scenario.tick_rate);
            ASSERT_EQ(link.roster.add(with_id(frame.state, 7)).error, "");
            link.tick();
            const std::array states{frame.state, link.client.server_others()[0]};
            ASSERT_EQ(net::validate(states[1]).error, "");
            ASSERT_LT(glm::distance(states[0].position, states[1].position), 0.0034);
            ASSERT_EQ(profile.appearance(states[0]).pose, profile.appearance(states[1]).pose);
            std::array<DVec3, 2> eyes{};
            for (std::size_t side = 0; side < 2; ++side) {
                animators[side].notice({.events = frame.output.events});
                animators[side].update(profile, stage.world(), states[side], link.timing.dt);
                eyes[side] =
                    cameras[side].update(stage.world(), states[side], states[side].look, link.timing.dt).position;
            }
            eye_errors.push_back(glm::distance(eyes[0], eyes[1]));
            using animation::Bone;
            for (const Bone bone : {Bone::head, Bone::left_hand, Bone::right_foot}) {
                joint_errors.push_back(glm::distance(animators[0].position_of(bone), animators[1].position_of(bone)));
            }
        }
        for (std::vector<double>* errors : {&joint_errors, &eye_errors}) {
            std::ranges::sort(*errors);
            EXPECT_LT((*errors)[errors->size() / 2], 0.006);
            // Now and then a foot takes the next stair.
            EXPECT_LT((*errors)[errors->size() * 99 / 100], 0.05);
        }
    }
}

TEST(Others, KeepTheirPrecisionAtAnySizeAndPlace) {
    for (const float scale : {0.02F, 0.1F, 1.0F, 20.0F}) {
        for (const double far : {0.0, -8388.608e3, 1e9}) {
            Link link(nothing, {});
            for (int tick = 0; tick < 20; ++tick) {
                State state = bystander(~BodyId{1}, DVec3(far, -far, 0) + DVec3(0.0731 * scale * (tick - 10)),
                                        Vec3(4.386F * scale));
                state.radius *= scale;
                state.height *= scale;
                ASSERT_EQ(link.roster.add(state).error, "");
                link.tick();
                const State& view = link.client.server_others()[0];
                ASSERT_EQ(view.id, state.id);
                ASSERT_LT(glm::distance(view.position, state.position), std::min(0.0034, 0.015 * state.radius))
                    << scale << ' ' << far;
                ASSERT_LT(glm::distance(view.velocity, state.velocity), 0.04 * scale);
                ASSERT_NEAR(view.height, state.height, 0.005 * state.height);
            }
        }
    }
}

TEST(Others, FitAnyBudgetNearestFirstAndNoneStarves) {
    for (const auto& [budget, count] : {std::pair<std::size_t, BodyId>{1200, 400}, {300, 64}}) {
        Link link(nothing, {}, {}, budget);
        std::map<BodyId, int> updates;
        for (int tick = 1; tick <= 240; ++tick) {
            // The farthest come first in the roster.
            for (BodyId id = count + 1; id >= 2; --id) {
                const double angle = 0.05 * tick + static_cast<double>(id);
                const Vec3 round(std::cos(angle), 0, std::sin(angle));
                ASSERT_EQ(link.roster
                              .add(bystander(id, DVec3(static_cast<double>(id) * 2, 0, 0) + DVec3(round / 2.0F), round))
                              .error,
                          "");
            }
            link.tick();
            ASSERT_LE(link.last_down.size(), budget);
            ASSERT_GT(link.last_down.size(), budget - 30);
            const std::span<const State> known = link.client.server_others();
            if (tick == 1) {
                ASSERT_GT(known.size(), 5U);
                ASSERT_EQ(std::ranges::max(known, {}, &State::id).id, known.size() + 1);
            }
            ASSERT_TRUE(tick < 30 || known.size() == count);
            for (const State& other : known) {
                ASSERT_LT(link.own.tick - other.tick, 30U);
                updates[other.id] += other.tick == link.own.tick ? 1 : 0;
            }
        }
        EXPECT_GT(updates[2], 1.5 * updates[count + 1]);
    }
}

TEST(Packets, StayInTheBudgetWhateverIsInThem) {
    std::mt19937 random(1);
    const auto scramble = [&](auto& bytes) {
        std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random()); });
    };
    Link link(nothing, {.lag = 1.2});
    link.own_events.assign(20, {events::land, 1, 1U << 30U});
    for (int tick = 0; tick < 300; ++tick) {
        scramble(link.own.game);
        scramble(link.own.active_variables);
        scramble(link.own.lasting_variables);
        Input input = toward(static_cast<float>(random() % 360));
        scramble(input.game.bytes);
        ASSERT_EQ(link.roster.add(bystander(2, DVec3(tick))).error, "");
        link.tick(input);
        ASSERT_LE(link.last_down.size(), net::default_budget);
        ASSERT_LE(link.last_up.size(), net::default_budget);
    }
    EXPECT_EQ(link.client.server_others().size(), 1U);
}

TEST(Others, ComeAndGoWithTheirOwnEventsAlone) {
    Link link(nothing, {.lag = 0.15, .jitter = 0.03, .loss = 0.3});
    Output shout;
    std::vector<std::pair<BodyId, float>> sent;
    std::vector<std::pair<BodyId, float>> arrived;
    for (int tick = 0; tick < 1200; ++tick) {
        // Each stays for 100 ticks, of which the middle ones are out of sight. So slots are used again.
        const BodyId id = 2 + tick / 150;
        const int age = tick % 150;
        const bool hidden = age >= 30 && age < 70;
        link.shows = [&](BodyId) { return !hidden; };
        if (age < 100) {
            shout.events.clear();
            shout.events.push_back({"shout", static_cast<float>(tick)});
            ASSERT_EQ(link.roster.add(bystander(id, DVec3(id, hidden ? 99 : 0, 0)), shout).error, "");
            if (!hidden) {
                sent.emplace_back(id, tick);
            }
        }
        link.tick();
        for (const net::OtherEvent& other : link.client.take_other_events()) {
            ASSERT_EQ(other.event.kind, Name("shout"));
            arrived.emplace_back(other.character, other.event.value);
        }
        const std::vector<State> drawn = link.client.drawn_others();
        for (const State& other : drawn) {
            ASSERT_EQ(other.position, DVec3(other.id, 0, 0));
        }
        if (age % 35 == 25) {
            ASSERT_EQ(drawn.size(), age == 25 || age == 95 ? 1U : 0U) << tick;
        }
    }
    EXPECT_EQ(arrived, sent);
}

TEST(Others, BringEveryEventHoweverBrieflyTheyAreThereAndSeldomTheServerSends) {
    for (const Tick send_every : {1, 2, 3}) {
        Link link(nothing, {.lag = 0.15, .jitter = 0.03, .loss = 0.3}, {}, send_every == 2 ? SIZE_MAX : 1200);
        link.send_every = send_every;
        std::mt19937 random(2);
        std::multiset<std::pair<BodyId, Tick>> sent;
        std::multiset<std::pair<BodyId, Tick>> arrived;
        Output shout;
        shout.events.push_back({"shout"});
        for (Tick tick = 1; tick < 500; ++tick) {
            // One flickers, and each of the rest lives for a tick.
            for (const BodyId id : {BodyId{2}, 100 + tick}) {
                if (tick > 10 && tick < 400 && random() % 3 == 0) {
                    ASSERT_EQ(link.roster.add(bystander(id, DVec3(1)), shout).error, "");
                    sent.emplace(id, tick);
                }
            }
            link.tick();
            for (const net::OtherEvent& other : link.client.take_other_events()) {
                arrived.emplace(other.character, other.tick);
            }
        }
        EXPECT_TRUE(arrived == sent) << send_every << ": " << arrived.size() << " of " << sent.size();
    }
}

TEST(Others, WithMoreEventsThanFitKeepNobodyWaiting) {
    Link link(nothing, bad_line, {}, 400);
    std::size_t sent = 0;
    std::size_t arrived = 0;
    for (int tick = 0; tick < 500; ++tick) {
        link.up_works = tick < 100 || tick > 160;
        for (BodyId id = 2; id < 12; ++id) {
            Output output;
            if (id < 5 && tick % 3 == 0 && tick > 10 && tick < 400) {
                output.events.push_back({"shout", static_cast<float>(++sent) / 7, sent});
            }
            ASSERT_EQ(link.roster.add(bystander(id, DVec3(tick)), output).error, "");
        }
        link.tick();
        arrived += link.client.take_other_events().size();
        for (const State& other : link.client.server_others()) {
            ASSERT_LT(link.own.tick - other.tick, 40U);
        }
    }
    EXPECT_EQ(arrived, sent);
}

TEST(Packets, FromTheFarFutureDoNotStopAClientForGood) {
    Link link(nothing);
    ASSERT_EQ(link.client.receive(net::Seat({.tick = 1'000'000}).packet()).error, "");
    for (int tick = 0; tick < 300; ++tick) {
        link.tick();
    }
    EXPECT_TRUE(link.client.connected());
    EXPECT_NEAR(static_cast<double>(link.client.state().tick), 310, 5);
}

TEST(Roster, RefusesAStateWithoutAnIdOfItsOwn) {
    net::Roster roster(nothing);
    EXPECT_NE(roster.add({}).error.find("has no id"), std::string::npos);
    EXPECT_EQ(roster.add({.id = 4}).error, "");
    EXPECT_NE(roster.add({.id = 4}).error.find("two characters have the id 4"), std::string::npos);
    roster.record();
    EXPECT_EQ(roster.add({.id = 4}).error, "");
}

TEST(Packets, ThatAreCutShortChangeNothing) {
    Link link(nothing, {.loss = 1});
    Output output;
    output.events.push_back({events::jump, 3});
    ASSERT_EQ(link.roster.add(bystander(2, {1, 2, 3}), output).error, "");
    link.tick();
    const net::ByteView whole = link.last_down;
    for (std::size_t size = whole.size() - link.seat.counts().view_bytes + 1; size < whole.size(); ++size) {
        EXPECT_NE(link.client.receive(whole.first(size)).error, "");
        EXPECT_FALSE(link.client.started());
    }
    EXPECT_EQ(link.client.receive(whole).error, "");
    EXPECT_EQ(link.client.receive(whole).error, "");
    EXPECT_EQ(link.client.take_other_events().size(), 1U);
}

/// A game's own world: one number.
struct Counter final : net::SharedWorld {
    Status restore(const State& own, net::ByteView bytes) override {
        restored.emplace_back(own.tick, std::to_integer<Tick>(bytes[0]));
        return {};
    }

    std::vector<std::pair<Tick, Tick>> restored;
};

TEST(SharedWorld, IsRestoredBeforeEachReplay) {
    Counter counter;
    Link link(nothing, bad_line, {}, net::default_budget, &counter);
    while (link.own.tick < 200) {
        link.attached = {static_cast<std::byte>(link.own.tick + 1)};
        link.tick();
    }
    EXPECT_GT(counter.restored.size(), 100U);
    for (const auto& [tick, number] : counter.restored) {
        EXPECT_EQ(tick, number);
    }
    EXPECT_EQ(link.predicted, link.client.state().tick - counter.restored.front().first)
        << "each tick has one first run";
    EXPECT_GT(link.replayed, 1000U);
    EXPECT_EQ(link.client.take_corrections().size(), 0U);
    EXPECT_EQ(link.seat.attach(net::Bytes(link.seat.room())).error, "");
    EXPECT_NE(link.seat.attach(net::Bytes(link.seat.room() + 1)).error.find("but there is room for"),
              std::string::npos);
}

/// The other runs along X, a metre in each tick. Returns how many ticks back the server takes the client to see it.
double ticks_rewound(Link& link) {
    while (link.own.tick < 400) {
        EXPECT_EQ(link.roster.add(bystander(2, {link.own.tick + 1, 0, 0}, {60, 0, 0})).error, "");
        link.tick();
    }
    return 400 - link.seat.seen(nothing).others.at(0).position.x;
}

TEST(LagCompensation, GoesNoFurtherBackThanItsLimit) {
    Link honest(nothing);
    EXPECT_NEAR(ticks_rewound(honest), 0.35 * 60, 3);
    Link slow(nothing, {.lag = 0.8}, {.rewind = 0.3F});
    EXPECT_NEAR(ticks_rewound(slow), 0.3 * 60, 0.01);
    for (const bool confirms : {false, true}) {
        Link cheat(nothing);
        cheat.meddle = [&](const net::Bytes& bytes) {
            net::detail::InputPacket packet;
            EXPECT_EQ(read_packet(bytes, packet).error, "");
            if (confirms) {
                std::ranges::for_each(packet.commands,
                                      [](auto& command) { command.others_ago = command.own_ago = UINT16_MAX; });
            } else if (cheat.own.tick > 200) {
                packet.snapshot.reset();
            }
            return write_packet(packet, net::default_budget);
        };
        EXPECT_NEAR(ticks_rewound(cheat), confirms ? 0.5 * 60 : 0.35 * 60, confirms ? 0.01 : 3);
        EXPECT_GE(cheat.seat.seen(nothing).own.tick + 5, 400U);
    }
}

TEST(LagCompensation, JudgesAShotAsItWasAimedThoughItIsLateOrFollowsAnOutage) {
    for (const bool outage_down : {false, true}) {
        Link link(nothing, {.lag = 0.05});
        link.shows = [](BodyId id) { return id != 3; };
        double aimed_at = 0;
        int shots = 0;
        for (Tick tick = 1; tick < 300; ++tick) {
            link.down_works = !outage_down || tick < 140 || tick > 190;
            link.up_works = outage_down || tick < 200 || tick > 210;
            ASSERT_EQ(link.roster.add(bystander(2, {0.1 * static_cast<double>(tick), 0, 0}, {6, 0, 0})).error, "");
            ASSERT_EQ(link.roster.add(bystander(3, DVec3(0))).error, "");
            aimed_at = tick == 200 ? link.client.drawn_others().at(0).position.x : aimed_at;
            link.tick(tick == 200 ? Input{.look = {10, 0}, .pressed = {Button::game_1}, .game = GameInput::of(77)}
                                  : Input{});
            if (link.taken.pressed.has(Button::game_1)) {
                ++shots;
                EXPECT_EQ(link.taken.game.as<int>(), 77);
                const net::Seen seen = link.seat.seen(nothing);
                EXPECT_EQ(seen.own.look.yaw, 10);
                ASSERT_EQ(seen.others.size(), 1U) << "the hidden one is no target";
                EXPECT_NEAR(seen.others[0].position.x, aimed_at, 0.02);
            }
        }
        EXPECT_EQ(shots, 1);
    }
}

TEST(LagCompensation, CastsARayAtCapsulesWhicheverWayIsUp) {
    for (const Vec3& up : {Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(0, -0.6F, 0.8F)}) {
        std::array states{bystander(9, {1e6 + 9, 0, 0}), bystander(5, {1e6 + 5, 0, 0})};
        states[0].up = states[1].up = up;
        const auto at_height = [&](double height) {
            return net::cast_ray(states, DVec3(1e6, 0, 0) + DVec3(up) * height, {20, 0, 0});
        };
        EXPECT_EQ(at_height(1)->body, 5U);
        EXPECT_NEAR(at_height(1)->point.x, 1e6 + 4.7, 1e-5);
        EXPECT_NEAR(at_height(1)->normal.x, -1, 1e-5);
        EXPECT_NEAR(at_height(1.74)->point.x, 1e6 + 5 - 0.18, 1e-5);
        EXPECT_FALSE(at_height(1.81));
        EXPECT_FALSE(at_height(-0.01));
        EXPECT_FALSE(net::cast_ray(states, DVec3(1e6, 0, 0) + DVec3(up), {4, 0, 0}));
        EXPECT_NEAR(net::cast_ray(states, states[0].position + DVec3(up * 3.0F), up * -2.0F)->fraction, 0.6, 1e-5);
        EXPECT_EQ(net::cast_ray(states, states[0].position + DVec3(up), {20, 0, 0})->fraction, 0) << "from inside";
    }
}

} // namespace
} // namespace gambol::test::others_test
