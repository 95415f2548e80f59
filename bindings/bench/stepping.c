// The C side of hosts.py. It does what c/examples/stepping.rs does.
#include <stdio.h>
#include <stdlib.h>

#include "ca2rve.h"

int main(int argc, char **argv) {
    Ca2rveSimulation simulation;
    size_t capacity, count;
    if (argc != 2 || ca2rve_new(argv[1], NULL, &simulation) || ca2rve_poses(simulation, NULL, 0, &capacity)) {
        fprintf(stderr, "error: %s\n", ca2rve_error());
        return 2;
    }
    Ca2rvePose *poses = malloc(capacity * sizeof *poses);
    for (int steps; scanf("%d", &steps) == 1; fflush(stdout)) {
        double sum = 0;
        while (steps-- > 0) {
            if (ca2rve_step(simulation) || ca2rve_poses(simulation, poses, capacity, &count) || count > capacity) {
                return 1;
            }
            for (size_t index = 0; index < count; index++) {
                sum += poses[index].position.x;
            }
        }
        printf("%.17g\n", sum);
    }
    free(poses);
    return (int)ca2rve_free(simulation);
}
