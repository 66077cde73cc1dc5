// Edit the IR or the pipeline: it runs as you type.
// Pick a step to see what that pass did.
func.func @scale(%data: memref<64xi32>, %k: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %size = arith.muli %c8, %c8 : index
  scf.for %i = %c0 to %size step %c1 {
    %x = memref.load %data[%i] : memref<64xi32>
    %gain = arith.muli %k, %k : i32
    %bias = arith.muli %k, %k : i32
    %y = arith.muli %x, %gain : i32
    %z = arith.addi %y, %bias : i32
    %out = arith.addi %z, %zero : i32
    memref.store %out, %data[%i] : memref<64xi32>
  }
  return
}

func.func private @unused(%a: i32) -> i32 {
  return %a : i32
}
