//! `transform.apply_registered_pass`, and its options.

use passlab_ir::text::{AttrParser, Delimiter, OpParser, OpPrinter, Operands, Parsed, list, separated};
use passlab_ir::{
    Attr, AttrDef, DictionaryAttr, MAX_NESTING, NamedAttr, OpId, OpState, PropertyKind, Rewriter, StringAttr, Type,
    ValueId, Verified, ensure, ops, property_kinds, sort_by_name,
};
use rustc_hash::FxHashSet;

use super::constraints::{HANDLE, PARAM};
use super::{DIALECT, effects};

const OPTIONS: &str = "options";

ops! {
    pub(super) OPS;

    /// Runs a pass or a named pipeline on each payload op. It consumes its handle, and gives a new one to the same ops.
    ApplyRegisteredPass "transform.apply_registered_pass" {
        operands: [target: HANDLE, dynamic_options: PARAM[*]],
        results: [result: HANDLE],
        properties: [pass_name: StringAttr, options: PassOptions = Attr::dictionary([])],
        parse: parse,
        print: print,
        verify: verify,
        effects_of: effects::consumes_first,
    }
}

property_kinds! {
    // A string such as "a=1 b=2", which MLIR once had and xDSL has, reads as the dictionary that it spells.
    pub PassOptions "dictionary of named attribute values": Attr {
        Any, |attr| DictionaryAttr::read(attr).or_else(|| Some(from_text(&attr.as_string()?))), |attr| attr
    }
}

impl ApplyRegisteredPass<'_> {
    /// Creates the op at the rewriter's position. Its result has the type of `target`.
    pub fn build(rewriter: &mut Rewriter<'_>, target: ValueId, pass_name: &str, options: &[NamedAttr]) -> OpId {
        let ty = rewriter.value(target).ty();
        let options = Attr::dictionary(options.iter().copied());
        ApplyRegisteredPass::builder(rewriter)
            .target(target)
            .pass_name(pass_name.into())
            .result(ty)
            .with_attribute(ApplyRegisteredPass::key().options(), options)
            .create()
    }

    pub fn option(self, name: &str) -> Option<Attr> {
        self.options().get(name)
    }

    pub fn set_target(rewriter: &mut Rewriter<'_>, op: OpId, target: ValueId) {
        rewriter.set_operand(op, 0, target);
    }

    pub fn set_pass_name(rewriter: &mut Rewriter<'_>, op: OpId, pass_name: &str) {
        rewriter.set_attr(op, &ApplyRegisteredPass::key().pass_name(), Some(Attr::string(pass_name)));
    }

    /// Sets an option, or with `None` removes it. The parameters that it referred to are no longer operands.
    pub fn set_option(rewriter: &mut Rewriter<'_>, op: OpId, name: &str, value: Option<Attr>) {
        let old = entries(rewriter.view::<ApplyRegisteredPass>(op).options());
        let others = old.iter().copied().filter(|entry| entry.name.as_str() != name);
        let options: Vec<_> = others.chain(value.map(|value| NamedAttr::new(name, value))).collect();
        Self::set_options(rewriter, op, &options);
    }

    /// Replaces all options. Only the parameters that the new ones refer to stay operands.
    pub fn set_options(rewriter: &mut Rewriter<'_>, op: OpId, options: &[NamedAttr]) {
        let view = rewriter.view::<ApplyRegisteredPass>(op);
        let params = view.dynamic_options().ids();
        let mut operands = vec![view.target().id()];
        let sorted = entries(Attr::dictionary(options.iter().copied())).iter();
        let renumber =
            |entry: &NamedAttr| NamedAttr { value: renumbered(entry.value, &params, &mut operands), ..*entry };
        let options = Attr::dictionary(sorted.map(renumber));
        rewriter.set_operands(op, &operands);
        rewriter.set_attr(op, OPTIONS, Some(options));
    }

    /// Removes all options, with their parameters.
    pub fn remove_options(rewriter: &mut Rewriter<'_>, op: OpId) {
        Self::set_options(rewriter, op, &[]);
    }
}

/// Appends to `operands`, which opens with the target, each parameter that `value` refers to.
fn renumbered(value: Attr, params: &[ValueId], operands: &mut Vec<ValueId>) -> Attr {
    if let Some(&param) = param_operand_index(value).and_then(|index| params.get(index)) {
        operands.push(param);
        return param_operand(operands.len() as i64 - 2);
    }
    let Some(elements) = value.as_array() else { return value };
    Attr::array(&elements.iter().map(|&element| renumbered(element, params, operands)).collect::<Vec<_>>())
}

fn entries(options: Attr) -> &'static [NamedAttr] {
    options.as_dictionary().unwrap_or_default()
}

/// Cuts at the white space that is outside braces and quotes.
fn from_text(text: &str) -> Attr {
    let mut depth = 0usize;
    let mut quote = None;
    let separates = |c: char| {
        match (c, quote) {
            (_, Some(open)) => quote = Some(open).filter(|&open| open != c),
            ('"' | '\'', None) => quote = Some(c),
            ('{', None) => depth += 1,
            ('}', None) => depth = depth.saturating_sub(1),
            _ => return depth == 0 && c.is_whitespace(),
        }
        false
    };
    let value = |text: &str| match (text.parse::<i64>(), text.parse()) {
        (Ok(number), _) if number.to_string() == text => Attr::integer(Type::I64, number),
        (_, Ok(flag)) => Attr::bool(flag),
        _ => Attr::string(text),
    };
    let words = text.split(separates).map(|word| word.split_once('=').unwrap_or((word, "true")));
    let mut entries: Vec<_> =
        words.filter(|(name, _)| !name.is_empty()).map(|(name, text)| NamedAttr::new(name, value(text))).collect();
    // The last value for a name counts.
    let mut seen = FxHashSet::default();
    entries.reverse();
    entries.retain(|entry| seen.insert(entry.name));
    Attr::dictionary(entries)
}

