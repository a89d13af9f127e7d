//! A package as a problem of the lab.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::description::TestSpec;
use super::instance::Instance;
use super::opened::Package;
use super::{config, contents, counting, time_limit};
use crate::model::text::quoted;
use crate::model::{Case, Counts, Enforcement, ProblemInfo, Result, Test, digest, names};
use crate::registry::{AnyProblem, Loaded, Solution};

impl Package {
    fn position(&self, name: &str) -> Result<usize> {
        let kind = format!("{} solution", self.info.name);
        names::position(&kind, name, self.info.strategy_names())
    }

    /// The files of its tests, its solutions and its generators.
    fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        let solutions = self.solutions.all.iter().map(|own| &own.program);
        let words = solutions.flat_map(|own| [&own.first].into_iter().chain(&own.arguments));
        let generators = self.generators.families.iter().map(|(_, own)| &own.first);
        let programs = words
            .chain(generators)
            .map(|word| self.programs.root.join(word));
        let tests = self.tests.values().flat_map(TestSpec::files);
        programs.chain(tests.cloned())
    }

    fn digest_of_the_rest(&self) -> &str {
        let root = &self.programs.root;
        // All that querylab.toml says is in other digests, each part where it matters.
        let left_out = || self.own_files().chain([root.join(config::FILE_NAME)]);
        let digest = || contents::digest_of_the_rest(root, &left_out().collect());
        self.digest_of_the_rest.get_or_init(digest)
    }
}

impl AnyProblem for Package {
    fn info(&self) -> &ProblemInfo {
        &self.info
    }

    fn prepare(&self, strategies: &[&str], enforcement: Enforcement) -> Result<()> {
        let positions = strategies.iter().map(|name| self.position(name));
        let positions: Vec<usize> = positions.try_collect()?;
        self.jury.interactor(enforcement)?;
        self.solutions.build_all(&positions, &self.programs)
    }

    fn strategy(&self, name: &str) -> Result<Option<Solution>> {
        self.solutions
            .solution(self.position(name)?, &self.programs)
    }

    fn time_limit_source(&self) -> Result<Option<String>> {
        time_limit::source(self)
    }

    fn derive_time_limit(&self, enforcement: Enforcement) -> Result<f64> {
        time_limit::derive(self, enforcement)
    }

    fn tests(&self) -> Vec<Test> {
        self.listed_tests.clone()
    }

    fn check(&self, case: &Case) -> Result<()> {
        let name = &self.info.name;
        let cause = if let Some((key, _)) = case.setting.pairs().next() {
            format!("is a package, and has no parameter {}", quoted(key))
        } else if self.info.family_names().next().is_none() {
            "has no generator, so it has no test of a chosen size; `generators` under [tests] in querylab.toml can name one".into()
        } else {
            let kind = format!("{name} generator");
            return names::position(&kind, &case.family, self.info.family_names()).map(drop);
        };
        Err(error!("{name} {cause}"))
    }

    fn load(&self, test: &Test) -> Result<Loaded<'_>> {
        Ok(Arc::new(Instance::load(self, test)?))
    }

    fn files(&self) -> Vec<PathBuf> {
        [
            self.files.clone(),
            self.own_files().collect(),
            self.jury.files(),
        ]
        .concat()
    }

    fn fingerprint(&self, test: &Test) -> Result<String> {
        let test = self.spec_of(test)?;
        let own = (test.arguments(), test.scoring, test.broken_link.is_some());
        let mut parts = vec![
            self.digest.clone(),
            self.digest_of_the_rest().into(),
            self.jury.fingerprint_of_builds(),
            format!("{own:?}"),
        ];
        parts.push(digest::of_inputs(&test.answer)?);
        if let Some(generator) = &test.generator {
            parts.push(self.generators.digest(generator, &self.programs)?);
        }
        if let Some(main) = self.answering_solution(&test) {
            let main = self.solutions.solution(main, &self.programs)?;
            parts.extend(main.map(|main| format!("{:?}", main.fingerprint)));
        }
        Ok(parts.join("\n"))
    }

    fn decide_counting(&self, solutions: &[Solution], tests: &[&Test]) -> Result<Option<String>> {
        let decision = counting::decide(self, solutions, tests)?;
        let rule = decision.rule(&self.jury.rule);
        let (decision, _) = self.decision.get_or_init(|| (decision, rule));
        Ok(decision.advice.clone())
    }

    fn counting_fingerprint(&self) -> Option<String> {
        self.decision().map(|decision| format!("{decision:?}"))
    }

    fn describe(&self, _: &[usize], counts: &[&Counts], notes: &mut Vec<String>) -> ProblemInfo {
        notes.extend(counting::doubt(self, counts));
        let is_lifted = self.jury.has_lifted();
        let lacks_limit = is_lifted && self.budget.is_none();
        if self.info.is_scored && lacks_limit {
            notes.push(format!(
                "{} has no scores, since its limit is lifted and no `budget` takes its place",
                self.info.name
            ));
        }
        ProblemInfo {
            about: counting::method(self, counts),
            is_lifted,
            is_scored: self.info.is_scored && !lacks_limit,
            ..self.info.clone()
        }
    }

    fn grade(&self, arguments: &[String], input: &str) -> Result<String> {
        self.jury.grade(arguments, input)
    }
}
