#include "io/files.hpp"
#include "online/connection.hpp"
#include "online/server.hpp"
#include "support/trial.hpp"

#include <gambol/io/profile_file.hpp>

#include <list>

// Real sockets on loopback, with a clock that the test turns.
namespace gambol::test::server_test {
namespace {

using namespace app;

Scenario yard(const std::string& profile = "basic") {
    Scenario scenario{.profile = load_profile(profile), .level = Scene().floor().level({}), .spawn = Spawn{}};
    scenario.level.checkpoints = {{"Far", {30, 0, 30}}};
    return scenario;
}

struct Guest {
    Guest(Scenario played, const ConnectionOptions& options, double now)
        : scenario(std::move(played)), stage(scenario), connection(scenario, "mine", stage, options, now) {}

    Scenario scenario;
    Stage stage;
    Connection connection;
    Input input;
    std::string error;
};

struct Party {
    explicit Party(ServerOptions options = {}, Scenario scenario = yard()) {
        options.address.port = 0;
        options.log = [this](const std::string& line) { log += line + "\n"; };
        address = server.emplace(std::move(scenario), "yard", options).address();
    }

    Guest& join(Scenario scenario = yard(), const LineOptions& line = {}) {
        return guests.emplace_back(std::move(scenario), ConnectionOptions{address, 5, line}, now);
    }

    void run(double seconds) {
        for (const double end = now + seconds; now < end; now += 1.0 / 60) {
            if (server) {
                server->tick(now);
            }
            for (Guest& guest : guests) {
                try {
                    if (guest.error.empty()) {
                        guest.connection.tick(guest.input, now);
                    }
                } catch (const std::runtime_error& error) {
                    guest.error = error.what();
                }
            }
        }
    }

