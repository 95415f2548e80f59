// Drivers on roads from splines, whose cars a simple dynamic model moves, and who see by its ray casts: physics SECONDS
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ca2rve.h"

enum { CARS = 6, RATE = 30, LAG_FRAMES = 9, RAYS = 100 };
static const double WHEELBASE = 2.9, GRIP = 7.0, HOUSE = 32.0;

// A ring, and a street across it with a house on either side.
static const char *const TOWN =
    "vehicles = 6\nthreads = 1\n[splines]\nversion = 1\nroads = [\n"
    "  { name = 'ring', closed = true, points = [[-90, 0, 0], [0, 70, 0], [90, 0, 0], [0, -70, 0]] },\n"
    "  { name = 'street', points = [[0, -70, 0], [0, 70, 0]] },\n]";

typedef struct {
    double x, y, yaw, speed;  // Of the rear axle.
    Ca2rveActuation on_the_way[LAG_FRAMES];
} Car;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "error: %s (%s)\n", what, ca2rve_error());
        exit(2);
    }
}

static void check(Ca2rveStatus status) { require(status == CA2RVE_STATUS_OK, "a call failed"); }

static double within(double value, double most) { return fmax(-most, fmin(most, value)); }

static void roll(Car *car, Ca2rveActuation driver, double dt) {
    car->speed += 3.4 * driver.throttle * driver.gear * dt;
    car->speed -= within(car->speed, (fmin(9.0 * driver.brake, GRIP) + 0.15) * dt);
    // The tyres bear no more than their grip sideways.
    car->yaw += within(tan(driver.steering) / WHEELBASE, GRIP / (car->speed * car->speed)) * car->speed * dt;
    car->x += cos(car->yaw) * car->speed * dt;
    car->y += sin(car->yaw) * car->speed * dt;
}

static Ca2rveBodyState state_of(uint64_t id, const Car *car) {
    double east = cos(car->yaw), north = sin(car->yaw), ahead = WHEELBASE / 2;
    return (Ca2rveBodyState){
        id, {car->x + east * ahead, car->y + north * ahead, 0}, car->yaw, {east * car->speed, north * car->speed, 0}};
}

// The houses are round.
static bool is_blocked(Ca2rveRay ray) {
    double dx = ray.to.x - ray.from.x, dy = ray.to.y - ray.from.y;
    for (double x = -40; x <= 40; x += 80) {
        double t = fmax(0, fmin(1, ((x - ray.from.x) * dx - ray.from.y * dy) / (dx * dx + dy * dy)));
        if (hypot(ray.from.x + t * dx - x, ray.from.y + t * dy) < HOUSE) return true;
    }
    return false;
}

static void wild_poses_change_nothing(Ca2rveSimulation town, const Ca2rveBodyState *sound) {
    uint64_t before, after;
    Ca2rveBodyState wild[2] = {sound[0], sound[1]};
    check(ca2rve_state_hash(town, &before));
    wild[0].position.x += 1;
    wild[1].yaw = NAN;
    require(ca2rve_report_bodies(town, wild, 2) == CA2RVE_STATUS_BAD_INPUT, "a NaN was taken");
    wild[1] = sound[1];
    wild[1].position.y += 500;
    require(ca2rve_report_bodies(town, wild, 2) == CA2RVE_STATUS_BAD_INPUT, "a leap was taken");
    check(ca2rve_state_hash(town, &after));
    require(before == after, "a refused pose changed something");
}

int main(int argc, char **argv) {
    int seconds = argc > 1 ? atoi(argv[1]) : 60, on_path = 0, hidden = 0;
    Ca2rveSimulation town;
    check(ca2rve_new(TOWN, NULL, &town));
    Ca2rvePose poses[CARS];
    Car cars[CARS];
    size_t count;
    check(ca2rve_poses(town, poses, CARS, &count));
    for (int i = 0; i < CARS; i++) {
        double x = poses[i].position.x - cos(poses[i].yaw) * WHEELBASE / 2;
        double y = poses[i].position.y - sin(poses[i].yaw) * WHEELBASE / 2;
        cars[i] = (Car){.x = x, .y = y, .yaw = poses[i].yaw, .speed = poses[i].speed};
        check(ca2rve_attach_chassis(town, poses[i].id, "grip = 7"));
    }
    check(ca2rve_use_ray_casts(town, true));

    double metres = 0;
    for (int frame = 0; frame < RATE * seconds; frame++) {
        Ca2rveBodyState states[CARS];
        for (int i = 0; i < CARS; i++) states[i] = state_of(poses[i].id, &cars[i]);
        check(ca2rve_report_bodies(town, states, CARS));
        if (frame == RATE) wild_poses_change_nothing(town, states);

        Ca2rveRay rays[RAYS];
        uint8_t answers[RAYS];
        check(ca2rve_sight_rays(town, rays, RAYS, &count));
        for (size_t i = 0; i < count; i++) hidden += answers[i] = is_blocked(rays[i]);
        check(ca2rve_answer_rays(town, answers, count));

        Ca2rveActuation drivers[CARS];
        check(ca2rve_advance(town, 1.0 / RATE));
        check(ca2rve_actuations(town, drivers, CARS, &count));
        require(count == CARS, "a car has gone");
        for (int i = 0; i < CARS; i++) {
            Ca2rveActuation *due = &cars[i].on_the_way[frame % LAG_FRAMES];
            roll(&cars[i], *due, 1.0 / RATE);
            *due = drivers[i];
            on_path += drivers[i].deviation < 0.5;
            metres += cars[i].speed / RATE;
        }
    }

    const char *summary;
    check(ca2rve_summary(town, &summary));
    double share = (double)on_path / (CARS * RATE * seconds);
    printf("%.0f m, %.1f%% of poses within 0.5 m of the path, %d rays blocked\n", metres, 100 * share, hidden);
    require(strstr(summary, "\"collisions\":0") && share > 0.99 && metres > 3 * CARS * seconds, "they did not cope");
    check(ca2rve_free(town));
    return 0;
}
