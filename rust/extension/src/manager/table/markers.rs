//! A trick game's trump markers: a card for each suit, and one for none.

use baize_game::{Object, Offer, Offered};
use baize_presenter::Look;
use baize_tricks::{Move, Suit as CardSuit, Trump, TrumpRule};
use godot::classes::Label;
use godot::prelude::*;

use super::cards::{Cards, Rack, start_from};
use super::{Kit, Manager, Picture, Zones};
use crate::class::Shared;
use crate::item::{ItemRef, JokerStyle, Suit};
use crate::link::Link;
use crate::pool::PoolRef;
use crate::tricks::cards::{caption, caption_text, marked};

/// The number of the marker after the suits'.
const SUITLESS: usize = CardSuit::ALL.len();

/// What the markers are to show.
pub struct Trumps {
    chosen: Option<Trump>,
    /// Those that a person can choose only by their markers, and whether each glows.
    offered: Vec<(Trump, bool)>,
}

impl Trumps {
    pub fn of(manager: &Manager) -> Trumps {
        let by_marker = |offered: &Offered| match (&offered.offer, offered.name.parse()) {
            (Offer::Move(choice), Ok(Move::Trump(trump)))
                if matches!(choice.object, Object::Choice(_)) =>
            {
                Some((
                    trump,
                    manager.hinted().is_none_or(|hint| hint == offered.name),
                ))
            }
            _ => None,
        };
        Trumps {
            chosen: manager.trump(),
            offered: manager
                .session
                .offered()
                .iter()
                .filter_map(by_marker)
                .collect(),
        }
    }
}

#[derive(Default)]
pub struct Markers {
    pub rack: Rack,
    caption: Shared<Link<Label>>,
}

impl Markers {
    pub fn all(&self) -> Vec<ItemRef> {
        self.rack.cards()
    }

    /// The move that a marker stands for, while it is on offer.
    pub fn meaning(&self, card: &ItemRef, kit: &Kit) -> Option<String> {
        let Kit::Tricks(rules) = kit else { return None };
        let number = self
            .rack
            .number_of(card)
            .filter(|_| card.interactive.get())?;
        Some(Move::Trump(marked(number, rules)).to_string())
    }

    pub fn provide(&self, manager: &Gd<Manager>, picture: &Picture, cards: &Cards) -> usize {
        let Kit::Tricks(rules) = &picture.kit else {
            return 0;
        };
        let suitless = rules.allow_no_trump || rules.trump_rule == TrumpRule::NoTrump;
        self.rack
            .provide(0..SUITLESS + usize::from(suitless), |number| {
                cards.make(manager, picture, &format!("TrumpMarker{number}"), |shown| {
                    let suit = Suit::of_tricks(CardSuit::ALL.get(number).copied());
                    shown.label(suit, 0, JokerStyle::NONE);
                    if number == SUITLESS {
                        let caption = caption();
                        shown.card.node().add_child(&caption);
                        self.caption.set(Link::to(&caption));
                    }
                })
            })
    }

    pub fn show(&self, picture: &Picture, zones: &Zones, cards: &Cards) {
        let (Kit::Tricks(rules), Some(pools)) = (&picture.kit, &zones.tricks) else {
            return self.all().iter().for_each(|marker| cards.put_away(marker));
        };
        for (number, shown) in self.rack.all() {
            let (marker, trump) = (&shown.card, marked(number, rules));
            let offered = picture
                .trumps
                .offered
                .iter()
                .find(|offered| offered.0 == trump);
            let chosen = pools
                .trump
                .as_ref()
                .filter(|_| picture.trumps.chosen == Some(trump));
            match chosen.or(offered.and(Some(&pools.choice))) {
                Some(pool) if marker.is_alive() && pool.is_alive() && !pool.holds(marker) => {
                    if PoolRef::holding(marker).is_none() {
                        start_from(marker, &pools.trick);
                    }
                    pool.put(marker, None);
                }
                Some(_) => {}
                None => cards.put_away(marker),
            }
            let look = Look {
                interactive: offered.is_some(),
                glowing: offered.is_some_and(|offered| offered.1),
                ..Look::default()
            };
            shown.show_look(look, &picture.dress);
        }
        if let Some(mut caption) = self.caption.get().get() {
            let words = caption_text(marked(SUITLESS, rules));
            caption.set_text(words);
            (self.rack.get(SUITLESS))
                .inspect(|shown| shown.card.node().set_accessibility_name(words));
        }
    }
}
