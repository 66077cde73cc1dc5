//! What is added to a definition from outside: models of interfaces, and ops that are defined at run time.

use std::any::Any;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

use crate::{Dialect, Name, OpDef};

/// A list that only grows, and is read without a lock. It lies in statics, and so is never dropped.
pub struct Additions<T>(ManuallyDrop<OnceLock<Box<Link<T>>>>);

struct Link<T> {
    item: T,
    rest: Additions<T>,
}

impl<T> Additions<T> {
    pub const fn empty() -> Self {
        Self(ManuallyDrop::new(OnceLock::new()))
    }
}

impl<T: Copy> Additions<T> {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = T> {
        std::iter::successors(self.0.get(), |link| link.rest.0.get()).map(|link| link.item)
    }

    /// Adds the item, unless one is there that `is_same` takes for it. Gives the one that is in the list.
    pub fn add(&self, item: T, is_same: impl Fn(T) -> bool) -> T {
        let mut list = self;
        loop {
            let link = list.0.get_or_init(|| Box::new(Link { item, rest: Self::empty() }));
            if is_same(link.item) {
                return link.item;
            }
            list = &link.rest;
        }
    }
}

pub type Model = &'static (dyn Any + Sync);
pub type AttachedModels = Additions<Model>;

impl AttachedModels {
    #[inline]
    pub(crate) fn find<I: Any>(&self) -> Option<&'static I> {
        self.iter().find_map(|model| (model as &dyn Any).downcast_ref())
    }

    pub(crate) fn attach(&self, model: Model) {
        self.add(model, |known| (known as &dyn Any).type_id() == (model as &dyn Any).type_id());
    }
}

impl OpDef {
    /// Gives this kind of op an interface, for the life of the process. An op has one model of each interface: the one
    /// that it declares, or else the first that was attached. So a pack may register itself any number of times.
    ///
    /// A model may be any value, so this is also how a definition holds state for its functions to find.
    pub fn attach(&self, model: Model) {
        self.attached.attach(model);
    }
}

impl Dialect {
    /// Like [`OpDef::attach`], for an interface of dialects.
    pub fn attach(&self, model: Model) {
        self.attached.attach(model);
    }

    /// Adds an op that `describe` fills in, for the life of the process. If the dialect has one of this full name, that
    /// is given instead. A context knows the ops that a dialect had when it was registered there.
    pub fn define_op(&'static self, name: &str, describe: impl FnOnce(&mut OpDef)) -> &'static OpDef {
        if let Some(known) = self.all_ops().find(|def| def.name == name) {
            return known;
        }
        let mut def = OpDef {
            dialect: Some(self),
            properties: &[],
            syntax_cache: Box::leak(Box::default()),
            attached: Box::leak(Box::new(AttachedModels::empty())),
            ..OpDef::named(Name::new(name).as_str())
        };
        describe(&mut def);
        self.defined_ops.add(Box::leak(Box::new(def)), |known| known.name == name)
    }
}
