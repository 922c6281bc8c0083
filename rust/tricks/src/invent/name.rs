//! The name that goes with a share code. Like the recipe, it is fixed for good.

use crate::{Rules, Scoring, derive_seed};

const FIRST_WORDS: &str = "Amber Autumn Barley Beacon Bramble Candle Canal Cinder Clover Cobbler's \
    Copper Crooked Drover's Ember Falcon Ferryman's Garret Harbour Hazel Heron Hollow Ivory \
    Juniper Lantern Magpie Marble Meadow Midnight Miller's Orchard Otter Parlour Pedlar's Pepper \
    Pewter Quarry Raven Rusty Saffron Sailor's Shepherd's Silver Sparrow Tavern Thistle Tinker's \
    Velvet Walnut Weaver's Willow Winter";

/// Two words. The second hints at the kind of game.
pub(super) fn name(number: u32, rules: &Rules) -> String {
    let second_words = match rules {
        Rules {
            scoring: Scoring::CardPoints,
            ..
        } => "Bounty Harvest Ledger Purse Ransom Tally Toll Tribute",
        Rules {
            hand_lock: true, ..
        } => "Casket Coffer Gate Keep Latch Vault",
        Rules {
            stock_size: 1.., ..
        } => "Chase Draw Market Mill Well Whist",
        _ => "Court Duel Gambit Parade Rows Ruff Terrace",
    };
    let pick = |words: &'static str, index| {
        let words: Vec<&str> = words.split_whitespace().collect();
        words[(derive_seed(number.into(), index) % words.len() as u64) as usize]
    };
    format!("{} {}", pick(FIRST_WORDS, 2), pick(second_words, 3))
}