    std::string log;
    std::optional<Server> server;
    Address address;
    std::list<Guest> guests;
    double now = 0;
};

TEST(Server, ShowsTwoPlayersToEachOtherOverABadLine) {
    Party party;
    EXPECT_EQ(party.address.host, "127.0.0.1");
    Guest& first = party.join(yard(), {.lag = 0.15, .jitter = 0.03, .loss = 0.05});
    Guest& second = party.join();
    party.run(3);
    second.connection.respawn(0);
    party.run(1);
    first.connection.client().take_corrections();
    first.input = toward(0);
    party.run(2);
    first.input = {};
    party.run(1);
    const net::Client& client = first.connection.client();
    EXPECT_EQ(first.connection.client().take_corrections().size(), 0U);
    EXPECT_NEAR(client.state().position.z, -10, 0.5);
    ASSERT_EQ(client.server_others().size(), 1U);
    EXPECT_LT(glm::distance(client.server_others()[0].position, DVec3(30, 0, 30)), 0.01);
    EXPECT_LT(glm::distance(second.connection.client().server_others()[0].position, client.state().position), 0.004);
    party.guests.pop_back();
    party.run(0.5);
    EXPECT_TRUE(client.server_others().empty());
    EXPECT_TRUE(contains(party.log, " left; "));
}

TEST(Server, SeatsSixtyFourAndSharesACrate) {
    Scenario scenario = yard();
    scenario.level.bodies.emplace_back(LevelBody{BoxShape{{3, 1.2F, 1.2F}}, {30, 0.6, 27}}).mass = 50;
    Party party({}, scenario);
    while (party.guests.size() < 64) {
        party.join(scenario);
    }
    party.run(0.2);
    const Guest& late = party.join(scenario);
    Guest& pusher = party.guests.front();
    pusher.connection.respawn(0);
    pusher.input = toward(0);
    party.run(0.3);
    EXPECT_TRUE(contains(late.error, "the server is full: it takes 64"));
    EXPECT_EQ(pusher.connection.client().server_others().size(), 63U);
    party.guests.erase(std::next(party.guests.begin(), 2), party.guests.end());
    party.run(2);
    pusher.input = {};
    party.run(2);
    EXPECT_LT(pusher.stage.pose(1).position.z, 26);
    EXPECT_EQ(party.guests.back().stage.pose(1).position, pusher.stage.pose(1).position);
}

TEST(Server, RefusesClearlyWhatDiffersButNotWhatOnlyShows) {
    Party party({.max_players = 1});
    Scenario moved = yard();
    moved.level.bodies[0].position.x += 0.001;
    Scenario tuned_up = yard();
    ASSERT_TRUE(tuned_up.profile.tuning.set("jump.height", 1.01).ok());
    Scenario restyled = yard();
    restyled.level.bodies[0].color = Vec3(1);
    ASSERT_TRUE(restyled.profile.tuning.set("camera.fov", 120.0).ok());
    const auto error_for = [&](Scenario scenario) {
        const Guest& guest = party.join(std::move(scenario));
        party.run(0.5);
        return guest.error;
    };
    EXPECT_TRUE(contains(error_for(moved), "the level differs: the server has 'yard', and you have 'mine'"));
    EXPECT_TRUE(
        contains(error_for(yard("climber")), "the profile differs: the server has 'basic', and you have 'climber'"));
    EXPECT_TRUE(contains(error_for(tuned_up), "you have another of that name"));
    EXPECT_EQ(error_for(restyled), "");
    EXPECT_TRUE(contains(error_for(yard()), "the server is full"));
}

TEST(Server, AnswersOnlyAWholeHelloAndRefusesAnotherVersion) {
    Party party;
    Socket stranger({"127.0.0.1"}, {});
    const auto answers_to = [&](const net::Bytes& bytes) {
        stranger.send({party.address, bytes}, party.now);
        party.run(0.1);
        return stranger.receive(party.now);
    };
    Message hello{.terms = terms_of(yard(), "yard")};
    hello.terms.version = "9.9";
    const net::Bytes whole = write_message(hello);
    const std::vector<Datagram> answers = answers_to(whole);
    ASSERT_EQ(answers.size(), 1U);
    EXPECT_TRUE(contains(read_message(answers[0].bytes)->reason, "the version differs"));
    EXPECT_LT(answers[0].bytes.size(), whole.size());
    EXPECT_TRUE(answers_to({whole.begin(), whole.end() - 1}).empty());
    EXPECT_TRUE(answers_to({}).empty());
    EXPECT_TRUE(answers_to(write_message({.kind = Message::Kind::inputs, .ticket = 1})).empty());
    EXPECT_EQ(party.log, "");
}

TEST(Server, TimesOutOnBothSidesAndSaysWhenItCloses) {
    Party party({.timeout = 1});
    Guest& silent = party.join();
    Guest& other = party.join();
    party.run(1);
    silent.error = "paused";
    party.run(1.2);
    EXPECT_TRUE(contains(party.log, "timed out"));
    silent.error.clear();
    party.run(0.2);
    EXPECT_TRUE(contains(silent.error, "heard nothing from you"));
    const Guest& unheard = party.join(yard(), {.loss = 1});
    party.run(5.1);
    EXPECT_TRUE(contains(unheard.error, "no server answered within 5 s"));
    party.server.reset();
    party.run(0.1);
    EXPECT_TRUE(contains(other.error, "the server has closed"));
}

TEST(Connection, KnowsAServerThatAnswersFromAnotherOfItsAddressesByTheNonce) {
    Socket asked({"127.0.0.2"}, {});
    Socket answering({"127.0.0.3", asked.address().port}, {});
    Guest guest(yard(), {asked.address()}, 0);
    EXPECT_FALSE(guest.connection.greet(1));
    const std::vector<Datagram> hellos = asked.receive(1);
    ASSERT_EQ(hellos.size(), 1U);
    const std::uint64_t nonce = read_message(hellos[0].bytes)->nonce;
    for (const std::uint64_t echoed : {nonce + 1, nonce}) {
        answering.send_at_once({hellos[0].peer, write_message({Message::Kind::welcome, echoed, 1})});
        EXPECT_EQ(guest.connection.greet(1), echoed == nonce);
    }
}

TEST(Addresses, AreReadOrRefused) {
    EXPECT_EQ(parse_address("localhost:80"), (Address{"localhost", 80}));
    EXPECT_EQ(parse_address("[::1]:65535").text(), "[::1]:65535");
    EXPECT_EQ(parse_address("127.0.0.1").port, default_port);
    for (const char* text : {"", ":80", "a:", "a:0", "a:65536", "a:-1", "a:8x", "[::1", "[::1]80", "::1"}) {
        EXPECT_THROW(parse_address(text), std::runtime_error) << text;
    }
}

} // namespace
} // namespace gambol::test::server_test
