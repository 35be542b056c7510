//! Between paths and `file:` URIs.

use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};

const IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
#[rustfmt::skip]
const IN_NO_URI: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'[').add(b']')
    .add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

/// A URI with the spaces, brackets and accents encoded that some editors leave bare.
pub fn strict(uri: &str) -> String {
    utf8_percent_encode(uri, IN_NO_URI).to_string()
}

/// The path of a URI. One that is not a file's, as of a buffer that was never saved, stands for itself.
pub fn path(uri: &str) -> String {
    path_on(uri, cfg!(windows))
}

fn path_on(uri: &str, has_drives: bool) -> String {
    let Some((_, rest)) = uri.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("file")) else {
        return uri.into();
    };
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let [host, path] = [host, path].map(|it| percent_decode_str(it).decode_utf8_lossy());
    let is_drive = |text: &str| {
        has_drives && matches!(text.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
    };
    if is_drive(&host) {
        format!("{host}{path}")
    } else if !host.is_empty() && !host.eq_ignore_ascii_case("localhost") {
        format!("//{host}{path}")
    } else {
        path.strip_prefix('/').filter(|it| is_drive(it)).unwrap_or(&path).into()
    }
}

pub fn uri(path: &str) -> String {
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.into() };
    let path = utf8_percent_encode(&path, IN_A_PATH).to_string();
    match path.strip_prefix("//") {
        Some(share) => format!("file://{share}"),
        None => format!("file:///{}", path.trim_start_matches('/')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_uris_go_both_ways() {
        for (own, address) in [
            ("/a b/é#.xml", "file:///a%20b/%C3%A9%23.xml"),
            ("c:/x/a.xml", "file:///c:/x/a.xml"),
            ("//localhost2/x.xml", "file://localhost2/x.xml"),
        ] {
            assert_eq!((uri(own), path_on(address, true)), (address.into(), own.into()));
        }
    }

    #[test]
    fn each_spelling_of_a_uri_gives_its_path() {
        for address in ["file:/a/b.xml", "FILE:///a/b.xml", "file://localhost/a/%62.xml"] {
            assert_eq!(path(address), "/a/b.xml");
        }
        for address in ["file:///c%3A/a.xml", "file:/c:/a.xml", "file:c:/a.xml", "file://c:/a.xml"]
        {
            assert_eq!(path_on(address, true), "c:/a.xml");
        }
        assert_eq!(path_on("file:///c:/a.xml", false), "/c:/a.xml");
        assert_eq!(path(&strict("file:///[a] é/%20.xml")), "/[a] é/ .xml");
    }
}
