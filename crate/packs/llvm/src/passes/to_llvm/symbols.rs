//! Finding and adding symbols in the module around the op that is being lowered.

use crate::llvm::{self, Linkage, types};
use passlab_ir::interfaces::Function;
use passlab_ir::{Attr, Body, Name, Op, OpId, OpState, Position, Region, SYMBOL_NAME, SymbolTable, Traits, Type};

use super::Lowering;

/// The body of the nearest symbol table, which a pass on a lone function does not have.
pub fn module<'r>(lowering: &'r mut Lowering<'_>) -> Option<&'r mut Body> {
    if lowering.root().has(Traits::SYMBOL_TABLE) { Some(lowering.silently()) } else { lowering.outer.as_deref_mut() }
}

pub fn find<'a>(module: &'a Body, name: &str) -> Option<Op<'a>> {
    module.root().regions().flat_map(Region::ops).find(|op| op.symbol_name().as_deref() == Some(name))
}

/// Creates an op that has one empty region, at a position or else at the top of the module.
pub fn add(module: &mut Body, mut state: OpState, position: Option<Position>) -> Option<OpId> {
    let top = Position::Start(module.root().region(0).entry()?.id());
    state.regions.push(module.create_region());
    let op = module.create_op(state);
    module.place_op(op, position.unwrap_or(top));
    Some(op)
}

pub fn function(name: &str, inputs: &[Type], result: Option<Type>) -> OpState {
    let mut state = OpState::new(&llvm::Func);
    state.set(SYMBOL_NAME, Attr::string(name));
    state.set("function_type", Attr::of_type(types::function(result, inputs, false)));
    state
}

/// Declares a function of the runtime unless the module has it. `None` if the name is taken by something else.
pub fn declare(lowering: &mut Lowering<'_>, name: &str, inputs: &[Type], result: Option<Type>) -> Option<()> {
    let module = module(lowering)?;
    let Some(known) = find(module, name) else {
        let location = module.root().location();
        return add(module, OpState { location, ..function(name, inputs, result) }, None).map(drop);
    };
    let signature = (known.interface::<Function>()?.signature)(known);
    (signature == (inputs.into(), result.into_iter().collect())).then_some(())
}

/// Adds a global that holds a C string, and gives its name and type.
pub fn add_string(lowering: &mut Lowering<'_>, stem: &str, text: Name) -> Option<(Name, Type)> {
    let location = lowering.location();
    let module = module(lowering)?;
    let table = SymbolTable::new(module.root());
    let numbered = (0..).map(|number| Name::new(&format!("{stem}_{number}")));
    let name = std::iter::once(Name::new(stem)).chain(numbered).find(|&name| table.get(name).is_none())?;
    let bytes = [text.as_bytes(), &[0]].concat();
    let ty = types::array(Type::I8, bytes.len() as u64);
    let mut state = OpState { location, ..OpState::new(&llvm::Global) };
    state.set(SYMBOL_NAME, Attr::string(name));
    state.set("global_type", Attr::of_type(ty));
    state.set("constant", Attr::UNIT);
    state.set("linkage", Linkage::Private.into());
    state.set("value", Attr::dense_from_bytes(Type::tensor(&[bytes.len() as i64], Type::I8), &bytes));
    drop(table);
    add(module, state, None).map(|_| (name, ty))
}
