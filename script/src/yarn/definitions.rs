//! The `.ysls.json` files by which Yarn's editor knows a game's functions and commands.

use super::{Function, types::Sort};
use serde::Deserialize;
use serde_json_lenient::json;

/// Yarn 2's editor wrote the same keys with capitals.
#[derive(Deserialize)]
pub(super) struct File {
    #[serde(default, alias = "Functions")]
    functions: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    #[serde(rename = "yarnName", alias = "YarnName")]
    name: String,
    #[serde(default, alias = "Parameters")]
    parameters: Vec<Parameter>,
    #[serde(rename = "return")]
    gives: Option<Parameter>,
    #[serde(rename = "ReturnType")]
    gave: Option<String>,
}

#[derive(Deserialize)]
struct Parameter {
    #[serde(default, rename = "type", alias = "Type")]
    ty: String,
    #[serde(default, rename = "isParamsArray", alias = "IsParamsArray")]
    is_repeated: bool,
}

impl File {
    /// Its functions, but for those that every script has.
    pub(super) fn functions(self) -> impl Iterator<Item = Function> {
        let own = self
            .functions
            .into_iter()
            .filter(|it| super::types::BUILT_IN.iter().all(|own| own.0 != it.name));
        own.map(|Entry { name, parameters, gives, gave }| Function {
            name,
            takes: parameters.iter().map(|it| Sort::named(&it.ty)).collect(),
            is_open: parameters.last().is_some_and(|it| it.is_repeated),
            gives: gives.map(|it| it.ty).or(gave).and_then(|it| Sort::named(&it)),
            default: None,
        })
    }
}

/// Each of our functions: its name, its argument's, what it gives, and its help.
const FUNCTIONS: [[&str; 4]; 3] = [
    [
        "holds",
        "condition",
        "bool",
        "Whether a condition of the story's is true, as in holds(\"who.trust over 2\").",
    ],
    ["amount", "number", "number", "A number of the story's, as in amount(\"who.debt\")."],
    [
        "say",
        "value",
        "string",
        "The words for a thing or a value, as in say(\"who.alibi\") or say(\"who:their\").",
    ],
];

/// Each of our commands: its name, its arguments', and its help.
const COMMANDS: [[&str; 3]; 4] = [
    ["effect", "effect", "Changes the story, as in <<effect who.trust += 1>>."],
    ["do", "act", "Has an act performed, and waits for it, as in <<do give(who, key, me)>>."],
    ["join", "who", "Has a character come over, and stay until the conversation ends."],
    [
        "talk",
        "hearer",
        "Offers what the rules of talk allow to be said to someone, as in <<talk who>> or <<talk who ask>>.",
    ],
];

/// The definitions of Greenroom's functions and commands, for Yarn's editor.
pub fn yarn_definitions() -> String {
    let function = |[name, takes, gives, about]: [&str; 4]| json!({"yarnName": name, "documentation": about, "parameters": [{"name": takes, "type": "string"}], "return": {"type": gives}});
    let command = |[name, takes, about]: [&str; 3]| json!({"yarnName": name, "documentation": about, "parameters": [{"name": takes, "type": "any", "isParamsArray": true}]});
    format!(
        "{:#}\n",
        json!({"version": 1, "commands": COMMANDS.map(command), "functions": FUNCTIONS.map(function)})
    )
}
