//! The one scheduler. It runs jobs on several threads, within the memory that there is.
//!
//! A job may have several parts, as an instance has a run for each solution. A worker takes a job
//! of its own while there are any, and after that helps with the parts of the others' jobs.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use crate::model::{Result, catch, lock};

/// Users' strategies may recurse, and should have no less room than on the main thread.
pub const STACK_SIZE: usize = 64 << 20;

#[derive(Clone, Copy)]
pub struct Capacity {
    pub workers: usize,
    /// In bytes. A job that needs more than this goes alone.
    pub memory: u64,
}

impl Capacity {
    /// A worker for each core, for work that needs little of the lab's own memory.
    pub fn of_cores() -> Self {
        Self {
            workers: thread::available_parallelism().map_or(1, usize::from),
            memory: u64::MAX,
        }
    }
}

pub struct Job<T> {
    pub item: T,
    pub parts: usize,
    /// The bytes that each worker on it needs.
    pub memory: u64,
}

/// When a result is handed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    AsEnded,
    /// As soon as those of all earlier jobs and parts have been.
    AsListed,
}

/// Starts the jobs in their order, calls `work` once for each part of each, and hands the results
/// to `take`. An error waits for its turn as a result does. After the first error or a break,
/// nothing more is handed over, and the work ends as soon as the parts under way are done.
pub fn run<T: Send + Sync, R: Send>(
    jobs: &mut (dyn Iterator<Item = Job<T>> + Send),
    capacity: Capacity,
    order: Order,
    work: &(dyn Fn(&T, usize) -> Result<R> + Sync),
    take: &mut (dyn FnMut(R) -> Result<ControlFlow<()>> + Send),
) -> Result<()> {
    let pool = Pool {
        queue: Mutex::new(Queue {
            waiting: jobs.peekable(),
            parts_started: 0,
            under_way: Vec::new(),
        }),
        is_over: AtomicBool::new(false),
        memory_freed: Condvar::new(),
        memory: capacity.memory,
    };
    let results = Mutex::new(Results {
        take,
        order,
        handed_over: 0,
        early: BTreeMap::new(),
        flow: Ok(ControlFlow::Continue(())),
    });
    let work_on = |started: &Started<T>, part: usize| {
        let result = with_panic_as_error(|| work(&started.job.item, part));
        if !lock(&results).add(started.parts_before + part, result) {
            pool.is_over.store(true, Relaxed);
        }
    };
    on_threads(capacity.workers, &|| pool.serve(&work_on))?;
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.flow.map(drop)
}

/// [`run`] for jobs of one part, in their order. Each needs `memory` bytes.
pub fn in_order<T: Send + Sync, R: Send>(
    items: impl Iterator<Item = T> + Send,
    capacity: Capacity,
    memory: u64,
    work: impl Fn(&T) -> Result<R> + Sync,
    mut take: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    let mut jobs = items.map(move |item| Job {
        item,
        parts: 1,
        memory,
    });
    let mut take = |result| take(result).map(ControlFlow::Continue);
    let work = |item: &T, _| work(item);
    run(&mut jobs, capacity, Order::AsListed, &work, &mut take)
}

fn on_threads(workers: usize, serve: &(dyn Fn() + Sync)) -> Result<()> {
    thread::scope(|scope| {
        for started in 0..workers {
            let worker = thread::Builder::new().stack_size(STACK_SIZE);
            match worker.spawn_scoped(scope, serve) {
                Ok(_) => {}
                // Fewer workers only take longer.
                Err(_) if started > 0 => break,
                Err(cause) => bail!("cannot start a thread: {cause}"),
            }
        }
        Ok(())
    })
}

/// A panic in a problem's own code must not leave the other workers waiting for its memory.
fn with_panic_as_error<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    catch(work).unwrap_or_else(|panic| Err(error!("the lab panicked: {panic}")))
}

struct Results<'a, R> {
    take: &'a mut (dyn FnMut(R) -> Result<ControlFlow<()>> + Send),
    order: Order,
    handed_over: usize,
    /// Those whose turn has not come, by their place.
    early: BTreeMap<usize, Result<R>>,
    /// What came of the last one that was handed over.
    flow: Result<ControlFlow<()>>,
}

impl<R> Results<'_, R> {
    /// Hands over all whose turn has come with this one. Returns whether more are wanted.
    fn add(&mut self, listed_place: usize, result: Result<R>) -> bool {
        let place = match self.order {
            Order::AsEnded => self.handed_over,
            Order::AsListed => listed_place,
        };
        self.early.insert(place, result);
        while matches!(self.flow, Ok(ControlFlow::Continue(()))) {
            let Some(result) = self.early.remove(&self.handed_over) else {
                return true;
            };
            self.handed_over += 1;
            self.flow = with_panic_as_error(|| (self.take)(result?));
        }
        false
    }
}

struct Started<T> {
    job: Job<T>,
    /// The parts of all earlier jobs.
    parts_before: usize,
    parts_taken: AtomicUsize,
}

struct Queue<'a, T> {
    waiting: Peekable<&'a mut (dyn Iterator<Item = Job<T>> + Send)>,
    parts_started: usize,
    /// One for each worker that is busy.
    under_way: Vec<Arc<Started<T>>>,
}

struct Pool<'a, T> {
    queue: Mutex<Queue<'a, T>>,
    is_over: AtomicBool,
    memory_freed: Condvar,
    memory: u64,
}

