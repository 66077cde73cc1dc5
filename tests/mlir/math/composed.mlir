// RUN: --canonicalize
// The last bit of these depends on the steps that glibc takes.
func.func @single() -> (vector<8xf32>, vector<8xf32>, vector<8xf32>) {
  %x = arith.constant dense<[0.0, 0.1, 0.3, 0.75, 1.0, 3.0, 1000.0, 0x7F800000]> : vector<8xf32>
  %0 = math.tanh %x : vector<8xf32>
  %1 = math.cosh %x : vector<8xf32>
  %2 = math.log10 %x : vector<8xf32>
  return %0, %1, %2 : vector<8xf32>, vector<8xf32>, vector<8xf32>
}

func.func @double() -> (vector<8xf64>, vector<8xf64>, vector<8xf64>) {
  %x = arith.constant dense<[0.0, 1.0e-310, 0.3, 0.75, 1.0, 3.0, 1000.0, 0x7FF8000000000000]> : vector<8xf64>
  %0 = math.tanh %x : vector<8xf64>
  %1 = math.cosh %x : vector<8xf64>
  %2 = math.log10 %x : vector<8xf64>
  return %0, %1, %2 : vector<8xf64>, vector<8xf64>, vector<8xf64>
}
