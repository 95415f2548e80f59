// CA2RVE: drivers with a personality, emotions, and senses that can miss things.
//
// A call returns CA2RVE_STATUS_OK, or else changes nothing and leaves a message in ca2rve_error().
// Null pointers, and handles that are 0, freed or of the other kind, are refused. Any other pointer
// must be valid for what the call reads or writes. Text is UTF-8 and ends with a NUL.
//
// Text and bytes that a call gives belong to the library, and last until that thread's next call
// that gives any. A call that fills an array writes at most `capacity` items, and sets `count` to
// how many there are. Any thread may use a handle, but only one at a time.

#ifndef CA2RVE_H
#define CA2RVE_H

// Made by cbindgen. To make it anew, run `cargo run -p ca2rve-header` in bindings/.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// As a percept's sense: the individual was hit by the thing.
#define CA2RVE_SENSE_TOUCH 2

// As a percept's sense: an ally told of the thing.
#define CA2RVE_SENSE_TOLD 3

// How a call went.
typedef enum Ca2rveStatus {
  // It did what was asked.
  CA2RVE_STATUS_OK = 0,
  // A pointer was null.
  CA2RVE_STATUS_NULL_POINTER = 1,
  // A handle was 0, freed, or of the other kind.
  CA2RVE_STATUS_BAD_HANDLE = 2,
  // The handle is in use, by another thread or by the call that is calling back.
  CA2RVE_STATUS_BUSY = 3,
  // A value, a text or a file was refused.
  CA2RVE_STATUS_BAD_INPUT = 4,
  // The agent has left, or never was.
  CA2RVE_STATUS_UNKNOWN_AGENT = 5,
  // The place is taken. It may be free later.
  CA2RVE_STATUS_NO_ROOM = 6,
  // A fault in the library. The handle can only be freed.
  CA2RVE_STATUS_PANIC = 7,
} Ca2rveStatus;

// A convention for coordinates. A yaw is that engine's rotation about its up axis, in radians.
typedef enum Ca2rveAxes {
  // x east and forward, y north, z up.
  CA2RVE_AXES_MAP = 0,
  // x east, y up, -z north and forward.
  CA2RVE_AXES_BEVY = 1,
  // The same as Bevy's.
  CA2RVE_AXES_GODOT = 2,
  // x east, y up, z north and forward.
  CA2RVE_AXES_UNITY = 3,
  // x east and forward, y south, z up, in centimetres.
  CA2RVE_AXES_UNREAL = 4,
} Ca2rveAxes;

// What a body is.
typedef enum Ca2rveKind {
  // A passenger car.
  CA2RVE_KIND_CAR = 0,
  // A rigid truck.
  CA2RVE_KIND_TRUCK = 1,
  // A city bus.
  CA2RVE_KIND_BUS = 2,
  // A bicycle.
  CA2RVE_KIND_BICYCLE = 3,
  // A person on foot.
  CA2RVE_KIND_PEDESTRIAN = 4,
  // Something that blocks a lane.
  CA2RVE_KIND_OBSTACLE = 5,
} Ca2rveKind;

// How much of an agent is simulated.
typedef enum Ca2rveLevel {
  // Perception, attention and a behaviour tree.
  CA2RVE_LEVEL_COGNITIVE = 0,
  // The same rules of driving, on exact neighbours.
  CA2RVE_LEVEL_SIMPLIFIED = 1,
} Ca2rveLevel;

// What a traffic light shows.
typedef enum Ca2rveAspect {
  // It is dark or flashing.
  CA2RVE_ASPECT_OFF = 0,
  // Stop.
  CA2RVE_ASPECT_RED = 1,
  // Stop, if that is still possible.
  CA2RVE_ASPECT_YELLOW = 2,
  // Go.
  CA2RVE_ASPECT_GREEN = 3,
} Ca2rveAspect;

// How something was sensed.
typedef enum Ca2rveSense {
  // It was seen.
  CA2RVE_SENSE_SIGHT = 0,
  // It was heard.
  CA2RVE_SENSE_HEARING = 1,
} Ca2rveSense;

// What a body is doing.
typedef enum Ca2rveActivity {
  // It is at rest.
  CA2RVE_ACTIVITY_STANDING = 0,
  // It drives, rides or walks.
  CA2RVE_ACTIVITY_MOVING = 1,
  // A person waits at the kerb.
  CA2RVE_ACTIVITY_WAITING_TO_CROSS = 2,
  // A person crosses the road.
  CA2RVE_ACTIVITY_CROSSING = 3,
  // A vehicle stays of its own accord.
  CA2RVE_ACTIVITY_PARKED = 4,
  // A vehicle has crashed, or a person lies hurt.
  CA2RVE_ACTIVITY_CRASHED = 5,
} Ca2rveActivity;

