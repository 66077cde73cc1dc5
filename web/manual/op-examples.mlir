// ----- affine.apply
func.func @example(%arg0: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (1)>(%arg0)
  return %0 : index
}

// ----- affine.delinearize_index
func.func @example(%arg0: index) -> (index, index) {
  %0:2 = affine.delinearize_index %arg0 into (5) : index, index
  return %0#0, %0#1 : index, index
}

// ----- affine.dma_start
func.func @example(%arg0: memref<?xi32>, %arg1: index) {
  affine.dma_start %arg0[2], %arg0[3], %arg0[4], %arg1 : memref<?xi32>, memref<?xi32>, memref<?xi32>
  return
}

// ----- affine.dma_wait
func.func @example(%arg0: memref<1xi32>, %arg1: index) {
  affine.dma_wait %arg0[0], %arg1 : memref<1xi32>
  return
}

// ----- affine.for
func.func @example(%arg0: memref<64xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 63 step 2 {
    affine.store %arg1, %arg0[%arg2 + 1] : memref<64xf32>
  }
  return
}

// ----- affine.if
func.func private @show(index)
func.func @example(%arg0: index) {
  affine.if affine_set<(d0) : (d0 * 2 - 3 == 0)>(%arg0) {
    func.call @show(%arg0) : (index) -> ()
  }
  return
}

// ----- affine.linearize_index
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = affine.linearize_index [%arg0, %arg1] by (4, 1) : index
  return %0 : index
}

// ----- affine.load
func.func @example(%arg0: memref<2xi32>) -> i32 {
  %0 = affine.load %arg0[0] : memref<2xi32>
  return %0 : i32
}

// ----- affine.max
func.func @example(%arg0: index) -> index {
  %0 = affine.max affine_map<(d0) -> (0, d0)>(%arg0)
  return %0 : index
}

// ----- affine.min
func.func @example(%arg0: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0, 7)>(%arg0)
  return %0 : index
}

// ----- affine.parallel
func.func @example(%arg0: index, %arg1: memref<?xf32>, %arg2: memref<?x?xf32>) {
  affine.parallel (%arg3, %arg4) = (1, 0) to (10, symbol(%arg0)) step (2, 1) {
    %0 = affine.load %arg1[%arg3] : memref<?xf32>
    affine.store %0, %arg2[%arg3, %arg4] : memref<?x?xf32>
  }
  return
}

// ----- affine.prefetch
func.func @example(%arg0: memref<?xi32>) {
  affine.prefetch %arg0[1], read, locality<0>, instr : memref<?xi32>
  return
}

// ----- affine.store
func.func @example(%arg0: memref<64xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 63 step 2 {
    affine.store %arg1, %arg0[%arg2 + 1] : memref<64xf32>
  }
  return
}

// ----- affine.vector_load
func.func @example(%arg0: memref<?xi32>, %arg1: index) -> vector<4xi32> {
  %0 = affine.vector_load %arg0[%arg1] : memref<?xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// ----- affine.vector_store
func.func @example(%arg0: vector<4xi32>, %arg1: memref<8xi32>) {
  affine.vector_store %arg0, %arg1[0] : memref<8xi32>, vector<4xi32>
  return
}

// ----- affine.yield
func.func @example(%arg0: i8) -> i8 {
  %0 = affine.for %arg1 = 4 to 4 iter_args(%arg2 = %arg0) -> (i8) {
    %1 = arith.muli %arg2, %arg2 : i8
    affine.yield %1 : i8
  }
  return %0 : i8
}

// ----- arith.addf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.addf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.addi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.addi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.addui_extended
func.func @example(%arg0: i8) -> (i8, i1) {
  %sum, %overflow = arith.addui_extended %arg0, %arg0 : i8, i1
  return %sum, %overflow : i8, i1
}

// ----- arith.andi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.andi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.bitcast
func.func @example(%arg0: i32) -> f32 {
  %0 = arith.bitcast %arg0 : i32 to f32
  return %0 : f32
}

// ----- arith.ceildivsi
func.func @example(%arg0: i8, %arg1: i8) -> i8 {
  %0 = arith.ceildivsi %arg0, %arg1 : i8
  return %0 : i8
}

// ----- arith.ceildivui
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.ceildivui %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.cmpf
func.func @example(%arg0: f32, %arg1: f32) -> i1 {
  %0 = arith.cmpf olt, %arg0, %arg1 : f32
  return %0 : i1
}

// ----- arith.cmpi
func.func @example(%arg0: i8, %arg1: i8) -> i1 {
  %0 = arith.cmpi eq, %arg0, %arg1 : i8
  return %0 : i1
}

// ----- arith.constant
func.func @example() -> (i32, tensor<2xf32>) {
  %c42_i32 = arith.constant 42 : i32
  %cst = arith.constant dense<[1.000000e+00, 2.500000e+00]> : tensor<2xf32>
  return %c42_i32, %cst : i32, tensor<2xf32>
}

// ----- arith.divf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.divf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.divsi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.divsi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.divui
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = arith.divui %arg0, %arg1 : index
  return %0 : index
}

// ----- arith.extf
func.func @example(%arg0: f16) -> f64 {
  %0 = arith.extf %arg0 : f16 to f64
  return %0 : f64
}

// ----- arith.extsi
func.func @example(%arg0: i8) -> i32 {
  %0 = arith.extsi %arg0 : i8 to i32
  return %0 : i32
}

// ----- arith.extui
func.func @example(%arg0: i1) -> i8 {
  %0 = arith.extui %arg0 : i1 to i8
  return %0 : i8
}

// ----- arith.floordivsi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.floordivsi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.fptosi
func.func @example(%arg0: f32) -> i32 {
  %0 = arith.fptosi %arg0 : f32 to i32
  return %0 : i32
}

// ----- arith.fptoui
func.func @example(%arg0: f32) -> i32 {
  %0 = arith.fptoui %arg0 : f32 to i32
  return %0 : i32
}

// ----- arith.index_cast
func.func @example(%arg0: index) -> i32 {
  %0 = arith.index_cast %arg0 : index to i32
  return %0 : i32
}

// ----- arith.index_castui
func.func @example(%arg0: index) -> i32 {
  %0 = arith.index_castui %arg0 : index to i32
  return %0 : i32
}

// ----- arith.maximumf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.maximumf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.maxnumf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.maxnumf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.maxsi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.maxsi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.maxui
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = arith.maxui %arg0, %arg1 : index
  return %0 : index
}

// ----- arith.minimumf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.minimumf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.minnumf
func.func @example(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = arith.minnumf %arg0, %arg1 : vector<2xf32>
  return %0 : vector<2xf32>
}

// ----- arith.minsi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.minsi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.minui
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.minui %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.mulf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.muli
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.muli %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.mulsi_extended
func.func @example(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
  return %low, %high : i32, i32
}

// ----- arith.mului_extended
func.func @example(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %low, %high = arith.mului_extended %arg0, %arg1 : i32
  return %low, %high : i32, i32
}

// ----- arith.negf
func.func @example(%arg0: f32) -> f32 {
  %0 = arith.negf %arg0 : f32
  return %0 : f32
}

// ----- arith.ori
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.ori %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.remf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.remf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.remsi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.remsi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.remui
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = arith.remui %arg0, %arg1 : index
  return %0 : index
}

// ----- arith.scaling_extf
func.func @example(%arg0: f4E2M1FN, %arg1: f8E8M0FNU) -> f32 {
  %0 = arith.scaling_extf %arg0, %arg1 : f4E2M1FN, f8E8M0FNU to f32
  return %0 : f32
}

// ----- arith.scaling_truncf
func.func @example(%arg0: f32, %arg1: f16) -> f4E2M1FN {
  %0 = arith.scaling_truncf %arg0, %arg1 : f32, f16 to f4E2M1FN
  return %0 : f4E2M1FN
}

// ----- arith.select
func.func @example(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
  %0 = arith.select %arg0, %arg1, %arg2 : i8
  return %0 : i8
}

// ----- arith.shli
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.shli %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.shrsi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.shrsi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.shrui
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.shrui %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.sitofp
func.func @example(%arg0: i32) -> f32 {
  %0 = arith.sitofp %arg0 : i32 to f32
  return %0 : f32
}

// ----- arith.subf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.subf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- arith.subi
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.subi %arg0, %arg1 : i32
  return %0 : i32
}

// ----- arith.truncf
func.func @example(%arg0: f64) -> f16 {
  %0 = arith.truncf %arg0 : f64 to f16
  return %0 : f16
}

// ----- arith.trunci
func.func @example(%arg0: i32) -> i8 {
  %0 = arith.trunci %arg0 : i32 to i8
  return %0 : i8
}

// ----- arith.uitofp
func.func @example(%arg0: i32) -> f32 {
  %0 = arith.uitofp %arg0 : i32 to f32
  return %0 : f32
}

// ----- arith.xori
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.xori %arg0, %arg1 : i32
  return %0 : i32
}

// ----- async.add_to_group
func.func @example(%arg0: !async.token, %arg1: !async.group) -> index {
  %0 = async.add_to_group %arg0, %arg1 : !async.token
  return %0 : index
}

// ----- async.await
func.func @example(%arg0: !async.token) {
  async.await %arg0 : !async.token
  return
}

// ----- async.await_all
func.func @example(%arg0: !async.group) {
  async.await_all %arg0
  return
}

// ----- async.create_group
func.func @example(%arg0: index) -> !async.group {
  %0 = async.create_group %arg0 : !async.group
  return %0 : !async.group
}

// ----- async.execute
func.func @example() -> (!async.token, !async.value<i32>) {
  %token, %bodyResults = async.execute -> !async.value<i32> {
    %c6_i32 = arith.constant 6 : i32
    async.yield %c6_i32 : i32
  }
  return %token, %bodyResults : !async.token, !async.value<i32>
}

// ----- async.yield
func.func @example() -> (!async.token, !async.value<i32>) {
  %token, %bodyResults = async.execute -> !async.value<i32> {
    %c6_i32 = arith.constant 6 : i32
    async.yield %c6_i32 : i32
  }
  return %token, %bodyResults : !async.token, !async.value<i32>
}

// ----- bufferization.alloc_tensor
func.func @example(%arg0: index) -> tensor<?xf32> {
  %0 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// ----- bufferization.clone
func.func @example(%arg0: memref<4xf32>) -> memref<?xf32> {
  %0 = bufferization.clone %arg0 : memref<4xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// ----- bufferization.dealloc
func.func @example(%arg0: memref<2xf32>, %arg1: i1) {
  bufferization.dealloc (%arg0 : memref<2xf32>) if (%arg1)
  return
}

// ----- bufferization.dealloc_tensor
func.func @example(%arg0: tensor<2x?xf32>) {
  bufferization.dealloc_tensor %arg0 : tensor<2x?xf32>
  return
}

// ----- bufferization.materialize_in_destination
func.func @example(%arg0: tensor<4xf32>, %arg1: memref<4xf32>) {
  bufferization.materialize_in_destination %arg0 in writable %arg1 : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// ----- bufferization.to_buffer
func.func @example(%arg0: tensor<4xf32>) -> memref<4xf32> {
  %0 = bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
  return %0 : memref<4xf32>
}

// ----- bufferization.to_tensor
func.func @example(%arg0: memref<4xf32>) -> tensor<4xf32> {
  %0 = bufferization.to_tensor %arg0 : memref<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- builtin.module
module @library {
  func.func private @scale(f32) -> f32
}

// ----- builtin.unrealized_conversion_cast
func.func @example(%arg0: index) -> i32 {
  %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
  return %0 : i32
}

// ----- cf.assert
func.func @example(%arg0: i1) {
  cf.assert %arg0, "maybe"
  return
}

// ----- cf.br
func.func @example(%arg0: i32) -> i32 {
  cf.br ^bb1(%arg0 : i32)
^bb1(%0: i32):  // pred: ^bb0
  return %0 : i32
}

// ----- cf.cond_br
func.func @example(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb2
^bb1(%0: i32):  // pred: ^bb0
  return %0 : i32
^bb2:  // pred: ^bb0
  return %arg2 : i32
}

// ----- cf.switch
func.func @cases_like_the_default_go(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg1 : i32),
    2: ^bb1(%arg2 : i32)
  ]
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
  return %0 : i32
}

// ----- complex.abs
func.func @example(%arg0: complex<f32>) -> f32 {
  %0 = complex.abs %arg0 fastmath<nnan,arcp> : complex<f32>
  return %0 : f32
}

// ----- complex.add
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.add %arg0, %arg1 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.angle
func.func @example(%arg0: complex<f32>) -> f32 {
  %0 = complex.angle %arg0 fastmath<contract> : complex<f32>
  return %0 : f32
}

// ----- complex.atan2
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.atan2 %arg0, %arg1 fastmath<contract> : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.bitcast
func.func @example(%arg0: complex<f32>) -> f64 {
  %0 = complex.bitcast %arg0 : complex<f32> to f64
  return %0 : f64
}

// ----- complex.conj
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.conj %arg0 fastmath<contract> : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.constant
func.func @example() -> complex<f64> {
  %cst = complex.constant [0.000000e+00, 1.000000e+00] : complex<f64>
  return %cst : complex<f64>
}

// ----- complex.cos
func.func @example(%arg0: complex<f64>) -> complex<f64> {
  %0 = complex.cos %arg0 fastmath<afn> : complex<f64>
  return %0 : complex<f64>
}

// ----- complex.create
func.func @example(%arg0: f32, %arg1: f32) -> complex<f32> {
  %0 = complex.create %arg0, %arg1 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.div
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.div %arg0, %arg1 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.eq
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> i1 {
  %0 = complex.eq %arg0, %arg1 : complex<f32>
  return %0 : i1
}

// ----- complex.exp
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.exp %arg0 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.expm1
func.func @example(%arg0: complex<f64>) -> complex<f64> {
  %0 = complex.expm1 %arg0 fastmath<afn> : complex<f64>
  return %0 : complex<f64>
}

// ----- complex.im
func.func @example(%arg0: complex<f32>) -> f32 {
  %0 = complex.im %arg0 : complex<f32>
  return %0 : f32
}

// ----- complex.log
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.log %arg0 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.log1p
func.func @example(%arg0: complex<f64>) -> complex<f64> {
  %0 = complex.log1p %arg0 fastmath<afn> : complex<f64>
  return %0 : complex<f64>
}

// ----- complex.mul
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.mul %arg0, %arg1 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.neg
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.neg %arg0 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.neq
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> i1 {
  %0 = complex.neq %arg0, %arg1 : complex<f32>
  return %0 : i1
}

// ----- complex.pow
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.pow %arg0, %arg1 fastmath<nsz> : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.powi
func.func @example(%arg0: complex<f32>, %arg1: i16) -> complex<f32> {
  %0 = complex.powi %arg0, %arg1 : complex<f32>, i16
  return %0 : complex<f32>
}

// ----- complex.re
func.func @example(%arg0: complex<f32>) -> f32 {
  %0 = complex.re %arg0 : complex<f32>
  return %0 : f32
}

// ----- complex.rsqrt
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.rsqrt %arg0 fastmath<fast> : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.sign
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.sign %arg0 fastmath<contract> : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.sin
func.func @example(%arg0: complex<f64>) -> complex<f64> {
  %0 = complex.sin %arg0 fastmath<afn> : complex<f64>
  return %0 : complex<f64>
}

// ----- complex.sqrt
func.func @example(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.sqrt %arg0 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.sub
func.func @example(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.sub %arg0, %arg1 : complex<f32>
  return %0 : complex<f32>
}

// ----- complex.tan
func.func @example(%arg0: complex<f64>) -> complex<f64> {
  %0 = complex.tan %arg0 fastmath<afn> : complex<f64>
  return %0 : complex<f64>
}

// ----- complex.tanh
func.func @example(%arg0: complex<f64>) -> complex<f64> {
  %0 = complex.tanh %arg0 fastmath<afn> : complex<f64>
  return %0 : complex<f64>
}

// ----- func.call
func.func private @scale(f32) -> f32
func.func @example(%arg0: f32) -> f32 {
  %0 = call @scale(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- func.call_indirect
func.func @example(%arg0: () -> i32) -> i32 {
  %0 = call_indirect %arg0() : () -> i32
  return %0 : i32
}

// ----- func.constant
func.func private @target(i32) -> i32
func.func @example() -> ((i32) -> i32) {
  %f = constant @target : (i32) -> i32
  return %f : (i32) -> i32
}

// ----- func.func
func.func @example(%arg0: i32, %arg1: f32) -> (f32, i32) {
  return %arg1, %arg0 : f32, i32
}

// ----- func.return
func.func @example(%arg0: i32, %arg1: f32) -> (f32, i32) {
  return %arg1, %arg0 : f32, i32
}

// ----- gpu.all_reduce
func.func @example(%arg0: i32) -> i32 {
  %0 = gpu.all_reduce  %arg0 {
  ^bb0(%arg1: i32, %arg2: i32):
    %1 = arith.addi %arg1, %arg2 : i32
    gpu.yield %1 : i32
  } : (i32) -> i32
  return %0 : i32
}

// ----- gpu.alloc
func.func @example(%arg0: index) -> memref<2x?xf32> {
  %memref = gpu.alloc  (%arg0) : memref<2x?xf32>
  return %memref : memref<2x?xf32>
}

// ----- gpu.barrier
func.func @example() {
  gpu.barrier
  return
}

// ----- gpu.block_dim
func.func @example() -> index {
  %block_dim_y = gpu.block_dim  y
  return %block_dim_y : index
}

// ----- gpu.block_id
func.func @example() -> index {
  %block_id_y = gpu.block_id  y
  return %block_id_y : index
}

// ----- gpu.cluster_block_id
func.func @example() -> index {
  %cluster_block_id_x = gpu.cluster_block_id  x
  return %cluster_block_id_x : index
}

// ----- gpu.cluster_dim
func.func @example() -> index {
  %cluster_dim_x = gpu.cluster_dim  x
  return %cluster_dim_x : index
}

// ----- gpu.cluster_dim_blocks
func.func @example() -> index {
  %cluster_dim_blocks_z = gpu.cluster_dim_blocks  z
  return %cluster_dim_blocks_z : index
}

// ----- gpu.cluster_id
func.func @example() -> index {
  %cluster_id_x = gpu.cluster_id  x
  return %cluster_id_x : index
}

// ----- gpu.create_2to4_spmat
func.func @example(%arg0: index, %arg1: memref<?xf64>) -> !gpu.sparse.spmat_handle {
  %spMat = gpu.create_2to4_spmat { PRUNE_ONLY} %arg0, %arg0, %arg1 : memref<?xf64>
  return %spMat : !gpu.sparse.spmat_handle
}

// ----- gpu.create_bsr
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: memref<4xf32>, %arg6: memref<4xf32>, %arg7: memref<4xf32>) -> !gpu.sparse.spmat_handle {
  %spmat = gpu.create_bsr  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7 : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return %spmat : !gpu.sparse.spmat_handle
}

// ----- gpu.create_coo
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<4xf32>, %arg4: memref<4xf32>, %arg5: memref<4xf32>) -> !gpu.sparse.spmat_handle {
  %spmat = gpu.create_coo  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5 : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return %spmat : !gpu.sparse.spmat_handle
}

// ----- gpu.create_coo_aos
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<4xf32>, %arg4: memref<4xf32>) -> !gpu.sparse.spmat_handle {
  %spmat = gpu.create_coo_aos  %arg0, %arg1, %arg2, %arg3, %arg4 : memref<4xf32>, memref<4xf32>
  return %spmat : !gpu.sparse.spmat_handle
}

// ----- gpu.create_csc
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<4xf32>, %arg4: memref<4xf32>, %arg5: memref<4xf32>) -> !gpu.sparse.spmat_handle {
  %spmat = gpu.create_csc  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5 : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return %spmat : !gpu.sparse.spmat_handle
}

// ----- gpu.create_csr
func.func @example(%arg0: !gpu.async.token, %arg1: index, %arg2: memref<?xindex>, %arg3: memref<?xf64>) -> (!gpu.sparse.spmat_handle, !gpu.async.token) {
  %spmat, %asyncToken = gpu.create_csr async [%arg0] %arg1, %arg1, %arg1, %arg2, %arg2, %arg3 : memref<?xindex>, memref<?xindex>, memref<?xf64>
  return %spmat, %asyncToken : !gpu.sparse.spmat_handle, !gpu.async.token
}

// ----- gpu.create_dn_tensor
func.func @example(%arg0: memref<?xf64>, %arg1: index) -> !gpu.sparse.dntensor_handle {
  %dnTensor = gpu.create_dn_tensor  %arg0, %arg1 : index into memref<?xf64>
  return %dnTensor : !gpu.sparse.dntensor_handle
}

// ----- gpu.dealloc
func.func @example(%arg0: memref<4xf32>) {
  gpu.dealloc  %arg0 : memref<4xf32>
  return
}

// ----- gpu.destroy_dn_tensor
func.func @example(%arg0: !gpu.sparse.dntensor_handle) {
  gpu.destroy_dn_tensor  %arg0
  return
}

// ----- gpu.destroy_sp_mat
func.func @example(%arg0: !gpu.sparse.spmat_handle) {
  gpu.destroy_sp_mat  %arg0
  return
}

// ----- gpu.dynamic_shared_memory
gpu.module @kernels {
  gpu.func @run() kernel {
    %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.return
  }
}

// ----- gpu.func
gpu.module @kernels {
  gpu.func @twice(%arg0: memref<8xindex>) kernel {
    %thread_id_x = gpu.thread_id  x
    memref.store %thread_id_x, %arg0[%thread_id_x] : memref<8xindex>
    gpu.return
  }
}

// ----- gpu.global_id
func.func @example() -> index {
  %global_id_y = gpu.global_id  y
  return %global_id_y : index
}

// ----- gpu.grid_dim
func.func @example() -> index {
  %grid_dim_x = gpu.grid_dim  x
  return %grid_dim_x : index
}

// ----- gpu.host_register
func.func @example(%arg0: memref<*xf32>) {
  gpu.host_register %arg0 : memref<*xf32>
  return
}

// ----- gpu.host_unregister
func.func @example(%arg0: memref<*xf32>) {
  gpu.host_unregister %arg0 : memref<*xf32>
  return
}

// ----- gpu.lane_id
func.func @example() -> index {
  %0 = gpu.lane_id
  return %0 : index
}

// ----- gpu.launch
func.func private @g()
func.func @example(%arg0: index) {
  gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
    func.call @g() : () -> ()
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    gpu.terminator
  }
  return
}

// ----- gpu.launch_func
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%arg0: f32) kernel {
      gpu.return
    }
  }
  func.func @example(%arg0: index, %arg1: f32) {
    gpu.launch_func  @kernels::@run blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg1 : f32)
    return
  }
}

