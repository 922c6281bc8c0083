//! Hears SIGTERM and SIGINT, which would otherwise end the process on the spot.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

struct Flags {
    /// Whether nobody listens, so that a signal does what it always has.
    unheard: Arc<AtomicBool>,
    asked: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let (unheard, asked) = (
        Arc::new(AtomicBool::new(true)),
        Arc::<AtomicBool>::default(),
    );
    #[cfg(not(target_family = "wasm"))]
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGINT] {
        let heard = signal_hook::flag::register_conditional_default(signal, unheard.clone())
            .and_then(|_| signal_hook::flag::register(signal, asked.clone()));
        if let Err(error) = heard {
            godot::global::godot_error!("Signal {signal} cannot be listened for: {error}.");
        }
    }
    Flags { unheard, asked }
});

/// Listens for as long as it lives.
pub struct Termination(());

impl Termination {
    pub fn listen() -> Termination {
        FLAGS.unheard.store(false, Ordering::Relaxed);
        Termination(())
    }

    pub fn is_asked(&self) -> bool {
        FLAGS.asked.load(Ordering::Relaxed)
    }
}

impl Drop for Termination {
    fn drop(&mut self) {
        FLAGS.unheard.store(true, Ordering::Relaxed);
    }
}
