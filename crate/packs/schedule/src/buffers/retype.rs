//! Putting a view with another layout in the place of a buffer.

use passlab_core::indexing::{Reassociation, Slice};
use passlab_core::memref::{Cast, CollapseShape, ExpandShape, SubView, collapsed_type, expanded_type, subview_type};
use passlab_ir::interfaces::Call;
use passlab_ir::{Op, Rewriter, Traits, Type, Value, ValueId};

/// The new type of each view of `buffer`, were its own type `ty`. `None` if a user depends on the old layout.
pub fn view_types(buffer: Value<'_>, ty: Type) -> Option<Vec<(ValueId, Type)>> {
    let mut views = vec![(buffer.id(), ty)];
    let mut next = 0;
    while let Some(&(source, ty)) = views.get(next) {
        next += 1;
        let source = buffer.body().value(source);
        for user in source.users().filter(|_| source.ty() != ty) {
            views.extend(result_type(user, ty)?.map(|ty| (user.result(0).id(), ty)));
        }
    }
    Some(views.split_off(1))
}

/// The inner `None` stands for an op that takes any layout, and gives no view.
fn result_type(user: Op<'_>, source: Type) -> Option<Option<Type>> {
    let view = match user {
        _ if user.is(&SubView) => subview_type(source, &Slice::of(user), &SubView { op: user }.dropped()?),
        _ if user.is(&ExpandShape) => expanded_type(source, user.result(0).ty().shape()?, &Reassociation::of(user)),
        _ if user.is(&CollapseShape) => collapsed_type(source, &Reassociation::of(user)),
        _ if user.is(&Cast) && user.result(0).ty().rank().is_none() => return Some(None),
        _ => {
            let passes_on = user.has(Traits::TERMINATOR)
                || user.interface::<Call>().is_some()
                || (user.def().is_registered() && user.results().any(|result| result.ty().is_memref()));
            return (!passes_on).then_some(None);
        }
    };
    view.map(Some)
}

/// `views` is what [`view_types`] gave.
pub fn replace_buffer(rewriter: &mut Rewriter<'_>, old: ValueId, new: ValueId, views: &[(ValueId, Type)]) {
    rewriter.replace_all_uses(old, new);
    for &(view, ty) in views {
        if let Some(maker) = rewriter.value(view).defining_op().map(Op::id) {
            rewriter.set_result_type(maker, 0, ty);
        }
    }
}
