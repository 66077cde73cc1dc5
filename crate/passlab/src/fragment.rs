//! Makes a whole program of a few quoted ops.

use passlab_ir::{Context, Type};
use passlab_syntax::{Fragment, parse_fragment};

/// Puts ops that use undefined values in a function whose arguments are those values. It returns the results that
/// nothing uses, so that passes keep them. Aliases and symbols go ahead of it, and comments stay with what follows them.
///
/// `None` if the text is no such fragment.
///
/// ```
/// let context = passlab::registry().context;
/// let whole = passlab::wrap_fragment(&context, "%y = arith.addi %x, %x : i8").unwrap();
/// assert!(whole.starts_with("func.func @fragment(%x: i8) -> i8 {"));
/// ```
pub fn wrap_fragment(context: &Context, text: &str) -> Option<String> {
    let Fragment { ops, arguments, unused, terminator } = parse_fragment(context, text, "func")?;
    let (results, ending) = match terminator {
        Some(("func.return", types)) => (types, String::new()),
        None if !arguments.is_empty() => (unused.iter().map(|&(_, ty)| ty).collect(), return_of(&unused)),
        _ => return None,
    };
    let (mut ahead, mut body) = (String::new(), String::new());
    let mut taken = 0;
    for (index, op) in ops.iter().map(|op| op.range()).enumerate() {
        let gap = text.get(taken..op.start)?;
        // The comments that open a text, such as its `RUN:` lines, are about all of it.
        let cut = if index == 0 { gap.len() } else { end_of_code(gap) };
        ahead += &gap[..cut];
        body += if cut > 0 && index > 0 && cut == gap.len() { "\n" } else { &gap[cut..] };
        body += &text[op.clone()];
        taken = op.end;
    }
    let rest = &text[taken..];
    let remark = rest.lines().next().filter(|line| line.trim_start().starts_with("//")).unwrap_or_default();
    body += remark;
    // Only the first line has lost its indentation.
    let margin = &ahead[ahead.trim_end_matches([' ', '\t']).len()..];
    let indent = |line: &str| format!("  {}", line.strip_prefix(margin).unwrap_or(line)).trim_end().to_string() + "\n";
    let body: String = body.lines().map(indent).collect();

    let name = (0..).map(|more| format!("@fragment{}", "_".repeat(more))).find(|name| !text.contains(name))?;
    let arguments = listed(arguments.iter().map(|(name, ty)| format!("{name}: {ty}")));
    let types = listed(results.iter().map(Type::to_string));
    let arrow = match results.len() {
        0 => String::new(),
        1 if !types.starts_with('(') => format!(" -> {types}"),
        _ => format!(" -> ({types})"),
    };
    let function = format!("func.func {name}({arguments}){arrow} {{\n{body}{ending}}}");
    let parts = [ahead.trim_end(), &function, rest[remark.len()..].trim()];
    Some(parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n")).collect())
}

/// Where the last line of `gap` ends that has more than a comment.
fn end_of_code(gap: &str) -> usize {
    let mut end = gap.len();
    for line in gap.rsplit('\n') {
        if !line.trim().is_empty() && !line.trim_start().starts_with("//") {
            return end;
        }
        end = end.saturating_sub(line.len() + 1);
    }
    0
}

fn return_of(values: &[(String, Type)]) -> String {
    if values.is_empty() {
        return "  return\n".into();
    }
    let names = listed(values.iter().map(|(name, _)| name.clone()));
    format!("  return {names} : {}\n", listed(values.iter().map(|(_, ty)| ty.to_string())))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
