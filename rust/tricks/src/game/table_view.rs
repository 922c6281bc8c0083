//! A trick game's view in the terms of any game's. It reads nothing but that view.

use std::iter::repeat_n;
use std::sync::{Arc, LazyLock};

use baize_game::{
    self as any, Awaited, Change, Design, Happening, Object, Offered, Pick, Place, ZoneView,
};
use serde_json::{Map, Value, json};

use super::TrickZone::{self, Bottom, Deck, Hand, Open, Trick, Won};
use crate::{Card, CardSet, Event, Face, Move, Rules, Seat, Suit, Trump, TrumpRule, View};

pub const PLAY: &str = "play";
pub const TRUMP: &str = "trump";

static DESIGNS: LazyLock<Vec<Arc<Design>>> =
    LazyLock::new(|| Design::standard_deck(2..=14, 0).map(Arc::new).collect());

/// A trump is chosen by a candidate card where the rules have those, and otherwise by name.
pub fn offers(
    rules: &Rules,
    legal: Vec<Move>,
    open: impl Iterator<Item = Card> + Clone,
) -> Vec<Offered> {
    let mut offers = Vec::new();
    for choice in legal {
        let mut offer = |verb, object| {
            let offer = any::Move::new(verb, object).into();
            offers.push(Offered::new(offer, choice.to_string()));
        };
        let to_middle = |card: Card| Object::Card(card.into(), Trick.zone());
        match choice {
            Move::Card(card) => offer(PLAY, to_middle(card)),
            Move::Trump(Trump::Suit(suit)) if rules.trump_rule == TrumpRule::Candidates => {
                let front_row = open.clone().take(rules.grid_columns.into());
                let candidates = front_row.filter(|card| card.suit() == suit);
                candidates.for_each(|card| offer(TRUMP, to_middle(card)));
            }
            Move::Trump(trump) => offer(TRUMP, Object::Choice(trump.to_string().into())),
        }
    }
    offers
}

impl View {
    /// This view as a table draws it, with the events from number `since` of its history on. An
    /// empty history gives those of the deal.
    #[doc(hidden)]
    pub fn to_table_view(&self, since: usize) -> any::View {
        let open = self.sides[self.seat].grid.iter();
        let zone = |zone: TrickZone| ZoneView {
            info: zone.info(),
            places: self.places(zone),
        };
        let mut view = any::View::default();
        view.seat = Some(self.seat.into());
        view.zones = TrickZone::ALL.map(zone).into();
        view.values = self.values();
        view.scores = self.sides.iter().map(|side| side.score.into()).collect();
        view.awaited = match (self.trump, self.led) {
            (None, _) => Awaited::Trump,
            (_, None) => Awaited::Lead,
            _ => Awaited::Answer,
        };
        view.events = match self.history.is_empty() {
            true => self.deal(&view.zones),
            false => self.events(since),
        };
        view.to_move = self.to_move.map(any::Seat::from).into_iter().collect();
        let open = open.filter_map(|slot| slot.open.card());
        view.offers = offers(&self.rules, self.legal_moves(), open);
        let standing = self.standing.unwrap_or_default();
        let is_winner = |&seat: &Seat| standing.over && standing.leader() != Some(seat.other());
        let winners = Seat::ALL.into_iter().filter(is_winner);
        view.standing.winners = winners.map(any::Seat::from).collect();
        view.standing.round = standing.round.into();
        view.standing.totals = standing.scores.map(i64::from).into();
        view.standing.over = standing.over;
        view
    }

