//! The pages of the class reference.

use super::PAGES;
use super::class::{Class, Kind, Member};
use super::markdown::Markdown;

const NOTE: &str = "<!-- Written by `cargo xtask api` from the extension's doc comments. -->";

/// The index and one page for each class, as their paths and texts.
pub fn pages(classes: &[Class]) -> Vec<(String, String)> {
    let class_page = |class: &Class| (format!("{PAGES}/{}.md", class.name), page(classes, class));
    let index = (format!("{PAGES}.md"), index(classes));
    classes.iter().map(class_page).chain([index]).collect()
}

fn index(classes: &[Class]) -> String {
    let mut out = format!(
        "{NOTE}\n\n# Class reference\n\nThe editor shows the same text: press F1, or Ctrl-click a \
        name in a script.\n\n| Class | Extends | What it is |\n|---|---|---|\n"
    );
    for home in classes {
        let folder = "reference/";
        let markdown = Markdown {
            classes,
            home,
            folder,
        };
        let name = markdown.convert(&format!("[{}]", home.name));
        let brief = cell(&markdown.convert(&home.brief));
        out += &format!("| {name} | `{}` | {brief} |\n", home.base);
    }
    out
}

fn page(classes: &[Class], home: &Class) -> String {
    let markdown = Markdown {
        classes,
        home,
        folder: "",
    };
    let mut blocks = vec![
        NOTE.to_owned(),
        format!("# {}", home.name),
        format!("Extends `{}`. [All classes](../reference.md)", home.base),
        markdown.convert(&home.brief),
        markdown.convert(&home.description),
    ];
    for (kind, heading) in
        Kind::ALL
            .into_iter()
            .zip(["Properties", "Methods", "Signals", "Constants"])
    {
        let members: Vec<_> = home.members_of(kind).collect();
        if members.is_empty() {
            continue;
        }
        blocks.push(format!("## {heading}"));
        match kind {
            Kind::Constant => blocks.extend(constants(&markdown, &members)),
            _ => blocks.extend(members.iter().flat_map(|member| entry(&markdown, member))),
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn entry(markdown: &Markdown, member: &Member) -> [String; 3] {
    let mut declaration = format!("`{}{}`", member.name, member.signature);
    if !member.qualifiers.is_empty() {
        declaration += &format!(" ({})", member.qualifiers.join(", "));
    }
    let heading = format!("### {}", member.name);
    [heading, declaration, markdown.convert(&member.help)]
}

/// One list for each enum, and one for the constants outside any.
fn constants(markdown: &Markdown, constants: &[&Member]) -> Vec<String> {
    let mut constants = constants.to_vec();
    constants.sort_by_key(|constant| &constant.enumeration);
    let item = |constant: &&Member| {
        let help = cell(&markdown.convert(&constant.help));
        let help = if help.is_empty() {
            help
        } else {
            format!(": {help}")
        };
        format!("- `{}{}`{help}", constant.name, constant.signature)
    };
    let groups = constants.chunk_by(|a, b| a.enumeration == b.enumeration);
    let blocks = groups.flat_map(|group| {
        let heading = group[0].enumeration.as_ref();
        let heading = heading.map(|name| format!("### enum {name}"));
        let list = group.iter().map(item).collect::<Vec<_>>().join("\n");
        heading.into_iter().chain([list])
    });
    blocks.collect()
}

fn cell(text: &str) -> String {
    text.replace('\n', " ").replace('|', "\\|")
}
