import { expect, test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { linkTo, useSite } from "./visitor";

const { visit } = useSite();

test("foreign ops open by default, are marked, and keep their text through passes", async () => {
  const { workspace } = EXAMPLES.find(({ name }) => name === "foreign")!;
  const user = await visit(await linkTo(workspace));
  await user.sees(".line").toContain("stablehlo.multiply %sum, %sum : tensor<4xf32>");
  await user.sees(".cm-line .foreign").toMatch(/^stablehlo\.add\n/);
  expect(await user.copy("Export", /command/)).toContain("mlir-opt needs the dialect stablehlo");
});
