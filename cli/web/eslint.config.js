import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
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
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["test/**", "smoothness.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
