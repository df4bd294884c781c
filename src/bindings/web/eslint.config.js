import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Paths are from the repository's root.
export default [
  { ignores: ["**/dist", "**/generated"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["src/bindings/web/{tools,tests}/**"], languageOptions: { globals: globals.node } },
  {
    // Users' text must stay text.
    rules: {
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
