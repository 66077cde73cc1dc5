//! The syntax and the rules that all function-like ops share.

use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, Function, RESULT_ATTRIBUTES};
use passlab_ir::text::{Argument, Delimiter, OpParser, OpPrinter, Parsed, RegionParts, list, separated};
use passlab_ir::{
    Attr, Name, NamedAttr, Op, OpState, Region, SYMBOL_NAME, SYMBOL_VISIBILITY, Span, Type, Types, Value, Verified,
    Visibility, ensure,
};

/// The property that holds a function's type.
pub const FUNCTION_TYPE: &str = "function_type";

/// The properties that the syntax of a function spells in place.
pub const SPELLED: [&str; 5] = [SYMBOL_NAME, SYMBOL_VISIBILITY, FUNCTION_TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES];

/// The interface of an op whose [`FUNCTION_TYPE`] is a builtin function type.
pub const INTERFACE: Function = Function {
    signature: |op| {
        let (inputs, results) = signature_of(op);
        (inputs.into(), results.into())
    },
    set_signature: |body, op, inputs, results| {
        body.set_attr(op, FUNCTION_TYPE, Some(Attr::of_type(Type::function(inputs, results))));
    },
};

/// The inputs and results of an op whose [`FUNCTION_TYPE`] is a builtin function type.
pub fn signature_of(op: Op<'_>) -> (&'static [Type], &'static [Type]) {
    op.attr(FUNCTION_TYPE).and_then(Attr::as_type).and_then(Type::signature).unwrap_or_default()
}

/// `(%name: type {attributes}, …) -> (type {attributes}, …)`, as parsed.
pub struct Signature {
    pub arguments: Vec<Argument>,
    /// These have no names.
    pub results: Vec<Argument>,
    pub is_variadic: bool,
}

impl Signature {
    pub fn parse(parser: &mut dyn OpParser, may_be_variadic: bool) -> Parsed<Self> {
        let mut arguments = Vec::new();
        let mut is_variadic = false;
        list(parser, Delimiter::Parens, |parser| {
            if is_variadic {
                return Err(parser.error(&"variadic arguments must be in the end of the argument list"));
            }
            is_variadic = may_be_variadic && parser.take("...");
            if !is_variadic {
                arguments.push(parse_argument(parser, arguments.last())?);
            }
            Ok(())
        })?;
        let results = match parser.take("->") {
            false => Vec::new(),
            #[expect(clippy::redundant_closure, reason = "the function itself is not general enough in its lifetimes")]
            true if parser.sees("(") => list(parser, Delimiter::Parens, |parser| parse_unnamed(parser))?,
            true => vec![Argument { name: Span::default(), ty: parser.ty()?, attributes: Vec::new(), location: None }],
        };
        Ok(Self { arguments, results, is_variadic })
    }

    pub fn input_types(&self) -> Types {
        self.arguments.iter().map(|argument| argument.ty).collect()
    }

    pub fn result_types(&self) -> Types {
        self.results.iter().map(|result| result.ty).collect()
    }

    /// Gives the op the attributes of the arguments and of the results, where there are any.
    pub fn store_attributes(&self, state: &mut OpState) {
        for (name, parts) in [(ARGUMENT_ATTRIBUTES, &self.arguments), (RESULT_ATTRIBUTES, &self.results)] {
            if parts.iter().any(|part| !part.attributes.is_empty()) {
                let each: Vec<_> = parts.iter().map(|part| Attr::dictionary(part.attributes.iter().copied())).collect();
                state.set(name, Attr::array(&each));
            }
        }
    }

    /// Gives the op its region: `{ … }`, or an empty one for a declaration.
    pub fn parse_body(&self, parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
        let start = parser.position();
        let is_defined = parser.sees("{");
        let region = if is_defined { parser.region(&self.arguments)? } else { parser.body().create_region() };
        if is_defined && parser.body().region(region).is_empty() {
            return Err(parser.error_at(start, &"expected non-empty function body"));
        }
        state.regions.push(region);
        Ok(())
    }
}

/// All arguments have names, or none has.
fn parse_argument(parser: &mut dyn OpParser, previous: Option<&Argument>) -> Parsed<Argument> {
    let start = parser.position();
    let should_be_named = previous.map(|previous| !previous.name.is_empty());
    match (parser.take_argument(true)?, should_be_named) {
        (Some(_), Some(false)) => Err(parser.error_at(start, &"expected type instead of SSA identifier")),
        (Some(argument), _) => Ok(argument),
        (None, Some(true)) => Err(parser.error(&"expected SSA identifier")),
        (None, _) => {
            let unnamed = parse_unnamed(parser)?;
            Ok(Argument { location: parser.take_location()?, ..unnamed })
        }
    }
}

fn parse_unnamed(parser: &mut dyn OpParser) -> Parsed<Argument> {
    Ok(Argument { name: Span::default(), ty: parser.ty()?, attributes: parser.take_dictionary()?, location: None })
}

