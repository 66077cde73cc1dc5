//! Applying the ops that change functions and calls.

use passlab_core::builtin::ModuleOp;
use passlab_core::func::{Call, Func};
use passlab_core::function::signature_of;
use passlab_ir::{
    Attr, Diagnostic, Dominance, Name, Op, OpDef, Position, Rewriter, RuleKind, SymbolTable, Traits, Type, Value,
    ValueId,
};
use passlab_structured::tensor;

use super::{Applied, Failure, Interpreter, Payload, Place, Rule, definite, silenceable};
use crate::signatures::{Rearrangement, calls_of};
use crate::transform::descriptors::DynamicDims;
use crate::transform::rewrites::{CastAndCall, DeduplicateArguments, ReplaceSignature};

pub static RULES: &[(&OpDef, Rule)] =
    &[(&CastAndCall, cast_and_call), (&ReplaceSignature, replace_signature), (&DeduplicateArguments, deduplicate)];

/// The module that an op's handle is, and the function there that the op names.
fn named_function<'a>(interpreter: &'a Interpreter, op: Op<'_>, name: Attr) -> Result<(Place, Func<'a>), Failure> {
    let [place] = &interpreter.targets(op.operand(0))[..] else {
        return Err(definite(op, "requires a single module to operate on"));
    };
    let module = place.resolve(interpreter.cx.op()).filter(|module| module.is(&ModuleOp));
    let module = module.ok_or_else(|| silenceable(op, "target is expected to be module operation"))?;
    let function = name.as_flat_symbol_ref().and_then(|name| SymbolTable::new(module.contents()).get(name)?.cast());
    let missing = || silenceable(op, format_args!("function with name '{name}' not found"));
    Ok((place.clone(), function.ok_or_else(missing)?))
}

fn rearrange(interpreter: &mut Interpreter, module: Place, name: Name, plan: &Rearrangement, calls: bool) -> Applied {
    let body = module.enter(interpreter.cx.body_mut()).0;
    let Some(stub) = SymbolTable::new(body.root()).get(name).map(Op::id) else { return Ok(Vec::new()) };
    for (caller, call) in calls_of(body.root(), name).into_iter().filter(|_| calls) {
        plan.apply_to_call(body.enter(caller).0, call);
    }
    plan.apply_to_function(body.enter(stub).0);
    let function = Place::at([&module.path[..], &[stub]].concat(), interpreter.cx.op());
    Ok(vec![vec![Payload::Op(module)], function.into_iter().map(Payload::Op).collect()])
}

/// A list as positions, if it is a permutation of so many arguments or results.
fn permutation(
    op: ReplaceSignature<'_>,
    list: &[i64],
    count: usize,
    [short, long]: [&str; 2],
) -> Result<Vec<usize>, Failure> {
    let fault = |message: &str| Err(silenceable(op.op, format_args!("{short} interchange {message}")));
    if list.len() != count {
        let has = format_args!("function with name '{}' has {count} {long}", op.function_name());
        return Err(silenceable(op.op, format_args!("{has}, but {} {short} interchange were given", list.len())));
    }
    let mut distinct = list.to_vec();
    super::navigation::without_repeats(&mut distinct);
    if distinct.len() != count {
        return fault("must be unique");
    }
    if let Some(index) = list.iter().find(|&&index| !(0..count as i64).contains(&index)) {
        let name = op.function_name();
        return fault(&format!("index {index} is out of bounds for function with name '{name}' with {count} {long}"));
    }
    Ok(list.iter().map(|&index| index as usize).collect())
}

fn replace_signature(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = ReplaceSignature { op };
    let (module, function) = named_function(interpreter, op, given.function_name())?;
    let (inputs, outputs) = signature_of(function.op);
    let arguments = permutation(given, given.args_interchange(), inputs.len(), ["args", "arguments"])?;
    let results = permutation(given, given.results_interchange(), outputs.len(), ["results", "results"])?;
    let mut successors = vec![0; arguments.len()];
    arguments.iter().enumerate().for_each(|(new, &old)| successors[old] = new);
    let name = function.sym_name();
    let plan = Rearrangement { arguments, successors, results };
    rearrange(interpreter, module, name, &plan, given.adjust_func_calls().is_some())
}

fn deduplicate(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let (module, function) = named_function(interpreter, op, DeduplicateArguments { op }.function_name())?;
    let name = function.sym_name();
    let plan = match calls_of(function.op.body().root(), name)[..] {
        [(caller, call)] => Some(Rearrangement::merging(function.op.body().op(caller).contents().body().op(call))),
        _ => None,
    };
    let plan = plan.filter(|plan| plan.arguments.len() < plan.successors.len());
    let failure = || silenceable(op, format_args!("failed to deduplicate function arguments of function {name}"));
    rearrange(interpreter, module, name, &plan.ok_or_else(failure)?, true)
}

