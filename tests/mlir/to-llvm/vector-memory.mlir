// RUN: --convert-to-llvm=filter-dialects=vector
func.func @accesses(%m: memref<?xf64>, %i: index, %k: vector<2xi1>, %at: vector<2xi32>) {
  %0 = vector.load %m[%i] {nontemporal = true} : memref<?xf64>, vector<2xf64>
  vector.store %0, %m[%i] {alignment = 32} : memref<?xf64>, vector<2xf64>
  %1 = vector.maskedload %m[%i], %k, %0 : memref<?xf64>, vector<2xi1>, vector<2xf64> into vector<2xf64>
  vector.maskedstore %m[%i], %k, %1 : memref<?xf64>, vector<2xi1>, vector<2xf64>
  %2 = vector.gather %m[%i][%at], %k, %1 : memref<?xf64>, vector<2xi32>, vector<2xi1>, vector<2xf64> into vector<2xf64>
  vector.scatter %m[%i][%at], %k, %2 : memref<?xf64>, vector<2xi32>, vector<2xi1>, vector<2xf64>
  %3 = vector.expandload %m[%i], %k, %2 : memref<?xf64>, vector<2xi1>, vector<2xf64> into vector<2xf64>
  vector.compressstore %m[%i], %k, %3 {alignment = 8} : memref<?xf64>, vector<2xi1>, vector<2xf64>
  return
}

func.func @whole(%m: memref<2x3xf32>, %rows: memref<4xvector<3xf32>>, %i: index) {
  %0 = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  %1 = vector.load %rows[%i] : memref<4xvector<3xf32>>, vector<3xf32>
  %stays = vector.load %m[%i, %i] : memref<2x3xf32>, vector<2x3xf32>
  return
}
