//! How often a peer may speak, and how often a code may be guessed.

use std::collections::VecDeque;
use std::time::Duration;

use crate::Refusal;

const SECOND: Duration = Duration::from_secs(1);
const MESSAGES_A_SECOND: usize = 50;

/// Wrong codes that cost nothing, since people mistype.
const FREE_MISSES: u32 = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const FORGIVEN_AFTER: Duration = Duration::from_secs(300);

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

/// Slows guessing for the whole table, since a new connection costs a guesser nothing.
#[derive(Debug, Default)]
pub(super) struct Lock {
    misses: u32,
    opens: Duration,
}

impl Lock {
    /// While it is shut even the right code is refused, or the refusals would tell which it is.
    pub fn try_code(&mut self, is_right: bool, now: Duration) -> Result<(), Refusal> {
        if now < self.opens {
            return Err(Refusal::TooManyTries);
        }
        if is_right {
            return Ok(());
        }
        if now >= self.opens + FORGIVEN_AFTER {
            self.misses = 0;
        }
        self.misses = self.misses.saturating_add(1);
        let wait = match self.misses.checked_sub(FREE_MISSES + 1) {
            Some(doublings) => (SECOND * 2u32.saturating_pow(doublings)).min(LONGEST_WAIT),
            None => Duration::ZERO,
        };
        self.opens = now + wait;
        Err(Refusal::WrongCode)
    }
}
