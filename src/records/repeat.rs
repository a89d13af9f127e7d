//! The one place that makes the command which repeats a run.

use super::Run;
use super::manifest::Manifest;
use crate::model::text::shell_command;
use crate::model::{FILE_FAMILY, ProblemInfo, split_parameters};

impl Manifest {
    /// `None` if the results do not say how the run was made.
    pub fn command_for(&self, run: &Run) -> Option<String> {
        let (name, info) = (run.id.strategy.as_str(), self.problem(&run.id.problem)?);
        let lab = self.command.first().map_or("querylab", String::as_str);
        let mut words = vec![lab.into(), run.settings.command().into()];
        words.extend(info.words());
        words.extend(test_flags(run, info)?);
        for (flag, value) in run.settings.flags() {
            match value {
                Some(value) => words.extend(with_value(flag, &value)),
                None => words.push(format!("--{flag}")),
            }
        }
        let is_known = |name: &str| info.strategy(name).is_ok();
        let is_strategy =
            is_known(name) || split_parameters(name).is_ok_and(|(base, _)| is_known(base));
        let on_problem = self.programs.get(&format!("{}/{name}", info.name));
        words.extend(match on_problem.or(self.programs.get(name)) {
            Some(program) if !program.is_empty() => program.clone(),
            None if is_strategy => with_value("strategy", name),
            _ => vec!["--".into(), "COMMAND".into()],
        });
        Some(shell_command(words))
    }
}

fn test_flags(Run { id, .. }: &Run, info: &ProblemInfo) -> Option<Vec<String>> {
    let mut words = match info.test_files.get(id.test.as_str()) {
        Some(file) if id.family == FILE_FAMILY => with_value("input", file),
        _ if id.is_named() => with_value("test", &id.test),
        _ if id.family == FILE_FAMILY => return None,
        _ => [
            with_value("n", &id.n?.to_string()),
            with_value("family", &id.family),
        ]
        .concat(),
    };
    if !id.is_named() || id.seed != 0 {
        words.extend(with_value("seed", &id.seed.to_string()));
    }
    for (key, value) in id.setting.pairs() {
        words.extend(with_value("set", &format!("{key}={value}")));
    }
    Some(words)
}

/// A value that starts with a dash would pass for a flag if it stood alone.
fn with_value(flag: &str, value: &str) -> Vec<String> {
    match value.starts_with('-') {
        true => vec![format!("--{flag}={value}")],
        false => vec![format!("--{flag}"), value.into()],
    }
}
