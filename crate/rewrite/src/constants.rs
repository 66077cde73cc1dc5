//! Keeps one op for each constant, at the top of its function.

use passlab_ir::{
    Attr, Block, BlockId, Dialect, Location, Name, Op, OpId, Position, Rewriter, RuleKind, Traits, Type, ValueId,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The constants seen or made so far. None of them may be erased while it is in use.
pub struct ConstantPool {
    by_value: FxHashMap<(BlockId, Option<&'static Dialect>, Attr, Type), OpId>,
    members: FxHashSet<OpId>,
}

impl Default for ConstantPool {
    /// With room for as many constants as most functions have.
    fn default() -> Self {
        let by_value = FxHashMap::with_capacity_and_hasher(24, FxBuildHasher);
        let members = FxHashSet::with_capacity_and_hasher(24, FxBuildHasher);
        Self { by_value, members }
    }
}

impl ConstantPool {
    /// Hoists a constant op, or replaces it by an equal one. Tells whether the op is still there.
    pub fn admit(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> bool {
        let op = rewriter.op(id);
        let value = if op.def().is_registered() { op.constant() } else { spelling_of(op) };
        let (Some(value), Some(block)) = (value, op.block()) else { return true };
        let dialect = op.def().dialect;
        let home = home_of(block);
        let is_at_home = block.id() == home;
        let is_in_place = is_at_home && op.previous().is_none_or(|before| self.members.contains(&before.id()));
        let first = *self.by_value.entry((home, dialect, value, op.result(0).ty())).or_insert(id);
        if first != id {
            rewriter.silently().begin_rule(RuleKind::Step, "merge equal constants", id);
            rewriter.replace_op(id, &[rewriter.op(first).result(0).id()]);
            rewriter.silently().set_location(first, Location::UNKNOWN);
            return false;
        }
        if !is_in_place {
            let body = rewriter.silently();
            body.begin_rule(RuleKind::Step, "hoist constant", id);
            body.place_op(id, Position::Start(home));
            if !is_at_home {
                body.set_location(id, Location::UNKNOWN);
            }
        }
        self.members.insert(id);
        true
    }

    /// A constant that the ops of `block` can use, made by `dialect` if the pool has none.
    pub fn get(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        block: BlockId,
        dialect: &'static Dialect,
        value: Attr,
        ty: Type,
    ) -> Option<ValueId> {
        let home = home_of(rewriter.block(block));
        let op = match self.by_value.get(&(home, Some(dialect), value, ty)) {
            Some(&known) => known,
            None => {
                // The op may be of another dialect than the one that asks for it, and so be there already.
                let state = dialect.constant(value, ty)?;
                let make = || rewriter.inside(Position::Start(home), |rewriter| rewriter.create(state.clone()));
                let op = *self.by_value.entry((home, Some(state.def.dialect?), value, ty)).or_insert_with(make);
                self.by_value.insert((home, Some(dialect), value, ty), op);
                op
            }
        };
        Some(rewriter.op(op).result(0).id())
    }
}

/// What stands for the value of a constant that no dialect declares. One with attributes is left alone.
fn spelling_of(op: Op<'_>) -> Option<Attr> {
    let name = Attr::string(Name::new(op.def().name));
    op.attributes().is_empty().then_some(Attr::array(&[name, op.property_slots()[0]?]))
}

/// The entry block of the nearest region around `block` that a constant must not leave.
fn home_of(mut block: Block<'_>) -> BlockId {
    while let Some(outer) =
        block.parent_op().filter(|op| !op.might_have(Traits::ISOLATED_FROM_ABOVE)).and_then(|op| op.block())
    {
        block = outer;
    }
    block.region().and_then(|region| region.entry()).unwrap_or(block).id()
}
