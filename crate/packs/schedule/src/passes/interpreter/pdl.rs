//! Finding payload ops with PDL patterns.

use std::cell::OnceCell;

use passlab_declare::patterns::{Natives, PdlPattern};
use passlab_ir::{Op, OpDef, SymbolTable};

use super::{Applied, Failure, Interpreter, Payload, Place, Rule, definite};
use crate::transform::pdl::{PdlMatch, WithPdlPatterns};

pub static RULES: &[(&OpDef, Rule)] = &[(&WithPdlPatterns, with_patterns), (&PdlMatch, find)];

/// What a pattern names as its rewrite, to say that it only matches.
const NO_REWRITE: &str = "transform.dialect";

fn with_patterns(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let holder = WithPdlPatterns { op };
    let root = match holder.root() {
        Some(root) => interpreter.payload(root),
        None => vec![Payload::Op(Place::root(interpreter.cx.op()))],
    };
    for block in holder.script().blocks() {
        interpreter.handles.bind_all(block.arguments(), vec![root.clone()]).map_err(Failure::Definite)?;
    }
    holder.steps().try_for_each(|step| interpreter.apply(step))?;
    Ok(Vec::new())
}

fn find(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let search = PdlMatch { op };
    let name = search.pattern_name();
    let holder = op.enclosing::<WithPdlPatterns>();
    let pattern = holder.and_then(|holder| SymbolTable::new(holder.op).resolve(name)?.contents().cast());
    let pattern = pattern.ok_or_else(|| definite(op, format_args!("could not find pattern '{name}'")))?;
    let natives = Natives::default();
    let pattern = PdlPattern::new(pattern, &natives).map_err(Failure::Definite)?;
    let rewrite = pattern.rewrite();
    if rewrite.steps().ops().next().is_some() || rewrite.function().is_some_and(|name| *name != *NO_REWRITE) {
        let message = format_args!("a pattern that is used to match must end in a rewrite with \"{NO_REWRITE}\"");
        return Err(definite(rewrite.op, message));
    }
    let failure = OnceCell::new();
    let matches = |candidate: Op<'_>| {
        let found = pattern.match_at(candidate).map_err(|error| failure.set(error));
        matches!(found, Ok(Some(_)))
    };
    let roots = interpreter.targets(search.root());
    let found =
        roots.iter().flat_map(|root| root.find_inside(interpreter.cx.op(), &matches)).map(Payload::Op).collect();
    failure.into_inner().map_or(Ok(vec![found]), |error| Err(Failure::Definite(error)))
}
