//! The ops that leave a choice to a tuner, which writes its decision into them.

use passlab_ir::text::{Directive, PrintedSlot};
use passlab_ir::{AnyAttr, Attr, StringAttr, Type, Verified, ensure, ops};

use super::constraints::{ANYTHING, PARAM};
use super::control::Yield;
use super::{DIALECT, effects};

ops! {
    pub(super) OPS;

    /// A parameter whose value is one of some options.
    Knob "transform.tune.knob" {
        results: [result: PARAM],
        properties: [knob_name as "name": StringAttr, options: AnyAttr, selected: AnyAttr[?]],
        format: "`<` $name `>` (`=` $selected^ `from`)? `options` `=` $options attr-dict `->` type($result)",
        verify: verify_knob,
        effects_of: effects::reads,
    }

    /// Applies the one of its blocks that is selected.
    Variants "transform.tune.alternatives" {
        operands: [selected_region_param: PARAM[?]],
        results: [outputs: ANYTHING[*]],
        properties: [choice_name as "name": StringAttr, selected_region_attr: AnyAttr[?]],
        regions: [alternatives: One[*]],
        traits: [SINGLE_BLOCK],
        terminator: Yield,
        format: "`<` $name `>` custom<Selection>($selected_region_attr, $selected_region_param) attr-dict-with-keyword \
                 (`:` type($selected_region_param)^)? (`->` type($outputs)^)? regions",
        directives: [SELECTION],
        verify: verify_variants,
        effects_of: effects::modifies,
    }
}

/// `selected_region = 1`, `selected_region = %param`, or nothing.
const SELECTION: Directive = Directive {
    name: "Selection",
    parse: |parser, slots| {
        if parser.take("selected_region") {
            parser.expect("=")?;
            match parser.take_operand()? {
                Some(param) => slots[1].operands.push(param),
                None => slots[0].attr = Some(Attr::integer(Type::INDEX, parser.integer()?)),
            }
        }
        Ok(())
    },
    print: |printer, op, slots: &[PrintedSlot<'_>]| {
        if let Some(number) = slots[0].attr.and_then(Attr::as_i64) {
            write!(printer, "selected_region = {number}");
        } else if let Some(param) = op.operands().only() {
            printer.text("selected_region = ");
            printer.value(param);
        }
    },
};

fn verify_knob(op: Knob<'_>) -> Verified {
    let is_offered = op.options().as_array().zip(op.selected()).is_none_or(|(options, it)| options.contains(&it));
    ensure!(op, is_offered, "provided `selected` attribute is not an element of `options` array of attributes");
    Ok(())
}

fn verify_variants(op: Variants<'_>) -> Verified {
    for block in op.regions().filter_map(|region| region.entry()) {
        ensure!(op, block.arguments().is_empty(), "region should have no arguments");
        let yielded = block.last_op().map(|last| last.operands().types()).unwrap_or_default();
        ensure!(
            op,
            yielded.len() == op.results().len(),
            "expected terminator to have as many operands as the parent op has results"
        );
        let other = yielded.iter().zip(op.results()).position(|(&ty, result)| ty != result.ty());
        if let Some(at) = other {
            return Err(op.error(format_args!(
                "the type of the terminator operand #{at} must match the type of the corresponding parent op result ('{}' vs '{}')",
                yielded[at],
                op.result(at).ty()
            )));
        }
    }
    if let Some(selected) = op.selected_region_attr() {
        let count = op.regions().len();
        let index = selected.as_i64().unwrap_or(-1);
        ensure!(
            op,
            (0..count as i64).contains(&index),
            "'selected_region' attribute specifies region at index {index} while op has only {count} regions"
        );
    }
    Ok(())
}
