//! Which listener hears which event next, so that they run one at a time.
//!
//! Events from the game wait their turn. One that a listener causes cannot, since that listener may
//! be waiting for it: it is heard at once, and the listener is not over until it has been.

use std::collections::VecDeque;

/// One call of one listener. The default stands for the game itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Call(u64);

/// What to do next.
#[derive(Debug, PartialEq, Eq)]
pub enum Step<E, L> {
    /// Tell this listener, and then report to [`Agenda::end_call`].
    Tell(E, L, Call),
    /// Every listener has heard this.
    Done(E),
}

/// The events under way and those that wait.
pub struct Agenda<E, L> {
    /// The game, and then each call that the one before is waiting for.
    levels: Vec<Level<E, L>>,
    calls: u64,
}

struct Level<E, L> {
    call: Call,
    /// Its own code, and each card that it has played and that has yet to end.
    holds: u32,
    /// The events that this call has caused.
    waiting: VecDeque<E>,
    /// The one being heard, and who has yet to hear it.
    current: Option<(E, VecDeque<L>)>,
}

impl<E, L> Level<E, L> {
    fn of(call: Call) -> Self {
        Self {
            call,
            holds: 1,
            waiting: VecDeque::new(),
            current: None,
        }
    }
}

impl<E, L> Default for Agenda<E, L> {
    fn default() -> Self {
        Self {
            levels: vec![Level::of(Call::default())],
            calls: 0,
        }
    }
}

impl<E: Clone, L> Agenda<E, L> {
    /// Adds an event, and says whether no other waits before it. If its `cause` is over, it counts
    /// as the game's.
    pub fn post(&mut self, event: E, cause: Call) -> bool {
        let level = self.levels.iter().rposition(|level| level.call == cause);
        let waiting = &mut self.levels[level.unwrap_or(0)].waiting;
        waiting.push_back(event);
        waiting.len() == 1
    }

    /// Keeps a listener's turn open for one more [`Agenda::end_call`], unless it is over.
    pub fn hold(&mut self, call: Call) {
        if let Some(level) = self.listener(call) {
            level.holds += 1;
        }
    }

    /// A listener's own code has ended, or something that held its turn open.
    pub fn end_call(&mut self, call: Call) {
        if let Some(level) = self.listener(call) {
            level.holds = level.holds.saturating_sub(1);
        }
    }

    fn listener(&mut self, call: Call) -> Option<&mut Level<E, L>> {
        self.levels.iter_mut().skip(1).find(|it| it.call == call)
    }

    /// The events that nobody has heard yet.
    pub fn waiting(&self) -> impl Iterator<Item = &E> {
        self.levels.iter().flat_map(|level| &level.waiting)
    }

    /// `None` while a listener is running, or nothing is left. `listeners` is asked as an event begins.
    pub fn step(&mut self, listeners: impl Fn(&E) -> Vec<L>) -> Option<Step<E, L>> {
        loop {
            let level = self.levels.last_mut()?;
            if let Some((event, left)) = &mut level.current {
                let Some(listener) = left.pop_front() else {
                    return level.current.take().map(|(event, _)| Step::Done(event));
                };
                self.calls += 1;
                let (event, call) = (event.clone(), Call(self.calls));
                self.levels.push(Level::of(call));
                return Some(Step::Tell(event, listener, call));
            }
            match level.waiting.pop_front() {
                Some(event) => {
                    let listeners = listeners(&event).into();
                    level.current = Some((event, listeners));
                }
                None if level.holds > 0 => return None,
                None => _ = self.levels.pop(),
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.levels[0].current.is_none() && self.levels[0].waiting.is_empty()
    }
}
