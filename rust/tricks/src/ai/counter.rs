//! The counter: rules of thumb, applied with a perfect memory and no search.

use super::classic;
use super::knowledge::Knowledge;
use super::world::Outlook;
use crate::bits::{above, bit, count, members, or_else};
use crate::compiled_rules::{CompiledRules, Id, NO_CARD, beaters, followers, strength};
use crate::{Move, View};

/// What uncovering a bottom card is worth, in ranks.
const UNCOVERING: u8 = 3;

/// A move, and the sentence that explains it.
pub(super) fn choose(view: &View, knowledge: &Knowledge) -> Option<(Move, &'static str)> {
    if view.trump.is_none() {
        return Some((
            classic::choose(view)?,
            "It is the longest and strongest suit in sight.",
        ));
    }
    let compiled = &knowledge.compiled;
    let table = Table {
        compiled,
        outlook: knowledge.state.outlook(&knowledge.world),
    };
    let legal = knowledge.state.position.legal(compiled);
    let (id, reason) = if count(legal) == 1 {
        table.cheapest(legal, "It is the only legal card.")
    } else if !table.wants_trick() {
        table.duck(legal)
    } else if table.outlook.led == NO_CARD {
        table.lead()
    } else {
        table.respond(legal)
    }?;
    Some((Move::Card(compiled.card(id)), reason))
}

type Pick = Option<(Id, &'static str)>;

struct Table<'a> {
    compiled: &'a CompiledRules,
    outlook: Outlook,
}

impl Table<'_> {
    fn lead(&self) -> Pick {
        let Outlook {
            mine,
            theirs,
            suspects,
            trumps,
            ..
        } = self.outlook;
        let plain = mine & !trumps;
        let sure = select(mine, |id| !self.may_lose(id, suspects));
        let likely = select(plain, |id| {
            !self.may_lose(id, 0) && count(suspects & followers(id, trumps) & above(id)) <= 1
        });
        let surplus = |id: Id| {
            let suit = followers(id, trumps);
            count(mine & suit) as isize - count(theirs & suit) as isize
        };
        let greatest_surplus = members(plain).map(surplus).max();
        let long = select(plain, |id| Some(surplus(id)) == greatest_surplus);
        let forcing = select(plain, |id| {
            self.compiled.must_trump
                && self.compiled.points(id) == 0
                && theirs & trumps != 0
                && (theirs | suspects) & followers(id, trumps) == 0
        });
        self.cheapest(
            sure & plain,
            "No card that the opponent could play beats it.",
        )
        .or_else(|| {
            self.cheapest(
                likely,
                "No card in sight beats it, and few hidden ones could.",
            )
        })
        .or_else(|| {
            self.cheapest(
                forcing,
                "The opponent is out of this suit, and must spend a trump.",
            )
        })
        .or_else(|| {
            self.cheapest(
                long,
                "No plain card is likely to win, so a cheap one goes from a long suit.",
            )
        })
        .or_else(|| self.cheapest(sure, "The opponent has no higher trump."))
        .or_else(|| self.cheapest(mine, "Only trumps are left, so a cheap one goes."))
    }

    fn respond(&self, legal: u64) -> Pick {
        let winners = legal & beaters(self.outlook.led, self.outlook.trumps);
        self.cheapest(winners, "It wins the trick cheaply.")
            .or_else(|| self.cheapest(legal, "Nothing wins this trick, so a cheap card goes."))
    }

    fn duck(&self, legal: u64) -> Pick {
        let Outlook { led, trumps, .. } = self.outlook;
        let losers = if led == NO_CARD {
            legal
        } else {
            legal & !beaters(led, trumps)
        };
        self.cheapest(
            or_else(losers, legal),
            "This trick does not score, and the card on offer is poor.",
        )
    }

    /// A trick that does not score is worth only the card that its winner draws.
    fn wants_trick(&self) -> bool {
        const JACK: u8 = 9;
        let Outlook {
            stock_top, trumps, ..
        } = self.outlook;
        self.compiled.stock_tricks_count
            || stock_top == NO_CARD
            || trumps & bit(stock_top) != 0
            || strength(stock_top) >= JACK
    }

    /// Whether the opponent's seen cards, with any of the `hidden` ones, could beat a lead.
    fn may_lose(&self, lead: Id, hidden: u64) -> bool {
        let Outlook { theirs, trumps, .. } = self.outlook;
        let following = followers(lead, trumps);
        let playable = if theirs & following != 0 {
            following
        } else {
            !0
        };
        (theirs | hidden) & playable & beaters(lead, trumps) != 0
    }

    /// The card that costs least to part with.
    fn cheapest(&self, cards: u64, reason: &'static str) -> Pick {
        let Outlook {
            trumps, covering, ..
        } = self.outlook;
        let cost = |id: Id| {
            let stays_covered = if covering & bit(id) == 0 {
                UNCOVERING
            } else {
                0
            };
            (
                trumps & bit(id) != 0,
                self.compiled.points(id),
                strength(id) + stays_covered,
            )
        };
        members(cards)
            .min_by_key(|&id| cost(id))
            .map(|id| (id, reason))
    }
}

fn select(cards: u64, keep: impl Fn(Id) -> bool) -> u64 {
    members(cards)
        .filter(|&id| keep(id))
        .fold(0, |set, id| set | bit(id))
}
