//! A package's budget: one for the cost of a run, or one for each kind of query.

use std::fmt;

use itertools::Itertools;

use crate::model::formula::Formula;
use crate::model::text::{counted, grouped, quoted};
use crate::model::{Counts, Fault, Reason};

#[derive(Debug)]
pub enum Budget {
    Whole(Formula),
    ByKind(Vec<(String, Formula)>),
}

impl Budget {
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Whole(formula) => vec![formula],
            Self::ByKind(kinds) => kinds.iter().map(|(_, formula)| formula).collect(),
        }
    }

    /// The most that a run may cost.
    pub fn whole_at(&self, n: Option<u64>) -> Option<u64> {
        match self {
            Self::Whole(formula) => formula.count_at(n),
            Self::ByKind(_) => None,
        }
    }

    /// The fault of a run that has gone past it.
    pub fn excess(&self, n: Option<u64>, queries: Option<u64>, counts: &Counts) -> Option<Fault> {
        let Self::ByKind(kinds) = self else {
            return Fault::over_budget(queries?, self.whole_at(n)?);
        };
        kinds.iter().find_map(|(kind, formula)| {
            let (count, budget) = (counts.get(kind)?, formula.count_at(n)?);
            (count > budget).then(|| {
                let (count, kind, budget) =
                    (counted(count, "query"), quoted(kind), grouped(budget));
                Reason::OVER_BUDGET.because(format!(
                    "it took {count} of the kind {kind}; their budget is {budget}"
                ))
            })
        })
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(formula) => write!(out, "{formula:?}"),
            Self::ByKind(kinds) => {
                let parts = kinds
                    .iter()
                    .map(|(kind, formula)| format!("{formula:?} for {kind}"));
                write!(out, "{}", parts.format(" and "))
            }
        }
    }
}
