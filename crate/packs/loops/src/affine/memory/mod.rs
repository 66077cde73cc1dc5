//! Loads, stores and prefetches at affine subscripts.

mod dma;

pub use dma::*;
use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_TYPE, AffineMapAttr, Attr, BoolAttr, INDEX, Op, OpDef, OpId, OpState, OrDecline, Pattern, RANKED_MEMREF,
    Rewriter, Type, Value, ValueId, Values, Verified, ensure, type_constraints,
};

use super::maps::{map_of, syntax};
use super::{DIALECT, Role, ValueMap, scope_of, simplify_pattern, verify_roles};
use passlab_core::memref::{self, Locality, look_through_casts, store_through_cast};

type_constraints! {
    RANKED_VECTOR "vector of any type values" in Vector = |ty| ty.is_vector() && ty.rank() != Some(0);
}

passlab_ir::op_families! {
    pub(super) ACCESS_OPS;

    each {
        operands: [memref: RANKED_MEMREF, indices: INDEX[*]],
        properties: [map: AffineMapAttr],
        effects: [Read(memref)],
        parse: parse_access,
        print: print_access,
        verify: verify_access,
    }

    /// Reads an element of a memref.
    Load "affine.load" {
        results: [result: ANY_TYPE],
        folds: [look_through_casts, element_of_constant_global],
        patterns: [simplify_pattern!("Load")],
    }

    /// Reads a vector of neighbouring elements of a memref.
    VectorLoad "affine.vector_load" {
        results: [result: RANKED_VECTOR],
        patterns: [simplify_pattern!("VectorLoad")],
    }

    each {
        properties: [map: AffineMapAttr],
        effects: [Write(memref)],
        parse: parse_access,
        print: print_access,
        verify: verify_access,
    }

    /// Writes an element of a memref.
    Store "affine.store" {
        operands: [value: ANY_TYPE, memref: RANKED_MEMREF, indices: INDEX[*]],
        folds: [store_through_cast],
        patterns: [simplify_pattern!("Store")],
    }

    /// Writes a vector to neighbouring elements of a memref.
    VectorStore "affine.vector_store" {
        operands: [value: RANKED_VECTOR, memref: RANKED_MEMREF, indices: INDEX[*]],
        patterns: [simplify_pattern!("VectorStore")],
    }

    each {}

    /// Hints that an element of a memref will be needed soon.
    Prefetch "affine.prefetch" {
        operands: [memref: RANKED_MEMREF, indices: INDEX[*]],
        properties: [
            is_write as "isWrite": BoolAttr,
            locality as "localityHint": Locality,
            is_data_cache as "isDataCache": BoolAttr,
            map: AffineMapAttr,
        ],
        parse: parse_prefetch,
        print: print_prefetch,
        verify: verify_prefetch,
        folds: [look_through_casts],
        patterns: [simplify_pattern!("Prefetch")],
    }
}

/// A load from a constant global is the element, if the subscripts are constants or all elements are the same.
fn element_of_constant_global(load: Load<'_>) -> Option<Attr> {
    let name = load.memref().defined_by::<memref::GetGlobal>()?.global();
    let contents = load.constant_symbol(name).filter(|contents| contents.as_dense().is_some());
    let contents = contents.or_decline("the global is not a constant with dense elements")?;
    contents.as_splat().or_else(|| {
        let subscripts: Option<Vec<_>> = load.map().results.iter().map(|result| result.as_constant()).collect();
        contents.element_at(&subscripts.or_decline("a subscript is not constant")?)
    })
}

/// A load or a store, of a scalar or a vector.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub op: Op<'a>,
    pub is_store: bool,
    pub is_vector: bool,
}

impl<'a> Access<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        let (is_store, is_vector) = kind_of(op.def())?;
        Some(Self { op, is_store, is_vector })
    }

    pub fn memref(self) -> Value<'a> {
        self.op.operand(self.is_store.into())
    }

    /// The value that is loaded or stored.
    pub fn value(self) -> Value<'a> {
        if self.is_store { self.op.operand(0) } else { self.op.result(0) }
    }

    pub fn subscripts(self) -> ValueMap {
        ValueMap::of(self.op)
    }

    fn indices(self) -> Values<'a> {
        self.op.operands().slice(1 + usize::from(self.is_store)..)
    }
}

/// Whether an access stores, and whether it moves a vector.
fn kind_of(def: &OpDef) -> Option<(bool, bool)> {
    let index = [&Load, &Store, &VectorLoad, &VectorStore].iter().position(|&kind| kind == def)?;
    Some((index % 2 == 1, index >= 2))
}

