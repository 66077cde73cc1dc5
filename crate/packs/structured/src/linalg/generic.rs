//! `linalg.generic`, and the ops that the body of any structured op may hold.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{
    ANY_SHAPED, ANY_TYPE, Attr, Diagnostic, I64Attr, INDEX, NameSink, NamedAttr, OPERAND_SEGMENT_SIZES, Op, OpId,
    OpState, Pattern, PropertyKind, RANKED_TENSOR, Rewriter, StringAttr, Type, Verified, View, ensure, ops,
    property_kinds,
};

use super::attrs::{listed_maps, maps_attr};
use super::structured::{Structure, rules, scalar_of, structured_ops, syntax};
use super::{DIALECT, IteratorArray, IteratorType, MapArray, Structured};
use passlab_core::memref::look_through_casts;

structured_ops! {
    GENERIC_OPS;

    each {}

    /// Runs its body at each point of a loop nest, on the elements that its indexing maps pick.
    Generic "linalg.generic" {
        operands: [inputs: ANY_TYPE[*], outputs: ANY_SHAPED[*]],
        results: [result_tensors: RANKED_TENSOR[*]],
        properties: [
            indexing_maps: MapArray, iterator_types: IteratorArray, doc: StringAttr[?], library_call: StringAttr[?],
        ],
        regions: [payload as "region": Any],
        parse: parse,
        print: print,
        argument_names: name_arguments,
        folds: [look_through_casts],
        patterns: GENERIC_PATTERNS,
        interfaces: [STRUCTURE, rules::DESTINATION],
    }
}

static GENERIC_PATTERNS: &[Pattern] =
    rules::with_shared_patterns![Pattern::new("EraseIdentityLinalgOp<mlir::linalg::GenericOp>", rules::erase_identity)];

static STRUCTURE: Structure = Structure {
    maps: listed_maps,
    iterators: |op| Generic::wrap(op).iterator_types().iter().filter_map(|&kind| IteratorType::read(kind)).collect(),
};

property_kinds! {
    pub LoopNumber "64-bit signless integer attribute whose minimum value is 0": i64 {
        Typed(Type::I64), |attr| I64Attr::read(attr).filter(|&number| number >= 0), I64Attr::write
    }
}

ops! {
    pub(super) BODY_OPS;

    /// Ends the body of a structured op, with one element for each output.
    Yield "linalg.yield" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        parse: parse_yield,
        print: print_yield,
        verify: verify_yield,
    }

    /// The counter of one loop of the structured op around it.
    Index "linalg.index" {
        results: [result: INDEX],
        properties: [dim: LoopNumber],
        traits: [PURE],
        format: "$dim attr-dict `:` type($result)",
        verify: verify_index,
        folds: [only_iteration],
    }
}

/// Replaces any structured op by the `linalg.generic` that it stands for.
pub fn generalize(rewriter: &mut Rewriter<'_>, op: OpId) -> OpId {
    let view = rewriter.view::<Structured>(op);
    let inputs = view.inputs().ids();
    let inits = view.inits().ids();
    let types = view.results().types();
    let iterators = Attr::array(&view.iterators().into_iter().map(Attr::from).collect::<Vec<_>>());
    let maps = maps_attr(&view.maps());
    let body = view.region(0).id();
    let generic = Generic::builder(rewriter)
        .inputs(&inputs)
        .outputs(&inits)
        .result_tensors(&types)
        .with_attribute(Generic::key().indexing_maps(), maps)
        .with_attribute(Generic::key().iterator_types(), iterators)
        .create();
    rewriter.inline_region(body, rewriter.op(generic).region(0).id(), None);
    rewriter.replace_op_with(op, generic);
    generic
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let position = parser.position();
    let entries = parser.attr()?.as_dictionary();
    let entries = entries.ok_or_else(|| parser.error_at(position, &"invalid kind of attribute specified"))?;
    state.set_all(entries);
    let words = state.get("iterator_types").and_then(Attr::as_array);
    let words = words.ok_or_else(|| parser.error_at(position, &"expected \"iterator_types\" array attribute"))?;
    let kinds = words.iter().map(|&word| {
        let text = word.as_string().map_or_else(|| word.to_string(), |text| text.to_string());
        let kind = IteratorType.case_named(&text).map(|kind| IteratorType.attr(kind));
        kind.ok_or_else(|| parser.error(&format_args!("unexpected iterator_type ({text})")))
    });
    state.set(&Generic::key().iterator_types(), Attr::array(&kinds.collect::<Parsed<Vec<_>>>()?));
    syntax::parse_operands(parser, state)?;
    if parser.take("attrs") {
        parser.expect("=")?;
        parser.attr_dict(state)?;
    }
    state.regions.push(parser.region(&[])?);
    state.result_types = parser.take_arrow_types()?;
    Ok(())
}

