// RUN: --pass-pipeline='builtin.module(func.func(canonicalize),builtin.module(canonicalize))'

memref.global "private" constant @primes : memref<2x2xi32> = dense<[[2, 3], [5, 7]]>
memref.global "private" constant @halves : memref<8xf32> = dense<0.5>
memref.global "private" @counters : memref<2xi32> = dense<[1, 2]>

func.func @elements(%i: index) -> (i32, i32, f32, i32) {
  %primes = memref.get_global @primes : memref<2x2xi32>
  %halves = memref.get_global @halves : memref<8xf32>
  %counters = memref.get_global @counters : memref<2xi32>
  %five = affine.load %primes[1, 0] : memref<2x2xi32>
  %any = affine.load %primes[1, %i] : memref<2x2xi32>
  %half = affine.load %halves[%i] : memref<8xf32>
  %written = affine.load %counters[0] : memref<2xi32>
  return %five, %any, %half, %written : i32, i32, f32, i32
}

// The nearest table counts.
module @inner {
  memref.global "private" constant @primes : memref<2x2xi32> = dense<[[11, 13], [17, 19]]>
  func.func @shadowed() -> i32 {
    %primes = memref.get_global @primes : memref<2x2xi32>
    %seventeen = affine.load %primes[1, 0] : memref<2x2xi32>
    return %seventeen : i32
  }
}
