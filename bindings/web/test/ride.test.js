// The ride in three dimensions, as a trainee uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Ride } from "ca2rve";
import { browser, choose, pass, picture, rideToTheEnd, screenOf, visit } from "./browser.js";

/** @import { Page } from "playwright-core" */

after(() => browser.close());

const pathOf = (/** @type {string} */ file) => fileURLToPath(new URL(`../../../${file}`, import.meta.url));
const textOf = async (/** @type {Page} */ page, /** @type {string} */ id) =>
  (await page.textContent(`#${id}`)) ?? "";
const speedOf = async (/** @type {Page} */ page) => Number(await textOf(page, "speed"));

/** The mean difference between two thumbnails, from 0 to 255. */
const difference = (/** @type {number[]} */ one, /** @type {number[]} */ other) =>
  one.reduce((sum, value, index) => sum + Math.abs(value - other[index]), 0) / one.length;

/**
 * Rides for so many seconds with a key held.
 * @param {Page} page
 * @param {string} key
 * @param {number} seconds
 */
async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await pass(page, seconds);
  await page.keyboard.up(key);
}

/**
 * Ends the ride, and returns what it is faulted for.
 * @param {Page} page
 */
async function faultsOf(page) {
  if ((await screenOf(page)) === "riding") await page.keyboard.press("Enter");
  return (await page.locator("#findings .fault").allTextContents()).join("\n");
}

test("a whole lesson: the careless rider is told, and sees it from the driver's seat", () =>
  visit({}, async (page) => {
    await choose(page, "The right hook");
    assert.match(await textOf(page, "task"), /cycle lane/);
    await page.keyboard.press("Enter");
    const start = await picture(page);
    const [red, , blue] = start.slice(4 * 16);
    assert(blue > red + 40, "the sky is at the top");

    await page.keyboard.down("ArrowUp");
    await rideToTheEnd(page);
    await page.keyboard.up("ArrowUp");

    const files = Object.fromEntries(
      ["right-hook.toml", "cycle-lanes.net.xml"].map((it) => [it, readFileSync(pathOf(`scenarios/${it}`))]),
    );
    const ride = new Ride({ input: "right-hook.toml" }, files);
    const setOut = ride.time;
    while (!ride.step({ pedal: 1 }));
    const { verdict, faults, critical, lesson, clean } = ride.debrief();
    assert(!clean && faults.length > 0 && critical?.had_seen === false);
    assert.equal(await textOf(page, "verdict"), verdict);
    for (const text of [faults[0].text, faults[0].advice, critical.text, String(lesson)]) {
      assert((await textOf(page, "report")).includes(text), text);
    }

    await pass(page, 11);
    assert(Math.abs(Number(await page.inputValue("#scrub")) - critical.time) < 0.01);
    assert.equal(await page.getAttribute("#seat-driver", "aria-pressed"), "true");
    assert.equal(await textOf(page, "sighting"), "The driver has not seen you");
    assert.match(await textOf(page, "labels"), /You: not seen/);
    const fromTheSeat = await picture(page);
    await page.click("#seat-above");
    assert(difference(await picture(page), fromTheSeat) > 10);
    assert.match(await textOf(page, "labels"), /The driver/);

    await page.click("#again");
    await page.locator("#briefing").waitFor();
    assert(difference(await picture(page), start) < 1, "it begins as before");

    // One who stops until the car has turned finishes clean.
    await page.click("#start");
    await hold(page, "ArrowUp", critical.time - setOut - 2.5);
    await hold(page, "ArrowDown", 8);
    await page.keyboard.down("ArrowUp");
    await rideToTheEnd(page);
    assert.match(await textOf(page, "verdict"), /reached the finish/);
    assert.equal(await faultsOf(page), "");
  }));

test("a look over the shoulder turns the view and counts, and holding Enter keeps the debrief", () =>
  visit({}, async (page) => {
    for (const looks of [true, false]) {
      await choose(page, "The double-parked van");
      await page.click("#start");
      await hold(page, "ArrowUp", 9);
      if (looks) {
        const ahead = await picture(page);
        await hold(page, "q", 0.5);
        assert(difference(await picture(page), ahead) > 10);
        await pass(page, 0.5);
      }
      await hold(page, "ArrowLeft", 0.6);
      await pass(page, 1.5);
      await page.keyboard.down("Enter");
      assert.equal(/over your shoulder/.test(await faultsOf(page)), !looks);
      if (looks) {
        await page.keyboard.up("Enter");
        await page.click("#leave");
      }
    }

    // Each further `down` is a repeat. One press too many just after the end is let pass too.
    await page.keyboard.up("Enter");
    await page.keyboard.down("Enter");
    for (const focused of ["#verdict", "#verdict", "#again"]) {
      await pass(page, 1);
      await page.focus(focused);
      await page.keyboard.down("Enter");
      assert.equal(await textOf(page, "loading"), "");
      assert.equal(await screenOf(page), "debrief");
    }
    await page.keyboard.up("Enter");
    await page.focus("#verdict");
    await page.keyboard.press("Enter");
    await page.locator("#briefing").waitFor();
  }));

