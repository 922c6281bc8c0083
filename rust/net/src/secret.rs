//! The join code, which people pass on, and the token, which holds a seat.

use rand::{Rng, RngCore};
use serde::{Deserialize, Serialize};

/// Without 0, 1, I, L and O, which are mistaken for one another.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 5;
const TOKEN_DIGITS: usize = 32;

/// A join code of five letters and digits.
pub fn random_code(rng: &mut impl RngCore) -> String {
    let letter = |_| char::from(ALPHABET[rng.random_range(..ALPHABET.len())]);
    (0..CODE_LENGTH).map(letter).collect()
}

/// A join code as it is compared: in capitals, without spaces and hyphens.
pub fn tidy_code(code: &str) -> String {
    let kept = code.chars().filter(|&c| !c.is_whitespace() && c != '-');
    kept.flat_map(char::to_uppercase).collect()
}

/// 128 random bits. A guest draws and stores its own before it first calls, so no crash can leave
/// a seat held by a token that nobody has.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Token(u128);

impl Token {
    pub fn random(rng: &mut impl RngCore) -> Token {
        Token(rng.random())
    }
}

impl std::fmt::Debug for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Token(..)")
    }
}

impl From<Token> for String {
    fn from(token: Token) -> String {
        format!("{:0TOKEN_DIGITS$x}", token.0)
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Token, Self::Error> {
        let digits = text.len() == TOKEN_DIGITS && text.bytes().all(|b| b.is_ascii_hexdigit());
        let bits = u128::from_str_radix(&text, 16).ok().filter(|_| digits);
        bits.map(Token).ok_or("a token is 32 hexadecimal digits")
    }
}
