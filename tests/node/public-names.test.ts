// The names of the JavaScript API are a promise. A line may be added to public-names.txt, but none may go or change.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../../scripts/command.js";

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

function publicNames(): string[] {
  const files = Object.values(ENTRIES).map((file) => join(root, file));
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker();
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

test("no public name is lost, and each new one is listed", async () => {
  const [names, list] = [new Set(publicNames().sort()), new URL("public-names.txt", import.meta.url)];
  const promised = readFileSync(list, "utf8").split("\n").filter(Boolean);
  expect(promised.filter((name) => !names.has(name))).toEqual([]);
  await expect([...names, ""].join("\n")).toMatchFileSnapshot("public-names.txt");
});
