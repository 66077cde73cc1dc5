// RUN:
func.func @values(%m: vector<2x3xi8>, %v: vector<3xi8>, %w: vector<2xi8>, %s: vector<[4]xi8>, %i: index) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %v, %w : vector<2x3xi8>, vector<3xi8> into vector<2xi8>
  %1 = vector.outerproduct %w, %v, %m {kind = #vector.kind<maxsi>} : vector<2xi8>, vector<3xi8>
  %2:2 = vector.scan <mul>, %m, %v {inclusive = true, reduction_dim = 0} : vector<2x3xi8>, vector<3xi8>
  %3:2 = vector.deinterleave %s : vector<[4]xi8> -> vector<[2]xi8>
  %4 = vector.scalable.insert %w, %s[2] : vector<2xi8> into vector<[4]xi8>
  %5 = vector.extract %m[1, %i] : i8 from vector<2x3xi8>
  %6:3 = vector.to_elements %v : vector<3xi8>
  vector.print %i : index punctuation <comma>
  vector.print str "done"
  return
}

func.func @memory(%b: memref<?x?xi8>, %i: index, %pad: i8, %k: vector<3xi1>, %at: vector<3xindex>) {
  %0 = vector.transfer_read %b[%i, %i], %pad, %k {permutation_map = affine_map<(r, c) -> (0, r)>} : memref<?x?xi8>, vector<2x3xi8>
  %1 = vector.mask %k { vector.transfer_read %b[%i, %i], %pad {in_bounds = [true]} : memref<?x?xi8>, vector<3xi8> } : vector<3xi1> -> vector<3xi8>
  vector.scatter %b[%i, %i] [%at], %k, %1 {alignment = 4} : memref<?x?xi8>, vector<3xindex>, vector<3xi1>, vector<3xi8>
  vector.store %0, %b[%i, %i] {nontemporal = true} : memref<?x?xi8>, vector<2x3xi8>
  return
}
