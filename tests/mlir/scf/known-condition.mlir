// RUN: --canonicalize
func.func private @note(i1)
func.func @constant_and_inside(%c: i1) {
  %false = arith.constant false
  scf.if %false {
    func.call @note(%c) : (i1) -> ()
  }
  scf.if %c {
    func.call @note(%c) : (i1) -> ()
  } else {
    func.call @note(%c) : (i1) -> ()
  }
  call @note(%c) : (i1) -> ()
  return
}

func.func @constant_case(%a: i1, %b: i1) -> i1 {
  %c4 = arith.constant 4 : index
  %0 = scf.index_switch %c4 -> i1 case 3 {
    scf.yield %a : i1
  } default {
    scf.yield %b : i1
  }
  return %0 : i1
}
