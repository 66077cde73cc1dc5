// RUN:
omp.declare_reduction @r : f32 init { ^bb0(%a: f32): omp.yield(%a : f32) } combiner { ^bb0(%a: f32, %b: f32): omp.yield(%a : f32) }
func.func @a(%n: i32, %c: i1, %p: !llvm.ptr, %m: memref<f32>) {
  omp.parallel proc_bind(close) num_threads(%n : i32) if(%c) allocate(%n : i32 -> %p : !llvm.ptr) reduction(mod: task, byref @r %m -> %b : memref<f32>) {
    %k = arith.constant 3 : i32
    omp.wsloop schedule(dynamic = %k : i32, monotonic, simd) nowait order(reproducible:concurrent) ordered(1) linear(%p = %n : !llvm.ptr) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(2, 3) {
        omp.yield
      }
    } {linear_var_types = [i32]}
    omp.barrier
    omp.terminator
  } {foo}
  return
}
