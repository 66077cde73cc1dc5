//! Where each function of the call graph is, and how often the others refer to it.

use std::sync::Arc;

use passlab_ir::{Attr, Body, BodyId, Name, Op, OpId, RuleKind, Traits, Visibility};
use passlab_pass::CallGraph;
use rustc_hash::FxHashMap;

/// Functions go by their indices in the call graph.
pub struct Functions {
    all: Vec<Function>,
    /// Each isolated symbol by the body around it and its name: its own body, and its index if it is a function.
    symbols: FxHashMap<(BodyId, Name), (BodyId, Option<usize>)>,
}

#[derive(Default)]
struct Function {
    /// The stubs that lead to it from the root.
    path: Vec<OpId>,
    /// The body that its references resolve in.
    table: Option<BodyId>,
    has_body: bool,
    /// Whether it can go once no other function refers to it.
    is_discardable: bool,
    is_retired: bool,
    uses: usize,
    /// How often it refers to each function.
    references: FxHashMap<usize, usize>,
}

impl Functions {
    /// `is_whole` tells that no op stands around the root.
    pub fn new(root: Op<'_>, graph: &CallGraph, is_whole: bool) -> Self {
        let all = graph.nodes().iter().map(|_| Function::default()).collect();
        let mut functions = Self { all, symbols: FxHashMap::default() };
        functions.locate(root.body(), graph, is_whole, &mut Vec::new());
        let mut walk = root.walk_deep();
        while let Some(op) = walk.next() {
            if let Some(index) = graph.index_of(op.reference()).filter(|&index| functions.all[index].has_body) {
                functions.recount(index, op.contents());
                walk.skip_regions();
            } else {
                op.for_each_symbol_ref(&mut |reference| {
                    functions
                        .resolve(op.body().id(), reference)
                        .inspect(|&it| functions.all[it].is_discardable = false);
                });
            }
        }
        functions
    }

    fn locate(&mut self, body: &Body, graph: &CallGraph, is_whole: bool, path: &mut Vec<OpId>) {
        for (stub, inner) in body.nested_bodies() {
            let op = inner.root();
            let index = graph.index_of(inner.root().reference());
            path.push(stub);
            self.symbols.extend(op.symbol_name().map(|name| ((body.id(), name), (inner.id(), index))));
            if let Some(index) = index {
                let is_discardable =
                    op.visibility() == Visibility::Private || is_whole && op.visibility() == Visibility::Nested;
                let table = Some(body.id());
                let has_body = !op.region(0).is_empty();
                self.all[index] =
                    Function { path: path.clone(), table, has_body, is_discardable, ..Function::default() };
            }
            self.locate(inner, graph, is_whole && op.has(Traits::SYMBOL), path);
            path.pop();
        }
    }

    fn resolve(&self, table: BodyId, reference: Attr) -> Option<usize> {
        let (root, nested) = reference.as_symbol_ref()?;
        let first = *self.symbols.get(&(table, root))?;
        nested.iter().try_fold(first, |(table, _), &name| self.symbols.get(&(table, name)).copied())?.1
    }

    /// The function with a body that a call names in its caller's own table.
    pub fn callee(&self, caller: usize, call: Op<'_>) -> Option<usize> {
        let reference = call.called_symbol().filter(|reference| reference.as_flat_symbol_ref().is_some())?;
        self.resolve(self.all[caller].table?, reference).filter(|&callee| self.all[callee].has_body)
    }

    pub fn is_defined(&self, function: usize) -> bool {
        self.all[function].has_body && !self.all[function].is_retired
    }

    /// Whether a function goes once its one reference is inlined.
    pub fn is_used_once(&self, function: usize) -> bool {
        self.all[function].is_discardable && self.all[function].uses == 1
    }

    pub fn path(&self, function: usize) -> &[OpId] {
        &self.all[function].path
    }

    pub fn body<'a>(&self, root: &'a Body, function: usize) -> &'a Arc<Body> {
        let (&last, outer) = self.path(function).split_last().expect("a function is inside the root");
        let table = outer.iter().fold(root, |body, &stub| body.op(stub).contents().body());
        table.nested(last).expect("functions are erased last")
    }

    pub fn body_mut<'a>(&self, root: &'a mut Body, function: usize) -> &'a mut Body {
        descend(root, self.path(function))
    }

    /// Reads a function's references anew from its op.
    pub fn recount(&mut self, function: usize, op: Op<'_>) {
        for (target, count) in std::mem::take(&mut self.all[function].references) {
            self.all[target].uses -= count;
        }
        let table = self.all[function].table;
        for user in std::iter::once(op).chain(op.ops_in_symbol_scope()) {
            user.for_each_symbol_ref(&mut |reference| {
                table
                    .and_then(|table| self.resolve(table, reference))
                    .inspect(|&target| self.refer(function, target, 1));
            });
        }
    }

    fn refer(&mut self, function: usize, target: usize, count: usize) {
        *self.all[function].references.entry(target).or_default() += count;
        self.all[target].uses += count;
    }

    /// The caller trades one reference to the callee for all that the callee has. A callee's last caller takes it over.
    pub fn note_inlining(&mut self, caller: usize, callee: usize) {
        if let Some(count) = self.all[caller].references.get_mut(&callee).filter(|count| **count > 0) {
            *count -= 1;
            self.all[callee].uses -= 1;
        }
        let is_taken_over = self.retire_if_unused(callee);
        for (target, count) in self.all[callee].references.clone() {
            self.refer(caller, target, count);
            self.all[target].uses -= if is_taken_over { count } else { 0 };
        }
    }

    /// Marks a function to be erased if nothing needs it, and tells whether it is so marked.
    pub fn retire_if_unused(&mut self, function: usize) -> bool {
        let function = &mut self.all[function];
        function.is_retired |= function.is_discardable && function.uses == 0;
        function.is_retired
    }

    /// Erases the retired functions, inner ones first, and counts them.
    pub fn erase_dead(&self, root: &mut Body) -> usize {
        let paths = self.all.iter().rev().filter(|function| function.is_retired).filter_map(|it| it.path.split_last());
        let erase = |(&stub, outer): (&OpId, &[OpId])| {
            let table = descend(root, outer);
            table.begin_rule(RuleKind::Step, "erase unused function", stub);
            table.erase_op(stub);
        };
        paths.map(erase).count()
    }
}

fn descend<'a>(root: &'a mut Body, path: &[OpId]) -> &'a mut Body {
    path.iter().fold(root, |body, &stub| body.enter(stub).0)
}