// ----- gpu.memcpy
func.func @example(%arg0: memref<4xf32>, %arg1: memref<4xf32>) {
  gpu.memcpy  %arg0, %arg1 : memref<4xf32>, memref<4xf32>
  return
}

// ----- gpu.memset
func.func @example(%arg0: memref<4xf32>, %arg1: f32) {
  gpu.memset  %arg0, %arg1 : memref<4xf32>, f32
  return
}

// ----- gpu.module
gpu.module @kernels {
  gpu.func @twice(%arg0: memref<8xindex>) kernel {
    %thread_id_x = gpu.thread_id  x
    memref.store %thread_id_x, %arg0[%thread_id_x] : memref<8xindex>
    gpu.return
  }
}

// ----- gpu.num_subgroups
func.func @example() -> index {
  %0 = gpu.num_subgroups : index
  return %0 : index
}

// ----- gpu.printf
func.func @example(%arg0: f32) {
  gpu.printf "a", %arg0 : f32
  return
}

// ----- gpu.return
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%arg0: f32) kernel {
      gpu.return
    }
  }
  func.func @example(%arg0: index, %arg1: f32) {
    gpu.launch_func  @kernels::@run blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg1 : f32)
    return
  }
}

// ----- gpu.rotate
func.func @example(%arg0: f32) -> (f32, i1) {
  %rotateResult, %valid = gpu.rotate %arg0, 1, 4 : f32
  return %rotateResult, %valid : f32, i1
}

// ----- gpu.sddmm
func.func @example(%arg0: !gpu.sparse.dntensor_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.spmat_handle, %arg3: memref<4xf32>) {
  gpu.sddmm  %arg0, %arg1, %arg2, %arg3 : memref<4xf32> into f32
  return
}

// ----- gpu.sddmm_buffer_size
func.func @example(%arg0: !gpu.sparse.dntensor_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.spmat_handle) -> index {
  %bufferSz = gpu.sddmm_buffer_size  %arg0, %arg1, %arg2 into f32
  return %bufferSz : index
}

// ----- gpu.set_csr_pointers
func.func @example(%arg0: !gpu.sparse.spmat_handle, %arg1: memref<4xf32>, %arg2: memref<4xf32>, %arg3: memref<4xf32>) {
  gpu.set_csr_pointers  %arg0, %arg1, %arg2, %arg3 : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// ----- gpu.set_default_device
func.func @example(%arg0: i32) {
  gpu.set_default_device %arg0
  return
}

// ----- gpu.shuffle
func.func @example(%arg0: f32, %arg1: i32) -> (f32, i1) {
  %shuffleResult, %valid = gpu.shuffle  xor %arg0, %arg1, %arg1 : f32
  return %shuffleResult, %valid : f32, i1
}

// ----- gpu.spgemm_copy
func.func @example(%arg0: !gpu.sparse.spgemmop_handle, %arg1: !gpu.sparse.spmat_handle, %arg2: !gpu.sparse.spmat_handle, %arg3: !gpu.sparse.spmat_handle) {
  gpu.spgemm_copy  %arg1, %arg2, %arg3, %arg0 : f32
  return
}

// ----- gpu.spgemm_create_descr
func.func @example() -> !gpu.sparse.spgemmop_handle {
  %desc = gpu.spgemm_create_descr
  return %desc : !gpu.sparse.spgemmop_handle
}

// ----- gpu.spgemm_destroy_descr
func.func @example(%arg0: !gpu.sparse.spgemmop_handle) {
  gpu.spgemm_destroy_descr  %arg0
  return
}

// ----- gpu.spgemm_work_estimation_or_compute
func.func @example(%arg0: !gpu.sparse.spgemmop_handle, %arg1: !gpu.sparse.spmat_handle, %arg2: !gpu.sparse.spmat_handle, %arg3: index, %arg4: memref<?xf64>) -> index {
  %bufferSzNew = gpu.spgemm_work_estimation_or_compute { COMPUTE} %arg1, %arg1, %arg2, %arg0, %arg3, %arg4 : f64 into memref<?xf64>
  return %bufferSzNew : index
}

// ----- gpu.spmat_get_size
func.func @example(%arg0: !gpu.sparse.spmat_handle) -> (index, index, index) {
  %rows, %cols, %nnz = gpu.spmat_get_size  %arg0
  return %rows, %cols, %nnz : index, index, index
}

// ----- gpu.spmm
func.func @example(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: memref<?xf64>) {
  gpu.spmm  %arg0, %arg1{ TRANSPOSE}, %arg1, %arg2 : memref<?xf64> into f64
  return
}

// ----- gpu.spmm_buffer_size
func.func @example(%arg0: !gpu.async.token, %arg1: !gpu.sparse.spmat_handle, %arg2: !gpu.sparse.dntensor_handle) -> (index, index, !gpu.async.token) {
  %bufferSzs:2, %asyncToken = gpu.spmm_buffer_size async [%arg0] %arg1{ TRANSPOSE}, %arg2, %arg2 : index, index into f64
  return %bufferSzs#0, %bufferSzs#1, %asyncToken : index, index, !gpu.async.token
}

// ----- gpu.spmv
func.func @example(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.dntensor_handle, %arg3: memref<4xf32>) {
  gpu.spmv  %arg0, %arg1, %arg2, %arg3 : memref<4xf32> into f32
  return
}

// ----- gpu.spmv_buffer_size
func.func @example(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle) -> index {
  %bufferSz = gpu.spmv_buffer_size  %arg0, %arg1, %arg1 into f64
  return %bufferSz : index
}

// ----- gpu.subgroup_broadcast
func.func @example(%arg0: f32, %arg1: i32) -> f32 {
  %0 = gpu.subgroup_broadcast %arg0,  specific_lane %arg1 : f32
  return %0 : f32
}

// ----- gpu.subgroup_id
func.func @example() -> index {
  %0 = gpu.subgroup_id : index
  return %0 : index
}

// ----- gpu.subgroup_mma_compute
func.func @example(%arg0: !gpu.mma_matrix<16x8xf16, "AOp">, %arg1: !gpu.mma_matrix<8x16xf16, "BOp">, %arg2: !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp"> {
  %0 = gpu.subgroup_mma_compute %arg0, %arg1, %arg2 : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return %0 : !gpu.mma_matrix<16x16xf16, "COp">
}

// ----- gpu.subgroup_mma_constant_matrix
func.func @example(%arg0: f16) -> !gpu.mma_matrix<8x16xf16, "BOp"> {
  %0 = gpu.subgroup_mma_constant_matrix %arg0 : !gpu.mma_matrix<8x16xf16, "BOp">
  return %0 : !gpu.mma_matrix<8x16xf16, "BOp">
}

// ----- gpu.subgroup_mma_elementwise
func.func @example(%arg0: !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp"> {
  %0 = gpu.subgroup_mma_elementwise  negatef %arg0 : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  return %0 : !gpu.mma_matrix<16x16xf16, "COp">
}

// ----- gpu.subgroup_mma_extract_thread_local
func.func @example(%arg0: !gpu.mma_matrix<16x16xf16, "COp">, %arg1: index) -> f16 {
  %0 = gpu.subgroup_mma_extract_thread_local %arg0[%arg1] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
  return %0 : f16
}

// ----- gpu.subgroup_mma_insert_thread_local
func.func @example(%arg0: f16, %arg1: !gpu.mma_matrix<16x16xf16, "COp">, %arg2: index) -> !gpu.mma_matrix<16x16xf16, "COp"> {
  %0 = gpu.subgroup_mma_insert_thread_local %arg0, %arg1[%arg2] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return %0 : !gpu.mma_matrix<16x16xf16, "COp">
}

// ----- gpu.subgroup_mma_load_matrix
func.func @example(%arg0: memref<16x16xf16>, %arg1: index) -> !gpu.mma_matrix<16x8xf16, "AOp"> {
  %0 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
  return %0 : !gpu.mma_matrix<16x8xf16, "AOp">
}

// ----- gpu.subgroup_mma_store_matrix
func.func @example(%arg0: !gpu.mma_matrix<16x16xf16, "COp">, %arg1: memref<16x16xf16>, %arg2: index) {
  gpu.subgroup_mma_store_matrix %arg0, %arg1[%arg2, %arg2] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
  return
}

// ----- gpu.subgroup_reduce
func.func @example(%arg0: f32) -> f32 {
  %0 = gpu.subgroup_reduce  add %arg0 : (f32) -> f32
  return %0 : f32
}

// ----- gpu.subgroup_size
func.func @example() -> index {
  %0 = gpu.subgroup_size : index
  return %0 : index
}

// ----- gpu.terminator
func.func private @g()
func.func @example(%arg0: index) {
  gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
    func.call @g() : () -> ()
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    gpu.terminator
  }
  return
}

// ----- gpu.thread_id
func.func @example() -> index {
  %thread_id_x = gpu.thread_id  x
  return %thread_id_x : index
}

// ----- gpu.wait
func.func @example(%arg0: !gpu.async.token) {
  gpu.wait [%arg0]
  return
}

// ----- gpu.warp_execute_on_lane_0
func.func @example(%arg0: index) {
  gpu.warp_execute_on_lane_0(%arg0)[32] {
  }
  return
}

// ----- gpu.yield
func.func @example(%arg0: f32) -> f32 {
  %0 = gpu.all_reduce  %arg0 {
  ^bb0(%arg1: f32, %arg2: f32):
    gpu.yield %arg1 : f32
  } : (f32) -> f32
  return %0 : f32
}

// ----- index.add
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.add %arg0, %arg1
  return %0 : index
}

// ----- index.and
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.and %arg0, %arg1
  return %0 : index
}

// ----- index.bool.constant
func.func @example() -> i1 {
  %true = index.bool.constant true
  return %true : i1
}

// ----- index.casts
func.func @example(%arg0: i32) -> index {
  %0 = index.casts %arg0 : i32 to index
  return %0 : index
}

// ----- index.castu
func.func @example(%arg0: i32) -> index {
  %0 = index.castu %arg0 : i32 to index
  return %0 : index
}

// ----- index.ceildivs
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.ceildivs %arg0, %arg1
  return %0 : index
}

// ----- index.ceildivu
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.ceildivu %arg0, %arg1
  return %0 : index
}

// ----- index.cmp
func.func @example(%arg0: index, %arg1: index) -> i1 {
  %0 = index.cmp ne(%arg0, %arg1)
  return %0 : i1
}

// ----- index.constant
func.func @example() -> index {
  %idx0 = index.constant 0
  return %idx0 : index
}

// ----- index.divs
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.divs %arg0, %arg1
  return %0 : index
}

// ----- index.divu
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.divu %arg0, %arg1
  return %0 : index
}

// ----- index.floordivs
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.floordivs %arg0, %arg1
  return %0 : index
}

// ----- index.maxs
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.maxs %arg0, %arg1
  return %0 : index
}

// ----- index.maxu
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.maxu %arg0, %arg1
  return %0 : index
}

// ----- index.mins
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.mins %arg0, %arg1
  return %0 : index
}

// ----- index.minu
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.minu %arg0, %arg1
  return %0 : index
}

// ----- index.mul
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.mul %arg0, %arg1
  return %0 : index
}

// ----- index.or
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.or %arg0, %arg1
  return %0 : index
}

// ----- index.rems
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.rems %arg0, %arg1
  return %0 : index
}

// ----- index.remu
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.remu %arg0, %arg1
  return %0 : index
}

// ----- index.shl
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.shl %arg0, %arg1
  return %0 : index
}

// ----- index.shrs
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.shrs %arg0, %arg1
  return %0 : index
}

// ----- index.shru
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.shru %arg0, %arg1
  return %0 : index
}

// ----- index.sizeof
func.func @example() -> index {
  %0 = index.sizeof
  return %0 : index
}

// ----- index.sub
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.sub %arg0, %arg1
  return %0 : index
}

// ----- index.xor
func.func @example(%arg0: index, %arg1: index) -> index {
  %0 = index.xor %arg0, %arg1
  return %0 : index
}

// ----- irdl.all_of
irdl.dialect @toy {
  irdl.operation @count {
    %0 = irdl.any
    %1 = irdl.base "!builtin.integer"
    %2 = irdl.all_of(%0, %1)
    irdl.results(count: %2)
  }
}

// ----- irdl.any
irdl.dialect @toy {
  irdl.operation @add {
    %0 = irdl.any
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(sum: %0)
  }
}

// ----- irdl.any_of
irdl.dialect @toy {
  irdl.type @real {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(storage: %2)
  }
}

// ----- irdl.attribute
irdl.dialect @toy {
  irdl.attribute @label {
    %0 = irdl.base "#builtin.string"
    irdl.parameters(text: %0)
  }
}

// ----- irdl.attributes
irdl.dialect @toy {
  irdl.operation @say {
    %0 = irdl.base "#builtin.string"
    irdl.attributes {"text" = %0}
  }
}

// ----- irdl.base
irdl.dialect @toy {
  irdl.attribute @label {
    %0 = irdl.base "#builtin.string"
    irdl.parameters(text: %0)
  }
}

// ----- irdl.c_pred
irdl.dialect @toy {
  irdl.type @even {
    %0 = irdl.c_pred "isEven($_self)"
    irdl.parameters(size: %0)
  }
}

// ----- irdl.dialect
irdl.dialect @toy {
  irdl.operation @add {
    %0 = irdl.any
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(sum: %0)
  }
}

// ----- irdl.is
irdl.dialect @toy {
  irdl.type @real {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(storage: %2)
  }
}

// ----- irdl.operands
irdl.dialect @toy {
  irdl.operation @add {
    %0 = irdl.any
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(sum: %0)
  }
}

// ----- irdl.operation
irdl.dialect @toy {
  irdl.operation @add {
    %0 = irdl.any
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(sum: %0)
  }
}

// ----- irdl.parameters
irdl.dialect @toy {
  irdl.type @real {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(storage: %2)
  }
}

// ----- irdl.parametric
irdl.dialect @toy {
  irdl.type @box {
    %0 = irdl.any
    irdl.parameters(element: %0)
  }
  irdl.operation @open {
    %0 = irdl.any
    %1 = irdl.parametric @toy::@box<%0>
    irdl.operands(box: %1)
    irdl.results(element: %0)
  }
}

// ----- irdl.region
irdl.dialect @toy {
  irdl.operation @repeat {
    %0 = irdl.is index
    %1 = irdl.region(%0) with size 1
    irdl.regions(body: %1)
  }
}

// ----- irdl.regions
irdl.dialect @toy {
  irdl.operation @repeat {
    %0 = irdl.is index
    %1 = irdl.region(%0) with size 1
    irdl.regions(body: %1)
  }
}

// ----- irdl.results
irdl.dialect @toy {
  irdl.operation @add {
    %0 = irdl.any
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(sum: %0)
  }
}

// ----- irdl.type
irdl.dialect @toy {
  irdl.type @real {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(storage: %2)
  }
}

// ----- linalg.abs
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.abs ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.add
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.add ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.batch_matmul
func.func @example(%arg0: tensor<2x7x?xf32>, %arg1: tensor<2x?x6xf32>, %arg2: tensor<2x7x6xf32>) -> tensor<2x7x6xf32> {
  %0 = linalg.batch_matmul ins(%arg0, %arg1 : tensor<2x7x?xf32>, tensor<2x?x6xf32>) outs(%arg2 : tensor<2x7x6xf32>) -> tensor<2x7x6xf32>
  return %0 : tensor<2x7x6xf32>
}

// ----- linalg.batch_matvec
func.func @example(%arg0: tensor<5x2x3xf32>, %arg1: tensor<5x3xf32>, %arg2: tensor<5x2xf32>) -> tensor<5x2xf32> {
  %0 = linalg.batch_matvec ins(%arg0, %arg1 : tensor<5x2x3xf32>, tensor<5x3xf32>) outs(%arg2 : tensor<5x2xf32>) -> tensor<5x2xf32>
  return %0 : tensor<5x2xf32>
}

// ----- linalg.batch_mmt4d
func.func @example(%arg0: tensor<5x2x3x8x1xf32>, %arg1: tensor<5x4x3x8x1xf32>, %arg2: tensor<5x2x4x8x8xf32>) -> tensor<5x2x4x8x8xf32> {
  %0 = linalg.batch_mmt4d ins(%arg0, %arg1 : tensor<5x2x3x8x1xf32>, tensor<5x4x3x8x1xf32>) outs(%arg2 : tensor<5x2x4x8x8xf32>) -> tensor<5x2x4x8x8xf32>
  return %0 : tensor<5x2x4x8x8xf32>
}

// ----- linalg.batch_reduce_matmul
func.func @example(%arg0: tensor<5x2x3xf32>, %arg1: tensor<5x3x4xf32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.batch_reduce_matmul ins(%arg0, %arg1 : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// ----- linalg.batch_vecmat
func.func @example(%arg0: tensor<5x3xf32>, %arg1: tensor<5x3x4xf32>, %arg2: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.batch_vecmat ins(%arg0, %arg1 : tensor<5x3xf32>, tensor<5x3x4xf32>) outs(%arg2 : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}

// ----- linalg.broadcast
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4x4xf32>) dimensions = [1]
  return %broadcasted : tensor<4x4xf32>
}

// ----- linalg.ceil
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.ceil ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.contract
func.func @example(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.conv_1d
func.func @example(%arg0: memref<6xf32>, %arg1: memref<3xf32>, %arg2: memref<4xf32>) {
  linalg.conv_1d ins(%arg0, %arg1 : memref<6xf32>, memref<3xf32>) outs(%arg2 : memref<4xf32>)
  return
}

// ----- linalg.conv_1d_ncw_fcw
func.func @example(%arg0: tensor<2x3x6xi8>, %arg1: tensor<5x3x2xi8>, %arg2: tensor<2x5x5xi32>) -> tensor<2x5x5xi32> {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x3x6xi8>, tensor<5x3x2xi8>) outs(%arg2 : tensor<2x5x5xi32>) -> tensor<2x5x5xi32>
  return %0 : tensor<2x5x5xi32>
}

// ----- linalg.conv_1d_nwc_wcf
func.func @example(%arg0: tensor<2x7x3xf32>, %arg1: tensor<2x3x5xf32>, %arg2: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x7x3xf32>, tensor<2x3x5xf32>) outs(%arg2 : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// ----- linalg.conv_2d
func.func @example(%arg0: tensor<8x8xf32>, %arg1: tensor<3x3xf32>, %arg2: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %0 = linalg.conv_2d ins(%arg0, %arg1 : tensor<8x8xf32>, tensor<3x3xf32>) outs(%arg2 : tensor<6x6xf32>) -> tensor<6x6xf32>
  return %0 : tensor<6x6xf32>
}

// ----- linalg.conv_2d_nchw_fchw
func.func @example(%arg0: memref<?x?x?x?xf16>, %arg1: memref<?x?x?x?xf16>, %arg2: memref<?x?x?x?xf32>) {
  linalg.conv_2d_nchw_fchw {dilations = dense<[4, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xf16>, memref<?x?x?x?xf16>) outs(%arg2 : memref<?x?x?x?xf32>)
  return
}

// ----- linalg.conv_2d_nchw_fchw_q
func.func @example(%arg0: tensor<1x2x8x8xi8>, %arg1: tensor<4x2x3x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x4x6x6xi32>) -> tensor<1x4x6x6xi32> {
  %0 = linalg.conv_2d_nchw_fchw_q ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x2x8x8xi8>, tensor<4x2x3x3xi8>, i32, i32) outs(%arg4 : tensor<1x4x6x6xi32>) -> tensor<1x4x6x6xi32>
  return %0 : tensor<1x4x6x6xi32>
}

// ----- linalg.conv_2d_ngchw_fgchw
func.func @example(%arg0: tensor<1x5x2x8x8xf32>, %arg1: tensor<4x5x2x3x3xf32>, %arg2: tensor<1x5x4x6x6xf32>) -> tensor<1x5x4x6x6xf32> {
  %0 = linalg.conv_2d_ngchw_fgchw ins(%arg0, %arg1 : tensor<1x5x2x8x8xf32>, tensor<4x5x2x3x3xf32>) outs(%arg2 : tensor<1x5x4x6x6xf32>) -> tensor<1x5x4x6x6xf32>
  return %0 : tensor<1x5x4x6x6xf32>
}

// ----- linalg.conv_2d_ngchw_gfchw
func.func @example(%arg0: tensor<1x5x2x8x8xf32>, %arg1: tensor<5x4x2x3x3xf32>, %arg2: tensor<1x5x4x6x6xf32>) -> tensor<1x5x4x6x6xf32> {
  %0 = linalg.conv_2d_ngchw_gfchw ins(%arg0, %arg1 : tensor<1x5x2x8x8xf32>, tensor<5x4x2x3x3xf32>) outs(%arg2 : tensor<1x5x4x6x6xf32>) -> tensor<1x5x4x6x6xf32>
  return %0 : tensor<1x5x4x6x6xf32>
}

// ----- linalg.conv_2d_ngchw_gfchw_q
func.func @example(%arg0: tensor<1x5x2x8x8xi8>, %arg1: tensor<5x4x2x3x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x5x4x6x6xi32>) -> tensor<1x5x4x6x6xi32> {
  %0 = linalg.conv_2d_ngchw_gfchw_q ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x5x2x8x8xi8>, tensor<5x4x2x3x3xi8>, i32, i32) outs(%arg4 : tensor<1x5x4x6x6xi32>) -> tensor<1x5x4x6x6xi32>
  return %0 : tensor<1x5x4x6x6xi32>
}

// ----- linalg.conv_2d_nhwc_fhwc
func.func @example(%arg0: memref<1x3x3x2xf32>, %arg1: memref<4x2x2x2xf32>, %arg2: memref<1x2x2x4xf32>) {
  linalg.conv_2d_nhwc_fhwc ins(%arg0, %arg1 : memref<1x3x3x2xf32>, memref<4x2x2x2xf32>) outs(%arg2 : memref<1x2x2x4xf32>)
  return
}

// ----- linalg.conv_2d_nhwc_fhwc_q
func.func @example(%arg0: tensor<1x8x8x3xi8>, %arg1: tensor<4x3x3x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x6x6x4xi32>) -> tensor<1x6x6x4xi32> {
  %0 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x8x8x3xi8>, tensor<4x3x3x3xi8>, i32, i32) outs(%arg4 : tensor<1x6x6x4xi32>) -> tensor<1x6x6x4xi32>
  return %0 : tensor<1x6x6x4xi32>
}

// ----- linalg.conv_2d_nhwc_hwcf
func.func @example(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3x2x4xf32>, %arg2: tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%arg0, %arg1 : tensor<1x8x8x2xf32>, tensor<3x3x2x4xf32>) outs(%arg2 : tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32>
  return %0 : tensor<1x6x6x4xf32>
}

