// RUN: --affine-loop-invariant-code-motion
// DIFFERS: hoist-aliased-access
// Each loop stores to what it loads, so all of them stay as they are.
memref.global @cell : memref<1xi32> = dense<1>
func.func private @same(memref<1xi32>) -> memref<1xi32>
func.func private @keep(memref<1xi32>)
func.func private @poke()

func.func @returned_by_call(%other: memref<1xi32>) {
  %cell = memref.get_global @cell : memref<1xi32>
  %m = call @same(%other) : (memref<1xi32>) -> memref<1xi32>
  affine.for %i = 0 to 10 {
    %v = affine.load %cell[0] : memref<1xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %m[0] : memref<1xi32>
  }
  return
}

func.func @given_one_buffer_twice(%a: memref<1xi32>, %b: memref<1xi32>) {
  affine.for %i = 0 to 10 {
    %v = affine.load %a[0] : memref<1xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %b[0] : memref<1xi32>
  }
  return
}
func.func @passes_on(%a: memref<1xi32>, %b: memref<1xi32>) {
  call @given_one_buffer_twice(%a, %b) : (memref<1xi32>, memref<1xi32>) -> ()
  return
}

func.func @given_the_global(%a: memref<1xi32>) {
  %cell = memref.get_global @cell : memref<1xi32>
  affine.for %i = 0 to 10 {
    %v = affine.load %cell[0] : memref<1xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %a[0] : memref<1xi32>
  }
  return
}

func.func @main() {
  %m = memref.alloc() : memref<1x1xi32>
  %a = memref.collapse_shape %m [[0, 1]] : memref<1x1xi32> into memref<1xi32>
  %b = memref.reinterpret_cast %m to offset: [0], sizes: [1], strides: [1] : memref<1x1xi32> to memref<1xi32>
  call @passes_on(%a, %b) : (memref<1xi32>, memref<1xi32>) -> ()
  %cell = memref.get_global @cell : memref<1xi32>
  call @given_the_global(%cell) : (memref<1xi32>) -> ()
  return
}

func.func @kept_by_earlier_call(%out: memref<10xi32>) {
  %m = memref.alloc() : memref<1xi32>
  call @keep(%m) : (memref<1xi32>) -> ()
  affine.for %i = 0 to 10 {
    %v = affine.load %m[0] : memref<1xi32>
    func.call @poke() : () -> ()
    affine.store %v, %out[%i] : memref<10xi32>
  }
  return
}
