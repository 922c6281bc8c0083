use baize_tricks::{
    Deal, DealError, IllegalMove, Match, Move, Rules, RulesError, Seat, Trump, TrumpRule, View,
    derive_seed,
};
use rand::rngs::OsRng;
use rand::{RngCore, TryRngCore};

use crate::presenter::Presenter;
use crate::tableau::ON_TOP;
use crate::{Beat, Phase, Piece, Tableau, Zone};

/// A match at one table: who decides it, and how it is being shown.
///
/// Moves take effect at once and queue up to be shown. Ask for [`Session::next_beat`] whenever the
/// last one's pause is over.
#[derive(Debug)]
pub struct Session {
    authority: Authority,
    presenter: Presenter,
    /// The seat whose secrets show, unless a person at the other seat needs theirs.
    home: Seat,
    viewer: Seat,
    /// The seats that are played by hand at this table.
    people: [bool; 2],
    prompted: bool,
    revision: u64,
}

#[derive(Debug)]
enum Authority {
    Nobody,
    /// The real match is here. Without a seed, its deals come from the system's entropy.
    Local {
        game: Match,
        seed: Option<u64>,
    },
    /// The referee is elsewhere. This side has one seat's view, and perhaps a move on its way.
    Remote {
        view: Box<View>,
        request: Option<Move>,
    },
}

impl Default for Session {
    fn default() -> Session {
        Session {
            authority: Authority::Nobody,
            presenter: Presenter::default(),
            home: Seat::Zero,
            viewer: Seat::Zero,
            people: [true, false],
            prompted: false,
            revision: 0,
        }
    }
}

/// The authority.
impl Session {
    /// Starts a match. The same seed gives the same deals.
    pub fn start(&mut self, rules: &Rules, seed: Option<u64>) -> Result<(), DealError> {
        let game = Match::new(rules, deal(rules, seed, 0))?;
        self.presenter.cut();
        self.viewer = self.home;
        self.resume(game, seed);
        Ok(())
    }

    /// Ends the match, and shows nothing more of it.
    pub fn stop(&mut self) {
        self.authority = Authority::Nobody;
        self.presenter = Presenter::default();
        self.changed();
    }

    /// Takes over a match from a save or a replay. If it is a later position of the round on show,
    /// the moves in between are played out; otherwise the cards go straight to their places.
    pub fn resume(&mut self, game: Match, seed: Option<u64>) {
        self.authority = Authority::Local { game, seed };
        self.changed();
    }

    /// Shows a view from a referee elsewhere, as [`Session::resume`] shows a match. From then on
    /// [`Session::play`] only makes a [`Session::request`], which the next view answers.
    pub fn follow(&mut self, view: View) -> Result<(), RulesError> {
        view.rules.validate()?;
        (self.home, self.viewer) = (view.seat, view.seat);
        self.authority = Authority::Remote {
            view: view.into(),
            request: None,
        };
        self.changed();
        Ok(())
    }

    /// Makes a move for `seat`, or refuses it and changes nothing.
    pub fn play(&mut self, seat: Seat, choice: Move) -> Result<(), IllegalMove> {
        match &mut self.authority {
            Authority::Nobody => return Err(IllegalMove::RoundOver),
            Authority::Local { game, .. } => {
                game.play_as(seat, choice)?;
                self.changed();
            }
            Authority::Remote { view, request } => {
                if view.seat != seat || request.is_some() {
                    return Err(IllegalMove::NotYourTurn);
                }
                view.check(choice)?;
                *request = Some(choice);
                self.revision += 1;
            }
        }
        Ok(())
    }

    /// Deals the next round, if the real match is here and waits for one.
    pub fn next_round(&mut self) -> bool {
        let Authority::Local { game, seed } = &mut self.authority else {
            return false;
        };
        let deal = deal(game.rules(), *seed, game.rounds().len());
        let dealt = game.next_round(deal).is_ok();
        if dealt {
            self.changed();
        }
        dealt
    }

    /// Whether [`Session::undo`] would do anything.
    pub fn can_undo(&self) -> bool {
        self.before_last_own_move().is_some()
    }

    /// Goes back to just before the last move that a person made in this round.
    pub fn undo(&mut self) -> bool {
        match (self.before_last_own_move(), &self.authority) {
            (Some(earlier), &Authority::Local { seed, .. }) => self.resume(earlier, seed),
            _ => return false,
        }
        true
    }

    fn before_last_own_move(&self) -> Option<Match> {
        let mut earlier = self.game().filter(|game| !game.round().is_over())?.clone();
        while !self.people[earlier.undo()?.0] {}
        Some(earlier)
    }

    /// The real match, if it is here. Nothing that is shown to a player may be taken from it.
    pub fn game(&self) -> Option<&Match> {
        match &self.authority {
            Authority::Local { game, .. } => Some(game),
            Authority::Nobody | Authority::Remote { .. } => None,
        }
    }

