// RUN: --convert-to-llvm
func.func @print(%bit: i1, %short: i16, %byte: ui8, %i: index, %half: f16, %x: f64, %tiny: f4E2M1FN, %stays: i65) {
  vector.print punctuation <open>
  vector.print %bit : i1 punctuation <comma>
  vector.print %short : i16 punctuation <no_punctuation>
  vector.print %byte : ui8 punctuation <close>
  vector.print %i : index
  vector.print %half : f16
  vector.print %x : f64
  vector.print %tiny : f4E2M1FN
  vector.print %stays : i65
  vector.print str "a"
  vector.print str "b"
  return
}
