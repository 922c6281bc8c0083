//! What cards do: `CardAction`, and the `CardPerformer` that runs it once or for as long as it lasts.

mod action;
mod awaits;
mod events;
mod hooks;
mod lasting;
mod numbers;
mod performer;
mod place;
mod play;
mod saving;
mod scope;
mod waiting;

pub use lasting::revision;
pub use numbers::{Occasion, as_number, card_value};
pub use performer::CardPerformer;
