// The names of the JavaScript API are a promise. A line may be added to public-names.txt, but none may go or change.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../../scripts/command.js";
import type { OfferedName } from "../../web/views/editor/script-offers.js";

const ENTRIES = {
  passlab: "web/lib/index.ts",
  "passlab/engine": "web/lib/engine.ts",
  "passlab/embed": "web/embed/embed.ts",
};

function isPublic(member: ts.Symbol): boolean {
  const declaration = member.declarations?.[0];
  if (!declaration?.getSourceFile().fileName.startsWith(join(root, "web")) || member.name.startsWith("#")) return false;
  const isHidden = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return !isHidden && !member.getJsDocTags().some(({ name }) => name === "internal");
}

const program = ts.createProgram(
  Object.values(ENTRIES).map((file) => join(root, file)),
  { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve, types: [] },
);
const checker = program.getTypeChecker();

function publicNames(): string[] {
  const members = (type: ts.Type): string[] => {
    if (type.isUnion()) return type.types.flatMap(members);
    return type.isStringLiteral()
      ? [`"${type.value}"`]
      : type
          .getProperties()
          .filter(isPublic)
          .map(({ name }) => name);
  };
  return Object.entries(ENTRIES).flatMap(([entry, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, file))!)!;
    return checker.getExportsOfModule(module).flatMap((exported) => {
      if (entry === "passlab/engine") return `${entry} ${exported.name}`;
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const types = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
      return [
        `${entry} ${exported.name}`,
        ...types.flatMap(members).map((name) => `${entry} ${exported.name}.${name}`),
      ];
    });
  });
}

/** What the script editor offers: each name with what it belongs to, its parameters and its comment. */
function offeredNames(): OfferedName[] {
  const offered = (owner: string, place: OfferedName["place"], symbol: ts.Symbol): OfferedName => {
    const [signature] = checker.getTypeOfSymbol(symbol).getNonNullableType().getCallSignatures();
    const parameters = signature?.parameters.map(({ name }) => name).join(", ");
    const comment = ts.displayPartsToString(symbol.getDocumentationComment(checker)).replaceAll("\n", " ");
    return { name: symbol.name, place, owner, parameters, comment };
  };
  const api = checker.getSymbolAtLocation(program.getSourceFile(join(root, "web/lib/api.ts"))!)!;
  return checker.getExportsOfModule(api).flatMap((exported) => {
    const symbol = checker.getAliasedSymbol(exported);
    const { name, flags } = symbol;
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    const partsOf = (type: ts.Type, place: OfferedName["place"]) =>
      type.getProperties().flatMap((member) => (isPublic(member) ? offered(name, place, member) : []));
    if (flags & ts.SymbolFlags.Interface) return partsOf(declared, "key");
    if (flags & ts.SymbolFlags.TypeAlias) {
      const words = declared.isUnion() ? declared.types.filter((type) => type.isStringLiteral()) : [];
      return words.map(({ value }): OfferedName => ({ name: value, place: "string", owner: name, comment: "" }));
    }
    const members = flags & ts.SymbolFlags.Class ? partsOf(declared, "instance") : [];
    return [offered("passlab", "static", symbol), ...partsOf(checker.getTypeOfSymbol(symbol), "static"), ...members];
  });
}

test("the script editor offers the names that there are", async () => {
  const lines = offeredNames().map((name) => `  ${JSON.stringify(name)}`);
  await expect(`[\n${lines.join(",\n")}\n]\n`).toMatchFileSnapshot(join(root, "web/views/editor/api-names.json"));
});

test("no public name is lost, and each new one is listed", async () => {
  const [names, list] = [new Set(publicNames().sort()), new URL("public-names.txt", import.meta.url)];
  const promised = readFileSync(list, "utf8").split("\n").filter(Boolean);
  expect(promised.filter((name) => !names.has(name))).toEqual([]);
  await expect([...names, ""].join("\n")).toMatchFileSnapshot("public-names.txt");
});
