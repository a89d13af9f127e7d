//! `querylab list`

use std::io::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Status;
use crate::lab::problems;
use crate::model::text::printable;
use crate::model::{ProblemInfo, Result, RunSettings, StrategyInfo};
use crate::registry::Registry;
use crate::report::table::Table;

/// List the problems, with their parameters, families and strategies
#[derive(clap::Args)]
#[command(after_help = "Example:\n  querylab list heights")]
pub struct Args {
    /// Only this problem, by name or as a package's path
    problem: Option<String>,
    /// For a package: read this file in place of its querylab.toml
    #[arg(long, value_name = "FILE", requires = "problem")]
    config: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let settings = RunSettings {
            config: self.config,
            ..RunSettings::default()
        };
        let problems = problems::choose_all(registry, self.problem.as_slice(), &settings)?;
        let infos = problems.iter().map(|problem| problem.info());
        if self.json {
            let problems: Value = infos.map(to_json).collect();
            writeln!(out, "{}", json!({ "problems": problems }))?;
        } else {
            write!(out, "{}", infos.map(to_text).join("\n"))?;
        }
        Ok(Status::WELL)
    }
}

fn to_json(info: &ProblemInfo) -> Value {
    let item = |name: &str, summary: &str| json!({ "name": name, "description": summary });
    let strategy = |strategy: &StrategyInfo| {
        let parameters = strategy.parameters.iter().map(|parameter| {
            let mut json = item(&parameter.name, &parameter.summary);
            json["default"] = json!(parameter.default);
            json["min"] = json!(parameter.min);
            json["max"] = json!(parameter.max);
            json
        });
        let mut json = item(&strategy.name, &strategy.summary);
        json["parameters"] = parameters.collect();
        json
    };
    json!({
        "name": info.name,
        "description": info.summary,
        "best": info.best,
        "parameters": info.parameters.iter().map(|own| item(&own.name, &own.summary)).collect::<Value>(),
        "families": info.families.iter().map(|own| item(&own.name, &own.summary)).collect::<Value>(),
        "strategies": info.strategies.iter().map(strategy).collect::<Value>(),
    })
}

fn to_text(info: &ProblemInfo) -> String {
    let (mut table, mut last_heading) = (Table::default().words(["", "", ""]), "");
    let mut add = |heading, name: &str, summary: &str| {
        let is_new = std::mem::replace(&mut last_heading, heading) != heading;
        table.push([if is_new { heading } else { "" }, name, summary]);
    };
    for parameter in &info.parameters {
        add("parameters", &parameter.name, &parameter.summary);
    }
    for family in &info.families {
        add("families", &family.name, &family.summary);
    }
    for strategy in &info.strategies {
        add("strategies", &strategy.name, &strategy.summary);
        for own in &strategy.parameters {
            let name = format!("  :{}={}", own.name, own.default);
            let summary = format!("{}; {}", own.summary, own.allowed());
            add("strategies", &name, &summary);
        }
    }
    if let Some(best) = &info.best {
        add("strategies", "best", &format!("stands for {best}"));
    }
    printable(format!("{}: {}", info.name, info.summary)) + "\n" + &table.to_text()
}
