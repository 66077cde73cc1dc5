//! Which buffers a stretch of ops gets, and where they are filled and written back.

use passlab_interfaces::alias::Aliases;
use passlab_ir::affine::LinearForm;
use passlab_ir::{Attr, DYNAMIC, Departure, Op, OpId, OrDecline, Value, ValueId, decline};
use rustc_hash::{FxHashMap, FxHashSet};

use super::AffineDataCopyGeneration;
use crate::affine::{Access, For, If, ValueMap, is_induction_variable};
use crate::passes::affine::analysis::{Domain, Iteration, Region, Touch, Window, always_writes, loops_around, touches};

static STALE: Departure = Departure {
    name: "copy-stale",
    reference: "mlir-opt keeps data in a buffer while an op that does not use the buffer touches the same memory",
};
static UNWRITTEN: Departure = Departure {
    name: "copy-unwritten",
    reference: "mlir-opt writes back a whole buffer that it has not filled, which spoils the elements that no store reached",
};
static BOUNDS: Departure = Departure {
    name: "copy-bounds",
    reference: "mlir-opt copies a box that may leave the memref, or that one DMA transfer cannot describe",
};

/// The copies for the accesses of a stretch to one memref.
pub struct Need {
    /// The positions in the stretch of the first access that needs a copy in, and of the first that needs one out.
    pub firsts: [Option<usize>; 2],
    /// Absent if the accesses stay as they are.
    pub buffer: Option<Buffer>,
}

pub struct Buffer {
    pub memref: ValueId,
    pub accesses: Vec<OpId>,
    /// Whether it must be filled though no access loads from it.
    is_partly_written: bool,
    pub window: Window,
    /// The lower and upper bounds of what is copied, by dimension.
    pub bounds: Vec<[ValueMap; 2]>,
    /// How far apart the rows of a DMA transfer start, and their length, unless they are contiguous.
    pub rows: Option<[i64; 2]>,
    /// The loop around the stretch that the copies stand around.
    pub around: Option<OpId>,
    pub allocated: Option<ValueId>,
}

/// The accesses to one memref, with their positions, and a box around them.
struct Group<'a> {
    accesses: Vec<(usize, Access<'a>)>,
    region: Region<'a>,
}

pub fn needs_of(stretch: &[Op<'_>], options: &AffineDataCopyGeneration, aliases: &Aliases) -> Option<Vec<Need>> {
    let depth = loops_around(stretch[0]).len();
    let is_slow = |memref: Value<'_>| {
        let space = memref.ty().memory_space().and_then(Attr::as_i64);
        let is_outside =
            memref.parent_region().zip(stretch[0].parent_region()).is_some_and(|(a, b)| a.is_ancestor_of(b));
        is_outside && space.is_none_or(|space| space == i64::from(options.slow_mem_space))
    };
    let accesses = stretch.iter().flat_map(|op| op.walk()).filter_map(Access::of);
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut positions = FxHashMap::default();
    for (at, access) in accesses.filter(|access| !access.is_vector && is_slow(access.memref())).enumerate() {
        let memref = access.memref();
        let known = *positions.entry(memref.id()).or_insert(groups.len());
        let region = match groups.get(known) {
            Some(group) => group.region.joined_with(access, depth, false),
            None => Region::exactly_of(access, depth),
        };
        let whole = || memref.ty().has_static_shape().then(|| Region::whole(access, depth));
        let region = region.or_else(whole).or_decline("the accesses to a memref of dynamic size have no box")?;
        match groups.get_mut(known) {
            Some(group) => group.region = region,
            None => groups.push(Group { accesses: Vec::new(), region }),
        }
        groups[known].accesses.push((at, access));
    }
    let needs = groups.iter().map(|group| {
        let buffer = group.plan(stretch, options.generate_dma, aliases);
        let [load, store] =
            [false, true].map(|is_store| group.accesses.iter().find(|it| it.1.is_store == is_store).map(|it| it.0));
        Need {
            firsts: [load.or(store.filter(|_| buffer.as_ref().is_some_and(|it| it.is_partly_written))), store],
            buffer,
        }
    });
    Some(needs.collect())
}