// A whole simulation. No handle is 0.
typedef uint64_t Ca2rveSimulation;

// The rest of a `Ca2rvePose`. Angles are in radians.
typedef struct Ca2rveAnimation {
  // Who.
  uint64_t id;
  // Yaw, pitch and roll as the engine's quaternion: x, y, z and w.
  double rotation[4];
  // The angle by which its nose is up.
  double pitch;
  // The angle by which its right side is down. A bicycle leans into a bend.
  double roll;
  // The front wheels' yaw against the body.
  double steering;
  // The head's yaw against the body.
  double gaze;
  // Its negative emotion, from 0 to 1.
  double negative;
  // Its positive emotion, from 0 to 1.
  double positive;
  // A `Ca2rveActivity`.
  uint8_t activity;
  // The eyes are off the road.
  bool is_looking_away;
  // The horn sounds.
  bool is_honking;
  // The siren and its lights are on.
  bool has_siren;
  // The reversing lights are on.
  bool is_reversing;
  // The hazard lights are on.
  bool has_hazard_lights;
} Ca2rveAnimation;

// A point or a size, in the host's axes and units.
typedef struct Ca2rveVector {
  double x;
  double y;
  double z;
} Ca2rveVector;

// Where the host's world lies on the map. A null pointer stands for the map's own axes and origin.
typedef struct Ca2rveSpace {
  // A `Ca2rveAxes`.
  uint32_t axes;
  // The point of the map, in metres east, north and up, that is the host's origin.
  struct Ca2rveVector origin;
} Ca2rveSpace;

// One agent in the host's own world. No handle is 0.
typedef uint64_t Ca2rveIndividual;

// Something in the host's world that can be seen or heard.
typedef struct Ca2rveThing {
  // The host's own number for it.
  uint64_t id;
  // The centre of its box.
  struct Ca2rveVector position;
  // The length, width and height of its box. It is seen if its centre or a corner is.
  struct Ca2rveVector size;
  // The way that it faces.
  double yaw;
  // How much it draws the eye. 1 is usual.
  double saliency;
  // The decibels that it gives off, or 0 for silence.
  double loudness;
  // The host's own number for its kind.
  uint16_t category;
} Ca2rveThing;

// A line of sight that the host is asked about.
typedef struct Ca2rveRay {
  // The eye.
  struct Ca2rveVector from;
  // A point on or in the target.
  struct Ca2rveVector to;
  // The thing that is looked at, or `UINT64_MAX` for a point on a road. Neither it nor the
  // looker's own body should count as in the way.
  uint64_t target;
} Ca2rveRay;

// The host's ray cast: whether anything lies on the ray. It is called on the caller's thread.
typedef bool (*Ca2rveRayCast)(void *context, const struct Ca2rveRay *ray);

// What an individual remembers of a thing. It goes stale, and fades after 5 s.
typedef struct Ca2rvePercept {
  // The thing's id.
  uint64_t id;
  // Where it was.
  struct Ca2rveVector position;
  // The seconds since.
  double age;
  // How much it stood out.
  double saliency;
  // From 0 to 1.
  double clarity;
  // The thing's category.
  uint16_t category;
  // A `Ca2rveSense`, `CA2RVE_SENSE_TOUCH` or `CA2RVE_SENSE_TOLD`.
  uint8_t sense;
} Ca2rvePercept;

// How an individual is just now.
typedef struct Ca2rveState {
  // The yaw of its gaze, for turning the head.
  double gaze;
  // Its negative emotion, from 0 to 1.
  double negative;
  // Its positive emotion, from 0 to 1.
  double positive;
  // O, C, E, A and N from -1 to 1, as emotion has shifted them.
  double profile[5];
} Ca2rveState;

// Where the host's physics has a vehicle just now.
typedef struct Ca2rveBodyState {
  // Whose.
  uint64_t id;
  // The centre of its footprint, on the ground.
  struct Ca2rveVector position;
  // The way that it faces.
  double yaw;
  // That of the same point.
  struct Ca2rveVector velocity;
} Ca2rveBodyState;

