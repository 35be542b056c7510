//! Hands a graph to `gtpyhop_peer.py`.

use super::{CHECKED_PASSES, graph::Graph};
use crate::{Options, Result, timing};
use serde::Deserialize;
use serde_json::json;
use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

const SCRIPT: &str = include_str!("../../gtpyhop_peer.py");
const ADVICE: &str = "install tools/bench/requirements.txt in a virtual environment, \
                      and name its interpreter with --python or GREENROOM_BENCH_PYTHON";

/// What one of GTPyhop's search strategies did.
#[derive(Deserialize)]
struct Answer {
    acts: Vec<usize>,
    rate: f64,
}

/// An interpreter that can import GTPyhop.
pub struct Python<'a>(&'a Path);

impl<'a> Python<'a> {
    pub fn find(options: &'a Options) -> Result<Self> {
        let path = options.python.as_deref().ok_or(format!("GTPyhop needs a Python; {ADVICE}"))?;
        match Command::new(path).args(["-c", "import gtpyhop"]).output() {
            Ok(output) if output.status.success() => Ok(Self(path)),
            Ok(_) => Err(format!("{} cannot import gtpyhop; {ADVICE}", path.display()).into()),
            Err(error) => Err(format!("cannot run {}: {error}; {ADVICE}", path.display()).into()),
        }
    }

    /// Decisions a second, by the fastest strategy.
    pub fn measure(&self, graph: &Graph, options: &Options) -> Result<f64> {
        let request = json!({
            "root": graph.root,
            "checked_passes": CHECKED_PASSES,
            "repetitions": options.repetitions(),
            "seconds": timing::repetition_seconds(options),
        });
        let answers: Vec<Answer> = serde_json::from_str(&self.ask(&request.to_string())?)?;
        for answer in &answers {
            assert_eq!(
                answer.acts,
                graph.cheapest_first(CHECKED_PASSES),
                "GTPyhop on {}",
                graph.name
            );
        }
        Ok(answers.iter().map(|answer| answer.rate).fold(0.0, f64::max))
    }

    fn ask(&self, request: &str) -> Result<String> {
        let mut child = Command::new(self.0)
            .args(["-c", SCRIPT])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        child.stdin.take().expect("it is piped").write_all(request.as_bytes())?;
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(format!("gtpyhop_peer.py failed ({})", output.status).into());
        }
        // GTPyhop prints a greeting first.
        Ok(String::from_utf8(output.stdout)?.lines().last().unwrap_or_default().into())
    }
}
