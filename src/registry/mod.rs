//! Problems by name. Their types are erased here, once a run and never once a query.

mod compiled;
mod entry;
mod instance;
mod problem;

mod solution;
mod sorter;

use std::any::Any;
use std::sync::Arc;

pub use compiled::{CompiledProblem, Enumeration};
use entry::Compiled;
pub use problem::{AnyInstance, AnyProblem, Copies, Facts, Loaded, Played};
pub use solution::{Solution, SolutionKind, limits_of};

use crate::model::{Problem, Result, names};

/// The problems that are compiled in.
#[derive(Default)]
pub struct Registry {
    problems: Vec<Arc<dyn CompiledProblem>>,
    /// The names that belong to the lab's own problems, which a user's problem may take over.
    built_in: Vec<String>,
}

impl Registry {
    /// Marks all that it has so far as the lab's own.
    pub fn mark_built_in(&mut self) {
        for problem in &mut self.problems {
            self.built_in.push(problem.info().name.clone());
            unshared(problem).mark_built_in();
        }
    }

    pub fn problems(&self) -> impl Iterator<Item = &Arc<dyn CompiledProblem>> {
        self.problems.iter()
    }

    pub fn find(&self, name: &str) -> Result<&Arc<dyn CompiledProblem>> {
        let known = self.problems().map(|problem| problem.info().name.as_str());
        Ok(&self.problems[names::position("problem", name, known)?])
    }

    /// Where the problem stands in the lab's order. Any other comes after them all.
    pub fn position(&self, name: &str) -> usize {
        self.problems()
            .take_while(|own| own.info().name != name)
            .count()
    }

    /// The entry of `P`, which is added if it is not there yet.
    pub fn entry<P: Problem>(&mut self) -> &mut Compiled<P> {
        let is_of_p = |own: &Arc<dyn CompiledProblem>| (&**own as &dyn Any).is::<Compiled<P>>();
        if !self.problems().any(is_of_p) {
            if let Some(position) = self.built_in.iter().position(|name| name == P::NAME) {
                self.built_in.remove(position);
                self.problems.remove(self.position(P::NAME));
            }
            assert!(
                self.find(P::NAME).is_err(),
                "two problems are named `{}`",
                P::NAME
            );
            self.problems.push(Arc::new(Compiled::<P>::new()));
        }
        let position = self.position(P::NAME);
        let entry: &mut dyn Any = unshared(&mut self.problems[position]);
        entry.downcast_mut().expect("it was added")
    }
}

fn unshared(problem: &mut Arc<dyn CompiledProblem>) -> &mut dyn CompiledProblem {
    Arc::get_mut(problem).expect("a lab is put together before it runs anything")
}