// What a driver does with the pedals, the wheel and the gear lever.
typedef struct Ca2rveActuation {
  // Who.
  uint64_t id;
  // From 0 to 1.
  double throttle;
  // From 0 to 1.
  double brake;
  // The front wheels' yaw against the body, in radians.
  double steering;
  // How far the vehicle is beside the driver's path.
  double deviation;
  // 1 for forward, or -1 for reverse.
  int8_t gear;
} Ca2rveActuation;

// The traffic light for one way through a junction.
typedef struct Ca2rveLight {
  // The middle of its stop line.
  struct Ca2rveVector position;
  // The way that the traffic there faces.
  double yaw;
  // A `Ca2rveAspect`.
  uint32_t aspect;
} Ca2rveLight;

// One body at the host's time.
typedef struct Ca2rvePose {
  // Who. An id is never used again.
  uint64_t id;
  // The centre of its footprint, on the ground.
  struct Ca2rveVector position;
  // The way that it faces.
  double yaw;
  // Negative in reverse.
  double speed;
  // Along the way that it faces.
  double length;
  // Across that.
  double width;
  // A `Ca2rveKind`.
  uint8_t kind;
  // A `Ca2rveLevel`.
  uint8_t level;
  // The host moves it.
  bool is_player;
  // Its brake lights are on.
  bool is_braking;
  // 1 for the left indicator, -1 for the right one, or 0.
  int8_t indicator;
} Ca2rvePose;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Fills `animations` with one for each of `ca2rve_poses`, in the same order.
enum Ca2rveStatus ca2rve_animations(Ca2rveSimulation simulation,
                                    struct Ca2rveAnimation *animations,
                                    size_t capacity,
                                    size_t *count);

// Why the last call that failed on this thread did. It lasts until the next one fails.
const char *ca2rve_error(void);

// The library's version, such as "0.1.0".
const char *ca2rve_version(void);

// Makes an individual from TOML or JSON with the optional keys `profile`, `seed`, `body`, `range`,
// `field_of_view`, `capacity`, `interests` and `mapping`.
enum Ca2rveStatus ca2rve_individual_new(const char *nature,
                                        const struct Ca2rveSpace *space,
                                        Ca2rveIndividual *individual);

// Makes the individual of a snapshot.
enum Ca2rveStatus ca2rve_individual_restore(const uint8_t *bytes,
                                            size_t length,
                                            Ca2rveIndividual *individual);

// Gives all of an individual, for a saved game.
enum Ca2rveStatus ca2rve_individual_snapshot(Ca2rveIndividual individual,
                                             const uint8_t **bytes,
                                             size_t *length);

// Ends an individual.
enum Ca2rveStatus ca2rve_individual_free(Ca2rveIndividual individual);

// Lets `seconds` pass, with its eyes at `eye` and its body facing `yaw`. Emotions fade, and it senses
// `things` and attends to them. Every 0.1 s `is_blocked`, unless it is null, is asked about those in view.
// A sound is noticed as it begins, even if it lasts for this one frame.
enum Ca2rveStatus ca2rve_individual_update(Ca2rveIndividual individual,
                                           double seconds,
                                           struct Ca2rveVector eye,
                                           double yaw,
                                           const struct Ca2rveThing *things,
                                           size_t count,
                                           Ca2rveRayCast is_blocked,
                                           void *context);

// Gives how plainly `thing` shows to it as of the last update, from 0 to 1, for a meter of suspicion.
// `light` is that on the thing, from 0 to 1. `is_blocked` is asked up to nine times, unless it is null.
enum Ca2rveStatus ca2rve_individual_exposure(Ca2rveIndividual individual,
                                             const struct Ca2rveThing *thing,
                                             double light,
                                             Ca2rveRayCast is_blocked,
                                             void *context,
                                             double *exposure);

// It is hit by `attacker`, and knows at once from where.
enum Ca2rveStatus ca2rve_individual_be_hit(Ca2rveIndividual individual,
                                           const struct Ca2rveThing *attacker);

// An ally tells it one of its own percepts, which it then has, half as clear.
enum Ca2rveStatus ca2rve_individual_be_told(Ca2rveIndividual individual,
                                            const struct Ca2rvePercept *percept);

// Lets it experience an incident. A second of waiting at a junction is a negative 0.2.
enum Ca2rveStatus ca2rve_individual_feel(Ca2rveIndividual individual,
                                         double negative,
                                         double positive);

