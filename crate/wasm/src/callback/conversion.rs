//! A dialect conversion whose target, types and patterns are written in JavaScript.
//!
//! The driver cannot be stopped. After an exception every op is legal, and at the end the body is put back as it was.

use std::cell::RefCell;
use std::rc::Rc;

use passlab::dialects::builtin::UnrealizedCast;
use passlab::ir::interfaces::Function;
use passlab::ir::{
    Body, Context, Name, Op, OpDef, OpId, OpState, Region, Traits, Type, Types, Value, ValueIds, decline,
};
use passlab::pass::PassContext;
use passlab::rewrite::conversion::{Conversion, Converted, Converter, Legality, Mode, TypeConverter};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use super::Caller;
use super::patterns::Rewriting;
use crate::boundary::{Answer, from_js, refusal};
use crate::command::{Change, Command, PatternParts};
use crate::port::{Port, split};
use crate::wire::{OpHandle, ValueHandle, events};

events! {
    is_legal(check: JsValue, op: OpHandle) -> bool;
    convert_type(convert: JsValue, ty: String) -> Option<Type>;
    /// Returns why the pattern does not apply, if it says so.
    convert(rewrite: JsValue, op: OpHandle, operands: Vec<ValueHandle>) -> Option<String>;
}

/// A name is that of a dialect or of an op.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ConversionParts {
    legal: Vec<String>,
    illegal: Vec<String>,
    /// Each function is the `rewrite` of one of these, under the name that it is about.
    legal_if: Vec<PatternParts>,
    retype: Vec<String>,
    full: bool,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "unknown")]
    convert_type: JsValue,
    patterns: Vec<PatternParts>,
}

struct State {
    caller: Rc<Caller>,
    convert_type: JsValue,
    converted_types: RefCell<FxHashMap<Type, Type>>,
    exception: RefCell<Option<JsValue>>,
}

#[derive(Clone)]
struct Script(Rc<State>);

impl TypeConverter for Script {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([self.converted(ty)][..].into())
    }
}

/// Answers whether it succeeded. If not, the pass has an error that says why.
pub fn apply(cx: &mut PassContext, parts: JsValue) -> Answer<bool> {
    let parts: ConversionParts = from_js(parts)?;
    let caller = Caller::current();
    let before = cx.snapshot().body;
    Port::new(cx, &caller.setting).verify(before.root())?;
    let convert_type = parts.convert_type.clone();
    let script =
        Script(Rc::new(State { caller, convert_type, converted_types: Default::default(), exception: None.into() }));
    let conversion = script.conversion(&parts)?;
    let root = before.root();
    if !script.has_legal_types(root) {
        let message =
            format_args!("the types of '{}' must change, so the pass must run on the op around it", root.name());
        return Err(refusal(message));
    }
    let outcome = conversion.apply(cx.body_mut(), if parts.full { Mode::Full } else { Mode::Partial });
    if let Some(exception) = script.0.exception.take() {
        *cx.body_mut() = Body::clone(&before);
        return Err(exception);
    }
    Ok(outcome.map_err(|error| cx.emit(error)).is_ok())
}

/// The ops that these names stand for, those of dialects first, so that what is said of one op counts.
fn ops_named<T: Copy>(context: &Context, names: &[(&String, T)]) -> Answer<Vec<(&'static OpDef, T)>> {
    let mut of_dialects = Vec::new();
    let mut single = Vec::new();
    for &(name, detail) in names {
        match (context.dialect(name), context.op(name)) {
            (Some(dialect), _) => of_dialects.extend(dialect.all_ops().map(|def| (def, detail))),
            (_, Some(def)) => single.push((def, detail)),
            _ => return Err(refusal(format_args!("'{name}' is neither a dialect nor an op"))),
        }
    }
    Ok([of_dialects, single].concat())
}

#[derive(Clone, Copy)]
enum Rule<'a> {
    Legal,
    Illegal,
    LegalIf(&'a JsValue),
}

