//! The `bufferization` dialect: the ops that stand where tensors and buffers meet.

mod bridge;
mod clone;
mod dealloc;
mod placement;

pub use bridge::{ToBuffer, ToTensor};
pub use clone::CloneOp;
pub use dealloc::Dealloc;
use passlab_ir::interfaces::Inlining;
use passlab_ir::{AttrKind, Dialect, EffectKind, NamedAttr, Op, Parameter, Verified, ensure};
pub use placement::{AllocTensor, DeallocTensor, MaterializeInDestination};

pub static DIALECT: Dialect = Dialect {
    summary: "Where tensors and buffers meet",
    ops: &[bridge::OPS, clone::OPS, dealloc::OPS, placement::OPS],
    verify_attribute: Some(verify_attribute),
    verify_parameter_attribute: Some(verify_argument_attribute),
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("bufferization")
};

fn verify_attribute(op: Op<'_>, NamedAttr { name, .. }: NamedAttr) -> Verified {
    if name.as_str() != "bufferization.manual_deallocation" {
        let message =
            format_args!("attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect");
        return Err(op.plain_error(message));
    }
    ensure!(
        op,
        declares(op, EffectKind::Allocate) || declares(op, EffectKind::Free),
        "attribute '{name}' can be used only on ops that have an allocation and/or free side effect"
    );
    Ok(())
}

fn verify_argument_attribute(function: Op<'_>, NamedAttr { name, value }: NamedAttr, on: Parameter) -> Verified {
    let Some(own) = name.as_str().strip_prefix("bufferization.").filter(|_| !on.is_result) else { return Ok(()) };
    let is_layout = matches!(value.kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. });
    Err(function.plain_error(match (own, value.as_string().map(|word| word.as_str())) {
        ("writable", _) if value.as_bool().is_none() => format!("'{name}' is expected to be a boolean attribute"),
        ("writable", _) if function.region(0).is_empty() => format!("'{name}' is invalid on external functions"),
        ("buffer_layout", _) if !is_layout => format!("'{name}' is expected to be a memref layout attribute"),
        ("writable" | "buffer_layout", _) | ("access", Some("none" | "read" | "write" | "read-write")) => return Ok(()),
        ("access", Some(_)) => format!("invalid value for '{name}'"),
        ("access", None) => format!("'{name}' is expected to be a string attribute"),
        _ => format!("attribute '{name}' not supported as a region arg attribute by the bufferization dialect"),
    }))
}

/// Whether the op itself is known to have an effect of this kind.
fn declares(op: Op<'_>, kind: EffectKind) -> bool {
    op.effects().is_some_and(|effects| effects.iter().any(|effect| effect.kind == kind))
}
