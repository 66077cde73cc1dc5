//! `arith-emulate-unsupported-floats` and `math-extend-to-supported-types`: computing in a wider float type.

use passlab_core::arith::{self, ExtF, FastMath, TruncF};
use passlab_core::bodies::for_each_body;
use passlab_core::math;
use passlab_ir::{Diagnostic, FloatKind, Op, OpId, Position, Rewriter, RuleKind, Severity, Type, ValueId, ValueIds};
use passlab_pass::{Pass, PassContext, PassFailure, PassResult, pass};
use passlab_structured::vector;
use rustc_hash::FxHashMap;

pass! {
    /// Has arithmetic on some float types extend its operands, work in another type, and truncate its result.
    pub struct ArithEmulateUnsupportedFloats: "arith-emulate-unsupported-floats" {
        /// The types that the target has no arithmetic for.
        source_types: Vec<String>,
        /// The type to compute in.
        target_type: String = "f32",
    }
}

pass! {
    /// Has `math` ops on floats other than `f32` and `f64` extend their operands, and truncate their results.
    pub struct MathExtendToSupportedTypes: "math-extend-to-supported-types" {
        /// Further types that the target has these ops for.
        extra_types: Vec<String>,
        /// The type to compute in.
        target_type: String = "f32",
    }
}

impl Pass for ArithEmulateUnsupportedFloats {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let (target, sources) = float_types(cx, &self.target_type, &self.source_types)?;
        if sources.is_empty() {
            cx.emit(Diagnostic::new(
                Severity::Warning,
                cx.op().location(),
                "no source types specified, float emulation will do nothing",
            ));
        }
        if sources.contains(&target) {
            return Err(cx.fail(cx.op().plain_error("target type cannot be an unsupported source type")));
        }
        let only_moves = [&arith::Bitcast, &ExtF, &TruncF, &arith::Constant, &arith::Select];
        let on_vectors = [
            &vector::Contract,
            &vector::Reduction,
            &vector::MultiReduction,
            &vector::Fma,
            &vector::OuterProduct,
            &vector::Scan,
        ];
        let computes = |op: Op<'_>| match op.def().dialect == Some(&arith::DIALECT) {
            true => !only_moves.iter().any(|def| op.is(def)),
            false => on_vectors.iter().any(|def| op.is(def)),
        };
        widen_all(cx, target, &|ty| sources.contains(&ty), &computes)
    }
}

impl Pass for MathExtendToSupportedTypes {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let (target, mut supported) = float_types(cx, &self.target_type, &self.extra_types)?;
        supported.extend([Type::F32, Type::F64, target]);
        let computes = |op: Op<'_>| op.def().dialect == Some(&math::DIALECT) && !op.is(&math::Fma);
        widen_all(cx, target, &|ty| ty.is_float() && !supported.contains(&ty), &computes)
    }
}

fn float_types(cx: &PassContext, target: &str, others: &[String]) -> Result<(Type, Vec<Type>), PassFailure> {
    let read = |role, name: &str| {
        let error =
            || cx.op().plain_error(format_args!("could not map {role} type '{name}' to a known floating-point type"));
        FloatKind::from_name(name).map(Type::float).ok_or_else(|| cx.fail(error()))
    };
    Ok((read("target", target)?, others.iter().map(|name| read("source", name)).collect::<Result<_, _>>()?))
}

fn widen_all(
    cx: &mut PassContext,
    target: Type,
    is_unsupported: &(dyn Fn(Type) -> bool + Sync),
    computes: &(dyn Fn(Op<'_>) -> bool + Sync),
) -> PassResult {
    let types = |op: Op<'_>| op.operands().chain(op.results()).map(|it| it.ty().element_or_self()).collect::<Vec<_>>();
    let is_chosen = |op: &Op<'_>| computes(*op) && types(*op).into_iter().any(is_unsupported);
    let is_too_wide = |ty: Type| is_unsupported(ty) && ty.width() >= target.width();
    if let Some(op) = cx.op().walk_deep().filter(is_chosen).find(|&op| types(op).into_iter().any(is_too_wide)) {
        return Err(
            cx.fail(op.error(format_args!("cannot be computed in '{target}', which is no wider than its type")))
        );
    }
    let wide = |ty: Type| if is_unsupported(ty.element_or_self()) { ty.with_element(target) } else { ty };
    for_each_body(cx, &|body| {
        let mut extended = FxHashMap::default();
        let chosen: Vec<_> = body.root().walk().filter(is_chosen).map(Op::id).collect();
        let rewriter = &mut Rewriter::new(body);
        for op in chosen {
            rewriter.silently().begin_rule(RuleKind::Pattern, "EmulateFloatPattern", op);
            widen(rewriter, op, &wide, &mut extended);
        }
        [0, 0]
    });
    Ok(())
}

/// `extended` has the wide form of each value that was needed so far, which stands right after its definition.
fn widen(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    wide: &dyn Fn(Type) -> Type,
    extended: &mut FxHashMap<ValueId, ValueId>,
) {
    let mut operands = rewriter.op(op).operands().ids();
    for operand in &mut operands {
        let value = rewriter.value(*operand);
        let ty = wide(value.ty());
        let after = value.defining_op().map(|maker| Position::After(maker.id()));
        if let Some(position) =
            after.or(value.argument_of().map(|block| Position::Start(block.id()))).filter(|_| ty != value.ty())
        {
            let narrow = *operand;
            *operand = *extended.entry(narrow).or_insert_with(|| {
                ExtF::builder(rewriter.locate_at(op).go_to(position))
                    .input(narrow)
                    .fastmath(FastMath::CONTRACT)
                    .out(ty)
                    .create_value()
            });
        }
    }
    // A `vector.mask` has room for its one op only, so its results become wide too.
    let outer = rewriter.op(op).parent_op().filter(|parent| parent.is(&vector::Mask)).map_or(op, Op::id);
    rewriter.set_operands(op, &operands);
    let narrow_types = rewriter.op(op).results().types();
    rewriter.locate_at(op).go_to(Position::After(outer));
    let results: ValueIds = rewriter.op(outer).results().ids();
    for (at, ty) in narrow_types.into_iter().enumerate().filter(|&(_, ty)| wide(ty) != ty) {
        [op, outer].into_iter().for_each(|each| rewriter.set_result_type(each, at, wide(ty)));
        let narrow = TruncF::builder(rewriter).input(results[at]).fastmath(FastMath::CONTRACT).out(ty).create_value();
        rewriter.replace_uses_if(results[at], narrow, &|used| used.op.results().all(|result| result.id() != narrow));
    }
}
