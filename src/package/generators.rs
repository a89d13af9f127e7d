//! Programs that print a test.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::sync::Mutex;

use super::description::ProgramSpec;
use super::programs::Programs;
use crate::model::{Case, Family, Fault, FileContext, RANDOM, Reason, Result, lock};
use crate::process::{Limits, Program};
use crate::wire::helper;

/// In a word of a command, these stand for the size and the seed of a case.
const PLACEHOLDERS: [&str; 2] = ["{n}", "{seed}"];
const LIMITS: Limits = Limits {
    cpu_seconds: 60.0,
    idle_seconds: 10.0,
    memory_mib: 2048,
};

/// A generator's first word and its arguments.
type Call = (String, Vec<String>);

#[derive(Default)]
pub struct Generators {
    /// Each with the name of its family.
    pub families: Vec<(String, ProgramSpec)>,
    /// Whether the interactor draws its own secret, from the size and the seed in its command.
    pub has_seeded_interactor: bool,
    /// Each with its fingerprint.
    built: Mutex<BTreeMap<Call, (Program, String)>>,
}

impl Generators {
    pub fn new(families: Vec<(String, ProgramSpec)>, interactor: Option<&ProgramSpec>) -> Self {
        let mut words = interactor.iter().flat_map(|own| &own.arguments);
        Self {
            families,
            has_seeded_interactor: words
                .any(|word| PLACEHOLDERS.iter().any(|own| word.contains(own))),
            ..Self::default()
        }
    }

    /// Each family, with what makes its tests.
    pub fn described(&self) -> Vec<Family> {
        if self.families.is_empty() && self.has_seeded_interactor {
            return vec![Family::new(RANDOM, "drawn by the interactor")];
        }
        let describe = |(name, own): &(String, ProgramSpec)| {
            let summary = format!("made by {} {}", own.first, own.arguments.join(" "));
            Family::owned(name, summary, false)
        };
        self.families.iter().map(describe).collect()
    }

    pub fn of_family(&self, family: &str) -> Option<&ProgramSpec> {
        let found = self.families.iter().find(|(name, _)| name == family);
        found.map(|(_, generator)| generator)
    }

    /// Writes the test of this case to a file. It is an error if the
    /// generator cannot be built, and a fault if it fails.
    pub fn write(
        &self,
        generator: &ProgramSpec,
        case: &Case,
        programs: &Programs,
        file: &Path,
    ) -> Result<Option<Fault>> {
        let program = for_case(&self.build(generator, programs)?.0, case);
        let mut out = File::create(file).or_cannot("write", file)?;
        let failure = helper::output_of(&program, &mut out).err();
        Ok(
            failure
                .map(|what| Reason::GENERATOR_FAILED.because(format!("{} {what}", program.name))),
        )
    }

    /// A text that changes whenever what the generator prints might.
    pub fn digest(&self, generator: &ProgramSpec, programs: &Programs) -> Result<String> {
        Ok(self.build(generator, programs)?.1)
    }

    fn build(&self, generator: &ProgramSpec, programs: &Programs) -> Result<(Program, String)> {
        let key = (generator.first.clone(), generator.arguments.clone());
        let mut built = lock(&self.built);
        if !built.contains_key(&key) {
            let recipe = programs.helper("generator", generator)?;
            built.insert(key.clone(), recipe.fingerprinted_helper(LIMITS)?);
        }
        Ok(built[&key].clone())
    }
}

/// The program with the size and the seed in its command.
pub fn for_case(program: &Program, case: &Case) -> Program {
    let (mut program, [n, seed]) = (program.clone(), PLACEHOLDERS);
    for word in &mut program.command[1..] {
        if let Some(text) = word.to_str() {
            *word = OsString::from(
                text.replace(n, &case.n.to_string())
                    .replace(seed, &case.seed.to_string()),
            );
        }
    }
    program
}
