//! The constraints of one definition. Each is also a variable: once it has accepted something, it accepts only that.

use passlab_ir::Attr;

use super::kind::{Kind, parts_of_attribute, parts_of_type};

/// A constraint, by its place in its definition's list. One refers only to those before it.
pub type Variable = usize;

/// A type is checked as the attribute that holds it.
#[derive(PartialEq, Eq, Hash)]
pub enum Constraint {
    Anything,
    Is(Attr),
    Base(Kind),
    Parametric(Kind, Vec<Variable>),
    AnyOf(Vec<Variable>),
    AllOf(Vec<Variable>),
}

/// Why an attribute is refused. It is put in words only if no other choice accepts the attribute.
pub struct Refusal<'a> {
    constraint: &'a Constraint,
    /// What the variable had accepted before.
    assigned: Option<Attr>,
    found: Attr,
}

/// One check of an op, or of the parameters of a type or an attribute.
pub struct Assignment<'a> {
    constraints: &'a [Constraint],
    assigned: Vec<Option<Attr>>,
}

impl<'a> Assignment<'a> {
    pub fn new(constraints: &'a [Constraint]) -> Self {
        Self { constraints, assigned: vec![None; constraints.len()] }
    }

    pub fn check(&mut self, variable: Variable, found: Attr) -> Result<(), Refusal<'a>> {
        let constraint = &self.constraints[variable];
        let assigned = self.assigned[variable];
        let holds = match constraint {
            _ if assigned.is_some() => assigned == Some(found),
            Constraint::Anything => true,
            Constraint::Is(expected) => *expected == found,
            Constraint::Base(kind) => parameters_as(*kind, found).is_some(),
            Constraint::Parametric(kind, variables) => {
                let parameters = parameters_as(*kind, found).filter(|parameters| parameters.len() == variables.len());
                for (&variable, &parameter) in variables.iter().zip(parameters.unwrap_or_default()) {
                    self.check(variable, parameter)?;
                }
                parameters.is_some()
            }
            Constraint::AnyOf(choices) => choices.iter().any(|&choice| self.check(choice, found).is_ok()),
            Constraint::AllOf(conditions) => {
                conditions.iter().try_for_each(|&condition| self.check(condition, found))?;
                true
            }
        };
        if !holds {
            return Err(Refusal { constraint, assigned, found });
        }
        self.assigned[variable] = Some(found);
        Ok(())
    }
}

/// The parameters of an attribute, or of the type in it, if that is of this kind.
fn parameters_as(kind: Kind, found: Attr) -> Option<&'static [Attr]> {
    let (name, parameters) = if kind.is_type { parts_of_type(found.as_type()?) } else { parts_of_attribute(found) };
    (kind.name.split_once('.') == Some(name)).then_some(parameters)
}

impl std::fmt::Display for Refusal<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let found = self.found;
        match (self.assigned, self.constraint) {
            (Some(expected), _) | (None, &Constraint::Is(expected)) => {
                write!(f, "expected '{expected}' but got '{found}'")
            }
            (_, Constraint::Base(kind) | Constraint::Parametric(kind, _))
                if kind.is_type && found.as_type().is_none() =>
            {
                write!(f, "expected type, got attribute '{found}")
            }
            (_, Constraint::Base(kind)) => {
                let ty = found.as_type().filter(|_| kind.is_type);
                let ((dialect, mnemonic), _) = ty.map_or_else(|| parts_of_attribute(found), parts_of_type);
                write!(f, "expected base {} '{}' but got '{dialect}.{mnemonic}'", kind.noun(), kind.name)
            }
            (_, Constraint::Parametric(kind, variables)) => match parameters_as(*kind, found).map(<[Attr]>::len) {
                Some(count) => {
                    write!(f, "attribute '{}' expects {count} parameters but got {}", kind.name, variables.len())
                }
                None => write!(f, "expected base {} '{}' but got '{found}'", kind.noun(), kind.name),
            },
            _ => write!(f, "'{found}' does not satisfy the constraint"),
        }
    }
}
