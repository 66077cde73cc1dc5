//! Building the copy of a nest that works on vectors.

use passlab_core::{arith, ub};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, BlockId, Departure, Mapping, Op, OpId, OpState, OrDecline, Position, Rewriter, Traits,
    Type, Types, ValueId, ValueIds, decline, require,
};
use passlab_loops::affine::{Access, Apply, For, Min, ValueMap, Yield, loop_of_variable};
use passlab_loops::passes::counted::Counted;
use passlab_loops::passes::reduction::Reduction;
use passlab_structured::vector::{CombiningKind, CreateMask, TransferRead, TransferWrite};
use rustc_hash::FxHashMap;

use super::{Chosen, lanes};
use crate::build::VectorBuilder;

static STRIDED: Departure = Departure {
    name: "vectorize-strided",
    reference: "mlir-opt transfers neighbouring elements, although successive iterations touch others",
};
static SPARE_LANES: Departure = Departure {
    name: "vectorize-spare-lanes",
    reference: "mlir-opt also runs the lanes of the last vector that lie past the end of the loop",
};

pub fn is_scalar(ty: Type) -> bool {
    ty.is_integer_or_index() || ty.is_float()
}

/// Replaces a nest by its copy on vectors, and gives that.
pub fn vectorize(rewriter: &mut Rewriter<'_>, root: OpId, chosen: &Chosen, sizes: &[i64]) -> Option<OpId> {
    check(rewriter.op(root), chosen, sizes)?;
    let (scalars, vectors, open, copies) = Default::default();
    let mut copier = Copier { rewriter: rewriter.at(root), root, chosen, sizes, scalars, vectors, open, copies };
    let outcome = copier.copy_loop(root);
    let Copier { scalars, copies, .. } = copier;
    if outcome.is_none() {
        copies.first().into_iter().for_each(|&copy| rewriter.erase_op(copy));
        return None;
    }
    let results: ValueIds = rewriter.op(root).results().map(|result| scalars.value(result.id())).collect();
    rewriter.replace_op(root, &results);
    copies.first().copied()
}

/// The chosen loops around an op, with their dimensions.
fn chosen_around<'a>(op: Op<'a>, chosen: &Chosen) -> Vec<(For<'a>, usize)> {
    op.ancestors().filter_map(|outer| Some((outer.cast()?, *chosen.get(&outer.id())?))).collect()
}

/// Checks that the lanes of the copy do what the iterations did.
fn check(root: Op<'_>, chosen: &Chosen, sizes: &[i64]) -> Option<()> {
    for op in root.walk().skip(1) {
        let around = chosen_around(op.parent_op()?, chosen);
        if let Some(access) = Access::of(op) {
            require!(!access.is_store || around.len() == sizes.len(), "a store lies outside some of the loops");
            let mut taken = Vec::new();
            for &(outer, _) in &around {
                let Some(&at) = lanes::varying_subscripts(access, outer).first() else {
                    require!(!access.is_store, "all lanes would store to one element");
                    continue;
                };
                require!(!taken.contains(&at), "one subscript varies with two of the loops");
                taken.push(at);
                if !lanes::is_contiguous(access, outer, at) {
                    op.depart_by_keeping(&STRIDED);
                    return decline("successive iterations do not touch neighbouring elements");
                }
            }
        } else if op.is(&For) {
            let varies = |value| around.iter().any(|(outer, _)| outer.variable() == value);
            require!(!Counted { op }.range_operands().any(varies), "the range of a loop differs from lane to lane");
        } else if !op.is(&Yield) && !op.is(&Apply) && op.constant().is_none() {
            require!(op.has(Traits::ELEMENTWISE), "an op has no form on vectors");
            if !op.is_speculatable() && around.iter().any(|&(outer, at)| lanes::has_spare_lanes(outer, sizes[at])) {
                op.depart_by_keeping(&SPARE_LANES);
                return decline("an op could fail on the lanes past the end of the loop");
            }
        }
    }
    Some(())
}

