//! `greenroom lsp`, by the letter of the protocol, and places in text whose accents are not composed.

use crate::{
    command::Folder,
    support::{assert_mentions, play_seed, with_files, wrap},
};
use serde_json::{Value, json};
use std::{io::Write, process::Stdio};

/// Hindi with a letter that composing splits, decomposed Vietnamese, and a letter beyond 16 bits.
const AWKWARD: &str = "\u{95c}\u{95b} Vie\u{323}\u{302}t 🎭";

fn request(id: u32, method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string()
}

fn notice(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string()
}

fn initialize(capabilities: Value) -> String {
    request(
        0,
        "initialize",
        json!({"processId": null, "rootUri": null, "capabilities": capabilities}),
    )
}

fn open(uri: &str, text: &str) -> String {
    let document = json!({"uri": uri, "languageId": "xml", "version": 1, "text": text});
    notice("textDocument/didOpen", json!({"textDocument": document}))
}

/// The exit code, and all that the server sent.
fn session(messages: &[String]) -> (i32, Vec<Value>) {
    let folder = Folder::with(&[]);
    let mut command = folder.command(&["lsp"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = command.spawn().unwrap();
    let framed = messages.iter().map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len()));
    server.stdin.take().unwrap().write_all(framed.collect::<String>().as_bytes()).unwrap();
    let output = server.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let bodies = text.split("Content-Length: ").filter_map(|it| it.split_once("\r\n\r\n"));
    let sent = bodies.map(|(_, body)| serde_json::from_str(body).unwrap()).collect();
    (output.status.code().unwrap(), sent)
}

#[test]
fn a_session_goes_from_initialize_through_shutdown_to_exit() {
    let hover = |id| request(id, "textDocument/hover", json!({}));
    let (shutdown, exit) = (request(9, "shutdown", Value::Null), notice("exit", Value::Null));
    let (code, sent) = session(&[
        hover(1),
        open("untitled:1", "<scenario"),
        initialize(json!({})),
        initialize(json!({})),
        hover(2),
        request(3, "textDocument/rename", json!({})),
        "{not json".into(),
        notice("$/cancelRequest", json!({"id": 3})),
        shutdown.clone(),
        hover(4),
        open("untitled:1", "<scenario"),
        exit.clone(),
    ]);
    let errors: Vec<i64> =
        sent.iter().map(|it| it["error"]["code"].as_i64().unwrap_or(0)).collect();
    assert_eq!((code, errors), (0, vec![-32002, 0, -32600, -32602, -32601, -32700, 0, -32600]));
    assert_eq!(sent[6].get("result"), Some(&Value::Null));
    assert_eq!(session(&[initialize(json!({})), exit.clone()]).0, 1);
    assert_eq!(session(&[exit]).0, 1);
    assert_eq!(session(&[initialize(json!({})), shutdown]).0, 0);
}

#[test]
fn positions_are_in_the_text_as_the_editor_has_it() {
    let head = r#"<scenario format="1"><place name="hall"/>"#;
    let before = format!(r#"<character name="ann" label="{AWKWARD}" in=""#);
    for (first, end) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{feff}", "")] {
        for encoding in ["utf-8", "utf-16", "utf-32"] {
            let lead =
                if end.is_empty() { format!("{first}{head}{before}") } else { before.clone() };
            let column = match encoding {
                "utf-8" => lead.len(),
                "utf-16" => lead.encode_utf16().count(),
                _ => lead.chars().count(),
            };
            let at =
                |by: usize| json!({"line": usize::from(!end.is_empty()), "character": column + by});
            let place = json!({"textDocument": {"uri": "untitled:1"}, "position": at(2)});
            let (_, sent) = session(&[
                initialize(json!({"general": {"positionEncodings": [encoding]}})),
                open("untitled:1", &format!("{first}{head}{end}{before}hal\"/></scenario>")),
                request(1, "textDocument/completion", place),
            ]);
            let word = json!({"start": at(0), "end": at(3)});
            assert_eq!(sent[0]["result"]["capabilities"]["positionEncoding"], encoding);
            assert_eq!(sent[1]["params"]["diagnostics"][0]["range"], word, "{encoding} {end:?}");
            let hall =
                sent[2]["result"].as_array().unwrap().iter().find(|it| it["label"] == "hall");
            assert_eq!(hall.unwrap()["textEdit"]["range"], word, "{encoding} {end:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn yarn_is_checked_completed_and_followed_as_part_of_its_scenario() {
    let story = wrap(
        r#"<include file="a.yarn"/><property name="trust" type="number"/><action name="ask" roles="who:character" dialogue="Start"/>"#,
    );
    let text = "title: Start\nroles: who:character\n---\n<<effect who.tr = 1>>\n<<jump Rest>>\n===\ntitle: Rest\n---\nHm.\n===\n";
    let folder = Folder::with(&[("scenario.xml", &story), ("a.yarn", "")]);
    let uri = format!("file://{}/a.yarn", folder.path().display());
    let at = |line, character| json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}});
    let (_, sent) = session(&[
        initialize(json!({})),
        open(&uri, text),
        request(1, "textDocument/completion", at(3, 14)),
        request(2, "textDocument/definition", at(4, 8)),
    ]);
    let own = sent.iter().find(|it| it["params"]["uri"] == *uri).unwrap();
    assert_eq!(
        own["params"]["diagnostics"][0]["range"]["start"],
        json!({"line": 3, "character": 13})
    );
    let answer = |id: u32| sent.iter().find(|it| it["id"] == id).unwrap().to_string();
    assert_mentions(&answer(1), &["\"label\":\"trust\""]);
    assert_mentions(&answer(2), &["a.yarn", "\"line\":6"]);
}

