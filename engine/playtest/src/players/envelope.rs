//! The form of a turn file and of a report: a line that says what it is, and then compressed JSON.
//!
//! Compression keeps a glance in a text editor from giving a hidden force away. It is no lock.

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::Read;

const FORMAT: u32 = 1;
/// Room for the largest game, with a long record.
const MOST_BYTES: u64 = 64 << 20;

/// `kind` is a noun, such as “report”.
pub(super) fn seal(kind: &str, contents: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_vec(contents).unwrap_or_default();
    let mut bytes = format!("Sandtable {kind}, format {FORMAT}\n").into_bytes();
    // Reading from memory cannot fail.
    _ = ZlibEncoder::new(&json[..], Compression::best()).read_to_end(&mut bytes);
    bytes
}

/// Fails with a sentence.
pub(super) fn open<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<T, String> {
    let damaged = || format!("This {kind} is damaged. Ask for it to be sent again.");
    let Some(rest) = bytes.strip_prefix(format!("Sandtable {kind}, format ").as_bytes()) else {
        return Err(format!("This is not a Sandtable {kind}."));
    };
    let Some(packed) = rest.strip_prefix(format!("{FORMAT}\n").as_bytes()) else {
        if rest.starts_with(format!("{FORMAT}\r").as_bytes()) || rest.len() < 2 {
            return Err(damaged());
        }
        return Err(format!("A later Sandtable wrote this {kind}."));
    };
    let mut json = Vec::new();
    let mut unpacked = ZlibDecoder::new(packed).take(MOST_BYTES + 1);
    unpacked.read_to_end(&mut json).map_err(|_| damaged())?;
    if json.len() as u64 > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(format!(
            "This {kind} holds over {most} MB, the most that Sandtable reads."
        ));
    }
    serde_json::from_slice(&json).map_err(|_| damaged())
}
