//! `greenroom lsp`.

mod desk;
mod places;

use crate::Failure;
use desk::Desk;
use greenroom_script::editor::{Name, Sort};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

fn capabilities() -> Value {
    json!({
        "capabilities": {
            // Whole texts, and not changes.
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "completionProvider": {"triggerCharacters": ["<", "\"", ".", "(", ":", "["]},
            "hoverProvider": true,
            "definitionProvider": true,
        },
        "serverInfo": {"name": "greenroom", "version": env!("CARGO_PKG_VERSION")},
    })
}

/// The protocol's `CompletionItemKind`.
fn icon(sort: Sort) -> u8 {
    match sort {
        Sort::Action | Sort::Plan | Sort::Behavior => 2,
        Sort::Function | Sort::Relation => 3,
        Sort::Attribute => 5,
        Sort::Variable => 6,
        Sort::Kind | Sort::Element => 7,
        Sort::Property => 10,
        Sort::Keyword => 14,
        Sort::Word => 20,
        Sort::Thing => 21,
        Sort::Topic | Sort::Ending => 23,
    }
}

/// In Markdown, in which the writer's own text stays text.
fn card(name: &Name) -> String {
    let fence = "`".repeat(3 + name.written.matches('`').count());
    let lines: Vec<&str> = name.written.lines().map(str::trim).collect();
    let escaped = |c: char| {
        if c.is_ascii_punctuation() && !".,;'\"".contains(c) { format!("\\{c}") } else { c.into() }
    };
    let about: String =
        name.about.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(escaped).collect();
    format!("{fence}xml\n{}\n{fence}\n{about}", lines.join("\n  "))
}

/// None for a method that it does not have.
fn answer(desk: &Desk, Request { method, params, .. }: &Request) -> Option<Value> {
    let method = method
        .strip_prefix("textDocument/")
        .filter(|it| ["completion", "hover", "definition"].contains(it))?;
    let Some((index, file)) =
        params["textDocument"]["uri"].as_str().and_then(|uri| desk.index(uri))
    else {
        return Some(Value::Null);
    };
    let text = index.files[file].text();
    let at = places::offset(text, &params["position"]);
    let (word, names) =
        if method == "completion" { index.complete(file, at) } else { index.meanings(file, at) };
    let word = places::range(text, word);
    Some(match method {
        "completion" => Value::from_iter(names.iter().enumerate().map(|(rank, it)| {
            json!({
                "label": it.name,
                "kind": icon(it.sort),
                "documentation": (!it.written.is_empty()).then(|| json!({"kind": "markdown", "value": card(it)})),
                "sortText": format!("{rank:06}"),
                "textEdit": {"range": word, "newText": it.name},
            })
        })),
        "hover" => {
            let first = names.iter().find(|it| !it.written.is_empty());
            first.map(|it| json!({"contents": {"kind": "markdown", "value": card(it)}, "range": word})).into()
        }
        _ => Value::from_iter(names.into_iter().filter_map(|it| {
            let (file, range) = it.place.map(|(file, range)| (&index.files[file], range))?;
            Some(json!({"uri": desk.uri(file.path.as_ref()?), "range": places::range(file.text(), range)}))
        })),
    })
}

fn serve(connection: &Connection) -> Result<(), Box<dyn std::error::Error>> {
    let (id, _) = connection.initialize_start()?;
    connection.initialize_finish(id, capabilities())?;
    let mut desk = Desk::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(()),
            Message::Request(request) => {
                let unknown = || {
                    Response::new_err(
                        request.id.clone(),
                        ErrorCode::MethodNotFound as i32,
                        format!("there is no {}", request.method),
                    )
                };
                connection.sender.send(
                    answer(&desk, &request)
                        .map_or_else(unknown, |it| Response::new_ok(request.id.clone(), it))
                        .into(),
                )?;
            }
            Message::Notification(Notification { method, params })
                if desk.hear(&method, &params) =>
            {
                for params in desk.diagnose() {
                    connection.sender.send(
                        Notification::new("textDocument/publishDiagnostics".into(), params).into(),
                    )?;
                }
            }
            _ => {}
        }
    }
    Err("the editor left without asking for a shutdown".into())
}

pub fn lsp() -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    // After an error, its reader may be waiting for input that will never come.
    serve(&connection).map_err(|error| Failure::Usage(error.to_string()))?;
    drop(connection);
    Ok(threads.join()?)
}
