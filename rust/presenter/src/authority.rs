//! Who decides a session's match: the match itself, of any game, or a host elsewhere.

use std::any::Any;
use std::collections::HashSet;

use baize_game::{
    Card, Fault, Game, Log, Match, Offered, PlayError, Seat, Seats, Standing, Terms, View,
};
use baize_store::Format;
use baize_tricks::IllegalMove;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Thought, Wish};

/// A selection lists at most this many of its moves.
pub(crate) const MOST_LISTED: usize = 2_000;

/// Why a move was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is not allowed now. The reason is about this card, if there is one.
    Illegal(Reason, Option<Card>),
    /// The text is no move of this game, or there is no game. The cause is for a programmer.
    Unreadable(String),
    /// The rules went wrong.
    Fault(Fault),
}

/// What to tell a player whose move was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A sentence to translate.
    Words(String),
    /// A trick game's reason.
    Trick(IllegalMove),
}

impl Reason {
    /// The sentence to translate. Those that name a card would be too many.
    pub fn into_words(self) -> String {
        match self {
            Reason::Words(words) => words,
            Reason::Trick(IllegalMove::MustOvertake(_)) => {
                "You must win this trick if you can".to_owned()
            }
            Reason::Trick(IllegalMove::NotAvailable(_)) => {
                "That is not one of your available cards".to_owned()
            }
            Reason::Trick(IllegalMove::TrumpNotOffered(_)) => {
                "You cannot choose that trump".to_owned()
            }
            Reason::Trick(reason) => reason.to_string(),
        }
    }
}

impl Refusal {
    pub(crate) fn not_offered(seat: Seat, to_move: Seats) -> Refusal {
        let reason = match to_move.contains(seat) {
            true => "That move is not allowed now",
            false => Refusal::out_of_turn(to_move),
        };
        Refusal::Illegal(Reason::Words(reason.to_owned()), None)
    }

    /// For a seat that has no move at all.
    pub(crate) fn out_of_turn(to_move: Seats) -> &'static str {
        match to_move.is_empty() {
            true => "The round is over",
            false => "It is not your turn",
        }
    }
}

/// A match as its file holds it.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum SavedMatch {
    /// A two-seat trick game keeps the format that it was released with.
    Tricks(baize_tricks::Record),
    /// Any other game.
    Game(baize_game::Record),
}

impl SavedMatch {
    /// The kind of file.
    pub fn format(&self) -> Format {
        match self {
            SavedMatch::Tricks(_) => baize_tricks::Record::format(),
            SavedMatch::Game(record) => baize_game::Record::format_for(record.game_version),
        }
    }
}

/// What a table needs of a game beside its rules.
pub trait Hosted: Game + 'static {
    /// Starts a bot on a seat's move. `None` if it has none.
    fn think(position: &Match<Self>, seat: Seat, wish: &Wish) -> Option<Thought>;

    /// The match for a file. `title` is what players call the game.
    fn save(position: &Match<Self>, title: String, notes: Map<String, Value>) -> SavedMatch;

    /// Why a seat that is to move may not play a card, if the game has words for it.
    fn explain(position: &Match<Self>, seat: Seat, card: Card) -> Result<Option<Reason>, Fault>;

    /// The name of the move that a script means by `text`, or why there is none.
    fn vet(_: &Match<Self>, _: Seat, text: &str) -> Result<String, Refusal> {
        Ok(text.to_owned())
    }
}

/// What a real match and a host's stand-in can both do.
pub trait Authority {
    /// The seats that may move now.
    fn to_move(&self) -> Seats;
    /// What a seat knows now, if this side may know it.
    fn view(&self, seat: Seat) -> Result<Option<View>, Fault>;
    /// A seat's offers now, without their labels.
    fn offered(&self, seat: Seat) -> Vec<Offered>;
    /// The names of a seat's moves.
    fn legal_moves(&self, seat: Seat) -> Vec<String>;
    /// The proper name of a move that the seat may make.
    fn check(&self, seat: Seat, text: &str) -> Result<String, Refusal>;
    /// Makes a move by the name that [`Authority::check`] gave.
    fn play(&mut self, seat: Seat, name: &str) -> Result<(), PlayError>;
    /// See [`Hosted::explain`].
    fn explain(&self, seat: Seat, card: Card) -> Result<Option<Reason>, Fault>;
    /// See [`Hosted::think`].
    fn think(&self, seat: Seat, wish: &Wish) -> Option<Thought>;
}

