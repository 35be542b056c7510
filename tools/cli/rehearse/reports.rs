//! The files that a rehearsal writes.

use super::{Options, html};
use crate::{
    Failure,
    output::{self, Kind, Output},
    say,
};
use greenroom_rehearsal::report::{Failed, Report};
use serde::Serialize;
use std::{fs::File, io};

pub struct Reports {
    json: Option<Output>,
    html: Option<Output>,
    pub journals: Option<Output>,
}

fn write_json(output: &Output, report: &impl Serialize) -> Result<(), Failure> {
    let text = serde_json::to_string_pretty(report).map_err(io::Error::from)? + "\n";
    output.write(text.as_bytes()).map(drop)
}

impl Reports {
    /// Checks every path, so that an hour's work is not lost for want of one.
    pub fn new(options: &Options) -> Result<Self, Failure> {
        let json = Output::optional(options.json.as_deref(), Kind::ReportJson)?;
        let html = Output::optional(options.html.as_deref(), Kind::ReportPage)?;
        let journals = Output::optional(options.journals.as_deref(), Kind::Journals)?;
        output::check_distinct(json.iter().chain(&html).chain(&journals), &options.merge)?;
        Ok(Self { json, html, journals })
    }

    /// Writes each file that it can. `table` is the spool of the journals.
    pub fn write(
        &self,
        report: &Report,
        table: Option<File>,
        was_interrupted: bool,
    ) -> Result<(), Failure> {
        let json = self.json.iter().try_for_each(|it| write_json(it, report));
        let html =
            self.html.iter().try_for_each(|it| it.write(html::page(report).as_bytes()).map(drop));
        let journals = match self.journals.as_ref().zip(table) {
            // A report says that it is of some seeds only, and a table cannot.
            Some((output, _)) if was_interrupted && output.has_content() => {
                let path = output.path().display();
                say(&format!(
                    "warning: the rehearsal was cut short, so {path} is as it was before"
                ));
                Ok(())
            }
            Some((output, table)) => output.write_spooled(table),
            None => Ok(()),
        };
        json.and(html).and(journals)
    }

    /// Puts the reason for a failure in the place of earlier reports, which would be taken for this run's.
    pub fn withdraw(&self, failure: &Failure) {
        let why = failure.describe(false);
        let is_stale = |it: &&Output| it.has_content();
        let json = self.json.iter().filter(is_stale).map(|it| write_json(it, &Failed::new(&why)));
        let html = self.html.iter().filter(is_stale);
        let html = html.map(|it| it.write(html::failure(&why).as_bytes()).map(drop));
        json.chain(html).filter_map(Result::err).for_each(|it| say(&it.describe(false)));
    }
}
