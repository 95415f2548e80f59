// A run in which most vehicles have no body. The trajectories list those that do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { go, middleColour, record, search, stage, textOf, timeOf, visit } from "./browser.js";

const ASPHALT = "rgb(74, 79, 87)";
const OBSERVER = "rgb(182, 255, 92)";

const flags = ["grid:10:200", "--vehicles", "600", "--observer", "200,200"];
const { poses } = record("city", ...flags, "--near", "50", "--visible", "100", "--duration", "30");
const embodied = new Set(poses.filter(({ time }) => time === 20).map(({ id }) => id));
const ever = new Set(poses.map(({ id }) => id));

test("the heading counts the queued vehicles too", () =>
  visit("city.html#t=20", async (page) => {
    assert(embodied.size > 0 && embodied.size < 100);
    const heading = `600 vehicles (${600 - embodied.size} queued). Click one.`;
    assert.equal(await textOf(page, "#status"), heading);
  }));

test("find gives the agent of that name in any letter case, or says that it is queued", () =>
  visit("city.html#t=20", async (page) => {
    assert(!ever.has("v60"));
    await search(page, "v60");
    assert.equal(await textOf(page, "#name"), "v60");
    assert.match(await textOf(page, "#doing"), /^Queued on road /);
    assert.equal(await timeOf(page), 20);
    const [driver] = embodied;
    await search(page, ` ${driver.toUpperCase()} `);
    assert.equal(await textOf(page, "#name"), driver);
    assert.match(await textOf(page, "#doing"), /km\/h/);
  }));

test("find does not take a part of a name for the name", () => {
  const commands = `{ spawn = { name = "Bus 600", lane = "0.0-1.0_0", at = 150 } }`;
  stage("names", commands, 2);
  return visit("names.html#t=1", async (page) => {
    await search(page, "bus 60");
    assert.equal(await page.innerText("#not-found"), "Nobody is called bus 60. Try Bus 600.");
    assert(await page.isHidden("#inspector"));
    await search(page, "bus 600");
    assert.equal(await textOf(page, "#name"), "Bus 600");
  });
});

test("queued vehicles are a load on their road, and the observer is shown", () =>
  visit("city.html#t=20&agent=v60", async (page) => {
    const [red, green, blue] = (await middleColour(page)).match(/\d+/g)?.map(Number) ?? [];
    assert(blue > 200 && blue > red && blue > green, `the road is ${[red, green, blue].join()}`);
    assert.match(await textOf(page, "#legend"), /observer.*queued/);
    // The observer's ring has a radius of 13 pixels.
    await go(page, "t=20&x=200.65&y=200&zoom=20");
    assert.equal(await middleColour(page), OBSERVER);
    // Beside it the lanes have bodies, and no load.
    await go(page, "t=20&x=240&y=198.25&zoom=20");
    assert.equal(await middleColour(page), ASPHALT);
  }));
