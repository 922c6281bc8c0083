//! The card nodes of a table: made once, and from then on only moved and relabelled.

use std::cell::RefCell;
use std::collections::BTreeMap;

use baize_presenter::{Piece, Tableau, Zone};
use baize_tricks::{Move, Rules, Suit as CardSuit, Trump};
use godot::classes::control::LayoutPreset;
use godot::classes::node::InternalMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{Control, Label};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

use super::zones::Zones;
use super::{Manager, handling};
use crate::class::Shared;
use crate::item::{Card, ItemRef, Suit};
use crate::pool::PoolRef;
use crate::script;

/// Pieces come first, then the four suits' markers, then the one for no suit.
const PIECES: usize = 52;
const SUITLESS: usize = PIECES + 4;

/// What a card node stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Piece(Piece),
    Marker(Trump),
}

/// How a card that is in play should look to the player.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    /// A person may handle it.
    pub theirs: bool,
    pub glowing: bool,
    pub dimmed: bool,
}

/// All that the nodes are to show, read from the manager beforehand so that it need not stay bound.
pub struct Picture {
    pub rules: Rules,
    pub tableau: Tableau,
    pub looks: Vec<Look>,
    pub trump: Option<Trump>,
    /// The trumps that a person can choose only by their markers.
    pub choices: Vec<Trump>,
    pub hint: Option<Move>,
    pub dim: Color,
    /// Whether to undo the player's own ordering of their hand.
    pub tidy: bool,
}

struct Entry {
    card: ItemRef,
    dimmed: bool,
}

#[derive(Default)]
pub struct Cards {
    nodes: RefCell<BTreeMap<usize, Entry>>,
    /// The hidden parent of those that are not on the table.
    case: Shared<Option<Gd<Control>>>,
    caption: Shared<Option<Gd<Label>>>,
}

impl Cards {
    pub fn get(&self, index: usize) -> Option<ItemRef> {
        self.nodes
            .borrow()
            .get(&index)
            .map(|entry| entry.card.clone())
            .filter(ItemRef::is_alive)
    }

    pub fn all(&self) -> Vec<ItemRef> {
        (0..=SUITLESS).filter_map(|index| self.get(index)).collect()
    }

    pub fn forget_freed(&self) {
        self.nodes
            .borrow_mut()
            .retain(|_, entry| entry.card.is_alive());
    }

    pub fn role(&self, card: &ItemRef, rules: &Rules) -> Option<Role> {
        let index = *self
            .nodes
            .borrow()
            .iter()
            .find(|(_, entry)| entry.card == *card)?
            .0;
        Some(if index < PIECES {
            Role::Piece(index)
        } else {
            Role::Marker(marked(index, rules))
        })
    }

    /// Makes those that are missing, and says how many of them replace one that was freed.
    pub fn provide(&self, manager: &Gd<Manager>, rules: &Rules) -> usize {
        let suitless = rules.allow_no_trump || rules.trump_rule == baize_tricks::TrumpRule::NoTrump;
        let mut replaced = 0;
        for index in
            (0..SUITLESS + usize::from(suitless)).filter(|&index| self.get(index).is_none())
        {
            let Some(card) = manager
                .is_instance_valid()
                .then(|| self.make(manager, index))
                .flatten()
            else {
                break;
            };
            let old = self.nodes.borrow_mut().insert(
                index,
                Entry {
                    card,
                    dimmed: false,
                },
            );
            replaced += usize::from(old.is_some());
        }
        replaced
    }

    fn make(&self, manager: &Gd<Manager>, index: usize) -> Option<ItemRef> {
        let mut node = Card::new_alloc();
        let card = ItemRef::of(&node)?;
        if index < PIECES {
            node.set_name(&format!("Card{index}"));
            card.set_face_up(false);
        } else {
            node.set_name(&format!("TrumpMarker{}", index - PIECES));
            label(&card, CardSuit::ALL.get(index - PIECES).copied(), 0);
        }
        if index == SUITLESS {
            let caption = caption();
            node.add_child(&caption);
            self.caption.set(Some(caption));
        }
        manager.bind().dress(&card);
        handling::listen_to_card(manager, &card);
        self.case(manager).add_child(&node);
        Some(card)
    }

    fn case(&self, manager: &Gd<Manager>) -> Gd<Control> {
        self.case
            .get()
            .filter(Gd::is_instance_valid)
            .unwrap_or_else(|| {
                let mut case = Control::new_alloc();
                case.set_name("SpareCards");
                case.hide();
                self.case.set(Some(case.clone()));
                manager
                    .clone()
                    .add_child_ex(&case)
                    .internal(InternalMode::BACK)
                    .done();
                case
            })
    }

    /// Takes every card off the table.
    pub fn put_all_away(&self) {
        self.all().iter().for_each(|card| self.put_away(card));
    }

    fn put_away(&self, card: &ItemRef) {
        if let Some(mut case) = self.case.get().filter(Gd::is_instance_valid)
            && card.pool().is_some_and(|pool| pool.remove(card))
        {
            case.add_child(&card.node());
        }
    }

