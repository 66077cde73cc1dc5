//! Typed pass options: how they are declared, and the values that they take.

mod field;
pub(crate) mod scan;
mod value;

use std::borrow::Cow;

pub use field::OptionField;
pub use value::OptionValue;

/// The type of an option, or of each element of a list option.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionType {
    Integer {
        min: i128,
        max: i128,
    },
    Float,
    Bool,
    String,
    /// One of these words.
    Enum(Vec<Cow<'static, str>>),
    /// Passes separated by commas. In a list, each element names its anchor: `func.func(cse)`.
    Pipeline,
}

impl OptionType {
    /// The type's name in help texts.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Integer { .. } => "integer",
            Self::Float => "float",
            Self::Bool => "bool",
            Self::String => "string",
            Self::Enum(_) => "enum",
            Self::Pipeline => "pipeline",
        }
    }
}

/// The one declaration of an option, from which parsing, printing, help and the docs all come.
#[derive(Clone, Debug)]
pub struct OptionInfo {
    pub name: String,
    pub description: Cow<'static, str>,
    pub ty: OptionType,
    pub list: bool,
    pub required: bool,
    /// In pipeline syntax. An option with no default is either required or unset.
    pub default: Option<String>,
}

impl OptionInfo {
    /// An optional option that holds one value. An `_` in `name` becomes `-`.
    pub fn new(name: &str, ty: OptionType) -> Self {
        Self { name: name.replace('_', "-"), description: "".into(), ty, list: false, required: false, default: None }
    }

    /// The option that a field of type `T` declares.
    pub fn of<T: OptionField>(name: &str, description: &'static str, default: Option<T::Literal>) -> Self {
        Self {
            description: description.trim().into(),
            list: T::LIST,
            required: default.is_none() && T::unset().is_none(),
            default: default.map(|literal| T::literal(literal).to_string()),
            ..Self::new(name.trim_start_matches("r#"), T::option_type())
        }
    }
}

/// The values of all the options of one pass instance, sorted by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub name: String,
    pub value: Option<OptionValue>,
    pub is_default: bool,
    pub is_given: bool,
}

/// A pass that is printed with its defaults, and parsed again, is the same pass.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

impl Options {
    /// The value of an option, unless it is unset. `_` may stand for `-`.
    pub fn get(&self, name: &str) -> Option<&OptionValue> {
        let name = name.trim_start_matches("r#").replace('_', "-");
        self.settings.iter().find(|setting| setting.name == name)?.value.as_ref()
    }

    /// The value of an option as a field of type `T`.
    pub fn field<T: OptionField>(&self, name: &str) -> Result<T, String> {
        let field = self.get(name).map_or_else(T::unset, T::from_value);
        field.ok_or_else(|| format!("option {name} does not have the type that the pass reads"))
    }

    /// Whether the pipeline spells the option out, be it with its default value.
    pub fn is_given(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.name == name && setting.is_given)
    }

    /// Each option's name, and its value unless it is unset.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Option<&OptionValue>)> {
        self.settings.iter().map(|setting| (setting.name.as_str(), setting.value.as_ref()))
    }

    /// Writes `{a=1 b=2}`. As in mlir-opt, an unset option prints as nothing but keeps its separator.
    pub(crate) fn write_all(&self, out: &mut String) {
        write_braced(self.settings.iter().map(Setting::spelling).collect(), out);
    }

    /// Writes only the options that differ from their defaults.
    pub(crate) fn write_changed(&self, out: &mut String) {
        write_braced(self.settings.iter().filter(|setting| !setting.is_default).map(Setting::spelling).collect(), out);
    }
}

impl Setting {
    fn spelling(&self) -> String {
        self.value.as_ref().map(|value| format!("{}={value}", self.name)).unwrap_or_default()
    }
}

fn write_braced(entries: Vec<String>, out: &mut String) {
    if !entries.is_empty() {
        out.push('{');
        out.push_str(&entries.join(" "));
        out.push('}');
    }
}
