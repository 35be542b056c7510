//! `greenroom lsp`: a session of the Language Server Protocol 3.17, from `initialize` to `exit`.

mod answers;
mod positions;
mod uris;
mod workspace;

use crate::{Failure, say};
use answers::Client;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    ClientCapabilities, CompletionOptions, InitializeResult, OneOf, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions,
    notification::{
        DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
        DidSaveTextDocument, Exit, Notification as LspNotification, PublishDiagnostics,
    },
    request::{
        Completion, GotoDefinition, HoverRequest, Initialize, Request as LspRequest, Shutdown,
    },
};
use serde_json::{Value, json};
use std::io::{self, Write};
use workspace::Workspace;

/// The exit code that the protocol asks for when there was no `shutdown`.
const NOT_SHUT_DOWN: u8 = 1;

enum Session {
    Uninitialized,
    Running(Client, Workspace),
    ShutDown,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Session {
    fn answer(&mut self, method: &str, params: Value) -> Answer {
        match (&*self, method) {
            (Self::Uninitialized, Initialize::METHOD) => {
                // Only these are read, so that nothing else that an editor says of itself can keep it out.
                let abilities = serde_json::from_value(params["capabilities"].clone());
                let client = Client::of(&abilities.unwrap_or(ClientCapabilities::default()));
                let result = json!(introduction(&client));
                *self = Self::Running(client, Workspace::new(client.encoding));
                Ok(result)
            }
            (Self::Uninitialized, _) => {
                Err((ErrorCode::ServerNotInitialized, "initialize must come first".into()))
            }
            (Self::ShutDown, _) => {
                Err((ErrorCode::InvalidRequest, "only exit can follow shutdown".into()))
            }
            (_, Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, "initialize has come already".into()))
            }
            (_, Shutdown::METHOD) => {
                *self = Self::ShutDown;
                Ok(Value::Null)
            }
            (Self::Running(client, workspace), Completion::METHOD) => {
                handle::<Completion>(params, |it| {
                    client.complete(workspace, &it.text_document_position)
                })
            }
            (Self::Running(client, workspace), HoverRequest::METHOD) => {
                handle::<HoverRequest>(params, |it| {
                    client.hover(workspace, &it.text_document_position_params)
                })
            }
            (Self::Running(_, workspace), GotoDefinition::METHOD) => {
                handle::<GotoDefinition>(params, |it| {
                    answers::definition(workspace, &it.text_document_position_params)
                })
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no {method}"))),
        }
    }

    /// The notifications that are due in return. Before `initialize` and after `shutdown`, all that come are dropped.
    fn hear(&mut self, method: &str, params: Value) -> serde_json::Result<Vec<Message>> {
        let Self::Running(_, workspace) = self else { return Ok(Vec::new()) };
        match method {
            DidOpenTextDocument::METHOD => workspace.open(read(params)?),
            DidChangeTextDocument::METHOD => workspace.change(read(params)?),
            DidCloseTextDocument::METHOD => workspace.close(&read(params)?),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(Vec::new()),
        }
        let publish = |it| Notification::new(PublishDiagnostics::METHOD.into(), it).into();
        Ok(workspace.diagnose().into_iter().map(publish).collect())
    }
}

fn introduction(client: &Client) -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(lsp_types::TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    InitializeResult {
        capabilities: ServerCapabilities {
            position_encoding: Some(client.encoding.kind()),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some("<\".(:[".chars().map(String::from).collect()),
                ..Default::default()
            }),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            ..Default::default()
        },
        server_info: Some(ServerInfo {
            name: "greenroom".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        }),
    }
}

fn read<P: serde::de::DeserializeOwned>(mut params: Value) -> serde_json::Result<P> {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = uris::strict(uri);
    }
    serde_json::from_value(params)
}

fn handle<R: LspRequest>(params: Value, answer: impl FnOnce(R::Params) -> R::Result) -> Answer {
    let params = read(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    Ok(json!(answer(params)))
}

/// Answers a message that is not JSON-RPC. It has no id, which [`Response`] cannot say.
fn refuse_garbled(out: &mut impl Write, why: &io::Error) -> io::Result<()> {
    let error = json!({"code": ErrorCode::ParseError as i32, "message": why.to_string()});
    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}

pub fn lsp() -> Result<(), Failure> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let mut session = Session::Uninitialized;
    loop {
        match Message::read(&mut input) {
            Ok(None) => break,
            Ok(Some(Message::Notification(it))) if it.method == Exit::METHOD => break,
            Ok(Some(Message::Notification(Notification { method, params }))) => {
                match session.hear(&method, params) {
                    Ok(due) => due.iter().try_for_each(|it| it.write(&mut out))?,
                    Err(error) => say(&format!("warning: {method} was dropped: {error}")),
                }
            }
            Ok(Some(Message::Request(Request { id, method, params }))) => {
                let response = match session.answer(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                };
                Message::from(response).write(&mut out)?;
            }
            Ok(Some(Message::Response(_))) => {}
            // After a bad body the next message can still be found, but not after a bad header.
            Err(why) if why.to_string().starts_with("malformed LSP payload") => {
                refuse_garbled(&mut out, &why)?
            }
            Err(why) => return Err(Failure::Usage(why.to_string())),
        }
    }
    if matches!(session, Session::ShutDown) {
        return Ok(());
    }
    say("error: the editor left without asking for a shutdown");
    Err(Failure::Exit(NOT_SHUT_DOWN))
}
