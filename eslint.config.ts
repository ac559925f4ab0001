import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";
import { importRule } from "./scripts/import-rule";

const tests = ["**/*.test.{js,ts,tsx}"];
const impure = "Replay must give the same answer, so time, chance and outside facts arrive as arguments.";

export default defineConfig(
  globalIgnores([
    ".next",
    "dist",
    ".countersign",
    "test-results",
    "playwright-report",
    "next-env.d.ts",
    "**/*.generated.ts",
    "test/releases/[0-9]*",
  ]),
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["**/*.{js,cjs}"],
    languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } },
  },
  { files: ["public/*.js"], languageOptions: { globals: { self: "readonly" } } },
  {
    files: ["**/*.cjs", "bin/*.js"],
    languageOptions: { sourceType: "commonjs", globals: { __dirname: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["{app,cli,components,lib,server}/**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { countersign: { rules: { imports: importRule } } },
    rules: { "countersign/imports": "error" },
  },
  {
    files: ["{app,cli,components,lib,scripts,server}/**/*.{ts,tsx}", "*.ts"],
    ignores: tests,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowAny: false, allowBoolean: false, allowNullish: false, allowNumber: true, allowRegExp: false },
      ],
    },
  },
  {
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] },
  },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    // This one only says what the React Compiler would skip, and the compiler is not in use.
    rules: { "react-hooks/incompatible-library": "off" },
  },
  {
    files: ["lib/{policy,analysis,judge,court,gate}/**/*.ts"],
    ignores: tests,
    rules: {
      "no-restricted-globals": [
        "error",
        ...["crypto", "fetch", "globalThis", "performance", "process"].map((name) => ({ name, message: impure })),
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: impure },
        { object: "Math", property: "random", message: impure },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: impure },
        { selector: "CallExpression[callee.name='Date']", message: impure },
      ],
    },
  },
  {
    files: [...tests, "{e2e,test}/**"],
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      // Playwright's fixtures must destructure their first parameter, even when they use nothing of it.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
    },
  },
);
