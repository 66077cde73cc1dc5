//! Analyses for JavaScript: its own classes, which the cache holds by proxy, and questions to the built-in ones.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use indexmap::IndexMap;
use passlab::ir::{BlockId, Body, Dominance, Name, Op, Rewriter, ValueId};
use passlab::pass::{
    Analysis, CallGraph, CallGraphNode, Liveness, PassContext, PostDominance, SharedAnalysis, Symbols,
};
use rustc_hash::FxBuildHasher;
use wasm_bindgen::JsValue;

use super::{Caller, event};
use crate::boundary::{Answer, refusal};
use crate::command::{Analyse, Command};
use crate::port::{Lent, Port, join, split};
use crate::wire::{BlockHandle, OpHandle, ValueHandle, index_below};

/// The analyses that JavaScript has been given, by address, each with the handle of its op. JavaScript knows them by
/// their index.
#[derive(Default)]
pub struct HandedOut(RefCell<IndexMap<usize, (SharedAnalysis, f64), FxBuildHasher>>);

/// Stands in the cache for an object that the host keeps.
struct Proxy;

impl Lent for &PassContext<'_> {
    fn body(&self) -> &Body {
        self.op().body()
    }

    fn edit(&mut self, _: &mut dyn FnMut(&mut Rewriter<'_>)) {}

    fn stubs(&self) -> Vec<Op<'_>> {
        PassContext::stubs(self).collect()
    }
}

/// Serves the commands on analyses, and any that reads the IR.
pub fn serve(caller: &Caller, cx: &PassContext, command: Command) -> Answer {
    let mut lent = cx;
    let mut port = Port::new(&mut lent, &caller.setting);
    match command {
        Command::Analyse(command) => Asker { caller, cx, port: &port }.answer(command),
        other => port.serve(other),
    }
}

struct Asker<'a> {
    caller: &'a Caller,
    cx: &'a PassContext<'a>,
    port: &'a Port<'a>,
}

