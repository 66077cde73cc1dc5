//! Applying the ops that find payload and combine handles.

use crate::transform::{
    Cast, GetConsumersOfResult, GetDefiningOp, GetOperand, GetParentOp, GetProducerOfOperand, GetResult, GetType,
    Match, MatchedInterface, MergeHandles, NumAssociations, ParamConstant, Replicate, Select, SplitHandle,
};
use passlab_ir::{Attr, Diagnostic, Op, OpDef, Traits, Type, Value, Values};
use rustc_hash::FxHashSet;

use super::handles::{Payload, Place};
use super::{Applied, Failure, Interpreter, Rule, definite, refusal, silenceable};

/// Merging a handle with itself doubles it.
const MAX_PAYLOAD: usize = 1 << 22;

pub static RULES: &[(&OpDef, Rule)] = &[
    (&Match, match_ops),
    (&GetParentOp, parents),
    (&GetProducerOfOperand, producers),
    (&GetConsumersOfResult, consumers),
    (&GetOperand, |interpreter, op| values(interpreter, op, |target| target.operands())),
    (&GetResult, |interpreter, op| values(interpreter, op, |target| target.results())),
    (&GetDefiningOp, definitions),
    (&GetType, types),
    (&Replicate, replicate),
    (&Select, select),
    (&Cast, |interpreter, op| Ok(vec![interpreter.payload(op.operand(0))])),
    (&MergeHandles, merge),
    (&SplitHandle, split),
    (&NumAssociations, |interpreter, op| {
        param(Attr::integer(Type::I64, interpreter.payload(op.operand(0)).len() as i64))
    }),
    (&ParamConstant, |_, op| param(ParamConstant { op }.value())),
];

fn param(value: Attr) -> Applied {
    Ok(vec![vec![Payload::Param(value)]])
}

fn found(places: impl IntoIterator<Item = Place>) -> Applied {
    Ok(vec![places.into_iter().map(Payload::Op).collect()])
}

pub fn without_repeats<T: Clone + Eq + std::hash::Hash>(items: &mut Vec<T>) {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(item.clone()));
}

fn match_ops(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let conditions = Match { op };
    let [target] = &interpreter.targets(conditions.target())[..] else {
        return Err(definite(op, "requires exactly one target handle"));
    };
    found(target.find_inside(interpreter.cx.op(), &|candidate| meets(candidate, conditions)))
}

fn meets(op: Op<'_>, conditions: Match<'_>) -> bool {
    let is_named = |names: &[Attr]| names.iter().filter_map(|name| name.as_string()).any(|name| *name == *op.name());
    let is_structured = || op.cast::<passlab_structured::linalg::Structured>().is_some();
    let is_of_kind = |kind| match kind {
        MatchedInterface::Linalg => is_structured(),
        MatchedInterface::Tiling => {
            is_structured() || matches!(op.name(), "tensor.pad" | "linalg.pack" | "linalg.unpack" | "linalg.softmax")
        }
        MatchedInterface::Loop => op.has(Traits::LOOP),
    };
    let attributes = conditions.op_attrs().and_then(Attr::as_dictionary).unwrap_or_default();
    let has_operands = |types: &[Attr]| match types {
        [only] => op.operands().all(|operand| Some(operand.ty()) == only.as_type()),
        _ => op.operands().map(|operand| Some(operand.ty())).eq(types.iter().map(|ty| ty.as_type())),
    };
    conditions.ops().is_none_or(is_named)
        && conditions.kind().is_none_or(is_of_kind)
        && attributes.iter().all(|entry| op.attr(&entry.name) == Some(entry.value))
        && conditions.filter_result_type().is_none_or(|ty| op.results().only().map(Value::ty) == Some(ty))
        && conditions.filter_operand_types().is_none_or(has_operands)
}

fn parents(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let conditions = GetParentOp { op };
    let root = interpreter.cx.op();
    let mut parents = Vec::new();
    let fits = |parent: Op<'_>| {
        (conditions.isolated_from_above().is_none() || parent.has(Traits::ISOLATED_FROM_ABOVE))
            && conditions.op_name().is_none_or(|name| *name == *parent.name())
    };
    for target in interpreter.targets(conditions.target()) {
        let around = std::iter::successors(target.parent(root), |place| place.parent(root));
        let skipped = usize::try_from(conditions.nth_parent() - 1).unwrap_or(usize::MAX);
        match around.filter(|place| place.resolve(root).is_some_and(fits)).nth(skipped) {
            Some(parent) => parents.push(parent),
            None if conditions.allow_empty_results().is_some() => break,
            None => return Err(refusal(op, "could not find a parent op that matches all requirements", &target)),
        }
    }
    if conditions.deduplicate().is_some() {
        without_repeats(&mut parents);
    }
    found(parents)
}

fn producers(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let number = GetProducerOfOperand { op }.operand_number();
    let producer = |target: &Place| {
        let operand = target.resolve(interpreter.cx.op())?.operands().get(number.try_into().ok()?)?;
        Some(target.beside(operand.defining_op()?))
    };
    let missing = |target| refusal(op, format_args!("could not find a producer for operand number: {number}"), target);
    let targets = interpreter.targets(op.operand(0));
    found(targets.iter().map(|target| producer(target).ok_or_else(|| missing(target))).collect::<Result<Vec<_>, _>>()?)
}

