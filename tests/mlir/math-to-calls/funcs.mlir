// RUN: '--convert-math-to-funcs=convert-ctlz min-width-of-fpowi-exponent=16'
func.func @f(%x: f64, %n: i16, %narrow: i8, %v: vector<2xi16>) -> (i16, f64, f64, i8, vector<2xi16>) {
  %0 = math.ipowi %n, %n : i16
  %1 = math.fpowi %x, %n : f64, i16
  %2 = math.fpowi %x, %narrow : f64, i8
  %3 = math.ctlz %narrow : i8
  %4 = math.ipowi %v, %v : vector<2xi16>
  return %0, %1, %2, %3, %4 : i16, f64, f64, i8, vector<2xi16>
}
