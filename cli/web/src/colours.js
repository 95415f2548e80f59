// The ways to colour agents.

/**
 * @typedef {object} Scheme
 * @property {string} name
 * @property {(source: Source) => [string, string][]} legend colours and what they mean
 * @property {(mover: Mover, source: Source, time: number) => string} colour
 */

const PROTOTYPES = new Map([
  ["resilient", "#56b4e9"],
  ["overcontrolled", "#f0e442"],
  ["undercontrolled", "#f4743b"],
  ["confident", "#2fcb9b"],
  ["reserved", "#dd9bd0"],
]);

/** @param {string} group */
export const isPrototype = (group) => PROTOTYPES.has(group);

/** @type {WeakMap<Source["actors"], Map<string, string>>} */
const palettes = new WeakMap();

/**
 * The colour of each group that is there. An experiment's own groups take the types' colours in turn.
 * @param {Source} source
 */
function palette({ actors }) {
  const known = palettes.get(actors);
  if (known) return known;
  const groups = [...new Set(Object.values(actors).flatMap(({ group }) => group ?? []))].sort();
  const colours = [...PROTOTYPES.values()];
  const made = new Map(
    groups.map((it, index) => [it, PROTOTYPES.get(it) ?? colours[index % colours.length]]),
  );
  palettes.set(actors, made);
  return made;
}

export const NEGATIVE = "#ff4d3d";
export const POSITIVE = "#2fcb9b";
export const WRECK = "#ff1f1f";
export const OBSERVER = "#b6ff5c";
const LOADS = ["#6fc3ff", "#7a4dff", "#e0168f"];
const CALM = "#e8edf2";
const COGNITIVE = "#f4743b";
const SPEEDS = ["#e5484d", "#ffc53d", "#7fe0c3", "#4c8dff"];
const KMH_PER_COLOUR = 25;

const SHADES = 24;

/**
 * A function from a place, between 0 and the last index of `stops`, to the colour there.
 * @param {string[]} stops
 */
function ramp(stops) {
  const channels = stops.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  const shades = Array.from({ length: SHADES * (stops.length - 1) }, (_, shade) => {
    const [from, to] = channels.slice(Math.floor(shade / SHADES));
    const share = (shade % SHADES) / SHADES;
    return `rgb(${from.map((value, index) => Math.round(value + (to[index] - value) * share)).join()})`;
  });
  return (/** @type {number} */ place) => shades[Math.round(place * SHADES)] ?? stops[stops.length - 1];
}

const [upset, pleased, paced, loaded] = [[CALM, NEGATIVE], [CALM, POSITIVE], SPEEDS, LOADS].map(ramp);

/**
 * Most roads hold few, so the colour changes fastest there.
 * @param {number} share of a road that its queued vehicles take up
 */
export const loadColour = (share) => loaded(Math.sqrt(share) * (LOADS.length - 1));

/** @type {Scheme[]} */
export const SCHEMES = [
  {
    name: "personality",
    legend: (source) => [...palette(source)].map(([group, colour]) => [colour, group]),
    colour: ({ actor: { group } }, source) =>
      group === null ? CALM : (PROTOTYPES.get(group) ?? palette(source).get(group) ?? CALM),
  },
  {
    name: "emotion",
    legend: () => [
      [CALM, "calm"],
      [NEGATIVE, "negative"],
      [POSITIVE, "positive"],
    ],
    colour({ id }, source, time) {
      const [negative, positive] = source.mood(id, time);
      return negative >= positive ? upset(negative) : pleased(positive);
    },
  },
  {
    name: "speed",
    legend: () => SPEEDS.map((colour, index) => [colour, `${index * KMH_PER_COLOUR} km/h`]),
    colour: ({ speed }) => paced((Math.abs(speed) * 3.6) / KMH_PER_COLOUR),
  },
  {
    name: "level",
    legend: () => [
      [COGNITIVE, "cognitive"],
      [CALM, "simplified"],
    ],
    colour: ({ simplified }) => (simplified ? CALM : COGNITIVE),
  },
];
