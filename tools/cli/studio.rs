//! `greenroom studio`.

use crate::{
    Failure, load_in,
    output::{Kind, Output},
    say,
    serve::Admission,
    story_args::StoryArgs,
};
use clap::Args;
use greenroom_bridge::{Hub, Page, Rules, Server};
use greenroom_studio::{Studio, WatchedFiles};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::{
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// Where to serve the page, and to wait for an engine [default: 127.0.0.1:4733, or any port if that is taken]
    #[arg(long, value_name = "HOST:PORT")]
    listen: Option<String>,
    /// Print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    story_args: StoryArgs,
    /// Tell it in one of the scenario's translations
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    #[command(flatten)]
    admission: Admission,
}

fn page(path: &str) -> Option<Page> {
    let (media_type, bytes): (_, &[u8]) = match path {
        "/" => ("text/html; charset=utf-8", include_bytes!("../studio/dist/index.html")),
        "/studio.js" => {
            ("text/javascript; charset=utf-8", include_bytes!("../studio/dist/studio.js"))
        }
        "/studio.css" => ("text/css; charset=utf-8", include_bytes!("../studio/dist/studio.css")),
        "/licences.txt" => {
            ("text/plain; charset=utf-8", include_bytes!("../studio/dist/licences.txt"))
        }
        _ => return None,
    };
    Some(Page { media_type, bytes: bytes.into() })
}

fn replace(path: &Path, text: &str) -> Result<(), String> {
    match Output::new(path, Kind::Scenario).and_then(|it| it.write(text.as_bytes())) {
        Err(Failure::Usage(why)) => Err(why),
        _ => Ok(()),
    }
}

/// 128 bits from the system's random source, in hexadecimal.
fn new_secret() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Failure::Usage(format!("cannot make the studio's secret: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// A browser keeps what follows the `#` out of its requests.
fn url(mut address: SocketAddr, secret: &str, token: Option<&str>) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let token = token.map(|it| format!("&token={}", utf8_percent_encode(it, NON_ALPHANUMERIC)));
    format!("http://{address}/#secret={secret}{}", token.unwrap_or_default())
}

pub fn studio(options: &Options) -> Result<(), Failure> {
    let (language, secret) = (options.language.as_deref(), new_secret()?);
    let rules = Rules { stays: true, secret: Some(secret.clone()), ..options.admission.rules() };
    let premise = options.story_args.premise()?;
    let story = options.story_args.open_with(&load_in(&options.scenario, language)?, &premise)?;
    let watched = WatchedFiles::new(
        story.scenario(),
        crate::has_own_files(&options.scenario, story.scenario()),
        language,
        replace,
    );
    let listen = |address| Server::listen(address, rules.token.is_some());
    let door = match &options.listen {
        Some(address) => listen(address),
        None => listen(crate::serve::ADDRESS).or_else(|_| listen("127.0.0.1:0")),
    };
    let door = door.map_err(Failure::Usage)?;
    if let Some(url) = door.address().map(|it| url(it, &secret, rules.token.as_deref())) {
        writeln!(io::stdout(), "{url}")?;
        if !options.no_open && open::that_detached(&url).is_err() {
            say("no browser could be opened; go to that address yourself");
        }
    }
    let studio = Studio::new(watched, &story, premise, page);
    door.serve(&mut Hub::new(story, studio, rules), say).map_err(Failure::Usage)
}
