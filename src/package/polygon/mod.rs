//! Polygon's packages, which `problem.xml` describes.

mod groups;

use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;
use roxmltree::{Document, Node};
use serde_json::json;

use super::build::Dialect;
use super::description::{
    Description, FAILURES, ProgramSpec, SolutionSpec, StatedLimits, TestSpec, expecting, read_text,
};
use super::disk::is_file_or_broken_link;
use super::test_score::TestScoring;
use super::values::{Mebibytes, Seconds, Words};
use crate::model::text::{listed_briefly, quoted};
use crate::model::{Error, Expectation, Result, Verdict};
use crate::wire::hosts::Style;
use crate::wire::interactor::{Passes, Setup};

pub const FILE_NAME: &str = "problem.xml";
/// The test set on which a contest is judged. Others, like `pretests`, repeat some of it.
const MAIN_TEST_SET: &str = "tests";
const SECRET_FOLDERS: [&str; 3] = ["tests", "pretests", "scripts"];

struct Reader<'a> {
    root: &'a Path,
    problem: Node<'a, 'a>,
    notes: Vec<String>,
}

pub fn read(root: &Path) -> Result<Description> {
    let path = root.join(FILE_NAME);
    let text = read_text(&path)?;
    let document = Document::parse(&text)
        .map_err(|cause| Error::at(path.display(), cause.pos().row.into(), cause))?;
    let problem = document.root_element();
    let mut reader = Reader {
        root,
        problem,
        notes: Vec::new(),
    };
    let setup = reader.setup()?;
    let test_set = reader.test_set()?;
    let tests = reader.tests(test_set)?;
    let asset = |path| all(problem, path).next().map(|node| reader.program(node));
    let resources = all(problem, "files/resources/file").filter_map(|file| file.attribute("path"));
    let libraries = resources.filter_map(|file| Some(root.join(Path::new(file).parent()?)));
    Ok(Description {
        format: "a Polygon package".into(),
        files: vec![path],
        interactor: asset("assets/interactor/source").transpose()?,
        style: Some(Style::Testlib),
        checker: asset("assets/checker/source").transpose()?,
        limits: reader.limits(test_set)?,
        setup,
        groups: Some(reader.tree(test_set)?),
        is_scored: all(test_set, "tests/test").any(|test| test.has_attribute("points")),
        solutions: reader.solutions(&tests)?,
        tests,
        libraries: libraries.unique().collect(),
        has_driver: reader.graders().next().is_some(),
        secret_folders: SECRET_FOLDERS.map(|name| root.join(name)).into(),
        notes: reader.notes,
        ..Description::default()
    })
}

/// The elements at a path like `assets/solutions/solution`.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    let mut found = vec![node];
    for name in path.split('/') {
        let children = found.iter().flat_map(Node::children);
        found = children.filter(|child| child.has_tag_name(name)).collect();
    }
    found.into_iter()
}

fn text_of<'a>(node: Node<'a, 'a>) -> &'a str {
    node.text().unwrap_or_default().trim()
}

impl<'a> Reader<'a> {
    fn error(&self, node: Node<'_, '_>, cause: impl Display) -> Error {
        let line = node.document().text_pos_at(node.range().start).row;
        let file = self.root.join(FILE_NAME);
        Error::at(file.display(), line.into(), cause)
    }

    fn child(&self, node: Node<'a, 'a>, path: &str) -> Result<Node<'a, 'a>> {
        let name = node.tag_name().name();
        let lack = || self.error(node, format!("<{name}> has no <{path}>"));
        all(node, path).next().ok_or_else(lack)
    }

    fn number(&self, node: Node<'a, 'a>) -> Result<f64> {
        let text = text_of(node);
        let refusal = |_| self.error(node, format!("{} is not a number", quoted(text)));
        text.parse().map_err(refusal)
    }

    /// A problem that is run twice has to be interactive both times.
    fn setup(&self) -> Result<Setup> {
        let judging = self.child(self.problem, "judging")?;
        let interactive_runs = all(self.problem, "assets/interactor/runs/run").count();
        let has_tag =
            all(self.problem, "tags/tag").any(|tag| tag.attribute("value") == Some("run-twice"));
        let passes = match (judging.attribute("run-count"), interactive_runs) {
            (Some("2") | None, 2) => Passes::RunTwice,
            (None, 0) if has_tag => Passes::RunTwice,
            (Some("1") | None, 0 | 1) => Passes::default(),
            _ => {
                let cause =
                    "a solution is run several times, and only two interactive runs are supported";
                return Err(self.error(judging, cause));
            }
        };
        Ok(Setup {
            passes,
            ..Setup::default()
        })
    }

