// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
func.func @f(%a: i8) {
  %0 = arith.extui %a : i8 to i8
  return
}
// -----
func.func @f(%a: f16) {
  %0 = arith.truncf %a : f16 to bf16
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.index_cast %a : i8 to i64
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.bitcast %a : i8 to f16
  return
}
// -----
func.func @f(%a: tensor<?xi8>) {
  %0 = arith.extsi %a : tensor<?xi8> to tensor<2xi16>
  return
}
// -----
func.func @f(%a: ui8) {
  %0 = arith.andi %a, %a : ui8
  return
}
// -----
func.func @f() {
  %0 = arith.constant 2 : ui8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.cmpi less, %a, %a : i8
  return
}
// -----
func.func @f(%c: i1, %a: i8) {
  %0 = arith.select %c, %a : i8
  return
}
// -----
func.func @f(%c: vector<3xi1>, %a: vector<2xi8>) {
  %0 = arith.select %c, %a, %a : vector<3xi1>, vector<2xi8>
  return
}
// -----
func.func @f(%c: vector<2xi1>, %a: tensor<2xi8>) {
  %0 = arith.select %c, %a, %a : vector<2xi1>, tensor<2xi8>
  return
}
