//! JSON that is not a plain list, and folders of it.

mod common;

use baize_sheets::{Errors, MAX_BYTES, Sheet, read_folder};
use common::{assert_says, cards, errors, ids, map, mapped, sheet};
use serde_json::json;

fn folder(files: &[(&str, &str)]) -> Result<Sheet, Errors> {
    let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
    read_folder(files, &map(&[]))
}

#[test]
fn keys_are_ids_in_the_order_written() {
    let keyed = r#"{"z9":{"title":"Toad","hp":2},"a1":{"title":"Toad","moves":[{"name":"Hop"}]}}"#;
    let list = r#"[{"id":"z9","name":"Toad","hp":2},
                   {"id":"a1","name":"Toad","moves":[{"name":"Hop"}]}]"#;
    assert_eq!(cards(keyed), cards(list));
    assert_eq!(
        cards(format!(r#"{{"version":1,"name":"Bog","cards":{keyed}}}"#)),
        cards(list)
    );

    let own = cards(r#"{"a":{"id":"a","name":"Toad"},"b":{"id":"n","name":"Newt"}}"#);
    assert_eq!(own, cards("id,name,key\na,Toad\nn,Newt,b"));
}

#[test]
fn keys_can_be_mapped_to_names() {
    let text = r#"{"Toad":{"hp":2},"Old Newt":{"hp":1}}"#;
    assert!(errors(text).contains("--map name=key"));
    let sheet = mapped(text, &[("name", "key")]).unwrap();
    assert_eq!(json!(sheet.cards), cards("name,hp\nToad,2\nOld Newt,1"));
}

#[test]
fn groups_become_a_property() {
    let text = r#"{"Sky":[{"name":"Wren"}],"None":[],
                   "Bog":{"Wet":[{"name":"Toad"}],"Dry":{"e1":{"name":"Eft"}}}}"#;
    let expected = "id,name,group\n,Wren,Sky\n,Toad,Bog/Wet\ne1,Eft,Bog/Dry";
    assert_eq!(cards(text), cards(expected));
    assert_says(&sheet(text).warnings, &[]);
    let typed = mapped(text, &[("type", "group")]).unwrap();
    assert_eq!(json!(typed.cards[0].properties), json!({"type": "Sky"}));
    assert_eq!(
        cards(r#"{"Sky":[{"name":"Wren","group":2}]}"#)[0]["properties"],
        json!({"group": 2, "sheet_group": "Sky"})
    );
}

#[test]
fn one_object_is_one_card() {
    let card = r#"{"name":"Toad","version":3,"cards":2,"stats":{"hp":1}}"#;
    assert_eq!(cards(card), cards(format!("[{card}]")));
}

#[test]
fn what_is_left_out_is_named() {
    for (text, part) in [
        (
            r#"{"cards":[{"name":"A"}],"tokens":[{"name":"B"}]}"#,
            "\"tokens\"",
        ),
        (
            r#"{"set":{"name":"Bog"},"units":[{"name":"A"}]}"#,
            "\"set\"",
        ),
        (r#"{"meta":{"name":"Bog"},"a":{"name":"A"}}"#, "\"meta\""),
        (
            r#"{"author":"Ann","version":1,"a":{"name":"A"}}"#,
            "\"author\" is",
        ),
        (
            r#"{"name":"A","units":[{"name":"B"}]}"#,
            "one card, with \"units\"",
        ),
    ] {
        let sheet = sheet(text);
        assert_eq!(ids(&sheet), ["a"]);
        assert_says(&sheet.warnings, &[part]);
    }
}

#[test]
fn problems_name_their_key_or_group() {
    for (text, expected) in [
        (
            r#"{"a":{"name":"A","hp":1},"b":{"hp":2}}"#,
            r#"card "b" (name): every card"#,
        ),
        (
            r#"{"a":{"name":"A"},"a":{"name":"B"}}"#,
            r#"card "a" (id): the id "a""#,
        ),
        (
            r#"{"g":[{"name":"A"},3]}"#,
            r#"card 2 of "g": expected a card"#,
        ),
        (
            r#"{"version":2,"g":[{"name":"A"}]}"#,
            "this Baize reads only version 1",
        ),
        (
            r#"{"a":{"name":"A"},}"#,
            "line 1, column 19: not valid JSON",
        ),
        ("{}", "expected a card"),
    ] {
        let message = errors(text);
        assert!(message.starts_with(expected), "{text} gave {message}");
    }
    let huge = format!(
        r#"{{"a":{{"name":"A","x":[{}0]}}}}"#,
        "0,".repeat(1_000_000)
    );
    assert!(errors(huge).contains("1,000,000 values"));
}

#[test]
fn a_folder_is_one_sheet() {
    let sheet = folder(&[
        (
            "a.json",
            r#"{"name":"Both","attack":"axe","defense":"wall"}"#,
        ),
        ("b.json", r#"{"name":"Axe","moves":[{"name":"Chop"}]}"#),
        ("c.json", r#"[{"name":"Wall"}]"#),
    ]);
    let sheet = sheet.unwrap();
    assert_eq!(ids(&sheet), ["both", "axe", "wall"]);
    assert_says(&sheet.warnings, &[]);
}

#[test]
fn a_folders_problems_name_their_file() {
    let toad = ("a.json", r#"{"name":"Toad"}"#);
    for (text, expected) in [
        (
            toad.1,
            "b.json (name): the id \"toad\" is also that of a.json",
        ),
        (r#"{"hp":1}"#, "b.json (name): every card needs a name"),
        (r#"[{"name":"B","rank":"x"}]"#, "b.json, card 1 (rank): "),
        ("{", "b.json: line 1, column 1: not valid JSON"),
        ("", "b.json: the file is empty"),
    ] {
        assert_says(
            folder(&[toad, ("b.json", text)]).unwrap_err().messages(),
            &[expected],
        );
    }
    assert_says(folder(&[]).unwrap_err().messages(), &["no .json files"]);
}

#[test]
fn the_limits_stop_a_folder_early() {
    let padded = format!(r#"{{"name":"A"}}{}"#, " ".repeat(MAX_BYTES / 4));
    let many = format!("[{}{{}}]", "{},".repeat(30_000));
    for (text, limit) in [(padded, "16 MB"), (many, "100,000 cards")] {
        let files = (0..).map(|index| (format!("{index}.json"), text.clone().into_bytes()));
        let message = read_folder(files, &map(&[])).unwrap_err().to_string();
        assert!(
            message.starts_with("3.json: ") && message.contains(limit),
            "{message}"
        );
    }
}

#[cfg(not(feature = "workbooks"))]
#[test]
fn workbooks_need_their_feature() {
    let errors = baize_sheets::read(b"PK", baize_sheets::Format::of_path("a.XLSX"), &map(&[]));
    assert_says(errors.unwrap_err().messages(), &["save the sheet as CSV"]);
}
