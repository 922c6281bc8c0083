//! A reference to a node that may be freed at any time. Even cloning a `Gd` of a freed one panics.

use std::cell::RefCell;
use std::marker::PhantomData;

use godot::meta::GodotConvert;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use crate::script;

/// Like `Option<Gd<T>>` in the inspector and in scripts, but null once its node is freed.
pub struct Link<T>(Option<InstanceId>, PhantomData<T>);

impl<T: Inherits<Node>> Link<T> {
    pub fn to(node: &Gd<T>) -> Self {
        Self(Some(node.instance_id_unchecked()), PhantomData)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// The node, unless it has been deleted in the editor.
    pub fn in_scene(&self) -> Option<Gd<T>> {
        self.get().filter(|node| !is_deleted(node.upcast_ref()))
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }
}

/// A [`Link`] as the setting of an item or a pool.
pub struct LinkCell<T>(RefCell<Link<T>>);

impl<T: Inherits<Node>> LinkCell<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        self.0.borrow().get()
    }

    pub fn set(&self, node: Option<Gd<T>>) {
        self.0
            .replace(node.as_ref().map(Link::to).unwrap_or_default());
    }
}

impl<T> Default for LinkCell<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

/// The editor keeps a deleted node for undo, outside any scene.
pub fn is_deleted(node: &Node) -> bool {
    script::in_editor() && !node.is_inside_tree()
}

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        Self(self.0, PhantomData)
    }
}

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: Inherits<Node>> GodotConvert for Link<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Gd::<T>::godot_shape()
    }
}

impl<T: Inherits<Node>> Var for Link<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, node: Self::Via) {
        field.0 = node.map(|node| node.instance_id_unchecked());
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        field.get()
    }

    fn var_pub_set(field: &mut Self, node: Self::PubType) {
        Self::var_set(field, node);
    }
}

impl<T: Inherits<Node>> Export for Link<T> {}
