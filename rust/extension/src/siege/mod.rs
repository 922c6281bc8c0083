//! Mirror Siege's rules for its scene. No part of the addon.

mod catalogue;
mod run;
