//! The bodies of the functions that `convert-math-to-funcs` writes.

use passlab_core::arith::{self, IntPredicate, binary, cmpi, index_constant, int_constant, select};
use passlab_core::cf::{self, Target};
use passlab_core::{func, scf};
use passlab_ir::{Attr, BlockId, Float, Int, OpDef, Position, RegionId, Rewriter, Type, ValueId};

/// Fills a function's region. The rewriter stands in the entry block, whose arguments it is given.
pub type Routine = fn(&mut Rewriter<'_>, RegionId, &[ValueId]);

/// Writes a region from top to bottom. A block is appended when the writing reaches it.
struct Writer<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    region: RegionId,
    zero: ValueId,
    one: ValueId,
}

impl Writer<'_, '_> {
    /// A block that is not in the region yet.
    fn label(&mut self, like: &[ValueId]) -> BlockId {
        let location = self.rewriter.location();
        let body = self.rewriter.silently();
        let block = body.create_block();
        for &value in like {
            body.add_argument(block, body.value(value).ty(), location);
        }
        block
    }

    /// Appends the block, goes on in it, and gives its arguments.
    fn enter<const N: usize>(&mut self, block: BlockId) -> [ValueId; N] {
        self.rewriter.silently().place_block(block, self.region, None);
        self.rewriter.go_to(Position::End(block));
        std::array::from_fn(|index| self.rewriter.block(block).argument(index).id())
    }

    fn give(&mut self, result: ValueId) {
        func::Return::builder(self.rewriter).values(&[result]).create();
    }

    /// Goes on in a new block if the condition holds, and otherwise to `otherwise`.
    fn unless_to(&mut self, condition: ValueId, otherwise: &Target) {
        let then = self.label(&[]);
        cf::branch_if(self.rewriter, condition, &Target::new(then, &[]), otherwise);
        let [] = self.enter(then);
    }

    /// `if condition { write }`, where `write` leaves the function.
    fn leave_if(&mut self, condition: ValueId, write: impl FnOnce(&mut Self)) {
        let rest = self.label(&[]);
        self.unless_to(condition, &Target::new(rest, &[]));
        write(self);
        let [] = self.enter(rest);
    }

    /// `if condition { def(operands) } else { value }`
    fn update_if(
        &mut self,
        condition: ValueId,
        value: ValueId,
        def: &'static OpDef,
        [lhs, rhs]: [ValueId; 2],
    ) -> ValueId {
        let join = self.label(&[value]);
        self.unless_to(condition, &Target::new(join, &[value]));
        let updated = binary(self.rewriter, def, lhs, rhs);
        cf::branch(self.rewriter, &Target::new(join, &[updated]));
        let [joined] = self.enter(join);
        joined
    }

    fn equals(&mut self, lhs: ValueId, rhs: ValueId) -> ValueId {
        cmpi(self.rewriter, IntPredicate::Eq, lhs, rhs)
    }

    fn is_odd(&mut self, number: ValueId) -> ValueId {
        let bit = binary(self.rewriter, &arith::AndI, number, self.one);
        cmpi(self.rewriter, IntPredicate::Ne, bit, self.zero)
    }

    /// The loop that takes one bit of the exponent at a time. `header` has the product so far, the current square and
    /// the remaining bits. `leave_if_done` gets the condition and the product.
    fn square_and_multiply(
        &mut self,
        header: BlockId,
        times: &'static OpDef,
        leave_if_done: impl FnOnce(&mut Self, ValueId, ValueId),
    ) {
        let [product, square, bits] = self.enter(header);
        let is_odd = self.is_odd(bits);
        let product = self.update_if(is_odd, product, times, [product, square]);
        let bits = binary(self.rewriter, &arith::ShRUI, bits, self.one);
        let is_done = self.equals(bits, self.zero);
        leave_if_done(self, is_done, product);
        let square = binary(self.rewriter, times, square, square);
        cf::branch(self.rewriter, &Target::new(header, &[product, square, bits]));
    }
}

/// A negative power is 0, unless the base is 1 or -1, or is 0 and so divides by zero.
pub fn integer_power(rewriter: &mut Rewriter<'_>, region: RegionId, arguments: &[ValueId]) {
    let base = arguments[0];
    let exponent = arguments[1];
    let ty = rewriter.value(base).ty();
    let [zero, one, minus_one] = [0, 1, -1].map(|number| int_constant(rewriter, ty, number));
    let mut writer = Writer { rewriter, region, zero, one };
    let is_zeroth = writer.equals(exponent, zero);
    writer.leave_if(is_zeroth, |writer| writer.give(one));

    let header = writer.label(&[base; 3]);
    let is_negative = cmpi(writer.rewriter, IntPredicate::Sle, exponent, zero);
    writer.unless_to(is_negative, &Target::new(header, &[one, base, exponent]));
    let is_of_zero = writer.equals(base, zero);
    writer.leave_if(is_of_zero, |writer| {
        let undefined = binary(writer.rewriter, &arith::DivSI, one, zero);
        writer.give(undefined);
    });
    let is_of_one = writer.equals(base, one);
    writer.leave_if(is_of_one, |writer| writer.give(one));
    let is_of_minus_one = writer.equals(base, minus_one);
    writer.leave_if(is_of_minus_one, |writer| {
        let is_odd = writer.is_odd(exponent);
        writer.leave_if(is_odd, |writer| writer.give(minus_one));
        writer.give(one);
    });
    writer.give(zero);

    writer.square_and_multiply(header, &arith::MulI, |writer, is_done, product| {
        writer.leave_if(is_done, |writer| writer.give(product));
    });
}