struct Copier<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    root: OpId,
    chosen: &'r Chosen,
    sizes: &'r [i64],
    /// The values that stay scalars, such as counters.
    scalars: Mapping,
    vectors: FxHashMap<ValueId, ValueId>,
    /// The bodies of the copies of the chosen loops around the position.
    open: Vec<BlockId>,
    /// The copy of each loop, the root's first.
    copies: Vec<OpId>,
}

impl Copier<'_, '_> {
    fn wide(&self, ty: Type) -> Type {
        Type::vector(self.sizes, ty)
    }

    fn scalar_map(&self, map: ValueMap) -> Option<ValueMap> {
        let is_scalar = |&it: &ValueId| {
            self.scalars.values.contains_key(&it)
                || !self.rewriter.value(it).is_defined_inside(self.rewriter.op(self.root))
        };
        require!(map.operands.iter().all(is_scalar), "an index is computed on vectors");
        Some(ValueMap { operands: map.operands.iter().map(|&it| self.scalars.value(it)).collect(), ..map })
    }

    /// A value on all lanes.
    fn vector(&mut self, value: ValueId) -> Option<ValueId> {
        let view = self.rewriter.value(value);
        let is_visible = |&known: &ValueId| {
            let home = self.rewriter.value(known).parent_region();
            let here = self.rewriter.block(self.rewriter.resolve(self.rewriter.position()).0).region();
            home.zip(here).is_some_and(|(home, here)| home.is_ancestor_of(here))
        };
        if let Some(known) = self.vectors.get(&value).copied().filter(is_visible) {
            return Some(known);
        }
        let ty = self.wide(view.ty());
        let made = if let Some(constant) = view.constant().filter(|constant| constant.is_number()) {
            let start = Position::Start(*self.open.last()?);
            self.rewriter.inside(start, |rewriter| arith::constant(rewriter, Attr::splat(ty, constant)))
        } else {
            let counts_scalars = loop_of_variable(view).is_some_and(|op| !self.chosen.contains_key(&op.id()));
            let is_uniform = counts_scalars || !view.is_defined_inside(self.rewriter.op(self.root));
            require!(is_uniform, "an op computes with the counter of a vectorized loop");
            let scalar = self.scalars.value(value);
            let copy = self.rewriter.value(scalar);
            let start = || Some(Position::Start(copy.argument_of()?.id()));
            let position = copy.defining_op().map(|maker| Position::After(maker.id())).or_else(start)?;
            self.rewriter.inside(position, |rewriter| rewriter.broadcast(scalar, ty))
        };
        self.vectors.insert(value, made);
        Some(made)
    }

    fn operands(&mut self, values: ValueIds) -> Option<ValueIds> {
        values.into_iter().map(|value| self.vector(value)).collect()
    }

    fn copy(&mut self, op: OpId) -> Option<()> {
        self.rewriter.locate_at(op);
        let view = self.rewriter.op(op);
        let results = view.results().ids();
        if view.is(&For) {
            return self.copy_loop(op);
        } else if Access::of(view).is_some() {
            return self.transfer(op);
        } else if view.is(&Apply) {
            let applied = self.scalar_map(ValueMap::of(view))?.apply(self.rewriter);
            self.scalars.values.insert(results[0], applied);
        } else if view.constant().is_some() {
            let is_subscript = view.users().any(|user| Access::of(user).is_some() || user.is(&Apply) || user.is(&For));
            let is_subscript = is_subscript && view.result(0).ty().is_index();
            self.vector(results[0])?;
            if is_subscript {
                self.rewriter.clone_op(op, &mut self.scalars);
            }
        } else {
            let mut state = OpState::like(view);
            state.result_types = state.result_types.iter().map(|&ty| self.wide(ty)).collect();
            state.operands = self.operands(state.operands)?;
            let new = self.rewriter.create(state);
            self.vectors.extend(results.into_iter().zip(self.rewriter.op(new).results().ids()));
        }
        Some(())
    }

