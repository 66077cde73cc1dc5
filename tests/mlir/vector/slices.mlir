// RUN: --canonicalize
func.func @of_inserted(%part: vector<4xi8>, %whole: vector<8xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %put = vector.insert_strided_slice %part, %whole {offsets = [2], strides = [1]} : vector<4xi8> into vector<8xi8>
  %inside = vector.extract_strided_slice %put {offsets = [3], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  %across = vector.extract_strided_slice %put {offsets = [5], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  return %inside, %across : vector<2xi8>, vector<2xi8>
}

func.func @of_others(%m: vector<2x3xi8>) -> (vector<2x2xi8>, vector<1x3xi8>) {
  %list = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %0 = vector.extract_strided_slice %list {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>
  %1 = vector.extract_strided_slice %m {offsets = [1], sizes = [1], strides = [1]} : vector<2x3xi8> to vector<1x3xi8>
  return %0, %1 : vector<2x2xi8>, vector<1x3xi8>
}
