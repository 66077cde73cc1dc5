// RUN: --canonicalize
func.func private @work()
func.func @nothing_else(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      func.call @work() : () -> ()
    }
  }
  return
}

func.func @busy_else(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      func.call @work() : () -> ()
    }
  } else {
    func.call @work() : () -> ()
  }
  return
}
