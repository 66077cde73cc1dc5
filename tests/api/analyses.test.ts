import {
  type AnalysisManager,
  type Block,
  CallGraph,
  Dominance,
  Liveness,
  Module,
  Operation,
  type PassCallback,
  PassManager,
  PostDominance,
  SymbolTable,
} from "passlab";
import { expect, test } from "vitest";
import { DIAMOND, errorOf, first, onFunctions, symbolOf, TWO_FUNCTIONS } from "./samples.js";

class Size {
  count = 0;
  constructor(op: Operation) {
    op.walk(() => this.count++);
  }
}

const blocksOf = (op: Operation) => first(op, "func.func").regions[0]!.blocks as [Block, Block, Block, Block];
const onModule = (source: string, callback: PassCallback) => new PassManager().add(callback).run(Module.parse(source));

test("an analysis is cached until a pass does not preserve it", () => {
  const seen: (Size | undefined)[] = [];
  const { analyses } = onFunctions(
    (_, pass) => (seen.push(pass.getCachedAnalysis(Size), pass.getAnalysis(Size)), pass.markAnalysesPreserved(Size)),
    (_, pass) => (seen.push(pass.getAnalysis(Size)), pass.markAllAnalysesPreserved()),
    (_, pass) => seen.push(pass.getCachedAnalysis(Size)),
    (_, pass) => seen.push(pass.getCachedAnalysis(Size)),
  ).run(Module.parse(DIAMOND));
  expect(seen.map((size) => size?.count)).toEqual([undefined, 6, 6, 6, undefined]);
  expect(seen[3]).toBe(seen[1]);
  expect(analyses).toMatchObject([
    { analysis: "Size", computed: 1 },
    { reused: 1, invalidated: 0 },
    { reused: 1, invalidated: 1 },
  ]);
});

test("parents and children have analyses too", () => {
  const sizes: unknown[] = [];
  const manager = new PassManager().add((op, pass) => {
    const child = first(op, "func.func");
    sizes.push(pass.getCachedChildAnalysis(Size, child), pass.getChildAnalysis(Size, child).count);
    pass.getAnalysis(Size);
    pass.markAllAnalysesPreserved();
  });
  manager.nest("func.func").add((op, pass) => {
    sizes.push(pass.getCachedAnalysis(Size)?.count, pass.getCachedParentAnalysis(Size)?.count);
    expect(() => pass.getChildAnalysis(Liveness, op.parent!)).toThrow("can only be cached");
  });
  manager.run(Module.parse(TWO_FUNCTIONS));
  expect(sizes).toEqual([undefined, 6, 6, 9, undefined, 9]);
});

test("an analysis builds on others, and only reads", () => {
  class Double {
    readonly count: number;
    constructor(op: Operation, analyses: AnalysisManager) {
      this.count = 2 * analyses.getAnalysis(Size).count;
      expect(() => op.setAttribute("a.b", 1)).toThrow("may only read");
    }
  }
  onModule(DIAMOND, (_, pass) => expect(pass.getAnalysis(Double).count).toBe(14));
});

test("two classes of one name stay apart, and one that throws fails the pass", () => {
  const Other = class Size {
    constructor() {
      throw new Error("the other one");
    }
  };
  const both: PassCallback = (_, pass) => [pass.getAnalysis(Size), pass.getAnalysis(Other)];
  expect(errorOf(() => onModule(DIAMOND, both)).message).toContain("the other one");
});

test("a pass that changes the IR is verified, whatever it claims to preserve", () => {
  const lie: PassCallback = (op, pass) => ((first(op, "arith.addi").operands = []), pass.markAllAnalysesPreserved());
  const manager = new PassManager().add(lie, { name: "liar" }).add("canonicalize");
  expect(errorOf(() => manager.run(Module.parse(DIAMOND))).message).toContain("pass 'liar' left invalid IR");
});

