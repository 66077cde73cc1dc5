//! Parses the options of a pass by their declared types.

use std::sync::Arc;

use super::parse::{Parsed, Parser, anchored};
use super::{ANY, OutlineItem, PipelineError};
use crate::option::Setting;
use crate::option::scan::{self, Grouping};
use crate::{OptionInfo, OptionType, OptionValue, Options, PassInfo, PassInstance, Registry, nearest_name};

/// What the text says about one option.
#[derive(Clone)]
enum Given {
    Nothing,
    /// The bare name of an optional option.
    Unset,
    Value(OptionValue),
}

impl<'a> Parser<'a> {
    /// The value that `option` has when it is not given.
    pub(crate) fn default_value(
        option: &OptionInfo,
        registry: &Registry,
        depth: usize,
    ) -> Result<Option<OptionValue>, PipelineError> {
        let Some(text) = &option.default else { return Ok(None) };
        let mut parser = Parser::new(text, registry);
        parser.depth = depth;
        let parsed = parser.value(option, text);
        parser.finish(parsed)
    }

    /// The pass `name` with the options in `text`, or nothing if they have a problem.
    pub(super) fn instance(&mut self, info: &Arc<PassInfo>, name: &str, text: &'a str) -> Parsed<Option<PassInstance>> {
        let known_problems = self.problems.len();
        let given = self.entries(info, text)?;
        let options = self.with_defaults(info, name, given)?;
        if self.problems.len() == known_problems {
            match PassInstance::new(info.clone(), options) {
                Ok(instance) => return Ok(Some(instance)),
                Err(message) => self.report(name, message, None)?,
            }
        }
        // Problems of the passes in a pipeline option already name their own pass.
        for problem in self.problems[known_problems..].iter_mut().filter(|p| !p.message.starts_with("failed to add")) {
            let options: Vec<_> = text.split_whitespace().collect();
            problem.message =
                format!("failed to add `{name}` with options `{}`: {}", options.join(" "), problem.message);
        }
        Ok(None)
    }

    fn entries(&mut self, info: &PassInfo, text: &'a str) -> Parsed<Vec<Given>> {
        let mut given = vec![Given::Nothing; info.options.len()];
        for (key, value) in split_entries(text, &info.options) {
            match position(&info.options, key) {
                Some(index) => self.give(&info.options[index], &mut given[index], key, value)?,
                None => self.unknown_option(info, key)?,
            }
        }
        Ok(given)
    }

    fn unknown_option(&mut self, info: &PassInfo, key: &str) -> Parsed<()> {
        let names: Vec<_> = info.options.iter().map(|option| option.name.as_str()).collect();
        let nearest = nearest_name(key, names.iter().copied());
        let advice = match nearest {
            Some(nearest) => format!("did you mean '{nearest}'?"),
            None if names.is_empty() => "the pass takes none".into(),
            None => format!("the pass takes {}", names.join(", ")),
        };
        self.report(key, format!("no such option {key}; {advice}"), nearest)
    }

    /// A later value replaces an earlier one, except that lists add up.
    fn give(&mut self, option: &OptionInfo, given: &mut Given, key: &'a str, text: Option<&'a str>) -> Parsed<()> {
        let can_be_unset = !option.required && option.default.is_none();
        if text.is_none() && can_be_unset && !option.list && option.ty != OptionType::Bool {
            *given = Given::Unset;
            return Ok(());
        }
        match (self.value(option, text.unwrap_or(&key[key.len()..]))?, given) {
            (Some(OptionValue::List(more)), Given::Value(OptionValue::List(list))) => list.extend(more),
            (value, given) => *given = value.map_or(Given::Unset, Given::Value),
        }
        Ok(())
    }

    fn value(&mut self, option: &OptionInfo, text: &'a str) -> Parsed<Option<OptionValue>> {
        let text = scan::unwrapped(text);
        if !option.list {
            return self.element(option, text);
        }
        let mut elements = Vec::new();
        for element in scan::elements(text) {
            elements.extend(self.element(option, element)?);
        }
        Ok(Some(OptionValue::List(elements)))
    }

    fn element(&mut self, option: &OptionInfo, text: &'a str) -> Parsed<Option<OptionValue>> {
        let parsed = match option.ty {
            OptionType::Pipeline if option.list => anchored(self.sequence(ANY, text)?)
                .map(|pipeline| OptionValue::Pipeline { text: pipeline.to_string(), pipeline })
                .map_err(|_| format!("'{text}' needs an anchor, as in func.func({text})")),
            OptionType::Pipeline => {
                Ok(OptionValue::Pipeline { text: text.into(), pipeline: self.sequence(ANY, text)? })
            }
            _ => OptionValue::parse_plain(&option.ty, text),
        };
        parsed.map(Some).or_else(|why| {
            let nearest = match &option.ty {
                OptionType::Enum(words) => nearest_name(text, words.iter().map(|word| &**word)),
                _ => None,
            };
            self.report(text, format!("for option {}: {why}", option.name), nearest).map(|()| None)
        })
    }

    fn with_defaults(&mut self, info: &PassInfo, name: &str, given: Vec<Given>) -> Parsed<Options> {
        let mut settings = Vec::new();
        for (option, given) in info.options.iter().zip(given) {
            let default = Self::default_value(option, self.registry, self.depth).map_err(|error| {
                self.stop(name, format!("the default of option {} is bad: {}", option.name, error.problems[0].message))
            })?;
            let is_given = matches!(given, Given::Value(_));
            let value = match given {
                Given::Value(value) => Some(value),
                Given::Unset => None,
                Given::Nothing => {
                    if option.required {
                        self.report(name, format!("missing required option {}", option.name), None)?;
                    }
                    default.clone()
                }
            };
            settings.push(Setting { name: option.name.clone(), is_default: value == default, is_given, value });
        }
        Ok(Options { settings })
    }
}

impl<'a> OutlineItem<'a> {
    /// The name of each option as it is written, and the text after its `=` if it has one.
    pub fn option_entries(&self, registry: &Registry) -> Vec<(&'a str, Option<&'a str>)> {
        split_entries(self.options, registry.find(self.name).map_or(&[], |info| &info.options))
    }
}

fn split_entries<'a>(text: &'a str, options: &[OptionInfo]) -> Vec<(&'a str, Option<&'a str>)> {
    let mut entries = Vec::new();
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() {
        let key_end = rest.find(|c: char| c == '=' || c.is_ascii_whitespace()).unwrap_or(rest.len());
        let (key, mut after) = rest.split_at(key_end);
        entries.push((key, take_value(&mut after, position(options, key).map(|index| &options[index]))));
        rest = after.trim_ascii_start();
    }
    entries
}

fn position(options: &[OptionInfo], key: &str) -> Option<usize> {
    let name = key.replace('_', "-");
    options.iter().position(|option| option.name == name)
}

/// Takes `=value` from the front of `rest`, if it is there.
fn take_value<'a>(rest: &mut &'a str, option: Option<&OptionInfo>) -> Option<&'a str> {
    let text = rest.strip_prefix('=')?;
    let holds_pipeline = option.is_some_and(|option| option.ty == OptionType::Pipeline);
    let grouping = if holds_pipeline { Grouping::AllBrackets } else { Grouping::Braces };
    let end = scan::find_outside_groups(text, grouping, |byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
    *rest = &text[end..];
    Some(&text[..end])
}
