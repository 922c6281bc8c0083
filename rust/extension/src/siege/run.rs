use baize_siege::{Archer, Event, Order, Refusal, Run, Stats};
use godot::prelude::*;
use serde::Serialize;

use super::catalogue::Catalogue;
use crate::cards::{CardSet, DualCardData};
use crate::plain_data;

/// A run of Mirror Siege, and the [member CardAction.game] of its effects.
///
/// Everything happens at once here, and the scene then animates [method take_events].
/// An effect names only a lane, since each lane has one attacker and one defender.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct SiegeRun {
    /// The game's sheet. Its dual cards are the first deck, and drafts pair its halves.
    #[export]
    cards: Option<Gd<CardSet>>,
    game: Option<(Run, Catalogue)>,
    events: Vec<Event>,
    refusal: Option<Refusal>,
}

#[godot_api]
impl SiegeRun {
    /// How many lanes there are. The player attacks along the first half of them.
    #[constant]
    const LANES: i32 = baize_siege::LANES as i32;
    /// How many cells a lane has.
    #[constant]
    const CELLS: i32 = baize_siege::CELLS as i32;
    /// How many stages a run has.
    #[constant]
    const STAGES: i32 = baize_siege::STAGES as i32;
    /// The version of what [method save] returns.
    #[constant]
    const SAVE_VERSION: i32 = baize_siege::SAVE_VERSION as i32;

    /// Returns the lane that is to the enemy what [param lane] is to the player.
    #[func]
    fn mirror_lane(lane: i64) -> i32 {
        baize_siege::mirror_lane(index(lane)) as i32
    }

    /// Starts a new run. It gives an error and returns false if the cards cannot make one.
    #[func]
    fn start(&mut self, seed: i64) -> bool {
        let started = self.begin(|cards| {
            Run::new(cards.first_deck(), &cards.halves(), seed as u32).map_err(|e| e.to_string())
        });
        started
            .inspect_err(|cause| godot_error!("SiegeRun cannot start: {cause}."))
            .is_ok()
    }

    /// Returns the run as plain data.
    #[func]
    fn save(&self) -> VarDictionary {
        self.read(|run, _| dictionary(run))
    }

    /// Resumes what [method save] returned, and returns an empty string.
    /// Otherwise it changes nothing, and returns what is wrong.
    #[func]
    fn restore(&mut self, data: VarDictionary) -> GString {
        let restored = self.begin(|_| {
            Run::load(&plain_data::to_json(&data.to_variant())?).map_err(|e| e.to_string())
        });
        plain_data::text(&restored.err().unwrap_or_default())
    }

    /// Returns `battle`, `draft`, `won` or `lost`.
    #[func]
    fn get_phase(&self) -> GString {
        self.read(|run, _| variant(run.phase()).stringify())
    }

    /// Returns the stage, from 1. During a draft, it is the stage just won.
    #[func]
    fn get_stage(&self) -> i32 {
        self.read(|run, _| run.stage() as i32)
    }

    /// Returns the turn of this stage, from 1.
    #[func]
    fn get_turn(&self) -> u32 {
        self.read(|run, _| run.turn())
    }

    /// Returns `cells` (by lane and cell, a unit or null), `archers` (by
    /// lane) and `castles` (the player's, then the enemy's).
    #[func]
    fn get_board(&self) -> VarDictionary {
        self.read(|run, _| dictionary(run.board()))
    }

    /// Returns the player's hand, oldest card first.
    #[func]
    fn get_hand(&self) -> Array<Gd<DualCardData>> {
        self.read(|run, cards| cards.duals(run.hand()))
    }

    /// Returns how many cards are left to draw before the discards are shuffled.
    #[func]
    fn get_deck_size(&self) -> i32 {
        self.read(|run, _| run.deck_len() as i32)
    }

    /// Returns the cards to pick from in a draft.
    #[func]
    fn get_offers(&self) -> Array<Gd<DualCardData>> {
        self.read(|run, cards| cards.duals(run.offers()))
    }

    /// Returns how many picks this draft has left.
    #[func]
    fn get_picks_left(&self) -> i32 {
        self.read(|run, _| run.picks_left() as i32)
    }

    /// Returns what the enemy will try this turn, for [method CardPerformer.replay].
    #[func]
    fn get_enemy_plays(&self) -> Array<VarDictionary> {
        self.read(|run, cards| {
            let entry = |play: &baize_siege::Play| {
                let data = cards.half(&play.half).to_variant();
                vdict! { "turn" => play.turn, "data" => &data, "target" => play.lane as i32 }
            };
            run.enemy_plays().map(entry).collect()
        })
    }

    /// Discards the hand card that was just performed on [param lane], and logs it for the mirror.
    #[func]
    fn spend(&mut self, card_index: i64, lane: i64) {
        self.step(|run| {
            run.spend(index(card_index), index(lane))
                .map(|()| Vec::new())
        });
    }

    /// Lets archers shoot and units advance, then draws a card or ends the stage.
    #[func]
    fn end_turn(&mut self) {
        self.step(Run::end_turn);
    }

