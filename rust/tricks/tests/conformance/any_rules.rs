//! Random valid rules, far odder than any that the generator would keep.

use baize_tricks::{
    Card, CardPoints, CardSet, List, MatchScoring, Rank, Rules, Scoring, Sight, TrumpRule, TurnUp,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Draws each field by itself until validation lets the whole through, so that whatever it lets
/// through gets played.
pub fn any_rules(seed: u64) -> Rules {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    // Drawn once, or the rule that is hardest to satisfy would hardly ever come up.
    let hand_lock = rng.random_bool(0.25);
    loop {
        let (grid_rows, grid_columns) = match rng.random_bool(0.25) {
            true => (0, 0),
            false => (rng.random_range(1..=3), rng.random_range(1..=7)),
        };
        let hand_size = rng.random_range(0..=16u8).saturating_sub(2);
        let stock_size = 2 * rng.random_range(0..=30u8).saturating_sub(14);
        let size = usize::from(4 * grid_rows * grid_columns + 2 * hand_size + stock_size);
        let mut cards: Vec<Card> = CardSet::FULL.iter().collect();
        cards.shuffle(rng);
        cards.truncate(size);
        let permanent = rng
            .random_range(0..=14usize)
            .saturating_sub(6)
            .min(cards.len());
        let mut ranks: Vec<Rank> = Rank::all().collect();
        ranks.shuffle(rng);
        let mut card_points = CardPoints::default();
        for rank in Rank::all() {
            card_points.set(rank, *[0, 0, 0, 1, 2, 10, 11, 255].choose(rng).unwrap());
        }
        let trump_rules = [
            TrumpRule::Candidates,
            TrumpRule::Named,
            TrumpRule::Turned,
            TrumpRule::NoTrump,
        ];
        let mut rules = Rules::default();
        rules.deck = cards.iter().copied().collect();
        rules.rank_order = List::new(&ranks).unwrap();
        rules.permanent_trumps = List::new(&cards[..permanent]).unwrap();
        rules.grid_rows = grid_rows;
        rules.grid_columns = grid_columns;
        rules.hand_size = hand_size;
        rules.stock_size = stock_size;
        rules.trump_rule = *trump_rules.choose(rng).unwrap();
        rules.allow_no_trump = rng.random_bool(0.3);
        rules.chooser_sees = *[Sight::Table, Sight::Hand, Sight::FrontRow]
            .choose(rng)
            .unwrap();
        rules.must_trump = rng.random();
        rules.must_overtake = rng.random();
        rules.hand_lock = hand_lock;
        rules.turn_up = *[TurnUp::AfterTrick, TurnUp::AtOnce].choose(rng).unwrap();
        rules.scoring = *[Scoring::Tricks, Scoring::CardPoints].choose(rng).unwrap();
        rules.card_points = card_points;
        rules.stock_tricks_count = rng.random();
        rules.rounds = rng.random_range(1..=3);
        rules.match_scoring = *[MatchScoring::TotalScore, MatchScoring::RoundsWon]
            .choose(rng)
            .unwrap();
        rules.chooser_quota = rng.random_range(0..=rules.total_score());
        rules.dealer_quota = rules.total_score() - rules.chooser_quota + rng.random_range(0..3);
        if rules.validate().is_ok() {
            return rules;
        }
    }
}
