// RUN: --canonicalize

// Each read looks back past more writes than a search takes one by one.
func.func @elements(%v0: vector<48xi32>, %x: i32, %y: i32) -> (i32, i32, i32) {
  %v1 = vector.insert %x, %v0[23] : i32 into vector<48xi32>
  %v2 = vector.insert %y, %v1[24] : i32 into vector<48xi32>
  %v3 = vector.insert %x, %v2[4] : i32 into vector<48xi32>
  %v4 = vector.insert %x, %v3[19] : i32 into vector<48xi32>
  %v5 = vector.insert %x, %v4[38] : i32 into vector<48xi32>
  %v6 = vector.insert %x, %v5[20] : i32 into vector<48xi32>
  %v7 = vector.insert %x, %v6[34] : i32 into vector<48xi32>
  %v8 = vector.insert %x, %v7[31] : i32 into vector<48xi32>
  %v9 = vector.insert %x, %v8[21] : i32 into vector<48xi32>
  %v10 = vector.insert %x, %v9[9] : i32 into vector<48xi32>
  %v11 = vector.insert %x, %v10[14] : i32 into vector<48xi32>
  %v12 = vector.insert %x, %v11[35] : i32 into vector<48xi32>
  %v13 = vector.insert %x, %v12[37] : i32 into vector<48xi32>
  %v14 = vector.insert %x, %v13[28] : i32 into vector<48xi32>
  %v15 = vector.insert %x, %v14[2] : i32 into vector<48xi32>
  %v16 = vector.insert %x, %v15[25] : i32 into vector<48xi32>
  %v17 = vector.insert %x, %v16[5] : i32 into vector<48xi32>
  %v18 = vector.insert %x, %v17[8] : i32 into vector<48xi32>
  %v19 = vector.insert %x, %v18[13] : i32 into vector<48xi32>
  %v20 = vector.insert %x, %v19[6] : i32 into vector<48xi32>
  %v21 = vector.insert %x, %v20[0] : i32 into vector<48xi32>
  %v22 = vector.insert %x, %v21[26] : i32 into vector<48xi32>
  %v23 = vector.insert %x, %v22[18] : i32 into vector<48xi32>
  %v24 = vector.insert %x, %v23[30] : i32 into vector<48xi32>
  %v25 = vector.insert %x, %v24[17] : i32 into vector<48xi32>
  %v26 = vector.insert %x, %v25[12] : i32 into vector<48xi32>
  %v27 = vector.insert %x, %v26[7] : i32 into vector<48xi32>
  %v28 = vector.insert %x, %v27[27] : i32 into vector<48xi32>
  %v29 = vector.insert %x, %v28[36] : i32 into vector<48xi32>
  %v30 = vector.insert %x, %v29[11] : i32 into vector<48xi32>
  %v31 = vector.insert %x, %v30[32] : i32 into vector<48xi32>
  %v32 = vector.insert %x, %v31[10] : i32 into vector<48xi32>
  %v33 = vector.insert %x, %v32[3] : i32 into vector<48xi32>
  %v34 = vector.insert %x, %v33[15] : i32 into vector<48xi32>
  %v35 = vector.insert %x, %v34[29] : i32 into vector<48xi32>
  %v36 = vector.insert %x, %v35[1] : i32 into vector<48xi32>
  %v37 = vector.insert %x, %v36[33] : i32 into vector<48xi32>
  %v38 = vector.insert %x, %v37[22] : i32 into vector<48xi32>
  %v39 = vector.insert %x, %v38[16] : i32 into vector<48xi32>
  %v40 = vector.insert %x, %v39[39] : i32 into vector<48xi32>
  %r0 = vector.extract %v40[24] : i32 from vector<48xi32>
  %r1 = vector.extract %v40[9] : i32 from vector<48xi32>
  %r2 = vector.extract %v40[47] : i32 from vector<48xi32>
  return %r0, %r1, %r2 : i32, i32, i32
}

