//! One test of a package, and the runs on it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::cost::Cost;
use super::description::TestSpec;
use super::generators::for_case;
use super::opened::Package;
use super::values::SizeRule;
use crate::model::{Case, Counts, Enforcement, Fault, Reason, Result, Test, Verdict, files};
use crate::process::{Program, Scratch, WorkingFolder};
use crate::registry::{AnyInstance, Copies, Facts, Played, Solution, SolutionKind};

use crate::wire::interactor::{Interaction, Interactor, Options, Size, TestFiles};

/// How far into a test's file the lab looks for n.
const MAX_BYTES_BEFORE_N: u64 = 1 << 20;

pub struct Instance<'a> {
    package: &'a Package,
    test: TestSpec,
    case: Case,
    size: Size,
    /// Holds the files that the lab makes for this test. Most tests need none.
    scratch: OnceCell<Scratch>,
    /// Why there is no input, if its generator failed or a link is broken.
    failure: Option<Fault>,
    /// The jury's answer, once it has been made for a test that has none.
    made_answer: OnceCell<Answer>,
}

/// The file of the jury's answer, if there is one; or how the main solution failed to make it.
type Answer = Result<Option<PathBuf>, String>;

impl<'a> Instance<'a> {
    pub fn load(package: &'a Package, given: &Test) -> Result<Self> {
        let mut test = package.spec_of(given)?;
        let scratch = OnceCell::new();
        if let Some(pipe) = test.input.take_if(|input| !input.is_file()) {
            // A pipe can be read only once.
            let copy = test.input.insert(path_in(&scratch, "input")?);
            io::copy(&mut files::open(&pipe)?.text, &mut File::create(copy)?)?;
        }
        let is_broken = |link: &PathBuf| {
            Reason::MISSING_TEST.because(format!("the link {} is broken", link.display()))
        };
        let mut failure = test.broken_link.as_ref().map(is_broken);
        if let Some(generator) = &test.generator {
            let input = test.input.insert(path_in(&scratch, "input")?);
            failure = package
                .generators
                .write(generator, &given.case, &package.programs, input)?;
        }
        let size = match (package.size_rule(), &test.input) {
            _ if test.name.is_empty() => Size::Known(given.case.n as u64),
            (Some(SizeRule::Opening(position)), _) => Size::Opening(position),
            (Some(SizeRule::Input(position)), Some(input)) => size_in(input, position)?,
            _ => Size::Unknown,
        };
        Ok(Self {
            package,
            test,
            case: given.case.clone(),
            size,
            scratch,
            failure,
            made_answer: OnceCell::new(),
        })
    }

    /// A run for the lab's own use, unless the test could not be made.
    pub fn survey(
        &self,
        program: &Program,
        enforcement: Enforcement,
        notes_shapes: bool,
    ) -> Result<Option<Interaction>> {
        let interact = || self.interact(program, enforcement, None, notes_shapes);
        self.failure.is_none().then(interact).transpose()
    }

    fn interact(
        &self,
        program: &Program,
        enforcement: Enforcement,
        transcript: Option<&mut dyn Write>,
        notes_shapes: bool,
    ) -> Result<Interaction> {
        let package = self.package;
        let built = package.jury.interactor(enforcement)?;
        let interactor = |checker: Option<&Program>| Interactor {
            program: match package.generators.has_seeded_interactor {
                true => for_case(&built.program, &self.case),
                false => built.program.clone(),
            },
            checker: checker.cloned(),
            ..*built
        };
        let budget = |n| package.budget_at(n);
        // Where the interactor's limit is lifted, the lab's cap has to end an endless run.
        let is_limited = package.budget.is_some() || package.jury.lifts(enforcement);
        let options = |transcript| Options {
            notes_shapes,
            budget: is_limited.then_some(&budget),
            transcript,
            ..Options::new(package.rule(), self.size)
        };
        let (program, unchecked) = (self.equipped(program)?, interactor(None));
        let answer = self.answer(&unchecked)?;
        let files = self.files(answer.as_ref().map_or(None, Option::as_deref));
        let checked = interactor(built.checker.as_ref());
        let mut run = checked.play(&program, files, options(transcript))?;
        // The checker may have rejected a right run for want of the answer.
        if let Err(cause) = &answer
            && !run.is_accepted()
            && unchecked
                .play(&program, files, options(None))?
                .is_accepted()
        {
            let message =
                format!("the checker lacks the jury's answer, since the main solution {cause}");
            run.fault = Some(Reason::MISSING_TEST.because(message));
        }
        Ok(run)
    }

    fn files<'f>(&'f self, answer: Option<&'f Path>) -> TestFiles<'f> {
        TestFiles {
            input: self.test.input.as_deref(),
            answer,
            arguments: &self.test.interactor_arguments,
            checker_arguments: &self.test.checker_arguments,
        }
    }

    /// The program with the test's arguments and files.
    fn equipped(&self, program: &Program) -> Result<Program> {
        let (mut program, files) = (program.clone(), &self.test.solution_files);
        program
            .command
            .extend(self.test.solution_arguments.iter().map(Into::into));
        program.access.readable.extend(files.iter().cloned());
        match &mut program.access.folder {
            WorkingFolder::Scratch(own) => {
                own.retain(|own| files.iter().all(|file| file.file_name() != own.file_name()));
                own.extend(files.iter().cloned());
            }
            _ if files.is_empty() => {}
            _ => {
                bail!(
                    "the test {} has files for a solution's working folder, which a command does not get; name the source file in its place",
                    self.test.name
                );
            }
        }
        Ok(program)
    }

