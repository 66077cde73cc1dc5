//! Applying a dialect conversion that a script puts together.

use passlab_core::builtin::UnrealizedCast;
use passlab_core::scf;
use passlab_ir::{Attr, Context, Diagnostic, Op, OpDef, OpId, Type, Types};
use passlab_llvm::passes::to_llvm::{LlvmTypes, Lowering, ToLlvm};
use passlab_pass::{Nesting, Pipeline};
use passlab_rewrite::conversion::{Conversion, Converted, Legality, Mode};

use super::structured::lacks_option;
use super::{Applied, Failure, Interpreter, Rule, definite, not_interpreted, refusal};
use crate::transform::descriptors as sets;
use crate::transform::rewrites::ApplyConversion;

pub static RULES: &[(&OpDef, Rule)] = &[(&ApplyConversion, apply)];

/// The interface of an op that stands for some patterns inside `transform.apply_conversion_patterns`.
pub struct ConversionSet {
    pub add: fn(Op<'_>, &Context, &mut Conversion<LlvmTypes>) -> Result<(), Failure>,
}

pub static SETS: &[(&OpDef, ConversionSet)] = &[
    (
        &sets::DialectToLlvm,
        ConversionSet {
            add: |op, context, conversion| {
                add_dialect(op, context, &sets::DialectToLlvm { op }.dialect_name(), conversion)
            },
        },
    ),
    (&sets::FuncToLlvm, ConversionSet { add: |op, context, conversion| add_dialect(op, context, "func", conversion) }),
    (&sets::VectorToLlvm, ConversionSet { add: add_vector }),
    (&sets::ScfTypes, ConversionSet { add: add_scf_types }),
    // These patterns split blocks, so they are applied ahead of the conversion.
    (&sets::ScfToCf, ConversionSet { add: |_, _, _| Ok(()) }),
];

fn add_dialect(
    op: Op<'_>,
    context: &Context,
    name: &str,
    conversion: &mut Conversion<LlvmTypes>,
) -> Result<(), Failure> {
    let model = context.dialect(name).and_then(|dialect| dialect.interface::<ToLlvm>());
    for &(root, name, pattern) in model.ok_or_else(|| lacks_option(op, name))?.patterns {
        conversion.add(root, name, pattern);
    }
    Ok(())
}

fn add_vector(op: Op<'_>, context: &Context, conversion: &mut Conversion<LlvmTypes>) -> Result<(), Failure> {
    let set = sets::VectorToLlvm { op };
    let options = &mut conversion.types.vectors;
    options.reassociates = set.reassociate_fp_reductions();
    options.prefers_32_bits = set.force_32bit_vector_indices();
    options.aligns_as_vector = set.use_vector_alignment();
    add_dialect(op, context, "vector", conversion)
}

fn add_scf_types(_: Op<'_>, _: &Context, conversion: &mut Conversion<LlvmTypes>) -> Result<(), Failure> {
    let types = conversion.types;
    let is_legal = move |op: Op<'_>| {
        let carrier = if op.is(&scf::Yield) { op.parent_op().unwrap_or(op) } else { op };
        let carried = if op.is(&scf::For) || op.is(&scf::IndexSwitch) { op.results() } else { op.operands() };
        !CARRIERS.contains(&carrier.def()) || carried.chain(op.results()).all(|it| types.of(it.ty()) == Some(it.ty()))
    };
    for def in CARRIERS.into_iter().chain([&scf::Yield]) {
        conversion.target.op(def, Legality::dynamic(is_legal));
        conversion.add(def, "StructuralTypeConversion", convert_carried);
    }
    Ok(())
}

static CARRIERS: [&OpDef; 5] = [&scf::For, &scf::If, &scf::While, &scf::IndexSwitch, &scf::Condition];

