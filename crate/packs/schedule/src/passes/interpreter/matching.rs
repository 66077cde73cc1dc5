//! Applying the ops that test payload ops, and those that search with such tests.

use passlab_ir::{AffineMap, Attr, Op, OpDef, Type};
use passlab_structured::linalg::{IteratorType, Structured, is_projected_permutation};

use super::handles::{Payload, Place};
use super::navigation::listed_positions;
use super::{Applied, Failure, Interpreter, Rule, definite, silenceable};
use crate::structured::classify::{contraction_loops, contraction_ops, convolution_loops};
use crate::structured::reduction::combiner;
use crate::transform::control::{CollectMatching, ForeachMatch};
use crate::transform::{Comparison, FailureMode, matchers as ops};

pub static RULES: &[(&OpDef, Rule)] = &[
    (&CollectMatching, collect_matching),
    (&ForeachMatch, foreach_match),
    (&ops::OperationName, |interpreter, op| {
        let name = interpreter.single(op)?.1.name();
        let names = ops::OperationName { op }.op_names();
        holds(op, names.contains(&Attr::string(name)), "wrong operation name")
    }),
    (&ops::ParamCmpI, compare),
    (&ops::Structured, structured),
    (&ops::Rank, |interpreter, op| Ok(vec![integers([interpreter.structured(op)?.1.iterators().len() as i64])])),
    (&ops::NumInputs, |interpreter, op| Ok(vec![integers([interpreter.structured(op)?.1.inputs().len() as i64])])),
    (&ops::NumInits, |interpreter, op| Ok(vec![integers([interpreter.structured(op)?.1.inits().len() as i64])])),
    (&ops::Dim, dimensions),
    (&ops::Input, operands),
    (&ops::Init, operands),
    (&ops::Output, result),
    (&ops::Computation, computation),
    (&ops::ContractionDims, |interpreter, op| {
        let loops = contraction_loops(interpreter.structured(op)?.1);
        Ok(loops.ok_or_else(|| silenceable(op, "could not infer contraction dimensions"))?.map(integers).into())
    }),
    (&ops::ConvolutionDims, |interpreter, op| {
        let loops = convolution_loops(interpreter.structured(op)?.1);
        Ok(loops.ok_or_else(|| silenceable(op, "could not infer convolution dimensions"))?.map(integers).into())
    }),
    (&ops::OperationEmpty, |interpreter, op| match interpreter.targets(op.operand(0)).len() {
        0 | 1 => holds(op, interpreter.targets(op.operand(0)).is_empty(), "operation is not empty"),
        _ => Err(definite(
            op,
            "AtMostOneOpMatcherOpTrait requires the operand handle to point to at most one payload op",
        )),
    }),
    (&ops::ElementalBitwidth, |interpreter, op| {
        let types = interpreter.payload(op.operand(0)).into_iter().filter_map(|it| Some(interpreter.value(&it)?.ty()));
        let widths: Option<Vec<_>> = types.map(|ty| ty.element_or_self().width().map(i64::from)).collect();
        Ok(vec![integers(widths.ok_or_else(|| silenceable(op, "unsupported type for bitwidth extraction"))?)])
    }),
];

fn integers(numbers: impl IntoIterator<Item = i64>) -> Vec<Payload> {
    numbers.into_iter().map(|number| Payload::Param(Attr::integer(Type::I64, number))).collect()
}

fn holds(op: Op<'_>, condition: bool, otherwise: impl std::fmt::Display) -> Applied {
    if condition { Ok(Vec::new()) } else { Err(silenceable(op, otherwise)) }
}

impl Interpreter<'_, '_> {
    fn single(&self, op: Op<'_>) -> Result<(Place, Op<'_>), Failure> {
        let only = <[Place; 1]>::try_from(self.targets(op.operand(0))).ok();
        let found = only.and_then(|[place]| place.resolve(self.cx.op()).map(|payload| (place, payload)));
        found.ok_or_else(|| {
            definite(op, "SingleOpMatchOpTrait requires the operand handle to point to a single payload op")
        })
    }

    fn structured(&self, op: Op<'_>) -> Result<(Place, Structured<'_>), Failure> {
        let (place, payload) = self.single(op)?;
        Ok((place, payload.cast().ok_or_else(|| silenceable(op, "expected a Linalg op"))?))
    }