fn callee_of(interpreter: &Interpreter, op: CastAndCall<'_>, point: &Place) -> Result<(Name, Type), Failure> {
    let root = interpreter.cx.op();
    let function = match op.function().map(|handle| interpreter.targets(handle)).as_deref() {
        Some([only]) => {
            let error = Diagnostic::error(only.location, "invalid non-function callee");
            only.resolve(root).and_then(Op::cast::<Func>).ok_or(Failure::Silenceable(error))?
        }
        Some(_) => return Err(definite(op.op, "requires a single function to call")),
        None => {
            let name = op.function_name().unwrap_or(Attr::UNIT);
            let around = std::iter::successors(Some(point.clone()), |place| place.parent(root));
            let table = around.filter_map(|place| place.resolve(root)).find(|outer| outer.has(Traits::SYMBOL_TABLE));
            let found = table.and_then(|table| SymbolTable::new(table.contents()).resolve(name)?.cast());
            found.ok_or_else(|| definite(op.op, format_args!("unresolved symbol {name}")))?
        }
    };
    Ok((function.sym_name(), function.function_type()))
}

/// Whether one of the op's conversions takes a value of one type to the other. An input may not gain static sizes unasked.
fn can_cast(op: CastAndCall<'_>, from: Type, to: Type, is_input: bool) -> bool {
    let is_compatible =
        from.is_tensor() && to.is_tensor() && from.element() == to.element() && from.has_shape_compatible_with(to);
    let allows = |rule: DynamicDims<'_>| !is_input || rule.ignore_dynamic_info().is_some() || tensor::refines(from, to);
    from == to || (is_compatible && op.conversions().ops().filter_map(Op::cast).any(allows))
}

fn cast_and_call(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = CastAndCall { op };
    let points = interpreter.targets(given.insertion_point());
    let root = interpreter.cx.op();
    let found = <&[Place; 1]>::try_from(&points[..]).ok().and_then(|[point]| Some((point, point.resolve(root)?)));
    let (place, point) = found
        .filter(|(_, point)| point.block().is_some())
        .ok_or_else(|| silenceable(op, "Only one op can be specified as an insertion point"))?;
    let values = |handle: Option<_>| -> Vec<_> {
        let payload = handle.map(|handle| interpreter.payload(handle)).unwrap_or_default();
        payload.iter().filter_map(|it| interpreter.value(it)).collect()
    };
    let (inputs, outputs) = (values(given.inputs()), values(given.outputs()));
    let is_after = given.insert_after().is_some();
    let dominance = Dominance::new(point.body());
    let is_here = |value: &Value<'_>| value.body().id() == point.body().id();
    let follows = |user: Op<'_>| dominance.dominates(point, user) && !(is_after && point.is_ancestor_of(user));
    if let Some(user) = outputs
        .iter()
        .flat_map(|output| output.users())
        .find(|&user| user.body().id() != point.body().id() || !follows(user))
    {
        let message = "User of output is not dominated by insertion point";
        return Err(Failure::Definite(Diagnostic::error(op.location(), message).with_note(user.location(), "user")));
    }
    let precedes = |input: &Value<'_>| {
        is_here(input) && (dominance.is_available_at(*input, point) || (is_after && input.defining_op() == Some(point)))
    };
    if let Some(input) = inputs.iter().find(|input| !precedes(input)) {
        let error = Diagnostic::error(op.location(), "input does not dominate insertion point");
        return Err(Failure::Definite(error.with_note(input.location(), "input")));
    }
    let (name, ty) = callee_of(interpreter, given, place)?;
    let (parameters, results) = ty.signature().unwrap_or_default();
    for (what, wanted, found) in
        [("arguments", parameters.len(), inputs.len()), ("results", results.len(), outputs.len())]
    {
        let side = if what == "arguments" { "inputs" } else { "outputs" };
        if wanted != found {
            return Err(silenceable(
                op,
                format_args!("mismatch between number of function {what} {wanted} and number of {side} {found}"),
            ));
        }
    }
    let casts = inputs.iter().zip(parameters).map(|(input, &to)| (input.ty(), to, true));
    let mut casts = casts.chain(results.iter().zip(&outputs).map(|(&from, output)| (from, output.ty(), false)));
    if let Some((from, to, _)) = casts.find(|&(from, to, is_input)| !can_cast(given, from, to, is_input)) {
        return Err(silenceable(op, format_args!("Failed to materialize conversion of '{from}' to type '{to}'")));
    }
    if !outputs.iter().all(is_here) {
        return Err(silenceable(op, "an output is in another function than the insertion point"));
    }

    let [inputs, outputs] = [inputs, outputs].map(|list| list.iter().map(|value| value.id()).collect::<Vec<ValueId>>());
    let point = point.id();
    let place = place.clone();
    let body = place.body_around(interpreter.cx.body_mut());
    body.begin_rule(RuleKind::Step, op.name(), point);
    let rewriter = &mut Rewriter::new(body);
    rewriter.at(point).go_to(if is_after { Position::After(point) } else { Position::Before(point) });
    let first_new = rewriter.op_capacity();
    let operands: Vec<_> =
        inputs.iter().zip(parameters).map(|(&input, &ty)| tensor::cast_unless_same(rewriter, input, ty)).collect();
    let call = Call::builder(rewriter).callee(name).arguments(&operands).outputs(results).create();
    for (output, result) in outputs.into_iter().zip(rewriter.op(call).results().ids()) {
        let result = tensor::cast_unless_same(rewriter, result, rewriter.value(output).ty());
        rewriter.replace_uses_if(output, result, &|used| used.op.id().index() < first_new);
    }
    Ok(vec![vec![Payload::Op(place.beside(rewriter.op(call)))]])
}
