//! `llvm-legalize-for-export`: removes what the `llvm` dialect can say and LLVM IR cannot.

use indexmap::IndexMap;
use passlab_core::attribute_rewrite::rewrite_attributes;
use passlab_core::bodies::for_each_body;
use passlab_ir::{Attr, BlockId, Body, Op, OpId, Position, Rewriter, RuleKind, Type, Value};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::llvm::Br;
use crate::llvm::attrs::debug::Expression;

pass! {
    /// Gives each edge that passes values a target of its own, and merges nested fragments in debug expressions.
    pub struct LLVMLegalizeForExportPass: "llvm-legalize-for-export" {}
    counters: [("num-split", "Edges that got a block of their own")],
}

impl Pass for LLVMLegalizeForExportPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let [split, _] = for_each_body(cx, &|body| [split_repeated_edges(body), 0]);
        cx.count("num-split", split);
        rewrite_attributes(cx.body_mut(), "merge fragments", &|_| true, &with_merged_fragments);
        Ok(())
    }
}

/// A phi tells its values apart by the block that they come from, so a second edge between two blocks goes through a
/// third. Gives the number of those.
pub fn split_repeated_edges(body: &mut Body) -> usize {
    let branches = body.root().walk_post_order().filter(|op| op.successors().len() > 1);
    let edges: Vec<_> = branches.flat_map(|op| repeated_edges(op).map(move |edge| (op.id(), edge))).collect();
    for &(branch, edge) in &edges {
        body.begin_rule(RuleKind::Step, "split a repeated edge", branch);
        split_edge(Rewriter::new(body).locate_at(branch), branch, edge);
    }
    edges.len()
}

fn repeated_edges(branch: Op<'_>) -> impl Iterator<Item = usize> {
    let mut edges = IndexMap::<BlockId, Vec<usize>>::new();
    for (edge, target) in branch.successors().enumerate().filter(|(_, target)| !target.arguments().is_empty()) {
        edges.entry(target.id()).or_default().push(edge);
    }
    edges.into_values().flat_map(|same| same.into_iter().skip(1))
}

fn split_edge(rewriter: &mut Rewriter<'_>, branch: OpId, edge: usize) {
    let target = rewriter.op(branch).successor(edge);
    let region = target.region().expect("a successor is in a region").id();
    let arguments: Vec<_> =
        target.arguments().map(|argument: Value<'_>| (argument.ty(), argument.location())).collect();
    let target = target.id();
    let between = rewriter.create_block(region, None, &[]);
    let add = |(ty, location)| rewriter.silently().add_argument(between, ty, location);
    let passed: Vec<_> = arguments.into_iter().map(add).collect();
    rewriter.set_successor(branch, edge, between);
    Br::builder(rewriter.go_to(Position::End(between))).dest_operands(&passed).dest(target).create();
}

/// The name, the offset and the size of a `DW_OP_LLVM_fragment`.
fn as_fragment(operation: Attr) -> Option<(Attr, i64, Attr)> {
    let &[name, offset, size] = operation.as_array()? else { return None };
    (name.as_string()?.as_str() == "DW_OP_LLVM_fragment").then_some((name, offset.as_i64()?, size))
}

/// A fragment of a fragment is one, at the sum of their offsets.
pub fn with_merged_fragments(expression: Attr) -> Option<Attr> {
    let mut merged = Vec::new();
    for &operation in expression.parameters_of(&Expression.def)? {
        match merged.last_mut().and_then(|last| Some((as_fragment(*last)?, as_fragment(operation)?, last))) {
            Some(((name, inner, size), (_, outer, _), last)) => {
                *last = Attr::array(&[name, Attr::integer(Type::I64, inner.wrapping_add(outer)), size]);
            }
            None => merged.push(operation),
        }
    }
    Some(Expression.make(&merged))
}
