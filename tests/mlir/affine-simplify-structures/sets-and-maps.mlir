// RUN: --affine-simplify-structures
func.func private @show(index)
func.func @conditions(%n: index) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (2 * i - 3 == 0)>(%i) {
      func.call @show(%i) : (index) -> ()
    }
    affine.if affine_set<(i)[n] : (6 - i >= 0, 4 >= 0, 8 - 2 * i >= 0, i mod 3 - n == 0)>(%i)[%n] {
      %j = affine.apply affine_map<(a, b) -> (a + b * 2 + a - b)>(%i, %i)
      func.call @show(%j) : (index) -> ()
    }
  }
  return
}
