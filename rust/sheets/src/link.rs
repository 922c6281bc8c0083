//! What needs the whole sheet: ids, dual cards and the total count.

use std::collections::HashMap;

use crate::error::{TOO_MANY_CARDS, quote};
use crate::field::Field;
use crate::row::Row;
use crate::{Errors, MAX_CARDS, Role, id, number};

const HALVES: [(Field, Role); 2] = [
    (Field::Attack, Role::Attack),
    (Field::Defense, Role::Defense),
];

type Ids = HashMap<String, usize>;

pub(crate) fn resolve(rows: &mut [Row], id_advice: Option<String>, errors: &mut Errors) {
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
    register(rows, &singles, &mut ids, id_advice.as_deref(), errors);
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
    register(rows, &duals, &mut ids, id_advice.as_deref(), errors);
}

pub(crate) fn halves(row: &Row) -> [Option<&String>; 2] {
    [row.card.attack.as_ref(), row.card.defense.as_ref()]
}

pub(crate) fn names_halves(row: &Row) -> bool {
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

fn register(
    rows: &mut [Row],
    indices: &[usize],
    ids: &mut Ids,
    advice: Option<&str>,
    errors: &mut Errors,
) {
    for (&index, id) in indices.iter().zip(id::make(rows, indices, ids)) {
        let first = *ids.entry(id.clone()).or_insert(index);
        let card = &rows[index].card;
        if first != index {
            let field = if card.id.is_empty() {
                Field::Name
            } else {
                Field::Id
            };
            errors.add_kind(
                card.origin.place(field),
                "repeated id".into(),
                format!(
                    "the id {} is also that of {}; give one another id, or use count for copies{}",
                    quote(&id),
                    rows[first].card.origin.label(),
                    advice.map_or(String::new(), |advice| format!("; {advice}"))
                ),
            );
        }
        rows[index].card.id = id;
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
