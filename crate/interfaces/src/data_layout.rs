//! How the target lays out types in memory, as the ops around a place say.
//!
//! A layout is a list of entries. The key of each is a type, such as `i64` or `index`, or the name of a setting. What no
//! entry covers has MLIR's default.

use passlab_ir::{Additions, Attr, NamedAttr, Op, Type, TypeDef, TypeKind};

pub const ENDIANNESS: &str = "dlti.endianness";
pub const STACK_ALIGNMENT: &str = "dlti.stack_alignment";

/// An interface of a symbol table that may state a layout for all that it holds.
pub struct LayoutScope {
    /// Given the op's discardable attributes: each key, followed by its value.
    pub entries: fn(&'static [NamedAttr]) -> &'static [Attr],
}

/// The layout of one of a dialect's types.
pub struct TypeLayout {
    pub def: &'static TypeDef,
    pub footprint: fn(&DataLayout, Type) -> Option<Footprint>,
    /// Checks an entry that has such a type for its key.
    pub check_entry: fn(key: Type, value: Attr) -> Result<(), String>,
}

static TYPE_LAYOUTS: Additions<&TypeLayout> = Additions::empty();

impl TypeLayout {
    /// Makes it known for the life of the process. The first model of a type stays.
    pub fn attach(&'static self) {
        TYPE_LAYOUTS.add(self, |known| known.def == self.def);
    }

    pub fn of(ty: Type) -> Option<&'static Self> {
        TYPE_LAYOUTS.iter().find(|model| ty.parameters_of(model.def).is_some())
    }
}

/// Both are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub size: u64,
    /// What the ABI demands. It is not zero.
    pub alignment: u64,
}

impl Footprint {
    /// For an alignment that an entry states.
    pub fn aligned_to_bits(size: u64, bits: u64) -> Self {
        Self { size, alignment: (bits / 8).max(1) }
    }

    /// How far apart the elements of an array of it are.
    pub fn stride(self) -> Option<u64> {
        self.size.checked_next_multiple_of(self.alignment)
    }
}

/// The numbers of an entry such as `dense<[32, 64]> : vector<2xi64>`. No entry has more than four.
pub fn numbers_in(value: Attr) -> Option<Vec<u64>> {
    let dense = value.as_dense().filter(|dense| dense.ty().element() == Some(Type::I64) && dense.count() <= 4)?;
    (0..dense.count() as usize).map(|index| dense.int(index).to_u64()).collect()
}

#[derive(Clone, Default)]
pub struct DataLayout {
    /// Innermost first.
    scopes: Vec<&'static [Attr]>,
    only_listed_integers: bool,
}

impl DataLayout {
    /// The layout in force at an op. Ops outside its body count while a pass or a driver is at work.
    pub fn at(op: Op<'_>) -> Self {
        let scopes = op.surroundings().filter_map(|(def, all)| Some((def.interface::<LayoutScope>()?.entries)(all)));
        Self { scopes: scopes.filter(|entries| !entries.is_empty()).collect(), only_listed_integers: false }
    }

    /// The layout as mlir-opt reads it, which aligns even an `i8` like an `i64` if only that is listed. LLVM does not.
    pub fn with_only_listed_integers(&self) -> Self {
        Self { only_listed_integers: true, ..self.clone() }
    }

    /// An entry hides those after it that have the same key.
    pub fn entries(&self) -> impl Iterator<Item = (Attr, Attr)> {
        self.scopes.iter().flat_map(|scope| scope.chunks_exact(2)).map(|entry| (entry[0], entry[1]))
    }

    pub fn of_type(&self, ty: Type) -> Option<Attr> {
        self.entries().find(|(key, _)| key.as_type() == Some(ty)).map(|(_, value)| value)
    }

    pub fn setting(&self, name: &str) -> Option<Attr> {
        self.entries().find(|(key, _)| key.as_string().is_some_and(|key| *key == *name)).map(|(_, value)| value)
    }

    pub fn is_big_endian(&self) -> bool {
        self.setting(ENDIANNESS).and_then(Attr::as_string).is_some_and(|order| *order == *"big")
    }

    /// In bytes.
    pub fn stack_alignment(&self) -> Option<u64> {
        Some(self.setting(STACK_ALIGNMENT)?.as_int()?.to_u64()? / 8).filter(|&bytes| bytes > 0)
    }

    pub fn index_width(&self) -> u64 {
        let stated = self.of_type(Type::INDEX).and_then(Attr::as_int);
        stated.map_or(Type::INDEX_WIDTH.into(), |width| width.to_u64().unwrap_or(u64::MAX))
    }

    /// `None` for a type that has no size, or too great a one.
    pub fn footprint(&self, ty: Type) -> Option<Footprint> {
        let natural = |size: u64| Some(Footprint { size, alignment: size.checked_next_power_of_two()? });
        match ty.kind() {
            TypeKind::Index => Some(self.of_integer(self.index_width())),
            TypeKind::Integer { width, .. } => Some(self.of_integer(width.into())),
            TypeKind::Float(kind) => {
                let size = kind.width().div_ceil(8).into();
                let stated = self.of_type(ty).and_then(required_bits);
                stated.map(|bits| Footprint::aligned_to_bits(size, bits)).or_else(|| natural(size))
            }
            TypeKind::Complex(part) => {
                let part = self.footprint(part)?;
                Some(Footprint { size: part.stride()?.checked_add(part.size)?, ..part })
            }
            TypeKind::Vector { shape, element, .. } => {
                let (&last, outer) = shape.split_last().unwrap_or((&1, &[]));
                let row =
                    last.unsigned_abs().checked_next_power_of_two()?.checked_mul(self.footprint(element)?.size)?;
                natural(outer.iter().try_fold(row, |size, count| size.checked_mul(count.unsigned_abs()))?)
            }
            _ => (TypeLayout::of(ty)?.footprint)(self, ty),
        }
    }

    pub fn size(&self, ty: Type) -> Option<u64> {
        self.footprint(ty).map(|footprint| footprint.size)
    }

    /// An integer is aligned like the narrowest listed one that holds it, or else like the widest. As in LLVM, the usual
    /// widths count as listed with their default alignments.
    fn of_integer(&self, width: u64) -> Footprint {
        let size = width.div_ceil(8);
        let listed = self
            .entries()
            .filter_map(|(key, value)| Some((u64::from(key.as_type().filter(|ty| ty.is_integer())?.width()?), value)));
        let mut listed = listed.filter_map(|(width, value)| Some((width, required_bits(value)?))).peekable();
        if listed.peek().is_none() {
            return Footprint { size, alignment: if width < 64 { size.next_power_of_two() } else { 4 } };
        }
        let usual = [(8, 8), (16, 16), (32, 32), (64, 32)].into_iter().filter(|_| !self.only_listed_integers);
        let nearest = listed.chain(usual).min_by_key(|&(listed, _)| (listed < width, listed.abs_diff(width)));
        Footprint::aligned_to_bits(size, nearest.map_or(0, |(_, bits)| bits))
    }
}

fn required_bits(value: Attr) -> Option<u64> {
    numbers_in(value)?.first().copied()
}
