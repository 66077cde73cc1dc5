//! Taking a memref apart into a base, an offset, sizes and strides, and putting one together from them.

use passlab_interfaces::alias::ViewLike;
use passlab_ir::interfaces::KnownResults;
use passlab_ir::{
    ANY_MEMREF, Attr, Body, DYNAMIC, Departure, FoldResult, Folded, I64Array, INDEX, NameSink, Op, OpBuilder, OpId,
    OpState, Pattern, Rewriter, Type, Types, Value, ValueId, Values, Verified, ensure, ops, quoted_types,
};

use super::constraints::{STRIDED, STRIDED_RANK_ZERO, shape_of};
use super::{Cast, DIALECT, Layout, SubView, look_through_casts, replace_or_cast, replace_with_cast};
use crate::indexing::{DYNAMIC_INDEX_LIST, Slice, all_known_as, known, statics_of};

pub(super) static NEGATIVE_SIZE: Departure = Departure {
    name: "negative-size",
    reference: "mlir-opt writes a negative constant size or offset into a type, which does not parse or verify",
};

ops! {
    pub(super) METADATA_OPS;

    /// The base, the offset, the sizes and the strides of a memref.
    ExtractStridedMetadata "memref.extract_strided_metadata" {
        operands: [source: STRIDED],
        results: [base_buffer: STRIDED_RANK_ZERO, offset: INDEX, sizes: INDEX[*], strides: INDEX[*]],
        traits: [PURE],
        infer: infer_parts,
        format: "$source `:` type($source) `->` type(results) attr-dict",
        result_names: name_parts,
        verify: verify_parts,
        folds: [static_parts, look_through_casts],
        interfaces: [ViewLike::OF_FIRST_OPERAND, KnownResults { constants: constant_parts }],
    }

    /// The address of a memref's base.
    ExtractAlignedPointer "memref.extract_aligned_pointer_as_index" {
        operands: [source: ANY_MEMREF],
        results: [pointer: INDEX],
        traits: [PURE],
        format: "$source `:` type($source) `->` type(results) attr-dict",
        result_names: name_pointer,
    }

    /// A memref with the base of another, and a new offset, sizes and strides.
    ReinterpretCast "memref.reinterpret_cast" {
        operands: [source: ANY_MEMREF, offsets: INDEX[*], sizes: INDEX[*], strides: INDEX[*]],
        results: [result: STRIDED],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [PURE, OPERAND_SEGMENTS],
        format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) \
                 `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) \
                 `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) \
                 attr-dict `:` type($source) `to` type($result)",
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_reinterpretation,
        verify: verify_reinterpretation,
        folds: [reinterpret_view, reinterpret_as_itself],
        patterns: [
            Pattern::new("ReinterpretCastOpExtractStridedMetadataFolder", reinterpret_base),
            Pattern::new("ReinterpretCastOpConstantFolder", constant_arguments),
        ],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }
}

super::result_names!(name_pointer "intptr", name_reinterpretation "reinterpret_cast");

fn name_parts(op: ExtractStridedMetadata<'_>, suggest: NameSink<'_>) {
    let firsts = [Some(op.base_buffer()), Some(op.offset()), op.sizes().get(0), op.strides().get(0)];
    for (first, name) in firsts.into_iter().zip(["base_buffer", "offset", "sizes", "strides"]) {
        first.into_iter().for_each(|first| suggest(first, name));
    }
}

fn types_of_parts(memref: Type) -> Option<Types> {
    let base = Type::memref(&[], memref.element()?, None, memref.memory_space());
    Some(std::iter::once(base).chain(std::iter::repeat_n(Type::INDEX, 1 + 2 * memref.rank()?)).collect())
}

fn infer_parts(body: &Body, state: &OpState) -> Option<Types> {
    types_of_parts(body.value(*state.operands.first()?).ty())
}

fn verify_parts(op: ExtractStridedMetadata<'_>) -> Verified {
    let wanted = types_of_parts(op.source().ty()).unwrap_or_default();
    let found = op.results().types();
    ensure!(
        op,
        wanted == found,
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted_types(wanted),
        quoted_types(found)
    );
    Ok(())
}

fn verify_reinterpretation(op: ReinterpretCast<'_>) -> Verified {
    let source = op.source().ty();
    let ty = op.result().ty();
    let shape = shape_of(op.result());
    Slice::verify(op.op, 1, shape.len())?;
    let differing = match () {
        () if source.memory_space() != ty.memory_space() => Some("memory spaces"),
        () if source.element() != ty.element() => Some("element types"),
        () => None,
    };
    if let Some(part) = differing {
        let types = format_args!("source type '{source}' and result memref type '{ty}'");
        return Err(op.plain_error(format_args!("different {part} specified for {types}")));
    }
    let check = |noun: &str, given: &[i64], in_type: &[i64]| {
        let mut pairs = given.iter().zip(in_type).enumerate();
        let Some((index, (&given, found))) = pairs.find(|(_, (given, found))| given != found && **found != DYNAMIC)
        else {
            return Ok(());
        };
        let given = if given == DYNAMIC { "dynamic".into() } else { given.to_string() };
        let place = if noun == "offset" { String::new() } else { format!(" in dim = {index}") };
        Err(op.plain_error(format_args!("expected result type with {noun} = {given} instead of {found}{place}")))
    };
    let Some(layout) = Layout::of(ty) else { return Ok(()) };
    check("size", op.static_sizes(), shape)?;
    check("offset", op.static_offsets(), &[layout.offset])?;
    check("stride", op.static_strides(), &layout.strides)
}

