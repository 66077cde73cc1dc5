// RUN: --control-flow-sink
func.func private @log(i32)

// A load would move past a store, and a loop may run its body many times.
func.func @stays(%c: i1, %cell: memref<i32>, %n: i32, %bound: index) {
  %read = memref.load %cell[] : memref<i32>
  memref.store %n, %cell[] : memref<i32>
  scf.if %c {
    func.call @log(%read) : (i32) -> ()
  }
  %square = arith.muli %n, %n : i32
  scf.for %i = %bound to %bound step %bound {
    func.call @log(%square) : (i32) -> ()
  }
  return
}

// A chain sinks whole, into the one case that uses it.
func.func @chain(%which: index, %n: i32) {
  %sum = arith.addi %n, %n : i32
  %square = arith.muli %sum, %sum : i32
  scf.index_switch %which
  case 3 {
    func.call @log(%square) : (i32) -> ()
    scf.yield
  }
  default {
  }
  return
}
