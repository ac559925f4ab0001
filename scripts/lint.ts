// Checks the types and runs ESLint. They share one program, since each would spend most of its time working out types.
import path from "node:path";
import { ESLint } from "eslint";
import ts from "typescript";
import { root } from "./run";

const config = ts.readJsonConfigFile(path.join(root, "tsconfig.json"), (file) => ts.sys.readFile(file));
const { fileNames, options, errors } = ts.parseJsonSourceFileConfigFileContent(config, ts.sys, root);
const program = ts.createProgram({ rootNames: fileNames, options, configFileParsingDiagnostics: errors });
const faults = ts.getPreEmitDiagnostics(program);
const host = { getCanonicalFileName: String, getCurrentDirectory: () => root, getNewLine: () => "\n" };
console.log(ts.formatDiagnostics(faults, host));

const typed = new Set(fileNames.map((file) => path.resolve(file)));
const eslint = new ESLint({
  cwd: root,
  overrideConfig: {
    // ESLint takes a function in place of a pattern, though its types do not say so.
    files: [((file: string) => typed.has(path.resolve(root, file))) as never],
    languageOptions: { parserOptions: { projectService: false, programs: [program] } },
  },
});
const results = await eslint.lintFiles(".");
console.log(await (await eslint.loadFormatter()).format(results));

if (faults.length > 0 || results.some(({ messages }) => messages.length > 0)) process.exitCode = 1;
