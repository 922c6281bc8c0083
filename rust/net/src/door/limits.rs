//! How often a peer may speak, and how often a code may be guessed.

use std::collections::{HashMap, VecDeque};
use std::hash::BuildHasher;
use std::time::Duration;

use super::Origin;
use crate::Refusal;

const SECOND: Duration = Duration::from_secs(1);
const MESSAGES_A_SECOND: usize = 50;

/// Wrong codes that cost nothing, since people mistype.
const FREE_MISSES: u32 = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const FORGIVEN_AFTER: Duration = Duration::from_secs(300);
const MOST_OFFENDERS: usize = 4096;
const MOST_REMEMBERED_CODES: usize = 8;

/// Counts one connection's messages over the last second.
#[derive(Debug, Default)]
pub(super) struct Meter {
    arrivals: VecDeque<Duration>,
    next_complaint: Duration,
}

impl Meter {
    pub fn admits(&mut self, now: Duration) -> bool {
        while self.arrivals.front().is_some_and(|&at| now >= at + SECOND) {
            self.arrivals.pop_front();
        }
        let admitted = self.arrivals.len() < MESSAGES_A_SECOND;
        self.arrivals.extend(admitted.then_some(now));
        admitted
    }

    /// True once a second, so that a flood is not answered with a flood.
    pub fn may_complain(&mut self, now: Duration) -> bool {
        let due = now >= self.next_complaint;
        if due {
            self.next_complaint = now + SECOND;
        }
        due
    }
}

/// Slows down whoever guesses codes, and nobody else. A new connection costs a guesser nothing, so
/// it goes by origin.
#[derive(Debug, Default)]
pub(super) struct Locks(HashMap<Origin, Offender>);

#[derive(Debug, Default)]
struct Offender {
    guesses: Lock,
    /// A wrong code that comes again is no new guess. It has a lock of its own, so that a program
    /// that keeps trying it does not shut out those who share its address.
    repeats: VecDeque<(u64, Lock)>,
}

#[derive(Debug, Default)]
struct Lock {
    misses: u32,
    opens: Duration,
}

impl Locks {
    pub fn try_code(
        &mut self,
        origin: Origin,
        code: &str,
        is_right: bool,
        now: Duration,
    ) -> Result<(), Refusal> {
        if is_right {
            // Even this is refused while the lock is shut, or the refusals would tell which it is.
            return self
                .0
                .get(&origin)
                .map_or(Ok(()), |own| own.guesses.check(now));
        }
        if self.0.len() >= MOST_OFFENDERS && !self.0.contains_key(&origin) {
            let mildest = self.0.iter().min_by_key(|(_, other)| other.guesses.opens);
            if let Some((&mildest, _)) = mildest {
                self.0.remove(&mildest);
            }
        }
        let hash = self.0.hasher().hash_one(code);
        let Offender { guesses, repeats } = self.0.entry(origin).or_default();
        if !repeats.iter().any(|(known, _)| *known == hash) {
            guesses.miss(now)?;
            repeats.truncate(MOST_REMEMBERED_CODES - 1);
            repeats.push_front((hash, Lock::default()));
        }
        let mut own = repeats.iter_mut().filter(|(known, _)| *known == hash);
        own.try_for_each(|(_, lock)| lock.miss(now))?;
        Err(Refusal::WrongCode)
    }
}

impl Lock {
    fn check(&self, now: Duration) -> Result<(), Refusal> {
        (now >= self.opens)
            .then_some(())
            .ok_or(Refusal::TooManyTries)
    }

    fn miss(&mut self, now: Duration) -> Result<(), Refusal> {
        self.check(now)?;
        if now >= self.opens + FORGIVEN_AFTER {
            self.misses = 0;
        }
        self.misses = self.misses.saturating_add(1);
        let wait = match self.misses.checked_sub(FREE_MISSES + 1) {
            Some(doublings) => (SECOND * 2u32.saturating_pow(doublings)).min(LONGEST_WAIT),
            None => Duration::ZERO,
        };
        self.opens = now + wait;
        Ok(())
    }
}
