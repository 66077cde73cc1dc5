//! The rules of scripts: their structure, and who may consume a handle.

use passlab_ir::interfaces::{Point, RegionBranch};
use passlab_ir::{
    Attr, Block, Diagnostic, I64Array, NamedAttr, Op, PropertyKind, Region, SymbolTable, Traits, Types, Value,
    Verified, ensure, interfaces,
};
use rustc_hash::FxHashMap;

use super::control::{Foreach, ForeachMatch, Include, NamedSequence, Sequence, Yield};
use super::descriptors::is_step;
use super::effects::consumers;
use super::handles::SplitHandle;
use super::pdl::WithPdlPatterns;
use super::types::{Kind, kind_of, kinds};
use super::{CONSUMED, READONLY, TARGET_TAG, WITH_NAMED_SEQUENCE};
use passlab_core::function;

pub fn attribute(op: Op<'_>, entry: NamedAttr) -> Verified {
    let name = entry.name;
    let value = entry.value;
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
    let table = SymbolTable::new(module);
    let mut is_open = FxHashMap::default();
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

pub fn is_marked(sequence: Op<'_>, index: usize, mark: &str) -> bool {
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
    let (inputs, results) = function::signature_of(sequence.op);
    function::verify_signature(sequence.op, inputs, results)?;
    let fail = |message: &dyn std::fmt::Display| Err(Diagnostic::error(sequence.location(), message));
    let Some(block) = sequence.script().entry() else { return marks(sequence.op, true) };
    let Some(last) = block.last_op() else { return fail(&"expected a non-empty body block") };
    if !last.is(&Yield) {
        return fail(&"expected 'transform.yield' as terminator")
            .map_err(|error| error.with_note(last.location(), "terminator"));
    }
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
pub fn marks(sequence: Op<'_>, are_required: bool) -> Verified {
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

/// The types of the arguments of an op's one block, and of the operands of its last op.
fn block_signature(op: Op<'_>) -> (Types, Types) {
    let Some(block) = op.region(0).entry() else { return Default::default() };
    (block.arguments().types(), block.last_op().map(|last| last.operands().types()).unwrap_or_default())
}

/// Fails at the first op in `region` that is not as `expected` says.
pub fn children(op: Op<'_>, region: Region<'_>, is_allowed: fn(Op<'_>) -> bool, expected: &str) -> Verified {
    let Some(other) = region.ops().find(|&child| !is_allowed(child)) else { return Ok(()) };
    Err(op.error(format_args!("expected {expected}")).with_note(other.location(), "op without interface"))
}

/// Checks the arguments of an op that, with no operands, starts from the whole payload.
pub fn entry_point(op: Op<'_>) -> Verified {
    ensure!(op, op.regions().len() > 0, "expects at least one region");
    let arguments = block_signature(op).0;
    ensure!(op, !arguments.is_empty(), "expects the entry block to have at least one argument");
    let takes_ops = kind_of(arguments[0]) == Some(Kind::Ops);
    ensure!(
        op,
        takes_ops,
        "expects the first entry block argument to be of type implementing TransformHandleTypeInterface"
    );
    let fits = op.operands().get(0).is_none_or(|root| root.ty() == arguments[0]);
    ensure!(op, fits, "expects the type of the block argument to match the type of the operand");
    if let Some(index) = arguments.iter().position(|&ty| kind_of(ty).is_none()) {
        let error = op.error(
            "expects trailing entry block arguments to be of type implementing TransformHandleTypeInterface, \
             TransformValueHandleTypeInterface or TransformParamTypeInterface",
        );
        return Err(error.with_note(op.location(), format_args!("argument #{index} does not")));
    }
    if op.operands().is_empty() {
        let is_entry = |outer: &Op<'_>| outer.is(&Sequence) || outer.is(&WithPdlPatterns);
        let Some(outer) = op.ancestors().skip(1).find(is_entry) else { return Ok(()) };
        let error = op.error("expects operands to be provided for a nested op");
        return Err(error.with_note(outer.location(), "nested in another possible top-level op"));
    }
    ENTRIES.verify(op)
}

/// Serves only to check that the operands fit each block.
static ENTRIES: RegionBranch = RegionBranch {
    successors: |op, _| (0..op.regions().len()).map(Point::Region).collect(),
    entered: |_, _| None,
    entry_operands: |op, _| 0..op.operands().len(),
    inputs: |op, point| match point {
        Point::Region(index) => op.region(index).entry().map_or(op.results().slice(..0), Block::arguments),
        Point::Parent => op.results(),
    },
    most_runs: |_, _, _| None,
};

pub fn alternatives(op: Op<'_>) -> Verified {
    entry_point(op)?;
    let mut ends = op.regions().filter_map(|region| region.entry()?.last_op());
    let Some(last) = ends.find(|last| last.operands().types() != op.results().types()) else { return Ok(()) };
    let error = op.error("expects terminator operands to have the same type as results of the operation");
    Err(error.with_note(last.location(), "terminator"))
}

pub fn sequence(op: Sequence<'_>) -> Verified {
    entry_point(op.op)?;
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
        children(op.op, op.script(), is_step, "children ops to implement TransformOpInterface")?;
        for child in block.ops_before_terminator() {
            for (index, result) in child.results().enumerate() {
                one_consumer(result, &|| {
                    child.plain_error(format_args!("result #{index} has more than one potential consumer"))
                })?;
            }
        }
    }
    ensure!(
        op,
        block_signature(op.op).1 == op.results().types(),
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
    let (arguments, yielded) = block_signature(op.op);
    let targets = op.targets().types();
    let results = op.results().types();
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

pub fn foreach_match(op: ForeachMatch<'_>) -> Verified {
    ensure!(op, op.matchers().len() == op.actions().len(), "expected the same number of matchers and actions");
    ensure!(op, !op.matchers().is_empty(), "expected at least one match/action pair");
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
    // MLIR compares only neighbours here. The other repeats are found when the op is applied.
    ensure!(op, listed.windows(2).all(|pair| pair[0] != pair[1]), "expected the listed values to be unique");
    Ok(())
}
