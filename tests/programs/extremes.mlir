// Lowerings at the ends of the range. `@main` counts the answers that equal those of exact arithmetic.
// RESULT: 20
// TO LLVM: builtin.module(convert-math-to-funcs,arith-expand,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)

func.func @ceil(%n: index, %m: index) -> index {
  %0 = index.ceildivs %n, %m
  return %0 : index
}

func.func @floor(%n: index, %m: index) -> index {
  %0 = index.floordivs %n, %m
  return %0 : index
}

func.func @power(%n: index, %m: index) -> index {
  %base = index.casts %n : index to i64
  %exponent = index.casts %m : index to i64
  %power = math.ipowi %base, %exponent : i64
  %0 = index.casts %power : i64 to index
  return %0 : index
}

func.func @tiles(%n: index, %unused: index) -> index {
  %0 = affine.apply affine_map<()[n] -> (n ceildiv 6)>()[%n]
  return %0 : index
}

func.func @pick(%n: index, %unused: index) -> index {
  %0 = scf.index_switch %n -> index
  case 1 {
    %one = index.constant 10
    scf.yield %one : index
  }
  default {
    %other = index.constant 20
    scf.yield %other : index
  }
  return %0 : index
}

// The counter would pass 127 after the last of the 19 iterations.
func.func @trips() -> index {
  %low = arith.constant 0 : i8
  %high = arith.constant 127 : i8
  %step = arith.constant 7 : i8
  %none = index.constant 0
  %one = index.constant 1
  %0 = scf.for %i = %low to %high step %step iter_args(%so_far = %none) -> index : i8 {
    %more = index.add %so_far, %one
    scf.yield %more : index
  }
  return %0 : index
}

// The bits of the greater, and of the lesser with the operands swapped.
func.func @zeros(%a: f64, %b: f64) -> (index, index) {
  %greater = arith.maximumf %a, %b : f64
  %lesser = arith.minimumf %b, %a : f64
  %greater_bits = arith.bitcast %greater : f64 to i64
  %lesser_bits = arith.bitcast %lesser : f64 to i64
  %0 = index.casts %greater_bits : i64 to index
  %1 = index.casts %lesser_bits : i64 to index
  return %0, %1 : index, index
}

func.func @count(%so_far: i64, %got: index, %want: index) -> i64 {
  %is_right = index.cmp eq(%got, %want)
  %more = arith.extui %is_right : i1 to i64
  %0 = arith.addi %so_far, %more : i64
  return %0 : i64
}

