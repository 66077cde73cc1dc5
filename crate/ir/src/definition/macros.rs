//! The macro that declares ops.

/// Declares ops of the [`Dialect`](crate::Dialect) that is in scope as `DIALECT`, and a static list of them.
///
/// Each op gives two items of one name: a static [`OpDef`](crate::OpDef), as in `op.is(&Add)`, and a view
/// with an accessor for each operand, result, property, region and successor, as in `op.cast::<Add>()`. The view also
/// has a [builder](crate::TypedBuilder) with a setter for each, and [keys](crate::PropertyKey). The keys below are
/// the fields of `OpDef`, in any order. A function is given by its path, and may take the view or a plain `Op`.
///
/// ```
/// use passlab_ir::*;
///
/// static DIALECT: Dialect = Dialect { ops: &[OPS], ..Dialect::named("toy") };
///
/// ops! {
///     OPS;
///
///     /// Adds up its operands.
///     Sum "toy.sum" {
///         operands: [first: INDEX, rest: INDEX[*]],         // `[*]` is variadic, `[?]` optional
///         results: [result: INDEX],
///         properties: [start_at as "startAt": I64Attr = 0, note: StringAttr[?]],
///         traits: [PURE, COMMUTATIVE],
///         format: "$first (`,` $rest^)? attr-dict",
///         folds: [sum_of_one],
///     }
///
///     /// Runs a region, and then goes on elsewhere.
///     Run "toy.run" {
///         operands: [memory: ANY_TYPE],
///         regions: [work: One, others: Any[*]],             // see `Blocks`
///         successors: [then],
///         effects: [Read(memory), Write],
///         parents: [Run],
///         patterns: [Pattern::new("EraseRun", erase_run).with_benefit(2)],
///     }
/// }
///
/// fn sum_of_one(sum: Sum<'_>) -> Option<Value<'_>> {
///     (sum.rest().is_empty() && sum.start_at() == 0).then(|| sum.first())
/// }
///
/// fn erase_run(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
///     rewriter.view::<Run>(op).others().is_empty().then(|| rewriter.erase_op(op))
/// }
///
/// assert_eq!(Sum.properties[0].name, "startAt");
/// ```
///
/// A property with `= default` is filled in when the op is made; with `[?] = default` it stays absent, and only its
/// accessor gives the default.
#[macro_export]
macro_rules! ops {
    (
        $list_visibility:vis $list:ident;
        $(
            #[doc = $summary:literal]
            $(#[$meta:meta])*
            $view:ident $name:literal { $($key:ident: $($value:tt)::+),* $(,)? }
        )*
    ) => {
        $list_visibility static $list: &[&$crate::OpDef] = &[$(&$view),*];
        $(
            #[doc = $summary]
            $(#[$meta])*
            #[derive(Clone, Copy)]
            pub struct $view<'a> {
                pub op: $crate::Op<'a>,
            }

            #[doc = $summary]
            #[allow(non_upper_case_globals)]
            pub static $view: $crate::OpDef = {
                static SYNTAX: $crate::SyntaxCache = $crate::SyntaxCache::new();
                static MODELS: $crate::AttachedModels = $crate::AttachedModels::empty();
                let mut def = $crate::OpDef::named($name);
                def.summary = $summary.trim_ascii();
                def.dialect = Some(&DIALECT);
                def.syntax_cache = &SYNTAX;
                def.attached = &MODELS;
                $(def.$key = $crate::op_field!($key: $($value)::+);)*
                def.finish()
            };

            impl<'a> $crate::View<'a> for $view<'a> {
                #[inline]
                fn wrap(op: $crate::Op<'a>) -> Self {
                    Self { op }
                }

                #[inline]
                fn matches(def: &$crate::OpDef) -> bool {
                    std::ptr::eq(def, &$view)
                }

                #[inline]
                fn only_kind() -> Option<&'static $crate::OpDef> {
                    Some(&$view)
                }
            }

            impl<'a> std::ops::Deref for $view<'a> {
                type Target = $crate::Op<'a>;

                #[inline]
                fn deref(&self) -> &$crate::Op<'a> {
                    &self.op
                }
            }

            #[allow(dead_code, clippy::all)]
            impl<'a> $view<'a> {
                $($crate::op_accessors!('a, $key: $($value)::+);)*
            }

            $crate::op_builder!($view { $($key: $($value)::+;)* });
        )*
    };
}