// Fills `percepts` with what it is aware of.
enum Ca2rveStatus ca2rve_individual_percepts(Ca2rveIndividual individual,
                                             struct Ca2rvePercept *percepts,
                                             size_t capacity,
                                             size_t *count);

// Gives its gaze, emotions and personality.
enum Ca2rveStatus ca2rve_individual_state(Ca2rveIndividual individual, struct Ca2rveState *state);

// Gives the present value of a task parameter, such as "politeness".
enum Ca2rveStatus ca2rve_individual_parameter(Ca2rveIndividual individual,
                                              const char *name,
                                              double *value);

// Lets the host's physics move a driver's vehicle, or changes what the driver is told of it. `chassis` is TOML or
// JSON with the optional keys `acceleration`, `braking` and `grip` in m/s2, `steering_lock` in radians, `wheelbase` in
// metres, and `reports_contact`. In each frame, report the bodies, advance, and apply the actuations.
enum Ca2rveStatus ca2rve_attach_chassis(Ca2rveSimulation simulation,
                                        uint64_t id,
                                        const char *chassis);

// Lets the vehicle move by itself again, from wherever it is.
enum Ca2rveStatus ca2rve_detach_chassis(Ca2rveSimulation simulation, uint64_t id);

// Says where vehicles with a chassis are now. None is taken if a number is not finite, a speed is over 100 m/s, or
// a vehicle is over 10 m farther from its last pose than that speed could take it.
enum Ca2rveStatus ca2rve_report_bodies(Ca2rveSimulation simulation,
                                       const struct Ca2rveBodyState *bodies,
                                       size_t count);

// Fills `actuations` with one for each vehicle that has a chassis, in the order of their ids.
enum Ca2rveStatus ca2rve_actuations(Ca2rveSimulation simulation,
                                    struct Ca2rveActuation *actuations,
                                    size_t capacity,
                                    size_t *count);

// Says that a driver's vehicle has crashed into `other`, or with `UINT64_MAX` into the host's scenery. It is then a wreck.
enum Ca2rveStatus ca2rve_report_contact(Ca2rveSimulation simulation,
                                        uint64_t id,
                                        uint64_t other);

// Gives the host's time in seconds.
enum Ca2rveStatus ca2rve_time(Ca2rveSimulation simulation, double *seconds);

// Gives a hash of all changing state. Equal runs have equal hashes, in every host.
enum Ca2rveStatus ca2rve_state_hash(Ca2rveSimulation simulation, uint64_t *hash);

// Gives the last frame's events, as a list of objects with `time`, `kind` and mostly `agent`.
enum Ca2rveStatus ca2rve_events(Ca2rveSimulation simulation, const char **json);

// Gives what an agent sees, believes, feels and is about. Its coordinates are those of the map.
enum Ca2rveStatus ca2rve_explain(Ca2rveSimulation simulation, uint64_t id, const char **json);

// Gives the totals that `ca2rve run --json` prints.
enum Ca2rveStatus ca2rve_summary(Ca2rveSimulation simulation, const char **json);

// Gives the warnings about the map, the demand and the options, as a list of strings.
enum Ca2rveStatus ca2rve_warnings(Ca2rveSimulation simulation, const char **json);

// Gives every lane, as a list of objects with `name`, `is_connector`, `width` and `points`.
enum Ca2rveStatus ca2rve_lanes(Ca2rveSimulation simulation, const char **json);

// Fills `lights` with every traffic light, always in the same order.
enum Ca2rveStatus ca2rve_lights(Ca2rveSimulation simulation,
                                struct Ca2rveLight *lights,
                                size_t capacity,
                                size_t *count);

// Puts up a box that blocks the drivers' view. `size` is its length along the yaw, its width and its height.
enum Ca2rveStatus ca2rve_add_prop(Ca2rveSimulation simulation,
                                  struct Ca2rveVector position,
                                  double yaw,
                                  struct Ca2rveVector size,
                                  uint64_t *id);

// Blocks the lane at `position`. Drivers stop or pass.
enum Ca2rveStatus ca2rve_add_obstacle(Ca2rveSimulation simulation,
                                      struct Ca2rveVector position,
                                      double length,
                                      double width,
                                      uint64_t *id);

// Replaces the points, such as the cameras, around which the levels of detail are chosen.
enum Ca2rveStatus ca2rve_set_observers(Ca2rveSimulation simulation,
                                       const struct Ca2rveVector *points,
                                       size_t count);

