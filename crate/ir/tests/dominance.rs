//! Dominator trees against the definition, on random graphs.

use passlab_ir::{BlockId, Body, Dominance, Name, OpDef, OpState, Position};
use proptest::prelude::*;

fn body_of(edges: &[Vec<usize>]) -> (Body, Vec<BlockId>) {
    let mut body = Body::default();
    let def = OpDef::unregistered(Name::new("some.op"));
    let region = body.create_region();
    let blocks: Vec<_> = edges.iter().map(|_| body.create_block()).collect();
    for (&block, targets) in blocks.iter().zip(edges) {
        body.place_block(block, region, None);
        let branch =
            body.create_op(OpState { successors: targets.iter().map(|&to| blocks[to]).collect(), ..OpState::new(def) });
        body.place_op(branch, Position::End(block));
    }
    body.create_root(&OpState { regions: [region][..].into(), ..OpState::new(def) });
    (body, blocks)
}

fn reaches(edges: &[Vec<usize>], goal: usize, avoided: usize) -> bool {
    let mut seen = vec![false; edges.len()];
    let mut stack = vec![0];
    while let Some(block) = stack.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            stack.extend(&edges[block]);
        }
    }
    seen[goal]
}

fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (2..14usize).prop_flat_map(|count| prop::collection::vec(prop::collection::vec(1..count, 0..4), count))
}

proptest! {
    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it(edges in graphs()) {
        let (body, blocks) = body_of(&edges);
        let dominance = Dominance::new(&body);
        for (a, b) in (0..blocks.len()).flat_map(|a| (0..blocks.len()).map(move |b| (a, b))) {
            let found = dominance.block_dominates(body.block(blocks[a]), body.block(blocks[b]));
            prop_assert_eq!(found, !reaches(&edges, b, a), "{} over {}", a, b);
        }
    }
}
