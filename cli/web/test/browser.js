// Records runs with the built program, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const { CA2RVE, CHROMIUM } = process.env;
assert(CA2RVE && CHROMIUM, "run this through cli/web/check");
const program = CA2RVE;

export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

export const folder = mkdtempSync(join(tmpdir(), "ca2rve-replay-"));
const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Records NAME.html, and returns the summary and the trajectories of the same run.
 * @param {string} name
 * @param {string[]} flags
 */
export function record(name, ...flags) {
  const outputs = ["--json", "--replay", `${name}.html`, "--trajectories", `${name}.csv`];
  const summary = JSON.parse(
    execFileSync(program, ["run", ...flags, ...outputs], { cwd: folder, encoding: "utf8", stdio: "pipe" }),
  );
  const rows = readFileSync(join(folder, `${name}.csv`), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  const poses = rows.map((row) => {
    const [time, id, , x, y, , heading, speed, , , lane] = row.split(",");
    return {
      time: Number(time),
      id,
      lane,
      x: Number(x),
      y: Number(y),
      heading: Number(heading),
      speed: Number(speed),
    };
  });
  return { summary, poses };
}

/**
 * The same for a scenario on an empty grid, which gives these commands at its start.
 * @param {string} name
 * @param {string} commands
 * @param {number} seconds
 */
export function stage(name, commands, seconds) {
  const scenario = `version = 1
map = "grid:2:500"
demand = { vehicles = 0 }
triggers = [{ name = "set out", when = { time = 0 }, commands = [${commands}] }]`;
  writeFileSync(join(folder, `${name}.toml`), scenario);
  return record(name, `${name}.toml`, "--duration", String(seconds));
}

/**
 * Runs an experiment quickly, into the folder of its name.
 * @param {string} name
 */
export function experiment(name) {
  const flags = ["experiment", name, "--quick", "--json", "--out", name];
  return JSON.parse(execFileSync(program, flags, { cwd: folder, encoding: "utf8", stdio: "pipe" }));
}

/**
 * Opens a page, and fails if `use` leads to any console error, or to a request to another place.
 * @param {string} address
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} device
 */
async function open(address, use, device = {}) {
  const offline = address.startsWith("file:");
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, offline, ...device });
  const own = ["data:", offline ? "file:" : address];
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => own.some((it) => request.url().startsWith(it)) || faults.push(request.url()),
  );
  try {
    await page.goto(address);
    if (!address.endsWith("report.html")) await page.getByText("Click one.").waitFor();
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Opens a file that was written, offline.
 * @param {string} address
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [device]
 */
export const visit = (address, use, device) => open(`${pathToFileURL(folder)}/${address}`, use, device);

/**
 * Starts `ca2rve ride`, opens its page, and stops it again. Returns the debriefs that it prints.
 * @param {string[]} flags
 * @param {(page: Page) => Promise<void>} use
 */
export async function ride(flags, use) {
  const server = spawn(program, ["ride", "--json", ...flags], { cwd: folder });
  const [printed, closed] = [server.stdout.toArray(), once(server, "close")];
  try {
    const [line] = await once(createInterface(server.stderr), "line");
    const address = /http:\S+/.exec(line)?.[0];
    assert(address, line);
    await open(address, use);
  } finally {
    server.kill("SIGINT");
    await closed;
  }
  assert.equal(server.exitCode, 0);
  return JSON.parse(Buffer.concat(await printed).toString()).rides;
}

/**
 * Waits until the page has drawn what it was last told.
 * @param {Page} page
 */
export async function settle(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function textOf(page, selector) {
  await settle(page);
  return (await page.textContent(selector)) ?? "";
}

/** @param {Page} page */
export async function timeOf(page) {
  await settle(page);
  return Number(await page.inputValue("#scrub"));
}

/**
 * Clicks an element at a share of its width, halfway down.
 * @param {Page} page
 * @param {string} selector
 * @param {number} share
 */
export async function clickAlong(page, selector, share) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  await page.mouse.click(box.x + box.width * share, box.y + box.height / 2);
}

/**
 * The colour in the middle of the map.
 * @param {Page} page
 */
export async function middleColour(page) {
  await settle(page);
  return page.locator("#view").evaluate((/** @type {HTMLCanvasElement} */ view) => {
    const pixel = view.getContext("2d")?.getImageData(view.width / 2, view.height / 2, 1, 1);
    return `rgb(${pixel?.data.slice(0, 3).join(", ")})`;
  });
}

/**
 * Enters another address in the same tab.
 * @param {Page} page
 * @param {string} hash
 */
export async function go(page, hash) {
  await page.evaluate((it) => (location.hash = it), hash);
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function search(page, name) {
  await page.fill("#find", name);
  await page.keyboard.press("Enter");
}

/**
 * The middle of an element.
 * @param {import("playwright-core").Locator} locator
 */
export async function centreOf(locator) {
  const box = await locator.boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
