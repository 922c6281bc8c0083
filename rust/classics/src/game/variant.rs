use std::ops::{Deref, DerefMut};

use baize_game::Terms;

use crate::euchre::Euchre;
use crate::oh_hell::OhHell;
use crate::options::Options;
use crate::spades::Spades;
use crate::{Hearts, Round};

pub const NAMES: [&str; 4] = ["hearts", "spades", "euchre", "oh-hell"];

/// A round of any of the games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Hearts(Hearts),
    Spades(Spades),
    Euchre(Euchre),
    OhHell(OhHell),
}

/// Does the same with whichever game's round a [`Variant`] holds.
macro_rules! each_game {
    ($variant:expr, $round:ident => $body:expr) => {
        match $variant {
            Variant::Hearts($round) => $body,
            Variant::Spades($round) => $body,
            Variant::Euchre($round) => $body,
            Variant::OhHell($round) => $body,
        }
    };
}
pub(crate) use each_game;

impl Variant {
    /// A game before its first deal.
    pub fn read(name: &str, options: &mut Options) -> Result<(Variant, Terms), String> {
        fn wrap<R: Into<Variant>>((round, terms): (R, Terms)) -> (Variant, Terms) {
            (round.into(), terms)
        }
        match name {
            "hearts" => Hearts::read(options).map(wrap),
            "spades" => Spades::read(options).map(wrap),
            "euchre" => Euchre::read(options).map(wrap),
            "oh-hell" => OhHell::read(options).map(wrap),
            _ => Err(format!("{name:?} is not one of {}", NAMES.join(", "))),
        }
    }
}

macro_rules! convert {
    ($($game:ident),*) => {$(
        impl From<$game> for Variant {
            fn from(round: $game) -> Variant {
                Variant::$game(round)
            }
        }

        impl TryFrom<Variant> for $game {
            type Error = ();

            fn try_from(variant: Variant) -> Result<$game, ()> {
                match variant {
                    Variant::$game(round) => Ok(round),
                    _ => Err(()),
                }
            }
        }
    )*};
}
convert!(Hearts, Spades, Euchre, OhHell);

impl Deref for Variant {
    type Target = dyn Round;

    fn deref(&self) -> &(dyn Round + 'static) {
        each_game!(self, round => round)
    }
}

impl DerefMut for Variant {
    fn deref_mut(&mut self) -> &mut (dyn Round + 'static) {
        each_game!(self, round => round)
    }
}
