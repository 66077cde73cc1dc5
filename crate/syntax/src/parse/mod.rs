//! Text to IR, in one pass that stops at the first error.

mod affine;
mod again;
mod ahead;
mod aliases;
mod attributes;
mod causes;
mod custom;
mod dialect;
mod elements;
mod file;
mod foreign;
mod fragment;
mod lexer;
mod lines;
mod location;
mod names;
mod numbers;
mod operation;
mod properties;
mod regions;
mod resources;
mod scope;
mod template;
mod tokens;
mod traces;
mod types;

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use passlab_ir::text::Parsed;
use passlab_ir::{
    Attr, AttrKind, Body, ConstantsInUse, Context, Diagnostic, Location, Module, Name, ResourceGroup, Severity, Source,
    Type,
};
use rustc_hash::FxHashMap;

pub use self::again::Reading;
pub(crate) use self::custom::Literal;
pub use self::fragment::{Fragment, parse_fragment};
use self::lexer::{Kind, Token};
use self::operation::{Current, Frame};
pub(crate) use self::properties::set_properties;
pub use self::template::{Splice, Template, parse_template};

/// The longest text that is parsed. Spans are 32-bit offsets, and the IR takes several times the text's memory.
const MAX_INPUT: usize = 1 << 30;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The text must hold exactly one op, which is not wrapped in a module.
    pub no_implicit_module: bool,
    /// Only these bytes of the source are parsed. Locations and spans still count from its start.
    pub chunk: Option<Range<usize>>,
}

/// Parses a file, and wraps its ops in a module unless it is one. The result is not verified yet.
pub fn parse(context: &Context, source: impl Into<Arc<Source>>) -> Result<Module, Vec<Diagnostic>> {
    parse_with(context, source.into(), ParseOptions::default())
}

/// Like [`parse`], with options.
pub fn parse_with(context: &Context, source: Arc<Source>, options: ParseOptions) -> Result<Module, Vec<Diagnostic>> {
    let _constants = ConstantsInUse::begin();
    let mut parser = Parser::new(context, &source, options.chunk.clone().unwrap_or(0..source.text().len()));
    let parsed = parser.file(&options);
    parser.into_module(parsed, source.clone())
}

/// Parses a text that is one type.
pub fn parse_type(context: &Context, text: &str) -> Result<Type, Diagnostic> {
    parse_alone(context, text, |parser| parser.any_type())
}

/// Parses a text that is one attribute.
pub fn parse_attr(context: &Context, text: &str) -> Result<Attr, Diagnostic> {
    parse_alone(context, text, |parser| parser.any_attribute(None))
}

/// Parses a text that is one `loc(…)`.
pub fn parse_location(context: &Context, text: &str) -> Result<Location, Diagnostic> {
    parse_alone(context, text, |parser| match parser.any_attribute(None)?.kind() {
        AttrKind::Location(location) => Ok(location),
        _ => Err(parser.fail_at(0, &"expected a location, such as loc(unknown)")),
    })
}

fn parse_alone<T>(context: &Context, text: &str, parse: fn(&mut Parser<'_>) -> Parsed<T>) -> Parsed<T> {
    let source = Source::new("-", text);
    let mut parser = Parser::new(context, &source, 0..text.len());
    match parse(&mut parser) {
        Ok(parsed) if parser.is_at(Kind::End) => Ok(parsed),
        Ok(_) => Err(parser.fail(&format_args!("found trailing characters: '{}'", &text[parser.taken..].trim_start()))),
        Err(error) => Err(parser.explained(error)),
    }
}

pub(crate) struct Parser<'s> {
    context: &'s Context,
    /// The source, up to the end of the chunk.
    text: &'s str,
    /// Where the chunk starts.
    start: usize,
    /// The next token.
    token: Token,
    /// Where the last token that was taken ends.
    taken: usize,
    file: Location,
    lines: Cell<lines::LineCursor>,

    /// How deep the next token is in types, attributes and locations.
    depth: usize,
    /// The greatest such depth since the start of the last alias definition.
    deepest: usize,
    region_depth: usize,
    /// Where the innermost region opens.
    region_brace: usize,

    aliases: aliases::Aliases<'s>,
    /// For each id, the distinct attribute and the attribute that it refers to.
    distinct: FxHashMap<u64, (Attr, Attr)>,
    named_types: FxHashMap<Name, Type>,
    open_types: Vec<Name>,
    /// Where the text in angle brackets that starts at an offset ends.
    long_bodies: FxHashMap<usize, usize>,
    deferred: location::DeferredLocations,
    resources: Vec<ResourceGroup>,

    known_ops: names::KnownOps<'s>,
    current: Current,
    labels: regions::Labels<'s>,
    values: scope::ValueScope<'s>,
    frame: Frame,
    /// The frames around `frame`, outermost first.
    outer: Vec<Frame>,
    ahead: ahead::Ahead,
    /// Present for a [`Reading`].
    notes: Option<Box<again::Notes<'s>>>,
    /// Counts what belongs to this version of the whole text: distinct attributes, foreign text, facts about
    /// unregistered ops, and locations that spell out this very file.
    ties: usize,
    /// Each name that a type was given, as often as it was.
    spelt_named_types: Vec<(Name, Type)>,
    foreign: foreign::Foreign<'s>,
    /// Where the literals start that were spliced into a template.
    spliced: Vec<usize>,
    pub(crate) spare_findings: Vec<crate::format::Findings>,
    /// An empty body with the room of the last one.
    spare_body: Option<passlab_ir::Body>,
}

