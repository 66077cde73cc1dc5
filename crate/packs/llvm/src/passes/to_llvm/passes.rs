//! The declarations of the passes: which tables each uses, and with which options.

use crate::llvm;
use passlab_core::builtin::UnrealizedCast;
use passlab_core::ub;
use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::{Diagnostic, Dialect, Op, RuleKind};
use passlab_pass::{Anchor, Pass, PassContext, PassFailure, PassResult, pass};
use passlab_rewrite::conversion::{Conversion, Converted, Legality, Mode, reconcile_casts};

use super::complex::ComplexRange;
use super::elementwise::one_to_one;
use super::types::Allocator;
use super::{LlvmTypes, Table, arith, cf, complex, func, index, math, memref, vector};
use passlab_core::bodies::for_each_body;

static UB: Table = &[
    (&ub::Poison, "PoisonOpLowering", |to, op| {
        let ty = to.convert_type(to.op(op).result(0).ty())?;
        Some(llvm::Poison::builder(to).res(ty).create_value().into())
    }),
    (&ub::Unreachable, "UnreachableOpLowering", |to, op| {
        one_to_one(to, op, &llvm::Unreachable).and(Some(Converted::GONE))
    }),
];

/// An interface of a dialect, through which `convert-to-llvm` finds its patterns.
pub struct ToLlvm {
    pub patterns: Table,
}

/// Attaches [`ToLlvm`] to the dialects of the packs below.
pub fn attach_lowerings() {
    static MODELS: &[(&Dialect, ToLlvm)] = &[
        (&passlab_core::arith::DIALECT, ToLlvm { patterns: arith::PATTERNS }),
        (&passlab_core::cf::DIALECT, ToLlvm { patterns: cf::PATTERNS }),
        (&passlab_structured::complex::DIALECT, ToLlvm { patterns: complex::PATTERNS }),
        (&passlab_core::func::DIALECT, ToLlvm { patterns: func::PATTERNS }),
        (&passlab_core::index::DIALECT, ToLlvm { patterns: index::PATTERNS }),
        (&passlab_core::math::DIALECT, ToLlvm { patterns: math::PATTERNS }),
        (&passlab_core::memref::DIALECT, ToLlvm { patterns: memref::PATTERNS }),
        (&ub::DIALECT, ToLlvm { patterns: UB }),
        (&passlab_structured::vector::DIALECT, ToLlvm { patterns: vector::PATTERNS }),
    ];
    for (dialect, model) in MODELS {
        dialect.attach(model);
    }
}

/// A conversion with these patterns, for which the `llvm` dialect is legal.
pub fn conversion(types: LlvmTypes, tables: &[Table]) -> Conversion<LlvmTypes> {
    let mut conversion = Conversion::new(types, &UnrealizedCast);
    conversion.target.dialect(&llvm::DIALECT, Legality::Legal).op(&UnrealizedCast, Legality::Legal);
    for &(root, name, pattern) in tables.iter().copied().flatten() {
        conversion.add(root, name, pattern);
    }
    conversion
}

pub const LOWERED: (&str, &str) = ("num-lowered", "Ops that were lowered");

pub fn lower(cx: &mut PassContext, conversion: Conversion<LlvmTypes>) -> PassResult {
    let lowered = conversion.apply(cx.body_mut(), Mode::Partial).map_err(|error| cx.fail(error))?;
    cx.count(LOWERED.0, lowered);
    Ok(())
}

/// The types for an `index` of this width, or with 0 for the one that the data layout gives.
fn laid_out_types(cx: &mut PassContext, index_width: u32) -> Result<LlvmTypes, PassFailure> {
    let stated = DataLayout::at(cx.body_mut().root()).index_width();
    if index_width == 0 && !(1..=128).contains(&stated) {
        let message = format_args!("the data layout gives index {stated} bits, but it may have from 1 to 128");
        return Err(cx.fail(Diagnostic::error(cx.op().location(), message)));
    }
    Ok(LlvmTypes::new(if index_width == 0 { stated as u32 } else { index_width }))
}

