//! The function that compares, at run time, the addresses of a `bufferization.dealloc` with several buffers.
//!
//! It takes the addresses to free, those to retain and the conditions, and fills in which to free and which retained
//! ones were spared. A buffer is freed if its condition holds, it is not retained, and it is not listed earlier.

use passlab_core::arith::{self, AndI, IntPredicate, OrI};
use passlab_core::func::{Func, Return};
use passlab_core::memref::{Dim, Load, Store};
use passlab_core::scf::{build_for, build_if, build_yield};
use passlab_ir::{
    Body, DYNAMIC, ModuleEditor, Name, OpState, Position, Rewriter, RuleKind, SymbolIndex, Type, ValueId, ValueIds,
};

pub fn list_of(element: Type) -> Type {
    Type::memref(&[DYNAMIC], element, None, None)
}

pub fn load(rewriter: &mut Rewriter<'_>, list: ValueId, index: ValueId) -> ValueId {
    let ty = rewriter.value(list).ty().element_or_self();
    Load::builder(rewriter).memref(list).indices(&[index]).result(ty).create_value()
}

pub fn store(rewriter: &mut Rewriter<'_>, value: ValueId, list: ValueId, index: ValueId) {
    Store::builder(rewriter).value(value).memref(list).indices(&[index]).create();
}

/// Creates an `scf.for`. `fill` takes the arguments of its body, and gives what that yields.
pub fn repeat(
    rewriter: &mut Rewriter<'_>,
    range: [ValueId; 3],
    inits: &[ValueId],
    fill: &mut dyn FnMut(&mut Rewriter<'_>, &[ValueId]) -> Option<ValueId>,
) -> ValueIds {
    let (op, body) = build_for(rewriter, range, inits);
    let arguments = rewriter.block(body).arguments().ids();
    let yielded = rewriter.inside(Position::End(body), |rewriter| fill(rewriter, &arguments));
    build_yield(rewriter, body, yielded.as_slice());
    rewriter.op(op).results().ids()
}

/// Creates an `scf.if` with no results.
pub fn only_if(rewriter: &mut Rewriter<'_>, condition: ValueId, fill: &dyn Fn(&mut Rewriter<'_>)) {
    let (_, block, _) = build_if(rewriter, condition, &[], false);
    rewriter.inside(Position::End(block), |rewriter| fill(rewriter));
    build_yield(rewriter, block, &[]);
}

/// Adds the function at the end of a module, and gives its name.
pub fn add_helper(module: &mut Body) -> Option<Name> {
    let end = Position::End(module.root().regions().next()?.entry()?.id());
    let location = module.root().location();
    module.begin_rule(RuleKind::Step, "add dealloc_helper", module.root().id());
    let inputs = [Type::INDEX, Type::INDEX, Type::I1, Type::I1, Type::I1].map(list_of);
    let mut index = SymbolIndex::default();
    let mut editor = ModuleEditor::new(module, &mut index);
    let name = editor.unused_name(Name::new("dealloc_helper"));
    let state = OpState { location, ..OpState::new(&Func) }
        .with(Func::key().sym_name(), name)
        .with(Func::key().function_type(), Type::function(&inputs, &[]))
        .with(Func::key().sym_visibility(), Name::new("private"));
    let stub = editor.add(state, end);
    let (body, root) = module.enter(stub);
    let mut rewriter = Rewriter::new(body);
    let region = rewriter.op(root).region(0).id();
    let block = rewriter.set_location(location).create_block(region, None, &inputs);
    let lists = [0, 1, 2, 3, 4].map(|index| rewriter.block(block).argument(index).id());
    fill_helper(rewriter.go_to(Position::End(block)), lists);
    Some(name)
}

fn fill_helper(rewriter: &mut Rewriter<'_>, [candidates, retained, conditions, to_free, spared]: [ValueId; 5]) {
    let zero = arith::index_constant(rewriter, 0);
    let one = arith::index_constant(rewriter, 1);
    let always = arith::bool_constant(rewriter, true);
    let never = arith::bool_constant(rewriter, false);
    let candidate_count = Dim::builder(rewriter).source(candidates).index(zero).create_value();
    let retained_count = Dim::builder(rewriter).source(retained).index(zero).create_value();
    repeat(rewriter, [zero, retained_count, one], &[], &mut |rewriter, at| {
        store(rewriter, never, spared, at[0]);
        None
    });
    repeat(rewriter, [zero, candidate_count, one], &[], &mut |rewriter, outer| {
        let address = load(rewriter, candidates, outer[0]);
        let condition = load(rewriter, conditions, outer[0]);
        let and_differs = |rewriter: &mut Rewriter<'_>, so_far, other| {
            let differs = arith::cmpi(rewriter, IntPredicate::Ne, other, address);
            Some(arith::binary(rewriter, &AndI, so_far, differs))
        };
        let is_not_retained = repeat(rewriter, [zero, retained_count, one], &[always], &mut |rewriter, inner| {
            let other = load(rewriter, retained, inner[0]);
            let is_same = arith::cmpi(rewriter, IntPredicate::Eq, other, address);
            only_if(rewriter, is_same, &|rewriter| {
                let so_far = load(rewriter, spared, inner[0]);
                let either = arith::binary(rewriter, &OrI, so_far, condition);
                store(rewriter, either, spared, inner[0]);
            });
            and_differs(rewriter, inner[1], other)
        });
        let is_also_first = repeat(rewriter, [zero, outer[0], one], &is_not_retained, &mut |rewriter, inner| {
            let other = load(rewriter, candidates, inner[0]);
            and_differs(rewriter, inner[1], other)
        });
        let is_freed = arith::binary(rewriter, &AndI, is_also_first[0], condition);
        store(rewriter, is_freed, to_free, outer[0]);
        None
    });
    Return::builder(rewriter).create();
}
