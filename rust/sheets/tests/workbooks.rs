#![cfg(feature = "workbooks")]

mod common;

use std::io::{Cursor, Write};

use baize_sheets::{Errors, Format, MAX_BYTES, Sheet, read};
use common::{assert_says, cards, ids, map};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn pack(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for (name, text) in parts {
        zip.start_file(name.as_str(), options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Rows from lines of cells between `|`. A cell that opens with `<` is XML, and any other is text.
fn rows(lines: &str, row: &str, text: fn(&str) -> String) -> String {
    let cell = |cell: &str| match cell.starts_with('<') {
        true => cell.to_owned(),
        false => text(cell),
    };
    let line = |line: &str| line.split('|').map(cell).collect::<String>();
    (lines
        .lines()
        .map(|cells| format!("<{row}>{}</{row}>", line(cells))))
    .collect()
}

/// Each worksheet is its attributes and its lines. Style 1 is a date.
fn xlsx(worksheets: &[(&str, &str)], shared: &str) -> Vec<u8> {
    let link = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut sheets, mut links) = (Vec::new(), String::new(), String::new());
    for (index, (attributes, lines)) in worksheets.iter().enumerate() {
        let (id, path) = (format!("r{index}"), format!("worksheets/{index}.xml"));
        sheets += &format!(r#"<sheet {attributes} r:id="{id}"/>"#);
        links += &link(&id, "worksheet", &path);
        let rows = rows(lines, "row", |text| {
            format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
        });
        let xml = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{path}"), xml));
    }
    let book = link("r", "officeDocument", "xl/workbook.xml");
    let styles = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>"#;
    for (name, root, xml) in [
        ("_rels/.rels", "Relationships", book),
        ("xl/_rels/workbook.xml.rels", "Relationships", links),
        (
            "xl/workbook.xml",
            "workbook",
            format!("<sheets>{sheets}</sheets>"),
        ),
        ("xl/styles.xml", "styleSheet", styles.into()),
        (
            "xl/sharedStrings.xml",
            "sst",
            format!("<si><t>{shared}</t></si>"),
        ),
    ] {
        parts.push((name.into(), format!("<{root}>{xml}</{root}>")));
    }
    pack(&parts)
}

fn deck(lines: &str) -> Vec<u8> {
    xlsx(&[(r#"name="Deck""#, lines)], "Toad")
}

fn ods_text(text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

fn ods(lines: &str, more: &str) -> Vec<u8> {
    let rows = rows(lines, "table:table-row", ods_text);
    let content = format!(r#"<table:table table:name="Deck">{rows}{more}</table:table>"#);
    pack(&[
        (
            "mimetype".into(),
            "application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        ("META-INF/manifest.xml".into(), "<manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

fn repeated(rows: usize, columns: usize, text: Option<&str>) -> String {
    let cell = text.map_or("<table:table-cell />".into(), ods_text);
    let cell = cell.replacen(
        ' ',
        &format!(r#" table:number-columns-repeated="{columns}" "#),
        1,
    );
    format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#)
}

fn open(bytes: &[u8]) -> Result<Sheet, Errors> {
    read(bytes, Format::Workbook, &map(&[]))
}

#[test]
fn a_worksheet_reads_as_its_csv_does() {
    let lines = "My deck\n\nCard Name|Qty|description|code\n# a note\nToad|3|Hops, twice|007";
    let expected = cards("name,count,description,code\nToad,3,\"Hops, twice\",007");
    for bytes in [deck(lines), ods(lines, &repeated(1_048_000, 16_384, None))] {
        assert_says(
            &open(&bytes).unwrap().warnings,
            &["\"Qty\" looks like a count"],
        );
        let sheet = read(&bytes, Format::Workbook, &map(&[("count", "qty")])).unwrap();
        assert_eq!(json!(sheet.cards), expected);
    }
}

#[test]
fn typed_cells_keep_their_values() {
    let sheet = open(&deck(concat!(
        "name|id|count|mass|rare|made\n",
        r#"<c t="s"><v>0</v></c>|<c><v>12.0</v></c>|<c><f>0.1*3*10</f><v>3.0000000000000004</v></c>|"#,
        r#"<c><v>1.200</v></c>|<c t="b"><v>1</v></c>|<c s="1"><v>45293</v></c>"#,
    )));
    let sheet = sheet.unwrap();
    let expected = "name,id,count,mass,rare,made\nToad,12,3,1.2,true,2024-01-02";
    assert_eq!(json!(sheet.cards), cards(expected));
    assert_says(
        &sheet.warnings,
        &["row 2, column 6 (made): the cell holds a date"],
    );

    let lines = r#"name|mass|cost
        Toad|<table:table-cell office:value="1.125"/>|<table:table-cell table:formula="of:=1"/>"#;
    let sheet = open(&ods(lines, "")).unwrap();
    assert_eq!(json!(sheet.cards[0].properties), json!({"mass": 1.125}));
    assert_says(
        &sheet.warnings,
        &["row 2, column 3: the formula has no saved result"],
    );
}

#[test]
fn cells_with_no_value_are_refused() {
    for (cell, cause) in [
        (
            r#"<c t="e"><v>#NULL!</v></c>"#,
            "the cell holds the spreadsheet error",
        ),
        (
            r#"<c s="1"><v>1e300</v></c>"#,
            "the cell holds the spreadsheet error",
        ),
        ("<c><f>1+1</f></c>", "the formula has no saved result"),
    ] {
        let errors = open(&deck(&format!("name|cost\nToad|{cell}"))).unwrap_err();
        assert_says(
            errors.messages(),
            &[&format!("row 2, column 2 (cost): {cause}")],
        );
    }
}

#[test]
fn one_worksheet_is_read_and_the_others_are_named() {
    let mut worksheets = vec![
        (r#"name="Old" state="hidden""#, "name|a|b\nEft"),
        (r#"name="About""#, "Name|My game\nAuthor|Ann"),
        (r#"name="Blank""#, ""),
        (r#"name="Bog""#, "title|a|b\nToad"),
        (r#"name="Sky""#, "title|a|b\nWren"),
    ];
    let sheet = open(&xlsx(&worksheets, "")).unwrap();
    assert_eq!(ids(&sheet), ["toad"]);
    assert_says(
        &sheet.warnings,
        &[r#""Bog" is read, and not "Old", "About", "Sky""#],
    );
    let beside = [
        (r#"name="Log""#, "Day|Change\n1|Less"),
        (r#"name="Cards""#, "name\nNewt"),
    ];
    assert!(open(&xlsx(&beside, "")).unwrap().warnings.is_empty());
    worksheets.push((r#"name="Cards""#, "name|rank\nNewt|x"));
    let errors = open(&xlsx(&worksheets, "")).unwrap_err();
    assert_says(
        errors.messages(),
        &[r#"worksheet "Cards": row 2, column 2"#],
    );
}

#[test]
fn a_small_workbook_cannot_grow_into_gigabytes() {
    let bomb = pack(&[("a.xml".into(), " ".repeat(MAX_BYTES + 1))]);
    let mut liar = bomb.clone();
    let size = (MAX_BYTES as u32 + 1).to_le_bytes();
    while let Some(at) = liar.windows(4).position(|bytes| bytes == size) {
        liar[at + 3] = 0;
    }
    let uses = format!("name\n{}", "<c t=\"s\"><v>0</v></c>\n".repeat(1000));
    let styles = format!(
        r#"<name val="{}"/>{}"#,
        "x".repeat(100_000),
        "<xf/>".repeat(1000)
    );
    let far = repeated(1_000_000, 1, None) + &repeated(1, 9, Some("x"));
    let spaces = r#"<text:s text:c="30000"/>"#;
    for (bytes, expected) in [
        (bomb, "16 MB"),
        (liar, "damaged"),
        (
            xlsx(&[(r#"name="A""#, &uses)], &"x".repeat(30_000)),
            "16 MB",
        ),
        (pack(&[("xl/styles.xml".into(), styles)]), "too many styles"),
        (
            deck("name\n<c r=\"XFD1048576\"><v>1</v></c>"),
            "row 1048576, column 16384",
        ),
        (
            ods("name", &repeated(1_000_000, 1, Some("x"))),
            "100,000 cards",
        ),
        (
            ods("name", &repeated(1000, 16_384, Some("x"))),
            "2,000,000 cells",
        ),
        (ods("name", &repeated(1000, 1, Some(spaces))), "16 MB"),
        (ods("name", &far), "2,000,000 cells"),
        (
            ods("name", &repeated(1, usize::MAX, Some("x"))),
            "2,000,000 cells",
        ),
        (b"name\nToad\n".into(), "not an .xlsx or .ods workbook"),
        (b"\xD0\xCF\x11\xE0".into(), "password"),
        (deck(""), "the workbook is empty"),
    ] {
        let message = open(&bytes).unwrap_err().to_string();
        assert!(message.contains(expected), "{expected}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_workbook_is_refused_or_reads_the_same(
        is_ods: bool,
        index: prop::sample::Index,
        byte: u8,
    ) {
        let lines = "name|count\nToad|3";
        let mut bytes = if is_ods { ods(lines, "") } else { deck(lines) };
        *index.get_mut(&mut bytes) = byte;
        if let Ok(sheet) = open(&bytes) {
            prop_assert_eq!(json!(sheet.cards), cards("name,count\nToad,3"));
        }
    }
}
