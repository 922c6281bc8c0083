//! The bots of all a server's tables. They take turns to think, a few milliseconds at a time, so that
//! no message waits for one.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use baize_game::{Fault, Seat};
use baize_presenter::{Purpose, Thought, Wish};
use rand::RngCore;

use super::server::Desk;
use super::table::Table;

/// After so much of a frame, no further slice of thinking is begun.
const SHARE: Duration = Duration::from_millis(4);

pub(super) struct Bots {
    /// The tables that wait for a bot, the longest first.
    waiting: VecDeque<u64>,
    thinking: VecDeque<Job>,
    most_thinking: usize,
}

struct Job {
    table: u64,
    step: u64,
    seat: Seat,
    thought: Thought,
}

/// A table, its seat, and the move or what went wrong.
pub(super) type Decision = (u64, Seat, Result<String, Fault>);

impl Bots {
    pub fn new() -> Bots {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Bots {
            waiting: VecDeque::new(),
            thinking: VecDeque::new(),
            most_thinking: cores.max(2),
        }
    }

    pub fn ask(&mut self, table: u64) {
        if !self.waiting.contains(&table) && self.thinking.iter().all(|job| job.table != table) {
            self.waiting.push_back(table);
        }
    }

    /// One frame's thinking.
    pub fn think(
        &mut self,
        tables: &BTreeMap<u64, Table>,
        desk: &mut Desk,
        now: Duration,
    ) -> Vec<Decision> {
        let due = |id, desk: &Desk| {
            let table = tables.get(&id)?;
            Some((table, table.due_bot(&desk.settings, now)?))
        };
        // Its person may be back, or another seat may have moved.
        self.thinking.retain(|job| {
            due(job.table, desk).is_some_and(|(it, seat)| (it.step, seat) == (job.step, job.seat))
        });
        let (started, mut decided) = (Instant::now(), Vec::new());
        let mut unpolled = self.thinking.len();
        while started.elapsed() < SHARE {
            let job = if let Some(left) = unpolled.checked_sub(1) {
                unpolled = left;
                self.thinking.pop_front()
            } else if self.thinking.len() < self.most_thinking
                && let Some(id) = self.waiting.pop_front()
            {
                due(id, desk).and_then(|(table, seat)| Job::start(table, seat, desk))
            } else {
                break;
            };
            let Some(mut job) = job else { continue };
            match job.thought.poll() {
                Some(advice) => decided.push((job.table, job.seat, advice.map(|it| it.choice))),
                None => self.thinking.push_back(job),
            }
        }
        decided
    }
}

impl Job {
    fn start(table: &Table, seat: Seat, desk: &mut Desk) -> Option<Job> {
        let wish = Wish {
            purpose: Purpose::Move(desk.settings.bot_level),
            effort: 1.0,
            seed: desk.entropy.next_u64(),
            repeatable: false,
            threaded: true,
        };
        Some(Job {
            table: table.id,
            step: table.step,
            seat,
            thought: table.play.as_ref()?.known_to(seat).think(seat, &wish)?,
        })
    }
}
