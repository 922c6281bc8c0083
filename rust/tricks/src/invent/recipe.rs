//! The rules that a share code stands for.
//!
//! Codes are in players' hands, so this recipe is fixed for good: every table, weight and order of
//! drawing. It asks no AI, no preset and no validation. New kinds of game need a second recipe,
//! under the next edition number in the code.

use std::cmp::Reverse;

use rand_pcg::Pcg64Mcg;

use crate::random::{below, seeded};
use crate::{
    Card, CardPoints, CardSet, List, MatchScoring, Rank, Rules, Scoring, Sight, Suit, TrumpRule,
    TurnUp,
};

struct Dice(Pcg64Mcg);

impl Dice {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[below(&mut self.0, options.len())]
    }

    fn one_in(&mut self, odds: usize) -> bool {
        below(&mut self.0, odds) == 0
    }
}

/// The rules of game `number`. Each step of `handicap` asks a little more of the chooser.
pub(super) fn rules(number: u32, handicap: i8) -> Rules {
    let dice = &mut Dice(seeded(number.into()));
    let lowest = dice.pick(&[2, 2, 4, 5, 5, 6, 6, 7, 7, 7, 8, 9]);
    let ranks: Vec<Rank> = Rank::all()
        .rev()
        .filter(|rank| rank.number() >= lowest)
        .collect();
    let deck: CardSet = CardSet::FULL
        .iter()
        .filter(|card| ranks.contains(&card.rank()))
        .collect();
    let [grid_rows, grid_columns, hand_size, stock_size] = layout(dice, deck.len() as u8 / 2);
    let (has_grid, has_hand, has_stock) = (grid_rows > 0, hand_size > 0, stock_size > 0);

    let permanent = permanent_trumps(dice, ranks[ranks.len() - 1]);
    let order = rank_order(dice, &ranks, &permanent);
    let hand_lock = dice.one_in(2) && has_grid && has_hand && !has_stock;
    let trump_rule = dice.pick(&allowed(&[
        (TrumpRule::Candidates, 3, has_grid),
        (TrumpRule::Named, 3, true),
        (TrumpRule::Turned, 3, has_stock),
        (TrumpRule::NoTrump, 1, true),
    ]));
    let named = trump_rule == TrumpRule::Named;
    let chosen = named || trump_rule == TrumpRule::Candidates;
    let chooser_sees = dice.pick(&allowed(&[
        (Sight::Table, 1, true),
        (Sight::Hand, 2, named && hand_size >= 3 && !hand_lock),
        (Sight::FrontRow, 1, chosen && has_grid),
    ]));
    let has_trumps = trump_rule != TrumpRule::NoTrump || !permanent.is_empty();
    let by_points = dice.one_in(3);
    let card_points = if by_points {
        card_points(dice)
    } else {
        CardPoints::default()
    };
    let stock_tricks_count =
        dice.one_in(2) || by_points || !has_stock || stock_size > deck.len() as u8 - 14;

    let total = match (by_points, stock_tricks_count) {
        (true, _) => deck
            .iter()
            .map(|card| u16::from(card_points.get(card.rank())))
            .sum(),
        (false, true) => deck.len() as u16 / 2,
        (false, false) => (deck.len() as u16 - u16::from(stock_size)) / 2,
    };
    let [chooser_quota, dealer_quota] = quotas(total, handicap);
    // Adding scores up would undo a handicap, and an odd number of rounds needs one that is fair.
    let (rounds, match_scoring) = match handicap {
        0 => (2, MatchScoring::TotalScore),
        _ => (3, MatchScoring::RoundsWon),
    };
    Rules {
        deck,
        rank_order: List::new(&order).expect("there are 13 ranks"),
        permanent_trumps: List::new(&permanent).expect("there are at most four"),
        grid_rows,
        grid_columns,
        hand_size,
        stock_size,
        trump_rule,
        allow_no_trump: dice.one_in(3) && named,
        chooser_sees,
        must_trump: dice.one_in(2) && has_trumps,
        must_overtake: dice.one_in(4),
        hand_lock,
        turn_up: if dice.one_in(3) && has_grid {
            TurnUp::AtOnce
        } else {
            TurnUp::AfterTrick
        },
        scoring: if by_points {
            Scoring::CardPoints
        } else {
            Scoring::Tricks
        },
        card_points,
        stock_tricks_count,
        chooser_quota,
        dealer_quota,
        rounds,
        match_scoring,
    }
}

