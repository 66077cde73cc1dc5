// Uses the time in which the user picks a file. A browser optimizes WebAssembly only after it has run for a while, so
// the first large input would take more than twice as long as later ones.

import type { Run } from "passlab/engine";
import type { Session } from "../views/session";
import { FIRST_OPS } from "../views/timeline";

/** A round is short, since the user's file waits for the one that is under way. */
const FUNCTIONS = 400;
const ROUNDS = 24;
/** An input of this length has done the same work. */
const LARGE_INPUT_CHARS = 1_000_000;
const PIPELINE = "builtin.module(func.func(canonicalize,cse,loop-invariant-code-motion))";

const SAMPLE = `(%x: i32, %y: i32, %n: index) -> i32 {
  %cell = memref.alloca() : memref<i32>
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %two, %a : i32
  %c = arith.addi %b, %two : i32
  %d = arith.muli %c, %y : i32
  %e = arith.muli %c, %y : i32
  %f = arith.xori %d, %x : i32
  %g = arith.andi %e, %f : i32
  %less = arith.cmpi slt, %g, %y : i32
  %h = scf.if %less -> i32 {
    memref.store %g, %cell[] : memref<i32>
    %again = arith.constant 2 : i32
    %four = arith.muli %again, %two : i32
    %i = arith.subi %f, %four : i32
    scf.yield %i : i32
  } else {
    %wide = arith.extsi %g : i32 to i64
    %j = arith.trunci %wide : i64 to i32
    scf.yield %j : i32
  }
  %step = arith.constant 1 : index
  %sum = scf.for %k = %step to %n step %step iter_args(%s = %h) -> i32 {
    %l = memref.load %cell[] : memref<i32>
    %m = arith.ori %x, %y : i32
    %o = arith.select %less, %l, %m : i32
    %p = arith.maxsi %s, %o : i32
    scf.yield %p : i32
  }
  return %sum : i32
}
`;

let roundsLeft = ROUNDS;
let isGoing = false;
let latest: Run | undefined;

/** Goes on until `stopWarmingUp` or an edit, and does nothing once it has been through. */
export function warmUp(session: Session): void {
  const workspace = session.workspace.value;
  if (workspace.source.length > LARGE_INPUT_CHARS) roundsLeft = 0;
  // A script has a worker to itself, which another request would replace.
  if (isGoing || workspace.script) return;
  isGoing = true;
  const isWanted = () => isGoing && session.workspace.value === workspace;
  const rounds = async () => {
    while (roundsLeft > 0 && isWanted()) {
      latest = await session.engine.run(sampleRequest(roundsLeft--), { replaces: latest });
      if (isWanted()) await latest.diff("input", "output", { ...session.print.value, mostOps: FIRST_OPS });
    }
  };
  // The user's own run meets the same fault, and reports it.
  void rounds()
    .catch(() => (roundsLeft = 0))
    .finally(stopWarmingUp);
}

export function stopWarmingUp(): void {
  isGoing = false;
}

/** The comments differ from round to round, so that no function counts as untouched. */
export function sampleRequest(round: number) {
  const functions = Array.from({ length: FUNCTIONS }, (_, index) => `func.func @f${index}${SAMPLE}`);
  const source = `// ${round}\n${functions.join("")}// ${round}\n`;
  return { source, pipeline: PIPELINE, allowUnregisteredDialects: true, remarkDepartures: true };
}
