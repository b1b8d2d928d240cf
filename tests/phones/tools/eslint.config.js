import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Safari 16 is the oldest browser that the page is written for.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A player's text must stay text.",
        })),
      ],
    },
  },
];
