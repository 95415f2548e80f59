// The replay page, as a viewer uses it. What is true comes from the trajectories of the same run.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { clickAlong, folder, middleColour, record, settle, textOf, timeOf, visit } from "./browser.js";

const SIMPLIFIED = "rgb(232, 237, 242)";
const ASPHALT = "rgb(74, 79, 87)";
const MARKING = "rgb(233, 235, 230)";
const OBSTACLE_RED = "rgb(214, 40, 40)";
const BUILDING = "rgb(138, 111, 93)";
const ODD_NAME = "</script><b>x";

const town = record("town", "--vehicles", "120", "--duration", "120");

/** A car that is driving at a moment between two samples of the replay. */
function movingCar() {
  const pose = town.poses.find(({ time, speed }) => time === 30.1 && speed > 8);
  assert(pose);
  return pose;
}

test("it plays, pauses and scrubs, by mouse and by keyboard", () =>
  visit("town.html", async (page) => {
    await page.waitForFunction(
      () => Number(document.querySelector("output#clock")?.textContent?.slice(2, 6)) > 0.5,
    );
    await page.click("#play");
    const paused = await timeOf(page);
    assert.equal(await timeOf(page), paused);
    await clickAlong(page, "#scrub", 0.5);
    assert(Math.abs((await timeOf(page)) - 60) < 1);
    for (const key of ["Home", "l", "l", "j", ".", "]"]) await page.keyboard.press(key);
    assert.equal(await textOf(page, "#clock"), "0:05.2 / 2:00.0");
    assert.equal(await page.inputValue("#rate"), "2×");
    for (const key of ["End", "j"]) await page.keyboard.press(key);
    assert.equal(await textOf(page, "#clock"), "1:55.0 / 2:00.0");
    await page.keyboard.press(" ");
    await page.getByText("2:00.0 / 2:00.0").waitFor();
    assert.equal(await textOf(page, "#play"), "Play");
  }));

test("a click where the trajectories put a car selects it, and following keeps it in the middle", () => {
  const { id, time, x, y, speed } = movingCar();
  return visit(`town.html#t=${time}&x=${x}&y=${y}&zoom=30`, async (page) => {
    await clickAlong(page, "#view", 0.5);
    assert.equal(await textOf(page, "#name"), id);
    assert(Math.abs(parseInt(await textOf(page, "#doing")) - speed * 3.6) < 1);
    assert.equal(await page.locator("#traits .gauge").count(), 5);
    assert.match(await textOf(page, "#readings"), /politeness 0\.\d\d/);
    const byPersonality = await middleColour(page);
    assert.notEqual(byPersonality, ASPHALT);
    for (const key of ["f", "l"]) await page.keyboard.press(key);
    await settle(page);
    await page.keyboard.press("Escape");
    assert.equal(await middleColour(page), byPersonality);
    assert(await page.isHidden("#inspector"));
    await page.selectOption("#colour", "speed");
    assert.notEqual(await middleColour(page), byPersonality);
  });
});

test("dragging moves the map with the pointer, and the wheel zooms", () => {
  const { id, time, x, y } = movingCar();
  return visit(`town.html#t=${time}&x=${x + 10}&y=${y}&zoom=20`, async (page) => {
    await page.mouse.move(400, 400);
    await page.mouse.down();
    await page.mouse.move(600, 400);
    await page.mouse.up();
    await clickAlong(page, "#view", 0.5);
    assert.equal(await textOf(page, "#name"), id);
    const before = await page.screenshot();
    await page.mouse.wheel(0, 400);
    await settle(page);
    assert(!before.equals(await page.screenshot()));
  });
});

test("a driver in a queue believes that the car in front is its leader", () => {
  // In lanes that run east, the car in front has the greater x.
  const standing = town.poses.filter(
    ({ time, speed, heading }) => time % 5 === 0 && time > 0 && speed < 0.1 && Math.abs(heading) < 0.1,
  );
  const pairs = standing.flatMap((behind) => {
    const ahead = standing.find(
      ({ time, lane, x }) => time === behind.time && lane === behind.lane && x > behind.x && x < behind.x + 9,
    );
    return ahead ? [{ behind, ahead }] : [];
  });
  assert(pairs.length > 0, "the run has no queue");
  const { behind, ahead } = pairs[0];
  return visit(`town.html#t=${behind.time}&agent=${behind.id}`, async (page) => {
    const cells = await page.locator("#percepts tr", { hasText: "leader" }).locator("td").allTextContents();
    assert(cells.includes(ahead.id), `${behind.id} believes in ${cells.join()}`);
    assert.equal(await textOf(page, "#waits-for"), ahead.id);
    assert.match(await textOf(page, "#branch"), /HasLeader › Follow/);
    assert.equal(await page.locator("#branch .decisive").count(), 1);
  });
});

