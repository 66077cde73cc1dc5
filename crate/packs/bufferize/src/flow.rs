//! Which memref values of a body may stand for the same buffer, through views, branches and regions.

use passlab_core::arith::Select;
use passlab_core::memref::Realloc;
use passlab_interfaces::alias::{ViewLike, view_source};
use passlab_ir::interfaces::{Branch, Call, Point, RegionBranch};
use passlab_ir::{Body, EffectKind, Op, Region, Value, ValueId, ValueIds};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Flow {
    forward: FxHashMap<ValueId, ValueIds>,
    backward: FxHashMap<ValueId, ValueIds>,
    /// The values that may be a buffer which comes from no other value.
    roots: FxHashSet<ValueId>,
}

impl Flow {
    pub fn of(body: &Body) -> Self {
        let mut flow = Self::default();
        body.root().walk().filter(|op| !op.is_stub()).for_each(|op| flow.add(op));
        flow
    }

    fn add(&mut self, op: Op<'_>) {
        if op.is(&Select) {
            op.operands().skip(1).for_each(|choice| self.link(choice, op.result(0)));
        } else if op.interface::<ViewLike>().is_some() {
            op.results().filter_map(|view| Some((view_source(view)?, view))).for_each(|(from, to)| self.link(from, to));
        } else if let Some(branch) = op.interface::<Branch>() {
            for (successor, block) in op.successors().enumerate() {
                let arguments = block.arguments().skip((branch.produced)(op, successor));
                branch.operands_for(op, successor).zip(arguments).for_each(|(from, to)| self.link(from, to));
            }
        } else if let Some(branch) = op.interface::<RegionBranch>() {
            for edge in branch.edges(op) {
                edge.source.operands().slice(edge.operands).zip(edge.inputs).for_each(|(from, to)| self.link(from, to));
            }
        } else if op.forwarded_out_of_region(Point::Parent).is_none() {
            let arguments = op.regions().filter_map(Region::entry).flat_map(|block| block.arguments());
            self.roots.extend(op.results().chain(arguments).filter(|value| value.ty().is_memref()).map(Value::id));
            if op.interface::<Call>().is_some() || op.is(&Realloc) {
                op.operands().for_each(|from| op.results().for_each(|to| self.link(from, to)));
            }
        }
    }

    fn link(&mut self, from: Value<'_>, to: Value<'_>) {
        if from.ty().is_memref() && to.ty().is_memref() {
            self.forward.entry(from.id()).or_default().push(to.id());
            self.backward.entry(to.id()).or_default().push(from.id());
        }
    }

    /// The value, and all that its buffer may reach.
    pub fn aliases(&self, value: ValueId) -> Vec<ValueId> {
        reach(&self.forward, value)
    }

    /// The values at which this one's buffer may have started.
    pub fn roots(&self, value: ValueId) -> Vec<ValueId> {
        reach(&self.backward, value).into_iter().filter(|value| self.roots.contains(value)).collect()
    }
}

fn reach(links: &FxHashMap<ValueId, ValueIds>, start: ValueId) -> Vec<ValueId> {
    let mut seen = FxHashSet::from_iter([start]);
    let mut found = vec![start];
    let mut next = 0;
    while let Some(value) = found.get(next) {
        next += 1;
        found.extend(links.get(value).into_iter().flatten().filter(|&&linked| seen.insert(linked)));
    }
    found
}

/// Whether the op that defines the value allocates it.
pub fn is_allocation(value: Value<'_>) -> bool {
    value.defining_op().is_some_and(|op| has_effect_on(op, EffectKind::Allocate, value))
}

pub fn has_effect_on(op: Op<'_>, kind: EffectKind, value: Value<'_>) -> bool {
    op.effects().is_some_and(|effects| effects.iter().any(|effect| effect.kind == kind && effect.on == Some(value)))
}
