//! Where a format prints spaces. That depends on the order of its elements alone, not on which of them print.

use super::{Element, Kind};
use crate::parse::Literal;

pub(super) fn assign(elements: &mut [Element]) {
    Spacing { wants_space: true, follows_punctuation: false }.assign(elements);
}

struct Spacing {
    wants_space: bool,
    follows_punctuation: bool,
}

impl Spacing {
    fn assign(&mut self, elements: &mut [Element]) {
        for element in elements {
            match &mut element.kind {
                Kind::Literal(Literal { text: literal, .. }) => {
                    let clings_to = if self.follows_punctuation { ">)}]," } else { "<>(){}[]," };
                    element.is_spaced = self.wants_space && !(literal.len() == 1 && clings_to.contains(*literal));
                    self.wants_space = !matches!(*literal, "<" | "(" | "{" | "[");
                    self.follows_punctuation =
                        !literal.starts_with(|first: char| first.is_alphabetic() || first == '_');
                }
                Kind::Space(is_space) => {
                    element.is_spaced = *is_space;
                    *self = Self { wants_space: false, follows_punctuation: !*is_space };
                }
                Kind::Newline | Kind::Flag(_) => {}
                Kind::AttrDict { .. } | Kind::PropertyDict => self.follows_punctuation = false,
                Kind::Optional(optional) => {
                    self.assign(&mut optional.first);
                    self.assign(&mut optional.second);
                }
                Kind::Clauses(clauses) => clauses.iter_mut().for_each(|clause| self.assign(clause)),
                Kind::Part(_)
                | Kind::Container(..)
                | Kind::Qualified(_)
                | Kind::FunctionalType(..)
                | Kind::Custom(..) => {
                    element.is_spaced = self.wants_space || !self.follows_punctuation;
                    *self = Self { wants_space: true, follows_punctuation: false };
                }
            }
        }
    }
}
