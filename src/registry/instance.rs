//! One instance of a compiled-in problem, and the runs on it.

use std::io::{self, Write};
use std::sync::Arc;

use super::entry::Compiled;
use super::{
    AnyInstance, Copies, Enumeration, Facts, Loaded, Played, Solution, SolutionKind, sorter,
};
use crate::model::{
    Case, Counts, Enforcement, KeyValues, Opponent, Outcome, Problem, Reason, Referee, Result, Rng,
    Scoring, Secrets, Source, Strategy, Strict, UNCOUNTED, budget_of,
};
use crate::wire::conversation::{Evidence, with_program, with_stdio};
use crate::wire::relay::Relay;
use crate::wire::transcript::{Recorder, Transcript};

pub struct Instance<'p, P: Problem> {
    entry: &'p Compiled<P>,
    case: Case,
    facts: Facts,
    public: Arc<P::Public>,
    secret: P::Secret,
    /// Whether the case's adversary takes the place of the secret.
    is_adversary: bool,
}

impl<'p, P: Problem> Instance<'p, P> {
    pub fn new(
        entry: &'p Compiled<P>,
        mut case: Case,
        public: P::Public,
        secret: P::Secret,
        is_adversary: bool,
    ) -> Self {
        case.n = P::size(&public);
        let facts = Facts {
            n: Some(case.n),
            params: KeyValues(P::params(&public).into()),
            budget: budget_of::<P>(&public),
            lower_bound: P::has_lower_bound(&case).then(|| P::lower_bound(&public)),
            subtask: P::subtask_of(&public),
        };
        Self {
            entry,
            case,
            facts,
            public: Arc::new(public),
            secret,
            is_adversary,
        }
    }

    /// The strategy on every instance with this public part, and with the secrets that `case` allows.
    pub fn enumeration(
        self,
        case: &Case,
        strategy: &Solution,
    ) -> Result<Box<dyn Enumeration + 'p>> {
        if self.is_adversary {
            bail!("an adversary is no set of instances; leave --family out to try them all");
        }
        let secrets = P::secrets(&self.public, case);
        Ok(Box::new(AllSecrets {
            secrets: secrets.ok_or_else(|| error!("this problem cannot list its instances"))?,
            strategy: self.entry.strategy_of(strategy)?,
            instance: self,
        }))
    }

    fn with_secret(&self, secret: P::Secret) -> Loaded<'p> {
        Arc::new(Self {
            entry: self.entry,
            case: self.case.clone(),
            facts: self.facts.clone(),
            public: Arc::clone(&self.public),
            secret,
            is_adversary: false,
        })
    }

    fn write_with(&self, secret: &P::Secret, out: &mut dyn Write) -> io::Result<()> {
        P::write_opening(&self.public, out)?;
        P::write_secret(secret, out)
    }

    fn opponent(&self) -> Option<Opponent<'_, P>> {
        let rng = self
            .is_adversary
            .then(|| Rng::for_instance(P::NAME, &self.case))?;
        Some(Opponent::new(P::adversary(&self.case, rng)?, &*self.public))
    }

    fn play_from<'s>(
        &'s self,
        source: Source<'s, P>,
        solution: &Solution,
        enforcement: Enforcement,
        transcript: Option<&mut dyn Write>,
    ) -> Result<(Outcome, Evidence)> {
        let (public, program) = (
            &*self.public,
            solution.program_at(self.case.n, &self.entry.info),
        );
        let unplayed = |fault| Ok((Outcome::unplayed(fault), Evidence::default()));
        match (&solution.kind, program) {
            (SolutionKind::NotCompiled(lines), _) => unplayed(Reason::NOT_COMPILED.because(lines)),
            (SolutionKind::Sorter(_), _) if self.is_adversary => {
                let why = "an adversary has no file for a sorter to read";
                unplayed(Reason::NOT_APPLICABLE.because(why))
            }
            (SolutionKind::Sorter(_), Some(program)) => {
                sorter::run::<P>(&program, public, &self.secret)
            }
            (_, Some(program)) => {
                let mut referee = Referee::new(public, source, enforcement);
                let evidence =
                    with_program(&program, &mut Relay::new(public, &mut referee, transcript))?;
                Ok((referee.finish(), evidence))
            }
            (SolutionKind::Stdio(stdio), _) => {
                let mut referee = Referee::new(public, source, enforcement);
                with_stdio(*stdio, &mut Relay::new(public, &mut referee, transcript))?;
                Ok((referee.finish(), Evidence::default()))
            }
            _ => {
                let (strategy, rng) = (
                    self.entry.strategy_of(solution)?,
                    &mut Rng::new(self.case.seed),
                );
                let outcome = if transcript.is_some() {
                    let transcript = Transcript::new::<P>(public, transcript);
                    let recorder = &mut Recorder { source, transcript };
                    strategy.play(public, Source::Oracle(recorder), enforcement, rng)
                } else {
                    strategy.play(public, source, enforcement, rng)
                };
                Ok((outcome, Evidence::default()))
            }
        }
    }
}

