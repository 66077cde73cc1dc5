//! Taking buffers out of the results of functions.

use passlab_core::func::{Call, Func};
use passlab_core::function::{attributes_at, signature_of};
use passlab_core::memref::{Alloc, Cast};
use passlab_ir::interfaces::RESULT_ATTRIBUTES;
use passlab_ir::{
    Attr, Body, Name, NamedAttr, Op, OpId, Region, Rewriter, RuleKind, Traits, Type, Types, Value, ValueId, ValueIds,
    Visibility,
};
use rustc_hash::FxHashMap;

use crate::bodies::stubs_in;
use crate::bufferizable::Outcome;
use crate::one_shot::{identity_layout, returns_of};

/// What a caller has in place of one result.
#[derive(Clone)]
pub enum Fate {
    Kept,
    /// The result is this argument.
    Argument(usize),
    /// The caller allocates it, with these arguments as its dynamic sizes if they are known.
    Allocated(Option<Vec<usize>>),
}

/// For each function that was visited, its place in the order and the fates of its results.
type Changes = FxHashMap<Name, (usize, Vec<Fate>)>;

pub fn change_functions(
    module: &mut Body,
    changes_public: bool,
    change: &dyn Fn(&mut Body) -> Outcome<Vec<Fate>>,
) -> Outcome {
    let is_wanted = |op: &Op<'_>| {
        op.is(&Func) && !op.region(0).is_empty() && (changes_public || op.visibility() != Visibility::Public)
    };
    let functions: Vec<_> = module.root().regions().flat_map(Region::ops).filter(is_wanted).map(Op::id).collect();
    let mut changes = Changes::default();
    for (place, stub) in functions.into_iter().enumerate() {
        let (body, root) = module.enter(stub);
        // What the calls of earlier functions become decides what this one returns.
        change_calls(body, &|callee| Some(&changes.get(&callee)?.1))?;
        body.begin_rule(RuleKind::Step, "change function results", root);
        let fates = change(body)?;
        if kept(&fates, &fates).count() < fates.len() {
            drop_results(body, &fates);
        }
        changes.insert(Func { op: body.root() }.sym_name(), (place, fates));
    }
    for stub in stubs_in(module) {
        let caller = module.op(stub);
        let first = caller.symbol_name().and_then(|name| changes.get(&name)).map_or(0, |(place, _)| *place);
        if !caller.has(Traits::SYMBOL_TABLE) {
            let pending =
                |callee| changes.get(&callee).filter(|(place, _)| *place >= first).map(|(_, fates)| &fates[..]);
            change_calls(module.enter(stub).0, &pending)?;
        }
    }
    change_own_calls(module, &|callee| Some(&changes.get(&callee)?.1))
}

fn kept<T>(all: impl IntoIterator<Item = T>, fates: &[Fate]) -> impl Iterator<Item = T> {
    all.into_iter().zip(fates).filter(|(_, fate)| matches!(fate, Fate::Kept)).map(|(item, _)| item)
}

pub fn dictionaries(function: Op<'_>, array: &str, count: usize) -> Vec<Vec<NamedAttr>> {
    (0..count).map(|index| attributes_at(function, array, index).to_vec()).collect()
}

pub fn set_dictionaries(function: &mut Body, array: &str, all: Vec<Vec<NamedAttr>>) {
    let is_needed = all.iter().any(|entries| !entries.is_empty());
    let all: Vec<_> = all.into_iter().map(Attr::dictionary).collect();
    function.set_attr(function.root().id(), array, is_needed.then(|| Attr::array(&all)));
}

fn drop_results(body: &mut Body, fates: &[Fate]) {
    let function = body.root();
    let root = function.id();
    let inputs = function.region(0).entry().map(|block| block.arguments().types()).unwrap_or_default();
    let results: Types = kept(signature_of(function).1.iter().copied(), fates).collect();
    let attributes = kept(dictionaries(function, RESULT_ATTRIBUTES, fates.len()), fates).collect();
    for op in returns_of(function).map(Op::id).collect::<Vec<_>>() {
        body.set_operands(op, &kept(body.op(op).operands().ids(), fates).collect::<ValueIds>());
    }
    body.set_property(root, Func::key().function_type(), Type::function(&inputs, &results));
    set_dictionaries(body, RESULT_ATTRIBUTES, attributes);
}

