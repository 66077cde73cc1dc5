//! Serves the requests of JavaScript's handles on the IR that is lent to it.
//!
//! Each command borrows the IR only while it is served, and each checks its handles, so no order of them can panic.

mod edit;
mod places;
mod placing;
mod read;
#[cfg(feature = "full")]
mod template;

use std::cell::RefCell;
use std::sync::Arc;

use passlab::ir::{
    Block, BlockId, Body, Context, Diagnostic, Module, Op, OpId, Region, RegionId, ResourceGroup, Rewriter, Source,
    Value, ValueId,
};
pub use places::{Places, join, split};
use wasm_bindgen::JsValue;

use crate::boundary::{Answer, refusal};
use crate::command::Command;
use crate::wire::{BlockHandle, OpHandle, ValueHandle};

/// What a port reaches.
pub trait Lent {
    fn body(&self) -> &Body;

    /// Calls `change`, unless the IR is only for reading.
    fn edit(&mut self, change: &mut dyn FnMut(&mut Rewriter<'_>));

    /// The stub of `body`, that of the body around it, and so on. Their bodies are for reading.
    fn stubs(&self) -> Vec<Op<'_>> {
        Vec::new()
    }
}

impl Lent for &Body {
    fn body(&self) -> &Body {
        self
    }

    fn edit(&mut self, _: &mut dyn FnMut(&mut Rewriter<'_>)) {}
}

impl Lent for Module {
    fn body(&self) -> &Body {
        &self.body
    }

    fn edit(&mut self, change: &mut dyn FnMut(&mut Rewriter<'_>)) {
        change(&mut Rewriter::new(self.body_mut()));
    }
}

/// What all ports of one module share.
pub struct Setting {
    pub context: Context,
    pub source: Arc<Source>,
    resources: Arc<[ResourceGroup]>,
    places: RefCell<Places>,
}

pub struct Port<'a> {
    ir: &'a mut dyn Lent,
    setting: &'a Setting,
    /// Whether all of the IR is known to verify, so that printing need not check it.
    pub is_known_valid: bool,
    /// What the requests so far have left to their lender.
    pub effects: Effects,
}

#[derive(Default)]
pub struct Effects {
    pub changed: bool,
    /// The handles of the ops that may no longer be valid.
    pub touched: Vec<f64>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Port<'a> {
    pub fn new(ir: &'a mut dyn Lent, setting: &'a Setting) -> Self {
        Self { ir, setting, is_known_valid: false, effects: Effects::default() }
    }

    pub fn serve(&mut self, command: Command) -> Answer {
        match command {
            Command::Read(read) => self.read(read),
            Command::Change(change) => self.change(change),
            Command::Analyse(_) | Command::Drive(_) => {
                Err(refusal("only a pass itself can ask that, and only while it runs"))
            }
        }
    }

    pub fn body_at(&self, place: usize) -> Option<&Body> {
        let mut places = self.setting.places.borrow_mut();
        let own = self.ir.body();
        let outer = || self.ir.stubs().into_iter().map(Op::body);
        if places.number(own.id()) == place {
            return Some(own);
        }
        let known_outer = outer().find(|body| places.number(body.id()) == place);
        known_outer.or_else(|| std::iter::once(own).chain(outer()).find_map(|root| Some(places.find(root, place)?.1)))
    }

    fn find<'p, T>(&'p self, kind: &str, handle: f64, find: fn(&'p Body, usize) -> Option<T>) -> Answer<T> {
        let (place, index) = split(handle);
        self.body_at(place).and_then(|body| find(body, index)).ok_or_else(|| {
            refusal(format_args!("stale handle: the {kind} was erased, or is outside the op that the callback runs on"))
        })
    }

    /// The op itself. For an isolated op that is the root of its body, which has no position: see [`Port::placed`].
    pub fn op(&self, handle: f64) -> Answer<Op<'_>> {
        self.find("op", handle, |body, index| {
            (index < body.op_capacity()).then(|| body.op(OpId::from_index(index))).filter(|op| !op.is_erased())
        })
    }

    /// The op as its block holds it, if the block can be reached.
    pub fn placed<'p>(&'p self, op: Op<'p>) -> Op<'p> {
        if op != op.body().root() {
            return op;
        }
        let stubs = self.ir.stubs();
        let bodies = std::iter::once(self.ir.body()).chain(stubs.iter().map(|stub| stub.body()));
        if let Some(level) = bodies.map(Body::id).position(|id| id == op.body().id()) {
            return stubs.get(level).copied().unwrap_or(op);
        }
        let place = self.place(op.body());
        let link = self.setting.places.borrow().link_of(place);
        link.and_then(|(outer, stub)| Some(self.body_at(outer)?.op(stub))).unwrap_or(op)
    }

    pub fn value(&self, handle: f64) -> Answer<Value<'_>> {
        self.find("value", handle, |body, index| {
            let value = (index < body.value_capacity()).then(|| body.value(ValueId::from_index(index)))?;
            let is_listed = value.argument_of().is_none_or(|block| block.arguments().get(value.index()) == Some(value));
            // While a conversion is under way, ops still use the arguments that it took from a block.
            let is_detached = value.argument_of().is_some_and(|block| block.region().is_none()) && !value.is_unused();
            (is_listed && (is_detached || value.parent_block().is_some_and(is_alive))).then_some(value)
        })
    }

