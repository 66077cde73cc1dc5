//! Finding and adding symbols in the module around the op that is being lowered.

use crate::llvm::{self, Linkage, types};
use passlab_ir::interfaces::Function;
use passlab_ir::{Attr, Name, OpState, Type, require};

use super::Lowering;

pub fn function(name: &str, inputs: &[Type], result: Option<Type>) -> OpState {
    let key = llvm::Func::key;
    OpState::new(&llvm::Func)
        .with(key().sym_name(), Name::new(name))
        .with(key().function_type(), types::function(result, inputs, false))
}

/// Declares a function of the runtime unless the module has it. `None` if the name is taken by something else.
pub fn declare(lowering: &mut Lowering<'_>, name: &str, inputs: &[Type], result: Option<Type>) -> Option<()> {
    let mut module = lowering.module()?;
    let Some(known) = module.find(Name::new(name)) else {
        let location = module.body().root().location();
        module.add(OpState { location, ..function(name, inputs, result) }, module.top()?);
        return Some(());
    };
    let signature = (known.interface::<Function>()?.signature)(known);
    require!(
        signature == (inputs.into(), result.into_iter().collect()),
        "the module declares a function of the runtime with another type"
    );
    Some(())
}

/// Adds a global that holds a C string, and gives its name and type.
pub fn add_string(lowering: &mut Lowering<'_>, stem: &str, text: Name) -> Option<(Name, Type)> {
    let location = lowering.location();
    let mut module = lowering.module()?;
    let name = module.unused_name(Name::new(stem));
    let bytes = [text.as_bytes(), &[0]].concat();
    let ty = types::array(Type::I8, bytes.len() as u64);
    let contents = Attr::dense_from_bytes(Type::tensor(&[bytes.len() as i64], Type::I8), &bytes);
    let key = llvm::Global::key;
    let state = OpState::new(&llvm::Global)
        .with(key().sym_name(), name)
        .with(key().global_type(), ty)
        .with(key().is_constant(), ())
        .with(key().linkage(), Linkage::Private)
        .with(key().value(), contents);
    module.add(OpState { location, ..state }, module.top()?);
    Some((name, ty))
}
