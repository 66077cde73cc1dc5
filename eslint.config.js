import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "dist", "package", "web/lib/wasm", "crate/wasm/tests/staged"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["web/page/examples/*.js"], languageOptions: { globals: { passlab: "readonly" } } },
  { rules: { eqeqeq: "error" } },
  // A builder's template creates ops.
  { rules: { "@typescript-eslint/no-unused-expressions": ["error", { allowTaggedTemplates: true }] } },
);
