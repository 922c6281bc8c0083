//! The classic AI. Its play is fixed for good: recorded rounds in the tests hold it to that.

use crate::bits::{bit, members};
use crate::compiled_rules::{CompiledRules, Id, beaters, strength, trump_ids};
use crate::{Move, Trump, View};

pub(super) fn choose(view: &View) -> Option<Move> {
    let compiled = CompiledRules::new(&view.rules);
    let legal = view.legal_moves();
    let Some(trump) = view.trump else {
        return choose_trump(view, &compiled, &legal);
    };
    let trumps = trump_ids(trump);
    let is_trump = |id: Id| trumps & bit(id) != 0;
    let mut cards: Vec<Id> = legal
        .iter()
        .filter_map(|choice| Some(compiled.id(choice.card()?)))
        .collect();
    cards.sort_by_key(|&id| (is_trump(id), strength(id), id));

    let delta =
        i32::from(view.sides[view.seat].tricks) - i32::from(view.sides[view.seat.other()].tricks);
    let id = match view.led {
        None if delta <= -3 => cards.iter().rfind(|&&id| !is_trump(id)).or(cards.last()),
        None => cards.get(cards.len() / 2),
        Some(led) => {
            let mut winners = cards
                .iter()
                .filter(|&&id| beaters(compiled.id(led), trumps) & bit(id) != 0);
            if delta > 0 && winners.clone().count() >= 3 {
                cards.first()
            } else {
                winners.next().or(cards.first())
            }
        }
    };
    Some(Move::Card(compiled.card(*id?)))
}

/// The suit with the highest `count × 10 + average rank`. A permanent trump counts with every suit.
fn choose_trump(view: &View, compiled: &CompiledRules, legal: &[Move]) -> Option<Move> {
    let seen = compiled.ids(view.sides[view.seat].visible().iter());
    let scored = legal.iter().filter_map(|&choice| {
        let Move::Trump(trump @ Trump::Suit(_)) = choice else {
            return None;
        };
        let cards = seen & trump_ids(trump);
        let count = f64::from(cards.count_ones());
        let ranks: f64 = members(cards).map(|id| f64::from(strength(id) + 2)).sum();
        Some((choice, count * 10.0 + ranks / count.max(1.0)))
    });
    // `max_by` keeps the last of equals, which is the later suit.
    scored
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(choice, _)| choice)
}
