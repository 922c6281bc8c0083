use std::ops::RangeInclusive;
use std::{fmt, str::FromStr};

use thiserror::Error;

use super::{name, recipe};
use crate::{Rules, RulesFile};

/// Crockford's base 32, which has no I, L, O or U.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const NUMBER_BITS: u32 = 23;
const HANDICAP_BITS: u32 = 5;
const CHECK_BITS: u32 = 10;

/// Eight characters that stand for an invented game, such as `3JR8-YHK8`.
///
/// A code names the rules themselves and not the search that found them, so it means the same
/// game in every version, whatever becomes of the AIs. One wrong character, or two neighbours
/// swapped, is always noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameCode {
    number: u32,
    handicap: i8,
}

/// Why text is not a [`GameCode`], in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum CodeError {
    /// It is not eight letters and digits.
    #[error("A game code has eight letters and digits")]
    Shape,
    /// Its check does not add up.
    #[error("That code has a mistake in it")]
    Mistyped,
    /// It is of an edition that this version does not know.
    #[error("That code is from a newer version")]
    Newer,
}

impl GameCode {
    pub(super) const HANDICAPS: RangeInclusive<i8> = -16..=15;

    /// Only the low bits of `number` count.
    pub(super) fn new(number: u64, handicap: i8) -> GameCode {
        let number = (number % (1 << NUMBER_BITS)) as u32;
        GameCode { number, handicap }
    }

    /// The game's rules, which can always be played.
    pub fn rules(self) -> Rules {
        recipe::rules(self.number, self.handicap)
    }

    /// The game's name, such as `Copper Gambit`.
    pub fn name(self) -> String {
        name::name(self.number, &self.rules())
    }
}

impl From<GameCode> for RulesFile {
    fn from(code: GameCode) -> RulesFile {
        RulesFile {
            name: code.name(),
            rules: code.rules(),
        }
    }
}

/// A CRC-10, which notices any change within ten neighbouring bits.
fn check(payload: u64) -> u64 {
    const POLYNOMIAL: u64 = 0x633;
    // The leading bit keeps all zeros from being a code.
    let bits = (1 << 30 | payload) << CHECK_BITS;
    (0..=30)
        .rev()
        .fold(bits, |rest, shift| match rest >> (shift + CHECK_BITS) & 1 {
            1 => rest ^ POLYNOMIAL << shift,
            _ => rest,
        })
}

/// From the top: 2 bits of edition, which is 0, the number, the handicap and the check.
impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let payload = u64::from(self.number) << HANDICAP_BITS | (self.handicap + 16) as u64;
        let bits = payload << CHECK_BITS | check(payload);
        let digit = |place: u32| char::from(DIGITS[(bits >> (5 * place)) as usize % 32]);
        let mut text: String = (0..8).rev().map(digit).collect();
        text.insert(4, '-');
        f.pad(&text)
    }
}

/// Takes either case, any spaces and hyphens, O for 0, and I or L for 1.
impl FromStr for GameCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<GameCode, CodeError> {
        let digits: Option<Vec<usize>> = text
            .chars()
            .filter(|&sign| sign != '-' && !sign.is_whitespace())
            .map(|sign| match sign.to_ascii_uppercase() {
                'O' => Some(0),
                'I' | 'L' => Some(1),
                sign => DIGITS.iter().position(|&digit| char::from(digit) == sign),
            })
            .collect();
        let digits = digits
            .filter(|digits| digits.len() == 8)
            .ok_or(CodeError::Shape)?;
        let bits = digits
            .into_iter()
            .fold(0, |bits, digit| bits << 5 | digit as u64);
        let payload = bits >> CHECK_BITS;
        if bits % (1 << CHECK_BITS) != check(payload) {
            return Err(CodeError::Mistyped);
        }
        if payload >> (NUMBER_BITS + HANDICAP_BITS) != 0 {
            return Err(CodeError::Newer);
        }
        let handicap = (payload % (1 << HANDICAP_BITS)) as i8 - 16;
        Ok(GameCode::new(payload >> HANDICAP_BITS, handicap))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::derive_seed;

    fn codes(count: u64) -> impl Iterator<Item = GameCode> {
        let handicaps = GameCode::HANDICAPS.cycle();
        (0..count)
            .zip(handicaps)
            .map(|(index, handicap)| GameCode::new(derive_seed(1, index), handicap))
    }

    #[test]
    fn every_code_reads_back_and_can_be_played() {
        for code in codes(50_000) {
            assert_eq!(code.to_string().parse(), Ok(code));
            assert_eq!(code.rules().validate(), Ok(()), "{code}");
        }
    }

    /// If this fails, codes that players have shared now mean other games. Undo the change.
    #[test]
    fn codes_keep_their_meaning() {
        let digest = codes(5_000).fold(0, |digest, code| {
            let Rules {
                deck,
                rank_order,
                permanent_trumps,
                card_points,
                ..
            } = code.rules();
            let rules = code.rules();
            let points: Vec<u8> = crate::Rank::all()
                .map(|rank| card_points.get(rank))
                .collect();
            let sizes = [
                rules.grid_rows,
                rules.grid_columns,
                rules.hand_size,
                rules.stock_size,
                rules.rounds,
            ];
            let switches = [
                rules.allow_no_trump,
                rules.must_trump,
                rules.must_overtake,
                rules.hand_lock,
                rules.stock_tricks_count,
            ];
            let kinds = (
                rules.trump_rule,
                rules.chooser_sees,
                rules.turn_up,
                rules.scoring,
                rules.match_scoring,
            );
            let quotas = [rules.chooser_quota, rules.dealer_quota];
            let text = serde_json::json!([
                code.to_string(),
                code.name(),
                deck,
                rank_order,
                permanent_trumps,
                points,
                sizes,
                switches,
                kinds,
                quotas
            ]);
            text.to_string()
                .bytes()
                .fold(digest, |digest, byte| derive_seed(digest, byte.into()))
        });
        assert_eq!(digest, 9_256_586_348_922_588_822);
    }

    #[test]
    fn a_wrong_character_or_a_swap_is_noticed() {
        for code in codes(50) {
            let text = code.to_string().replace('-', "").into_bytes();
            for place in 0..8 {
                let mut swapped = text.clone();
                swapped.swap(place, (place + 1).min(7));
                let mistyped =
                    DIGITS.map(|digit| [&text[..place], &[digit], &text[place + 1..]].concat());
                for wrong in mistyped
                    .into_iter()
                    .chain([swapped])
                    .filter(|wrong| *wrong != text)
                {
                    assert_eq!(
                        str::from_utf8(&wrong).unwrap().parse::<GameCode>(),
                        Err(CodeError::Mistyped)
                    );
                }
            }
        }
    }

    #[test]
    fn reading_is_lenient_but_knows_a_later_edition() {
        let code = GameCode::new(1 << 10, 0);
        let sloppy = code
            .to_string()
            .to_lowercase()
            .replace('0', "O")
            .replace('1', "l")
            .replace('-', " ");
        assert_eq!(sloppy.parse(), Ok(code));
        let later = GameCode {
            number: 1 << NUMBER_BITS,
            handicap: 0,
        };
        assert_eq!(later.to_string().parse::<GameCode>(), Err(CodeError::Newer));
        for text in ["", "ABCD", "ABCD-EFGU", "♠♠♠♠-♠♠♠♠", "ABCD-EFGH-J"] {
            assert_eq!(text.parse::<GameCode>(), Err(CodeError::Shape));
        }
    }
}
