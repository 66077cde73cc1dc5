// RUN: --split-input-file
module {}
// -----
}
// -----
!space = memref<4xf32, #gpu.address_space<workgroup>>
// -----
#wide = array<i8: 256>
