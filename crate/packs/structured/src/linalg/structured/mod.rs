//! What all structured ops share: inputs, inits, an indexing map for each, and a body that works on scalars.

pub(super) mod rules;
pub(super) mod syntax;
pub(super) mod verify;

use passlab_ir::{AffineMap, Block, DYNAMIC, Effect, EffectKind, Effects, Op, OpDef, Type, Value, Values, View};

use super::IteratorType;

/// The interface of a structured op. Its functions may assume that the op's own verifier has passed.
pub(super) struct Structure {
    pub maps: fn(Op<'_>) -> Vec<AffineMap>,
    pub iterators: fn(Op<'_>) -> Vec<IteratorType>,
}

impl Structure {
    /// For an op that reduces along exactly the loops that do not index its last operand.
    pub const fn of_maps(maps: fn(Op<'_>) -> Vec<AffineMap>) -> Self {
        let iterators = |op: Op<'_>| {
            let output = Structured { op }.maps().pop().unwrap_or_default();
            let used = output.used_inputs().into_iter().take(output.dims as usize);
            used.map(|is_used| if is_used { IteratorType::Parallel } else { IteratorType::Reduction }).collect()
        };
        Self { maps, iterators }
    }
}

/// A `linalg.generic`, or any op that stands for one.
#[derive(Clone, Copy)]
pub struct Structured<'a> {
    pub op: Op<'a>,
}

impl<'a> View<'a> for Structured<'a> {
    fn wrap(op: Op<'a>) -> Self {
        Self { op }
    }

    fn matches(def: &OpDef) -> bool {
        def.interface::<Structure>().is_some()
    }
}

impl<'a> std::ops::Deref for Structured<'a> {
    type Target = Op<'a>;

    fn deref(&self) -> &Op<'a> {
        &self.op
    }
}

impl<'a> Structured<'a> {
    fn structure(self) -> &'static Structure {
        self.interface().expect("the op is structured")
    }

    pub fn inputs(self) -> Values<'a> {
        self.operand_group(0)
    }

    pub fn inits(self) -> Values<'a> {
        self.operand_group(1)
    }

    /// For each operand, the map from the loops to its subscripts.
    pub fn maps(self) -> Vec<AffineMap> {
        (self.structure().maps)(self.op)
    }

    pub fn iterators(self) -> Vec<IteratorType> {
        (self.structure().iterators)(self.op)
    }

    /// The block that computes one element of each output.
    pub fn payload(self) -> Block<'a> {
        self.region(0).entry().expect("a verified op has its body")
    }

    pub fn is_on_tensors(self) -> bool {
        self.has_operand(Type::is_tensor) && !self.has_operand(Type::is_memref)
    }

    pub fn is_on_buffers(self) -> bool {
        self.has_operand(Type::is_memref) && !self.has_operand(Type::is_tensor)
    }

    fn has_operand(self, is_wanted: fn(Type) -> bool) -> bool {
        self.operands().map(Value::ty).any(is_wanted)
    }

    /// For each loop, the size of the first operand dimension that it alone indexes, which may be [`DYNAMIC`].
    pub fn static_ranges(self) -> Vec<i64> {
        let maps = self.maps();
        let mut ranges = vec![None; maps.first().map_or(0, |map| map.dims as usize)];
        for (map, operand) in maps.iter().zip(self.operands()) {
            for (subscript, &size) in map.results.iter().zip(shape_of(operand.ty())) {
                if let Some(range) = subscript.as_dim().and_then(|position| ranges.get_mut(position as usize)) {
                    range.get_or_insert(size);
                }
            }
        }
        ranges.into_iter().map(|range| range.unwrap_or(DYNAMIC)).collect()
    }
}

/// The shape of an operand. A vector counts as a scalar.
pub fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| !ty.is_vector()).unwrap_or_default()
}

/// The type of the body's argument for an operand.
pub(super) fn scalar_of(ty: Type) -> Type {
    if ty.is_ranked_memref() || ty.is_ranked_tensor() { ty.element_or_self() } else { ty }
}

/// Whether the results are distinct dimensions.
pub fn is_projected_permutation(map: &AffineMap) -> bool {
    let used = map.used_inputs().into_iter().filter(|&is_used| is_used).count();
    map.symbols == 0 && used == map.results.len() && map.results.iter().all(|result| result.as_dim().is_some())
}

/// An init is read only if the body uses its element.
pub(super) fn effects(op: Structured<'_>) -> Option<Effects<'_>> {
    let mut effects = Effects::new();
    let inputs = op.inputs().len();
    for (index, operand) in op.operands().enumerate().filter(|(_, operand)| operand.ty().is_ranked_memref()) {
        if index < inputs || op.payload().arguments().get(index).is_some_and(|element| !element.is_unused()) {
            effects.push(Effect { kind: EffectKind::Read, on: Some(operand) });
        }
        if index >= inputs {
            effects.push(Effect { kind: EffectKind::Write, on: Some(operand) });
        }
    }
    Some(effects)
}

/// Like `op_families!`, with the keys that every structured op has ahead of the shared ones.
macro_rules! structured_ops {
    ($list:ident; $(each { $($shared:tt)* } $($(#[$($doc:tt)*])+ $view:ident $name:literal $own:tt)*)*) => {
        passlab_ir::op_families! {
            pub(in crate::linalg) $list;
            $(
                each {
                    traits: [OPERAND_SEGMENTS, RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE],
                    terminator: crate::linalg::Yield,
                    effects_of: crate::linalg::structured::effects,
                    speculatable: crate::linalg::Structured::is_on_tensors,
                    verify_regions: crate::linalg::structured::verify::verify,
                    patterns: crate::linalg::structured::rules::PATTERNS,
                    $($shared)*
                }
                $($(#[$($doc)*])+ $view $name $own)*
            )*
        }
    };
}
pub(super) use structured_ops;
