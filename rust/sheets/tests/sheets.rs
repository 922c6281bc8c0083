mod common;

use baize_sheets::{MAX_BYTES, MAX_CARDS};
use common::{cards, errors, mapped};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

const CSV: &str = include_str!("fixtures/deck.cards.csv");
const JSON: &str = include_str!("fixtures/deck.cards.json");
const LOOSE: &str = "Card Name;card_id;#\n# note\nCut;a;1\nCut+;b;1\n";
const GROUPED: &str = r#"{"x":[{"title":"A"}],"y":{"b":{"title":"B","z":[1]}}}"#;

#[test]
fn reads_every_column() {
    let cards = cards(CSV);
    assert_eq!(
        cards[0],
        json!({
            "id": "épée-1", "name": "Épée", "short_name": "", "icon": "", "rank": 1,
            "description": "Cuts, then\nsays \"touché\".", "card_role": "attack", "count": 0,
            "effect_script": "strike.gd", "extra_data": ["5", "4"],
            "properties": {"mana_cost": 1.5},
        })
    );
    assert_eq!(cards[2]["id"], "guard-1");
    assert_eq!(cards[2]["attack"], "épée-1");
    assert_eq!(cards[2]["defense"], "wall-1");
}

#[test]
fn json_and_the_normalised_output_read_the_same() {
    assert_eq!(cards(JSON), cards(CSV));
    assert_eq!(cards(cards(CSV).to_string()), cards(CSV));
}

#[test]
fn only_the_name_is_required() {
    let cards = cards("name\nKing's  Ogre!\n");
    assert_eq!(cards[0]["id"], "kings-ogre");
    assert_eq!(cards[0]["count"], 1);
    assert_eq!(cards[0]["card_role"], "none");
}

#[test]
fn encodings_read_the_same() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    let marked = format!("\u{FEFF}{CSV}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CSV, u16::to_le_bytes),
        utf16(CSV, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CSV).0.into_owned(),
        CSV.replace('é', "e\u{301}").into_bytes(),
    ] {
        assert_eq!(cards(bytes), cards(CSV));
    }
}

#[test]
fn layouts_read_the_same() {
    let separated = |separator| {
        CSV.replace("Holds; mostly", "\"Holds; mostly\"")
            .replace(',', separator)
            .replace(&format!("Cuts{separator}"), "Cuts,")
    };
    for text in [
        CSV.replace('\n', "\r\n"),
        CSV.replace('\n', "\r"),
        separated(";").replace("1.5", "1,5"),
        separated("\t"),
        separated(", "),
        format!("```csv\n{CSV}```\n"),
        format!("sep=;\n{}", separated(";")),
        format!("My deck\nName,Starter\n\n,,,\n{CSV}\n  \n,,,\n"),
        CSV.replace("name,rank,card_role", " NAME , Rank,Card Role")
            .replace("mana_c", "Mana C"),
        CSV.replace("defense", "Defence").replace(",3,é", ",3.0,é"),
    ] {
        assert_eq!(cards(&text), cards(CSV), "{text}");
    }
}

#[test]
fn properties_are_typed_by_their_looks() {
    let cards = cards("name,a,b,c,d,e,f\n\"Lucky\" Jim,TRUE,007,-2,X,\"1,2\",\n");
    assert_eq!(cards[0]["name"], "\"Lucky\" Jim");
    assert_eq!(
        cards[0]["properties"],
        json!({"a": true, "b": "007", "c": -2, "d": "X", "e": "1,2"})
    );
}

#[test]
fn numbers_under_attack_and_defense_are_stats_unless_they_name_halves() {
    let stats = cards("id,name,attack,defense\n1,Imp,1,2\n2,Ogre,2,\n");
    assert_eq!(stats[0]["properties"], json!({"attack": 1, "defense": 2}));
    assert_eq!(stats[1].get("attack"), None);
    let dual = cards("id,name,card_role,attack,defense\n1,A,attack\n2,B,defense\n3,C,,1,2\n");
    assert_eq!(dual[2]["attack"], "1");
}