    /// A checker may read the jury's answer. Where the package has none, it is made as Polygon
    /// makes it: it is what the interactor writes for the main solution.
    fn answer(&self, unchecked: &Interactor) -> Result<Answer> {
        let Some(main) = self.package.answering_solution(&self.test) else {
            return Ok(Ok(self.test.answer.clone()));
        };
        let make = || self.make_answer(main, unchecked);
        self.made_answer.get_or_try_init(make).cloned()
    }

    fn make_answer(&self, main: usize, unchecked: &Interactor) -> Result<Answer> {
        let package = self.package;
        let main = package.solutions.solution(main, &package.programs)?;
        let Some(main) = main.as_ref().and_then(Solution::program) else {
            return Ok(Err("cannot be built".into()));
        };
        let file = path_in(&self.scratch, "answer")?;
        let options = Options {
            output_copy: Some(&file),
            ..Options::new(package.rule(), self.size)
        };
        let run = unchecked.play(&self.equipped(main)?, self.files(None), options)?;
        Ok(match run.fault {
            Some(fault) => Err(format!("got {}", fault.reason.verdict)),
            None => Ok(Some(file)),
        })
    }

    fn facts(&self, n: Option<u64>) -> Facts {
        let bound = self.package.lower_bound.as_ref().and_then(|own| own.at(n));
        Facts {
            n: n.and_then(|n| usize::try_from(n).ok()),
            budget: self.package.budget_at(n),
            lower_bound: bound.filter(|&bound| bound >= 0.0),
            ..Facts::default()
        }
    }

    /// A budget or a bound that cannot be worked out must not pass for none.
    fn check_formulas(&self, n: Option<u64>) -> Result<()> {
        let package = self.package;
        let budgets = package.budget.iter().flat_map(|own| own.formulas());
        let bounds = package.lower_bound.iter().map(|own| ("lower-bound", own));
        for (key, formula) in budgets.map(|own| ("budget", own)).chain(bounds) {
            let cause = match n {
                _ if formula.at(n).is_some() => continue,
                None => format!(
                    "the {key} `{formula:?}` needs n, which is not known; under [tests] in {}, the key `n` says which token that is, like n = \"opening 2\" or n = \"input 1\"",
                    package.config_place
                ),
                Some(n) if key == "budget" => {
                    format!("the budget `{formula:?}` has no value at n = {n}")
                }
                Some(_) => continue,
            };
            match self.test.name.as_str() {
                "" => bail!("{cause}"),
                test => bail!("test {test}: {cause}"),
            }
        }
        Ok(())
    }

    fn unplayed(&self, fault: Fault) -> Played {
        Played {
            facts: self.facts(self.size.known()),
            fault: Some(fault),
            queries: Some(0),
            counts: Counts::default(),
            score: None,
            evidence: Default::default(),
        }
    }
}

impl<'a> AnyInstance<'a> for Instance<'a> {
    fn play(&self, solution: &Solution, copies: Copies<'_>) -> Result<Played> {
        if solution.settings.is_strict {
            bail!("--strict needs a problem that is compiled in");
        }
        if let Some(copy) = copies.instance {
            self.require_file()?;
            self.write(copy)?;
        }
        let program = match (&solution.kind, &self.failure) {
            (SolutionKind::NotCompiled(lines), _) => {
                return Ok(self.unplayed(Reason::NOT_COMPILED.because(lines)));
            }
            (_, Some(failure)) => return Ok(self.unplayed(failure.clone())),
            (SolutionKind::Program(program), None) => program,
            _ => bail!("a sorter needs a problem that is compiled in, like `sort`"),
        };
        let enforcement = solution.settings.enforcement();
        let run = self.interact(program, enforcement, copies.transcript, false)?;
        let cost = Cost::of(&run, self.package.rule(), |n| self.package.budget_at(n));
        let verdict = run.fault.as_ref().map(|fault| fault.reason.verdict);
        // An interactor may wait for the program's first line, and so never come to say n.
        let has_spoken = run.traffic.has_opening || run.traffic.replies > 0;
        if verdict.is_none() || (has_spoken && verdict != Some(Verdict::JudgeError)) {
            self.check_formulas(cost.n)?;
        }
        let facts = self.facts(cost.n);
        let budget = self.package.budget.as_ref();
        let excess = budget.and_then(|own| own.excess(cost.n, cost.queries, &cost.counts));
        let (score, fault) = match self.test.scoring.score_of(&run) {
            Ok(score) => (score, run.fault.or(excess)),
            Err(fault) => (None, Some(fault)),
        };
        Ok(Played {
            facts,
            queries: cost.queries,
            counts: cost.counts,
            score: score.filter(|_| fault.is_none()),
            fault,
            evidence: run.evidence,
        })
    }

    fn require_file(&self) -> Result<()> {
        match (&self.failure, &self.test.input) {
            (Some(fault), _) => bail!("{}", fault.message),
            (None, None) => bail!("this test has no file, since the interactor holds its secret"),
            (None, Some(_)) => Ok(()),
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut input = self.test.input.iter();
        input.try_for_each(|input| io::copy(&mut File::open(input)?, out).map(drop))
    }

    fn n(&self) -> Option<usize> {
        usize::try_from(self.size.known()?).ok()
    }
}

fn path_in(scratch: &OnceCell<Scratch>, name: &str) -> Result<PathBuf> {
    Ok(scratch.get_or_try_init(Scratch::new)?.path().join(name))
}

/// The token at this position of the file, from 1.
fn size_in(file: &Path, position: usize) -> Result<Size> {
    let bytes = files::read_start(file, MAX_BYTES_BEFORE_N)?;
    let start = String::from_utf8_lossy(&bytes);
    let token = start.split_whitespace().nth(position - 1);
    Ok(Size::of_token(token.unwrap_or_default().as_bytes()))
}
