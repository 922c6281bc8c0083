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
    /// Whether any table will do, if the one with `code` no longer keeps their seat.
    #[serde(skip)]
    pub(crate) takes_any: bool,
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
        let (earlier, code) = (earlier.filter(|it| it.is_for(game, code)), tidy_code(code));
        let unfinished = earlier.as_ref().filter(|it| it.in_match);
        SeatTicket {
            token: (earlier.as_ref()).map_or_else(|| Token::random(entropy), |it| it.token),
            takes_any: code.is_empty(),
            code: unfinished.map_or(code, |it| it.code.clone()),
            name: text::name(name),
            game: game.to_owned(),
            hosts: false,
            in_match: unfinished.is_some(),
        }
    }

    /// Whether a player who asks for this table, or with no code for any, is to show its token.
    pub fn is_for(&self, game: &str, code: &str) -> bool {
        let code = tidy_code(code);
        self.game == game && (code.is_empty() || self.code == code)
    }
}
