//! `querylab.toml`, which describes a package, or adds to what its format says.

mod amend;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use regex::bytes::Regex;
use serde::Deserialize;
use toml::Spanned;

use super::budget::Budget;
use super::build::{Language, Languages};
use super::description::read_text;
use super::values::{Mebibytes, Pattern, Seconds, SizeRule};
use crate::model::formula::Formula;
use crate::model::sizes::{SizeRange, parse_range};
use crate::model::text::quoted;
use crate::model::{Error, NO_KINDS, Result};
use crate::wire::count_rule::{Cases, CountRule, Lines};
use crate::wire::counter::ANSWER_KIND;
use crate::wire::hosts::Style;
use crate::wire::interactor::Io;

pub const FILE_NAME: &str = "querylab.toml";

type Text = Spanned<String>;
type AnyValue = Spanned<toml::Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    text: String,
    name: Option<Text>,
    interactor: InteractorTable,
    count: CountTable,
    pub tests: TestsTable,
    solutions: SolutionsTable,
    limits: LimitsTable,
    languages: BTreeMap<Text, Language>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InteractorTable {
    program: Option<Text>,
    style: Option<Style>,
    checker: Option<Text>,
    processes: Option<Spanned<usize>>,
    lift: BTreeMap<Text, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct CountTable {
    queries: Option<BTreeMap<Text, Pattern>>,
    cost: Option<AnyValue>,
    free: BTreeMap<Text, Pattern>,
    answer: Option<Pattern>,
    answer_counts: Option<bool>,
    case_end: Option<Pattern>,
    cases: Cases,
    reported: Option<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TestsTable {
    folder: Option<Text>,
    arguments: Vec<Text>,
    generators: BTreeMap<Text, Text>,
    pub n: Option<SizeRule>,
    sizes: Option<AnyValue>,
    budget: Option<AnyValue>,
    lower_bound: Option<AnyValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SolutionsTable {
    accepted: Vec<Text>,
    rejected: Vec<Text>,
    link: Option<Vec<Text>>,
    io: Option<Io>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct LimitsTable {
    interactor_time: Option<Seconds>,
    time: Option<Seconds>,
    memory: Option<Mebibytes>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let source = Self {
            path: path.into(),
            text: read_text(path)?,
            ..Self::default()
        };
        match toml::from_str(&source.text) {
            Ok(config) => Ok(Self {
                path: source.path,
                text: source.text,
                ..config
            }),
            Err(error) => Err(source.error(error.span().unwrap_or_default(), error.message())),
        }
    }

    fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        let before = self.text.bytes().take(span.start);
        let line = before.filter(|&byte| byte == b'\n').count() as u64 + 1;
        Error::at(self.path.display(), line, cause)
    }

    pub fn name(&self) -> Result<Option<String>> {
        let name = self.name.as_ref();
        name.map(|name| self.checked_name(name, "/\\,")).transpose()
    }

    /// Names become parts of files' names and items of lists, so each kind has `forbidden` marks.
    fn checked_name(&self, name: &Text, forbidden: &str) -> Result<String> {
        let text = name.get_ref().trim();
        let is_bad = |letter: &char| letter.is_control() || forbidden.contains(*letter);
        let cause = match text.chars().find(is_bad) {
            Some(mark) => {
                let (text, mark) = (quoted(text), quoted(mark.to_string()));
                format!("the name {text} must not hold {mark}")
            }
            None if text.is_empty() => "the name is empty".into(),
            None => return Ok(text.into()),
        };
        Err(self.error(name.span(), cause))
    }

    /// The file that it was read from, if there is one.
    pub fn path(&self) -> Option<&Path> {
        Some(self.path.as_path()).filter(|path| !path.as_os_str().is_empty())
    }

    pub fn names_interactor(&self) -> bool {
        self.interactor.program.is_some()
    }

    pub fn languages(&self) -> Result<Languages> {
        let mut languages = Languages::default();
        for (code, row) in &self.languages {
            let change = languages.set(code.get_ref(), row.clone());
            change.map_err(|cause| self.error(code.span(), cause))?;
        }
        Ok(languages)
    }

    pub fn count_rule(&self) -> Result<CountRule> {
        let count = &self.count;
        let mut taken = Vec::from(NO_KINDS.map(String::from));
        taken.push(ANSWER_KIND.into());
        let mut kinds = |table: &BTreeMap<Text, Pattern>| -> Result<Vec<(String, Regex)>> {
            let mut kinds = Vec::new();
            for (name, pattern) in in_written_order(table) {
                let kind = self.checked_name(name, " =")?;
                if taken.contains(&kind) {
                    let cause = format!("the name {} is taken; choose another", quoted(kind));
                    return Err(self.error(name.span(), cause));
                }
                taken.push(kind.clone());
                kinds.push((kind, pattern.0.clone()));
            }
            Ok(kinds)
        };
        let regex = |pattern: &Option<Pattern>| pattern.clone().map(|pattern| pattern.0);
        let (lines, queries) = match &count.queries {
            Some(table) => (Lines::Listed, kinds(table)?),
            None => (Lines::Unknown, Vec::new()),
        };
        let cost = count.cost.as_ref().map(|cost| self.cost(cost, &queries));
        Ok(CountRule {
            lines,
            free: kinds(&count.free)?,
            cost: cost.transpose()?,
            queries,
            has_budgets_by_kind: matches!(self.budget()?, Some(Budget::ByKind(_))),
            answer: regex(&count.answer),
            answer_counts: count.answer_counts,
            case_end: regex(&count.case_end),
            cases: count.cases,
            reported: regex(&count.reported),
        })
    }

    fn formula(&self, given: &AnyValue, variables: &[&str]) -> Result<Formula> {
        let refusal = "a formula is a text like \"2*n - 1\", or a number";
        let text = text_of(given.get_ref()).ok_or(refusal.into());
        let formula = text.and_then(|text| Formula::parse(text, variables));
        formula.map_err(|cause| self.error(given.span(), cause))
    }

    fn cost(&self, given: &AnyValue, queries: &[(String, Regex)]) -> Result<Formula> {
        let refuse = |cause: &str| Err(self.error(given.span(), cause));
        let kinds: Vec<&str> = queries.iter().map(|(name, _)| name.as_str()).collect();
        if kinds.is_empty() {
            return refuse("a `cost` needs `queries`, which names the kinds");
        }
        let cost = self.formula(given, &kinds)?;
        match cost.with(&|name| kinds.contains(&name).then_some(0.0)) {
            Some(_) => Ok(cost),
            None => refuse("this cost has no value for a run without queries"),
        }
    }

    pub fn budget(&self) -> Result<Option<Budget>> {
        let Some(given) = &self.tests.budget else {
            return Ok(None);
        };
        let toml::Value::Table(table) = given.get_ref() else {
            return Ok(Some(Budget::Whole(self.formula(given, &["n"])?)));
        };
        let known = self.count.queries.iter();
        let known = known.flat_map(|queries| queries.keys().chain(self.count.free.keys()));
        let mut kinds = Vec::new();
        for (kind, value) in table {
            if !known.clone().any(|name| name.get_ref().trim() == kind) {
                let kind = quoted(kind);
                let cause =
                    format!("{kind} is no kind of query; `queries` under [count] names them");
                return Err(self.error(given.span(), cause));
            }
            let value = Spanned::new(given.span(), value.clone());
            kinds.push((kind.clone(), self.formula(&value, &["n"])?));
        }
        Ok((!kinds.is_empty()).then_some(Budget::ByKind(kinds)))
    }

    pub fn lower_bound(&self) -> Result<Option<Formula>> {
        let given = self.tests.lower_bound.as_ref();
        given.map(|own| self.formula(own, &["n"])).transpose()
    }

    pub fn sizes(&self) -> Result<Vec<SizeRange>> {
        let Some(given) = &self.tests.sizes else {
            return Ok(Vec::new());
        };
        let refuse = |cause: String| self.error(given.span(), cause);
        let text = text_of(given.get_ref())
            .ok_or_else(|| refuse("sizes are a text like \"1..1000\"".into()))?;
        text.split(',')
            .map(|range| parse_range(range.trim()).map_err(refuse))
            .collect()
    }
}

/// A number needs no quotes.
fn text_of(value: &toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Integer(number) => Some(number.to_string()),
        toml::Value::Float(number) => Some(number.to_string()),
        _ => None,
    }
}

fn in_written_order<T>(table: &BTreeMap<Text, T>) -> impl Iterator<Item = (&Text, &T)> {
    table.iter().sorted_by_key(|(key, _)| key.span().start)
}
