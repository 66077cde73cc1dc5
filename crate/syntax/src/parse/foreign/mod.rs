//! Ops of dialects that passlab lacks, in their custom syntax.
//!
//! Such an op is read by the rules that all custom syntax obeys. `%x` is a value, `^x` a block and `@x` a symbol;
//! brackets balance; a brace that holds ops is a region. Those become the op's operands, successors, references and
//! regions. The text between them is kept, as the [`Piece`]s of the op's one property, and printed back.
//!
//! A name that is in scope, or that a region around the op defines later, is a use. Any other is an argument of the
//! next region. A type that the op's text suggests is only a guess, which the first use by a known op overrules.

mod facts;
mod kept;
mod later;
mod layout;
mod types;

use passlab_ir::text::{Argument, Operand};
use passlab_ir::{Attr, BlockId, BodyId, OpDef, OpId, OpState, Position, SYMBOL_NAME, Span, Traits, Type, ValueId};
use rustc_hash::FxHashSet;

use super::lexer::{Kind, Token};
use super::operation::Current;
use super::{Parsed, Parser};
use crate::pieces::{Piece, print_foreign};

/// What the parser knows of the foreign text in a file.
#[derive(Default)]
pub(super) struct Foreign<'s> {
    pub has_ops: bool,
    /// Whether the text may use values that it does not define.
    pub is_in_fragment: bool,
    /// The values whose types are guesses.
    pub guessed: FxHashSet<(BodyId, ValueId)>,
    /// Where the brace of each open region of a foreign op is.
    braces: Vec<usize>,
    /// The dialect of the foreign op whose region is the innermost one, and the depth of that region.
    directly_in: Option<(&'static str, usize)>,
    later: Option<later::Definitions<'s>>,
    facts: Option<facts::Facts<'s>>,
    /// In a parser of only a part of the chunk, the whole one's text and start, since facts may stand anywhere in it.
    chunk: Option<(&'s str, usize)>,
    pub kept: kept::KeptAliases<'s>,
}

impl<'s> Foreign<'s> {
    pub fn within(text: &'s str, start: usize) -> Self {
        Self { chunk: Some((text, start)), ..Self::default() }
    }
}

/// An op that is being read.
struct Reading {
    name: &'static str,
    start: usize,
    /// Of the line on which it starts.
    indentation: usize,
    has_results: bool,
    state: OpState,
    pieces: Vec<Piece>,
    /// The text since the last piece.
    text: String,
    /// The brackets that are open.
    open: Vec<Token>,
    previous: Token,
    /// The names since the last region that nothing defines, each with its piece.
    unbound: Vec<(usize, Argument)>,
    /// The arguments of the last region, which the next one has too unless it names its own.
    inherited: Vec<Argument>,
    /// Where the text after the last `:` and the last `->` outside brackets starts.
    types_at: [Option<usize>; 2],
    has_only_words: bool,
    has_braces: bool,
    has_dynamic_sizes: bool,
    is_isolated: bool,
    symbol: Option<Attr>,
}

impl Reading {
    fn push(&mut self, piece: Piece) {
        if !self.text.is_empty() {
            self.pieces.push(Piece::text(&std::mem::take(&mut self.text)));
        }
        self.pieces.push(piece);
    }
}

impl<'s> Parser<'s> {
    /// The dialect whose ops may go without their prefix here, if it is foreign.
    fn foreign_dialect_here(&self) -> Option<&'static str> {
        self.foreign.directly_in.filter(|&(_, depth)| depth == self.region_depth).map(|(dialect, _)| dialect)
    }

    /// The whole name of the op that is next, if it is foreign. So is a known op that is written for one kind of parent,
    /// where a foreign op has put it to its own use.
    #[inline]
    pub(super) fn foreign_name(&self) -> Option<String> {
        let word = self.spelling();
        let here = self.foreign_dialect_here();
        if !self.context.allow_unknown_syntax
            || !self.is_at(Kind::Word)
            || (here.is_none() && self.known_ops.contains_key(word))
        {
            return None;
        }
        let needs_parent = |def: &OpDef| !def.parents.is_empty() || def.traits.contains(Traits::RETURN_LIKE);
        match (word.split_once('.'), here) {
            (Some(_), Some(_)) if self.context.op(word).is_some_and(needs_parent) => Some(word.into()),
            (Some((dialect, _)), _) => {
                (self.context.whole_dialect(dialect).is_none() && self.context.op(word).is_none()).then(|| word.into())
            }
            (None, Some(dialect)) if word != "module" => Some(format!("{dialect}.{word}")),
            (None, _) => None,
        }
    }

    /// The op whose name is next. Its span begins at `start`.
    #[inline(never)]
    pub(super) fn foreign_op(&mut self, name: &str, block: BlockId, start: usize, results: u64) -> Parsed<OpId> {
        if results > (self.text.len() - self.start) as u64 + 1024 {
            return Err(self.fail_at(start, &"the op names too many results"));
        }
        let token = self.advance();
        let plain = OpDef::foreign(name, Traits::empty(), print_foreign);
        let location = self.locate(token.start);
        let around = self.current;
        self.current = Current {
            name: plain.name,
            definition: "",
            location,
            at: token.start,
            is_custom_op: true,
            default_dialect: "builtin",
        };
        self.foreign.has_ops = true;
        let mut op = Reading {
            name: plain.name,
            start,
            indentation: self.indentation_at(start),
            has_results: results > 0,
            state: OpState { location, ..OpState::new(plain) },
            pieces: Vec::new(),
            text: self.spelling_of(token).into(),
            open: Vec::new(),
            previous: token,
            unbound: Vec::new(),
            inherited: Vec::new(),
            types_at: [None; 2],
            has_only_words: true,
            has_braces: false,
            has_dynamic_sizes: false,
            is_isolated: false,
            symbol: None,
        };
        while !self.ends(&op, around.default_dialect)? {
            self.foreign_token(&mut op, around.default_dialect)?;
        }
        self.settle_unbound(&mut op)?;
        op.state.result_types = self.guess_results(&op, results as usize);
        op.state.span = Span { start: start as u32, end: self.taken as u32 };
        self.current = around;
        self.create_foreign(op, block)
    }

    fn create_foreign(&mut self, mut op: Reading, block: BlockId) -> Parsed<OpId> {
        op.pieces.extend((!op.text.is_empty()).then(|| Piece::text(&op.text)));
        let isolation = if op.is_isolated { Traits::ISOLATED_FROM_ABOVE } else { Traits::empty() };
        let traits = self.declared_traits(&op.state, op.has_dynamic_sizes)? | isolation;
        let mut state = OpState { def: OpDef::foreign(op.name, traits, print_foreign), ..op.state };
        state.properties[0] = Some(Piece::joined(&op.pieces));
        if let Some(name) = op.symbol.filter(|_| state.operands.is_empty()) {
            state.set(SYMBOL_NAME, name);
        }
        let created = if op.is_isolated { self.close_frame(&state)? } else { self.create_op(&state) };
        self.frame.body.place_op(created, Position::End(block));
        let body = &self.frame.body;
        self.foreign.guessed.extend(body.op(created).results().map(|result| (body.id(), result.id())));
        Ok(created)
    }

    /// Takes a token, or all those of a value, a reference, a region or a location.
    fn foreign_token(&mut self, op: &mut Reading, outer_dialect: &str) -> Parsed {
        let token = self.token;
        let kept = op.text.len();
        self.copy_gap(op);
        match token.kind {
            Kind::Value => self.foreign_value_name(op)?,
            Kind::Label => {
                op.push(Piece::Successor(op.state.successors.len()));
                op.state.successors.push(self.successor_block()?);
            }
            Kind::Symbol => {
                let reference = self.any_attribute(None)?;
                let is_in_table = self.foreign_dialect_here().is_some() || outer_dialect == "builtin";
                if let Some((name, [])) =
                    reference.as_symbol_ref().filter(|_| op.has_only_words && is_in_table && !op.has_results)
                {
                    op.symbol = Some(Attr::string(name));
                }
                op.push(Piece::Attribute(reference));
            }
            Kind::LeftBrace if self.opens_region(op) => self.foreign_region(op)?,
            Kind::Word if op.open.is_empty() && self.sees_word("loc") => {
                if self.takes_last_location(op, outer_dialect)? {
                    op.text.truncate(kept);
                } else {
                    self.plain_token(op)?;
                }
            }
            Kind::Word if self.sees_word("dense_resource") => match self.tried(|this| this.any_attribute(None)) {
                Some((resource, end)) => {
                    op.push(Piece::Attribute(resource));
                    self.resume_at(end);
                }
                None => self.plain_token(op)?,
            },
            _ => self.plain_token(op)?,
        }
        op.has_only_words &= token.kind == Kind::Word;
        op.previous = Token { end: self.taken, ..token };
        Ok(())
    }

    /// Takes a `loc(…)` if it is the op's own, which nothing follows.
    fn takes_last_location(&mut self, op: &mut Reading, outer_dialect: &str) -> Parsed<bool> {
        let Some((Some(location), end)) = self.tried(Self::trailing_location) else { return Ok(false) };
        let start = self.token.start;
        self.resume_at(end);
        op.previous = Token { kind: Kind::RightParen, start: end - 1, end };
        let is_last = self.ends(op, outer_dialect)?;
        if is_last {
            op.state.location = location;
        } else {
            self.resume_at(start);
        }
        Ok(is_last)
    }

    fn plain_token(&mut self, op: &mut Reading) -> Parsed {
        let mut token = self.token;
        match token.kind {
            Kind::LeftParen | Kind::LeftSquare | Kind::LeftBrace => op.open.push(token),
            Kind::RightParen | Kind::RightSquare | Kind::RightBrace => {
                let closer = op.open.pop().map(|open| layout::closer_of(open.kind));
                if closer.is_some_and(|closer| closer != token.kind) {
                    return Err(self.fail(&format_args!("unbalanced '{}' in '{}'", self.spelling(), op.name)));
                }
            }
            Kind::Colon if op.open.is_empty() => op.types_at = [Some(token.end), None],
            Kind::Arrow if op.open.is_empty() => op.types_at[1] = Some(token.end),
            Kind::Question => op.has_dynamic_sizes = true,
            Kind::Hash | Kind::Bang => self.foreign.kept.mention(self.spelling()),
            Kind::Fault(_) => token = self.stray_character()?,
            _ => {}
        }
        op.has_braces |= token.kind == Kind::LeftBrace;
        op.text += self.spelling_of(token);
        self.resume_at(token.end);
        Ok(())
    }

    fn foreign_value_name(&mut self, op: &mut Reading) -> Parsed {
        let name = self.token.span();
        let is_numbered = self.text[self.token.end..].starts_with('#');
        let used = if is_numbered { self.value_use()? } else { Operand { name: self.advance().span(), index: 0 } };
        let is_declared = self.is_at(Kind::Equal) || self.spelling_of(op.previous) == "as";
        if is_numbered
            || self.is_defined(name)
            || (!is_declared && !op.is_isolated && self.is_defined_from(name, op.start))
        {
            op.push(Piece::Operand(op.state.operands.len()));
            op.state.operands.push(self.resolve_untyped(used)?);
            return Ok(());
        }
        let ty = self.guess_argument();
        op.push(Piece::text(&self.text[name.range()]));
        // Each region that takes the argument would otherwise count the lines back to it.
        let location = Some(self.locate(name.start as usize));
        op.unbound.push((op.pieces.len() - 1, Argument { name, ty, attributes: Vec::new(), location }));
        Ok(())
    }

    fn foreign_region(&mut self, op: &mut Reading) -> Parsed {
        let number = op.state.regions.len();
        let takes_nothing = op.state.operands.is_empty() && op.state.successors.is_empty() && self.values.is_empty();
        if number == 0 && op.symbol.is_some() && takes_nothing {
            op.is_isolated = true;
            self.open_frame(op.state.location);
        }
        let unbound = std::mem::take(&mut op.unbound);
        let is_labelled = self.kind_after(self.token) == Kind::Label;
        if is_labelled || !unbound.is_empty() {
            op.inherited.clear();
        }
        let mut places = rustc_hash::FxHashMap::default();
        for (piece, argument) in unbound.into_iter().filter(|_| !is_labelled) {
            let index = *places.entry(&self.text[argument.name.range()]).or_insert(op.inherited.len());
            op.inherited.extend((index == op.inherited.len()).then_some(argument));
            op.pieces[piece] = Piece::Argument { region: number, index };
        }
        if op.inherited.len() * number > self.token.start - op.start + 1024 {
            return Err(self.fail(&format_args!("too many regions of '{}' share its arguments", op.name)));
        }
        op.push(Piece::Region { number, has_label: op.inherited.is_empty() });
        self.foreign.braces.push(self.token.start);
        let dialect = op.state.def.dialect_name();
        let outer = self.foreign.directly_in.replace((dialect, self.region_depth + 1));
        let region = self.region_with(&op.inherited)?;
        self.foreign.directly_in = outer;
        self.foreign.braces.pop();
        op.state.regions.push(region);
        op.has_braces = true;
        Ok(())
    }

    /// The types of the arguments that a foreign op's header names are guesses.
    pub(super) fn note_header_arguments(&mut self, block: BlockId) {
        if self.foreign_dialect_here().is_some() {
            let body = &self.frame.body;
            self.foreign.guessed.extend(body.block(block).arguments().map(|argument| (body.id(), argument.id())));
        }
    }

    /// Gives a value the type that a known op needs, if its own was a guess.
    pub(super) fn overrule_guess(&mut self, value: ValueId, ty: Type) -> bool {
        let was_guess = self.foreign.guessed.remove(&(self.frame.body.id(), value));
        if was_guess {
            self.frame.body.set_type(value, ty);
        }
        was_guess
    }

    /// Names that no region took are those of a declaration, and stay as text; anywhere else they are mistakes.
    fn settle_unbound(&mut self, op: &mut Reading) -> Parsed {
        let names_a_symbol = || op.pieces.iter().any(|piece| matches!(piece, Piece::Attribute(_)));
        if self.foreign.is_in_fragment && (op.has_results || !names_a_symbol()) {
            let mut uses = op.unbound.iter().map(|(_, argument)| Operand { name: argument.name, index: 0 });
            return uses.try_for_each(|used| self.resolve_untyped(used).map(drop));
        }
        let is_declaration = op.symbol.is_some() || op.has_braces || self.region_depth == 0;
        let undeclared =
            op.unbound.iter().filter(|_| !is_declaration).map(|(_, argument)| argument.name.start as usize);
        self.fail_at_each(undeclared.collect(), "use of undeclared SSA value name")
    }

    /// What `parse` gives from here, and where it ends. The parser stays where it is.
    fn tried<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<(T, usize)> {
        let (token, taken, current, deepest) = (self.token, self.taken, self.current, self.deepest);
        let parsed = parse(self).ok().map(|parsed| (parsed, self.taken));
        (self.token, self.taken, self.current, self.deepest) = (token, taken, current, deepest);
        self.open_types.clear();
        parsed
    }
}

/// The type of a value of which nothing tells the type.
pub(super) fn unknown_type() -> Type {
    Type::new(passlab_ir::TypeKind::Opaque {
        dialect: passlab_ir::Name::new("foreign"),
        data: passlab_ir::Name::new("unknown"),
    })
}
