// Holds the table's page and the editor to what iOS 15.0 and Chrome 90 can run.

import css from "@eslint/css";
import * as cssRule from "./css.mjs";
import * as javascriptRule from "./javascript.mjs";

const plugins = { css, "old-browsers": { rules: { css: cssRule, javascript: javascriptRule } } };

export default [
  { ignores: ["*", "!sobory_pi/"] },
  {
    files: ["sobory_pi/*/page/**/*.js"],
    plugins,
    // Both browsers have all of this edition's syntax. Top-level `await` came in the next.
    languageOptions: { ecmaVersion: 2021 },
    rules: { "old-browsers/javascript": "error" },
  },
  {
    files: ["sobory_pi/*/page/**/*.css"],
    plugins,
    language: "css/css",
    rules: { "old-browsers/css": "error" },
  },
];
