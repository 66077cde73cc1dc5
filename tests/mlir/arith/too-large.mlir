// RUN: --canonicalize
// DIFFERS: past its limits passlab folds less, and mlir-opt runs out of memory
// Up to the limits of docs/limits.md an op folds, and past them it stays.
func.func @widths() -> (i65536, i65537) {
  %a = arith.constant 3 : i65536
  %b = arith.constant 3 : i65537
  %folds = arith.muli %a, %a : i65536
  %stays = arith.muli %b, %b : i65537
  return %folds, %stays : i65536, i65537
}

func.func @shapes() -> (vector<1000000x1000000xi8>, vector<1000000x1000000xi8>, vector<100000xi4096>) {
  %many = arith.constant dense<3> : vector<1000000x1000000xi8>
  %one = arith.constant 1 : i8
  %splat = arith.muli %many, %many : vector<1000000x1000000xi8>
  %too_many = vector.insert %one, %many[1, 1] : i8 into vector<1000000x1000000xi8>
  %wide = arith.constant dense<3> : vector<100000xi4096>
  %wide_one = arith.constant 1 : i4096
  %too_wide = vector.insert %wide_one, %wide[1] : i4096 into vector<100000xi4096>
  return %splat, %too_many, %too_wide : vector<1000000x1000000xi8>, vector<1000000x1000000xi8>, vector<100000xi4096>
}
