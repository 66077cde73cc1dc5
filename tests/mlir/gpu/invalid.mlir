// RUN: --split-input-file --verify-diagnostics
func.func @f(%n: index) {
  // expected-error @below {{to have the 'gpu.container_module' attribute}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @f(%n: index) {
    // expected-error @below {{type of function argument 0 does not match}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}
// -----
gpu.module @m {
  // expected-error @below {{expected memory space workgroup in attribution}}
  gpu.func @k() workgroup(%w : memref<4xf32, #gpu.address_space<private>>) { gpu.return }
}
// -----
func.func @f(%x: f32) {
  // expected-error @below {{`and` reduction operation is not compatible with type 'f32'}}
  %y = gpu.all_reduce and %x {} : (f32) -> f32
  return
}
// -----
func.func @f(%lane: index, %v: vector<64xf32>) {
  // expected-error @below {{incompatible distribution dimensions from 'vector<64xf32>' to 'vector<4xf32>' with warp size = 32}}
  %piece = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<4xf32>) { gpu.yield %v : vector<64xf32> }
  return
}
