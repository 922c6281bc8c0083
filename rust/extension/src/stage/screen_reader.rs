//! The roles and actions of items and pools for screen readers.

use baize_table::{Event, Thing};
use godot::classes::display_server::{AccessibilityAction, AccessibilityFlags, AccessibilityRole};
use godot::classes::{Control, DisplayServer};
use godot::prelude::*;

use super::Stage;
use super::scene::{control_of, item_id, pool_id};
use crate::item::ItemRef;
use crate::pool::PoolRef;

/// Both run after the control has described itself, and before any of that is published.
pub fn describe_item(item: &ItemRef) {
    let thing = Thing::Item(item_id(item));
    if item.animator().is_some()
        && let Some(element) = describe(&item.node(), AccessibilityRole::BUTTON, thing)
    {
        let (mut server, locked) = (DisplayServer::singleton(), !item.is_enabled());
        server.accessibility_update_set_flag(element, AccessibilityFlags::DISABLED, locked);
        server.accessibility_update_set_list_item_selected(element, item.is_selected());
        item.hide_secrets(element);
    }
    item.update_accessible_name();
}

pub fn describe_pool(pool: &PoolRef) {
    let (node, thing) = (pool.node(), Thing::Pool(pool_id(pool)));
    if pool.animator().is_some()
        && let Some(element) = describe(&node, AccessibilityRole::LIST, thing)
        && node.get_accessibility_name().is_empty()
    {
        // One that a script made has a name such as "@Pile@7".
        let name = Some(node.get_name().to_string()).filter(|name| !name.starts_with('@'));
        let name = name.map_or_else(|| node.get_class(), |it| GString::from(&it).capitalize());
        DisplayServer::singleton()
            .accessibility_update_set_name(element, &node.tr(&StringName::from(&name)));
    }
}

fn describe(node: &Gd<Control>, role: AccessibilityRole, thing: Thing) -> Option<Rid> {
    let element = Some(node.get_accessibility_element()).filter(|it| it.is_valid())?;
    let click = Callable::from_fn("click", move |_| {
        if let Some(stage) = control_of(thing).as_ref().and_then(Stage::of) {
            stage.input(Event::Activated(thing));
        }
    });
    let mut server = DisplayServer::singleton();
    server.accessibility_update_set_role(element, role);
    server.accessibility_update_add_action(element, AccessibilityAction::CLICK, &click);
    Some(element)
}
