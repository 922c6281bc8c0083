//! `Pool`, `Hand`, `Pile` and `Grid`: places that hold items.

mod adoption;
mod arrangement;
mod attachments;
mod changes;
mod children;
mod class;
mod dealing;
mod editor;
mod fittings;
mod grid;
mod hand;
mod hover;
mod layout;
mod lifecycle;
mod pile;
mod row;
mod rules;
mod selection;
mod shape;
mod sizing;
mod transfer;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use baize_table::Contents;
use godot::classes::{BaseButton, Control, RandomNumberGenerator};
use godot::prelude::*;

use self::arrangement::Arrangement;
pub use self::changes::{Listener, PoolChange, listen, revision, stop_listening};
use self::children::Children;
use self::fittings::Fittings;
pub use self::fittings::new_button;
pub use self::grid::Grid;
pub use self::hand::{Hand, TableSide};
use self::hover::Hover;
use self::layout::Layout;
pub use self::pile::Pile;
pub use self::row::{AttachmentStyle, Pool};
pub use self::rules::PoolRules;
use self::selection::Selection;
use self::shape::Shape;
use crate::class::Shared;
use crate::edition::PREFIX;
use crate::enums::script_enum;
use crate::item::{Animator, Holder, ItemRef, Report};
use crate::link::LinkCell;
use crate::{script, signal_queue};

script_enum! {
    Facing: None, "FACING_" {
        KEEP = 0, "Keep";
        UP = 1, "Up";
        DOWN = 2, "Down";
    }
}

/// A handle on any pool. It outlives the node: check `is_alive` after a script ran.
#[derive(Clone)]
pub struct PoolRef(Rc<PoolCore>);

#[derive(Clone, Default)]
pub struct WeakPool(Weak<PoolCore>);

pub struct PoolCore {
    node: Gd<Control>,
    alive: Cell<bool>,
    shape: Rc<dyn Shape>,
    contents: RefCell<Contents<ItemRef>>,
    layout: Layout,
    children: Children,
    hover: Hover,
    selection: Selection,
    fittings: Fittings,
    /// The item that it is a child of, while it is in the tree.
    host: Cell<Option<InstanceId>>,
    animator: Shared<Option<Rc<Animator>>>,
    game_rules: Shared<Option<Rc<dyn PoolRules>>>,
    /// What `_get_target_transform` is being asked about, if not the contents as they are.
    imagined: Shared<Option<Arrangement>>,
    /// It has been in the tree, or been given an item by a script.
    used: Cell<bool>,
    /// It has had no room for a child.
    overflowed: Cell<bool>,

    pub capacity: Cell<i64>,
    pub facing: Cell<Facing>,
    pub interactive: Cell<bool>,
    pub reorderable: Cell<bool>,
    pub accepts_drops: Cell<bool>,
    pub accepts_flings: Cell<bool>,
    pub sensor_margin: Cell<f32>,
    pub highlight_color: Cell<Color>,
    pub preview_count: Cell<i64>,
    pub accept_rule: Shared<Callable>,
    pub uniform_item_size: Cell<Vector2>,
    pub shuffle_generator: Shared<Option<Gd<RandomNumberGenerator>>>,
    pub items_draggable: Cell<bool>,
    pub hover_to_front: Cell<bool>,
    pub hover_parting: Cell<f32>,
    pub max_selected_items: Cell<i64>,
    pub selection_rise: Cell<f32>,
    pub choice_confirm_button: LinkCell<BaseButton>,
    pub item_selection_rule: Shared<Callable>,
}

impl PoolRef {
    fn new(node: Gd<Control>, shape: Rc<impl Shape + 'static>) -> Self {
        let defaults = shape.defaults();
        let pool = Self(Rc::new(PoolCore {
            node,
            alive: Cell::new(true),
            shape,
            contents: RefCell::new(defaults.slots.map_or_else(Contents::list, Contents::slots)),
            layout: Layout::default(),
            children: Children::default(),
            hover: Hover::default(),
            selection: Selection::default(),
            fittings: Fittings::default(),
            host: Cell::new(None),
            animator: Shared::default(),
            game_rules: Shared::default(),
            imagined: Shared::default(),
            used: Cell::new(false),
            overflowed: Cell::new(false),
            capacity: Cell::new(0),
            facing: Cell::new(Facing::KEEP),
            interactive: Cell::new(true),
            reorderable: Cell::new(defaults.reorderable),
            accepts_drops: Cell::new(true),
            accepts_flings: Cell::new(false),
            sensor_margin: Cell::new(0.0),
            highlight_color: Cell::new(Color::from_rgba(1.0, 0.93, 0.7, 0.8)),
            preview_count: Cell::new(defaults.previews),
            accept_rule: Shared::new(Callable::invalid()),
            uniform_item_size: Cell::default(),
            shuffle_generator: Shared::default(),
            items_draggable: Cell::new(true),
            hover_to_front: Cell::new(false),
            hover_parting: Cell::new(1.0),
            max_selected_items: Cell::new(0),
            selection_rise: Cell::new(26.0),
            choice_confirm_button: LinkCell::default(),
            item_selection_rule: Shared::new(Callable::invalid()),
        }));
        pool.set_up(defaults.size);
        pool
    }

    /// The handle of a node that is a `Pool`, a `Hand`, a `Pile` or a `Grid`.
    pub fn of<T: Inherits<Node>>(node: &Gd<T>) -> Option<Self> {
        Self::by_id(node.instance_id_unchecked())
    }

