//! The ops that find payload ops with PDL patterns.

use passlab_declare::pdl::Pattern;
use passlab_ir::{Op, SymbolRef, Verified, ops};

use super::constraints::HANDLE;
use super::control::{Alternatives, Sequence};
use super::{DIALECT, effects, verify};

ops! {
    pub(super) OPS;

    /// Holds PDL patterns, and applies one sequence that may match with them.
    WithPdlPatterns "transform.with_pdl_patterns" {
        operands: [root: HANDLE[?]],
        regions: [script as "body": One],
        traits: [NO_TERMINATOR, SYMBOL_TABLE],
        default_dialect: "transform",
        format: "($root^ `:` type($root))? attr-dict-with-keyword regions",
        verify: verify_holder,
        effects_of: effects::modifies,
    }

    /// Gives the payload ops, at or inside its handle's, that a PDL pattern matches.
    PdlMatch "transform.pdl_match" {
        operands: [root: HANDLE],
        results: [matched: HANDLE],
        properties: [pattern_name: SymbolRef],
        format: "$pattern_name `in` $root attr-dict `:` functional-type(operands, results)",
        effects_of: effects::reads,
    }
}

impl<'a> WithPdlPatterns<'a> {
    /// The ops of its block that are not patterns. A verified one has exactly one.
    pub fn steps(self) -> impl Iterator<Item = Op<'a>> {
        self.script().ops().filter(|op| !op.is(&Pattern))
    }
}

fn verify_holder(holder: WithPdlPatterns<'_>) -> Verified {
    verify::entry_point(holder.op)?;
    let mut first = None::<Op<'_>>;
    for step in holder.steps() {
        if ![&Sequence, &Alternatives, &WithPdlPatterns].contains(&step.def()) {
            let error = holder.error("expects only pattern and top-level transform ops in its body");
            return Err(error.with_note(step.location(), "offending op"));
        }
        if let Some(first) = first.replace(step) {
            let error = holder.error("expects only one non-pattern op in its body");
            let error = error.with_note(first.location(), "first non-pattern op");
            return Err(error.with_note(step.location(), "second non-pattern op"));
        }
    }
    if let Some(outer) = holder.enclosing::<WithPdlPatterns>() {
        return Err(holder.error("cannot be nested").with_note(outer.location(), "parent operation"));
    }
    first.map(drop).ok_or_else(|| holder.error("expects at least one non-pattern op"))
}
