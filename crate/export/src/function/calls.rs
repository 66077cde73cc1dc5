//! Calls of functions, of intrinsics and of assembly, and the records that tell a debugger of values.

use passlab_core::function::attributes_at;
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::{Attr, NamedAttr, Op, Type, Value, Values};
use passlab_llvm::llvm::intrinsics::{DbgDeclare, DbgLabel, DbgValue};
use passlab_llvm::llvm::types::{Signature, Struct, address_space, void};
use passlab_llvm::llvm::{CallIntrinsic, InlineAsm, Invoke};

use super::instructions::holds_floats;
use super::{Instruction, Writer};
use crate::Exported;
use crate::attributes::Attributes;
use crate::constant::Constant;
use crate::intrinsics::Intrinsic;
use crate::metadata::expression;
use crate::module::{Line, refusal};
use crate::spelling::{
    array_of, convention, fast_math, flag, has, joined, keyword, keyword_unless, named, number_of, quoted,
};

struct Argument {
    /// Absent for metadata.
    ty: Option<Type>,
    value: String,
    attributes: Attributes,
}

impl Argument {
    fn new(ty: Option<Type>, value: String) -> Self {
        Self { ty, value, attributes: Attributes::default() }
    }
}

/// The properties that are an intrinsic's last arguments, in their order.
const TRAILING: &str = "len bit is_zero_poison is_int_min_poison rw hint cache failureKind prob pos isVolatile rows \
    columns lhs_rows lhs_columns rhs_columns";

/// The intrinsics that take any arguments.
const VARIADIC: [&str; 3] = ["localescape", "fake.use", "icall.branch.funnel"];

fn result_of(op: Op<'_>) -> Option<Type> {
    op.results().only().map(Value::ty)
}