impl Script {
    fn conversion(&self, parts: &ConversionParts) -> Answer<Conversion<Self>> {
        let context = &self.0.caller.setting.context;
        let mut conversion = Conversion::new(self.clone(), &UnrealizedCast);
        let mut rules = FxHashMap::<&OpDef, Rule<'_>>::default();
        for PatternParts { name, op_name, rewrite } in &parts.patterns {
            let root = op_name.as_deref().and_then(|name| context.op(name));
            let root =
                root.ok_or_else(|| refusal(format_args!("the opName of pattern '{name}' must be that of an op")))?;
            let (script, rewrite) = (self.clone(), rewrite.clone());
            conversion.add_with_state(root, Name::new(name).as_str(), move |converter, op| {
                script.guarded(|| script.try_pattern(&rewrite, converter, op)).flatten()
            });
            rules.insert(root, Rule::Illegal);
        }
        let with_patterns: Vec<_> = rules.keys().copied().collect();
        let said = (parts.legal.iter().map(|name| (name, Rule::Legal)))
            .chain(parts.illegal.iter().map(|name| (name, Rule::Illegal)))
            .chain(parts.legal_if.iter().map(|it| (&it.name, Rule::LegalIf(&it.rewrite))));
        rules.extend(ops_named(context, &said.collect::<Vec<_>>())?);
        let retyped = ops_named(context, &parts.retype.iter().map(|name| (name, ())).collect::<Vec<_>>())?;
        for &(def, ()) in &retyped {
            rules.entry(def).or_insert(Rule::Legal);
        }
        for (def, rule) in rules {
            let is_retyped = !matches!(rule, Rule::Illegal) && retyped.contains(&(def, ()));
            if is_retyped && !with_patterns.contains(&def) {
                conversion.add(def, "Retype", retype);
            }
            conversion.target.op(def, self.legality(rule, is_retyped));
        }
        if !parts.full {
            conversion.target.others(Legality::Legal);
        }
        Ok(conversion)
    }

    fn legality(&self, rule: Rule<'_>, needs_legal_types: bool) -> Legality {
        let script = self.clone();
        let check = match rule {
            Rule::Illegal => return Legality::Illegal,
            Rule::Legal => None,
            Rule::LegalIf(check) => Some(check.clone()),
        };
        Legality::dynamic(move |op| {
            let passes = |check: &JsValue| script.guarded(|| script.ask_legality(check, op)).unwrap_or(true);
            (!needs_legal_types || script.has_legal_types(op)) && check.as_ref().is_none_or(passes)
        })
    }

    /// Nothing, if this call or an earlier one threw.
    fn guarded<T>(&self, call: impl FnOnce() -> Answer<T>) -> Option<T> {
        if self.0.exception.borrow().is_some() {
            return None;
        }
        call().map_err(|exception| self.0.exception.replace(Some(exception))).ok()
    }

    fn ask_legality(&self, check: &JsValue, op: Op<'_>) -> Answer<bool> {
        let caller = &self.0.caller;
        let mut body = op.body();
        let mut port = Port::new(&mut body, &caller.setting);
        caller.call(is_legal(check.clone(), caller.setting.op_handle(op)), &mut |command| port.serve(command))
    }

    fn converted(&self, ty: Type) -> Type {
        if self.0.convert_type.is_undefined() {
            return ty;
        }
        if let Some((inputs, results)) = ty.signature() {
            return Type::function(&self.all_converted(inputs), &self.all_converted(results));
        }
        let known = self.0.converted_types.borrow().get(&ty).copied();
        known.unwrap_or_else(|| {
            let event = convert_type(self.0.convert_type.clone(), ty.to_string());
            let no_port = &mut |_| Err(refusal("convertType cannot reach the IR"));
            let new = self.guarded(|| self.0.caller.call(event, no_port)).flatten().unwrap_or(ty);
            self.0.converted_types.borrow_mut().insert(ty, new);
            new
        })
    }

    fn all_converted(&self, types: &[Type]) -> Types {
        types.iter().map(|&ty| self.converted(ty)).collect()
    }

    fn has_legal_types(&self, op: Op<'_>) -> bool {
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
        let (inputs, results) = op.interface::<Function>().map(|it| (it.signature)(op)).unwrap_or_default();
        let mut types = op.operands().chain(op.results()).chain(arguments).map(Value::ty).chain(inputs).chain(results);
        types.all(|ty| self.converted(ty) == ty)
    }

