//! Which function calls which.

use passlab_ir::interfaces::{Call, Function};
use passlab_ir::{Name, Op, OpRef, SymbolTable, Traits};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Analysis, PassContext};

/// The functions inside an op, at any depth, and the direct calls among them.
pub struct CallGraph {
    nodes: Vec<CallGraphNode>,
    indices: FxHashMap<OpRef, usize>,
}

/// A function. Callers and callees are indices into [`CallGraph::nodes`], each listed once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CallGraphNode {
    pub function: OpRef,
    pub name: Option<Name>,
    pub callees: Vec<usize>,
    pub callers: Vec<usize>,
    /// Whether it calls a value, or a symbol that is not in the graph.
    pub calls_unknown: bool,
}

impl CallGraph {
    /// In source order.
    pub fn nodes(&self) -> &[CallGraphNode] {
        &self.nodes
    }

    pub fn index_of(&self, function: OpRef) -> Option<usize> {
        self.indices.get(&function).copied()
    }

    /// The groups of functions that call each other, each after those that it calls.
    pub fn components(&self) -> Vec<Vec<usize>> {
        // Tarjan's search, whose order the inliner's output shows. `lowest` is a place on the stack of open nodes.
        const CLOSED: usize = usize::MAX;
        let mut places = vec![None::<usize>; self.nodes.len()];
        let mut open = Vec::new();
        let mut groups = Vec::new();
        let mut path = vec![(CLOSED, (0..self.nodes.len()).collect::<Vec<_>>().into_iter(), CLOSED)];
        while let Some((place, callees, lowest)) = path.last_mut() {
            match callees.next().map(|callee| (callee, places[callee])) {
                Some((_, Some(seen))) => *lowest = seen.min(*lowest),
                Some((callee, None)) => {
                    places[callee] = Some(open.len());
                    path.push((open.len(), self.nodes[callee].callees.clone().into_iter(), open.len()));
                    open.push(callee);
                }
                None => {
                    let place = *place;
                    let lowest = *lowest;
                    path.pop();
                    let Some((_, _, callers_lowest)) = path.last_mut() else { break };
                    if lowest < place {
                        *callers_lowest = lowest.min(*callers_lowest);
                    } else {
                        groups.push(open.drain(place..).rev().inspect(|&node| places[node] = Some(CLOSED)).collect());
                    }
                }
            }
        }
        groups
    }

    /// Adds the calls whose callees resolve in the table of `scope`.
    fn add_calls(&mut self, scope: Op<'_>) {
        let table = SymbolTable::new(scope);
        let mut edges = FxHashSet::default();
        for call in scope.ops_in_symbol_scope().filter(|op| op.interface::<Call>().is_some()) {
            let Some(caller) = call.ancestors().find_map(|op| self.index_of(op.reference())) else { continue };
            match call.called_symbol().and_then(|symbol| self.index_of(table.resolve(symbol)?.reference())) {
                Some(callee) if edges.insert((caller, callee)) => {
                    self.nodes[caller].callees.push(callee);
                    self.nodes[callee].callers.push(caller);
                }
                Some(_) => {}
                None => self.nodes[caller].calls_unknown = true,
            }
        }
    }
}

impl Analysis for CallGraph {
    const NAME: &'static str = "CallGraph";

    fn compute(root: Op<'_>, _: &PassContext) -> Self {
        let functions = root.walk_deep().filter(|op| op.interface::<Function>().is_some());
        let node = |op: Op<'_>| CallGraphNode {
            function: op.reference(),
            name: op.symbol_name(),
            callees: Vec::new(),
            callers: Vec::new(),
            calls_unknown: false,
        };
        let nodes: Vec<_> = functions.map(node).collect();
        let mut graph = Self { indices: nodes.iter().map(|node| node.function).zip(0..).collect(), nodes };
        root.walk_deep().filter(|&op| op == root || op.has(Traits::SYMBOL_TABLE)).for_each(|op| graph.add_calls(op));
        graph
    }
}