    /// How many iterations of a chosen loop are left, in its copy.
    fn remaining(&mut self, op: OpId) -> Option<ValueId> {
        let view = self.rewriter.view::<For>(op);
        let (upper, counter) = (self.scalar_map(view.upper_bound())?, self.scalars.value(view.variable().id()));
        let end = upper.build(self.rewriter, if upper.map.results.len() == 1 { &Apply } else { &Min }).value();
        // The least of several bounds is no dimension, unless it is a symbol.
        if upper.map.results.len() > 1 && upper.map.dims > 0 {
            return Some(arith::binary(self.rewriter, &arith::SubI, end, counter));
        }
        let difference = AffineMap::new(2, 0, vec![AffineExpr::dim(0) - AffineExpr::dim(1)]);
        let left = ValueMap::new(difference, &[end, counter]).composed(self.rewriter).apply(self.rewriter);
        if let Some(maker) = self.rewriter.value(end).defining_op().filter(|maker| maker.is_unused()) {
            self.rewriter.erase_op(maker.id());
        }
        Some(left)
    }

    fn mask(&mut self, bounds: &[ValueId], shape: &[i64]) -> ValueId {
        CreateMask::builder(self.rewriter).bounds(bounds).result(Type::vector(shape, Type::I1)).create_value()
    }

    fn transfer(&mut self, op: OpId) -> Option<()> {
        let access = Access::of(self.rewriter.op(op))?;
        let (memref, value, is_store) = (access.memref().id(), access.value().id(), access.is_store);
        let (original, scalar) = (access.subscripts(), access.value().ty());
        let mut map = AffineMap::new(original.map.results.len() as u32, 0, vec![0.into(); self.sizes.len()]);
        let mut varying = Vec::new();
        for (outer, dimension) in chosen_around(access.op, self.chosen) {
            for at in lanes::varying_subscripts(access, outer) {
                map.results[dimension] = AffineExpr::dim(at as u32);
                let size = self.sizes[dimension];
                varying.push((
                    at,
                    size,
                    outer.id(),
                    lanes::has_spare_lanes(outer, size) && !lanes::reaches_end(access, outer, at),
                ));
            }
        }
        varying.sort_by_key(|entry| entry.0);
        let is_masked = is_store && varying.iter().any(|entry| entry.3);
        if is_masked {
            access.op.parent_op()?.depart(&SPARE_LANES);
        }
        let stored = if is_store { Some(self.vector(value)?) } else { None };
        let subscripts = self.scalar_map(original)?;
        let indices: ValueIds = match subscripts.map.is_identity() && subscripts.map.symbols == 0 {
            true => subscripts.operands,
            false => subscripts
                .map
                .results
                .iter()
                .map(|it| subscripts.with_results(vec![it.clone()]).apply(self.rewriter))
                .collect(),
        };
        let in_bounds = vec![false; self.sizes.len()];
        let Some(stored) = stored else {
            let (padding, ty) = (ub::Poison::builder(self.rewriter).result(scalar).create_value(), self.wide(scalar));
            let read = TransferRead::builder(self.rewriter)
                .base(memref)
                .indices(&indices)
                .padding(padding)
                .permutation_map(&map)
                .in_bounds(in_bounds)
                .vector(ty)
                .create_value();
            self.vectors.insert(value, read);
            return Some(());
        };
        let mut mask = None;
        if is_masked {
            let bounds: ValueIds = varying.iter().map(|entry| self.remaining(entry.2)).collect::<Option<_>>()?;
            mask = Some(self.mask(&bounds, &varying.iter().map(|entry| entry.1).collect::<Vec<_>>()));
        }
        TransferWrite::builder(self.rewriter)
            .vector(stored)
            .base(memref)
            .indices(&indices)
            .mask(mask)
            .permutation_map(&map)
            .in_bounds(in_bounds)
            .create();
        Some(())
    }

