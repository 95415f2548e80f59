// Starts the page: from the menu to the briefing, the ride and the debrief.

import init from "ca2rve";
import { Handlebar } from "./controls.js";
import { showDebrief } from "./debrief.js";
import { clock, element, make, moveFocus, say } from "./dom.js";
import { outingOf } from "./dropped.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";

/** @typedef {"menu" | "briefing" | "riding" | "paused" | "debrief"} Screen */

/** @type {Outing} */
const TOWN = {
  title: "A free ride through town",
  briefing: "No task and no clock, among cars, cyclists and people.",
  options: { vehicles: 90, cyclists: 25, pedestrians: 220 },
  files: {},
};
/** On a slower device the ride slows down rather than jumps. In seconds. */
const LONGEST_FRAME = 0.25;
/** For so many seconds, Enter is taken to have been meant for the ride that has just ended. */
const GRACE = 1;
/** @type {Record<Screen, string | undefined>} */
const FOCUS = { menu: undefined, briefing: "start", riding: undefined, paused: "resume", debrief: "verdict" };

class Page {
  /** @type {Screen} */
  #screen = "menu";
  #secondsOnScreen = 0;
  /** @type {Session | undefined} */
  #session;
  #isOpening = false;
  #handlebar = new Handlebar();
  #stage = new Stage(/** @type {HTMLCanvasElement} */ (element("view")));
  #replay = new Replay(this.#stage);

  constructor() {
    for (const outing of [...LESSONS, TOWN]) {
      const parts = [make("b", {}, outing.title), make("span", {}, outing.briefing ?? "")];
      element("lessons").append(make("button", { onclick: () => this.#open(outing) }, ...parts));
    }
    this.#listenToButtons();
    this.#listenForFiles();
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("blur", () => this.#screen === "riding" && this.#show("paused"));
    this.#prepare(TOWN);
  }

  #listenToButtons() {
    element("start").onclick = element("resume").onclick = () => this.#show("riding");
    element("back").onclick = element("leave").onclick = () => this.#show("menu");
    element("pause").onclick = () => this.#show("paused");
    element("end").onclick = () => this.#end();
    element("again").onclick = () => this.#again();
  }

  #listenForFiles() {
    const chooser = /** @type {HTMLInputElement} */ (element("files"));
    const take = (/** @type {FileList | null | undefined} */ files) =>
      files?.length && this.#open(outingOf([...files]));
    element("choose").onclick = () => chooser.click();
    chooser.onchange = () => {
      take(chooser.files);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files);
    });
  }

  /** @param {Screen} screen */
  #show(screen) {
    document.body.dataset.screen = this.#screen = screen;
    this.#secondsOnScreen = 0;
    this.#handlebar.letGo();
    const focus = FOCUS[screen];
    if (focus) element(focus).focus();
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {Outing} outing */
  #prepare(outing) {
    const session = new Session(outing);
    this.#stage.build(session.ride);
    this.#session?.ride.free();
    return (this.#session = session);
  }

  /** @param {Outing | Promise<Outing>} outing */
  async #open(outing) {
    if (this.#isOpening) return;
    this.#isOpening = true;
    say("problem", "");
    say("loading", "Loading…");
    try {
      // The pause lets that word be painted.
      const [opened] = await Promise.all([outing, new Promise((done) => setTimeout(done, 40))]);
      const { ride } = this.#prepare(opened);
      say("title", ride.lesson?.title ?? opened.title);
      say("task", ride.briefing);
      element("warnings").replaceChildren(...ride.warnings.slice(0, 100).map((it) => make("li", {}, it)));
      element("oddities").hidden = ride.warnings.length === 0;
      this.#show("briefing");
    } catch (error) {
      this.#fail("That cannot be ridden", error);
    } finally {
      this.#isOpening = false;
      say("loading", "");
    }
  }

  /**
   * @param {string} what
   * @param {unknown} error
   */
  #fail(what, error) {
    this.#show("menu");
    complain(what, error);
  }

  #again() {
    if (this.#session) this.#open(this.#session.outing);
  }

  #end() {
    if (!this.#session) return;
    const debrief = this.#session.ride.debrief();
    this.#replay.load(this.#session.recording, debrief.critical);
    showDebrief(debrief, this.#session.start, this.#replay);
    this.#show("debrief");
    element("report").scrollTop = 0;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isEnter = event.key === "Enter";
    // A held key would otherwise press whichever button has the focus next.
    if (event.repeat && (isEnter || event.key === " ")) return event.preventDefault();
    if (this.#screen === "riding" && (isEnter || event.key === " " || event.key === "Escape")) {
      event.preventDefault();
      if (isEnter) this.#end();
      else this.#show("paused");
    } else if (this.#screen === "paused" && event.key === " " && event.target !== element("end")) {
      event.preventDefault();
      this.#show("riding");
    } else if (this.#screen === "debrief" && isEnter && !(event.target instanceof HTMLButtonElement)) {
      if (this.#secondsOnScreen > GRACE) this.#again();
    }
  }

  #onPad() {
    for (const action of this.#handlebar.padActions()) {
      document.body.dataset.pad = "";
      if (this.#screen === "riding") {
        if (action === "pause") this.#show("paused");
        if (action === "end") this.#end();
      } else if (action === "previous" || action === "next") {
        moveFocus(action === "next" ? 1 : -1);
      } else if (action !== "end" && document.activeElement instanceof HTMLButtonElement) {
        document.activeElement.click();
      }
    }
  }

  /**
   * @param {Session} session
   * @param {number} seconds
   */
  #ride(session, seconds) {
    try {
      session.advance(seconds, this.#handlebar.read());
    } catch (error) {
      return this.#fail("The ride broke off", error);
    }
    const { news, secondsLeft } = session.ride;
    say("speed", (session.recording.last.rider.speed * 3.6).toFixed(0));
    say(
      "clock",
      secondsLeft === undefined ? clock(session.time - session.start) : `${clock(secondsLeft)} left`,
    );
    say("news", news ?? "");
    if (session.isOver) this.#end();
  }

  /** @param {number} seconds */
  frame(seconds) {
    this.#secondsOnScreen += seconds;
    this.#onPad();
    const session = this.#session;
    if (!session) return;
    if (this.#screen === "riding") this.#ride(session, seconds);
    if (this.#screen === "debrief") this.#replay.frame(seconds);
    else this.#stage.draw(session.recording.at(session.time), { seat: "rider" });
  }
}

/**
 * @param {string} what
 * @param {unknown} error
 */
function complain(what, error) {
  say("problem", `${what}: ${error instanceof Error ? error.message : error}`);
  element("problem").scrollIntoView({ block: "nearest" });
}

async function unpackedModule() {
  const packed = new Blob([Uint8Array.from(atob(PACKED_MODULE), (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

try {
  await init({ module_or_path: unpackedModule() });
  const page = new Page();
  let before = Infinity;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    page.frame(Math.min(Math.max((now - before) / 1000, 0), LONGEST_FRAME));
    before = now;
  });
} catch (error) {
  complain("This page needs WebAssembly and WebGL 2, and could not start", error);
}
say("loading", "");
