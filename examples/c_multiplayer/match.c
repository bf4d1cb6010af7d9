/* A server, and a client that predicts its player. An array stands in for a line that is slow and loses packets. */
#include <gambol_net.h>

#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) ((call) == GAMBOL_OK ? (void)0 : (fprintf(stderr, "%s\n", gambol_last_error()), exit(EXIT_FAILURE)))

enum { TICKS_EACH_WAY = 5 };
static const float dt = 1.0F / 60;

struct Packet {
    uint32_t length; /* 0 if there is none. */
    uint8_t bytes[GAMBOL_MAX_PACKET_BYTES];
};

/* A bad packet is no reason to stop. */
static void report(gambol_result received) {
    if (received != GAMBOL_OK) {
        fprintf(stderr, "%s\n", gambol_last_error());
    }
}

static void serve(gambol_roster* roster, gambol_seat* seat, gambol_character* player, const struct Packet* in,
                  struct Packet* out) {
    gambol_input input = {.size = sizeof input};
    if (in->length > 0) {
        report(gambol_seat_receive(seat, in->bytes, in->length));
    }
    CHECK(gambol_seat_take_input(seat, &input));
    CHECK(gambol_character_step(player, &input, dt, NULL));
    CHECK(gambol_seat_report(seat, player, &input));
    CHECK(gambol_roster_add(roster, player, &input));
    CHECK(gambol_roster_record(roster));
    CHECK(gambol_seat_packet(seat, out->bytes, sizeof out->bytes, &out->length));
}

static void play(gambol_client* client, gambol_character* drawn, const gambol_input* input, const struct Packet* in,
                 struct Packet* out) {
    gambol_client_status status = {.size = sizeof status};
    if (in->length > 0) {
        report(gambol_client_receive(client, in->bytes, in->length));
    }
    CHECK(gambol_client_advance(client, input));
    CHECK(gambol_client_packet(client, out->bytes, sizeof out->bytes, &out->length));

    CHECK(gambol_client_update_view(client, dt, 1));
    CHECK(gambol_client_get_status(client, &status));
    if (status.started) {
        CHECK(gambol_client_copy_own(client, GAMBOL_OWN_DRAWN, drawn));
    }

    for (uint32_t index = 0; index < status.event_count; ++index) {
        gambol_net_event event = {.size = sizeof event};
        CHECK(gambol_client_event(client, index, &event));
        printf("tick %d: %s\n", (int)event.tick, event.kind);
    }
}

static double distance_run(const gambol_character* character) {
    gambol_state state = {.size = sizeof state};
    CHECK(gambol_character_get_state(character, &state));
    return -state.position.z;
}

int main(void) {
    const gambol_vec3 corners[] = {{-100, 0, 100}, {100, 0, 100}, {0, 0, -100}};
    const gambol_mesh ground = {.size = sizeof ground, .vertices = corners, .vertex_count = 3};
    /* On two machines, each side would make the world and the profile. */
    gambol_world* world = NULL;
    gambol_profile* profile = NULL;
    CHECK(gambol_world_create(NULL, &world));
    CHECK(gambol_world_add_mesh(world, &ground));
    CHECK(gambol_profile_load("basic", &profile));

    gambol_character* player = NULL;
    gambol_roster* roster = NULL;
    gambol_seat* seat = NULL;
    CHECK(gambol_character_spawn(profile, world, NULL, &player));
    CHECK(gambol_roster_create(world, NULL, &roster));
    CHECK(gambol_seat_create(roster, player, &seat));

    gambol_client* client = NULL;
    gambol_character* drawn = NULL;
    CHECK(gambol_client_create(profile, world, NULL, &client));
    CHECK(gambol_character_spawn(profile, world, NULL, &drawn));

    static struct Packet up[TICKS_EACH_WAY];
    static struct Packet down[TICKS_EACH_WAY];
    for (int tick = 0; tick < 360; ++tick) {
        const int place = tick % TICKS_EACH_WAY;
        const struct Packet arriving = down[place];
        gambol_input input = {.size = sizeof input, .move = {0, tick < 300 ? 1.0F : 0}};
        input.pressed = tick == 150 ? GAMBOL_BUTTON_JUMP : 0;
        serve(roster, seat, player, &up[place], &down[place]);
        play(client, drawn, &input, &arriving, &up[place]);
        if (tick % 7 == 0) {
            up[place].length = down[place].length = 0;
        }
    }

    const double truth = distance_run(player);
    const double shown = distance_run(drawn);
    printf("It ran %.3f m on the server, and %.3f m on the screen.\n", truth, shown);
    gambol_client_destroy(client);
    gambol_seat_destroy(seat);
    gambol_roster_destroy(roster);
    gambol_character_destroy(drawn);
    gambol_character_destroy(player);
    gambol_profile_destroy(profile);
    gambol_world_destroy(world);
    return truth > 10 && shown > truth - 0.001 && shown < truth + 0.001 ? EXIT_SUCCESS : EXIT_FAILURE;
}