/// The entries, each as a constant where `ty` or the entry's definition tells its number.
fn with_known_numbers(body: &Body, mut slice: Slice, ty: Type) -> Option<Slice> {
    let layout = Layout::of(ty)?;
    let Slice { offsets, sizes, strides } = &mut slice;
    for (list, numbers) in [(offsets, &[layout.offset][..]), (sizes, ty.shape()?), (strides, &layout.strides)] {
        for (entry, &number) in list.iter_mut().zip(numbers) {
            let number = [Some(number), known(body, *entry)].into_iter().flatten().find(|&number| number != DYNAMIC);
            *entry = number.map_or(*entry, |number| Attr::index(number).into());
        }
    }
    Some(slice)
}

impl ExtractStridedMetadata<'_> {
    /// The offset, sizes and strides: constants where the source's type tells them, and otherwise results.
    pub fn parts(self) -> Slice {
        let list = |values: Values<'_>| values.map(FoldResult::from).collect();
        let results =
            Slice { offsets: vec![self.offset().into()], sizes: list(self.sizes()), strides: list(self.strides()) };
        with_known_numbers(self.body(), results, self.source().ty()).expect("the source has strides")
    }
}

/// Creates a `memref.extract_strided_metadata`, and gives the base and the [parts](ExtractStridedMetadata::parts).
pub fn take_apart(rewriter: &mut Rewriter<'_>, memref: ValueId) -> (ValueId, Slice) {
    let op = ExtractStridedMetadata::builder(rewriter).source(memref).create();
    let op = rewriter.view::<ExtractStridedMetadata>(op);
    (op.base_buffer().id(), op.parts())
}

/// Starts a `memref.reinterpret_cast` to this type.
pub fn build_reinterpret<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    base: ValueId,
    parts: &Slice,
    ty: Type,
) -> OpBuilder<'r, 'a> {
    parts.add_to(rewriter.build(&ReinterpretCast).operand(base)).result(ty)
}

fn constant_parts(op: Op<'_>) -> Vec<Option<Attr>> {
    let Slice { offsets, sizes, strides } = ExtractStridedMetadata { op }.parts();
    let numbers = [vec![DYNAMIC], statics_of(&[offsets, sizes, strides].concat())].concat();
    numbers.into_iter().map(|number| (number != DYNAMIC).then(|| Attr::index(number))).collect()
}

/// The users of a part that the type tells get a constant. The op stays for the other parts.
fn static_parts(op: Op<'_>) -> Option<Folded> {
    let applies = op.results().zip(constant_parts(op)).any(|(part, known)| known.is_some() && !part.is_unused());
    applies.then(|| Folded::in_place(|body, op| _ = Rewriter::new(body).use_known_results(op)))
}

/// Only the base of the source matters, and these views keep that.
fn reinterpret_view(op: ReinterpretCast<'_>) -> Option<Folded> {
    let view = op.source().defining_op().filter(|view| !view.operands().any(|operand| operand == op.source()))?;
    let keeps_base = view.is(&ReinterpretCast)
        || view.is(&Cast)
        || (view.is(&SubView) && all_known_as(op.body(), &Slice::of(view).offsets, 0));
    keeps_base.then(|| Folded::with_operand(0, view.operand(0)))
}

fn reinterpret_as_itself(op: ReinterpretCast<'_>) -> Option<Value<'_>> {
    let ty = Some(op.result().ty()).filter(|&ty| ty == op.source().ty() && ty.has_static_shape())?;
    let is_fixed = Layout::of(ty)?.numbers().all(|number| number != DYNAMIC);
    (is_fixed && op.static_offsets() == [0]).then(|| op.source())
}

/// Putting a memref together from its own parts gives that memref. With other parts, it still serves as the base.
fn reinterpret_base(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ReinterpretCast>(id);
    let taken = op.source().defined_by::<ExtractStridedMetadata>().filter(|taken| taken.source() != op.source())?;
    let original = taken.source().id();
    if with_known_numbers(rewriter, Slice::of(op.op), op.result().ty())? == taken.parts() {
        replace_or_cast(rewriter, id, original);
    } else {
        rewriter.set_operand(id, 0, original);
    }
    Some(())
}

/// Constant operands move into the lists, and from there into the type.
fn constant_arguments(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ReinterpretCast>(id);
    op.operands().slice(1..).find(|operand| operand.constant_i64().is_some())?;
    let source = op.source();
    let given = Slice::of(op.op);
    let parts = with_known_numbers(rewriter, given.clone(), op.result().ty()).filter(|parts| *parts != given)?;
    let offset = statics_of(&parts.offsets)[0];
    let shape = statics_of(&parts.sizes);
    if shape.iter().chain([&offset]).any(|&number| number < 0 && number != DYNAMIC) {
        return op.decline_by(&NEGATIVE_SIZE);
    }
    let ty = Layout { offset, strides: statics_of(&parts.strides) }.memref(&shape, source.ty());
    let source = source.id();
    let view = build_reinterpret(rewriter, source, &parts, ty).value();
    replace_with_cast(rewriter, id, view);
    Some(())
}
