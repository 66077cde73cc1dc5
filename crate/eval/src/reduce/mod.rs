//! Shrinks a module and a pipeline while a failure stays.
//!
//! Passes and ops go by delta debugging: all of a list at once, then halves, and so on down to single ones. A first pass
//! that is needed only to make the input of the others is run ahead, and its result becomes the input. The whole is
//! repeated until nothing more goes.

mod cut;
mod failure;

pub use failure::Failure;
use passlab_ir::{Module, verify};
use passlab_pass::PassManager;

use crate::check::{Stage, manager_for, stages_of};
use cut::StandIn;

/// A module and the passes to run on it.
#[derive(Clone)]
pub struct Case {
    pub module: Module,
    pub manager: PassManager,
}

impl Case {
    /// Without the module itself.
    pub fn op_count(&self) -> usize {
        self.module.op().count_ops() - 1
    }

    pub fn pass_count(&self) -> usize {
        self.manager.pipeline().passes().count()
    }

    /// The text of a lit test that runs it.
    pub fn to_test(&self, flags: &str) -> String {
        let text = passlab_syntax::Printer::for_module(&self.module, &passlab_syntax::PrintOptions::default())
            .print(self.module.op());
        let pipeline =
            self.manager.pipeline().spec(passlab_pass::Defaults::Hidden).replace('\'', r"'\''").replace('%', "%%");
        format!("// RUN: passlab-opt %s --pass-pipeline='{pipeline}'{flags}\n{text}")
    }
}

struct Reducer<'a> {
    best: Case,
    stages: Vec<Stage>,
    still_fails: &'a mut dyn FnMut(&Case) -> bool,
    goes_on: &'a mut dyn FnMut(&Case) -> bool,
    is_cancelled: bool,
}

/// `still_fails` holds of `case`, and so it does of the result. Before each try, `goes_on` is shown the smallest case so
/// far, and ends the search by giving false.
pub fn reduce(case: Case, still_fails: &mut dyn FnMut(&Case) -> bool, goes_on: &mut dyn FnMut(&Case) -> bool) -> Case {
    let stages = stages_of(case.manager.pipeline());
    let mut reducer = Reducer { best: case, stages, still_fails, goes_on, is_cancelled: false };
    loop {
        let size = (reducer.stages.len(), reducer.best.op_count());
        reducer.drop_passes();
        reducer.run_passes_ahead();
        for stand_in in [StandIn::FirstOperand, StandIn::LastOperand, StandIn::Argument] {
            reducer.drop_ops(stand_in);
        }
        reducer.attempt(cut::without_unused_arguments(&reducer.best.module), reducer.stages.clone());
        if (reducer.stages.len(), reducer.best.op_count()) == size {
            return reducer.best;
        }
    }
}

impl Reducer<'_> {
    /// Keeps the case if it is valid and fails.
    fn attempt(&mut self, module: Module, stages: Vec<Stage>) -> bool {
        self.is_cancelled = self.is_cancelled || !(self.goes_on)(&self.best);
        let case = Case { module, manager: manager_for(&self.best.manager, &stages) };
        let is_better =
            !self.is_cancelled && verify(case.manager.context(), case.module.op()).is_ok() && (self.still_fails)(&case);
        if is_better {
            self.best = case;
            self.stages = stages;
        }
        is_better
    }

    fn drop_passes(&mut self) {
        self.shrink(&|reducer| reducer.stages.len(), &|reducer, range| {
            let mut stages = reducer.stages.clone();
            stages.drain(range);
            reducer.attempt(reducer.best.module.clone(), stages)
        });
    }

    fn run_passes_ahead(&mut self) {
        while self.stages.len() > 1 {
            let mut module = self.best.module.clone();
            let has_run = manager_for(&self.best.manager, &self.stages[..1]).run(&mut module).is_ok();
            if !has_run || !self.attempt(module, self.stages[1..].into()) {
                return;
            }
        }
    }

    fn drop_ops(&mut self, stand_in: StandIn) {
        self.shrink(&|reducer| reducer.best.op_count(), &|reducer, range| {
            let smaller = cut::without(&reducer.best.module, range, stand_in);
            smaller.is_some_and(|module| reducer.attempt(module, reducer.stages.clone()))
        });
    }

    /// Tries to do without ever smaller ranges of a list, from its end, where users come before what they use.
    fn shrink(
        &mut self,
        count: &dyn Fn(&Self) -> usize,
        try_without: &dyn Fn(&mut Self, std::ops::Range<usize>) -> bool,
    ) {
        let mut size = count(self);
        while size > 0 && !self.is_cancelled {
            let mut end = count(self);
            while end > 0 && !self.is_cancelled {
                let start = end.saturating_sub(size);
                try_without(self, start..end);
                end = start.min(count(self));
            }
            size = if size == 1 { 0 } else { size.min(count(self)).div_ceil(2) };
        }
    }
}
