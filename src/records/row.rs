//! A run as a row of runs.csv. The fields of [`Row`] are the columns, in their order.

use std::io::{self, Write};
use std::sync::{Arc, LazyLock};

use compact_str::{CompactString, ToCompactString, format_compact};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use super::cell::defuse;
use super::{Identity, Run};
use crate::model::text::{listed, quoted};
use crate::model::{Counts, KeyValues, RunSettings, Setting, UNCOUNTED, Verdict};

/// A column with a default may be missing from a file.
#[derive(Default, Serialize, Deserialize)]
pub struct Row {
    problem: CompactString,
    strategy: CompactString,
    family: CompactString,
    /// 0 if it is not known.
    n: u64,
    setting: CompactString,
    seed: u64,
    #[serde(default)]
    params: CompactString,
    verdict: CompactString,
    reason: CompactString,
    /// The column is required, and a cell may be empty.
    #[serde(deserialize_with = "Option::deserialize")]
    queries: Option<u64>,
    #[serde(default)]
    budget: Option<u64>,
    #[serde(default, serialize_with = "without_needless_point")]
    lower_bound: Option<f64>,
    #[serde(default)]
    counts: CompactString,
    #[serde(default, serialize_with = "in_microseconds")]
    seconds: Option<f64>,
    #[serde(default)]
    test: CompactString,
    #[serde(default, serialize_with = "without_needless_point")]
    score: Option<f64>,
    #[serde(default)]
    run_settings: CompactString,
}

pub struct Column {
    pub name: String,
    pub is_number: bool,
    pub is_required: bool,
}

pub static COLUMNS: LazyLock<Vec<Column>> = LazyLock::new(|| {
    let mut blank = json!(Row::default());
    blank["seconds"] = Value::Null;
    let cells = blank.as_object().expect("a row has fields");
    let column = |(name, value): (&String, &Value)| {
        let mut others = cells.clone();
        others.remove(name);
        let is_required = Row::deserialize(Value::Object(others)).is_err();
        Column {
            name: name.clone(),
            is_number: !value.is_string(),
            is_required,
        }
    };
    cells.iter().map(column).collect()
});

/// The first line of runs.csv, without its end.
pub fn header() -> String {
    let names: Vec<&str> = COLUMNS.iter().map(|column| column.name.as_str()).collect();
    names.join(",")
}

/// A writer of rows. It writes no header.
pub fn writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out)
}

pub fn write_all<'a>(
    runs: impl IntoIterator<Item = &'a Run>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", header())?;
    let mut csv = writer(out);
    runs.into_iter()
        .try_for_each(|run| csv.serialize(Row::of(run)))?;
    csv.flush()
}

impl Row {
    /// The row as a file holds it, where no name passes for a spreadsheet's formula.
    pub fn of(run: &Run) -> Self {
        Self::with_text(run, defuse)
    }

    fn with_text(run: &Run, text: fn(&str) -> CompactString) -> Self {
        let id = &run.id;
        Self {
            problem: text(&id.problem),
            strategy: text(&id.strategy),
            family: text(&id.family),
            n: id.n.unwrap_or(0) as u64,
            setting: text(&id.setting.to_compact_string()),
            seed: id.seed,
            params: text(&run.params.0),
            verdict: run.verdict.code().into(),
            reason: text(&run.reason),
            queries: run.queries,
            budget: run.budget,
            lower_bound: run.lower_bound,
            counts: text(&run.counts.0.0),
            seconds: Some(run.seconds),
            test: text(&id.test),
            score: run.score,
            run_settings: run.settings.to_compact_string(),
        }
    }

    /// Refuses a row that no run could have. It shares what is the same with the row before.
    pub fn into_run(
        self,
        (earlier, settings): &mut (Setting, Arc<RunSettings>),
    ) -> Result<Run, String> {
        if settings.to_compact_string() != self.run_settings {
            let parsed = self.run_settings.parse();
            *settings = Arc::new(parsed.map_err(|cause| format!("run_settings: {cause}"))?);
        }
        let names = [
            ("problem", &self.problem),
            ("strategy", &self.strategy),
            ("family", &self.family),
            ("verdict", &self.verdict),
        ];
        if let Some((column, _)) = names.iter().find(|(_, name)| name.is_empty()) {
            return Err(format!("{column} is empty"));
        }
        let n = usize::try_from(self.n).ok().filter(|&n| n > 0);
        if n.is_none() && self.test.is_empty() {
            return Err("n must be at least 1".into());
        }
        if earlier.to_compact_string() != self.setting {
            *earlier = Setting::parse(self.setting.split_whitespace())
                .map_err(|cause| format!("setting: {cause}"))?;
        }
        let Some(verdict) = Verdict::of_code(&self.verdict.to_ascii_uppercase()) else {
            let (given, codes) = (
                quoted(&self.verdict),
                listed(&Verdict::ALL.map(Verdict::code)),
            );
            return Err(format!("verdict {given} is none of {codes}"));
        };
        let reason = self.reason.to_ascii_lowercase();
        if verdict == Verdict::Accepted && !reason.is_empty() {
            return Err(format!(
                "reason {} stands beside the verdict AC, which has none",
                quoted(&reason)
            ));
        }
        let counts = Counts(KeyValues(self.counts));
        if self.queries.is_none() && !counts.has(UNCOUNTED) {
            return Err("queries is empty".into());
        }
        Ok(Run {
            id: Identity {
                problem: self.problem,
                strategy: self.strategy,
                family: self.family,
                n,
                setting: earlier.clone(),
                seed: self.seed,
                test: self.test,
            },
            settings: Arc::clone(settings),
            params: KeyValues(self.params),
            verdict,
            reason,
            queries: self.queries,
            budget: self.budget,
            lower_bound: self.lower_bound,
            score: self.score,
            counts,
            seconds: self.seconds.unwrap_or(0.0),
            message: Box::default(),
        })
    }
}

impl Run {
    /// The columns of its row, and its message.
    pub(crate) fn to_json(&self) -> Value {
        let mut json = json!(Row::with_text(self, |text| text.into()));
        json["lower_bound"] = json!(self.lower_bound);
        json["seconds"] = json!(self.seconds);
        json["message"] = json!(self.message);
        json
    }
}

/// `66`, not `66.0`.
fn without_needless_point<S: Serializer>(number: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    match *number {
        Some(number) if number == (number as u64) as f64 => out.serialize_u64(number as u64),
        other => other.serialize(out),
    }
}

fn in_microseconds<S: Serializer>(seconds: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&format_compact!("{:.6}", seconds.unwrap_or(0.0)))
}
