//! Zones of cards that keep track of what each seat knows.

mod knowledge;
mod moving;
mod sample;
mod sight;
mod slots;

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;
use thiserror::Error;

use self::knowledge::Knowledge;
use self::sight::Entry;
use crate::{
    Card, Design, Layout, Move, Object, Outcome, Seat, Seats, Sight, Zone, ZoneInfo, Zones,
};

/// One round's zones, cards, turn and scores, with what each seat knows of the cards.
///
/// A seat *sees* a card while its zone or [`Table::reveal`] shows it, and *knows* what it could have
/// kept track of: a card that it saw go into a hand is in that hand in every
/// [sample](Table::sample), until it could have left unseen.
///
/// # Panics
///
/// Methods panic on a [`Card`] or a [`Zone`] that is not of this table.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Samples share it.
    plan: Arc<Plan>,
    /// By zone, with the top card or the highest slot last.
    piles: Vec<Vec<Card>>,
    /// By card.
    spots: Vec<Spot>,
    turn: Seats,
    outcome: Outcome,
    over: bool,
    /// `None` in a sample, which nobody watches or samples again.
    memory: Option<Box<Memory>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Plan {
    seats: usize,
    names: Vec<(Arc<str>, Zones)>,
    zones: Vec<ZoneInfo>,
    designs: Vec<Arc<Design>>,
    card_names: HashSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Spot {
    zone: Zone,
    seen_by: Seats,
    /// 0 unless the zone has slots.
    slot: u16,
}

#[derive(Clone, Debug, PartialEq)]
struct Memory {
    /// By seat.
    knowledge: Vec<Knowledge>,
    /// What the last move, or else the deal, has done.
    entries: Vec<Entry>,
    /// The cards of the last move. `None` during the deal.
    playing: Option<Vec<Card>>,
}

/// Something that rules may not do with a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Misuse {
    /// A zone's name is empty, or has a sign that notation or a path needs.
    #[error("\"{0}\" cannot name a zone: use letters, digits, spaces, _ and -")]
    BadName(String),
    /// There is a zone of this name already.
    #[error("there is a zone \"{0}\" already")]
    NameTaken(String),
    /// A shared zone was to be seen by its owner.
    #[error("the zone \"{0}\" is shared, so it has no owner to be seen by")]
    NoOwner(String),
    /// See [`Table::MOST_ZONES`].
    #[error("a table has at most {} zones", Table::MOST_ZONES)]
    TooManyZones,
    /// See [`Table::MOST_CARDS`].
    #[error("a table has at most {} cards", Table::MOST_CARDS)]
    TooManyCards,
    /// A card was ruled out of the zone that it is in.
    #[error("{0} cannot be ruled out of {1}, because it is there")]
    IsThere(String, String),
}

impl Table {
    /// The most cards in a round.
    pub const MOST_CARDS: usize = 1024;
    /// The most zones, counting each seat's own.
    pub const MOST_ZONES: usize = 512;

    /// An empty table for 1 to 8 seats, at which seat 0 is to move.
    pub fn new(seats: usize) -> Table {
        let seats = seats.clamp(1, Seat::MOST);
        Table {
            plan: Arc::new(Plan {
                seats,
                names: Vec::new(),
                zones: Vec::new(),
                designs: Vec::new(),
                card_names: HashSet::new(),
            }),
            piles: Vec::new(),
            spots: Vec::new(),
            turn: Seat::FIRST.into(),
            outcome: Outcome::default(),
            over: false,
            memory: Some(Box::new(Memory {
                knowledge: vec![Knowledge::default(); seats],
                entries: Vec::new(),
                playing: None,
            })),
        }
    }

    /// Adds a zone that all seats share.
    pub fn add_zone(&mut self, name: &str, sight: Sight, layout: Layout) -> Result<Zone, Misuse> {
        if sight == Sight::Owner {
            return Err(Misuse::NoOwner(name.to_owned()));
        }
        let zones = self.add_zones(name, vec![ZoneInfo::new(name, None, sight, layout)])?;
        Ok(zones.first)
    }

    /// Adds a zone for each seat.
    pub fn add_seat_zone(
        &mut self,
        name: &str,
        sight: Sight,
        layout: Layout,
    ) -> Result<Zones, Misuse> {
        let owned = |seat| ZoneInfo::new(name, Some(seat), sight, layout);
        self.add_zones(name, Seats::first(self.seats()).iter().map(owned).collect())
    }

