//! The syntax and the verifier of `vector.contract`.

use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{Attr, NamedAttr, Op, OpState, Type, Verified, View, ensure};

use super::{Contract, IteratorType};
use crate::vector::shape::{Dim, dims, rank, vector_of};

const LEADING: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let start = parser.position();
    let Some(leading) = parser.attr()?.as_dictionary() else {
        return Err(parser.error_at(start, &"invalid kind of attribute specified"));
    };
    state.set_all(leading);
    let mut operands = vec![parser.operand()?];
    for _ in 0..2 {
        parser.expect(",")?;
        operands.push(parser.operand()?);
    }
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let mut types = parser.types()?;
    parser.expect("into")?;
    state.result_types.push(parser.ty()?);
    // Old files list the accumulator too, and mlir-opt passes over that.
    types.truncate(2);
    types.push(state.result_types[0]);
    state.operands = parser.resolve_each(&operands, &types, start)?;
    let Some(words) = state.get(LEADING[1]).and_then(Attr::as_array) else {
        return Err(parser.error_at(start, &"expected \"iterator_types\" array attribute"));
    };
    let kind = |word: &Attr| {
        let case = word.as_string().and_then(|word| IteratorType.case_named(&word));
        let shown = word.as_string().map_or_else(|| word.to_string(), |word| word.to_string());
        case.map(|case| IteratorType.attr(case))
            .ok_or_else(|| parser.error_at(start, &format_args!("unexpected iterator_type ({shown})")))
    };
    state.set(LEADING[1], Attr::array(&words.iter().map(kind).collect::<Parsed<Vec<_>>>()?));
    Ok(())
}

pub(super) fn print(printer: &mut dyn OpPrinter, contract: Contract<'_>) {
    let word = |kind| Attr::string(IteratorType.spell(kind as u64).as_str());
    let words: Vec<_> = contract.iterator_types().into_iter().map(word).collect();
    let values = [Attr::array(contract.indexing_maps()), Attr::array(&words), contract.kind().into()];
    printer.dictionary(&std::array::from_fn::<_, 3, _>(|index| NamedAttr::new(LEADING[index], values[index])));
    printer.text(" ");
    printer.values(contract.operands());
    printer.attr_dict(contract.op, &LEADING);
    printer.text(" : ");
    printer.types(&contract.operands().slice(..2).types());
    printer.text(" into ");
    printer.ty(contract.result().ty());
}

/// For each iterator, the dimension that it runs over in one operand, if any.
fn extents(contract: Contract<'_>, operand: usize) -> Option<Vec<Option<Dim>>> {
    let mut extents = vec![None; contract.iterator_types().len()];
    let map = contract.indexing_maps().get(operand)?.as_affine_map()?;
    for (result, dim) in map.results.iter().zip(dims(contract.operand(operand).ty())) {
        if extents.get_mut(result.as_dim()? as usize)?.replace(dim).is_some() {
            return None;
        }
    }
    Some(extents)
}

/// The dimension that each iterator runs over in the two factors.
fn iteration_space(contract: Contract<'_>) -> Option<Vec<Dim>> {
    extents(contract, 0)?.into_iter().zip(extents(contract, 1)?).map(|(lhs, rhs)| lhs.or(rhs)).collect()
}

pub(super) fn mask_type(op: Op<'_>) -> Option<Type> {
    Some(vector_of(&iteration_space(Contract::wrap(op))?, Type::I1))
}

fn verify_maps(contract: Contract<'_>) -> Verified {
    ensure!(contract, contract.indexing_maps().len() == 3, "expected an indexing map for each vector operand");
    let iterators = contract.iterator_types().len();
    for (index, map) in contract.indexing_maps().iter().enumerate() {
        let rank = rank(contract.operand(index).ty());
        let wanted = match map.as_affine_map() {
            None => "be an affine map".into(),
            Some(map) if map.symbols > 0 => "have no symbols".into(),
            Some(map) if map.dims as usize != iterators => format!("have {iterators} number of inputs"),
            Some(map) if map.results.len() != rank => format!("have {rank} number of outputs"),
            Some(_) if extents(contract, index).is_none() => "be a projected permutation of its inputs".into(),
            Some(_) => continue,
        };
        return Err(contract.error(format_args!("expected indexing map {index} to {wanted}")));
    }
    Ok(())
}

pub(super) fn verify(contract: Contract<'_>) -> Verified {
    let element = contract.lhs().ty().scalar();
    ensure!(contract, !element.is_integer() || element.is_signless_integer(), "only supports signless integer types");
    verify_maps(contract)?;
    let [lhs, rhs] = [0, 1].map(|operand| extents(contract, operand).unwrap_or_default());
    let iterators = contract.iterator_types();
    let shared = |kind| {
        let of_kind = lhs.iter().zip(&rhs).zip(&iterators).filter(move |&(_, &other)| other == kind);
        of_kind.filter_map(|((&lhs, &rhs), _)| Some(lhs?.size == rhs?.size)).collect::<Vec<_>>()
    };
    let contracted = shared(IteratorType::Reduction);
    let batched = shared(IteratorType::Parallel);
    ensure!(contract, !contracted.is_empty(), "expected at least one contracting dimension pair");
    ensure!(contract, !contracted.contains(&false), "invalid contracting dimension map");
    ensure!(contract, !batched.contains(&false), "invalid batch dimension map");
    verify_result(
        contract,
        lhs.iter().zip(&rhs).filter(|(lhs, rhs)| lhs.or(**rhs).is_some()).count() > contracted.len(),
    )?;
    ensure!(
        contract,
        contract.kind().arith_op(contract.result().ty().scalar()).is_some(),
        "unsupported contraction type"
    );
    Ok(())
}

fn verify_result(contract: Contract<'_>, keeps_dimensions: bool) -> Verified {
    let types = [contract.acc().ty(), contract.result().ty()];
    ensure!(
        contract,
        types.iter().all(|ty| ty.is_vector() == keeps_dimensions),
        "invalid accumulator/result vector shape"
    );
    if !keeps_dimensions {
        return Ok(());
    }
    let Some(space) = iteration_space(contract) else {
        return Err(contract.error("expected all dimensions to be either a LHS or a RHS dimension"));
    };
    let results = contract.indexing_maps()[2].as_affine_map().into_iter().flat_map(|map| &map.results);
    let shape: Vec<_> = results.filter_map(|result| Some(space[result.as_dim()? as usize].size)).collect();
    let wanted = types[1].with_shape(&shape);
    ensure!(contract, types == [wanted; 2], "invalid accumulator/result vector shape, expected: '{wanted}'");
    Ok(())
}
