// RUN:
// DIFFERS: mlir-opt prints the bits of an `f16`, and reads them as those of an `f64`
func.func private @infinite() attributes {root = #complex.number<:f16 0xFC00, 0x7FF0000000000000>}
