// The package in Node, against the native program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Activity, Individual, Kind, Level, Ride, Simulation } from "ca2rve";

/** @typedef {Record<string, Uint8Array | string>} Files */

const program = process.env.CA2RVE ?? assert.fail("run this through bindings/web/check");
const scratch = mkdtempSync(join(tmpdir(), "ca2rve-web-"));
after(() => rmSync(scratch, { recursive: true }));

/** @param {string} folder from the top of the repository */
function filesOf(folder) {
  const place = new URL(`../../../${folder}/`, import.meta.url);
  return Object.fromEntries(readdirSync(place).map((name) => [name, readFileSync(new URL(name, place))]));
}
const blocks = filesOf("bindings/check")["blocks.net.xml"];

/**
 * Runs the native program for 10 s on the same files on a disk.
 * @param {Files} files
 * @param {string[]} flags
 */
function natively(files, ...flags) {
  const cwd = mkdtempSync(join(scratch, "run-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const { stdout, stderr, status } = spawnSync(program, ["run", ...flags, "--duration", "10", "--json"], {
    cwd,
    encoding: "utf8",
  });
  return { cwd, stderr, hash: status === 0 ? JSON.parse(stdout).state_hash : undefined };
}

const tree = (/** @type {string} */ inner) => `<root BTCPP_format="4">${inner}</root>`;

/** @type {Record<string, Files>} Each by the name of its input. */
const SOUND = {
  "scenario.toml": filesOf("tests/samples/v1-scenario"),
  "right-hook.toml": filesOf("scenarios"),
  "old-town.roads": filesOf("scenarios"),
  "blocks.net.xml.gz": { "blocks.net.xml.gz": gzipSync(blocks) },
  "city/run.sumocfg": {
    "city/run.sumocfg": `<configuration><net-file value="../the%20map.net.xml"/><route-files value="all.rou.xml"/></configuration>`,
    "the map.net.xml": blocks,
    "city/all.rou.xml": `<routes><include href="./more/one.xml"/></routes>`,
    "city/more/one.xml": `<trip id="one" depart="1" from="A0B0" to="B0B1"/>`,
  },
  "trees.toml": {
    "trees.toml": `version = 1\n[demand]\nvehicles = 5\n[[populations]]\ntree = "minds/main.xml"`,
    "minds/main.xml": `<root BTCPP_format="4" main_tree_to_execute="Driver"><include path="../shared.xml"/>
      <BehaviorTree ID="Driver"><SubTree ID="Go"/></BehaviorTree></root>`,
    "shared.xml": tree(`<BehaviorTree ID="Go"><Sequence><FreeFlow/><Follow/></Sequence></BehaviorTree>`),
  },
};

/** @type {Record<string, Files>} */
const FAULTY = {
  "absent.xodr": {},
  "letter.txt": { "letter.txt": "Dear reader" },
  "cut.net.xml": { "cut.net.xml": blocks.subarray(0, 5000) },
  "cut.net.xml.gz": { "cut.net.xml.gz": gzipSync(blocks).subarray(0, 500) },
  "typo.toml": { "typo.toml": "version = 1\n[demand]\nvehicels = 3" },
  "lonely.toml": { "lonely.toml": `version = 1\nmap = "gone.net.xml"` },
  "latin.toml": { "latin.toml": Uint8Array.of(35, 0xe4) },
  "cycle.toml": {
    "cycle.toml": `version = 1\n[[populations]]\ntree = "a.xml"`,
    "a.xml": tree(`<include path="./a.xml"/><BehaviorTree ID="Driver"><Follow/></BehaviorTree>`),
  },
};

for (const [input, files] of Object.entries(SOUND)) {
  test(`${input} runs from bytes as it does from a disk`, () => {
    const town = new Simulation({ input }, { files });
    town.advance(10);
    const { hash, stderr } = natively(files, input);
    assert.equal(town.stateHash(), hash, stderr);
    assert(town.poses().count > 0);
  });
}