    /// Takes one of [method get_offers]. The draft's last pick starts the next stage.
    #[func]
    fn pick(&mut self, offer_index: i64) {
        self.step(|run| run.pick(index(offer_index)).map(|()| Vec::new()));
    }

    /// Returns what has happened on the board since the last call, each with a `type`.
    #[func]
    fn take_events(&mut self) -> Array<VarDictionary> {
        self.events.drain(..).map(dictionary).collect()
    }

    /// Returns why the last effect that asked was refused, such as `full_health`.
    /// It is empty if that effect was allowed.
    #[func]
    fn get_refusal(&self) -> GString {
        self.refusal
            .map(|refusal| variant(refusal).stringify())
            .unwrap_or_default()
    }

    /// Says whether a unit can enter [param lane].
    #[func]
    fn can_summon(&mut self, lane: i64) -> bool {
        let stats = Stats {
            health: 1,
            damage: 0,
            speed: 0,
            aura: 0,
        };
        self.allows(
            lane,
            &Order::Summon {
                kind: String::new(),
                stats,
            },
        )
    }

    /// Puts a unit on the first cell of [param lane]. It looks like the card whose id is
    /// [param kind], and adds [param aura] to the damage of friends beside it.
    #[func]
    fn summon(
        &mut self,
        lane: i64,
        kind: GString,
        health: i64,
        damage: i64,
        speed: i64,
        aura: i64,
    ) {
        let [health, damage, speed, aura] = [health, damage, speed, aura].map(amount);
        let stats = Stats {
            health,
            damage,
            speed,
            aura,
        };
        self.give(
            lane,
            Order::Summon {
                kind: kind.to_string(),
                stats,
            },
        );
    }

    /// Says whether the wall at the end of [param lane] is free, or has a weaker archer.
    #[func]
    fn can_post_archer(&mut self, lane: i64, damage: i64, reach: i64) -> bool {
        self.allows(
            lane,
            &Order::Post(Archer {
                damage: amount(damage),
                range: amount(reach),
            }),
        )
    }

    /// Puts an archer on the wall at the end of [param lane], covering [param reach] cells.
    #[func]
    fn post_archer(&mut self, lane: i64, damage: i64, reach: i64) {
        self.give(
            lane,
            Order::Post(Archer {
                damage: amount(damage),
                range: amount(reach),
            }),
        );
    }

    /// Wounds every attacker at the wall that [param lane] leads to.
    #[func]
    fn pour_oil(&mut self, lane: i64, damage: i64) {
        self.give(lane, Order::Oil(amount(damage)));
    }

    /// Says whether the castle that [param lane] leads to is damaged.
    #[func]
    fn can_repair(&mut self, lane: i64) -> bool {
        self.allows(lane, &Order::Repair(0))
    }

    /// Restores the castle that [param lane] leads to, up to full health.
    #[func]
    fn repair(&mut self, lane: i64, health: i64) {
        self.give(lane, Order::Repair(amount(health)));
    }
}

impl SiegeRun {
    fn begin(
        &mut self,
        make: impl FnOnce(&Catalogue) -> Result<Run, String>,
    ) -> Result<(), String> {
        let cards = Catalogue(self.cards.clone().ok_or("it has no cards")?);
        let run = make(&cards)?;
        if let Some(id) = run.half_ids().find(|id| cards.half(id).is_none()) {
            return Err(format!("the sheet has no card {id:?}"));
        }
        self.game = Some((run, cards));
        self.events.clear();
        Ok(())
    }

    fn read<T: Default>(&self, read: impl FnOnce(&Run, &Catalogue) -> T) -> T {
        self.game
            .as_ref()
            .map(|(run, cards)| read(run, cards))
            .unwrap_or_default()
    }

    fn step<E: ToString>(&mut self, step: impl FnOnce(&mut Run) -> Result<Vec<Event>, E>) {
        match self.game.as_mut().map(|(run, _)| step(run)) {
            Some(Ok(events)) => self.events.extend(events),
            Some(Err(cause)) => godot_error!("SiegeRun: {}.", cause.to_string()),
            None => godot_error!("SiegeRun: no run has been started."),
        }
    }

    fn allows(&mut self, lane: i64, order: &Order) -> bool {
        let Some((run, _)) = &self.game else {
            return false;
        };
        self.refusal = run.board().check(index(lane), order).err();
        self.refusal.is_none()
    }

    fn give(&mut self, lane: i64, order: Order) {
        self.step(|run| run.board_mut().apply(index(lane), order));
    }
}

/// A negative index becomes one that the rules refuse.
fn index(value: i64) -> usize {
    value.try_into().unwrap_or(usize::MAX)
}

fn amount(value: i64) -> u16 {
    value.clamp(0, u16::MAX.into()) as u16
}

fn variant(value: impl Serialize) -> Variant {
    plain_data::from_json(&serde_json::to_value(value).unwrap_or_default())
}

fn dictionary(value: impl Serialize) -> VarDictionary {
    variant(value).try_to().unwrap_or_default()
}
