//! The number of iterations of an `affine.for`.

use crate::affine::{Access, For, ValueMap};
use passlab_ir::affine::gcd;
use passlab_ir::{AffineExpr, DYNAMIC};

use super::domain::Domain;

/// A map whose least result is the number of iterations, unless that is negative.
pub struct TripCount(pub ValueMap);

impl TripCount {
    /// `None` for a loop with several lower bounds, one that makes no progress, and one whose span overflows.
    pub fn of(op: For<'_>) -> Option<Self> {
        if let Some(count) = op.literal_trip_count() {
            return Some(Self(ValueMap::constant(count.try_into().ok()?)));
        }
        let mut span = op.upper_bound();
        let [start] = &span.absorb(&op.lower_bound())[..] else { return None };
        span.map = span.map.map_results(|end| end.clone() - start.clone());
        let mut span = span.composed(op.body());
        span.map = span.map.map_results(|length| length.clone().ceil_div(op.step()));
        // Constants that overflow stay an expression.
        let overflows = span.operands.is_empty() && span.map.results.iter().any(|count| count.as_constant().is_none());
        (op.step() > 0 && !overflows).then_some(Self(span))
    }

    pub fn constant_of(op: For<'_>) -> Option<u64> {
        Self::of(op)?.as_constant()
    }

    pub fn as_constant(&self) -> Option<u64> {
        let counts: Option<Vec<_>> = self.0.map.results.iter().map(AffineExpr::as_constant).collect();
        counts?.into_iter().map(|count| count.max(0) as u64).min()
    }

    pub fn is_multiple_of(&self, factor: u64) -> bool {
        self.0.map.results.iter().map(AffineExpr::largest_known_divisor).fold(0, gcd).is_multiple_of(factor)
    }

    /// Whether the bounds of `op` can be the wrong way round.
    pub fn can_be_negative(&self, op: For<'_>) -> bool {
        let mut domain = Domain::new(*op);
        let point = &mut domain.enter(*op, op.body().root());
        let counts = domain.evaluate(point, &self.0);
        counts.iter().any(|count| domain.system.clone().range(count).min.is_none_or(|least| least < 0))
    }
}

/// Whether a loop has an iteration each time that it is reached.
pub fn always_runs(op: For<'_>) -> bool {
    let mut domain = Domain::new(*op);
    let point = &mut domain.enter(*op, op.body().root());
    let [starts, ends] = [op.lower_bound(), op.upper_bound()].map(|bound| domain.evaluate(point, &bound));
    starts.iter().all(|start| ends.iter().all(|end| !domain.allows(&|system| system.require_at_most(end, start))))
}

/// Whether an access in the body of a loop would be within its memref even if the loop had no iteration.
pub fn is_in_bounds_ahead_of(access: Access<'_>, op: For<'_>) -> bool {
    let Some(shape) = access.memref().ty().shape().filter(|_| !access.is_vector) else { return false };
    let mut domain = Domain::new(*op);
    let point = &mut domain.enter(*op, op.body().root());
    domain.evaluate(point, &access.subscripts()).iter().zip(shape).all(|(subscript, &size)| {
        size != DYNAMIC
            && !domain.allows(&|system| system.require_less(subscript, &0.into()))
            && !domain.allows(&|system| system.require_at_most(&size.into(), subscript))
    })
}
