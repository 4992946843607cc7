// The scripts of the HTML report. They share one scope, and each names what it takes and gives.
import { createRequire } from "node:module";

const require = createRequire(new URL("_build/npm/", import.meta.url));

export default [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: require("globals").browser },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(property => ({
          property,
          message: "Text from a profile must stay text.",
        })),
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