// Finds the roads that can be seen from each `cell` of the map, with the host's ray casts up to
// `range`. From then on, vehicles that no observer can see need no body.
enum Ca2rveStatus ca2rve_bake_visibility(Ca2rveSimulation simulation,
                                         Ca2rveRayCast is_blocked,
                                         void *context,
                                         double cell,
                                         double range);

// Sets whether the host's scenery blocks the view of drivers and people. While it does, cast the `ca2rve_sight_rays`
// in every frame: whatever has no answer is a blind spot.
enum Ca2rveStatus ca2rve_use_ray_casts(Ca2rveSimulation simulation,
                                       bool is_on);

// Fills `rays` with at most `budget` that the next step needs, the most urgent first, and sets `count` to how many
// those are. Each call gives the next ones. Only scenery should count as in the way.
enum Ca2rveStatus ca2rve_sight_rays(Ca2rveSimulation simulation,
                                    struct Ca2rveRay *rays,
                                    size_t budget,
                                    size_t *count);

// Says of each of the last `ca2rve_sight_rays` whether it is blocked, by a byte that is not 0. This may come frames later.
enum Ca2rveStatus ca2rve_answer_rays(Ca2rveSimulation simulation,
                                     const uint8_t *is_blocked,
                                     size_t count);

// Sets a simulation up. `options` are those of `ca2rve run`, in TOML or JSON: "" is the built-in
// town, and "input = 'city.xodr'\nvehicles = 200" a map of your own. `splines` holds what a `.roads` file does.
enum Ca2rveStatus ca2rve_new(const char *options,
                             const struct Ca2rveSpace *space,
                             Ca2rveSimulation *simulation);

// Goes on from a snapshot, on this many threads (0 is one per core).
enum Ca2rveStatus ca2rve_restore(const uint8_t *bytes,
                                 size_t length,
                                 size_t threads,
                                 const struct Ca2rveSpace *space,
                                 Ca2rveSimulation *simulation);

// Gives everything needed to go on from the last step bit for bit, the map included.
enum Ca2rveStatus ca2rve_snapshot(Ca2rveSimulation simulation,
                                  const uint8_t **bytes,
                                  size_t *length);

// Ends a simulation.
enum Ca2rveStatus ca2rve_free(Ca2rveSimulation simulation);

// Lets a frame of 0 to 3,600 seconds pass. The frame rate changes no result.
enum Ca2rveStatus ca2rve_advance(Ca2rveSimulation simulation, double seconds);

// Takes exactly one step, for a host with a fixed step of its own.
enum Ca2rveStatus ca2rve_step(Ca2rveSimulation simulation);

// Fills `poses` with every body at the host's time, in the order of their ids.
enum Ca2rveStatus ca2rve_poses(Ca2rveSimulation simulation,
                               struct Ca2rvePose *poses,
                               size_t capacity,
                               size_t *count);

// Carries out a command of a scenario, in TOML or JSON, such as "stop = 'v3'". Its coordinates are
// those of the map.
enum Ca2rveStatus ca2rve_command(Ca2rveSimulation simulation, const char *command);

// Gives the id of the agent or player with this name.
enum Ca2rveStatus ca2rve_find(Ca2rveSimulation simulation, const char *name, uint64_t *id);

// Adds a standing player of a `Ca2rveKind`, whom the host moves and everybody else respects.
enum Ca2rveStatus ca2rve_add_player(Ca2rveSimulation simulation,
                                    const char *name,
                                    uint32_t kind,
                                    struct Ca2rveVector position,
                                    double yaw,
                                    uint64_t *id);

// Says where a player is now. Without further calls it coasts to a stop.
enum Ca2rveStatus ca2rve_move_player(Ca2rveSimulation simulation,
                                     uint64_t id,
                                     struct Ca2rveVector position,
                                     double yaw,
                                     double speed);

// Switches a player's left indicator on with 1, its right one with -1, or both off with 0.
enum Ca2rveStatus ca2rve_set_indicator(Ca2rveSimulation simulation, uint64_t id, int32_t side);

// Makes a driver's vehicle a player with the same id, as when the host's physics reports a contact.
enum Ca2rveStatus ca2rve_take_over(Ca2rveSimulation simulation, uint64_t id);

// Gives it back to its driver, who steers onto the lane from there.
enum Ca2rveStatus ca2rve_hand_back(Ca2rveSimulation simulation, uint64_t id);

// Takes an agent, a player, a prop or an obstacle away.
enum Ca2rveStatus ca2rve_remove(Ca2rveSimulation simulation, uint64_t id);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CA2RVE_H */
