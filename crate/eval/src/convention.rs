//! Calls a function by the type that it had before passes changed how it takes and gives its values.
//!
//! A tensor may have become a memref, and a memref the fields of its descriptor or a bare pointer. Several results may
//! have become one struct. A result may have become one more argument, or have been dropped because it is an argument.
//! The function's type tells which; an earlier call tells the shapes of such results, and which argument each one is.

use passlab_ir::{Op, Type, TypeKind};
use passlab_llvm::llvm::types::{Struct, is_pointer};

use crate::machine::{Lifetime, Machine, Ran, Stop, Val};
use crate::meanings::calls::signature_of;
use crate::meanings::casts::{descriptor, flattened};
use crate::{Datum, Returned};

/// The types of a function's arguments and results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub arguments: Vec<Type>,
    pub results: Vec<Type>,
}

impl Signature {
    pub fn of(function: Op<'_>) -> Self {
        let (arguments, results) = signature_of(function).unwrap_or_default();
        let running = |types: Vec<Type>| types.into_iter().map(RunsAs::of).collect();
        Self { arguments: running(arguments), results: running(results) }
    }
}

/// An interface of a dialect's type: the builtin type whose values stand for its own in a running program.
pub struct RunsAs(pub fn(Type) -> Option<Type>);

impl RunsAs {
    /// The type that stands for `ty`, which is `ty` unless it has this interface.
    pub fn of(ty: Type) -> Type {
        let TypeKind::Dialect { def, .. } = ty.kind() else { return ty };
        def.interface::<Self>().and_then(|model| model.0(ty)).unwrap_or(ty)
    }
}

pub(crate) fn is_array(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

/// The memref type that stands for a tensor's or a memref's.
fn as_memref(ty: Type) -> Type {
    match ty.shape() {
        _ if !ty.is_tensor() => ty,
        Some(shape) => Type::memref(shape, ty.element_or_self(), None, None),
        None => Type::unranked_memref(ty.element_or_self(), None),
    }
}

fn unknown_convention() -> Stop {
    Stop::unsupported("the function's type has changed in a way that passlab cannot follow")
}

fn fields_in(ty: Type) -> usize {
    if is_array(ty) { ty.rank().map_or(2, |rank| 3 + 2 * rank) } else { 1 }
}

/// A call that is ready to be made.
pub(crate) struct Call<'c> {
    wanted: &'c Signature,
    actual: Signature,
    /// The actual arguments.
    pub values: Vec<Val>,
    /// The memref behind each wanted argument that has one.
    buffers: Vec<Option<Val>>,
    /// For each wanted result, where it is to be found.
    sources: Vec<Source>,
}

enum Source {
    Result,
    Argument(usize),
    Buffer(Val),
}

impl<'c> Call<'c> {
    pub fn new(
        machine: &mut Machine<'_>,
        function: Op<'_>,
        wanted: &'c Signature,
        arguments: &[Datum],
        earlier: Option<&Returned>,
    ) -> Ran<Self> {
        if arguments.len() != wanted.arguments.len() {
            let counts =
                format_args!("the function takes {} arguments, and got {}", wanted.arguments.len(), arguments.len());
            return Err(Stop::unsupported(counts));
        }
        let actual = Signature::of(function);
        let has_descriptors = actual.arguments.len() >= wanted.arguments.iter().copied().map(fields_in).sum();
        let mut call = Self { wanted, actual, values: Vec::new(), buffers: Vec::new(), sources: Vec::new() };
        for (datum, &ty) in arguments.iter().zip(&wanted.arguments) {
            let buffer = call.pass(machine, datum, ty, has_descriptors)?;
            call.buffers.push(buffer);
        }
        for (at, &ty) in wanted.results.iter().enumerate() {
            let known = earlier.filter(|_| is_array(ty));
            let argument = known.and_then(|known| known.same_as_argument[at]);
            let source = match (known, argument) {
                (Some(known), _)
                    if call.values.len() < call.actual.arguments.len()
                        && !(argument.is_some() && known.has_dropped) =>
                {
                    let result = &known.results[at];
                    let unset = Datum::Array {
                        shape: result.shape().into(),
                        elements: vec![Datum::Poison; result.elements().len()],
                    };
                    Source::Buffer(call.pass(machine, &unset, ty, has_descriptors)?.ok_or_else(unknown_convention)?)
                }
                (_, Some(argument)) if call.result_types().len() < wanted.results.len() => Source::Argument(argument),
                _ => Source::Result,
            };
            call.sources.push(source);
        }
        let direct = call.sources.iter().filter(|source| matches!(source, Source::Result)).count();
        let is_whole = call.values.len() == call.actual.arguments.len() && direct == call.result_types().len();
        if is_whole { Ok(call) } else { Err(unknown_convention()) }
    }

