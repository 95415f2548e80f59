// The ways to colour vehicles.

/** @import { Recording, Vehicle } from "#recording" */

/**
 * @typedef {object} Scheme
 * @property {string} name
 * @property {[string, string][]} legend colours and what they mean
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
const SPEEDS = ["#e5484d", "#ffc53d", "#7fe0c3", "#4c8dff"];
const KMH_PER_COLOUR = 25;

/**
 * The colour at `place` on a ramp that runs from 0 to its last index.
 * @param {string[]} ramp
 * @param {number} place
 */
function blend(ramp, place) {
  const index = Math.min(Math.floor(place), ramp.length - 2);
  const share = Math.min(place - index, 1);
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [ramp[index], ramp[index + 1]].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return Math.round(from + (to - from) * share);
  });
  return `rgb(${channels.join()})`;
}

/** @type {Scheme[]} */
export const SCHEMES = [
  {
    name: "personality",
    legend: Object.entries(PROTOTYPES).map(([name, colour]) => [colour, name]),
    colour: ({ actor }) => PROTOTYPES[actor.prototype] ?? CALM,
  },
  {
    name: "emotion",
    legend: [
      [CALM, "calm"],
      [NEGATIVE, "negative"],
      [POSITIVE, "positive"],
    ],
    colour({ id }, recording, time) {
      const { negative, positive } = recording.mind(id, time) ?? { negative: 0, positive: 0 };
      return blend([CALM, negative >= positive ? NEGATIVE : POSITIVE], Math.max(negative, positive));
    },
  },
  {
    name: "speed",
    legend: SPEEDS.map((colour, index) => [colour, `${index * KMH_PER_COLOUR} km/h`]),
    colour: ({ speed }) => blend(SPEEDS, (Math.abs(speed) * 3.6) / KMH_PER_COLOUR),
  },
];
