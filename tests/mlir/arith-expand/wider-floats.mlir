// RUN: --math-extend-to-supported-types --arith-emulate-unsupported-floats=source-types=bf16
func.func @narrow(%x: bf16, %v: vector<2xbf16>, %h: f16) -> (bf16, vector<2xi1>, f16) {
  %square = arith.mulf %x, %x : bf16
  %less = arith.cmpf olt, %v, %v : vector<2xbf16>
  %root = math.sqrt %h : f16
  return %square, %less, %root : bf16, vector<2xi1>, f16
}
