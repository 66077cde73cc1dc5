//! Which dumps of the IR a run makes.

use passlab::pass::{IrPrinting, Passes};
use serde::Deserialize;
use tsify::Tsify;

use crate::text::PrintOptions;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct IrPrintingOptions {
    #[serde(flatten)]
    print: PrintOptions,
    #[tsify(optional)]
    print_before_all: Option<bool>,
    /// On by default.
    #[tsify(optional)]
    print_after_all: Option<bool>,
    /// Print the whole module, and not only the op that the pass ran on.
    #[tsify(optional)]
    print_module_scope: Option<bool>,
    /// Print after a pass only if it changed the IR.
    #[tsify(optional)]
    print_after_change: Option<bool>,
    /// Print after a pass only if it failed.
    #[tsify(optional)]
    print_after_failure: Option<bool>,
    /// Put each dump in a file of its own under this folder, and not in the log.
    #[tsify(optional)]
    tree_printing_dir_path: Option<String>,
}

impl From<IrPrintingOptions> for IrPrinting {
    fn from(options: IrPrintingOptions) -> Self {
        let passes = |is_on| if is_on { Passes::All } else { Passes::None };
        Self {
            before: passes(options.print_before_all == Some(true)),
            after: passes(options.print_after_all != Some(false)),
            module_scope: options.print_module_scope == Some(true),
            after_change: options.print_after_change == Some(true),
            after_failure: options.print_after_failure == Some(true),
            options: options.print.into(),
            tree_dir: options.tree_printing_dir_path,
        }
    }
}
