//! Numbers for the bodies of one module, so that one JavaScript number can name any op, value, block or region.

use indexmap::IndexMap;
use passlab::ir::{Body, BodyId, MAX_NESTING, OpId};
use rustc_hash::FxBuildHasher;

/// A handle is a body's number times this, plus an index into that body.
const STRIDE: u64 = 1 << 32;

pub fn join(place: usize, index: usize) -> f64 {
    (place as u64 * STRIDE + index as u64) as f64
}

pub fn split(handle: f64) -> (usize, usize) {
    ((handle as u64 / STRIDE) as usize, (handle as u64 % STRIDE) as usize)
}

/// Where a body was last seen: the place of the body around it, and its stub there.
pub type Link = (usize, OpId);

#[derive(Default)]
pub struct Places {
    links: IndexMap<BodyId, Option<Link>, FxBuildHasher>,
}

impl Places {
    pub fn number(&mut self, body: BodyId) -> usize {
        let entry = self.links.entry(body);
        let place = entry.index();
        entry.or_default();
        place
    }

    pub fn link(&mut self, inner: BodyId, outer: BodyId, stub: OpId) {
        let link = (self.number(outer), stub);
        self.links.insert(inner, Some(link));
    }

    pub fn link_of(&self, place: usize) -> Option<Link> {
        *self.links.get_index(place)?.1
    }

    /// The stubs that lead from `root` to the body at `place`, outermost first, and that body.
    pub fn find<'a>(&mut self, root: &'a Body, place: usize) -> Option<(Vec<OpId>, &'a Body)> {
        let path = self.path(root.id(), place).or_else(|| {
            // A callback was handed the body itself, so the way to it is not known yet.
            self.link_all(root);
            self.path(root.id(), place)
        })?;
        let inside = |outer: &'a Body, &stub: &OpId| {
            (stub.index() < outer.op_capacity()).then(|| outer.nested(stub)).flatten().map(|inner| &**inner)
        };
        let body = path.iter().try_fold(root, inside)?;
        (self.links.get_index_of(&body.id()) == Some(place)).then_some((path, body))
    }

    fn path(&self, root: BodyId, mut place: usize) -> Option<Vec<OpId>> {
        let mut path = Vec::new();
        while *self.links.get_index(place)?.0 != root {
            let (outer, stub) = self.link_of(place).filter(|_| path.len() <= MAX_NESTING)?;
            path.push(stub);
            place = outer;
        }
        path.reverse();
        Some(path)
    }

    fn link_all(&mut self, outer: &Body) {
        for (stub, inner) in outer.nested_bodies() {
            self.link(inner.id(), outer.id(), stub);
            self.link_all(inner);
        }
    }
}
