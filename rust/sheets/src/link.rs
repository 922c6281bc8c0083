//! What needs the whole sheet: ids, dual cards and the total count.

use std::collections::HashMap;

use unicode_normalization::char::is_combining_mark;

use crate::error::{TOO_MANY_CARDS, quote};
use crate::field::Field;
use crate::row::Row;
use crate::{Errors, MAX_CARDS, Role, number};

const HALVES: [(Field, Role); 2] = [
    (Field::Attack, Role::Attack),
    (Field::Defense, Role::Defense),
];

type Ids = HashMap<String, usize>;

pub(crate) fn resolve(rows: &mut [Row], errors: &mut Errors) {
    let mut total = 0;
    for Row { card, .. } in rows.iter() {
        total += card.count as usize;
        if total > MAX_CARDS {
            return errors.add(card.origin.place(Field::Count), TOO_MANY_CARDS);
        }
    }
    // A dual card's default id needs its rank, which it may take from its halves.
    let (duals, singles): (Vec<usize>, Vec<usize>) =
        (0..rows.len()).partition(|&index| names_halves(&rows[index]));
    let mut ids = Ids::new();
    for &index in &singles {
        register(rows, index, &mut ids, errors);
    }
    for index in singles {
        if numbers_are_ids(rows, index, &ids) {
            link(rows, index, &ids, errors);
        } else {
            keep_stats(&mut rows[index], errors);
        }
    }
    for &index in &duals {
        link(rows, index, &ids, errors);
    }
    for index in duals {
        register(rows, index, &mut ids, errors);
    }
}

fn halves(row: &Row) -> [Option<&String>; 2] {
    [row.card.attack.as_ref(), row.card.defense.as_ref()]
}

fn names_halves(row: &Row) -> bool {
    halves(row)
        .iter()
        .zip(row.stats)
        .any(|(half, stat)| half.is_some() && stat.is_none())
}

/// Many games have attack and defense as stats, so numbers are ids only if they fit exactly.
fn numbers_are_ids(rows: &[Row], index: usize, ids: &Ids) -> bool {
    halves(&rows[index])
        .iter()
        .zip(HALVES)
        .all(|(id, (_, role))| {
            let half = id.and_then(|id| ids.get(id));
            half.is_some_and(|&half| rows[half].card.card_role == role)
        })
        && rows[index].card.card_role == Role::None
}

fn keep_stats(row: &mut Row, errors: &mut Errors) {
    (row.card.attack, row.card.defense) = (None, None);
    for (stat, (field, _)) in row.stats.into_iter().zip(HALVES) {
        if let Some(stat) = stat
            && let Err(cause) = row.set_property(field.name().into(), number::to_value(stat))
        {
            errors.add(row.card.origin.place(field), cause);
        }
    }
}

fn register(rows: &mut [Row], index: usize, ids: &mut Ids, errors: &mut Errors) {
    let card = &mut rows[index].card;
    let field = if card.id.is_empty() {
        Field::Name
    } else {
        Field::Id
    };
    if card.id.is_empty() {
        card.id = slug(&card.name, card.rank);
    }
    let first = *ids.entry(card.id.clone()).or_insert(index);
    if first != index {
        let card = &rows[index].card;
        errors.add(
            card.origin.place(field),
            format!(
                "the id {} is also that of {}; give one another id, or use count for copies",
                quote(&card.id),
                rows[first].card.origin.label()
            ),
        );
    }
}

/// `Fire Bolt` of rank 2 is `fire-bolt-2`. Rank 0 adds nothing.
fn slug(name: &str, rank: i32) -> String {
    let lower = name.to_lowercase().replace(['\'', '\u{2019}'], "");
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
        .filter(|word| !word.is_empty())
        .collect();
    let stem = if words.is_empty() {
        name.to_owned()
    } else {
        words.join("-")
    };
    if rank == 0 {
        stem
    } else {
        format!("{stem}-{rank}")
    }
}

fn link(rows: &mut [Row], index: usize, ids: &Ids, errors: &mut Errors) {
    for (side, (field, _)) in HALVES.into_iter().enumerate() {
        if let Err(cause) = link_half(rows, index, side, ids) {
            errors.add(rows[index].card.origin.place(field), cause);
        }
    }
    let card = &rows[index].card;
    let own = [
        (Field::CardRole, card.card_role != Role::None),
        (Field::EffectScript, !card.effect_script.is_empty()),
        (Field::ExtraData, !card.extra_data.is_empty()),
    ];
    for (field, _) in own.into_iter().filter(|(_, is_set)| *is_set) {
        errors.add(
            card.origin.place(field),
            "on a dual card, this belongs in the halves' rows",
        );
    }
}

fn link_half(rows: &mut [Row], index: usize, side: usize, ids: &Ids) -> Result<(), String> {
    let (field, role) = HALVES[side];
    let id = halves(&rows[index])[side].ok_or("a dual card needs both an attack and a defense")?;
    let half = ids.get(id).copied();
    let id = quote(id);
    let half = half.ok_or_else(|| format!("no single card has the id {id}"))?;
    if !rows[half].has_role {
        (rows[half].card.card_role, rows[half].has_role) = (role, true);
    }
    if rows[half].card.card_role != role {
        return Err(format!("the card_role of {id} is not {}", field.name()));
    }
    let rank = rows[half].card.rank;
    let dual = &mut rows[index];
    if !dual.has_rank {
        (dual.card.rank, dual.has_rank) = (rank, true);
    }
    if dual.card.rank != rank {
        return Err(format!(
            "{id} has rank {rank}, but this dual card has rank {}",
            dual.card.rank
        ));
    }
    Ok(())
}
