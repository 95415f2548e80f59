// Every call, used rightly and wrongly. It runs under valgrind.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ca2rve.h"

#define HOLDS(claim) holds(claim, #claim, __LINE__)
#define GIVES(status, call) holds((call) == CA2RVE_STATUS_##status, #call, __LINE__)

static const char *const EMPTY = "input = 'grid:2:200'\nvehicles = 0\nthreads = 1";
static const char *const SPAWN = "spawn = { name = 'a', lane = '0.0-1.0_0', at = 10 }";
static const Ca2rveVector ZERO = {0, 0, 0};

static void holds(bool claim, const char *text, int line) {
    if (!claim) {
        fprintf(stderr, "line %d: %s (the last error: %s)\n", line, text, ca2rve_error());
        exit(1);
    }
}

static uint64_t hash_of(Ca2rveSimulation simulation) {
    uint64_t hash;
    GIVES(OK, ca2rve_state_hash(simulation, &hash));
    return hash;
}

static void bad_input_is_refused_with_a_message(void) {
    Ca2rveSimulation simulation = 77;
    GIVES(BAD_INPUT, ca2rve_new("vehicels = 3", NULL, &simulation));
    HOLDS(strstr(ca2rve_error(), "`vehicles`") && simulation == 77);
    GIVES(BAD_INPUT, ca2rve_new("\xff", NULL, &simulation));
    GIVES(BAD_INPUT, ca2rve_new("", &(Ca2rveSpace){.axes = 9}, &simulation));
    GIVES(BAD_INPUT, ca2rve_restore((const uint8_t *)"CA2RVE", 6, 1, NULL, &simulation));
    GIVES(OK, ca2rve_new(EMPTY, NULL, &simulation));
    uint64_t before = hash_of(simulation), id;
    const char *json;
    GIVES(BAD_INPUT, ca2rve_advance(simulation, NAN));
    GIVES(BAD_INPUT, ca2rve_command(simulation, "{\"fly\": 1}"));
    GIVES(BAD_INPUT, ca2rve_add_player(simulation, "me", 99, ZERO, 0, &id));
    GIVES(BAD_INPUT, ca2rve_set_observers(simulation, &ZERO, 1));
    GIVES(UNKNOWN_AGENT, ca2rve_explain(simulation, 5, &json));
    GIVES(UNKNOWN_AGENT, ca2rve_find(simulation, "nobody", &id));
    GIVES(NULL_POINTER, ca2rve_new(NULL, NULL, &simulation));
    GIVES(NULL_POINTER, ca2rve_new("", NULL, NULL));
    GIVES(NULL_POINTER, ca2rve_add_player(simulation, "me", CA2RVE_KIND_CAR, ZERO, 0, NULL));
    GIVES(NULL_POINTER, ca2rve_add_prop(simulation, ZERO, 0, (Ca2rveVector){1, 1, 1}, NULL));
    GIVES(NULL_POINTER, ca2rve_poses(simulation, NULL, 4, &(size_t){0}));
    GIVES(NULL_POINTER, ca2rve_events(simulation, NULL));
    GIVES(NULL_POINTER, ca2rve_bake_visibility(simulation, NULL, NULL, 50, 100));
    HOLDS(hash_of(simulation) == before);
    GIVES(OK, ca2rve_free(simulation));
}

static void stale_and_foreign_handles_are_refused(void) {
    Ca2rveSimulation gone, next;
    Ca2rveIndividual guard;
    GIVES(OK, ca2rve_new(EMPTY, NULL, &gone));
    GIVES(OK, ca2rve_free(gone));
    GIVES(OK, ca2rve_new(EMPTY, NULL, &next));
    GIVES(OK, ca2rve_individual_new("", NULL, &guard));
    GIVES(BAD_HANDLE, ca2rve_step(0));
    GIVES(BAD_HANDLE, ca2rve_step(gone));
    GIVES(BAD_HANDLE, ca2rve_free(gone));
    GIVES(BAD_HANDLE, ca2rve_step(guard));
    GIVES(BAD_HANDLE, ca2rve_individual_free(next));
    GIVES(OK, ca2rve_free(next));
    GIVES(OK, ca2rve_individual_free(guard));
}

