//! Models of interfaces that are added to a definition from outside.

use std::any::Any;
use std::sync::OnceLock;

use crate::OpDef;

/// A list that only grows, and is read without a lock.
#[derive(Default)]
pub struct AttachedModels(OnceLock<Box<Link>>);

struct Link {
    model: &'static (dyn Any + Sync),
    rest: AttachedModels,
}

impl AttachedModels {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub(crate) fn find<I: Any>(&'static self) -> Option<&'static I> {
        let mut links = std::iter::successors(self.0.get(), |link| link.rest.0.get());
        links.find_map(|link| (link.model as &dyn Any).downcast_ref())
    }

    fn add(&self, model: &'static (dyn Any + Sync)) {
        let link = self.0.get_or_init(|| Box::new(Link { model, rest: Self::new() }));
        if (link.model as &dyn Any).type_id() != (model as &dyn Any).type_id() {
            link.rest.add(model);
        }
    }
}

impl OpDef {
    /// Gives this kind of op an interface, for the life of the process. An op has one model of each interface: the one
    /// that it declares, or else the first that was attached. So a pack may register itself any number of times.
    pub fn attach(&self, model: &'static (dyn Any + Sync)) {
        self.attached.add(model);
    }
}
