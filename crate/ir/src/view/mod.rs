//! Read-only views: an id together with its body.
//!
//! Views borrow the body, so take ids (`.id()`, `.ids()`) from them before changing it.

mod block;
mod op;
mod value;
mod walk;

pub use block::*;
pub use op::*;
pub use value::*;
pub use walk::*;

/// Gives a view its accessors for the id and the body, and compares it by both.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident($id:ident)) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub(crate) body: &'a $crate::Body,
            pub(crate) id: $id,
        }

        impl<'a> $name<'a> {
            #[inline]
            pub fn id(self) -> $id {
                self.id
            }

            /// The body that the id belongs to.
            #[inline]
            pub fn body(self) -> &'a $crate::Body {
                self.body
            }
        }

        impl PartialEq for $name<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.body, other.body)
            }
        }

        impl Eq for $name<'_> {}

        impl From<$name<'_>> for $id {
            #[inline]
            fn from(view: $name<'_>) -> Self {
                view.id
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.id.fmt(f)
            }
        }
    };
}

use view;

/// Like indexing. It fails without saying where, which makes each of the many inlined accessors smaller.
#[inline(always)]
fn entry<T>(table: &[T], index: usize) -> &T {
    table.get(index).unwrap_or_else(|| foreign_id())
}

#[cold]
#[inline(never)]
fn foreign_id() -> ! {
    panic!("the id belongs to another body")
}