#[test]
fn halves_without_a_role_take_it_from_their_use() {
    let cards = cards("name,attack,defense\nBoth,axe,wall\nAxe\nWall\n");
    assert_eq!(cards[1]["card_role"], "attack");
    assert_eq!(cards[2]["card_role"], "defense");
}

#[test]
fn problems_name_their_place_and_cause() {
    let dual = "name,rank,card_role,attack,defense\nA,1,attack\nB,2,defense\n";
    for (text, expected) in [
        ("", "the file is empty"),
        ("beast,rank\nA,1", "no column is called \"name\""),
        ("PK\x03\x04", "this is a workbook"),
        ("name,Name\n", "row 1, column 2: \"Name\" repeats column 1"),
        (
            "T\n\nname,rank\n\"A\nB\",1\n\nC,1.5",
            "row 6, column 2 (rank): \"1.5\" is not a whole",
        ),
        (
            "name,rank\n,1",
            "row 2, column 1 (name): every card needs a name",
        ),
        (
            "name,rank\nA,9999999999",
            "row 2, column 2 (rank): 9999999999 is out of range",
        ),
        (
            "name,count\nA,-1",
            "row 2, column 2 (count): a count cannot be negative",
        ),
        (
            "name;count\nA;1.000",
            "row 2, column 2 (count): \"1.000\" is ambiguous",
        ),
        (
            "name;cost\nA;1,250",
            "row 2, column 2 (cost): \"1,250\" is ambiguous",
        ),
        (
            "name,cost\nA,#REF!",
            "row 2, column 2 (cost): the cell holds the spreadsheet error",
        ),
        (
            "name,card_role\nA,heal",
            "row 2, column 2 (card_role): \"heal\" is not a role",
        ),
        (
            "name\nFire, Ice",
            "row 2, column 2: \"Ice\" is in a column with no heading",
        ),
        (
            "name,x\nA,\"open\nB,\"shut\"",
            "row 2, column 2 (x): the quote that opens",
        ),
        (
            "name,description\nA,b\0",
            "row 2, column 2 (description): the text holds the control",
        ),
        (
            "name\nA\na",
            "row 3, column 1 (name): the id \"a\" is also that of row 2",
        ),
        (
            "name,count\nA,2\nTotal,2",
            "row 3, column 1 (name): this looks like a row of totals",
        ),
        (
            &format!("{dual}C,,,a-1,"),
            "row 4, column 5 (defense): a dual card needs both",
        ),
        (
            &format!("{dual}C,,,a-1,z"),
            "row 4, column 5 (defense): no single card has the id",
        ),
        (
            &format!("{dual}C,,,a-1,a-1"),
            "row 4, column 5 (defense): the card_role of \"a-1\"",
        ),
        (
            &format!("{dual}C,,,a-1,b-2"),
            "row 4, column 5 (defense): \"b-2\" has rank 2",
        ),
        ("[\n{\"name\":\"A\"},]", "line 2, column 14: not valid JSON"),
        (
            r#"[{"name":"A","Name":"B"}]"#,
            "card 1 (Name): the key is given twice",
        ),
        (
            r#"[{"name":"A"},{"name":null}]"#,
            "card 2 (name): every card needs a name",
        ),
        (
            r#"{"version":2,"cards":[]}"#,
            "line 1, column 12: this Baize reads only version 1",
        ),
    ] {
        let message = errors(text);
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

#[test]
fn other_encodings_are_refused_and_not_misread() {
    let cyrillic = encoding_rs::WINDOWS_1251.encode("name\nДракон\n").0;
    assert!(errors(cyrillic).starts_with("line 2, column 1: the text is not valid UTF-8"));
    assert!(errors(b"name\n\xC3\xA9a\n\xE9b\n").starts_with("line 3, column 1"));
}

#[test]
fn a_mistake_on_many_rows_is_reported_once() {
    let rows: String = (0..500).map(|row| format!("A{row},x{row}\n")).collect();
    assert_eq!(
        errors(format!("name,rank\n{rows},1\n")),
        "row 2, column 2 (rank): \"x0\" is not a whole number. Likewise row 3 (\"x1\"), \
         row 4 (\"x2\"), row 5 (\"x3\"), row 6 (\"x4\") and 495 more: 500 rows in all\n\
         row 502, column 1 (name): every card needs a name"
    );
    assert_eq!(
        errors(r#"[{"name":"A"},{},{}]"#),
        "card 2 (name): every card needs a name. Likewise card 3: 2 cards in all"
    );
    assert_eq!(errors("name\nA\nA\nB\nB\n").lines().count(), 1);
}

#[test]
fn different_problems_are_listed_up_to_a_hundred() {
    let problems = |columns| {
        let headings: String = (0..columns).map(|column| format!(",p{column}")).collect();
        let text = format!("name{headings}\nA{}", ",#REF!".repeat(columns));
        errors(text).lines().count()
    };
    assert_eq!(problems(3), 3);
    assert_eq!(problems(500), 101);
}

#[test]
fn the_limits_are_exact() {
    let full: String = (0..MAX_CARDS).map(|index| format!("c{index}\n")).collect();
    assert_eq!(
        mapped(format!("name\n{full}"), &[]).unwrap().cards.len(),
        MAX_CARDS
    );
    assert!(errors(format!("name\n{full}more\n")).contains("100,000"));
    assert!(errors(format!("[{}{{}}]", "{},".repeat(MAX_CARDS))).contains("100,000"));
    assert!(errors("name,count\nA,100000\nB,1\n").contains("100,000"));
    assert!(errors(vec![b'a'; MAX_BYTES + 1]).contains("16 MB"));
}

#[test]
fn a_small_sheet_cannot_grow_into_gigabytes() {
    let objects = r#"{"":0},"#.repeat(250_000);
    let columns = || (0..20).map(|column| format!("p{column}"));
    let keys: String = columns().map(|key| format!(r#","{key}":1"#)).collect();
    let long: String = columns().map(|key| format!(",{key:x<64}")).collect();
    for sheet in [
        format!(r#"[{{"name":"a","x":[{objects}0]}}]"#),
        format!(
            r#"{{"cards":[{{"name":"a","x":[{}0]}}]}}"#,
            "[0],".repeat(600_000)
        ),
        format!(
            "[{}{{}}]",
            format!(r#"{{"name":"a"{keys}}},"#).repeat(51_000)
        ),
        format!("name;properties\na;{{\"x\":[{objects}0]}}"),
        format!("name,extra_data\na,{}", "|".repeat(1_000_000)),
        format!(
            "name{long}\n{}",
            format!("a{}\n", ",1".repeat(20)).repeat(26_000)
        ),
    ] {
        let errors = errors(&sheet);
        assert!(errors.contains("1,000,000 values"), "{errors}");
        assert_eq!(errors.lines().count(), 1);
    }
    assert!(errors(format!(r#"[{{{}"name":"a"}}]"#, r#""":0,"#.repeat(20_000))).contains("16,384"));

    let text = r#"\"{[,"#.repeat(250_000);
    let sheet = format!(r#"[{{"name":"a","x":["{text}"]}}]"#);
    assert!(mapped(sheet, &[]).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_sheet_is_refused_or_reads_back_the_same(
        source in prop::sample::select(vec![CSV, JSON, LOOSE, GROUPED]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = source.as_bytes().to_vec();
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Ok(read) = mapped(&bytes, &[]).map(|sheet| sheet.cards) {
            prop_assert_eq!(cards(json!(read).to_string()), json!(read));
        }
    }

    #[test]
    fn any_quoted_text_survives(text in "[a-zé\"][a-zé\",;\t\n |]{0,20}[a-z\"]") {
        let sheet = format!("name,description\nA,\"{}\"\n", text.replace('"', "\"\""));
        prop_assert_eq!(&cards(sheet)[0]["description"], &json!(text));
    }
}
