// Plays replays in headless Chromium without a graphics card, and prints what a frame costs.
// Usage: node cli/web/smoothness.js 'FILE.html[#VIEW]'...

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const FRAMES = 400;
const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";

/**
 * Runs in the page: the milliseconds that so many frames take.
 * @param {number} frames
 */
async function play(frames) {
  const began = performance.now();
  for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
for (const address of process.argv.slice(2)) {
  const [file, view = ""] = address.split("#");
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? NaN;
  await page.goto(`${pathToFileURL(file)}#${view}`);
  await page.getByText("Click one.").waitFor();
  const before = await busy();
  const rate = (1000 * FRAMES) / (await page.evaluate(play, FRAMES));
  const cost = (1000 * ((await busy()) - before)) / FRAMES;
  console.log(
    `${address}: ${cost.toFixed(1)} ms of the page's thread a frame, ${rate.toFixed(0)} frames a second`,
  );
  await page.close();
}
await browser.close();