/// The value of one field of an `OpDef`.
#[doc(hidden)]
#[macro_export]
macro_rules! op_field {
    (@list $item:ty: $($value:expr),*) => {{
        static LIST: &[$item] = &[$($value),*];
        LIST
    }};
    (@arity) => { $crate::Arity::One };
    (@arity ?) => { $crate::Arity::Optional };
    (@arity *) => { $crate::Arity::Variadic };
    (@first $first:expr $(, $rest:expr)*) => { $first };

    (operands: [$($name:ident $(as $text:literal)?: $constraint:ident $([$arity:tt])?),* $(,)?]) => {
        $crate::op_field!(@list $crate::ValueDef: $($crate::ValueDef {
            name: $crate::op_field!(@first $($text,)? stringify!($name)),
            constraint: &$constraint,
            arity: $crate::op_field!(@arity $($arity)?),
        }),*)
    };
    (results: $list:tt) => { $crate::op_field!(operands: $list) };
    (properties: [$($name:ident $(as $text:literal)?: $kind:ident $([$arity:tt])? $(= $default:expr)?),* $(,)?]) => {
        $crate::op_field!(@list $crate::PropertyDef: $($crate::PropertyDef {
            name: $crate::op_field!(@first $($text,)? stringify!($name)),
            constraint: <$kind as $crate::PropertyKind>::CONSTRAINT,
            is_optional: !matches!($crate::op_field!(@arity $($arity)?), $crate::Arity::One),
            default: $crate::op_field!(@first $(Some($crate::Given::By(|| <$kind as $crate::PropertyKind>::write($default))),)? None),
        },)* $crate::PropertyDef::SEGMENTS)
    };
    (regions: [$($name:ident $(as $text:literal)?: $blocks:ident $([$arity:tt])?),* $(,)?]) => {
        &[$($crate::RegionDef {
            name: $crate::op_field!(@first $($text,)? stringify!($name)),
            blocks: $crate::Blocks::$blocks,
            arity: $crate::op_field!(@arity $($arity)?),
        }),*]
    };
    (successors: [$($name:ident $([$arity:tt])?),* $(,)?]) => {
        &[$($crate::SuccessorDef { name: stringify!($name), arity: $crate::op_field!(@arity $($arity)?) }),*]
    };
    (traits: [$($name:ident),* $(,)?]) => { $crate::Traits::empty()$(.union($crate::Traits::$name))* };
    (traits: $($traits:tt)+) => { $($traits)+ };
    (parents: [$($parent:path),* $(,)?]) => { $crate::op_field!(@list &$crate::OpDef: $(&$parent),*) };
    (terminator: $terminator:path) => { Some(&$terminator) };
    (types: [$($rule:expr),* $(,)?]) => { $crate::op_field!(@list $crate::TypeRule: $($rule),*) };
    (directives: [$($one:expr),* $(,)?]) => { $crate::op_field!(@list $crate::text::Directive: $($one),*) };
    (effects: [$($kind:ident $(($on:ident))?),* $(,)?]) => {
        &[$($crate::EffectDef {
            kind: $crate::EffectKind::$kind,
            on: $crate::op_field!(@first $(Some(stringify!($on)),)? None),
        }),*]
    };
    (folds: [$($fold:path),* $(,)?]) => {
        $crate::op_field!(@list $crate::Fold: $($crate::Fold {
            path: stringify!($fold),
            apply: |op, _| $fold($crate::View::wrap(op)).map($crate::Folded::from),
        }),*)
    };
    (patterns: [$($pattern:expr),* $(,)?]) => { $crate::op_field!(@list $crate::Pattern: $($pattern),*) };
    (interfaces: [$($one:expr),* $(,)?]) => { $crate::op_field!(@list &(dyn std::any::Any + Sync): $(&$one),*) };

    (infer: $infer:path) => { Some($infer) };
    (parse: $parse:path) => { Some($parse) };
    (print: $print:path) => { Some(|printer, op| $print(printer, $crate::View::wrap(op))) };
    (result_names: $name:path) => { Some(|op, sink| $name($crate::View::wrap(op), sink)) };
    (argument_names: $name:path) => { $crate::op_field!(result_names: $name) };
    (verify_symbol_uses: $verify:path) => { $crate::op_field!(result_names: $verify) };
    (verify: $function:path) => { Some(|op| $function($crate::View::wrap(op))) };
    (verify_regions: $function:path) => { $crate::op_field!(verify: $function) };
    (effects_of: $function:path) => { $crate::op_field!(verify: $function) };
    (speculatable: $function:path) => { $crate::op_field!(verify: $function) };
    (constant: $function:path) => { $crate::op_field!(verify: $function) };

    // A format, or a list that several ops share.
    ($key:ident: $value:expr) => { $value };
}