    /// A hand lies with its suits in alternating colours, each from weak to strong, and then the
    /// permanent trumps.
    fn face(&self, card: Card) -> any::Face {
        const SUITS: [Suit; 4] = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];
        let trumps = self.rules.permanent_trumps.iter().rev();
        let ranks = self.rules.rank_order.iter().rev();
        let places = [
            trumps.copied().position(|other| other == card),
            SUITS.iter().position(|&suit| suit == card.suit()),
            ranks.copied().position(|rank| rank == card.rank()),
        ];
        let digits = places.map(|place| place.map_or(0, |place| place as u32 + 1));
        let mut face = any::Face::new(card.into(), DESIGNS[card.index()].clone());
        face.hand_order = digits
            .into_iter()
            .fold(0, |order, digit| order << 8 | digit);
        face
    }

    fn sorted(&self, cards: CardSet) -> Vec<any::Face> {
        let mut faces: Vec<any::Face> = cards.iter().map(|card| self.face(card)).collect();
        faces.sort_by_key(|face| face.hand_order);
        faces
    }

    fn places(&self, zone: TrickZone) -> Vec<Place> {
        let down = |count: usize| repeat_n(Place::Down, count);
        let up = |card| Place::Up(self.face(card));
        let slots = |seat: Seat| self.sides[seat].grid.iter().take(self.rules.slots());
        match zone {
            Deck => {
                let top = self.stock_top.iter().len();
                let under = usize::from(self.stock_count).saturating_sub(top);
                down(under).chain(self.stock_top.map(up)).collect()
            }
            Bottom(seat) => slots(seat)
                .map(|slot| {
                    if slot.bottom {
                        Place::Down
                    } else {
                        Place::Empty
                    }
                })
                .collect(),
            Open(seat) => slots(seat)
                .map(|slot| match slot.open {
                    Face::Empty => Place::Empty,
                    Face::Down => Place::Down,
                    Face::Up(card) => up(card),
                })
                .collect(),
            Hand(seat) => {
                let side = &self.sides[seat];
                let unseen = usize::from(side.hand_count).saturating_sub(side.hand.len());
                let seen = self.sorted(side.hand).into_iter().map(Place::Up);
                seen.chain(down(unseen)).collect()
            }
            Won(seat) => down(self.sides[seat].won.len()).collect(),
            Trick => self.led.map(up).into_iter().collect(),
        }
    }

    /// Layer by layer, a card to each seat in turn, and then those in sight turn up.
    fn deal(&self, zones: &[ZoneView]) -> Vec<any::Event> {
        let deck = repeat_n(Change::Add(Deck.zone(), None), self.rules.deck.len());
        let (mut events, mut looks) = (vec![any::Event::new(Happening::Added, deck)], Vec::new());
        for layer in [Bottom, Open, Hand] {
            let pair = [self.chooser, self.chooser.other()].map(layer);
            let shares = pair.map(|zone| &zones[zone.zone().index()].places);
            for index in 0..shares[0].len().max(shares[1].len()) {
                for (zone, share) in pair.into_iter().zip(shares) {
                    let Some(place) = share.get(index).filter(|&at| *at != Place::Empty) else {
                        continue;
                    };
                    let dealt = moved(Deck, Pick::Top, zone, Some(index), None);
                    events.push(any::Event::new(Happening::Dealt, [dealt]));
                    let turn = |face| Change::Turn(zone.zone(), Pick::At(index), Some(face));
                    let look = place.face().cloned().map(turn);
                    looks.extend(look.map(|look| any::Event::new(Happening::Shown, [look])));
                }
            }
        }
        events.extend(looks);
        let stock = self.stock_top.map(|card| Event::StockTurned { card });
        let seat = self.chooser;
        let trump = self.trump.map(|trump| Event::TrumpChosen { seat, trump });
        for event in stock.into_iter().chain(trump) {
            self.act_out(event, false, &mut events);
        }
        events
    }

    fn events(&self, since: usize) -> Vec<any::Event> {
        let (mut events, mut is_lead) = (Vec::new(), false);
        for (number, &event) in self.history.iter().enumerate() {
            is_lead ^= matches!(event, Event::Played { .. });
            if number >= since {
                self.act_out(event, is_lead, &mut events);
            }
        }
        events
    }

    fn act_out(&self, event: Event, is_lead: bool, events: &mut Vec<any::Event>) {
        let mut add =
            |happening, changes: Vec<Change>| events.push(any::Event::new(happening, changes));
        let up = |card| Some(self.face(card));
        match event {
            Event::TrumpChosen { trump, .. } => add(Happening::Trump(trump.to_string()), vec![]),
            Event::OpenCardShown { seat, slot, card } => {
                let turn = Change::Turn(Open(seat).zone(), Pick::At(slot.into()), up(card));
                add(Happening::Shown, vec![turn]);
            }
            Event::Played { seat, card, slot } => {
                let (from, pick) = match slot {
                    Some(slot) => (Open(seat), Pick::At(slot.into())),
                    None => (Hand(seat), Pick::Card(card.into())),
                };
                let happening = if is_lead {
                    Happening::Led
                } else {
                    Happening::Followed
                };
                add(happening, vec![moved(from, pick, Trick, None, up(card))]);
            }
            Event::TrickWon { seat, .. } => {
                add(Happening::TrickWon(seat.into()), vec![]);
                let taken = moved(Trick, Pick::At(0), Won(seat), None, None);
                add(Happening::Collected, vec![taken; 2]);
            }
            Event::TurnedUp { seat, slot, card } => {
                let (pick, slot) = (Pick::At(slot.into()), Some(slot.into()));
                let turned = moved(Bottom(seat), pick, Open(seat), slot, up(card));
                add(Happening::Turned, vec![turned]);
            }
            Event::HandUnlocked { seat, cards } => {
                let faces = self.sorted(cards.unwrap_or_default()).into_iter();
                let turn = |(at, face)| Change::Turn(Hand(seat).zone(), Pick::At(at), Some(face));
                let turns = faces.enumerate().map(turn).collect();
                add(Happening::PickedUp(seat.into()), turns);
            }
            Event::Drew { seat, card, .. } => {
                let face = card.filter(|_| seat == self.seat).and_then(up);
                let drawn = moved(Deck, Pick::Top, Hand(seat), None, face);
                add(Happening::Drawn, vec![drawn]);
            }
            Event::StockTurned { card } => {
                let turn = Change::Turn(Deck.zone(), Pick::Top, up(card));
                add(Happening::Turned, vec![turn]);
            }
            // The view itself says when the round and the match are over.
            Event::RoundOver { .. } | Event::MatchOver { .. } => {}
        }
    }

    /// `Manager.get_view` documents the keys.
    fn values(&self) -> Map<String, Value> {
        let played = self.history.iter().filter_map(|event| match event {
            Event::Played { card, .. } => Some(card),
            _ => None,
        });
        let winner = self.history.last().and_then(|event| match event {
            Event::RoundOver { winner, .. } => *winner,
            _ => None,
        });
        let number = |seat: Option<Seat>| seat.map_or(-1, |seat| seat as i8);
        let standing = self.standing.unwrap_or_default();
        let values = [
            ("seat", json!(self.seat)),
            ("chooser", json!(self.chooser)),
            ("to_move", json!(number(self.to_move))),
            ("trump", text(self.trump).into()),
            ("led", text(self.led).into()),
            ("played", played.map(Card::to_string).collect()),
            ("stock_count", self.stock_count.into()),
            ("stock_top", text(self.stock_top).into()),
            ("sides", Seat::ALL.map(|seat| self.side(seat)).into()),
            ("winner", json!(number(winner))),
            ("round", standing.round.into()),
            ("match_scores", standing.scores.into()),
            ("match_tricks", standing.tricks.into()),
            ("match_over", standing.over.into()),
        ];
        Map::from_iter(values.map(|(key, value)| (key.to_owned(), value)))
    }

    fn side(&self, seat: Seat) -> Value {
        let (side, rules) = (&self.sides[seat], &self.rules);
        let open = side.grid.iter().map(|slot| match slot.open {
            Face::Down => "?".to_owned(),
            face => text(face.card()),
        });
        json!({
            "grid": Vec::from_iter(open),
            "covered": Vec::from_iter(side.grid.iter().map(|slot| slot.bottom)),
            "hand": Vec::from_iter(side.hand.iter()),
            "hand_count": side.hand_count,
            "hand_locked": side.hand_locked,
            "won": Vec::from_iter(side.won.iter()),
            "tricks": side.tricks,
            "score": side.score,
            "quota": if seat == self.chooser { rules.chooser_quota } else { rules.dealer_quota },
        })
    }
}

fn moved(
    from: TrickZone,
    pick: Pick,
    to: TrickZone,
    index: Option<usize>,
    face: Option<any::Face>,
) -> Change {
    Change::Move {
        from: from.zone(),
        pick,
        to: to.zone(),
        index,
        face,
    }
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
