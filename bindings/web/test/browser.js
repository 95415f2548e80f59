// Opens the built ride in Chromium. Its frames come only when a test asks for them, so speed changes no result.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const SITE = new URL("../site/index.html", import.meta.url).href;
/** The longest frame that the page takes whole, in seconds. */
const FRAME = 0.25;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? assert.fail("run this through bindings/web/check"),
  args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

/** Runs in the page. Software takes long to draw, so only the last frame of each batch is drawn. */
function takeFramesOver() {
  /** @type {FrameRequestCallback[]} */
  let waiting = [];
  let [now, isDrawn] = [0, true];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const gl = /** @type {any} */ (WebGL2RenderingContext.prototype);
  for (const name of ["clear", "drawArrays", "drawElements"]) {
    const draw = gl[name];
    gl[name] = function (/** @type {unknown[]} */ ...values) {
      if (isDrawn) draw.apply(this, values);
    };
  }
  Object.assign(window, {
    takeFrames(/** @type {number} */ count, /** @type {number} */ seconds, /** @type {boolean} */ drawsLast) {
      for (let left = count; left > 0; left--) {
        const due = waiting;
        [waiting, now, isDrawn] = [[], now + 1000 * seconds, drawsLast && left === 1];
        due.forEach((callback) => callback(now));
      }
    },
  });
}

/**
 * Opens the page from its file, offline. It fails if `use` leads to any error in the console, or to any request.
 * @param {BrowserContextOptions} device
 * @param {(page: Page) => Promise<void>} use
 */
export async function visit(device, use) {
  const page = await browser.newPage({ viewport: { width: 900, height: 560 }, offline: true, ...device });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (it) => (it.type() === "error" || it.text().startsWith("THREE.")) && faults.push(it.text()),
  );
  page.on("request", (it) => it.url() === SITE || /^(data|blob):/.test(it.url()) || faults.push(it.url()));
  try {
    await page.addInitScript(takeFramesOver);
    await page.goto(SITE);
    await page.locator("#loading").waitFor({ state: "hidden" });
    await pass(page, FRAME);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Lets the page's time go on.
 * @param {Page} page
 * @param {number} seconds
 */
export async function pass(page, seconds) {
  const count = Math.ceil(seconds / FRAME);
  await page.evaluate(
    ([count, each]) => /** @type {any} */ (window).takeFrames(count, each, false),
    [count, seconds / count],
  );
}

/**
 * Draws a frame in which no time passes, and returns a thumbnail of it: red, green, blue and alpha of 32 by 32 pixels.
 * @param {Page} page
 */
export const picture = (page) =>
  page.evaluate(() => {
    /** @type {any} */ (window).takeFrames(1, 0, true);
    const pen = new OffscreenCanvas(32, 32).getContext("2d");
    pen?.drawImage(/** @type {HTMLCanvasElement} */ (document.getElementById("view")), 0, 0, 32, 32);
    return [...(pen?.getImageData(0, 0, 32, 32).data ?? [])];
  });

/** @param {Page} page */
export const screenOf = (page) => page.locator("body").getAttribute("data-screen");

/**
 * Chooses a lesson, and waits for its briefing.
 * @param {Page} page
 * @param {string} title
 */
export async function choose(page, title) {
  await page.getByRole("button", { name: title }).click();
  await page.locator("#briefing").waitFor();
}

/**
 * Rides on with whatever is held, up to the debrief.
 * @param {Page} page
 */
export async function rideToTheEnd(page) {
  for (let second = 0; second < 200 && (await screenOf(page)) === "riding"; second++) await pass(page, 1);
  assert.equal(await screenOf(page), "debrief");
}
