// RUN: --affine-loop-invariant-code-motion
func.func private @make() -> memref<1xi32>
func.func private @keep(memref<1xi32>)

func.func @given_two_buffers(%a: memref<1xi32>, %b: memref<1xi32>) {
  affine.for %i = 0 to 10 {
    %v = affine.load %a[0] : memref<1xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %b[0] : memref<1xi32>
  }
  return
}
func.func @main() {
  %a = memref.alloc() : memref<1xi32>
  %b = memref.alloc() : memref<1xi32>
  call @given_two_buffers(%a, %b) : (memref<1xi32>, memref<1xi32>) -> ()
  call @given_two_buffers(%b, %a) : (memref<1xi32>, memref<1xi32>) -> ()
  return
}

func.func @escapes_only_afterwards() {
  %own = memref.alloc() : memref<1xi32>
  %made = call @make() : () -> memref<1xi32>
  affine.for %i = 0 to 10 {
    %v = affine.load %own[0] : memref<1xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %made[0] : memref<1xi32>
  }
  call @keep(%own) : (memref<1xi32>) -> ()
  return
}

// The element exists whether or not the loop runs.
func.func @load_in_bounds(%m: memref<4xi32>, %out: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %m[3] : memref<4xi32>
    affine.store %v, %out[%i] : memref<?xi32>
  }
  return
}
