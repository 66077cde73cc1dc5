//! Writing the analysis into the IR as attributes, for `test-analysis-only`.

use passlab_core::func::Func;
use passlab_core::function::{attributes_at, signature_of};
use passlab_ir::interfaces::ARGUMENT_ATTRIBUTES;
use passlab_ir::{Attr, Body, NamedAttr, Op, OpId, Type, Value, ValueId, Values};
use passlab_syntax::ValueNames;

use super::functions::{ACCESS, Summary, equivalent_argument, returns_of};
use super::{Cause, Decisions, Options};
use crate::bufferizable::{Operand, owner_of, tensor_operands};

/// Conflicts and read-only tensors are numbered through the whole module.
#[derive(Default)]
pub struct Annotator {
    conflicts: usize,
    read_only: usize,
}

impl Annotator {
    pub fn annotate(&mut self, body: &mut Body, decisions: &Decisions, options: &Options) {
        let mut attributes = Vec::new();
        for op in body.root().walk().filter(|&op| tensor_operands(op).next().is_some()) {
            let mark = |(index, operand): (usize, Value<'_>)| match operand.ty().is_tensor() {
                true => {
                    Attr::string(if decisions.is_in_place(Operand { op: op.id(), index }) { "true" } else { "false" })
                }
                false => Attr::string("none"),
            };
            let marks: Vec<_> = op.operands().enumerate().map(mark).collect();
            attributes.push((op.id(), "__inplace_operands_attr__".to_owned(), Attr::array(&marks)));
        }
        if options.print_conflicts {
            let marks = decisions.refusals.iter().flat_map(|&(_, cause)| self.marks_of(body, cause));
            attributes.extend(marks.map(|(op, name)| (op, name, Attr::UNIT)));
        }
        if options.dump_alias_sets {
            attributes.extend(alias_sets(body, decisions));
        }
        attributes.into_iter().for_each(|(op, name, value)| body.set_attr(op, &name, Some(value)));
    }

    fn marks_of(&mut self, body: &Body, cause: Cause) -> Vec<(OpId, String)> {
        let on_value = |value: ValueId, prefix: String| {
            let value = body.value(value);
            let kind = if value.defining_op().is_some() { "result" } else { "bbArg" };
            (owner_of(value).id(), format!("{prefix}: {kind} {}]", value.index()))
        };
        match cause {
            Cause::ReadAfterWrite { definition, write, read } => {
                let number = self.conflicts;
                self.conflicts += 1;
                vec![
                    (write.op, format!("C_{number}[CONFL-WRITE: {}]", write.index)),
                    (read.op, format!("C_{number}[READ: {}]", read.index)),
                    on_value(definition, format!("C_{number}[DEF")),
                ]
            }
            Cause::ReadOnly { value, .. } => {
                self.read_only += 1;
                vec![on_value(value, format!("W_{}[NOT-WRITABLE", self.read_only - 1))]
            }
            _ => Vec::new(),
        }
    }
}

fn alias_sets(body: &Body, decisions: &Decisions) -> Vec<(OpId, String, Attr)> {
    let names = ValueNames::of(body.root());
    let set_of = |value: Value<'_>| {
        let members = decisions.aliases.members(value.id()).map(|member| Attr::string(&*names.get(body.value(member))));
        Attr::array(&members.collect::<Vec<_>>())
    };
    let sets_of = |values: Values<'_>| values.filter(|it| it.ty().is_tensor()).map(set_of).collect::<Vec<_>>();
    let mut attributes = Vec::new();
    for op in body.root().walk().filter(|op| !op.is_stub()) {
        let of_results = sets_of(op.results());
        if !of_results.is_empty() {
            attributes.push((op.id(), "__opresult_alias_set_attr__".to_owned(), Attr::array(&of_results)));
        }
        let blocks = || op.regions().map(|region| region.blocks().map(|block| sets_of(block.arguments())));
        if blocks().flatten().any(|sets| !sets.is_empty()) {
            let regions =
                blocks().map(|blocks| Attr::array(&blocks.map(|sets| Attr::array(&sets)).collect::<Vec<_>>()));
            attributes.push((
                op.id(),
                "__bbarg_alias_set_attr__".to_owned(),
                Attr::array(&regions.collect::<Vec<_>>()),
            ));
        }
    }
    attributes
}

/// Marks what a function does with each argument, and which arguments it returns.
pub fn annotate_function(body: &mut Body, summary: &Summary, decisions: &Decisions) {
    let function = body.root();
    let equivalents = |op: Op<'_>| {
        let arguments: Vec<_> = op.operands().map(|value| equivalent_argument(function, value, decisions)).collect();
        let numbers = arguments.iter().map(|it| Attr::integer(Type::I64, it.map_or(-1, |index| index as i64)));
        arguments.iter().any(Option::is_some).then(|| (op.id(), Attr::array(&numbers.collect::<Vec<_>>())))
    };
    let returns: Vec<_> = returns_of(function).filter_map(equivalents).collect();
    let inputs = signature_of(function).0;
    edit_argument_attributes(body, |index, entries| {
        let access = match (summary.arguments[index].is_read, summary.arguments[index].is_written) {
            (true, true) => "read-write",
            (true, false) => "read",
            (false, true) => "write",
            (false, false) => "none",
        };
        if inputs[index].is_tensor() {
            entries.retain(|entry| entry.name.as_str() != ACCESS);
            entries.push(NamedAttr::new(ACCESS, Attr::string(access)));
        }
    });
    returns.into_iter().for_each(|(op, value)| body.set_attr(op, "__equivalent_func_args__", Some(value)));
}

/// Changes the attributes of each argument of the function that is the body's root.
pub fn edit_argument_attributes(body: &mut Body, edit: impl Fn(usize, &mut Vec<NamedAttr>)) {
    let function = body.root();
    let edited = |index| {
        let mut entries = attributes_at(function, ARGUMENT_ATTRIBUTES, index).to_vec();
        edit(index, &mut entries);
        Attr::dictionary(entries)
    };
    let all: Vec<_> = (0..signature_of(function).0.len()).map(edited).collect();
    let all = all.iter().any(|&entries| entries != Attr::dictionary([])).then(|| Attr::array(&all));
    if all != function.attr(ARGUMENT_ATTRIBUTES) {
        body.set_attr(function.id(), Func::key().arg_attrs().name(), all);
    }
}
