// Whatever is done with handles, and in whatever order, the worst that happens is an exception.

import {
  Attribute,
  Dominance,
  Liveness,
  Module,
  Operation,
  type PassContext,
  PassManager,
  PostDominance,
  CallGraph,
  SymbolTable,
} from "passlab";
import { expect, test } from "vitest";
import { DIAMOND, TWO_FUNCTIONS } from "./samples.js";

const SOURCE = `${TWO_FUNCTIONS} ${DIAMOND}
func.func @loop(%n: index, %x: i32) -> i32 {
  %last = scf.for %i = %n to %n step %n iter_args(%total = %x) -> i32 {
    %next = func.call @same(%total) : (i32) -> i32
    scf.yield %next : i32
  }
  return %last : i32
}`;

const NAMES = [
  "arith.addi",
  "arith.constant",
  "cf.br",
  "func.call",
  "func.func",
  "func.return",
  "scf.for",
  "scf.yield",
];
const ATTRIBUTES = ["value", "sym_name", "function_type", "callee", "operandSegmentSizes", "other"];

function meddle(root: Operation, seed: number, pass?: PassContext): void {
  const pick = <T>(choices: T[]) => choices[(seed = (seed * 48271) % 0x7fffffff) % choices.length]!;
  const ops: Operation[] = [];
  root.walk((op) => ops.push(op));
  const blocks = ops.flatMap(({ regions }) => regions).flatMap(({ blocks }) => blocks);
  const values = [...ops.flatMap(({ results }) => results), ...blocks.flatMap((block) => block.arguments)];
  const [op, block, value] = [() => pick(ops), () => pick(blocks), () => pick(values)];
  const type = () => pick(["i32", "index", "tensor<2xf32>"]);
  const position = () => pick([{ before: op() }, { after: op() }, { start: block() }, { end: block() }]);
  const moves = [
    () => op().erase(),
    () => op().moveTo(position()),
    () => ops.push(op().clone(position())),
    () => op().replaceWith(value()),
    () => op().setOperand(0, value()),
    () => (op().operands = pick([[], [value()]])),
    () => op().setSuccessor(0, block()),
    () => op().setAttribute(pick(ATTRIBUTES), pick([1, "x", Attribute.ofType("() -> ()"), Attribute.symbol("same")])),
    () => op().removeAttribute(pick(ATTRIBUTES)),
    () =>
      ops.push(Operation.create(pick(NAMES), { ...position(), results: pick([[], [type()]]), regions: pick([0, 1]) })),
    () => blocks.push(pick(op().regions).appendBlock([type()])),
    () => values.push(block().addArgument(type())),
    () => block().eraseArgument(0),
    () => block().erase(),
    () => (value().type = type()),
    () => value().replaceAllUsesWith(value()),
  ];
  const looks = [
    (op: Operation) => [op.isPure, op.attributes, op.results.map((result) => result.constant), String(op)],
    (op: Operation) => op.isEquivalent(pick(ops)),
    (op: Operation) => op.verify(),
    (op: Operation) => pass?.emitRemark(op, "seen"),
    (op: Operation) => pass?.getAnalysis(Dominance).dominates(value(), op),
    (op: Operation) => pass?.getAnalysis(PostDominance).postDominates(pick(ops), op),
    (op: Operation) => pass?.getAnalysis(Liveness).isDeadAfter(value(), op),
    () => pass?.getAnalysis(Liveness).liveIn(block()),
    () => pass?.getAnalysis(Dominance).immediateDominator(block()),
    () => pass?.getAnalysis(SymbolTable).lookup("same"),
    () => pass?.getAnalysis(CallGraph).components(),
    () =>
      pass?.applyPatterns([{ name: "any", rewrite: () => pick([true, false, false]) && pick(moves)() }], {
        maxIterations: 1,
      }),
    () => pass?.runPipeline("canonicalize"),
  ];
  for (let step = 0; step < 20; step++) {
    attempt(pick(moves));
    for (let look = 0; look < 5; look++) attempt(() => pick(looks)(op()));
  }
}

function attempt(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
  }
}

test("random edits, by hand and in a pass, leave a module that prints, and that parses if it verifies", () => {
  for (let seed = 1; seed <= 150; seed++) {
    const module = Module.parse(SOURCE);
    const manager = new PassManager().add((op, pass) => meddle(op, seed, pass)).add("canonicalize,cse");
    if (seed % 3 === 0) meddle(module.operation, seed);
    attempt(() => manager.run(module));
    const text = String(module);
    let isValid = false;
    attempt(() => (module.verify(), (isValid = true)));
    if (isValid) expect(Module.parse(text).isEquivalent(module), `seed ${seed}`).toBe(true);
  }
});
