// RUN: --canonicalize
func.func @all_written(%v: vector<2xi8>, %x: i8, %y: i8) -> vector<2xi8> {
  %half = vector.insert %x, %v[1] : i8 into vector<2xi8>
  %0 = vector.insert %y, %half[0] : i8 into vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @one_left(%v: vector<3xi8>, %x: i8, %y: i8) -> vector<3xi8> {
  %part = vector.insert %x, %v[1] : i8 into vector<3xi8>
  %0 = vector.insert %y, %part[0] : i8 into vector<3xi8>
  return %0 : vector<3xi8>
}

func.func @into_constant() -> vector<3xi8> {
  %all = arith.constant dense<4> : vector<3xi8>
  %x = arith.constant 9 : i8
  %i = arith.constant 2 : index
  %0 = vector.insert %x, %all[%i] : i8 into vector<3xi8>
  return %0 : vector<3xi8>
}

func.func @lists(%m: vector<2x3xi8>) -> (vector<3x1xi8>, vector<3xi8>, vector<2xi8>) {
  %a = vector.extract %m[1, 0] : i8 from vector<2x3xi8>
  %b = vector.extract %m[1, 1] : i8 from vector<2x3xi8>
  %c = vector.extract %m[1, 2] : i8 from vector<2x3xi8>
  %0 = vector.from_elements %a, %b, %c : vector<3x1xi8>
  %1 = vector.from_elements %a, %c, %b : vector<3xi8>
  %2 = vector.from_elements %a, %a : vector<2xi8>
  return %0, %1, %2 : vector<3x1xi8>, vector<3xi8>, vector<2xi8>
}
