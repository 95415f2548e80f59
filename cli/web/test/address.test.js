// A copied link shows what its sender saw.

import assert from "node:assert/strict";
import { test } from "node:test";
import { go, record, settle, textOf, timeOf, visit } from "./browser.js";

/** @import { Page } from "playwright-core" */

record("busy", "grid:3:60", "--vehicles", "50", "--duration", "120");

/** @param {Page} page */
async function shown(page) {
  const texts = [];
  for (const id of ["clock", "caption", "status", "legend"]) texts.push(await textOf(page, `#${id}`));
  const panel = (await page.isVisible("#inspector")) ? await page.innerText("#inspector") : "";
  return { texts, panel, following: panel && (await page.getAttribute("#follow", "aria-pressed")) };
}

/** @param {Page} page */
const picture = (page) =>
  page.locator("#view").evaluate((/** @type {HTMLCanvasElement} */ view) => {
    const pixels = view.getContext("2d")?.getImageData(0, 0, view.width, view.height).data ?? [];
    return Array.from({ length: 20_000 }, (_, index) => pixels[4 * ((index * 7919) % (pixels.length / 4))]);
  });

/**
 * Opens the page's address in another tab, which has to show the same.
 * @param {Page} page
 * @param {RegExp} expected
 */
async function assertLinkShowsTheSame(page, expected) {
  await page.waitForURL(expected);
  await page.waitForTimeout(900);
  const [texts, pixels] = [await shown(page), await picture(page)];
  await visit(`busy.html${new URL(page.url()).hash}`, async (copy) => {
    assert.deepEqual(await shown(copy), texts);
    // The address has centimetres, so an edge may fall on another pixel.
    const differing = (await picture(copy)).filter((red, index) => Math.abs(red - pixels[index]) > 40);
    assert(differing.length < 100, `${differing.length} of ${pixels.length} pixels differ`);
  });
}

test("the address follows the time, the agent, the camera, the colouring and the event", () =>
  visit("busy.html#t=0", async (page) => {
    const entries = await page.evaluate(() => history.length);
    await page.keyboard.press("l");
    await assertLinkShowsTheSame(page, /#t=5&/);
    for (const key of ["e", "e", "c", "+"]) await page.keyboard.press(key);
    assert.match(await textOf(page, "#caption"), /^\d:\d\d\.\d v\d+ /);
    await assertLinkShowsTheSame(page, /agent=v\d+&follow=1&.*colour=emotion&event=\d+/);
    for (const key of ["n", ".", "ArrowLeft", "-"]) await page.keyboard.press(key);
    await assertLinkShowsTheSame(page, /follow=0.*event=\d+/);
    for (const key of ["Escape", "0"]) await page.keyboard.press(key);
    await assertLinkShowsTheSame(page, /#t=[\d.]+&colour=emotion$/);
    assert.equal(await page.evaluate(() => history.length), entries);
  }));

test("the address takes the clock's own time, and an event alone", () =>
  visit("busy.html#t=1:13.3&agent=V7", async (page) => {
    assert.equal(await textOf(page, "#clock"), "1:13.3 / 2:00.0");
    assert.equal(await textOf(page, "#name"), "v7");
    await go(page, "t=0:01:05");
    assert.equal(await timeOf(page), 65);
    assert(await page.isHidden("#inspector"));
    await go(page, "event=2");
    const second = await page.locator("#events option").nth(2).textContent();
    assert.equal(await textOf(page, "#caption"), second);
    assert.equal(await textOf(page, "#name"), second?.split(" ")[1]);
  }));

test("an address that makes no sense leaves a page that works", () =>
  visit("busy.html#t=1:x&agent=%&x=1e999&y=0&zoom=-1&colour=none&event=1e9&follow=1", async (page) => {
    await go(page, "t=30&event=-1&zoom=Infinity");
    await settle(page);
    assert.equal(await timeOf(page), 30);
    assert.equal(await textOf(page, "#caption"), "");
  }));
