// RUN: --split-input-file
module @first {}
// -----
%0 = arith.addi %1, %1 : i32
// -----
module @third {}