/// Stands in the options for one of the op's parameter operands.
pub(super) static PARAM_OPERAND: AttrDef = AttrDef {
    name: "transform.param_operand",
    parse: parse_param_operand,
    print: |printer, attr| write!(printer, "<index = {} : i64>", param_operand_index(attr).unwrap_or_default()),
    alias: "",
};

fn param_operand(index: i64) -> Attr {
    Attr::dialect(&PARAM_OPERAND, &[Attr::integer(Type::I64, index)])
}

/// Which of [`ApplyRegisteredPass::dynamic_options`] a value in the options stands for, if any.
pub fn param_operand_index(value: Attr) -> Option<usize> {
    Some(value.parameters_of(&PARAM_OPERAND)?.first()?.as_i64()?.try_into().unwrap_or(usize::MAX))
}

fn parse_param_operand(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    ["<", "index", "="].into_iter().try_for_each(|token| parser.expect(token))?;
    let index = parser.attr()?.as_i64().ok_or_else(|| parser.error(&"expected integer value"))?;
    parser.expect(">")?;
    Ok(param_operand(index))
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    state.set(&ApplyRegisteredPass::key().pass_name(), Attr::string(parser.string()?));
    let mut operands = Operands::new();
    if parser.take("with") {
        [OPTIONS, "="].into_iter().try_for_each(|token| parser.expect(token))?;
        let text = parser.take_string().map(Attr::string);
        state.set(OPTIONS, text.map_or_else(|| parse_options(parser, &mut operands), Ok)?);
    }
    parser.expect("to")?;
    operands.insert(0, parser.operand()?);
    parser.attr_dict(state)?;
    if let Some(options) = state.get(OPTIONS).and_then(PassOptions::read) {
        state.set(OPTIONS, options);
    }
    parser.expect(":")?;
    let start = parser.position();
    let (inputs, results) = super::syntax::signature(parser)?;
    state.operands = parser.resolve_each(&operands, inputs, start)?;
    state.result_types = results.into();
    Ok(())
}

fn parse_options(parser: &mut dyn OpParser, operands: &mut Operands) -> Parsed<Attr> {
    let mut entries = list(parser, Delimiter::Braces, |parser| {
        let name = parser.take_string().or_else(|| parser.take_keyword()).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| parser.error(&"expected key to either be an identifier or a string"))?;
        if !parser.take("=") {
            return Err(parser.error(&"expected '=' after key in key-value pair"));
        }
        Ok(NamedAttr { name, value: parse_value(parser, operands, 0)? })
    })?;
    sort_by_name(&mut entries);
    if entries.windows(2).any(|pair| pair[0].name == pair[1].name) {
        return Err(parser.error(&"duplicate keys found in options dictionary"));
    }
    Ok(Attr::dictionary(entries))
}

fn parse_value(parser: &mut dyn OpParser, operands: &mut Operands, depth: usize) -> Parsed<Attr> {
    if parser.sees("[") && depth < MAX_NESTING {
        return Ok(Attr::array(&list(parser, Delimiter::Squares, |parser| parse_value(parser, operands, depth + 1))?));
    }
    if let Some(operand) = parser.take_operand()? {
        operands.push(operand);
        return Ok(param_operand(operands.len() as i64 - 1));
    }
    match parser.take_attr(None)? {
        Some(value) if param_operand_index(value).is_none() => Ok(value),
        Some(_) => Err(parser.error(
            &"the param_operand attribute is a marker reserved for indicating a value will be passed via params and \
              is only used in the generic print format",
        )),
        None => Err(parser.error(&"expected a valid attribute or operand as value")),
    }
}

fn print(printer: &mut dyn OpPrinter, op: ApplyRegisteredPass<'_>) {
    printer.text(" ");
    printer.string(op.pass_name());
    if let options @ [_, ..] = entries(op.options()) {
        printer.text(" with options = {");
        separated(printer, options, |printer, entry| {
            printer.string(entry.name);
            printer.text(" = ");
            print_value(printer, op, entry.value);
        });
        printer.text("}");
    }
    printer.text(" to ");
    printer.value(op.target());
    printer.attr_dict(op.op, &["pass_name", OPTIONS]);
    printer.text(" : ");
    printer.functional_type(&op.operands().types(), &op.results().types());
}

fn print_value(printer: &mut dyn OpPrinter, op: ApplyRegisteredPass<'_>, value: Attr) {
    if let Some(param) = param_operand_index(value).and_then(|index| op.dynamic_options().get(index)) {
        return printer.value(param);
    }
    let Some(elements) = value.as_array() else { return printer.attr(value) };
    printer.text("[");
    separated(printer, elements, |printer, &element| print_value(printer, op, element));
    printer.text("]");
}

fn verify(op: ApplyRegisteredPass<'_>) -> Verified {
    let mut is_used = vec![false; op.dynamic_options().len()];
    let mut indices = Vec::new();
    op.options().walk(&mut |part| indices.extend(param_operand_index(part)));
    for index in indices {
        let count = is_used.len();
        ensure!(
            op,
            index < count,
            "dynamic option index {index} is out of bounds for the number of dynamic options: {count}"
        );
        ensure!(
            op,
            !std::mem::replace(&mut is_used[index], true),
            "dynamic option index {index} is already used in options"
        );
    }
    ensure!(
        op,
        !is_used.contains(&false),
        "a param operand does not have a corresponding param_operand attr in the options dict"
    );
    Ok(())
}
