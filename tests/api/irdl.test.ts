import { MLIRError, Module, PassManager, registerIrdl, registry } from "passlab";
import { expect, test } from "vitest";
import "./samples.js";

const dialect = (name: string, constraint: string) => `irdl.dialect @${name} {
  irdl.operation @same {
    %0 = ${constraint}
    irdl.results(a: %0, b: %0)
  }
}`;

test("a dialect in IRDL is parsed, verified and listed", () => {
  registerIrdl(dialect("twins", 'irdl.base "!builtin.integer"'));
  const module = Module.parse('%0:2 = "twins.same"() : () -> (i8, i8)');
  PassManager.parse("builtin.module(canonicalize)").run(module);
  expect(String(module)).toContain("twins.same");
  expect(() => Module.parse('%0:2 = "twins.same"() : () -> (i8, i16)')).toThrow("expected 'i8' but got 'i16'");
  expect(registry().ops.map(({ name }) => name)).toContain("twins.same");
});

test("a mistake is reported at its line, and registers nothing", () => {
  const load = () => registerIrdl(dialect("broken", 'irdl.base "!no.such"'));
  expect(load).toThrow(MLIRError);
  expect(load).toThrow("irdl:3:10: error: no registered type with name !no.such");
  expect(() => Module.parse('%0:2 = "broken.same"() : () -> (i8, i8)')).toThrow("unregistered dialect");
  expect(() => registerIrdl(undefined as never)).toThrow(TypeError);
});
