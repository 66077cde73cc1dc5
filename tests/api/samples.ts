// IR that several tests of the API start from.

import { init, MLIRError, Module, type Operation, type PassCallback, PassManager } from "passlab";

await init();

export const TWO_FUNCTIONS = `
func.func @twice(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %a = arith.muli %x, %two : i32
  %b = arith.muli %x, %two : i32
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
func.func @same(%x: i32) -> i32 {
  return %x : i32
}`;

export const DIAMOND = `
func.func @diamond(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %y = arith.addi %x, %x : i32
  cf.br ^join(%y : i32)
^right:
  cf.br ^join(%x : i32)
^join(%r: i32):
  return %r : i32
}`;

export function opsNamed(root: Module | Operation, name: string): Operation[] {
  const ops: Operation[] = [];
  (root instanceof Module ? root.operation : root).walk(name, (op) => ops.push(op));
  return ops;
}

export function first(root: Module | Operation, name: string): Operation {
  const [op] = opsNamed(root, name);
  if (!op) throw new Error(`there is no ${name}`);
  return op;
}

export function symbolOf(op: Operation): unknown {
  return op.getAttribute("sym_name")?.value;
}

/** A manager that runs the callbacks on each function. */
export function onFunctions(...callbacks: PassCallback[]): PassManager {
  const manager = new PassManager("builtin.module");
  const nested = manager.nest("func.func");
  callbacks.forEach((callback, index) => nested.add(callback, { name: `js${index}` }));
  return manager;
}

export function errorOf(action: () => unknown): MLIRError {
  try {
    action();
  } catch (error) {
    if (error instanceof MLIRError) return error;
    throw error;
  }
  throw new Error("nothing was thrown");
}
