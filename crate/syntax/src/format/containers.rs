//! Refusing, where it stands, a type that is not even the right kind of container.

use passlab_ir::{Type, TypeConstraint};

/// The kind of container that a constraint is about.
pub(super) struct Container {
    /// How the descriptions of such constraints open.
    opening: &'static str,
    pub accepts: fn(Type) -> bool,
    /// Absent for a kind that covers several builtin types.
    pub name: Option<&'static str>,
}

static CONTAINERS: [Container; 10] = [
    Container { opening: "ranked tensor of ", accepts: Type::is_ranked_tensor, name: Some("builtin.tensor") },
    Container {
        opening: "statically shaped tensor of ",
        accepts: Type::is_ranked_tensor,
        name: Some("builtin.tensor"),
    },
    Container { opening: "memref of ", accepts: Type::is_ranked_memref, name: Some("builtin.memref") },
    Container { opening: "strided memref of ", accepts: Type::is_ranked_memref, name: Some("builtin.memref") },
    Container { opening: "1D memref of ", accepts: Type::is_ranked_memref, name: Some("builtin.memref") },
    Container {
        opening: "statically shaped memref of ",
        accepts: Type::is_ranked_memref,
        name: Some("builtin.memref"),
    },
    Container { opening: "vector of ", accepts: Type::is_vector, name: Some("builtin.vector") },
    Container { opening: "tensor of ", accepts: Type::is_tensor, name: None },
    Container { opening: "non-0-ranked or unranked tensor", accepts: Type::is_tensor, name: None },
    Container { opening: "ranked or unranked memref of ", accepts: Type::is_memref, name: None },
];

pub(super) fn container_of(constraint: &TypeConstraint) -> Option<&'static Container> {
    // A choice of two constraints has the description of each, and is about no one kind.
    let is_choice = constraint.description.contains("values or ");
    CONTAINERS.iter().find(|container| !is_choice && constraint.description.starts_with(container.opening))
}
