//! The flags, predicates and type constraints of arithmetic ops.

use passlab_ir::{Float, Int, enum_attr, flags_attr, type_constraints};

type_constraints! {
    pub INT_LIKE "signless-integer-like" = |ty| ty.scalar().is_signless_integer_or_index();
    pub FIXED_INT_LIKE "signless-fixed-width-integer-like" = |ty| ty.scalar().is_signless_integer();
}

flags_attr! {
    /// The liberties that may be taken with a floating-point op.
    pub FastMath "Floating point fast math flags": Angled("arith.fastmath"), "," {
        NONE = 0 "none", REASSOCIATE = 1 "reassoc", NO_NANS = 2 "nnan", NO_INFINITIES = 4 "ninf",
        NO_SIGNED_ZEROS = 8 "nsz", RECIPROCAL = 16 "arcp", CONTRACT = 32 "contract", APPROXIMATE = 64 "afn",
        FAST = 127 "fast",
    }

    /// The kinds of wrapping that make an integer op's result poison.
    pub Overflow "Integer overflow arith flags": Angled("arith.overflow"), ", " {
        NONE = 0 "none", NSW = 1 "nsw", NUW = 2 "nuw",
    }
}

enum_attr! {
    /// What `arith.cmpi` asks.
    pub IntPredicate "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9": Integer(64) {
        Eq = 0 "eq", Ne = 1 "ne", Slt = 2 "slt", Sle = 3 "sle", Sgt = 4 "sgt", Sge = 5 "sge",
        Ult = 6 "ult", Ule = 7 "ule", Ugt = 8 "ugt", Uge = 9 "uge",
    }

    /// What `arith.cmpf` asks. With a NaN, an ordered predicate is false and an unordered one is true.
    pub FloatPredicate "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15":
    Integer(64) {
        False = 0 "false", Oeq = 1 "oeq", Ogt = 2 "ogt", Oge = 3 "oge", Olt = 4 "olt", Ole = 5 "ole", One = 6 "one",
        Ord = 7 "ord", Ueq = 8 "ueq", Ugt = 9 "ugt", Uge = 10 "uge", Ult = 11 "ult", Ule = 12 "ule", Une = 13 "une",
        Uno = 14 "uno", True = 15 "true",
    }

    /// How a truncation rounds.
    pub RoundingMode "Floating point rounding mode": Integer(32) {
        NearestEven = 0 "to_nearest_even", Downward = 1 "downward", Upward = 2 "upward", TowardZero = 3 "toward_zero",
        NearestAway = 4 "to_nearest_away",
    }

    /// How an atomic update or a reduction combines two values.
    pub AtomicRmwKind "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15":
    Integer(64) {
        AddF = 0 "addf", AddI = 1 "addi", AndI = 2 "andi", Assign = 3 "assign", MaximumF = 4 "maximumf",
        MaxNumF = 5 "maxnumf", MaxS = 6 "maxs", MaxU = 7 "maxu", MinimumF = 8 "minimumf", MinNumF = 9 "minnumf",
        MinS = 10 "mins", MinU = 11 "minu", MulF = 12 "mulf", MulI = 13 "muli", OrI = 14 "ori", XOrI = 15 "xori",
    }
}

impl IntPredicate {
    /// The predicate that holds exactly when this one does not.
    pub fn inverted(self) -> Self {
        use IntPredicate::*;
        [Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult][self as usize]
    }

    /// The same question with the operands swapped.
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule][self as usize]
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// The answer for operands that are in this order.
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        self.accepts(if self.is_signed() { lhs.cmp_signed(rhs) } else { lhs.cmp_unsigned(rhs) })
    }
}

impl FloatPredicate {
    /// The integer predicate that gives the same answer for numbers, unless any two numbers give the same one.
    pub(super) fn on_integers(self, is_signed: bool) -> Option<IntPredicate> {
        use IntPredicate::*;
        let pick = |signed, unsigned| if is_signed { signed } else { unsigned };
        Some(match self {
            Self::Oeq | Self::Ueq => Eq,
            Self::One | Self::Une => Ne,
            Self::Ogt | Self::Ugt => pick(Sgt, Ugt),
            Self::Oge | Self::Uge => pick(Sge, Uge),
            Self::Olt | Self::Ult => pick(Slt, Ult),
            Self::Ole | Self::Ule => pick(Sle, Ule),
            Self::False | Self::True | Self::Ord | Self::Uno => return None,
        })
    }

    pub fn holds(self, lhs: Float, rhs: Float) -> bool {
        match (lhs.compare(rhs), self.on_integers(true)) {
            (None, _) => self as u8 >= Self::Ueq as u8,
            (Some(order), Some(predicate)) => predicate.accepts(order),
            (Some(_), None) => matches!(self, Self::Ord | Self::True),
        }
    }
}
