//! `BaizeSnapshot`: pools as plain data, and back.

mod capture;
mod format;
mod restore;

use godot::classes::Control;
use godot::prelude::*;

use self::capture::Namesakes;
use self::format::{FORMAT, Table};
use self::restore::Restoring;
use crate::cards::CardSet;
use crate::edition::PREFIX;
use crate::item::ItemRef;
use crate::pool::PoolRef;
use crate::{plain_data, signal_queue};

/// Turns any pools into plain data for a [SaveStore], and back.
///
/// A snapshot has each item's place, pose and attachments, and a card's facing and `values`. It says what an item is by its suit, rank, joker style, the `id` of its `data`, and the names of its scene or script and of its `face_texture`. It never names a file to load.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct BaizeSnapshot {
    /// Further properties of the items to keep. They must hold plain data: null, bools, numbers, Strings, and Arrays and Dictionaries of those.
    #[var]
    item_properties: PackedStringArray,
    /// Where [method restore] finds the `data` of a card that is not on the table.
    #[var]
    card_set: Option<Gd<CardSet>>,
    /// Makes an item that is not on the table: `func(entry: Dictionary) -> Control`. The entry has `class`, and `name`, `scene`, `id`, `suit`, `rank`, `joker_style` and `picture` where they are set. If it returns null, a card is made from the built-in deck or from [member card_set].
    #[var]
    #[init(val = Callable::invalid())]
    item_factory: Callable,
    problem: String,
}

#[godot_api]
impl BaizeSnapshot {
    /// The contents of these pools. After an error, such as `values` that are not plain data, it is empty.
    #[func(gd_self)]
    fn capture(this: Gd<Self>, pools: Array<Option<Gd<Control>>>) -> VarDictionary {
        let (properties, namesakes) = (this.bind().properties(), Namesakes::default());
        let table = as_pools(&pools).and_then(|pools| {
            let entries = pools
                .iter()
                .map(|pool| capture::entries(pool, (&properties, &namesakes), 0));
            let pools = entries.collect::<Result<_, _>>()?;
            FORMAT.write(&Table { pools })
        });
        let fields = table.inspect_err(|problem| {
            godot_error!("BaizeSnapshot cannot capture these pools: {problem}.")
        });
        fields.unwrap_or_default()
    }

    /// Makes the same pools, in the same order, hold what [method capture] found. Items that are there already glide to their places, missing ones are made, and the rest are freed. No rule or capacity is asked. If anything is wrong with `snapshot`, nothing changes, it returns false, and [method get_problem] says why.
    #[func(gd_self)]
    fn restore(
        mut this: Gd<Self>,
        pools: Array<Option<Gd<Control>>>,
        snapshot: VarDictionary,
    ) -> bool {
        let mut restoring = {
            let own = this.bind();
            Restoring {
                properties: own.properties(),
                card_set: own.card_set.clone(),
                factory: own.item_factory.clone(),
                spare: Default::default(),
                doomed: Vec::new(),
                made: Vec::new(),
            }
        };
        let result = restore(&mut restoring, &pools, &snapshot);
        let unused = restoring.made.into_iter().filter(ItemRef::is_alive);
        unused
            .filter(|it| it.node().get_parent().is_none())
            .for_each(|it| it.node().free());
        this.bind_mut().problem = result.clone().err().unwrap_or_default();
        result.is_ok()
    }

    /// Why the last [method restore] failed, or an empty String.
    #[func]
    fn get_problem(&self) -> GString {
        plain_data::text(&self.problem)
    }

    fn properties(&self) -> Vec<String> {
        self.item_properties
            .as_slice()
            .iter()
            .map(String::from)
            .collect()
    }
}

fn as_pools(nodes: &Array<Option<Gd<Control>>>) -> Result<Vec<PoolRef>, String> {
    let mut pools: Vec<PoolRef> = Vec::new();
    for (index, node) in nodes.clone().upcast_any_array().iter_shared().enumerate() {
        let pool = node
            .try_to::<Gd<Node>>()
            .ok()
            .as_ref()
            .and_then(PoolRef::of);
        let pool = pool.ok_or(format!(
            "pools[{index}] is not a {PREFIX}Pool, a {PREFIX}Hand, a {PREFIX}Pile or a {PREFIX}Grid"
        ))?;
        let overlaps = |other: &PoolRef| {
            let (a, b) = (pool.node(), other.node());
            let is_on_item = |outer: &PoolRef, inner| {
                outer
                    .items()
                    .iter()
                    .any(|it| it.node().is_ancestor_of(inner))
            };
            a == b
                || (a.is_ancestor_of(&b) && is_on_item(&pool, &b))
                || (b.is_ancestor_of(&a) && is_on_item(other, &a))
        };
        if pools.iter().any(overlaps) {
            return Err(format!(
                "{} is there twice, or lies on an item of another",
                pool.describe()
            ));
        }
        pools.push(pool);
    }
    Ok(pools)
}

fn restore(
    restoring: &mut Restoring,
    pools: &Array<Option<Gd<Control>>>,
    snapshot: &VarDictionary,
) -> Result<(), String> {
    let pools = as_pools(pools)?;
    let table = FORMAT.read::<Table>("snapshot", snapshot)?;
    if table.pools.len() != pools.len() {
        return Err(format!(
            "it is of {} pools, not {}",
            table.pools.len(),
            pools.len()
        ));
    }
    pools.iter().for_each(|pool| restoring.take_stock(pool));
    let casts =
        (table.pools.iter().zip(&pools)).map(|(entries, pool)| restoring.cast(entries, Some(pool)));
    let casts = casts.collect::<Result<Vec<_>, _>>()?;
    if !pools.iter().all(PoolRef::is_alive) {
        return Err("a pool was freed meanwhile".to_owned());
    }
    let is_done = signal_queue::change(|| {
        let left_over = restoring.spare.values().flatten().chain(&restoring.doomed);
        let left_over: Vec<_> = left_over.filter(|it| it.is_alive()).cloned().collect();
        // First off the table, since one of them may carry an item that is still wanted.
        for item in &left_over {
            PoolRef::holding(item).map(|pool| pool.remove(item));
        }
        casts
            .iter()
            .zip(&pools)
            .for_each(|(casts, pool)| restoring.place(casts, pool));
        (left_over.iter().filter(|it| it.is_alive())).for_each(|it| it.node().queue_free());
        true
    });
    is_done
        .then_some(())
        .ok_or("the pools' signals are in a loop".to_owned())
}
