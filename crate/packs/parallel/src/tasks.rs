//! The part of the `async` dialect that programs are written in. Its other ops open as those of an unknown dialect do.

use passlab_interfaces::stack::Concurrent;
use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Parsed, RegionParts, list, separated};
use passlab_ir::{
    ANY_TYPE, Attr, Dialect, INDEX, OPERAND_SEGMENT_SIZES, OpState, Type, TypeDef, Types, Values, Verified, ensure,
    name_results_as_declared, ops, type_constraints,
};

pub static DIALECT: Dialect = Dialect {
    summary: "Tasks that run at the same time, and waiting for them",
    ops: &[OPS],
    types: &[&TOKEN_TYPE, &GROUP_TYPE, &VALUE_TYPE],
    is_partial: true,
    ..Dialect::named("async")
};

static TOKEN_TYPE: TypeDef = TypeDef { name: "async.token", parse: |_| Ok(token()), print: |_, _| {}, alias: "" };
static GROUP_TYPE: TypeDef = TypeDef { name: "async.group", parse: |_| Ok(group()), print: |_, _| {}, alias: "" };
static VALUE_TYPE: TypeDef = TypeDef {
    name: "async.value",
    parse: |parser| {
        parser.expect("<")?;
        let payload = Attr::of_type(parser.ty()?);
        parser.expect(">").map(|()| Type::dialect(&VALUE_TYPE, &[payload]))
    },
    print: |printer, ty| {
        printer.text("<");
        printer.types(payload_of(ty).as_slice());
        printer.text(">");
    },
    alias: "",
};

fn token() -> Type {
    Type::dialect(&TOKEN_TYPE, &[])
}

fn group() -> Type {
    Type::dialect(&GROUP_TYPE, &[])
}

/// What an `!async.value` will hold.
fn payload_of(ty: Type) -> Option<Type> {
    ty.parameters_of(&VALUE_TYPE)?[0].as_type()
}

type_constraints! {
    TOKEN "async token type", is token();
    GROUP "async group type", is group();
    VALUE "async value type" = |ty| payload_of(ty).is_some();
    AWAITABLE "async value type or async token type" = |ty| ty == token() || payload_of(ty).is_some();
}

/// The type of what is waited for, which tells that of any result.
const AWAITED: Directive = Directive {
    name: "Awaited",
    parse: |parser, slots| {
        let ty = parser.ty()?;
        slots[0].types.push(ty);
        slots[1].types.extend(payload_of(ty));
        Ok(())
    },
    print: |printer, _, slots| printer.types(&slots[0].types),
};

ops! {
    OPS;

    /// Starts its region as a task, once its dependencies and its operands are ready.
    Execute "async.execute" {
        operands: [dependencies: TOKEN[*], inputs: VALUE[*]],
        results: [token: TOKEN, outputs as "bodyResults": VALUE[*]],
        regions: [region as "bodyRegion": One],
        traits: [ALLOCATION_SCOPE, OPERAND_SEGMENTS, RECURSIVE_EFFECTS],
        terminator: Yield,
        parse: parse_execute,
        print: print_execute,
        result_names: name_results_as_declared,
        verify_regions: verify_execute,
        interfaces: [Concurrent],
    }

    /// Ends a task with its results.
    Yield "async.yield" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR],
        parents: [Execute],
        format: "($values^ `:` type($values))? attr-dict",
    }

    /// Waits for a token, or for a value and gives that.
    Await "async.await" {
        operands: [awaited: AWAITABLE],
        results: [payload: ANY_TYPE[?]],
        format: "$awaited `:` custom<Awaited>(type($awaited), type($payload)) attr-dict",
        directives: [AWAITED],
        verify: verify_await,
    }

    /// An empty group, which will take this many tokens or values.
    CreateGroup "async.create_group" {
        operands: [size: INDEX],
        results: [group: GROUP],
        effects: [Allocate(group)],
        format: "$size `:` type($group) attr-dict",
    }

    /// Adds a token or a value to a group, and gives its place there.
    AddToGroup "async.add_to_group" {
        operands: [member: AWAITABLE, group: GROUP],
        results: [rank: INDEX],
        format: "$member `,` $group `:` type($member) attr-dict",
    }

    /// Waits for all that a group holds.
    AwaitAll "async.await_all" { operands: [group: GROUP], format: "$group attr-dict" }
}

fn parse_execute(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let dependencies = parser.operands(Delimiter::OptionalSquares)?;
    state.operands = parser.resolve_all(&dependencies, token())?;
    let arguments = list(parser, Delimiter::OptionalParens, |parser| {
        let input = parser.operand()?;
        parser.expect("as")?;
        let mut argument = parser.argument(false)?;
        let ty = parser.colon_type()?;
        argument.ty = payload_of(ty).ok_or_else(|| parser.error(&"expected an !async.value"))?;
        state.operands.push(parser.resolve(input, ty)?);
        Ok(argument)
    })?;
    state.set_operand_segments(&[dependencies.len() as i64, arguments.len() as i64]);
    state.result_types = [token()].into_iter().chain(parser.take_arrow_types()?).collect();
    parser.attr_dict_with_keyword(state)?;
    state.regions.push(parser.region(&arguments)?);
    Ok(())
}

fn print_execute(printer: &mut dyn OpPrinter, op: Execute<'_>) {
    if !op.dependencies().is_empty() {
        printer.text(" [");
        printer.values(op.dependencies());
        printer.text("]");
    }
    if let Some(entry) = op.region().entry().filter(|_| !op.inputs().is_empty()) {
        printer.text(" (");
        separated(printer, op.inputs().zip(entry.arguments()), |printer, (input, argument)| {
            printer.value(input);
            printer.text(" as ");
            printer.value(argument);
            printer.text(": ");
            printer.ty(input.ty());
        });
        printer.text(")");
    }
    if !op.outputs().is_empty() {
        printer.arrow_types(&op.outputs().types());
    }
    printer.attr_dict_with_keyword(op.op, &[OPERAND_SEGMENT_SIZES]);
    printer.text(" ");
    printer.region(op.region(), RegionParts::NO_ARGUMENTS);
}

fn payloads(values: Values<'_>) -> Types {
    values.filter_map(|value| payload_of(value.ty())).collect()
}

fn verify_execute(op: Execute<'_>) -> Verified {
    let Some((entry, end)) = op.region().entry().and_then(|entry| Some((entry, entry.last_op()?))) else {
        return Ok(());
    };
    let takes_inputs = entry.arguments().types() == payloads(op.inputs());
    ensure!(op, takes_inputs, "async body region argument types do not match the execute operation arguments types");
    ensure!(op, end.operands().types() == payloads(op.outputs()), "the body does not yield what the results hold");
    Ok(())
}

fn verify_await(op: Await<'_>) -> Verified {
    match (payload_of(op.awaited().ty()), op.payload().map(|payload| payload.ty())) {
        (None, Some(_)) => Err(op.error("awaiting on a token must have empty result")),
        (Some(held), found) if found != Some(held) => {
            Err(op.error(format_args!("result type does not match async value type '{held}'")))
        }
        _ => Ok(()),
    }
}