/// Declares passes whose only option is the width of `index`.
macro_rules! simple_lowerings {
    ($(#[doc = $doc:literal] $pass:ident $argument:literal, $table:expr;)*) => {$(
        pass! {
            #[doc = $doc]
            pub struct $pass: $argument {
                /// The width of `index`, or 0 for 64.
                index_bitwidth: u32 = 0,
            }
            counters: [LOWERED],
        }

        impl Pass for $pass {
            fn run(&self, cx: &mut PassContext) -> PassResult {
                lower(cx, conversion(LlvmTypes::new(self.index_bitwidth), &[$table]))
            }

            fn check_options(&self) -> Result<(), String> {
                LlvmTypes::check_index_width(self.index_bitwidth)
            }
        }
    )*};
}

simple_lowerings! {
    /// Lowers `arith` ops to the `llvm` dialect.
    ArithToLLVMConversionPass "convert-arith-to-llvm", arith::PATTERNS;
    /// Lowers `index` ops to the `llvm` dialect.
    ConvertIndexToLLVMPass "convert-index-to-llvm", index::PATTERNS;
    /// Lowers `ub` ops to the `llvm` dialect.
    UBToLLVMConversionPass "convert-ub-to-llvm", UB;
}

pass! {
    /// Lowers branches and assertions to the `llvm` dialect.
    pub struct ConvertControlFlowToLLVMPass: "convert-cf-to-llvm" {
        /// The width of `index`, or 0 for 64.
        index_bitwidth: u32 = 0,
    }
    anchor: Anchor::op("builtin.module"),
    counters: [LOWERED],
}

impl Pass for ConvertControlFlowToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut conversion = conversion(LlvmTypes::new(self.index_bitwidth), &[cf::PATTERNS]);
        conversion.target.dialect(&passlab_core::cf::DIALECT, Legality::Illegal).others(Legality::Legal);
        lower(cx, conversion)
    }

    fn check_options(&self) -> Result<(), String> {
        LlvmTypes::check_index_width(self.index_bitwidth)
    }
}

pass! {
    /// Lowers functions, calls and returns to the `llvm` dialect.
    pub struct ConvertFuncToLLVMPass: "convert-func-to-llvm" {
        /// The width of `index`, or 0 for that of the data layout.
        index_bitwidth: u32 = 0,
        /// Pass a memref of static shape as one pointer, rather than as the fields of its descriptor.
        use_bare_ptr_memref_call_conv: bool = false,
    }
    anchor: Anchor::op("builtin.module"),
    counters: [LOWERED],
}

impl Pass for ConvertFuncToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let types =
            LlvmTypes { bare_pointers: self.use_bare_ptr_memref_call_conv, ..laid_out_types(cx, self.index_bitwidth)? };
        lower(cx, conversion(types, &[func::PATTERNS]))
    }

    fn check_options(&self) -> Result<(), String> {
        LlvmTypes::check_index_width(self.index_bitwidth)
    }
}

pass! {
    /// Lowers `math` ops to LLVM's intrinsics.
    pub struct ConvertMathToLLVMPass: "convert-math-to-llvm" {
        /// Lower `log1p(x)` as `log(1 + x)`, which loses precision near zero.
        approximate_log1p: bool = true,
    }
    counters: [LOWERED],
}

impl Pass for ConvertMathToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let types = LlvmTypes { approximates_log1p: self.approximate_log1p, ..LlvmTypes::new(0) };
        lower(cx, conversion(types, &[math::PATTERNS]))
    }
}

pass! {
    /// Lowers the arithmetic of `complex` to the `llvm` dialect, and fails on its other functions.
    pub struct ConvertComplexToLLVMPass: "convert-complex-to-llvm" {
        /// With `improved`, a division avoids needless overflow and handles infinities.
        complex_range: ComplexRange = ComplexRange::Basic,
    }
    counters: [LOWERED],
}

