use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use baize_tricks::{Invention, Inventor};

/// Long work that can be done a few milliseconds at a time.
pub trait Task: 'static {
    /// What it comes to.
    type Answer: Send + 'static;

    /// Does one slice, and gives the answer once there is one.
    fn slice(&mut self) -> Option<Self::Answer>;

    /// How far it has got, from 0 to 1, if it can tell.
    fn progress(&self) -> f32 {
        0.0
    }
}

impl Task for Inventor {
    type Answer = Invention;

    fn slice(&mut self) -> Option<Invention> {
        (0..64).find_map(|_| self.step())
    }

    fn progress(&self) -> f32 {
        Inventor::progress(self)
    }
}

/// Work that never holds up a frame: on a worker thread, or a slice at each poll.
///
/// Dropping it cancels the work and waits, for one slice at most, until the worker has ended, so no
/// thread outlives the library.
pub struct BackgroundTask<Answer>(Place<Answer>);

enum Place<Answer> {
    Here(Box<dyn Task<Answer = Answer>>),
    Worker {
        answer: Receiver<Answer>,
        /// The bits of an `f32`.
        progress: Arc<AtomicU32>,
        cancelled: Arc<AtomicBool>,
        thread: Option<JoinHandle<()>>,
    },
}

impl<Answer: Send + 'static> BackgroundTask<Answer> {
    /// Has a worker thread make the task and do it, or works in slices where none can be started.
    pub fn threaded<T: Task<Answer = Answer>>(
        make: impl FnOnce() -> T + Clone + Send + 'static,
    ) -> Self {
        let (sender, answer) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let (make_there, stop) = (make.clone(), cancelled.clone());
        let progress = Arc::new(AtomicU32::new(0));
        let report = progress.clone();
        let work = move || {
            let mut task = make_there();
            while !stop.load(Ordering::Relaxed) {
                report.store(task.progress().to_bits(), Ordering::Relaxed);
                if let Some(answer) = task.slice() {
                    // Nobody listens if it was cancelled meanwhile.
                    sender.send(answer).ok();
                    return;
                }
            }
        };
        match thread::Builder::new().name("baize-ai".into()).spawn(work) {
            Ok(thread) => BackgroundTask(Place::Worker {
                answer,
                progress,
                cancelled,
                thread: Some(thread),
            }),
            Err(_) => BackgroundTask::sliced(make()),
        }
    }

    /// Does one slice at each poll.
    pub fn sliced(task: impl Task<Answer = Answer>) -> Self {
        BackgroundTask(Place::Here(Box::new(task)))
    }

    /// The answer, once there is one. Ask once a frame, until it comes.
    pub fn poll(&mut self) -> Option<Answer> {
        match &mut self.0 {
            Place::Here(task) => task.slice(),
            Place::Worker { answer, .. } => answer.try_recv().ok(),
        }
    }

    /// The task's latest word on how far it has got.
    pub fn progress(&self) -> f32 {
        match &self.0 {
            Place::Here(task) => task.progress(),
            Place::Worker { progress, .. } => f32::from_bits(progress.load(Ordering::Relaxed)),
        }
    }
}

impl<Answer> Drop for BackgroundTask<Answer> {
    fn drop(&mut self) {
        if let Place::Worker {
            cancelled, thread, ..
        } = &mut self.0
        {
            cancelled.store(true, Ordering::Relaxed);
            thread.take().map(JoinHandle::join);
        }
    }
}

#[cfg(test)]
mod tests {
    use baize_tricks::{Budget, Deal, Level, Round, Rules, Seat, Thinker};

    use super::*;

    fn thinker(work: u64) -> Thinker {
        let rules = Rules::default();
        let round = Round::new(&rules, Deal::from_seed(&rules, 1), Seat::Zero).unwrap();
        let thinker = Thinker::new(Level::Expert, &round.view(Seat::Zero), 1).unwrap();
        thinker.with_budget(Budget::new(work))
    }

    #[test]
    fn a_thread_and_slices_come_to_the_same_decision() {
        let work = 5 * Thinker::SLICE;
        for mut task in [
            BackgroundTask::threaded(move || thinker(work)),
            BackgroundTask::sliced(thinker(work)),
        ] {
            let decision = std::iter::repeat_with(|| task.poll()).flatten().next();
            let expected = thinker(work).finish().choice.to_string();
            assert_eq!(decision.unwrap().unwrap().choice, expected);
        }
    }

    #[test]
    fn dropping_it_ends_the_worker() {
        let task = BackgroundTask::threaded(|| thinker(u64::MAX));
        let Place::Worker { cancelled, .. } = &task.0 else {
            panic!("no thread was started");
        };
        let shared_with_worker = Arc::downgrade(cancelled);
        drop(task);
        assert_eq!(shared_with_worker.strong_count(), 0);
    }
}