func.func @main() -> i64 {
  %n0 = arith.constant 0 : i64
  %a0 = index.constant -9223372036854775808
  %b0 = index.constant 7
  %want0 = index.constant -1317624576693539401
  %got0 = call @ceil(%a0, %b0) : (index, index) -> index
  %n1 = call @count(%n0, %got0, %want0) : (i64, index, index) -> i64
  %a1 = index.constant 9223372036854775807
  %b1 = index.constant -1
  %want1 = index.constant -9223372036854775807
  %got1 = call @ceil(%a1, %b1) : (index, index) -> index
  %n2 = call @count(%n1, %got1, %want1) : (i64, index, index) -> i64
  %a2 = index.constant -7
  %b2 = index.constant 2
  %want2 = index.constant -3
  %got2 = call @ceil(%a2, %b2) : (index, index) -> index
  %n3 = call @count(%n2, %got2, %want2) : (i64, index, index) -> i64
  %a3 = index.constant 7
  %b3 = index.constant -2
  %want3 = index.constant -3
  %got3 = call @ceil(%a3, %b3) : (index, index) -> index
  %n4 = call @count(%n3, %got3, %want3) : (i64, index, index) -> i64
  %a4 = index.constant -9223372036854775808
  %b4 = index.constant -3
  %want4 = index.constant 3074457345618258603
  %got4 = call @ceil(%a4, %b4) : (index, index) -> index
  %n5 = call @count(%n4, %got4, %want4) : (i64, index, index) -> i64
  %a5 = index.constant -9223372036854775807
  %b5 = index.constant -1
  %want5 = index.constant 9223372036854775807
  %got5 = call @floor(%a5, %b5) : (index, index) -> index
  %n6 = call @count(%n5, %got5, %want5) : (i64, index, index) -> i64
  %a6 = index.constant -9223372036854775808
  %b6 = index.constant 7
  %want6 = index.constant -1317624576693539402
  %got6 = call @floor(%a6, %b6) : (index, index) -> index
  %n7 = call @count(%n6, %got6, %want6) : (i64, index, index) -> i64
  %a7 = index.constant 7
  %b7 = index.constant -2
  %want7 = index.constant -4
  %got7 = call @floor(%a7, %b7) : (index, index) -> index
  %n8 = call @count(%n7, %got7, %want7) : (i64, index, index) -> i64
  %a8 = index.constant -7
  %b8 = index.constant -2
  %want8 = index.constant 3
  %got8 = call @floor(%a8, %b8) : (index, index) -> index
  %n9 = call @count(%n8, %got8, %want8) : (i64, index, index) -> i64
  %a9 = index.constant -3
  %b9 = index.constant 5
  %want9 = index.constant -243
  %got9 = call @power(%a9, %b9) : (index, index) -> index
  %n10 = call @count(%n9, %got9, %want9) : (i64, index, index) -> i64
  %a10 = index.constant -1
  %b10 = index.constant -3
  %want10 = index.constant -1
  %got10 = call @power(%a10, %b10) : (index, index) -> index
  %n11 = call @count(%n10, %got10, %want10) : (i64, index, index) -> i64
  %a11 = index.constant 2
  %b11 = index.constant -1
  %want11 = index.constant 0
  %got11 = call @power(%a11, %b11) : (index, index) -> index
  %n12 = call @count(%n11, %got11, %want11) : (i64, index, index) -> i64
  %a12 = index.constant -9223372036854775808
  %b12 = index.constant 0
  %want12 = index.constant -1537228672809129301
  %got12 = call @tiles(%a12, %b12) : (index, index) -> index
  %n13 = call @count(%n12, %got12, %want12) : (i64, index, index) -> i64
  %a13 = index.constant -7
  %b13 = index.constant 0
  %want13 = index.constant -1
  %got13 = call @tiles(%a13, %b13) : (index, index) -> index
  %n14 = call @count(%n13, %got13, %want13) : (i64, index, index) -> i64
  %a14 = index.constant 9223372036854775807
  %b14 = index.constant 0
  %want14 = index.constant 1537228672809129302
  %got14 = call @tiles(%a14, %b14) : (index, index) -> index
  %n15 = call @count(%n14, %got14, %want14) : (i64, index, index) -> i64
  %a15 = index.constant 4294967297
  %b15 = index.constant 0
  %want15 = index.constant 20
  %got15 = call @pick(%a15, %b15) : (index, index) -> index
  %n16 = call @count(%n15, %got15, %want15) : (i64, index, index) -> i64
  %a16 = index.constant 1
  %b16 = index.constant 0
  %want16 = index.constant 10
  %got16 = call @pick(%a16, %b16) : (index, index) -> index
  %n17 = call @count(%n16, %got16, %want16) : (i64, index, index) -> i64
  %nineteen = index.constant 19
  %trips = call @trips() : () -> index
  %n18 = call @count(%n17, %trips, %nineteen) : (i64, index, index) -> i64
  %plus = arith.constant 0.0 : f64
  %minus = arith.constant -0.0 : f64
  %no_bit = index.constant 0
  %sign_bit = index.constant -9223372036854775808
  %greater, %lesser = call @zeros(%plus, %minus) : (f64, f64) -> (index, index)
  %n19 = call @count(%n18, %greater, %no_bit) : (i64, index, index) -> i64
  %n20 = call @count(%n19, %lesser, %sign_bit) : (i64, index, index) -> i64
  return %n20 : i64
}
