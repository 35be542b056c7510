import js from "@eslint/js";
import typescript from "typescript-eslint";

const names = "Buffer URL console document fetch process window".split(" ");

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: Object.fromEntries(names.map((it) => [it, "readonly"])) } },
  {
    files: ["src/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // A writer's words are text, and must never be read as markup.
      "no-restricted-syntax": ["error", "[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]"],
    },
  },
];
