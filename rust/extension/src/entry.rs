//! The library's entry point, and its only unsafe code. It stands between gdext and the engine's C
//! interface, for four things that gdext offers no way to do.
//!
//! Every method and property accessor is registered behind the [`guard`], which makes all the
//! decisions. This file only carries values to it and back.
//!
//! Godot sends the notifications of items and pools straight to their handles. gdext's
//! `on_notification` binds the object for each one, and a reparented control gets over a dozen; see
//! [`crate::registry`]. This also answers for the virtual methods that items lack, which the engine
//! asks each new node about.
//!
//! In the prefixed edition, the help that gdext gives the editor gets that edition's class names.
//!
//! gdext looks up the engine's methods at start-up, and panics if one is missing. It is given a
//! placeholder for those of a class that this engine was built without.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::panic::AssertUnwindSafe;
use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use godot::classes::notify::ControlNotification;
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::obj::cap::ImplementsGodotVirtual;
use godot::prelude::*;
use godot::private::{Storage, as_storage, callbacks, handle_panic, virtuals};
use godot::register::info::PropertyHint;
use godot::sys::{self, GodotFfi};

use crate::guard::{self, Declared, Element, Instance, Nested, Verdict};
use crate::item::{Card, Item};
use crate::pool::{Grid, Hand, Pile, Pool};

// The engine's functions that are hooked, as gdext names them at `api-4-5`.
const REGISTER_CLASS: &CStr = c"classdb_register_extension_class4";
const REGISTER_METHOD: &CStr = c"classdb_register_extension_class_method";
const REGISTER_PROPERTY: &CStr = c"classdb_register_extension_class_property";
const SET_INSTANCE: &CStr = c"object_set_instance";
const LOAD_HELP: &CStr = c"editor_help_load_xml_from_utf8_chars_and_len";
const FIND_METHOD: &CStr = c"classdb_get_method_bind";

type RegisterClass = sys::GDExtensionInterfaceClassdbRegisterExtensionClass4;
type RegisterMethod = sys::GDExtensionInterfaceClassdbRegisterExtensionClassMethod;
type RegisterProperty = sys::GDExtensionInterfaceClassdbRegisterExtensionClassProperty;
type SetInstance = sys::GDExtensionInterfaceObjectSetInstance;
type LoadHelp = sys::GDExtensionInterfaceEditorHelpLoadXmlFromUtf8CharsAndLen;
type FindMethod = sys::GDExtensionInterfaceClassdbGetMethodBind;
type AnyFunction = unsafe extern "C" fn();

static ENGINE: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();
static ENGINE_SET_INSTANCE: OnceLock<SetInstance> = OnceLock::new();
/// The hooks that have run.
static HOOKED: Mutex<Vec<&CStr>> = Mutex::new(Vec::new());
static METHODS: Mutex<Vec<&Guarded>> = Mutex::new(Vec::new());

/// A method, with gdext's two ways into it.
struct Guarded {
    method: guard::Method,
    call: sys::GDExtensionClassMethodCall,
    ptrcall: sys::GDExtensionClassMethodPtrCall,
}

struct Baize;

// SAFETY: this is the library's only `ExtensionLibrary`. Godot reaches it through `baize_init`.
#[gdextension(entry_symbol = baize_gdext_entry)]
unsafe impl ExtensionLibrary for Baize {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            check_hooks();
        }
        crate::start(stage);
    }

    fn on_stage_deinit(stage: InitStage) {
        crate::stop(stage);
    }
}

/// A class that hears of notifications while it is not bound.
pub trait Notified: GodotClass + Bounds<Declarer = DeclUser> {
    fn heeds(what: ControlNotification) -> bool;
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
    // macOS starts a library again without having unloaded it.
    lock(&METHODS).clear();
    // SAFETY: the engine's arguments are passed on, and `look_up` answers as the engine would.
    unsafe { baize_gdext_entry(Some(look_up), library, initialization) }
}

fn engine_function(name: &CStr) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: this is the engine's own function, given a C string.
    unsafe { (*ENGINE.get()?)?(name.as_ptr()) }
}

