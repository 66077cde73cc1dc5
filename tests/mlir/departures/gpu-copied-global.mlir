// RUN: --gpu-kernel-outlining
// DIFFERS: gpu-copied-global
// The host reads what the kernel wrote.
memref.global @last : memref<index> = dense<7>

func.func @f(%n: index) -> index {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %inside = memref.get_global @last : memref<index>
    memref.store %n, %inside[] : memref<index>
    gpu.terminator
  }
  %outside = memref.get_global @last : memref<index>
  %last = memref.load %outside[] : memref<index>
  return %last : index
}