// ----- linalg.conv_2d_nhwc_hwcf_q
func.func @example(%arg0: tensor<1x8x8x3xi8>, %arg1: tensor<3x3x3x4xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x6x6x4xi32>) -> tensor<1x6x6x4xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x8x8x3xi8>, tensor<3x3x3x4xi8>, i32, i32) outs(%arg4 : tensor<1x6x6x4xi32>) -> tensor<1x6x6x4xi32>
  return %0 : tensor<1x6x6x4xi32>
}

// ----- linalg.conv_2d_nhwgc_gfhwc
func.func @example(%arg0: tensor<1x8x8x5x2xf32>, %arg1: tensor<5x4x3x3x2xf32>, %arg2: tensor<1x6x6x5x4xf32>) -> tensor<1x6x6x5x4xf32> {
  %0 = linalg.conv_2d_nhwgc_gfhwc ins(%arg0, %arg1 : tensor<1x8x8x5x2xf32>, tensor<5x4x3x3x2xf32>) outs(%arg2 : tensor<1x6x6x5x4xf32>) -> tensor<1x6x6x5x4xf32>
  return %0 : tensor<1x6x6x5x4xf32>
}

// ----- linalg.conv_2d_nhwgc_gfhwc_q
func.func @example(%arg0: tensor<1x8x8x5x2xi8>, %arg1: tensor<5x4x3x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x6x6x5x4xi32>) -> tensor<1x6x6x5x4xi32> {
  %0 = linalg.conv_2d_nhwgc_gfhwc_q ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x8x8x5x2xi8>, tensor<5x4x3x3x2xi8>, i32, i32) outs(%arg4 : tensor<1x6x6x5x4xi32>) -> tensor<1x6x6x5x4xi32>
  return %0 : tensor<1x6x6x5x4xi32>
}

// ----- linalg.conv_3d
func.func @example(%arg0: memref<4x4x4xf32>, %arg1: memref<2x2x2xf32>, %arg2: memref<3x3x3xf32>) {
  linalg.conv_3d {strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<4x4x4xf32>, memref<2x2x2xf32>) outs(%arg2 : memref<3x3x3xf32>)
  return
}

// ----- linalg.conv_3d_ncdhw_fcdhw
func.func @example(%arg0: tensor<1x2x8x8x8xf32>, %arg1: tensor<4x2x3x3x3xf32>, %arg2: tensor<1x4x6x6x6xf32>) -> tensor<1x4x6x6x6xf32> {
  %0 = linalg.conv_3d_ncdhw_fcdhw ins(%arg0, %arg1 : tensor<1x2x8x8x8xf32>, tensor<4x2x3x3x3xf32>) outs(%arg2 : tensor<1x4x6x6x6xf32>) -> tensor<1x4x6x6x6xf32>
  return %0 : tensor<1x4x6x6x6xf32>
}

// ----- linalg.conv_3d_ndhwc_dhwcf
func.func @example(%arg0: tensor<1x4x4x4x2xf32>, %arg1: tensor<1x1x1x2x3xf32>, %arg2: tensor<1x4x4x4x3xf32>) -> tensor<1x4x4x4x3xf32> {
  %0 = linalg.conv_3d_ndhwc_dhwcf {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<1x4x4x4x2xf32>, tensor<1x1x1x2x3xf32>) outs(%arg2 : tensor<1x4x4x4x3xf32>) -> tensor<1x4x4x4x3xf32>
  return %0 : tensor<1x4x4x4x3xf32>
}

// ----- linalg.conv_3d_ndhwc_dhwcf_q
func.func @example(%arg0: tensor<1x8x8x8x2xi8>, %arg1: tensor<3x3x3x2x4xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x6x6x6x4xi32>) -> tensor<1x6x6x6x4xi32> {
  %0 = linalg.conv_3d_ndhwc_dhwcf_q ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x8x8x8x2xi8>, tensor<3x3x3x2x4xi8>, i32, i32) outs(%arg4 : tensor<1x6x6x6x4xi32>) -> tensor<1x6x6x6x4xi32>
  return %0 : tensor<1x6x6x6x4xi32>
}

// ----- linalg.copy
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.copy ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.depthwise_conv_1d_ncw_cw
func.func @example(%arg0: tensor<1x2x8xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<1x2x6xf32>) -> tensor<1x2x6xf32> {
  %0 = linalg.depthwise_conv_1d_ncw_cw ins(%arg0, %arg1 : tensor<1x2x8xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  return %0 : tensor<1x2x6xf32>
}

// ----- linalg.depthwise_conv_1d_nwc_wc
func.func @example(%arg0: tensor<1x5x?xf32>, %arg1: tensor<2x?xf32>, %arg2: tensor<1x4x?xf32>) -> tensor<1x4x?xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<1x5x?xf32>, tensor<2x?xf32>) outs(%arg2 : tensor<1x4x?xf32>) -> tensor<1x4x?xf32>
  return %0 : tensor<1x4x?xf32>
}

// ----- linalg.depthwise_conv_1d_nwc_wcm
func.func @example(%arg0: tensor<1x8x2xf32>, %arg1: tensor<3x2x4xf32>, %arg2: tensor<1x6x2x4xf32>) -> tensor<1x6x2x4xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wcm ins(%arg0, %arg1 : tensor<1x8x2xf32>, tensor<3x2x4xf32>) outs(%arg2 : tensor<1x6x2x4xf32>) -> tensor<1x6x2x4xf32>
  return %0 : tensor<1x6x2x4xf32>
}

// ----- linalg.depthwise_conv_2d_nchw_chw
func.func @example(%arg0: tensor<1x2x8x8xf32>, %arg1: tensor<2x3x3xf32>, %arg2: tensor<1x2x6x6xf32>) -> tensor<1x2x6x6xf32> {
  %0 = linalg.depthwise_conv_2d_nchw_chw ins(%arg0, %arg1 : tensor<1x2x8x8xf32>, tensor<2x3x3xf32>) outs(%arg2 : tensor<1x2x6x6xf32>) -> tensor<1x2x6x6xf32>
  return %0 : tensor<1x2x6x6xf32>
}

// ----- linalg.depthwise_conv_2d_nhwc_hwc
func.func @example(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3x2xf32>, %arg2: tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%arg0, %arg1 : tensor<1x8x8x2xf32>, tensor<3x3x2xf32>) outs(%arg2 : tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32>
  return %0 : tensor<1x6x6x2xf32>
}

// ----- linalg.depthwise_conv_2d_nhwc_hwc_q
func.func @example(%arg0: tensor<1x8x8x2xi8>, %arg1: tensor<3x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x6x6x2xi32>) -> tensor<1x6x6x2xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc_q ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x8x8x2xi8>, tensor<3x3x2xi8>, i32, i32) outs(%arg4 : tensor<1x6x6x2xi32>) -> tensor<1x6x6x2xi32>
  return %0 : tensor<1x6x6x2xi32>
}

// ----- linalg.depthwise_conv_2d_nhwc_hwcm
func.func @example(%arg0: tensor<?x?x6x2xf32>, %arg1: tensor<3x3x2x2xf32>, %arg2: tensor<?x?x4x2x2xf32>) -> tensor<?x?x4x2x2xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<?x?x6x2xf32>, tensor<3x3x2x2xf32>) outs(%arg2 : tensor<?x?x4x2x2xf32>) -> tensor<?x?x4x2x2xf32>
  return %0 : tensor<?x?x4x2x2xf32>
}

// ----- linalg.depthwise_conv_2d_nhwc_hwcm_q
func.func @example(%arg0: tensor<1x8x8x2xi8>, %arg1: tensor<3x3x2x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x6x6x2x2xi32>) -> tensor<1x6x6x2x2xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x8x8x2xi8>, tensor<3x3x2x2xi8>, i32, i32) outs(%arg4 : tensor<1x6x6x2x2xi32>) -> tensor<1x6x6x2x2xi32>
  return %0 : tensor<1x6x6x2x2xi32>
}

// ----- linalg.depthwise_conv_3d_ncdhw_cdhw
func.func @example(%arg0: tensor<1x2x8x8x8xf32>, %arg1: tensor<2x3x3x3xf32>, %arg2: tensor<1x2x6x6x6xf32>) -> tensor<1x2x6x6x6xf32> {
  %0 = linalg.depthwise_conv_3d_ncdhw_cdhw ins(%arg0, %arg1 : tensor<1x2x8x8x8xf32>, tensor<2x3x3x3xf32>) outs(%arg2 : tensor<1x2x6x6x6xf32>) -> tensor<1x2x6x6x6xf32>
  return %0 : tensor<1x2x6x6x6xf32>
}

// ----- linalg.depthwise_conv_3d_ndhwc_dhwc
func.func @example(%arg0: tensor<1x8x8x8x2xf32>, %arg1: tensor<3x3x3x2xf32>, %arg2: tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwc ins(%arg0, %arg1 : tensor<1x8x8x8x2xf32>, tensor<3x3x3x2xf32>) outs(%arg2 : tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32>
  return %0 : tensor<1x6x6x6x2xf32>
}

// ----- linalg.depthwise_conv_3d_ndhwc_dhwcm
func.func @example(%arg0: tensor<1x8x8x8x2xf32>, %arg1: tensor<3x3x3x2x4xf32>, %arg2: tensor<1x6x6x6x2x4xf32>) -> tensor<1x6x6x6x2x4xf32> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%arg0, %arg1 : tensor<1x8x8x8x2xf32>, tensor<3x3x3x2x4xf32>) outs(%arg2 : tensor<1x6x6x6x2x4xf32>) -> tensor<1x6x6x6x2x4xf32>
  return %0 : tensor<1x6x6x6x2x4xf32>
}

