//! A class, read from the XML of Godot's `--doctool`.

use anyhow::Result;
use roxmltree::{Document, Node};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Property,
    Method,
    Signal,
    Constant,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Property, Self::Method, Self::Signal, Self::Constant];

    pub fn word(self) -> &'static str {
        match self {
            Self::Property => "property",
            Self::Method => "method",
            Self::Signal => "signal",
            Self::Constant => "constant",
        }
    }
}

/// Help is in Godot's BBCode.
pub struct Class {
    pub name: String,
    pub base: String,
    pub brief: String,
    pub description: String,
    pub members: Vec<Member>,
}

pub struct Member {
    pub kind: Kind,
    pub name: String,
    /// What follows the name in GDScript, such as `: int = 0` or `(index: int) -> Control`.
    pub signature: String,
    /// Such as `static`, `virtual` and `read-only`.
    pub qualifiers: Vec<String>,
    /// A property's getter and setter.
    pub accessors: Vec<String>,
    /// The enum of a constant.
    pub enumeration: Option<String>,
    pub help: String,
}

impl Class {
    pub fn parse(xml: &str) -> Result<Self> {
        let document = Document::parse(xml)?;
        let root = document.root_element();
        Ok(Self {
            name: attribute(root, "name"),
            base: attribute(root, "inherits"),
            brief: text_of_child(root, "brief_description"),
            description: text_of_child(root, "description"),
            members: root.descendants().filter_map(Member::parse).collect(),
        })
    }

    pub fn members_of(&self, kind: Kind) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |m| m.kind == kind)
    }

    pub fn helps(&self) -> impl Iterator<Item = &String> {
        let helps = self.members.iter().map(|member| &member.help);
        helps.chain([&self.brief, &self.description])
    }

    /// The names of whatever the editor's help says nothing about.
    pub fn without_help(&self) -> Vec<String> {
        let is_named = |member: &Member| {
            let mut words = self.helps().flat_map(|help| help.split(is_outside_name));
            member.enumeration.is_some() && words.any(|word| word == member.name)
        };
        let bare = self.members.iter();
        let bare = bare.filter(|member| member.help.is_empty() && !is_named(member));
        let class = self.brief.is_empty().then(|| self.name.clone());
        let bare = bare.map(|member| format!("{}.{}", self.name, member.name));
        class.into_iter().chain(bare).collect()
    }
}

fn is_outside_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

impl Member {
    fn parse(node: Node) -> Option<Self> {
        let parameters = || {
            let parameters = node.children().filter(|child| child.has_tag_name("param"));
            let declare = |node| format!("{}{}", attribute(node, "name"), typed(node));
            parameters.map(declare).collect::<Vec<_>>().join(", ")
        };
        let (kind, signature, help) = match node.tag_name().name() {
            // An override only gives a property of the base class another default.
            "member" if !node.has_attribute("overrides") => {
                (Kind::Property, typed(node), text_of(node))
            }
            "method" => {
                let result = node.children().find(|child| child.has_tag_name("return"));
                let result = result.map_or("void".to_owned(), type_of);
                let signature = format!("({}) -> {result}", parameters());
                (Kind::Method, signature, text_of_child(node, "description"))
            }
            "signal" => {
                let signature = format!("({})", parameters());
                (Kind::Signal, signature, text_of_child(node, "description"))
            }
            "constant" => {
                let signature = format!(" = {}", attribute(node, "value"));
                (Kind::Constant, signature, text_of(node))
            }
            _ => return None,
        };
        let qualifiers = attribute(node, "qualifiers");
        // `const` only mirrors `&self` in Rust, and means nothing to a script.
        let qualifiers = qualifiers.split_whitespace().filter(|&q| q != "const");
        let read_only = (node.attribute("setter") == Some("")).then_some("read-only");
        let accessors = ["getter", "setter"].map(|name| attribute(node, name));
        Some(Self {
            kind,
            name: attribute(node, "name"),
            signature,
            qualifiers: qualifiers.chain(read_only).map(str::to_owned).collect(),
            accessors: accessors.into_iter().filter(|a| !a.is_empty()).collect(),
            enumeration: (node.attribute("enum").map(str::to_owned))
                .filter(|_| kind == Kind::Constant),
            help,
        })
    }
}

/// `: Type`, and ` = default` if there is one.
fn typed(node: Node) -> String {
    let default = node.attribute("default").map(|value| format!(" = {value}"));
    format!(": {}{}", type_of(node), default.unwrap_or_default())
}

fn type_of(node: Node) -> String {
    let name = node.attribute("enum").or(node.attribute("type"));
    let name = name.unwrap_or("Variant");
    match name.strip_suffix("[]") {
        Some(element) => format!("Array[{element}]"),
        None => name.to_owned(),
    }
}

fn attribute(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn text_of_child(node: Node, tag: &str) -> String {
    let child = node.children().find(|child| child.has_tag_name(tag));
    child.map(text_of).unwrap_or_default()
}

/// An element's text, less the tabs that indent it in the file.
fn text_of(node: Node) -> String {
    let text = node.text().unwrap_or_default().trim_start_matches('\n');
    let indent = &text[..text.len() - text.trim_start_matches('\t').len()];
    let lines = text.lines().map(|l| l.strip_prefix(indent).unwrap_or(l));
    lines.collect::<Vec<_>>().join("\n").trim().to_owned()
}

#[cfg(test)]
pub const EXAMPLE: &str = r#"<class name="Pile" inherits="Control">
	<brief_description>
		A heap, which is [code]FACING_UP[/code].
	</brief_description>
	<methods>
		<method name="take" qualifiers="static const">
			<return type="Card[]" />
			<param index="0" name="count" type="int" default="1" />
			<description>
			</description>
		</method>
	</methods>
	<members>
		<member name="facing" type="int" setter="" getter="get_facing" enum="Pile.Facing">Up?</member>
		<member name="size" type="Vector2" overrides="Control" default="Vector2(1, 1)" />
	</members>
	<signals>
		<signal name="settled"><description>At rest.</description></signal>
	</signals>
	<constants>
		<constant name="FACING_UP" value="1" enum="Facing"></constant>
		<constant name="FACING_U" value="2" enum="Facing"></constant>
	</constants>
</class>"#;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_and_classes_without_help_are_named() {
        let class = Class::parse(EXAMPLE).unwrap();
        assert_eq!(class.without_help(), ["Pile.take", "Pile.FACING_U"]);
        let bare = Class::parse(r#"<class name="Bare" />"#).unwrap();
        assert_eq!(bare.without_help(), ["Bare"]);
    }
}
