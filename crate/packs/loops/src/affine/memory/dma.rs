//! Copies between memrefs that go on in the background.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Operands, Parsed, separated};
use passlab_ir::{
    ANY_TYPE, AffineMap, Attr, Effect, EffectKind, Effects, Op, OpDef, OpState, Type, Types, Value, Values, Verified,
    ensure,
};

use super::{look_through_casts, verify_subscripts};
use crate::affine::maps::syntax;
use crate::affine::{DIALECT, ValueMap};

passlab_ir::op_families! {
    pub(in crate::affine) DMA_OPS;

    each {
        operands: [parts: ANY_TYPE[*]],
        parse: parse,
        print: print,
        verify: verify,
        folds: [look_through_casts],
    }

    /// Starts to copy elements from one memref to another. An element of a third is the tag to wait for.
    DmaStart "affine.dma_start" { effects_of: effects }

    /// Waits until the copy with this tag is complete.
    DmaWait "affine.dma_wait" {}
}

/// The attribute that holds the map of each place that an op names, and that place's word in messages.
fn place_names(def: &OpDef) -> &'static [(&'static str, &'static str)] {
    let all = &[("src_map", "source"), ("dst_map", "destination"), ("tag_map", "tag")];
    if def == &DmaStart { all } else { &all[2..] }
}

/// An element of a memref that a DMA op names.
pub struct DmaPlace<'a> {
    pub memref: Value<'a>,
    map: &'static AffineMap,
    indices: Values<'a>,
}

impl DmaPlace<'_> {
    pub fn subscripts(&self) -> ValueMap {
        ValueMap::new(self.map.clone(), &self.indices.ids())
    }
}

/// The places of a DMA op, and the operands after them: a count, and perhaps a stride and a count for each stride.
pub fn dma_operands(op: Op<'_>) -> Option<(Vec<DmaPlace<'_>>, Values<'_>)> {
    let mut rest = op.operands();
    let places = place_names(op.def()).iter().map(|(name, _)| {
        let map = op.attr(name)?.as_affine_map()?;
        let memref = rest.next()?;
        let indices = rest.slice(..map.inputs());
        rest = rest.slice(map.inputs()..);
        Some(DmaPlace { memref, map, indices })
    });
    Some((places.collect::<Option<_>>()?, rest))
}

fn effects(op: Op<'_>) -> Option<Effects<'_>> {
    let places = dma_operands(op)?.0.into_iter().zip([EffectKind::Read, EffectKind::Write, EffectKind::Read]);
    Some(places.map(|(place, kind)| Effect { kind, on: Some(place.memref) }).collect())
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let is_start = state.def == &DmaStart;
    let mut elements = Vec::new();
    for (name, _) in place_names(state.def) {
        elements.push(syntax::parse_element(parser, state, name)?);
        parser.expect(",")?;
    }
    let mut counts = Operands::from_elem(parser.operand()?, 1);
    if is_start && parser.take(",") {
        counts.extend(parser.operands(Delimiter::None)?);
    }
    if ![1, 3].contains(&counts.len()) {
        return Err(parser.error_at(parser.name_position(), &"expected two stride related operands"));
    }
    parser.expect(":")?;
    let types = if is_start { parser.types()? } else { Types::from_elem(parser.ty()?, 1) };
    if types.len() != elements.len() {
        return Err(parser.error_at(parser.name_position(), &"expected three types"));
    }
    for (element, &ty) in elements.iter().zip(&types) {
        syntax::resolve_element(parser, state, element, ty)?;
    }
    state.operands.extend(parser.resolve_all(&counts, Type::INDEX)?);
    if !is_start && !types[0].is_ranked_memref() {
        return Err(parser.error_at(parser.name_position(), &"expected tag to be of memref type"));
    }
    Ok(())
}

fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    let (places, counts) = dma_operands(op).expect("a verified op has its places");
    printer.text(" ");
    for place in &places {
        syntax::print_element(printer, place.memref, place.map, place.indices.clone());
        printer.text(", ");
    }
    printer.values(counts);
    printer.text(" : ");
    separated(printer, &places, |printer, place| printer.ty(place.memref.ty()));
}

fn verify(op: Op<'_>) -> Verified {
    let names = place_names(op.def());
    let is_start = op.is(&DmaStart);
    for (name, _) in names {
        ensure!(op, op.attr(name).and_then(Attr::as_affine_map).is_some(), "requires attribute '{name}'");
    }
    let (places, counts) = dma_operands(op).ok_or_else(|| op.error("incorrect number of operands"))?;
    for (place, (_, noun)) in places.iter().zip(names) {
        ensure!(op, place.memref.ty().is_ranked_memref(), "expected DMA {noun} to be of memref type");
    }
    ensure!(op, counts.len() == 1 || (is_start && counts.len() == 3), "incorrect number of operands");
    for (place, (name, _)) in places.into_iter().zip(names) {
        let (prefix, mnemonic) = if is_start { (format!("{} ", &name[..3]), "start") } else { (String::new(), "wait") };
        let are_indices = place.indices.clone().all(|index| index.ty().is_index());
        ensure!(op, are_indices, "{prefix}index to dma_{mnemonic} must have 'index' type");
        verify_subscripts(op, place.indices, &prefix)?;
    }
    Ok(())
}
