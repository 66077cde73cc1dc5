// RUN: --canonicalize --mlir-print-local-scope
func.func @chain(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(i) -> (i * 4 + 2)>(%a)
  %1 = affine.apply affine_map<(i, j) -> (i floordiv 2 + j - j)>(%0, %b)
  return %1 : index
}

func.func @into_access_bound_and_condition(%m: memref<?xi32>, %x: i32) {
  affine.for %i = 0 to 9 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.for %j = affine_map<(i) -> (i)>(%next) to 20 {
      affine.if affine_set<(i, j) : (i - j == 0)>(%next, %j) {
        affine.store %x, %m[%next * 2] : memref<?xi32>
      }
    }
  }
  return
}

func.func @digits_rejoined(%a: index) -> (index, index) {
  %0:2 = affine.delinearize_index %a into (3, 5) : index, index
  %1 = affine.apply affine_map<(i, j) -> (i * 5 + j + 1)>(%0#0, %0#1)
  %2 = affine.apply affine_map<(i, j) -> (i * 4 + j)>(%0#0, %0#1)
  return %1, %2 : index, index
}

func.func @constants() -> (index, index) {
  %c = arith.constant -7 : index
  %z = arith.constant 0 : index
  %0 = affine.apply affine_map<(i) -> (i mod 3 + i floordiv 2)>(%c)
  %1 = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%c)[%z]
  return %0, %1 : index, index
}
