//! Reads a user's text file in whichever encoding an editor or spreadsheet saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// The file's text, with `\n` line ends and no byte order mark.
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
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(refuse("it is not a text file".into()));
    }
    Ok(tidy(&text))
}

/// Drops a byte order mark, a DOS end-of-file mark and a Markdown fence, and unifies line ends.
pub fn tidy(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    // The first line stays, empty, so that the others keep their numbers.
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    match fenced {
        Some((_, inner)) => format!("\n{inner}"),
        None => text,
    }
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        // Without a mark, UTF-16 shows by the zero half of its first character.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            // A legacy code page. Latin-1 keeps the ASCII that carries the meaning.
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    }
}
