//! Hints to LLVM's loop passes, which sit on the branch that closes a loop.

use passlab_ir::{AttrDef, AttrKind};

use super::record::Kind::Record as Nested;
use super::record::{Field, Kind, Record, records};
use super::{AccessGroup, BOOL, INTEGER};

const LOCATION: Kind = Kind::Attr(|attr| matches!(attr.kind(), AttrKind::Location(_)));

records! {
    pub Annotation "loop_annotation" aliased {
        disableNonforced[?]: BOOL, vectorize[?]: Nested(&Vectorize), interleave[?]: Nested(&Interleave),
        unroll[?]: Nested(&Unroll), unrollAndJam[?]: Nested(&UnrollAndJam), licm[?]: Nested(&Licm),
        distribute[?]: Nested(&Distribute), pipeline[?]: Nested(&Pipeline),
        peeled[?]: Nested(&Peeled), unswitch[?]: Nested(&Unswitch), mustProgress[?]: BOOL,
        isVectorized[?]: BOOL, startLoc[?]: LOCATION, endLoc[?]: LOCATION,
        parallelAccesses[?]: Kind::List(&Nested(&AccessGroup)),
    }
    pub Vectorize "loop_vectorize" aliased {
        disable[?]: BOOL, predicateEnable[?]: BOOL, scalableEnable[?]: BOOL, width[?]: INTEGER,
        followupVectorized[?]: Nested(&Annotation), followupEpilogue[?]: Nested(&Annotation), followupAll[?]: Nested(&Annotation),
    }
    pub Interleave "loop_interleave" aliased { count: INTEGER }
    pub Unroll "loop_unroll" aliased {
        disable[?]: BOOL, count[?]: INTEGER, runtimeDisable[?]: BOOL, full[?]: BOOL, followupUnrolled[?]: Nested(&Annotation),
        followupRemainder[?]: Nested(&Annotation), followupAll[?]: Nested(&Annotation),
    }
    pub UnrollAndJam "loop_unroll_and_jam" aliased {
        disable[?]: BOOL, count[?]: INTEGER, followupOuter[?]: Nested(&Annotation), followupInner[?]: Nested(&Annotation),
        followupRemainderOuter[?]: Nested(&Annotation), followupRemainderInner[?]: Nested(&Annotation), followupAll[?]: Nested(&Annotation),
    }
    pub Licm "loop_licm" aliased { disable[?]: BOOL, versioningDisable[?]: BOOL }
    pub Distribute "loop_distribute" aliased {
        disable[?]: BOOL, followupCoincident[?]: Nested(&Annotation), followupSequential[?]: Nested(&Annotation),
        followupFallback[?]: Nested(&Annotation), followupAll[?]: Nested(&Annotation),
    }
    pub Pipeline "loop_pipeline" aliased { disable[?]: BOOL, initiationinterval[?]: INTEGER }
    pub Peeled "loop_peeled" aliased { count[?]: INTEGER }
    pub Unswitch "loop_unswitch" aliased { partialDisable[?]: BOOL }
}
