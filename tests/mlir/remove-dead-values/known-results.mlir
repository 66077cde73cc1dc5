// RUN: --remove-dead-values
// DIFFERS: mlir-opt erases a constant that is still used, and is left with a null operand
// The size is a constant, which leaves the op that gave it dead.
func.func @size(%cells: memref<6xf32>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %cells : memref<6xf32> -> memref<f32>, index, index, index
  return %size : index
}
