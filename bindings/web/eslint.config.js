import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["dist", "site", "target"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Names from a map must stay text." })),
      ],
    },
  },
  {
    files: ["ride/src/**"],
    languageOptions: { globals: { ...globals.browser, LESSONS: false, PACKED_MODULE: false } },
  },
  { files: ["node.js", "ride/bundle.js"], languageOptions: { globals: globals.node } },
  { files: ["test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
