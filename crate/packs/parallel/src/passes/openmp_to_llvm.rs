//! `convert-openmp-to-llvm`: the `omp` ops stay, but on LLVM's types, and the everyday dialects around them are lowered.

use passlab_core::{arith, cf, func, memref};
use passlab_ir::{Block, Op, OpId, Region, Type, Types, Value};
use passlab_llvm::passes::to_llvm::{LOWERED, LlvmTypes, Lowering, Table, ToLlvm, conversion, lower};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality, TypeConverter};

use crate::omp::{self, DeclareReduction, LoopNest, Parallel, Wsloop, Yield};

pass! {
    /// Gives `omp` ops the types of the `llvm` dialect, and lowers `arith`, `cf`, `func` and `memref` to it.
    pub struct ConvertOpenMPToLLVMPass: "convert-openmp-to-llvm" {}
    anchor: Anchor::op("builtin.module"),
    counters: [LOWERED],
}

static PATTERNS: Table = &[
    (&DeclareReduction, "OpenMPOpConversion<DeclareReductionOp>", retype),
    (&LoopNest, "OpenMPOpConversion<LoopNestOp>", retype),
    (&Parallel, "OpenMPOpConversion<ParallelOp>", retype),
    (&Wsloop, "OpenMPOpConversion<WsloopOp>", retype),
    (&Yield, "OpenMPOpConversion<YieldOp>", retype),
];

pub(crate) static TO_LLVM: ToLlvm = ToLlvm { patterns: PATTERNS };

impl Pass for ConvertOpenMPToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let dialects = [&arith::DIALECT, &cf::DIALECT, &memref::DIALECT, &func::DIALECT, &omp::DIALECT];
        let tables = dialects.iter().filter_map(|it| Some(it.interface::<ToLlvm>()?.patterns));
        let types = LlvmTypes::new(0);
        let mut conversion = conversion(types, &[]);
        // As in mlir-opt, the divisions that take several instructions are left to `convert-arith-to-llvm`.
        let divisions = [&arith::CeilDivSI, &arith::CeilDivUI, &arith::FloorDivSI];
        for &(root, name, pattern) in tables.flatten().filter(|(root, ..)| !divisions.contains(root)) {
            conversion.add(root, name, pattern);
        }
        conversion.target.dialect(&omp::DIALECT, Legality::dynamic(move |op| has_llvm_types(op, types)));
        lower(cx, conversion)
    }
}

fn has_llvm_types(op: Op<'_>, types: LlvmTypes) -> bool {
    let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
    let mut all = op.operands().chain(arguments).map(Value::ty).chain(op.cast::<DeclareReduction>().map(|it| it.ty()));
    all.all(|ty| types.of(ty) == Some(ty))
}

fn retype(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let types = *lowering.types;
    if has_llvm_types(lowering.op(op), types) {
        return None;
    }
    let converted = |block: Block<'_>| -> Option<(_, Vec<Types>)> {
        Some((block.id(), block.arguments().map(|argument| types.convert(argument.ty())).collect::<Option<_>>()?))
    };
    let blocks: Vec<_> = lowering.op(op).regions().flat_map(Region::blocks).map(converted).collect::<Option<_>>()?;
    let declared: Option<Type> = match lowering.op(op).cast::<DeclareReduction>() {
        Some(declaration) => Some(types.of(declaration.ty())?),
        None => None,
    };
    let operands = lowering.operands(op)?;
    lowering.set_operands(op, &operands);
    for (block, signature) in blocks {
        if signature.concat() != *lowering.block(block).arguments().types() {
            lowering.convert_signature(block, &signature);
        }
    }
    declared.into_iter().for_each(|ty| lowering.set_property(op, DeclareReduction::key().ty(), ty));
    Some(Converted::InPlace)
}
