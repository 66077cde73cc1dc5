//! Short ways to build `llvm` ops.

use std::ops::{Deref, DerefMut};

use crate::llvm::{self, Index, IntPredicate, NoWrap, intrinsics, types};
use passlab_ir::{Attr, Name, OpDef, Rewriter, Type, ValueId};

use super::{LlvmTypes, Lowering};

pub struct Emitter<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    pub types: LlvmTypes,
}

impl<'a> Deref for Emitter<'_, 'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        self.rewriter
    }
}

impl DerefMut for Emitter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.rewriter
    }
}

pub fn emitter<'r, 'a>(lowering: &'r mut Lowering<'a>) -> Emitter<'r, 'a> {
    Emitter { types: *lowering.types, rewriter: lowering }
}

impl<'r, 'a> Emitter<'r, 'a> {
    pub fn new(rewriter: &'r mut Rewriter<'a>, types: LlvmTypes) -> Self {
        Self { rewriter, types }
    }

    pub fn type_of(&self, value: ValueId) -> Type {
        self.value(value).ty()
    }

    /// An op with one result of the given type.
    pub fn make(&mut self, def: &'static OpDef, operands: &[ValueId], ty: Type) -> ValueId {
        self.build(def).operands(operands).result(ty).value()
    }

    pub fn binary(&mut self, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.make(def, &[lhs, rhs], self.type_of(lhs))
    }

    pub fn constant(&mut self, value: Attr, ty: Type) -> ValueId {
        llvm::constant(self, value, ty)
    }

    /// An integer, or a vector of them, whose attribute has that same type.
    pub fn integer(&mut self, ty: Type, value: i64) -> ValueId {
        self.constant(Attr::splat(ty, Attr::integer(ty.element_or_self(), value)), ty)
    }

    /// A size, an offset or a stride.
    pub fn index(&mut self, value: i64) -> ValueId {
        self.constant(Attr::index(value), self.types.index)
    }

    pub fn compare(&mut self, predicate: IntPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
        let ty = self.type_of(lhs).with_element(Type::I1);
        llvm::ICmp::builder(self).lhs(lhs).rhs(rhs).predicate(predicate).res(ty).create_value()
    }

    pub fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        self.make(&llvm::Select, &[condition, if_true, if_false], self.type_of(if_true))
    }

    pub fn poison(&mut self, ty: Type) -> ValueId {
        self.make(&llvm::Poison, &[], ty)
    }

    pub fn extract(&mut self, aggregate: ValueId, position: &[i64]) -> ValueId {
        llvm::extract_value(self, aggregate, position)
    }

    pub fn insert(&mut self, aggregate: &mut ValueId, value: ValueId, position: &[i64]) {
        *aggregate = llvm::insert_value(self, *aggregate, value, position);
    }

    /// A struct of these fields.
    pub fn structure(&mut self, ty: Type, fields: &[ValueId]) -> ValueId {
        let mut whole = self.poison(ty);
        (0..).zip(fields).for_each(|(index, &field)| self.insert(&mut whole, field, &[index]));
        whole
    }

    /// The address `count` elements after `base`.
    pub fn advance(&mut self, base: ValueId, element: Type, count: ValueId) -> ValueId {
        llvm::gep(self, element, base, &[Index::Value(count)], NoWrap::NONE)
    }

    pub fn address_of_part(&mut self, base: ValueId, element: Type, path: &[i64]) -> ValueId {
        let indices: Vec<_> = path.iter().map(|&index| Index::Constant(index)).collect();
        llvm::gep(self, element, base, &indices, NoWrap::NONE)
    }

    /// The address of the first character of a global that has this name and type.
    pub fn string_address(&mut self, (name, ty): (Name, Type)) -> ValueId {
        let global = llvm::AddressOf::builder(self).global_name(name).res(types::pointer(0)).create_value();
        self.address_of_part(global, ty, &[0])
    }

    /// How many bytes `count` elements take, or one. LLVM works that out from their address after null.
    pub fn size_in_bytes(&mut self, element: Type, count: Option<ValueId>) -> ValueId {
        let null = self.make(&llvm::Zero, &[], types::pointer(0));
        let end = llvm::gep(self, element, null, &[count.map_or(Index::Constant(1), Index::Value)], NoWrap::NONE);
        self.make(&llvm::PtrToInt, &[end], self.types.index)
    }

    pub fn load(&mut self, address: ValueId, ty: Type) -> ValueId {
        self.make(&llvm::Load, &[address], ty)
    }

    pub fn store(&mut self, value: ValueId, address: ValueId) {
        llvm::Store::builder(self).value(value).addr(address).create();
    }

    pub fn alloca(&mut self, element: Type, count: ValueId) -> ValueId {
        llvm::Alloca::builder(self).size(count).elem_type(element).res(types::pointer(0)).create_value()
    }

    /// Puts a value on the stack, and gives its address.
    pub fn spill(&mut self, value: ValueId) -> ValueId {
        let one = self.index(1);
        let slot = self.alloca(self.type_of(value), one);
        self.store(value, slot);
        slot
    }

    pub fn copy_bytes(&mut self, destination: ValueId, source: ValueId, count: ValueId) {
        intrinsics::Memcpy::builder(self).dst(destination).src(source).len(count).is_volatile(false).create();
    }

    /// Calls a function by name, and gives its result if it has one.
    pub fn call(&mut self, name: &str, arguments: &[ValueId], result: Option<Type>) -> Option<ValueId> {
        let call = llvm::Call::builder(self).callee(Name::new(name)).callee_operands(arguments).output(result).create();
        self.op(call).results().get(0).map(|value| value.id())
    }

    /// The same address in another space, if it is in another.
    pub fn in_space_of(&mut self, address: ValueId, ty: Type) -> ValueId {
        if self.type_of(address) == ty { address } else { self.make(&llvm::AddrSpaceCast, &[address], ty) }
    }
}
