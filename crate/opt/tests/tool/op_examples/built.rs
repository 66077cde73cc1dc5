//! Building the example of an op from its declaration: each part gets a usual type or attribute that it accepts.

use passlab::Context;
use passlab::ir::{Arity, Attr, AttrSyntax, OpDef, PropertyDef, Type, ValueDef};
use passlab::syntax::{parse_attr, parse_type};

use super::as_example;
use super::cut::function;

const TYPES: &str = "i32; f32; index; i1; i64; !llvm.ptr; vector<4xf32>; vector<4xi32>; vector<4xi1>; tensor<4xf32>; \
    tensor<4xi32>; tensor<4xi1>; memref<4xf32>; complex<f32>; !transform.any_op; !transform.any_value; \
    !transform.param<i64>";
const ATTRIBUTES: &str =
    "1; 1 : i32; 1 : index; true; \"name\"; array<i64: 1>; array<i32: 1>; [1]; [\"name\"]; f32; 1.0 : f32";

pub fn from_declaration(context: &Context, def: &'static OpDef) -> Option<String> {
    let types: Vec<_> = TYPES.split(';').map(|text| parse_type(context, text).unwrap()).collect();
    let attributes: Vec<_> = ATTRIBUTES.split(';').map(|text| parse_attr(context, text).unwrap()).collect();
    let required = def.properties.iter().filter(|property| !property.is_optional && property.default.is_none());
    let entry = |property: &PropertyDef| Some(format!("{} = {}", property.name, value_for(property, &attributes)?));
    let mut entries = required.map(entry).collect::<Option<Vec<_>>>()?;
    if def.operand_segments_slot().is_some() {
        let sizes: Vec<_> = def.operands.iter().map(|group| i64::from(group.arity == Arity::One)).collect();
        entries.push(format!("operandSegmentSizes = {}", Attr::int_array(Type::I32, &sizes)));
    }
    let mut pairs = types.iter().flat_map(|&input| [input].into_iter().chain(types.clone()).map(move |it| (input, it)));
    pairs.find_map(|(input, output)| {
        let operands = values("%in", def.operands, input, &types)?;
        let results = values("%out", def.results, output, &types)?;
        as_example(context, &text(def, &operands, &entries.join(", "), &results), def)
    })
}

fn value_for(property: &PropertyDef, usual: &[Attr]) -> Option<Attr> {
    match property.constraint.syntax {
        AttrSyntax::Enum(def) => Some(def.attr(def.cases.first()?.1)),
        _ => usual.iter().copied().find(|&attr| (property.constraint.accepts)(attr)),
    }
}

/// The name and the type of each value that must be there.
fn values(prefix: &str, groups: &[ValueDef], preferred: Type, usual: &[Type]) -> Option<Vec<(String, String)>> {
    let value = |(index, group): (usize, &ValueDef)| {
        let exact = group.constraint.exact.map(|exact| exact.get());
        let ty = exact
            .into_iter()
            .chain([preferred])
            .chain(usual.iter().copied())
            .find(|&ty| (group.constraint.accepts)(ty));
        Some((format!("{prefix}{index}"), ty?.to_string()))
    };
    groups.iter().filter(|group| group.arity == Arity::One).enumerate().map(value).collect()
}

fn text(def: &OpDef, operands: &[(String, String)], attributes: &str, results: &[(String, String)]) -> String {
    let joined = |values: &[(String, String)]| {
        let (names, types): (Vec<_>, Vec<_>) = values.iter().cloned().unzip();
        (names.join(", "), types.join(", "))
    };
    let (inputs, input_types) = joined(operands);
    let (outputs, output_types) = joined(results);
    let assignment = if outputs.is_empty() { outputs } else { outputs + " = " };
    let op = format!("{assignment}\"{}\"({inputs}) {{{attributes}}} : ({input_types}) -> ({output_types})", def.name);
    let Some(short) = def.name.strip_prefix("transform.") else { return function(def.name, operands, &op, results) };
    let sequence = if short.starts_with("apply_patterns.") {
        let body = format!("transform.apply_patterns to %target {{ {op} }} : !transform.any_op");
        function(def.name, &[("%target".into(), "!transform.any_op".into())], &body, &[])
    } else {
        function(def.name, operands, &op, results)
    };
    format!("module attributes {{transform.with_named_sequence}} {{ {sequence} }}")
}
