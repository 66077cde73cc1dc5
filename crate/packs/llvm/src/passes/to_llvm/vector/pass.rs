//! `convert-vector-to-llvm`: patterns first bring each op down to those that LLVM has, and a conversion then maps those.

use passlab_core::bodies::apply_patterns;
use passlab_core::{arith, memref};
use passlab_ir::{Diagnostic, Pattern};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::Legality;
use passlab_vectors::contract::{self, ContractLowering};
use passlab_vectors::transpose::{self, TransposeLowering};
use passlab_vectors::{broadcast, mask, shape_cast, simplifications, slice, transfer, unroll};

use super::{PATTERNS, VectorOptions, matrix};
use crate::passes::to_llvm::LlvmTypes;
use crate::passes::to_llvm::passes::{LOWERED, conversion, lower};

pass! {
    /// Lowers `vector` ops to the `llvm` dialect. Run `convert-vector-to-scf` first, for printing and for transfers.
    pub struct ConvertVectorToLLVMPass: "convert-vector-to-llvm" {
        /// Allows `amx` ops, whose lowering is not implemented.
        enable_amx: bool = false,
        /// Not implemented.
        enable_arm_bf16: bool = false,
        /// Not implemented.
        enable_arm_i8mm: bool = false,
        /// Allows `arm_neon` ops, which stay as they are.
        enable_arm_neon: bool = false,
        /// Not implemented.
        enable_arm_sve: bool = false,
        /// Allows `x86vector` ops, whose lowering is not implemented.
        enable_x86vector: bool = false,
        /// Compare the lanes of a mask in 32 bits, where its bound is known to fit.
        force_32bit_vector_indices: bool = true,
        /// Let LLVM reduce floats in any order.
        reassociate_fp_reductions: bool = false,
        /// Align an access as its vector is, rather than as an element.
        use_vector_alignment: bool = false,
        /// What a `vector.contract` becomes.
        vector_contract_lowering: ContractLowering = ContractLowering::Dot,
        /// What a `vector.transpose` becomes.
        vector_transpose_lowering: TransposeLowering = TransposeLowering::ElementWise,
    }
    counters: [LOWERED],
}

impl ConvertVectorToLLVMPass {
    fn preparations(&self) -> Vec<Pattern> {
        let product = (self.vector_contract_lowering == ContractLowering::Intrinsic).then_some(matrix::PRODUCT);
        let turn = (self.vector_transpose_lowering == TransposeLowering::Intrinsic).then_some(matrix::TRANSPOSE);
        let sets: [&[Pattern]; 19] = [
            product.as_slice(),
            turn.as_slice(),
            &simplifications(),
            unroll::BITCAST,
            broadcast::PATTERNS,
            contract::OUTER_PRODUCT,
            &contract::patterns(self.vector_contract_lowering),
            mask::CREATION,
            shape_cast::PATTERNS,
            unroll::INTERLEAVE,
            &transpose::patterns(self.vector_transpose_lowering),
            &transfer::to_loads_and_stores::<1>(),
            &mask::materialization(self.force_32bit_vector_indices),
            slice::PATTERNS,
            unroll::STEP,
            unroll::FMA,
            unroll::GATHER,
            unroll::FROM_ELEMENTS,
            unroll::TO_ELEMENTS,
        ];
        sets.concat()
    }

    fn refuse_target_ops(&self, cx: &PassContext) -> PassResult {
        let enabled = [(self.enable_amx, "amx."), (self.enable_x86vector, "x86vector.")];
        let is_enabled = |name: &str| enabled.iter().any(|&(is_on, prefix)| is_on && name.starts_with(prefix));
        let Some(op) = cx.op().walk_deep().find(|op| is_enabled(op.name())) else { return Ok(()) };
        Err(cx.fail(Diagnostic::error(op.location(), format_args!("lowering '{}' is not implemented", op.name()))))
    }
}

impl Pass for ConvertVectorToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        if self.enable_amx || self.enable_x86vector {
            self.refuse_target_ops(cx)?;
        }
        apply_patterns(cx, &self.preparations());
        let vectors = VectorOptions {
            reassociates: self.reassociate_fp_reductions,
            prefers_32_bits: self.force_32bit_vector_indices,
            aligns_as_vector: self.use_vector_alignment,
        };
        let mut conversion = conversion(LlvmTypes { vectors, ..LlvmTypes::new(0) }, &[PATTERNS]);
        conversion.target.dialect(&arith::DIALECT, Legality::Legal).dialect(&memref::DIALECT, Legality::Legal);
        lower(cx, conversion)
    }

    fn check_options(&self) -> Result<(), String> {
        let arm = [("bf16", self.enable_arm_bf16), ("i8mm", self.enable_arm_i8mm), ("sve", self.enable_arm_sve)];
        match arm.into_iter().find(|&(_, is_on)| is_on) {
            Some((feature, _)) => Err(format!("enable-arm-{feature} is not implemented: passlab has no Arm dialects")),
            None => Ok(()),
        }
    }
}
