//! Calls, and the addresses of functions.

use passlab_core::func;
use passlab_ir::interfaces::{Call, Callee, Function};
use passlab_ir::{Attr, Op, Type};
use passlab_llvm::llvm;

use super::Table;
use crate::machine::Meaning::Direct;
use crate::machine::{Lifetime, Machine, Ran, Stop, Val};
use crate::{defined_if, runtime};

pub(super) static MEANINGS: Table = &[
    (&func::Call, Direct(call)),
    (&func::CallIndirect, Direct(call)),
    (&llvm::Call, Direct(call)),
    (
        &func::Constant,
        Direct(|machine, op| {
            let function = machine.symbol(Attr::symbol_ref(func::Constant { op }.value()))?;
            let address = machine.function_address(function)?;
            machine.give(op, Val::Bits(address))
        }),
    ),
];

/// The types of a function's arguments and results.
pub fn signature_of(function: Op<'_>) -> Option<(Vec<Type>, Vec<Type>)> {
    Some((function.interface::<Function>()?.signature)(function))
}

pub fn has_body(function: Op<'_>) -> bool {
    function.interface::<Function>().is_some() && !function.contents().region(0).is_empty()
}

impl<'a> Machine<'a> {
    pub fn symbol(&self, reference: Attr) -> Ran<Op<'a>> {
        let device = self.thread.as_ref().and_then(|thread| self.symbols.nested(thread.module?));
        device
            .unwrap_or(&self.symbols)
            .resolve(reference)
            .ok_or_else(|| Stop::unsupported(format_args!("the module has no {reference}")))
    }

    pub fn function_address(&mut self, function: Op<'a>) -> Ran<u64> {
        if let Some(&known) = self.addresses.get(&function.reference()) {
            return Ok(known);
        }
        let address = self.memory.allocate(0, Lifetime::Function(self.functions.len() as u32), None)?;
        self.functions.push(function);
        self.addresses.insert(function.reference(), address);
        Ok(address)
    }

    fn function_at(&self, address: u64) -> Ran<Op<'a>> {
        match self.memory.starting_at(address) {
            Some((Lifetime::Function(number), _)) => Ok(self.functions[number as usize]),
            _ => Err(Stop::undefined("a call through a pointer to no function")),
        }
    }

    /// The callee gets a copy of what an `llvm.byval` argument points to.
    fn copy_by_value(&mut self, function: Op<'a>, arguments: &mut [Val]) -> Ran {
        for (at, argument) in arguments.iter_mut().enumerate() {
            let attributes =
                passlab_core::function::attributes_at(function, passlab_ir::interfaces::ARGUMENT_ATTRIBUTES, at);
            let pointee =
                attributes.iter().find(|entry| entry.name.as_str() == "llvm.byval").and_then(|it| it.value.as_type());
            if let Some((ty, address)) = pointee.zip(argument.bits()) {
                let size = self.storage(ty)?.size;
                let copy = self.memory.allocate(size, Lifetime::Stack, None)?;
                self.memory.copy(copy, address, size)?;
                *argument = Val::Bits(copy);
            }
        }
        Ok(())
    }
}

fn call<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let interface = op.interface::<Call>().expect("the op is a call");
    let passed = op.operands().slice((interface.arguments)(op));
    let function = match (interface.callee)(op) {
        Callee::Symbol(reference) => machine.symbol(reference)?,
        Callee::Value(pointer) => {
            let function = machine.function_at(machine.bits(pointer.id())?)?;
            let counts = signature_of(function).map(|(inputs, results)| (inputs.len(), results.len()));
            defined_if!(
                !has_body(function) || counts == Some((passed.len(), op.results().len())),
                "the function has another type"
            );
            function
        }
    };
    let mut arguments = machine.take_all(passed.clone(), op);
    if !has_body(function) {
        let name = function.symbol_name().map_or("", |name| name.as_str());
        let result =
            runtime::call(machine, &runtime::Request { name, op, arguments: &arguments, types: &passed.types() })?;
        return machine.give_all(op, result);
    }
    let height = machine.memory.stack_height();
    machine.copy_by_value(function, &mut arguments)?;
    let results = machine.call(function, arguments)?;
    machine.memory.unwind(height);
    machine.give_all(op, results)
}
