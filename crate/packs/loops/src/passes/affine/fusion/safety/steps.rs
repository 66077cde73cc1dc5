//! Which iterations of the host, its steps, have a run of the guest in their slice.

use passlab_ir::Op;
use passlab_ir::affine::LinearForm;

use super::Fusion;
use crate::affine::For;
use crate::passes::affine::analysis::{Domain, Iteration, without};
use crate::passes::affine::fusion::slice::Cut;

impl<'a> Fusion<'a> {
    /// Forms that are not negative if an iteration of the guest lies, along some loops, in the slice of a host's `step`.
    fn margins(
        &self,
        domain: &mut Domain<'a>,
        run: &mut Iteration,
        cuts: &[(For<'a>, &Cut)],
        step: &mut Iteration,
    ) -> Vec<LinearForm> {
        let mut margins = Vec::new();
        for (op, cut) in cuts.iter().filter(|(op, cut)| !cut.is_whole() && !cut.spans(*op)) {
            let counter = domain.value(run, op.variable());
            let [starts, ends] = self.slice.bounds(cut).map(|bound| domain.evaluate(step, &bound));
            margins.extend(starts.iter().filter_map(|start| counter.minus(start)));
            margins.extend(ends.iter().filter_map(|end| end.minus(&counter)?.offset(-1)));
        }
        margins
    }

    /// Adds an iteration of the host whose slice holds a run of `op`.
    pub(super) fn schedule(&self, domain: &mut Domain<'a>, run: &mut Iteration, op: Op<'a>) -> Iteration {
        let mut step = domain.enter(self.slice.place(op.body()), op.body().root());
        for margin in self.margins(domain, run, self.cuts_around(op), &mut step) {
            domain.system.require_at_most(&0.into(), &margin);
        }
        step
    }

    /// The cases in which the slice of a step lacks a run.
    pub(super) fn misses(
        &self,
        domain: &Domain<'a>,
        run: &Iteration,
        cuts: &[(For<'a>, &Cut)],
        step: &Iteration,
    ) -> Vec<Domain<'a>> {
        let mut domain = domain.clone();
        let margins = self.margins(&mut domain, &mut run.clone(), cuts, &mut step.clone());
        margins.iter().filter_map(|margin| domain.narrowed(&|system| system.require_less(margin, &0.into()))).collect()
    }

    /// Whether one step can come before another, along some of the host's loops.
    pub(super) fn may_precede(&self, domain: &mut Domain<'a>, loops: &[For<'a>], steps: [&mut Iteration; 2]) -> bool {
        let [early, late] = steps.map(|step| domain.counters(step, loops));
        domain.orderings(&early, &late).next().is_some()
    }

    /// Whether each run of an op of the guest is in some slice.
    pub(super) fn is_complete_for(&self, op: Op<'a>) -> bool {
        let mut domain = self.domain();
        let run = domain.enter(op, op.body().root());
        self.has_step(domain, [run, Iteration::default()], self.cuts_around(op), &self.hosts)
    }

    /// Whether the remaining loops of the host have an iteration whose slice holds a run. For each loop it tries the
    /// last one whose slice starts at or before the run, or else the nearest that there is.
    fn has_step(
        &self,
        mut domain: Domain<'a>,
        [mut run, mut step]: [Iteration; 2],
        cuts: &[(For<'a>, &Cut)],
        hosts: &[For<'a>],
    ) -> bool {
        let Some((&host, inner)) = hosts.split_first() else {
            return self.misses(&domain, &run, cuts, &step).is_empty();
        };
        let counter = domain.value(&mut step, host.variable());
        let later = domain.counters(&mut step, inner);
        let guess = cuts.iter().filter(|(_, cut)| !cut.is_whole()).find_map(|(op, cut)| {
            let [lower, _] = self.slice.bounds(cut);
            lower.map.results[0].as_linear(lower.map.dims, lower.map.symbols)?;
            let start = domain.evaluate(&mut step, &lower).remove(0);
            let own = domain.value(&mut run, op.variable());
            domain.last_reaching(&mut step, host, &without(start, &later)?, &own)
        });
        let [first, end] = [host.lower_bound(), host.upper_bound()].map(|it| domain.evaluate(&mut step, &it).remove(0));
        let Some(last) = end.offset(-1) else { return false };
        let guess = guess.unwrap_or_else(|| first.clone());
        let cases = [
            (domain.narrowed(&|system| system.require_less(&guess, &first)), &first),
            (domain.narrowed(&|system| system.require_less(&last, &guess)), &last),
            (
                domain.narrowed(&|system| {
                    [[&first, &guess], [&guess, &last]].iter().for_each(|[a, b]| system.require_at_most(a, b))
                }),
                &guess,
            ),
        ];
        cases.into_iter().all(|(case, value)| {
            case.is_none_or(|mut case| {
                let mut step = step.clone();
                case.system.require_equal(&counter, value);
                case.is_iteration(&mut step, host) && self.has_step(case, [run.clone(), step], cuts, inner)
            })
        })
    }
}