/// The same op on the converted types.
fn convert_carried(to: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let mut operands = to.operands(op)?;
    if to.op(op).is(&scf::IndexSwitch) {
        operands = to.op(op).operands().ids();
    }
    let converted = |types: Types| types.iter().map(|&ty| to.convert_type(ty)).collect::<Option<Vec<Type>>>();
    let results = converted(to.op(op).results().types())?;
    let entries = to.op(op).regions().filter_map(|region| region.entry());
    let entries = entries.map(|block| Some((block.id(), converted(block.arguments().types())?)));
    let entries = entries.collect::<Option<Vec<_>>>()?;
    let regions: Vec<_> = to.op(op).region_ids().into_iter().map(|old| (old, to.silently().create_region())).collect();
    let builder = to.build_like(op).operands(&operands).results(&results);
    let new = regions.iter().fold(builder, |builder, &(_, region)| builder.region(region)).finish();
    regions.into_iter().for_each(|(old, new)| to.inline_region(old, new, None));
    for (block, types) in entries {
        to.convert_signature(block, &types.iter().map(|&ty| [ty][..].into()).collect::<Vec<Types>>());
    }
    Some(Converted::Values(to.op(new).results().ids()))
}

fn types_of(op: ApplyConversion<'_>) -> Result<LlvmTypes, Failure> {
    let Some(builder) = op.type_converter().first().and_then(|region| region.ops().next()) else {
        return Ok(LlvmTypes::new(0));
    };
    let given = builder.cast::<sets::LlvmTypes>().ok_or_else(|| not_interpreted(builder))?;
    let width = u32::try_from(given.index_bitwidth()).unwrap_or(u32::MAX);
    LlvmTypes::check_index_width(width).map_err(|fault| definite(builder, fault))?;
    let mut types = LlvmTypes::new(width);
    types.bare_pointers = given.use_bare_ptr_call_conv();
    types.allocator.is_aligned = given.use_aligned_alloc();
    types.allocator.is_generic = given.use_generic_functions();
    Ok(types)
}

fn conversion_of(op: ApplyConversion<'_>, context: &Context) -> Result<Conversion<LlvmTypes>, Failure> {
    let mut conversion = Conversion::new(types_of(op)?, &UnrealizedCast);
    let names = |list: Option<&'static [Attr]>| list.unwrap_or_default().iter().filter_map(|name| name.as_string());
    let lists = [(true, op.legal_ops(), op.legal_dialects()), (false, op.illegal_ops(), op.illegal_dialects())];
    for (is_legal, ops, dialects) in lists {
        let legality = || if is_legal { Legality::Legal } else { Legality::Illegal };
        for def in names(ops).filter_map(|name| context.op(&name)) {
            conversion.target.op(def, legality());
        }
        for dialect in names(dialects).filter_map(|name| context.dialect(&name)) {
            conversion.target.dialect(dialect, legality());
        }
    }
    for set in op.patterns().ops() {
        (set.interface::<ConversionSet>().ok_or_else(|| not_interpreted(set))?.add)(set, context, &mut conversion)?;
    }
    Ok(conversion)
}

fn apply(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = ApplyConversion { op };
    let conversion = conversion_of(given, interpreter.cx.context())?;
    let mode = if given.partial_conversion().is_some() { Mode::Partial } else { Mode::Full };
    for target in interpreter.targets(op.operand(0)) {
        interpreter.check_is_payload(op, &target)?;
        let Some(payload) = target.resolve(interpreter.cx.op()) else { continue };
        let Some(&stub) = target.path.last().filter(|_| payload.is_stub()) else {
            return Err(lacks_option(op, "a target that is not isolated from above"));
        };
        let is_unwanted =
            |inner: Op<'_>| inner.def().dialect == Some(&scf::DIALECT) && conversion.target.allows(inner) != Some(true);
        if given.patterns().ops().any(|set| set.is(&sets::ScfToCf)) && payload.walk_deep().any(is_unwanted) {
            let mut pipeline = Pipeline::any();
            let added = pipeline.add_named("convert-scf-to-cf", "", Nesting::Explicit, interpreter.cx.registry());
            added.map_err(|error| definite(op, error))?;
            let lowered = interpreter.cx.run_pipeline_at(&pipeline, &target.path);
            lowered.map_err(|_| refusal(op, "dialect conversion failed", &target))?;
        }
        let mut cause: Option<Diagnostic> = None;
        let result = interpreter.with_tracking(op, &mut |cx, listener| {
            let body = target.body_around(cx.body_mut());
            cause = conversion.apply_to_nested(body, stub, mode, Some(listener)).err();
            if cause.is_some() { Err(refusal(op, "dialect conversion failed", &target)) } else { Ok(()) }
        });
        cause.into_iter().for_each(|cause| interpreter.cx.emit(cause));
        result?;
    }
    Ok(Vec::new())
}
