//! The struct that stands for a memref: two pointers, an offset, and an array each of sizes and of strides.
//!
//! An unranked memref is a rank and the address of such a struct.

use crate::llvm::{self, Index, NoWrap, Overflow, OverflowBits, types};
use passlab_core::memref::Layout;
use passlab_ir::{DYNAMIC, PropertyKind, Type, ValueId, ValueIds};

use super::emitter::Emitter;

pub const ALLOCATED: &[i64] = &[0];
pub const ALIGNED: &[i64] = &[1];
pub const OFFSET: &[i64] = &[2];
pub const SIZES: i64 = 3;
pub const STRIDES: i64 = 4;

pub const RANK: &[i64] = &[0];
pub const RANKED: &[i64] = &[1];

/// Each scalar of a descriptor, in the order in which a function takes them.
fn fields(memref: Type) -> Vec<Vec<i64>> {
    let Some(rank) = memref.rank() else { return vec![RANK.into(), RANKED.into()] };
    let dimensions = (0..rank as i64).map(|dimension| vec![SIZES, dimension]);
    let strides = (0..rank as i64).map(|dimension| vec![STRIDES, dimension]);
    [ALLOCATED, ALIGNED, OFFSET].map(Vec::from).into_iter().chain(dimensions).chain(strides).collect()
}

impl Emitter<'_, '_> {
    /// A descriptor with nothing in it.
    pub fn blank_descriptor(&mut self, memref: Type) -> Option<ValueId> {
        Some(self.poison(self.types.of(memref)?))
    }

    pub fn pack(&mut self, memref: Type, values: &[ValueId]) -> Option<ValueId> {
        let mut descriptor = self.blank_descriptor(memref)?;
        let fields = fields(memref);
        let rank = memref.rank().unwrap_or(0);
        let leading = fields.len() - 2 * rank;
        // A size and its stride go in together.
        for index in (0..leading).chain((leading..leading + rank).flat_map(|size| [size, size + rank])) {
            self.insert(&mut descriptor, values[index], &fields[index]);
        }
        Some(descriptor)
    }

    pub fn unpack(&mut self, memref: Type, descriptor: ValueId) -> ValueIds {
        fields(memref).iter().map(|field| self.extract(descriptor, field)).collect()
    }

    pub fn insert_index(&mut self, descriptor: &mut ValueId, value: i64, field: &[i64]) {
        let value = self.index(value);
        self.insert(descriptor, value, field);
    }

    /// The descriptor of a memref whose type tells all but where it is.
    pub fn static_descriptor(&mut self, memref: Type, allocated: ValueId, aligned: ValueId) -> Option<ValueId> {
        let layout = Layout::of(memref)?;
        let shape = memref.shape()?;
        let mut descriptor = self.structure(self.types.of(memref)?, &[allocated, aligned]);
        self.insert_index(&mut descriptor, layout.offset, OFFSET);
        for ((dimension, &size), stride) in (0..).zip(shape).zip(layout.strides) {
            self.insert_index(&mut descriptor, size, &[SIZES, dimension]);
            self.insert_index(&mut descriptor, stride, &[STRIDES, dimension]);
        }
        Some(descriptor)
    }

    /// A number of the layout: a constant if the type tells it, or else the descriptor's field.
    pub fn known_or_field(&mut self, known: i64, descriptor: ValueId, field: &[i64]) -> ValueId {
        if known == DYNAMIC { self.extract(descriptor, field) } else { self.index(known) }
    }

    /// The address of the first element.
    pub fn first_element(&mut self, memref: Type, descriptor: ValueId) -> Option<ValueId> {
        let offset = Layout::of(memref)?.offset;
        let element = self.types.of(memref.element()?)?;
        let aligned = self.extract(descriptor, ALIGNED);
        if offset == 0 {
            return Some(aligned);
        }
        let offset = self.known_or_field(offset, descriptor, OFFSET);
        Some(self.advance(aligned, element, offset))
    }

    /// The address of the element at `indices`. `flags` is what may be assumed of the arithmetic.
    pub fn element_address(
        &mut self,
        memref: Type,
        descriptor: ValueId,
        indices: &[ValueId],
        flags: NoWrap,
    ) -> Option<ValueId> {
        let base = self.first_element(memref, descriptor)?;
        let mut position = None;
        let pick = |wanted: NoWrap, flag| if flags.contains(wanted) { flag } else { Overflow::NONE };
        let overflow = OverflowBits::write(pick(NoWrap::NUSW, Overflow::NSW).union(pick(NoWrap::NUW, Overflow::NUW)));
        let exact = |emit: &mut Self, def, operands: [ValueId; 2]| {
            emit.build(def).operands(&operands).attr("overflowFlags", overflow).value()
        };
        for ((dimension, &index), stride) in (0..).zip(indices).zip(Layout::of(memref)?.strides) {
            let stride = (stride != 1).then(|| self.known_or_field(stride, descriptor, &[STRIDES, dimension]));
            let step = stride.map_or(index, |stride| exact(self, &llvm::Mul, [index, stride]));
            position = Some(position.map_or(step, |sum| exact(self, &llvm::Add, [sum, step])));
        }
        let element = self.types.of(memref.element()?)?;
        Some(position.map_or(base, |position| llvm::gep(self, element, base, &[Index::Value(position)], flags)))
    }

    /// The allocated and the aligned pointer of any memref.
    pub fn data_pointers(&mut self, memref: Type, descriptor: ValueId) -> Option<[ValueId; 2]> {
        if memref.rank().is_some() {
            return Some([ALLOCATED, ALIGNED].map(|field| self.extract(descriptor, field)));
        }
        let ranked = self.extract(descriptor, RANKED);
        let data = self.types.data_pointer(memref)?;
        Some(self.load_pointers(ranked, data))
    }

    /// The two pointers, of type `data`, of the descriptor at this address.
    pub fn load_pointers(&mut self, ranked: ValueId, data: Type) -> [ValueId; 2] {
        let allocated = self.load(ranked, data);
        let aligned = self.address_of_part(ranked, data, ALIGNED);
        [allocated, self.load(aligned, data)]
    }

    /// How many bytes the ranked descriptor behind an unranked one takes.
    pub fn ranked_descriptor_size(&mut self, unranked: ValueId) -> ValueId {
        let index_size = self.types.index.width().unwrap_or(64).div_ceil(8);
        let [one, two, index_size, pointer_size] = [1, 2, index_size.into(), 8].map(|value| self.index(value));
        let pointers = self.binary(&llvm::Mul, two, pointer_size);
        let rank = self.extract(unranked, RANK);
        let lists = self.binary(&llvm::Mul, two, rank);
        let numbers = self.binary(&llvm::Add, lists, one);
        let numbers = self.binary(&llvm::Mul, numbers, index_size);
        self.binary(&llvm::Add, pointers, numbers)
    }

    /// An unranked descriptor, which must not outlive the function.
    pub fn unranked_descriptor(&mut self, rank: ValueId, ranked: ValueId) -> ValueId {
        self.structure(types::structure(&[self.types.index, types::pointer(0)]), &[rank, ranked])
    }
}
