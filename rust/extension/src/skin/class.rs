//! What scripts and the inspector see of a skin.

use std::sync::Arc;

use baize_table::deck::BACK;
use godot::classes::{DirAccess, Texture2D};
use godot::prelude::*;

use super::packing::Packed;
use super::sources::{Pictures, Sources, by_name, list_folder};
use crate::item::DEFAULT_SIZE;
use crate::plain_data;

type PicturesByFile = Dictionary<GString, Option<Gd<Texture2D>>>;

/// A deck's own art, for [member Card.deck_skin], [member Manager.deck_skin] or the addon's table.
///
/// Give it a [member picture_folder] or a [member sheet]. The inspector shows the cards that it found, and names each that is missing or doubled. The pictures may have any shape. They are packed into one texture with mipmaps when the first card is drawn, so a table of them is one draw call. A card or a suit marker with no picture is drawn from the built-in deck.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BaizeDeckSkin {
    /// The size that its cards get, unless they have been given another. With a zero in it, that follows from the pictures' shape, and with two the cards are 100 wide.
    #[export(range = (0.0, 500.0, 0.05, or_greater, hide_slider, suffix = "px"))]
    #[var(set)]
    card_size: Vector2,
    /// The back, in place of the first one in the folder or the sheet.
    #[export]
    #[var(set)]
    pub(super) back_picture: Option<Gd<Texture2D>>,

    /// A folder with a picture for each card, named like `queen_of_hearts`, `QH`, `cardHeartsQ` or `hearts_12`, and `back`, `black_joker`, `red_joker` and `marker_hearts`.
    #[export_group(name = "From a Folder")]
    #[export(dir)]
    #[var(set)]
    pub(super) picture_folder: GString,
    /// For other names, such as `set2_{suit}{rank}*`, where `*` is any text. With no `{rank}` and `{suit}`, the files that fit are sorted by name and taken in [member card_order].
    #[export]
    #[var(set)]
    pub(super) name_pattern: GString,
    /// The folder's pictures by file name. They are saved with the skin, so that an export takes them along.
    #[var(get, set, usage_flags = [STORAGE])]
    folder_pictures: PhantomVar<PicturesByFile>,

    /// One picture with all the cards in rows and columns. It is used in place of any folder.
    #[export_group(name = "From a Sheet")]
    #[export]
    #[var(set)]
    pub(super) sheet: Option<Gd<Texture2D>>,
    /// How many cards the [member sheet] has across.
    #[export(range = (1.0, 64.0, 1.0))]
    #[var(set)]
    #[init(val = 13)]
    pub(super) sheet_columns: i64,
    /// How many cards the [member sheet] has down.
    #[export(range = (1.0, 64.0, 1.0))]
    #[var(set)]
    #[init(val = 4)]
    pub(super) sheet_rows: i64,
    /// The cells from the top left. `AC-KC` or `2H-AH` is a run of one suit, `/` goes to the next row and `_` skips a cell. Any other word is one card, named as a file would be: `QH`, `back` or `red_joker`.
    #[export(multiline)]
    #[var(set)]
    #[init(val = "AC-KC / AD-KD / AH-KH / AS-KS".into())]
    pub(super) card_order: GString,
    /// Whether [member card_order] runs down each column, and not along each row.
    #[export]
    #[var(set)]
    pub(super) order_runs_down: bool,
    /// The empty border round the whole [member sheet], in its pixels.
    #[export(range = (0.0, 100.0, 1.0, or_greater, hide_slider, suffix = "px"))]
    #[var(set)]
    pub(super) sheet_margin: Vector2,
    /// The gap between the [member sheet]'s cards, in its pixels.
    #[export(range = (0.0, 100.0, 1.0, or_greater, hide_slider, suffix = "px"))]
    #[var(set)]
    pub(super) sheet_spacing: Vector2,

    /// The longest side of the texture that the cards share, from 512 to 8192. Larger pictures are shrunk to fit it.
    #[export_group(name = "Memory")]
    #[export(range = (512.0, 8192.0, 256.0, suffix = "px"))]
    #[var(set)]
    #[init(val = 3072)]
    max_atlas_size: i64,

    /// `None` until the folder has been listed.
    pictures: Option<Pictures>,
    sources: Option<Arc<Sources>>,
    packed: Option<Arc<Packed>>,
    is_stale: bool,
    /// The cards that it has warned of, as bits.
    lacked: u64,
    base: Base<Resource>,
}

/// gdext looks for accessors in a class's one primary block.
macro_rules! accessors {
    ($($set:ident($field:ident: $type:ty);)* { $($others:tt)* }) => {
        #[godot_api]
        impl BaizeDeckSkin {
            $(
                #[func]
                fn $set(&mut self, value: $type) {
                    self.$field = value;
                    self.outdate();
                }
            )*
            $($others)*
        }
    };
}

