//! What a fusion costs in repeated work, and saves in memory.

use passlab_ir::{Body, Op, OpId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Node;
use super::slice::Slice;
use crate::affine::{Access, For, If};
use crate::passes::affine::analysis::{Region, Runs, Site, Sites, TripCount, common_loops, loops_around};

/// Changes to the count of [`work`], by loop.
#[derive(Default)]
struct Adjustments {
    trips: FxHashMap<OpId, u64>,
    ops: FxHashMap<OpId, f64>,
}

/// How many ops one run of a nest executes, if its loops have constant lengths and are directly inside each other.
fn work(op: For<'_>, adjustments: &Adjustments) -> Option<f64> {
    let mut count = adjustments.ops.get(&op.id()).copied().unwrap_or(0.0);
    for inner in op.loop_body().ops_before_terminator() {
        count += match inner.cast::<For>() {
            Some(inner) => work(inner, adjustments)?,
            None if inner.has_inline_regions() && inner.walk().any(|op| op.is(&For)) => return None,
            None => f64::from(u8::from(!inner.is(&If))),
        };
    }
    let trips = op.literal_trip_count().or_else(|| TripCount::constant_of(op))?;
    Some(adjustments.trips.get(&op.id()).copied().unwrap_or(trips) as f64 * count)
}

/// The share by which fusing a slice adds to the work of two nests. A slice of one iteration is taken to hand its
/// stores directly to the host's loads.
pub fn extra_work(body: &Body, guest: &Node, host: &Node, slice: &Slice) -> Option<f64> {
    let [guest_loop, host_loop] = [guest, host].map(|node| body.view::<For>(node.op));
    let apart = work(guest_loop, &Adjustments::default())? + work(host_loop, &Adjustments::default())?;
    let mut fused = Adjustments { trips: slice.lengths(body)?.into_iter().collect(), ops: FxHashMap::default() };
    if slice.is_point(body) {
        let stored: FxHashSet<_> = guest.stores().map(|site| site.memref).collect();
        let loads = host.loads().filter(|site| stored.contains(&site.memref)).map(|site| body.op(site.op));
        for parent in loads.filter(|&load| body.op(slice.host).is_ancestor_of(load)).filter_map(Op::parent_op) {
            *fused.ops.entry(parent.id()).or_default() -= 1.0;
        }
    }
    fused.ops.insert(slice.host, work(guest_loop, &fused)?);
    Some(work(host_loop, &fused)? / apart - 1.0)
}

/// The size of the box that an access of the guest touches in all its slices together.
fn bytes_in_slices(access: Access<'_>, slice: &Slice) -> Option<u64> {
    let body = access.op.body();
    let mut region = Region::unbounded(access.memref()).reached_by(access)?;
    for cut in slice.cuts.iter().filter(|cut| !cut.is_whole()) {
        if let Some(unknown) = region.space.find(body.view::<For>(cut.op).variable().id()) {
            slice.confine(&mut region.space, cut, unknown)?;
        }
    }
    region.at_depth(access.op, 0).without_quotients().in_memref().bytes()
}

/// Of the slices whose extra work is acceptable, the deepest among those that shrink the access's box the most.
pub fn most_profitable<'s>(
    sites: &Sites,
    [guest, host]: [&Node; 2],
    access: Access<'_>,
    slices: &'s [Slice],
    accepts: &dyn Fn(&Slice) -> bool,
) -> Option<&'s Slice> {
    let body = access.op.body();
    Region::of(access, 0)?.bytes().filter(|&bytes| bytes > 0)?;
    let candidates = slices.iter().rev().filter(|slice| accepts(slice));
    let sized =
        candidates.filter_map(|slice| Some((slice, bytes_in_slices(access, slice).filter(|&bytes| bytes > 0)?)));
    let (best, bytes) = sized.min_by_key(|&(_, bytes)| bytes)?;
    let footprint = |node: &Node| sites.bytes_touched(body, &node.sites, loops_around(body.op(node.op)).len());
    footprint(host)?;
    (bytes <= footprint(guest)?).then_some(best)
}

/// Whether the accesses of a nest depend on each other in a circle, as those of a sum do.
pub fn has_recurrence(body: &Body, sites: &Sites, node: &Node) -> bool {
    let outer = loops_around(body.op(node.op)).len();
    let feeds = |from: usize, to: usize| {
        let pair: [Site; 2] = [node.sites[from], node.sites[to]];
        if pair[0].memref != pair[1].memref || !(pair[0].is_store || pair[1].is_store) {
            return false;
        }
        let shared = common_loops(pair.map(|site| body.op(site.op))).len();
        (outer..shared).any(|depth| sites.conflict(body, pair, Runs::CarriedBy(depth)))
            || (from < to && sites.conflict(body, pair, Runs::Together(shared)))
    };
    let all = 0..node.sites.len();
    if all.clone().any(|at| feeds(at, at)) {
        return true;
    }
    // What remains after taking away, again and again, an access that nothing feeds, is a circle.
    let targets: Vec<Vec<_>> = all.clone().map(|from| all.clone().filter(|&to| feeds(from, to)).collect()).collect();
    let mut sources = vec![0_usize; targets.len()];
    targets.iter().flatten().for_each(|&to| sources[to] += 1);
    let mut free: Vec<_> = all.filter(|&at| sources[at] == 0).collect();
    while let Some(at) = free.pop() {
        for &to in &targets[at] {
            sources[to] -= 1;
            free.extend((sources[to] == 0).then_some(to));
        }
    }
    sources.iter().any(|&count| count > 0)
}