/// A real match of any game.
pub trait AnyMatch: Authority + Any {
    /// See [`Game::terms`].
    fn terms(&self) -> Terms;
    /// See [`Match::standing`].
    fn standing(&self) -> Standing;
    /// What a spectator sees.
    fn public_view(&self) -> Result<View, Fault>;
    /// See [`Match::log`].
    fn log(&self) -> &Log;
    /// See [`Match::next_round`].
    fn next_round(&mut self) -> Result<(), PlayError>;
    /// See [`Match::before_last_move_of`].
    fn before_last_move_of(&self, seats: Seats) -> Option<usize>;
    /// See [`Match::take_back`].
    fn take_back(&mut self, kept: usize) -> Result<(), Fault>;
    /// See [`Match::follow`].
    fn follow(&mut self, log: &Log, steps: usize) -> Result<(), String>;
    /// This match as it stood after its first deal.
    fn restarted(&self) -> Result<Box<dyn AnyMatch>, String>;
    /// A copy that can go on separately.
    fn duplicate(&self) -> Box<dyn AnyMatch>;
    /// A copy of only its position, for views and bots.
    fn without_past(&self) -> Box<dyn AnyMatch>;
    /// See [`Hosted::save`].
    fn save(&self, title: String, notes: Map<String, Value>) -> SavedMatch;
}

impl dyn AnyMatch {
    /// Its rules, if they are a `G`.
    pub fn rules<G: Hosted>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref().map(Match::game)
    }
}

impl<G: Hosted> Authority for Match<G> {
    fn to_move(&self) -> Seats {
        self.to_move()
    }

    fn view(&self, seat: Seat) -> Result<Option<View>, Fault> {
        let is_seated = seat.index() < self.game().terms().seats;
        is_seated.then(|| self.view(Some(seat))).transpose()
    }

    fn offered(&self, seat: Seat) -> Vec<Offered> {
        self.offered(seat)
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let offers = self.offers(seat).iter();
        let moves = offers.flat_map(|offer| offer.moves().take(MOST_LISTED));
        let mut listed = HashSet::new();
        let names = moves.map(|choice| self.move_name(seat, &choice));
        names.filter(|name| listed.insert(name.clone())).collect()
    }

    fn check(&self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let found = self.find_move(seat, &G::vet(self, seat, text)?);
        let name = found.map(|choice| self.move_name(seat, &choice));
        name.ok_or_else(|| Refusal::not_offered(seat, self.to_move()))
    }

    fn play(&mut self, seat: Seat, name: &str) -> Result<(), PlayError> {
        self.play(seat, name)
    }

    fn explain(&self, seat: Seat, card: Card) -> Result<Option<Reason>, Fault> {
        G::explain(self, seat, card)
    }

    fn think(&self, seat: Seat, wish: &Wish) -> Option<Thought> {
        G::think(self, seat, wish)
    }
}

impl<G: Hosted> AnyMatch for Match<G> {
    fn terms(&self) -> Terms {
        self.game().terms()
    }

    fn standing(&self) -> Standing {
        self.standing()
    }

    fn public_view(&self) -> Result<View, Fault> {
        self.view(None)
    }

    fn log(&self) -> &Log {
        self.log()
    }

    fn next_round(&mut self) -> Result<(), PlayError> {
        self.next_round()
    }

    fn before_last_move_of(&self, seats: Seats) -> Option<usize> {
        self.before_last_move_of(seats)
    }

    fn take_back(&mut self, kept: usize) -> Result<(), Fault> {
        self.take_back(kept)
    }

    fn follow(&mut self, log: &Log, steps: usize) -> Result<(), String> {
        self.follow(log, steps)
    }

    fn restarted(&self) -> Result<Box<dyn AnyMatch>, String> {
        let begun = Match::begin(self.game().clone(), self.log(), self.seed())?;
        Ok(Box::new(begun))
    }

    fn duplicate(&self) -> Box<dyn AnyMatch> {
        Box::new(self.clone())
    }

    fn without_past(&self) -> Box<dyn AnyMatch> {
        Box::new(self.without_past())
    }

    fn save(&self, title: String, notes: Map<String, Value>) -> SavedMatch {
        G::save(self, title, notes)
    }
}
