// Runs ESLint and `tsc --checkJs` on every script that `unchecked.txt` doesn't excuse.
// usage: node check.js CHECKOUT OPENAPI_FILE, from a folder with this one's packages

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import openapiTypes, { astToString } from "openapi-typescript";
import ts from "typescript";

const [root, openapi] = process.argv.slice(2).map((path) => resolve(path));
const FAULTY = ".ci/scripts/faulty.js";

const excused = readFileSync(join(root, ".ci/scripts/unchecked.txt"), "utf8").match(/^companion\S+/gm) ?? [];
const scripts = readdirSync(join(root, "companion"), { recursive: true })
  .map((path) => `companion/${path}`)
  .filter((path) => /\.m?js$/.test(path) && !excused.includes(path));

const apiTypes = resolve("api.d.ts");
const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
writeFileSync(apiTypes, astToString(await openapiTypes(pathToFileURL(openapi), options)));

const eslint = new ESLint({
  cwd: root,
  overrideConfigFile: true,
  overrideConfig: [js.configs.recommended, { languageOptions: { ecmaVersion: 2022, globals: globals.browser } }],
});
const program = ts.createProgram(
  [...scripts, FAULTY].map((path) => join(root, path)),
  {
    allowJs: true,
    checkJs: true,
    strict: true,
    noEmit: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: { api: [apiTypes], "/static/*": [join(root, "companion/web/static/*")] },
  },
);

// Only the script's own faults count, and not those of an excused one that it imports.
async function faultsOf(path) {
  const [{ messages }] = await eslint.lintFiles(path);
  const file = program.getSourceFile(join(root, path));
  const typeFaults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  return [
    ...messages.map(({ line, ruleId, message }) => ({ path, line, rule: ruleId, message })),
    ...typeFaults.map(({ start, code, messageText }) => ({
      path,
      line: file.getLineAndCharacterOfPosition(start).line + 1,
      rule: `TS${code}`,
      message: ts.flattenDiagnosticMessageText(messageText, " "),
    })),
  ];
}

const complaints = [];
for (const script of scripts) {
  for (const { path, line, rule, message } of await faultsOf(script)) {
    complaints.push(`${path}:${line}: ${message} (${rule})`);
  }
}
for (const gone of excused.filter((path) => !existsSync(join(root, path)))) {
  complaints.push(`${gone} is gone: take it out of unchecked.txt`);
}
const caught = (await faultsOf(FAULTY)).map(({ rule }) => rule).join(" ");
if (caught !== "no-unused-vars TS2339") complaints.push(`The checks are broken: in ${FAULTY} they found "${caught}"`);

console.log(complaints.join("\n") || `Scripts checked: ${scripts.length}. Excused: ${excused.length}.`);
process.exitCode = complaints.length ? 1 : 0;
