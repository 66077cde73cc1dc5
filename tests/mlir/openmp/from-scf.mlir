// RUN: --convert-scf-to-openmp=num-threads=4
func.func @a(%n: index, %m: memref<?x?xf32>, %z: f32, %i: i32) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%x, %y) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%n) step (%c1) {
    memref.store %z, %m[%x, %k] : memref<?x?xf32>
    }
  } {foo}
  %r:2 = scf.parallel (%x) = (%c0) to (%n) step (%c1) init(%z, %i) -> (f32, i32) {
    %v = memref.load %m[%x, %x] : memref<?x?xf32>
    scf.reduce(%v, %i : f32, i32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      %c = arith.cmpi slt, %a, %b : i32
      %s = arith.select %c, %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  return %r#0, %r#1 : f32, i32
}