/// An `affine.load` at the subscripts as they are.
pub fn load(rewriter: &mut Rewriter<'_>, memref: ValueId, subscripts: &ValueMap) -> ValueId {
    let element = rewriter.value(memref).ty().element_or_self();
    Load::builder(rewriter)
        .memref(memref)
        .map(&subscripts.map)
        .indices(&subscripts.operands)
        .result(element)
        .create_value()
}

/// An `affine.store` at the subscripts as they are.
pub fn store(rewriter: &mut Rewriter<'_>, value: ValueId, memref: ValueId, subscripts: &ValueMap) -> OpId {
    Store::builder(rewriter).value(value).memref(memref).map(&subscripts.map).indices(&subscripts.operands).create()
}

/// A type of one kind, after a token.
fn type_after(parser: &mut dyn OpParser, token: &str, kind: &str, accepts: fn(Type) -> bool) -> Parsed<Type> {
    let position = parser.position();
    parser.expect(token)?;
    let ty = parser.ty()?;
    let message = format_args!("invalid kind of type specified: expected builtin.{kind}, but found '{ty}'");
    if accepts(ty) { Ok(ty) } else { Err(parser.error_at(position, &message)) }
}

/// `attr-dict : memref<…>`.
fn parse_memref_type(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed<Type> {
    parser.attr_dict(state)?;
    type_after(parser, ":", "memref", Type::is_ranked_memref)
}

fn parse_access(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (is_store, is_vector) = kind_of(state.def).expect("the op is an access");
    let stored = if is_store { Some(parser.operand()?) } else { None };
    if is_store {
        parser.expect(",")?;
    }
    let element = syntax::parse_element(parser, state, "map")?;
    let memref = parse_memref_type(parser, state)?;
    let mut ty = memref.element_or_self();
    if is_vector {
        ty = type_after(parser, ",", "vector", Type::is_vector)?;
    }
    match stored {
        Some(value) => state.operands.push(parser.resolve(value, ty)?),
        None => state.result_types.push(ty),
    }
    syntax::resolve_element(parser, state, &element, memref)
}

fn print_access(printer: &mut dyn OpPrinter, op: Op<'_>) {
    let access = Access::of(op).expect("the op is an access");
    printer.text(" ");
    if access.is_store {
        printer.value(access.value());
        printer.text(", ");
    }
    syntax::print_element(printer, access.memref(), map_of(op), access.indices());
    printer.attr_dict(op, &["map"]);
    printer.text(" : ");
    printer.types(&[access.memref().ty(), access.value().ty()][..=access.is_vector.into()]);
}

fn verify_access(op: Op<'_>) -> Verified {
    let access = Access::of(op).expect("the op is an access");
    let map = map_of(op);
    let memref = access.memref().ty();
    let ty = access.value().ty();
    let is_element = memref.element() == Some(ty);
    ensure!(op, is_element || !op.is(&Load), "result type must match element type of memref");
    ensure!(op, is_element || !op.is(&Store), "value to store must have the same type as memref element type");
    ensure!(op, memref.rank() == Some(map.results.len()), "affine map num results must equal memref rank");
    ensure!(op, map.inputs() == access.indices().len(), "expects as many subscripts as affine map inputs");
    verify_roles(op, access.indices(), map.dims)?;
    let is_alike = !access.is_vector || memref.element() == ty.element();
    ensure!(op, is_alike, "requires memref and vector types of the same elemental type");
    Ok(())
}

fn verify_subscripts(op: Op<'_>, mut indices: Values<'_>, prefix: &str) -> Verified {
    let scope = scope_of(op);
    let is_affine = indices.all(|index| Role::Dim.suits_in(index, scope));
    ensure!(op, is_affine, "{prefix}index must be a valid dimension or symbol identifier");
    Ok(())
}

fn parse_prefetch(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let element = syntax::parse_element(parser, state, "map")?;
    memref::parse_prefetch_hints(parser, state)?;
    let memref = parse_memref_type(parser, state)?;
    syntax::resolve_element(parser, state, &element, memref)
}

fn print_prefetch(printer: &mut dyn OpPrinter, op: Prefetch<'_>) {
    printer.text(" ");
    syntax::print_element(printer, op.memref(), op.map(), op.indices());
    memref::print_prefetch_hints(printer, *op);
}

fn verify_prefetch(op: Prefetch<'_>) -> Verified {
    let has_rank = op.memref().ty().rank() == Some(op.map().results.len());
    ensure!(op, has_rank, "affine.prefetch affine map num results must equal memref rank");
    ensure!(op, op.map().inputs() == op.indices().len(), "too few operands");
    verify_subscripts(*op, op.indices(), "")
}