unsafe extern "C" fn look_up(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: gdext passes a C string.
    let name = unsafe { CStr::from_ptr(name) };
    let own = engine_function(name)?;
    // SAFETY: each function has the type that goes with its name, which gdext casts it back to.
    Some(unsafe {
        if name == REGISTER_CLASS {
            transmute::<RegisterClass, AnyFunction>(register_class)
        } else if name == REGISTER_METHOD {
            transmute::<RegisterMethod, AnyFunction>(register_method)
        } else if name == REGISTER_PROPERTY {
            transmute::<RegisterProperty, AnyFunction>(register_property)
        } else if name == SET_INSTANCE {
            ENGINE_SET_INSTANCE.get_or_init(|| transmute::<AnyFunction, SetInstance>(own));
            transmute::<SetInstance, AnyFunction>(set_instance)
        } else if name == FIND_METHOD {
            transmute::<FindMethod, AnyFunction>(find_method)
        } else if name == LOAD_HELP && crate::edition::IS_PREFIXED {
            transmute::<LoadHelp, AnyFunction>(load_help)
        } else {
            own
        }
    })
}

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The engine's function that a running hook stands in for.
fn hooked(name: &'static CStr) -> sys::GDExtensionInterfaceFunctionPtr {
    let mut hooked = lock(&HOOKED);
    if !hooked.contains(&name) {
        hooked.push(name);
    }
    engine_function(name)
}

/// Another version or API level of gdext may call other functions, and nothing else would show it.
fn check_hooks() {
    let mut hooked = lock(&HOOKED).clone();
    hooked.extend(ENGINE_SET_INSTANCE.get().map(|_| SET_INSTANCE));
    for name in [
        REGISTER_CLASS,
        REGISTER_METHOD,
        REGISTER_PROPERTY,
        SET_INSTANCE,
        FIND_METHOD,
    ] {
        if !hooked.contains(&name) {
            godot_error!(
                "This build of Baize will not work: gdext did not call {name:?}. Build it with the \
                 pinned gdext and API level, or hook that function's successor in entry.rs."
            );
        }
    }
}

unsafe extern "C" fn find_method(
    class: sys::GDExtensionConstStringNamePtr,
    method: sys::GDExtensionConstStringNamePtr,
    hash: sys::GDExtensionInt,
) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: the arguments are passed on, to a function of the type that goes with its name. The
    // placeholder is never called: there is no object of its class, and `cargo xtask bindings`
    // keeps no static method of a class that an engine may lack.
    unsafe {
        match hooked(FIND_METHOD) {
            Some(find) if !sys::interface_fn!(classdb_get_class_tag)(class).is_null() => {
                transmute::<AnyFunction, FindMethod>(find)(class, method, hash)
            }
            _ => std::ptr::dangling(),
        }
    }
}

