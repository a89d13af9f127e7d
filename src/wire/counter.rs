//! Counts the queries of one run, by the lines that match a rule.
//!
//! Lines count, never turns or replies: a program may send thousands of queries in one turn, and an
//! interactor may reply to one query with several lines.

use compact_str::CompactString;

use super::count_rule::{Cases, Class, CountRule, Lines, is_match};

const MARKED_KIND: &str = "query";
const UNMARKED_KIND: &str = "line";
pub const ANSWER_KIND: &str = "answer";

/// The lines of one case, or of several.
#[derive(Clone)]
struct LineCounts {
    /// For each kind that costs.
    queries: Vec<u64>,
    free: Vec<u64>,
    answers: u64,
}

impl LineCounts {
    fn most_of_each(&self, other: &Self) -> Self {
        let most =
            |own: &[u64], other: &[u64]| own.iter().zip(other).map(|(a, b)| *a.max(b)).collect();
        Self {
            queries: most(&self.queries, &other.queries),
            free: most(&self.free, &other.free),
            answers: self.answers.max(other.answers),
        }
    }
}

/// The count of one run so far, in memory that does not grow.
#[derive(Clone)]
pub struct Counter<'a> {
    rule: &'a CountRule,
    /// With [`Cases::Sum`] all that came so far, and with [`Cases::Max`] the case under way.
    current: LineCounts,
    /// Of the cases that have ended, the one that cost most.
    worst: Option<LineCounts>,
    /// Of the cases that have ended, the most of each kind.
    peaks: LineCounts,
}

impl<'a> Counter<'a> {
    pub fn new(rule: &'a CountRule) -> Self {
        let current = LineCounts {
            queries: vec![0; rule.queries.len().max(1)],
            free: vec![0; rule.free.len()],
            answers: 0,
        };
        Self {
            rule,
            peaks: current.clone(),
            current,
            worst: None,
        }
    }

    pub fn program_says(&mut self, line: &[u8], class: Class) {
        let rule = self.rule;
        match (class, rule.lines) {
            (Class::Free(kind), _) => self.current.free[kind] += 1,
            (Class::Query(kind), _) => self.current.queries[kind] += 1,
            (Class::Answer, _) => self.current.answers += 1,
            (Class::Marked, Lines::Marked | Lines::Unconfirmed)
            | (Class::Marked | Class::Other, Lines::Unmarked) => self.current.queries[0] += 1,
            _ => {}
        }
        if rule.cases == Cases::Max && rule.case_end.is_none() && rule.is_answer(line) {
            self.end_case();
        }
    }

    pub fn interactor_says(&mut self, line: &[u8]) {
        let case_end = self.rule.case_end.as_ref();
        if self.rule.cases == Cases::Max && case_end.is_some_and(|end| is_match(end, line)) {
            self.end_case();
        }
    }

    pub fn end_case(&mut self) {
        self.worst = Some(self.deciding().clone());
        self.peaks = self.peaks.most_of_each(&self.current);
        self.current.queries.fill(0);
        self.current.free.fill(0);
        self.current.answers = 0;
    }

    fn cost_of(&self, counts: &LineCounts) -> u64 {
        let answers = (self.rule.answer_counts == Some(true)).then_some(counts.answers);
        let count_of = |kind: &str| {
            let position = self.rule.queries.iter().position(|own| own.0 == kind)?;
            Some(counts.queries[position] as f64)
        };
        let queries = match &self.rule.cost {
            // A cost without a value must not pass for a low one.
            Some(formula) => formula.with(&count_of).unwrap_or(f64::INFINITY).ceil() as u64,
            None => counts.queries.iter().sum(),
        };
        queries.saturating_add(answers.unwrap_or(0))
    }

    /// The counts that make the run's cost.
    fn deciding(&self) -> &LineCounts {
        match &self.worst {
            Some(worst) if self.cost_of(worst) >= self.cost_of(&self.current) => worst,
            _ => &self.current,
        }
    }

    pub fn cost(&self) -> u64 {
        self.cost_of(self.deciding())
    }