    pub fn by_id(id: InstanceId) -> Option<Self> {
        let kinds = [Pile::find, Hand::find, Grid::find, Pool::find];
        kinds
            .iter()
            .find_map(|find| find(id))
            .filter(Self::is_alive)
    }

    /// The pool that an item is in.
    pub fn holding(item: &ItemRef) -> Option<Self> {
        let holder: Rc<dyn Any> = item.holder()?;
        holder.downcast().ok().map(Self)
    }

    /// The same for an argument of `method`, with an error if it is no pool.
    pub fn argument(method: &str, node: Option<Gd<Control>>) -> Option<Self> {
        let pool = node.as_ref().and_then(Self::of);
        if pool.is_none() {
            let found = node.as_ref().map_or("null".to_owned(), script::describe);
            godot_error!(
                "{method} needs a {PREFIX}Pool, a {PREFIX}Hand, a {PREFIX}Pile or a {PREFIX}Grid, not {found}."
            );
        }
        pool
    }

    pub fn downgrade(&self) -> WeakPool {
        WeakPool(Rc::downgrade(&self.0))
    }

    pub fn is_alive(&self) -> bool {
        self.alive.get()
    }

    pub fn id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }

    /// That of its viewport, while it is in a running game's tree.
    pub fn animator(&self) -> Option<Rc<Animator>> {
        self.animator.get()
    }

    /// The node, which must be alive.
    pub fn node(&self) -> Gd<Control> {
        self.node.clone()
    }

    /// The node, or null once it is freed.
    pub fn to_variant(&self) -> Variant {
        if self.is_alive() {
            self.node.to_variant()
        } else {
            Variant::nil()
        }
    }

    pub fn describe(&self) -> String {
        script::describe(&self.node)
    }

    /// Queues one of the node's signals; see [`signal_queue::change`].
    pub fn post(&self, signal: &'static str, arguments: &[Variant]) {
        signal_queue::post(&self.node, signal, arguments);
    }

    pub fn count(&self) -> usize {
        self.contents.borrow().len()
    }

    /// From the bottom to the top, or in slot order.
    pub fn items(&self) -> Vec<ItemRef> {
        self.contents
            .borrow()
            .iter()
            .map(|(_, item)| item.clone())
            .collect()
    }

    pub fn item(&self, index: usize) -> Option<ItemRef> {
        self.contents.borrow().get(index).cloned()
    }

    pub fn top(&self) -> Option<ItemRef> {
        self.contents
            .borrow()
            .iter()
            .next_back()
            .map(|(_, item)| item.clone())
    }

    pub fn holds(&self, item: &ItemRef) -> bool {
        Self::holding(item).as_ref() == Some(self)
    }

    /// Its place in the list, or its slot in a grid.
    pub fn index_of(&self, item: &ItemRef) -> Option<usize> {
        self.holds(item)
            .then(|| self.contents.borrow().position(item, item.index.get()))?
    }

    /// `None` unless it is a grid.
    pub fn slot_count(&self) -> Option<usize> {
        self.contents.borrow().slot_count()
    }

    /// `None` for a grid that grows, too.
    pub fn fixed_slot_count(&self) -> Option<usize> {
        self.slot_count().filter(|_| !self.shape.grows())
    }

    /// The most that it holds.
    fn limit(&self) -> usize {
        let capacity = usize::try_from(self.capacity.get())
            .ok()
            .filter(|&capacity| capacity > 0);
        capacity
            .into_iter()
            .chain(self.fixed_slot_count())
            .min()
            .unwrap_or(usize::MAX)
    }

    fn has_room_for(&self, items: &[ItemRef]) -> bool {
        let newcomers = items.iter().filter(|item| !self.holds(item)).count();
        newcomers == 0 || self.count() + newcomers <= self.limit()
    }
}

impl Holder for PoolCore {
    fn exists(&self) -> bool {
        self.alive.get()
    }

    fn node(&self) -> Gd<Control> {
        self.node.clone()
    }

    fn lets_players_touch(&self) -> bool {
        self.interactive.get()
    }

    fn host(&self) -> Option<ItemRef> {
        ItemRef::by_id(self.host.get()?).filter(ItemRef::is_alive)
    }

    fn hear(self: Rc<Self>, item: &ItemRef, report: Report) {
        let pool = PoolRef(self);
        match report {
            Report::SetOff => pool.expect_settling(),
            Report::PlaceNeeded => pool.lay_out_if_needed(),
            Report::Resized => {
                item.recall();
                pool.changed();
            }
            Report::Turned => changes::announce(|| {
                PoolChange::Turned(item.clone(), item.face().is_some_and(|it| !it.is_up()))
            }),
            Report::Noticed(noticed) => pool.notice(item, noticed),
            Report::Landed => pool.post("item_landed", &[item.to_variant()]),
            Report::IndexRestored => pool.restore_index(item),
        }
    }

    fn index_to_store(self: Rc<Self>, item: &ItemRef) -> Option<usize> {
        PoolRef(self).stored_index_of(item)
    }
}

impl WeakPool {
    pub fn upgrade(&self) -> Option<PoolRef> {
        self.0.upgrade().map(PoolRef).filter(PoolRef::is_alive)
    }
}

impl Deref for PoolRef {
    type Target = PoolCore;

    fn deref(&self) -> &PoolCore {
        &self.0
    }
}

impl PartialEq for PoolRef {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
