use std::str::FromStr;

use crate::{
    Card, CardPoints, CardSet, MatchScoring, ParseError, Rules, Scoring, Sight, TrumpRule, TurnUp,
};

impl Rules {
    /// The names that [`Rules::preset`] knows.
    pub const PRESETS: &'static [&'static str] =
        &["grid-trumps", "german-whist", "saat-aath", "officers-skat"];

    /// The built-in game of this name.
    pub fn preset(name: &str) -> Option<Rules> {
        match name {
            "grid-trumps" => Some(Rules::default()),
            "german-whist" => Some(german_whist()),
            "saat-aath" => Some(saat_aath()),
            "officers-skat" => Some(officers_skat()),
            _ => None,
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            deck: CardSet::FULL,
            rank_order: written("A K Q J T 9 8 7 6 5 4 3 2"),
            permanent_trumps: written(""),
            grid_rows: 2,
            grid_columns: 5,
            hand_size: 6,
            stock_size: 0,
            trump_rule: TrumpRule::Candidates,
            allow_no_trump: false,
            chooser_sees: Sight::Table,
            must_trump: true,
            must_overtake: false,
            hand_lock: true,
            turn_up: TurnUp::AfterTrick,
            scoring: Scoring::Tricks,
            card_points: CardPoints::default(),
            stock_tricks_count: true,
            chooser_quota: 14,
            dealer_quota: 14,
            rounds: 2,
            match_scoring: MatchScoring::TotalScore,
        }
    }
}

/// What the traditional games have in common.
fn traditional() -> Rules {
    Rules {
        must_trump: false,
        hand_lock: false,
        match_scoring: MatchScoring::RoundsWon,
        ..Rules::default()
    }
}

fn german_whist() -> Rules {
    Rules {
        grid_rows: 0,
        grid_columns: 0,
        hand_size: 13,
        stock_size: 26,
        trump_rule: TrumpRule::Turned,
        stock_tricks_count: false,
        chooser_quota: 7,
        dealer_quota: 7,
        ..traditional()
    }
}

fn saat_aath() -> Rules {
    Rules {
        deck: ranks_from(8) | written("7H 7S"),
        rank_order: written("A K Q J T 9 8"),
        permanent_trumps: written("7H 7S"),
        grid_rows: 1,
        hand_size: 5,
        trump_rule: TrumpRule::Named,
        chooser_sees: Sight::Hand,
        chooser_quota: 9,
        dealer_quota: 8,
        ..traditional()
    }
}

fn officers_skat() -> Rules {
    let mut card_points = CardPoints::default();
    for (rank, points) in [("A", 11), ("T", 10), ("K", 4), ("Q", 3), ("J", 2)] {
        card_points.set(written(rank), points);
    }
    Rules {
        deck: ranks_from(7),
        rank_order: written("A T K Q 9 8 7"),
        permanent_trumps: written("JC JS JH JD"),
        grid_columns: 4,
        hand_size: 0,
        trump_rule: TrumpRule::Named,
        allow_no_trump: true,
        chooser_sees: Sight::FrontRow,
        scoring: Scoring::CardPoints,
        card_points,
        chooser_quota: 61,
        dealer_quota: 60,
        ..traditional()
    }
}

fn ranks_from(lowest: u8) -> CardSet {
    CardSet::FULL
        .iter()
        .filter(|card: &Card| card.rank().number() >= lowest)
        .collect()
}

fn written<T: FromStr<Err = ParseError>>(text: &str) -> T {
    text.parse().expect("the presets are in valid notation")
}
