//! Moving and showing cards, and what each seat learns by it.

use super::knowledge::Knowledge;
use super::sight::{Entry, Seen};
use super::{Misuse, Spot, Table};
use crate::{Card, Chance, Happening, Layout, Seat, Seats, Zone, Zones};

impl Table {
    /// Moves a card to `index` in a zone, or else to its top. In a grid that is a slot, and the
    /// first free one stands in for one that is taken.
    ///
    /// Unless the zone that it leaves is [spread out](crate::ZoneInfo::is_spread_out), a seat that
    /// could not see the card takes it for a secret choice among the hidden cards there. To take
    /// from the top in plain sight, use [`Table::deal`].
    pub fn move_card(&mut self, card: Card, to: Zone, index: Option<usize>) {
        let Spot { zone, seen_by, .. } = self.spots[card.index()];
        if !self.zone_info(zone).is_spread_out() {
            let audience = self.zone_info(to).audience();
            self.teach(
                Seats::ALL.without(seen_by),
                zone,
                |seat, own, hidden| match audience.contains(seat) {
                    true => own.single_out(hidden, card),
                    false => own.merge(hidden),
                },
            );
        }
        self.transfer(card, to, index, Happening::Moved);
    }

    /// Moves up to `count` cards from the top of one zone to another, and says how many there were.
    pub fn deal(&mut self, from: Zone, to: Zone, count: usize) -> usize {
        let count = count.min(self.cards(from).len());
        for _ in 0..count {
            if let Some(&card) = self.cards(from).last() {
                self.transfer(card, to, None, Happening::Drawn);
            }
        }
        count
    }

    /// Has every seat hand all the cards of its zone to the seat `steps` further on, all at once.
    /// Whoever knew which cards were there still does.
    pub fn pass(&mut self, zones: Zones, steps: usize) {
        let seats = self.seats();
        let route = |seat: Seat| [zones.of(seat), zones.of(seat.after(steps % seats, seats))];
        self.hand_over(Seats::first(seats).iter().map(route).collect());
    }

    /// The same between two seats.
    pub fn swap(&mut self, zones: Zones, one: Seat, other: Seat) {
        let (one, other) = (zones.of(one), zones.of(other));
        self.hand_over(vec![[one, other], [other, one]]);
    }

    fn hand_over(&mut self, mut routes: Vec<[Zone; 2]>) {
        routes.retain(|[from, to]| from != to);
        let take = |&[from, _]: &[Zone; 2]| std::mem::take(&mut self.piles[from.index()]);
        let packs: Vec<Vec<Card>> = routes.iter().map(take).collect();
        let mut turned = Vec::new();
        for (&[_, to], mut pack) in routes.iter().zip(packs) {
            let after = self.zone_info(to).audience();
            // The order of a fan was its holder's secret, and does not go with it.
            let is_fan = self.zone_info(to).layout == Layout::Fan;
            if is_fan {
                pack.sort_unstable();
            }
            self.piles[to.index()].clone_from(&pack);
            for card in pack {
                let spot = &mut self.spots[card.index()];
                spot.zone = to;
                let before = std::mem::replace(&mut spot.seen_by, after);
                let seen = Seen {
                    card,
                    before,
                    after,
                };
                self.learn(seen);
                turned.push((seen, to, (!is_fan).then(|| self.slot_of(card))));
            }
            if is_fan {
                self.teach(Seats::ALL, to, |_, own, hidden| own.merge(hidden));
            }
        }
        if let Some(memory) = self.memory.as_mut().filter(|_| !routes.is_empty()) {
            memory.entries.push(Entry::Passed(routes, turned));
        }
    }

    /// Shuffles a zone. Its cards are then seen by those who see the zone, and by nobody else.
    pub fn shuffle(&mut self, zone: Zone, chance: &mut Chance) {
        let audience = self.zone_info(zone).audience();
        for index in 0..self.cards(zone).len() {
            self.show(self.cards(zone)[index], audience);
        }
        self.reorder(zone, |cards| chance.shuffle(cards));
        self.teach(Seats::ALL, zone, |_, own, hidden| own.merge(hidden));
        if let Some(memory) = &mut self.memory {
            memory.entries.push(Entry::Shuffled(zone));
        }
    }

