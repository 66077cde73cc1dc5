// RUN: --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" --buffer-deallocation-pipeline=private-function-dynamic-ownership
// Odd trips make a new tensor and even ones keep the old, so which buffer to free is known only at run time.
func.func private @last_odd(%start: tensor<2xi32>, %n: i32) -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = scf.for %i = %zero to %n step %one iter_args(%old = %start) -> tensor<2xi32> : i32 {
    %is_odd = arith.trunci %i : i32 to i1
    %next = scf.if %is_odd -> tensor<2xi32> {
      %new = tensor.from_elements %i, %n : tensor<2xi32>
      scf.yield %new : tensor<2xi32>
    } else {
      scf.yield %old : tensor<2xi32>
    }
    scf.yield %next : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %start = tensor.from_elements %seven, %one : tensor<2xi32>
  %same = call @last_odd(%start, %one) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %other = call @last_odd(%same, %seven) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %v = tensor.extract %other[%c0] : tensor<2xi32>
  return %v : i32
}
