// The examples of docs/web.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const PRINTED = [/^81 \d+ Float64Array/, /^[0-9a-f]{16}\n$/, /sense: 'sight'[^]*The time ran out/];

test("the manual's examples run", () => {
  const page = readFileSync(new URL("../../../docs/web.md", import.meta.url), "utf8");
  const examples = [...page.matchAll(/^```js\n([^]*?)^```/gm)].map((it) => it[1]);
  assert.equal(examples.length, PRINTED.length);
  examples.forEach((input, index) => {
    const cwd = new URL("..", import.meta.url);
    assert.match(
      execFileSync(process.execPath, ["--input-type=module"], { input, cwd, encoding: "utf8" }),
      PRINTED[index],
    );
  });
});
