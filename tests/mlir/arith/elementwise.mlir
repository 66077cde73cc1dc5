// RUN: --canonicalize
func.func @folds() -> (vector<2xi8>, vector<2xi1>, vector<2xi8>, vector<2xbf16>, vector<2xi8>) {
  %list = arith.constant dense<[6, -9]> : vector<2xi8>
  %three = arith.constant dense<3> : vector<2xi8>
  %poison = ub.poison : vector<2xi8>
  %0 = arith.divsi %list, %three : vector<2xi8>
  %1 = arith.cmpi slt, %list, %three : vector<2xi8>
  %2 = arith.select %1, %three, %list : vector<2xi1>, vector<2xi8>
  %3 = arith.sitofp %list : vector<2xi8> to vector<2xbf16>
  %4 = arith.muli %poison, %three : vector<2xi8>
  return %0, %1, %2, %3, %4 : vector<2xi8>, vector<2xi1>, vector<2xi8>, vector<2xbf16>, vector<2xi8>
}

func.func @one_element_is_undefined() -> vector<2xi8> {
  %list = arith.constant dense<[6, 0]> : vector<2xi8>
  %0 = arith.remui %list, %list : vector<2xi8>
  return %0 : vector<2xi8>
}
