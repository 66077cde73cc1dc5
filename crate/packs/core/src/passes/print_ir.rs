//! `print-ir`: an IR dump at a chosen place in a pipeline.

use passlab_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Writes the op to the log.
    pub struct PrintIr: "print-ir" {
        /// Text for the dump's heading.
        label: String = "",
    }
    name: "PrintIRPass",
}

impl Pass for PrintIr {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let space = if self.label.is_empty() { "" } else { " " };
        let mut options = cx.print_options().clone();
        options.local_scope = true;
        cx.log(format!("// -----// IR Dump{space}{} //----- //\n{}\n", self.label, cx.print(cx.op(), &options)));
        cx.preserve_all();
        Ok(())
    }
}
