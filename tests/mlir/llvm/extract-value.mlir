// RUN: --canonicalize
!nest = !llvm.struct<(i8, array<2 x i8>)>
llvm.func @through_insertions_but_not_a_partial_one(%whole: !nest, %a: i8, %b: i8) -> !llvm.array<2 x i8> {
  %0 = llvm.insertvalue %a, %whole[0] : !nest
  %1 = llvm.insertvalue %b, %0[1, 0] : !nest
  %2 = llvm.extractvalue %1[0] : !nest
  %3 = llvm.extractvalue %1[1] : !nest
  %4 = llvm.insertvalue %2, %3[1] : !llvm.array<2 x i8>
  llvm.return %4 : !llvm.array<2 x i8>
}

llvm.func @of_a_constant() -> i8 {
  %0 = llvm.mlir.constant(dense<[4, 9]> : tensor<2xi8>) : !llvm.array<2 x i8>
  %1 = llvm.extractvalue %0[1] : !llvm.array<2 x i8>
  llvm.return %1 : i8
}
