//! What a run on a package costs: by its lines, or by the interactor's own figures.

use crate::model::{Counts, DIFFERENCE, OWN_COUNT, Reason, UNCOUNTED};
use crate::wire::count_rule::{Cases, CountRule, Reported};
use crate::wire::interactor::Interaction;

pub struct Cost {
    /// `None` if neither the interactor nor the rule tells.
    pub queries: Option<u64>,
    /// The size to which it belongs.
    pub n: Option<u64>,
    pub counts: Counts,
}

impl Cost {
    pub fn of(
        run: &Interaction,
        rule: &CountRule,
        budget_at: impl Fn(Option<u64>) -> Option<u64>,
    ) -> Self {
        let is_capped = run.fault.as_ref().map(|own| own.reason) == Some(Reason::CAPPED);
        let own = put_together(&run.reported, rule.cases, |n| budget_at(n.or(run.n)));
        let own = own.filter(|_| !is_capped);
        let mut counts = match (run.cost, own) {
            (Some(_), _) => run.counts.clone(),
            (None, Some(_)) => Vec::new(),
            (None, None) => vec![(UNCOUNTED.into(), run.traffic.lines)],
        };
        counts.extend(own.map(|own| (OWN_COUNT.into(), own.queries)));
        // The lines know only the case with the most queries, and not the one nearest its budget.
        if let (Some(ours), Some(_)) = (run.cost, own)
            && let Some(most) = put_together(&run.reported, rule.cases, |_| None)
            && most.queries != ours
        {
            counts.push((DIFFERENCE.into(), ours.abs_diff(most.queries)));
        }
        Self {
            queries: own.map(|own| own.queries).or(run.cost),
            n: own.and_then(|own| own.n).or(run.n),
            counts: Counts::of(counts),
        }
    }
}

/// The sums over the cases, or else the first case that uses most of its budget.
fn put_together(
    cases: &[Reported],
    how: Cases,
    budget_at: impl Fn(Option<u64>) -> Option<u64>,
) -> Option<Reported> {
    let load = |case: &Reported| {
        let budget = budget_at(case.n);
        let share = case.queries as f64 / budget.unwrap_or(1).max(1) as f64;
        (budget.is_some_and(|budget| case.queries > budget), share)
    };
    cases.iter().copied().reduce(|so_far, case| match how {
        Cases::Sum => Reported {
            queries: so_far.queries.saturating_add(case.queries),
            n: so_far.n.zip(case.n).map(|(a, b)| a.saturating_add(b)),
        },
        Cases::Max if load(&case) > load(&so_far) => case,
        Cases::Max => so_far,
    })
}