    pub fn block(&self, handle: f64) -> Answer<Block<'_>> {
        self.find("block", handle, |body, index| {
            (index < body.block_capacity()).then(|| body.block(BlockId::from_index(index))).filter(|&b| is_alive(b))
        })
    }

    fn region(&self, handle: f64) -> Answer<Region<'_>> {
        self.find("region", handle, |body, index| {
            let region = (index < body.region_capacity()).then(|| body.region(RegionId::from_index(index)))?;
            region.parent_op().is_some_and(|op| !op.is_erased()).then_some(region)
        })
    }

    fn place(&self, body: &Body) -> usize {
        self.setting.places.borrow_mut().number(body.id())
    }

    pub fn op_handle(&self, op: Op<'_>) -> f64 {
        if op.is_stub() {
            // While a pass runs on an op, its stub leads to a mere declaration.
            let stubs = self.ir.stubs();
            if let Some(level) = stubs.iter().position(|&stub| stub == op) {
                return self.op_handle(level.checked_sub(1).map_or(self.ir.body(), |inner| stubs[inner].body()).root());
            }
        }
        self.setting.op_handle(op)
    }

    pub fn value_handle(&self, value: Value<'_>) -> f64 {
        join(self.place(value.body()), value.id().index())
    }

    fn block_handle(&self, block: Block<'_>) -> f64 {
        join(self.place(block.body()), block.id().index())
    }

    fn region_handle(&self, region: Region<'_>) -> f64 {
        join(self.place(region.body()), region.id().index())
    }

    pub fn ops<'p>(&self, ops: impl IntoIterator<Item = Op<'p>>) -> Vec<OpHandle> {
        ops.into_iter().map(|op| self.op_handle(op)).collect()
    }

    pub fn values<'p>(&self, values: impl IntoIterator<Item = Value<'p>>) -> Vec<ValueHandle> {
        values.into_iter().map(|value| self.value_handle(value)).collect()
    }

    fn blocks<'p>(&self, blocks: impl Iterator<Item = Block<'p>>) -> Vec<BlockHandle> {
        blocks.map(|block| self.block_handle(block)).collect()
    }

    /// The stubs that lead from the lent body to the one at `place`.
    pub fn path_to(&self, place: usize) -> Answer<Vec<OpId>> {
        let found = self.setting.places.borrow_mut().find(self.ir.body(), place);
        found.map(|(path, _)| path).ok_or_else(|| refusal("a pass may change only the op that it runs on"))
    }
}

impl Setting {
    pub fn new(context: Context, module: &Module) -> Self {
        Self { context, source: module.source.clone(), resources: module.resources.clone(), places: RefCell::default() }
    }

    #[cfg(feature = "full")]
    pub fn without_module(context: Context) -> Self {
        Self { context, source: Source::new("-", "").into(), resources: [].into(), places: RefCell::default() }
    }

    pub fn op_handle(&self, op: Op<'_>) -> f64 {
        let mut places = self.places.borrow_mut();
        let contents = op.contents();
        if op.is_stub() {
            places.link(contents.body().id(), op.body().id(), op.id());
        }
        join(places.number(contents.body().id()), contents.id().index())
    }

    /// Errors about `root` or ops inside it, as JavaScript throws them.
    pub fn thrown(&self, mut errors: Vec<Diagnostic>, root: Op<'_>) -> JsValue {
        errors.iter_mut().for_each(|error| passlab::syntax::attach_current_op(error, root, true, &Default::default()));
        crate::diagnostics::thrown(&errors, &self.source)
    }
}

fn is_alive(block: Block<'_>) -> bool {
    block.parent_op().is_some_and(|op| !op.is_erased())
}
