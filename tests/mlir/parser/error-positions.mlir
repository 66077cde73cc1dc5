// RUN: --split-input-file
// DIFFERS: mlir-opt has the dialect `nvvm`
module {}
// -----
}
// -----
!space = memref<4xf32, #nvvm.memory_space<shared>>
// -----
#wide = array<i8: 256>