/// The least exponent has no magnitude, so it takes the greatest one and one more factor.
pub fn float_power(rewriter: &mut Rewriter<'_>, region: RegionId, arguments: &[ValueId]) {
    let base = arguments[0];
    let exponent = arguments[1];
    let kind = rewriter.value(base).ty().float_kind().expect("the base is a float");
    let ty = rewriter.value(exponent).ty();
    let width = ty.width().expect("the exponent has a fixed width");
    let unit = arith::constant(rewriter, Attr::float(Float::from_f64(kind, 1.0)));
    let [zero, one] = [0, 1].map(|number| int_constant(rewriter, ty, number));
    let ends = [Int::signed_min(width), Int::signed_max(width)];
    let [least, greatest] = ends.map(|end| arith::constant(rewriter, Attr::int(ty, &end)));
    let mut writer = Writer { rewriter, region, zero, one };
    let is_zeroth = writer.equals(exponent, zero);
    writer.leave_if(is_zeroth, |writer| writer.give(unit));

    let is_negative = cmpi(writer.rewriter, IntPredicate::Sle, exponent, zero);
    let is_least = writer.equals(exponent, least);
    let negated = binary(writer.rewriter, &arith::SubI, zero, exponent);
    let magnitude = select(writer.rewriter, is_negative, negated, exponent);
    let magnitude = select(writer.rewriter, is_least, greatest, magnitude);
    let header = writer.label(&[base, base, exponent]);
    let exit = writer.label(&[base]);
    cf::branch(writer.rewriter, &Target::new(header, &[unit, base, magnitude]));
    writer.square_and_multiply(header, &arith::MulF, |writer, is_done, product| {
        let rest = writer.label(&[]);
        cf::branch_if(writer.rewriter, is_done, &Target::new(exit, &[product]), &Target::new(rest, &[]));
        let [] = writer.enter(rest);
    });

    let [power] = writer.enter(exit);
    let power = writer.update_if(is_least, power, &arith::MulF, [power, base]);
    let power = writer.update_if(is_negative, power, &arith::DivF, [unit, power]);
    writer.give(power);
}

/// Ends the first arm of a new `scf.if` with these values. Gives the op, and its second arm for the caller to fill.
fn yield_if(rewriter: &mut Rewriter<'_>, condition: ValueId, values: &[ValueId]) -> (Vec<ValueId>, BlockId) {
    let types: Vec<Type> = values.iter().map(|&value| rewriter.value(value).ty()).collect();
    let (op, then, otherwise) = scf::build_if(rewriter, condition, &types, true);
    scf::build_yield(rewriter, then, values);
    (rewriter.op(op).results().ids().into_vec(), otherwise.expect("it was asked for"))
}

/// Shifts left, and counts, until the sign bit is set.
pub fn leading_zeros(rewriter: &mut Rewriter<'_>, _: RegionId, arguments: &[ValueId]) {
    let number = arguments[0];
    let ty = rewriter.value(number).ty();
    let width = i64::from(ty.width().expect("the number has a fixed width"));
    let [all, zero] = [width, 0].map(|count| int_constant(rewriter, ty, count));
    let is_zero = cmpi(rewriter, IntPredicate::Eq, number, zero);
    let entry_end = rewriter.position();
    let (result, if_not_zero) = yield_if(rewriter, is_zero, &[all]);
    func::Return::builder(rewriter.go_to(entry_end)).values(&result).create();

    let first = index_constant(rewriter.go_to(Position::End(if_not_zero)), 1);
    let one = int_constant(rewriter, ty, 1);
    let end = index_constant(rewriter, width);
    let none = int_constant(rewriter, ty, 0);
    let (for_op, step) = scf::build_for(rewriter, [first, end, first], &[number, none]);
    scf::build_yield(rewriter, if_not_zero, &[rewriter.op(for_op).result(1).id()]);

    let [bits, count] = [1, 2].map(|index| rewriter.block(step).argument(index).id());
    let is_at_top = cmpi(rewriter.go_to(Position::End(step)), IntPredicate::Slt, bits, zero);
    let (carried, if_not_at_top) = yield_if(rewriter, is_at_top, &[bits, count]);
    scf::build_yield(rewriter, step, &carried);
    let more = binary(rewriter.go_to(Position::End(if_not_at_top)), &arith::AddI, count, one);
    let shifted = binary(rewriter, &arith::ShLI, bits, one);
    scf::build_yield(rewriter, if_not_at_top, &[shifted, more]);
}
