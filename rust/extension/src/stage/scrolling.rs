//! Items and pools inside a `ScrollContainer`.

use std::cell::{Cell, RefCell};

use baize_table::{Scene, item_under};
use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::{Control, ScrollContainer};
use godot::prelude::*;

use super::Stage;
use super::scene::NodeScene;
use crate::item::ItemRef;

fn containers(control: &Gd<Control>) -> impl Iterator<Item = Gd<ScrollContainer>> + use<> {
    let up = |node: &Gd<Node>| {
        node.get_parent()
            .filter(|it| it.is_dynamic_class_of::<Control>())
    };
    let parents = std::iter::successors(control.get_parent(), up);
    parents.filter_map(|parent| parent.try_cast().ok())
}

pub fn reveal(control: &Gd<Control>) {
    for mut container in containers(control).collect::<Vec<_>>() {
        if container.is_instance_valid() && control.is_instance_valid() {
            container.ensure_control_visible(control);
        }
    }
}

/// Lets a swipe that starts on an item scroll, unless it picks the item up.
#[derive(Default)]
pub struct Swipes {
    /// The items that pass the pointer's events on, until it is released.
    passing: RefCell<Vec<ItemRef>>,
    released: Cell<bool>,
}

impl Swipes {
    /// To be called as `item` gets a press, before the engine decides whether to pass that on.
    pub fn consider(&self, stage: &Stage, item: &ItemRef, at: Vec2) {
        self.tidy();
        let (scene, mut node) = (NodeScene(stage), item.node());
        if node.get_mouse_filter() == MouseFilter::STOP
            && containers(&node).next().is_some()
            && !item_under(&scene, at).is_some_and(|meant| scene.can_take(meant))
            && item.is_alive()
        {
            node.set_mouse_filter(MouseFilter::PASS);
            self.passing.borrow_mut().push(item.clone());
        }
    }

    /// The release has yet to be passed on, so the items are put right at the next frame or press.
    pub fn release(&self) {
        self.released.set(true);
    }

    pub fn tidy(&self) {
        if self.released.take() {
            let items = self.passing.take().into_iter().filter(ItemRef::is_alive);
            items.for_each(|item| item.node().set_mouse_filter(MouseFilter::STOP));
        }
    }
}
