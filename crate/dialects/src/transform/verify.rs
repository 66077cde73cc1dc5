//! The rules of scripts: their structure, their symbols, and who may consume a handle.

use passlab_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::control::*;
use super::effects::consumers;
use super::handles::SplitHandle;
use super::types::{Kind, kind_of};
use super::{CONSUMED, DIALECT, READONLY, TARGET_TAG, WITH_NAMED_SEQUENCE};
use crate::function;

pub fn attribute(op: Op<'_>, entry: NamedAttr) -> Verified {
    let (name, value) = (entry.name, entry.value);
    let complaint = match name.as_str() {
        WITH_NAMED_SEQUENCE if op.has(Traits::SYMBOL_TABLE) => return no_recursion(op),
        WITH_NAMED_SEQUENCE => "attribute can only be attached to operations with symbol tables",
        TARGET_TAG if value.as_string().is_none() => "attribute must be a string",
        CONSUMED | READONLY | "transform.silence_tracking_failures" if value != Attr::UNIT => {
            "must be a unit attribute"
        }
        TARGET_TAG | CONSUMED | READONLY | "transform.silence_tracking_failures" => return Ok(()),
        _ => return Err(Diagnostic::error(op.location(), format_args!("unknown attribute: \"{name}\""))),
    };
    Err(Diagnostic::error(op.location(), format_args!("\"{name}\" {complaint}")))
}

/// Searches the includes depth first. The sequences are not verified yet, so no accessor is safe.
fn no_recursion(module: Op<'_>) -> Verified {
    let (table, mut is_open) = (SymbolTable::new(module), FxHashMap::default());
    let sequences = module.regions().flat_map(Region::ops).filter(|op| op.is(&NamedSequence));
    let mut stack: Vec<_> = sequences.map(|sequence| (sequence, true)).collect();
    while let Some((sequence, is_entering)) = stack.pop() {
        match is_open.get(&sequence.reference()) {
            Some(true) if is_entering => return Err(sequence.plain_error("recursion not allowed in named sequences")),
            Some(false) => continue,
            _ => is_open.insert(sequence.reference(), is_entering),
        };
        if is_entering {
            stack.push((sequence, false));
            let includes = sequence.contents().walk().filter(|op| op.is(&Include));
            stack.extend(includes.filter_map(|include| Some((table.resolve(include.attr("target")?)?, true))));
        }
    }
    Ok(())
}

fn is_marked(sequence: Op<'_>, index: usize, mark: &str) -> bool {
    let attributes = function::attributes_at(sequence, interfaces::ARGUMENT_ATTRIBUTES, index);
    attributes.iter().any(|entry| entry.name.as_str() == mark)
}

impl NamedSequence<'_> {
    /// Whether an argument is marked as consumed.
    pub fn consumes(self, index: usize) -> bool {
        is_marked(self.op, index, CONSUMED)
    }
}

pub fn named_sequence(sequence: NamedSequence<'_>) -> Verified {
    function::verify(sequence.op)?;
    let fail = |message: &dyn std::fmt::Display| Err(Diagnostic::error(sequence.location(), message));
    let Some(block) = sequence.script().entry() else { return marks(sequence.op, true) };
    let Some(last) = block.last_op() else { return fail(&"expected a non-empty body block") };
    if !last.is(&Yield) {
        return fail(&"expected 'transform.yield' as terminator")
            .map_err(|error| error.with_note(last.location(), "terminator"));
    }
    let results = function::signature_of(sequence.op).1;
    if last.operands().len() != results.len() {
        return Err(Diagnostic::error(
            last.location(),
            "expected terminator to have as many operands as the parent op has results",
        ));
    }
    if let Some((index, (found, wanted))) =
        last.operands().map(Value::ty).zip(results).enumerate().find(|(_, (a, b))| a != *b)
    {
        let subject = format_args!("the type of the terminator operand #{index}");
        let message = format_args!(
            "{subject} must match the type of the corresponding parent op result ('{found}' vs '{wanted}')"
        );
        return Err(Diagnostic::error(last.location(), message));
    }
    marks(sequence.op, false)
}

