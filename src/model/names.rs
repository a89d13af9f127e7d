//! Finding things by name, with a suggestion for a name that was mistyped.

use super::text::{listed_briefly, printable, quoted};
use super::{Error, Result};

/// A package may have hundreds of tests, so a longer list of names is cut short.
const MAX_LIST_BYTES: usize = 1500;

/// The position of `wanted` among `names`, which are each a `kind`, like "heights strategy".
pub fn position<'a>(
    kind: &str,
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<usize> {
    let names: Vec<&str> = names.into_iter().collect();
    names
        .iter()
        .position(|&name| name == wanted)
        .ok_or_else(|| unknown(kind, wanted, &names))
}

/// The error for a name that is none of `names`.
pub fn unknown(kind: &str, wanted: &str, names: &[&str]) -> Error {
    let lower: String = wanted.to_lowercase().chars().take(100).collect();
    let likeness_of_all = |name: &str| {
        strsim::jaro_winkler(&lower, name) + strsim::normalized_damerau_levenshtein(&lower, name)
    };
    // A name that is a path is often typed without its folders.
    let likeness = |name: &str| {
        let endings = name.match_indices('/').map(|(slash, _)| &name[slash + 1..]);
        endings
            .map(likeness_of_all)
            .fold(likeness_of_all(name), f64::max)
    };
    let list = match names.join(", ") {
        all if all.len() <= MAX_LIST_BYTES => all,
        _ => listed_briefly(names),
    };
    let advice = match names
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) => format!(
            "; did you mean {}? (there are: {})",
            quoted(nearest),
            printable(list)
        ),
        None => ": there are none".into(),
    };
    error!("unknown {kind} {}{advice}", quoted(wanted))
}
