// RUN: --convert-vector-to-scf=lower-scalable

func.func @transposed(%a: vector<2x[4]xf32>, %i: index, %j: index, %m: memref<?x?xf32>) {
  %t = vector.transpose %a, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %on = vector.create_mask %i, %j : vector<[4]x2xi1>
  vector.transfer_write %t, %m[%i, %j], %on {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
  return
}
