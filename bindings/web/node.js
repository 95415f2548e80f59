// Node cannot fetch a file, so the module is read here. `init` then has nothing left to do.

import { readFileSync } from "node:fs";
import { initSync } from "./dist/ca2rve.js";

initSync({ module: readFileSync(new URL("./dist/ca2rve_bg.wasm", import.meta.url)) });

export * from "./dist/ca2rve.js";
export { default } from "./dist/ca2rve.js";
