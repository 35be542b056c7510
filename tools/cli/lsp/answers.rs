//! Completion, hover and definition, in the forms that an editor has said it can take.

use super::{positions::Encoding, workspace::Workspace};
use greenroom_script::editor::{Index, Lookup, Name, Sort};
use lsp_types::{
    ClientCapabilities, CompletionItem, CompletionItemKind as Kind, CompletionResponse,
    Documentation, GotoDefinitionResponse, Hover, HoverContents, Location, MarkupContent,
    MarkupKind, Range, TextDocumentPositionParams, TextEdit,
};

/// What an editor can take.
#[derive(Clone, Copy)]
pub struct Client {
    pub encoding: Encoding,
    has_markdown_hovers: bool,
    has_markdown_completions: bool,
    /// It knows more kinds of completion than the protocol's first version had.
    has_later_kinds: bool,
}

/// Asks an index about a byte of one of its files.
type Question = fn(&Index, usize, usize) -> Lookup;

/// The names that `ask` finds at a position, and the word there.
fn look_up(
    workspace: &Workspace,
    at: &TextDocumentPositionParams,
    ask: Question,
) -> Option<(Index, Range, Vec<Name>)> {
    let (index, file) = workspace.index(at.text_document.uri.as_str())?;
    let positions = workspace.positions(index.files[file].path.as_ref()?, index.files[file].text());
    let Lookup { word, names } = ask(&index, file, positions.offset(at.position));
    let word = positions.range(word);
    Some((index, word, names))
}

impl Client {
    pub fn of(abilities: &ClientCapabilities) -> Self {
        let text = abilities.text_document.clone().unwrap_or_default();
        let completion = text.completion.unwrap_or_default();
        let has_markdown =
            |formats: Option<Vec<_>>| formats.is_none_or(|it| it.contains(&MarkupKind::Markdown));
        let encodings = abilities.general.as_ref().and_then(|it| it.position_encodings.as_deref());
        Self {
            encoding: Encoding::among(encodings.unwrap_or_default()),
            has_markdown_hovers: has_markdown(text.hover.and_then(|it| it.content_format)),
            has_markdown_completions: has_markdown(
                completion.completion_item.and_then(|it| it.documentation_format),
            ),
            has_later_kinds: completion
                .completion_item_kind
                .is_some_and(|it| it.value_set.is_some()),
        }
    }

    pub fn complete(
        &self,
        workspace: &Workspace,
        at: &TextDocumentPositionParams,
    ) -> Option<CompletionResponse> {
        let (_, word, names) = look_up(workspace, at, Index::complete)?;
        let item = |(rank, it): (usize, &Name)| CompletionItem {
            label: it.name.clone(),
            kind: Some(self.kind(it.sort)),
            documentation: card(it, self.has_markdown_completions)
                .map(Documentation::MarkupContent),
            sort_text: Some(format!("{rank:06}")),
            text_edit: Some(TextEdit::new(word, it.name.clone()).into()),
            ..CompletionItem::default()
        };
        Some(CompletionResponse::Array(names.iter().enumerate().map(item).collect()))
    }

    pub fn hover(&self, workspace: &Workspace, at: &TextDocumentPositionParams) -> Option<Hover> {
        let (_, word, names) = look_up(workspace, at, Index::meanings)?;
        let card = names.iter().find_map(|it| card(it, self.has_markdown_hovers))?;
        Some(Hover { contents: HoverContents::Markup(card), range: Some(word) })
    }

    fn kind(&self, sort: Sort) -> Kind {
        match sort {
            Sort::Action | Sort::Plan | Sort::Behavior | Sort::Node => Kind::METHOD,
            Sort::Function | Sort::Relation => Kind::FUNCTION,
            Sort::Attribute => Kind::FIELD,
            Sort::Variable => Kind::VARIABLE,
            Sort::Kind | Sort::Element => Kind::CLASS,
            Sort::Property => Kind::PROPERTY,
            Sort::Keyword => Kind::KEYWORD,
            _ if !self.has_later_kinds => Kind::VALUE,
            Sort::Word => Kind::ENUM_MEMBER,
            Sort::Thing => Kind::CONSTANT,
            Sort::Topic | Sort::Ending | Sort::Goal => Kind::EVENT,
        }
    }
}

pub fn definition(
    workspace: &Workspace,
    at: &TextDocumentPositionParams,
) -> Option<GotoDefinitionResponse> {
    let (index, _, names) = look_up(workspace, at, Index::meanings)?;
    let location = |name: Name| {
        let (file, bytes) = name.place.map(|it| (&index.files[it.file], it.bytes))?;
        let path = file.path.as_ref()?;
        let range = workspace.positions(path, file.text()).range(bytes);
        Some(Location::new(workspace.uri(path).parse().ok()?, range))
    };
    Some(GotoDefinitionResponse::Array(names.into_iter().filter_map(location).collect()))
}

/// A name's declaration and its comment, if it has one. In Markdown, the writer's own text stays text.
fn card(name: &Name, is_markdown: bool) -> Option<MarkupContent> {
    let written = name.written.lines().map(str::trim).collect::<Vec<_>>().join("\n  ");
    let about = name.about.split_whitespace().collect::<Vec<_>>().join(" ");
    let escaped = |c: char| {
        if c.is_ascii_punctuation() && !".,;'\"".contains(c) { format!("\\{c}") } else { c.into() }
    };
    let (kind, value) = if is_markdown {
        let fence = "`".repeat(3 + written.matches('`').count());
        let about: String = about.chars().map(escaped).collect();
        (MarkupKind::Markdown, format!("{fence}xml\n{written}\n{fence}\n{about}"))
    } else {
        (MarkupKind::PlainText, format!("{written}\n{about}"))
    };
    (!written.is_empty()).then_some(MarkupContent { kind, value })
}
