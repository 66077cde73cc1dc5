//! The twin of a function that has `llvm.emit_c_interface`.
//!
//! The twin takes each memref as the address of its descriptor, and gives a struct through a first, extra address. If
//! the function has a body, the twin calls it; if not, it calls the twin, which is for C code to define.

use crate::llvm::{self, Linkage, types};
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::{Attr, OpState, Position, Rewriter, SYMBOL_VISIBILITY, Type, Types, ValueId, ValueIds};

use crate::passes::to_llvm::emitter::{Emitter, emitter};
use crate::passes::to_llvm::{Lowering, symbols};

struct Twin {
    name: String,
    /// The function's inputs before it was lowered.
    inputs: &'static [Type],
    result: Option<Type>,
    returns_through_address: bool,
}

/// `old` is the `func.func` that the root of the body was, and `groups` what each of its inputs became.
pub(super) fn add(lowering: &mut Lowering<'_>, old: &OpState, groups: &[Types]) -> Option<()> {
    let function = lowering.root();
    let convention = *lowering.types;
    let name = function.symbol_name()?;
    let is_declaration = function.region(0).is_empty();
    let (inputs, results) = old.get("function_type")?.as_type()?.signature()?;
    let result = convention.returned(results)?;
    let returns_through_address = result.is_some_and(|ty| types::Struct::of(ty).is_some());
    let twin = Twin { name: format!("_mlir_ciface_{name}"), inputs, result, returns_through_address };

    let extra = returns_through_address.then(|| types::pointer(0));
    let taken = inputs.iter().map(|&ty| if ty.is_memref() { Some(types::pointer(0)) } else { convention.of(ty) });
    let arguments: Types = extra.map(Some).into_iter().chain(taken).collect::<Option<_>>()?;
    let mut state =
        OpState { location: old.location, ..symbols::function(&twin.name, &arguments, twin.direct_result()) };
    function.attributes().iter().for_each(|entry| state.set(&entry.name, entry.value));
    function.attr(SYMBOL_VISIBILITY).inspect(|&visibility| state.set(SYMBOL_VISIBILITY, visibility));
    if let Some(entries) = old.get(ARGUMENT_ATTRIBUTES).and_then(Attr::as_array) {
        state
            .set(ARGUMENT_ATTRIBUTES, Attr::array(&[extra.map(|_| Attr::dictionary([])).as_slice(), entries].concat()));
    }
    old.get(RESULT_ATTRIBUTES).filter(|_| extra.is_none()).inspect(|&entries| state.set(RESULT_ATTRIBUTES, entries));

    let mut module = lowering.module()?;
    let added = module.add(state, Position::After(module.find(name)?.id()));
    if is_declaration {
        let root = lowering.root().id();
        lowering.set_property(root, llvm::Func::key().linkage(), Linkage::Private);
        return twin.call(&mut emitter(lowering), groups);
    }
    twin.define(&mut Emitter::new(&mut Rewriter::new(module.body().enter(added).0), convention), &name, &arguments)
}

/// Gives the root a block, and goes into it.
fn start_body(emit: &mut Emitter<'_, '_>, arguments: &[Type]) -> ValueIds {
    let root = emit.root().id();
    let region = emit.root().region(0).id();
    let block = emit.locate_at(root).create_block(region, None, arguments);
    emit.go_to(Position::End(block)).block(block).arguments().ids()
}

impl Twin {
    fn direct_result(&self) -> Option<Type> {
        self.result.filter(|_| !self.returns_through_address)
    }

    fn define(&self, emit: &mut Emitter<'_, '_>, function: &str, arguments: &[Type]) -> Option<()> {
        let arguments = start_body(emit, arguments);
        let mut passed = ValueIds::new();
        for (&argument, &ty) in arguments[usize::from(self.returns_through_address)..].iter().zip(self.inputs) {
            let descriptor = ty.is_memref().then(|| Some(emit.load(argument, emit.types.of(ty)?))).flatten();
            passed.extend(descriptor.map_or_else(|| [argument][..].into(), |descriptor| emit.unpack(ty, descriptor)));
        }
        let mut result = emit.call(function, &passed, self.result);
        result.take_if(|_| self.returns_through_address).inspect(|&result| emit.store(result, arguments[0]));
        llvm::Return::builder(emit).arg(result).create();
        Some(())
    }

    fn call(&self, emit: &mut Emitter<'_, '_>, groups: &[Types]) -> Option<()> {
        let arguments = start_body(emit, &groups.concat());
        let slot = self.result.filter(|_| self.returns_through_address).map(|ty| {
            let one = emit.index(1);
            emit.alloca(ty, one)
        });
        let (mut passed, mut rest): (Vec<ValueId>, _) = (slot.into_iter().collect(), &arguments[..]);
        for (&ty, group) in self.inputs.iter().zip(groups) {
            let pieces = rest.split_off(..group.len())?;
            let descriptor = ty.is_memref().then(|| emit.pack(ty, pieces)).flatten();
            passed.push(descriptor.map_or(pieces[0], |descriptor| emit.spill(descriptor)));
        }
        let direct = emit.call(&self.name, &passed, self.direct_result());
        let result = slot.zip(self.result).map(|(slot, ty)| emit.load(slot, ty)).or(direct);
        llvm::Return::builder(emit).arg(result).create();
        Some(())
    }
}
