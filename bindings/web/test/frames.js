// Runs a scenario as a game would: node frames.js SCENARIO FRAMES_PER_SECOND SECONDS

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Simulation } from "ca2rve";

const [scenario, rate, seconds] = process.argv.slice(2);
const folder = dirname(scenario);
const beside = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
const files = Object.fromEntries(beside.map(({ name }) => [name, readFileSync(join(folder, name))]));

const town = new Simulation({ input: basename(scenario) }, { files, axes: "godot" });
for (let frame = 0; frame < Number(rate) * Number(seconds); frame++) {
  town.advance(1 / Number(rate));
  town.poses();
}
console.log(town.stateHash());
