// RUN: --canonicalize
func.func @of_constants(%i: index) -> (i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %same = arith.constant dense<4> : tensor<2x2xi8>
  %table = arith.constant dense<[[10, 11], [12, 13]]> : tensor<2x2xi8>
  %few = arith.constant sparse<[[1, 0]], [21]> : tensor<2x2xi8>
  %0 = tensor.extract %same[%i, %i] : tensor<2x2xi8>
  %1 = tensor.extract %table[%one, %zero] : tensor<2x2xi8>
  %2 = tensor.extract %few[%one, %zero] : tensor<2x2xi8>
  %3 = tensor.extract %few[%one, %one] : tensor<2x2xi8>
  %outside = tensor.extract %table[%zero, %nine] : tensor<2x2xi8>
  return %0, %1, %2, %3, %outside : i8, i8, i8, i8, i8
}

func.func @of_producers(%t: tensor<4xi8>, %a: i8, %b: i8, %i: index) -> (i8, i8, i8, i8, index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pair = tensor.from_elements %a, %b : tensor<2xi8>
  %changed = tensor.insert %a into %t[%one] : tensor<4xi8>
  %somewhere = tensor.insert %a into %t[%i] : tensor<4xi8>
  %wide = arith.index_cast %t : tensor<4xi8> to tensor<4xindex>
  %squares = tensor.generate {
  ^element(%at: index):
    %square = arith.muli %at, %at : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %0 = tensor.extract %pair[%one] : tensor<2xi8>
  %1 = tensor.extract %changed[%one] : tensor<4xi8>
  %elsewhere = tensor.extract %changed[%zero] : tensor<4xi8>
  %3 = tensor.extract %somewhere[%i] : tensor<4xi8>
  %4 = tensor.extract %wide[%i] : tensor<4xindex>
  %5 = tensor.extract %squares[%i] : tensor<4xindex>
  return %0, %1, %elsewhere, %3, %4, %5 : i8, i8, i8, i8, index, index
}

func.func @generator_with_effects_stays(%m: memref<4xi8>, %i: index) -> i8 {
  %all = tensor.generate {
  ^element(%at: index):
    %old = memref.load %m[%at] : memref<4xi8>
    memref.store %old, %m[%i] : memref<4xi8>
    tensor.yield %old : i8
  } : tensor<4xi8>
  %0 = tensor.extract %all[%i] : tensor<4xi8>
  return %0 : i8
}

func.func @into_constants(%i: index) -> (tensor<2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<2xi8>) {
  %four = arith.constant 4 : i8
  %five = arith.constant 5 : i8
  %pair = tensor.from_elements %four, %five : tensor<2xi8>
  %fours = tensor.splat %four : tensor<2xi8>
  %dynamic = tensor.splat %four[%i] : tensor<?xi8>
  %same = tensor.insert %four into %fours[%i] : tensor<2xi8>
  %other = tensor.insert %five into %fours[%i] : tensor<2xi8>
  return %pair, %same, %dynamic, %other : tensor<2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<2xi8>
}
