// RUN: --convert-complex-to-standard
!z = complex<f32>
func.func @add(%z: !z, %w: !z) -> !z {
  %0 = complex.add %z, %w fastmath<contract> : !z
  return %0 : !z
}
func.func @sub(%z: !z, %w: !z) -> !z {
  %0 = complex.sub %z, %w fastmath<contract> : !z
  return %0 : !z
}
func.func @mul(%z: !z, %w: !z) -> !z {
  %0 = complex.mul %z, %w fastmath<contract> : !z
  return %0 : !z
}
func.func @div(%z: !z, %w: !z) -> !z {
  %0 = complex.div %z, %w fastmath<contract> : !z
  return %0 : !z
}
func.func @eq(%z: !z, %w: !z) -> i1 {
  %0 = complex.eq %z, %w : !z
  return %0 : i1
}
func.func @neq(%z: !z, %w: !z) -> i1 {
  %0 = complex.neq %z, %w : !z
  return %0 : i1
}
func.func @atan2(%z: !z, %w: !z) -> !z {
  %0 = complex.atan2 %z, %w fastmath<contract> : !z
  return %0 : !z
}
func.func @neg(%z: !z) -> !z {
  %0 = complex.neg %z fastmath<contract> : !z
  return %0 : !z
}
func.func @conj(%z: !z) -> !z {
  %0 = complex.conj %z fastmath<contract> : !z
  return %0 : !z
}
func.func @sign(%z: !z) -> !z {
  %0 = complex.sign %z fastmath<contract> : !z
  return %0 : !z
}
func.func @angle(%z: !z) -> f32 {
  %0 = complex.angle %z fastmath<contract> : !z
  return %0 : f32
}