impl Asker<'_> {
    fn answer(&self, command: Analyse) -> Answer {
        let port = self.port;
        let in_one_body = |first, second| split(first).0 == split(second).0;
        Ok(match command {
            Analyse::GetAnalysis(op, name, construct, reply) => {
                reply.with(self.hand_out(self.compute(op, name, construct)?, op))
            }
            Analyse::CachedAnalysis(op, name, reply) => {
                let cached = self.cx.cached_named_analysis(&name, port.op(op)?);
                reply.with(cached.map(|analysis| self.hand_out(analysis, op)))
            }
            Analyse::OpDominates(key, first, second, reply) => reply.with(
                in_one_body(first, second)
                    && dominance(&self.covering(key, first)?)?.dominates(port.op(first)?, port.op(second)?),
            ),
            Analyse::BlockDominates(key, first, second, reply) => reply.with(
                in_one_body(first, second)
                    && dominance(&self.covering(key, first)?)?.block_dominates(port.block(first)?, port.block(second)?),
            ),
            Analyse::ValueDominates(key, value, op, reply) => reply.with(
                in_one_body(value, op)
                    && dominance(&self.covering(key, value)?)?.is_available_at(port.value(value)?, port.op(op)?),
            ),
            Analyse::ImmediateDominator(key, block, reply) => {
                let dominator = dominance(&self.covering(key, block)?)?.immediate_dominator(port.block(block)?.id());
                reply.with(dominator.map(|dominator| join(split(block).0, dominator.index())))
            }
            Analyse::LiveIn(key, block, reply) => reply.with(self.live(key, block, Liveness::live_in)?),
            Analyse::LiveOut(key, block, reply) => reply.with(self.live(key, block, Liveness::live_out)?),
            Analyse::IsDeadAfter(key, value, op, reply) => reply.with(
                in_one_body(value, op)
                    && cast::<Liveness>(&self.covering(key, value)?)?.is_dead_after(port.value(value)?, port.op(op)?),
            ),
            Analyse::LookUpSymbol(key, name, reply) => {
                let (analysis, owner) = self.handed_out(key)?;
                let symbol = cast::<Symbols>(&analysis)?.get(Name::new(&name));
                let op = symbol.and_then(|symbol| port.op(join(split(owner).0, symbol.index())).ok());
                reply.with(op.map(|op| port.op_handle(op)))
            }
            Analyse::Callees(key, caller, reply) => reply.with(self.neighbours(key, caller, |node| &node.callees)?),
            Analyse::Callers(key, callee, reply) => reply.with(self.neighbours(key, callee, |node| &node.callers)?),
            Analyse::Components(key, reply) => {
                let (analysis, owner) = self.handed_out(key)?;
                let graph = cast::<CallGraph>(&analysis)?;
                let owner = port.op(owner)?;
                reply.with(graph.components().iter().map(|nodes| self.functions(graph, owner, nodes)).collect())
            }
        })
    }

    fn hand_out(&self, analysis: SharedAnalysis, owner: OpHandle) -> usize {
        self.caller.analyses.0.borrow_mut().insert_full(Arc::as_ptr(&analysis).addr(), (analysis, owner)).0
    }

    fn handed_out(&self, key: f64) -> Answer<(SharedAnalysis, OpHandle)> {
        let handed_out = self.caller.analyses.0.borrow();
        Ok(handed_out[index_below(handed_out.len(), key)?].clone())
    }

    fn compute(&self, handle: OpHandle, name: String, construct: Option<JsValue>) -> Answer<SharedAnalysis> {
        let op = self.port.op(handle)?;
        self.port.path_to(split(handle).0).map_err(|_| refusal("the analysis of an outer op can only be cached"))?;
        let Some(construct) = construct else { return self.built_in(&name, op) };
        let mut exception = JsValue::UNDEFINED;
        let analysis = self.cx.named_analysis(name.into(), op, &mut || {
            let mut port = |command| serve(self.caller, self.cx, command);
            let returned = self.caller.call(event::construct(construct.clone()), &mut port);
            returned.map_err(|thrown| exception = thrown).ok().map(|()| Arc::new(Proxy) as SharedAnalysis)
        });
        analysis.ok_or(exception)
    }

    fn built_in(&self, name: &str, op: Op<'_>) -> Answer<SharedAnalysis> {
        Ok(match name {
            Dominance::NAME => self.cx.child_analysis::<Dominance>(op),
            PostDominance::NAME => self.cx.child_analysis::<PostDominance>(op),
            Liveness::NAME => self.cx.child_analysis::<Liveness>(op),
            Symbols::NAME => self.cx.child_analysis::<Symbols>(op),
            CallGraph::NAME => {
                // It reads calls through their interface, which relies on a valid op.
                self.port.verify(op)?;
                self.cx.child_analysis::<CallGraph>(op)
            }
            _ => return Err(refusal(format_args!("there is no analysis '{name}'"))),
        })
    }

    /// These analyses cover one body, so a question about a function in a module goes to that function's own.
    fn covering(&self, key: f64, subject: f64) -> Answer<SharedAnalysis> {
        let (analysis, owner) = self.handed_out(key)?;
        let place = split(subject).0;
        if split(owner).0 == place {
            return Ok(analysis);
        }
        let name = match () {
            () if analysis.is::<Liveness>() => Liveness::NAME,
            () if analysis.is::<PostDominance>() => PostDominance::NAME,
            () => Dominance::NAME,
        };
        let body = self.port.path_to(place).ok().and_then(|_| self.port.body_at(place));
        self.built_in(name, body.ok_or_else(|| refusal("the analysis does not cover that op"))?.root())
    }

    fn live(
        &self,
        key: f64,
        handle: BlockHandle,
        at: fn(&Liveness, BlockId) -> &[ValueId],
    ) -> Answer<Vec<ValueHandle>> {
        let analysis = self.covering(key, handle)?;
        let block = self.port.block(handle)?;
        Ok(self.port.values(at(cast(&analysis)?, block.id()).iter().map(|&value| block.body().value(value))))
    }

    fn neighbours(&self, key: f64, function: OpHandle, of: fn(&CallGraphNode) -> &[usize]) -> Answer<Vec<OpHandle>> {
        let (analysis, owner) = self.handed_out(key)?;
        let graph = cast::<CallGraph>(&analysis)?;
        let index = graph.index_of(self.port.op(function)?.reference());
        let node = &graph.nodes()[index.ok_or_else(|| refusal("the op is not a function of the call graph"))?];
        Ok(self.functions(graph, self.port.op(owner)?, of(node)))
    }

    /// The function that a nested pass runs on is not in `owner` meanwhile.
    fn functions(&self, graph: &CallGraph, owner: Op<'_>, nodes: &[usize]) -> Vec<OpHandle> {
        let find = |function| owner.body().find_op(function).or_else(|| self.cx.op().body().find_op(function));
        self.port.ops(nodes.iter().filter_map(|&node| find(graph.nodes()[node].function)))
    }
}

fn cast<A: Any>(analysis: &SharedAnalysis) -> Answer<&A> {
    analysis.downcast_ref().ok_or_else(|| refusal("the analysis is of another kind"))
}

fn dominance(analysis: &SharedAnalysis) -> Answer<&Dominance> {
    analysis.downcast_ref::<PostDominance>().map_or_else(|| cast(analysis), |post| Ok(&**post))
}
