//! What a seat is shown: the table's view, with the game's values and a trick game's events.

use std::convert::Infallible;

use baize_game::{Change, Event, Happening, Seat, View};
use serde_json::{Value, json};

use super::Variant;
use super::state::{State, TRICK};
use crate::card::SPADES;
use crate::{Card, Phase};

impl State {
    pub(super) fn view(&self, seat: Option<Seat>) -> View {
        let (tricks, mut view) = (self.round.tricks(), self.table.view(seat));
        let scores = &self.round.scores()[..tricks.seats()];
        view.scores = scores.iter().map(|&score| score.into()).collect();
        let values = self.values().into_iter().chain(self.round.values());
        view.values = values.map(|(key, value)| (key.to_owned(), value)).collect();
        if seat.is_some_and(|seat| self.round.movers().contains(seat)) {
            view.prompt = String::from(match tricks.phase {
                Phase::Play if tricks.is_lead() => "Your lead",
                Phase::Play => "Your turn",
                _ => self.round.prompt(),
            });
        }
        let Ok(()) = view.edit_faces(|face| {
            face.hand_order = self.hand_order(self.card(face.card));
            Ok::<(), Infallible>(())
        });
        view.events = self.retell(std::mem::take(&mut view.events), seat);
        view
    }

    /// The suits go in alternating colours, with the trumps last.
    fn hand_order(&self, card: Card) -> u32 {
        const PLACES: [usize; 4] = [1, 0, 2, 3];
        let last = PLACES[self.round.tricks().trump().unwrap_or(SPADES)];
        (16 * ((PLACES[card.suit()] + 3 - last) % 4) + card.rank()) as u32
    }

    fn values(&self) -> Vec<(&'static str, Value)> {
        let tricks = self.round.tricks();
        let plays: Vec<(usize, Card)> = self.plays().collect();
        let (earlier, now) = plays.split_at(plays.len().saturating_sub(tricks.trick.len()));
        let seats = |plays: &[(usize, Card)]| Vec::from_iter(plays.iter().map(|play| play.0));
        let last = earlier.rchunks(tricks.players()).next().map(|last| {
            let cards = Vec::from_iter(last.iter().map(|play| play.1.to_string()));
            let winner = now.first().map_or(tricks.winner(), |lead| lead.0);
            json!({"winner": winner, "seats": seats(last), "cards": cards})
        });
        let phase = match tricks.phase {
            Phase::Pass => "passing",
            Phase::Bid => "bidding",
            Phase::Call => "calling",
            Phase::Discard => "discarding",
            Phase::Alone => "going_alone",
            Phase::Play => "playing",
            Phase::Over => "over",
        };
        vec![
            ("phase", json!(phase)),
            ("dealer", json!(tricks.dealer())),
            (
                "trump_suit",
                json!(tricks.trump().map_or(0, |suit| suit + 1)),
            ),
            ("tricks", json!(tricks.taken())),
            ("trick_seats", json!(seats(now))),
            ("last_trick", last.unwrap_or_else(|| json!({}))),
        ]
    }

    /// A trick is won and then taken away whole, and each seat hears of the cards that it was passed.
    fn retell(&self, events: Vec<Event>, seat: Option<Seat>) -> Vec<Event> {
        let mut told: Vec<Event> = Vec::new();
        for mut event in events {
            let is_taken = |change: &Change| matches!(change, Change::Move { from: TRICK, .. });
            match (&mut event.happening, &self.round) {
                (Happening::Announced(name, winner), _) if name == "trick" => {
                    let winner = winner.as_u64().and_then(Seat::new);
                    told.extend(winner.map(|seat| Event::new(Happening::TrickWon(seat), [])));
                    event.happening = Happening::Collected;
                }
                (Happening::Announced(name, value), Variant::Hearts(hearts))
                    if name == "received" =>
                {
                    let cards = seat
                        .iter()
                        .flat_map(|seat| hearts.received(seat.index()).iter());
                    *value = cards.map(|card| card.to_string()).collect();
                }
                _ => {}
            }
            match told
                .last_mut()
                .filter(|_| event.changes.iter().any(is_taken))
            {
                Some(collected) => collected.changes.append(&mut event.changes),
                None => told.push(event),
            }
        }
        told
    }
}
