//! Creating named ops, and asking what one would compute before it exists.

use passlab_ir::{
    AffineMap, Attr, Block, Body, NamedAttr, OpDef, OpId, PropertyKind, Rewriter, Traits, Type, Types, Value, ValueId,
};

use super::{Contract, Elementwise, Formula, Named, implied_body};
use crate::linalg::attrs::maps_attr;
use crate::linalg::{Broadcast, ElementwiseKind, MEMOIZED_MAPS, Transpose, TypeFn, Yield};

/// A named op that is yet to be made.
pub struct NamedOp {
    pub def: &'static OpDef,
    pub inputs: Vec<ValueId>,
    pub init: ValueId,
    pub properties: Vec<NamedAttr>,
}

/// The function that an elementwise named op applies.
pub fn elementwise_kind(def: &OpDef) -> Option<ElementwiseKind> {
    match def.interface::<Named>()?.formula {
        Formula::Apply(kind) => Some(kind),
        _ => None,
    }
}

/// Whether an op slides a window over its first operand.
pub fn is_windowed(def: &OpDef) -> bool {
    def.interface::<Named>().is_some_and(|named| named.layout.contains(|letter: char| letter.is_ascii_uppercase()))
}

impl NamedOp {
    pub fn new(def: &'static OpDef, inputs: &[ValueId], init: ValueId) -> Self {
        Self { def, inputs: inputs.to_vec(), init, properties: Vec::new() }
    }

    pub fn transpose(input: ValueId, init: ValueId, permutation: &[i64]) -> Self {
        Self::new(&Transpose, &[input], init)
            .with(&Transpose::key().permutation(), Attr::int_array(Type::I64, permutation))
    }

    pub fn broadcast(input: ValueId, init: ValueId, dimensions: &[i64]) -> Self {
        Self::new(&Broadcast, &[input], init)
            .with(&Broadcast::key().dimensions(), Attr::int_array(Type::I64, dimensions))
    }

    pub fn with(mut self, name: &str, value: Attr) -> Self {
        self.properties.push(NamedAttr::new(name, value));
        self
    }

    pub fn with_maps(self, maps: &[AffineMap]) -> Self {
        self.with("indexing_maps", maps_attr(maps))
    }

    fn property(&self, name: &str) -> Option<Attr> {
        self.properties.iter().find(|entry| entry.name.as_str() == name).map(|entry| entry.value)
    }

    fn types(&self, body: &Body) -> Types {
        self.inputs.iter().chain([&self.init]).map(|&operand| body.value(operand).ty()).collect()
    }

    fn formula(&self) -> Formula {
        let kind = self.property(&Elementwise::key().kind()).and_then(ElementwiseKind::read);
        match (self.def.interface::<Named>(), kind) {
            (Some(named), _) => named.formula,
            (None, Some(kind)) => Formula::Apply(kind),
            (None, None) if self.def == &Contract => Formula::MultiplyAdd,
            (None, None) => Formula::Forward,
        }
    }

    fn cast(&self) -> TypeFn {
        self.property("cast").and_then(TypeFn::read).unwrap_or(TypeFn::Signed)
    }

    /// The maps that the op's name and properties stand for.
    pub fn usual_maps(&self, body: &Body) -> Option<Vec<AffineMap>> {
        Some(self.def.interface::<Named>()?.maps(self.def, &|name| self.property(name), &self.types(body)))
    }

    /// Whether the op's body would give what this one does, but for the order of commutative operands, and flags.
    pub fn computes_same_as(&self, payload: Block<'_>) -> bool {
        let types = self.types(payload.body());
        let mut scratch = Body::default();
        let region = (self.formula().inputs() == self.inputs.len())
            .then(|| implied_body(&mut scratch, self.formula(), &types, self.cast()).ok());
        let own = region.flatten().and_then(|region| scratch.region(region).entry());
        let ends = own.and_then(Block::last_op).zip(payload.last_op()).filter(|(_, end)| end.is(&Yield));
        payload.ops().all(|op| op.is_effect_free())
            && ends.is_some_and(|(own, other)| is_same_expression(own.operand(0), other.operand(0), payload))
    }

    /// `None`, with nothing created, if the op does not take such elements.
    pub fn create(&self, rewriter: &mut Rewriter<'_>) -> Option<OpId> {
        let types = self.types(rewriter);
        let region = implied_body(rewriter.silently(), self.formula(), &types, self.cast()).ok()?;
        let results = types.last().copied().filter(|ty| ty.is_tensor());
        let has_layout = self.def.interface::<Named>().is_some_and(|named| !named.layout.is_empty());
        let maps = self.usual_maps(rewriter).filter(|_| has_layout).map(|maps| maps_attr(&maps));
        let listed = if self.def.property_index("indexing_maps").is_some() { "indexing_maps" } else { MEMOIZED_MAPS };
        let builder = rewriter.build(self.def).operands(&self.inputs).operand(self.init).results(results.as_slice());
        Some(builder.attr(listed, maps).attrs(&self.properties).region(region).finish())
    }

    /// The result of an op on tensors.
    pub fn create_value(&self, rewriter: &mut Rewriter<'_>) -> Option<ValueId> {
        self.create(rewriter).map(|op| rewriter.op(op).result(0).id())
    }
}

/// `own` is a value of an implied body, whose depth bounds the recursion.
fn is_same_expression(own: Value<'_>, other: Value<'_>, payload: Block<'_>) -> bool {
    let Some((own_op, other_op)) = own.defining_op().zip(other.defining_op()) else {
        return own.defining_op().is_none() && other.argument_of() == Some(payload) && own.index() == other.index();
    };
    let is_same = |(own, other)| is_same_expression(own, other, payload);
    own_op.is(other_op.def())
        && own.ty() == other.ty()
        && own_op.constant() == other_op.constant()
        && (own_op.operands().zip(other_op.operands()).all(is_same)
            || (own_op.has(Traits::COMMUTATIVE) && own_op.operands().rev().zip(other_op.operands()).all(is_same)))
}
