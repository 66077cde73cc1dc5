// RUN: --mlir-print-op-on-diagnostic=false --split-input-file
func.func @loaded_index(%m: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %j = affine.load %m[%i] : memref<4xindex>
    %k = affine.load %m[%j] : memref<4xindex>
  }
  return
}

// -----

func.func @counter_as_symbol() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----

func.func @counter_as_symbol_of_apply() {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<()[n] -> (n + 1)>()[%i]
  }
  return
}

// -----

func.func @product_of_counters() {
  affine.for %i = 0 to 4 {
    %0 = arith.muli %i, %i : index
    affine.if affine_set<(i) : (i == 0)>(%0) {
    }
  }
  return
}

// -----

func.func @size_that_varies() {
  affine.for %i = 1 to 4 {
    %m = memref.alloc(%i) : memref<?xi8>
    %c0 = arith.constant 0 : index
    %n = memref.dim %m, %c0 : memref<?xi8>
    affine.for %j = 0 to %n {
    }
  }
  return
}

// -----

func.func @fixed_inside_a_loop(%a: index) {
  affine.for %i = 0 to 4 {
    %square = arith.muli %a, %a : index
    %m = memref.alloc(%square) : memref<?xi8>
    %c0 = arith.constant 0 : index
    %n = memref.dim %m, %c0 : memref<?xi8>
    affine.for %j = %square to %n {
    }
  }
  return
}