test("a dropped map can be ridden, and a file that is no map gets a message", () =>
  visit({}, async (page) => {
    /** @type {(name: string, text: string) => Promise<void>} */
    const drop = async (name, text) => {
      await page.evaluate(
        ([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          document.body.dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
          );
        },
        [name, text],
      );
      await page.locator("#loading").waitFor({ state: "hidden" });
    };
    const lesson = readFileSync(pathOf("scenarios/right-hook.toml"), "utf8");
    for (const [name, text, cause] of [
      ["<img src=x>.txt", "Dear reader", "<img src=x>.txt"],
      ["empty.xodr", "", "empty.xodr"],
      ["picture.svg", "<svg/>", "not an OpenDRIVE map"],
      ["right-hook.toml", lesson, "cycle-lanes.net.xml"],
    ]) {
      await drop(name, text);
      assert(await page.getByRole("alert").isVisible());
      assert((await textOf(page, "problem")).includes(cause), await textOf(page, "problem"));
    }

    await drop("blocks.net.xml", readFileSync(pathOf("bindings/check/blocks.net.xml"), "utf8"));
    await page.click("#start");
    await hold(page, "w", 2);
    assert((await speedOf(page)) > 5);
    await page.keyboard.press(" ");
    const paused = await textOf(page, "clock");
    await pass(page, 3);
    assert.deepEqual([await screenOf(page), await textOf(page, "clock")], ["paused", paused]);

    await page.setInputFiles(
      "#files",
      ["scenarios/cycle-lanes.net.xml", "scenarios/right-hook.toml"].map(pathOf),
    );
    await page.locator("#briefing").waitFor();
    assert.deepEqual([await textOf(page, "title"), await textOf(page, "problem")], ["The right hook", ""]);
  }));

test("on a phone two thumbs ride, and everything fits", () =>
  visit({ viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true }, async (page) => {
    const device = await page.context().newCDPSession(page);
    /** @type {(seconds: number, ...thumbs: [string, number][]) => Promise<void>} */
    const touch = async (seconds, ...thumbs) => {
      const touchPoints = [];
      for (const [id, share] of thumbs) {
        const { x, y, width, height } = (await page.locator(`#${id}`).boundingBox()) ?? assert.fail(id);
        assert(x >= 0 && x + width <= 390 && y + height <= 740 && Math.min(width, height) >= 44, id);
        touchPoints.push({ x: x + share * width, y: y + height / 2, id: touchPoints.length });
      }
      await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await page
        .locator("#touch .held")
        .nth(thumbs.length - 1)
        .waitFor();
      await pass(page, seconds);
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.locator("#touch .held").first().waitFor({ state: "detached" });
    };
    await page.getByRole("button", { name: "Overlooked priority" }).tap();
    await page.tap("#start");
    await touch(3, ["pedal", 0.5]);
    assert((await speedOf(page)) > 10);
    await touch(2, ["brake", 0.5]);
    assert.equal(await speedOf(page), 0);
    const ahead = await picture(page);
    await touch(0.5, ["look-left", 0.5]);
    assert(difference(await picture(page), ahead) > 10);
    await touch(1, ["pedal", 0.5], ["steer", 0.95]);
    await touch(4, ["pedal", 0.5]);

    await page.tap("#pause");
    await page.tap("#end");
    assert.match(await faultsOf(page), /pavement|left the road/);
    for (const id of ["view", "scrub", "verdict", "again"]) {
      const { x, y, width, height } = (await page.locator(`#${id}`).boundingBox()) ?? assert.fail(id);
      assert(x >= 0 && x + width <= 390 && y + height <= 740, id);
    }
  }));

test("a gamepad alone chooses a lesson and rides it", () =>
  visit({}, async (page) => {
    /** @type {(seconds: number, buttons: Record<number, number>, axes?: number[]) => Promise<void>} */
    const pad = async (seconds, buttons, axes = [0.05, 0, -0.05, 0]) => {
      const all = Array.from({ length: 17 }, (_, it) => ({
        value: buttons[it] ?? 0,
        pressed: buttons[it] > 0.5,
      }));
      await page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [null, pad] }), {
        buttons: all,
        axes,
      });
      await pass(page, seconds);
    };
    const [A, LEFT_TRIGGER, RIGHT_TRIGGER, BACK, START, DOWN] = [0, 6, 7, 8, 9, 13];
    const press = (/** @type {number} */ button) => pad(0.1, { [button]: 1 }).then(() => pad(0.1, {}));
    for (const button of [DOWN, DOWN, A]) await press(button);
    await page.locator("#briefing").waitFor();
    assert.equal(await textOf(page, "title"), "Overlooked priority");
    await press(START);

    await pad(2, { [RIGHT_TRIGGER]: 0.5 });
    const gently = await speedOf(page);
    await pad(2, { [LEFT_TRIGGER]: 1 });
    assert.equal(await speedOf(page), 0);
    await pad(2, { [RIGHT_TRIGGER]: 1 });
    assert(gently > 2 && (await speedOf(page)) > 1.5 * gently);
    await press(START);
    assert.equal(await screenOf(page), "paused");
    await press(START);
    await pad(2, { [LEFT_TRIGGER]: 1 });
    const ahead = await picture(page);
    await pad(0.5, {}, [0, 0, -1, 0]);
    assert(difference(await picture(page), ahead) > 10);
    await pad(1, { [A]: 1 }, [1, 0, 0, 0]);
    await pad(4, { [A]: 1 });

    await pad(2, { [A]: 1, [BACK]: 1 });
    await press(A);
    assert.deepEqual([await screenOf(page), await textOf(page, "loading")], ["debrief", ""]);
    assert.match(await faultsOf(page), /pavement|left the road/);
  }));
