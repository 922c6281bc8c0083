//! Mapped and recognised headings, and the ids that follow from them.

mod common;

use baize_sheets::ColumnMap;
use common::{assert_says, cards, errors, ids, mapped, sheet};
use serde_json::json;

#[test]
fn a_mapped_heading_matches_in_any_case_or_style() {
    let map = [
        ("name", "beast kind"),
        ("Count", "IN_BOX"),
        ("cost", "mana"),
    ];
    for text in [
        "BeastKind,In Box,Mana\nToad,3,2\n",
        "Beast Kind\n\nbeast-kind;inBox;MANA\n# a note\nToad;3;2\n",
        r#"[{"beastKind":"Toad","in box":3,"Mana":2}]"#,
        r#"{"beastKind":"Toad","in box":3,"Mana":2}"#,
    ] {
        let sheet = mapped(text, &map).unwrap();
        assert_eq!(
            json!(sheet.cards),
            cards("name,count,cost\nToad,3,2"),
            "{text}"
        );
        assert_says(&sheet.warnings, &[]);
    }
}

#[test]
fn a_displaced_column_becomes_a_property() {
    let text = "name,title,count,qty,cost,mana,rank\ntoad_1,Toad,9,3,8,2,Ace\n";
    let map = [
        ("name", "title"),
        ("count", "qty"),
        ("cost", "mana"),
        ("pips", "rank"),
    ];
    let sheet = mapped(text, &map).unwrap();
    let card = &sheet.cards[0];
    assert_eq!((card.name.as_str(), card.count), ("Toad", 3));
    assert_eq!(
        json!(card.properties),
        json!({"name": "toad_1", "count": 9, "cost": 2, "original_cost": 8, "pips": "Ace"})
    );
    assert_says(&sheet.warnings, &[]);
    assert_eq!(cards(json!(sheet.cards).to_string()), json!(sheet.cards));

    let swapped = mapped("id,name\nToad,t1\n", &[("id", "name"), ("name", "id")]);
    assert_eq!(ids(&swapped.unwrap()), ["t1"]);
}

#[test]
fn a_mapped_heading_must_exist() {
    for text in ["Name,Amount\nToad,3\n", r#"[{"Name":"Toad","Amount":3}]"#] {
        for field in ["count", "name"] {
            assert_eq!(
                mapped(text, &[(field, "qty")]).unwrap_err().to_string(),
                format!(
                    "the sheet has no heading \"qty\" (mapped to {field}); \
                     the headings found are \"Name\", \"Amount\""
                )
            );
        }
    }
}

#[test]
fn a_map_refuses_what_is_empty_or_given_twice() {
    let mut map = ColumnMap::default();
    map.insert("count", "qty").unwrap();
    for (field, heading) in [("", "a"), ("a", " "), ("Count", "a"), ("rank", "QTY")] {
        assert!(map.insert(field, heading).is_err());
    }
}

#[test]
fn common_headings_for_the_name_are_recognised() {
    for heading in [
        "card_name",
        "CardName",
        "Card Name",
        "cardTitle",
        "TITLE",
        "nice_name",
        "Card",
    ] {
        for text in [
            format!("set_name,{heading},artist_name\nBog,Toad,Ann\n"),
            format!("Title\tMy deck\n\nset_name\t{heading}\tartist_name\nBog\tToad\tAnn\n"),
            format!("Name;My deck\n\nset_name;{heading};artist_name\nBog;Toad;Ann\n"),
            format!(r#"[{{"set_name":"Bog","{heading}":"Toad","artist_name":"Ann"}}]"#),
        ] {
            let expected = cards("name,set_name,artist_name\nToad,Bog,Ann");
            assert_eq!(cards(&text), expected, "{text}");
        }
    }
    assert_eq!(
        cards("name,title\nToad,Sir")[0]["properties"]["title"],
        "Sir"
    );
    assert_eq!(cards("card,card name\n7,Toad")[0]["name"], "Toad");
}

#[test]
fn otherwise_one_message_lists_the_headings() {
    for (text, listed) in [
        ("Моя колода\n\nимя;цена\nЖаба;1,5\n", r#""имя", "цена". "#),
        (
            "set_name,artist_name\nBog,Ann\n",
            r#""set_name", "artist_name". "#,
        ),
        (
            "beast,kind\nToad,Card\nNewt,Title\n",
            r#""beast", "kind". "#,
        ),
        (
            "Title,Bog\n\nbeast,a,b\nToad,1,2\n",
            r#""beast", "a", "b". "#,
        ),
        ("card_name,title\nToad,Sir\n", r#""card_name", "title". "#),
        (
            r#"[{"beast":"Toad"},{"beast":"Newt","hp":1}]"#,
            r#""beast", "hp". "#,
        ),
    ] {
        let errors = mapped(text, &[]).unwrap_err();
        for part in [
            listed,
            "--map name=HEADING",
            "Import dock",
            "sheet_column_map",
        ] {
            assert_says(errors.messages(), &[part]);
        }
    }
}

#[test]
fn a_common_heading_gives_the_ids_where_the_names_cannot() {
    for text in [
        "cardID,name\n1.10,Toad\n007,Toad\n",
        "code,name\n1.10,Toad\n007,Toad\n",
        "Card ID,title\n1.10,Toad\n007,Newt\n",
        r#"[{"uid":"1.10","name":"Toad"},{"uid":"007","name":"Toad"}]"#,
    ] {
        let sheet = sheet(text);
        assert_eq!(ids(&sheet), ["1.10", "007"], "{text}");
        assert!(sheet.cards[0].properties.is_empty() && sheet.warnings.is_empty());
    }
    let dual = cards("card_id,name,attack,defense\nA,Axe\nW,Wall\nD,Both,A,W\n");
    assert_eq!(dual[2]["defense"], "W");
    let message = errors("card_id,uid,name\n1,2,Toad\n3,4,Toad\n");
    assert!(message.contains(r#""card_id", "uid", "name""#) && message.contains("--map id="));
}

#[test]
fn ids_that_the_names_can_give_stay() {
    let sheet = sheet("card_id,name\nA1,Toad\nA2,Cut+\n");
    assert_eq!(ids(&sheet), ["toad", "cut"]);
    assert_eq!(sheet.cards[0].properties["card_id"], "A1");
    assert_says(&sheet.warnings, &["--map id=card_id"]);
}

#[test]
fn signs_tell_names_apart() {
    assert_eq!(
        ids(&sheet(
            "name\nCut+\nCut\nCut++\nCut*\nCut (+1)\nCut 1\nA♠\nA♥\nDig!\n"
        )),
        [
            "cut-plus",
            "cut",
            "cut-plus-plus",
            "cut-star",
            "cut-plus-1",
            "cut-1",
            "a-♠",
            "a-♥",
            "dig"
        ]
    );
    assert!(errors("name\nCut+\ncut +\n").contains("is also that of row 2"));
    assert!(errors("name\nLow Cut\nLow-Cut.\n").contains("is also that of row 2"));
}
