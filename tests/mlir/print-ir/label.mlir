// RUN: --pass-pipeline='builtin.module(func.func(print-ir{label="no aliases"}),print-ir)'
func.func @next(%i: index) -> index {
  %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  return %j : index
}
