//! Notices when a face may have something else to show.
//!
//! A card's `values`, and whatever a modifier reads of the game, send no signal when they change.

use godot::classes::Control;
use godot::classes::notify::ControlNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::subject::Subject;
use crate::cards::effects::revision;
use crate::item::ItemRef;

/// The method of a watched face that brings it up to date.
pub(super) const REFRESH: &str = "_baize_refresh";
/// With no sign of a change, a face asks again once in this many frames.
const FRAMES: u32 = 12;

/// What is cheap to compare in every frame.
#[derive(Default, PartialEq)]
struct Signs {
    effects: u64,
    data: Option<InstanceId>,
    values: u64,
    target: Option<InstanceId>,
    is_studied: bool,
}

#[derive(Default)]
pub(super) struct Watch {
    is_stale: bool,
    card: Option<InstanceId>,
    heard: Heard,
    seen: Signs,
    frames: u32,
}

/// The resource whose `changed` refreshes a face.
#[derive(Default)]
pub(super) struct Heard(Option<Gd<Resource>>);

impl Heard {
    pub fn follow(&mut self, data: Option<&Gd<Resource>>, refresh: &Callable) {
        if self.0.as_ref() == data {
            return;
        }
        if let Some(mut old) = std::mem::replace(&mut self.0, data.cloned()) {
            old.disconnect("changed", refresh);
        }
        if let Some(data) = &mut self.0 {
            // Another thread may be what changes it.
            data.connect_flags("changed", refresh, ConnectFlags::DEFERRED);
        }
    }
}

impl Watch {
    /// Says whether [`REFRESH`] is now to be deferred.
    pub fn notified(&mut self, what: i32) -> bool {
        use ControlNotification as N;
        let is_due = match N::from(what) {
            N::PROCESS => {
                self.frames += 1;
                self.frames.is_multiple_of(FRAMES)
                    || self.seen.is_studied
                    || self.signs() != self.seen
            }
            N::ENTER_TREE | N::VISIBILITY_CHANGED | N::RESIZED => true,
            N::THEME_CHANGED | N::TRANSLATION_CHANGED => true,
            _ => false,
        };
        is_due && self.goes_stale()
    }

    /// The same after a change of a setting.
    pub fn goes_stale(&mut self) -> bool {
        !std::mem::replace(&mut self.is_stale, true)
    }

    fn signs(&self) -> Signs {
        let item = self.card.and_then(ItemRef::by_id);
        let face = item.as_ref().and_then(ItemRef::face);
        Signs {
            effects: revision(),
            data: face.and_then(|face| Some(face.data.get()?.instance_id())),
            values: (face.and_then(|face| face.values())).map_or(0, |values| digest(&values)),
            target: item.as_ref().and_then(ItemRef::aimed_at),
            is_studied: item.as_ref().is_some_and(ItemRef::is_studied),
        }
    }

    /// A face is being refreshed. With no subject, it is out of sight.
    pub fn renew(&mut self, face: &Gd<Control>, subject: Option<&Subject>) {
        let card = subject.and_then(|it| it.item.as_ref()).map(ItemRef::id);
        if std::mem::replace(&mut self.card, card) != card {
            // So that a table's faces do not all ask in one frame.
            self.frames = (face.instance_id().to_i64() as u32).wrapping_mul(7) % FRAMES;
        }
        self.frames %= FRAMES;
        let data = subject.and_then(|it| it.data.as_ref());
        self.heard.follow(data, &face.callable(REFRESH));
        self.seen = self.signs();
        self.is_stale = false;
    }
}

/// A face shows no array or dictionary, and the engine's hash of one may never end on a cycle.
fn digest(values: &VarDictionary) -> u64 {
    let is_flat =
        |it: &Variant| !matches!(it.get_type(), VariantType::ARRAY | VariantType::DICTIONARY);
    let parts = values
        .iter_shared()
        .flat_map(<[Variant; 2]>::from)
        .filter(is_flat);
    parts.fold(0, |all, part| {
        all.wrapping_mul(31) ^ u64::from(part.hash_u32())
    })
}

/// What a face is to show, unless it is out of sight. It is watched only while it is not.
pub(super) fn look(
    face: &mut Gd<Control>,
    data: Option<Gd<Resource>>,
    is_modified: bool,
) -> Option<Subject> {
    let is_seen = face.is_visible_in_tree();
    let is_processed = is_seen || face.has_method("_process");
    face.set_process(is_processed);
    is_seen.then(|| Subject::of(face, data, is_modified))
}
