// The folder of an experiment, as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, experiment, textOf, visit } from "./browser.js";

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

test("a report gives its source and its units, and fits a phone", async () => {
  for (const [name, source, heading] of [
    ["crosswalk", "Seele (2021)", "hardest braking (m/s²)"],
    ["senses", "Herrero and de Antonio", "published level (dB)"],
  ]) {
    experiment(name);
    await visit(`${name}/report.html`, async (page) => {
      assert((await page.innerText("#source")).includes(source));
      assert(await page.getByRole("columnheader", { name: heading }).isVisible());
    });
    const fits = async (/** @type {import("playwright-core").Page} */ page) => {
      const edges = await page
        .locator("body *")
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().right));
      assert(Math.max(...edges) <= PHONE.viewport.width);
      const cell = page.locator(`td[data-head="${heading}"]`).first();
      assert((await cell.evaluate((it) => getComputedStyle(it, "::before").content)).includes(heading));
    };
    await visit(`${name}/report.html`, fits, PHONE);
  }
});

test("an experiment's own kinds of event are counted, and given no plural", () => {
  experiment("playground");
  return visit("playground/report.html", async (page) => {
    await page.locator('a[href$=".html"]').first().click();
    await page.getByText("Click one.").waitFor();
    const count = await page.locator("#marks .gives-up").count();
    assert(count > 1);
    assert.equal(await textOf(page, "#events option"), `${count} events: gives up (${count})`);
  });
});