#[test]
fn nothing_is_null_that_may_only_be_left_out() {
    let text = r#"<scenario format="1"><character name="ann" pronouns=""/></scenario>"#;
    let position = json!({"line": 0, "character": text.find("\"/>").unwrap()});
    let place = json!({"textDocument": {"uri": "untitled:1"}, "position": position});
    let (_, sent) = session(&[
        initialize(json!({})),
        open("untitled:1", text),
        request(1, "textDocument/completion", place),
    ]);
    let sent = Value::from(sent).to_string();
    assert!(sent.contains("\"label\":\"she\"") && !sent.contains("null"), "{sent}");
}

#[cfg(unix)]
#[test]
fn an_include_is_followed_from_any_spelling_of_a_uri() {
    let folder = tempfile::Builder::new().prefix("a [b]").tempdir().unwrap();
    let (path, name) = (folder.path().to_str().unwrap(), "cafe\u{301}.xml");
    std::fs::write(folder.path().join(name), wrap(r#"<place name="hall"/>"#)).unwrap();
    let text = wrap(&format!(r#"<include file="{name}"/><character name="ann" in="hall"/>"#));
    let position =
        json!({"line": 0, "character": text.chars().count() - "ll\"/></scenario>".len()});
    for start in ["file:", "file://", "file://localhost"] {
        let uri = format!("{start}{path}/story.xml");
        let place = json!({"textDocument": {"uri": uri}, "position": position});
        let (_, sent) = session(&[
            initialize(json!({})),
            open(&uri, &text),
            request(1, "textDocument/definition", place),
        ]);
        assert_eq!(sent[1]["params"]["diagnostics"], json!([]));
        assert_mentions(
            &sent[2]["result"][0]["uri"].to_string(),
            &["a%20%5Bb%5D", "/cafe%CC%81.xml"],
        );
    }
}

#[test]
fn a_file_is_found_whether_or_not_its_accents_are_composed() {
    let (composed, decomposed, neither) = ("é", "e\u{301}", "é e\u{301} \u{95c}");
    for (written, saved) in [
        (decomposed, decomposed),
        (composed, decomposed),
        (decomposed, composed),
        (neither, neither),
    ] {
        let body = format!(
            r#"<include file="{written}.xml"/><strings file="{written}.csv"/>
            <behavior name="b" roles="me:character" file="{written}.tree"/>
            <behavior name="Say" roles="me:character"><line id="hi" by="me">?</line></behavior>
            <action name="greet" roles="me:character" behavior="b"/>
            <plan name="p" roles="me:character"><do action="greet(me)"/></plan>"#
        );
        let files = [
            ("xml", wrap(r#"<character name="ann" plan="p(me)"/>"#)),
            ("csv", "id,text\nhi,Ole\u{301}.".into()),
            ("tree", format!(r#"<root><include path="{written}.more"/></root>"#)),
            ("more", r#"<root><BehaviorTree ID="M"><Say/></BehaviorTree></root>"#.into()),
        ]
        .map(|(end, text)| (format!("{saved}.{end}"), text));
        let files = Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text)));
        assert_eq!(play_seed(&with_files(&body, &files).unwrap(), 1, &[]).lines(), ["Olé."]);
    }
}

#[test]
fn a_message_has_the_column_that_the_file_has() {
    let before = format!(r#"<action name="a" roles="me:character"><line>{AWKWARD} ["#);
    let error = with_files(&format!("\n{before}bob]</line></action>"), &[]).unwrap_err();
    let place = format!("scenario.xml:2:{}\n", before.chars().count() + 1);
    assert_mentions(&error.to_string(), &[&place]);
}
