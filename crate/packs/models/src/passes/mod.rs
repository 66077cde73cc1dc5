//! The passes on `tosa`.

mod build;
mod infer_shapes;
mod named;
mod to_arith;
mod to_linalg;
mod to_scf;
mod to_tensor;

pub use infer_shapes::TosaInferShapesPass;
pub use named::TosaToLinalgNamed;
use passlab_core::builtin::UnrealizedCast;
use passlab_ir::{OpDef, OpId, Rewriter, Type, Types, ValueId};
use passlab_pass::{PassContext, PassResult};
use passlab_rewrite::conversion::{Conversion, Converted, Converter, Legality, Mode, TypeConverter};
pub use to_arith::TosaToArithPass;
pub use to_linalg::TosaToLinalg;
pub use to_scf::TosaToSCFPass;
pub use to_tensor::TosaToTensorPass;

/// The lower dialects have no unsigned integers.
struct Signless;

fn signless(ty: Type) -> Type {
    match ty.element_or_self().width().filter(|_| ty.element_or_self().is_unsigned_integer()) {
        Some(width) => ty.with_element(Type::integer(width)),
        None => ty,
    }
}

impl TypeConverter for Signless {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([signless(ty)][..].into())
    }
}

type Lowering<'a> = Converter<'a, Signless>;

/// A conversion in which each op that gets a pattern must go.
struct Lowerings(Conversion<Signless>);

impl Lowerings {
    fn new() -> Self {
        let mut conversion = Conversion::new(Signless, &UnrealizedCast);
        conversion.target.op(&UnrealizedCast, Legality::Legal);
        Self(conversion)
    }

    fn add(
        &mut self,
        root: &'static OpDef,
        name: &'static str,
        lower: fn(&mut Lowering<'_>, OpId) -> Option<Converted>,
    ) {
        self.0.target.op(root, Legality::Illegal);
        self.0.add(root, name, lower);
    }

    /// For a pattern that keeps the types as they are, and gives the op's one result.
    fn add_plain(
        &mut self,
        root: &'static OpDef,
        name: &'static str,
        lower: impl Fn(&mut Rewriter<'_>, OpId) -> Option<ValueId> + 'static,
    ) {
        self.0.target.op(root, Legality::Illegal);
        self.0.add_with_state(root, name, move |lowering, op| lower(lowering, op).map(Converted::from));
    }

    fn apply(&self, cx: &mut PassContext, mode: Mode) -> PassResult {
        let lowered = self.0.apply(cx.body_mut(), mode).map_err(|error| cx.fail(error))?;
        cx.count(LOWERED.0, lowered);
        Ok(())
    }
}

const LOWERED: (&str, &str) = ("num-lowered", "Ops that were lowered");