impl<'s> Parser<'s> {
    fn new(context: &'s Context, source: &'s Source, chunk: Range<usize>) -> Self {
        let text = source.text().get(..chunk.end).unwrap_or(source.text());
        let start = if chunk.start == 0 && text.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK.len_utf8()
        } else {
            chunk.start.min(text.len())
        };
        Self::at(context, text, start, Location::file(source.name(), 0, 0), lines::LineCursor::at(source, start))
    }

    fn at(context: &'s Context, text: &'s str, start: usize, file: Location, lines: lines::LineCursor) -> Self {
        Self {
            context,
            text,
            start,
            token: lexer::lex(text.as_bytes(), start),
            taken: start,
            file,
            lines: Cell::new(lines),
            depth: 0,
            deepest: 0,
            region_depth: 0,
            region_brace: 0,
            aliases: Default::default(),
            distinct: Default::default(),
            named_types: Default::default(),
            open_types: Vec::new(),
            long_bodies: Default::default(),
            deferred: Default::default(),
            resources: Vec::new(),
            known_ops: Default::default(),
            current: Current::outside_ops(file),
            labels: Default::default(),
            values: Default::default(),
            frame: Frame::new(Default::default(), file),
            outer: Vec::new(),
            ahead: Default::default(),
            notes: None,
            ties: 0,
            spelt_named_types: Vec::new(),
            foreign: Default::default(),
            spliced: Vec::new(),
            spare_findings: Vec::new(),
            spare_body: None,
        }
    }

    fn into_module(self, parsed: Parsed<Arc<Body>>, source: Arc<Source>) -> Result<Module, Vec<Diagnostic>> {
        match parsed {
            Ok(body) => Ok(Module { body, resources: self.resources.into(), source }),
            Err(error) => {
                let mut first = self.explained(error);
                let (later, notes) =
                    std::mem::take(&mut first.notes).into_iter().partition(|it| it.severity == Severity::Error);
                first.notes = notes;
                Err([vec![first], later].concat())
            }
        }
    }

    /// The error to report for `error`, with its cause if the text shows one.
    fn explained(&self, error: Diagnostic) -> Diagnostic {
        let rest = self.text.get(self.token.start..).unwrap_or_default();
        let (error, cause) = match self.token.kind {
            // Text that is no token is the cause of whatever failed at it.
            Kind::Fault(fault) => (self.fail_at(self.token.start, &fault.message()), causes::stray_character(rest)),
            Kind::End if !self.current.name.is_empty() && error.message.contains("expected") => {
                (error, Some(format!("the input ends in the middle of '{}'", self.current.name)))
            }
            _ => (error, None),
        };
        match causes::other_language(self.text.get(self.start..).unwrap_or_default()) {
            Some(language) => Diagnostic::error(error.location, language),
            None => with_cause(error, cause),
        }
    }
}

/// Adds a note, so that the message itself stays the reference's.
fn with_cause(mut error: Diagnostic, cause: Option<String>) -> Diagnostic {
    if let Some(cause) = cause {
        let mut note = Diagnostic::new(Severity::Note, error.location, cause);
        note.is_advice = true;
        error.notes.insert(0, note);
    }
    error
}
