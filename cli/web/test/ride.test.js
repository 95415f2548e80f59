// `ca2rve ride`, as a rider uses it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { folder, ride, textOf } from "./browser.js";

const ODD_NAME = "</script><b>x";

/** A car that wants 13 m/s comes up from far behind the cyclist, on a straight road that runs east. */
const FOLLOWED = `version = 1
map = "grid:2:500"
demand = { vehicles = 0 }
[[triggers]]
name = "set out"
when = { time = 0 }
commands = [
  { spawn = { name = "cyclist", kind = "bicycle", lane = "0.0-1.0_0", at = 100 } },
  { spawn = { name = "${ODD_NAME}", lane = "0.0-1.0_0", at = 20, speed = 13 } },
  { speed = { agent = "${ODD_NAME}", speed = 13 } },
]`;

test("the keys steer the cyclist, and a car brakes for it", async () => {
  writeFileSync(join(folder, "followed.toml"), FOLLOWED);
  const rides = await ride(["followed.toml", "--trajectories", "ride.csv"], async (page) => {
    await page.getByText("to set off").waitFor();
    await page.keyboard.down("ArrowUp");
    await page.getByText(`${ODD_NAME} brakes for you`).waitFor();
    await page.fill("#find", ODD_NAME);
    await page.keyboard.press("Enter");
    await page.locator("#percepts tr", { hasText: "cyclist" }).first().waitFor();
    // The ride runs in real time, so the cyclist stays in the way until the car is down to 10 m/s.
    await page.waitForFunction(() => parseInt(document.getElementById("doing")?.textContent ?? "") < 36);
    await page.keyboard.press("p");
    await page.getByText("steered by a player").waitFor();
    await page.keyboard.down("ArrowRight");
    // It has left the road once the panel names none.
    await page.waitForFunction(() => document.getElementById("doing")?.textContent?.endsWith("km/h"));
    await page.keyboard.press("Enter");
    await page.locator("#debrief").waitFor();
    assert.match(await textOf(page, "#drivers"), /<\/script><b>x.*yes.*m\/s²/);
    assert.equal(await page.locator("b").count(), 0);
  });
  assert.equal(rides.length, 1);

  const lines = readFileSync(join(folder, "ride.csv"), "utf8").trim().split("\n");
  const rows = lines.slice(1).map((line) => line.split(","));
  const [cyclist, car] = ["bicycle", "car"].map((kind) => rows.filter((row) => row[2] === kind));
  const [X, HEADING, SPEED] = [3, 6, 7];
  assert(Number(cyclist.at(-1)?.[X]) > Number(cyclist[0][X]), "it has not moved on");
  assert(
    cyclist.some((row) => Math.sin(Number(row[HEADING])) < -0.2),
    "it has not turned right",
  );
  const speeds = car.map((row) => Number(row[SPEED]));
  assert(Math.min(...speeds.slice(0, 20)) > 12.5, "the car has slowed while it was far behind");
  assert(Math.min(...speeds) < 10, "the car has not slowed");
});

test("a lesson ends with a debrief and a replay, and can be ridden again", async () => {
  const lesson = fileURLToPath(new URL("../../../scenarios/overlooked-priority.toml", import.meta.url));
  const [debrief] = await ride([lesson, "--duration", "2"], async (page) => {
    await page.getByText("Follow the dotted line").waitFor();
    await page.keyboard.down("w");
    await page.getByText("s left.").waitFor();
    await page.getByText("The time ran out").waitFor();
    await page.keyboard.up("w");
    assert.match(await textOf(page, "#moments"), /the car comes up to the junction/);
    assert.match(await textOf(page, "#moral"), /Priority does not protect you/);
    await page.click("#again");
    await page.getByText("to set off").waitFor();
    assert(await page.isHidden("#debrief"));

    await page.goto(`${page.url()}replay#agent=cyclist`);
    await page.getByText("steered by a player").waitFor();
  });
  assert.equal(debrief.ending, "out_of_time");
  assert(Math.abs(debrief.seconds - 2) < 1e-6 && debrief.metres > 1);
});

test("Enter that is held ends the ride, and leaves its debrief open", async () => {
  const rides = await ride(["grid:2:200"], async (page) => {
    await page.getByText("to set off").waitFor();
    await page.keyboard.down("w");
    await page.waitForFunction(() => parseInt(document.getElementById("pace")?.textContent ?? "") > 2);
    await page.keyboard.up("w");
    await page.keyboard.down("Enter");
    await page.locator("#debrief").waitFor();
    await page.focus("#again");
    for (let repeats = 0; repeats < 10; repeats++) {
      await page.keyboard.down("Enter");
      await page.waitForTimeout(50);
    }
    assert(await page.isVisible("#debrief"));
    await page.keyboard.up("Enter");
    await page.keyboard.press("Enter");
    await page.getByText("to set off").waitFor();
  });
  assert.equal(rides.length, 1);
});
