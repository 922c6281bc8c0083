//! Keeps the text of an enlarged item sharp.
//!
//! The engine draws glyphs for the viewport's scale, whatever a control's own. So while an item is
//! enlarged, its controls get copies of their fonts that are drawn finer, with the same metrics.

use std::cell::RefCell;

use godot::classes::text_server::FontAntialiasing;
use godot::classes::{Button, Control, Font, Label, LabelSettings, LineEdit, RichTextLabel};
use godot::prelude::*;

use super::ItemRef;

/// Less than this is not seen to blur.
const NOTICEABLE: f32 = 1.1;
const FINEST: f32 = 8.0;
/// So many copies are kept, each with its glyphs.
const KEPT: usize = 24;
const RICH_FONTS: [&str; 5] = [
    "normal_font",
    "bold_font",
    "italics_font",
    "bold_italics_font",
    "mono_font",
];

pub(super) struct SharpText {
    oversampling: f32,
    swaps: Vec<Swap>,
}

/// A property that has been given a stand-in.
struct Swap {
    control: InstanceId,
    property: StringName,
    theirs: Variant,
    ours: Variant,
    /// What the stand-in for a label's settings held at first.
    settings: Option<Gd<LabelSettings>>,
}

impl Swap {
    /// Hands on what a script has set in the stand-in for a label's settings.
    fn keep_edits(&self) -> Option<()> {
        let (first, ours) = (
            self.settings.as_ref()?,
            self.ours.try_to::<Gd<Object>>().ok()?,
        );
        let mut theirs = self.theirs.try_to::<Gd<Object>>().ok()?;
        for property in ours.get_property_list().iter_shared() {
            let name = StringName::from(&property.get("name")?.stringify());
            if ours.get(&name) != first.get(&name) {
                theirs.set(&name, &ours.get(&name));
            }
        }
        Some(())
    }
}

/// A font, how finely it is to be drawn, and the copy that is.
type FineFont = (InstanceId, f32, Option<Gd<Font>>);

thread_local! {
    static FONTS: RefCell<Vec<FineFont>> = RefCell::default();
}

pub(super) fn release_fonts() {
    FONTS.take();
}

/// `None` for a font that cannot blur, or is meant to be blocky.
fn finer(font: &Gd<Font>, oversampling: f32) -> Option<Gd<Font>> {
    let key = (font.instance_id(), oversampling);
    let known = FONTS.with_borrow(|all| all.iter().find(|it| (it.0, it.1) == key).cloned());
    if let Some((.., fine)) = known {
        return fine;
    }
    let fine = if font.is_class("FontVariation") {
        let base = font.get("base_font").try_to::<Gd<Font>>().ok();
        let base = base.or_else(|| godot::classes::ThemeDb::singleton().get_fallback_font());
        let base = base.filter(|base| base != font);
        (base.and_then(|base| finer(&base, oversampling)))
            .map(|base| copy_with(font, "base_font", &base.to_variant()))
    } else {
        let is_smooth = font.get("antialiasing") != FontAntialiasing::NONE.to_variant();
        let is_scalable = !font.get("fixed_size").booleanize();
        let is_field = font.get("multichannel_signed_distance_field").booleanize();
        (is_smooth && is_scalable && !is_field)
            .then(|| copy_with(font, "oversampling", &oversampling.to_variant()))
    };
    FONTS.with_borrow_mut(|all| {
        all.insert(0, (key.0, key.1, fine.clone()));
        all.truncate(KEPT);
    });
    fine
}

fn copy_with<T: Inherits<Resource>>(original: &Gd<T>, property: &str, value: &Variant) -> Gd<T> {
    let mut copy = original.duplicate_resource();
    copy.upcast_mut::<Resource>().set(property, value);
    copy
}

/// The stand-ins for a control's fonts, by property.
fn stand_ins(control: &Gd<Control>, oversampling: f32) -> Vec<(StringName, Variant)> {
    let settings =
        (control.clone().try_cast::<Label>().ok()).and_then(|it| it.get_label_settings());
    if let Some((font, settings)) = settings.and_then(|it| it.get_font().zip(Some(it))) {
        let fine =
            finer(&font, oversampling).map(|it| copy_with(&settings, "font", &it.to_variant()));
        return Vec::from_iter(fine.map(|it| ("label_settings".into(), it.to_variant())));
    }
    let names: &[&str] = match_class! { control.clone(),
        _ @ RichTextLabel => &RICH_FONTS,
        _ @ Label => &["font"],
        _ @ Button => &["font"],
        _ @ LineEdit => &["font"],
        _ => &[],
    };
    let stand_in = |&name: &&str| {
        let fine = finer(&control.get_theme_font(name)?, oversampling)?;
        Some((
            (&format!("theme_override_fonts/{name}")).into(),
            fine.to_variant(),
        ))
    };
    names.iter().filter_map(stand_in).collect()
}

impl SharpText {
    fn of(item: &Gd<Control>, oversampling: f32) -> Self {
        let (mut nodes, mut swaps) = (vec![item.clone().upcast::<Node>()], Vec::new());
        while let Some(node) = nodes.pop() {
            nodes.extend(
                node.get_children_ex()
                    .include_internal(true)
                    .done()
                    .iter_shared(),
            );
            let Ok(control) = node.try_cast::<Control>() else {
                continue;
            };
            let swap = |(property, ours): (StringName, Variant)| Swap {
                settings: (ours.try_to::<Gd<LabelSettings>>().ok())
                    .map(|it| it.duplicate_resource()),
                control: control.instance_id(),
                theirs: control.get(&property),
                property,
                ours,
            };
            swaps.extend(stand_ins(&control, oversampling).into_iter().map(swap));
        }
        let sharp = Self {
            oversampling,
            swaps,
        };
        sharp.swap(|swap| (&swap.theirs, &swap.ours));
        sharp
    }

    /// Leaves alone what a script has set in the meantime.
    fn swap(&self, way: fn(&Swap) -> (&Variant, &Variant)) {
        for swap in &self.swaps {
            let (from, to) = way(swap);
            if let Ok(mut control) = Gd::<Control>::try_from_instance_id(swap.control)
                && control.get(&swap.property) == *from
            {
                control.set(&swap.property, to);
            }
        }
    }
}

impl ItemRef {
    /// This may run a script.
    pub(super) fn sharpen_text(&self) {
        let enlargement = self.enlargement();
        // A host sees to all that lies on it.
        let wanted = (enlargement > NOTICEABLE && self.has_children() && self.host().is_none())
            .then(|| {
                let usual = self.node.get_viewport()?.get_oversampling();
                let scale = enlargement * self.parent_to_viewport().y_axis.length();
                // In quarters, so that cards of about one size share their copies.
                (scale > NOTICEABLE).then(|| ((usual * scale * 4.0).ceil() / 4.0).min(FINEST))
            });
        let (wanted, slot) = (wanted.flatten(), &self.emphasis.sharp_text);
        if slot.borrow().as_ref().map(|it| it.oversampling) != wanted {
            if let Some(old) = slot.take() {
                old.swaps.iter().for_each(|swap| _ = swap.keep_edits());
                old.swap(|swap| (&swap.ours, &swap.theirs));
            }
            let wanted = wanted.filter(|_| self.is_alive());
            slot.replace(wanted.map(|it| Box::new(SharpText::of(&self.node, it))));
        }
    }
}
