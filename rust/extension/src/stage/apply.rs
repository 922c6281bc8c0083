//! Carries the model's changes out on the nodes, and posts their signals.

use baize_table::{Change, ItemId, Parting};
use godot::prelude::*;

use super::scene::{control_of, item_of, items_of, node_of, pool_of};
use super::scrolling;
use crate::geometry::vector2;
use crate::item::State;
use crate::pool::PoolRef;

/// A change to something that has been freed comes to nothing.
pub fn carry_out(change: &Change) {
    try_to_carry_out(change);
}

fn try_to_carry_out(change: &Change) -> Option<()> {
    let or_null = |pool: Option<PoolRef>| pool.map_or_else(Variant::nil, |pool| pool.to_variant());
    match *change {
        Change::Hovered(item, true) => _ = item_of(item)?.leave(State::IDLE, State::HOVERING),
        Change::Hovered(item, false) => _ = item_of(item)?.leave(State::HOVERING, State::IDLE),
        Change::Ringed(item, ringed) => item_of(item)?.set_focused(ringed),
        Change::Noticed(item, noticed) => item_of(item)?.set_noticed(noticed),
        Change::Enlarged(item, enlarged) => item_of(item)?.set_zoomed(enlarged),
        Change::Held(item) => _ = item_of(item)?.enter(State::HOLDING),
        Change::Carried(item, pose) => item_of(item)?.carry_to(pose),
        Change::LetGo(item, parting) => item_of(item)?.let_go(match parting {
            Parting::Unmoved => State::IDLE,
            Parting::Dropped => State::MOVING,
            Parting::Flung => State::FLINGING,
        }),
        Change::Tapped(id) => {
            // First, so that those who hear of the tap find the selection as it has left it.
            let item = item_of(id)?;
            PoolRef::holding(&item).inspect(|pool| pool.toggle_by_player(&item));
            post_tap(id, "tapped", "item_tapped")?;
        }
        Change::DoubleTapped(item) => post_tap(item, "double_tapped", "item_double_tapped")?,
        Change::DragStarted(item) => {
            let item = item_of(item)?;
            item.set_dragged(item.aimed_at());
            item.post("drag_started", &[]);
        }
        Change::TargetChanged(item, pool) => {
            item_of(item)?.post("drop_target_changed", &[or_null(pool.and_then(pool_of))]);
        }
        Change::AimChanged(item, target) => {
            let (item, target) = (item_of(item)?, target.and_then(node_of));
            item.set_dragged(target.as_ref().map(Gd::instance_id));
            item.post("aim_target_changed", &[target.to_variant()]);
        }
        Change::Aimed(item, target) => {
            let (item, target) = (item_of(item)?, node_of(target)?.to_variant());
            item.post("aim_confirmed", std::slice::from_ref(&target));
            PoolRef::holding(&item)?.post("item_aim_confirmed", &[item.to_variant(), target]);
        }
        Change::GapOpened {
            lead,
            ref group,
            spot,
        } => pool_of(spot.pool)?.open_gap(lead, items_of(group), spot.index),
        Change::GapClosed { lead, pool } => pool_of(pool)?.close_gap(lead),
        Change::Flung(item, velocity) => {
            item_of(item)?.post("flung", &[vector2(velocity).to_variant()]);
        }
        Change::Refused(item, pool) => {
            pool_of(pool)?.post("drop_refused", &[item_of(item)?.to_variant()]);
        }
        Change::DragEnded {
            lead,
            ref group,
            spot,
        } => {
            let taker = spot.and_then(|spot| {
                pool_of(spot.pool).filter(|pool| pool.receive(&items_of(group), Some(spot.index)))
            });
            item_of(lead)?.post("drag_ended", &[or_null(taker)]);
        }
        Change::Focused(thing) => control_of(thing)?.grab_focus(),
        Change::Revealed(thing) => scrolling::reveal(&control_of(thing)?),
    }
    Some(())
}

fn post_tap(item: ItemId, on_item: &'static str, on_pool: &'static str) -> Option<()> {
    let item = item_of(item)?;
    item.post(on_item, &[]);
    PoolRef::holding(&item)?.post(on_pool, &[item.to_variant()]);
    Some(())
}