impl Pass for ConvertComplexToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let types = LlvmTypes { complex_range: self.complex_range, ..LlvmTypes::new(0) };
        let mut conversion = conversion(types, &[complex::PATTERNS]);
        conversion.target.dialect(&passlab_structured::complex::DIALECT, Legality::Illegal);
        lower(cx, conversion)
    }
}

pass! {
    /// Lowers `memref` ops to the `llvm` dialect. Run `expand-strided-metadata` first, for subviews and reshapes.
    pub struct FinalizeMemRefToLLVMConversionPass: "finalize-memref-to-llvm" {
        /// The width of `index`, or 0 for that of the data layout.
        index_bitwidth: u32 = 0,
        /// Allocate with `aligned_alloc` rather than `malloc`.
        use_aligned_alloc: bool = false,
        /// Call `_mlir_memref_to_llvm_alloc` and its like, rather than the C library.
        use_generic_functions: bool = false,
    }
    anchor: Anchor::op("builtin.module"),
    counters: [LOWERED],
}

impl Pass for FinalizeMemRefToLLVMConversionPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let allocator = Allocator { is_aligned: self.use_aligned_alloc, is_generic: self.use_generic_functions };
        let types = LlvmTypes { allocator, ..laid_out_types(cx, self.index_bitwidth)? };
        lower(cx, conversion(types, &[memref::PATTERNS]))
    }

    fn check_options(&self) -> Result<(), String> {
        LlvmTypes::check_index_width(self.index_bitwidth)
    }
}

pass! {
    /// Lowers every dialect that has a way to the `llvm` dialect.
    pub struct ConvertToLLVMPass: "convert-to-llvm" {
        /// Makes no difference here, where no pattern is rolled back.
        allow_pattern_rollback: bool = true,
        /// Take the width of `index` from the data layout.
        dynamic: bool = false,
        /// If given, the only dialects to lower.
        filter_dialects: Vec<String>,
    }
    counters: [LOWERED],
}

impl Pass for ConvertToLLVMPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let table_of = |dialect: &Dialect| Some(dialect.interface::<ToLlvm>()?.patterns);
        let mut filter = self.filter_dialects.iter();
        if let Some(name) = filter.find(|name| cx.context().dialect(name).and_then(table_of).is_none()) {
            let message = format_args!("there is no lowering to LLVM for the dialect '{name}'");
            return Err(cx.fail(Diagnostic::error(cx.op().location(), message)));
        }
        let is_wanted = |dialect: &&Dialect| {
            self.filter_dialects.is_empty() || self.filter_dialects.iter().any(|name| name == dialect.name)
        };
        let tables: Vec<_> = cx.context().dialects().filter(is_wanted).filter_map(table_of).collect();
        let mut conversion = conversion(laid_out_types(cx, if self.dynamic { 0 } else { 64 })?, &tables);
        conversion.target.op(&UnrealizedCast, Legality::dynamic(|cast| cast.fold().is_none()));
        lower(cx, conversion)
    }
}

pass! {
    /// Removes the casts that partial conversions left, where they cancel out or are unused.
    pub struct ReconcileUnrealizedCastsPass: "reconcile-unrealized-casts" {}
    counters: [("num-erased", "Casts that were erased")],
}

impl Pass for ReconcileUnrealizedCastsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let [erased, _] = for_each_body(cx, &|body| {
            let casts: Vec<_> = body.root().walk().filter(|op| op.is(&UnrealizedCast)).map(Op::id).collect();
            body.begin_rule(RuleKind::Step, "reconcile casts", body.root().id());
            reconcile_casts(body, &casts);
            [casts.iter().filter(|&&cast| body.op(cast).is_erased()).count(), 0]
        });
        cx.count("num-erased", erased);
        Ok(())
    }
}
