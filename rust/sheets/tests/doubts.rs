//! Counts, section titles, comments and numbers that could be misread.

mod common;

use common::{assert_says, cards, errors, ids, sheet};

#[test]
fn a_heading_that_looks_like_a_count_is_named() {
    for heading in [
        "qty",
        "Qty.",
        "Quantity",
        "copies",
        "Amount",
        "Number of Copies",
        "#",
        "# in deck",
        "numCopies",
        "Card Count",
        "数量",
    ] {
        for text in [
            format!("{heading},name\n3,Toad\n1,Newt\n"),
            format!("{heading},title\n3x,Toad\n1x,Newt\n"),
            format!(r#"[{{"name":"Toad","{heading}":3}},{{"name":"Newt","{heading}":"1"}}]"#),
        ] {
            let sheet = sheet(&text);
            assert_eq!(sheet.cards[0].count, 1);
            assert_says(
                &sheet.warnings,
                &[&format!("{heading:?} looks like a count")],
            );
        }
    }
    assert_says(
        &sheet("name\n3x Toad\nNewt x2\n").warnings,
        &["row 3 (\"Newt x2\")"],
    );
}

#[test]
fn ordinary_sheets_have_no_warnings() {
    for text in [
        include_str!("fixtures/deck.cards.csv"),
        include_str!("fixtures/deck.cards.json"),
        "name\nToad\nDraw Two Cards\n\nNewt\n",
        "name,damage,cost,draw_count,max_copies\nToad,3,1,2,4\nNewt,1,1,1,4\n",
        "name,count,amount\nToad,3,2\nNewt,1,2\n",
        "#,name\n1,Toad\n2,Newt\n3,Eft\n",
        "number,name\n104,Toad\n17,Newt\n",
        "number,name\n1,A\n2,B\n3,C\n1,D\n2,E\n3,F\n",
        "name,amount\nToad,plenty\n",
        "name,description\nToad,Hops.\nNewt\nEft,Swims.\n",
        "id,name\n#001,Toad\n#FA0,Newt\n",
        "name,attack,defense\nBoth,axe,wall\nAxe\nWall\nTwin,axe,wall\n",
        "name,weight\nToad,1.125\nNewt,2\n",
        "name;weight\nToad;1.125\nNewt;0.5\n",
    ] {
        assert_says(&sheet(text).warnings, &[]);
    }
}

#[test]
fn section_titles_among_the_names_stay_cards() {
    for text in [
        "name,type,cost\nBog,,\nToad,beast,1\nSky,,\nWren,bird,2\n",
        "cost,title\n,Bog\n1,Toad\n,Sky\n2,Wren\n",
        "name\n-- Bog --\nToad\nSky:\nWren\n",
    ] {
        let sheet = sheet(text);
        assert_eq!(ids(&sheet), ["bog", "toad", "sky", "wren"]);
        assert_says(&sheet.warnings, &["row 2: ", "row 4: "]);
    }
}

#[test]
fn section_titles_that_cannot_be_cards_are_left_out() {
    for first in ["id", "count", "type"] {
        let sheet = sheet(format!("{first},name\nBog\n1,Toad\nSky beasts,\n2,Wren\n"));
        assert_eq!(sheet.cards.len(), 2);
        assert_says(
            &sheet.warnings,
            &["row 2: \"Bog\"", "row 4: \"Sky beasts\""],
        );
    }
    for text in ["id,name\ntoad,\nn,Newt", "type,name\nbeast,Newt\nbird,"] {
        assert!(errors(text).contains("every card needs a name"));
    }
}

#[test]
fn comments_are_skipped_unless_the_sheet_reads_with_them() {
    let clean = "id,name,cost\nt,Toad,1\n#2,Newt,2\n";
    for comment in ["# costs are in flies, mostly", "#todo", "// a, b", "## Bog"] {
        let text = clean.replace("\nt,", &format!("\n#\n{comment}\nt,"));
        assert_eq!(
            cards(format!("# id, name, rank, count\n{text}")),
            cards(clean)
        );
        assert_says(&sheet(text).warnings, &[]);
    }
    let struck = sheet(format!("{clean}#\n# e,Eft,3\n"));
    assert_eq!(ids(&struck), ["t", "#2"]);
    assert_says(&struck.warnings, &["row 5: \"# e\" looks like a comment"]);

    let kept = sheet("name,cost\n# in flies\nToad,1\n");
    assert_eq!(ids(&kept), ["in-flies", "toad"]);
    assert_says(
        &kept.warnings,
        &["row 2, column 1: \"# in flies\" looks like a comment"],
    );
}

#[test]
fn a_point_beside_decimal_commas_is_no_fraction() {
    for text in [
        "name;cost;mass\nA;4.500;0,5\n",
        "name;cost;mass\n# A;4.500;0,5\nB;1;1\n",
        "name\tcost\nA\t-1.234\nB\t2,25\n",
    ] {
        let message = errors(text);
        assert!(message.starts_with("row 2, column 2 (cost)") && message.contains("ambiguous"));
    }
    for text in [
        "name;cost\nA;4.500\nB;300\n",
        "name,cost\nA,4.500\nB,300\n",
        "name,cost,mass\nA,4.500,\"0,5\"\n",
        "name;cost;levels\nA;4.500;1,2\nB;0.5\n",
    ] {
        let sheet = sheet(text);
        assert_eq!(sheet.cards[0].properties["cost"], 4.5);
        assert_says(&sheet.warnings, &[r#"write "4500" or "4.5""#]);
    }
}

#[test]
fn a_long_number_that_is_read_as_text_is_named() {
    for number in [
        "1\u{A0}200",
        "1 200,5",
        "1.200.000",
        "1.200,50",
        "-1,200.5",
        "12'000",
    ] {
        let sheet = sheet(format!("name;cost\nA;{number}\n"));
        assert_eq!(sheet.cards[0].properties["cost"], number);
        assert_says(
            &sheet.warnings,
            &["looks like a number, but is read as text"],
        );
    }
    assert_says(&sheet("name;a;b;c\nA;1 2 3;1.2.3;1, 200\n").warnings, &[]);
}

#[test]
fn a_second_header_is_named() {
    let sheet = sheet("name,cost\nToad,1\nName,Price\n");
    assert_says(
        &sheet.warnings,
        &["row 3, column 1 (name): this looks like a row of headings"],
    );
}
