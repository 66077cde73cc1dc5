//! Having a structured op work on copies of the subviews that are its operands.

use passlab_core::arith;
use passlab_core::func::Func;
use passlab_core::indexing::{Slice, known};
use passlab_core::memref::{self, Alloc, Alloca, ByteView, Dealloc, SubView, without_dropped};
use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::{Attr, DYNAMIC, FoldResult, OpDef, OpId, Position, Rewriter, Type, ValueId, ValueIds};
use passlab_structured::complex;
use passlab_structured::linalg::{
    self, Broadcast, CopyOp, Fill, Generic, NamedOp, Reduce, Structured, Transpose, shape_of,
};
use passlab_structured::tensor::leading_slice;

use super::bounds::nearest_bound;
use super::pad::{harmless_padding, scalar};
use super::tile::{extract_value, is_overwritten, require_elements};
use super::{Done, number, position_after, value_of};

/// Where the copies are.
#[derive(Clone, Copy)]
pub enum Memory {
    Heap,
    Stack,
    /// Of a GPU, allocated once at the start of the function. With a barrier, the threads of a workgroup share it.
    Gpu {
        barrier: Option<&'static OpDef>,
    },
}

pub struct Promotion<'a> {
    /// The numbers of the operands. If there are none, all subviews are promoted.
    pub operands: &'a [i64],
    /// Whether the op works on all of an operand's buffer, and not just on the part that is copied.
    pub uses_full_tile: &'a dyn Fn(usize) -> bool,
    /// Whether a buffer has the size of its subview, and not the most that this can have.
    pub is_exact: bool,
    pub memory: Memory,
    pub space: Option<Attr>,
    pub alignment: Option<Attr>,
}

/// The buffer for one operand.
struct Local {
    operand: usize,
    subview: ValueId,
    /// What is to be freed.
    allocation: Option<ValueId>,
    full: ValueId,
    /// The part of it that has the subview's sizes.
    partial: ValueId,
}

fn product(rewriter: &mut Rewriter<'_>, lhs: ValueId, rhs: ValueId) -> ValueId {
    arith::MulI::builder(rewriter).lhs(lhs).rhs(rhs).create_folded()
}