fn change_calls<'f>(body: &mut Body, fates_of: &dyn Fn(Name) -> Option<&'f [Fate]>) -> Outcome {
    for stub in stubs_in(body) {
        if !body.op(stub).has(Traits::SYMBOL_TABLE) {
            change_calls(body.enter(stub).0, fates_of)?;
        }
    }
    change_own_calls(body, fates_of)
}

fn change_own_calls<'f>(body: &mut Body, fates_of: &dyn Fn(Name) -> Option<&'f [Fate]>) -> Outcome {
    let calls = body.root().walk().filter_map(Op::cast::<Call>);
    for (call, fates) in calls.filter_map(|call| Some((call.id(), fates_of(call.callee())?))).collect::<Vec<_>>() {
        // A call that is made again keeps only its callee.
        let is_bare = body.op(call).attributes().is_empty() && body.op(call).properties().count() == 1;
        if !is_bare || kept(fates, fates).count() < fates.len() {
            body.begin_rule(RuleKind::Step, "change call results", call);
            change_call(Rewriter::new(body).at(call), call, fates)?;
        }
    }
    Ok(())
}

fn cast(rewriter: &mut Rewriter<'_>, buffer: ValueId, ty: Type) -> ValueId {
    if rewriter.value(buffer).ty() == ty {
        buffer
    } else {
        Cast::builder(rewriter).source(buffer).dest(ty).create_value()
    }
}

fn change_call(rewriter: &mut Rewriter<'_>, id: OpId, fates: &[Fate]) -> Outcome {
    let call = rewriter.view::<Call>(id);
    let callee = call.callee();
    let types = call.results().types();
    let mut operands = call.operands().ids();
    let mut allocated = operands.len()..;
    for (fate, &ty) in fates.iter().zip(&types) {
        let Fate::Allocated(sizes) = fate else { continue };
        let Some(sizes) = sizes else {
            return Err(rewriter.op(id).plain_error("cannot create out param for dynamically shaped result"));
        };
        let sizes: ValueIds = sizes.iter().map(|&argument| operands[argument]).collect();
        let plain = identity_layout(ty, ty.memory_space());
        let buffer = Alloc::builder(rewriter).dynamic_sizes(&sizes).memref(plain).create_value();
        operands.push(cast(rewriter, buffer, ty));
    }
    let outputs: Types = kept(types.iter().copied(), fates).collect();
    let new = Call::builder(rewriter).callee(callee).arguments(&operands).outputs(&outputs).create();
    let mut results = rewriter.op(new).results().ids().into_iter();
    let replacement = |(fate, ty): (&Fate, Type)| match *fate {
        Fate::Kept => results.next(),
        Fate::Argument(index) => Some(cast(rewriter, operands[index], ty)),
        Fate::Allocated(_) => Some(operands[allocated.next()?]),
    };
    let replacements: ValueIds = fates.iter().zip(types).filter_map(replacement).collect();
    rewriter.replace_op(id, &replacements);
    Ok(())
}

/// The number of the function's argument that the value is.
pub fn parameter_number(value: Value<'_>) -> Option<usize> {
    let block = value.argument_of()?;
    (block.is_entry() && block.parent_op() == Some(value.body().root())).then(|| value.index())
}

/// Drops each result of a private function that is always one of its arguments, or a cast of it.
pub fn drop_equivalent(module: &mut Body) -> Outcome {
    change_functions(module, false, &|body| {
        let fate = |result: usize| {
            let mut arguments = returns_of(body.root()).map(|op| {
                let casts =
                    std::iter::successors(Some(op.operand(result)), |it| Some(it.defined_by::<Cast>()?.source()));
                casts.take(body.op_capacity()).last().and_then(parameter_number)
            });
            let first = arguments.next()??;
            arguments.all(|other| other == Some(first)).then_some(Fate::Argument(first))
        };
        Ok((0..signature_of(body.root()).1.len()).map(|result| fate(result).unwrap_or(Fate::Kept)).collect())
    })
}