/// Each option whose condition holds, as many times as its weight.
fn allowed<T: Copy>(options: &[(T, usize, bool)]) -> Vec<T> {
    let held = options.iter().filter(|option| option.2);
    held.flat_map(|&(option, weight, _)| vec![option; weight])
        .collect()
}

/// Rows, columns, hand and stock for `each` cards a seat, within what a phone can show.
fn layout(dice: &mut Dice, each: u8) -> [u8; 4] {
    const GRIDS: [(u8, u8); 8] = [
        (0, 0),
        (0, 0),
        (1, 3),
        (1, 4),
        (1, 5),
        (2, 3),
        (2, 4),
        (2, 5),
    ];
    loop {
        let (rows, columns) = dice.pick(&GRIDS);
        let Some(rest) = each.checked_sub(2 * rows * columns) else {
            continue;
        };
        // With neither a grid nor a stock, a seat would know every card.
        if rows > 0 && rest <= 10 && !dice.one_in(4) {
            if rest != 1 {
                return [rows, columns, rest, 0];
            }
            continue;
        }
        let hand = match rows {
            0 => dice.pick(&[6, 7, 8, 9, 10, 11, 12, 13]),
            _ => dice.pick(&[3, 4, 5, 6, 7]),
        };
        if rest >= hand + 3 {
            return [rows, columns, hand, 2 * (rest - hand)];
        }
    }
}

fn permanent_trumps(dice: &mut Dice, lowest: Rank) -> Vec<Card> {
    use Suit::{Clubs, Diamonds, Hearts, Spades};
    let (number, suits): (u8, &[Suit]) = match below(&mut dice.0, 10) {
        0 => (11, &[Clubs, Spades, Hearts, Diamonds]),
        1 => (12, &[Clubs, Spades, Hearts, Diamonds]),
        2 => (11, &[Hearts, Diamonds]),
        3 => (12, &[Spades]),
        4 => (lowest.number(), &[Hearts, Spades]),
        _ => (11, &[]),
    };
    suits
        .iter()
        .map(|&suit| Card::new(rank(number), suit))
        .collect()
}

/// Ace high, ten second, ace low or upside down, without a rank that is all permanent trumps.
fn rank_order(dice: &mut Dice, ace_high: &[Rank], permanent: &[Card]) -> Vec<Rank> {
    let mut order = ace_high.to_vec();
    match below(&mut dice.0, 8) {
        0 | 1 => order.sort_by_key(|rank| Reverse(matches!(rank.number(), 14 | 10))),
        2 => order.rotate_left(1),
        3 => order.reverse(),
        _ => {}
    }
    order.retain(|&rank| permanent.iter().filter(|card| card.rank() == rank).count() < 4);
    order
}

fn card_points(dice: &mut Dice) -> CardPoints {
    const SCALES: [&[(u8, u8)]; 4] = [
        &[(14, 11), (10, 10), (13, 4), (12, 3), (11, 2)],
        &[(14, 4), (13, 3), (12, 2), (11, 1)],
        &[(14, 5), (13, 4), (12, 3), (11, 2), (10, 1)],
        &[(11, 3), (9, 2), (14, 1), (10, 1)],
    ];
    let mut points = CardPoints::default();
    for &(number, worth) in dice.pick(&SCALES) {
        points.set(rank(number), worth);
    }
    points
}

/// The chooser wins above a bar, loses below it and draws on it. The bar starts at half the total
/// and moves in half points, or faster in games with many.
fn quotas(total: u16, handicap: i8) -> [u16; 2] {
    let step = (total / 40).max(1).cast_signed();
    let twice_the_bar = total.saturating_add_signed(step * i16::from(handicap));
    let twice_the_bar = twice_the_bar.clamp(1, 2 * total - 1);
    [twice_the_bar / 2 + 1, total + 1 - twice_the_bar.div_ceil(2)]
}

fn rank(number: u8) -> Rank {
    Rank::new(number).expect("the recipe names real ranks")
}
