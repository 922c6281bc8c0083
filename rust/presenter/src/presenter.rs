//! Plays out the difference between one view and the next.

use std::collections::VecDeque;
use std::rc::Rc;

use baize_game::{Awaited, Change, Event, Happening, View, Zone};

use crate::{Beat, Cue, Phase, Piece, Tableau};

/// How many cards return to the deck at a time, so that no frame has to move them all.
const SWEEP: usize = 6;
/// Room for the deal of the largest deck.
const LONGEST_BACKLOG: usize = 1_500;

/// Seconds that each kind of beat stays on show.
mod pause {
    pub const SWEEP: f32 = 0.03;
    pub const SHUFFLE: f32 = 0.7;
    pub const DEAL: f32 = 0.028;
    pub const DEALT: f32 = 0.2;
    pub const FIRST_LOOK: f32 = 0.025;
    pub const TRUMP: f32 = 0.45;
    pub const PLAY: f32 = 0.3;
    pub const AIM: f32 = 0.55;
    pub const RESOLVE: f32 = 0.6;
    pub const COLLECT: f32 = 0.25;
    pub const TURN_UP: f32 = 0.12;
    pub const UNLOCK: f32 = 0.45;
    pub const DRAW: f32 = 0.25;
    pub const JUMP: f32 = 0.25;
}

/// How a view follows from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// By its events.
    Next,
    /// It is a round before its first move.
    Opening,
    /// In no way that can be shown.
    Elsewhere,
}

#[derive(Debug)]
enum Cut {
    /// Announces the round that this view starts.
    Open(Rc<View>),
    Sweep,
    Shuffle,
    Dealt,
    /// Makes this the view on show. The cards catch up in the cuts that follow.
    Adopt(Rc<View>),
    /// The event with this number, and whether it is part of the deal.
    Event(Rc<View>, usize, bool),
    /// Puts right whatever differs from the view on show.
    Arrange,
    Jump,
    RoundOver,
    MatchOver,
}

#[derive(Debug, Default)]
pub(crate) struct Presenter {
    pub tableau: Tableau,
    /// The view that the cards show, or are on their way to.
    pub shown: Option<Rc<View>>,
    /// The trump whose marker is out.
    pub trump: Option<String>,
    pub phase: Phase,
    /// A card that is being aimed, and its target.
    pub spotlight: Vec<Piece>,
    /// The view that the last queued cut leads to.
    pub latest: Option<Rc<View>>,
    cuts: VecDeque<Cut>,
}

impl Presenter {
    /// Whether the cards have caught up with the last view.
    pub fn is_caught_up(&self) -> bool {
        self.cuts.is_empty()
    }

    /// Whether so much waits to be shown that nobody would sit through it.
    pub fn is_far_behind(&self) -> bool {
        self.cuts.len() > LONGEST_BACKLOG
    }

    /// Drops what was still to be shown, so that the next view starts afresh.
    pub fn cut(&mut self) {
        self.cuts.clear();
        self.latest = None;
    }

    /// Queues the way to `view`: its events if it continues the last one, a deal if it starts a
    /// round after one that is over, and otherwise a jump.
    pub fn show(&mut self, view: View, way: Way) {
        let view = Rc::new(view);
        let last = self.latest.replace(view.clone());
        let events = |dealing| {
            let view = view.clone();
            (0..view.events.len()).map(move |number| Cut::Event(view.clone(), number, dealing))
        };
        let is_news = match way {
            Way::Next if last.is_some() => {
                // The score must not change before the cards that made it have been played. A trick
                // game's changes with its trick, and any other's at the end of the move.
                let is_play = |event: &&Event| {
                    matches!(event.happening, Happening::Led | Happening::Followed)
                };
                let plays = match view.awaited {
                    Awaited::Move => view.events.len(),
                    _ => view.events.iter().take_while(is_play).count(),
                };
                self.cuts.extend(events(false).take(plays));
                self.cuts.push_back(Cut::Adopt(view.clone()));
                self.cuts.extend(events(false).skip(plays));
                self.cuts.push_back(Cut::Arrange);
                !view.events.is_empty()
            }
            Way::Opening if last.is_none_or(|last| last.to_move.is_empty()) => {
                let is_dealt = |event: &Event| event.happening == Happening::Dealt;
                let ready = preparation(&view).len();
                let dealt = view
                    .events
                    .iter()
                    .rposition(is_dealt)
                    .map_or(ready, |n| n + 1);
                (self.cuts).extend([Cut::Open(view.clone()), Cut::Sweep, Cut::Shuffle]);
                self.cuts.extend(events(true).take(dealt).skip(ready));
                self.cuts.push_back(Cut::Dealt);
                self.cuts.extend(events(true).skip(dealt));
                self.cuts.push_back(Cut::Arrange);
                true
            }
            _ => {
                self.cuts = [Cut::Adopt(view.clone()), Cut::Jump].into();
                true
            }
        };
        if is_news && view.to_move.is_empty() {
            self.cuts.push_back(Cut::RoundOver);
            self.cuts
                .extend(view.standing.over.then_some(Cut::MatchOver));
        }
    }

