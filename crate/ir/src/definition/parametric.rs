//! Types and attributes that are defined at run time, and the state that their functions find.

use std::any::Any;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::text::{AttrParser, AttrPrinter, Parsed};
use crate::{AttachedModels, Model, ParametricDef};

/// By the address of a definition's name. The parser tells that name, and two definitions may spell theirs alike.
static MODELS: RwLock<FxHashMap<usize, &'static AttachedModels>> = RwLock::new(FxHashMap::with_hasher(FxBuildHasher));

fn models_of(name: &'static str) -> Option<&'static AttachedModels> {
    MODELS.read().unwrap_or_else(PoisonError::into_inner).get(&name.as_ptr().addr()).copied()
}

impl<T> ParametricDef<T> {
    /// A definition for the life of the process, which equals no other.
    pub fn define(
        name: &str,
        parse: fn(&mut dyn AttrParser) -> Parsed<T>,
        print: fn(&mut dyn AttrPrinter, T),
    ) -> &'static Self {
        let def = &*Box::leak(Box::new(Self { name: name.to_owned().leak(), parse, print, alias: "" }));
        def.attach(def);
        def
    }

    /// The definition whose `parse` was just called, if [`ParametricDef::define`] made it.
    pub fn being_parsed(parser: &dyn AttrParser) -> Option<&'static Self> {
        models_of(parser.definition_name())?.find()
    }

    /// Like [`OpDef::attach`](crate::OpDef::attach).
    pub fn attach(&self, model: Model) {
        let mut all = MODELS.write().unwrap_or_else(PoisonError::into_inner);
        let fresh = || &*Box::leak(Box::new(AttachedModels::empty()));
        all.entry(self.name.as_ptr().addr()).or_insert_with(fresh).attach(model);
    }

    pub fn interface<I: Any>(&self) -> Option<&'static I> {
        models_of(self.name)?.find()
    }
}