test("the timeline holds the run's events, and a click jumps to one", () => {
  const { summary } = record("busy", "grid:3:60", "--vehicles", "50", "--duration", "120");
  assert(summary.waivers > 0, "the run has no waiver");
  return visit("busy.html", async (page) => {
    assert.equal(await page.locator("#marks .yield").count(), summary.waivers);
    assert.equal(await page.locator("#marks .collision").count(), summary.collisions);
    await page.locator("#marks .yield").last().click();
    const [time, who] = (await textOf(page, "#caption")).split(" ");
    assert.equal(await textOf(page, "#clock"), `${time} / 2:00.0`);
    assert.equal(await textOf(page, "#name"), who);
  });
});

test("a click on a collision jumps there, and says who had not seen whom", () => {
  // Nobody else is about, and the driver looks away while the one in front stops.
  const scenario = `version = 1
map = "grid:2:500"
demand = { vehicles = 0 }
[[triggers]]
name = "set out"
when = { time = 0 }
commands = [
  { spawn = { name = "front", lane = "0.0-1.0_0", at = 150 } },
  { stop = "front" },
  { spawn = { name = "dreamer", lane = "0.0-1.0_0", at = 20, speed = 13 } },
  { overlook = { agent = "dreamer", other = "front" } },
]`;
  writeFileSync(join(folder, "crash.toml"), scenario);
  const [collision] = record("crash", "crash.toml", "--duration", "20").summary.collision_reports;
  return visit("crash.html", async (page) => {
    await page.click("#marks .collision");
    assert(Math.abs((await timeOf(page)) - collision.time) < 1e-3);
    assert.match(await textOf(page, "#caption"), /dreamer and front collide\. dreamer had not seen front\./);
    assert.equal(await textOf(page, "#name"), "dreamer");
    assert.doesNotMatch(await textOf(page, "#percepts"), /front/);
  });
});

test("a near miss is marked once, whether or not somebody is watched", async () => {
  for (const watch of ["", `{ watch = "late" },`]) {
    // The driver sees the standing car only 11 m ahead, at 11 m/s.
    const scenario = `version = 1
map = "grid:2:500"
demand = { vehicles = 0 }
[[triggers]]
name = "set out"
when = { time = 0 }
commands = [
  { spawn = { name = "front", lane = "0.0-1.0_0", at = 150 } },
  { stop = "front" },
  { spawn = { name = "late", lane = "0.0-1.0_0", at = 20, speed = 11 } },
  { speed = { agent = "late", speed = 11 } },
  { overlook = { agent = "late", other = "front" } }, ${watch}
]
[[triggers]]
name = "look up"
when = { distance = { agent = "late", other = "front", within = 16 } }
commands = [{ overlook = { agent = "late" } }]`;
    writeFileSync(join(folder, "near.toml"), scenario);
    assert.equal(record("near", "near.toml", "--duration", "20").summary.collisions, 0);
    await visit("near.html", async (page) => {
      await page.click("#marks .near-miss");
      assert.match(await textOf(page, "#caption"), /late.*front/);
      assert.equal(await page.locator("#marks .near-miss").count(), 1);
    });
  }
});

test("buildings, signs and people on foot are drawn where they are", async () => {
  const scenario = `version = 1
map = "grid:2:200"
demand = { vehicles = 0 }
occluders = [{ centre = [100, 100], size = [20, 10, 8] }]
signs = [{ lane = "0.0-1.0_0", at = 42, limit = 8.33 }]
triggers = [{ name = "go", when = { time = 0 }, commands = [{ walk = { path = [[50, 50], [50, 90]], speed = 1 } }] }]`;
  writeFileSync(join(folder, "scenery.toml"), scenario);
  record("scenery", "scenery.toml", "--duration", "20");
  await visit("scenery.html#t=10&x=109&y=104&zoom=20", async (page) => {
    assert.equal(await middleColour(page), BUILDING);
    // The lane begins at x = 8, and its sign stands 1 m beyond its edge. This is on the sign's rim.
    await page.evaluate(() => (location.hash = "t=10&x=50.53&y=-4.5&zoom=20"));
    assert.equal(await middleColour(page), OBSTACLE_RED);
    await page.evaluate(() => (location.hash = "t=10&x=50&y=60&zoom=20"));
    await settle(page);
    await clickAlong(page, "#view", 0.5);
    assert.equal(await textOf(page, "#type"), "pedestrian");
    assert.equal(await textOf(page, "#doing"), "4 km/h");
  });
});

