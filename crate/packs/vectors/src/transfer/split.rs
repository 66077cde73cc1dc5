//! Gives a transfer that may leave its bounds a fast path for when it does not.
//!
//! An `scf.if` picks the base itself where the whole vector fits, and a buffer on the stack elsewhere. The transfer then
//! stays in bounds on either. The slow path fills the buffer ahead of a read, or empties it after a write.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::indexing::{Slice, known};
use passlab_core::memref::{self, Layout, build_subview, subview_type};
use passlab_core::scf::{self, build_if, build_yield};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, DYNAMIC, Departure, FoldResult, Op, OpId, Pattern, Position, Rewriter, Traits, Type,
    ValueId, ValueIds, require,
};
use passlab_loops::affine::{self, composed_apply};
use passlab_structured::linalg::{Fill, build_named};
use passlab_structured::tensor::leading_slice;
use passlab_structured::vector::shape::{is_scalable, sizes};
use passlab_structured::vector::{TransferRead, TransferWrite, TypeCast, masking};

use super::{Access, Direction};
use crate::build::{VectorBuilder, size_of};

static PARTIAL_COPY: Departure = Departure {
    name: "partial-transfer-copy",
    reference: "mlir-opt copies a negative number of elements where the transfer starts past the end, and copies a partial write to the origin",
};

/// How the slow path moves the elements between the base and the buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum SlowPath {
    Transfer,
    Copy,
    /// There is none: the transfer is declared to stay in bounds.
    Omitted,
}

pub fn patterns(slow_path: SlowPath) -> Vec<Pattern> {
    let split: fn(&mut Rewriter<'_>, OpId) -> Option<()> = match slow_path {
        SlowPath::Transfer => |rewriter, op| split(rewriter, op, SlowPath::Transfer),
        SlowPath::Copy => |rewriter, op| split(rewriter, op, SlowPath::Copy),
        SlowPath::Omitted => |rewriter, op| split(rewriter, op, SlowPath::Omitted),
    };
    [&TransferRead, &TransferWrite]
        .map(|def| Pattern::new("VectorTransferFullPartialRewriter", split).rooted_at(def))
        .into()
}

fn split(rewriter: &mut Rewriter<'_>, op: OpId, slow_path: SlowPath) -> Option<()> {
    let access = Access::of(rewriter.op(op));
    require!(!access.is_in_bounds(), "the transfer stays in its bounds");
    require!(access.is_plain(), "the vector does not run along the last dimensions");
    require!(!rewriter.op(op).parent_op()?.is(&scf::If), "the transfer may be a slow path already");
    let inside = Access { in_bounds: vec![true; access.rank()], ..access.clone() };
    if slow_path == SlowPath::Omitted {
        rewriter.set_attr(
            op,
            &TransferRead::key().in_bounds(),
            Some(Attr::array(&vec![Attr::bool(true); access.rank()])),
        );
        return Some(());
    }
    require!(access.mask.is_none() && masking(rewriter.op(op)).is_none(), "the transfer is masked");
    require!(!is_scalable(access.vector_type), "the vector is scalable");
    let buffer_type = Type::memref(sizes(access.vector_type), access.vector_type.element_or_self(), None, None);
    let either = common_type(access.base_type, buffer_type)?;
    let scope = allocation_scope(rewriter.op(op))?.region(0).entry()?.id();
    let fits = fits(rewriter, &access)?;
    let scope_start = rewriter.block(scope).first_op()?.id();
    if slow_path == SlowPath::Copy {
        rewriter.op(op).depart(&PARTIAL_COPY);
    }
    let buffer = rewriter.inside(Position::Before(scope_start), |rewriter| {
        memref::Alloca::builder(rewriter).alignment(32).memref(buffer_type).create_value()
    });

    let zero = arith::index_constant(rewriter, 0);
    let types = [vec![either], vec![Type::INDEX; access.rank()]].concat();
    let (choice, fast, slow) = build_if(rewriter, fits, &types, true);
    let slow = slow?;
    let base = rewriter.inside(Position::End(fast), |rewriter| cast(rewriter, access.base, either));
    build_yield(rewriter, fast, &[&[base], &access.indices[..]].concat());
    let filled = rewriter.inside(Position::End(slow), |rewriter| {
        if let Direction::Read { .. } = access.direction {
            move_partly(rewriter, &access, buffer, slow_path);
        }
        cast(rewriter, buffer, either)
    });
    build_yield(rewriter, slow, &[vec![filled], vec![zero; access.rank()]].concat());

    let chosen = rewriter.op(choice).results().ids();
    let mut indices = ValueIds::from(&chosen[1..]);
    if let Direction::Write { .. } = access.direction {
        // An index that comes twice is chosen alike both times.
        let last = |index| access.indices.iter().rposition(|other| other == index).unwrap_or_default();
        indices = access.indices.iter().map(|index| indices[last(index)]).collect();
    }
    let whole = Access { base: chosen[0], base_type: either, indices, ..inside }.create(rewriter);
    if let Direction::Write { .. } = access.direction {
        let yes = arith::bool_constant(rewriter, true);
        let is_partial = arith::binary(rewriter, &arith::XOrI, fits, yes);
        let (_, then, _) = build_if(rewriter, is_partial, &[], false);
        rewriter.inside(Position::End(then), |rewriter| move_partly(rewriter, &access, buffer, slow_path));
        build_yield(rewriter, then, &[]);
    }
    rewriter.replace_op_with(op, whole);
    Some(())
}

