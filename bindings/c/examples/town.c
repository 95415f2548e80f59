// Runs a scenario as a game would: town SCENARIO FRAMES_PER_SECOND SECONDS
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ca2rve.h"

static void check(Ca2rveStatus status) {
    if (status != CA2RVE_STATUS_OK) {
        fprintf(stderr, "error: %s\n", ca2rve_error());
        exit(2);
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: town SCENARIO FRAMES_PER_SECOND SECONDS\n");
        return 2;
    }
    int rate = atoi(argv[2]), seconds = atoi(argv[3]);
    char options[4096];
    snprintf(options, sizeof options, "input = '''%s'''", argv[1]);
    Ca2rveSpace space = {.axes = CA2RVE_AXES_UNREAL};
    Ca2rveSimulation town;
    check(ca2rve_new(options, &space, &town));

    Ca2rvePose *poses = NULL;
    size_t capacity = 0, count = 0;
    for (int frame = 0; frame < rate * seconds; frame++) {
        check(ca2rve_advance(town, 1.0f / (float)rate));
        check(ca2rve_poses(town, poses, capacity, &count));
        if (count > capacity) {
            free(poses);
            capacity = 2 * count;
            poses = malloc(capacity * sizeof *poses);
            check(ca2rve_poses(town, poses, capacity, &count));
        }
        // A game would move its actors to `poses` here.
        const char *events;
        check(ca2rve_events(town, &events));
        if (frame > 0 && strcmp(events, "[]") != 0) {
            puts(events);
        }
    }
    if (count > 0) {
        printf("%zu bodies, the first at %.0f, %.0f cm\n", count, poses[0].position.x, poses[0].position.y);
    }

    uint64_t hash;
    check(ca2rve_state_hash(town, &hash));
    printf("%016" PRIx64 "\n", hash);
    free(poses);
    check(ca2rve_free(town));
    return 0;
}
