//! The tokens that order asynchronous ops, and `gpu.wait`.

use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Operands, Parsed};
use passlab_ir::{
    OpId, Pattern, Rewriter, Type, TypeDef, Types, Value, ValueIds, Values, ops, require, type_constraints,
};

use super::{DIALECT, handle_type};

pub(super) static TOKEN_TYPE: TypeDef = handle_type("gpu.async.token");

/// `!gpu.async.token`.
pub fn token() -> Type {
    Type::dialect(&TOKEN_TYPE, &[])
}

type_constraints! {
    pub(super) TOKEN "async token type", is token();
}

/// `async [%a, %b]`, where both parts are optional. Its arguments are the token's type and the dependencies.
pub(super) const ASYNC: Directive = Directive {
    name: "Async",
    parse: |parser, slots| {
        (slots[0].types, slots[1].operands) = parse_dependencies(parser)?;
        Ok(())
    },
    print: |printer, _, slots| print_dependencies(printer, !slots[0].types.is_empty(), slots[1].values.clone()),
};

/// The type of the op's token, if it has one, and the tokens that it waits for.
pub(super) fn parse_dependencies(parser: &mut dyn OpParser) -> Parsed<(Types, Operands)> {
    let types = parser.take("async").then(token).into_iter().collect();
    Ok((types, parser.operands(Delimiter::OptionalSquares)?))
}

pub(super) fn print_dependencies(printer: &mut dyn OpPrinter, is_async: bool, dependencies: Values<'_>) {
    printer.text(if is_async { "async" } else { "" });
    if !dependencies.is_empty() {
        printer.text(if is_async { " [" } else { "[" });
        printer.values(dependencies);
        printer.text("]");
    }
}

ops! {
    pub(super) TOKEN_OPS;

    /// Waits for asynchronous ops, or gives one token that stands for them all.
    Wait "gpu.wait" {
        operands: [dependencies: TOKEN[*]],
        results: [token: TOKEN[?]],
        format: "custom<Async>(type($token), $dependencies) attr-dict",
        directives: [ASYNC],
        patterns: [Pattern::new("EraseRedundantGpuWaitOpPairs", drop_empty_dependencies), Pattern::new("SimplifyGpuWaitOp", simplify)],
    }
}

/// A token that stands for nothing need not be waited for.
fn drop_empty_dependencies(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dependencies = rewriter.view::<Wait>(op).dependencies();
    let is_empty = |token: &Value<'_>| token.defined_by::<Wait>().is_some_and(|wait| wait.dependencies().is_empty());
    let kept: ValueIds = dependencies.clone().filter(|token| !is_empty(token)).map(Value::id).collect();
    require!(kept.len() < dependencies.len(), "no dependency is a wait for nothing");
    rewriter.set_operands(op, &kept);
    Some(())
}

/// A wait goes if it does nothing, or only passes one token on.
fn simplify(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let wait = rewriter.view::<Wait>(op);
    match (wait.token(), &wait.dependencies().ids()[..]) {
        (Some(_), &[only]) => rewriter.replace_op(op, &[only]),
        (token, dependencies) => {
            require!(token.map_or(dependencies.is_empty(), Value::is_unused), "the wait orders other ops");
            rewriter.erase_op(op);
        }
    }
    Some(())
}
