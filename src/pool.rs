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

use crate::model::{Error, Result, catch, lock};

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
/// to `take`. A break or the first error ends the work as soon as the parts under way are done.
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
            error: None,
        }),
        is_over: AtomicBool::new(false),
        memory_freed: Condvar::new(),
        memory: capacity.memory,
    };
    let results = Mutex::new((take, 0, BTreeMap::new()));
    let work_on = |started: &Started<T>, part: usize| {
        let result = work(&started.job.item, part)?;
        let (take, next, early) = &mut *lock(&results);
        let place = match order {
            Order::AsEnded => *next,
            Order::AsListed => started.parts_before + part,
        };
        early.insert(place, result);
        while let Some(result) = early.remove(next).filter(|_| !pool.is_over.load(Relaxed)) {
            *next += 1;
            pool.is_over.fetch_or(take(result)?.is_break(), Relaxed);
        }
        Ok(())
    };
    on_threads(capacity.workers, &|| pool.serve(&work_on))?;
    lock(&pool.queue).error.take().map_or(Ok(()), Err)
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
    error: Option<Error>,
}

struct Pool<'a, T> {
    queue: Mutex<Queue<'a, T>>,
    is_over: AtomicBool,
    memory_freed: Condvar,
    memory: u64,
}

type Work<'a, T> = &'a dyn Fn(&Started<T>, usize) -> Result<()>;

impl<T> Pool<'_, T> {
    /// The life of one worker.
    fn serve(&self, work: Work<'_, T>) {
        while let Some(started) = self.take() {
            // A panic in a problem's own code must not leave the others waiting for its memory.
            let done = catch(|| self.work_off(&started, work))
                .unwrap_or_else(|panic| Err(error!("the lab panicked: {panic}")));
            let mut queue = lock(&self.queue);
            let is_ours = |other: &Arc<Started<T>>| Arc::ptr_eq(other, &started);
            let place = queue.under_way.iter().position(is_ours);
            queue.under_way.swap_remove(place.expect("it was taken"));
            if let Err(error) = done {
                self.is_over.store(true, Relaxed);
                queue.error.get_or_insert(error);
            }
            drop((queue, started));
            self.memory_freed.notify_all();
        }
    }

    fn work_off(&self, started: &Started<T>, work: Work<'_, T>) -> Result<()> {
        loop {
            let taken = started.parts_taken.fetch_add(1, Relaxed);
            if taken >= started.job.parts || self.is_over.load(Relaxed) {
                return Ok(());
            }
            // From the last, since lists put the strategies that think longest at their end.
            work(started, started.job.parts - 1 - taken)?;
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

    #[test]
    fn results_come_in_order_up_to_the_first_error() {
        let work = |&item: &u64| {
            thread::sleep(Duration::from_millis(item % 3));
            if item == 20 {
                Err(error!("twenty"))
            } else {
                Ok(item)
            }
        };
        let mut taken = Vec::new();
        let take = |item| {
            taken.push(item);
            Ok(())
        };
        let capacity = Capacity {
            workers: 4,
            memory: 0,
        };
        let ended = in_order(0..50, capacity, 0, work, take);
        assert_eq!(ended.unwrap_err().to_string(), "twenty");
        assert!(
            taken.len() <= 20
                && taken.len() >= 16
                && taken.iter().copied().eq(0..taken.len() as u64)
        );
    }
}
