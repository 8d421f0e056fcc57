// Only what the supported browsers lack. Biome does the rest of the linting.

import parser from "@typescript-eslint/parser";
import syntax from "eslint-plugin-escompat";
import api from "./scripts/compat/rule.js";

export default [
  syntax.configs["flat/recommended"],
  {
    languageOptions: { parser, parserOptions: { project: true } },
    plugins: { compat: { rules: { api } } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    // The exceptions are lacking only where there is no screen keyboard, or no wheel.
    rules: { "compat/api": ["error", "autocapitalize", "wheel_event"] },
  },
].flat();