impl Promotion<'_> {
    /// Gives the buffer, and the allocation behind it if that is to be freed.
    fn allocate(
        &self,
        rewriter: &mut Rewriter<'_>,
        op: OpId,
        element: Type,
        sizes: &[ValueId],
    ) -> Done<(ValueId, Option<ValueId>)> {
        if let Memory::Gpu { barrier } = self.memory {
            let shape: Option<Vec<_>> = sizes.iter().map(|&size| known(rewriter, size.into())).collect();
            let start = rewriter.op(op).enclosing::<Func>().and_then(|function| function.region(0).entry());
            let (shape, start) = shape.zip(start).ok_or("memory on a GPU needs a function and static sizes")?;
            let ty = Type::memref(&shape, element, None, self.space);
            let def = if barrier.is_some() { &Alloc } else { &Alloca };
            let allocate =
                |rewriter: &mut Rewriter<'_>| rewriter.build(def).operands(&[]).operands(&[]).result(ty).value();
            return Ok((rewriter.inside(Position::Start(start.id()), allocate), None));
        }
        let width = DataLayout::at(rewriter.op(op)).size(element).ok_or("the elements have no size")? as i64;
        let [zero, one] = [0, 1].map(|value| value_of(rewriter, number(value)));
        let count = sizes.iter().fold(one, |count, &size| product(rewriter, count, size));
        let bytes = known(rewriter, count.into()).and_then(|count| count.checked_mul(width));
        let dynamic = bytes.is_none().then(|| {
            let width = value_of(rewriter, number(width));
            product(rewriter, width, count)
        });
        let is_freed = matches!(self.memory, Memory::Heap);
        let ty = Type::memref(&[bytes.unwrap_or(DYNAMIC)], Type::integer(8), None, self.space);
        let builder =
            rewriter.build(if is_freed { &Alloc } else { &Alloca }).operands(dynamic.as_slice()).operands(&[]);
        let bytes = builder.attr("alignment", self.alignment).result(ty).value();
        let ty = Type::memref(&vec![DYNAMIC; sizes.len()], element, None, self.space);
        let view = ByteView::builder(rewriter).source(bytes).byte_shift(zero).sizes(sizes).result(ty).create_value();
        Ok((view, is_freed.then_some(bytes)))
    }

    fn local_for(&self, rewriter: &mut Rewriter<'_>, op: OpId, operand: usize) -> Done<Local> {
        let subview = rewriter.op(op).operand(operand);
        let element = subview.ty().element_or_self();
        let maker = subview.defined_by::<SubView>().ok_or("the operand is no subview")?;
        let dropped = maker.dropped().ok_or("the subview's shape does not fit its sizes")?;
        let Slice { offsets, sizes, strides } = Slice::of(maker.op);
        let subview = subview.id();
        // mlir-opt leaves a constant for each offset and stride behind.
        let range = |at: usize| [offsets[at], sizes[at], strides[at]].map(|index| value_of(rewriter, index))[1];
        let sizes: Vec<_> = (0..sizes.len()).map(range).collect();
        let mut full_sizes = ValueIds::new();
        let mut own_sizes = Vec::<FoldResult>::new();
        for (at, size) in without_dropped(sizes, &dropped).into_iter().enumerate() {
            let bound = nearest_bound(rewriter.value(size), None).filter(|_| !self.is_exact);
            full_sizes.push(bound.map_or(size, |bound| value_of(rewriter, number(bound.max(0)))));
            let index = value_of(rewriter, number(at as i64));
            own_sizes
                .push(rewriter.build(&memref::Dim).operands(&[subview, index]).result(Type::INDEX).folded().into());
        }
        // These ops want each size to be static in all their operands, or in none.
        if [&Transpose, &Broadcast, &Reduce, &linalg::Map].contains(&rewriter.op(op).def()) {
            let sizes = own_sizes.iter_mut().zip(shape_of(rewriter.value(subview).ty()));
            sizes.filter(|(_, fixed)| **fixed != DYNAMIC).for_each(|(size, &fixed)| *size = number(fixed));
        }
        let (full, allocation) = self.allocate(rewriter, op, element, &full_sizes)?;
        let partial = extract_value(rewriter, full, &leading_slice(own_sizes));
        Ok(Local { operand, subview, allocation, full, partial })
    }

    fn copy(&self, rewriter: &mut Rewriter<'_>, from: ValueId, to: ValueId) {
        let barrier = if let Memory::Gpu { barrier } = self.memory { barrier } else { None };
        let wait = |rewriter: &mut Rewriter<'_>| barrier.map(|def| rewriter.build(def).finish());
        wait(rewriter);
        if matches!(self.memory, Memory::Gpu { .. }) || NamedOp::new(&CopyOp, &[from], to).create(rewriter).is_none() {
            memref::CopyOp::builder(rewriter).source(from).target(to).create();
        }
        wait(rewriter);
    }

    pub fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Done<()> {
        let view = rewriter.view::<Structured>(op);
        require_elements(view.op)?;
        let inputs = view.inputs().len();
        let is_chosen = |&at: &usize| {
            (self.operands.is_empty() || self.operands.contains(&(at as i64)))
                && view.operand(at).defined_by::<SubView>().is_some()
        };
        let chosen: Vec<_> = (0..view.operands().len()).filter(is_chosen).collect();
        if !view.is_on_buffers() || chosen.is_empty() {
            return Err("failed to apply".into());
        }
        let is_full = |at: usize| (self.uses_full_tile)(at) && !matches!(self.memory, Memory::Gpu { .. });
        let maps = view.maps();
        let mut grown = Vec::new();
        for &at in chosen.iter().filter(|&&at| is_full(at) && !self.is_exact) {
            let sizes = Slice::of(view.operand(at).defining_op().expect("it is a subview")).sizes;
            let is_open =
                |dimension: usize| sizes.len() != maps[at].results.len() || known(rewriter, sizes[dimension]).is_none();
            let loops = maps[at].results.iter().enumerate().filter(|(dimension, _)| is_open(*dimension));
            grown.extend(loops.filter_map(|(_, subscript)| Some(subscript.as_dim()? as usize)));
        }
        let values = harmless_padding(view, &grown)?;
        let mut locals = Vec::new();
        for at in chosen {
            let local = self.local_for(rewriter, op, at)?;
            if is_full(at) {
                let element = rewriter.value(local.full).ty().element_or_self();
                let mut value = scalar(rewriter, values[at], element.complex_part().unwrap_or(element))?;
                if element.complex_part().is_some() {
                    value = rewriter.build(&complex::Create).operands(&[value, value]).result(element).value();
                }
                NamedOp::new(&Fill, &[value], local.full).create(rewriter);
            }
            locals.push(local);
        }
        for local in &locals {
            let view = rewriter.view::<Structured>(op);
            let is_unread = match local.operand < inputs {
                true => !view.reads_element(local.operand),
                false => is_overwritten(view.op, local.operand),
            };
            if !(view.is(&Generic) && is_unread) {
                self.copy(rewriter, local.subview, local.partial);
            }
            rewriter.set_operand(op, local.operand, if is_full(local.operand) { local.full } else { local.partial });
        }
        rewriter.go_to(position_after(rewriter.op(op)));
        for local in locals.iter().filter(|local| local.operand >= inputs) {
            self.copy(rewriter, local.partial, local.subview);
        }
        for allocation in locals.iter().filter_map(|local| local.allocation) {
            Dealloc::builder(rewriter).memref(allocation).create();
        }
        Ok(())
    }
}
