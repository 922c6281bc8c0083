use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use baize_tricks::{Decision, Thinker};

/// Thinking that never holds up a frame: on a worker thread, or a slice at each poll.
///
/// Dropping it cancels the thinking and waits, for one slice at most, until the worker has ended,
/// so no thread outlives the library.
#[derive(Debug)]
pub struct Pondering(Place);

#[derive(Debug)]
enum Place {
    Here(Box<Thinker>),
    Worker {
        answer: Receiver<Decision>,
        cancelled: Arc<AtomicBool>,
        thread: Option<JoinHandle<()>>,
    },
}

impl Pondering {
    /// Thinks on a worker thread, or in slices where no thread can be started.
    pub fn threaded(thinker: Thinker) -> Pondering {
        let (sender, answer) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let (mut copy, stop) = (thinker.clone(), cancelled.clone());
        let work = move || {
            while !stop.load(Ordering::Relaxed) {
                if let Some(decision) = copy.think(Thinker::SLICE) {
                    // Nobody listens if it was cancelled meanwhile.
                    sender.send(decision).ok();
                    return;
                }
            }
        };
        match thread::Builder::new().name("baize-ai".into()).spawn(work) {
            Ok(thread) => Pondering(Place::Worker {
                answer,
                cancelled,
                thread: Some(thread),
            }),
            Err(_) => Pondering::sliced(thinker),
        }
    }

    /// Thinks for about a millisecond at each poll.
    pub fn sliced(thinker: Thinker) -> Pondering {
        Pondering(Place::Here(thinker.into()))
    }

    /// The decision, once there is one. Ask once a frame, until it comes.
    pub fn poll(&mut self) -> Option<Decision> {
        match &mut self.0 {
            Place::Here(thinker) => thinker.think(Thinker::SLICE),
            Place::Worker { answer, .. } => answer.try_recv().ok(),
        }
    }
}

impl Drop for Pondering {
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
        thinker.with_budget(Budget { work, time: None })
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
