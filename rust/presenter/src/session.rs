use std::rc::Rc;

use baize_game::{Card, Fault, Log, Offered, PlayError, Seat, Seats, View};

use crate::authority::Authority;
use crate::choosing::Choosing;
use crate::presenter::{Presenter, Way};
use crate::remote::Remote;
use crate::{AnyMatch, Beat, Cue, Phase, Reason, Refusal, Tableau, Thought, Wish};

/// A match at one table: who decides it, and how it is being shown.
///
/// Moves take effect at once and queue up to be shown. Ask for [`Session::next_beat`] whenever the
/// last one's pause is over. Any method that takes it mutably may call the rules, and if those go
/// wrong the match stops: see [`Session::take_fault`].
pub struct Session {
    pub(crate) source: Source,
    pub(crate) presenter: Presenter,
    /// The seat whose secrets show, unless a person at another seat needs theirs.
    pub(crate) home: Seat,
    pub(crate) viewer: Seat,
    /// The seats that are played by hand at this table.
    pub(crate) people: Seats,
    /// The seats that the table has handed the turn to, and that have not moved since.
    prompted: Seats,
    /// Those of them whose turn has yet to be announced.
    unannounced: Seats,
    pub(crate) choosing: Choosing,
    /// Whether one tap plays a card to a trick, where it could so easily be an accident.
    pub plays_on_one_tap: bool,
    fault: Option<Fault>,
    revision: u64,
}

pub(crate) enum Source {
    Nobody,
    Local(Box<dyn AnyMatch>),
    Remote(Box<Remote>),
}

impl Default for Session {
    fn default() -> Session {
        Session {
            source: Source::Nobody,
            presenter: Presenter::default(),
            home: Seat::FIRST,
            viewer: Seat::FIRST,
            people: Seat::FIRST.into(),
            prompted: Seats::NONE,
            unannounced: Seats::NONE,
            choosing: Choosing::default(),
            plays_on_one_tap: false,
            fault: None,
            revision: 0,
        }
    }
}

/// The authority.
impl Session {
    /// Takes up a match in place of any other, and deals it out if no move has been made.
    pub fn start(&mut self, game: Box<dyn AnyMatch>) {
        self.presenter.cut();
        self.viewer = self.home;
        self.resume(game);
    }

    /// Goes to another position of the match on show.
    pub fn resume(&mut self, game: Box<dyn AnyMatch>) {
        self.source = Source::Local(game);
        self.jumped();
    }

    /// Plays out the next moves of a log that begins with the match's own.
    pub fn play_on(&mut self, log: &Log, moves: usize) {
        for _ in 0..moves {
            let Source::Local(game) = &mut self.source else {
                return;
            };
            match game.follow(log, 1) {
                Ok(()) => self.changed(Way::Next, Seats::ALL),
                Err(cause) => self.halt(Fault::new("play", None, cause)),
            }
        }
    }

    /// Ends the match, and shows nothing more of it.
    pub fn stop(&mut self) {
        self.source = Source::Nobody;
        self.presenter = Presenter::default();
        self.jumped();
    }

    /// Stops the match because its rules went wrong. The cards stay where they are.
    pub fn halt(&mut self, fault: Fault) {
        self.source = Source::Nobody;
        self.presenter.cut();
        (self.presenter.phase, self.prompted) = (Phase::Idle, Seats::NONE);
        self.fault.get_or_insert(fault);
    }

    /// What stopped the match, once.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    /// The proper name of a move that a seat may make now.
    pub fn check(&self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let nobody = || Refusal::Unreadable("no match is running".to_owned());
        self.authority().ok_or_else(nobody)?.check(seat, text)
    }

    /// Makes a move for `seat`, or refuses it and changes nothing.
    pub fn play(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        let name = self.check(seat, text)?;
        match &mut self.source {
            Source::Local(game) => match game.play(seat, &name) {
                Ok(()) => self.changed(Way::Next, seat.into()),
                Err(error) => return Err(self.refuse(error)),
            },
            Source::Remote(remote) => {
                remote.request(seat, name);
                (self.revision, self.prompted) = (self.revision + 1, self.prompted.without(seat));
            }
            Source::Nobody => {}
        }
        Ok(())
    }

