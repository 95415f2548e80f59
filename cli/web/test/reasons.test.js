// Why somebody stands, and what a collision is said to have been.

import assert from "node:assert/strict";
import { test } from "node:test";
import { go, middleColour, record, stage, textOf, visit } from "./browser.js";

const WRECK = "rgb(255, 31, 31)";

// The one that stands has the lower id, and knows nothing of what comes from behind.
const crash = stage(
  "crash",
  `{ spawn = { name = "van", lane = "0.0-1.0_0", at = 150 } }, { stop = "van" },
  { spawn = { name = "dreamer", lane = "0.0-1.0_0", at = 20, speed = 13 } },
  { overlook = { agent = "dreamer", other = "van" } }`,
  20,
);

test("everybody who stands in a busy town has a reason, and a red light is named", () => {
  record("town", "--vehicles", "150", "--cyclists", "20", "--pedestrians", "130", "--duration", "61");
  return visit("town.html#t=60", async (page) => {
    const reasons = [];
    const kinds = new Set();
    for (let count = 0; count < 300; count++) {
      await page.keyboard.press("n");
      if (!(await textOf(page, "#doing")).startsWith("0 km/h")) continue;
      const reason = await page.innerText("#standstill");
      assert.match(reason, /^[A-Z][a-z ,]+\.$/, await page.innerText("#name"));
      reasons.push(reason);
      kinds.add((await page.innerText("#type")).split(",")[0]);
    }
    assert(reasons.length > 20);
    assert(reasons.includes("Waits at a red light."), reasons.join());
    assert(kinds.has("car") && kinds.has("pedestrian"));
  });
});

test("a wreck is marked, has crashed, and waits for nobody", () =>
  visit("crash.html#t=5&agent=van", async (page) => {
    assert.equal(await textOf(page, "#standstill"), "Has been told to stop.");
    assert.notEqual(await middleColour(page), WRECK);
    for (const name of ["van", "dreamer"]) {
      await go(page, `t=19&agent=${name}`);
      assert.equal(await textOf(page, "#standstill"), "Has crashed.");
      assert(await page.isHidden("#waiting"));
      assert.equal(await middleColour(page), WRECK);
    }
    assert.match(await textOf(page, "#status"), /2 wrecks/);
    assert.match(await textOf(page, "#legend"), /crashed/);
  }));

test("a collision's caption and panel give one speed, and blame nobody who stood", () =>
  visit("crash.html", async (page) => {
    const { parties } = crash.summary.collision_reports[0];
    const kmh = Math.round(3.6 * parties[1].speed);
    assert(parties[1].id === "dreamer" && kmh > 30);
    await page.click("#marks .collision");
    const caption = await textOf(page, "#caption");
    assert.match(caption, /dreamer and van collide\. dreamer had not seen van\. van was standing\./);
    assert(caption.includes(`dreamer was doing ${kmh} km/h`), caption);
    assert.doesNotMatch(caption, /van had|van was doing|had (last )?seen/);
    assert((await textOf(page, "#doing")).startsWith(`${kmh} km/h at the impact`));
  }));

test("somebody on foot who walks into a standing vehicle comes first", () => {
  // The lane runs east from (8, -1.75).
  const commands = `{ spawn = { name = "van", lane = "0.0-1.0_0", at = 92 } }, { stop = "van" },
    { walk = { path = [[99, -12], [99, 5]], speed = 1.5 } }`;
  assert.equal(stage("walk", commands, 12).summary.collisions, 1);
  return visit("walk.html", async (page) => {
    await page.click("#marks .collision");
    assert.match(
      await textOf(page, "#caption"),
      /v1 and van collide\. van was standing\.v1 was doing 5 km\/h\.$/,
    );
    assert.equal(await textOf(page, "#doing"), "5 km/h at the impact");
    await go(page, "t=11&agent=v1");
    assert.equal(await textOf(page, "#standstill"), "Lies hurt after a collision.");
    assert.equal(await middleColour(page), WRECK);
  });
});