/// The operands but for those of bundles and successors.
fn passed(op: Op<'_>) -> Values<'_> {
    if has(op, "op_bundle_sizes") { op.operand_group(0) } else { op.operands() }
}

/// LLVM refuses assembly whose constraints do not list its results and its operands.
fn check_constraints(assembly: InlineAsm<'_>) -> Exported {
    let constraints = assembly.constraints().as_str().split_terminator(',');
    let is_output = |constraint: &&str| constraint.starts_with('=') && !constraint.starts_with("=*");
    let outputs = constraints.clone().filter(is_output).count();
    let inputs = constraints.filter(|it| !is_output(it) && !it.starts_with(['~', '!'])).count();
    let result = result_of(assembly.op).filter(|&ty| ty != void());
    let results = result.map_or(0, |ty| Struct::of(ty).map_or(1, |parts| parts.fields().len()));
    let operands = assembly.inputs().len();
    if (outputs, inputs) == (results, operands) {
        return Ok(());
    }
    let listed = format_args!("the constraints list {outputs} results and {inputs} operands");
    Err(assembly.plain_error(format_args!("{listed}, but the op has {results} and {operands}")))
}

impl Writer<'_, '_> {
    fn arguments(&self, values: Values<'_>) -> Vec<Argument> {
        values.map(|value| Argument::new(Some(value.ty()), self.bare(value))).collect()
    }

    fn type_of(&self, argument: &Argument) -> String {
        argument.ty.map_or("metadata".into(), |ty| self.ty(ty).to_string())
    }

    /// What follows `call` or `invoke`. `callee` has the type ahead of it.
    fn invocation(&mut self, op: Op<'_>, callee: &str, mut arguments: Vec<Argument>) -> Exported<String> {
        let types = &self.exporter.printer.types;
        let mut of_result = Attributes::default();
        of_result.add_parameter(attributes_at(op, RESULT_ATTRIBUTES, 0), types);
        for (index, argument) in arguments.iter_mut().enumerate() {
            argument.attributes.add_parameter(attributes_at(op, ARGUMENT_ATTRIBUTES, index), types);
        }
        let spelled = arguments.iter().map(|it| format!("{}{} {}", self.type_of(it), it.attributes.after(), it.value));
        let arguments = joined(spelled, ", ");
        let mut attributes = Attributes::default();
        attributes.add_properties(op)?;
        if has(op, "fpExceptionBehavior") {
            attributes.add("strictfp");
        }
        let group = self.exporter.group(&attributes);
        let flags = if result_of(op).is_some_and(holds_floats) { fast_math(op) } else { String::new() };
        Ok(format!("{flags} {}{}{callee}({arguments}){group}{}", convention(op), of_result.before(), self.bundles(op)))
    }

    fn bundles(&self, op: Op<'_>) -> String {
        let sizes = op.attr("op_bundle_sizes").and_then(|sizes| sizes.as_int_array(Type::I32)).unwrap_or_default();
        if sizes.is_empty() || !has(op, "op_bundle_sizes") {
            return String::new();
        }
        let mut operands = op.operand_group(op.def().operands.len() - 1);
        let bundles = array_of(op, "op_bundle_tags").iter().zip(sizes).map(|(tag, &size)| {
            let tag = quoted(tag.as_string().map_or(&[], |tag| tag.as_bytes()));
            format!("{tag}({})", self.all_typed(operands.by_ref().take(size as usize)))
        });
        format!(" [ {} ]", joined(bundles, ", "))
    }

    /// A call, or with its `destinations` an `invoke`.
    pub(super) fn call(&mut self, op: Op<'_>, destinations: &str) -> Exported {
        let operands = passed(op);
        let (callee, space, arguments) = match op.attr("callee").and_then(Attr::as_flat_symbol_ref) {
            Some(name) => (named('@', name), self.exporter.target.program_space, operands),
            None => {
                let pointer = operands.get(0).ok_or_else(|| refusal(op))?;
                (self.bare(pointer), address_space(pointer.ty()).unwrap_or(0).into(), operands.slice(1..))
            }
        };
        let is_shown = space != 0 || self.exporter.target.program_space != 0;
        let space = if is_shown { format!("addrspace({space}) ") } else { String::new() };
        let variadic = op
            .attr("var_callee_type")
            .and_then(Attr::as_type)
            .filter(|&ty| Signature::of(ty).is_some_and(|it| it.is_variadic));
        let ty = self.exporter.printer.types.result(variadic.or(result_of(op)));
        let rest = self.invocation(op, &format!("{space}{ty} {callee}"), self.arguments(arguments))?;
        let name = if op.is(&Invoke) { "invoke" } else { "call" };
        self.emit(op, format!("{}{name}{rest}{destinations}", keyword_unless(op, "TailCallKind", "none")));
        Ok(())
    }

    pub(super) fn assembly(&mut self, assembly: InlineAsm<'_>) -> Exported {
        let op = assembly.op;
        check_constraints(assembly)?;
        let types = &self.exporter.printer.types;
        let arguments = op.operands().enumerate().map(|(index, operand)| {
            let element = array_of(op, "operand_attrs").get(index).and_then(|entries| entries.get("elementtype"));
            let mut attributes = Attributes::default();
            attributes.add_parameter(element.map(|ty| NamedAttr::new("llvm.elementtype", ty)).as_slice(), types);
            format!("{}{} {}", self.ty(operand.ty()), attributes.after(), self.bare(operand))
        });
        let is_intel = keyword(op, "asm_dialect").is_some_and(|dialect| dialect == "intel");
        let words = [
            flag(op, "has_side_effects", "sideeffect "),
            flag(op, "is_align_stack", "alignstack "),
            if is_intel { "inteldialect " } else { "" },
        ];
        let strings = [assembly.asm_string(), assembly.constraints()].map(|text| quoted(text.as_bytes())).join(", ");
        let start = format!("{}call {}", keyword_unless(op, "tail_call_kind", "none"), types.result(result_of(op)));
        self.emit(op, format!("{start} asm {}{strings}({})", words.concat(), joined(arguments, ", ")));
        Ok(())
    }

    pub(super) fn intrinsic(&mut self, op: Op<'_>) -> Exported {
        if [&DbgDeclare, &DbgValue, &DbgLabel].contains(&op.def()) {
            self.debug_record(op);
            return Ok(());
        }
        let (written, arguments) = match op.cast::<CallIntrinsic>() {
            Some(call) => (call.intrin().as_str().trim_start_matches("llvm."), self.arguments(passed(op))),
            None => (&op.name()["llvm.intr.".len()..], self.intrinsic_arguments(op)),
        };
        let stem = match written {
            "vastart" => "va_start",
            "vaend" => "va_end",
            "vacopy" => "va_copy",
            other => other,
        };
        // LLVM's parser declares an intrinsic by itself, and completes its name, so one that is not known here can do without.
        let mut name = format!("llvm.{stem}");
        if let Some(intrinsic) = Intrinsic::find(stem) {
            let types: Vec<_> = arguments.iter().filter_map(|argument| argument.ty).collect();
            name = intrinsic.full_name(result_of(op), &types).ok_or_else(|| refusal(op))?;
            let parameters: Vec<_> = arguments.iter().map(|argument| self.type_of(argument)).collect();
            self.exporter.declare(op, intrinsic, &name, &parameters);
        }
        let mut ty = self.exporter.printer.types.result(result_of(op)).to_string();
        if VARIADIC.contains(&stem) {
            ty += " (...)";
        }
        let callee = format!("{ty} {}", named('@', name.as_str().into()));
        let rest = self.invocation(op, &callee, arguments)?;
        self.emit(op, format!("call{rest}"));
        Ok(())
    }

    /// The operands, and the properties that LLVM takes as arguments.
    fn intrinsic_arguments(&mut self, op: Op<'_>) -> Vec<Argument> {
        let mut arguments = self.arguments(passed(op));
        let property = |name: &str| op.attr(name).filter(|_| has(op, name));
        let immediate = |value: Attr| {
            let constant =
                value.as_float().map(Constant::float).or_else(|| value.as_int().cloned().map(Constant::int))?;
            Some(Argument::new(Some(constant.ty), self.exporter.printer.bare(&constant)))
        };
        if let Some(size) = property("size").and_then(immediate) {
            arguments.insert(arguments.len() - 1, size);
        }
        arguments.extend(TRAILING.split(' ').filter_map(property).filter_map(immediate));
        for (name, prefix) in [("roundingmode", "round"), ("fpExceptionBehavior", "fpexcept")] {
            arguments.extend(keyword(op, name).map(|word| Argument::new(None, format!("!\"{prefix}.{word}\""))));
        }
        if let Some(scope) = property("scope") {
            arguments.push(Argument::new(None, self.exporter.metadata.scopes(&[scope]).to_string()));
        }
        // A masked access has its pointer after what it stores, and may leave out the lanes that it does not load.
        if let Some(alignment) = number_of(op, "alignment").filter(|_| has(op, "alignment")) {
            if alignment > 0 {
                arguments[usize::from(op.results().is_empty())].attributes.add(&format!("align {alignment}"));
            }
            if arguments.len() == 2 {
                arguments.push(Argument::new(result_of(op), "poison".into()));
            }
        }
        arguments
    }

    /// LLVM allows no record without a location.
    fn debug_record(&mut self, op: Op<'_>) -> Option<()> {
        let location = self.location_node(op.location())?;
        let subject = self.exporter.metadata.debug_node(op.attr("varInfo").or(op.attr("label"))?)?;
        let text = match op.operands().only() {
            Some(value) => {
                let kind = if op.is(&DbgDeclare) { "declare" } else { "value" };
                format!(
                    "    #dbg_{kind}({}, {subject}, {}, {location})",
                    self.typed(value),
                    expression(op.attr("locationExpr"))
                )
            }
            None => format!("    #dbg_label({subject}, {location})"),
        };
        self.instructions.push(Instruction { line: Line::of(op, text), defines: None });
        Some(())
    }
}
