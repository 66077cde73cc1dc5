//! Moving the loops that carry dependences inside those that do not, so that a nest can be fused into more deeply.

use passlab_ir::{Departure, OpId, Position, RuleKind};

use super::Fuser;
use super::graph::NodeId;
use crate::affine::For;
use crate::passes::affine::analysis::{Domain, Runs, distinct, store_same_value};
use crate::passes::affine::tile::band_from;

static INTERCHANGE: Departure = Departure {
    name: "fusion-interchange",
    reference: "mlir-opt interchanges the loops of the nest, though a bound, a carried value or an access that it does \
                not see depends on their order",
};

impl Fuser<'_> {
    pub(super) fn sink_sequential_loops(&mut self, id: NodeId) {
        let Some((band, order)) = self.plan_sinking(id) else { return };
        self.rewriter.silently().begin_rule(RuleKind::Step, "sink sequential loops", band[0]);
        let innermost = self.rewriter.view::<For>(band[band.len() - 1]).loop_body();
        let ops: Vec<_> = innermost.ops_before_terminator().map(|op| op.id()).collect();
        // With the loops side by side, each can go into any other.
        band[1..].iter().for_each(|&op| self.rewriter.move_op(op, Position::Before(band[0])));
        let end_of = |fuser: &Self, at: usize| Position::Before(fuser.body().view::<For>(band[at]).terminator().id());
        for pair in order.windows(2) {
            self.rewriter.move_op(band[pair[1]], end_of(self, pair[0]));
        }
        let end = end_of(self, order[order.len() - 1]);
        ops.iter().for_each(|&op| self.rewriter.move_op(op, end));
        self.graph.set_op(id, band[order[0]]);
        self.sites.forget(self.op(id));
        self.graph[id].refresh(&self.rewriter, &self.sites);
        self.refused.clear();
    }

    /// The perfectly nested loops of a node, and their positions in the new order, if that is another.
    fn plan_sinking(&self, id: NodeId) -> Option<(Vec<OpId>, Vec<usize>)> {
        let body = self.body();
        let band = band_from(self.op(id).cast()?);
        if band.len() < 2 {
            return None;
        }
        let sites = distinct(&self.graph[id].sites);
        // Like mlir-opt, this counts depths from the outermost loop, even if that is around the nest.
        let is_sequential = |depth: usize| {
            let mut all = (0..depth).map(|outer| Runs::Skewed(outer, depth)).chain([Runs::CarriedBy(depth)]);
            all.any(|runs| self.sites.carried(body, &sites, runs).is_some())
        };
        let mut order: Vec<_> = (0..band.len()).collect();
        order.sort_by_cached_key(|&depth| is_sequential(depth));
        if order.is_sorted() {
            return None;
        }
        let is_bound_by_inner = order.iter().enumerate().any(|(position, &at)| {
            let bounds = || band[at].operands();
            order[position + 1..].iter().any(|&inner| bounds().any(|operand| operand == band[inner].variable()))
        });
        let carries_values = band.iter().any(|op| !op.results().is_empty());
        if is_bound_by_inner || carries_values || self.permuting_reorders(&band, &order) {
            band[0].depart(&INTERCHANGE);
            return None;
        }
        Some((band.iter().map(|op| op.id()).collect(), order))
    }

    /// Whether two runs of the band's body that conflict could change places.
    fn permuting_reorders<'a>(&self, band: &[For<'a>], order: &[usize]) -> bool {
        let aliases = self.aliases();
        let mut touches = self.sites.distinct_touches(*band[0], &|_| 0);
        touches.retain(|touch| !touch.is_private_to(*band[0]));
        let mut pairs = touches.iter().flat_map(|early| touches.iter().map(move |late| [early, late]));
        pairs.any(|pair| {
            if !pair[0].conflicts_with(pair[1], &aliases) || store_same_value(*band[0], pair) {
                return false;
            }
            let mut domain = Domain::new(*band[0]);
            let [early, late] = domain.meet(pair).map(|mut run| domain.counters(&mut run, band));
            let [first, second] = [&late, &early].map(|it| order.iter().map(|&at| it[at].clone()).collect::<Vec<_>>());
            domain.orderings(&early, &late).any(|domain| domain.orderings(&first, &second).next().is_some())
        })
    }
}