type Work<'a, T> = &'a dyn Fn(&Started<T>, usize);

impl<T> Pool<'_, T> {
    /// The life of one worker.
    fn serve(&self, work: Work<'_, T>) {
        while let Some(started) = self.take() {
            self.work_off(&started, work);
            let mut queue = lock(&self.queue);
            let is_ours = |other: &Arc<Started<T>>| Arc::ptr_eq(other, &started);
            let place = queue.under_way.iter().position(is_ours);
            queue.under_way.swap_remove(place.expect("it was taken"));
            drop((queue, started));
            self.memory_freed.notify_all();
        }
    }

    fn work_off(&self, started: &Started<T>, work: Work<'_, T>) {
        loop {
            let taken = started.parts_taken.fetch_add(1, Relaxed);
            if taken >= started.job.parts || self.is_over.load(Relaxed) {
                return;
            }
            // From the last, since lists put the strategies that think longest at their end.
            work(started, started.job.parts - 1 - taken);
        }
    }

    /// A new job, or else one to help with, as soon as either fits. `None` when all is taken.
    fn take(&self) -> Option<Arc<Started<T>>> {
        let mut queue = lock(&self.queue);
        while !self.is_over.load(Relaxed) {
            let in_use: u64 = queue.under_way.iter().map(|own| own.job.memory).sum();
            let fits = |job: &Job<T>| in_use == 0 || in_use + job.memory <= self.memory;
            let needs_help = |started: &&Arc<Started<T>>| {
                started.parts_taken.load(Relaxed) < started.job.parts && fits(&started.job)
            };
            let chosen = match queue.waiting.next_if(fits) {
                Some(job) => {
                    let parts_before = queue.parts_started;
                    queue.parts_started += job.parts;
                    Some(Arc::new(Started {
                        job,
                        parts_before,
                        parts_taken: AtomicUsize::new(0),
                    }))
                }
                None => queue.under_way.iter().find(needs_help).cloned(),
            };
            if let Some(started) = chosen {
                queue.under_way.push(Arc::clone(&started));
                return Some(started);
            }
            queue.waiting.peek()?;
            let woken = self.memory_freed.wait(queue);
            queue = woken.unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn no_more_parts_start_than_memory_holds() {
        for (memory, allowed) in [(1, 1), (200, 2)] {
            let mut jobs = (0..12).map(|item| Job {
                item,
                parts: 2,
                memory: 100,
            });
            let [now, most, done] = [0; 3].map(AtomicUsize::new);
            let work = |_: &i32, _| {
                most.fetch_max(now.fetch_add(1, Relaxed) + 1, Relaxed);
                thread::sleep(Duration::from_millis(2));
                now.fetch_sub(1, Relaxed);
                done.fetch_add(1, Relaxed);
                Ok(())
            };
            let capacity = Capacity { workers: 6, memory };
            let mut take = |()| Ok(ControlFlow::Continue(()));
            run(&mut jobs, capacity, Order::AsEnded, &work, &mut take).unwrap();
            assert!(most.into_inner() <= allowed);
            assert_eq!(done.into_inner(), 24);
        }
    }

    const FOUR_WORKERS: Capacity = Capacity {
        workers: 4,
        memory: 0,
    };

    #[test]
    fn results_come_in_order_up_to_the_first_error() {
        let (later_failed, awaited) = mpsc::channel();
        let awaited = Mutex::new(awaited);
        let work = |&item: &u64| match item {
            10 => {
                // It outlasts both errors.
                let _ = lock(&awaited).recv_timeout(Duration::from_secs(10));
                Ok(item)
            }
            20 => Err(error!("twenty")),
            21 => {
                later_failed.send(()).unwrap();
                Err(error!("twenty-one"))
            }
            _ => Ok(item),
        };
        let mut taken = Vec::new();
        let take = |item| {
            taken.push(item);
            Ok(())
        };
        let ended = in_order(0..50, FOUR_WORKERS, 0, work, take);
        assert_eq!(ended.unwrap_err().to_string(), "twenty");
        assert_eq!(taken, Vec::from_iter(0..20));
    }

    #[test]
    fn nothing_is_handed_over_after_a_break_an_error_or_a_panic() {
        type Ending = fn() -> Result<ControlFlow<()>>;
        let endings: [(Ending, Option<&str>); 3] = [
            (|| Ok(ControlFlow::Break(())), None),
            (|| Err(error!("no room")), Some("no room")),
            (|| panic!("no room"), Some("the lab panicked: no room")),
        ];
        for (ending, message) in endings {
            for order in [Order::AsEnded, Order::AsListed].repeat(100) {
                let mut jobs = (0..4).map(|item| Job {
                    item,
                    parts: 1,
                    memory: 0,
                });
                // All four results are ready at once.
                let together = Barrier::new(4);
                let work = |_: &i32, _| Ok(together.wait());
                let mut calls = 0;
                let mut take = |_| {
                    calls += 1;
                    ending()
                };
                let ended = run(&mut jobs, FOUR_WORKERS, order, &work, &mut take);
                assert_eq!(calls, 1);
                match message {
                    Some(start) => assert!(ended.unwrap_err().to_string().starts_with(start)),
                    None => ended.unwrap(),
                }
            }
        }
    }
}
