use thiserror::Error;

use crate::{CardSet, Rules, Scoring, Sight, TrumpRule};

/// Why rules cannot be played or read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{field}: {reason}")]
#[non_exhaustive]
pub struct RulesError {
    /// The field at fault, as it is named in [`Rules`] and in a rules file.
    pub field: String,
    /// What is wrong with it.
    pub reason: String,
}

impl RulesError {
    pub(crate) fn new(field: impl ToString, reason: impl ToString) -> Self {
        Self {
            field: field.to_string(),
            reason: reason.to_string(),
        }
    }
}

/// Returns the error for `$field` unless `$condition` holds.
macro_rules! require {
    ($condition:expr, $field:literal, $($reason:tt)+) => {
        if !$condition {
            return Err(RulesError::new($field, format_args!($($reason)+)));
        }
    };
}

impl Rules {
    /// Checks that the rules can be played, and names the first field that stands in the way.
    pub fn validate(&self) -> Result<(), RulesError> {
        self.validate_cards()?;
        self.validate_layout()?;
        self.validate_trump()?;
        self.validate_scoring()
    }

    fn validate_cards(&self) -> Result<(), RulesError> {
        require!(self.deck.len() >= 2, "deck", "needs at least two cards");
        for (index, rank) in self.rank_order.iter().enumerate() {
            require!(
                !self.rank_order[..index].contains(rank),
                "rank_order",
                "has {rank} twice"
            );
        }
        let mut permanent = CardSet::EMPTY;
        for &card in self.permanent_trumps.iter() {
            require!(
                self.deck.contains(card),
                "permanent_trumps",
                "{card} is not in the deck"
            );
            require!(
                permanent.insert(card),
                "permanent_trumps",
                "has {card} twice"
            );
        }
        for card in (self.deck - permanent).iter() {
            let rank = card.rank();
            require!(
                self.rank_order.contains(&rank),
                "rank_order",
                "leaves out {rank}, which is in the deck"
            );
        }
        Ok(())
    }

    fn validate_layout(&self) -> Result<(), RulesError> {
        let has_grid = self.slots() > 0;
        require!(
            has_grid || self.grid_rows == 0,
            "grid_columns",
            "a grid with rows needs columns"
        );
        require!(
            has_grid || self.grid_columns == 0,
            "grid_rows",
            "a grid with columns needs rows"
        );
        require!(
            has_grid || self.hand_size > 0,
            "hand_size",
            "with no grid, a seat needs a hand to play from"
        );
        require!(
            self.stock_size.is_multiple_of(2),
            "stock_size",
            "must be even, as both seats draw after a trick"
        );
        let (each, stock, deck) = (self.cards_per_seat(), self.stock_size, self.deck.len());
        let dealt = 2 * each + usize::from(stock);
        require!(
            dealt == deck,
            "deck",
            "has {deck} cards, but the deal takes {dealt}: {each} for each seat's grid and hand, and {stock} for the stock"
        );
        if self.hand_lock {
            require!(self.hand_size > 0, "hand_lock", "there is no hand to lock");
            require!(
                has_grid,
                "hand_lock",
                "a seat needs a grid to play from while its hand is locked"
            );
            require!(
                stock == 0,
                "hand_lock",
                "a locked hand cannot draw from a stock"
            );
        }
        Ok(())
    }

    fn validate_trump(&self) -> Result<(), RulesError> {
        let has_grid = self.slots() > 0;
        match self.trump_rule {
            TrumpRule::Candidates => {
                require!(
                    has_grid,
                    "trump_rule",
                    "candidates are the front row of a grid, and there is no grid"
                );
                require!(
                    self.chooser_sees != Sight::Hand,
                    "chooser_sees",
                    "the chooser must see the candidates in the front row"
                );
            }
            TrumpRule::Turned => require!(
                self.stock_size > 0,
                "trump_rule",
                "there is no stock to turn a card from"
            ),
            TrumpRule::Named | TrumpRule::NoTrump => {}
        }
        if !self.has_trump_choice() {
            require!(
                !self.allow_no_trump,
                "allow_no_trump",
                "nobody chooses trump under this trump_rule"
            );
            return Ok(());
        }
        match self.chooser_sees {
            Sight::Table => {}
            Sight::Hand => {
                require!(
                    self.hand_size > 0,
                    "chooser_sees",
                    "there is no hand to see"
                );
                require!(!self.hand_lock, "chooser_sees", "nobody sees a locked hand");
            }
            Sight::FrontRow => require!(
                has_grid,
                "chooser_sees",
                "there is no grid, so no front row to see"
            ),
        }
        Ok(())
    }

    fn validate_scoring(&self) -> Result<(), RulesError> {
        let total = self.total_score();
        if self.scoring == Scoring::CardPoints {
            require!(
                total > 0,
                "card_points",
                "no card in the deck is worth anything"
            );
            require!(
                self.stock_tricks_count || self.stock_size == 0,
                "stock_tricks_count",
                "with card points every trick must count, or the total would vary"
            );
        }
        let (chooser, dealer) = (self.chooser_quota, self.dealer_quota);
        require!(
            (1..=total).contains(&chooser),
            "chooser_quota",
            "must be from 1 to {total}, the most a seat can score"
        );
        require!(
            (1..=total).contains(&dealer),
            "dealer_quota",
            "must be from 1 to {total}, the most a seat can score"
        );
        require!(
            chooser + dealer > total,
            "dealer_quota",
            "both seats could win: the two quotas must add up to more than {total}"
        );
        require!(
            (1..=99).contains(&self.rounds),
            "rounds",
            "must be from 1 to 99"
        );
        Ok(())
    }
}
