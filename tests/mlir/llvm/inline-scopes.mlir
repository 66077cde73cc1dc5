// RUN: --inline
#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>>
llvm.func @move(%from: !llvm.ptr {llvm.noalias}, %to: !llvm.ptr) {
  %0 = llvm.load %from {alias_scopes = [#scope]} : !llvm.ptr -> i8
  llvm.store %0, %to : i8, !llvm.ptr
  llvm.return
}

llvm.func @each_copy_has_its_own(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.call @move(%p, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @move(%q, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