impl<'p, P: Problem> AnyInstance<'p> for Instance<'p, P> {
    fn n(&self) -> Option<usize> {
        self.facts.n
    }

    fn play(&self, solution: &Solution, copies: Copies<'_>) -> Result<Played> {
        let mut opponent = self.opponent();
        let mut strict = solution.settings.is_strict.then(|| Strict {
            secret: &self.secret,
            auditor: P::auditor(&self.public),
        });
        let source = match (&mut opponent, &mut strict) {
            (Some(opponent), _) => Source::Oracle(opponent),
            (None, Some(strict)) => Source::Oracle(strict),
            (None, None) => Source::Secret(&self.secret),
        };
        let enforcement = solution.settings.enforcement();
        let (outcome, evidence) =
            self.play_from(source, solution, enforcement, copies.transcript)?;
        if let Some(file) = copies.instance {
            let settled = opponent.map(Opponent::into_secret);
            let _ = self.write_with(settled.as_ref().unwrap_or(&self.secret), file);
        }
        let subtask = self.entry.subtasks.get(self.facts.subtask);
        let score = match (subtask.map(|own| own.scoring), &outcome.fault) {
            (Some(Scoring::PerTest(points)), None) => Some(points(self.case.n, outcome.queries)),
            _ => None,
        };
        let counts = Counts::of(outcome.counts);
        Ok(Played {
            facts: self.facts.clone(),
            score,
            fault: outcome.fault,
            queries: (!counts.has(UNCOUNTED)).then_some(outcome.queries),
            counts,
            evidence,
        })
    }

    fn require_file(&self) -> Result<()> {
        if self.is_adversary {
            bail!(
                "an adversary has no instance until a strategy has played it; use `querylab run --save-instance FILE`"
            );
        }
        Ok(())
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_with(&self.secret, out)
    }

    fn opening(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        P::write_opening(&self.public, &mut bytes).ok()?;
        Some(bytes)
    }

    fn varied(&self, rng: &mut Rng) -> Option<Loaded<'p>> {
        Some(self.with_secret(P::vary(&self.public, &self.secret, rng)?))
    }

    fn settled(&self, solution: &Solution) -> Result<Option<Loaded<'p>>> {
        let Some(mut opponent) = self.opponent() else {
            return Ok(None);
        };
        let source = Source::Oracle(&mut opponent);
        self.play_from(source, solution, Enforcement::Soft, None)?;
        Ok(Some(self.with_secret(opponent.into_secret())))
    }
}

struct AllSecrets<'p, P: Problem> {
    instance: Instance<'p, P>,
    strategy: Strategy<P>,
    secrets: Secrets<P::Secret>,
}

impl<P: Problem> Enumeration for AllSecrets<'_, P> {
    fn facts(&self) -> &Facts {
        &self.instance.facts
    }

    fn count(&self) -> (Option<u64>, String) {
        (self.secrets.count(), self.secrets.describe_count())
    }

    fn play(&self, number: u64, rng: &mut Rng) -> Outcome {
        let (public, source) = (
            &self.instance.public,
            Source::Secret(&self.secrets.nth(number)),
        );
        self.strategy.play(public, source, Enforcement::Soft, rng)
    }

    fn write(&self, number: u64, out: &mut dyn Write) -> io::Result<()> {
        self.instance.write_with(&self.secrets.nth(number), out)
    }
}
