use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use baize_tricks::{Decision, Invention, Inventor, Thinker};

/// Long work that can be done a few milliseconds at a time.
pub trait Task: Clone + Send + 'static {
    /// What it comes to.
    type Answer: Send + std::fmt::Debug;

    /// Does one slice, and gives the answer once there is one.
    fn slice(&mut self) -> Option<Self::Answer>;

    /// How far it has got, from 0 to 1, if it can tell.
    fn progress(&self) -> f32 {
        0.0
    }
}

impl Task for Thinker {
    type Answer = Decision;

    fn slice(&mut self) -> Option<Decision> {
        self.think(Thinker::SLICE)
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

/// Thinking that never holds up a frame: on a worker thread, or a slice at each poll.
///
/// Dropping it cancels the thinking and waits, for one slice at most, until the worker has ended,
/// so no thread outlives the library.
#[derive(Debug)]
pub struct Pondering<T: Task = Thinker>(Place<T>);

#[derive(Debug)]
enum Place<T: Task> {
    Here(Box<T>),
    Worker {
        answer: Receiver<T::Answer>,
        /// The bits of an `f32`.
        progress: Arc<AtomicU32>,
        cancelled: Arc<AtomicBool>,
        thread: Option<JoinHandle<()>>,
    },
}

impl<T: Task> Pondering<T> {
    /// Thinks on a worker thread, or in slices where no thread can be started.
    pub fn threaded(thinker: T) -> Self {
        let (sender, answer) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let (mut copy, stop) = (thinker.clone(), cancelled.clone());
        let progress = Arc::new(AtomicU32::new(0));
        let report = progress.clone();
        let work = move || {
            while !stop.load(Ordering::Relaxed) {
                report.store(copy.progress().to_bits(), Ordering::Relaxed);
                if let Some(decision) = copy.slice() {
                    // Nobody listens if it was cancelled meanwhile.
                    sender.send(decision).ok();
                    return;
                }
            }
        };
        match thread::Builder::new().name("baize-ai".into()).spawn(work) {
            Ok(thread) => Pondering(Place::Worker {
                answer,
                progress,
                cancelled,
                thread: Some(thread),
            }),
            Err(_) => Pondering::sliced(thinker),
        }
    }

    /// Does one slice at each poll.
    pub fn sliced(thinker: T) -> Self {
        Pondering(Place::Here(thinker.into()))
    }

    /// The decision, once there is one. Ask once a frame, until it comes.
    pub fn poll(&mut self) -> Option<T::Answer> {
        match &mut self.0 {
            Place::Here(thinker) => thinker.slice(),
            Place::Worker { answer, .. } => answer.try_recv().ok(),
        }
    }

    /// The task's latest word on how far it has got.
    pub fn progress(&self) -> f32 {
        match &self.0 {
            Place::Here(thinker) => thinker.progress(),
            Place::Worker { progress, .. } => f32::from_bits(progress.load(Ordering::Relaxed)),
        }
    }
}

impl<T: Task> Drop for Pondering<T> {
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
    use baize_tricks::{Budget, Deal, Level, Round, Rules, Seat};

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
        for mut pondering in [
            Pondering::threaded(thinker(work)),
            Pondering::sliced(thinker(work)),
        ] {
            let decision = std::iter::repeat_with(|| pondering.poll()).flatten().next();
            assert_eq!(decision, Some(thinker(work).finish()));
        }
    }

    #[test]
    fn dropping_it_ends_the_worker() {
        let pondering = Pondering::threaded(thinker(u64::MAX));
        let Place::Worker { cancelled, .. } = &pondering.0 else {
            panic!("no thread was started");
        };
        let shared_with_worker = Arc::downgrade(cancelled);
        drop(pondering);
        assert_eq!(shared_with_worker.strong_count(), 0);
    }
}