    /// Lets more seats see a card, until it moves or is shuffled.
    pub fn reveal(&mut self, card: Card, to: impl Into<Seats>) {
        self.show(card, self.spots[card.index()].seen_by.with(to));
    }

    /// Turns a card up for everyone or down for everyone, until it moves or is shuffled.
    pub fn turn_card(&mut self, card: Card, face_up: bool) {
        self.show(card, if face_up { Seats::ALL } else { Seats::NONE });
    }

    /// Tells everyone that none of these cards is in a zone now, as when a seat cannot follow suit.
    pub fn rule_out(&mut self, zone: Zone, cards: &[Card]) -> Result<(), Misuse> {
        let is_there = |&&card: &&Card| !self.is_sample() && self.zone_of(card) == zone;
        if let Some(&card) = cards.iter().find(is_there) {
            let name = self.design(card).name.clone();
            return Err(Misuse::IsThere(name, self.zone_info(zone).to_string()));
        }
        self.teach(Seats::ALL, zone, |_, own, hidden| {
            for &place in hidden {
                cards.iter().for_each(|&card| own.rule_out(place, card));
            }
        });
        Ok(())
    }

    fn transfer(&mut self, card: Card, to: Zone, index: Option<usize>, manner: Happening) {
        let (old, after) = (self.spots[card.index()], self.zone_info(to).audience());
        let is_watched = !self.is_sample() && self.zone_info(old.zone).is_spread_out();
        let left = is_watched.then(|| self.slot_of(card));
        self.lift(card);
        let index = self.lay(card, to, index);
        self.spots[card.index()].seen_by = after;

        let Some(memory) = &mut self.memory else {
            return;
        };
        let happening = match &memory.playing {
            None => Happening::Dealt,
            Some(cards) if cards.contains(&card) && manner == Happening::Moved => Happening::Played,
            Some(_) => manner,
        };
        let seen = Seen {
            card,
            before: old.seen_by,
            after,
        };
        let entry = Entry::Moved(happening, seen, [old.zone, to], [left, index]);
        memory.entries.push(entry);
        self.learn(seen);
    }

    fn show(&mut self, card: Card, after: Seats) {
        let Spot { zone, seen_by, .. } = self.spots[card.index()];
        if seen_by == after {
            return;
        }
        // A fan is shown sorted, so where in it the card lies stays a secret.
        let is_fan = self.zone_info(zone).layout == Layout::Fan;
        if is_fan {
            let learners = after.without(seen_by);
            self.teach(learners, zone, |_, own, rest| own.single_out(rest, card));
        }
        self.spots[card.index()].seen_by = after;
        if is_fan {
            self.teach(seen_by.without(after), zone, |_, own, rest| own.merge(rest));
        }
        let seen = Seen {
            card,
            before: seen_by,
            after,
        };
        self.learn(seen);
        let place = (!is_fan && !self.is_sample()).then(|| self.slot_of(card));
        if let Some(memory) = &mut self.memory {
            memory.entries.push(Entry::Turned(seen, zone, place));
        }
    }

    fn learn(&mut self, seen: Seen) {
        let learners = seen.after.without(seen.before);
        for seat in learners.among(Seats::first(self.seats())).iter() {
            if let Some(memory) = &mut self.memory {
                memory.knowledge[seat.index()].see(seen.card);
            }
        }
    }

    /// Changes what each of `seats` knows of the cards in a zone that it does not see.
    fn teach(&mut self, seats: Seats, zone: Zone, lesson: impl Fn(Seat, &mut Knowledge, &[Card])) {
        let Some(memory) = &mut self.memory else {
            return;
        };
        for seat in seats.among(Seats::first(self.plan.seats)).iter() {
            let mut hidden = self.piles[zone.index()].clone();
            hidden.retain(|card| !self.spots[card.index()].seen_by.contains(seat));
            lesson(seat, &mut memory.knowledge[seat.index()], &hidden);
        }
    }
}
