//! A type or an attribute in a definition.

/// A static cannot hold what is interned at run time, so it holds a function that makes it.
#[derive(Clone, Copy)]
pub enum Given<T> {
    By(fn() -> T),
    As(T),
}

impl<T> Given<T> {
    #[inline]
    pub fn get(self) -> T {
        match self {
            Self::By(make) => make(),
            Self::As(value) => value,
        }
    }
}
