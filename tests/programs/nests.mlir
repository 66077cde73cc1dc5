// Loop nests whose results show any change in the order of dependent iterations. `main` returns a hash of them all.
//
// PIPELINE: affine-loop-tile{tile-size=2}
// PIPELINE: affine-loop-tile{tile-sizes=5,3,2},canonicalize,lower-affine
// PIPELINE: affine-loop-tile{tile-size=4 separate}
// PIPELINE: affine-loop-unroll
// PIPELINE: affine-loop-unroll{unroll-factor=3},canonicalize,lower-affine
// PIPELINE: affine-loop-unroll{unroll-factor=-1 unroll-num-reps=2},canonicalize
// PIPELINE: affine-loop-invariant-code-motion
// PIPELINE: affine-loop-tile{tile-size=4},affine-loop-unroll{unroll-factor=2},affine-loop-invariant-code-motion

!grid = memref<13x11xi64>

func.func @mix(%hash: i64, %value: i64) -> i64 {
  %factor = arith.constant 1099511628211 : i64
  %0 = arith.xori %hash, %value : i64
  %1 = arith.muli %0, %factor : i64
  return %1 : i64
}

func.func @hash(%seed: i64, %grid: !grid) -> i64 {
  %0 = affine.for %i = 0 to 143 iter_args(%hash = %seed) -> i64 {
    %element = affine.load %grid[%i floordiv 11, %i mod 11] : !grid
    %next = func.call @mix(%hash, %element) : (i64, i64) -> i64
    affine.yield %next : i64
  }
  return %0 : i64
}

func.func @number(%grid: !grid) {
  affine.for %i = 0 to 13 {
    affine.for %j = 0 to 11 {
      %position = affine.linearize_index [%i, %j] by (13, 11) : index
      %value = arith.index_cast %position : index to i64
      affine.store %value, %grid[%i, %j] : !grid
    }
  }
  return
}

// Each sum keeps its order under tiling.
func.func @product(%in: !grid, %out: !grid, %n: index) {
  affine.for %i = 0 to 13 {
    affine.for %j = 0 to %n {
      affine.for %k = 1 to 11 step 2 {
        %a = affine.load %in[%i, %k] : !grid
        %b = affine.load %in[%k, %j] : !grid
        %c = affine.load %out[%i, %j] : !grid
        %0 = arith.muli %a, %c : i64
        %1 = arith.addi %0, %b : i64
        affine.store %1, %out[%i, %j] : !grid
      }
    }
  }
  return
}

// Dependences of (1, 0) and (0, 1), which tiling respects.
func.func @wavefront(%grid: !grid, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to 11 {
      %up = affine.load %grid[%i - 1, %j] : !grid
      %left = affine.load %grid[%i, %j - 1] : !grid
      %0 = arith.subi %up, %left : i64
      %1 = arith.addi %0, %up : i64
      affine.store %1, %grid[%i, %j] : !grid
    }
  }
  return
}

// A dependence of (1, -1), which tiling would reverse: once between affine accesses, once between plain ones.
func.func @diagonal(%grid: !grid) {
  affine.for %i = 1 to 13 {
    affine.for %j = 0 to 10 {
      %0 = affine.load %grid[%i - 1, %j + 1] : !grid
      %1 = affine.load %grid[%i, %j] : !grid
      %2 = arith.addi %0, %1 : i64
      affine.store %2, %grid[%i, %j] : !grid
    }
  }
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 12 {
    affine.for %j = 1 to 11 {
      %below = arith.addi %i, %c1 : index
      %before = arith.subi %j, %c1 : index
      %0 = memref.load %grid[%below, %before] : !grid
      memref.store %0, %grid[%i, %j] : !grid
    }
  }
  return
}

// The inner loop's bounds cross, and its store to row 12 is invariant but must not always run.
func.func @triangle(%grid: !grid, %marks: !grid) {
  %mark = arith.constant -5 : i64
  affine.for %i = 0 to 11 {
    affine.for %j = affine_map<(i) -> (i + 4)>(%i) to 11 {
      %0 = affine.load %grid[%i, %j] : !grid
      %1 = arith.addi %0, %0 : i64
      affine.store %1, %grid[%i, %j] : !grid
      affine.store %mark, %marks[12, %i] : !grid
    }
  }
  return
}

// Each iteration fills %scratch before it reads it, and the last one's values stay there.
func.func @through_scratch(%grid: !grid, %scratch: !grid) {
  affine.for %i = 0 to 13 {
    affine.for %j = 0 to 11 {
      affine.for %k = 0 to 3 {
        %0 = affine.load %grid[%i, %j] : !grid
        %1 = arith.index_cast %k : index to i64
        %2 = arith.addi %0, %1 : i64
        affine.store %2, %scratch[0, %k] : !grid
      }
      affine.for %k = 0 to 3 {
        %0 = affine.load %scratch[0, %k] : !grid
        %1 = affine.load %grid[%i, %j] : !grid
        %2 = arith.xori %0, %1 : i64
        %3 = arith.addi %2, %0 : i64
        affine.store %3, %grid[%i, %j] : !grid
      }
    }
  }
  return
}

// Carried values that start equal and change places.
func.func @fibonacci(%n: index) -> i64 {
  %one = arith.constant 1 : i64
  %0:2 = affine.for %i = 2 to %n iter_args(%a = %one, %b = %one) -> (i64, i64) {
    %sum = arith.addi %a, %b : i64
    affine.yield %b, %sum : i64, i64
  }
  return %0#1 : i64
}

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c12 = arith.constant 12 : index
  %seed = arith.constant 7 : i64
  %a = memref.alloca() : !grid
  %b = memref.alloca() : !grid
  %all = scf.for %n = %c0 to %c12 step %c1 iter_args(%hash = %seed) -> i64 {
    func.call @number(%a) : (!grid) -> ()
    func.call @number(%b) : (!grid) -> ()
    func.call @product(%a, %b, %n) : (!grid, !grid, index) -> ()
    func.call @wavefront(%a, %n) : (!grid, index) -> ()
    func.call @diagonal(%a) : (!grid) -> ()
    func.call @triangle(%a, %b) : (!grid, !grid) -> ()
    func.call @through_scratch(%a, %b) : (!grid, !grid) -> ()
    %0 = func.call @fibonacci(%n) : (index) -> i64
    %1 = func.call @mix(%hash, %0) : (i64, i64) -> i64
    %2 = func.call @hash(%1, %a) : (i64, !grid) -> i64
    %3 = func.call @hash(%2, %b) : (i64, !grid) -> i64
    scf.yield %3 : i64
  }
  return %all : i64
}