unsafe extern "C" fn load_help(xml: *const c_char, length: sys::GDExtensionInt) {
    // SAFETY: gdext passes so many bytes. The engine copies them, and its function has the type
    // that goes with the name.
    unsafe {
        let xml = std::slice::from_raw_parts(xml.cast(), length as usize);
        let xml = baize_editions::prefix_help(&String::from_utf8_lossy(xml));
        if let Some(load) = engine_function(LOAD_HELP) {
            transmute::<AnyFunction, LoadHelp>(load)(xml.as_ptr().cast(), xml.len() as i64);
        }
    }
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
        // gdext has no use for the class's data.
        if let Some(free) = info.free_instance_func.replace(free_instance) {
            info.class_userdata = free as *mut c_void;
        }
        if let Some(register) = hooked(REGISTER_CLASS) {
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
    if !T::heeds(what.into()) {
        return;
    }
    // SAFETY: the engine passes the live instance of a `T`, which is not touched again.
    let id = unsafe {
        let object = as_storage::<T>(instance).base().obj_sys();
        sys::interface_fn!(object_get_instance_id)(object)
    };
    if let Some(node) = InstanceId::try_from_i64(id as i64) {
        let _nested = Nested::enter();
        let context = || format!("{}: notification {what}", T::class_id());
        _ = handle_panic(context, AssertUnwindSafe(|| T::notified(node, what.into())));
    }
}

unsafe extern "C" fn set_instance(
    object: sys::GDExtensionObjectPtr,
    class: sys::GDExtensionConstStringNamePtr,
    instance: sys::GDExtensionClassInstancePtr,
) {
    // SAFETY: gdext passes a live object, and its arguments are passed on.
    let id = unsafe {
        if let Some(set) = ENGINE_SET_INSTANCE.get() {
            set(object, class, instance);
        }
        sys::interface_fn!(object_get_instance_id)(object)
    };
    if let Some(id) = InstanceId::try_from_i64(id as i64) {
        guard::note_instance(Instance(instance.addr()), id);
    }
}

unsafe extern "C" fn free_instance(free: *mut c_void, instance: sys::GDExtensionClassInstancePtr) {
    guard::forget_instance(Instance(instance.addr()));
    // SAFETY: `register_class` made gdext's own callback the class's data.
    unsafe {
        if let Some(free) = transmute::<*mut c_void, sys::GDExtensionClassFreeInstance>(free) {
            free(null_mut(), instance);
        }
    }
}

/// # Safety
/// `name` must point at a `StringName`.
unsafe fn text(name: sys::GDExtensionConstStringNamePtr) -> String {
    unsafe { StringName::new_from_sys(name.cast()) }.to_string()
}

/// # Safety
/// The names in `info` must be valid.
unsafe fn declared(
    info: &sys::GDExtensionPropertyInfo,
    metadata: sys::GDExtensionClassMethodArgumentMetadata,
) -> Declared {
    let narrow = [
        sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_INT32,
        sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_REAL_IS_FLOAT,
    ];
    unsafe {
        Declared {
            name: text(info.name),
            kind: VariantType::from_sys(info.type_),
            class: text(info.class_name),
            hint: PropertyHint::try_from_ord(info.hint as i32).unwrap_or(PropertyHint::NONE),
            hint_text: GString::new_from_sys(info.hint_string.cast()).to_string(),
            is_narrow: narrow.contains(&metadata),
        }
    }
}

unsafe extern "C" fn register_method(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassMethodInfo,
) {
    // SAFETY: as for `register_class`. The two lists have `argument_count` entries, and the method's
    // data, for which gdext has no use, is never freed.
    unsafe {
        let mut info = *info;
        let arguments: Vec<_> = (0..info.argument_count as usize)
            .map(|at| {
                declared(
                    &*info.arguments_info.add(at),
                    *info.arguments_metadata.add(at),
                )
            })
            .collect();
        let result = (info.has_return_value != 0)
            .then(|| declared(&*info.return_value_info, info.return_value_metadata));
        let guarded: &Guarded = Box::leak(Box::new(Guarded {
            method: guard::Method::new(text(class), text(info.name), &arguments, result),
            call: info.call_func.replace(call),
            ptrcall: info.ptrcall_func.replace(ptrcall),
        }));
        lock(&METHODS).push(guarded);
        info.method_userdata = std::ptr::from_ref(guarded).cast_mut().cast();
        if let Some(register) = hooked(REGISTER_METHOD) {
            transmute::<AnyFunction, RegisterMethod>(register)(library, class, &info);
        }
    }
}

unsafe extern "C" fn register_property(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionPropertyInfo,
    setter: sys::GDExtensionConstStringNamePtr,
    getter: sys::GDExtensionConstStringNamePtr,
) {
    // SAFETY: as for `register_class`.
    unsafe {
        let property = declared(&*info, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
        let (owner, accessors) = (text(class), [text(setter), text(getter)]);
        for Guarded { method, .. } in lock(&METHODS).iter() {
            if accessors.iter().any(|name| method.is(&owner, name)) {
                method.serve(&property);
            }
        }
        if let Some(register) = hooked(REGISTER_PROPERTY) {
            let register = transmute::<AnyFunction, RegisterProperty>(register);
            register(library, class, info, setter, getter);
        }
    }
}

/// The guard's verdict. A panic must not unwind into the engine.
fn judge<'a>(
    guarded: &Guarded,
    nested: &Nested,
    instance: sys::GDExtensionClassInstancePtr,
    is_typed: bool,
    argument: impl Fn(usize, VariantType) -> Option<Cow<'a, Variant>>,
) -> Verdict {
    let judge = || (guarded.method).judge(nested, Instance(instance.addr()), is_typed, argument);
    std::panic::catch_unwind(AssertUnwindSafe(judge))
        .unwrap_or_else(|_| Verdict::Refuse(Variant::nil()))
}

/// A call with Variants: from `call`, from `set`, and from a script that does not know the types.
unsafe extern "C" fn call(
    guarded: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: the data is from `register_method`. The engine passes `count` Variants, and one for
    // the result. Those that replace some of them outlive the call.
    unsafe {
        let (guarded, nested) = (&*guarded.cast::<Guarded>(), Nested::enter());
        let Some(call) = guarded.call else { return };
        let argument = |index, _| {
            (index < count as usize).then(|| Cow::Borrowed(&*(*arguments.add(index)).cast()))
        };
        match judge(guarded, &nested, instance, false, argument) {
            Verdict::Call(replaced) if replaced.is_empty() => {
                call(null_mut(), instance, arguments, count, result, error);
            }
            Verdict::Call(replaced) => {
                let mut arguments = std::slice::from_raw_parts(arguments, count as usize).to_vec();
                for (index, value) in &replaced {
                    arguments[*index] = value.sys().cast();
                }
                call(
                    null_mut(),
                    instance,
                    arguments.as_ptr(),
                    count,
                    result,
                    error,
                );
            }
            Verdict::Refuse(value) => {
                *result.cast::<Variant>() = value;
                (*error).error = sys::GDEXTENSION_CALL_OK;
            }
        }
    }
}

/// A call with bare values of the declared types, which typed GDScript makes.
unsafe extern "C" fn ptrcall(
    guarded: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the data is from `register_method`. The engine passes every argument, and a place for
    // the result, as declared. The containers that replace some of them outlive the call.
    unsafe {
        let (guarded, nested) = (&*guarded.cast::<Guarded>(), Nested::enter());
        let Some(ptrcall) = guarded.ptrcall else {
            return;
        };
        let argument = |index, kind| to_variant(*arguments.add(index), kind);
        match judge(guarded, &nested, instance, true, argument) {
            Verdict::Call(replaced) if replaced.is_empty() => {
                ptrcall(null_mut(), instance, arguments, result);
            }
            Verdict::Call(replaced) => {
                let count = guarded.method.argument_count();
                let mut arguments = std::slice::from_raw_parts(arguments, count).to_vec();
                for (index, value) in &replaced {
                    let inner = sys::interface_fn!(variant_get_ptr_internal_getter);
                    if let Some(inner) = inner(value.get_type().sys()) {
                        arguments[*index] = inner(value.sys().cast_mut().cast()).cast();
                    }
                }
                ptrcall(null_mut(), instance, arguments.as_ptr(), result);
            }
            Verdict::Refuse(value) => put(&value, result),
        }
    }
}

/// # Safety
/// `value` must be an argument of `ptrcall` that is declared as `kind`.
unsafe fn to_variant<'a>(
    value: sys::GDExtensionConstTypePtr,
    kind: VariantType,
) -> Option<Cow<'a, Variant>> {
    /// A Variant holds its type, an object's id and then the object's address, 8 bytes apart.
    const ADDRESS_OFFSET: usize = 16;
    unsafe {
        match kind {
            _ if value.is_null() => None,
            VariantType::NIL => Some(Cow::Borrowed(&*value.cast())),
            // The address of a freed object tells nothing, and another object may have it by now.
            // But GDScript points into the Variant that holds it, which also has its id. Only
            // another extension passes a bare address, and then no Variant's type lies before it.
            VariantType::OBJECT => {
                let holder = value.cast::<u8>().wrapping_sub(ADDRESS_OFFSET);
                let found = holder.cast::<sys::GDExtensionVariantType>().read_volatile();
                (found == kind.sys()).then(|| Cow::Borrowed(&*holder.cast()))
            }
            _ => {
                let convert = sys::interface_fn!(get_variant_from_type_constructor)(kind.sys())?;
                let convert = |variant: sys::GDExtensionUninitializedTypePtr| {
                    convert(variant.cast(), value.cast_mut());
                };
                Some(Cow::Owned(Variant::new_with_uninit(convert)))
            }
        }
    }
}