/// `private @name(…) -> … attributes {…} { … }`, for an op whose [`FUNCTION_TYPE`] is a builtin function type.
pub fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    if let Some(word) = ["public", "private", "nested"].into_iter().find(|word| parser.take(word)) {
        state.set(SYMBOL_VISIBILITY, Attr::string(word));
    }
    state.set(SYMBOL_NAME, Attr::string(parser.symbol_name()?));
    let signature = Signature::parse(parser, false)?;
    state.set(FUNCTION_TYPE, Attr::of_type(Type::function(&signature.input_types(), &signature.result_types())));

    let start = parser.position();
    let entries = parser.take_dictionary_with_keyword()?;
    let is_given = |name: &&str| entries.iter().any(|entry| entry.name.as_str() == *name);
    if let Some(name) = [SYMBOL_VISIBILITY, SYMBOL_NAME, FUNCTION_TYPE].into_iter().find(is_given) {
        let reason = "is an inferred attribute and should not be specified in the explicit attribute dictionary";
        return Err(parser.error_at(start, &format_args!("'{name}' {reason}")));
    }
    state.set_all(&entries);
    signature.store_attributes(state);
    signature.parse_body(parser, state)
}

/// Prints what [`parse`] reads.
pub fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.text(" ");
    if let Some(word) = op.attr(SYMBOL_VISIBILITY).and_then(Attr::as_string) {
        write!(printer, "{word} ");
    }
    printer.symbol_name(op.symbol_name().unwrap_or_else(|| Name::new("")));
    let (inputs, results) = signature_of(op);
    print_signature(printer, op, inputs, false, results);
    printer.attr_dict_with_keyword(op, &SPELLED);
    print_body(printer, op);
}

/// Prints what [`Signature::parse`] reads. The arguments have names if the op has a body.
pub fn print_signature(printer: &mut dyn OpPrinter, op: Op<'_>, inputs: &[Type], is_variadic: bool, results: &[Type]) {
    let entry = op.regions().next().and_then(Region::entry);
    let unnamed = |printer: &mut dyn OpPrinter, ty, attributes| {
        printer.ty(ty);
        printer.dictionary(attributes);
    };
    printer.text("(");
    separated(printer, inputs.iter().enumerate(), |printer, (index, &ty)| {
        let attributes = attributes_at(op, ARGUMENT_ATTRIBUTES, index);
        match entry.and_then(|entry| entry.arguments().get(index)) {
            Some(argument) => printer.argument(argument, attributes, true),
            None => unnamed(printer, ty, attributes),
        }
    });
    if is_variadic {
        printer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")");

    let Some(first) = results.first() else { return };
    let is_bare =
        results.len() == 1 && first.signature().is_none() && attributes_at(op, RESULT_ATTRIBUTES, 0).is_empty();
    printer.text(if is_bare { " -> " } else { " -> (" });
    separated(printer, results.iter().enumerate(), |printer, (index, &ty)| {
        unnamed(printer, ty, attributes_at(op, RESULT_ATTRIBUTES, index));
    });
    printer.text(if is_bare { "" } else { ")" });
}

/// ` { … }`, or nothing for a declaration.
pub fn print_body(printer: &mut dyn OpPrinter, op: Op<'_>) {
    if !op.region(0).is_empty() {
        printer.text(" ");
        printer.region(op.region(0), RegionParts::NO_ARGUMENTS);
    }
}

/// The attributes of one argument or result, from the array of this name.
pub fn attributes_at(op: Op<'_>, array: &str, index: usize) -> &'static [NamedAttr] {
    op.attr(array).and_then(|each| each.as_array()?.get(index)?.as_dictionary()).unwrap_or_default()
}

/// Checks an op whose [`FUNCTION_TYPE`] is a builtin function type.
pub fn verify(op: Op<'_>) -> Verified {
    let is_hidden = op.visibility() != Visibility::Public;
    ensure!(op, is_hidden || !op.region(0).is_empty(), "symbol declaration cannot have public visibility");
    let (inputs, results) = signature_of(op);
    verify_signature(op, inputs, results)
}

/// Checks the attributes of the arguments and results, and the entry block, against a signature.
pub fn verify_signature(op: Op<'_>, inputs: &[Type], results: &[Type]) -> Verified {
    verify_parameter_attributes(op, inputs, results)?;
    let Some(entry) = op.region(0).entry() else { return Ok(()) };
    let count = inputs.len();
    ensure!(
        op,
        entry.arguments().len() == count,
        "entry block must have {count} arguments to match function signature"
    );
    for (index, (found, &wanted)) in entry.arguments().map(Value::ty).zip(inputs).enumerate() {
        ensure!(
            op,
            found == wanted,
            "type of entry block argument #{index}('{found}') must match the type of the corresponding argument in \
             function signature('{wanted}')"
        );
    }
    Ok(())
}

/// Checks the attributes of the arguments and results against a signature.
pub fn verify_parameter_attributes(op: Op<'_>, inputs: &[Type], results: &[Type]) -> Verified {
    verify_attributes(op, ARGUMENT_ATTRIBUTES, "argument", inputs.len())?;
    verify_attributes(op, RESULT_ATTRIBUTES, "result", results.len())
}

fn verify_attributes(op: Op<'_>, array: &str, noun: &str, count: usize) -> Verified {
    let Some(each) = op.attr(array).and_then(Attr::as_array) else { return Ok(()) };
    ensure!(
        op,
        each.len() == count,
        "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, got {}, \
         but expected {count}",
        each.len()
    );
    let mut entries = each.iter().filter_map(|attributes| attributes.as_dictionary()).flatten();
    ensure!(op, entries.all(|entry| entry.name.contains('.')), "{noun}s may only have dialect attributes");
    Ok(())
}
