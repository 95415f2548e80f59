// The replay on a phone, and marks that lie close together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, centreOf, settle, stage, textOf, visit } from "./browser.js";

/** @import { Page } from "playwright-core" */

/** @param {string} lane @param {string} name @param {number} at */
const crash = (lane, name, at) => `{ spawn = { name = "${name} van", lane = "${lane}", at = 150 } },
  { stop = "${name} van" }, { spawn = { name = "${name}", lane = "${lane}", at = ${at}, speed = 13 } },
  { overlook = { agent = "${name}", other = "${name} van" } }`;

// Two collisions about half a second apart in five minutes, so that their marks overlap.
const commands = [crash("0.0-1.0_0", "Ada", 30), crash("1.0-0.0_0", "Bo", 20)];
const [first, second] = stage("two", commands.join(), 300).summary.collision_reports.map(
  (/** @type {{ parties: { id: string }[] }} */ { parties }) => parties[1].id,
);

/**
 * The controls that a finger cannot reach at their middle.
 * @param {Page} page
 */
async function covered(page) {
  await settle(page);
  return page.evaluate(() => {
    const controls =
      "header summary, header select, nav > :is(input, button), footer :is(button, select, input), #marks";
    const isCovered = (/** @type {Element} */ control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const hits = [0.15, 0.5, 0.85].map((it) =>
        document.elementFromPoint(left + (right - left) * it, (top + bottom) / 2),
      );
      return control.checkVisibility() && !hits.every((hit) => control.contains(hit));
    };
    return [...document.querySelectorAll(controls)].filter(isCovered).map((it) => it.id || it.tagName);
  });
}

test("on a phone the legend opens, a mark can be tapped, and its caption covers no control", async () => {
  for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
    const use = async (/** @type {Page} */ page) => {
      assert(await page.isHidden("#legend"));
      await page.tap("#key summary");
      assert(await page.isVisible("#legend li"));
      assert.deepEqual(await covered(page), []);
      await page.tap("#key summary");

      const { x, y } = await centreOf(page.locator("#marks .collision").last());
      await page.touchscreen.tap(x + 15, y - 6);
      assert((await textOf(page, "#caption")).includes(`${second} and ${second} van collide`));
      assert.deepEqual(await covered(page), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);

      await page.locator("#nearby button", { hasText: "collision" }).tap();
      assert.equal(await textOf(page, "#name"), first);
    };
    await visit("two.html#t=0", use, { ...PHONE, viewport });
  }
});

test("of two marks that overlap, a click opens the one that it is on", () =>
  visit("two.html#t=0", async (page) => {
    const marks = page.locator("#marks .collision");
    const centres = [await centreOf(marks.first()), await centreOf(marks.last())];
    assert(centres[1].x - centres[0].x < 3.5, "the marks are apart");
    for (const index of [0, 1, 0]) {
      await page.mouse.click(centres[index].x, centres[index].y);
      assert.equal(await textOf(page, "#name"), [first, second][index]);
    }
  }));
