// Users' text stays text, in every view and in every export.

import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

test("markup in names, strings, locations, diagnostics and pass names is shown as it is", async () => {
  const markup = "<img src=x>";
  const source = `func.func @"${markup}"() { "a.b"() {s = "${markup}"} : () -> () loc("${markup}":1:1) return }
    func.func private @g()`;
  const script = `passlab.registerPass({ argument: "mine", name: "${markup}", description: "${markup}" }, (op, pass) =>
    pass.emitRemark(op, "${markup}"));`;
  const user = await visit(await linkTo({ source, pipeline: "func.func(mine)", script }));
  const shows = async (selector: string) => {
    await user.sees(selector).toContain(markup);
    await eventually(() => user.page.locator("main img").count()).toBe(0);
  };
  await user.press("Run it");
  await shows(".problem.remark");
  await shows(".table");
  await user.page.getByLabel("Function").selectOption(`@${markup}`);
  await user.press("Printing");
  await user.page.getByLabel("Locations").check();
  await user.sees(".listing").toContain(`loc("${markup}":1:1)`);
  await user.press("By function");
  await shows(".table");
  await user.tab("Control flow");
  await shows(".caption");
  await shows(".graph");

  await user.openFile("build.log", `// -----// IR Dump After ${markup} //----- //\nmodule {}\n`.repeat(2));
  await shows(".step");
  await user.openFile(`${markup}.mlir`, "\0");
  await shows(".notice");
});

test("a function's name is no formula in a CSV file, and no path in a zip", async () => {
  const source = 'func.func @"=1+1,\\22x"() { return }\nfunc.func @"../../up"() { return }';
  const user = await visit(await linkTo({ source, pipeline: "func.func(cse)" }));
  await user.press("By function");
  expect(String(await user.download(/CSV/))).toContain(`\r\n0,"'@=1+1,""x",`);
  const dumps = Object.entries(unzipSync(await user.download(/zip/)));
  expect(dumps.map(([, bytes]) => strFromU8(bytes)).join()).toContain('@"../../up"');
  for (const [path] of dumps) expect(new URL(path, "file:///folder/").pathname).toMatch(/^\/folder\/builtin_module/);
});
