//! Simple players over the game's real sheet, with the effect scripts restated as orders.

use std::sync::LazyLock;

use baize_sheets::{ColumnMap, Format, Role};
use baize_siege::*;
use rand::Rng;

static SHEET: LazyLock<Vec<baize_sheets::Card>> = LazyLock::new(|| {
    let sheet = include_bytes!("../../../../godot_project/games/mirror_siege/siege.cards.csv");
    let sheet = baize_sheets::read(sheet, Format::Table, &ColumnMap::default());
    sheet.unwrap().cards
});

pub fn new_run(seed: u32) -> Run {
    let deck = SHEET.iter().flat_map(|card| {
        (0..card.count).map(|_| Card {
            attack: card.attack.clone().unwrap(),
            defense: card.defense.clone().unwrap(),
        })
    });
    let halves: Vec<Half> = (SHEET.iter().filter(|card| card.card_role != Role::None))
        .map(|card| Half {
            id: card.id.clone(),
            rank: card.rank,
            is_attack: card.card_role == Role::Attack,
        })
        .collect();
    Run::new(deck.collect(), &halves, seed).unwrap()
}

pub fn order(id: &str) -> Order {
    let card = SHEET.iter().find(|card| card.id == id).unwrap();
    let stat = |name| {
        card.properties
            .get(name)
            .map_or(0, |value| value.as_u64().unwrap() as u16)
    };
    match card.effect_script.as_str() {
        "effects/summon.gd" => Order::Summon {
            kind: card.id.clone(),
            stats: Stats {
                health: stat("health"),
                damage: stat("damage"),
                speed: stat("speed"),
                aura: stat("aura"),
            },
        },
        "effects/post_archer.gd" => Order::Post(Archer {
            damage: stat("damage"),
            range: stat("range"),
        }),
        "effects/pour_oil.gd" => Order::Oil(stat("damage")),
        "effects/repair.gd" => Order::Repair(stat("repair")),
        other => panic!("teach the bot what {other} does"),
    }
}

pub fn play(run: &mut Run, index: usize, lane: usize) -> bool {
    let order = order(run.hand()[index].half(lane));
    run.board_mut().apply(lane, order).is_ok() && run.spend(index, lane).is_ok()
}

pub fn end_turn(run: &mut Run) {
    for play in run.enemy_plays().cloned().collect::<Vec<_>>() {
        let _skipped = run
            .board_mut()
            .apply(mirror_lane(play.lane), order(&play.half));
    }
    run.end_turn().unwrap();
}

#[derive(Clone, Copy, Debug)]
pub enum Bot {
    /// Drops every card on any lane.
    Random,
    /// Attacks with every card at once.
    Rush,
    /// Looks eight turns ahead for each card, and prizes its own castle.
    Careful,
}

impl Bot {
    /// Plays one turn, or makes one pick.
    pub fn step(self, run: &mut Run, rng: &mut impl Rng) {
        if run.phase() == Phase::Draft {
            let offers = run.offers();
            let swordsman = offers
                .iter()
                .position(|card| card.attack.starts_with("swordsman"));
            let any = rng.random_range(0..offers.len());
            let index = if matches!(self, Self::Careful) {
                swordsman.unwrap_or(any)
            } else {
                any
            };
            return run.pick(index).unwrap();
        }
        for index in (0..run.hand().len()).rev() {
            let lane = match self {
                Self::Random => Some(rng.random_range(0..LANES)),
                Self::Rush => Some(rng.random_range(0..3)),
                Self::Careful => careful_lane(run, index),
            };
            if let Some(lane) = lane {
                play(run, index, lane);
            }
        }
        end_turn(run);
    }
}

/// Tries each lane, and keeping the card, against the enemy's script.
fn careful_lane(run: &Run, index: usize) -> Option<usize> {
    let outlook = |lane: Option<usize>| {
        let mut run = run.clone();
        if lane.is_some_and(|lane| !play(&mut run, index, lane)) {
            return i32::MIN;
        }
        let mut score = if lane.is_none() && run.hand().len() < HAND_LIMIT {
            50
        } else {
            0
        };
        for _ in 0..8 {
            if run.phase() == Phase::Battle {
                end_turn(&mut run);
            }
            let health = |side| i32::from(run.board().castle(side).health);
            score += 8 * health(Side::Player)
                - 2 * health(Side::Enemy)
                - 100 * i32::from(run.phase() == Phase::Lost);
        }
        score
    };
    (0..LANES)
        .map(Some)
        .chain([None])
        .max_by_key(|&lane| outlook(lane))?
}