    fn copy_loop(&mut self, op: OpId) -> Option<()> {
        let view = self.rewriter.view::<For>(op);
        let size = self.chosen.get(&op).map(|&dimension| self.sizes[dimension]);
        let reductions = Reduction::all_of(Counted { op: *view }).filter(|_| size.is_some()).unwrap_or_default();
        require!(reductions.is_empty() || view.step() == 1, "a loop that reduces has a step other than one");
        let step = view.step().checked_mul(size.unwrap_or(1)).or_decline("the step would overflow")?;
        let (lower, upper) = (self.scalar_map(view.lower_bound())?, self.scalar_map(view.upper_bound())?);
        let (inits, arguments, results) =
            (view.inits().ids(), view.loop_body().arguments().ids(), view.results().ids());
        let work = view.loop_body().op_ids();
        let types: Types = view.results().map(|result| self.wide(result.ty())).collect();
        let is_whole =
            size.is_some_and(|size| view.literal_trip_count().is_some_and(|trips| trips.is_multiple_of(size as u64)));
        let mut starts = self.operands(if size.is_some() { ValueIds::new() } else { inits.clone() })?;
        for (reduction, &ty) in reductions.iter().zip(&types) {
            starts.push(arith::constant(self.rewriter, reduction.neutral(ty)?));
        }
        let copy = For::builder(self.rewriter)
            .lower_bound_map(&lower.map)
            .lower_bound_operands(&lower.operands)
            .upper_bound_map(&upper.map)
            .upper_bound_operands(&upper.operands)
            .step(step)
            .inits(&starts)
            .outputs(&types)
            .create();
        self.copies.push(copy);
        let after = self.rewriter.position();
        let block = self.rewriter.create_block(
            self.rewriter.op(copy).region(0).id(),
            None,
            &[&[Type::INDEX], &types[..]].concat(),
        );
        let new_arguments = self.rewriter.block(block).arguments().ids();
        self.scalars.values.insert(arguments[0], new_arguments[0]);
        self.vectors.extend(arguments.into_iter().zip(new_arguments).skip(1));
        self.vectors.extend(results.iter().copied().zip(self.rewriter.op(copy).results().ids()));

        self.open.extend(size.map(|_| block));
        self.rewriter.go_to(Position::End(block));
        let mut mask = None;
        if !reductions.is_empty() && !is_whole {
            let left = self.remaining(op)?;
            mask = Some(self.mask(&[left], self.sizes));
        }
        work.into_iter().try_for_each(|inner| self.copy(inner))?;
        self.open.pop_if(|open| *open == block);

        let end = self.rewriter.block(block).last_op()?.id();
        for (at, reduction) in reductions.iter().enumerate() {
            let combiner = self.rewriter.op(end).operand(at).defining_op()?.id();
            if let Some(mask) = mask {
                let term = self.rewriter.op(combiner).operand(reduction.term).id();
                let masked = arith::select(self.rewriter.at(combiner), mask, term, starts[at]);
                self.rewriter.set_operand(combiner, reduction.term, masked);
            }
            let lanes = self.rewriter.op(copy).result(at).id();
            let mut total = self.rewriter.go_to(after).reduce(combining_kind(reduction)?, lanes, None);
            if !reduction.is_neutral(self.rewriter.value(inits[at])) {
                total = arith::binary(self.rewriter, reduction.def, total, inits[at]);
            }
            self.scalars.values.insert(results[at], total);
        }
        self.rewriter.go_to(after);
        Some(())
    }
}

fn combining_kind(reduction: &Reduction) -> Option<CombiningKind> {
    use arith::AtomicRmwKind as Kind;
    Some(match reduction.kind {
        Kind::AddF | Kind::AddI => CombiningKind::Add,
        Kind::MulF | Kind::MulI => CombiningKind::Mul,
        Kind::AndI => CombiningKind::And,
        Kind::OrI => CombiningKind::Or,
        Kind::XOrI => CombiningKind::Xor,
        Kind::MinimumF => CombiningKind::MinimumF,
        Kind::MaximumF => CombiningKind::MaximumF,
        Kind::MinNumF => CombiningKind::MinNumF,
        Kind::MaxNumF => CombiningKind::MaxNumF,
        Kind::MinS => CombiningKind::MinSI,
        Kind::MaxS => CombiningKind::MaxSI,
        Kind::MinU => CombiningKind::MinUI,
        Kind::MaxU => CombiningKind::MaxUI,
        Kind::Assign => return None,
    })
}
