// RUN: --allow-unregistered-dialect
// DIFFERS: mlir-opt reads each decimal through an `f64`, and so loses digits of what it prints
// The values are a third, π, and 10^400, each rounded to nearest.
"t.bits"() {a = 0x3FFD5555555555555555555555555555 : f128, b = dense<0x3FFDAAAAAAAAAAAAAAAB> : tensor<2xf80>} : () -> ()
"t.digits"() {a = 3.14159265358979323846264338327950288 : f128, b = -3.14159265358979323851 : f80, c = 1.0e400 : f80} : () -> ()
