//! How much of the machine a command may use.

use crate::model::text::grouped;
use crate::model::{Result, Test};
use crate::pool::{Capacity, STACK_SIZE};
use crate::process::{MemoryAtHand, memory_at_hand};
use crate::registry::{AnyProblem, Solution};

/// The share of the memory at hand that runs may fill together. Rows and the system need the rest.
const SHARED_MEMORY: f64 = 0.8;
/// The address space that a worker takes up: its stack, and as much for its allocator's heap.
const WORKER_ADDRESS_SPACE: u64 = 2 * STACK_SIZE as u64;
/// Asking the system takes longer than a run that needs less than this.
const MIN_CHECKED_BYTES: u64 = 16 << 20;

/// With one worker for each core, unless `jobs` says otherwise.
pub fn capacity(jobs: Option<usize>) -> Capacity {
    let wanted = jobs.unwrap_or_else(|| Capacity::of_cores().workers);
    let at_hand = memory_at_hand();
    // Under a limit on address space, the workers themselves may take a quarter of it.
    let space = at_hand.address_space.unwrap_or(u64::MAX);
    let workers = (space / 4 / WORKER_ADDRESS_SPACE).clamp(1, wanted as u64);
    let memory = free_memory(&at_hand, workers);
    Capacity {
        workers: workers as usize,
        memory: memory.map_or(u64::MAX, |bytes| (SHARED_MEMORY * bytes as f64) as u64),
    }
}

fn free_memory(at_hand: &MemoryAtHand, workers: u64) -> Option<u64> {
    let beside_workers = |space: u64| space.saturating_sub(workers * WORKER_ADDRESS_SPACE);
    let space = at_hand.address_space.map(beside_workers);
    at_hand.resident.into_iter().chain(space).min()
}

/// Refuses work that cannot fit the memory at hand. `refusal` puts the two figures into a sentence.
pub fn check_fits(bytes: u64, refusal: impl FnOnce(String) -> String) -> Result<()> {
    if bytes >= MIN_CHECKED_BYTES
        && let Some(free) = free_memory(&memory_at_hand(), 1).filter(|&free| free < bytes)
    {
        let (needed, free) = (grouped(bytes >> 20), grouped(free >> 20));
        let need = format!("needs about {needed} MiB of memory, but only {free} MiB are at hand");
        bail!("{}", refusal(need));
    }
    Ok(())
}

/// About the most bytes that the lab itself needs for the most demanding of these solutions.
fn own_memory<'a>(
    problem: &dyn AnyProblem,
    test: &Test,
    solutions: impl IntoIterator<Item = &'a Solution>,
) -> u64 {
    let strategies = solutions
        .into_iter()
        .filter_map(|own| own.strategy_in(problem.info()));
    let extra = strategies.filter_map(|strategy| Some(strategy.extra_memory?(&test.case)));
    problem.memory(test) + extra.max().unwrap_or(0)
}

/// The same, with all that a program may take.
pub fn memory_of(problem: &dyn AnyProblem, test: &Test, solutions: &[&Solution]) -> u64 {
    let programs = solutions.iter().filter_map(|solution| solution.program());
    let most_mib = programs.map(|own| own.limits.memory_mib).max().unwrap_or(0);
    own_memory(problem, test, solutions.iter().copied()) + (most_mib << 20)
}

/// Refuses a test that is too large for the memory at hand.
pub fn check_memory<'a>(
    problem: &dyn AnyProblem,
    test: &Test,
    solutions: impl IntoIterator<Item = &'a Solution>,
) -> Result<()> {
    let refusal = |need| match (&test.file, &problem.info().name) {
        (Some(path), _) => format!("{} {need}", path.display()),
        (None, name) => format!("{name} at n = {} {need}; lower --n", grouped(test.case.n)),
    };
    check_fits(own_memory(problem, test, solutions), refusal)
}

/// Refuses a test that is out of range, or too large for the memory at hand.
pub fn check_test<'a>(
    problem: &dyn AnyProblem,
    test: &Test,
    solutions: impl IntoIterator<Item = &'a Solution>,
) -> Result<()> {
    if test.is_generated() {
        problem.check(&test.case)?;
        problem.check_size(&test.case).map_err(|rule| {
            let (family, n) = (&test.case.family, grouped(test.case.n));
            error!("the family `{family}` cannot have n = {n}: {rule}")
        })?;
    }
    check_memory(problem, test, solutions)
}