/// The nearest op around that frees stack buffers and is no sequential loop, or else the outermost such loop.
fn allocation_scope(op: Op<'_>) -> Option<Op<'_>> {
    let mut scope = None;
    for parent in std::iter::successors(op.parent_op(), |op| op.parent_op()) {
        let is_loop = parent.is(&scf::For) || parent.is(&affine::For);
        if parent.has(Traits::ALLOCATION_SCOPE) {
            scope = Some(parent);
        }
        if !is_loop && scope.is_some() {
            break;
        }
    }
    scope
}

/// The type that both the base and the buffer can be cast to.
fn common_type(base: Type, buffer: Type) -> Option<Type> {
    require!(base.is_memref() && base.rank() == buffer.rank(), "the base is no memref of the vector's rank");
    let shared = |own: i64, other: i64| if own == other { own } else { DYNAMIC };
    let all_shared =
        |own: &[i64], other: &[i64]| own.iter().zip(other).map(|(&a, &b)| shared(a, b)).collect::<Vec<_>>();
    let [own, other] = [Layout::of(base)?, Layout::of(buffer)?];
    let shape = all_shared(base.shape()?, buffer.shape()?);
    let layout = Layout { offset: shared(own.offset, other.offset), strides: all_shared(&own.strides, &other.strides) };
    let is_general_enough = base.memory_space().is_none() && base.shape()? == shape && layout == own;
    Some(if is_general_enough { base } else { layout.memref(&shape, buffer) })
}

fn cast(rewriter: &mut Rewriter<'_>, mut buffer: ValueId, ty: Type) -> ValueId {
    let own = rewriter.type_of(buffer);
    if own.memory_space().is_some() {
        let plain = Type::memref(own.shape().unwrap_or_default(), own.element_or_self(), own.layout(), None);
        buffer = arith::convert(rewriter, &memref::MemorySpaceCast, buffer, plain);
    }
    if rewriter.type_of(buffer) == ty { buffer } else { arith::convert(rewriter, &memref::Cast, buffer, ty) }
}

/// Whether the whole vector is inside the base, unless constants tell that it is.
fn fits(rewriter: &mut Rewriter<'_>, access: &Access) -> Option<ValueId> {
    let mut all = None;
    for dim in (0..access.rank()).filter(|&dim| !access.in_bounds[dim]) {
        let past = AffineMap::new(1, 0, vec![AffineExpr::dim(0) + sizes(access.vector_type)[dim]]);
        let end = composed_apply(rewriter, &past, &[access.indices[dim].into()]);
        let size: FoldResult = match access.base_type.shape()?[dim] {
            DYNAMIC => size_of(rewriter, access.base, dim).into(),
            size => Attr::index(size).into(),
        };
        if known(rewriter, end).zip(known(rewriter, size)).is_some_and(|(end, size)| end <= size) {
            continue;
        }
        let [end, size] = [end, size].map(|index| arith::value_of(rewriter, index, Type::INDEX));
        let fits = arith::cmpi(rewriter, IntPredicate::Sle, end, size);
        all = Some(all.map_or(fits, |others| arith::binary(rewriter, &arith::AndI, others, fits)));
    }
    all
}

/// Moves the elements that are inside the base to or from the buffer.
fn move_partly(rewriter: &mut Rewriter<'_>, access: &Access, buffer: ValueId, slow_path: SlowPath) {
    let cell_type = Type::memref(&[], access.vector_type, None, None);
    match (access.direction, slow_path) {
        (Direction::Read { .. }, SlowPath::Transfer) => {
            let read = access.create(rewriter);
            let vector = rewriter.op(read).result(0).id();
            let cell = arith::convert(rewriter, &TypeCast, buffer, cell_type);
            memref::Store::builder(rewriter).value(vector).memref(cell).create();
        }
        (Direction::Write { .. }, SlowPath::Transfer) => {
            let cell = arith::convert(rewriter, &TypeCast, buffer, cell_type);
            let vector = memref::Load::builder(rewriter).memref(cell).result(access.vector_type).create_value();
            Access { direction: Direction::Write { vector }, ..access.clone() }.create(rewriter);
        }
        (Direction::Read { padding }, _) => {
            build_named(rewriter, &Fill, &[padding], buffer).expect("any memref can be filled").finish();
            let [of_base, of_buffer] = overlap(rewriter, access, buffer);
            memref::CopyOp::builder(rewriter).source(of_base).target(of_buffer).create();
        }
        (Direction::Write { .. }, _) => {
            let [of_base, of_buffer] = overlap(rewriter, access, buffer);
            memref::CopyOp::builder(rewriter).source(of_buffer).target(of_base).create();
        }
    }
}

/// The views of the base and of the buffer that hold the elements which are in both.
fn overlap(rewriter: &mut Rewriter<'_>, access: &Access, buffer: ValueId) -> [ValueId; 2] {
    let mut extent = |dim: usize| {
        let size = size_of(rewriter, access.base, dim);
        let room = vec![AffineExpr::dim(0) - AffineExpr::dim(1), sizes(access.vector_type)[dim].into()];
        let least =
            affine::composed_min(rewriter, &AffineMap::new(2, 0, room), &[size.into(), access.indices[dim].into()]);
        affine::composed_max(rewriter, &AffineMap::new(1, 0, vec![AffineExpr::dim(0), 0.into()]), &[least])
    };
    let of_buffer = leading_slice((0..access.rank()).map(&mut extent).collect());
    let of_base = Slice { offsets: access.indices.iter().map(|&index| index.into()).collect(), ..of_buffer.clone() };
    [(access.base, of_base), (buffer, of_buffer)].map(|(source, slice)| {
        let ty =
            subview_type(rewriter.type_of(source), &slice, &vec![false; access.rank()]).expect("the layout is strided");
        build_subview(rewriter, source, &slice, ty).value()
    })
}
