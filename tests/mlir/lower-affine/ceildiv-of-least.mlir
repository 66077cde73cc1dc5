// RUN: --lower-affine
// DIFFERS: ceildiv-of-least
func.func @any_dividend(%n: index) -> index {
  %0 = affine.apply affine_map<()[n] -> (n ceildiv 6)>()[%n]
  return %0 : index
}
