// The folder of an experiment, as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { experiment, textOf, visit } from "./browser.js";

test("the report shows every claim and plot, and leads to a replay without roads", () => {
  const { findings } = experiment("attention");
  return visit("attention/report.html", async (page) => {
    const text = (await page.textContent("body")) ?? "";
    for (const { claim, measured } of findings) assert(text.includes(claim) && text.includes(measured));
    const widths = await page.evaluate(() => [...document.images].map((image) => image.naturalWidth));
    assert(widths.length === 2 && widths.every((width) => width > 0));

    await page.getByRole("link", { name: "A car passes the corner" }).click();
    await page.click("#marks .collision");
    assert.match(await textOf(page, "#caption"), /whom it had not seen/);
    assert.equal(await textOf(page, "#name"), "walker");
    const believed = await textOf(page, "#percepts");
    assert(believed.includes("car") && !believed.includes("pedestrian"), believed);
  });
});
