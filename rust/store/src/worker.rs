//! The one thread that writes, so that no frame waits for a disk.
//!
//! It lives only while there is work. Where no thread can be started, the caller does the work.
//! So it does in a browser, whose files are in memory and belong to the main thread: another thread
//! would wait a frame for each call.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

use crate::{Format, Problem};

type Outcome = Result<(), Problem>;

/// A change to a file that may still be on its way to the disk.
#[derive(Clone, Debug)]
pub struct Pending(Arc<OnceLock<Outcome>>);

impl Pending {
    /// How it went, or `None` if it is not done yet.
    pub fn outcome(&self) -> Option<Result<(), Problem>> {
        self.0.get().cloned()
    }

    /// Blocks until it is done.
    pub fn wait(&self) -> Result<(), Problem> {
        self.0.wait().clone()
    }

    pub(crate) fn failed(problem: Problem) -> Pending {
        Pending(Arc::new(OnceLock::from(Err(problem))))
    }
}

/// What a job does to its file. Of two alike in a row, only the later needs doing.
#[derive(PartialEq)]
pub(crate) enum Change {
    Save(Format),
    Export(Format),
    Erase(Format),
    /// It builds on those before it.
    Append,
}

struct Job {
    path: PathBuf,
    change: Change,
    work: Box<dyn FnOnce() -> Outcome + Send>,
    pending: Pending,
}

struct Queue {
    waiting: VecDeque<Job>,
    running: Option<(PathBuf, Pending)>,
    /// Whether some thread is emptying `waiting`.
    served: bool,
    thread: Option<JoinHandle<()>>,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue {
    waiting: VecDeque::new(),
    running: None,
    served: false,
    thread: None,
});

fn queue() -> MutexGuard<'static, Queue> {
    QUEUE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Queues work on a file. If the last that waits for that file is the same change, it takes its
/// place, so a slow disk never falls further behind.
pub(crate) fn submit(
    path: &Path,
    change: Change,
    work: impl FnOnce() -> Outcome + Send + 'static,
) -> Pending {
    submit_with(path, change, Box::new(work), || {
        let builder = thread::Builder::new().name("baize-store".into());
        (!cfg!(target_family = "wasm")).then(|| builder.spawn(serve).ok())?
    })
}

fn submit_with(
    path: &Path,
    change: Change,
    work: Box<dyn FnOnce() -> Outcome + Send>,
    spawn: impl FnOnce() -> Option<JoinHandle<()>>,
) -> Pending {
    let mut queue = queue();
    let last = queue.waiting.iter_mut().rfind(|job| job.path == path);
    if let Some(job) = last.filter(|job| job.change == change && change != Change::Append) {
        job.work = work;
        return job.pending.clone();
    }
    let pending = Pending(Arc::default());
    queue.waiting.push_back(Job {
        path: path.to_owned(),
        change,
        work,
        pending: pending.clone(),
    });
    if !std::mem::replace(&mut queue.served, true) {
        queue.thread = spawn();
        if queue.thread.is_none() {
            drop(queue);
            serve();
        }
    }
    pending
}

fn serve() {
    loop {
        let mut queue = queue();
        let Some(job) = queue.waiting.pop_front() else {
            (queue.running, queue.served) = (None, false);
            return;
        };
        queue.running = Some((job.path, job.pending.clone()));
        drop(queue);
        job.pending.0.get_or_init(job.work);
    }
}

/// Blocks until the work queued so far on this file is done.
pub(crate) fn settle(path: &Path) {
    let queue = queue();
    let waiting = queue.waiting.iter().map(|job| (&job.path, &job.pending));
    let running = queue.running.iter().map(|(path, pending)| (path, pending));
    let last = running.chain(waiting).rfind(|job| job.0 == path);
    let last = last.map(|job| job.1.clone());
    drop(queue);
    if let Some(pending) = last {
        pending.0.wait();
    }
}

/// Blocks until every save is on the disk and the writing thread has ended.
pub fn flush() {
    let thread = queue().thread.take();
    if let Some(thread) = thread {
        // The thread reports through each `Pending`.
        let _ = thread.join();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// One test, as the queue is shared by the whole process.
    #[test]
    fn work_runs_inline_without_threads_and_otherwise_only_the_latest_of_its_kind_waits() {
        let (log, logged) = mpsc::channel();
        let job = |name: &'static str| {
            let log = log.clone();
            move || {
                log.send((name, thread::current().id()))
                    .map_err(Problem::garbled)
            }
        };
        let save = |version| Change::Save(Format::new("test", version));
        let inline = submit_with(Path::new("a"), save(1), Box::new(job("inline")), || None);
        assert_eq!(inline.outcome(), Some(Ok(())));
        assert_eq!(logged.try_recv(), Ok(("inline", thread::current().id())));

        let (release, gate) = mpsc::channel::<()>();
        submit(Path::new("slow"), save(1), move || {
            gate.recv().map_err(Problem::garbled)
        });
        let first = submit(Path::new("a"), save(1), job("first"));
        submit(Path::new("b"), save(1), job("other"));
        submit(Path::new("a"), save(1), job("second"));
        submit(
            Path::new("a"),
            Change::Erase(Format::new("test", 1)),
            job("erase"),
        );
        submit(Path::new("a"), save(2), job("newer"));
        submit(Path::new("a"), save(1), job("older"));
        assert_eq!(first.outcome(), None);
        release.send(()).unwrap();
        flush();
        assert_eq!(first.outcome(), Some(Ok(())));
        let (names, threads): (Vec<_>, Vec<_>) = logged.try_iter().unzip();
        assert_eq!(names, ["second", "other", "erase", "newer", "older"]);
        assert!(!threads.contains(&thread::current().id()));
    }
}
