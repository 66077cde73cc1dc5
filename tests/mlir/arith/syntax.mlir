// RUN:
func.func @flags(%a: i8, %x: f32, %s: f8E8M0FNU, %n: f4E2M1FN) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> : i8
  %1 = arith.shrui %a, %a exact : i8
  %2 = arith.trunci %a overflow<nuw> : i8 to i2
  %3 = arith.mulf %x, %x fastmath<nsz,nnan> : f32
  %4 = arith.negf %x fastmath<none> : f32
  %5 = arith.truncf %x upward fastmath<none> : f32 to f16
  %6 = arith.scaling_extf %n, %s : f4E2M1FN, f8E8M0FNU to f32
  %7 = arith.cmpf uno, %x, %x fastmath<fast> : f32
  return
}

func.func @names(%m: vector<2xi1>, %v: vector<2xi8>) {
  %0 = arith.constant -3 : i8
  %1 = arith.constant 9 : index
  %2 = arith.constant 1 : i1
  %3 = arith.constant 0.5 : bf16
  %4:2 = arith.addui_extended %0, %0 : i8, i1
  %5:2 = arith.mulsi_extended %0, %0 : i8
  %6 = vector.vscale
  %7 = arith.muli %1, %6 : index
  %8 = arith.select %m, %v, %v : vector<2xi1>, vector<2xi8>
  return
}
