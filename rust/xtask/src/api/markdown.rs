//! Turns the BBCode of the editor's help into Markdown.

use super::class::{Class, Kind};

/// Converts help of `home`, with links to the other `classes`.
pub struct Markdown<'a> {
    pub classes: &'a [Class],
    pub home: &'a Class,
    /// From the page being written to the classes' pages.
    pub folder: &'a str,
}

impl Markdown<'_> {
    pub fn convert(&self, help: &str) -> String {
        let (mut out, mut rest) = (String::new(), help);
        while let Some((before, after)) = rest.split_once('[') {
            out += &escape(before);
            let converted = after.split_once(']').and_then(|(tag, after)| {
                Self::verbatim(tag, after).or_else(|| Some((self.tag(tag)?, after)))
            });
            let (text, after) = converted.unwrap_or(("\\[".to_owned(), after));
            out += &text;
            rest = after;
        }
        out += &escape(rest);
        while out.contains("\n\n\n") {
            out = out.replace("\n\n\n", "\n\n");
        }
        out.replace("\n• ", "\n- ").trim().to_owned()
    }

    /// A tag whose contents are not BBCode, and what follows its end.
    fn verbatim<'a>(tag: &str, after: &'a str) -> Option<(String, &'a str)> {
        let name = tag.split([' ', '=']).next()?;
        let (inner, after) = after.split_once(&format!("[/{name}]"))?;
        let text = match name {
            "code" | "kbd" => format!("`{inner}`"),
            "codeblock" => {
                let language = tag.split_once("lang=").map_or("gdscript", |(_, name)| name);
                format!("\n\n```{language}\n{}\n```\n\n", inner.trim_matches('\n'))
            }
            "url" => format!("[{inner}]({})", tag.strip_prefix("url=").unwrap_or(inner)),
            _ => return None,
        };
        Some((text, after))
    }

    fn tag(&self, tag: &str) -> Option<String> {
        Some(match tag.split_once(' ').unwrap_or((tag, "")) {
            ("br", "") => "\n".to_owned(),
            ("b" | "/b", "") => "**".to_owned(),
            ("i" | "/i", "") => "*".to_owned(),
            ("member", name) => self.member(Kind::Property, name),
            ("method", name) => self.member(Kind::Method, name),
            ("signal", name) => self.member(Kind::Signal, name),
            ("constant" | "enum" | "param", name) => format!("`{name}`"),
            (name, "") if self.class(name).is_some() => {
                format!("[`{name}`]({}{name}.md)", self.folder)
            }
            (name, "") if is_engine_class(name) => format!("`{name}`"),
            _ => return None,
        })
    }

    /// A link if it is one of Baize's own, and otherwise only its name.
    fn member(&self, kind: Kind, path: &str) -> String {
        let (owner, name) = path.split_once('.').unwrap_or((&self.home.name, path));
        let members = self.class(owner).map(|class| class.members_of(kind));
        let call = if kind == Kind::Method { "()" } else { "" };
        match members.into_iter().flatten().any(|m| m.name == name) {
            true => format!("[`{path}{call}`]({}{owner}.md#{name})", self.folder),
            false => format!("`{path}{call}`"),
        }
    }

    fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }
}

fn is_engine_class(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric)
}

fn escape(text: &str) -> String {
    text.replace('*', "\\*").replace('<', "&lt;")
}

#[cfg(test)]
mod tests {
    use super::super::class::EXAMPLE;
    use super::*;

    fn convert(help: &str) -> String {
        let classes = &[Class::parse(EXAMPLE).unwrap()];
        let (home, folder) = (&classes[0], "");
        let markdown = Markdown {
            classes,
            home,
            folder,
        };
        markdown.convert(help)
    }

    #[test]
    fn references_become_links_where_there_is_a_page() {
        assert_eq!(
            convert("A [Pile] is a [Node]: [method take] [param n] of [member Control.size]."),
            "A [`Pile`](Pile.md) is a `Node`: [`take()`](Pile.md#take) `n` of `Control.size`."
        );
    }

    #[test]
    fn code_is_kept_as_it_is_and_other_brackets_stay_text() {
        assert_eq!(
            convert("[code]a[b] * 2[/code] in [0, 1][br][br][codeblock]if x[i]:\n\ty[/codeblock]"),
            "`a[b] * 2` in \\[0, 1]\n\n```gdscript\nif x[i]:\n\ty\n```"
        );
    }
}