    /// What a matcher yields for these arguments, if it matches.
    fn try_matcher(
        &mut self,
        op: Op<'_>,
        matcher: Attr,
        arguments: Vec<Vec<Payload>>,
    ) -> Result<Option<Vec<Vec<Payload>>>, Failure> {
        let matcher = self.callee(op, matcher)?;
        let was_matching = std::mem::replace(&mut self.parts.is_matching, true);
        let outcome = self.named_sequence(matcher, arguments, FailureMode::Propagate);
        self.parts.is_matching = was_matching;
        match outcome {
            Err(Failure::Silenceable(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

fn collect_matching(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let mut results = vec![Vec::new(); op.results().len()];
    let roots = interpreter.targets(op.operand(0));
    let candidates: Vec<_> = roots.iter().flat_map(|root| root.find_inside(interpreter.cx.op(), &|_| true)).collect();
    for candidate in candidates {
        let yielded =
            interpreter.try_matcher(op, CollectMatching { op }.matcher(), vec![vec![Payload::Op(candidate)]])?;
        for (at, (all, found)) in results.iter_mut().zip(yielded.unwrap_or_default()).enumerate() {
            holds(
                op,
                found.len() == 1,
                format_args!("result #{at}, associated with {} payload objects, expected 1", found.len()),
            )?;
            all.extend(found);
        }
    }
    Ok(results)
}

fn foreach_match(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let cases = ForeachMatch { op };
    let roots = interpreter.targets(op.operand(0));
    let forwarded: Vec<_> = cases.forwarded_inputs().map(|handle| interpreter.payload(handle)).collect();
    let mut candidates = Vec::new();
    for root in &roots {
        let inside = root.find_inside(interpreter.cx.op(), &|_| true);
        candidates.extend(inside.into_iter().filter(|place| cases.restrict_root().is_some() || place != root));
    }
    let mut results = vec![Vec::new(); op.results().len()];
    results[0] = roots.into_iter().map(Payload::Op).collect();
    let mut failure = None;
    for candidate in candidates {
        for (&matcher, &action) in cases.matchers().iter().zip(cases.actions()) {
            if candidate.resolve(interpreter.cx.op()).is_none() {
                break;
            }
            let arguments = [vec![vec![Payload::Op(candidate.clone())]], forwarded.clone()].concat();
            let Some(found) = interpreter.try_matcher(op, matcher, arguments)? else { continue };
            let action = interpreter.callee(op, action)?;
            match interpreter.named_sequence(action, found, FailureMode::Propagate) {
                Ok(yielded)
                    if cases.flatten_results().is_none() && yielded.iter().any(|payload| payload.len() != 1) =>
                {
                    return Err(definite(
                        op,
                        "an action has results associated with multiple payload entities, but flattening was not requested",
                    ));
                }
                Ok(yielded) => results[1..].iter_mut().zip(yielded).for_each(|(all, more)| all.extend(more)),
                Err(Failure::Silenceable(cause)) => {
                    let error = failure
                        .take()
                        .unwrap_or_else(|| passlab_ir::Diagnostic::error(op.location(), "actions failed"));
                    let error = error.with_note(action.location(), format_args!("failed action: {}", cause.message));
                    failure = Some(error.with_note(candidate.location, "when applied to this matching payload"));
                }
                Err(other) => return Err(other),
            }
            break;
        }
    }
    failure.map_or(Ok(results), |error| Err(Failure::Silenceable(error)))
}

fn compare(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let [found, expected] = [0, 1].map(|at| interpreter.params(op.operand(at)));
    let lengths = format_args!("parameters have different payload lengths ({} vs {})", found.len(), expected.len());
    holds(op, found.len() == expected.len(), lengths)?;
    for pair in found.iter().zip(&expected) {
        let (found, expected) = pair
            .0
            .as_i64()
            .zip(pair.1.as_i64())
            .ok_or_else(|| definite(op, "non-integer parameter value not expected"))?;
        let (is_so, words) = match (ops::ParamCmpI { op }).predicate() {
            Comparison::Eq => (found == expected, "equal to"),
            Comparison::Ne => (found != expected, "not equal to"),
            Comparison::Lt => (found < expected, "less than"),
            Comparison::Le => (found <= expected, "less than or equal to"),
            Comparison::Gt => (found > expected, "greater than"),
            Comparison::Ge => (found >= expected, "greater than or equal to"),
        };
        holds(op, is_so, format_args!("expected parameter to be {words} {expected}, got {found}"))?;
    }
    Ok(Vec::new())
}

fn structured(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let place = interpreter.structured(op).map(|(place, _)| place);
    let result = place.and_then(|place| interpreter.block(op, vec![vec![Payload::Op(place)]], FailureMode::Propagate));
    match (result, ops::Structured { op }.failure_propagation_mode()) {
        (Err(Failure::Silenceable(_)), Some(FailureMode::Suppress)) => Ok(Vec::new()),
        (result, _) => result,
    }
}

fn dimensions(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let (_, payload) = interpreter.structured(op)?;
    let (iterators, ranges) = (payload.iterators(), payload.static_ranges());
    let test = ops::Dim { op };
    let positions = listed_positions(op, test.raw_dim_list(), iterators.len())?;
    let all_are = |kind| positions.iter().all(|&at| iterators[at] == kind);
    holds(op, test.parallel().is_none() || all_are(IteratorType::Parallel), "expects dimension(s) to be parallel")?;
    holds(op, test.reduction().is_none() || all_are(IteratorType::Reduction), "expects dimension(s) to be reduction")?;
    Ok(vec![integers(positions.iter().map(|&at| ranges[at]))])
}

/// `match.structured.input` and `match.structured.init`.
fn operands(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let (place, payload) = interpreter.structured(op)?;
    let (first, count) =
        if op.is(&ops::Input) { (0, payload.inputs().len()) } else { (payload.inputs().len(), payload.inits().len()) };
    let maps = payload.maps();
    let mut found = Vec::new();
    for at in listed_positions(op, ops::Input { op }.raw_position_list(), count)? {
        let (map, operand) = (&maps[first + at], payload.operand(first + at));
        let is_fit = |flag, test: fn(&AffineMap) -> bool| op.attr(flag).is_none() || test(map);
        holds(
            op,
            is_fit("permutation", AffineMap::is_permutation),
            format_args!("the indexing map for operand #{at} is not a permutation"),
        )?;
        let fault = format_args!("the indexing map for operand #{at} is not a projected permutation");
        holds(op, is_fit("projected_permutation", is_projected_permutation), fault)?;
        found.extend(match op.results().only().and_then(|handle| crate::transform::kind_of(handle.ty())) {
            None => None,
            Some(crate::transform::Kind::Ops) => {
                let producer = operand
                    .defining_op()
                    .ok_or_else(|| silenceable(op, format_args!("operand #{at} is not produced by an operation")))?;
                Some(Payload::Op(place.beside(producer)))
            }
            Some(crate::transform::Kind::Values) => Some(place.value(operand)),
            Some(_) => Some(Payload::Param(Attr::affine_map(map))),
        });
    }
    Ok(vec![found])
}

fn result(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let (place, payload) = interpreter.structured(op)?;
    let test = ops::Output { op };
    let at = listed_positions(op, &[test.position()], payload.results().len())?[0];
    if test.any().or(test.single()).is_none() {
        return Ok(vec![vec![place.value(payload.result(at))]]);
    }
    let mut users = payload.result(at).users();
    let user =
        users.next().ok_or_else(|| silenceable(op, format_args!("no users of the result #{}", test.position())))?;
    holds(
        op,
        test.single().is_none() || users.next().is_none(),
        "more than one result user with single user requested",
    )?;
    Ok(vec![vec![Payload::Op(place.beside(user))]])
}

fn computation(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let (_, payload) = interpreter.structured(op)?;
    let test = ops::Computation { op };
    let fold = |init: usize| (init < payload.inits().len()).then(|| combiner(payload, init)).flatten();
    if let Some(init) = test.reduction_position() {
        return holds(op, usize::try_from(init).ok().and_then(fold).is_some(), "could not match reduction");
    }
    if test.passthrough().is_some() {
        let inputs = payload.payload().arguments().slice(..payload.inputs().len());
        return holds(op, payload.terminator().operands().eq(inputs), "not a passthrough");
    }
    if let Some(names) = test.contraction() {
        let fault = match contraction_ops(payload) {
            Ok(ops) if ops.map(|op| Attr::string(op.name())) == names[..] => return Ok(Vec::new()),
            Ok(_) => "expected reduction/elementwise op kind not satisfied",
            Err(fault) => fault,
        };
        return Err(silenceable(op, format_args!("contraction: {fault}")));
    }
    let is_parallel = payload.iterators().iter().all(|&kind| kind == IteratorType::Parallel);
    let is_scalar = |inner: Op<'_>| {
        inner.has(passlab_ir::Traits::ELEMENTWISE) || inner.constant().is_some() || inner.name() == "linalg.index"
    };
    let is_elementwise = is_parallel
        && payload.maps().iter().all(is_projected_permutation)
        && payload.payload().ops_before_terminator().all(is_scalar);
    holds(op, is_elementwise, "not elementwise")
}
