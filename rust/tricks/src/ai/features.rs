//! Describes each legal card as a list of table rows, for the playout policy to add up.
//!
//! A row stands for a few small counts taken together, such as "two of theirs above it, none
//! below, and it covers a card". Any change here needs new weights from the `tune` example.

use super::world::Outlook;
use crate::bits::{above, bit, count, highest, lowest, members, or_else};
use crate::compiled_rules::{CompiledRules, Id, NO_CARD, beaters, followers};

/// Rows for leading. As many again follow for responding.
const ROWS_PER_ROLE: usize = 768;
pub(super) const ROWS: usize = 2 * ROWS_PER_ROLE;

/// Something that gathers rows.
pub(super) trait Rows: Copy {
    fn add(&mut self, row: usize);
}

/// Hands out rows, giving each feature the block after the last one's.
#[derive(Clone, Copy)]
struct Cursor<R> {
    rows: R,
    block: usize,
}

impl<R: Rows> Cursor<R> {
    /// Adds the row for these `(value, cap)` pairs. Values above their cap count as the cap.
    #[inline(always)]
    fn note<const N: usize>(&mut self, parts: [(usize, usize); N]) {
        let (mut row, mut size) = (0, 1);
        for (value, cap) in parts {
            row = row * (cap + 1) + value.min(cap);
            size *= cap + 1;
        }
        self.rows.add(self.block + row);
        self.block += size;
    }
}

#[inline(always)]
fn flag(condition: bool) -> (usize, usize) {
    (usize::from(condition), 1)
}

/// Nothing, a little or a lot, on the scale of Skat's card points.
#[inline(always)]
fn worth(compiled: &CompiledRules, id: Id) -> (usize, usize) {
    let points = compiled.points(id);
    (usize::from(points > 0) + usize::from(points > 5), 2)
}

/// The cards still in play, as far as the seat can tell.
#[inline(always)]
fn live(outlook: &Outlook) -> u64 {
    outlook.mine | outlook.theirs | outlook.unseen
}

/// How many of `cards` follow `id` and rank above it.
#[inline(always)]
fn count_above(cards: u64, id: Id, trumps: u64) -> usize {
    count(cards & followers(id, trumps) & above(id))
}

/// Calls `visit` with each card of `legal` and its rows, added to `empty`.
#[inline(always)]
pub(super) fn describe<R: Rows>(
    compiled: &CompiledRules,
    outlook: &Outlook,
    legal: u64,
    empty: R,
    visit: impl FnMut(Id, R),
) {
    if outlook.led == NO_CARD {
        describe_role::<R, true>(
            compiled,
            outlook,
            legal,
            Cursor {
                rows: empty,
                block: 0,
            },
            visit,
        );
    } else {
        describe_role::<R, false>(
            compiled,
            outlook,
            legal,
            Cursor {
                rows: empty,
                block: ROWS_PER_ROLE,
            },
            visit,
        );
    }
}

#[inline(always)]
fn describe_role<R: Rows, const LEADING: bool>(
    compiled: &CompiledRules,
    outlook: &Outlook,
    legal: u64,
    mut table: Cursor<R>,
    mut visit: impl FnMut(Id, R),
) {
    let Outlook {
        mine,
        theirs,
        unseen,
        suspects,
        covering,
        secret,
        trumps,
        led,
        ..
    } = *outlook;
    let live = live(outlook);
    describe_table(outlook, &mut table);
    let mut winners = 0;
    if !LEADING {
        winners = beaters(led, trumps);
        let higher = count_above(live, led, trumps);
        table.note([
            flag(trumps & bit(led) != 0),
            (higher, 5),
            worth(compiled, led),
            flag(legal & winners != 0),
        ]);
    }

    let mut rest = legal;
    while rest != 0 {
        let suit = followers(lowest(rest), trumps);
        let is_trump = flag(suit == trumps);
        let (my_length, their_length, unseen_length) = (
            count(mine & suit),
            count(theirs & suit),
            count(unseen & suit),
        );
        let mut in_suit = table;
        in_suit.note([is_trump, (my_length - 1, 4), (their_length, 4)]);
        in_suit.note([
            (unseen_length, 7),
            flag(suspects & suit != 0),
            flag(theirs & suit & covering != 0),
        ]);
        in_suit.note(top_owners(outlook, live & suit));
        let replies = if LEADING {
            or_else(theirs & suit, theirs & trumps)
        } else {
            0
        };

        // Any cards of the suit that are not legal are too low to overtake.
        for (id, mine_below) in members(rest & suit).zip(count(mine & suit & !legal)..) {
            let higher = suit & above(id);
            let (theirs_above, unseen_above) = (count(theirs & higher), count(unseen & higher));
            let place =
                usize::from(covering & bit(id) != 0) + 2 * usize::from(secret & bit(id) != 0);
            let mut card = in_suit;
            card.note([
                (theirs_above, 3),
                (their_length - theirs_above, 3),
                (place, 2),
            ]);
            card.note([
                (unseen_above, 5),
                (my_length - 1 - mine_below, 3),
                worth(compiled, id),
            ]);
            card.note([
                (unseen_length - unseen_above, 4),
                (mine_below, 2),
                flag(winners & bit(id) != 0),
            ]);
            if LEADING {
                // The likely reply among the cards in sight: the cheapest winner, or the lowest.
                let beating = replies & (higher | !suit);
                let reply = lowest(or_else(beating, replies) | bit(NO_CARD));
                let rivals = mine & followers(reply, trumps) & above(reply);
                let outcome = usize::from(replies != 0)
                    + usize::from(beating != 0)
                    + usize::from(beating & !suit != 0);
                card.note([
                    (outcome, 3),
                    flag(covering & bit(reply) != 0),
                    worth(compiled, reply),
                    flag(rivals != 0),
                ]);
            }
            debug_assert!(card.block <= if LEADING { ROWS_PER_ROLE } else { ROWS });
            visit(id, card.rows);
        }
        rest &= !suit;
    }
}

/// What is the same for every card.
#[inline(always)]
fn describe_table<R: Rows>(outlook: &Outlook, table: &mut Cursor<R>) {
    let Outlook {
        mine,
        theirs,
        unseen,
        suspects,
        covering,
        trumps,
        stock_top,
        locked,
        ..
    } = *outlook;
    let live = live(outlook);
    table.note([(count(live) / 2, 26)]);
    table.note([
        (count(mine & covering).div_ceil(2), 5),
        (count(theirs & covering).div_ceil(2), 5),
    ]);
    table.note([flag(locked[0]), flag(locked[1]), (outlook.hidden_count, 6)]);
    table.note([(count(mine & trumps), 6), (count(theirs & trumps), 5)]);
    table.note([(count(unseen & trumps), 7), flag(suspects & trumps != 0)]);
    let mut prize = 0;
    if stock_top != NO_CARD {
        let higher = count_above(live, stock_top, trumps);
        prize = 1 + higher.min(7) + 8 * usize::from(trumps & bit(stock_top) != 0);
    }
    table.note([(prize, 16)]);
}

/// Who holds each of the three highest of `cards`: nobody, me, the opponent, or unknown.
#[inline(always)]
fn top_owners(outlook: &Outlook, mut cards: u64) -> [(usize, usize); 3] {
    std::array::from_fn(|_| {
        let top = cards & bit(highest(cards));
        cards ^= top;
        let holds = |set: u64| usize::from(set & top != 0);
        (
            holds(outlook.mine | outlook.unseen) + 2 * holds(outlook.theirs | outlook.unseen),
            3,
        )
    })
}
