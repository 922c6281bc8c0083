//! Theme items that have no entry in the default theme, so that none found means Baize's own look.

use godot::classes::{Control, Font, StyleBox, Texture2D};
use godot::prelude::*;

use crate::names;

/// Looks under a control's own type or variation, and then under the type that its kind shares.
pub struct Themed<'a>(pub &'a Gd<Control>, pub Option<&'static str>);

macro_rules! lookups {
    ($($name:ident -> $type:ty = $has:ident, $get:ident;)*) => {
        impl Themed<'_> {$(
            pub fn $name(&self, name: &'static str) -> Option<$type> {
                let name = names::name(name);
                let mut types = [Some(""), self.1].into_iter().flatten().map(names::name);
                let found = types.find(|it| self.0.$has(&name).theme_type(it).done())?;
                self.0.$get(&name).theme_type(&found).done().into()
            }
        )*}
    };
}

lookups! {
    style -> Gd<StyleBox> = has_theme_stylebox_ex, get_theme_stylebox_ex;
    icon -> Gd<Texture2D> = has_theme_icon_ex, get_theme_icon_ex;
    font -> Gd<Font> = has_theme_font_ex, get_theme_font_ex;
    color -> Color = has_theme_color_ex, get_theme_color_ex;
    constant -> i32 = has_theme_constant_ex, get_theme_constant_ex;
}
