use rand::RngCore;
use serde::{Deserialize, Serialize};

use crate::secret::Token;
use crate::{text, tidy_code};

/// A player's save in protocol 2. It holds their seat, and nothing of the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatTicket {
    pub(crate) token: Token,
    /// The table's code, or nothing until the host has named it.
    pub code: String,
    pub(crate) name: String,
    /// The game's id.
    pub(crate) game: String,
    /// Whether the table is this player's own, at this machine.
    pub hosts: bool,
    /// Whether they have a seat in an unfinished match.
    pub(crate) in_match: bool,
}

impl SeatTicket {
    /// A ticket for the table with this code, or with none for any. It has the token of the
    /// `earlier` one for that host, unless that is for another game or table.
    pub fn new(
        game: &str,
        code: &str,
        name: &str,
        earlier: Option<SeatTicket>,
        entropy: &mut impl RngCore,
    ) -> SeatTicket {
        let code = tidy_code(code);
        let fits = |it: &SeatTicket| it.game == game && (code.is_empty() || it.code == code);
        let earlier = earlier.filter(fits);
        SeatTicket {
            token: (earlier.as_ref()).map_or_else(|| Token::random(entropy), |it| it.token),
            code,
            name: text::name(name),
            game: game.to_owned(),
            hosts: false,
            in_match: earlier.is_some_and(|it| it.in_match),
        }
    }
}
