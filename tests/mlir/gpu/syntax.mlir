// RUN:
module attributes {gpu.container_module} {
gpu.module @k <#gpu.select_object<1>> attributes {a} {
 gpu.func @f(%a: f32 {x.y}) workgroup(%w: memref<4xf32, 3> {x.z}) private(%p: memref<4xf32, 5>) kernel attributes {known_block_size = array<i32: 1,2,3>} {
  %t = gpu.thread_id x upper_bound 4
  %g = gpu.global_id y
  %l = gpu.lane_id
  %c = gpu.cluster_dim_blocks z
  %r = gpu.all_reduce add %a uniform {} : (f32) -> f32
  %r2 = gpu.all_reduce %a { ^bb0(%x: f32, %y: f32): gpu.yield %x : f32 } : (f32) -> f32
  %s = gpu.subgroup_reduce add %a cluster(size = 4, stride=2) : (f32) -> f32
  %s2 = gpu.subgroup_reduce add %a : (f32) -> f32
  %i = arith.constant 1 : i32
  %h:2 = gpu.shuffle xor %a, %i, %i : f32
  %h2:2 = gpu.rotate %a, 1, 4 : f32
  %b = gpu.subgroup_broadcast %a, specific_lane %i : f32
  gpu.printf "a", %a : f32
  %w2 = gpu.warp_execute_on_lane_0(%l)[32] args(%a : f32) -> (f32) { ^bb0(%q: f32): gpu.yield %q : f32 } {foo}
  gpu.warp_execute_on_lane_0(%l)[32] { }
  gpu.return
 }
}
func.func @m(%n: index, %a: f32, %i: i32, %m: memref<?xf32>, %j : i64) attributes {a = #gpu.loop_dim_map<processor = block_x, bound = (d0) -> (d0), map = (d0) -> (d0)>, b = [#gpu.thread<x>, #gpu.mask<3>, #gpu.memory_space<workgroup>]} {
  %t = gpu.wait async
  %u = gpu.wait async [%t]
  gpu.wait [%u]
  gpu.wait
  %x, %v = gpu.alloc async [%t] (%n) : memref<?xf32>
  %y = gpu.alloc host_shared (%n) : memref<?xf32>
  gpu.dealloc %y : memref<?xf32>
  %z = gpu.launch_func async [%t] @k::@f clusters in (%j, %j, %j) blocks in (%j, %j, %j) threads in (%j, %j, %j) : i64 dynamic_shared_memory_size %i args(%a : f32)
  gpu.launch_func <%t : !gpu.async.token> @k::@f blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : f32)
  %c = arith.constant 4 : index
  %d = memref.dim %m, %c : memref<?xf32>
  %l = gpu.launch async [%t] clusters(%c0, %c1, %c2) in (%c3 = %n, %c4 = %n, %c5 = %n) blocks(%b0, %b1, %b2) in (%b3 = %c, %b4 = %c, %b5 = %c) threads(%t0, %t1, %t2) in (%t3 = %c, %t4 = %c, %t5 = %c) dynamic_shared_memory_size %i module(@mm) function(@ff) workgroup(%w: memref<4xf32, 3>) private(%p: memref<4xf32, 5>) {
    memref.store %a, %w[%c0] : memref<4xf32, 3>
    memref.store %a, %p[%c3] : memref<4xf32, 5>
    memref.store %a, %m[%d] : memref<?xf32>
    gpu.terminator
  } {foo}
  gpu.launch blocks(%b0, %b1, %b2) in (%b3 = %n, %b4 = %n, %b5 = %n) threads(%t0, %t1, %t2) in (%t3 = %n, %t4 = %n, %t5 = %n) {
    func.call @g() : () -> ()
    cf.br ^b
  ^b:
    gpu.terminator
  }
  return
}
func.func private @g()
}
