//! Declaring ops that share most of their definition.

use crate::{NameSink, Op};

/// Like [`ops!`](crate::ops), but `each { keys }` gives those keys to the ops after it, up to the next `each`.
///
/// Shared keys end with a comma. An op's own `traits`, `format` and functions take the place of the shared ones.
#[macro_export]
macro_rules! op_families {
    ($visibility:vis $list:ident; $(each $shared:tt $($(#[$($doc:tt)*])+ $view:ident $name:literal $own:tt)*)*) => {
        $crate::op_families!(@join $visibility $list; $($([$(#[$($doc)*])+ $view $name] $shared $own)*)*);
    };
    (@join $visibility:vis $list:ident; $([$($head:tt)*] { $($shared:tt)* } { $($own:tt)* })*) => {
        $crate::ops! { $visibility $list; $($($head)* { $($shared)* $($own)* })* }
    };
}

/// The names of an op that has several results, and suggests none of its own.
pub fn name_results_as_declared(op: Op<'_>, name: NameSink<'_>) {
    for (group, declared) in op.def().results.iter().enumerate() {
        op.result_group(group).take(1).for_each(|first| name(first, declared.name));
    }
}
