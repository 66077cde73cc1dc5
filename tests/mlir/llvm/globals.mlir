// RUN:
llvm.comdat @groups {
  llvm.comdat_selector @one largest
}
llvm.mlir.global private unnamed_addr constant @greeting("hi\00") comdat(@groups::@one)
llvm.mlir.global thread_local @table(dense<[1, 2]> : tensor<2xi16>) {addr_space = 3 : i32} : !llvm.array<2 x i16>
llvm.mlir.global internal @start() : !llvm.ptr {
  %0 = llvm.mlir.addressof @greeting : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias weak @hello : i8 {
  %0 = llvm.mlir.addressof @greeting : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.func @set_up() attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">} {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@set_up], priorities = [9 : i32], data = [#llvm.zero]