    fn test_name(&self, set: Node<'a, 'a>, number: usize) -> Result<String> {
        let path = self.numbered(self.child(set, "input-path-pattern")?, number)?;
        Ok(path.rsplit('/').next().unwrap_or_default().into())
    }

    /// The files that Polygon builds into solutions.
    fn graders(&self) -> impl Iterator<Item = Node<'a, 'a>> + use<'a> {
        all(self.problem, "files/resources/file").filter(|file| {
            let mut assets = file.descendants().filter(|node| node.has_tag_name("asset"));
            assets.any(|asset| asset.attribute("name") == Some("solution"))
        })
    }

    /// A grader is for the types of source in a list like `cpp.*;c.gcc`.
    fn grader_of(&self, source: Node<'a, 'a>) -> Option<&'a str> {
        let own = source.attribute("type").unwrap_or_default();
        let is_for_it = |grader: &Node<'_, '_>| {
            let mut types = grader.attribute("for-types").unwrap_or("*").split(';');
            types.any(|pattern| own.starts_with(pattern.trim().trim_end_matches('*')))
        };
        self.graders().find(is_for_it)?.attribute("path")
    }

    fn test_set(&mut self) -> Result<Node<'a, 'a>> {
        let sets = || all(self.problem, "judging/testset");
        let main = match sets().find(|set| set.attribute("name") == Some(MAIN_TEST_SET)) {
            Some(main) => main,
            None => self.child(self.problem, "judging/testset")?,
        };
        for other in sets().filter(|&set| set != main) {
            let name = quoted(other.attribute("name").unwrap_or_default());
            self.notes.push(format!("the test set {name} is left out"));
        }
        Ok(main)
    }

    fn limits(&self, set: Node<'a, 'a>) -> Result<StatedLimits> {
        let time = self.child(set, "time-limit")?;
        let memory = self.child(set, "memory-limit")?;
        let seconds = Seconds::try_from(json!(self.number(time)? / 1000.0));
        let mib = Mebibytes::try_from(json!(self.number(memory)? / f64::from(1 << 20)));
        Ok(StatedLimits {
            seconds: Some(seconds.map_err(|cause| self.error(time, cause))?.0),
            memory_mib: Some(mib.map_err(|cause| self.error(memory, cause))?.0),
        })
    }

    /// A standard package lacks the generated tests, and says how to make them.
    fn tests(&mut self, set: Node<'a, 'a>) -> Result<Vec<TestSpec>> {
        let inputs = self.child(set, "input-path-pattern")?;
        let answers = all(set, "answer-path-pattern").next();
        let (mut tests, mut left_out) = (Vec::new(), Vec::new());
        let judging = self.child(self.problem, "judging")?;
        let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
        for (node, number) in all(set, "tests/test").zip(1..) {
            let input = self.root.join(self.numbered(inputs, number)?);
            let answer = answers.map(|pattern| self.numbered(pattern, number));
            let answer = answer.transpose()?.map(|answer| self.root.join(answer));
            let group = node.attribute("group").or(set.attribute("name"));
            let flags = [
                ("--testset", set.attribute("name")),
                ("--group", node.attribute("group")),
            ];
            let flags = flags.iter().filter_map(|&(flag, own)| Some([flag, own?]));
            let mut test = TestSpec {
                name: self.test_name(set, number)?,
                checker_arguments: flags.flatten().map(String::from).collect(),
                scoring: match is_percent {
                    true => TestScoring::Percent(self.points(node)?),
                    false => TestScoring::AsGiven,
                },
                group: group.unwrap_or(MAIN_TEST_SET).into(),
                answer: answer.filter(|answer| is_file_or_broken_link(answer)),
                ..TestSpec::default()
            };
            match node.attribute("cmd") {
                _ if is_file_or_broken_link(&input) => test.input = Some(input),
                Some(_) if node.has_attribute("from-file") => {
                    left_out.push(test.name);
                    continue;
                }
                Some(command) => test.generator = Some(self.generator(node, command)?),
                None => return Err(self.error(node, format!("{} is missing", input.display()))),
            }
            tests.push(test);
        }
        if !left_out.is_empty() {
            self.notes.push(format!(
                "generators that write several files are not supported, so the tests {} are left \
                 out; a full package holds them",
                listed_briefly(&left_out)
            ));
        }
        Ok(tests)
    }

    /// Fills a pattern like `tests/%02d`.
    fn numbered(&self, pattern: Node<'a, 'a>, number: usize) -> Result<String> {
        let filled = || {
            let (before, rest) = text_of(pattern).split_once('%')?;
            let (width, after) = rest.split_once('d')?;
            let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
            Some(format!("{before}{number:0width$}{after}"))
        };
        filled().ok_or_else(|| self.error(pattern, "it is not a pattern like tests/%02d"))
    }

    fn generator(&self, test: Node<'a, 'a>, command: &str) -> Result<ProgramSpec> {
        let words = Words::try_from(command.to_string());
        let mut arguments = words.map_err(|cause| self.error(test, cause))?.0;
        let name = arguments.remove(0);
        let is_it = |source: &Node<'_, '_>| {
            let path = Path::new(source.attribute("path").unwrap_or_default());
            path.file_stem() == Some(name.as_ref())
        };
        let source = all(self.problem, "files/executables/executable/source").find(is_it);
        let cause = format!("the package has no generator {}", quoted(&name));
        let lack = || self.error(test, cause);
        Ok(ProgramSpec {
            arguments,
            ..self.program(source.ok_or_else(lack)?)?
        })
    }

    fn program(&self, source: Node<'a, 'a>) -> Result<ProgramSpec> {
        let path = source.attribute("path").unwrap_or_default();
        if !is_file_or_broken_link(&self.root.join(path)) {
            return Err(self.error(source, format!("the package has no file {}", quoted(path))));
        }
        let mut program = ProgramSpec::source(path);
        // A type is like `cpp.gcc14-64-msys2-g++23` or `python.pypy3`.
        let kind = source.attribute("type").unwrap_or_default();
        program.hints.dialect = Some(Dialect {
            cpp_standard: kind
                .rsplit_once("g++")
                .and_then(|(_, year)| year.parse().ok()),
            prefers_pypy: kind.starts_with("python.pypy"),
        });
        // The extension tells every other language.
        if let "python.2" | "python.pypy2" = kind {
            program.hints.language = Some("python2".into());
        }
        Ok(program)
    }

    fn solutions(&mut self, tests: &[TestSpec]) -> Result<Vec<SolutionSpec>> {
        let nodes = all(self.problem, "assets/solutions/solution");
        let mut solutions = Vec::new();
        for node in nodes.sorted_by_key(|node| node.attribute("tag") != Some("main")) {
            let source = self.child(node, "source")?;
            let program = self.program(source)?;
            let name = program.first.clone();
            let tag = node.attribute("tag").unwrap_or_default();
            if tag == "do-not-run" {
                self.notes
                    .push(format!("{name} is left out, as its tag asks"));
                continue;
            }
            if let Some(grader) = self.grader_of(source) {
                self.notes.push(format!(
                    "{name} is left out: it needs {grader}, and graders are not supported"
                ));
                continue;
            }
            let mut expected = expectation(tag);
            match &mut expected {
                Some(expected) => all(node, "extra-tags/extra-tag")
                    .for_each(|extra| add_extra_tag(expected, extra, tests)),
                None => self.notes.push(format!(
                    "{name} has the unknown tag {}, so any verdict will do",
                    quoted(tag)
                )),
            }
            solutions.push(SolutionSpec {
                name,
                program,
                expected,
                sets_time_limit: false,
            });
        }
        Ok(solutions)
    }
}

