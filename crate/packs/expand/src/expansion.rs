//! A conversion that replaces ops and keeps every type.

use passlab_core::builtin::UnrealizedCast;
use passlab_ir::{Dialect, Type, Types};
use passlab_pass::{PassContext, PassResult};
use passlab_rewrite::conversion::{Conversion, Converter, Legality, Mode, TypeConverter};

pub struct SameTypes;

impl TypeConverter for SameTypes {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([ty][..].into())
    }
}

pub type Expander<'a> = Converter<'a, SameTypes>;

pub const EXPANDED: (&str, &str) = ("num-expanded", "Ops that were expanded or folded");

/// A conversion with no patterns yet, which leaves the ops of these dialects alone.
pub fn expansion_into(dialects: &[&'static Dialect]) -> Conversion<SameTypes> {
    let mut conversion = Conversion::new(SameTypes, &UnrealizedCast);
    for dialect in dialects {
        conversion.target.dialect(dialect, Legality::Legal);
    }
    conversion
}

pub fn expand(cx: &mut PassContext, conversion: &Conversion<SameTypes>) -> PassResult {
    let expanded = conversion.apply(cx.body_mut(), Mode::Partial).map_err(|error| cx.fail(error))?;
    cx.count(EXPANDED.0, expanded);
    Ok(())
}