accessors! {
    set_card_size(card_size: Vector2);
    set_back_picture(back_picture: Option<Gd<Texture2D>>);
    set_name_pattern(name_pattern: GString);
    set_sheet(sheet: Option<Gd<Texture2D>>);
    set_sheet_columns(sheet_columns: i64);
    set_sheet_rows(sheet_rows: i64);
    set_card_order(card_order: GString);
    set_order_runs_down(order_runs_down: bool);
    set_sheet_margin(sheet_margin: Vector2);
    set_sheet_spacing(sheet_spacing: Vector2);
    set_max_atlas_size(max_atlas_size: i64);
    {
        #[func]
        fn set_picture_folder(&mut self, value: GString) {
            (self.picture_folder, self.pictures) = (value, None);
            self.outdate();
        }

        #[func]
        fn get_folder_pictures(&self) -> PicturesByFile {
            let (known, mut pictures) = (self.pictures.clone(), PicturesByFile::new());
            for (file, texture) in known.unwrap_or_else(|| list_folder(&self.picture_folder)) {
                pictures.set(&file, texture.as_ref());
            }
            pictures
        }

        #[func]
        fn set_folder_pictures(&mut self, value: PicturesByFile) {
            let mut pictures: Pictures = value.iter_shared().collect();
            // A text resource is saved with its keys in another order.
            pictures.sort_by(|a, b| by_name(&a.0, &b.0));
            self.pictures = Some(pictures).filter(|pictures| !pictures.is_empty());
            self.outdate();
        }
    }
}

#[godot_api(secondary)]
impl BaizeDeckSkin {
    /// Sentences that name each missing or doubled card, and whatever else is wrong. It is empty if all is well.
    #[func(gd_self)]
    fn get_problems(this: Gd<Self>) -> PackedStringArray {
        let deck = &Self::sources(&this).deck;
        let is_refused = deck.cards().all(|it| it.0 == BACK) && !deck.problems.is_empty();
        let missing = deck.missing().filter(|_| !is_refused);
        let problems = deck.problems.iter().chain(&missing);
        problems.map(|it| plain_data::text(it)).collect()
    }

    /// The size that its cards get: [member card_size], with any zero filled in.
    #[func(gd_self)]
    pub fn get_fitted_card_size(this: Gd<Self>) -> Vector2 {
        let own = Self::sources(&this).picture_size();
        let shape = own.map_or(DEFAULT_SIZE.y / DEFAULT_SIZE.x, |it| it.y / it.x);
        let Vector2 { x, y } = this.bind().card_size;
        match (x >= 1.0, y >= 1.0) {
            (true, true) => Vector2::new(x, y),
            (true, false) => Vector2::new(x, x * shape),
            (false, true) => Vector2::new(y / shape, y),
            (false, false) => Vector2::new(1.0, shape) * DEFAULT_SIZE.x,
        }
    }

    /// Lists [member picture_folder] again and packs the pictures anew, after files have changed. If that folder is gone, it follows its pictures to where they were moved. The editor does it whenever the skin is inspected.
    #[func]
    fn reload_pictures(&mut self) {
        let is_folder = |path: &GString| !path.is_empty() && DirAccess::open(path).is_some();
        if !self.picture_folder.is_empty() && !is_folder(&self.picture_folder) {
            let first = self.pictures.iter().flatten().find_map(|it| it.1.as_ref());
            let moved = first.map(|picture| picture.get_path());
            if let Some(path) = moved.filter(|path| !path.is_empty() && !path.contains("::")) {
                self.picture_folder = path.get_base_dir();
            }
        }
        if is_folder(&self.picture_folder) {
            self.pictures = None;
        }
        self.outdate();
    }
}

/// Loading a picture or reading one may run a script, so the skin is never bound meanwhile.
#[allow(
    clippy::arc_with_non_send_sync,
    reason = "the engine shares a resource between threads"
)]
impl BaizeDeckSkin {
    fn outdate(&mut self) {
        (self.sources, self.lacked) = (None, 0);
        // Until a card has been drawn or sized from it, nobody has anything to redo.
        if !std::mem::replace(&mut self.is_stale, true) && self.base().has_connections("changed") {
            self.base_mut().call_deferred("emit_changed", &[]);
        }
    }

    fn pictures(this: &Gd<Self>) -> Pictures {
        let skin = this.bind();
        let (known, folder) = (skin.pictures.clone(), skin.picture_folder.clone());
        drop(skin);
        known.unwrap_or_else(|| {
            let pictures = list_folder(&folder);
            this.clone().bind_mut().pictures = Some(pictures.clone());
            pictures
        })
    }

    fn sources(this: &Gd<Self>) -> Arc<Sources> {
        let known = this.bind().sources.clone();
        known.unwrap_or_else(|| {
            let sources = Arc::new(Sources::read(this, Self::pictures(this)));
            let mut handle = this.clone();
            let mut skin = handle.bind_mut();
            (skin.sources, skin.is_stale) = (Some(sources.clone()), false);
            sources
        })
    }

    /// The texture and the part of it that show a card. Warns once of one that it should have.
    pub fn picture(this: &Gd<Self>, card: u8) -> Option<(Gd<Texture2D>, Rect2)> {
        let (sources, mut handle) = (Self::sources(this), this.clone());
        let (known, side) = (this.bind().packed.clone(), this.bind().max_atlas_size);
        let known = known.filter(|packed| Arc::ptr_eq(&packed.sources, &sources));
        let packed = known.unwrap_or_else(|| {
            let packed = Arc::new(Packed::new(sources, side.clamp(512, 8192) as u32));
            handle.bind_mut().packed = Some(packed.clone());
            packed
        });
        let picture = packed.picture(card);
        if picture.is_none() && card < BACK && !crate::script::in_editor() {
            let mut skin = handle.bind_mut();
            if skin.lacked & 1 << card == 0 {
                skin.lacked |= 1 << card;
                let (path, card) = (skin.base().get_path(), baize_skins::title(card));
                godot_warn!("The deck skin \"{path}\" has no {card}, so the built-in one shows.");
            }
        }
        picture
    }
}
