//! Analyses for JavaScript: its own classes, which the cache holds by proxy, and questions to the built-in ones.

use std::cell::RefCell;
use std::sync::Arc;

use indexmap::IndexMap;
use js_sys::Array;
use passlab::ir::{Body, Dominance, Name, Op, OpId, Rewriter};
use passlab::pass::{Analysis, CallGraph, Liveness, PassContext, PostDominance, SharedAnalysis, Symbols};
use rustc_hash::FxBuildHasher;
use wasm_bindgen::JsValue;

use super::Caller;
use crate::boundary::{Answer, Arguments, refusal};
use crate::port::{Lent, Port, join, split, unknown};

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

/// Serves these commands, and any that reads the IR.
pub fn serve(caller: &Caller, cx: &PassContext, command: &str, arguments: Array) -> Answer {
    let mut lent = cx;
    let mut port = Port::new(&mut lent, &caller.setting);
    let Some(question) = command.strip_prefix("analysis.") else { return port.serve(command, arguments) };
    let asker = Asker { caller, cx, port: &port };
    let arguments = &mut Arguments::new(arguments);
    match question {
        "get" | "cached" => asker.fetch(question == "get", arguments),
        _ => asker.ask(question, arguments),
    }
}

struct Asker<'a> {
    caller: &'a Caller,
    cx: &'a PassContext<'a>,
    port: &'a Port<'a>,
}

impl Asker<'_> {
    fn fetch(&self, may_compute: bool, arguments: &mut Arguments) -> Answer {
        let name = arguments.string()?;
        let handle = arguments.number()?;
        let op = self.port.op(handle)?;
        let analysis = if may_compute {
            self.port
                .path_to(split(handle).0)
                .map_err(|_| refusal("the analysis of an outer op can only be cached"))?;
            Some(self.compute(name, op, arguments.any())?)
        } else {
            self.cx.cached_named_analysis(&name, op)
        };
        let handed_out = &mut self.caller.analyses.0.borrow_mut();
        Ok(analysis.map(|analysis| handed_out.insert_full(Arc::as_ptr(&analysis).addr(), (analysis, handle)).0).into())
    }

    fn compute(&self, name: String, op: Op<'_>, construct: JsValue) -> Answer<SharedAnalysis> {
        if construct.is_undefined() {
            return self.built_in(&name, op);
        }
        let mut exception = JsValue::UNDEFINED;
        let analysis = self.cx.named_analysis(name.into(), op, &mut || {
            let mut port = |command: &str, arguments| serve(self.caller, self.cx, command, arguments);
            let returned = self.caller.call("construct", std::slice::from_ref(&construct), &mut port);
            returned.map_err(|thrown| exception = thrown).ok().map(|_| Arc::new(Proxy) as SharedAnalysis)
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
            _ => return Err(unknown(name)),
        })
    }

    fn ask(&self, question: &str, arguments: &mut Arguments) -> Answer {
        let (analysis, owner) = {
            let handed_out = self.caller.analyses.0.borrow();
            handed_out[arguments.index(handed_out.len())?].clone()
        };
        if let Some(symbols) = analysis.downcast_ref::<Symbols>() {
            let symbol = symbols.get(Name::new(&arguments.string()?));
            return Ok(self.port.ops(symbol.and_then(|symbol| self.op_beside(owner, symbol))));
        }
        if let Some(graph) = analysis.downcast_ref::<CallGraph>() {
            return self.ask_call_graph(graph, self.port.op(owner)?, question, arguments);
        }
        let first = arguments.number()?;
        let second = arguments.any().as_f64();
        if second.is_some_and(|second| split(first).0 != split(second).0) {
            return Ok(false.into());
        }
        let analysis = self.covering(analysis, owner, first)?;
        let second = second.unwrap_or(first);
        if let Some(liveness) = analysis.downcast_ref::<Liveness>() {
            return self.ask_liveness(liveness, question, first, second);
        }
        let dominance = analysis.downcast_ref::<PostDominance>().map(|post| &**post).or(analysis.downcast_ref());
        self.ask_dominance(dominance.ok_or_else(|| unknown(question))?, question, first, second)
    }

    fn op_beside(&self, handle: f64, op: OpId) -> Option<Op<'_>> {
        self.port.op(join(split(handle).0, op.index())).ok()
    }

    /// These analyses cover one body, so a question about a function in a module goes to that function's own.
    fn covering(&self, analysis: SharedAnalysis, owner: f64, subject: f64) -> Answer<SharedAnalysis> {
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

    fn ask_dominance(&self, dominance: &Dominance, question: &str, first: f64, second: f64) -> Answer {
        let port = self.port;
        Ok(match question {
            "opDominates" => dominance.dominates(port.op(first)?, port.op(second)?).into(),
            "blockDominates" => dominance.block_dominates(port.block(first)?, port.block(second)?).into(),
            "valueDominates" => dominance.is_available_at(port.value(first)?, port.op(second)?).into(),
            "immediateDominator" => {
                let dominator = dominance.immediate_dominator(port.block(first)?.id());
                dominator.map(|block| join(split(first).0, block.index())).into()
            }
            _ => return Err(unknown(question)),
        })
    }

    fn ask_liveness(&self, liveness: &Liveness, question: &str, first: f64, second: f64) -> Answer {
        if question == "isDeadAfter" {
            return Ok(liveness.is_dead_after(self.port.value(first)?, self.port.op(second)?).into());
        }
        let block = self.port.block(first)?;
        let live = if question == "liveIn" { liveness.live_in(block.id()) } else { liveness.live_out(block.id()) };
        Ok(self.port.values(live.iter().map(|&value| block.body().value(value))))
    }

    fn ask_call_graph(&self, graph: &CallGraph, owner: Op<'_>, question: &str, arguments: &mut Arguments) -> Answer {
        let functions = |indices: &[usize]| {
            self.port.ops(indices.iter().filter_map(|&index| owner.body().find_op(graph.nodes()[index].function)))
        };
        if question == "components" {
            return Ok(crate::boundary::list(graph.components().iter().map(|component| functions(component))));
        }
        let index = graph.index_of(self.port.op(arguments.number()?)?.reference());
        let node = &graph.nodes()[index.ok_or_else(|| refusal("the op is not a function of the call graph"))?];
        Ok(functions(if question == "callers" { &node.callers } else { &node.callees }))
    }
}