for (const [input, files] of Object.entries(FAULTY)) {
  test(`${input} is refused in the words of the program`, () => {
    const said = natively(files, input)
      .stderr.replace(" (os error 2)", "")
      .replace(/^error: /, "")
      .trim();
    assert(said.includes(input), said);
    assert.throws(() => new Simulation({ input }, { files }), { name: "Error", message: said });
  });
}

test("OpenStreetMap data is refused with advice", () => {
  const files = { "map.osm": `<osm><node id="1" lat="50" lon="7"/></osm>` };
  assert.throws(() => new Simulation({ input: "map.osm" }, { files }), /convert it to a \.net\.xml/);
});

test("snapshots pass between the package and the program", () => {
  const { cwd, hash } = natively({}, "--vehicles", "30", "--pedestrians", "10", "--save", "town.snapshot");
  const town = Simulation.restore(readFileSync(join(cwd, "town.snapshot")));
  assert.equal(town.stateHash(), hash);
  const resumed = natively({ "town.snapshot": town.snapshot() }, "--resume", "town.snapshot");
  town.advance(10);
  assert.equal(town.summary().state_hash, resumed.hash);
});

test("poses are typed arrays in the page's axes, between the steps", () => {
  const options = { vehicles: 6, cyclists: 2, pedestrians: 3 };
  const [map, page] = [
    new Simulation(options),
    new Simulation(options, { axes: "godot", origin: [10, 20, 0] }),
  ];
  for (const town of [map, page]) assert.equal(town.advance(5.05), 51);
  assert(Math.abs(page.time - 5.05) < 1e-9);
  const [flat, poses] = [map.poses(), page.poses()];
  assert(poses.position instanceof Float64Array);
  const count = (/** @type {Kind} */ kind) => poses.kind.filter((it) => it === kind).length;
  assert.deepEqual([poses.count, count(Kind.Bicycle), count(Kind.Pedestrian)], [11, 2, 3]);
  // Each is interpolated in its own axes, so the two round differently.
  const expected = [flat.position[0] - 10, flat.position[2], 20 - flat.position[1]];
  assert(Math.hypot(...expected.map((it, axis) => it - poses.position[axis])) < 1e-12);
  const moving = poses.speed.findIndex((speed) => speed > 1);
  assert.deepEqual([poses.activity[moving], poses.level[moving]], [Activity.Moving, Level.Cognitive]);
  assert(
    Math.abs(Math.abs(poses.rotation[4 * moving + 1]) - Math.abs(Math.sin(poses.yaw[moving] / 2))) < 0.01,
  );
  map.step();
  assert.notDeepEqual(map.poses().position, flat.position);
});

test("a driver sees a player in its lane, and stops", () => {
  const town = new Simulation({ input: "grid:2:300", vehicles: 0, ideal: true });
  const lane = town.lanes().find((it) => !it.is_connector) ?? assert.fail();
  const [from, to] = [lane.points[0], lane.points[lane.points.length - 1]];
  const middle = Float64Array.from(from, (it, axis) => (it + to[axis]) / 2);
  const me = town.addPlayer("me", Kind.Truck, middle, Math.atan2(to[1] - from[1], to[0] - from[0]));
  town.setIndicator(me, -1);
  town.command({ spawn: { name: "taxi", lane: lane.name, at: 100 } });
  town.advance(0.2);
  assert(town.events().some((it) => it.agent === town.find("taxi")));
  town.advance(6);
  const taxi = town.find("taxi") ?? assert.fail();
  assert(town.explain(taxi).percepts.some((it) => it.object === me));
  const poses = town.poses();
  const at = poses.id.indexOf(me);
  assert.deepEqual([poses.kind[at], poses.isPlayer[at], poses.indicator[at]], [Kind.Truck, 1, -1]);
  town.advance(10);
  assert.equal(town.summary().collisions, 0);
});

test("the page's physics and ray casts are asked", () => {
  const town = new Simulation({ vehicles: 40 });
  town.advance(1);
  const { id, position, yaw } = town.poses();
  town.attachChassis(id[0], { grip: 5 });
  town.reportBodies([{ id: id[0], position: position.subarray(0, 3), yaw: yaw[0], velocity: [0, 0, 0] }]);
  town.useRayCasts(true);
  town.step();
  assert.deepEqual(
    town.actuations().map((it) => it.id),
    [id[0]],
  );
  assert.equal(town.sightRays(2).length, 12);
  assert.throws(() => town.answerRays([true]), /1 answers for 2 rays/);
  town.answerRays([true, false]);
  town.reportContact(id[0]);
  town.step();
  assert.equal(town.poses().activity[0], Activity.Crashed);
});

