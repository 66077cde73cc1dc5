// RUN: --canonicalize
func.func @finds_the_source(%m: vector<2x3xi8>, %row: vector<3xi8>) -> (i8, i8, i8, i8, vector<3xi8>) {
  %put = vector.insert %row, %m[1] : vector<3xi8> into vector<2x3xi8>
  %turned = vector.transpose %put, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %0 = vector.extract %turned[2, 1] : i8 from vector<3x2xi8>
  %1 = vector.extract %turned[2, 0] : i8 from vector<3x2xi8>
  %flat = vector.shape_cast %m : vector<2x3xi8> to vector<6xi8>
  %2 = vector.extract %flat[4] : i8 from vector<6xi8>
  %rows = vector.broadcast %row : vector<3xi8> to vector<5x3xi8>
  %3 = vector.extract %rows[4, 1] : i8 from vector<5x3xi8>
  %4 = vector.extract %m[-1] : vector<3xi8> from vector<2x3xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, vector<3xi8>
}

func.func @may_have_been_overwritten(%m: vector<2x3xi8>, %x: i8, %i: index) -> i8 {
  %put = vector.insert %x, %m[%i, 0] : i8 into vector<2x3xi8>
  %0 = vector.extract %put[1, 0] : i8 from vector<2x3xi8>
  return %0 : i8
}
