//! Entity references. A file may define its own as plain text. One that names another file is
//! refused, and nothing is ever fetched.

use greenroom_syntax::{Problem, Report, Span, is_forbidden};
use greenroom_world::limits;
use std::collections::HashMap;

#[derive(Default)]
pub(crate) struct Entities {
    /// None for one that has been refused already.
    defined: HashMap<String, Option<String>>,
    /// Bytes that references have added to the file.
    expanded: usize,
}

impl Entities {
    /// Reads the declarations in a `<!DOCTYPE …>` that lies at `span`.
    pub(crate) fn declare(&mut self, doctype: &str, span: Span, report: &Report) {
        let mut rest = doctype;
        while let Some(at) = rest.find("<!") {
            rest = &rest[at + 2..];
            if let Some(comment) = rest.strip_prefix("--") {
                rest = comment.split_once("-->").map_or("", |(_, after)| after);
            } else if let Some(declaration) = rest.strip_prefix("ENTITY") {
                let start = span.start + (doctype.len() - rest.len()) - 2;
                let span = Span::new(span.file, start..start + "<!ENTITY".len());
                rest = self.declare_one(declaration, span, report);
            }
        }
    }

    fn declare_one<'a>(&mut self, declaration: &'a str, span: Span, report: &Report) -> &'a str {
        let (name, rest) =
            declaration.trim_start().split_once(char::is_whitespace).unwrap_or_default();
        let rest = rest.trim_start();
        let quoted =
            ['"', '\''].into_iter().find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
        let Some((raw, after)) = quoted else {
            let message = "external and parameter entities are never read";
            let hint = "use <include file=\"…\"/> to bring in another file";
            report.add(Problem::Entity, span, message).hint(hint);
            self.defined.insert(name.into(), None);
            return rest;
        };
        if raw.contains('<') {
            let message = format!("the entity \"{name}\" holds markup");
            let hint = "an entity can stand for text only; write &lt; for the sign";
            report.add(Problem::Entity, span, message).hint(hint);
        }
        let mut parts = raw.split('&');
        let mut value = String::from(parts.next().unwrap_or_default());
        for (reference, text) in parts.map(|part| part.split_once(';').unwrap_or((part, ""))) {
            self.expand(reference, span, report, &mut value);
            value.push_str(text);
        }
        self.defined.entry(name.into()).or_insert(Some(value));
        after
    }

    /// Adds what `&name;` stands for to `out`.
    pub(crate) fn expand(&mut self, name: &str, span: Span, report: &Report, out: &mut String) {
        match (quick_xml::escape::unescape(&format!("&{name};")), self.defined.get(name)) {
            (Ok(text), _) if !text.contains(is_forbidden) => out.push_str(&text),
            (_, Some(Some(text))) if self.expanded + text.len() <= limits::FILE_BYTES => {
                self.expanded += text.len();
                out.push_str(text);
            }
            (_, Some(Some(_))) if self.expanded <= limits::FILE_BYTES => {
                self.expanded = limits::FILE_BYTES + 1;
                let message = format!(
                    "entities expand to more than the limit of {} bytes",
                    limits::FILE_BYTES
                );
                report.add(Problem::Limit, span, message);
            }
            (_, Some(_)) => {}
            (_, None) if name.starts_with('#') => {
                let message = format!("&{name}; is not a character that XML allows");
                report.add(Problem::Entity, span, message);
            }
            (_, None) => {
                let hint =
                    "type the character itself; XML knows only &amp; &lt; &gt; &quot; and &apos;";
                report.add(Problem::Entity, span, format!("&{name}; is not defined")).hint(hint);
            }
        }
    }
}

/// Escapes text to go within an attribute's double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