// ----- linalg.div
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.div ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.div_unsigned
func.func @example(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.div_unsigned ins(%arg0, %arg1 : tensor<4xi32>, tensor<4xi32>) outs(%arg2 : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// ----- linalg.dot
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// ----- linalg.elementwise
func.func @example(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// ----- linalg.erf
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.erf ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.exp
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.fill
func.func @example(%arg0: f32, %arg1: memref<15xf32>) {
  linalg.fill ins(%arg0 : f32) outs(%arg1 : memref<15xf32>)
  return
}

// ----- linalg.fill_rng_2d
func.func @example(%arg0: f64, %arg1: f64, %arg2: i32, %arg3: memref<2x2xf32>) {
  linalg.fill_rng_2d ins(%arg0, %arg1, %arg2 : f64, f64, i32) outs(%arg3 : memref<2x2xf32>)
  return
}

// ----- linalg.floor
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.floor ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.generic
func.func @example(%arg0: tensor<4x8xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<4x8xf32>) outs(%arg1 : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.index
func.func @example(%arg0: memref<4xindex>) {
  linalg.map outs(%arg0 : memref<4xindex>)
    (%init: index) {
      %0 = linalg.index 0 : index
      linalg.yield %0 : index
    }
  return
}

// ----- linalg.log
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.log ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.map
func.func @example(%arg0: memref<4xindex>) {
  linalg.map outs(%arg0 : memref<4xindex>)
    (%init: index) {
      %0 = linalg.index 0 : index
      linalg.yield %0 : index
    }
  return
}

// ----- linalg.matmul
func.func @example(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<3x4xf32>) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// ----- linalg.matvec
func.func @example(%arg0: memref<2x2xi1>, %arg1: memref<2xi1>, %arg2: memref<2xi1>) {
  linalg.matvec ins(%arg0, %arg1 : memref<2x2xi1>, memref<2xi1>) outs(%arg2 : memref<2xi1>)
  return
}

// ----- linalg.max
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.max ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.min
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.min ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.mmt4d
func.func @example(%arg0: tensor<2x3x8x1xf32>, %arg1: tensor<4x3x8x1xf32>, %arg2: tensor<2x4x8x8xf32>) -> tensor<2x4x8x8xf32> {
  %0 = linalg.mmt4d ins(%arg0, %arg1 : tensor<2x3x8x1xf32>, tensor<4x3x8x1xf32>) outs(%arg2 : tensor<2x4x8x8xf32>) -> tensor<2x4x8x8xf32>
  return %0 : tensor<2x4x8x8xf32>
}

// ----- linalg.mul
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.mul ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.negf
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.negf ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.pack
func.func @example(%arg0: tensor<4x4xf32>, %arg1: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %pack = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2] into %arg1 : tensor<4x4xf32> -> tensor<?x2x2xf32>
  return %pack : tensor<?x2x2xf32>
}

// ----- linalg.pooling_nchw_max
func.func @example(%arg0: tensor<1x2x8x8xf32>, %arg1: tensor<3x3xf32>, %arg2: tensor<1x2x6x6xf32>) -> tensor<1x2x6x6xf32> {
  %0 = linalg.pooling_nchw_max ins(%arg0, %arg1 : tensor<1x2x8x8xf32>, tensor<3x3xf32>) outs(%arg2 : tensor<1x2x6x6xf32>) -> tensor<1x2x6x6xf32>
  return %0 : tensor<1x2x6x6xf32>
}

// ----- linalg.pooling_nchw_sum
func.func @example(%arg0: tensor<1x2x8x8xf32>, %arg1: tensor<3x3xf32>, %arg2: tensor<1x2x6x6xf32>) -> tensor<1x2x6x6xf32> {
  %0 = linalg.pooling_nchw_sum ins(%arg0, %arg1 : tensor<1x2x8x8xf32>, tensor<3x3xf32>) outs(%arg2 : tensor<1x2x6x6xf32>) -> tensor<1x2x6x6xf32>
  return %0 : tensor<1x2x6x6xf32>
}

// ----- linalg.pooling_ncw_max
func.func @example(%arg0: tensor<1x2x8xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1x2x6xf32>) -> tensor<1x2x6xf32> {
  %0 = linalg.pooling_ncw_max ins(%arg0, %arg1 : tensor<1x2x8xf32>, tensor<3xf32>) outs(%arg2 : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  return %0 : tensor<1x2x6xf32>
}

// ----- linalg.pooling_ncw_sum
func.func @example(%arg0: tensor<2x3x5xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_ncw_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x3x5xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

// ----- linalg.pooling_ndhwc_max
func.func @example(%arg0: tensor<1x8x8x8x2xf32>, %arg1: tensor<3x3x3xf32>, %arg2: tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32> {
  %0 = linalg.pooling_ndhwc_max ins(%arg0, %arg1 : tensor<1x8x8x8x2xf32>, tensor<3x3x3xf32>) outs(%arg2 : tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32>
  return %0 : tensor<1x6x6x6x2xf32>
}

// ----- linalg.pooling_ndhwc_min
func.func @example(%arg0: tensor<1x8x8x8x2xf32>, %arg1: tensor<3x3x3xf32>, %arg2: tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32> {
  %0 = linalg.pooling_ndhwc_min ins(%arg0, %arg1 : tensor<1x8x8x8x2xf32>, tensor<3x3x3xf32>) outs(%arg2 : tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32>
  return %0 : tensor<1x6x6x6x2xf32>
}

// ----- linalg.pooling_ndhwc_sum
func.func @example(%arg0: tensor<1x8x8x8x2xf32>, %arg1: tensor<3x3x3xf32>, %arg2: tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32> {
  %0 = linalg.pooling_ndhwc_sum ins(%arg0, %arg1 : tensor<1x8x8x8x2xf32>, tensor<3x3x3xf32>) outs(%arg2 : tensor<1x6x6x6x2xf32>) -> tensor<1x6x6x6x2xf32>
  return %0 : tensor<1x6x6x6x2xf32>
}

// ----- linalg.pooling_nhwc_max
func.func @example(%arg0: tensor<?x?x6x3xi8>, %arg1: tensor<3x3xi8>, %arg2: tensor<?x?x4x3xi8>) -> tensor<?x?x4x3xi8> {
  %0 = linalg.pooling_nhwc_max {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%arg0, %arg1 : tensor<?x?x6x3xi8>, tensor<3x3xi8>) outs(%arg2 : tensor<?x?x4x3xi8>) -> tensor<?x?x4x3xi8>
  return %0 : tensor<?x?x4x3xi8>
}

// ----- linalg.pooling_nhwc_max_unsigned
func.func @example(%arg0: tensor<1x6x6x3xi8>, %arg1: tensor<3x3xi8>, %arg2: tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = linalg.pooling_nhwc_max_unsigned {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%arg0, %arg1 : tensor<1x6x6x3xi8>, tensor<3x3xi8>) outs(%arg2 : tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xi8>
  return %0 : tensor<1x4x4x3xi8>
}

// ----- linalg.pooling_nhwc_min
func.func @example(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3xf32>, %arg2: tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32> {
  %0 = linalg.pooling_nhwc_min ins(%arg0, %arg1 : tensor<1x8x8x2xf32>, tensor<3x3xf32>) outs(%arg2 : tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32>
  return %0 : tensor<1x6x6x2xf32>
}

// ----- linalg.pooling_nhwc_min_unsigned
func.func @example(%arg0: tensor<1x8x8x2xi32>, %arg1: tensor<3x3xi32>, %arg2: tensor<1x6x6x2xi32>) -> tensor<1x6x6x2xi32> {
  %0 = linalg.pooling_nhwc_min_unsigned ins(%arg0, %arg1 : tensor<1x8x8x2xi32>, tensor<3x3xi32>) outs(%arg2 : tensor<1x6x6x2xi32>) -> tensor<1x6x6x2xi32>
  return %0 : tensor<1x6x6x2xi32>
}

// ----- linalg.pooling_nhwc_sum
func.func @example(%arg0: tensor<?x8x6x3xf32>, %arg1: tensor<3x3xf32>, %arg2: tensor<?x6x4x3xf32>) -> tensor<?x6x4x3xf32> {
  %0 = linalg.pooling_nhwc_sum {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%arg0, %arg1 : tensor<?x8x6x3xf32>, tensor<3x3xf32>) outs(%arg2 : tensor<?x6x4x3xf32>) -> tensor<?x6x4x3xf32>
  return %0 : tensor<?x6x4x3xf32>
}

// ----- linalg.pooling_nwc_max
func.func @example(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %0 = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x5x3xf32>, tensor<2xf32>) outs(%arg2 : tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// ----- linalg.pooling_nwc_max_unsigned
func.func @example(%arg0: tensor<1x8x2xi32>, %arg1: tensor<3xi32>, %arg2: tensor<1x6x2xi32>) -> tensor<1x6x2xi32> {
  %0 = linalg.pooling_nwc_max_unsigned ins(%arg0, %arg1 : tensor<1x8x2xi32>, tensor<3xi32>) outs(%arg2 : tensor<1x6x2xi32>) -> tensor<1x6x2xi32>
  return %0 : tensor<1x6x2xi32>
}

// ----- linalg.pooling_nwc_min
func.func @example(%arg0: tensor<1x8x2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1x6x2xf32>) -> tensor<1x6x2xf32> {
  %0 = linalg.pooling_nwc_min ins(%arg0, %arg1 : tensor<1x8x2xf32>, tensor<3xf32>) outs(%arg2 : tensor<1x6x2xf32>) -> tensor<1x6x2xf32>
  return %0 : tensor<1x6x2xf32>
}

// ----- linalg.pooling_nwc_min_unsigned
func.func @example(%arg0: memref<1x4x1xi8>, %arg1: memref<2xi8>, %arg2: memref<1x3x1xi32>) {
  linalg.pooling_nwc_min_unsigned ins(%arg0, %arg1 : memref<1x4x1xi8>, memref<2xi8>) outs(%arg2 : memref<1x3x1xi32>)
  return
}

// ----- linalg.pooling_nwc_sum
func.func @example(%arg0: tensor<1x8x2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1x6x2xf32>) -> tensor<1x6x2xf32> {
  %0 = linalg.pooling_nwc_sum ins(%arg0, %arg1 : tensor<1x8x2xf32>, tensor<3xf32>) outs(%arg2 : tensor<1x6x2xf32>) -> tensor<1x6x2xf32>
  return %0 : tensor<1x6x2xf32>
}

// ----- linalg.powf
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.powf ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.quantized_batch_matmul
func.func @example(%arg0: tensor<1x2x3xi8>, %arg1: tensor<1x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %0 = linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<1x2x3xi8>, tensor<1x3x2xi8>, i32, i32) outs(%arg4 : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

// ----- linalg.quantized_matmul
func.func @example(%arg0: memref<2x3xi8>, %arg1: memref<3x2xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x2xi32>) {
  linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<2x3xi8>, memref<3x2xi8>, i32, i32) outs(%arg4 : memref<2x2xi32>)
  return
}

// ----- linalg.reciprocal
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.reciprocal ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.reduce
func.func @example(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %reduced = linalg.reduce { arith.mulf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [0]
  return %reduced : tensor<4xf32>
}

// ----- linalg.round
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.round ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.rsqrt
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.rsqrt ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.select
func.func @example(%arg0: tensor<4xi1>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>, %arg3: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.select ins(%arg0, %arg1, %arg2 : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%arg3 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.softmax
func.func @example(%arg0: tensor<4x5xf32>, %arg1: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<4x5xf32>) outs(%arg1 : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}

// ----- linalg.sqrt
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.sqrt ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.square
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.square ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.sub
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.sub ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.tanh
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.tanh ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.transpose
func.func @example(%arg0: memref<4x2x2x2xf32>, %arg1: memref<2x2x2x4xf32>) {
  linalg.transpose ins(%arg0 : memref<4x2x2x2xf32>) outs(%arg1 : memref<2x2x2x4xf32>) permutation = [1, 2, 3, 0]
  return
}

// ----- linalg.unpack
func.func @example(%arg0: tensor<2x4xf32>, %arg1: tensor<?xf32>) -> tensor<?xf32> {
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<?xf32>
  return %unpack : tensor<?xf32>
}

// ----- linalg.vecmat
func.func @example(%arg0: tensor<3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<3xf32>, tensor<3x4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- linalg.winograd_filter_transform
func.func @example(%arg0: tensor<2x3x3x5xf32>, %arg1: tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32> {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg0 : tensor<2x3x3x5xf32>) outs(%arg1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return %0 : tensor<6x6x5x2xf32>
}

// ----- linalg.winograd_input_transform
func.func @example(%arg0: tensor<2x6x6x5xf32>, %arg1: tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32> {
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg0 : tensor<2x6x6x5xf32>) outs(%arg1 : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
  return %0 : tensor<6x6x1x1x2x5xf32>
}

// ----- linalg.winograd_output_transform
func.func @example(%arg0: tensor<6x6x1x1x2x2xf32>, %arg1: tensor<2x4x4x2xf32>) -> tensor<2x4x4x2xf32> {
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%arg0 : tensor<6x6x1x1x2x2xf32>) outs(%arg1 : tensor<2x4x4x2xf32>) -> tensor<2x4x4x2xf32>
  return %0 : tensor<2x4x4x2xf32>
}

// ----- linalg.yield
func.func @example(%arg0: tensor<4x8xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<4x8xf32>) outs(%arg1 : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- llvm.add
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.add %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.addrspacecast
func.func @example(%arg0: !llvm.ptr<1>) -> !llvm.ptr {
  %0 = llvm.addrspacecast %arg0 : !llvm.ptr<1> to !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.alloca
func.func @example(%arg0: i32) -> !llvm.ptr {
  %0 = llvm.alloca %arg0 x i8 : (i32) -> !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.and
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.and %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.ashr
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.ashr %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.atomicrmw
func.func @example(%arg0: !llvm.ptr, %arg1: i32) -> i32 {
  %0 = llvm.atomicrmw add %arg0, %arg1 acq_rel : !llvm.ptr, i32
  return %0 : i32
}

// ----- llvm.bitcast
func.func @example(%arg0: i32) -> f32 {
  %0 = llvm.bitcast %arg0 : i32 to f32
  return %0 : f32
}

// ----- llvm.blockaddress
llvm.func @example() {
  %0 = llvm.blockaddress <function = @example, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %0 : !llvm.ptr, [
  ^bb1
  ]
^bb1:  // pred: ^bb0
  llvm.blocktag <id = 1>
  llvm.return
}

// ----- llvm.blocktag
llvm.func @example() {
  %0 = llvm.blockaddress <function = @example, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %0 : !llvm.ptr, [
  ^bb1
  ]
^bb1:  // pred: ^bb0
  llvm.blocktag <id = 1>
  llvm.return
}

// ----- llvm.br
llvm.func @f(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i8) -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
^bb1:  // pred: ^bb0
  llvm.br ^bb2(%arg2 : i32)
^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
  %2 = llvm.zext %arg3 : i8 to i32
  %3 = llvm.mlir.constant(-256 : i32) : i32
  %4 = llvm.and %1, %3 : i32
  %5 = llvm.or %4, %2 : i32
  llvm.return %5 : i32
}

// ----- llvm.call
func.func @example(%arg0: !llvm.ptr) {
  llvm.call %arg0() : !llvm.ptr, () -> ()
  return
}

// ----- llvm.call_intrinsic
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.call_intrinsic "llvm.round"(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.cmpxchg
func.func @example(%arg0: !llvm.ptr, %arg1: i32, %arg2: i32) -> !llvm.struct<(i32, i1)> {
  %0 = llvm.cmpxchg %arg0, %arg1, %arg2 seq_cst monotonic : !llvm.ptr, i32
  return %0 : !llvm.struct<(i32, i1)>
}

// ----- llvm.comdat
llvm.comdat @groups {
  llvm.comdat_selector @one largest
}

// ----- llvm.comdat_selector
llvm.comdat_selector @one largest

// ----- llvm.cond_br
llvm.func @f(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i8) -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
^bb1:  // pred: ^bb0
  llvm.br ^bb2(%arg2 : i32)
^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
  %2 = llvm.zext %arg3 : i8 to i32
  %3 = llvm.mlir.constant(-256 : i32) : i32
  %4 = llvm.and %1, %3 : i32
  %5 = llvm.or %4, %2 : i32
  llvm.return %5 : i32
}

// ----- llvm.dso_local_equivalent
llvm.func @target()
llvm.func @example() -> !llvm.ptr {
  %0 = llvm.dso_local_equivalent @target : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// ----- llvm.extractelement
func.func @example(%arg0: vector<3xi8>, %arg1: i64) -> i8 {
  %0 = llvm.extractelement %arg0[%arg1 : i64] : vector<3xi8>
  return %0 : i8
}

// ----- llvm.extractvalue
func.func @example(%arg0: !llvm.array<48 x i32>) -> i32 {
  %0 = llvm.extractvalue %arg0[19] : !llvm.array<48 x i32>
  return %0 : i32
}

// ----- llvm.fadd
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.fadd %arg0, %arg1 : f32
  return %0 : f32
}

// ----- llvm.fcmp
func.func @example(%arg0: f16, %arg1: f16) -> i1 {
  %0 = llvm.fcmp "ord" %arg0, %arg1 : f16
  return %0 : i1
}

// ----- llvm.fdiv
func.func @example(%arg0: f64, %arg1: f64) -> f64 {
  %0 = llvm.fdiv %arg0, %arg1 : f64
  return %0 : f64
}

// ----- llvm.fence
llvm.func @example() {
  llvm.fence seq_cst
  llvm.return
}

// ----- llvm.fmul
func.func @example(%arg0: f64, %arg1: f64) -> f64 {
  %0 = llvm.fmul %arg0, %arg1 : f64
  return %0 : f64
}

// ----- llvm.fneg
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.fneg %arg0 : f32
  return %0 : f32
}

// ----- llvm.fpext
func.func @example(%arg0: f32) -> f64 {
  %0 = llvm.fpext %arg0 {fastmath = #arith.fastmath<contract>} : f32 to f64
  return %0 : f64
}

// ----- llvm.fptosi
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.fptosi %arg0 : f32 to i32
  return %0 : i32
}

// ----- llvm.fptoui
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.fptoui %arg0 : f32 to i32
  return %0 : i32
}

// ----- llvm.fptrunc
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.fptrunc %arg0 : f32 to f32
  return %0 : f32
}

// ----- llvm.freeze
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.freeze %arg0 : i32
  return %0 : i32
}

// ----- llvm.frem
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.frem %arg0, %arg1 : f32
  return %0 : f32
}

// ----- llvm.fsub
func.func @example(%arg0: f64, %arg1: f64) -> f64 {
  %0 = llvm.fsub %arg0, %arg1 : f64
  return %0 : f64
}

// ----- llvm.func
llvm.func @f() -> i128 {
  %0 = llvm.mlir.constant(0 : i128) : i128
  llvm.return %0 : i128
}

// ----- llvm.getelementptr
func.func @example(%arg0: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.getelementptr %arg0[8] : (!llvm.ptr) -> !llvm.ptr, i8
  return %0 : !llvm.ptr
}

// ----- llvm.icmp
func.func @example(%arg0: i1, %arg1: i1) -> i1 {
  %0 = llvm.icmp "eq" %arg0, %arg1 : i1
  return %0 : i1
}

// ----- llvm.indirectbr
llvm.func @example() {
  %0 = llvm.blockaddress <function = @example, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %0 : !llvm.ptr, [
  ^bb1
  ]
^bb1:  // pred: ^bb0
  llvm.blocktag <id = 1>
  llvm.return
}

// ----- llvm.inline_asm
func.func @example() {
  llvm.inline_asm "name", "name"  : () -> ()
  return
}

// ----- llvm.insertelement
func.func @example(%arg0: vector<1xf32>, %arg1: f32, %arg2: i32) -> vector<1xf32> {
  %0 = llvm.insertelement %arg1, %arg0[%arg2 : i32] : vector<1xf32>
  return %0 : vector<1xf32>
}

// ----- llvm.insertvalue
func.func @example(%arg0: !llvm.array<48 x i32>, %arg1: i32) -> !llvm.array<48 x i32> {
  %0 = llvm.insertvalue %arg1, %arg0[4] : !llvm.array<48 x i32>
  return %0 : !llvm.array<48 x i32>
}

// ----- llvm.intr.abs
func.func @example(%arg0: i32) -> i32 {
  %0 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.acos
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.acos(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.annotation
func.func @example(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32) -> i32 {
  %0 = "llvm.intr.annotation"(%arg0, %arg1, %arg2, %arg3) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.asin
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.asin(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.assume
func.func @example(%arg0: i1) {
  llvm.intr.assume %arg0 : i1
  return
}

// ----- llvm.intr.atan
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.atan(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.atan2
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.intr.atan2(%arg0, %arg1) : (f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.bitreverse
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.bswap
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.bswap(%arg0) : (i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.ceil
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.ceil(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.copysign
func.func @example(%arg0: f16, %arg1: f16) -> f16 {
  %0 = llvm.intr.copysign(%arg0, %arg1) : (f16, f16) -> f16
  return %0 : f16
}

// ----- llvm.intr.coro.align
func.func @example() -> i32 {
  %0 = llvm.intr.coro.align : i32
  return %0 : i32
}

// ----- llvm.intr.coro.begin
func.func @example(%arg0: !llvm.token, %arg1: !llvm.ptr) -> i32 {
  %0 = llvm.intr.coro.begin %arg0, %arg1 : (!llvm.token, !llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.intr.coro.end
func.func @example(%arg0: !llvm.ptr, %arg1: i1, %arg2: !llvm.token) -> i32 {
  %0 = llvm.intr.coro.end %arg0, %arg1, %arg2 : (!llvm.ptr, i1, !llvm.token) -> i32
  return %0 : i32
}

// ----- llvm.intr.coro.free
func.func @example(%arg0: !llvm.token, %arg1: !llvm.ptr) -> i32 {
  %0 = llvm.intr.coro.free %arg0, %arg1 : (!llvm.token, !llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.intr.coro.id
func.func @example(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: !llvm.ptr) -> i32 {
  %0 = llvm.intr.coro.id %arg0, %arg1, %arg2, %arg3 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.intr.coro.promise
func.func @example(%arg0: !llvm.ptr, %arg1: i32, %arg2: i1) -> !llvm.ptr {
  %0 = llvm.intr.coro.promise %arg0, %arg1, %arg2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.coro.resume
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.coro.resume %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.coro.save
func.func @example(%arg0: !llvm.ptr) -> i32 {
  %0 = llvm.intr.coro.save %arg0 : (!llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.intr.coro.size
func.func @example() -> i32 {
  %0 = llvm.intr.coro.size : i32
  return %0 : i32
}

// ----- llvm.intr.coro.suspend
func.func @example(%arg0: !llvm.token, %arg1: i1) -> i32 {
  %0 = llvm.intr.coro.suspend %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.intr.cos
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.cos(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.cosh
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.cosh(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.ctlz
func.func @example(%arg0: i8) -> i8 {
  %0 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i8) -> i8
  return %0 : i8
}

// ----- llvm.intr.ctpop
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.ctpop(%arg0) : (i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.cttz
func.func @example(%arg0: i32) -> i32 {
  %0 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.dbg.declare
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "src">, name = "x"> = %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.dbg.label
func.func @example() {
  llvm.intr.dbg.label <scope = #llvm.di_file<"a.c" in "src">, name = "again">
  return
}

// ----- llvm.intr.dbg.value
func.func @example(%arg0: i32) {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #llvm.di_subprogram<name = "sum", file = <"sum.c" in "/src">, subprogramFlags = "Definition|Optimized", type = <types = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>, #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>>>, name = "total", type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>> #llvm.di_expression<[DW_OP_LLVM_fragment(0, 16)]> = %arg0 : i32
  return
}

// ----- llvm.intr.debugtrap
func.func @example() {
  llvm.intr.debugtrap
  return
}

// ----- llvm.intr.eh.typeid.for
func.func @example(%arg0: !llvm.ptr) -> i32 {
  %0 = llvm.intr.eh.typeid.for %arg0 : (!llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.intr.exp
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.exp(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.exp10
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.exp10(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.exp2
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.exp2(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.expect
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.expect %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.intr.expect.with.probability
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.expect.with.probability %arg0, %arg1, 9.000000e-01 : i32
  return %0 : i32
}

// ----- llvm.intr.experimental.constrained.fpext
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.experimental.constrained.fpext %arg0 ignore : i32 to i32
  return %0 : i32
}

// ----- llvm.intr.experimental.constrained.fptrunc
func.func @example(%arg0: f32) -> f16 {
  %0 = llvm.intr.experimental.constrained.fptrunc %arg0 downward ignore {fastmath = #arith.fastmath<nnan>} : f32 to f16
  return %0 : f16
}

// ----- llvm.intr.experimental.constrained.sitofp
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.experimental.constrained.sitofp %arg0 towardzero ignore : i32 to i32
  return %0 : i32
}

// ----- llvm.intr.experimental.constrained.uitofp
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.experimental.constrained.uitofp %arg0 towardzero ignore : i32 to i32
  return %0 : i32
}

// ----- llvm.intr.experimental.noalias.scope.decl
func.func @example() {
  llvm.intr.experimental.noalias.scope.decl <id = distinct[0]<>, domain = <id = distinct[1]<>, description = "move">>
  return
}

// ----- llvm.intr.experimental.vp.strided.load
func.func @example(%arg0: !llvm.ptr, %arg1: i32, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.experimental.vp.strided.load"(%arg0, %arg1, %arg2, %arg3) : (!llvm.ptr, i32, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.experimental.vp.strided.store
func.func @example(%arg0: vector<4xf32>, %arg1: !llvm.ptr, %arg2: i32, %arg3: vector<4xi1>, %arg4: i32) {
  "llvm.intr.experimental.vp.strided.store"(%arg0, %arg1, %arg2, %arg3, %arg4) : (vector<4xf32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()
  return
}

// ----- llvm.intr.fabs
func.func @example(%arg0: f16) -> f16 {
  %0 = llvm.intr.fabs(%arg0) {fastmathFlags = #llvm.fastmath<contract>} : (f16) -> f16
  return %0 : f16
}

// ----- llvm.intr.floor
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.floor(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.fma
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.fma(%arg0, %arg0, %arg0) : (f32, f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.fmuladd
func.func @example(%arg0: vector<2xf32>, %arg1: vector<2xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %0 = llvm.intr.fmuladd(%arg0, %arg1, %arg2) : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return %0 : vector<2xf32>
}

// ----- llvm.intr.frexp
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.intr.frexp(%arg0) : (f32) -> i32
  return %0 : i32
}

// ----- llvm.intr.fshl
func.func @example(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %0 = llvm.intr.fshl(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.fshr
func.func @example(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %0 = llvm.intr.fshr(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.get.active.lane.mask
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.get.active.lane.mask %arg0, %arg1 : i32, i32 to i32
  return %0 : i32
}

// ----- llvm.intr.invariant.end
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
  llvm.intr.invariant.end %arg0, 4, %arg1 : !llvm.ptr
  return
}

// ----- llvm.intr.invariant.start
func.func @example(%arg0: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.intr.invariant.start 4, %arg0 : !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.is.constant
func.func @example(%arg0: i32) -> i1 {
  %0 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
  return %0 : i1
}

// ----- llvm.intr.is.fpclass
func.func @example(%arg0: f32) -> i1 {
  %0 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
  return %0 : i1
}

// ----- llvm.intr.launder.invariant.group
func.func @example(%arg0: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.ldexp
func.func @example(%arg0: f32, %arg1: i32) -> i32 {
  %0 = llvm.intr.ldexp(%arg0, %arg1) : (f32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.lifetime.end
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.lifetime.end %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.lifetime.start
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.lifetime.start %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.llrint
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.intr.llrint(%arg0) : (f32) -> i32
  return %0 : i32
}

// ----- llvm.intr.llround
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.intr.llround(%arg0) : (f32) -> i32
  return %0 : i32
}

// ----- llvm.intr.log
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.log(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.log10
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.log10(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.log2
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.log2(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.lrint
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.intr.lrint(%arg0) : (f32) -> i32
  return %0 : i32
}

// ----- llvm.intr.lround
func.func @example(%arg0: f32) -> i32 {
  %0 = llvm.intr.lround(%arg0) : (f32) -> i32
  return %0 : i32
}

// ----- llvm.intr.masked.compressstore
func.func @example(%arg0: vector<2xf64>, %arg1: !llvm.ptr, %arg2: vector<2xi1>) {
  "llvm.intr.masked.compressstore"(%arg0, %arg1, %arg2) <{arg_attrs = [{}, {llvm.align = 8 : i64}, {}]}> : (vector<2xf64>, !llvm.ptr, vector<2xi1>) -> ()
  return
}

// ----- llvm.intr.masked.expandload
func.func @example(%arg0: !llvm.ptr, %arg1: vector<2xi1>, %arg2: vector<2xf64>) -> vector<2xf64> {
  %0 = "llvm.intr.masked.expandload"(%arg0, %arg1, %arg2) : (!llvm.ptr, vector<2xi1>, vector<2xf64>) -> vector<2xf64>
  return %0 : vector<2xf64>
}

// ----- llvm.intr.masked.gather
func.func @example(%arg0: vector<2x!llvm.ptr>, %arg1: vector<2xi1>, %arg2: vector<2xf64>) -> vector<2xf64> {
  %0 = llvm.intr.masked.gather %arg0, %arg1, %arg2 {alignment = 8 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>, vector<2xf64>) -> vector<2xf64>
  return %0 : vector<2xf64>
}

// ----- llvm.intr.masked.load
func.func @example(%arg0: !llvm.ptr, %arg1: vector<2xi1>, %arg2: vector<2xf64>) -> vector<2xf64> {
  %0 = llvm.intr.masked.load %arg0, %arg1, %arg2 {alignment = 8 : i32} : (!llvm.ptr, vector<2xi1>, vector<2xf64>) -> vector<2xf64>
  return %0 : vector<2xf64>
}

// ----- llvm.intr.masked.scatter
func.func @example(%arg0: vector<2xf64>, %arg1: vector<2x!llvm.ptr>, %arg2: vector<2xi1>) {
  llvm.intr.masked.scatter %arg0, %arg1, %arg2 {alignment = 8 : i32} : vector<2xf64>, vector<2xi1> into vector<2x!llvm.ptr>
  return
}

// ----- llvm.intr.masked.store
func.func @example(%arg0: vector<2xf64>, %arg1: !llvm.ptr, %arg2: vector<2xi1>) {
  llvm.intr.masked.store %arg0, %arg1, %arg2 {alignment = 8 : i32} : vector<2xf64>, vector<2xi1> into !llvm.ptr
  return
}

// ----- llvm.intr.matrix.column.major.load
func.func @example(%arg0: !llvm.ptr, %arg1: i32) -> vector<4xf32> {
  %0 = llvm.intr.matrix.column.major.load %arg0, <stride = %arg1> {columns = 1 : i32, isVolatile = true, rows = 1 : i32} : vector<4xf32> from !llvm.ptr stride i32
  return %0 : vector<4xf32>
}

// ----- llvm.intr.matrix.column.major.store
func.func @example(%arg0: vector<4xf32>, %arg1: !llvm.ptr, %arg2: i32) {
  llvm.intr.matrix.column.major.store %arg0, %arg1, <stride = %arg2> {columns = 1 : i32, isVolatile = true, rows = 1 : i32} : vector<4xf32> to !llvm.ptr stride i32
  return
}

// ----- llvm.intr.matrix.multiply
func.func @example(%arg0: vector<6xi32>, %arg1: vector<4xi32>) -> vector<6xi32> {
  %0 = llvm.intr.matrix.multiply %arg0, %arg1 {lhs_columns = 2 : i32, lhs_rows = 3 : i32, rhs_columns = 2 : i32} : (vector<6xi32>, vector<4xi32>) -> vector<6xi32>
  return %0 : vector<6xi32>
}

// ----- llvm.intr.matrix.transpose
func.func @example(%arg0: vector<6xf32>) -> vector<6xf32> {
  %0 = llvm.intr.matrix.transpose %arg0 {columns = 2 : i32, rows = 3 : i32} : vector<6xf32> into vector<6xf32>
  return %0 : vector<6xf32>
}

// ----- llvm.intr.maximum
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.intr.maximum(%arg0, %arg1) : (f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.maxnum
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.intr.maxnum(%arg0, %arg1) : (f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.memcpy
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32) {
  "llvm.intr.memcpy"(%arg0, %arg1, %arg2) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  return
}

// ----- llvm.intr.memcpy.inline
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
  "llvm.intr.memcpy.inline"(%arg0, %arg1) <{isVolatile = true, len = 1 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  return
}

// ----- llvm.intr.memmove
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32) {
  "llvm.intr.memmove"(%arg0, %arg1, %arg2) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  return
}

// ----- llvm.intr.memset
func.func @example(%arg0: !llvm.ptr, %arg1: i8, %arg2: i32) {
  "llvm.intr.memset"(%arg0, %arg1, %arg2) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  return
}

// ----- llvm.intr.memset.inline
func.func @example(%arg0: !llvm.ptr, %arg1: i8) {
  "llvm.intr.memset.inline"(%arg0, %arg1) <{isVolatile = true, len = 1 : i64}> : (!llvm.ptr, i8) -> ()
  return
}

// ----- llvm.intr.minimum
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.intr.minimum(%arg0, %arg1) : (f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.minnum
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.intr.minnum(%arg0, %arg1) : (f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.nearbyint
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.nearbyint(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.pow
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = llvm.intr.pow(%arg0, %arg1) : (f32, f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.powi
func.func @example(%arg0: f32, %arg1: i32) -> i32 {
  %0 = llvm.intr.powi(%arg0, %arg1) : (f32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.prefetch
func.func @example(%arg0: !llvm.ptr) {
  "llvm.intr.prefetch"(%arg0) <{cache = 1 : i32, hint = 1 : i32, rw = 1 : i32}> : (!llvm.ptr) -> ()
  return
}

// ----- llvm.intr.ptr.annotation
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32, %arg4: !llvm.ptr) -> !llvm.ptr {
  %0 = "llvm.intr.ptr.annotation"(%arg0, %arg1, %arg2, %arg3, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.ptrmask
func.func @example(%arg0: !llvm.ptr, %arg1: i32) -> !llvm.ptr {
  %0 = llvm.intr.ptrmask %arg0, %arg1 : (!llvm.ptr, i32) -> !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.rint
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.rint(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.round
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.round(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.roundeven
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.roundeven(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.sadd.sat
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.sadd.sat(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.sadd.with.overflow
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = "llvm.intr.sadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.scmp
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.scmp(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.sin
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.sin(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.sincos
func.func @example(%arg0: f32) -> !llvm.struct<(f32, f32)> {
  %0 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
  return %0 : !llvm.struct<(f32, f32)>
}

// ----- llvm.intr.sinh
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.sinh(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.smax
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.smax(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.smin
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.smin(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.smul.with.overflow
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = "llvm.intr.smul.with.overflow"(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.sqrt
func.func @example(%arg0: f64) -> f64 {
  %0 = llvm.intr.sqrt(%arg0) : (f64) -> f64
  return %0 : f64
}

// ----- llvm.intr.ssa.copy
func.func @example(%arg0: i32) -> i32 {
  %0 = llvm.intr.ssa.copy %arg0 : i32
  return %0 : i32
}

// ----- llvm.intr.sshl.sat
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.sshl.sat(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.ssub.sat
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.ssub.sat(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.ssub.with.overflow
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = "llvm.intr.ssub.with.overflow"(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.stackrestore
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.stackrestore %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.stacksave
func.func @example() -> !llvm.ptr {
  %0 = llvm.intr.stacksave : !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.stepvector
func.func @example() -> vector<[4]xi32> {
  %0 = llvm.intr.stepvector : vector<[4]xi32>
  return %0 : vector<[4]xi32>
}

// ----- llvm.intr.strip.invariant.group
func.func @example(%arg0: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.intr.strip.invariant.group %arg0 : !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.intr.tan
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.tan(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.tanh
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.tanh(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.threadlocal.address
func.func @example(%arg0: !llvm.ptr) -> i32 {
  %0 = "llvm.intr.threadlocal.address"(%arg0) : (!llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.intr.trap
func.func @example() {
  llvm.intr.trap
  return
}

// ----- llvm.intr.trunc
func.func @example(%arg0: f32) -> f32 {
  %0 = llvm.intr.trunc(%arg0) : (f32) -> f32
  return %0 : f32
}

// ----- llvm.intr.uadd.sat
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.uadd.sat(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.uadd.with.overflow
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.ubsantrap
func.func @example() {
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  return
}

// ----- llvm.intr.ucmp
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.ucmp(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.umax
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.umax(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.umin
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.umin(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.umul.with.overflow
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = "llvm.intr.umul.with.overflow"(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.ushl.sat
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.ushl.sat(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.usub.sat
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.intr.usub.sat(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.usub.with.overflow
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = "llvm.intr.usub.with.overflow"(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vacopy
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
  llvm.intr.vacopy %arg1 to %arg0 : !llvm.ptr, !llvm.ptr
  return
}

// ----- llvm.intr.vaend
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.vaend %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.var.annotation
func.func @example(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32, %arg4: !llvm.ptr) {
  "llvm.intr.var.annotation"(%arg0, %arg1, %arg2, %arg3, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  return
}

// ----- llvm.intr.vastart
func.func @example(%arg0: !llvm.ptr) {
  llvm.intr.vastart %arg0 : !llvm.ptr
  return
}

// ----- llvm.intr.vector.deinterleave2
func.func @example(%arg0: vector<[4]xi8>) -> !llvm.struct<(vector<[2]xi8>, vector<[2]xi8>)> {
  %0 = "llvm.intr.vector.deinterleave2"(%arg0) : (vector<[4]xi8>) -> !llvm.struct<(vector<[2]xi8>, vector<[2]xi8>)>
  return %0 : !llvm.struct<(vector<[2]xi8>, vector<[2]xi8>)>
}

// ----- llvm.intr.vector.extract
func.func @example(%arg0: vector<[4]xi8>) -> vector<2xi8> {
  %0 = llvm.intr.vector.extract %arg0[2] : vector<2xi8> from vector<[4]xi8>
  return %0 : vector<2xi8>
}

// ----- llvm.intr.vector.insert
func.func @example(%arg0: vector<[4]xi8>, %arg1: vector<2xi8>) -> vector<[4]xi8> {
  %0 = llvm.intr.vector.insert %arg1, %arg0[2] : vector<2xi8> into vector<[4]xi8>
  return %0 : vector<[4]xi8>
}

// ----- llvm.intr.vector.interleave2
func.func @example(%arg0: vector<[4]xi8>) -> vector<[8]xi8> {
  %0 = "llvm.intr.vector.interleave2"(%arg0, %arg0) : (vector<[4]xi8>, vector<[4]xi8>) -> vector<[8]xi8>
  return %0 : vector<[8]xi8>
}

// ----- llvm.intr.vector.reduce.add
func.func @example(%arg0: vector<2xi32>) -> i32 {
  %0 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<2xi32>) -> i32
  return %0 : i32
}

// ----- llvm.intr.vector.reduce.and
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.and"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.fadd
func.func @example(%arg0: f32, %arg1: vector<2xf32>) -> f32 {
  %0 = "llvm.intr.vector.reduce.fadd"(%arg0, %arg1) <{fastmathFlags = #llvm.fastmath<nsz>}> : (f32, vector<2xf32>) -> f32
  return %0 : f32
}

// ----- llvm.intr.vector.reduce.fmax
func.func @example(%arg0: vector<2xf32>) -> f32 {
  %0 = llvm.intr.vector.reduce.fmax(%arg0) {fastmathFlags = #llvm.fastmath<nsz>} : (vector<2xf32>) -> f32
  return %0 : f32
}

// ----- llvm.intr.vector.reduce.fmaximum
func.func @example(%arg0: vector<4xf32>) -> f32 {
  %0 = llvm.intr.vector.reduce.fmaximum(%arg0) : (vector<4xf32>) -> f32
  return %0 : f32
}

// ----- llvm.intr.vector.reduce.fmin
func.func @example(%arg0: vector<2xf32>) -> f32 {
  %0 = llvm.intr.vector.reduce.fmin(%arg0) {fastmathFlags = #llvm.fastmath<nsz>} : (vector<2xf32>) -> f32
  return %0 : f32
}

// ----- llvm.intr.vector.reduce.fminimum
func.func @example(%arg0: vector<2xf32>) -> f32 {
  %0 = llvm.intr.vector.reduce.fminimum(%arg0) {fastmathFlags = #llvm.fastmath<nsz>} : (vector<2xf32>) -> f32
  return %0 : f32
}

// ----- llvm.intr.vector.reduce.fmul
func.func @example(%arg0: f32, %arg1: vector<2xf32>) -> f32 {
  %0 = "llvm.intr.vector.reduce.fmul"(%arg0, %arg1) <{fastmathFlags = #llvm.fastmath<nsz>}> : (f32, vector<2xf32>) -> f32
  return %0 : f32
}

// ----- llvm.intr.vector.reduce.mul
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.mul"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.or
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.or"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.smax
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.smax"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.smin
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.smin"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.umax
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.umax"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.umin
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.umin"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vector.reduce.xor
func.func @example(%arg0: vector<2xi8>) -> i8 {
  %0 = "llvm.intr.vector.reduce.xor"(%arg0) : (vector<2xi8>) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.add
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.add"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.and
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.and"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.ashr
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.ashr"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fadd
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.fadd"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fdiv
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.fdiv"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fma
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: i32) -> i32 {
  %0 = "llvm.intr.vp.fma"(%arg0, %arg1, %arg2, %arg3, %arg4) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fmul
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.fmul"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fmuladd
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: i32) -> i32 {
  %0 = "llvm.intr.vp.fmuladd"(%arg0, %arg1, %arg2, %arg3, %arg4) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fneg
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.fneg"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fpext
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.fpext"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fptosi
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.fptosi"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fptoui
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.fptoui"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fptrunc
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.fptrunc"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.frem
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.frem"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.fsub
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.fsub"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.inttoptr
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.inttoptr"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.load
func.func @example(%arg0: !llvm.ptr, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.load"(%arg0, %arg1, %arg2) : (!llvm.ptr, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.lshr
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.lshr"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.merge
func.func @example(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.merge"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.mul
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.mul"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.or
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.or"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.ptrtoint
func.func @example(%arg0: vector<4x!llvm.ptr>, %arg1: vector<4xi1>, %arg2: i32) -> vector<4xi64> {
  %0 = "llvm.intr.vp.ptrtoint"(%arg0, %arg1, %arg2) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
  return %0 : vector<4xi64>
}

// ----- llvm.intr.vp.reduce.add
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.add"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.and
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.and"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.fadd
func.func @example(%arg0: f32, %arg1: vector<2xf32>, %arg2: vector<2xi1>, %arg3: i32) -> f32 {
  %0 = "llvm.intr.vp.reduce.fadd"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  return %0 : f32
}

// ----- llvm.intr.vp.reduce.fmax
func.func @example(%arg0: f32, %arg1: vector<2xf32>, %arg2: vector<2xi1>, %arg3: i32) -> f32 {
  %0 = "llvm.intr.vp.reduce.fmax"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  return %0 : f32
}

// ----- llvm.intr.vp.reduce.fmin
func.func @example(%arg0: f32, %arg1: vector<2xf32>, %arg2: vector<2xi1>, %arg3: i32) -> f32 {
  %0 = "llvm.intr.vp.reduce.fmin"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  return %0 : f32
}

// ----- llvm.intr.vp.reduce.fmul
func.func @example(%arg0: f32, %arg1: vector<2xf32>, %arg2: vector<2xi1>, %arg3: i32) -> f32 {
  %0 = "llvm.intr.vp.reduce.fmul"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  return %0 : f32
}

// ----- llvm.intr.vp.reduce.mul
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.mul"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.or
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.or"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.smax
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.smax"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.smin
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.smin"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.umax
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.umax"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.umin
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.umin"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.reduce.xor
func.func @example(%arg0: i8, %arg1: vector<2xi8>, %arg2: vector<2xi1>, %arg3: i32) -> i8 {
  %0 = "llvm.intr.vp.reduce.xor"(%arg0, %arg1, %arg2, %arg3) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
  return %0 : i8
}

// ----- llvm.intr.vp.sdiv
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.sdiv"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.select
func.func @example(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.select"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.sext
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.sext"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.shl
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.shl"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.sitofp
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.sitofp"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.smax
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.smax"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.smin
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.smin"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.srem
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.srem"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.store
func.func @example(%arg0: vector<4xf32>, %arg1: !llvm.ptr, %arg2: vector<4xi1>, %arg3: i32) {
  "llvm.intr.vp.store"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  return
}

// ----- llvm.intr.vp.sub
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.sub"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.trunc
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.trunc"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.udiv
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.udiv"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.uitofp
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.uitofp"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.umax
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.umax"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.umin
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.umin"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.urem
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.urem"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.xor
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32) -> i32 {
  %0 = "llvm.intr.vp.xor"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vp.zext
func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32) -> i32 {
  %0 = "llvm.intr.vp.zext"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0 : i32
}

// ----- llvm.intr.vscale
func.func @example() -> i64 {
  %0 = "llvm.intr.vscale"() : () -> i64
  return %0 : i64
}

// ----- llvm.inttoptr
func.func @example(%arg0: i64) -> !llvm.ptr {
  %0 = llvm.inttoptr %arg0 : i64 to !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.invoke
llvm.func @risky()
llvm.func @handler(...) -> i32
llvm.func @example() attributes {personality = @handler} {
  llvm.invoke @risky() to ^bb1 unwind ^bb2 : () -> ()
^bb1:  // pred: ^bb0
  llvm.return
^bb2:  // pred: ^bb0
  %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %0 : !llvm.struct<(ptr, i32)>
}

// ----- llvm.landingpad
llvm.func @risky()
llvm.func @handler(...) -> i32
llvm.func @example() attributes {personality = @handler} {
  llvm.invoke @risky() to ^bb1 unwind ^bb2 : () -> ()
^bb1:  // pred: ^bb0
  llvm.return
^bb2:  // pred: ^bb0
  %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %0 : !llvm.struct<(ptr, i32)>
}

// ----- llvm.linker_options
llvm.linker_options ["-lm"]

// ----- llvm.load
func.func @example(%arg0: !llvm.ptr) -> i32 {
  %0 = llvm.load %arg0 : !llvm.ptr -> i32
  return %0 : i32
}

// ----- llvm.lshr
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.lshr exact %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.mlir.addressof
llvm.mlir.global private @loose(0 : i32) {addr_space = 0 : i32, alignment = 8 : i64} : i32
func.func @example() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @loose : !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.mlir.alias
llvm.mlir.global internal @count(0 : i32) {addr_space = 0 : i32} : i32
llvm.mlir.alias external @total : i32 {
  %0 = llvm.mlir.addressof @count : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// ----- llvm.mlir.constant
func.func @example() -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  return %0 : i32
}

// ----- llvm.mlir.global
llvm.mlir.global private @loose(0 : i32) {addr_space = 0 : i32, alignment = 8 : i64} : i32

// ----- llvm.mlir.global_ctors
llvm.func @set_up() attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">} {
  llvm.return
}
func.func @example() {
  llvm.mlir.global_ctors ctors = [@set_up], priorities = [9 : i32], data = [#llvm.zero]
  return
}

// ----- llvm.mlir.global_dtors
llvm.func @close() {
  llvm.return
}
llvm.mlir.global_dtors dtors = [@close], priorities = [0 : i32], data = [#llvm.zero]

// ----- llvm.mlir.ifunc
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose
llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// ----- llvm.mlir.none
func.func @example() -> !llvm.token {
  %0 = llvm.mlir.none : !llvm.token
  return %0 : !llvm.token
}

// ----- llvm.mlir.poison
func.func @example() -> f32 {
  %0 = llvm.mlir.poison : f32
  return %0 : f32
}

// ----- llvm.mlir.undef
func.func @example() -> f64 {
  %0 = llvm.mlir.undef : f64
  return %0 : f64
}

// ----- llvm.mlir.zero
func.func @example() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  return %0 : !llvm.ptr
}

// ----- llvm.module_flags
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]

// ----- llvm.mul
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.mul %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.or
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.or %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.ptrtoint
func.func @example(%arg0: !llvm.ptr) -> i32 {
  %0 = llvm.ptrtoint %arg0 : !llvm.ptr to i32
  return %0 : i32
}

// ----- llvm.resume
llvm.func @risky()
llvm.func @handler(...) -> i32
llvm.func @example() attributes {personality = @handler} {
  llvm.invoke @risky() to ^bb1 unwind ^bb2 : () -> ()
^bb1:  // pred: ^bb0
  llvm.return
^bb2:  // pred: ^bb0
  %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %0 : !llvm.struct<(ptr, i32)>
}

// ----- llvm.return
llvm.func @f() -> i128 {
  %0 = llvm.mlir.constant(0 : i128) : i128
  llvm.return %0 : i128
}

// ----- llvm.sdiv
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.sdiv %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.select
func.func @example(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
  %0 = llvm.select %arg0, %arg1, %arg2 : i1, i8
  return %0 : i8
}

// ----- llvm.sext
func.func @example(%arg0: i32) -> i64 {
  %0 = llvm.sext %arg0 : i32 to i64
  return %0 : i64
}

// ----- llvm.shl
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.shl %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.shufflevector
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> vector<2xf32> {
  %0 = llvm.shufflevector %arg0, %arg1 [0, 2] : vector<4xf32>
  return %0 : vector<2xf32>
}

// ----- llvm.sitofp
func.func @example(%arg0: i32) -> f32 {
  %0 = llvm.sitofp %arg0 : i32 to f32
  return %0 : f32
}

// ----- llvm.srem
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.srem %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.store
func.func @example(%arg0: i32, %arg1: !llvm.ptr) {
  llvm.store %arg0, %arg1 : i32, !llvm.ptr
  return
}

// ----- llvm.sub
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.sub %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.switch
llvm.func @edges(%arg0: i8, %arg1: i8) -> i8 {
  llvm.switch %arg0 : i8, ^bb1(%arg0 : i8) [
    0: ^bb2(%arg0 : i8),
    1: ^bb2(%arg1 : i8),
    2: ^bb1(%arg1 : i8),
    3: ^bb3,
    4: ^bb3
  ]
^bb1(%0: i8):  // 2 preds: ^bb0, ^bb0
  llvm.return %0 : i8
^bb2(%1: i8):  // 2 preds: ^bb0, ^bb0
  llvm.return %1 : i8
^bb3:  // 2 preds: ^bb0, ^bb0
  llvm.return %arg0 : i8
}

// ----- llvm.trunc
func.func @example(%arg0: i64) -> i16 {
  %0 = llvm.trunc %arg0 : i64 to i16
  return %0 : i16
}

// ----- llvm.udiv
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = llvm.udiv %arg0, %arg1 : i32
  return %0 : i32
}

// ----- llvm.uitofp
func.func @example(%arg0: i32) -> f32 {
  %0 = llvm.uitofp %arg0 : i32 to f32
  return %0 : f32
}

// ----- llvm.unreachable
llvm.func @example() {
  llvm.unreachable
}

// ----- llvm.urem
func.func @example(%arg0: i64, %arg1: i64) -> i64 {
  %0 = llvm.urem %arg0, %arg1 : i64
  return %0 : i64
}

// ----- llvm.va_arg
func.func @example(%arg0: !llvm.ptr) -> i32 {
  %0 = llvm.va_arg %arg0 : (!llvm.ptr) -> i32
  return %0 : i32
}

// ----- llvm.xor
func.func @example(%arg0: i8, %arg1: i8) -> i8 {
  %0 = llvm.xor %arg0, %arg1 : i8
  return %0 : i8
}

// ----- llvm.zext
func.func @example(%arg0: i8) -> i16 {
  %0 = llvm.zext %arg0 : i8 to i16
  return %0 : i16
}

// ----- math.absf
func.func @example(%arg0: f32) -> f32 {
  %0 = math.absf %arg0 : f32
  return %0 : f32
}

// ----- math.absi
func.func @example(%arg0: i32) -> i32 {
  %0 = math.absi %arg0 : i32
  return %0 : i32
}

// ----- math.acos
func.func @example(%arg0: f32) -> f32 {
  %0 = math.acos %arg0 : f32
  return %0 : f32
}

// ----- math.acosh
func.func @example(%arg0: f64) -> f64 {
  %0 = math.acosh %arg0 : f64
  return %0 : f64
}

// ----- math.asin
func.func @example(%arg0: f32) -> f32 {
  %0 = math.asin %arg0 : f32
  return %0 : f32
}

// ----- math.asinh
func.func @example(%arg0: f32) -> f32 {
  %0 = math.asinh %arg0 : f32
  return %0 : f32
}

// ----- math.atan
func.func @example(%arg0: f32) -> f32 {
  %0 = math.atan %arg0 : f32
  return %0 : f32
}

// ----- math.atan2
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = math.atan2 %arg0, %arg1 : f32
  return %0 : f32
}

// ----- math.atanh
func.func @example(%arg0: f32) -> f32 {
  %0 = math.atanh %arg0 : f32
  return %0 : f32
}

// ----- math.cbrt
func.func @example(%arg0: f32) -> f32 {
  %0 = math.cbrt %arg0 : f32
  return %0 : f32
}

// ----- math.ceil
func.func @example(%arg0: f32) -> f32 {
  %0 = math.ceil %arg0 : f32
  return %0 : f32
}

// ----- math.clampf
func.func @example(%arg0: f32) -> f32 {
  %0 = math.clampf %arg0 to [%arg0, %arg0] fastmath<nnan> : f32
  return %0 : f32
}

// ----- math.copysign
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = math.copysign %arg0, %arg1 : f32
  return %0 : f32
}

// ----- math.cos
func.func @example(%arg0: f32) -> f32 {
  %0 = math.cos %arg0 : f32
  return %0 : f32
}

// ----- math.cosh
func.func @example(%arg0: vector<8xf32>) -> vector<8xf32> {
  %0 = math.cosh %arg0 : vector<8xf32>
  return %0 : vector<8xf32>
}

// ----- math.ctlz
func.func @example(%arg0: i32) -> i32 {
  %0 = math.ctlz %arg0 : i32
  return %0 : i32
}

// ----- math.ctpop
func.func @example(%arg0: i32) -> i32 {
  %0 = math.ctpop %arg0 : i32
  return %0 : i32
}

// ----- math.cttz
func.func @example(%arg0: i32) -> i32 {
  %0 = math.cttz %arg0 : i32
  return %0 : i32
}

// ----- math.erf
func.func @example(%arg0: f32) -> f32 {
  %0 = math.erf %arg0 : f32
  return %0 : f32
}

// ----- math.erfc
func.func @example(%arg0: f32) -> f32 {
  %0 = math.erfc %arg0 : f32
  return %0 : f32
}

// ----- math.exp
func.func @example(%arg0: f32) -> f32 {
  %0 = math.exp %arg0 : f32
  return %0 : f32
}

// ----- math.exp2
func.func @example(%arg0: f32) -> f32 {
  %0 = math.exp2 %arg0 : f32
  return %0 : f32
}

// ----- math.expm1
func.func @example(%arg0: f32) -> f32 {
  %0 = math.expm1 %arg0 fastmath<fast> : f32
  return %0 : f32
}

// ----- math.floor
func.func @example(%arg0: f32) -> f32 {
  %0 = math.floor %arg0 : f32
  return %0 : f32
}

// ----- math.fma
func.func @example(%arg0: f64, %arg1: f64, %arg2: f64) -> f64 {
  %0 = math.fma %arg0, %arg1, %arg2 fastmath<afn> : f64
  return %0 : f64
}

// ----- math.fpowi
func.func @example(%arg0: f32, %arg1: i32) -> f32 {
  %0 = math.fpowi %arg0, %arg1 : f32, i32
  return %0 : f32
}

// ----- math.ipowi
func.func @example(%arg0: i8, %arg1: i8) -> i8 {
  %0 = math.ipowi %arg0, %arg1 : i8
  return %0 : i8
}

// ----- math.isfinite
func.func @example(%arg0: f32) -> i1 {
  %0 = math.isfinite %arg0 : f32
  return %0 : i1
}

// ----- math.isinf
func.func @example(%arg0: f32) -> i1 {
  %0 = math.isinf %arg0 : f32
  return %0 : i1
}

// ----- math.isnan
func.func @example(%arg0: f32) -> i1 {
  %0 = math.isnan %arg0 : f32
  return %0 : i1
}

// ----- math.isnormal
func.func @example(%arg0: f32) -> i1 {
  %0 = math.isnormal %arg0 : f32
  return %0 : i1
}

// ----- math.log
func.func @example(%arg0: f32) -> f32 {
  %0 = math.log %arg0 : f32
  return %0 : f32
}

// ----- math.log10
func.func @example(%arg0: vector<8xf32>) -> vector<8xf32> {
  %0 = math.log10 %arg0 : vector<8xf32>
  return %0 : vector<8xf32>
}

// ----- math.log1p
func.func @example(%arg0: f32) -> f32 {
  %0 = math.log1p %arg0 fastmath<fast> : f32
  return %0 : f32
}

// ----- math.log2
func.func @example(%arg0: f32) -> f32 {
  %0 = math.log2 %arg0 : f32
  return %0 : f32
}

// ----- math.powf
func.func @example(%arg0: f32, %arg1: f32) -> f32 {
  %0 = math.powf %arg0, %arg1 : f32
  return %0 : f32
}

// ----- math.round
func.func @example(%arg0: f32) -> f32 {
  %0 = math.round %arg0 : f32
  return %0 : f32
}

// ----- math.roundeven
func.func @example(%arg0: f32) -> f32 {
  %0 = math.roundeven %arg0 : f32
  return %0 : f32
}

// ----- math.rsqrt
func.func @example(%arg0: f32) -> f32 {
  %0 = math.rsqrt %arg0 : f32
  return %0 : f32
}

// ----- math.sin
func.func @example(%arg0: f32) -> f32 {
  %0 = math.sin %arg0 : f32
  return %0 : f32
}

// ----- math.sincos
func.func @example(%arg0: f32) -> (f32, f32) {
  %sin, %cos = math.sincos %arg0 : f32
  return %sin, %cos : f32, f32
}

// ----- math.sinh
func.func @example(%arg0: f32) -> f32 {
  %0 = math.sinh %arg0 : f32
  return %0 : f32
}

// ----- math.sqrt
func.func @example(%arg0: f32) -> f32 {
  %0 = math.sqrt %arg0 : f32
  return %0 : f32
}

// ----- math.tan
func.func @example(%arg0: f32) -> f32 {
  %0 = math.tan %arg0 : f32
  return %0 : f32
}

// ----- math.tanh
func.func @example(%arg0: f32) -> f32 {
  %0 = math.tanh %arg0 : f32
  return %0 : f32
}

// ----- math.trunc
func.func @example(%arg0: f32) -> f32 {
  %0 = math.trunc %arg0 : f32
  return %0 : f32
}

// ----- memref.alloc
func.func @example(%arg0: index) -> memref<?xf32> {
  %alloc = memref.alloc(%arg0) : memref<?xf32>
  return %alloc : memref<?xf32>
}

// ----- memref.alloca
func.func @example(%arg0: index) -> memref<?xindex> {
  %alloca = memref.alloca(%arg0) : memref<?xindex>
  return %alloca : memref<?xindex>
}

// ----- memref.alloca_scope
func.func @example(%arg0: i8, %arg1: memref<i8>) {
  memref.alloca_scope  {
    memref.store %arg0, %arg1[] : memref<i8>
  }
  return
}

// ----- memref.alloca_scope.return
func.func @example(%arg0: f32) -> f32 {
  %0 = memref.alloca_scope  -> (f32) {
    memref.alloca_scope.return %arg0 : f32
  }
  return %0 : f32
}

// ----- memref.assume_alignment
func.func @example(%arg0: memref<4x?xf32>) -> memref<4x?xf32> {
  %assume_align = memref.assume_alignment %arg0, 16 : memref<4x?xf32>
  return %assume_align : memref<4x?xf32>
}

// ----- memref.atomic_rmw
func.func @example(%arg0: f32, %arg1: memref<9xf32>, %arg2: index) -> f32 {
  %0 = memref.atomic_rmw addf %arg0, %arg1[%arg2] : (f32, memref<9xf32>) -> f32
  return %0 : f32
}

// ----- memref.atomic_yield
func.func @example(%arg0: memref<9xf32>, %arg1: index) -> f32 {
  %0 = memref.generic_atomic_rmw %arg0[%arg1] : memref<9xf32> {
  ^bb0(%arg2: f32):
    memref.atomic_yield %arg2 : f32
  }
  return %0 : f32
}

// ----- memref.cast
func.func @example(%arg0: memref<4xi32>) -> memref<?xi32> {
  %cast = memref.cast %arg0 : memref<4xi32> to memref<?xi32>
  return %cast : memref<?xi32>
}

// ----- memref.collapse_shape
func.func @example(%arg0: memref<1x1xi32>) -> memref<1xi32> {
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<1x1xi32> into memref<1xi32>
  return %collapse_shape : memref<1xi32>
}

// ----- memref.copy
func.func @example(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  memref.copy %arg0, %arg1 : memref<2xf32> to memref<2xf32>
  return
}

// ----- memref.dealloc
func.func @example(%arg0: memref<9xi32>) {
  memref.dealloc %arg0 : memref<9xi32>
  return
}

// ----- memref.dim
func.func @example(%arg0: memref<?xi32>, %arg1: index) -> index {
  %dim = memref.dim %arg0, %arg1 : memref<?xi32>
  return %dim : index
}

// ----- memref.distinct_objects
func.func @example(%arg0: memref<4x?xf32>, %arg1: memref<1xi32>) -> (memref<4x?xf32>, memref<1xi32>) {
  %0:2 = memref.distinct_objects %arg0, %arg1 : memref<4x?xf32>, memref<1xi32>
  return %0#0, %0#1 : memref<4x?xf32>, memref<1xi32>
}

// ----- memref.dma_start
func.func @example(%arg0: memref<?xi32>, %arg1: index, %arg2: index, %arg3: index, %arg4: index) {
  memref.dma_start %arg0[%arg1], %arg0[%arg2], %arg3, %arg0[%arg4] : memref<?xi32>, memref<?xi32>, memref<?xi32>
  return
}

// ----- memref.dma_wait
func.func @example(%arg0: memref<?xi32>, %arg1: index, %arg2: index) {
  memref.dma_wait %arg0[%arg1], %arg2 : memref<?xi32>
  return
}

// ----- memref.expand_shape
func.func @example(%arg0: memref<8xi32>) -> memref<1x8xi32> {
  %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [1, 8] : memref<8xi32> into memref<1x8xi32>
  return %expand_shape : memref<1x8xi32>
}

// ----- memref.extract_aligned_pointer_as_index
func.func @example(%arg0: memref<2xi32>) -> index {
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<2xi32> -> index
  return %intptr : index
}

// ----- memref.extract_strided_metadata
func.func @example(%arg0: memref<2xf32>) -> (memref<f32>, index, index, index) {
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<2xf32> -> memref<f32>, index, index, index
  return %base_buffer, %offset, %sizes, %strides : memref<f32>, index, index, index
}

// ----- memref.generic_atomic_rmw
func.func @example(%arg0: memref<i32>) -> i32 {
  %0 = memref.generic_atomic_rmw %arg0[] : memref<i32> {
  ^bb0(%arg1: i32):
    %1 = arith.muli %arg1, %arg1 : i32
    memref.atomic_yield %1 : i32
  }
  return %0 : i32
}

// ----- memref.get_global
memref.global @cell : memref<1xi32> = dense<1>
func.func @example() -> memref<1xi32> {
  %0 = memref.get_global @cell : memref<1xi32>
  return %0 : memref<1xi32>
}

// ----- memref.global
memref.global @elsewhere : memref<f32>

// ----- memref.load
func.func @example(%arg0: memref<4x8xf32>, %arg1: index, %arg2: index) -> f32 {
  %0 = memref.load %arg0[%arg1, %arg2] : memref<4x8xf32>
  return %0 : f32
}

// ----- memref.memory_space_cast
func.func @example(%arg0: memref<*xf32>) -> memref<*xf32, 1> {
  %memspacecast = memref.memory_space_cast %arg0 : memref<*xf32> to memref<*xf32, 1>
  return %memspacecast : memref<*xf32, 1>
}

// ----- memref.prefetch
func.func @example(%arg0: memref<?xi32>, %arg1: index) {
  memref.prefetch %arg0[%arg1], read, locality<0>, instr : memref<?xi32>
  return
}

// ----- memref.rank
func.func @example(%arg0: memref<*xf32>) -> index {
  %0 = memref.rank %arg0 : memref<*xf32>
  return %0 : index
}

// ----- memref.realloc
func.func @example(%arg0: memref<?xf32>) -> memref<9xf32> {
  %0 = memref.realloc %arg0 : memref<?xf32> to memref<9xf32>
  return %0 : memref<9xf32>
}

// ----- memref.reinterpret_cast
func.func @example(%arg0: memref<1x1xi32>) -> memref<1xi32> {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [1], strides: [1] : memref<1x1xi32> to memref<1xi32>
  return %reinterpret_cast : memref<1xi32>
}

// ----- memref.reshape
func.func @example(%arg0: memref<6xf32>, %arg1: memref<?xindex>) -> memref<*xf32> {
  %reshape = memref.reshape %arg0(%arg1) : (memref<6xf32>, memref<?xindex>) -> memref<*xf32>
  return %reshape : memref<*xf32>
}

// ----- memref.store
func.func @example(%arg0: f32, %arg1: memref<4x8xf32>, %arg2: index, %arg3: index) {
  memref.store %arg0, %arg1[%arg2, %arg3] : memref<4x8xf32>
  return
}

// ----- memref.subview
func.func @example(%arg0: memref<4xi8>) -> memref<4xi8> {
  %subview = memref.subview %arg0[0] [4] [1] : memref<4xi8> to memref<4xi8>
  return %subview : memref<4xi8>
}

// ----- memref.transpose
func.func @example(%arg0: memref<3x2xi8, strided<[1, 3]>>) -> memref<2x3xi8> {
  %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<3x2xi8, strided<[1, 3]>> to memref<2x3xi8>
  return %transpose : memref<2x3xi8>
}

// ----- memref.view
func.func @example(%arg0: memref<16xi8>, %arg1: index) -> memref<2xi32> {
  %view = memref.view %arg0[%arg1][] : memref<16xi8> to memref<2xi32>
  return %view : memref<2xi32>
}

// ----- ml_program.func
ml_program.func @example(%arg0: i32) -> i32 {
  ml_program.return %arg0 : i32
}

// ----- ml_program.global
ml_program.global public @h(dense<4> : tensor<4xi32>) : tensor<4xi32>

// ----- ml_program.global_load
ml_program.global private mutable @state(dense<4> : tensor<2xi32>) : tensor<2xi32>
func.func @example() -> tensor<2xi32> {
  %state = ml_program.global_load @state : tensor<2xi32>
  return %state : tensor<2xi32>
}

// ----- ml_program.global_load_const
ml_program.global public @h(dense<4> : tensor<4xi32>) : tensor<4xi32>
func.func @example() -> tensor<4xi32> {
  %h = ml_program.global_load_const @h : tensor<4xi32>
  return %h : tensor<4xi32>
}

// ----- ml_program.global_load_graph
ml_program.global private mutable @g(#ml_program.extern : tensor<4xi32>) : tensor<?xi32>
func.func @example(%arg0: !ml_program.token) -> (tensor<?xi32>, !ml_program.token) {
  %result, %produceToken = ml_program.global_load_graph @g ordering(%arg0 -> !ml_program.token) : tensor<?xi32>
  return %result, %produceToken : tensor<?xi32>, !ml_program.token
}

// ----- ml_program.global_store
ml_program.global private mutable @state(dense<4> : tensor<2xi32>) : tensor<2xi32>
func.func @example(%arg0: tensor<2xi32>) {
  ml_program.global_store @state = %arg0 : tensor<2xi32>
  return
}

// ----- ml_program.global_store_graph
ml_program.global private mutable @g(#ml_program.extern : tensor<4xi32>) : tensor<?xi32>
func.func @example(%arg0: tensor<?xi32>) -> !ml_program.token {
  %0 = ml_program.global_store_graph @g = %arg0 ordering(() -> !ml_program.token) : tensor<?xi32>
  return %0 : !ml_program.token
}

// ----- ml_program.output
ml_program.subgraph @example(%arg0: i32) -> i32 {
  ml_program.output %arg0 : i32
}

// ----- ml_program.return
ml_program.func @example(%arg0: i32) -> i32 {
  ml_program.return %arg0 : i32
}

// ----- ml_program.subgraph
ml_program.subgraph @example(%arg0: i32) -> i32 {
  ml_program.output %arg0 : i32
}

// ----- ml_program.token
func.func @example() -> !ml_program.token {
  %0 = ml_program.token
  return %0 : !ml_program.token
}

// ----- omp.barrier
func.func @example() {
  omp.barrier
  return
}

// ----- omp.declare_reduction
omp.declare_reduction @r : f32 init {
^bb0(%arg0: f32):
  omp.yield(%arg0 : f32)
} combiner {
^bb0(%arg0: f32, %arg1: f32):
  omp.yield(%arg0 : f32)
}

// ----- omp.loop_nest
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: memref<?x?xf32>, %arg5: index) {
  omp.wsloop {
    omp.loop_nest (%arg6) : index = (%arg0) to (%arg1) step (%arg2) {
      memref.alloca_scope  {
        memref.store %arg3, %arg4[%arg5, %arg6] : memref<?x?xf32>
      }
      omp.yield
    }
  }
  return
}

// ----- omp.parallel
func.func @example(%arg0: i32, %arg1: index, %arg2: index, %arg3: index, %arg4: f32, %arg5: memref<?x?xf32>, %arg6: index) {
  omp.parallel num_threads(%arg0 : i32) {
    omp.wsloop {
      omp.loop_nest (%arg7) : index = (%arg1) to (%arg2) step (%arg3) {
        memref.alloca_scope  {
          memref.store %arg4, %arg5[%arg6, %arg7] : memref<?x?xf32>
        }
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

// ----- omp.terminator
func.func @example(%arg0: i32, %arg1: index, %arg2: index, %arg3: index, %arg4: f32, %arg5: memref<?x?xf32>, %arg6: index) {
  omp.parallel num_threads(%arg0 : i32) {
    omp.wsloop {
      omp.loop_nest (%arg7) : index = (%arg1) to (%arg2) step (%arg3) {
        memref.alloca_scope  {
          memref.store %arg4, %arg5[%arg6, %arg7] : memref<?x?xf32>
        }
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

// ----- omp.wsloop
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: memref<?x?xf32>, %arg5: index) {
  omp.wsloop {
    omp.loop_nest (%arg6) : index = (%arg0) to (%arg1) step (%arg2) {
      memref.alloca_scope  {
        memref.store %arg3, %arg4[%arg5, %arg6] : memref<?x?xf32>
      }
      omp.yield
    }
  }
  return
}

// ----- omp.yield
omp.declare_reduction @r : f32 init {
^bb0(%arg0: f32):
  omp.yield(%arg0 : f32)
} combiner {
^bb0(%arg0: f32, %arg1: f32):
  omp.yield(%arg0 : f32)
}

// ----- pdl.apply_native_constraint
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  apply_native_constraint "hasOneUse"(%1 : !pdl.value)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.apply_native_rewrite
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    %3 = apply_native_rewrite "clone"(%1 : !pdl.value) : !pdl.operation
    replace %2 with %3
  }
}

// ----- pdl.attribute
pdl.pattern @example : benefit(1) {
  %0 = attribute = "debug"
  %1 = operation "toy.log"  {"level" = %0}
  rewrite %1 {
    erase %1
  }
}

// ----- pdl.erase
pdl.pattern @example : benefit(1) {
  %0 = attribute = "debug"
  %1 = operation "toy.log"  {"level" = %0}
  rewrite %1 {
    erase %1
  }
}

// ----- pdl.operand
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.operands
pdl.pattern @example : benefit(1) {
  %0 = types
  %1 = operands : %0
  %2 = operation "toy.copy"(%1 : !pdl.range<value>)  -> (%0 : !pdl.range<type>)
  rewrite %2 {
    replace %2 with(%1 : !pdl.range<value>)
  }
}

// ----- pdl.operation
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.pattern
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.range
pdl.pattern @example : benefit(1) {
  %0 = types
  %1 = operand
  %2 = operand
  %3 = operation "toy.swap"(%1, %2 : !pdl.value, !pdl.value)  -> (%0 : !pdl.range<type>)
  rewrite %3 {
    %4 = range %2, %1 : !pdl.value, !pdl.value
    replace %3 with(%4 : !pdl.range<value>)
  }
}

// ----- pdl.replace
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.result
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operation "toy.empty"  -> (%0 : !pdl.type)
  %2 = result 0 of %1
  %3 = operation "toy.free"(%2 : !pdl.value)
  rewrite %3 {
    erase %3
  }
}

// ----- pdl.results
pdl.pattern @example : benefit(1) {
  %0 = types
  %1 = operation "toy.empty"  -> (%0 : !pdl.range<type>)
  %2 = results of %1
  %3 = operation "toy.free"(%2 : !pdl.range<value>)
  rewrite %3 {
    erase %3
  }
}

// ----- pdl.rewrite
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.type
pdl.pattern @example : benefit(1) {
  %0 = type
  %1 = operand : %0
  %2 = operation "toy.copy"(%1 : !pdl.value)  -> (%0 : !pdl.type)
  rewrite %2 {
    replace %2 with(%1 : !pdl.value)
  }
}

// ----- pdl.types
pdl.pattern @example : benefit(1) {
  %0 = types
  %1 = operands : %0
  %2 = operation "toy.copy"(%1 : !pdl.range<value>)  -> (%0 : !pdl.range<type>)
  rewrite %2 {
    replace %2 with(%1 : !pdl.range<value>)
  }
}

// ----- quant.dcast
func.func @example(%arg0: !quant.uniform<i8:f32, 2.000000e+00>) -> f32 {
  %0 = quant.dcast %arg0 : !quant.uniform<i8:f32, 2.000000e+00> to f32
  return %0 : f32
}

// ----- quant.qcast
func.func @example(%arg0: f32) -> !quant.uniform<i8:f32, 2.000000e+00> {
  %0 = quant.qcast %arg0 : f32 to !quant.uniform<i8:f32, 2.000000e+00>
  return %0 : !quant.uniform<i8:f32, 2.000000e+00>
}

// ----- quant.scast
func.func @example(%arg0: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2xi8> {
  %0 = quant.scast %arg0 : tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// ----- scf.condition
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
    %1 = arith.cmpi slt, %arg2, %arg1 : i32
    scf.condition(%1) %arg2 : i32
  } do {
  ^bb0(%arg2: i32):
    %1 = arith.addi %arg2, %arg2 : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// ----- scf.execute_region
func.func @example(%arg0: f32) -> f32 {
  %0 = scf.execute_region -> f32 no_inline {
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    scf.yield %arg0 : f32
  }
  return %0 : f32
}

// ----- scf.for
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32) -> f32 {
  %0 = scf.for %arg4 = %arg0 to %arg1 step %arg2 iter_args(%arg5 = %arg3) -> (f32) {
    %1 = arith.addf %arg5, %arg3 : f32
    scf.yield %1 : f32
  }
  return %0 : f32
}

// ----- scf.forall
func.func @example(%arg0: index) {
  scf.forall (%arg1) = (1) to (%arg0) step (2) {
  }
  return
}

// ----- scf.forall.in_parallel
func.func @example(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = scf.forall (%arg1) in (2) shared_outs(%arg2 = %arg0) -> (tensor<2xi8>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<2xi8>
}

// ----- scf.if
func.func @example(%arg0: i1, %arg1: f32) -> f32 {
  %0 = scf.if %arg0 -> (f32) {
    %1 = arith.negf %arg1 : f32
    scf.yield %1 : f32
  } else {
    scf.yield %arg1 : f32
  }
  return %0 : f32
}

// ----- scf.index_switch
func.func @example(%arg0: index) {
  scf.index_switch %arg0
  case 6 {
    scf.yield
  }
  default {
  }
  return
}

// ----- scf.parallel
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: memref<?xf32>) -> f32 {
  %0 = scf.parallel (%arg5) = (%arg0) to (%arg1) step (%arg2) init (%arg3) -> f32 {
    %1 = memref.load %arg4[%arg5] : memref<?xf32>
    scf.reduce(%1 : f32) {
    ^bb0(%arg6: f32, %arg7: f32):
      %2 = arith.addf %arg6, %arg7 : f32
      scf.reduce.return %2 : f32
    }
  }
  return %0 : f32
}

// ----- scf.reduce
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: memref<?xf32>) -> f32 {
  %0 = scf.parallel (%arg5) = (%arg0) to (%arg1) step (%arg2) init (%arg3) -> f32 {
    %1 = memref.load %arg4[%arg5] : memref<?xf32>
    scf.reduce(%1 : f32) {
    ^bb0(%arg6: f32, %arg7: f32):
      %2 = arith.addf %arg6, %arg7 : f32
      scf.reduce.return %2 : f32
    }
  }
  return %0 : f32
}

// ----- scf.reduce.return
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: memref<?xf32>) -> f32 {
  %0 = scf.parallel (%arg5) = (%arg0) to (%arg1) step (%arg2) init (%arg3) -> f32 {
    %1 = memref.load %arg4[%arg5] : memref<?xf32>
    scf.reduce(%1 : f32) {
    ^bb0(%arg6: f32, %arg7: f32):
      %2 = arith.addf %arg6, %arg7 : f32
      scf.reduce.return %2 : f32
    }
  }
  return %0 : f32
}

// ----- scf.while
func.func @example(%arg0: i32, %arg1: i32) -> i32 {
  %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
    %1 = arith.cmpi slt, %arg2, %arg1 : i32
    scf.condition(%1) %arg2 : i32
  } do {
  ^bb0(%arg2: i32):
    %1 = arith.addi %arg2, %arg2 : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// ----- scf.yield
func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: f32) -> f32 {
  %0 = scf.for %arg4 = %arg0 to %arg1 step %arg2 iter_args(%arg5 = %arg3) -> (f32) {
    %1 = arith.addf %arg5, %arg3 : f32
    scf.yield %1 : f32
  }
  return %0 : f32
}

// ----- tensor.bitcast
func.func @example(%arg0: tensor<?xf32>) -> tensor<?xui32> {
  %0 = tensor.bitcast %arg0 : tensor<?xf32> to tensor<?xui32>
  return %0 : tensor<?xui32>
}

// ----- tensor.cast
func.func @example(%arg0: tensor<4xf32>) -> tensor<?xf32> {
  %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}

// ----- tensor.collapse_shape
func.func @example(%arg0: tensor<1x8xf32>) -> tensor<8xf32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  return %collapsed : tensor<8xf32>
}

// ----- tensor.concat
func.func @example(%arg0: tensor<3x5xi8>) -> tensor<?x5xi8> {
  %concat = tensor.concat dim(0) %arg0 : (tensor<3x5xi8>) -> tensor<?x5xi8>
  return %concat : tensor<?x5xi8>
}

// ----- tensor.dim
func.func @example(%arg0: tensor<?xf32>, %arg1: index) -> index {
  %dim = tensor.dim %arg0, %arg1 : tensor<?xf32>
  return %dim : index
}

// ----- tensor.empty
func.func @example(%arg0: index) -> tensor<?xf32> {
  %0 = tensor.empty(%arg0) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// ----- tensor.expand_shape
func.func @example(%arg0: tensor<8xf32>) -> tensor<4x2xf32> {
  %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [4, 2] : tensor<8xf32> into tensor<4x2xf32>
  return %expanded : tensor<4x2xf32>
}

// ----- tensor.extract
func.func @example(%arg0: tensor<4xf32>, %arg1: index) -> f32 {
  %extracted = tensor.extract %arg0[%arg1] : tensor<4xf32>
  return %extracted : f32
}

// ----- tensor.extract_slice
func.func @example(%arg0: tensor<4xf32>) -> tensor<2xf32> {
  %extracted_slice = tensor.extract_slice %arg0[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  return %extracted_slice : tensor<2xf32>
}

// ----- tensor.from_elements
func.func @example(%arg0: i32, %arg1: i32) -> tensor<2xi32> {
  %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2xi32>
  return %from_elements : tensor<2xi32>
}

// ----- tensor.gather
func.func @example(%arg0: tensor<6x?xf32>, %arg1: tensor<3x1xindex>) -> tensor<3x?xf32> {
  %gather = tensor.gather %arg0[%arg1] gather_dims([0]) : (tensor<6x?xf32>, tensor<3x1xindex>) -> tensor<3x?xf32>
  return %gather : tensor<3x?xf32>
}

// ----- tensor.generate
func.func @example() -> tensor<4xindex> {
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    %0 = arith.muli %arg0, %arg0 : index
    tensor.yield %0 : index
  } : tensor<4xindex>
  return %generated : tensor<4xindex>
}

// ----- tensor.insert
func.func @example(%arg0: f32, %arg1: tensor<4xf32>, %arg2: index) -> tensor<4xf32> {
  %inserted = tensor.insert %arg0 into %arg1[%arg2] : tensor<4xf32>
  return %inserted : tensor<4xf32>
}

// ----- tensor.insert_slice
func.func @example(%arg0: tensor<2xindex>, %arg1: tensor<4xindex>) -> tensor<4xindex> {
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[1] [2] [1] : tensor<2xindex> into tensor<4xindex>
  return %inserted_slice : tensor<4xindex>
}

// ----- tensor.pad
func.func @example(%arg0: tensor<2xindex>) -> tensor<4xindex> {
  %padded = tensor.pad %arg0 low[1] high[1] {
  ^bb0(%arg1: index):
    tensor.yield %arg1 : index
  } : tensor<2xindex> to tensor<4xindex>
  return %padded : tensor<4xindex>
}

// ----- tensor.parallel_insert_slice
func.func @example(%arg0: index, %arg1: tensor<?xf32>, %arg2: tensor<1xf32>) -> tensor<?xf32> {
  %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg1) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg2 into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}

// ----- tensor.rank
func.func @example(%arg0: tensor<*xf32>) -> index {
  %rank = tensor.rank %arg0 : tensor<*xf32>
  return %rank : index
}

// ----- tensor.reshape
func.func @example(%arg0: tensor<?xf32>, %arg1: tensor<2xindex>) -> tensor<?x?xf32> {
  %reshape = tensor.reshape %arg0(%arg1) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %reshape : tensor<?x?xf32>
}

// ----- tensor.scatter
func.func @example(%arg0: tensor<3x?xf32>, %arg1: tensor<6x?xf32>, %arg2: tensor<3x1xindex>) -> tensor<6x?xf32> {
  %scatter = tensor.scatter %arg0 into %arg1[%arg2] scatter_dims([0]) unique : (tensor<3x?xf32>, tensor<6x?xf32>, tensor<3x1xindex>) -> tensor<6x?xf32>
  return %scatter : tensor<6x?xf32>
}

// ----- tensor.splat
func.func @example(%arg0: i32) -> tensor<4xi32> {
  %splat = tensor.splat %arg0 : tensor<4xi32>
  return %splat : tensor<4xi32>
}

// ----- tensor.yield
func.func @example() -> tensor<4xindex> {
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    tensor.yield %arg0 : index
  } : tensor<4xindex>
  return %generated : tensor<4xindex>
}

// ----- tosa.abs
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.add
func.func @example(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.add %arg0, %arg1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- tosa.add_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.apply_scale
func.func @example(%arg0: i32, %arg1: i32, %arg2: i8) -> i32 {
  %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// ----- tosa.argmax
func.func @example(%arg0: tensor<2x1xf32>) -> tensor<2xi32> {
  %0 = tosa.argmax %arg0 {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.arithmetic_right_shift
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.arithmetic_right_shift %arg0, %arg1 {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.avg_pool2d
func.func @example(%arg0: tensor<?x6x6x3xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>) -> tensor<?x6x4x3xf32> {
  %0 = tosa.avg_pool2d %arg0, %arg1, %arg2 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x6x6x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x6x4x3xf32>
  return %0 : tensor<?x6x4x3xf32>
}

// ----- tosa.bitwise_and
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.bitwise_and %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.bitwise_not
func.func @example(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.bitwise_not %arg0 : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.bitwise_or
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.bitwise_or %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.bitwise_xor
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.bitwise_xor %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.cast
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xi32> {
  %0 = tosa.cast %arg0 : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.cast_from_block_scaled
func.func @example(%arg0: tensor<2x32xf4E2M1FN>, %arg1: tensor<2x1xf8E8M0FNU>) -> tensor<?x?xf32> {
  %0 = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// ----- tosa.cast_to_block_scaled
func.func @example(%arg0: tensor<2x32xf32>) -> (tensor<?x?xf4E2M1FN>, tensor<?x?xf8E8M0FNU>) {
  %output_data, %output_scale = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<?x?xf4E2M1FN>, tensor<?x?xf8E8M0FNU>)
  return %output_data, %output_scale : tensor<?x?xf4E2M1FN>, tensor<?x?xf8E8M0FNU>
}

// ----- tosa.ceil
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.ceil %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.clamp
func.func @example(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %arg0 {max_val = 9 : i8, min_val = 0 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// ----- tosa.clz
func.func @example(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.clz %arg0 : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.concat
func.func @example(%arg0: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.concat %arg0 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// ----- tosa.concat_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.const_shape  {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.concat_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<3>
  return
}

// ----- tosa.cond_if
func.func @example(%arg0: tensor<i1>, %arg1: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2x3xf32>) -> tensor<*xf32> {
  ^bb0(%arg2: tensor<*xf32>):
    %1 = tosa.exp %arg2 : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%arg2: tensor<*xf32>):
    tosa.yield %arg2 : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

// ----- tosa.const
func.func @example() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.const_shape
func.func @example() -> !tosa.shape<0> {
  %0 = tosa.const_shape  {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  return %0 : !tosa.shape<0>
}

// ----- tosa.conv2d
func.func @example(%arg0: tensor<1x6x6x3xf32>, %arg1: tensor<4x3x3x3xf32>, %arg2: tensor<4xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) -> tensor<1x4x4x4xf32> {
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %0 : tensor<1x4x4x4xf32>
}

// ----- tosa.conv3d
func.func @example(%arg0: tensor<1x4x4x4x2xf32>, %arg1: tensor<3x1x1x1x2xf32>, %arg2: tensor<3xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) -> tensor<1x4x4x4x3xf32> {
  %0 = tosa.conv3d %arg0, %arg1, %arg2, %arg3, %arg4 {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x4x4x2xf32>, tensor<3x1x1x1x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4x3xf32>
  return %0 : tensor<1x4x4x4x3xf32>
}

// ----- tosa.cos
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cos %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.custom
func.func @example(%arg0: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = tosa.custom %arg0 {domain_name = "lab", implementation_attrs = "", operator_name = "blur"} : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// ----- tosa.depthwise_conv2d
func.func @example(%arg0: tensor<?x?x6x2xf32>, %arg1: tensor<3x3x2x2xf32>, %arg2: tensor<4xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) -> tensor<?x?x4x4xf32> {
  %0 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x6x2xf32>, tensor<3x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x4x4xf32>
  return %0 : tensor<?x?x4x4xf32>
}

// ----- tosa.dim
func.func @example(%arg0: tensor<?x2xf32>) -> !tosa.shape<1> {
  %0 = tosa.dim %arg0 {axis = 0 : i32} : (tensor<?x2xf32>) -> !tosa.shape<1>
  return %0 : !tosa.shape<1>
}

// ----- tosa.div_ceil_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.div_ceil_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.div_floor_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.div_floor_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.equal
func.func @example(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.equal %arg0, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.erf
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.erf %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.exp
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.exp %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.exp2_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.exp2_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.fft2d
func.func @example(%arg0: tensor<?x4x?xf32>, %arg1: tensor<?x4x?xf32>) -> (tensor<?x4x?xf32>, tensor<?x4x?xf32>) {
  %output_real, %output_imag = tosa.fft2d %arg0, %arg1 {inverse = true} : (tensor<?x4x?xf32>, tensor<?x4x?xf32>) -> (tensor<?x4x?xf32>, tensor<?x4x?xf32>)
  return %output_real, %output_imag : tensor<?x4x?xf32>, tensor<?x4x?xf32>
}

// ----- tosa.floor
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.floor %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.gather
func.func @example(%arg0: tensor<?x4x2xf32>, %arg1: tensor<?x3xi32>) -> tensor<?x3x2xf32> {
  %0 = tosa.gather %arg0, %arg1 : (tensor<?x4x2xf32>, tensor<?x3xi32>) -> tensor<?x3x2xf32>
  return %0 : tensor<?x3x2xf32>
}

// ----- tosa.greater
func.func @example(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.greater %arg0, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.greater_equal
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi1> {
  %0 = tosa.greater_equal %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.identity
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.identity %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.intdiv
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.intdiv %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.log
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.log %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.log2_ceil_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.log2_ceil_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.log2_floor_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.log2_floor_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.logical_and
func.func @example(%arg0: tensor<2xi1>, %arg1: tensor<2xi1>) -> tensor<2xi1> {
  %0 = tosa.logical_and %arg0, %arg1 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.logical_left_shift
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.logical_left_shift %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.logical_not
func.func @example(%arg0: tensor<2xi1>) -> tensor<2xi1> {
  %0 = tosa.logical_not %arg0 : (tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.logical_or
func.func @example(%arg0: tensor<2xi1>, %arg1: tensor<2xi1>) -> tensor<2xi1> {
  %0 = tosa.logical_or %arg0, %arg1 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.logical_right_shift
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.logical_right_shift %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.logical_xor
func.func @example(%arg0: tensor<2xi1>, %arg1: tensor<2xi1>) -> tensor<2xi1> {
  %0 = tosa.logical_xor %arg0, %arg1 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// ----- tosa.matmul
func.func @example(%arg0: tensor<?x2x3xf32>, %arg1: tensor<?x3x?xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>) -> tensor<?x2x?xf32> {
  %0 = tosa.matmul %arg0, %arg1, %arg2, %arg3 : (tensor<?x2x3xf32>, tensor<?x3x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x?xf32>
  return %0 : tensor<?x2x?xf32>
}

// ----- tosa.matmul_t_block_scaled
func.func @example(%arg0: tensor<1x2x32xf8E4M3FN>, %arg1: tensor<1x2x1xf8E8M0FNU>, %arg2: tensor<1x3x32xf8E4M3FN>, %arg3: tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x3xf32> {
  %0 = tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x3x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x3xf32>
  return %0 : tensor<1x2x3xf32>
}

// ----- tosa.max_pool2d
func.func @example(%arg0: tensor<1x6x6x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x3xi8>) -> tensor<1x4x4x3xi8>
  return %0 : tensor<1x4x4x3xi8>
}

// ----- tosa.max_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.max_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.maximum
func.func @example(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.maximum %arg0, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.min_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.min_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.minimum
func.func @example(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.minimum %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// ----- tosa.mod_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.mod_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.mul
func.func @example(%arg0: tensor<2xi8>, %arg1: tensor<2xi8>, %arg2: tensor<1xi8>) -> tensor<2xi32> {
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.mul_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.mul_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.negate
func.func @example(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>) -> tensor<2xf32> {
  %0 = tosa.negate %arg0, %arg1, %arg2 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.pad
func.func @example(%arg0: tensor<2x3xf32>, %arg1: tensor<1xf32>) -> tensor<4x5xf32> {
  %0 = tosa.const_shape  {values = dense<[1, 1, 0, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<4x5xf32>
  return %1 : tensor<4x5xf32>
}

// ----- tosa.pow
func.func @example(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.pow %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// ----- tosa.reciprocal
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.reciprocal %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.reduce_all
func.func @example(%arg0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_all %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}

// ----- tosa.reduce_any
func.func @example(%arg0: tensor<2x3xi1>) -> tensor<1x3xi1> {
  %0 = tosa.reduce_any %arg0 {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  return %0 : tensor<1x3xi1>
}

// ----- tosa.reduce_max
func.func @example(%arg0: tensor<4xf32>) -> tensor<1xf32> {
  %0 = tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// ----- tosa.reduce_min
func.func @example(%arg0: tensor<2x3xi8>) -> tensor<2x1xi8> {
  %0 = tosa.reduce_min %arg0 {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x1xi8>
  return %0 : tensor<2x1xi8>
}

// ----- tosa.reduce_product
func.func @example(%arg0: tensor<3xi32>) -> tensor<1xi32> {
  %0 = tosa.reduce_product %arg0 {axis = 0 : i32} : (tensor<3xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// ----- tosa.reduce_sum
func.func @example(%arg0: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %0 = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// ----- tosa.rescale
func.func @example(%arg0: tensor<2xi8>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) -> tensor<2xi8> {
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// ----- tosa.reshape
func.func @example(%arg0: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = tosa.const_shape  {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.reshape %arg0, %0 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// ----- tosa.resize
func.func @example(%arg0: tensor<1x2x3x1xf32>) -> tensor<1x3x5x1xf32> {
  %0 = tosa.const_shape  {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %arg0, %0, %1, %1 {mode = BILINEAR} : (tensor<1x2x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x1xf32>
  return %2 : tensor<1x3x5x1xf32>
}

// ----- tosa.reverse
func.func @example(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// ----- tosa.rfft2d
func.func @example(%arg0: tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>) {
  %output_real, %output_imag = tosa.rfft2d %arg0 : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  return %output_real, %output_imag : tensor<1x4x3xf32>, tensor<1x4x3xf32>
}

// ----- tosa.rsqrt
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.rsqrt %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.scatter
func.func @example(%arg0: tensor<1x4x2xf32>, %arg1: tensor<1x2xi32>, %arg2: tensor<1x2x2xf32>) -> tensor<1x4x2xf32> {
  %0 = tosa.scatter %arg0, %arg1, %arg2 : (tensor<1x4x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return %0 : tensor<1x4x2xf32>
}

// ----- tosa.select
func.func @example(%arg0: tensor<2xi1>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.select %arg0, %arg1, %arg2 : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.sigmoid
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.sigmoid %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.sin
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.sin %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.slice
func.func @example(%arg0: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %0 = tosa.const_shape  {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.slice %arg0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// ----- tosa.slice_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = tosa.slice_shape %0, %1, %1 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// ----- tosa.sub
func.func @example(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.sub %arg0, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.sub_shape
func.func @example() {
  %0 = tosa.const_shape  {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.sub_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// ----- tosa.table
func.func @example(%arg0: tensor<2xi8>, %arg1: tensor<256xi8>) -> tensor<2xi8> {
  %0 = tosa.table %arg0, %arg1 : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// ----- tosa.tanh
func.func @example(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.tanh %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// ----- tosa.tile
func.func @example(%arg0: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %0 = tosa.const_shape  {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %arg0, %0 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// ----- tosa.transpose
func.func @example(%arg0: tensor<1x3xf32>) -> tensor<3x1xf32> {
  %0 = tosa.transpose %arg0 {perms = array<i32: 1, 0>} : (tensor<1x3xf32>) -> tensor<3x1xf32>
  return %0 : tensor<3x1xf32>
}

// ----- tosa.transpose_conv2d
func.func @example(%arg0: tensor<1x4x4x3xf32>, %arg1: tensor<2x3x3x3xf32>, %arg2: tensor<2xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) -> tensor<1x9x9x2xf32> {
  %0 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<2x3x3x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x9x2xf32>
  return %0 : tensor<1x9x9x2xf32>
}

// ----- tosa.variable
tosa.variable @w : tensor<?x2xi32>

// ----- tosa.variable_read
tosa.variable @state : tensor<4xf32>
func.func @example(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.variable_read @state : tensor<4xf32>
  tosa.variable_write @state, %arg0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- tosa.variable_write
tosa.variable @state : tensor<4xf32>
func.func @example(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.variable_read @state : tensor<4xf32>
  tosa.variable_write @state, %arg0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// ----- tosa.while_loop
func.func @example(%arg0: tensor<2x3xf32>, %arg1: tensor<i1>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.while_loop (%arg3 = %arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32> {
    tosa.yield %arg1 : tensor<i1>
  } do {
  ^bb0(%arg3: tensor<2x3xf32>):
    %1 = tosa.add %arg3, %arg2 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %1 : tensor<2x3xf32>
  }
  return %0 : tensor<2x3xf32>
}

// ----- tosa.yield
func.func @example(%arg0: tensor<i1>, %arg1: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2x3xf32>) -> tensor<*xf32> {
  ^bb0(%arg2: tensor<*xf32>):
    %1 = tosa.exp %arg2 : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%arg2: tensor<*xf32>):
    tosa.yield %arg2 : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

// ----- transform.affine.simplify_bounded_affine_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op) {
    transform.affine.simplify_bounded_affine_ops %arg0 with[%arg1 : !transform.any_op] within [0] and [8] : !transform.any_op
    transform.yield
  }
}

// ----- transform.affine.simplify_min_max_affine_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.affine.simplify_min_max_affine_ops %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.alternatives
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.alternatives %arg0 : !transform.any_op -> !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      transform.yield %arg1 : !transform.any_op
    }, {
    ^bb0(%arg1: !transform.any_op):
      transform.yield %arg1 : !transform.any_op
    }
    transform.yield
  }
}

// ----- transform.annotate
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.annotate %arg0 "fine" : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.scf.structural_conversions
      transform.apply_conversion_patterns.scf.scf_to_control_flow
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns.dialect_to_llvm
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns.func.func_to_llvm
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_conversion_patterns.func.func_to_llvm
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns.scf.scf_to_control_flow
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_conversion_patterns.scf.scf_to_control_flow
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns.scf.structural_conversions
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_conversion_patterns.scf.structural_conversions
    transform.yield
  }
}

// ----- transform.apply_conversion_patterns.vector.vector_to_llvm
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_conversion_patterns.vector.vector_to_llvm
    transform.yield
  }
}

// ----- transform.apply_cse
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_cse to %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_dce
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_dce to %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_licm
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_licm to %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_scan
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.canonicalization
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.canonicalization
    transform.yield
  }
}

// ----- transform.apply_patterns.gpu.eliminate_barriers
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.gpu.eliminate_barriers
    transform.yield
  }
}

// ----- transform.apply_patterns.gpu.unroll_vectors_subgroup_mma
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.gpu.unroll_vectors_subgroup_mma[16, 16, 8]
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.decompose_pack_unpack
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.decompose_pad
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.erase_unnecessary_inputs
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.fold_add_into_dest
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.fold_pack_unpack_into_empty
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.pad_vectorization
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.linalg.pad_vectorization
    transform.yield
  }
}

// ----- transform.apply_patterns.linalg.tiling_canonicalization
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.memref.alloc_to_alloca
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.alloc_to_alloca
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.memref.expand_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.memref.expand_ops
    transform.yield
  }
}

// ----- transform.apply_patterns.memref.expand_strided_metadata
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.memref.extract_address_computations
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.memref.fold_memref_alias_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.scf.for_loop_canonicalization
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.bubble_up_extract_slice
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.decompose_concat
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.decompose_concat
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.fold_into_pack_and_unpack
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.fold_tensor_empty
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.fold_tensor_subset_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.reassociative_reshape_folding
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.tensor.rewrite_as_constant
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.rewrite_as_constant
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.cast_away_vector_leading_one_dim
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.elementwise_to_vector
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.elementwise_to_vector
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.fold_arith_extension
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.interleave_to_shuffle
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.interleave_to_shuffle
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_bitcast
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_bitcast
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_broadcast
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_contraction
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_contraction
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_create_mask
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_create_mask
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_gather
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_interleave
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_interleave
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_masked_transfers
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_masks
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_multi_reduction
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_multi_reduction
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_outerproduct
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_scan
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.lower_scan
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_shape_cast
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_transfer
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_transfer
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.lower_transpose
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_transpose
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.materialize_masks
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.rank_reducing_subview_patterns
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.rank_reducing_subview_patterns
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.reduction_to_contract
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.reduction_to_contract
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.rewrite_narrow_types
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.sink_mem_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.sink_mem_ops
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.sink_ops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.sink_ops
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.split_transfer_full_partial
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.split_transfer_full_partial
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.transfer_permutation_patterns
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.transfer_to_scf
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.unroll_from_elements
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.unroll_from_elements
    transform.yield
  }
}

// ----- transform.apply_patterns.vector.unroll_to_elements
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.apply_patterns.vector.unroll_to_elements
    transform.yield
  }
}

// ----- transform.apply_registered_pass
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.apply_registered_pass "cse" to %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.bufferization.buffer_loop_hoisting
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.bufferization.buffer_loop_hoisting %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.bufferization.eliminate_empty_tensors
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.bufferization.eliminate_empty_tensors %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.bufferization.empty_tensor_to_alloc_tensor
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"tensor.empty">) {
    %0 = transform.bufferization.empty_tensor_to_alloc_tensor %arg0 : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield
  }
}

// ----- transform.bufferization.one_shot_bufferize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.bufferization.one_shot_bufferize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.cast
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.cast %arg0 : !transform.any_op to !transform.op<"scf.for">
    transform.yield
  }
}

// ----- transform.collect_matching
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %arg0 ["arith.addi"] : !transform.any_op
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.collect_matching @is_add in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.debug.emit_param_as_remark
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_producer_of_operand %0[1] : (!transform.any_op) -> !transform.any_op
    %2 = transform.get_consumers_of_result %1[0] : (!transform.any_op) -> !transform.any_op
    %3 = transform.merge_handles deduplicate %1, %0, %2 : !transform.any_op
    %4:2 = transform.split_handle %3 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %4#0, "first" : !transform.any_op
    %5 = transform.num_associations %3 : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %5, "of" at %4#1 : !transform.param<i64>, !transform.any_op
    %6 = transform.cast %0 : !transform.any_op to !transform.op<"arith.muli">
    transform.yield
  }
}

// ----- transform.debug.emit_remark_at
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !pdl.operation) {
    transform.debug.emit_remark_at %arg0, "square" : !pdl.operation
    transform.yield
  }
}

// ----- transform.dlti.query
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.dlti.query ["a"] at %arg0 : (!transform.any_op) -> !transform.any_param
    transform.yield
  }
}

// ----- transform.foreach
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tidy(%arg0: !transform.any_op {transform.consumed}) -> !transform.any_op {
    %0 = transform.apply_registered_pass "canonicalize" to %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield %0 : !transform.any_op
  }
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.foreach %arg0 : !transform.any_op -> !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %1 = transform.include @tidy failures(propagate) (%arg1) : (!transform.any_op) -> !transform.any_op
      transform.yield %1 : !transform.any_op
    }
    transform.yield
  }
}

// ----- transform.foreach_match
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %arg0 ["arith.addi"] : !transform.any_op
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @mark(%arg0: !transform.any_op {transform.readonly}) {
    transform.annotate %arg0 "seen" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @example(%arg0: !transform.any_op {transform.consumed}) {
    %updated_root = transform.foreach_match in %arg0
        @is_add -> @mark : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.func.cast_and_call
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.func.cast_and_call @kernel before %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.func.deduplicate_func_args
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %transformed_module, %transformed_function = transform.func.deduplicate_func_args @kernel at %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.func.replace_func_signature
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %transformed_module, %transformed_function = transform.func.replace_func_signature @kernel args_interchange = [1, 0] results_interchange = [] at %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.get_consumers_of_result
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.get_consumers_of_result %arg0[0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.get_defining_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_value) {
    %0 = transform.get_defining_op %arg0 : (!transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.get_operand
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.get_operand %arg0[0] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// ----- transform.get_parent_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.get_parent_op %arg0 {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.get_producer_of_operand
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.get_producer_of_operand %arg0[1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.get_result
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.get_result %arg0[1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// ----- transform.get_type
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_value) {
    %0 = transform.get_type elemental %arg0 : (!transform.any_value) -> !transform.any_param
    transform.yield
  }
}

// ----- transform.gpu.map_forall_to_blocks
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.gpu.map_nested_forall_to_threads
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.gpu.map_nested_forall_to_threads %arg0 block_dims = [64, 4, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.include
module attributes {transform.with_named_sequence} {
  transform.named_sequence @clean(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %0 : !transform.any_op
    transform.yield
  }
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.include @clean failures(propagate) (%arg0) : (!transform.any_op) -> ()
    transform.yield
  }
}

// ----- transform.loop.coalesce
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.loop.coalesce %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.forall_to_for
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0:2 = transform.loop.forall_to_for %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.loop.forall_to_parallel
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.loop.forall_to_parallel %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.fuse_sibling
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op) {
    %0 = transform.loop.fuse_sibling %arg0 into %arg1 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.hoist_loop_invariant_subsets
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.loop.hoist_loop_invariant_subsets %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.outline
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %function, %call = transform.loop.outline %arg0 {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.loop.parallel_for_to_nested_fors
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.loop.parallel_for_to_nested_fors %arg0 : (!transform.any_op) -> ()
    transform.yield
  }
}

// ----- transform.loop.peel
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"scf.for">) {
    %peeled_loop, %remainder_loop = transform.loop.peel %arg0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.loop.pipeline
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"scf.for">) {
    %0 = transform.loop.pipeline %arg0 : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.promote_if_one_iteration
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.loop.promote_if_one_iteration %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.unroll
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.loop.unroll %arg0 {factor = 3 : i64} : !transform.any_op
    transform.yield
  }
}

// ----- transform.loop.unroll_and_jam
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.loop.unroll_and_jam %arg0 {factor = 2 : i64} : !transform.any_op
    transform.yield
  }
}

// ----- transform.match.operation_empty
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.operation_empty %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.match.operation_name
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.operation_name %arg0 ["name"] : !transform.any_op
    transform.yield
  }
}

// ----- transform.match.param.cmpi
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.param<i64>, %arg1: !transform.param<i64>) {
    transform.match.param.cmpi eq %arg0, %arg1 : !transform.param<i64>
    transform.yield
  }
}

// ----- transform.match.structured
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.match.structured failures(propagate) %arg0 : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.dim %arg1[except(-1)] {parallel} : !transform.any_op
      transform.match.structured.input %arg1[all] : !transform.any_op
      %1 = transform.match.structured.dim %arg1[-1] : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %1 : !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.body
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0:2 = transform.match.structured %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>) {
    ^bb0(%arg1: !transform.any_op):
      %1 = transform.match.structured.rank %arg1 : (!transform.any_op) -> !transform.param<i64>
      %2 = transform.param.constant 3 : i64 -> !transform.param<i64>
      transform.match.param.cmpi eq %1, %2 : !transform.param<i64>
      transform.match.structured.input %arg1[all] {projected_permutation} : !transform.any_op
      transform.match.structured.body %arg1 {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
      %3 = transform.match.structured.dim %arg1[-1] {reduction} : (!transform.any_op) -> !transform.param<i64>
      %4 = transform.match.structured.result %arg1[0] single : (!transform.any_op) -> !transform.any_op
      transform.match.structured.yield %4, %3 : !transform.any_op, !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.classify_contraction_dims
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %arg1 : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
    }
    transform.yield
  }
}

// ----- transform.match.structured.classify_convolution_dims
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %batch, %output_image, %output_channel, %filter_loop, %input_channel, %depth, %strides, %dilations = transform.match.structured.classify_convolution_dims %arg1 : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
    }
    transform.yield
  }
}

// ----- transform.match.structured.dim
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.match.structured failures(propagate) %arg0 : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.dim %arg1[except(-1)] {parallel} : !transform.any_op
      transform.match.structured.input %arg1[all] : !transform.any_op
      %1 = transform.match.structured.dim %arg1[-1] : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %1 : !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.elemental_bitwidth
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_value) {
    %0 = transform.match.structured.elemental_bitwidth %arg0 : (!transform.any_value) -> !transform.param<i64>
    transform.yield
  }
}

// ----- transform.match.structured.init
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.init %arg1[0] {projected_permutation} : !transform.any_op
    }
    transform.yield
  }
}

// ----- transform.match.structured.input
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.match.structured failures(propagate) %arg0 : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.dim %arg1[except(-1)] {parallel} : !transform.any_op
      transform.match.structured.input %arg1[all] : !transform.any_op
      %1 = transform.match.structured.dim %arg1[-1] : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %1 : !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.num_inits
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.num_inits %arg1 : (!transform.any_op) -> !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.num_inputs
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.num_inputs %arg1 : (!transform.any_op) -> !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.rank
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.rank %arg1 : (!transform.any_op) -> !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.result
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0:2 = transform.match.structured %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>) {
    ^bb0(%arg1: !transform.any_op):
      %1 = transform.match.structured.rank %arg1 : (!transform.any_op) -> !transform.param<i64>
      %2 = transform.param.constant 3 : i64 -> !transform.param<i64>
      transform.match.param.cmpi eq %1, %2 : !transform.param<i64>
      transform.match.structured.input %arg1[all] {projected_permutation} : !transform.any_op
      transform.match.structured.body %arg1 {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
      %3 = transform.match.structured.dim %arg1[-1] {reduction} : (!transform.any_op) -> !transform.param<i64>
      %4 = transform.match.structured.result %arg1[0] single : (!transform.any_op) -> !transform.any_op
      transform.match.structured.yield %4, %3 : !transform.any_op, !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.match.structured.yield
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.match.structured failures(propagate) %arg0 : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.dim %arg1[except(-1)] {parallel} : !transform.any_op
      transform.match.structured.input %arg1[all] : !transform.any_op
      %1 = transform.match.structured.dim %arg1[-1] : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %1 : !transform.param<i64>
    }
    transform.yield
  }
}

// ----- transform.memref.alloca_to_global
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"memref.alloca">) {
    %getGlobal, %global = transform.memref.alloca_to_global %arg0 : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.memref.erase_dead_alloc_and_stores
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.memref.erase_dead_alloc_and_stores %arg0 : (!transform.any_op) -> ()
    transform.yield
  }
}

// ----- transform.memref.make_loop_independent
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.memref.make_loop_independent %arg0 {num_loops = 1 : i64} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.memref.multibuffer
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"memref.alloc">) {
    %0 = transform.memref.multibuffer %arg0 {factor = 2 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.merge_handles
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op, %arg2: !transform.any_op) {
    %0 = transform.merge_handles deduplicate %arg0, %arg1, %arg2 : !transform.any_op
    transform.yield
  }
}

// ----- transform.named_sequence
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tidy(%arg0: !transform.any_op {transform.consumed}) -> !transform.any_op {
    %0 = transform.apply_registered_pass "canonicalize" to %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield %0 : !transform.any_op
  }
}

// ----- transform.num_associations
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.num_associations %arg0 : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}

// ----- transform.param.constant
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    %0 = transform.param.constant "c" -> !transform.any_param
    transform.yield
  }
}

// ----- transform.pdl_match
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.with_pdl_patterns %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      sequence %arg1 : !transform.any_op failures(propagate) {
      ^bb0(%arg2: !transform.any_op):
        %0 = pdl_match @none in %arg2 : (!transform.any_op) -> !transform.any_op
      }
    }
    transform.yield
  }
}

// ----- transform.print
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.print %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.replicate
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op) {
    %0 = transform.replicate num(%arg0) %arg1 : !transform.any_op, !transform.any_op
    transform.yield
  }
}

// ----- transform.scf.take_assumed_branch
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.scf.take_assumed_branch %arg0 : (!transform.any_op) -> ()
    transform.yield
  }
}

// ----- transform.select
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.select "name" in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.sequence
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.sequence %arg0 : !transform.any_op failures(suppress) {
    ^bb0(%arg1: !transform.any_op):
      %0 = get_parent_op %arg1 : (!transform.any_op) -> !transform.any_op
      annotate %arg1 "went_on" : !transform.any_op
    }
    transform.yield
  }
}

// ----- transform.split_handle
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0:2 = transform.split_handle %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.bufferize_to_allocation
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.continuous_tile_sizes
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %tile_sizes, %chunk_sizes = transform.structured.continuous_tile_sizes %arg0 {dimension = 0 : i64, target_size = 6 : i64} : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}

// ----- transform.structured.convert_conv2d_to_img2col
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %img2col_tensor, %transformed = transform.structured.convert_conv2d_to_img2col %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.convert_to_loops
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.convert_to_loops %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.decompose
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.decompose %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.decompose_interface
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.decompose_interface %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.decompose_winograd_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.decompose_winograd_op %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.eliminate_empty_tensors
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.structured.eliminate_empty_tensors %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.flatten_elementwise
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.flatten_elementwise %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.fuse
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %transformed, %loops:2 = transform.structured.fuse %arg0 tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.fuse_into_containing_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op) {
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %arg0 into %arg1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.generalize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.generalize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.gpu.map_copy_to_threads
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %forall_op, %tiled_op = transform.structured.gpu.map_copy_to_threads %arg0 total_num_threads = 1 desired_bit_alignment = 1 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.hoist_pad
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.hoist_pad %arg0 by 2 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.hoist_pad.build_packing_loop_nest
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op) {
    %0 = transform.structured.hoist_pad.build_packing_loop_nest %arg0 above %arg1 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.hoist_redundant_vector_broadcasts
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.hoist_redundant_vector_broadcasts %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.hoist_redundant_vector_transfers
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.hoist_redundant_vector_transfers %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.insert_slice_to_copy
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.insert_slice_to_copy %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.interchange
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.interchange %arg0 iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.linalg_copy_to_memref
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.linalg_copy_to_memref %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.lower_pack
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"linalg.pack">) {
    %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %arg0 : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// ----- transform.structured.lower_unpack
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.op<"linalg.unpack">) {
    %empty_op, %transpose_op, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %arg0 : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// ----- transform.structured.match
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.match in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.multitile_sizes
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %low_size, %high_size, %split_point = transform.structured.multitile_sizes %arg0 {dimension = 0 : i64, target_size = 3 : i64} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.pack
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.pack %arg0 packed_sizes = [0, 3] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.pack_greedily
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.pack_greedily %arg0 matmul_packed_sizes = [4, 2, 0] matmul_padded_sizes_next_multiple_of = [0, 0, 8] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.pack_transpose
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op, %arg1: !transform.any_op) {
    %packed_op, %pack_op, %un_pack_op = transform.structured.pack_transpose %arg0 with_compute_op(%arg1) inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.pad
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %padded, %pad, %copy = transform.structured.pad %arg0 {copy_back_op = "none", padding_dimensions = [0, 1, 2], padding_values = [0.000000e+00 : f32, 0.000000e+00 : f32, 0.000000e+00 : f32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.pad_tiling_interface
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %padded, %pad = transform.structured.pad_tiling_interface %arg0 to padding_sizes [4, 0, 4] pad_to_multiple_of {padding_values = [0.000000e+00 : f32, 0.000000e+00 : f32, 0.000000e+00 : f32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.promote
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.promote %arg0 {alignment = 16 : i64, operands_to_promote = [0, 2]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.promote_tensor
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_value) {
    %0 = transform.structured.promote_tensor to 1 : i64 %arg0 : !transform.any_value
    transform.yield
  }
}

// ----- transform.structured.replace
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.replace %arg0 {
      builtin.module {
      }
    } : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.rewrite_in_destination_passing_style
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.rewrite_in_destination_passing_style %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.scalarize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.scalarize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.specialize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.specialize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.split
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.split %arg0 after 3  {dimension = 0 : i64} : !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.split_reduction
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %arg0 {split_factor = 3 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.tile_reduction_using_for
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %arg0 by tile_sizes = [0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.tile_reduction_using_forall
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %fill_op, %split_op, %combining_op, %forall_op = transform.structured.tile_reduction_using_forall %arg0 by num_threads = [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.tile_using_for
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %arg0 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.tile_using_forall
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %tiled_op, %forall_op = transform.structured.tile_using_forall %arg0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// ----- transform.structured.transpose_conv2d
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.transpose_conv2d %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.transpose_matmul
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.transpose_matmul %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.vectorize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.structured.vectorize %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.vectorize_children_and_apply_patterns
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.vectorize_children_and_apply_patterns %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.structured.winograd_conv2d
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.structured.winograd_conv2d %arg0 {fmr = 0 : i32} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.tensor.make_loop_independent
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    %0 = transform.tensor.make_loop_independent %arg0 {num_loops = 1 : i64} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// ----- transform.tune.alternatives
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.tune.alternatives<"fixed"> selected_region = 0 {
      transform.verify %arg0 : !transform.any_op
    }
    transform.yield
  }
}

// ----- transform.tune.knob
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    %0 = transform.tune.knob<"open"> options = [0, 1] -> !transform.param<i64>
    transform.yield
  }
}

// ----- transform.type_conversion.tensor.cast_shape_dynamic_dims
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.type_conversion.tensor.cast_shape_dynamic_dims
    transform.yield
  }
}

// ----- transform.verify
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.verify %arg0 : !transform.any_op
    transform.yield
  }
}

// ----- transform.with_pdl_patterns
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example(%arg0: !transform.any_op) {
    transform.with_pdl_patterns %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      sequence %arg1 : !transform.any_op failures(propagate) {
      ^bb0(%arg2: !transform.any_op):
        %0 = pdl_match @none in %arg2 : (!transform.any_op) -> !transform.any_op
      }
    }
    transform.yield
  }
}

// ----- transform.yield
module attributes {transform.with_named_sequence} {
  transform.named_sequence @example() {
    transform.yield
  }
}

// ----- ub.poison
func.func @example() -> f32 {
  %0 = ub.poison : f32
  return %0 : f32
}

// ----- ub.unreachable
func.func @never() {
  ub.unreachable
}

// ----- vector.bitcast
func.func @example(%arg0: vector<2xf32>) -> vector<8xi8> {
  %0 = vector.bitcast %arg0 : vector<2xf32> to vector<8xi8>
  return %0 : vector<8xi8>
}

// ----- vector.broadcast
func.func @example(%arg0: f32) -> vector<1xf32> {
  %0 = vector.broadcast %arg0 : f32 to vector<1xf32>
  return %0 : vector<1xf32>
}

// ----- vector.compressstore
func.func @example(%arg0: memref<?xf64>, %arg1: index, %arg2: vector<2xi1>, %arg3: vector<2xf64>) {
  vector.compressstore %arg0[%arg1], %arg2, %arg3 {alignment = 8 : i64} : memref<?xf64>, vector<2xi1>, vector<2xf64>
  return
}

// ----- vector.constant_mask
func.func @example() -> vector<4xi1> {
  %0 = vector.constant_mask [4] : vector<4xi1>
  return %0 : vector<4xi1>
}

// ----- vector.contract
func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32) -> f32 {
  %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xf32>, vector<4xf32> into f32
  return %0 : f32
}

// ----- vector.create_mask
func.func @example(%arg0: index) -> vector<4xi1> {
  %0 = vector.create_mask %arg0 : vector<4xi1>
  return %0 : vector<4xi1>
}

// ----- vector.deinterleave
func.func @example(%arg0: vector<4xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %res1, %res2 = vector.deinterleave %arg0 : vector<4xf32> -> vector<2xf32>
  return %res1, %res2 : vector<2xf32>, vector<2xf32>
}

// ----- vector.expandload
func.func @example(%arg0: memref<?xf64>, %arg1: index, %arg2: vector<2xi1>, %arg3: vector<2xf64>) -> vector<2xf64> {
  %0 = vector.expandload %arg0[%arg1], %arg2, %arg3 : memref<?xf64>, vector<2xi1>, vector<2xf64> into vector<2xf64>
  return %0 : vector<2xf64>
}

// ----- vector.extract
func.func @example(%arg0: vector<4xi32>) -> i32 {
  %0 = vector.extract %arg0[2] : i32 from vector<4xi32>
  return %0 : i32
}

// ----- vector.extract_strided_slice
func.func @example(%arg0: vector<3xi32>) -> vector<1xi32> {
  %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [1], strides = [1]} : vector<3xi32> to vector<1xi32>
  return %0 : vector<1xi32>
}

// ----- vector.fma
func.func @example(%arg0: vector<2xf32>, %arg1: vector<2xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.fma %arg0, %arg1, %arg2 : vector<2xf32>
  return %0 : vector<2xf32>
}

// ----- vector.from_elements
func.func @example(%arg0: f32, %arg1: f32) -> vector<2xf32> {
  %0 = vector.from_elements %arg0, %arg1 : vector<2xf32>
  return %0 : vector<2xf32>
}

// ----- vector.gather
func.func @example(%arg0: memref<?xi8>, %arg1: index, %arg2: vector<4xindex>, %arg3: vector<4xi1>, %arg4: vector<4xi8>) -> vector<4xi8> {
  %0 = vector.gather %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return %0 : vector<4xi8>
}

// ----- vector.insert
func.func @example(%arg0: f32, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.insert %arg0, %arg1 [1] : f32 into vector<2xf32>
  return %0 : vector<2xf32>
}

// ----- vector.insert_strided_slice
func.func @example(%arg0: vector<5xf32>, %arg1: vector<5xf32>) -> vector<5xf32> {
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [0], strides = [1]} : vector<5xf32> into vector<5xf32>
  return %0 : vector<5xf32>
}

// ----- vector.interleave
func.func @example(%arg0: vector<3xf32>, %arg1: vector<3xf32>) -> vector<6xf32> {
  %0 = vector.interleave %arg0, %arg1 : vector<3xf32> -> vector<6xf32>
  return %0 : vector<6xf32>
}

// ----- vector.load
func.func @example(%arg0: memref<?xi32>, %arg1: index) -> vector<4xi32> {
  %0 = vector.load %arg0[%arg1] : memref<?xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// ----- vector.mask
func.func @example(%arg0: vector<2xi1>, %arg1: vector<2xi8>) -> i8 {
  %0 = vector.mask %arg0 { vector.reduction <or>, %arg1 : vector<2xi8> into i8 } : vector<2xi1> -> i8
  return %0 : i8
}

// ----- vector.maskedload
func.func @example(%arg0: memref<?xi8>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xi8>) -> vector<4xi8> {
  %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return %0 : vector<4xi8>
}

// ----- vector.maskedstore
func.func @example(%arg0: memref<?xi8>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xi8>) {
  vector.maskedstore %arg0[%arg1], %arg2, %arg3 : memref<?xi8>, vector<4xi1>, vector<4xi8>
  return
}

// ----- vector.multi_reduction
func.func @example(%arg0: vector<5x7xi32>, %arg1: vector<5xi32>) -> vector<5xi32> {
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<5x7xi32> to vector<5xi32>
  return %0 : vector<5xi32>
}

// ----- vector.outerproduct
func.func @example(%arg0: vector<2xf32>, %arg1: vector<3xf32>) -> vector<2x3xf32> {
  %0 = vector.outerproduct %arg0, %arg1 : vector<2xf32>, vector<3xf32>
  return %0 : vector<2x3xf32>
}

// ----- vector.print
func.func @example(%arg0: index) {
  vector.print %arg0 : index
  return
}

// ----- vector.reduction
func.func @example(%arg0: vector<4xf32>) -> f32 {
  %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
  return %0 : f32
}

// ----- vector.scalable.extract
func.func @example(%arg0: vector<[4]xi8>) -> vector<2xi8> {
  %0 = vector.scalable.extract %arg0[2] : vector<2xi8> from vector<[4]xi8>
  return %0 : vector<2xi8>
}

// ----- vector.scalable.insert
func.func @example(%arg0: vector<2xi8>, %arg1: vector<[4]xi8>) -> vector<[4]xi8> {
  %0 = vector.scalable.insert %arg0, %arg1[2] : vector<2xi8> into vector<[4]xi8>
  return %0 : vector<[4]xi8>
}

// ----- vector.scan
func.func @example(%arg0: vector<2x3xf32>, %arg1: vector<2xf32>) -> (vector<2x3xf32>, vector<2xf32>) {
  %dest, %accumulated_value = vector.scan <mul>, %arg0, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<2x3xf32>, vector<2xf32>
  return %dest, %accumulated_value : vector<2x3xf32>, vector<2xf32>
}

// ----- vector.scatter
func.func @example(%arg0: memref<?xf64>, %arg1: index, %arg2: vector<2xi32>, %arg3: vector<2xi1>, %arg4: vector<2xf64>) {
  vector.scatter %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xf64>, vector<2xi32>, vector<2xi1>, vector<2xf64>
  return
}

// ----- vector.shape_cast
func.func @example(%arg0: vector<2x4xf32>) -> vector<8xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x4xf32> to vector<8xf32>
  return %0 : vector<8xf32>
}

// ----- vector.shuffle
func.func @example(%arg0: vector<2xf32>, %arg1: vector<4xf32>) -> vector<2xf32> {
  %0 = vector.shuffle %arg0, %arg1 [5, 1] : vector<2xf32>, vector<4xf32>
  return %0 : vector<2xf32>
}

// ----- vector.step
func.func @example() -> vector<4xindex> {
  %0 = vector.step : vector<4xindex>
  return %0 : vector<4xindex>
}

// ----- vector.store
func.func @example(%arg0: vector<1xf32>, %arg1: memref<?xf32>, %arg2: index) {
  vector.store %arg0, %arg1[%arg2] : memref<?xf32>, vector<1xf32>
  return
}

// ----- vector.to_elements
func.func @example(%arg0: vector<3xi8>) -> (i8, i8, i8) {
  %0:3 = vector.to_elements %arg0 : vector<3xi8>
  return %0#0, %0#1, %0#2 : i8, i8, i8
}

// ----- vector.transfer_read
func.func @example(%arg0: tensor<8xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %arg0[%arg1], %arg2 : tensor<8xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// ----- vector.transfer_write
func.func @example(%arg0: vector<4xf32>, %arg1: memref<6xf32>, %arg2: index) {
  vector.transfer_write %arg0, %arg1[%arg2] : vector<4xf32>, memref<6xf32>
  return
}

// ----- vector.transpose
func.func @example(%arg0: vector<2x3xf32>) -> vector<3x2xf32> {
  %0 = vector.transpose %arg0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %0 : vector<3x2xf32>
}

// ----- vector.type_cast
func.func @example(%arg0: memref<2xvector<2x3xi1>>) -> memref<2x2xvector<3xi1>> {
  %0 = vector.type_cast %arg0 : memref<2xvector<2x3xi1>> to memref<2x2xvector<3xi1>>
  return %0 : memref<2x2xvector<3xi1>>
}

// ----- vector.vscale
func.func @example() -> index {
  %vscale = vector.vscale
  return %vscale : index
}

// ----- vector.yield
func.func @example(%arg0: vector<4xi1>, %arg1: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.mask %arg0 { vector.yield %arg1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}