    /// The driver replaces the op, so a command to replace or erase it only tells what to answer.
    fn try_pattern(
        &self,
        rewrite: &JsValue,
        converter: &mut Converter<'_, Self>,
        op: OpId,
    ) -> Answer<Option<Converted>> {
        let caller = &self.0.caller;
        let Some(operands) = converter.operands(op) else { return Ok(None) };
        let first_new = converter.op_capacity();
        let handle = caller.setting.op_handle(converter.op(op));
        let mut lent = Rewriting { rewriter: converter, stubs: &[] };
        let mut port = Port::new(&mut lent, &caller.setting);
        let body = port.op(handle)?.body();
        let event = convert(rewrite.clone(), handle, port.values(operands.iter().map(|&value| body.value(value))));
        let mut replacement = None;
        let answer = caller.call(event, &mut |command| {
            let (values, reply) = match command {
                Command::Change(Change::ReplaceOp(old, values, reply)) if old == handle => (values, reply),
                Command::Change(Change::EraseOp(old, reply)) if old == handle => (Vec::new(), reply),
                command => return port.serve(command),
            };
            replacement = Some(values);
            Ok(reply.with(()))
        })?;
        let mut touched = port.effects.touched.iter().filter_map(|&handle| port.op(handle).ok());
        touched.try_for_each(|op| if is_finished(op, first_new) { port.verify(op) } else { Ok(()) })?;
        let old = port.op(handle)?;
        let Some(replacement) = replacement else {
            let reason = answer.map(|reason| Name::new(&reason).as_str());
            let is_changed = reason.is_none() && port.effects.touched.contains(&handle);
            return Ok(if is_changed { Some(Converted::InPlace) } else { reason.and_then(decline) });
        };
        if replacement.len() != old.results().len() || old.def().owns_body() {
            return Err(unfit_replacement(old, replacement.len()));
        }
        Ok(Some(Converted::Values(port.values_at(split(handle).0, &replacement)?.into())))
    }
}

fn unfit_replacement(op: Op<'_>, values: usize) -> JsValue {
    if op.def().owns_body() {
        return refusal(format_args!("'{}' is isolated, so a conversion can only change it in place", op.name()));
    }
    refusal(format_args!("'{}' has {} results, but {values} values replace them", op.name(), op.results().len()))
}

/// Whether an op can be verified yet. Old ops that were moved into it, or an old terminator after it, are still to go.
fn is_finished(op: Op<'_>, first_new: usize) -> bool {
    !op.has(Traits::TERMINATOR) && op.walk().all(|inner| inner.id().index() >= first_new)
}

/// The same op on converted types, with its regions' blocks and, for a function, its signature.
fn retype(converter: &mut Converter<'_, Script>, op: OpId) -> Option<Converted> {
    let script = converter.types;
    let operands = converter.operands(op)?;
    let old = converter.op(op);
    let results = script.all_converted(&old.results().types());
    let keeps_results = results == old.results().types();
    let signature = old.interface::<Function>().map(|function| (function, (function.signature)(old)));
    let regions = old.region_ids();
    let blocks: Vec<_> = old.regions().flat_map(Region::block_ids).collect();
    if script.has_legal_types(old) {
        return decline("its types need no change");
    }
    for block in blocks {
        let types = converter.block(block).arguments().types();
        let converted = script.all_converted(&types);
        if converted != types {
            converter.convert_signature(block, &converted.iter().map(|&ty| [ty][..].into()).collect::<Vec<_>>());
        }
    }
    if keeps_results {
        converter.set_operands(op, &operands);
        if let Some((function, (inputs, results))) = signature {
            let (inputs, results) = (script.all_converted(&inputs), script.all_converted(&results));
            converter.modify(op, |body| (function.set_signature)(body, op, &inputs, &results));
        }
        return Some(Converted::InPlace);
    }
    let mut state = OpState { operands, result_types: results, ..OpState::like(converter.op(op)) };
    state.regions = regions.iter().map(|_| converter.silently().create_region()).collect();
    let targets = state.regions.clone();
    let new = converter.create(state);
    regions.into_iter().zip(targets).for_each(|(region, target)| converter.inline_region(region, target, None));
    let values: ValueIds = converter.op(new).results().ids();
    Some(Converted::Values(values))
}
