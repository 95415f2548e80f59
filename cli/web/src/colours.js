// The ways to colour vehicles.

/** @import { Recording, Vehicle } from "#recording" */

/**
 * @typedef {object} Scheme
 * @property {string} name
 * @property {(recording: Recording) => [string, string][]} legend colours and what they mean
 * @property {(vehicle: Vehicle, recording: Recording, time: number) => string} colour
 */

/** @type {Record<string, string>} */
const PROTOTYPES = {
  resilient: "#56b4e9",
  overcontrolled: "#f0e442",
  undercontrolled: "#f4743b",
  confident: "#2fcb9b",
  reserved: "#dd9bd0",
};

export const NEGATIVE = "#ff4d3d";
export const POSITIVE = "#2fcb9b";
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

const [upset, pleased, paced] = [[CALM, NEGATIVE], [CALM, POSITIVE], SPEEDS].map(ramp);

/** @type {Scheme[]} */
export const SCHEMES = [
  {
    name: "personality",
    legend({ header }) {
      const present = new Set(Object.values(header.actors).map((actor) => actor.prototype));
      return Object.keys(PROTOTYPES)
        .filter((name) => present.has(name))
        .map((name) => [PROTOTYPES[name], name]);
    },
    colour: ({ actor }) => PROTOTYPES[actor.prototype] ?? CALM,
  },
  {
    name: "emotion",
    legend: () => [
      [CALM, "calm"],
      [NEGATIVE, "negative"],
      [POSITIVE, "positive"],
    ],
    colour({ id }, recording, time) {
      const { negative, positive } = recording.mind(id, time) ?? { negative: 0, positive: 0 };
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
