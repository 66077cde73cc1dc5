// Keeping count of a lowered program's heap, to see that it frees each buffer once.

/** No memory is handed back, so the mark ahead of a buffer tells a second `free` from the first. */
const LEDGER = `
llvm.func @malloc(i64) -> !llvm.ptr
llvm.mlir.global internal @faults(0 : i64) : i64

llvm.func @add_faults(%amount: i64) {
  %faults = llvm.mlir.addressof @faults : !llvm.ptr
  %old = llvm.load %faults : !llvm.ptr -> i64
  %new = llvm.add %old, %amount : i64
  llvm.store %new, %faults : i64, !llvm.ptr
  llvm.return
}

llvm.func @counted_malloc(%size: i64) -> !llvm.ptr {
  %room = llvm.mlir.constant(16 : i64) : i64
  %total = llvm.add %size, %room : i64
  %mark = llvm.call @malloc(%total) : (i64) -> !llvm.ptr
  %live = llvm.mlir.constant(-1 : i64) : i64
  llvm.store %live, %mark : i64, !llvm.ptr
  %one = llvm.mlir.constant(1 : i64) : i64
  llvm.call @add_faults(%one) : (i64) -> ()
  %buffer = llvm.getelementptr %mark[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return %buffer : !llvm.ptr
}

llvm.func @counted_free(%buffer: !llvm.ptr) {
  %mark = llvm.getelementptr %buffer[-16] : (!llvm.ptr) -> !llvm.ptr, i8
  %amount = llvm.load %mark : !llvm.ptr -> i64
  llvm.call @add_faults(%amount) : (i64) -> ()
  %freed = llvm.mlir.constant(1 : i64) : i64
  llvm.store %freed, %mark : i64, !llvm.ptr
  llvm.return
}

llvm.func @main() -> i64 {
  %digest = llvm.call @program() : () -> i64
  %faults = llvm.mlir.addressof @faults : !llvm.ptr
  %count = llvm.load %faults : !llvm.ptr -> i64
  llvm.return %count : i64
}
`;

/**
 * The program with a `@main` that returns how many buffers it leaked or freed again.
 * @param {string} llvm A module in the custom form.
 */
export function withLedger(llvm) {
  const renamed = llvm
    .replace(/^ *llvm\.func @(malloc|free)\(.*\n/gm, "")
    .replace(/@(malloc|free)\(/g, "@counted_$1(")
    .replace("@main(", "@program(");
  return renamed.replace(/}\s*$/, `${LEDGER}}\n`);
}
