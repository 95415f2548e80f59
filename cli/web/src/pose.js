// From samples of a pose to somebody at any moment.

/** The bits of cli/src/replay/cast.rs. */
const [BRAKING, LEFT, RIGHT, BENEATH, SIMPLIFIED, ON_FOOT, PLAYER, CYCLING, WRECKED] = [
  1, 2, 4, 8, 16, 32, 64, 128, 256,
];
const PERSON = { kind: "pedestrian", length: 0.5, width: 0.5 };
const CYCLIST = { kind: "bicycle", length: 1.8, width: 0.65 };

/**
 * Somebody a `share` of the way from one sample to the next.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 * @param {Actor} actor
 * @param {Stage} stage
 * @returns {Mover}
 */
export function between(from, to, share, actor, { places }) {
  const { flags } = from;
  const guise = flags & ON_FOOT ? PERSON : flags & CYCLING ? CYCLIST : undefined;
  const turn = Math.atan2(Math.sin(to.heading - from.heading), Math.cos(to.heading - from.heading));
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // An arc, at an even acceleration, so that a thinned-out replay neither jerks nor cuts corners.
  const lean = (to.speed - from.speed) / Math.max(Math.abs(to.speed) + Math.abs(from.speed), 0.05);
  const gone = share - lean * share * (1 - share);
  const bulge = (turn * gone * (1 - gone)) / 2;
  return {
    id: from.id,
    actor: guise && guise.kind !== actor.kind ? { ...actor, ...guise } : actor,
    x: from.x + dx * gone + dy * bulge,
    y: from.y + dy * gone - dx * bulge,
    heading: from.heading + turn * gone,
    speed: from.speed + (to.speed - from.speed) * share,
    braking: (flags & BRAKING) !== 0,
    indicator: Math.sign(flags & LEFT) - Math.sign(flags & RIGHT),
    beneath: ((flags | to.flags) & BENEATH) !== 0,
    simplified: (flags & SIMPLIFIED) !== 0,
    player: (flags & PLAYER) !== 0,
    wrecked: (flags & WRECKED) !== 0,
    place: from.place < 0 ? undefined : places[from.place],
  };
}

/**
 * What somebody or something is called.
 * @param {number} id
 * @param {Record<number, Actor>} actors
 * @param {Fixture[]} fixtures
 */
export function nameOf(id, actors, fixtures) {
  if (id in actors) return actors[id].name;
  const fixture = fixtures.find((it) => it.id === id);
  if (!fixture) return `v${id}`;
  return fixture.kind === "thing" && fixture.label ? fixture.label : `${fixture.kind} ${id}`;
}