    /// Deals the next round, if the real match is here and waits for one.
    pub fn next_round(&mut self) -> bool {
        let Source::Local(game) = &mut self.source else {
            return false;
        };
        let dealt = game.next_round();
        let dealt = dealt.map_err(|error| self.refuse(error));
        dealt.inspect(|()| self.jumped()).is_ok()
    }

    /// Whether [`Session::undo`] would do anything.
    pub fn can_undo(&self) -> bool {
        self.before_last_own_move().is_some()
    }

    /// Goes back to just before the last move that a person made in this round.
    pub fn undo(&mut self) -> bool {
        let (Some(kept), Source::Local(game)) = (self.before_last_own_move(), &mut self.source)
        else {
            return false;
        };
        let undone = game.take_back(kept);
        let done = undone.map_err(|fault| self.halt(fault)).is_ok();
        if done {
            self.changed(Way::Elsewhere, Seats::ALL);
        }
        done
    }

    fn before_last_own_move(&self) -> Option<usize> {
        let game = self.game().filter(|game| !game.to_move().is_empty())?;
        game.before_last_move_of(self.people)
    }

    /// The real match, if it is here. Nothing that is shown to a player may be taken from it.
    pub fn game(&self) -> Option<&dyn AnyMatch> {
        match &self.source {
            Source::Local(game) => Some(&**game),
            Source::Nobody | Source::Remote(_) => None,
        }
    }

    /// A number that grows with each change to the match, and with each request.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The seats that may move now, however far the show has got.
    pub fn to_move(&self) -> Seats {
        self.authority().map_or(Seats::NONE, Authority::to_move)
    }

    /// Of some seats, the one that a script means by "the seat": the viewer, or else the lowest.
    pub fn foremost(&self, seats: Seats) -> Option<Seat> {
        let viewer = Some(self.viewer).filter(|&viewer| seats.contains(viewer));
        viewer.or_else(|| seats.iter().next())
    }

    /// The names of a seat's moves now, if this side may know them.
    pub fn legal_moves(&self, seat: Seat) -> Vec<String> {
        self.authority()
            .map_or_else(Vec::new, |it| it.legal_moves(seat))
    }

    /// What a seat knows now, if this side may know it.
    pub fn view(&mut self, seat: Seat) -> Option<View> {
        let view = self.authority()?.view(seat);
        view.map_err(|fault| self.halt(fault)).ok()?
    }

    /// Starts a bot on a seat's move.
    pub fn think(&self, seat: Seat, wish: &Wish) -> Option<Thought> {
        self.authority()?.think(seat, wish)
    }

    /// Why a seat may not play a card now.
    pub fn explain(&mut self, seat: Seat, card: Card) -> Option<Reason> {
        let words = self.authority()?.explain(seat, card);
        let words = words.map_err(|fault| self.halt(fault)).ok()?;
        Some(words.unwrap_or_else(|| {
            let round = self.presenter.latest.as_ref();
            let words = match self.to_move().contains(seat) {
                true => "You cannot play that card now",
                false => Refusal::out_of_turn(round.map_or(Seats::NONE, |view| view.to_move)),
            };
            Reason::Words(words.to_owned())
        }))
    }

    pub(crate) fn live_offers(&self, seat: Seat) -> Vec<Offered> {
        self.authority()
            .map_or_else(Vec::new, |it| it.offered(seat))
    }

    fn authority(&self) -> Option<&dyn Authority> {
        match &self.source {
            Source::Nobody => None,
            Source::Local(game) => Some(&**game),
            Source::Remote(remote) => Some(remote.authority()),
        }
    }

    fn refuse(&mut self, error: PlayError) -> Refusal {
        let PlayError::Fault(fault) = error else {
            return Refusal::Unreadable(error.to_string());
        };
        self.halt(fault.clone());
        Refusal::Fault(fault)
    }

