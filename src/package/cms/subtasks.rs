//! CMS's score types as trees of groups. An accepted test scores its outcome.

use std::path::{Path, PathBuf};

use crate::model::scoring::{Aggregation, Group, Member};
use crate::model::text::quoted;
use crate::model::{Error, Result};

pub struct Subtask {
    pub name: String,
    pub points: f64,
    pub tests: Vec<String>,
}

impl Subtask {
    pub fn new(name: String, points: f64, tests: Vec<String>) -> Self {
        Self {
            name,
            points,
            tests,
        }
    }
    /// `file` is the one that describes it.
    pub fn check(&self, tests: &[(String, PathBuf)], file: &Path) -> Result<()> {
        let is_missing = |name: &&String| tests.iter().all(|(test, _)| test != *name);
        let cause = match self.tests.iter().find(is_missing) {
            Some(test) => format!("names the test {}, which has no file", quoted(test)),
            None if self.tests.is_empty() => "has no tests".into(),
            None if !(0.0..f64::INFINITY).contains(&self.points) => {
                format!("has {} points", self.points)
            }
            None => return Ok(()),
        };
        let cause = format!("the subtask {} {cause}", quoted(&self.name));
        Err(Error::file("use", file, cause))
    }
}

/// `Sum`, where each test is worth `points`.
pub fn sum(tests: &[(String, PathBuf)], points: f64) -> Group {
    Group {
        members: tests.iter().map(|(name, _)| member(name)).collect(),
        factor: Some(points),
        max_score: Some(points * tests.len() as f64),
        ..Group::default()
    }
}

/// `GroupMin` or `GroupMul`.
pub fn grouped(subtasks: &[Subtask], aggregation: Aggregation) -> Group {
    let group = |subtask: &Subtask| Group {
        name: subtask.name.clone(),
        members: subtask.tests.iter().map(|name| member(name)).collect(),
        aggregation,
        factor: Some(subtask.points),
        max_score: Some(subtask.points),
        is_subtask: true,
        ..Group::default()
    };
    Group {
        members: subtasks.iter().map(group).map(Member::Group).collect(),
        max_score: Some(subtasks.iter().map(|subtask| subtask.points).sum()),
        ..Group::default()
    }
}

fn member(test: &str) -> Member {
    Member::test(test, Some(1.0))
}
