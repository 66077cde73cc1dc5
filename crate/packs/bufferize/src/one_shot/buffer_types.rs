//! The type that a tensor's buffer will have, worked out ahead of the rewrite that makes it.

use passlab_ir::{Attr, DYNAMIC, MAX_NESTING, Op, Type, Value, ValueId};
use rustc_hash::FxHashMap;

use super::{Facts, Functions, LayoutChoice, Options};
use crate::bufferizable::{Outcome, owner_of, value_of};

/// A buffer for a tensor or memref of this shape, laid out row by row.
pub fn identity_layout(like: Type, space: Option<Attr>) -> Type {
    with_layout(like, None, space)
}

/// A buffer for a tensor or memref of this shape, to which any strided one can be cast.
pub fn dynamic_layout(like: Type, space: Option<Attr>) -> Type {
    with_layout(like, like.rank().map(|rank| Attr::strided(&vec![DYNAMIC; rank], DYNAMIC)), space)
}

fn with_layout(like: Type, layout: Option<Attr>, space: Option<Attr>) -> Type {
    match like.shape() {
        Some(shape) => Type::memref(shape, like.element_or_self(), layout, space),
        None => Type::unranked_memref(like.element_or_self(), space),
    }
}

/// Answers hold until the IR changes.
pub struct BufferTypes<'t> {
    pub options: &'t Options,
    pub functions: &'t Functions,
    known: FxHashMap<ValueId, Type>,
    /// The loop-carried values whose type is being found, each with the type that it is taken to have meanwhile.
    assumed: Vec<(ValueId, Option<Type>)>,
    /// Layouts do not matter, so a loop is not followed round.
    is_for_spaces: bool,
    depth: usize,
}

impl<'t> BufferTypes<'t> {
    pub fn new(options: &'t Options, functions: &'t Functions) -> Self {
        Self { options, functions, known: FxHashMap::default(), assumed: Vec::new(), is_for_spaces: false, depth: 0 }
    }

    /// Gives types of which only the memory spaces can be relied on. Those still hold after copies are inserted.
    pub fn for_memory_spaces(options: &'t Options, functions: &'t Functions) -> Self {
        Self { is_for_spaces: true, ..Self::new(options, functions) }
    }

    /// A value that is no tensor keeps its type.
    pub fn of(&mut self, start: Value<'_>) -> Outcome<Type> {
        let mut value = start;
        let ty = loop {
            if let Some(&ty) = self.known.get(&value.id()) {
                break ty;
            }
            if !value.ty().is_tensor() {
                return Ok(value.ty());
            }
            let model = self.options.model(owner_of(value));
            if let Some(buffer_type) = model.and_then(|model| model.buffer_type) {
                break self.ask(value, buffer_type)?;
            }
            match model.and_then(|_| self.equivalent_source(value)).filter(|&source| source != start) {
                Some(source) => value = source,
                None => break self.unknown(value)?,
            }
        };
        self.known.insert(start.id(), ty);
        Ok(ty)
    }

    pub fn memory_space_of(&mut self, value: Value<'_>) -> Outcome<Option<Attr>> {
        Ok(self.of(value)?.memory_space())
    }

    fn ask(
        &mut self,
        value: Value<'_>,
        buffer_type: fn(Value<'_>, &mut BufferTypes<'_>) -> Outcome<Type>,
    ) -> Outcome<Type> {
        // The layout that fits any buffer ends a chain of views that is too long for the stack.
        if self.depth == 2 * MAX_NESTING {
            return Ok(dynamic_layout(value.ty(), self.options.memory_space(owner_of(value), value.ty())?));
        }
        self.depth += 1;
        let ty = buffer_type(value, self);
        self.depth -= 1;
        ty
    }

    fn equivalent_source<'a>(&self, value: Value<'a>) -> Option<Value<'a>> {
        let facts = Facts { options: self.options, functions: self.functions, decisions: None };
        facts.sources(value).first().filter(|source| source.is_equivalent).map(|source| value_of(source.end))
    }

    /// The type for a tensor of whose buffer nothing is known.
    pub fn unknown(&self, value: Value<'_>) -> Outcome<Type> {
        let space = self.options.memory_space(owner_of(value), value.ty())?;
        Ok(match self.options.unknown_layout {
            LayoutChoice::Identity => identity_layout(value.ty(), space),
            _ => dynamic_layout(value.ty(), space),
        })
    }

    /// A type to which the buffers of all the choices can be cast. `mismatch` is the error if there is none.
    pub fn common<'a>(
        &mut self,
        op: Op<'_>,
        choices: impl Iterator<Item = Value<'a>>,
        mismatch: &str,
    ) -> Outcome<Type> {
        let mut common = None;
        for choice in choices {
            let ty = self.of(choice)?;
            common = Some(common.map_or(Ok(ty), |other| join(op, other, ty, mismatch))?);
        }
        common.ok_or_else(|| op.error("could not infer buffer type of block argument"))
    }

    /// The type of a block argument that takes each of `incoming`, of which all but the first may depend on itself.
    pub fn carried(&mut self, argument: Value<'_>, incoming: &[Value<'_>], mismatch: &str) -> Outcome<Type> {
        let op = owner_of(argument);
        if let Some(place) = self.assumed.iter().rposition(|(value, _)| *value == argument.id()) {
            // A search for its first value that comes back to it can only get further if more is assumed by now.
            match self.assumed[place].1 {
                Some(ty) => return Ok(ty),
                None if self.assumed[place..].iter().any(|(_, ty)| ty.is_some()) => {}
                None => return Err(op.error("could not infer buffer type of block argument")),
            }
        }
        let place = self.assumed.len();
        self.assumed.push((argument.id(), None));
        let ty = self.join_incoming(place, op, incoming, mismatch);
        self.assumed.truncate(place);
        ty
    }

    fn join_incoming(&mut self, place: usize, op: Op<'_>, incoming: &[Value<'_>], mismatch: &str) -> Outcome<Type> {
        let mut ty = self.common(op, incoming.iter().copied().take(1), mismatch)?;
        if self.is_for_spaces {
            return Ok(ty);
        }
        // What is found under the assumption is forgotten with it.
        let certain = std::mem::take(&mut self.known);
        self.assumed[place].1 = Some(ty);
        for &value in &incoming[1..] {
            ty = join(op, ty, self.of(value)?, mismatch)?;
        }
        self.known = certain;
        Ok(ty)
    }
}

fn join(op: Op<'_>, left: Type, right: Type, mismatch: &str) -> Outcome<Type> {
    match () {
        () if left == right => Ok(left),
        () if left.memory_space() == right.memory_space() => Ok(dynamic_layout(left, left.memory_space())),
        () => Err(op.plain_error(mismatch)),
    }
}