test("a vehicle that comes back from the queues is drawn where it is", () => {
  const flags = ["grid:4:200", "--vehicles", "60", "--observer", "200,200", "--duration", "150"];
  const { poses } = record("levels", ...flags, "--near", "0", "--visible", "0");
  /** @type {Map<string, number>} */
  const lastSeen = new Map();
  const returns = poses.filter(({ id, time }) => {
    const away = time - (lastSeen.get(id) ?? time);
    lastSeen.set(id, time);
    return away > 5 && time < 149;
  });
  assert(returns.length > 0, "nobody comes back");
  return visit("levels.html", async (page) => {
    await page.selectOption("#colour", "level");
    const colourAt = async (/** @type {number} */ step, /** @type {{ x: number, y: number }} */ { x, y }) => {
      await page.evaluate((hash) => (location.hash = hash), `t=${step / 10}&x=${x}&y=${y}&zoom=60`);
      await settle(page);
      return middleColour(page);
    };
    for (const back of returns.slice(0, 6)) {
      // The page has a sample of every other step, and shows a vehicle from its first one on.
      const first = 2 * Math.ceil(Math.round(back.time * 10) / 2);
      assert.notEqual(await colourAt(first - 2, back), SIMPLIFIED, `${back.id} is drawn while it is away`);
      for (const step of [first, first + 1]) {
        const pose = poses.find(({ id, time }) => id === back.id && Math.round(time * 10) === step);
        assert(pose);
        assert.equal(await colourAt(step, pose), SIMPLIFIED, `${back.id} is not drawn at ${pose.time} s`);
        await clickAlong(page, "#view", 0.5);
        assert.equal(await textOf(page, "#name"), back.id);
        await page.keyboard.press("Escape");
      }
    }
  });
});

test("odd names stay text, and coordinates in the millions stay exact", () => {
  const [map, routes] = ["odd.net.xml", "odd.rou.xml"].map((name) =>
    fileURLToPath(new URL(name, import.meta.url)),
  );
  record("odd", map, "--routes", routes, "--duration", "10");
  // The lane is 3.2 m wide, so this is 10 cm from the line at its edge.
  return visit("odd.html#t=5&x=512300&y=5634001.9&zoom=60", async (page) => {
    assert.equal(await middleColour(page), ASPHALT);
    await page.fill("#find", ODD_NAME);
    await page.keyboard.press("Enter");
    assert.equal(await textOf(page, "#name"), ODD_NAME);
    assert((await textOf(page, "#doing")).endsWith(`road ${ODD_NAME}`));
    assert.equal(await page.locator("b").count(), 0);
  });
});

test("an obstacle is drawn where it stands", async () => {
  const scenario = `version = 1
map = "grid:2:200"
demand = { vehicles = 0 }
props = [{ lane = "0.0-1.0_0", at = 92, size = [5, 1.8] }]`;
  writeFileSync(join(folder, "obstacle.toml"), scenario);
  record("obstacle", "obstacle.toml", "--duration", "6");
  // The lane runs east from (8, -1.75).
  await visit("obstacle.html#t=5&x=100&y=-1.75&zoom=40", async (page) => {
    assert.equal(await middleColour(page), OBSTACLE_RED);
  });
  await visit("obstacle.html#t=5&x=103&y=-1.75&zoom=40", async (page) => {
    assert.equal(await middleColour(page), ASPHALT);
  });
});

test("a crosswalk is striped", () => {
  record("empty", "--vehicles", "0", "--duration", "1");
  // The one by the school crosses 7 m of road round (-70, 130), with a stripe to each metre.
  return visit("empty.html#t=0&x=-70&y=132&zoom=40", async (page) => {
    assert.equal(await middleColour(page), MARKING);
  });
});