    /// The struct that holds several results, if there is one.
    fn packed_results(&self) -> Option<Vec<Type>> {
        let [only] = self.actual.results[..] else { return None };
        let fields: Vec<_> = Struct::of(only).filter(|_| self.wanted.results.len() > 1)?.fields().into_iter().collect();
        let is_descriptor =
            fields.first().is_some_and(|&first| is_pointer(first)) && fields.len() != self.wanted.results.len();
        (!is_descriptor).then_some(fields)
    }

    fn result_types(&self) -> Vec<Type> {
        self.packed_results().unwrap_or_else(|| self.actual.results.clone())
    }

    /// Appends the actual arguments that stand for one, and gives its buffer.
    fn pass(&mut self, machine: &mut Machine<'_>, datum: &Datum, ty: Type, has_descriptors: bool) -> Ran<Option<Val>> {
        let &actual = self.actual.arguments.get(self.values.len()).ok_or_else(unknown_convention)?;
        if !is_array(ty) {
            let value = machine.import(datum, ty)?;
            let converted = machine.convert(value.clone(), ty, actual)?;
            if ty.is_index() && machine.convert(converted.clone(), actual, ty)? != value {
                return Err(crate::transfer::misfit(datum, actual));
            }
            self.values.push(converted);
            return Ok(None);
        }
        let form = if is_array(actual) { actual } else { as_memref(ty) };
        let value = machine.import(datum, form)?;
        match &value {
            _ if is_array(actual) => self.values.push(value.clone()),
            Val::Memref(memref) if !has_descriptors => self.values.push(Val::Bits(memref.aligned)),
            Val::Memref(memref) if ty.rank().is_some() => flattened(&descriptor(memref), &mut self.values),
            Val::Memref(memref) => {
                let storage = machine.storage(crate::meanings::casts::descriptor_type(memref.sizes.len()))?;
                let address = machine.memory.allocate(storage.size, Lifetime::Static, None)?;
                machine.memory.store(address, &storage, &descriptor(memref))?;
                self.values.extend([Val::of_index(memref.sizes.len() as i64), Val::Bits(address)]);
            }
            _ => return Err(unknown_convention()),
        }
        Ok(form.is_memref().then_some(value))
    }

    /// What the caller gets, and the addresses of the buffers that are the caller's to free.
    pub fn finish(self, machine: &mut Machine<'_>, mut given: Vec<Val>) -> Ran<(Returned, Vec<u64>)> {
        if self.packed_results().is_some() {
            given = (0..self.result_types().len()).map(|at| given[0].part(at)).collect();
        }
        let mut given = given.into_iter().zip(self.result_types());
        let mut returned = Returned::default();
        let mut kept = Vec::new();
        for (source, &ty) in self.sources.iter().zip(&self.wanted.results) {
            let value = match source {
                Source::Buffer(buffer) => buffer.clone(),
                &Source::Argument(at) => self.buffers[at].clone().ok_or_else(unknown_convention)?,
                Source::Result => {
                    let (value, actual) = given.next().ok_or_else(unknown_convention)?;
                    if is_array(actual) { value } else { machine.convert(value, actual, as_memref(ty))? }
                }
            };
            match &value {
                Val::Memref(memref) => kept.push(memref.aligned),
                &Val::Bits(address) if is_pointer(ty) => kept.push(address),
                _ => {}
            }
            returned.has_dropped |= matches!(source, Source::Argument(_));
            returned.same_as_argument.push(self.buffers.iter().position(|buffer| buffer.as_ref() == Some(&value)));
            returned.results.push(machine.export(&value, ty)?);
        }
        for (buffer, &ty) in self.buffers.iter().zip(&self.wanted.arguments) {
            let visible = buffer.as_ref().filter(|_| ty.is_memref());
            returned.buffers.push(visible.map(|buffer| machine.export(buffer, ty)).transpose()?);
        }
        Ok((returned, kept))
    }
}
