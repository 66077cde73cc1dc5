//! Building the copy into a buffer, or out of it.

use passlab_core::{arith, memref};
use passlab_ir::{AffineExpr, AffineMap, Attr, OpId, Position, Rewriter, Type, ValueId};

use super::Copier;
use super::plan::Buffer;
use crate::affine::{DmaStart, DmaWait, For, ValueMap, for_loop, load, store};
use crate::passes::affine::analysis::{bytes_of, normal_form};
use crate::passes::affine::redirect::{redirect, with_only_dims};

impl Copier<'_> {
    /// Adds one copy to the stretch that goes from `first` to ahead of `end`, and gives the bytes that it allocates.
    /// The two become the ops ahead of which the next copy in, and the next copy out, go.
    pub(super) fn transfer(
        &mut self,
        buffer: &mut Buffer,
        is_out: bool,
        zero: ValueId,
        [first, end]: [&mut OpId; 2],
    ) -> u64 {
        let rewriter = &mut self.rewriter;
        let after = |op: OpId| rewriter.op(op).next().expect("a terminator follows").id();
        let [before, behind] =
            buffer.around.map_or([*first, *end], |outer| [outer, after(outer)]).map(Position::Before);
        let place = if is_out { behind } else { before };
        let mut made_behind = Vec::new();

        let top = Position::Before(rewriter.value(zero).defining_op().expect("it is a constant").id());
        let constant = |rewriter: &mut Rewriter<'_>, value| arith::index_constant(rewriter.go_to(top), value);
        let corner = with_only_dims(&buffer.window.corner);
        rewriter.locate_at(buffer.accesses[0]);
        let starts = corner.map.results.iter().map(|start| match start.as_constant() {
            Some(0) => zero,
            Some(value) => constant(rewriter, value),
            None => corner.with_results(vec![start.clone()]).apply(rewriter.go_to(place)),
        });
        let starts: Vec<_> = starts.collect();

        let element = rewriter.value(buffer.memref).ty().element_or_self();
        let allocate = |rewriter: &mut Rewriter<'_>, shape: &[i64], element, space: u32| {
            let ty = Type::memref(shape, element, None, Some(Attr::integer(Type::I64, i64::from(space))));
            memref::Alloc::builder(rewriter.go_to(before)).memref(ty).create_value()
        };
        let is_new = buffer.allocated.is_none();
        let shape = &buffer.window.shape;
        let fast =
            *buffer.allocated.get_or_insert_with(|| allocate(rewriter, shape, element, self.options.fast_mem_space));
        let elements = buffer.window.elements().unwrap_or(0);
        let count = constant(rewriter, elements as i64);

        if self.options.generate_dma {
            let rows: Vec<_> = buffer.rows.iter().flatten().map(|&value| constant(rewriter, value)).collect();
            let tag = allocate(rewriter, &[1], Type::I32, self.options.tag_mem_space);
            let at = |indices: &[ValueId]| ValueMap::new(AffineMap::identity(indices.len() as u32), indices);
            let mut places = [
                (buffer.memref, at(&starts).composed_if_applied(rewriter)),
                (fast, at(&vec![zero; starts.len()])),
                (tag, at(&[zero])),
            ];
            if is_out {
                places.swap(0, 1);
            }
            let operands =
                places.iter().flat_map(|(memref, subscripts)| [*memref].into_iter().chain(subscripts.operands.clone()));
            let operands: Vec<_> = operands.chain([count]).chain(rows).collect();
            let [source, target, tag_map] = places.map(|place| Attr::affine_map(&place.1.map));
            let start = rewriter.go_to(place).build(&DmaStart).operands(&operands);
            let start = start.attr("src_map", source).attr("dst_map", target).attr("tag_map", tag_map).finish();
            rewriter.build(&DmaWait).operands(&[tag, zero, count]).attr("tag_map", tag_map).finish();
            made_behind.extend(is_out.then_some(start));
            made_behind.push(memref::Dealloc::builder(rewriter.go_to(behind)).memref(tag).create());
        } else {
            let nest = copy_nest(rewriter.go_to(place), buffer, fast, is_out);
            self.nests.push(nest);
            made_behind.extend(is_out.then_some(nest));
        }
        if is_new {
            made_behind.push(memref::Dealloc::builder(rewriter.go_to(behind)).memref(fast).create());
            let ahead = rewriter.op(*first).previous().map(|op| op.id());
            buffer.accesses.iter().for_each(|&access| redirect(rewriter, access, fast, &corner));
            *first = ahead.and_then(|op| rewriter.op(op).next()).map_or(*first, |op| op.id());
        }
        if buffer.around.is_none() {
            *end = made_behind.first().copied().unwrap_or(*end);
        }
        if is_new { elements.saturating_mul(bytes_of(element).unwrap_or(0)) } else { 0 }
    }
}

/// Loops that copy element by element.
fn copy_nest(rewriter: &mut Rewriter<'_>, buffer: &Buffer, fast: ValueId, is_out: bool) -> OpId {
    let corner = with_only_dims(&buffer.window.corner);
    let (mut loops, mut counters, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
    for (bounds, start) in buffer.bounds.iter().zip(&corner.map.results) {
        let [lower, upper] = bounds.each_ref().map(|bound| {
            let mut bound = with_only_dims(bound).composed_if_applied(rewriter).canonical(rewriter);
            bound.map.results.dedup();
            bound
        });
        let op = for_loop(rewriter, &lower, &upper, 1);
        let view = rewriter.view::<For>(op);
        let (counter, end) = (view.variable().id(), view.terminator().id());
        inputs.extend([corner.with_results(vec![start.clone()]).apply(rewriter.go_to(Position::Before(end))), counter]);
        counters.push(counter);
        loops.push(op);
    }
    let rank = counters.len() as u32;
    let shifts = (0..rank).map(|dim| AffineExpr::dim(2 * dim + 1) - AffineExpr::dim(2 * dim)).collect();
    let mut places = [
        (buffer.memref, ValueMap::new(AffineMap::identity(rank), &counters)),
        (fast, normal_form(rewriter, &ValueMap::new(AffineMap::new(2 * rank, 0, shifts), &inputs))),
    ];
    if is_out {
        places.reverse();
    }
    let value = load(rewriter, places[0].0, &places[0].1);
    store(rewriter, value, places[1].0, &places[1].1);
    for &offset in inputs.iter().step_by(2) {
        let op = rewriter.value(offset).defining_op().expect("it is an affine.apply").id();
        rewriter.erase_op(op);
    }
    loops[0]
}
