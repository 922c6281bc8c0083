//! Hears of script errors. A GDScript function that has one just returns, as if all were well.

use std::cell::Cell;
use std::sync::Mutex;

use godot::classes::logger::ErrorType;
use godot::classes::{ILogger, Logger, Os, ScriptBacktrace};
use godot::prelude::*;

use super::call;

static WATCHER: Mutex<Option<InstanceId>> = Mutex::new(None);

thread_local! {
    static HEARD: Cell<u64> = const { Cell::new(0) };
}

/// Runs a script's code, and gives its answer unless it had a script error.
pub fn unless_script_error<R>(run: impl FnOnce() -> R) -> Option<R> {
    watch();
    let before = HEARD.get();
    let answer = run();
    (HEARD.get() == before).then_some(answer)
}

/// Stops the hook of a game whose script has an error.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Logger)]
struct BaizeScriptErrors {
    base: Base<Logger>,
}

#[godot_api]
impl ILogger for BaizeScriptErrors {
    fn log_error(
        &mut self,
        _function: GString,
        file: GString,
        line: i32,
        code: GString,
        rationale: GString,
        _editor_notify: bool,
        error_type: i32,
        _backtraces: Array<Gd<ScriptBacktrace>>,
    ) {
        if error_type == ErrorType::SCRIPT.ord() {
            HEARD.set(HEARD.get() + 1);
            let text = if rationale.is_empty() {
                code
            } else {
                rationale
            }
            .to_string();
            let text = text.trim_end_matches('.');
            call::fail(format!("it had a script error at {file}:{line}: {text}"));
        }
    }
}

/// Starts listening, unless it does already.
pub fn watch() {
    if let Ok(mut watcher) = WATCHER.lock() {
        watcher.get_or_insert_with(|| {
            // gdext panics if it first meets this class by name, as the type of an Array.
            ScriptBacktrace::class_id();
            let logger = BaizeScriptErrors::new_gd();
            Os::singleton().add_logger(&logger);
            logger.instance_id()
        });
    }
}

/// Lets go of the logger before the library is unloaded.
pub fn stop_watching() {
    let id = WATCHER.lock().ok().and_then(|mut watcher| watcher.take());
    if let Some(Ok(logger)) = id.map(Gd::<Logger>::try_from_instance_id) {
        Os::singleton().remove_logger(&logger);
    }
}
