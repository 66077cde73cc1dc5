// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
module attributes {plain} {}
// -----
module {
^entry(%x: i8):
}
// -----
"builtin.unrealized_conversion_cast"() : () -> ()