/// Checks the marks on the arguments against what the body does.
fn marks(sequence: Op<'_>, are_required: bool) -> Verified {
    let arguments = sequence.region(0).entry().map(Block::arguments);
    for index in 0..function::signature_of(sequence).0.len() {
        let is_consumed =
            || arguments.as_ref().and_then(|all| all.get(index)).is_some_and(|it| !consumers(it).is_empty());
        let complaint = match (is_marked(sequence, index, CONSUMED), is_marked(sequence, index, READONLY)) {
            (true, true) => format!("argument #{index} cannot be both readonly and consumed"),
            (false, false) if are_required => {
                "must provide consumed/readonly status for arguments of external or called ops".into()
            }
            (false, true) if is_consumed() => {
                format!("argument #{index} is consumed in the body but is not marked as such")
            }
            _ => continue,
        };
        return Err(Diagnostic::error(sequence.location(), complaint));
    }
    Ok(())
}

pub fn table_of_sequence(sequence: Op<'_>, table: &SymbolTable<'_>) -> Verified {
    if table.op().attr(WITH_NAMED_SEQUENCE).is_some() {
        return Ok(());
    }
    let message = format_args!("expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute");
    Err(Diagnostic::error(sequence.location(), message).with_note(table.op().location(), "symbol table operation"))
}

fn kinds(types: &[Type]) -> Vec<Option<Kind>> {
    types.iter().copied().map(kind_of).collect()
}

/// The types of the arguments of an op's one block, and of the operands of its last op.
fn block_signature(op: Op<'_>) -> (Types, Types) {
    let Some(block) = op.region(0).entry() else { return Default::default() };
    (block.arguments().types(), block.last_op().map(|last| last.operands().types()).unwrap_or_default())
}

pub fn sequence(op: Sequence<'_>) -> Verified {
    let (arguments, yielded) = block_signature(op.op);
    ensure!(op, !arguments.is_empty(), "expects the entry block to have at least one argument");
    let takes_ops = kind_of(arguments[0]) == Some(Kind::Ops);
    ensure!(
        op,
        takes_ops,
        "expects the first entry block argument to be of type implementing TransformHandleTypeInterface"
    );
    let fits = op.root().is_none_or(|root| root.ty() == arguments[0]);
    ensure!(op, fits, "expects the type of the block argument to match the type of the operand");
    if let Some(outer) = op.enclosing::<Sequence>().filter(|_| op.operands().len() != arguments.len()) {
        let error = op.error("expects operands to be provided for a nested op");
        return Err(error.with_note(outer.location(), "nested in another possible top-level op"));
    }
    ensure!(
        op,
        op.root().is_some() || op.extra_bindings().is_empty(),
        "does not expect extra operands when used as top-level"
    );
    for block in op.script().blocks() {
        for (index, argument) in block.arguments().enumerate() {
            one_consumer(argument, &|| {
                op.error(format_args!("block argument #{index} has more than one potential consumer"))
            })?;
        }
        for child in block.ops_before_terminator() {
            if child.def().dialect != Some(&DIALECT) {
                let error = op.error("expected children ops to implement TransformOpInterface");
                return Err(error.with_note(child.location(), "op without interface"));
            }
            for (index, result) in child.results().enumerate() {
                one_consumer(result, &|| {
                    child.plain_error(format_args!("result #{index} has more than one potential consumer"))
                })?;
            }
        }
    }
    ensure!(
        op,
        yielded == op.results().types(),
        "expects the types of the terminator operands to match the types of the result"
    );
    Ok(())
}

fn one_consumer(handle: Value<'_>, error: &dyn Fn() -> Diagnostic) -> Verified {
    let consumers = consumers(handle);
    let Some(both) = consumers.get(..2) else { return Ok(()) };
    Err(both.iter().fold(error(), |error, (op, index)| {
        error.with_note(op.location(), format_args!("used here as operand #{index}"))
    }))
}

pub fn foreach(op: Foreach<'_>) -> Verified {
    let ((arguments, yielded), targets, results) = (block_signature(op.op), op.targets().types(), op.results().types());
    ensure!(op, arguments.len() == targets.len(), "expects the same number of targets as the body has block arguments");
    let agree = kinds(&arguments) == kinds(&targets);
    ensure!(
        op,
        agree,
        "expects co-indexed targets and the body's block arguments to have the same op/value/param type"
    );
    ensure!(
        op,
        yielded.len() == results.len(),
        "expects the same number of results as the yield terminator has operands"
    );
    let agree = kinds(&yielded) == kinds(&results);
    ensure!(op, agree, "expects co-indexed results and yield operands to have the same op/value/param type");
    Ok(())
}