func.func @transfers(%v0: tensor<96xf32>, %x: vector<2xf32>, %y: vector<2xf32>, %pad: f32) -> (vector<2xf32>, vector<2xf32>) {
  %i0 = arith.constant 0 : index
  %v1 = vector.transfer_write %x, %v0[%i0] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i1 = arith.constant 2 : index
  %v2 = vector.transfer_write %x, %v1[%i1] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i2 = arith.constant 4 : index
  %v3 = vector.transfer_write %y, %v2[%i2] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i3 = arith.constant 6 : index
  %v4 = vector.transfer_write %x, %v3[%i3] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i4 = arith.constant 8 : index
  %v5 = vector.transfer_write %x, %v4[%i4] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i5 = arith.constant 10 : index
  %v6 = vector.transfer_write %x, %v5[%i5] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i6 = arith.constant 12 : index
  %v7 = vector.transfer_write %x, %v6[%i6] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i7 = arith.constant 14 : index
  %v8 = vector.transfer_write %x, %v7[%i7] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i8 = arith.constant 16 : index
  %v9 = vector.transfer_write %x, %v8[%i8] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i9 = arith.constant 18 : index
  %v10 = vector.transfer_write %x, %v9[%i9] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i10 = arith.constant 20 : index
  %v11 = vector.transfer_write %x, %v10[%i10] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i11 = arith.constant 22 : index
  %v12 = vector.transfer_write %x, %v11[%i11] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i12 = arith.constant 24 : index
  %v13 = vector.transfer_write %x, %v12[%i12] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i13 = arith.constant 26 : index
  %v14 = vector.transfer_write %x, %v13[%i13] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i14 = arith.constant 28 : index
  %v15 = vector.transfer_write %x, %v14[%i14] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i15 = arith.constant 30 : index
  %v16 = vector.transfer_write %x, %v15[%i15] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i16 = arith.constant 32 : index
  %v17 = vector.transfer_write %x, %v16[%i16] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i17 = arith.constant 34 : index
  %v18 = vector.transfer_write %x, %v17[%i17] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i18 = arith.constant 36 : index
  %v19 = vector.transfer_write %x, %v18[%i18] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i19 = arith.constant 38 : index
  %v20 = vector.transfer_write %x, %v19[%i19] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i20 = arith.constant 40 : index
  %v21 = vector.transfer_write %x, %v20[%i20] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i21 = arith.constant 42 : index
  %v22 = vector.transfer_write %x, %v21[%i21] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i22 = arith.constant 44 : index
  %v23 = vector.transfer_write %x, %v22[%i22] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i23 = arith.constant 46 : index
  %v24 = vector.transfer_write %x, %v23[%i23] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i24 = arith.constant 48 : index
  %v25 = vector.transfer_write %x, %v24[%i24] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i25 = arith.constant 50 : index
  %v26 = vector.transfer_write %x, %v25[%i25] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i26 = arith.constant 52 : index
  %v27 = vector.transfer_write %x, %v26[%i26] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i27 = arith.constant 54 : index
  %v28 = vector.transfer_write %x, %v27[%i27] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i28 = arith.constant 56 : index
  %v29 = vector.transfer_write %x, %v28[%i28] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i29 = arith.constant 58 : index
  %v30 = vector.transfer_write %x, %v29[%i29] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i30 = arith.constant 60 : index
  %v31 = vector.transfer_write %x, %v30[%i30] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i31 = arith.constant 62 : index
  %v32 = vector.transfer_write %x, %v31[%i31] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i32 = arith.constant 64 : index
  %v33 = vector.transfer_write %x, %v32[%i32] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i33 = arith.constant 66 : index
  %v34 = vector.transfer_write %x, %v33[%i33] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i34 = arith.constant 68 : index
  %v35 = vector.transfer_write %x, %v34[%i34] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i35 = arith.constant 70 : index
  %v36 = vector.transfer_write %x, %v35[%i35] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i36 = arith.constant 72 : index
  %v37 = vector.transfer_write %x, %v36[%i36] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i37 = arith.constant 74 : index
  %v38 = vector.transfer_write %x, %v37[%i37] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i38 = arith.constant 76 : index
  %v39 = vector.transfer_write %x, %v38[%i38] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %i39 = arith.constant 78 : index
  %v40 = vector.transfer_write %x, %v39[%i39] {in_bounds = [true]} : vector<2xf32>, tensor<96xf32>
  %odd = arith.constant 3 : index
  %r0 = vector.transfer_read %v40[%i2], %pad {in_bounds = [true]} : tensor<96xf32>, vector<2xf32>
  %r1 = vector.transfer_read %v40[%odd], %pad {in_bounds = [true]} : tensor<96xf32>, vector<2xf32>
  return %r0, %r1 : vector<2xf32>, vector<2xf32>
}

