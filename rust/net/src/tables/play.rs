//! A table's match: whose turn began when, and what a turn that several take at once keeps secret.

use std::time::Duration;

use baize_game::{Event, Fault, Happening, Seat, Seats, View};
use baize_presenter::AnyMatch;

pub(super) struct Play {
    game: Box<dyn AnyMatch>,
    /// By seat, while it is to move.
    turns: [Turn; Seat::MOST],
    seal: Option<Seal>,
    /// What the last move has unsealed.
    unsealed: Vec<Event>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// The step at which it began. Other seats' moves since do not make this seat's stale.
    pub step: u64,
    pub began: Duration,
    /// Whether its person has asked the bot to make this one move.
    pub delegated: bool,
}

/// Some seats have moved, and others have yet to. What is public stays as it was before.
struct Seal {
    before: Box<dyn AnyMatch>,
    moved: Seats,
    announcements: Vec<Event>,
}

impl Play {
    /// A round that has just been dealt.
    pub fn dealt(game: Box<dyn AnyMatch>, step: u64, now: Duration) -> Play {
        let turn = Turn {
            step,
            began: now,
            delegated: false,
        };
        Play {
            game,
            turns: [turn; Seat::MOST],
            seal: None,
            unsealed: Vec::new(),
        }
    }

    /// A match that has reached `step`, with its last round's moves made again as they were here.
    pub fn resumed(mut game: Box<dyn AnyMatch>, step: u64) -> Result<Play, String> {
        let log = game.log().clone();
        let moves = log.rounds.last().map_or(&[][..], |round| &round.moves);
        let dealt_at = step.checked_sub(moves.len() as u64);
        let dealt_at = dealt_at.ok_or("it has more moves than steps")?;
        game.take_back(0).map_err(|fault| fault.to_string())?;
        let mut play = Play::dealt(game, dealt_at, Duration::ZERO);
        for (&(seat, _), step) in moves.iter().zip(dealt_at + 1..) {
            play.make(seat, step, Duration::ZERO, &|game| game.follow(&log, 1))?;
        }
        Ok(play)
    }

    pub fn game(&self) -> &dyn AnyMatch {
        &*self.game
    }

    pub fn into_game(self) -> Box<dyn AnyMatch> {
        self.game
    }

    pub fn turn(&self, seat: Seat) -> Option<Turn> {
        (self.game.to_move().contains(seat)).then(|| self.turns[seat.index()])
    }

    pub fn turn_mut(&mut self, seat: Seat) -> &mut Turn {
        &mut self.turns[seat.index()]
    }

    pub fn is_over(&self) -> bool {
        self.game.to_move().is_empty() && self.game.standing().over
    }

    /// Has `act` make a seat's move, which becomes `step`.
    ///
    /// The move is sealed if it leaves the same other seats to move, with the same offers.
    pub fn make(
        &mut self,
        seat: Seat,
        step: u64,
        now: Duration,
        act: &dyn Fn(&mut dyn AnyMatch) -> Result<(), String>,
    ) -> Result<(), String> {
        let public = |game: &dyn AnyMatch| game.public_view().map_err(|fault| fault.to_string());
        let others = self.game.to_move().without(seat);
        let offers = |game: &dyn AnyMatch| Vec::from_iter(others.iter().map(|s| game.offered(s)));
        let before = offers(&*self.game);
        if !others.is_empty() && self.seal.is_none() {
            self.seal = Some(Seal {
                before: self.game.without_past(),
                moved: Seats::NONE,
                announcements: Vec::new(),
            });
        }
        act(&mut *self.game)?;

        let goes_on = !others.is_empty() && self.game.to_move().without(seat) == others;
        let now_offered = others.iter().zip(offers(&*self.game)).zip(before);
        let undisturbed: Seats = now_offered
            .filter(|((_, now), before)| now == before)
            .map(|((seat, _), _)| seat)
            .collect();
        self.unsealed.clear();
        match &mut self.seal {
            Some(seal) if goes_on && undisturbed == others => {
                seal.moved = seal.moved.with(seat);
                let events = public(&*self.game)?.events.into_iter();
                seal.announcements.extend(events.filter(is_announcement));
            }
            seal => self
                .unsealed
                .extend(seal.take().into_iter().flat_map(|it| it.announcements)),
        }
        for asked in Seats::ALL.without(undisturbed).iter() {
            self.turns[asked.index()] = Turn {
                step,
                began: now,
                delegated: false,
            };
        }
        Ok(())
    }

    /// The match that a seat's move is to be judged by, which has no sealed move of another seat
    /// unless this one has made some of its own.
    pub fn known_to(&self, seat: Seat) -> &dyn AnyMatch {
        let seal = self.seal.as_ref().filter(|it| !it.moved.contains(seat));
        seal.map_or(&*self.game, |seal| &*seal.before)
    }

    /// All that a seat or a spectator may be told.
    pub fn view(&self, seat: Option<Seat>) -> Result<View, Fault> {
        let mut view = view_of(&*self.game, seat)?;
        view.events.splice(..0, self.unsealed.iter().cloned());
        if let Some(seal) = &self.seal {
            let waiting = seat.filter(|&seat| !seal.moved.contains(seat));
            let before = view_of(&*seal.before, waiting)?;
            view.edit_faces(|face| {
                let known = before.faces().find(|(_, known)| known.card == face.card);
                known.inspect(|(_, known)| face.values.clone_from(&known.values));
                Ok::<(), Fault>(())
            })?;
            (view.values, view.scores) = (before.values, before.scores);
            if waiting.is_some() || view.offers.is_empty() {
                (view.prompt, view.offers) = (before.prompt, before.offers);
            }
            view.events.retain(|event| !is_announcement(event));
            for event in &mut view.events {
                if let Happening::Acted(mover, verb, aim) = &mut event.happening
                    && Some(*mover) != seat
                {
                    (*verb, *aim) = Default::default();
                }
            }
        }
        Ok(view)
    }
}

fn view_of(game: &dyn AnyMatch, seat: Option<Seat>) -> Result<View, Fault> {
    match seat {
        Some(seat) => game.view(seat).map(Option::unwrap_or_default),
        None => game.public_view(),
    }
}

fn is_announcement(event: &Event) -> bool {
    matches!(event.happening, Happening::Announced(..))
}
