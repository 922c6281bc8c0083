//! Turns a sheet into resources.

use std::collections::HashMap;

use baize_sheets::{ColumnMap, Errors, Format, Sheet};
use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess};
use godot::prelude::*;

use super::assets::{Assets, Trust};
use super::data::{CardData, Role};
use super::dual_data::DualCardData;
use crate::plain_data;

pub(super) struct Contents {
    pub cards: Array<Option<Gd<Resource>>>,
    pub counts: PackedInt32Array,
    pub warnings: PackedStringArray,
}

/// The contents, or each thing that is wrong.
pub(super) type Reading = Result<Contents, Vec<String>>;

/// Reads a file, or a folder of JSON files. `columns` has a heading for each field that is mapped.
pub(super) fn read_path(path: &GString, trust: Trust, columns: &VarDictionary) -> Reading {
    let (map, format) = (column_map(columns)?, Format::of_path(path.to_string()));
    if format == Format::Workbook && !matches!(trust, Trust::Project) {
        return Err(vec![format!(
            "{path} is a workbook, which only the editor's importer and the baize command read; \
             save it as CSV"
        )]);
    }
    if !path.is_empty() && DirAccess::dir_exists_absolute(path) {
        return build(
            read_folder(path, &map)?,
            Assets::new(Some(path.clone()), trust),
        );
    }
    let sheet = baize_sheets::read(bytes_of(path)?.as_slice(), format, &map).map_err(messages)?;
    build(sheet, Assets::new(Some(path.get_base_dir()), trust))
}

pub(super) fn read_bytes(bytes: &[u8], trust: Trust, columns: &VarDictionary) -> Reading {
    let sheet = baize_sheets::read(bytes, Format::Detect, &column_map(columns)?);
    build(sheet.map_err(messages)?, Assets::new(None, trust))
}

fn column_map(columns: &VarDictionary) -> Result<ColumnMap, Vec<String>> {
    let mut map = ColumnMap::default();
    for (field, heading) in columns.iter_shared() {
        let texts = [&field, &heading].map(|it| it.try_to_relaxed::<GString>());
        let added = match texts {
            [Ok(field), Ok(heading)] => map.insert(&field.to_string(), &heading.to_string()),
            _ => Err("its keys and values must be Strings".to_owned()),
        };
        added.map_err(|cause| vec![format!("the column map is faulty: {cause}")])?;
    }
    Ok(map)
}

fn bytes_of(path: &GString) -> Result<PackedByteArray, Vec<String>> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        vec![format!(
            "{path} cannot be opened ({:?})",
            FileAccess::get_open_error()
        )]
    })?;
    let length = file.get_length();
    baize_sheets::check_size(length).map_err(messages)?;
    Ok(file.get_buffer(length as i64))
}

fn read_folder(folder: &GString, map: &ColumnMap) -> Result<Sheet, Vec<String>> {
    let (names, mut failure) = (DirAccess::get_files_at(folder), Ok(()));
    let is_json = |name: &&GString| Format::of_path(name.to_string()) == Format::Json;
    let files = names.as_slice().iter().filter(is_json).map_while(|name| {
        let bytes = bytes_of(&folder.path_join(name)).map_err(|errors| failure = Err(errors));
        Some((name.to_string(), bytes.ok()?.to_vec()))
    });
    let sheet = baize_sheets::read_folder(files, map).map_err(messages);
    failure.and(sheet)
}

fn build(sheet: Sheet, mut assets: Assets) -> Reading {
    let (rows, mut errors) = (sheet.cards, Errors::default());
    let singles: HashMap<&str, Gd<CardData>> = (rows.iter().filter(|row| row.attack.is_none()))
        .map(|row| (row.id.as_str(), single(row, &mut assets, &mut errors)))
        .collect();
    let cards = rows.iter().map(|row| match singles.get(row.id.as_str()) {
        Some(card) => Some(card.clone().upcast()),
        None => Some(dual(row, &singles, &mut assets, &mut errors).upcast()),
    });
    let contents = Contents {
        cards: cards.collect(),
        counts: rows.iter().map(|row| row.count as i32).collect(),
        warnings: sheet
            .warnings
            .iter()
            .map(|it| plain_data::text(it))
            .collect(),
    };
    if errors.is_empty() {
        Ok(contents)
    } else {
        Err(messages(errors))
    }
}

fn messages(errors: Errors) -> Vec<String> {
    errors.messages().to_vec()
}

fn single(row: &baize_sheets::Card, assets: &mut Assets, errors: &mut Errors) -> Gd<CardData> {
    let icon = assets
        .icon(&row.icon)
        .map_err(|cause| errors.add(row.icon_place(), cause));
    let script = assets.script(&row.effect_script);
    let script = script.map_err(|cause| errors.add(row.effect_script_place(), cause));
    let mut made = CardData::new_gd();
    made.set_name(&row.name);
    let mut card = made.bind_mut();
    card.set_id((&row.id).into());
    card.name = (&row.name).into();
    card.short_name = (&row.short_name).into();
    card.description = (&row.description).into();
    card.icon = icon.unwrap_or_default();
    card.rank = row.rank;
    card.card_role = match row.card_role {
        baize_sheets::Role::None => Role::NONE,
        baize_sheets::Role::Attack => Role::ATTACK,
        baize_sheets::Role::Defense => Role::DEFENSE,
    };
    card.effect_script = script.unwrap_or_default();
    card.extra_data = row.extra_data.iter().map(GString::from).collect();
    card.properties = plain_data::dictionary(&row.properties);
    drop(card);
    made
}

fn dual(
    row: &baize_sheets::Card,
    singles: &HashMap<&str, Gd<CardData>>,
    assets: &mut Assets,
    errors: &mut Errors,
) -> Gd<DualCardData> {
    let icon = assets
        .icon(&row.icon)
        .map_err(|cause| errors.add(row.icon_place(), cause));
    let half = |id: &Option<String>| singles.get(id.as_deref()?).cloned();
    let mut made = DualCardData::create(half(&row.attack), half(&row.defense));
    made.set_name(&row.name);
    let mut card = made.bind_mut();
    card.set_id((&row.id).into());
    card.name = (&row.name).into();
    card.short_name = (&row.short_name).into();
    card.description = (&row.description).into();
    card.icon = icon.unwrap_or_default();
    card.properties = plain_data::dictionary(&row.properties);
    drop(card);
    made
}