fn print(printer: &mut dyn OpPrinter, op: Generic<'_>) {
    let words = Structured::wrap(*op).iterators().into_iter();
    let words: Vec<_> = words.map(|kind| Attr::string(IteratorType.spell(kind as u64).as_str())).collect();
    let traits = op.properties().filter(|(name, _)| *name != OPERAND_SEGMENT_SIZES);
    let traits = traits
        .map(|(name, value)| NamedAttr::new(name, if name == "iterator_types" { Attr::array(&words) } else { value }));
    printer.text(" ");
    printer.attr(Attr::dictionary(traits));
    syntax::print_operands(printer, *op);
    if !op.attributes().is_empty() {
        printer.text(" attrs = ");
        printer.dictionary(op.attributes());
    }
    printer.text(" ");
    printer.region(op.payload(), RegionParts::ALL);
    syntax::print_results(printer, *op);
}

fn name_arguments(op: Op<'_>, suggest: NameSink<'_>) {
    syntax::name_arguments(op, "out", suggest);
}

fn parse_yield(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let position = parser.position();
    let operands = parser.operands(Delimiter::None)?;
    parser.attr_dict(state)?;
    if !operands.is_empty() {
        parser.expect(":")?;
        let types = parser.types()?;
        state.operands = parser.resolve_each(&operands, &types, position)?;
    }
    Ok(())
}

fn print_yield(printer: &mut dyn OpPrinter, op: Op<'_>) {
    if op.operands().is_empty() {
        return printer.attr_dict(op, &[]);
    }
    printer.text(" ");
    printer.values(op.operands());
    printer.attr_dict(op, &[]);
    printer.text(" : ");
    printer.types(&op.operands().types());
}

fn structured_parent(op: Op<'_>) -> Result<Structured<'_>, Diagnostic> {
    op.parent_op().and_then(Op::cast).ok_or_else(|| op.error("expected parent op with LinalgOp interface"))
}

fn verify_yield(op: Op<'_>) -> Verified {
    let has_one_region = op.parent_op().is_some_and(|parent| parent.regions().len() == 1);
    ensure!(op, has_one_region, "expected single non-empty parent region");
    let inits = structured_parent(op)?.inits();
    let count = op.operands().len();
    ensure!(
        op,
        count == inits.len(),
        "expected number of yield values ({count}) to match the number of inits / outs operands of the enclosing \
         LinalgOp ({})",
        inits.len()
    );
    for ((value, init), number) in op.operands().zip(inits).zip(1..) {
        let found = value.ty();
        let wanted = scalar_of(init.ty());
        ensure!(
            op,
            found == wanted,
            "type of yield operand {number} ('{found}') doesn't match the element type of the enclosing \
             linalg.generic op ('{wanted}')"
        );
    }
    Ok(())
}

fn verify_index(op: Index<'_>) -> Verified {
    let dim = op.dim();
    let loops = structured_parent(*op)?.iterators().len();
    ensure!(
        op,
        dim < loops as i64,
        "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
    );
    Ok(())
}

fn only_iteration(op: Index<'_>) -> Option<Attr> {
    let ranges = op.parent_op()?.cast::<Structured>()?.static_ranges();
    (ranges.get(op.dim() as usize) == Some(&1)).then(|| Attr::index(0))
}
