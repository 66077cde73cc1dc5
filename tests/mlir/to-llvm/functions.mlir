// RUN: --convert-func-to-llvm
func.func private @outside(memref<?xf32>) -> memref<*xf32> attributes {llvm.emit_c_interface}
func.func @pair(%m: memref<?xf32>, %i: index) -> (memref<*xf32>, index) attributes {llvm.emit_c_interface} {
  %any = call @outside(%m) : (memref<?xf32>) -> memref<*xf32>
  return %any, %i : memref<*xf32>, index
}
func.func private @has_no_llvm_type(tensor<4xf32>)
