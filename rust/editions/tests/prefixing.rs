use baize_editions::{plain, prefix_help, prefix_resource, prefix_script};

/// Each `@` marks a place where the prefix must go.
fn check(prefix: fn(&str) -> String, marked: &str) {
    assert_eq!(
        prefix(&marked.replace('@', "")),
        marked.replace('@', "Baize")
    );
}

#[test]
fn a_script_keeps_its_strings_comments_and_node_paths() {
    for marked in [
        "extends @Pile\n",
        "var hand: @Hand = %Hand # A Hand\n",
        "var cards: Array[@Card] = [$Deck/Card, @Card.new(), other.Card, MyCard, Card2]",
        r#"tr("Card \" Card") + str(@Card.SUIT_NONE, 'Hand', é_Card)"#,
        "print(\"#\", @Manager.STATE_IDLE)",
        "return \"@CardSet\"  # CLASS\nreturn \"CardSet\"",
        "var game: BaizeGame\nvar face: BaizeCardFace",
    ] {
        check(prefix_script, marked);
    }
}

#[test]
fn a_scene_keeps_the_names_of_its_nodes() {
    for marked in [
        "[node name=\"Hand\" type=\"@Hand\" parent=\"Pile\"]\ntext = \"Card\"",
        "[gd_resource type=\"@TrickRules\" format=3]",
        "@Item/styles/glow = SubResource(\"Item\")\nBig/base_type = &\"@Card\"",
        "@Pile = \"res://addons/baize/icons/pile.svg\"",
        "manager = NodePath(\"../Manager\")",
    ] {
        check(prefix_resource, marked);
    }
}

#[test]
fn help_links_to_the_prefixed_classes() {
    for marked in [
        "A [@Manager] has [member @Manager.game]. Card by card.",
        "Use [code]@Card.SUIT_NONE[/code] or `@Hand` under Card Scene.",
        "[codeblock]\nvar hand: @Hand = $Hand\n[/codeblock] Hand it over.",
        "<param name=\"Card\" type=\"@Card\" /><class name=\"BaizeCard\">",
    ] {
        check(prefix_help, marked);
    }
}

#[test]
fn only_a_renamed_class_has_another_plain_name() {
    let names = ["BaizeCard", "Card", "BaizeGame", "BaizeCardFace"].map(plain);
    assert_eq!(names, ["Card", "Card", "BaizeGame", "BaizeCardFace"]);
}