static void a_driver_stops_for_a_player_and_can_be_taken_over(void) {
    Ca2rveSimulation simulation;
    uint64_t car, player, thing;
    Ca2rvePose poses[2] = {0};
    size_t count;
    const char *json;
    const double east = 1.5707963;
    GIVES(OK, ca2rve_new(EMPTY, &(Ca2rveSpace){CA2RVE_AXES_UNITY, {10, 0, 0}}, &simulation));
    GIVES(OK, ca2rve_command(simulation, SPAWN));
    GIVES(NO_ROOM, ca2rve_command(simulation, "spawn = { name = 'b', lane = '0.0-1.0_0', at = 10 }"));
    GIVES(OK, ca2rve_find(simulation, "a", &car));
    GIVES(OK, ca2rve_add_player(simulation, "me", CA2RVE_KIND_BUS, (Ca2rveVector){50, 0, -1.75}, east, &player));
    GIVES(OK, ca2rve_advance(simulation, 7));
    GIVES(OK, ca2rve_poses(simulation, poses, 1, &count));
    HOLDS(count == 2 && poses[1].id == 0);
    GIVES(OK, ca2rve_poses(simulation, poses, 2, &count));
    HOLDS(poses[0].id == car && poses[0].position.x > 20 && poses[0].position.x < 42);
    HOLDS(fabs(poses[0].yaw - east) < 0.01 && poses[0].level == CA2RVE_LEVEL_COGNITIVE);
    HOLDS(poses[1].kind == CA2RVE_KIND_BUS && poses[1].is_player && poses[1].position.x == 50);
    GIVES(OK, ca2rve_explain(simulation, car, &json));
    HOLDS(strstr(json, "\"percepts\":[{"));
    GIVES(OK, ca2rve_remove(simulation, player));

    GIVES(OK, ca2rve_take_over(simulation, car));
    GIVES(OK, ca2rve_move_player(simulation, car, (Ca2rveVector){100, 0, -1.75}, east, 0));
    GIVES(OK, ca2rve_step(simulation));
    GIVES(OK, ca2rve_hand_back(simulation, car));
    GIVES(OK, ca2rve_add_obstacle(simulation, (Ca2rveVector){150, 0, -1.75}, 4, 2, &thing));
    GIVES(OK, ca2rve_add_prop(simulation, (Ca2rveVector){50, 0, 20}, 0, (Ca2rveVector){9, 9, 6}, &thing));
    GIVES(OK, ca2rve_poses(simulation, poses, 2, &count));
    HOLDS(!poses[0].is_player && fabs(poses[0].position.x - 100) < 0.5 && poses[1].kind == CA2RVE_KIND_OBSTACLE);
    GIVES(OK, ca2rve_summary(simulation, &json));
    HOLDS(strstr(json, "\"collisions\":0"));
    GIVES(OK, ca2rve_lanes(simulation, &json));
    HOLDS(strstr(json, "\"name\":\"0.0-1.0_0\""));
    GIVES(OK, ca2rve_free(simulation));
}

static bool frees_its_caller(void *simulation, const Ca2rveRay *ray) {
    Ca2rveStatus status = ca2rve_step(*(Ca2rveSimulation *)simulation);
    HOLDS(status == CA2RVE_STATUS_BUSY || status == CA2RVE_STATUS_BAD_HANDLE);
    HOLDS(ray->target == UINT64_MAX);
    ca2rve_free(*(Ca2rveSimulation *)simulation);
    return false;
}

static void a_snapshot_goes_on_alike_and_a_callback_cannot_pull_the_rug(void) {
    Ca2rveSimulation first, second;
    const uint8_t *bytes;
    const char *json;
    size_t length;
    double time;
    const char *options = "input = 'grid:2:100'\nvehicles = 4\nlevel = 'mesoscopic'\nfog = 50\nthreads = 1";
    GIVES(OK, ca2rve_new(options, NULL, &first));
    GIVES(OK, ca2rve_warnings(first, &json));
    HOLDS(strstr(json, "fog has no effect"));
    GIVES(OK, ca2rve_set_observers(first, &ZERO, 1));
    GIVES(OK, ca2rve_snapshot(first, &bytes, &length));
    GIVES(OK, ca2rve_restore(bytes, length, 1, NULL, &second));
    GIVES(OK, ca2rve_advance(first, 1.95));
    GIVES(OK, ca2rve_advance(second, 2));
    GIVES(OK, ca2rve_time(first, &time));
    HOLDS(hash_of(first) == hash_of(second) && fabs(time - 1.95) < 1e-9);
    GIVES(OK, ca2rve_bake_visibility(first, frees_its_caller, &first, 100, 100));
    GIVES(BAD_HANDLE, ca2rve_step(first));
    GIVES(OK, ca2rve_lights(second, NULL, 0, &length));
    HOLDS(length == 0);
    GIVES(OK, ca2rve_free(second));
}