    fn add_zones(&mut self, name: &str, infos: Vec<ZoneInfo>) -> Result<Zones, Misuse> {
        let is_plain = |sign: char| sign.is_alphanumeric() || " _-".contains(sign);
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err(Misuse::BadName(name.to_owned()));
        } else if self.find_zones(|other| other == name).is_some() {
            return Err(Misuse::NameTaken(name.to_owned()));
        } else if self.piles.len() + infos.len() > Table::MOST_ZONES {
            return Err(Misuse::TooManyZones);
        }
        let zones = Zones {
            first: Zone(self.piles.len() as u16),
            per_seat: infos[0].owner.is_some(),
        };
        let plan = Arc::make_mut(&mut self.plan);
        plan.names.push((infos[0].name.clone(), zones));
        plan.zones.extend(infos);
        self.piles.resize(plan.zones.len(), Vec::new());
        Ok(zones)
    }

    /// Puts new cards on top of a zone, or in its first free slots. Every seat knows their order
    /// until they are shuffled.
    pub fn add_cards(
        &mut self,
        zone: Zone,
        designs: impl IntoIterator<Item = Design>,
    ) -> Result<(), Misuse> {
        let room = Table::MOST_CARDS - self.card_count();
        let designs: Vec<Design> = designs.into_iter().take(room + 1).collect();
        if designs.len() > room {
            return Err(Misuse::TooManyCards);
        }
        let (first, seen_by) = (self.card_count(), self.zone_info(zone).audience());
        let plan = Arc::make_mut(&mut self.plan);
        for mut design in designs {
            let base = design.name.replace(',', "_");
            design.name.clone_from(&base);
            for copy in 2.. {
                if plan.card_names.insert(design.name.clone()) {
                    break;
                }
                design.name = format!("{base}#{copy}");
            }
            plan.designs.push(Arc::new(design));
        }
        for card in first..plan.designs.len() {
            let slot = 0;
            self.spots.push(Spot {
                zone,
                seen_by,
                slot,
            });
            self.lay(Card(card as u16), zone, None);
        }
        if let Some(memory) = &mut self.memory {
            let count = self.spots.len();
            memory.knowledge.iter_mut().for_each(|own| own.grow(count));
            let cards = first as u16..count as u16;
            memory.entries.push(Entry::Added(zone, cards));
        }
        Ok(())
    }

    /// How many seats play.
    pub fn seats(&self) -> usize {
        self.plan.seats
    }

    /// The first zones whose name `is_it` agrees to.
    pub fn find_zones(&self, mut is_it: impl FnMut(&str) -> bool) -> Option<Zones> {
        let found = self.plan.names.iter().find(|(name, _)| is_it(name));
        found.map(|&(_, zones)| zones)
    }

    /// What zone this is.
    pub fn zone_info(&self, zone: Zone) -> &ZoneInfo {
        &self.plan.zones[zone.index()]
    }

    /// A zone's cards, with the top one last.
    pub fn cards(&self, zone: Zone) -> &[Card] {
        &self.piles[zone.index()]
    }

    /// How many cards the round has.
    pub fn card_count(&self) -> usize {
        self.spots.len()
    }

    /// What is printed on a card.
    pub fn design(&self, card: Card) -> &Design {
        &self.plan.designs[card.index()]
    }

    /// Where a card lies.
    pub fn zone_of(&self, card: Card) -> Zone {
        self.spots[card.index()].zone
    }

    /// Whether a seat sees a card's face now.
    pub fn sees(&self, seat: Seat, card: Card) -> bool {
        self.spots[card.index()].seen_by.contains(seat)
    }

    /// Whether this is a sample, and not the table of a real match.
    pub fn is_sample(&self) -> bool {
        self.memory.is_none()
    }

    /// The seats to ask for moves.
    pub fn turn(&self) -> Seats {
        self.turn
    }

    /// Gives the turn to one seat, or to several at once.
    pub fn set_turn(&mut self, seats: impl Into<Seats>) {
        self.turn = seats.into();
    }

    /// A seat's points in this round.
    pub fn score(&self, seat: Seat) -> i64 {
        self.outcome.points[seat.index()]
    }

    /// Adds to a seat's points, for all to see.
    pub fn add_score(&mut self, seat: Seat, points: i64) {
        self.outcome.points[seat.index()] = self.score(seat).saturating_add(points);
    }

    /// Ends the round once this move is done.
    pub fn end_round(&mut self) {
        self.over = true;
    }

    /// Ends the round, and the match with it.
    pub fn end_match(&mut self) {
        (self.over, self.outcome.ends_match) = (true, true);
    }

    /// How the round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.over.then_some(self.outcome)
    }

    /// To be called before each move's changes, so that views tell of those alone.
    pub fn begin_move(&mut self, seat: Seat, choice: &Move) {
        if let Some(memory) = &mut self.memory {
            let aim = match choice.object {
                Object::Target(card, target) => vec![card, target],
                _ => Vec::new(),
            };
            let seen = |card: Card| (card, self.spots[card.index()].seen_by);
            let aim = aim.into_iter().map(seen).collect();
            memory.entries = vec![Entry::Acted(seat, choice.verb.clone(), aim)];
            memory.playing = Some(choice.cards().to_vec());
        }
    }

    /// Tells every seat some news, at this point among the move's events.
    pub fn announce(&mut self, name: &str, value: Value) {
        if let Some(memory) = &mut self.memory {
            memory.entries.push(Entry::News(name.to_owned(), value));
        }
    }
}
