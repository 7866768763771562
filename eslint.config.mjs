import js from "@eslint/js";
import globals from "globals";
import ts from "typescript";

const { config: typeCheck } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);

export default [
  { ignores: typeCheck.exclude },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // openfang/web/engine/scripts.py joins these into one script.
    files: ["openfang/web/engine/js/**"],
    languageOptions: {
      sourceType: "script",
      parserOptions: { ecmaFeatures: { globalReturn: true, impliedStrict: true } },
      globals: { api: "readonly", channel: "readonly" },
    },
  },
];