test("an individual sees through the page's ray cast, feels, and is saved", () => {
  const guard = new Individual({ profile: [0, 0, 0, 0.5, 0.5] }, { axes: "godot" });
  const things = [1, 2].map((id) => ({
    id,
    position: [id - 1.5, 1, -8],
    size: [0.5, 0.5, 1.8],
    category: 7,
  }));
  for (let frame = 0; frame < 60; frame++)
    guard.update(1 / 30, [0, 1.7, 0], 0, things, (_from, _to, id) => id === 2);
  assert.deepEqual(
    guard.percepts().map((it) => [it.id, it.category, it.sense]),
    [[1, 7, "sight"]],
  );
  assert(guard.exposure(things[0], 1) > 0);
  assert.equal(
    guard.exposure(things[0], 1, () => true),
    0,
  );

  const polite = guard.parameter("politeness");
  guard.feel(1, 0);
  assert(guard.emotions[0] > 0 && guard.parameter("politeness") < polite);

  const [saved, own] = [guard.snapshot(), new RangeError("the page's own")];
  const throwing = () => {
    throw own;
  };
  assert.throws(
    () => guard.update(1, [0, 1.7, 0], 0, things, throwing),
    (error) => error === own,
  );
  assert.deepEqual(guard.snapshot(), saved);
  assert.deepEqual(Individual.restore(saved).percepts(), guard.percepts());
});

test("a wrong argument is an Error that names it", () => {
  assert.throws(() => new Simulation({ vehicels: 3 }), /nearest valid one is `vehicles`/);
  assert.throws(() => new Simulation({ fog: NaN }), /^Error: fog: /);
  assert.throws(() => new Simulation({}, /** @type {any} */ ({ axis: "godot" })), /unknown key `axis`/);
  assert.throws(() => new Simulation({ vehicles: 0 }).advance(-1), /a frame lasts -1 s/);
});

test("no argument of any call traps, or leaves the object unusable", () => {
  /** @type {Record<string, unknown>} */
  const cyclic = {};
  cyclic.self = cyclic;
  const junk = [
    undefined,
    null,
    NaN,
    -1,
    0,
    1,
    2 ** 53,
    1e308,
    "",
    "\ud800",
    7n,
    Symbol(),
    cyclic,
    [],
    [0, 0, 0],
    [1e308, 0, -1e308],
    [[NaN]],
    new Uint8Array(9),
    { files: { a: 1 } },
    { id: 1, position: [0, 0, 0] },
    () => true,
  ];
  const crossroads = { input: "crossroads" };
  let refusals = 0;
  /** @param {(...values: any[]) => unknown} call */
  const attempt = (call) => {
    for (const first of junk) {
      for (const rest of junk) {
        try {
          call(first, rest, rest, rest, rest);
        } catch (error) {
          assert(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), String(error));
          assert.doesNotMatch(error.message, /a fault in ca2rve|recursive use/);
          refusals++;
        }
      }
    }
  };
  attempt((options, setting) => new Simulation(options || crossroads, setting).free());
  attempt((nature, space) => new Individual(nature, space).free());
  const ride = new Ride(crossroads);
  attempt((controls, id) => [ride.step(controls), ride.explain(id)]);
  attempt((options, files) => new Ride(options || crossroads, files).free());
  attempt(Simulation.restore);
  attempt(Individual.restore);
  for (const object of [new Simulation({ input: "grid:2:50", vehicles: 2 }), new Individual()]) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)));
    const calls = members.filter(([name, { value }]) => value?.length > 0 && name !== "constructor");
    for (const [, { value }] of calls) attempt(value.bind(object));
    assert(calls.length > 5 && object.snapshot().length > 0);
  }
  assert(refusals > 5000);
});
