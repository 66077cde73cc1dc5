// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
module attributes {llvm.data_layout = "e-m:e-p270:32:32-pu1:64:64:64:32-i64:64-a:0:64-n8:16-ni:1:2-Fn32-A5-S128"} {}
// -----
module attributes {llvm.data_layout = "e1"} {}
// -----
module attributes {llvm.data_layout = "m:q"} {}
// -----
module attributes {llvm.data_layout = "m"} {}
// -----
module attributes {llvm.data_layout = "S24"} {}
// -----
module attributes {llvm.data_layout = "S"} {}
// -----
module attributes {llvm.data_layout = "p:0:8"} {}
// -----
module attributes {llvm.data_layout = "p:64:64:64:128"} {}
// -----
module attributes {llvm.data_layout = "px:64:64"} {}
// -----
module attributes {llvm.data_layout = "pe:64:64"} {}
// -----
module attributes {llvm.data_layout = "i0:8"} {}
// -----
module attributes {llvm.data_layout = "i8:16"} {}
// -----
module attributes {llvm.data_layout = "a1:8"} {}
// -----
module attributes {llvm.data_layout = "n8:x"} {}
// -----
module attributes {llvm.data_layout = "n"} {}
// -----
module attributes {llvm.data_layout = "ni:0"} {}
// -----
module attributes {llvm.data_layout = "ni"} {}
// -----
module attributes {llvm.data_layout = "Fq8"} {}
// -----
module attributes {llvm.data_layout = "Fi3"} {}
// -----
module attributes {llvm.data_layout = "F"} {}
// -----
module attributes {llvm.data_layout = "A1x"} {}
// -----
module attributes {llvm.data_layout = "P16777216"} {}
// -----
module attributes {llvm.data_layout = "G"} {}