    /// Moves and relabels whatever differs from the picture.
    pub fn show(&self, picture: &Picture, zones: &Zones) {
        self.show_markers(picture, zones);
        for spare in (picture.tableau.piece_count()..PIECES).filter_map(|index| self.get(index)) {
            conceal(&spare);
            self.put_away(&spare);
        }
        for zone in Zone::ALL {
            let Some(pool) = zones.pool(zone) else {
                continue;
            };
            let mut order = Vec::new();
            for (place, piece) in picture.tableau.pieces(zone) {
                let Some(card) = self.get(piece) else {
                    continue;
                };
                place_card(&card, pool, zones.index(zone, place), &zones.deck);
                match picture.tableau.face(piece) {
                    Some(face) => {
                        label(&card, Some(face.suit()), face.rank().number());
                        card.set_face_up(true);
                    }
                    None => conceal(&card),
                }
                self.apply(piece, picture.looks[piece], picture.dim);
                order.push(card);
            }
            let is_players_order =
                matches!(zone, Zone::Hand(_)) && pool.reorderable.get() && !picture.tidy;
            if pool.is_alive() && pool.slot_count().is_none() && !is_players_order {
                pool.reorder(order);
            }
        }
    }

    fn show_markers(&self, picture: &Picture, zones: &Zones) {
        for index in PIECES..=SUITLESS {
            let (Some(marker), trump) = (self.get(index), marked(index, &picture.rules)) else {
                continue;
            };
            let offered = picture.choices.contains(&trump);
            let chosen = zones
                .trump
                .as_ref()
                .filter(|_| picture.trump == Some(trump));
            match chosen.or(offered.then_some(&zones.choice)) {
                Some(pool) if pool.is_alive() && !pool.holds(&marker) => {
                    if marker.pool().is_none() {
                        start_from(&marker, &zones.trick);
                    }
                    pool.put(&marker, None);
                }
                Some(_) => {}
                None => self.put_away(&marker),
            }
            let glowing = offered && picture.hint.is_none_or(|hint| hint == Move::Trump(trump));
            self.apply(
                index,
                Look {
                    theirs: offered,
                    glowing,
                    dimmed: false,
                },
                picture.dim,
            );
        }
        if let Some(mut caption) = self.caption.get().filter(Gd::is_instance_valid) {
            let words = if marked(SUITLESS, &picture.rules) == Trump::Grand {
                "Grand"
            } else {
                "No trump"
            };
            caption.set_text(words);
            self.get(SUITLESS)
                .inspect(|marker| marker.node().set_accessibility_name(words));
        }
    }

    fn apply(&self, index: usize, look: Look, dim: Color) {
        let Some(card) = self.get(index) else { return };
        let mut node = card.node();
        if card.interactive.get() != look.theirs {
            node.set("interactive", &look.theirs.to_variant());
        }
        if card.is_alive() && card.highlighted.get() != look.glowing {
            node.set("highlighted", &look.glowing.to_variant());
        }
        let was_dimmed = self
            .nodes
            .borrow_mut()
            .get_mut(&index)
            .map(|entry| std::mem::replace(&mut entry.dimmed, look.dimmed));
        if card.is_alive() && was_dimmed != Some(look.dimmed) {
            node.set_modulate(if look.dimmed { dim } else { Color::WHITE });
        }
    }
}

/// The trump that a marker stands for.
fn marked(index: usize, rules: &Rules) -> Trump {
    let suitless = if rules.permanent_trumps.is_empty() {
        Trump::None
    } else {
        Trump::Grand
    };
    CardSuit::ALL
        .get(index - PIECES)
        .map_or(suitless, |&suit| Trump::Suit(suit))
}

fn place_card(card: &ItemRef, pool: &PoolRef, index: usize, deck: &PoolRef) {
    let is_slot = pool.slot_count().is_some_and(|slots| index < slots);
    if !pool.is_alive() || (pool.holds(card) && (!is_slot || pool.index_of(card) == Some(index))) {
        return;
    }
    // The slot's holder is on its way elsewhere, and passes through the deck.
    if let Some(holder) = pool.item(index).filter(|_| is_slot && pool != deck) {
        deck.put(&holder, None);
    }
    if card.pool().is_none() {
        start_from(card, deck);
    }
    let index = Some(index).filter(|&index| is_slot || index < pool.count());
    if !pool.put(card, index) && pool.slot_count() == Some(pool.count()) {
        godot_error!(
            "{} has too few slots for this game.",
            script::describe(&pool.node())
        );
    }
}

/// Lays a card that was put away over a pool, so that it comes from there.
fn start_from(card: &ItemRef, pool: &PoolRef) {
    if pool.is_alive() && pool.node().is_inside_tree() {
        let (mut node, over) = (card.node(), pool.node());
        let centre = over.get_global_transform_with_canvas() * (over.get_size() / 2.0);
        let corner = centre - node.get_size() / 2.0;
        node.set_position(corner);
        node.set_scale(over.get_global_transform_with_canvas().scale());
    }
}

/// Turns a card down and takes its identity away.
fn conceal(card: &ItemRef) {
    card.set_face_up(false);
    label(card, None, 0);
}

fn label(card: &ItemRef, suit: Option<CardSuit>, rank: u8) {
    let (suit, rank) = (to_suit(suit), i64::from(rank));
    if let Some(face) = card.face()
        && (face.suit.replace(suit), face.rank.replace(rank)) != (suit, rank)
    {
        card.update_face();
    }
}

pub fn to_suit(suit: Option<CardSuit>) -> Suit {
    suit.map_or(Suit::NONE, |suit| Suit(suit.index() as i64 + 1))
}

/// The words on the marker for no suit.
fn caption() -> Gd<Label> {
    let mut caption = Label::new_alloc();
    caption.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
    caption.set_horizontal_alignment(HorizontalAlignment::CENTER);
    caption.set_vertical_alignment(VerticalAlignment::CENTER);
    caption.set_autowrap_mode(AutowrapMode::WORD_SMART);
    caption.add_theme_font_size_override("font_size", 26);
    caption.add_theme_color_override("font_color", Color::from_rgb(0.1, 0.11, 0.16));
    caption
}
