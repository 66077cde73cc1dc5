//! `composite-fixed-point-pass`: repeats a pipeline until it changes nothing.

use passlab_ir::Severity;
use passlab_pass::{Pass, PassContext, PassResult, Pipeline, pass};

pass! {
    /// Runs a pipeline again and again until the IR stops changing.
    pub struct CompositeFixedPointPass: "composite-fixed-point-pass" {
        /// What reports call the pass.
        name: String = "CompositeFixedPointPass",
        /// The passes to repeat.
        pipeline: Pipeline = "",
        /// How many repeats to allow before giving up with a warning.
        max_iterations: i32 = 10,
    }
}

impl Pass for CompositeFixedPointPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        for _ in 0..self.max_iterations {
            let revision = cx.op().body().deep_revision();
            cx.run_pipeline(&self.pipeline)?;
            if cx.op().body().deep_revision() == revision {
                return Ok(());
            }
        }
        // The reference runs it once more, and warns whatever that does.
        cx.run_pipeline(&self.pipeline)?;
        let Self { name, max_iterations, .. } = self;
        let message = format_args!("Composite pass \"{name}\"+ didn't converge in {max_iterations} iterations");
        cx.emit(cx.op().diagnostic(Severity::Warning, message));
        Ok(())
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn check_options(&self) -> Result<(), String> {
        if self.max_iterations > 0 {
            Ok(())
        } else {
            Err(format!("Invalid maxIterations value: {}", self.max_iterations))
        }
    }
}