/// Gives the result of a refused `ptrcall`. The engine has made strings, packed arrays and objects
/// empty already, but not numbers, and its containers have no element type.
///
/// # Safety
/// `result` must be null, or the place for a result of the type of `value`.
unsafe fn put(value: &Variant, result: sys::GDExtensionTypePtr) {
    use VariantType as T;
    let how = sys::PtrcallType::Standard;
    unsafe {
        match value.get_type() {
            _ if result.is_null() => {}
            T::ARRAY => value.to::<AnyArray>().move_return_ptr(result, how),
            T::DICTIONARY => value.to::<AnyDictionary>().move_return_ptr(result, how),
            T::SIGNAL => value.to::<Signal>().move_return_ptr(result, how),
            kind @ (T::BOOL | T::INT | T::FLOAT | T::VECTOR2 | T::RECT2 | T::COLOR) => {
                if let Some(put) = sys::interface_fn!(get_variant_to_type_constructor)(kind.sys()) {
                    put(result.cast(), value.sys().cast_mut().cast());
                }
            }
            _ => {}
        }
    }
}

/// An empty Array of a type that is known only at run time.
pub fn new_array(element: &Element) -> Variant {
    let (mut array, no_script) = (VarArray::new(), Variant::nil());
    let class = StringName::from(&element.class);
    // SAFETY: the array is new and empty, and leaves as a Variant.
    unsafe {
        let set_type = sys::interface_fn!(array_set_typed);
        let script = no_script.sys().cast();
        set_type(
            array.sys_mut(),
            element.kind.sys(),
            class.sys().cast(),
            script,
        );
    }
    array.to_variant()
}

/// The same for a Dictionary.
pub fn new_dictionary(key: &Element, value: &Element) -> Variant {
    let (mut dictionary, no_script) = (VarDictionary::new(), Variant::nil());
    let classes = [key, value].map(|element| StringName::from(&element.class));
    // SAFETY: the dictionary is new and empty, and leaves as a Variant.
    unsafe {
        sys::interface_fn!(dictionary_set_typed)(
            dictionary.sys_mut(),
            key.kind.sys(),
            classes[0].sys().cast(),
            no_script.sys().cast(),
            value.kind.sys(),
            classes[1].sys().cast(),
            no_script.sys().cast(),
        );
    }
    dictionary.to_variant()
}
