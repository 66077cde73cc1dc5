// One op becomes loops, tiles, branches, and at
// last LLVM. Walk down the steps with the arrow
// keys, then click an op to trace it back here.
func.func @matmul(%a: memref<32x32xf32>,
                  %b: memref<32x32xf32>,
                  %c: memref<32x32xf32>) {
  linalg.matmul
      ins(%a, %b : memref<32x32xf32>,
                   memref<32x32xf32>)
      outs(%c : memref<32x32xf32>)
  return
}
