//! The macros that declare a pass and its options in one place.

/// Declares a pass: a struct whose fields are its options, and its [`PassInfo`](crate::PassInfo).
///
/// A field with no default is required, unless it is an `Option` or a `Vec`. Each `key: value` after the struct
/// calls the builder method of that name on the `PassInfo`. The first line of a doc comment is the description.
///
/// ```
/// use passlab_pass::{DeclaredPass, Pass, PassContext, PassResult, pass};
///
/// pass! {
///     /// Counts the ops of each function.
///     pub struct Census: "census" {
///         /// What one op counts for.
///         op_weight: u32 = 1,
///     }
///     statistics: [("weight", "Weight of the ops seen")],
/// }
///
/// impl Pass for Census {
///     fn run(&self, cx: &mut PassContext) -> PassResult {
///         cx.count("weight", self.op_weight as usize);
///         Ok(())
///     }
/// }
///
/// assert_eq!(Census::info().options[0].name, "op-weight");
/// ```
#[macro_export]
macro_rules! pass {
    (
        #[doc = $description:literal]
        $(#[$meta:meta])*
        $vis:vis struct $pass:ident: $argument:literal {
            $(
                #[doc = $doc:literal]
                $(#[$field_meta:meta])*
                $field:ident: $ty:ty $(= $default:expr)?
            ),* $(,)?
        }
        $($key:ident: $value:expr),* $(,)?
    ) => {
        #[doc = $description]
        $(#[$meta])*
        $vis struct $pass {
            $(#[doc = $doc] $(#[$field_meta])* $field: $ty,)*
        }

        impl $crate::DeclaredPass for $pass {
            fn info() -> $crate::PassInfo {
                $crate::PassInfo::new($argument, |_options| {
                    Ok(Box::new($pass { $($field: _options.field(stringify!($field))?,)* }))
                })
                .name(stringify!($pass))
                .description($description.trim())
                $(.option($crate::OptionInfo::of::<$ty>(stringify!($field), $doc, None$(.or(Some($default)))?)))*
                $(.$key($value))*
            }
        }
    };
}

/// Declares an enum that can be an option, with the word that chooses each variant.
///
/// ```
/// passlab_pass::option_enum! {
///     /// How hard to try.
///     pub enum Effort { Low = "low", High = "high" }
/// }
/// ```
#[macro_export]
macro_rules! option_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $crate::OptionField for $name {
            type Literal = Self;

            fn option_type() -> $crate::OptionType {
                $crate::OptionType::Enum(vec![$($word.into()),+])
            }

            fn literal(literal: Self) -> $crate::OptionValue {
                $crate::OptionValue::String(match literal { $(Self::$variant => $word,)+ }.into())
            }

            fn from_value(value: &$crate::OptionValue) -> Option<Self> {
                let $crate::OptionValue::String(word) = value else { return None };
                match word.as_str() {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
