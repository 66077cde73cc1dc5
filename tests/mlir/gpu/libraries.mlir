// RUN:
func.func @matrices(%m: memref<16x16xf16>, %i: index, %x: f16) {
  %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
  %b = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<8x16xf16, "BOp">
  %c = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">
  %d = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  %e = gpu.subgroup_mma_elementwise negatef %d : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  %y = gpu.subgroup_mma_extract_thread_local %e[%i] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
  %f = gpu.subgroup_mma_insert_thread_local %y, %e[%i] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  gpu.subgroup_mma_store_matrix %f, %m[%i, %i] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
  return
}

func.func @sparse(%n: index, %ids: memref<?xindex>, %values: memref<?xf64>) {
  %t = gpu.wait async
  %s, %t1 = gpu.create_csr async [%t] %n, %n, %n, %ids, %ids, %values : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %h = gpu.create_2to4_spmat {PRUNE_ONLY} %n, %n, %values : memref<?xf64>
  %d = gpu.create_dn_tensor %values, %n : index into memref<?xf64>
  %sizes:2, %t2 = gpu.spmm_buffer_size async [%t1] %s{TRANSPOSE}, %d, %d : index, index into f64
  %size = gpu.spmv_buffer_size %s, %d, %d into f64
  gpu.spmm %s, %d{TRANSPOSE}, %d, %values : memref<?xf64> into f64
  %p = gpu.spgemm_create_descr
  %more = gpu.spgemm_work_estimation_or_compute {COMPUTE} %s, %s, %h, %p, %size, %values : f64 into memref<?xf64>
  %rows, %cols, %count = gpu.spmat_get_size %s
  gpu.destroy_sp_mat %s
  return
}
