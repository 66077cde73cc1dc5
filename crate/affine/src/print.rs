//! The text of affine expressions, maps and sets.

use std::fmt::{self, Debug, Display, Formatter, Write};

use crate::{AffineExpr, AffineMap, BinaryOp, ExprKind, IntegerSet, Variable};

/// Writes the name of a variable.
type Namer<'a> = &'a mut dyn FnMut(&mut dyn Write, Variable) -> fmt::Result;

impl AffineExpr {
    /// Writes the expression, leaving its variables to `name`: the affine ops show SSA values in their place.
    pub fn write_with(&self, out: &mut dyn Write, name: Namer<'_>) -> fmt::Result {
        ExprWriter { out, name }.bare(self)
    }
}

struct ExprWriter<'a, 'b> {
    out: &'a mut dyn Write,
    name: Namer<'b>,
}

impl ExprWriter<'_, '_> {
    fn bare(&mut self, expr: &AffineExpr) -> fmt::Result {
        let (op, lhs, rhs) = match expr.kind() {
            ExprKind::Variable(variable) => return (self.name)(self.out, variable),
            ExprKind::Constant(value) => return write!(self.out, "{value}"),
            ExprKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let spelling = match op {
            BinaryOp::Add => {
                self.bare(lhs)?;
                return self.addend(rhs);
            }
            BinaryOp::Mul if rhs.as_constant() == Some(-1) => {
                self.out.write_char('-')?;
                return self.enclosed(lhs);
            }
            BinaryOp::Mul => " * ",
            BinaryOp::Mod => " mod ",
            BinaryOp::FloorDiv => " floordiv ",
            BinaryOp::CeilDiv => " ceildiv ",
        };
        self.enclosed(lhs)?;
        self.out.write_str(spelling)?;
        self.enclosed(rhs)
    }

    fn enclosed(&mut self, expr: &AffineExpr) -> fmt::Result {
        if !matches!(expr.kind(), ExprKind::Binary(..)) {
            return self.bare(expr);
        }
        self.out.write_char('(')?;
        self.bare(expr)?;
        self.out.write_char(')')
    }

    /// Writes the right side of a sum with its sign: a negative term shows as a subtraction.
    fn addend(&mut self, term: &AffineExpr) -> fmt::Result {
        if let Some(value @ ..0) = term.as_constant() {
            return write!(self.out, " - {}", value.wrapping_neg());
        }
        let Some((base, scale @ ..0)) = term.as_binary_with_constant(BinaryOp::Mul) else {
            self.out.write_str(" + ")?;
            return self.bare(term);
        };
        self.out.write_str(" - ")?;
        match scale {
            -1 if base.as_binary(BinaryOp::Add).is_none() => self.bare(base),
            -1 => self.enclosed(base),
            _ => {
                self.enclosed(base)?;
                write!(self.out, " * {}", scale.wrapping_neg())
            }
        }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dim(position) => write!(f, "d{position}"),
            Self::Symbol(position) => write!(f, "s{position}"),
        }
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_with(f, &mut |out, variable| write!(out, "{variable}"))
    }
}

impl Debug for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// `(d0)[s0] -> (d0 + s0)`, without the attribute's `affine_map<>`.
impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        write_list(f, " -> (", self.results.len(), ")", &|f, index| Display::fmt(&self.results[index], f))
    }
}

/// `(d0)[s0] : (d0 - s0 >= 0)`, without the attribute's `affine_set<>`.
impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        write_list(f, " : (", self.constraints.len(), ")", &|f, index| {
            let constraint = &self.constraints[index];
            write!(f, "{} {} 0", constraint.expr, if constraint.is_equality { "==" } else { ">=" })
        })
    }
}

fn write_inputs(f: &mut Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    write_list(f, "(", dims as usize, ")", &|f, position| write!(f, "d{position}"))?;
    if symbols > 0 {
        write_list(f, "[", symbols as usize, "]", &|f, position| write!(f, "s{position}"))?;
    }
    Ok(())
}

fn write_list(
    f: &mut Formatter<'_>,
    open: &str,
    len: usize,
    close: &str,
    item: &dyn Fn(&mut Formatter<'_>, usize) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for index in 0..len {
        if index > 0 {
            f.write_str(", ")?;
        }
        item(f, index)?;
    }
    f.write_str(close)
}
