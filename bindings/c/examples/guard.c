// One agent in a world of the host's own: a thief walks out from behind a wall.
#include <stdio.h>

#include "ca2rve.h"

// The wall runs along y = 5, and ends at the x in `context`.
static bool is_blocked(void *context, const Ca2rveRay *ray) {
    double share = (5 - ray->from.y) / (ray->to.y - ray->from.y);
    double x = ray->from.x + share * (ray->to.x - ray->from.x);
    return 0 < share && share < 1 && x < *(double *)context;
}

int main(void) {
    Ca2rveIndividual guard;
    if (ca2rve_individual_new("profile = [0, 0.5, 0, 0.2, 0.6]", NULL, &guard)) {
        fprintf(stderr, "error: %s\n", ca2rve_error());
        return 2;
    }
    const double north = 1.5708, frame = 1.0 / 60;
    double wall_end = 0, before, after;
    Ca2rveVector eye = {0, 0, 1.7};
    Ca2rveThing thief = {.id = 1, .position = {-6, 10, 0.9}, .size = {0.4, 0.5, 1.8}, .saliency = 1};
    Ca2rvePercept percept;
    size_t count = 0;
    while (count == 0 && thief.position.x < 6) {
        thief.position.x += 1.4 * frame;
        ca2rve_individual_update(guard, frame, eye, north, &thief, 1, is_blocked, &wall_end);
        ca2rve_individual_percepts(guard, &percept, 1, &count);
    }
    ca2rve_individual_parameter(guard, "politeness", &before);
    ca2rve_individual_feel(guard, 3, 0);
    ca2rve_individual_parameter(guard, "politeness", &after);
    printf("The thief is noticed at x = %.1f. Politeness falls from %.2f to %.2f.\n", thief.position.x, before, after);
    ca2rve_individual_free(guard);
    return count == 1 && thief.position.x > -0.3 && after < before ? 0 : 1;
}