pub fn include(op: Include<'_>, table: &SymbolTable<'_>) -> Verified {
    let callee = table.resolve(op.target()).filter(|callee| callee.is(&NamedSequence));
    let callee = callee.ok_or_else(|| op.error("does not reference a named transform sequence"))?;
    let (inputs, results) = function::signature_of(callee);
    if inputs.len() != op.operands().len() {
        return Err(op.plain_error("incorrect number of operands for callee"));
    }
    for (index, (found, &wanted)) in op.operands().map(Value::ty).zip(inputs).enumerate() {
        ensure!(
            op,
            found == wanted,
            "operand type mismatch: expected operand type '{wanted}', but provided '{found}' for operand number {index}"
        );
    }
    if results.len() != op.results().len() {
        return Err(op.plain_error("incorrect number of results for callee"));
    }
    for (index, (found, &wanted)) in op.results().map(Value::ty).zip(results).enumerate() {
        let agree = kind_of(found) == kind_of(wanted);
        ensure!(
            op,
            agree,
            "type of result #{index} must implement the same transform dialect interface as the corresponding callee \
                result"
        );
    }
    marks(callee, true)
}

pub fn foreach_match(op: ForeachMatch<'_>) -> Verified {
    ensure!(op, op.matchers().len() == op.actions().len(), "expected the same number of matchers and actions");
    ensure!(op, !op.matchers().is_empty(), "expected at least one match/action pair");
    Ok(())
}

fn resolve<'a>(user: Op<'_>, role: &str, symbol: Attr, table: &SymbolTable<'a>) -> Result<Op<'a>, Diagnostic> {
    let sequence = table.resolve(symbol).filter(|sequence| sequence.is(&NamedSequence));
    let sequence = sequence.ok_or_else(|| user.plain_error(format_args!("unresolved {role} symbol {symbol}")))?;
    marks(sequence, true).map(|()| sequence)
}

pub fn foreach_match_symbols(op: ForeachMatch<'_>, table: &SymbolTable<'_>) -> Verified {
    for (&matcher, &action) in op.matchers().iter().zip(op.actions()) {
        let given = function::signature_of(resolve(op.op, "matcher", matcher, table)?).1.len();
        let taken = function::signature_of(resolve(op.op, "action", action, table)?).0.len();
        if given != taken {
            let between = format_args!("between {matcher} ({given}) and {action} ({taken})");
            return Err(
                op.plain_error(format_args!("mismatching number of matcher results and action arguments {between}"))
            );
        }
    }
    Ok(())
}

pub fn collect_matching(op: CollectMatching<'_>, table: &SymbolTable<'_>) -> Verified {
    let (inputs, results) = function::signature_of(resolve(op.op, "matcher", op.matcher(), table)?);
    let (wanted, found) = (op.results().len(), results.len());
    if kinds(inputs) != [Some(Kind::Ops)] {
        return Err(op.plain_error("expected the matcher to take one operation handle argument"));
    }
    if wanted != found {
        return Err(op.plain_error(format_args!(
            "expected the matcher to yield as many values as op has results ({wanted}), got {found}"
        )));
    }
    Ok(())
}

pub fn split_handle(op: SplitHandle<'_>) -> Verified {
    let is_a_result = |index: i64| usize::try_from(index).is_ok_and(|index| index < op.parts().len());
    ensure!(op, op.overflow_result().is_none_or(is_a_result), "overflow_result is not a valid result index");
    let agree = op.parts().all(|part| kind_of(part.ty()) == kind_of(op.handle().ty()));
    ensure!(op, agree, "expects result types to implement the same transform interface as the operand type");
    Ok(())
}

/// Checks `all`, `except(…)` or a plain list, if the op has one.
pub fn positions(op: Op<'_>) -> Verified {
    let Some(listed) = op.attr("raw_position_list").or(op.attr("raw_dim_list")).and_then(I64Array::read) else {
        return Ok(());
    };
    let is_all = op.attr("is_all").is_some();
    ensure!(
        op,
        !is_all || op.attr("is_inverted").is_none(),
        "cannot request both 'all' and 'inverted' values in the list"
    );
    ensure!(op, !is_all || listed.is_empty(), "cannot both request 'all' and specific values in the list");
    ensure!(op, is_all || !listed.is_empty(), "must request specific values in the list if 'all' is not specified");
    ensure!(
        op,
        listed.iter().collect::<FxHashSet<_>>().len() == listed.len(),
        "expected the listed values to be unique"
    );
    Ok(())
}