    /// Each kind with its count, as the referee gives them. Those that cost make up the cost.
    pub fn counts(&self) -> Vec<(CompactString, u64)> {
        let (rule, peaks) = (self.rule, self.peaks.most_of_each(&self.current));
        let counts = match rule.has_budgets_by_kind {
            true => &peaks,
            false => self.deciding(),
        };
        let costly: Vec<&str> = match rule.lines {
            Lines::Listed => rule.queries.iter().map(|(name, _)| name.as_str()).collect(),
            Lines::Unmarked => vec![UNMARKED_KIND],
            _ => vec![MARKED_KIND],
        };
        let mut all: Vec<(&str, &u64)> = costly.into_iter().zip(&counts.queries).collect();
        if rule.answer_counts == Some(true) {
            all.push((ANSWER_KIND, &counts.answers));
        }
        all.extend(rule.free.iter().map(|(name, _)| &**name).zip(&counts.free));
        Vec::from_iter(all.into_iter().map(|(name, &count)| (name.into(), count)))
    }
}

#[cfg(test)]
mod tests {
    use regex::bytes::Regex;

    use super::*;
    use crate::model::formula::Formula;

    fn pattern(text: &str) -> Regex {
        Regex::new(text).unwrap()
    }

    fn rule(lines: Lines) -> CountRule {
        CountRule {
            lines,
            ..CountRule::default()
        }
    }

    /// The lines are separated by `;`, and those of the interactor start with `<`.
    fn count(rule: &CountRule, lines: &str) -> String {
        let mut counter = Counter::new(rule);
        for line in lines.split(';').map(str::as_bytes) {
            match line.strip_prefix(b"<") {
                Some(line) => counter.interactor_says(line),
                None => counter.program_says(line, rule.class_of(line)),
            }
        }
        let counts = counter.counts();
        let kinds = counts
            .iter()
            .map(|(kind, count)| format!(" {kind}={count}"));
        format!("{}:{}", counter.cost(), kinds.collect::<String>())
    }

    #[test]
    fn marked_lines_count_or_all_but_the_answers() {
        let (marked, unmarked) = (rule(Lines::Marked), rule(Lines::Unmarked));
        assert_eq!(count(&marked, "hello;?0101;<?;1 0; ? 2;! 3"), "2: query=2");
        assert_eq!(count(&marked, "!;1 0;0 1"), "0: query=0");
        assert_eq!(count(&unmarked, "500;<lower; \r;;250;! 250"), "2: line=2");
    }

    #[test]
    fn kinds_cost_or_are_free_and_an_answer_may_count() {
        let mut rule = CountRule {
            queries: vec![
                ("ask".into(), pattern(r"^\d+$")),
                ("any".into(), pattern("^[A-Z] ")),
            ],
            free: vec![("swap".into(), pattern("^S "))],
            answer: Some(pattern("^A ")),
            ..rule(Lines::Listed)
        };
        let lines = "12 \r;S 1 2;Q ;other;A 1";
        assert_eq!(count(&rule, lines), "2: ask=1 any=1 swap=1");
        rule.answer_counts = Some(true);
        assert_eq!(count(&rule, lines), "3: ask=1 any=1 answer=1 swap=1");
    }

    #[test]
    fn a_formula_gives_the_cost_and_a_kind_with_a_budget_has_its_most_in_any_case() {
        let mut rule = CountRule {
            queries: vec![("a".into(), pattern("^A")), ("b".into(), pattern("^B"))],
            cost: Some(Formula::parse("max(a, 2 * b)".into(), &["a", "b"]).unwrap()),
            ..rule(Lines::Listed)
        };
        let lines = "A;A;A;!;B;B;!";
        assert_eq!(count(&rule, lines), "4: a=3 b=2");
        rule.cases = Cases::Max;
        assert_eq!(count(&rule, lines), "4: a=0 b=2");
        rule.has_budgets_by_kind = true;
        assert_eq!(count(&rule, lines), "4: a=3 b=2");
    }

    #[test]
    fn a_kind_may_start_as_answers_do() {
        let rule = CountRule {
            queries: vec![("guess".into(), pattern("^[?!]"))],
            ..rule(Lines::Listed)
        };
        assert_eq!(count(&rule, "? 1;! 1;! 2"), "3: guess=3");
    }

    #[test]
    fn cases_are_summed_or_the_largest_is_taken() {
        let mut rule = rule(Lines::Marked);
        let lines = "?;!;?;?;?;<CORRECT;?;!;?;?";
        assert_eq!(count(&rule, lines), "7: query=7");
        rule.cases = Cases::Max;
        assert_eq!(count(&rule, lines), "4: query=4");
        assert_eq!(count(&rule, "?;!;?;?"), "2: query=2");
        rule.case_end = Some(pattern("^CORRECT"));
        assert_eq!(count(&rule, "?;!;?;<CORRECT;?"), "2: query=2");
    }
}
