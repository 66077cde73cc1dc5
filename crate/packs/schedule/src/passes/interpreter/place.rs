//! The things in the payload that a handle can stand for.

use passlab_ir::{Attr, Body, BodyId, Location, Op, OpId, OpRef, Region, Value, ValueId};

/// A payload op, by the stubs that lead to it from the pass's op and then its own id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub path: Vec<OpId>,
    pub location: Location,
    pub name: &'static str,
    pub reference: OpRef,
    /// Whether it has no body of its own.
    is_inline: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Payload {
    Op(Place),
    /// The op that defines the value or holds its block, and the value.
    Value((Place, (BodyId, ValueId))),
    Param(Attr),
}

impl Payload {
    pub fn as_op(&self) -> Option<&Place> {
        if let Self::Op(place) = self { Some(place) } else { None }
    }

    /// The op itself, or the one that defines the value or holds its block.
    pub fn owner(&self, root: Op<'_>) -> Option<Place> {
        match self {
            Self::Op(place) | Self::Value((place, _)) => place.resolve(root).map(|_| place.clone()),
            Self::Param(_) => None,
        }
    }

    pub fn owner_path(&self) -> Option<&[OpId]> {
        match self {
            Self::Op(place) | Self::Value((place, _)) => Some(&place.path),
            Self::Param(_) => None,
        }
    }

    pub fn as_param(&self) -> Option<Attr> {
        if let Self::Param(attr) = *self { Some(attr) } else { None }
    }
}

impl Place {
    pub fn root(root: Op<'_>) -> Self {
        Self::new(Vec::new(), root)
    }

    pub fn at(path: Vec<OpId>, root: Op<'_>) -> Option<Self> {
        let op = Self::new(path.clone(), root).resolve(root)?;
        Some(Self::new(path, op))
    }

    /// A value in the same body as this op.
    pub fn value(&self, value: Value<'_>) -> Payload {
        let owner = value.defining_op().or_else(|| value.argument_of()?.parent_op());
        Payload::Value((owner.map_or_else(|| self.clone(), |op| self.in_body_of(op)), (value.body().id(), value.id())))
    }

    /// The place of an op of the body that holds this op, or of the body that this op is the root of.
    fn in_body_of(&self, other: Op<'_>) -> Self {
        if self.reference.body != other.body().id() || self.is_inline {
            return self.beside(other);
        }
        let own = (other != other.body().root()).then_some(other.id());
        Self::new(self.path.iter().copied().chain(own).collect(), other)
    }

    fn new(path: Vec<OpId>, op: Op<'_>) -> Self {
        Self {
            path,
            location: op.location(),
            name: op.name(),
            reference: op.reference(),
            is_inline: !op.is_stub() && op != op.body().root(),
        }
    }

    /// The op, unless it or one around it is erased.
    pub fn resolve<'a>(&self, root: Op<'a>) -> Option<Op<'a>> {
        follow(&self.path, root)
    }

    /// The body that holds what is inside the op, and the op's id there. The op must still exist.
    pub fn enter<'a>(&self, body: &'a mut Body) -> (&'a mut Body, OpId) {
        let root = body.root().id();
        self.path.iter().fold((body, root), |(body, _), &id| body.enter(id))
    }

    /// The body that holds the op, or its stub. The ops around it must still exist.
    pub fn body_around<'a>(&self, body: &'a mut Body) -> &'a mut Body {
        self.stubs().iter().fold(body, |body, &id| body.enter(id).0)
    }

    fn stubs(&self) -> &[OpId] {
        self.path.split_last().map_or(&[], |(_, stubs)| stubs)
    }

    /// A value of this op's own body or of the one that holds it, even if the op or the value is erased.
    pub fn find_value<'a>(&self, root: Op<'a>, (body, value): (BodyId, ValueId)) -> Option<Value<'a>> {
        let mut bodies =
            [self.stubs(), &self.path].into_iter().filter_map(|path| Some(follow(path, root)?.contents().body()));
        Some(bodies.find(|found| found.id() == body)?.value(value))
    }

    /// Like [`Place::find_value`], unless the value is erased.
    pub fn resolve_value<'a>(&self, root: Op<'a>, value: (BodyId, ValueId)) -> Option<Value<'a>> {
        self.find_value(root, value)
            .filter(|it| it.parent_region().is_some() && !it.defining_op().is_some_and(Op::is_erased))
    }

    /// The place of `other`, which is in the same body as this op or is that body's root.
    pub fn beside(&self, other: Op<'_>) -> Self {
        let own = (other != other.body().root()).then_some(other.id());
        Self::new(self.stubs().iter().copied().chain(own).collect(), other)
    }

    pub fn parent(&self, root: Op<'_>) -> Option<Self> {
        Some(self.beside(self.resolve(root)?.parent_op()?))
    }

    /// Those of this op and the ops inside it that `is_wanted` picks, each after those that it holds.
    pub fn find_inside(&self, root: Op<'_>, is_wanted: &dyn Fn(Op<'_>) -> bool) -> Vec<Self> {
        let mut found = Vec::new();
        if let Some(op) = self.resolve(root) {
            let is_own_body = op.is_stub() || op == root;
            let mut stubs = self.path[..self.path.len() - usize::from(!is_own_body)].to_vec();
            collect(op, &mut stubs, is_wanted, &mut found);
            found.extend(is_wanted(op).then(|| self.clone()));
        }
        found
    }
}

fn follow<'a>(path: &[OpId], root: Op<'a>) -> Option<Op<'a>> {
    path.iter().try_fold(root, |outer, &id| {
        let body = outer.contents().body();
        (id.index() < body.op_capacity()).then(|| body.op(id)).filter(|op| !op.is_erased())
    })
}

/// `stubs` lead to the body that holds the regions of `holder`.
fn collect(holder: Op<'_>, stubs: &mut Vec<OpId>, is_wanted: &dyn Fn(Op<'_>) -> bool, found: &mut Vec<Place>) {
    for op in holder.regions().flat_map(Region::walk_post_order) {
        stubs.push(op.id());
        if op.is_stub() {
            collect(op, stubs, is_wanted, found);
        }
        found.extend(is_wanted(op).then(|| Place::new(stubs.clone(), op)));
        stubs.pop();
    }
}