/// A tag for one group, which holds beside the solution's own.
fn add_extra_tag(expected: &mut Expectation, extra: Node<'_, '_>, tests: &[TestSpec]) {
    let own = extra.attribute("tag").and_then(expectation);
    let Some((group, mut own)) = extra.attribute("group").zip(own) else {
        expected.has_unchecked_part = true;
        return;
    };
    let permitted = expected.permitted.iter().chain(&own.permitted);
    expected.permitted = permitted.copied().unique().collect();
    own.label = group.into();
    let in_group = tests.iter().filter(|test| test.group == group);
    let names = in_group.map(|test| test.name.clone()).collect();
    expected.groups.push((names, own));
}

fn expectation(tag: &str) -> Option<Expectation> {
    use Verdict::{MemoryLimitExceeded, PresentationError, TimeLimitExceeded, WrongAnswer};
    let failures: &[Verdict] = match tag {
        "main" | "accepted" => &[],
        "time-limit-exceeded-or-accepted" => {
            return Some(expecting(tag, &[TimeLimitExceeded], &[]));
        }
        "wrong-answer" => &[WrongAnswer],
        "presentation-error" => &[PresentationError],
        "time-limit-exceeded" => &[TimeLimitExceeded],
        "memory-limit-exceeded" => &[MemoryLimitExceeded],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimitExceeded, MemoryLimitExceeded],
        "rejected" | "failed" => &FAILURES,
        _ => return None,
    };
    Some(expecting(tag, failures, failures))
}