impl<'a> Group<'a> {
    fn plan(&self, stretch: &[Op<'a>], is_dma: bool, aliases: &Aliases) -> Option<Buffer> {
        let memref = self.region.memref;
        let shape = memref.ty().shape().filter(|shape| !shape.is_empty() && memref.ty().has_identity_layout());
        let shape = shape.or_decline("a memref has a layout, or no dimension")?;
        let clipped = self.region.clone().in_memref();
        let window = clipped.window().filter(|window| window.elements().is_some_and(|count| count > 0));
        let window = window.or_decline("the box around the accesses has no constant size")?;
        let mut bounds = self.region.bounds().or_decline("the box around the accesses is open on one side")?;
        let refuse = |departure, why| {
            self.accesses[0].1.op.depart(departure);
            decline(why)
        };

        let is_plain = |op: Op<'_>| op.is(&For);
        let depth = stretch[0].ancestors().count();
        let is_conditional = |op: Op<'_>| !op.ancestors().skip(1).take(op.ancestors().count() - depth).all(is_plain);
        let is_loose = self.accesses.iter().any(|(_, access)| is_conditional(access.op))
            || (is_dma && bounds.iter().flatten().any(|bound| bound.map.results.len() > 1));
        if is_loose && !self.stays_inside(stretch[0], &copied(&bounds, &window, is_dma), shape) {
            if is_dma || shape.contains(&DYNAMIC) {
                return refuse(&BOUNDS, "the box around the accesses may leave the memref");
            }
            self.accesses[0].1.op.depart(&BOUNDS);
            bounds = clipped.bounds()?;
        }
        let rows = if is_dma { rows_of(shape, &window.shape) } else { Some(Vec::new()) };
        let Some(rows) = rows.filter(|rows| rows.len() <= 1) else {
            return refuse(&BOUNDS, "one DMA transfer cannot describe the box around the accesses");
        };
        let body = memref.body();
        let inputs: Vec<_> = window.corner.operands.iter().map(|&it| body.value(it)).chain([memref]).collect();
        let is_made_by = |op: Op<'_>, input: &Value<'_>| input.is_defined_inside(op) || input.defining_op() == Some(op);
        if inputs.iter().any(|input| stretch.iter().any(|&op| is_made_by(op, input))) {
            return refuse(&BOUNDS, "the box around the accesses depends on a value from among them");
        }

        let is_invariant = |op: &Op<'_>| is_plain(*op) && !inputs.iter().any(|input| input.is_defined_inside(*op));
        let mut around = stretch[0].ancestors().skip(1).take_while(is_invariant).last();
        if around.is_some_and(|outer| self.is_disturbed(&[outer], aliases)) {
            self.accesses[0].1.op.depart(&STALE);
            around = None;
        }
        if around.is_none() && self.is_disturbed(stretch, aliases) {
            return refuse(&STALE, "another op touches the memory of a memref while its buffer would be in use");
        }
        let is_partly_written = self.accesses.iter().all(|it| it.1.is_store)
            && !self.fills(stretch, around, &copied(&bounds, &window, is_dma));
        if is_partly_written {
            self.accesses[0].1.op.depart(&UNWRITTEN);
        }
        Some(Buffer {
            memref: memref.id(),
            accesses: self.accesses.iter().map(|it| it.1.op.id()).collect(),
            is_partly_written,
            window,
            bounds,
            rows: rows.first().copied(),
            around: around.map(Op::id),
            allocated: None,
        })
    }

    /// Whether any other access among some ops conflicts with one of the group.
    fn is_disturbed(&self, ops: &[Op<'a>], aliases: &Aliases) -> bool {
        let own: FxHashSet<_> = self.accesses.iter().map(|it| it.1.op.id()).collect();
        let strongest = self.accesses.iter().map(|it| it.1).max_by_key(|access| access.is_store).map(Touch::of_access);
        let mut others = ops.iter().flat_map(|&op| touches(op)).filter(|touch| !own.contains(&touch.op.id()));
        strongest.is_some_and(|strongest| others.any(|other| strongest.conflicts_with(&other, aliases)))
    }

    /// Whether one store of the group always writes all of a box.
    fn fills(&self, stretch: &[Op<'a>], around: Option<Op<'a>>, bounds: &[[ValueMap; 2]]) -> bool {
        self.accesses.iter().any(|&(_, store)| {
            let own =
                around.or_else(|| stretch[0].block()?.ancestor_of(store.op)).expect("the store is in the stretch");
            always_writes(store, own, &|domain| any_element(domain, own, bounds))
        })
    }

    /// Whether each face of a box is inside the memref: by its sizes, or since an access goes that far.
    fn stays_inside(&self, place: Op<'a>, bounds: &[[ValueMap; 2]], shape: &[i64]) -> bool {
        let mut domain = Domain::new(place);
        any_element(&mut domain, place, bounds).iter().zip(shape).enumerate().all(|(dim, (subscript, &size))| {
            let last = domain.system.clone().range(subscript).max;
            let is_reached = |last| self.accesses.iter().any(|&(_, access)| goes_up_to(access, dim, last));
            !domain.allows(&|system| system.require_less(subscript, &0.into()))
                && last.is_some_and(|last| if size == DYNAMIC { is_reached(last) } else { last < size })
        })
    }
}

/// Whether a subscript of an access gets to a value, under conditions that only the loop counters decide.
fn goes_up_to(access: Access<'_>, dim: usize, value: i64) -> bool {
    let body = access.op.body();
    let is_decided = |region: passlab_ir::Region<'_>| match region.parent_op().and_then(Op::cast::<If>) {
        Some(op) => {
            let inputs = op.left_sides().composed(body).operands;
            op.then_region() == region && inputs.iter().all(|&input| is_induction_variable(body.value(input)))
        }
        None => region.parent_op().is_some_and(|op| op.is(&For) || op == body.root()),
    };
    let mut domain = Domain::new(access.op);
    let run = &mut domain.enter(access.op, body.root());
    let subscript = domain.evaluate(run, &access.subscripts()).remove(dim);
    access.op.ancestors().filter_map(Op::parent_region).all(is_decided)
        && domain.allows(&|system| system.require_at_most(&value.into(), &subscript))
}

/// The subscripts of any element of a box, as seen from an op.
fn any_element<'a>(domain: &mut Domain<'a>, place: Op<'a>, bounds: &[[ValueMap; 2]]) -> Vec<LinearForm> {
    let point: &mut Iteration = &mut domain.enter(place, place.body().root());
    let subscripts = bounds.iter().map(|bounds| {
        let subscript = domain.unknown();
        let [starts, ends] = bounds.each_ref().map(|bound| domain.evaluate(point, bound));
        domain.count(&subscript, &starts, &ends, 1);
        subscript
    });
    subscripts.collect()
}

/// The bounds of what a copy moves. A DMA transfer moves the whole window.
fn copied(bounds: &[[ValueMap; 2]], window: &Window, is_dma: bool) -> Vec<[ValueMap; 2]> {
    let sides = window.corner.map.results.iter().zip(&window.shape);
    let whole =
        sides.map(|(start, &size)| [0, size].map(|offset| window.corner.with_results(vec![start.clone() + offset])));
    if is_dma { whole.collect() } else { bounds.to_vec() }
}

/// For each level at which a window of a memref has gaps, the distance between its rows and their length.
fn rows_of(shape: &[i64], window: &[i64]) -> Option<Vec<[i64; 2]>> {
    let mut levels = Vec::new();
    let (mut stride, mut length) = (1_i64, 1_i64);
    for dim in (1..shape.len()).rev().take_while(|&dim| window[..dim].iter().any(|&size| size > 1)) {
        stride = stride.checked_mul(Some(shape[dim]).filter(|&size| size != DYNAMIC)?)?;
        length = length.checked_mul(window[dim])?;
        if window[dim] < shape[dim] && window[dim - 1] > 1 {
            levels.push([stride, length]);
        }
    }
    Some(levels)
}
