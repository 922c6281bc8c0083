//! What a seat may see of a table. Every secret is kept here, and in the sample beside it.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::Table;
use crate::{
    Card, Change, Event, Face, Happening, Layout, Pick, Place, Seat, Seats, View, Zone, ZoneView,
};

/// Something that happened, with nothing hidden.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entry {
    /// With the card that was aimed and its target, and who saw each.
    Acted(Seat, Arc<str>, Vec<(Card, Seats)>),
    Added(Zone, Range<u16>),
    /// From one zone to another, with the place that it left if that is public, and perhaps the one
    /// that it took.
    Moved(Happening, Seen, [Zone; 2], [Option<usize>; 2]),
    /// With its place, if that is public.
    Turned(Seen, Zone, Option<usize>),
    /// With what it did to each card, as for `Turned`.
    Passed(Vec<[Zone; 2]>, Vec<(Seen, Zone, Option<usize>)>),
    Shuffled(Zone),
    News(String, Value),
}

/// Who saw a card before and after something happened to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seen {
    pub card: Card,
    pub before: Seats,
    pub after: Seats,
}

impl Table {
    /// The zones, the scores and the last move's events, as a seat or a spectator sees them.
    pub fn view(&self, seat: Option<Seat>) -> View {
        let sight = Viewer { table: self, seat };
        let zones = (0..self.piles.len() as u16).map(|zone| sight.zone(Zone(zone)));
        let entries = self.memory.iter().flat_map(|memory| &memory.entries);
        let is_secret = |audience| audience != Seats::ALL && sight.is_among(audience);
        View {
            seat,
            zones: zones.collect(),
            has_secrets: self.spots.iter().any(|spot| is_secret(spot.seen_by)),
            scores: self.outcome.points[..self.seats()].to_vec(),
            events: entries.filter_map(|entry| sight.event(entry)).collect(),
            ..View::default()
        }
    }
}

struct Viewer<'a> {
    table: &'a Table,
    seat: Option<Seat>,
}

impl Viewer<'_> {
    fn is_among(&self, audience: Seats) -> bool {
        self.seat
            .map_or(audience == Seats::ALL, |seat| audience.contains(seat))
    }

    fn face(&self, card: Card, audience: Seats) -> Option<Face> {
        let design = &self.table.plan.designs[card.index()];
        self.is_among(audience)
            .then(|| Face::new(card, design.clone()))
    }

    fn zone(&self, zone: Zone) -> ZoneView {
        let info = self.table.zone_info(zone).clone();
        let mut places = Vec::new();
        for &card in self.table.cards(zone) {
            if info.has_slots() {
                places.resize(self.table.slot_of(card), Place::Empty);
            }
            let face = self.face(card, self.table.spots[card.index()].seen_by);
            places.push(face.map_or(Place::Down, Place::Up));
        }
        let mut view = ZoneView { info, places };
        view.sort();
        view
    }

    fn pick(&self, seen: Seen, place: Option<usize>) -> Pick {
        match place {
            _ if self.is_among(seen.before) => Pick::Card(seen.card),
            Some(place) => Pick::At(place),
            None if self.is_among(seen.after) => Pick::Card(seen.card),
            None => Pick::Unseen,
        }
    }

    /// `None` if this viewer sees no difference.
    fn turn(&self, &(seen, zone, place): &(Seen, Zone, Option<usize>)) -> Option<Change> {
        let pick = self.pick(seen, place);
        (self.is_among(seen.before) != self.is_among(seen.after))
            .then(|| Change::Turn(zone, pick, self.face(seen.card, seen.after)))
    }

    fn event(&self, entry: &Entry) -> Option<Event> {
        Some(match *entry {
            Entry::Acted(seat, ref verb, ref aim) => {
                let seen = aim.iter().filter(|(_, audience)| self.is_among(*audience));
                let aim = seen.map(|&(card, _)| card).collect();
                Event::new(Happening::Acted(seat, verb.to_string(), aim), [])
            }
            Entry::Added(zone, ref cards) => {
                let audience = self.table.zone_info(zone).audience();
                let add = |card| Change::Add(zone, self.face(Card(card), audience));
                Event::new(Happening::Added, cards.clone().map(add))
            }
            Entry::Moved(ref happening, seen, [from, to], [left, index]) => {
                let is_fan = |zone| self.table.zone_info(zone).layout == Layout::Fan;
                let change = Change::Move {
                    from,
                    pick: self.pick(seen, left),
                    to,
                    index: index.filter(|_| !is_fan(to)),
                    face: self.face(seen.card, seen.after),
                };
                Event::new(happening.clone(), [change])
            }
            Entry::Turned(seen, zone, place) => {
                Event::new(Happening::Turned, [self.turn(&(seen, zone, place))?])
            }
            Entry::Passed(ref routes, ref turned) => {
                let turns = turned.iter().filter_map(|turned| self.turn(turned));
                let pass = std::iter::once(Change::Pass(routes.clone()));
                Event::new(Happening::Passed, pass.chain(turns))
            }
            Entry::Shuffled(zone) => Event::new(Happening::Shuffled, [Change::Shuffle(zone)]),
            Entry::News(ref name, ref value) => {
                Event::new(Happening::Announced(name.clone(), value.clone()), [])
            }
        })
    }
}
