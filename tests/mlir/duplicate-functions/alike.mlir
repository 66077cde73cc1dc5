// RUN: --duplicate-function-elimination
func.func private @declared()
func.func private @also_declared()
func.func @square(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}
func.func @again(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}
func.func private @hidden(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}
func.func @double(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  return %0 : i8
}
func.func @user(%x: i8) -> (i8, (i8) -> i8) attributes {my.related = [{to = @again}]} {
  %0 = call @again(%x) : (i8) -> i8
  %1 = constant @again : (i8) -> i8
  return %0, %1 : i8, (i8) -> i8
}
