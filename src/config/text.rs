//! Reads a user's text file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

pub const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// The file's text, with `\n` line ends. It is UTF-8, unless a byte order mark says UTF-16.
///
/// Other bytes become U+FFFD. They do no harm in a comment, and each reader refuses them where they count.
pub fn read(path: &Path, max_bytes: u64) -> Result<String> {
    let refuse = |why: String| Error::usage(format!("cannot read {}: {why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| refuse(cause.to_string()))?;
    if bytes.len() as u64 > max_bytes {
        let limit = max_bytes >> 20;
        return Err(refuse(format!("it is larger than the limit of {limit} MiB")));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(refuse(format!("it is not a text file that nocgen can read; {SAVE_AS_UTF8} text")));
    }
    Ok(tidy(&text))
}

/// What all ways to write one name have in common, whatever their case and however their accents are encoded.
pub fn folded(name: &str) -> String {
    name.trim().nfkc().flat_map(char::to_lowercase).collect()
}

/// Whether some of this text was not UTF-8.
pub fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Adds the cause to a message that quotes garbled text.
pub fn explained(message: String) -> String {
    if is_garbled(&message) && !message.ends_with(SAVE_AS_UTF8) {
        format!("{message}; {SAVE_AS_UTF8}")
    } else {
        message
    }
}

/// Drops a byte order mark, a DOS end-of-file mark and a Markdown fence, and unifies line ends.
pub fn tidy(text: &str) -> String {
    let mut text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned();
    for line_end in ["\r\r\n", "\r\n", "\r"] {
        if text.contains('\r') {
            text = text.replace(line_end, "\n");
        }
    }
    // The first line stays, empty, so that the others keep their numbers.
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    match fenced {
        Some((_, inner)) => format!("\n{inner}"),
        None => text,
    }
}