/// The accessors that one key of an op gives its view.
#[doc(hidden)]
#[macro_export]
macro_rules! op_accessors {
    ($a:lifetime, operands: [$($list:tt)*]) => {
        $crate::op_accessors!(@values $a, operand, operand_group, true, 0; $($list)*);
    };
    ($a:lifetime, results: [$($list:tt)*]) => {
        $crate::op_accessors!(@values $a, result, result_group, true, 0; $($list)*);
    };
    ($a:lifetime, properties: [$($list:tt)*]) => { $crate::op_accessors!(@properties 0; $($list)*); };
    ($a:lifetime, regions: [$($name:ident $(as $text:literal)?: $blocks:ident $([$arity:tt])?),* $(,)?]) => {
        $crate::op_accessors!(@parts $crate::Region<$a>, region, regions, 0; $($name $([$arity])?,)*);
    };
    ($a:lifetime, successors: [$($name:ident $([$arity:tt])?),* $(,)?]) => {
        $crate::op_accessors!(@parts $crate::Block<$a>, successor, successors, 0; $($name $([$arity])?,)*);
    };
    ($a:lifetime, $key:ident: $($value:tt)+) => {};

    // `$fixed` tells that every earlier group has one value, so that the group's index is the value's too.
    (@values $a:lifetime, $one:ident, $group:ident, $fixed:expr, $index:expr;) => {};
    (@values $a:lifetime, $one:ident, $group:ident, $fixed:expr, $index:expr; $name:ident $(as $text:literal)?: $c:ident $(, $($rest:tt)*)?) => {
        #[inline]
        pub fn $name(self) -> $crate::Value<$a> {
            if $fixed { self.op.$one($index) } else { self.op.$group($index).at(0) }
        }
        $crate::op_accessors!(@values $a, $one, $group, $fixed, $index + 1; $($($rest)*)?);
    };
    (@values $a:lifetime, $one:ident, $group:ident, $fixed:expr, $index:expr; $name:ident $(as $text:literal)?: $c:ident[?] $(, $($rest:tt)*)?) => {
        #[inline]
        pub fn $name(self) -> Option<$crate::Value<$a>> {
            self.op.$group($index).get(0)
        }
        $crate::op_accessors!(@values $a, $one, $group, false, $index + 1; $($($rest)*)?);
    };
    (@values $a:lifetime, $one:ident, $group:ident, $fixed:expr, $index:expr; $name:ident $(as $text:literal)?: $c:ident[*] $(, $($rest:tt)*)?) => {
        #[inline]
        pub fn $name(self) -> $crate::Values<$a> {
            self.op.$group($index)
        }
        $crate::op_accessors!(@values $a, $one, $group, false, $index + 1; $($($rest)*)?);
    };

    (@properties $index:expr;) => {};
    (@properties $index:expr; $name:ident $(as $text:literal)?: $kind:ident[?] $(, $($rest:tt)*)?) => {
        #[inline]
        pub fn $name(self) -> Option<<$kind as $crate::PropertyKind>::Value> {
            <$kind as $crate::PropertyKind>::read(self.op.property_slots()[$index]?)
        }
        $crate::op_accessors!(@properties $index + 1; $($($rest)*)?);
    };
    (@properties $index:expr; $name:ident $(as $text:literal)?: $kind:ident $([?])? $(= $default:expr)? $(, $($rest:tt)*)?) => {
        #[inline]
        pub fn $name(self) -> <$kind as $crate::PropertyKind>::Value {
            self.op.required_property::<$kind>($index)
        }
        $crate::op_accessors!(@properties $index + 1; $($($rest)*)?);
    };

    (@parts $part:ty, $one:ident, $all:ident, $index:expr;) => {};
    (@parts $part:ty, $one:ident, $all:ident, $index:expr; $name:ident[*],) => {
        #[inline]
        pub fn $name(self) -> Vec<$part> {
            self.op.$all().skip($index).collect()
        }
    };
    (@parts $part:ty, $one:ident, $all:ident, $index:expr; $name:ident, $($rest:tt)*) => {
        #[inline]
        pub fn $name(self) -> $part {
            self.op.$one($index)
        }
        $crate::op_accessors!(@parts $part, $one, $all, $index + 1; $($rest)*);
    };
}
