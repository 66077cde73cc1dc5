//! Taking buffers out of the results of functions.

use passlab_core::func::{Call, Func};
use passlab_core::function::{attributes_at, signature_of};
use passlab_core::memref::{Alloc, Alloca, Cast, CopyOp, Layout};
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::{
    Attr, Body, DYNAMIC, Dominance, Name, NamedAttr, Op, OpId, Region, Rewriter, RuleKind, Traits, Type, Types, Value,
    ValueId, ValueIds, Visibility,
};
use rustc_hash::FxHashMap;

use crate::bodies::stubs_in;
use crate::bufferizable::Outcome;
use crate::departures::SHARED_OUT_PARAMETER;
use crate::one_shot::{identity_layout, returns_of};

/// What a caller has in place of one result.
#[derive(Clone)]
enum Fate {
    Kept,
    /// The result is this argument.
    Argument(usize),
    /// The caller allocates it, with these arguments as its dynamic sizes if they are known.
    Allocated(Option<Vec<usize>>),
}

pub struct OutParameters {
    pub is_marked: bool,
    pub hoists_static: bool,
    pub hoists_dynamic: bool,
    pub changes_public: bool,
}

fn change_functions(
    module: &mut Body,
    changes_public: bool,
    change: &dyn Fn(&mut Body) -> Outcome<Vec<Fate>>,
) -> Outcome {
    let is_wanted = |op: &Op<'_>| {
        op.is(&Func) && !op.region(0).is_empty() && (changes_public || op.visibility() != Visibility::Public)
    };
    let functions: Vec<_> = module.root().regions().flat_map(Region::ops).filter(is_wanted).map(Op::id).collect();
    let mut fates = FxHashMap::default();
    for stub in functions {
        let (body, root) = module.enter(stub);
        body.begin_rule(RuleKind::Step, "change function results", root);
        let own = change(body)?;
        if own.iter().any(|fate| !matches!(fate, Fate::Kept)) {
            drop_results(body, &own);
            fates.insert(Func { op: body.root() }.sym_name(), own);
        }
    }
    change_calls(module, &fates)
}

fn kept<T>(all: impl IntoIterator<Item = T>, fates: &[Fate]) -> impl Iterator<Item = T> {
    all.into_iter().zip(fates).filter(|(_, fate)| matches!(fate, Fate::Kept)).map(|(item, _)| item)
}

fn dictionaries(function: Op<'_>, array: &str, count: usize) -> Vec<Vec<NamedAttr>> {
    (0..count).map(|index| attributes_at(function, array, index).to_vec()).collect()
}

fn set_dictionaries(function: &mut Body, array: &str, all: Vec<Vec<NamedAttr>>) {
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

fn change_calls(body: &mut Body, fates: &FxHashMap<Name, Vec<Fate>>) -> Outcome {
    for stub in stubs_in(body) {
        if !body.op(stub).has(Traits::SYMBOL_TABLE) {
            change_calls(body.enter(stub).0, fates)?;
        }
    }
    let calls = body.root().walk().filter_map(Op::cast::<Call>);
    for (call, fates) in calls.filter_map(|call| Some((call.id(), fates.get(&call.callee())?))).collect::<Vec<_>>() {
        body.begin_rule(RuleKind::Step, "change call results", call);
        change_call(Rewriter::new(body).at(call), call, fates)?;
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
fn parameter_number(value: Value<'_>) -> Option<usize> {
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

impl OutParameters {
    /// Makes each function write the buffers that it returns to new arguments.
    pub fn apply(&self, module: &mut Body) -> Outcome {
        change_functions(module, self.changes_public, &|body| self.change_function(body))
    }

    fn change_function(&self, body: &mut Body) -> Outcome<Vec<Fate>> {
        let function = body.root();
        let (inputs, results) = signature_of(function);
        let moved: Vec<_> = (0..results.len()).filter(|&result| results[result].is_ranked_memref()).collect();
        let is_open = |ty| {
            Layout::of(ty).is_some_and(|layout| {
                layout.offset == DYNAMIC && layout.strides.iter().all(|&stride| stride == DYNAMIC)
            })
        };
        if moved.iter().any(|&result| !results[result].has_identity_layout() && !is_open(results[result])) {
            return Err(function.plain_error("cannot create out param for result with unsupported layout"));
        }
        let mut fates = vec![Fate::Kept; results.len()];
        let Some(entry) = function.region(0).entry().filter(|_| !moved.is_empty()).map(|block| block.id()) else {
            return Ok(fates);
        };
        let mut attributes = dictionaries(function, ARGUMENT_ATTRIBUTES, inputs.len());
        for &result in &moved {
            let mark = self.is_marked.then(|| NamedAttr::new("bufferize.result", Attr::UNIT));
            let own = attributes_at(function, RESULT_ATTRIBUTES, result).iter().copied();
            attributes.push(own.filter(|entry| mark.is_none_or(|mark| mark.name != entry.name)).chain(mark).collect());
        }
        let location = function.location();
        let returns: Vec<_> = returns_of(function).map(Op::id).collect();
        let dominance = Dominance::new(body);
        set_dictionaries(body, ARGUMENT_ATTRIBUTES, attributes);
        for result in moved {
            let parameter = body.add_argument(entry, results[result], location);
            let first = returns.first().map(|&op| body.op(op).operand(result));
            let sizes = first
                .filter(|&it| self.is_hoisted(it))
                .and_then(|it| it.defining_op()?.operand_group(0).map(parameter_number).collect());
            fates[result] = Fate::Allocated(if results[result].has_static_shape() { Some(Vec::new()) } else { sizes });
            for &op in &returns {
                let buffer = body.op(op).operand(result);
                let is_hoisted = self.is_hoisted(buffer) && !self.has_rival(buffer, result, &returns, &dominance);
                let maker = buffer.defining_op().filter(|_| is_hoisted).map(Op::id);
                let buffer = buffer.id();
                let mut rewriter = Rewriter::new(body);
                match maker {
                    Some(allocation) => rewriter.replace_op(allocation, &[parameter]),
                    None if buffer == parameter => {}
                    None => _ = CopyOp::builder(rewriter.at(op)).source(buffer).target(parameter).create(),
                }
            }
        }
        Ok(fates)
    }

    fn is_hoisted(&self, buffer: Value<'_>) -> bool {
        let is_wanted = if buffer.ty().has_static_shape() { self.hoists_static } else { self.hoists_dynamic };
        is_wanted && buffer.defining_op().is_some_and(|op| op.is(&Alloc) || op.is(&Alloca))
    }

    /// Whether the buffer exists at a return that gives another allocation as the same result.
    fn has_rival(&self, buffer: Value<'_>, result: usize, returns: &[OpId], dominance: &Dominance) -> bool {
        let rival = returns.iter().map(|&op| buffer.body().op(op)).find(|&op| {
            let other = op.operand(result);
            let is_placed =
                parameter_number(other).is_some_and(|number| number >= signature_of(op.body().root()).0.len());
            other != buffer && (is_placed || self.is_hoisted(other)) && dominance.is_available_at(buffer, op)
        });
        rival.inspect(|op| op.depart(&SHARED_OUT_PARAMETER)).is_some()
    }
}
