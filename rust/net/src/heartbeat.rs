use std::time::Duration;

const PING_INTERVAL: Duration = Duration::from_secs(1);

/// A connection that is silent for this long is lost. Transports take far longer to say so.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// Whether the other end of a connection is alive, and how far away.
#[derive(Clone, Debug)]
pub(crate) struct Heartbeat {
    heard: Duration,
    next_ping: Duration,
    round_trip: Duration,
}

impl Heartbeat {
    pub fn new(now: Duration) -> Heartbeat {
        Heartbeat {
            heard: now,
            next_ping: now,
            round_trip: Duration::ZERO,
        }
    }

    pub fn hear(&mut self, now: Duration) {
        self.heard = now;
    }

    /// The stamp for a ping, if one is due.
    pub fn ping(&mut self, now: Duration) -> Option<u64> {
        (now >= self.next_ping).then(|| {
            self.next_ping = now + PING_INTERVAL;
            now.as_millis() as u64
        })
    }

    pub fn pong(&mut self, stamp: u64, now: Duration) {
        let taken = now.saturating_sub(Duration::from_millis(stamp));
        self.round_trip = taken.min(LONGEST_SILENCE);
    }

    /// Whether the other end has missed a ping of its own.
    pub fn is_quiet(&self, now: Duration) -> bool {
        now >= self.heard + 2 * PING_INTERVAL
    }

    pub fn is_lost(&self, now: Duration) -> bool {
        now >= self.heard + LONGEST_SILENCE
    }

    pub fn latency(&self, now: Duration) -> Duration {
        let overdue = now.saturating_sub(self.heard + PING_INTERVAL);
        self.round_trip.max(overdue)
    }
}
