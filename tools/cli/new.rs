//! `greenroom new`.

use crate::{Failure, files::cannot, shell};
use std::{
    fs,
    io::{self, Write},
    path::Path,
};

pub fn new(dir: &Path, stock: Option<&str>) -> Result<(), Failure> {
    let schema = greenroom_script::xml_schema();
    let starter = vec![("scenario.xml", include_str!("../../scenarios/starter/scenario.xml"))];
    let files = match stock {
        Some(name) => {
            let files = greenroom::Scenario::stock_files(name)?.iter();
            files.map(|(path, text)| (&path[name.len() + 1..], *text)).collect()
        }
        None => starter,
    };
    let files = files.into_iter().chain([("greenroom.xsd", &*schema)]);
    let files = Vec::from_iter(files.map(|(name, text)| (dir.join(name), text)));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Usage(format!(
            "{} is there already; choose another folder",
            path.display()
        )));
    }
    for (path, text) in &files {
        let written = fs::create_dir_all(dir)
            .and_then(|()| fs::File::create_new(path)?.write_all(text.as_bytes()));
        written.map_err(|error| cannot("write", path, &error))?;
    }
    let (file, dir) = (files[0].0.display(), shell::path(dir));
    Ok(writeln!(
        io::stdout(),
        "Wrote {file}. Next:\n  greenroom run {dir}\n  greenroom test {dir}"
    )?)
}