    /// Takes cuts up to the next one that there is something to see of.
    pub fn next_beat(&mut self) -> Option<Beat> {
        let was_lit = !std::mem::take(&mut self.spotlight).is_empty();
        while let Some(cut) = self.cuts.pop_front() {
            if let Some(beat) = self.take(cut) {
                self.phase = beat.phase;
                return Some(beat);
            }
        }
        beat(self.phase, None, 0.0).filter(|_| was_lit)
    }

    /// The phase of a table that has caught up with the view on show.
    pub fn resting_phase(&self) -> Phase {
        match self.shown.as_deref() {
            None => Phase::Idle,
            Some(view) if view.to_move.is_empty() => Phase::RoundOver,
            Some(view) => match view.awaited {
                Awaited::Trump => Phase::ChoosingTrump,
                Awaited::Lead => Phase::Leading,
                Awaited::Answer => Phase::Responding,
                _ => Phase::TakingTurn,
            },
        }
    }

    fn take(&mut self, cut: Cut) -> Option<Beat> {
        match cut {
            Cut::Open(view) => {
                if !self.tableau.has_zones_of(&view) {
                    self.tableau = prepared(&view);
                }
                let round = view.standing.round;
                (self.shown, self.trump) = (Some(view), None);
                beat(Phase::Shuffling, Cue::RoundStarted(round), 0.0)
            }
            Cut::Sweep => {
                let home = prepared(self.shown.as_ref()?).zone_of(0)?;
                self.tableau.sweep(home, SWEEP).then_some(())?;
                self.cuts.push_front(Cut::Sweep);
                beat(Phase::Shuffling, None, pause::SWEEP)
            }
            Cut::Shuffle => {
                self.tableau = prepared(self.shown.as_ref()?);
                beat(Phase::Shuffling, None, pause::SHUFFLE)
            }
            Cut::Dealt => beat(Phase::Dealing, None, pause::DEALT),
            Cut::Adopt(view) => {
                self.shown = Some(view);
                None
            }
            Cut::Event(view, number, dealing) => self.act_out(&view, number, dealing),
            Cut::Arrange => {
                let before = self.tableau.clone();
                self.tableau.arrange(self.shown.as_ref()?);
                let is_changed = |piece| self.tableau.face(piece) != before.face(piece);
                if !self.tableau.looks_like(&before) {
                    beat(self.phase, Cue::Jumped, 0.0)
                } else if (0..before.piece_count()).any(is_changed) {
                    beat(self.phase, None, pause::PLAY)
                } else {
                    None
                }
            }
            Cut::Jump => {
                let view = self.shown.as_ref()?;
                self.tableau.arrange(view);
                let trump = view.values.get("trump").and_then(|trump| trump.as_str());
                self.trump = trump.filter(|name| !name.is_empty()).map(str::to_owned);
                beat(self.resting_phase(), Cue::Jumped, pause::JUMP)
            }
            Cut::RoundOver => {
                let scores = self.shown.as_ref()?.scores.clone();
                beat(Phase::RoundOver, Cue::RoundOver(scores), 0.0)
            }
            Cut::MatchOver => {
                let totals = self.shown.as_ref()?.standing.totals.clone();
                beat(Phase::MatchOver, Cue::MatchOver(totals), 0.0)
            }
        }
    }

