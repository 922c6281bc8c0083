//! Hands the engine's notifications of items and pools down to whichever layer they concern.
//!
//! Notifications are used because a user's script replaces `_ready`, `_process` and `_gui_input`.
//! The engine goes on with the node afterwards, so handlers that could free it run later; only
//! a node that is being freed has no later.

use godot::classes::notify::ControlNotification as Notice;
use godot::prelude::InstanceId;

use super::{Stage, input, screen_reader};
use crate::entry::Notified;
use crate::item::{Card, Item, ItemRef};
use crate::pool::{Grid, Hand, Pile, Pool, PoolRef};

macro_rules! notified {
    ($reaction:ident, $tell:ident: $($class:ident),*) => {$(
        impl Notified for $class {
            fn heeds(notice: Notice) -> bool {
                $reaction(notice).is_some()
            }

            fn notified(node: InstanceId, notice: Notice) {
                $tell(notice, || Self::find(node));
            }
        }
    )*};
}
notified!(item_reaction, tell_item: Item, Card);
notified!(pool_reaction, tell_pool: Pool, Hand, Pile, Grid);

fn tell_item(notice: Notice, find: impl FnOnce() -> Option<ItemRef>) {
    if let Some(react) = item_reaction(notice)
        && let Some(item) = find()
    {
        if item.is_alive() {
            react(&item);
        } else if notice == Notice::PREDELETE {
            item.freed_again();
        }
    }
}

fn tell_pool(notice: Notice, find: impl FnOnce() -> Option<PoolRef>) {
    if let Some(react) = pool_reaction(notice)
        && let Some(pool) = find().filter(PoolRef::is_alive)
    {
        react(&pool);
    }
}

fn item_reaction(notice: Notice) -> Option<fn(&ItemRef)> {
    Some(match notice {
        Notice::DRAW => ItemRef::draw,
        Notice::ENTER_TREE => item_entered,
        Notice::EXIT_TREE => |item| {
            item_left(item);
            item.exited();
        },
        Notice::PARENTED => |item| unless_reparenting(item, PoolRef::follow_parent),
        Notice::UNPARENTED => |item| unless_reparenting(item, PoolRef::follow_orphan),
        Notice::RESIZED | Notice::EXTENSION_RELOADED => ItemRef::measure,
        Notice::READY | Notice::CHILD_ORDER_CHANGED => ItemRef::let_input_through,
        Notice::MOUSE_EXIT
        | Notice::FOCUS_ENTER
        | Notice::FOCUS_EXIT
        | Notice::VISIBILITY_CHANGED => ItemRef::ask_for_frame,
        Notice::ACCESSIBILITY_UPDATE => screen_reader::describe_item,
        Notice::PREDELETE => |item| {
            item_left(item);
            item.freed(|| PoolRef::follow_freed(item));
        },
        _ => return None,
    })
}

/// A pool that moves an item itself needs no telling.
fn unless_reparenting(item: &ItemRef, follow: fn(&ItemRef)) {
    if !item.reparenting.get() {
        follow(item);
    }
}

fn item_entered(item: &ItemRef) {
    let stage = Stage::of(&item.node());
    if let Some(stage) = &stage {
        stage.items.borrow_mut().insert(item.id(), item.clone());
        if !item.listening.replace(true) {
            input::listen_to(&mut item.node());
        }
    }
    item.entered(stage.map(|stage| stage.animator.clone()));
}

fn item_left(item: &ItemRef) {
    if let Some(stage) = Stage::running(item.animator()) {
        stage.items.borrow_mut().remove(&item.id());
        stage.animator.wake();
    }
}

fn pool_reaction(notice: Notice) -> Option<fn(&PoolRef)> {
    Some(match notice {
        Notice::CHILD_ORDER_CHANGED => PoolRef::children_moved,
        Notice::DRAW => PoolRef::redrawn,
        Notice::ENTER_TREE => pool_entered,
        Notice::EXIT_TREE => pool_left,
        Notice::RESIZED | Notice::LAYOUT_DIRECTION_CHANGED => PoolRef::resized,
        Notice::THEME_CHANGED => PoolRef::restyle_fittings,
        Notice::EXTENSION_RELOADED => PoolRef::reloaded,
        Notice::ACCESSIBILITY_UPDATE => screen_reader::describe_pool,
        Notice::PREDELETE => |pool| {
            pool_left(pool);
            pool.freed();
        },
        _ => return None,
    })
}

fn pool_entered(pool: &PoolRef) {
    let stage = Stage::of(&pool.node());
    (stage.as_ref()).inspect(|stage| stage.pools.borrow_mut().push(pool.clone()));
    pool.entered(stage.map(|stage| stage.animator.clone()));
}

fn pool_left(pool: &PoolRef) {
    if let Some(stage) = Stage::running(pool.animator()) {
        stage.pools.borrow_mut().retain(|other| other != pool);
    }
    pool.exited();
}