    /// The move that waits for a referee elsewhere.
    pub fn request(&self) -> Option<Move> {
        match self.authority {
            Authority::Remote { request, .. } => request,
            Authority::Nobody | Authority::Local { .. } => None,
        }
    }

    /// A number that grows with each change to the match, and with each request.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The seat that may move now, however far the show has got.
    pub fn to_move(&self) -> Option<Seat> {
        match &self.authority {
            Authority::Local { game, .. } => game.round().to_move(),
            Authority::Remote {
                view,
                request: None,
            } => view.to_move,
            Authority::Nobody | Authority::Remote { .. } => None,
        }
    }

    /// What a seat knows now, if this side may know it.
    pub fn view(&self, seat: Seat) -> Option<View> {
        match &self.authority {
            Authority::Local { game, .. } => Some(game.view(seat)),
            Authority::Remote { view, .. } if view.seat == seat => Some((**view).clone()),
            Authority::Nobody | Authority::Remote { .. } => None,
        }
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.present();
    }
}

/// The show.
impl Session {
    /// Says whose table this is, and which seats people play by hand. When the seat to move is a
    /// person's, that seat's hand shows and the other's turns down.
    pub fn seat(&mut self, home: Seat, people: [bool; 2]) {
        if (home, people) != (self.home, self.people) {
            (self.home, self.people) = (home, people);
            self.prompted = false;
        }
    }

    /// The next thing to show, or `None` while the table waits for a move or a deal.
    pub fn next_beat(&mut self) -> Option<Beat> {
        if let Some(beat) = self.presenter.next_beat() {
            return Some(beat);
        }
        if self.prompted {
            return None;
        }
        let mut seats = self.to_move().into_iter().chain([self.viewer]);
        let viewer = seats.find(|&seat| self.people[seat]).unwrap_or(self.home);
        if viewer != self.viewer && self.game().is_some() && self.to_move().is_some() {
            self.viewer = viewer;
            self.present();
            return self.presenter.next_beat();
        }
        self.prompted = true;
        self.presenter.prompt()
    }

    /// The seat that the table has caught up with and waits for.
    pub fn awaited(&self) -> Option<Seat> {
        self.to_move()
            .filter(|_| self.prompted && self.presenter.is_caught_up())
    }

    /// The moves of a person whom the table waits for.
    pub fn offered(&self) -> Vec<Move> {
        let person = self.awaited().filter(|&seat| self.people[seat]);
        person
            .and(self.shown())
            .map(View::legal_moves)
            .unwrap_or_default()
    }

    /// The move that a person means by playing this piece, whether or not it is legal now.
    /// `None` for a piece that is not theirs to handle.
    pub fn meaning(&self, piece: Piece) -> Option<(Seat, Move)> {
        let (view, card) = (self.shown()?, self.tableau().face(piece)?);
        let (zone, place) = self.tableau().locate(piece)?;
        let (Zone::Open(seat) | Zone::Hand(seat)) = zone else {
            return None;
        };
        let is_candidate = view.trump.is_none()
            && view.rules.trump_rule == TrumpRule::Candidates
            && zone == Zone::Open(view.chooser)
            && place < view.rules.grid_columns.into();
        let choice = match is_candidate {
            true => Move::Trump(Trump::Suit(card.suit())),
            false => Move::Card(card),
        };
        self.people[seat].then_some((seat, choice))
    }

    /// Where the cards lie.
    pub fn tableau(&self) -> &Tableau {
        &self.presenter.tableau
    }

    /// The same, with a card that waits for a referee's answer already in the middle.
    pub fn hopeful_tableau(&self) -> Tableau {
        let mut tableau = self.tableau().clone();
        let card = self
            .request()
            .and_then(Move::card)
            .filter(|_| self.presenter.is_caught_up());
        if let Some(piece) = card.and_then(|card| tableau.find(card)) {
            tableau.put(piece, Zone::Trick, ON_TOP);
        }
        tableau
    }

    /// The view that the cards show, which lags behind the match while moves are being played out.
    pub fn shown(&self) -> Option<&View> {
        self.presenter.shown.as_ref()
    }

    /// The trump whose marker is out.
    pub fn trump(&self) -> Option<Trump> {
        self.presenter.trump
    }

    /// What the table is doing.
    pub fn phase(&self) -> Phase {
        self.presenter.phase
    }

    fn present(&mut self) {
        self.prompted = false;
        if let Some(view) = self.view(self.viewer) {
            self.presenter.show(view);
        }
    }
}

fn deal(rules: &Rules, seed: Option<u64>, round: usize) -> Deal {
    match seed {
        Some(seed) => Deal::from_seed(rules, derive_seed(seed, round as u64)),
        None => Deal::shuffled(rules, || OsRng.unwrap_err().next_u64()),
    }
}
