//! The library's entry point, which has Godot send the notifications of items and pools straight
//! to their handles.
//!
//! gdext's `on_notification` binds the object for each one, and a reparented control gets over a
//! dozen; see [`crate::registry`]. gdext offers no other way to hear of them, so this stands
//! between it and the engine while classes are registered, and fills in that callback. It also
//! answers for the virtual methods that items lack, which the engine asks each new node about.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::panic::AssertUnwindSafe;
use std::sync::OnceLock;

use godot::classes::notify::ControlNotification;
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::obj::cap::ImplementsGodotVirtual;
use godot::prelude::*;
use godot::private::{Storage, as_storage, callbacks, handle_panic, virtuals};
use godot::sys::{self, GodotFfi};

use crate::item::{Card, Item};
use crate::pool::{Grid, Hand, Pile, Pool};

/// What gdext registers classes with at `api-4-5`.
const REGISTER_CLASS: &CStr = c"classdb_register_extension_class4";

type RegisterClass = sys::GDExtensionInterfaceClassdbRegisterExtensionClass4;
type AnyFunction = unsafe extern "C" fn();

static ENGINE: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// A class that hears of notifications while it is not bound.
pub trait Notified: GodotClass + Bounds<Declarer = DeclUser> {
    fn notified(node: InstanceId, what: ControlNotification);
}

// SAFETY: the only default that it is given is null, which nothing can change.
unsafe impl godot::meta::GodotImmutable for crate::game::AnyValue {}

#[unsafe(no_mangle)]
unsafe extern "C" fn baize_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    ENGINE.get_or_init(|| get_proc_address);
    // SAFETY: the engine's arguments are passed on, and `look_up` answers as the engine would.
    unsafe { crate::baize_gdext_entry(Some(look_up), library, initialization) }
}

fn engine_function(name: &CStr) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: this is the engine's own function, given a C string.
    unsafe { (*ENGINE.get()?)?(name.as_ptr()) }
}

unsafe extern "C" fn look_up(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: gdext passes a C string.
    let name = unsafe { CStr::from_ptr(name) };
    if name != REGISTER_CLASS {
        return engine_function(name);
    }
    // SAFETY: gdext casts it back to the type that goes with the name.
    Some(unsafe { transmute::<RegisterClass, AnyFunction>(register_class) })
}

unsafe extern "C" fn register_class(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    parent: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassCreationInfo4,
) {
    // SAFETY: the pointers are valid for this call, and the engine copies what it keeps. Its
    // function has the type that goes with the name.
    unsafe {
        let mut info = *info;
        let name = StringName::new_from_sys(class.cast());
        info.notification_func = callback::<Item>(&name)
            .or(callback::<Card>(&name))
            .or(callback::<Pool>(&name))
            .or(callback::<Hand>(&name))
            .or(callback::<Pile>(&name))
            .or(callback::<Grid>(&name))
            .or(info.notification_func);
        info.get_virtual_func = item_virtuals::<Item>(&name)
            .or(item_virtuals::<Card>(&name))
            .or(info.get_virtual_func);
        if let Some(register) = engine_function(REGISTER_CLASS) {
            transmute::<AnyFunction, RegisterClass>(register)(library, class, parent, &info);
        }
    }
}

/// The callback of `T`, if that is the class called `name`.
fn callback<T: Notified>(name: &StringName) -> sys::GDExtensionClassNotification2 {
    is_called::<T>(name).then_some(notify::<T>)
}

fn item_virtuals<T: ImplementsGodotVirtual>(name: &StringName) -> sys::GDExtensionClassGetVirtual2 {
    is_called::<T>(name).then_some(find_item_virtual::<T>)
}

fn is_called<T: GodotClass>(name: &StringName) -> bool {
    T::class_id().to_string_name() == *name
}

/// Items have one virtual method. gdext would format each name that the engine asks about, and
/// add a `_ready` that binds the node.
unsafe extern "C" fn find_item_virtual<T: ImplementsGodotVirtual>(
    class_data: *mut c_void,
    name: sys::GDExtensionConstStringNamePtr,
    signature: u32,
) -> sys::GDExtensionClassCallVirtual {
    let (_, warnings) = virtuals::Node::get_configuration_warnings;
    // SAFETY: the engine's arguments are passed on to the callback that gdext would register.
    (signature == warnings)
        .then(|| unsafe { callbacks::get_virtual::<T>(class_data, name, signature) })?
}

unsafe extern "C" fn notify<T: Notified>(
    instance: sys::GDExtensionClassInstancePtr,
    what: i32,
    _reversed: sys::GDExtensionBool,
) {
    // SAFETY: the engine passes the live instance of a `T`, which is not touched again.
    let id = unsafe {
        let object = as_storage::<T>(instance).base().obj_sys();
        sys::interface_fn!(object_get_instance_id)(object)
    };
    if let Some(node) = InstanceId::try_from_i64(id as i64) {
        let context = || format!("{}: notification {what}", T::class_id());
        _ = handle_panic(context, AssertUnwindSafe(|| T::notified(node, what.into())));
    }
}
