//! FileCheck's command line.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// None stands for `CHECK`.
    pub prefixes: Vec<String>,
    /// None stands for `COM` and `RUN`.
    pub comment_prefixes: Vec<String>,
    /// Patterns that count as a `CHECK-NOT` between any two directives.
    pub implicit_nots: Vec<String>,
    /// `NAME=text`, or `#NAME=expression`.
    pub definitions: Vec<String>,
    /// Where the caller is to read the output from, if not from standard input.
    pub input_file: Option<String>,
    pub strict_whitespace: bool,
    pub match_full_lines: bool,
    pub ignore_case: bool,
    /// Each `CHECK-LABEL` forgets the variables whose names do not start with `$`.
    pub scopes_variables: bool,
    pub allows_empty: bool,
    pub allows_unused_prefixes: bool,
    pub allows_dag_overlap: bool,
}

impl Options {
    /// Reads the arguments after the program's name. Also gives those that are no flags, which name the test.
    pub fn parse<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<(Self, Vec<&'a str>), String> {
        let mut options = Self::default();
        let mut files = Vec::new();
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let Some(flag) = argument.strip_prefix("--").or_else(|| argument.strip_prefix('-')) else {
                files.push(argument);
                continue;
            };
            let (name, attached) = match flag.strip_prefix('D') {
                Some(definition) => ("D", Some(definition).filter(|definition| !definition.is_empty())),
                None => flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))),
            };
            let mut value =
                || attached.or_else(|| arguments.next()).ok_or(format!("FileCheck's --{name} needs a value"));
            let is_on = !matches!(attached, Some("false" | "False" | "FALSE" | "0"));
            match name {
                "check-prefix" | "check-prefixes" => options.prefixes.extend(value()?.split(',').map(String::from)),
                "comment-prefixes" => options.comment_prefixes.extend(value()?.split(',').map(String::from)),
                "implicit-check-not" => options.implicit_nots.push(value()?.into()),
                "D" => options.definitions.push(value()?.into()),
                "input-file" => options.input_file = Some(value()?.into()),
                "strict-whitespace" => options.strict_whitespace = is_on,
                "match-full-lines" => options.match_full_lines = is_on,
                "ignore-case" => options.ignore_case = is_on,
                "enable-var-scope" => options.scopes_variables = is_on,
                "allow-empty" => options.allows_empty = is_on,
                "allow-unused-prefixes" => options.allows_unused_prefixes = is_on,
                "allow-deprecated-dag-overlap" => options.allows_dag_overlap = is_on,
                // These change only what FileCheck prints.
                "dump-input" | "dump-input-context" | "dump-input-filter" => drop(value()?),
                "v" | "vv" | "color" => {}
                _ => return Err(format!("FileCheck's --{name} is not supported")),
            }
        }
        Ok((options, files))
    }

    pub fn check_prefixes(&self) -> Vec<&str> {
        or_else(&self.prefixes, &["CHECK"])
    }

    pub(crate) fn comments(&self) -> Vec<&str> {
        or_else(&self.comment_prefixes, &["COM", "RUN"])
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let all = [self.check_prefixes(), self.comments()].concat();
        for (index, prefix) in all.iter().enumerate() {
            if prefix.is_empty() || !prefix.bytes().all(crate::directive::is_word_byte) {
                return Err(format!("the prefix '{prefix}' must be made of letters, digits, hyphens and underscores"));
            }
            if all[..index].contains(prefix) {
                return Err(format!("the prefix '{prefix}' is given twice"));
            }
        }
        Ok(())
    }
}

fn or_else<'a>(given: &'a [String], default: &[&'a str]) -> Vec<&'a str> {
    if given.is_empty() { default.to_vec() } else { given.iter().map(String::as_str).collect() }
}