llvm.func @fields(%v0: !llvm.array<48 x i32>, %x: i32, %y: i32) -> i32 {
  %v1 = llvm.insertvalue %x, %v0[23] : !llvm.array<48 x i32>
  %v2 = llvm.insertvalue %x, %v1[24] : !llvm.array<48 x i32>
  %v3 = llvm.insertvalue %x, %v2[4] : !llvm.array<48 x i32>
  %v4 = llvm.insertvalue %y, %v3[19] : !llvm.array<48 x i32>
  %v5 = llvm.insertvalue %x, %v4[38] : !llvm.array<48 x i32>
  %v6 = llvm.insertvalue %x, %v5[20] : !llvm.array<48 x i32>
  %v7 = llvm.insertvalue %x, %v6[34] : !llvm.array<48 x i32>
  %v8 = llvm.insertvalue %x, %v7[31] : !llvm.array<48 x i32>
  %v9 = llvm.insertvalue %x, %v8[21] : !llvm.array<48 x i32>
  %v10 = llvm.insertvalue %x, %v9[9] : !llvm.array<48 x i32>
  %v11 = llvm.insertvalue %x, %v10[14] : !llvm.array<48 x i32>
  %v12 = llvm.insertvalue %x, %v11[35] : !llvm.array<48 x i32>
  %v13 = llvm.insertvalue %x, %v12[37] : !llvm.array<48 x i32>
  %v14 = llvm.insertvalue %x, %v13[28] : !llvm.array<48 x i32>
  %v15 = llvm.insertvalue %x, %v14[2] : !llvm.array<48 x i32>
  %v16 = llvm.insertvalue %x, %v15[25] : !llvm.array<48 x i32>
  %v17 = llvm.insertvalue %x, %v16[5] : !llvm.array<48 x i32>
  %v18 = llvm.insertvalue %x, %v17[8] : !llvm.array<48 x i32>
  %v19 = llvm.insertvalue %x, %v18[13] : !llvm.array<48 x i32>
  %v20 = llvm.insertvalue %x, %v19[6] : !llvm.array<48 x i32>
  %v21 = llvm.insertvalue %x, %v20[0] : !llvm.array<48 x i32>
  %v22 = llvm.insertvalue %x, %v21[26] : !llvm.array<48 x i32>
  %v23 = llvm.insertvalue %x, %v22[18] : !llvm.array<48 x i32>
  %v24 = llvm.insertvalue %x, %v23[30] : !llvm.array<48 x i32>
  %v25 = llvm.insertvalue %x, %v24[17] : !llvm.array<48 x i32>
  %v26 = llvm.insertvalue %x, %v25[12] : !llvm.array<48 x i32>
  %v27 = llvm.insertvalue %x, %v26[7] : !llvm.array<48 x i32>
  %v28 = llvm.insertvalue %x, %v27[27] : !llvm.array<48 x i32>
  %v29 = llvm.insertvalue %x, %v28[36] : !llvm.array<48 x i32>
  %v30 = llvm.insertvalue %x, %v29[11] : !llvm.array<48 x i32>
  %v31 = llvm.insertvalue %x, %v30[32] : !llvm.array<48 x i32>
  %v32 = llvm.insertvalue %x, %v31[10] : !llvm.array<48 x i32>
  %v33 = llvm.insertvalue %x, %v32[3] : !llvm.array<48 x i32>
  %v34 = llvm.insertvalue %x, %v33[15] : !llvm.array<48 x i32>
  %v35 = llvm.insertvalue %x, %v34[29] : !llvm.array<48 x i32>
  %v36 = llvm.insertvalue %x, %v35[1] : !llvm.array<48 x i32>
  %v37 = llvm.insertvalue %x, %v36[33] : !llvm.array<48 x i32>
  %v38 = llvm.insertvalue %x, %v37[22] : !llvm.array<48 x i32>
  %v39 = llvm.insertvalue %x, %v38[16] : !llvm.array<48 x i32>
  %v40 = llvm.insertvalue %x, %v39[39] : !llvm.array<48 x i32>
  %r0 = llvm.extractvalue %v40[19] : !llvm.array<48 x i32>
  %r1 = llvm.extractvalue %v40[47] : !llvm.array<48 x i32>
  %r = llvm.sub %r0, %r1 : i32
  llvm.return %r : i32
}
