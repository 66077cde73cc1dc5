//! The part of [`ops!`](crate::ops) that gives each op a typed builder and keys.

/// The builder's and the keys' types have no names outside this block. A local enum numbers each list of parts.
#[doc(hidden)]
#[macro_export]
macro_rules! op_builder {
    ($view:ident { $($key:ident: $($value:tt)::+;)* }) => {
        #[allow(dead_code, non_camel_case_types, private_interfaces, clippy::all)]
        const _: () = {
            #[must_use]
            pub struct Builder<'r, 'a>($crate::TypedBuilder<'r, 'a>);

            pub struct Keys;

            impl $view<'_> {
                /// Starts an op of this kind at the rewriter's position.
                #[inline]
                pub fn builder<'r, 'a>(rewriter: &'r mut $crate::Rewriter<'a>) -> Builder<'r, 'a> {
                    Builder($crate::TypedBuilder::new(rewriter, &$view))
                }

                /// Names a property or an operand group, to change it in place.
                #[inline]
                pub fn key() -> Keys {
                    Keys
                }
            }

            impl<'r, 'a> std::ops::Deref for Builder<'r, 'a> {
                type Target = $crate::TypedBuilder<'r, 'a>;

                #[inline]
                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }

            impl std::ops::DerefMut for Builder<'_, '_> {
                #[inline]
                fn deref_mut(&mut self) -> &mut Self::Target {
                    &mut self.0
                }
            }

            $($crate::op_setters!(Builder, Keys, $view, $key: $($value)::+);)*
        };
    };
}

/// The setters and keys that one list of an op's parts gives.
#[doc(hidden)]
#[macro_export]
macro_rules! op_setters {
    ($builder:ident, $keys:ident, $view:ident, operands: [$($name:ident $(as $text:literal)?: $c:ident $([$arity:tt])?),* $(,)?]) => {
        enum OperandGroup { $($name),* }

        impl $builder<'_, '_> {
            $($crate::op_setters!(@group set_operands, OperandGroup::$name, $name: $crate::ValueId $(, $arity)?);)*
        }

        impl $keys {$(
            #[inline]
            pub fn $name(self) -> $crate::OperandKey {
                $crate::OperandKey::new(&$view, OperandGroup::$name as usize)
            }
        )*}
    };
    ($builder:ident, $keys:ident, $view:ident, results: [$($name:ident $(as $text:literal)?: $c:ident $([$arity:tt])?),* $(,)?]) => {
        enum ResultGroup { $($name),* }

        impl $builder<'_, '_> {
            $($crate::op_setters!(@group set_results, ResultGroup::$name, $name: $crate::Type $(, $arity)?);)*
        }
    };
    ($builder:ident, $keys:ident, $view:ident, regions: [$($name:ident $(as $text:literal)?: $b:ident $([$arity:tt])?),* $(,)?]) => {
        enum RegionGroup { $($name),* }

        impl $builder<'_, '_> {
            $($crate::op_setters!(@group set_regions, RegionGroup::$name, $name: $crate::RegionId $(, $arity)?);)*
        }
    };
    ($builder:ident, $keys:ident, $view:ident, successors: [$($name:ident $([$arity:tt])?),* $(,)?]) => {
        enum SuccessorGroup { $($name),* }

        impl $builder<'_, '_> {
            $($crate::op_setters!(@group set_successors, SuccessorGroup::$name, $name: $crate::BlockId $(, $arity)?);)*
        }
    };
    ($builder:ident, $keys:ident, $view:ident, properties: [$($name:ident $(as $text:literal)?: $kind:ident $([$arity:tt])? $(= $default:expr)?),* $(,)?]) => {
        enum PropertySlot { $($name),* }

        impl $builder<'_, '_> {
            $($crate::op_setters!(@property PropertySlot::$name, $name: $kind $(, $arity)?);)*
        }

        impl $keys {$(
            #[inline]
            pub fn $name(self) -> $crate::PropertyKey<$kind> {
                $crate::PropertyKey::new(&$view, PropertySlot::$name as usize)
            }
        )*}
    };
    ($builder:ident, $keys:ident, $view:ident, $key:ident: $($value:tt)+) => {};

    (@group $set:ident, $group:expr, $name:ident: $part:ty) => {
        #[inline]
        pub fn $name(mut self, part: $part) -> Self {
            self.0.$set($group as usize, &[part]);
            self
        }
    };
    (@group $set:ident, $group:expr, $name:ident: $part:ty, ?) => {
        #[inline]
        pub fn $name(mut self, part: impl Into<Option<$part>>) -> Self {
            self.0.$set($group as usize, part.into().as_slice());
            self
        }
    };
    (@group $set:ident, $group:expr, $name:ident: $part:ty, *) => {
        #[inline]
        pub fn $name(mut self, parts: &[$part]) -> Self {
            self.0.$set($group as usize, parts);
            self
        }
    };
    (@property $slot:expr, $name:ident: $kind:ident) => {
        #[inline]
        pub fn $name(mut self, value: <$kind as $crate::PropertyKind>::Input<'_>) -> Self {
            self.0.set_property($slot as usize, Some(<$kind as $crate::PropertyKind>::write(value)));
            self
        }
    };
    (@property $slot:expr, $name:ident: $kind:ident, ?) => {
        #[inline]
        pub fn $name<'v>(mut self, value: impl Into<Option<<$kind as $crate::PropertyKind>::Input<'v>>>) -> Self {
            self.0.set_property($slot as usize, value.into().map(<$kind as $crate::PropertyKind>::write));
            self
        }
    };
}