static void an_individual_hears_and_survives_a_snapshot(void) {
    Ca2rveIndividual guard, copy;
    Ca2rveThing bell = {.id = 4, .position = {-5, 0, 0}, .saliency = 1, .loudness = 70, .category = 3};
    Ca2rvePercept percept;
    Ca2rveState state;
    const uint8_t *bytes;
    size_t count;
    GIVES(OK, ca2rve_individual_new("{\"profile\": [0, 0, 0, 0.5, 0]}", NULL, &guard));
    GIVES(NULL_POINTER, ca2rve_individual_update(guard, 0.1, ZERO, 0, NULL, 1, NULL, NULL));
    for (int frame = 0; frame < 20; frame++) {
        GIVES(OK, ca2rve_individual_update(guard, 0.1, ZERO, 0, &bell, 1, NULL, NULL));
    }
    GIVES(OK, ca2rve_individual_feel(guard, 2, 0));
    GIVES(OK, ca2rve_individual_snapshot(guard, &bytes, &count));
    GIVES(OK, ca2rve_individual_restore(bytes, count, &copy));
    GIVES(OK, ca2rve_individual_percepts(copy, &percept, 1, &count));
    HOLDS(count == 1 && percept.id == 4 && percept.category == 3 && percept.sense == CA2RVE_SENSE_HEARING);
    GIVES(OK, ca2rve_individual_state(copy, &state));
    HOLDS(state.negative > 0 && state.positive == 0 && state.profile[3] < 0.5);
    GIVES(OK, ca2rve_individual_free(guard));
    GIVES(OK, ca2rve_individual_free(copy));
}

static void hosts_calls_refuse_what_is_null_or_out_of_range(void) {
    Ca2rveSimulation simulation;
    Ca2rveIndividual guard;
    Ca2rveAnimation animation;
    uint64_t id;
    size_t count;
    GIVES(OK, ca2rve_new(EMPTY, NULL, &simulation));
    GIVES(OK, ca2rve_command(simulation, SPAWN));
    GIVES(OK, ca2rve_find(simulation, "a", &id));
    GIVES(BAD_INPUT, ca2rve_attach_chassis(simulation, id, "grip = 0"));
    GIVES(BAD_INPUT, ca2rve_attach_chassis(simulation, id, "gripe = 3"));
    GIVES(NULL_POINTER, ca2rve_attach_chassis(simulation, id, NULL));
    GIVES(BAD_INPUT, ca2rve_report_bodies(simulation, &(Ca2rveBodyState){.id = id}, 1));
    GIVES(NULL_POINTER, ca2rve_report_bodies(simulation, NULL, 1));
    GIVES(NULL_POINTER, ca2rve_sight_rays(simulation, NULL, 9, &count));
    GIVES(BAD_INPUT, ca2rve_answer_rays(simulation, &(uint8_t){1}, 1));
    GIVES(BAD_INPUT, ca2rve_set_indicator(simulation, id, 2));
    GIVES(UNKNOWN_AGENT, ca2rve_report_contact(simulation, id, 77));
    GIVES(OK, ca2rve_report_contact(simulation, id, UINT64_MAX));
    GIVES(OK, ca2rve_animations(simulation, &animation, 1, &count));
    HOLDS(count == 1 && animation.rotation[3] == 1 && animation.activity == CA2RVE_ACTIVITY_CRASHED);
    HOLDS(animation.has_hazard_lights && sizeof(Ca2rvePose) == 72);
    GIVES(OK, ca2rve_free(simulation));
    GIVES(OK, ca2rve_individual_new("", NULL, &guard));
    GIVES(NULL_POINTER, ca2rve_individual_be_hit(guard, NULL));
    GIVES(BAD_INPUT, ca2rve_individual_be_told(guard, &(Ca2rvePercept){.age = NAN}));
    GIVES(BAD_INPUT, ca2rve_individual_exposure(guard, &(Ca2rveThing){.id = 1}, 2, NULL, NULL, &(double){0}));
    GIVES(OK, ca2rve_individual_free(guard));
}

int main(void) {
    hosts_calls_refuse_what_is_null_or_out_of_range();
    bad_input_is_refused_with_a_message();
    stale_and_foreign_handles_are_refused();
    a_driver_stops_for_a_player_and_can_be_taken_over();
    a_snapshot_goes_on_alike_and_a_callback_cannot_pull_the_rug();
    an_individual_hears_and_survives_a_snapshot();
    printf("ca2rve %s: all calls hold\n", ca2rve_version());
    return 0;
}
