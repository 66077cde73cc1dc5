// RUN: --split-input-file
// DIFFERS: mlir-opt has the dialect `gpu`
module {}
// -----
}
// -----
!space = memref<4xf32, #gpu.address_space<workgroup>>
// -----
#wide = array<i8: 256>
