// RUN: --lower-affine --split-input-file
// DIFFERS: ceildiv-of-least
func.func @divisions(%a: index, %b: index) -> index {
  %0 = affine.max affine_map<(i)[n] -> (i mod 3, i floordiv n, (i * 2) ceildiv 5)>(%a)[%b]
  return %0 : index
}

func.func @digits(%a: index, %b: index) -> index {
  %0:3 = affine.delinearize_index %a into (%b, 4) : index, index, index
  %1 = affine.linearize_index disjoint [%0#2, %0#1, %0#0] by (%b, 2) : index
  return %1 : index
}

// -----

func.func @negative_divisor(%a: index) -> index {
  %0 = affine.apply affine_map<(i) -> (i floordiv -2)>(%a)
  return %0 : index
}
