// Writes the ride as one page that holds all that it needs, and so also opens from a disk.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Ride } from "ca2rve";
import { build } from "esbuild";

const here = (/** @type {string} */ path) => new URL(path, import.meta.url);
const text = (/** @type {string} */ path) => readFileSync(here(path), "utf8");

/** Every scenario that is a lesson, with the files that it reads. */
function lessons() {
  const names = readdirSync(here("../../../scenarios"));
  const all = Object.fromEntries(names.map((name) => [name, text(`../../../scenarios/${name}`)]));
  return names
    .filter((name) => name.endsWith(".toml") && /^\[lesson\]/m.test(all[name]))
    .map((input) => {
      const { lesson, files } = new Ride({ input }, all);
      return {
        title: lesson?.title,
        briefing: lesson?.briefing,
        options: { input },
        files: Object.fromEntries(files.map((it) => [it, all[it]])),
      };
    });
}

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(here("src/main.js"))],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
  define: {
    LESSONS: JSON.stringify(lessons()),
    PACKED_MODULE: JSON.stringify(gzipSync(readFileSync(here("../dist/ca2rve_bg.wasm"))).toString("base64")),
  },
});

const page = text("page.html")
  .replace(`<link rel="stylesheet" href="page.css" />`, () => `<style>${text("page.css")}</style>`)
  .replace(`<script type="module" src="src/main.js">`, () => `<script type="module">${outputFiles[0].text}`);
mkdirSync(here("../site"), { recursive: true });
writeFileSync(here("../site/index.html"), page);