test("an analysis that was falsely preserved does not crash the next pass", () => {
  const module = Module.parse(DIAMOND);
  const manager = new PassManager();
  const lie: PassCallback = (op, pass) => {
    [Dominance, PostDominance, Liveness].forEach((kind) => pass.getAnalysis<object>(kind));
    const exit = first(op, "func.return");
    const last = op.regions[0]!.appendBlock();
    Operation.create("cf.br", { successors: [last], before: exit });
    exit.moveTo({ end: last });
    pass.markAllAnalysesPreserved();
  };
  manager.nest("func.func").add(lie).add("cse,mem2reg,control-flow-sink,loop-invariant-code-motion");
  expect(manager.run(module).succeeded).toBe(true);
});

test("the cached analysis of a given parent", () => {
  const module = Module.parse(`module @inner { ${DIAMOND} } func.func private @other()`);
  const measure: PassCallback = (_, pass) => (pass.getAnalysis(Size), pass.markAllAnalysesPreserved());
  const sizes: unknown[] = [];
  const manager = new PassManager().add(measure);
  const inner = manager.nest("builtin.module").add(measure);
  inner.nest("func.func").add((op, pass) => {
    sizes.push(...[undefined, op.parent, module.operation].map((at) => pass.getCachedParentAnalysis(Size, at)?.count));
    sizes.push(pass.getCachedParentAnalysis(CallGraph, op.parent));
    expect(() => pass.getCachedParentAnalysis(Size, op)).toThrow("is not around");
  });
  manager.run(module);
  expect(sizes).toEqual([7, 7, 9, undefined]);
});

test("dominance and post-dominance", () => {
  onModule(DIAMOND, (op, pass) => {
    const [entry, left, , join] = blocksOf(op);
    const [dominance, post] = [pass.getAnalysis(Dominance), pass.getAnalysis(PostDominance)];
    const [add, exit] = [first(op, "arith.addi"), first(op, "func.return")];
    expect([dominance.dominates(entry, join), dominance.dominates(left, join)]).toEqual([true, false]);
    expect([dominance.dominates(add, add), dominance.properlyDominates(add, add)]).toEqual([true, false]);
    expect([dominance.dominates(add.operands[0]!, exit), dominance.dominates(add.result, exit)]).toEqual([true, false]);
    expect(dominance.immediateDominator(join)).toBe(entry);
    expect([post.postDominates(join, entry), post.postDominates(left, entry)]).toEqual([true, false]);
    expect(post.immediatePostDominator(entry)).toBe(join);
  });
});

test("liveness", () => {
  onFunctions((op, pass) => {
    const [entry, left, , join] = blocksOf(op);
    const [liveness, x, add] = [pass.getAnalysis(Liveness), entry.arguments[1]!, first(op, "arith.addi")];
    expect([liveness.liveOut(entry), liveness.liveIn(left), liveness.liveIn(join)]).toEqual([[x], [x], []]);
    expect([liveness.isDeadAfter(x, add), liveness.isDeadAfter(add.result, add)]).toEqual([true, false]);
  }).run(Module.parse(DIAMOND));
});

test("the symbol table and the call graph", () => {
  const source = `
    func.func @main() { call @even() : () -> () return }
    func.func @even() { call @odd() : () -> () return }
    func.func @odd() { call @even() : () -> () return }`;
  onModule(source, (_, pass) => {
    const [symbols, graph] = [pass.getAnalysis(SymbolTable), pass.getAnalysis(CallGraph)];
    expect(symbols.lookup("nobody")).toBeUndefined();
    expect(graph.callees(symbols.lookup("main")!).map(symbolOf)).toEqual(["even"]);
    expect(graph.callers(symbols.lookup("even")!).map(symbolOf)).toEqual(["main", "odd"]);
    expect(graph.components().map((group) => group.map(symbolOf).sort())).toEqual([["even", "odd"], ["main"]]);
  });
});
