// RUN: --split-input-file
// DIFFERS: passlab adds a note that the input is cut short
llvm.func @takes_index(index)
// -----
llvm.func @two_bodies(!llvm.struct<"pair", (i8, i8)>, !llvm.struct<"pair", (i8)>)
// -----
llvm.func @returns_nothing() -> i8 {
  llvm.return
}
// -----
llvm.func @callee(i8)
llvm.func @wrong_argument(%n: i16) {
  llvm.call @callee(%n) : (i16) -> ()
  llvm.return
}
// -----
llvm.func @no_such_field(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}
// -----
llvm.func @unaligned_atomic(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic monotonic : !llvm.ptr -> i8
  llvm.return
}
// -----
llvm.func @extends_a_pointer(!llvm.ptr {llvm.signext})
// -----
llvm.func @refers_to_another(!llvm.struct<"outer", (struct<"elsewhere">)>)