    fn jumped(&mut self) {
        let round = self.game().and_then(|game| game.log().rounds.last());
        let is_opening = round.is_some_and(|round| round.moves.is_empty());
        let way = if is_opening {
            Way::Opening
        } else {
            Way::Elsewhere
        };
        self.changed(way, Seats::ALL);
    }

    /// Seats that are not among `moved` keep the turn if they still have it.
    pub(crate) fn changed(&mut self, way: Way, moved: Seats) {
        self.revision += 1;
        self.prompted = self.prompted.without(moved).among(self.to_move());
        self.present(way);
    }

    fn present(&mut self, way: Way) {
        let view = self.view(self.viewer);
        let offers = |view: &View| view.offers.clone();
        if way != Way::Next
            || view.as_ref().map(offers) != self.presenter.latest.as_deref().map(offers)
        {
            self.choosing.clear();
        }
        if let Some(view) = view {
            self.presenter.show(view, way);
        }
    }
}

/// The show.
impl Session {
    /// Says whose table this is, and which seats people play by hand. When a seat to move is a
    /// person's, that seat's hand shows and the others' turn down.
    pub fn seat(&mut self, home: Seat, people: Seats) {
        if (home, people) != (self.home, self.people) {
            (self.home, self.people, self.prompted) = (home, people, Seats::NONE);
        }
    }

    /// The next thing to show, or `None` while the table waits for a move or a deal.
    pub fn next_beat(&mut self) -> Option<Beat> {
        if let Some(beat) = self.presenter.next_beat() {
            return Some(beat);
        }
        let to_move = self.to_move();
        if to_move.is_empty() {
            return None;
        }
        let stays = Some(self.viewer).filter(|&viewer| self.people.contains(viewer));
        let viewer = self.foremost(to_move.among(self.people));
        let viewer = viewer.or(stays).unwrap_or(self.home);
        if viewer != self.viewer && self.game().is_some() && self.view(viewer).is_some() {
            self.viewer = viewer;
            self.present(Way::Elsewhere);
            return self.presenter.next_beat();
        }
        let phase = self.presenter.resting_phase();
        // Asking for the other seat's view may have stopped the match.
        let to_move = self.to_move();
        let announced = self.prompted.without(self.unannounced);
        let seat = self.foremost(to_move.without(announced));
        let was = std::mem::replace(&mut self.presenter.phase, phase);
        self.unannounced = to_move.without(seat.into_iter().fold(announced, Seats::with));
        self.prompted = to_move;
        (seat.is_some() || was != phase).then_some(Beat {
            phase,
            cue: seat.map(Cue::Turn),
            pause: 0.0,
        })
    }

    /// The seats that the table waits for. When several move at once, one stays among them while
    /// another's move is shown.
    pub fn awaited(&self) -> Seats {
        self.prompted
    }

    /// The person whose offers are on the table.
    pub fn awaited_person(&self) -> Option<Seat> {
        Some(self.viewer).filter(|&seat| self.prompted.among(self.people).contains(seat))
    }

    /// The bot whose turn it is to think. They go one at a time, so that a seed gives one match.
    pub fn awaited_bot(&self) -> Option<Seat> {
        let is_ready = self.presenter.is_caught_up()
            && self.prompted.without(self.unannounced) == self.to_move();
        let bots = self.prompted.without(self.people);
        bots.iter().next().filter(|_| is_ready)
    }

    /// Where the cards lie.
    pub fn tableau(&self) -> &Tableau {
        &self.presenter.tableau
    }

    /// The view that the cards show, which lags behind the match while moves are being played out.
    pub fn shown(&self) -> Option<&Rc<View>> {
        self.presenter.shown.as_ref()
    }

    /// The view that the show will have reached once it has caught up.
    pub fn latest(&self) -> Option<&View> {
        self.presenter.latest.as_deref()
    }

    /// The trump whose marker is out.
    pub fn trump(&self) -> Option<&str> {
        self.presenter.trump.as_deref()
    }

    /// What the table is doing.
    pub fn phase(&self) -> Phase {
        self.presenter.phase
    }
}