    fn act_out(&mut self, view: &View, number: usize, dealing: bool) -> Option<Beat> {
        let event = &view.events[number];
        self.tableau.add_zones_of(view);
        let pieces = event
            .changes
            .iter()
            .map(|change| self.tableau.apply(change));
        let piece = pieces.fold(None, Option::or);
        let route = || route_of(event);
        // Cards that go the same way follow one another closely.
        let is_run = view
            .events
            .get(number + 1)
            .is_some_and(|next| next.happening == event.happening && route_of(next) == route());
        let pace = |pause| if is_run { pause::DEAL } else { pause };
        let played = |phase| beat(phase, Cue::Played(piece?, route()?[0]), pace(pause::PLAY));
        let revealed = piece.filter(|&piece| self.tableau.face(piece).is_some());
        let (dealt, revealed) = (
            || Some(Cue::Dealt(piece?, route()?[1])),
            revealed.map(Cue::Revealed),
        );
        match &event.happening {
            Happening::Acted(seat, verb, aim) => {
                self.spotlight = Vec::from_iter(aim.iter().filter_map(|&c| self.tableau.find(c)));
                let pause = if aim.is_empty() { 0.0 } else { pause::AIM };
                beat(Phase::TakingTurn, Cue::Acted(*seat, verb.clone()), pause)
            }
            Happening::Added => beat(Phase::Dealing, None, pause::DEALT),
            Happening::Shuffled => {
                let cue = event.changes.iter().find_map(|change| match *change {
                    Change::Shuffle(zone) => Some(Cue::Shuffled(zone)),
                    _ => None,
                });
                beat(Phase::Shuffling, cue, pause::DRAW)
            }
            Happening::Dealt => beat(Phase::Dealing, dealt()?, pause::DEAL),
            Happening::Drawn => beat(Phase::Dealing, dealt()?, pace(pause::DRAW)),
            Happening::Played => played(Phase::TakingTurn),
            Happening::Led => played(Phase::Leading),
            Happening::Followed => played(Phase::Responding),
            Happening::Moved => {
                let ([from, to], pause) = (route()?, pace(pause::COLLECT));
                beat(Phase::Collecting, Cue::Moved(piece?, from, to), pause)
            }
            Happening::Passed => beat(Phase::Collecting, None, pause::UNLOCK),
            Happening::Turned => beat(Phase::Revealing, revealed, pause::TURN_UP),
            Happening::Shown if dealing => beat(Phase::Dealing, revealed?, pause::FIRST_LOOK),
            Happening::Shown => beat(Phase::Revealing, revealed?, pause::FIRST_LOOK),
            &Happening::PickedUp(seat) => {
                beat(Phase::Unlocking, Cue::HandUnlocked(seat), pause::UNLOCK)
            }
            Happening::Trump(trump) => {
                self.trump = Some(trump.clone());
                let phase = if dealing {
                    self.phase
                } else {
                    Phase::ChoosingTrump
                };
                beat(phase, Cue::Trump(trump.clone()), pause::TRUMP)
            }
            &Happening::TrickWon(seat) => {
                beat(Phase::Resolving, Cue::TrickWon(seat), pause::RESOLVE)
            }
            Happening::Collected => beat(Phase::Collecting, None, pause::COLLECT),
            Happening::Announced(name, value) => {
                let cue = Cue::Announced(name.clone(), value.clone());
                beat(Phase::Resolving, cue, pause::RESOLVE)
            }
            _ => None,
        }
    }
}

fn beat(phase: Phase, cue: impl Into<Option<Cue>>, pause: f32) -> Option<Beat> {
    let cue = cue.into();
    Some(Beat { phase, cue, pause })
}

/// The zones that an event's first card leaves and joins.
fn route_of(event: &Event) -> Option<[Zone; 2]> {
    match *event.changes.first()? {
        Change::Move { from, to, .. } => Some([from, to]),
        _ => None,
    }
}

/// The events of a deal before its first card moves.
fn preparation(view: &View) -> &[Event] {
    let prepares =
        |event: &&Event| matches!(event.happening, Happening::Added | Happening::Shuffled);
    &view.events[..view.events.iter().take_while(prepares).count()]
}

/// The table just before a deal, with pieces that nobody knows.
fn prepared(view: &View) -> Tableau {
    let mut tableau = Tableau::default();
    tableau.add_zones_of(view);
    let changes = preparation(view).iter().flat_map(|event| &event.changes);
    for change in changes.filter(|change| matches!(change, Change::Add(..))) {
        tableau.apply(change);
    }
    tableau
}