fn consumers(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let target = match &interpreter.targets(op.operand(0))[..] {
        [] => return found([]),
        [only] => only.clone(),
        _ => return Err(definite(op, "handle must be mapped to exactly one payload op")),
    };
    let number = usize::try_from(GetConsumersOfResult { op }.result_number()).ok();
    let result = number.and_then(|number| target.resolve(interpreter.cx.op())?.results().get(number));
    found(result.ok_or_else(|| definite(op, "result number overflow"))?.users().map(|user| target.beside(user)))
}

/// The positions below `count` that a list names, where negative ones count from the end, and the op's flags allow.
pub fn listed_positions(op: Op<'_>, list: &[i64], count: usize) -> Result<Vec<usize>, Failure> {
    let mut positions = Vec::new();
    for &written in list {
        let at = if written < 0 { written.saturating_add(count as i64) } else { written };
        let fault = match usize::try_from(at) {
            Err(_) => format!("position underflow {at} (updated from {written})"),
            Ok(at) if at >= count => format!("position overflow {at} (updated from {written}) for maximum {count}"),
            Ok(at) if positions.contains(&at) => format!("repeated position {at} (updated from {written})"),
            Ok(at) => {
                positions.push(at);
                continue;
            }
        };
        return Err(silenceable(op, fault));
    }
    let takes_others = op.attr("is_all").or(op.attr("is_inverted")).is_some();
    Ok(if takes_others { (0..count).filter(|at| !positions.contains(at)).collect() } else { positions })
}

fn values(interpreter: &mut Interpreter, op: Op<'_>, of: fn(Op<'_>) -> Values<'_>) -> Applied {
    let mut found = Vec::new();
    for target in interpreter.targets(op.operand(0)) {
        let Some(all) = target.resolve(interpreter.cx.op()).map(of) else { continue };
        let positions = listed_positions(op, GetOperand { op }.raw_position_list(), all.len())?;
        found.extend(positions.into_iter().filter_map(|at| all.get(at)).map(|value| target.value(value)));
    }
    Ok(vec![found])
}

fn definitions(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let definition = |payload: &Payload| match (payload, interpreter.value(payload).and_then(Value::defining_op)) {
        (Payload::Value((maker, _)), Some(_)) => Ok(maker.clone()),
        _ => Err(silenceable(op, "cannot get defining op of block argument")),
    };
    found(interpreter.payload(op.operand(0)).iter().map(definition).collect::<Result<Vec<_>, _>>()?)
}

fn types(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let part = |ty: Type| if (GetType { op }).elemental().is_some() { ty.element_or_self() } else { ty };
    let values = interpreter.handles.get(op.operand(0)).iter().filter_map(|payload| interpreter.value(payload));
    Ok(vec![values.map(|value| Payload::Param(Attr::of_type(part(value.ty())))).collect()])
}

fn replicate(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let count = interpreter.payload(op.operand(0)).len();
    let repeated = |handle| match interpreter.payload(handle) {
        once if once.len().saturating_mul(count) <= MAX_PAYLOAD => Ok(vec![once; count].concat()),
        _ => Err(definite(op, format_args!("a handle may have at most {MAX_PAYLOAD} payloads"))),
    };
    op.operands().skip(1).map(repeated).collect()
}

fn select(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let is_named = |payload: Op<'_>| *payload.name() == *Select { op }.op_name();
    found(
        interpreter
            .targets(op.operand(0))
            .into_iter()
            .filter(|target| target.resolve(interpreter.cx.op()).is_some_and(is_named)),
    )
}

fn merge(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    if op.operands().map(|handle| interpreter.handles.get(handle).len()).sum::<usize>() > MAX_PAYLOAD {
        return Err(definite(op, format_args!("a handle may have at most {MAX_PAYLOAD} payloads")));
    }
    let mut merged = op.operands().flat_map(|handle| interpreter.payload(handle)).collect();
    if (MergeHandles { op }).deduplicate().is_some() {
        without_repeats(&mut merged);
    }
    Ok(vec![merged])
}

fn split(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let split = SplitHandle { op };
    let payload = interpreter.payload(op.operand(0));
    let wanted = op.results().len();
    let count = payload.len();
    let may_be_short = !split.fail_on_payload_too_small() || (count == 0 && split.pass_through_empty_handle());
    if (count > wanted && split.overflow_result().is_none()) || (count < wanted && !may_be_short) {
        let message =
            format_args!("the handle was expected to contain {wanted} payloads but it contains {count} payloads");
        return Err(Failure::Silenceable(Diagnostic::error(op.location(), message)));
    }
    let mut parts = vec![Vec::new(); wanted];
    for (index, one) in payload.into_iter().enumerate() {
        parts[if index < wanted { index } else { split.overflow_result().unwrap_or(0) as usize }].push(one);
    }
    Ok(parts)
}
