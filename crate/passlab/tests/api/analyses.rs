//! The cache of analyses, and the analyses that come with passlab.

use passlab::ir::{Dominance, Name, Op};
use passlab::pass::{Analysis, CallGraph, Liveness, PostDominance, Symbols};
use passlab::{PassContext, PassResult};

use super::fixtures::*;

struct Size(usize);

impl Analysis for Size {
    const NAME: &'static str = "Size";

    fn compute(op: Op<'_>, _: &PassContext) -> Self {
        Self(op.walk_deep().count())
    }
}

fn in_a_pass(text: &str, check: fn(&PassContext)) {
    let pass = move |cx: &mut PassContext| {
        check(cx);
        Ok(())
    };
    assert_eq!(manager("builtin.module()").add_pass("check", pass).run(&mut module(text)).unwrap().passes().count(), 1);
}

fn measure(cx: &mut PassContext) -> PassResult {
    cx.analysis::<Size>();
    cx.child_analysis::<Size>(symbol(cx.op(), "once"));
    cx.analysis::<Dominance>();
    cx.preserve::<Size>();
    Ok(())
}

fn recall(cx: &mut PassContext) -> PassResult {
    let own = cx.cached_analysis::<Size>();
    let child = cx.cached_child_analysis::<Size>(symbol(cx.op(), "once"));
    cx.log(format!(
        "{:?} {:?} {}\n",
        own.map(|size| size.0),
        child.map(|size| size.0),
        cx.cached_analysis::<Dominance>().is_some()
    ));
    Ok(())
}

#[test]
fn only_preserved_analyses_outlive_a_pass() {
    let mut manager = manager("builtin.module()");
    manager.add_pass("measure", measure).add_pass("recall", recall).add_pass("recall", recall);
    let trace = manager.run(&mut module(TWO_FUNCTIONS)).unwrap();
    assert_eq!(trace.log(), "Some(8) Some(3) false\nNone None false\n");
    let uses = trace.passes().flat_map(|(_, execution)| &execution.analyses);
    let uses: Vec<_> = uses.map(|used| (&*used.name, used.computed, used.reused, used.invalidated)).collect();
    assert_eq!(uses, [("DominanceInfo", 1, 0, 1), ("Size", 2, 0, 0), ("Size", 0, 2, 2)]);
}

#[test]
fn a_nested_pass_finds_what_the_parent_cached() {
    let mut manager = manager("builtin.module()");
    add_on_functions(manager.add_pass("measure", measure), "inner", |cx: &mut PassContext| {
        let parent = cx.cached_parent_analysis::<Size>();
        let given = cx.cached_analysis_of_parent::<Size>(cx.ancestors().next().unwrap());
        assert_eq!(given.map(|size| size.0), Some(8));
        assert!(cx.cached_analysis_of_parent::<Size>(cx.op()).is_none());
        let own = cx.cached_analysis::<Size>();
        cx.log(format!("{:?} {:?}\n", parent.map(|size| size.0), own.map(|size| size.0)));
        Ok(())
    });
    let trace = manager.add_pass("recall", recall).run(&mut module(TWO_FUNCTIONS)).unwrap();
    assert_eq!(trace.log(), "Some(8) None\nSome(8) Some(3)\nNone None false\n");
}

const DIAMOND: &str = "
    func.func @f(%flag: i1, %a: i32, %b: i32) -> i32 {
      cf.cond_br %flag, ^left, ^right
    ^left:
      scf.if %flag { %unused = arith.addi %a, %a : i32 }
      cf.br ^join
    ^right:
      cf.br ^join
    ^join:
      return %b : i32
    }";

#[test]
fn the_entry_dominates_a_diamond_and_the_join_post_dominates_it() {
    in_a_pass(DIAMOND, |cx| {
        let function = symbol(cx.op(), "f");
        let [entry, left, _, join] = function.region(0).block_ids()[..] else { panic!("there should be four blocks") };
        assert_eq!(cx.child_analysis::<Dominance>(function).immediate_dominator(join), Some(entry));
        assert_eq!(cx.child_analysis::<PostDominance>(function).immediate_dominator(left), Some(join));
    });
}

#[test]
fn a_value_is_live_on_the_paths_to_its_uses() {
    in_a_pass(DIAMOND, |cx| {
        let function = symbol(cx.op(), "f");
        let liveness = cx.child_analysis::<Liveness>(function);
        let blocks = function.region(0).blocks().collect::<Vec<_>>();
        let [flag, a, b] = blocks[0].arguments().ids()[..] else { panic!("there should be three arguments") };
        let live_in: Vec<_> = blocks.iter().map(|block| liveness.live_in(block.id())).collect();
        assert_eq!(live_in, [&[][..], &[flag, a, b], &[b], &[b]]);
        assert_eq!(liveness.live_out(blocks[1].id()), [b]);
        let branch = blocks[1].first_op().unwrap();
        assert!(
            liveness.is_dead_after(blocks[0].argument(1), branch)
                && !liveness.is_dead_after(blocks[0].argument(2), branch)
        );
    });
}

const CALLS: &str = "
    func.func @main(%f: () -> ()) { call @even() : () -> ()\n call_indirect %f() : () -> ()\n return }
    func.func @even() { call @odd() : () -> ()\n call @odd() : () -> ()\n return }
    func.func @odd() { call @even() : () -> ()\n call @leaf() : () -> ()\n return }
    func.func private @leaf()";

#[test]
fn the_call_graph_puts_callees_first() {
    in_a_pass(CALLS, |cx| {
        let graph = cx.analysis::<CallGraph>();
        let mut groups = graph.components();
        groups.iter_mut().for_each(|group| group.sort_unstable());
        assert_eq!(groups, [vec![3], vec![1, 2], vec![0]]);
        assert_eq!((&graph.nodes()[1].callers[..], &graph.nodes()[1].callees[..]), (&[0, 2][..], &[2][..]));
        assert!(graph.nodes()[0].calls_unknown && !graph.nodes()[1].calls_unknown);
    });
}

#[test]
fn symbols_are_found_by_name() {
    in_a_pass(CALLS, |cx| {
        let symbols = cx.analysis::<Symbols>();
        assert_eq!(symbols.get(Name::new("odd")), Some(symbol(cx.op(), "odd").id()));
        assert_eq!(symbols.get(Name::new("absent")), None);
    });
}
