//! The line that declares or defines a function.

use passlab_core::function::attributes_at;
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::{Attr, Op, Type};
use passlab_llvm::llvm::Func;
use passlab_llvm::llvm::attrs::VecTypeHint;

use crate::Exported;
use crate::attributes::Attributes;
use crate::globals::{linkage, name_of};
use crate::intrinsics::Intrinsic;
use crate::metadata::string;
use crate::module::{Exporter, Line};
use crate::spelling::{AsMutString, convention, joined, keyword, number_of, put, quoted, string_of};

fn with_comment(op: Op<'_>, attributes: &Attributes, header: String) -> Vec<Line> {
    let comment = Some(attributes.known()).filter(|known| !known.is_empty());
    let texts = comment.map(|known| format!("; Function Attrs: {known}")).into_iter().chain([header]);
    texts.map(|text| Line::of(op, text)).collect()
}

impl Exporter<'_> {
    pub(super) fn header(&mut self, function: Func<'_>) -> Exported<Vec<Line>> {
        let op = function.op;
        let signature = function.signature();
        let is_definition = !op.region(0).is_empty();
        let types = &self.printer.types;
        let intrinsic = function.sym_name().strip_prefix("llvm.").and_then(Intrinsic::find);
        let mut attributes = intrinsic.map(Intrinsic::attributes).unwrap_or_default();
        attributes.add_properties(op)?;
        let mut of_result = intrinsic.map(|it| it.result(signature.result)).unwrap_or_default();
        of_result.add_parameter(attributes_at(op, RESULT_ATTRIBUTES, 0), types);
        let parameters = signature.inputs.iter().enumerate().map(|(index, &ty)| {
            let mut own = intrinsic.map(|it| it.parameter(index)).unwrap_or_default();
            own.add_parameter(attributes_at(op, ARGUMENT_ATTRIBUTES, index), types);
            let name = if is_definition { format!(" %{index}") } else { String::new() };
            format!("{}{}{name}", types.text(ty), own.after())
        });
        let parameters = joined(parameters.chain(signature.is_variadic.then(|| "...".into())), ", ");
        let result = format!("{}{}", of_result.before(), types.result(signature.result));

        let mut text = format!("{}{}{result} {}({parameters})", linkage(op), convention(op), name_of(op));
        if let Some(word) = keyword(op, "unnamed_addr").filter(|word| !word.is_empty()) {
            put!(text, " {word}");
        }
        text += &self.program_space();
        text += &self.group(&attributes);
        text += &self.placement(op, " ");
        if let Some(collector) = string_of(op, "garbageCollector") {
            put!(text, " gc {}", quoted(collector.as_bytes()));
        }
        if let Some(personality) = function.personality().and_then(|name| self.address_of(name, None))
            && is_definition
        {
            put!(text, " personality {}", self.printer.typed(&personality));
        }
        let attached = self.function_metadata(op);
        let text =
            if is_definition { format!("define {text}{attached} {{") } else { format!("declare{attached} {text}") };
        Ok(with_comment(op, &attributes, text))
    }

    fn program_space(&self) -> String {
        if self.target.program_space == 0 {
            String::new()
        } else {
            format!(" addrspace({})", self.target.program_space)
        }
    }

    fn function_metadata(&mut self, op: Op<'_>) -> String {
        let numbers = |name| {
            let value = op.attr(name)?;
            let numbers = value.as_int_array(Type::I32).map(Vec::from).or_else(|| Some(vec![value.as_i64()?]))?;
            Some(numbers.iter().map(|number| format!("i32 {number}")).collect())
        };
        let count = number_of(op, "function_entry_count")
            .map(|count| vec![string(b"function_entry_count"), format!("i64 {}", count as i64)]);
        let hint = op.attr("vec_type_hint").and_then(|hint| {
            let ty = self.printer.types.text(VecTypeHint.get(hint, "hint").and_then(Attr::as_type)?);
            Some(vec![format!("{ty} undef"), format!("i32 {}", u8::from(VecTypeHint.get(hint, "is_signed").is_some()))])
        });
        let sizes = ["work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size"];
        let mut text = self.metadata.subprogram(op.location()).map_or_else(String::new, |node| format!(" !dbg {node}"));
        for (kind, items) in
            [("prof", count), ("vec_type_hint", hint)].into_iter().chain(sizes.map(|name| (name, numbers(name))))
        {
            if let Some(items) = items {
                put!(text, " !{kind} {}", self.metadata.tuple(items));
            }
        }
        text
    }

    /// Adds the declaration of an intrinsic that `call` needs, unless there is one.
    pub(super) fn declare(&mut self, call: Op<'_>, intrinsic: Intrinsic, name: &str, parameters: &[String]) {
        if self.symbols.get(name.into()).is_some() || !self.declared.insert(name.into()) {
            return;
        }
        let ty = call.results().only().map(|result| result.ty());
        let result = format!("{}{}", intrinsic.result(ty).before(), self.printer.types.result(ty));
        let parameters =
            parameters.iter().enumerate().map(|(index, ty)| format!("{ty}{}", intrinsic.parameter(index).after()));
        let attributes = intrinsic.attributes();
        let name = crate::spelling::named('@', name.into());
        let text = format!(
            "declare {result} {name}({}){}{}",
            joined(parameters, ", "),
            self.program_space(),
            self.group(&attributes)
        );
        self.sections.declarations.push(with_comment(call, &attributes, text));
    }
}
