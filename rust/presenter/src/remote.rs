//! What stands in for a host elsewhere: one seat's view, and perhaps a move on its way.

use std::collections::HashSet;

use baize_game::{Card, Chance, Fault, Level, Move, Offer, Offered, PlayError, Seat, Seats, View};

use crate::authority::{Authority, MOST_LISTED};
use crate::tricks::Follower;
use crate::{Advice, Purpose, Reason, Refusal, Task, Thought, Way, Wish};

/// The move that leaves the choice to the host's bot. No real move's name begins with a colon.
pub const HOSTS_BOT: &str = ":bot";

/// A view of any game, as a host gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct RemoteView {
    /// One seat's, or a spectator's.
    pub view: View,
    /// How it follows from the one before.
    pub way: Way,
    /// While this seat is to move, a number that only its next turn changes.
    pub turn: Option<u64>,
    /// Whether it is the answer to a move that was not made.
    pub refuses_request: bool,
    /// Sentences, each with the cards that it keeps from being played.
    pub reasons: Vec<(String, Vec<Card>)>,
}

pub(crate) struct Remote {
    pub stand_in: StandIn,
    pub unsent: Option<String>,
}

pub(crate) enum StandIn {
    Tricks(Follower),
    AnyGame(Viewer),
}

impl Remote {
    pub fn authority(&self) -> &dyn Authority {
        match &self.stand_in {
            StandIn::Tricks(follower) => follower,
            StandIn::AnyGame(viewer) => viewer,
        }
    }

    pub fn request(&mut self, seat: Seat, name: String) {
        let played = match &mut self.stand_in {
            StandIn::Tricks(follower) => follower.play(seat, &name),
            StandIn::AnyGame(viewer) => viewer.play(seat, &name),
        };
        self.unsent = played.ok().map(|()| name);
    }
}

pub(crate) struct Viewer {
    pub shown: RemoteView,
    pub request: Option<String>,
}

impl Viewer {
    fn offers(&self, seat: Seat) -> &[Offered] {
        let view = &self.shown.view;
        match view.seat == Some(seat) && self.request.is_none() {
            true => &view.offers,
            false => &[],
        }
    }

    fn card_name(&self, card: Card) -> &str {
        let found = self.shown.view.faces().find(|(_, face)| face.card == card);
        found.map_or("", |(_, face)| &face.design.name)
    }

    fn name(&self, offered: &Offered, choice: &Move) -> String {
        let Offer::Selection(_) = offered.offer else {
            return offered.name.clone();
        };
        let names = Vec::from_iter(choice.cards().iter().map(|&card| self.card_name(card)));
        offered.name.clone() + &names.join(",")
    }

    fn read(&self, offered: &Offered, text: &str) -> Option<String> {
        let Offer::Selection(selection) = &offered.offer else {
            return (offered.name == text).then(|| text.to_owned());
        };
        let find = |name| (selection.cards().iter().copied()).find(|&c| self.card_name(c) == name);
        let names = text.strip_prefix(&offered.name)?.split_terminator(',');
        let picked: Vec<Card> = names.map(find).collect::<Option<_>>()?;
        Some(self.name(offered, &selection.select(&picked)?))
    }
}

impl Authority for Viewer {
    fn to_move(&self) -> Seats {
        let view = &self.shown.view;
        let waiting = view.seat.filter(|_| self.request.is_some());
        view.to_move.without(Seats::from_iter(waiting))
    }

    fn view(&self, seat: Seat) -> Result<Option<View>, Fault> {
        let is_known = self.shown.view.seat.is_none_or(|own| own == seat);
        Ok(is_known.then(|| self.shown.view.clone()))
    }

    fn offered(&self, seat: Seat) -> Vec<Offered> {
        self.offers(seat).to_vec()
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let names = self.offers(seat).iter().flat_map(|offered| {
            let moves = offered.offer.moves().take(MOST_LISTED);
            moves.map(|choice| self.name(offered, &choice))
        });
        let mut listed = HashSet::new();
        names.filter(|name| listed.insert(name.clone())).collect()
    }

    fn check(&self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let found = self.offers(seat).iter().find_map(|offered| match text {
            HOSTS_BOT => Some(text.to_owned()),
            _ => self.read(offered, text),
        });
        let to_move = self.shown.view.to_move;
        found.ok_or_else(|| match self.offers(seat) {
            [] => Refusal::Illegal(Reason::Words(Refusal::out_of_turn(to_move).into()), None),
            _ => Refusal::not_offered(seat, to_move),
        })
    }

    fn play(&mut self, _: Seat, name: &str) -> Result<(), PlayError> {
        self.request = Some(name.to_owned());
        Ok(())
    }

    fn explain(&self, _: Seat, card: Card) -> Result<Option<Reason>, Fault> {
        let mut reasons = self.shown.reasons.iter();
        let found = reasons.find(|(_, cards)| cards.contains(&card));
        Ok(found.map(|(words, _)| Reason::Words(words.clone())))
    }

    /// A view is too little to search with.
    fn think(&self, seat: Seat, wish: &Wish) -> Option<Thought> {
        let (offers, mut chance) = (self.offers(seat), Chance::seeded(wish.seed));
        let any = offers.get(chance.below(offers.len() as u32) as usize)?;
        let choice = match wish.purpose {
            Purpose::Move(Level::Random) => {
                self.name(any, &any.offer.clone().any_move(&mut chance))
            }
            Purpose::Move(_) => HOSTS_BOT.to_owned(),
            Purpose::Hint | Purpose::Review(_) => return None,
        };
        Some(Thought::sliced(Advice {
            choice,
            ..Advice::default()
        }))
    }
}

impl Task for Advice {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        Some(Ok(self.clone()))
    }
}
