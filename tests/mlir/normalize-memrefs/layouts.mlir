// RUN: --normalize-memrefs --mlir-print-local-scope
!tiled = memref<12xi8, affine_map<(i) -> (i floordiv 3, i mod 3)>>
!padded = memref<2x5xi8, strided<[7, 1], offset: 3>>
!open = memref<4x?xi8, affine_map<(i, j) -> (i, j floordiv 8, j mod 8)>>
func.func private @outside(!tiled) -> !tiled

func.func @through_calls(%t: !tiled, %i: index) -> !tiled {
  %next = call @outside(%t) : (!tiled) -> !tiled
  %0 = memref.load %next[%i] : !tiled
  %room = memref.alloca() : !padded
  affine.for %j = 0 to 4 {
    affine.store %0, %room[1, %j + 1] : !padded
  }
  return %next : !tiled
}

func.func @dynamic_tiles(%n: index, %x: i8) {
  %m = memref.alloc(%n) : !open
  affine.for %j = 0 to 4 {
    affine.store %x, %m[%j, %j] : !open
  }
  memref.dealloc %m : !open
  return
}

func.func @view(%m: memref<32xi8>, %i: index) -> i8 {
  %view = memref.reinterpret_cast %m to offset: [3], sizes: [2, 5], strides: [7, 1] : memref<32xi8> to !padded
  %0 = memref.load %view[%i, %i] : !padded
  return %0 : i8
}

func.func @copies(%p: !padded) {
  memref.copy %p, %p : !padded to !padded
  return
}

func.func @stays_for_its_callee(%p: !padded) {
  call @copies(%p) : (!padded) -> ()
  return
}
